/* SPDX-License-Identifier: MIT */

#pragma once

#include "runtime/d3d10_11/command.h"
#include "runtime/d3d10_11/view.h"

struct d3d11_stage_bindings {
   struct d3d11_shader *shader;
   struct d3d11_child *instances[D3D11_SHADER_MAX_INTERFACES];
   UINT instance_count;

   struct d3d11_resource *constants[D3D11_CONSTANT_SLOTS];
   UINT first_constants[D3D11_CONSTANT_SLOTS], constant_counts[D3D11_CONSTANT_SLOTS];
   struct d3d11_child *samplers[D3D11_SAMPLER_SLOTS];
   struct d3d11_view *views[D3D11_VIEW_SLOTS];
   UINT views_end; /* every slot from here on is empty */
};

/* Holds each object. */
struct d3d11_bindings {
   struct d3d11_stage_bindings stages[D3D11_STAGES];

   struct d3d11_child *layout;
   struct d3d11_resource *vertices[D3D11_VERTEX_SLOTS], *indices;
   UINT vertex_strides_B[D3D11_VERTEX_SLOTS], vertex_offsets_B[D3D11_VERTEX_SLOTS];
   DXGI_FORMAT index_format;
   UINT index_offset_B;
   D3D11_PRIMITIVE_TOPOLOGY topology;

   struct d3d11_resource *streams[D3D11_STREAM_SLOTS];
   bool streams_were_set; /* if only to nothing */

   struct d3d11_child *rasterizer;
   D3D11_VIEWPORT viewports[D3D11_VIEWPORT_SLOTS];
   D3D11_RECT scissors[D3D11_VIEWPORT_SLOTS];
   UINT viewport_count, scissor_count;

   struct d3d11_view *targets[D3D11_TARGET_SLOTS], *depth_target;
   struct d3d11_view *pixel_uavs[D3D11_UAV_SLOTS], *compute_uavs[D3D11_UAV_SLOTS];
   UINT uavs_end; /* from here on, both are empty */
   struct d3d11_child *blend, *depth_stencil;
   FLOAT blend_factor[4];
   UINT sample_mask, stencil_reference;

   struct d3d11_child *predicate;
   BOOL predicate_value;
   UINT text_filter_width, text_filter_height;
};

struct d3d11_context {
   struct d3d11_child child; /* the immediate context does not hold its device, which owns it */
   struct d3d11_port port;
   struct com_face multithread, annotation;
   struct com_lock lock;

   INT event_depth; /* counted only for a trace */
   bool is_deferred, is_protected;
   bool records; /* it is deferred, or has a queue */
   struct d3d11_recording recording;
   struct d3d11_queue *queue; /* see queue.h */
   struct d3d11_shadow *shadows;
   struct d3d11_context_state *state; /* held; NULL until the first swap */
   struct d3d11_bindings bound;
};

/* A deferred context has one reference, and the immediate one is held instead. May return NULL. */
struct d3d11_context *d3d11_context_create(struct d3d11_device *device, bool is_deferred);

/* Lets go of every object. */
void d3d11_context_release(struct d3d11_context *context);

/* Builds the vtables of the faces that a context state turns off, from the gathered ones. */
void d3d11_gather_inactive_methods(void);

/* Sets the immediate context's and the device's faces to suit the active context state. */
void d3d11_activate_faces(struct d3d11_device *device, bool d3d11, bool d3d10);

extern const struct ID3D11Multithread_methods d3d11_multithread_vtable;
extern const struct ID3DUserDefinedAnnotation_methods d3d11_annotation_vtable;

/* That of the immediate context, given a face of any child. */
static inline struct d3d11_port *
d3d11_immediate_port(const void *face)
{
   return &((const struct d3d11_child *)com_object_of(face))->device->immediate->port;
}

/* Calls a method of that context, through the debug layer if there is one. */
#define D3D11_ON_IMMEDIATE(name, face, ...)                                                    \
   d3d11_immediate_port(face)->device->methods->context.name(d3d11_immediate_port(face), face, \
                                                             ##__VA_ARGS__)

void d3d11_postpone(struct d3d11_context *context, const struct d3d11_command *command);

static inline void
d3d11_submit(struct d3d11_context *context, const struct d3d11_command *command)
{
   COM_LOCKED(&context->lock);

   if (context->records)
      d3d11_postpone(context, command);
   else
      d3d11_run(context->child.device, command);
}

/* The initializers are those of the command's members. */
#define D3D11_SUBMIT(context, name, ...) \
   d3d11_submit(context, &(const struct d3d11_command){D3D11_OP_##name, .name = {__VA_ARGS__}})

#define D3D11_FOUR(array) {(array)[0], (array)[1], (array)[2], (array)[3]}

/* For a command: returns the child or NULL, which a recording holds. */
static inline void *
d3d11_keep(struct d3d11_context *context, void *child)
{
   if (child && context->records)
      d3d11_recording_hold(&context->recording, child);
   return child;
}

/* The same, but returns its handle. */
static inline void *
d3d11_use(struct d3d11_context *context, void *object)
{
   const struct d3d11_child *child = d3d11_keep(context, object);

   return child ? child->handle : NULL;
}

/* For a command: returns the data or NULL, which a recording copies. */
static inline const void *
d3d11_keep_data(struct d3d11_context *context, const void *data, size_t size_B)
{
   if (!data || !context->records)
      return data;

   void *copy = d3d11_recording_allocate(&context->recording, size_B);

   return copy ? __builtin_memcpy(copy, data, size_B) : NULL;
}

/* The handle behind any face of a child, as a command's member. */
#define D3D11_USE_FACE(context, face) {d3d11_use(context, com_object_of(face))}

/* Stores a hold in a slot, which is any pointer to a child. Returns whether it changed. */
static inline bool
d3d11_bind(void *slot, void *object)
{
   struct com_object *old;

   __builtin_memcpy(&old, slot, sizeof(void *));
   if (old == object)
      return false;
   com_hold(object);
   __builtin_memcpy(slot, &object, sizeof(void *));
   com_drop(old);
   return true;
}

/* Whether the slots exist and, unless there are none, the list is given. */
static inline bool
d3d11_check_slots(const char *method, UINT first, UINT count, UINT slots, const void *list)
{
   return (first <= slots && count <= slots - first && (list || !count)) ||
          !com_reject(E_INVALIDARG, method,
                      "%u slots from %u are not among %u, or the list is null", count, first,
                      slots);
}

/* For a getter: hands out those of an array's slots that exist, and NULL for the others. */
void d3d11_give_slots(const struct d3d11_port *port, const void *slots, UINT slot_count, UINT first,
                      UINT count, void **out);
void d3d11_copy_slots(const UINT *slots, UINT slot_count, UINT first, UINT count, UINT *out);

#define D3D11_GIVE_SLOTS(port, array, first, count, out) \
   d3d11_give_slots(port, array, COM_COUNT(array), first, count, out)
#define D3D11_COPY_SLOTS(array, first, count, out) \
   d3d11_copy_slots(array, COM_COUNT(array), first, count, out)

static inline UINT
d3d11_uav_slots(const struct d3d11_context *context)
{
   return context->child.device->level >= D3D_FEATURE_LEVEL_11_1 ? D3D11_UAV_SLOTS
                                                                 : D3D11_PS_CS_UAV_REGISTER_COUNT;
}

void d3d11_bindings_init(struct d3d11_bindings *bound);

/* Drops every object, and starts again. */
void d3d11_bindings_clear(struct d3d11_bindings *bound);

/* These submit a part of the bindings. NULL counters or offsets leave them as they are. */
void d3d11_emit_shader(struct d3d11_context *context, enum d3d11_stage stage);
void d3d11_emit_constants(struct d3d11_context *context, enum d3d11_stage stage, UINT first,
                          UINT count);
void d3d11_emit_samplers(struct d3d11_context *context, enum d3d11_stage stage, UINT first,
                         UINT count);
void d3d11_emit_views(struct d3d11_context *context, enum d3d11_stage stage, UINT first,
                      UINT count);
void d3d11_emit_vertices(struct d3d11_context *context, UINT first, UINT count);
void d3d11_emit_indices(struct d3d11_context *context);
void d3d11_emit_streams(struct d3d11_context *context, const UINT *offsets_B);
void d3d11_emit_viewports(struct d3d11_context *context);
void d3d11_emit_scissors(struct d3d11_context *context);
void d3d11_emit_targets(struct d3d11_context *context, const UINT *counters);
void d3d11_emit_compute_uavs(struct d3d11_context *context, const UINT *counters);
void d3d11_emit_blend(struct d3d11_context *context);
void d3d11_emit_layout(struct d3d11_context *context);
void d3d11_emit_rasterizer(struct d3d11_context *context);
void d3d11_emit_depth_stencil(struct d3d11_context *context);
void d3d11_emit_predicate(struct d3d11_context *context);
void d3d11_emit_all(struct d3d11_context *context);

/* Nothing is read and written, or written twice, at once: the newer output wins. */
bool d3d11_is_output(const struct d3d11_bindings *bound, const struct d3d11_range *range);
void d3d11_unbind_inputs(struct d3d11_context *context, const struct d3d11_range *range);
void d3d11_unbind_outputs(struct d3d11_context *context, const struct d3d11_range *range);

/* Direct3D 10's bindings of samplers, views and predicates end with the program's last reference.
 */
void d3d11_unbind_abandoned(struct com_object *object);

/* The resource is any of its faces. */
HRESULT WINAPI d3d11_Map(struct d3d11_port *port, void *resource, UINT subresource, D3D11_MAP type,
                         UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped);
void WINAPI d3d11_Unmap(struct d3d11_port *port, void *resource, UINT subresource);
