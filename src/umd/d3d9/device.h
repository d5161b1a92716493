/* SPDX-License-Identifier: MIT */

/*
 * The Direct3D 9 device. Setters record raw values and mark what they affect as dirty; a draw turns
 * the dirty parts into Gallium's state, and that is also where garbage gets its meaning.
 */

#pragma once

#include "sampler/sampler.h"
#include "shader/fixed/fixed.h"
#include "shader/sm1/sm1.h"
#include "umd/d3d9/handle.h"
#include "umd/d3d9/tessellator/pattern.h"
#include "umd/gallium/annotation.h"
#include "umd/gallium/variant.h"
#include "umd/gallium/view.h"
#include "util/bitset.h"
#include "util/u_math.h"
#include "weft/d3dumddi.h"
#include "weft/escape.h"

#define D3D9_MAX_STREAMS        16
#define D3D9_MAX_STRIDE         UINT16_MAX
#define D3D9_MAX_RENDER_TARGETS 4
#define D3D9_MAX_CLIP_PLANES    8
#define D3D9_MAX_EXTENT         16384
#define D3D9_MAX_VOLUME_EXTENT  2048
#define D3D9_MAX_POINT_SIZE     255.0f
#define D3D9_MAX_PRIMITIVES     0x555555
#define D3D9_GUARD_BAND         8192

/*
 * Under a stride that is shorter than the vertex, the last element starts inside the vertices and
 * ends outside. It would read as zeros throughout, were there not this much room after them.
 */
#define D3D9_ELEMENT_OVERHANG_B 12

enum d3d9_dirty {
   D3D9_DIRTY_FRAMEBUFFER = 1 << 0,
   D3D9_DIRTY_VIEWPORT = 1 << 1, /* and the scissor */
   D3D9_DIRTY_RASTERIZER = 1 << 2,
   D3D9_DIRTY_DEPTH_STENCIL = 1 << 3, /* and the alpha test */
   D3D9_DIRTY_BLEND = 1 << 4,
   D3D9_DIRTY_BLEND_COLOR = 1 << 5,
   D3D9_DIRTY_CLIP_PLANES = 1 << 6,
   D3D9_DIRTY_PIXEL_KEY = 1 << 7,
   D3D9_DIRTY_VERTEX_KEY = 1 << 8,
   D3D9_DIRTY_PIXEL_STATE = 1 << 9, /* This and the next three are constant buffers. */
   D3D9_DIRTY_VERTEX_STATE = 1 << 10,
   D3D9_DIRTY_FIXED = 1 << 11,
   D3D9_DIRTY_WORLD = 1 << 12,
   D3D9_DIRTY_VERTEX_ELEMENTS = 1 << 13,
   D3D9_DIRTY_VERTEX_BUFFERS = 1 << 14,

   D3D9_DIRTY_KEYS = D3D9_DIRTY_PIXEL_KEY | D3D9_DIRTY_VERTEX_KEY,
};

struct d3d9_sampler {
   struct sampler_d3d9 state;
   struct d3d9_resource *texture;
};

/* What the vertex and pixel stages have alike. */
struct d3d9_stage {
   enum pipe_shader_type type;
   struct d3d9_shader *shader;
   struct umd_variants fixed_variants;

   float (*floats)[4];
   unsigned float_limit;
   unsigned floats_set; /* Registers from here on have never been written. */
   struct sm1_integers integers;
   bool floats_dirty, integers_dirty, definitions_dirty;

   struct d3d9_sampler samplers[SM1_PIXEL_SAMPLERS];
   uint8_t *texture_kinds; /* in struct sm1_state */

   /* Masks of samplers. One stays dirty until a shader reads it. */
   uint32_t samplers_read, samplers_dirty, views_bound, views_dirty;
   uint32_t misfiltered; /* CONVOLUTIONMONO is set for a texture that is not D3DDDIFMT_A1. */
};

struct d3d9_stream {
   struct d3d9_resource *buffer;
   const uint8_t *user_memory;
   unsigned offset_B, stride_B, frequency;
};

struct d3d9_indices {
   struct d3d9_resource *buffer;
   const uint8_t *user_memory;
   unsigned size_B; /* of one index */
};

struct d3d9_target {
   struct d3d9_resource *resource;
   unsigned subresource;
};

/* The targets as Gallium has them. */
struct d3d9_framebuffer {
   struct umd_view colors[D3D9_MAX_RENDER_TARGETS], depth; /* unbound if without a resource */
   unsigned samples;
   struct pipe_scissor_state scissor;
   bool changed; /* The views differ from those that are bound. */
};

struct d3d9_device {
   struct umd_annotated annotated;
   struct umd_context context;
   struct d3d9_handles handles;
   struct weft_kernel kernel;
   D3DDDI_DEVICECALLBACKS callbacks;
   unsigned shared_count; /* of the resources that it has created or opened */

   uint32_t dirty;
   unsigned renames; /* The context's count when views were last bound. */

   struct sm1_state state;
   struct d3d9_stage vertex, pixel;
   struct umd_variants wrap_variants;
   unsigned kernel_width, kernel_height;
   bool alpha_to_coverage; /* by AMD's switch, which is an event rather than a state */

   struct d3d9_declaration *declaration;
   struct d3d9_stream streams[D3D9_MAX_STREAMS];
   struct d3d9_indices indices;
   struct umd_resource zeros; /* What a missing vertex element reads. */

   struct d3d9_pattern pattern; /* of the last patch */
   struct hash_table_u64 *patches, *palettes;
   uint32_t displacement_offset;

   struct d3d9_target targets[D3D9_MAX_RENDER_TARGETS], depth_stencil;
   D3DDDIARG_VIEWPORTINFO viewport;
   D3DDDIARG_ZRANGE z_range;
   RECT scissor;
   struct pipe_clip_state clip_planes;

   struct fixed_state fixed;
   struct hash_table_u64 *lights;
   struct list_head enabled_lights; /* The first of them are fixed.lights. */

   /* Derived at draws. */
   struct d3d9_framebuffer framebuffer;
   enum mesa_prim primitive; /* points, lines or triangles */
   bool pretransformed;
   bool clip_vertex; /* The vertex stage writes a position for clip planes. */
   bool last_pixel;  /* of each line */
   struct sm1_signature vertex_inputs, varyings;
   uint32_t streams_read, streams_instanced, streams_in_user_memory;
   unsigned world_count;
   struct fixed_world worlds[FIXED_MAX_WORLD_MATRICES];
   BITSET_DECLARE(worlds_valid, FIXED_MAX_WORLD_MATRICES);

   /* While set, draws stream the position and these outputs out instead of rasterizing. */
   const struct sm1_signature *captured;

   struct sm1_software_integers software_integers; /* The vertex stage repeats their first. */
   bool software_integers_dirty;

   float vertex_floats[SM1_MAX_VERTEX_FLOATS][4], pixel_floats[SM1_MAX_PIXEL_FLOATS][4];
};

HRESULT d3d9_device_create(HANDLE runtime_adapter, D3DDDIARG_CREATEDEVICE *args);

/* Each reports the message and returns the error. */
HRESULT d3d9_fail(const struct d3d9_device *device, HRESULT result, const char *format, ...)
   PRINTFLIKE(3, 4);
#define d3d9_invalid(device, ...)        d3d9_fail(device, E_INVALIDARG, __VA_ARGS__)
#define d3d9_out_of_memory(device, what) d3d9_fail(device, E_OUTOFMEMORY, "out of memory for " what)

static inline HRESULT
d3d9_report(const struct d3d9_device *device, const struct error *error)
{
   return d3d9_fail(device, error->no_memory ? E_OUTOFMEMORY : E_INVALIDARG, "%s", error->message);
}

/* For the calls that start rendering or hand out its results. */
static inline HRESULT
d3d9_removal_status(const struct d3d9_device *device)
{
   return umd_context_is_removed(&device->context)
             ? d3d9_fail(device, D3DDDIERR_DEVICEREMOVED, UMD_REMOVED_MESSAGE)
             : S_OK;
}

/* Reports a bad handle by its role, such as "source resource", and returns NULL. */
static inline void *
d3d9_lookup(const struct d3d9_device *device, enum d3d9_object_type type, HANDLE handle,
            const char *role)
{
   void *object = d3d9_handles_find(&device->handles, type, handle);

   if (unlikely(!object))
      d3d9_invalid(device, "%p is not the handle of a %s", handle, role);
   return object;
}

/* Stores the handle of a new object. On failure the object is still the caller's. */
HRESULT d3d9_add_handle(struct d3d9_device *device, enum d3d9_object_type type, void *object,
                        HANDLE *handle);

/* Destroys the object too, which first leaves every slot that it is bound to. */
HRESULT d3d9_destroy_handle(struct d3d9_device *device, enum d3d9_object_type type, HANDLE handle,
                            const char *role);

/* Copies the value if it differs, and returns whether it did. */
static inline bool
d3d9_update(void *stored, const void *value, size_t size_B)
{
   if (!memcmp(stored, value, size_B))
      return false;

   memcpy(stored, value, size_B);
   return true;
}

/* Each file fills in its own entry points. */
void d3d9_blit_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_compose_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_copy_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_declaration_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_draw_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_fill_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_framebuffer_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_input_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_lock_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_palette_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_patch_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_present_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_query_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_resource_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_shader_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_share_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_state_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_texture_init_funcs(D3DDDI_DEVICEFUNCS *funcs);
void d3d9_transform_init_funcs(D3DDDI_DEVICEFUNCS *funcs);

/* The states that a new device has. */
void d3d9_state_init(struct d3d9_device *device);
void d3d9_transform_init(struct d3d9_device *device);

HRESULT d3d9_set_depth_stencil_level(HANDLE hDevice, HANDLE handle, UINT level);
void d3d9_delete_patch(struct d3d9_device *device, uint32_t handle);

struct d3d9_query;
void d3d9_query_destroy(struct d3d9_device *device, struct d3d9_query *query);
