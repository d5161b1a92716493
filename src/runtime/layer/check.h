/* SPDX-License-Identifier: MIT */

/*
 * A check has the signature of its method, and ends by making the call with NEXT.
 *
 * Where the runtime rejects a call at once and in good words, the check only names the identifier
 * for that, with SUSPECT. It reports by itself what Weft forgives, and what only the driver finds:
 * the driver's answer may come late, or when a command list runs.
 */

#pragma once

#include "runtime/layer/state.h"

#include "check/shader_facts.h"
#include "runtime/d3d10_11/format.h"
#include "runtime/d3d10_11/level.h"
#include "runtime/layer/create.h"

#define ID(name)     LAYER_ID_##name
#define NAME(object) layer_name(object).text
#define FORMAT(code) format_name(FORMAT_DXGI, code).text

/* Whether the condition holds. If not, this sends the message. */
#define CHECK_ID(condition, id, ...) \
   layer_pass(__builtin_expect(!!(condition), 1) || (layer_report(id, __VA_ARGS__), false))
#define CHECK(condition, name, ...) CHECK_ID(condition, LAYER_ID_##name, __VA_ARGS__)
#define REPORT(name, ...)           layer_report(LAYER_ID_##name, __VA_ARGS__)

static inline bool
layer_pass(bool holds)
{
   return holds;
}

static inline void
layer_suspect_object(enum layer_id id, const void *object)
{
   struct layer_call *call = layer_current();

   call->suspect = id;
   call->subject = object;
}

#define SUSPECT(name, object) layer_suspect_object(LAYER_ID_##name, object)

/* An identifier from a family that has one for each enum d3d11_stage. */
#define BY_STAGE(stage, before, after)                                                  \
   ((const enum layer_id[]){LAYER_ID_##before##PS##after, LAYER_ID_##before##VS##after, \
                            LAYER_ID_##before##GS##after, LAYER_ID_##before##HS##after, \
                            LAYER_ID_##before##DS##after, LAYER_ID_##before##CS##after})[stage]

#define NEXT(table, slot, ...) d3d11_methods.table.slot(port, ##__VA_ARGS__)

/* These put a check in its slot, as D3D11_ADD and D3D11_BOTH do with a method. */
#define ADD(table, slot)  (checks->table.slot = (slot))
#define BOTH(table, slot) ADD(table, slot), ADD(d3d10, slot)

void layer_add_access_checks(struct d3d11_methods *checks);
void layer_add_bind_checks(struct d3d11_methods *checks);
void layer_add_clear_checks(struct d3d11_methods *checks);
void layer_add_copy_checks(struct d3d11_methods *checks);
void layer_add_draw_checks(struct d3d11_methods *checks);
void layer_add_layout_checks(struct d3d11_methods *checks);
void layer_add_map_checks(struct d3d11_methods *checks);
void layer_add_output_checks(struct d3d11_methods *checks);
void layer_add_query_checks(struct d3d11_methods *checks);
void layer_add_shader_checks(struct d3d11_methods *checks);

/*
 * The child behind a face. Reports one of another device, or for the second a null one too, as a
 * fault of that parameter, and returns NULL. The first parameter is number 1.
 */
void *layer_optional(const struct d3d11_port *port, const void *face, unsigned parameter);
void *layer_required(const struct d3d11_port *port, const void *face, unsigned parameter);
bool layer_check_pointer(const void *pointer, unsigned parameter);

struct layer_format {
   uint32_t support; /* D3D11_FORMAT_SUPPORT */
   uint8_t type;     /* enum sm4_return_type */
   bool has_logic_ops, is_known;
};

struct layer_format layer_format(struct d3d11_device *device, DXGI_FORMAT format);

const char *layer_signature_numbers(unsigned signature_type);

/* Whether this context has mapped the subresource, or any for LAYER_ANY. */
#define LAYER_ANY UINT32_MAX
bool layer_is_mapped(const struct d3d11_context *context, const struct d3d11_resource *resource,
                     UINT index);

bool layer_range_is_mapped(const struct d3d11_context *context, const struct d3d11_range *range);

struct d3d11_query;

/* Whether this context is known to have begun it, and not ended it. */
bool layer_query_is_active(const struct d3d11_context *context, const struct d3d11_query *query);

/*
 * For what a command reads or writes. The immediate context checks that the program may use it now,
 * and a deferred one keeps it for ExecuteCommandList. A resource, a view or a query may be NULL.
 */
void layer_use_range(struct d3d11_context *context, const struct d3d11_range *range);
void layer_use_resource(struct d3d11_context *context, const struct d3d11_resource *resource,
                        UINT index);
void layer_use_query(struct d3d11_context *context, const struct d3d11_query *query);
void layer_use_list(struct d3d11_context *context, const struct d3d11_command_list *list);

static inline void
layer_use_view(struct d3d11_context *context, const struct d3d11_view *view)
{
   if (view)
      layer_use_range(context, &view->range);
}

/* Two of those checks alone, for a resource of a device with the layer. */
void layer_check_not_offered(const struct d3d11_context *context,
                             const struct d3d11_resource *resource);
void layer_check_no_dc(const struct d3d11_resource *resource);

/* What a deferred context has mapped or begun, and not yet unmapped or ended. */
bool layer_is_open(const struct d3d11_context *context, const void *object);
void layer_set_open(struct d3d11_context *context, const void *object, bool is_open);

/* Reports the pitches of the program's data, if its rows or slices would overlap. */
void layer_check_pitches(enum layer_id id, const void *object, struct format_image image,
                         UINT row_pitch_B, UINT slice_pitch_B);

static inline bool
layer_slots_exist(UINT first, UINT count, UINT slots)
{
   return first <= slots && count <= slots - first;
}

static inline UINT
layer_subresources(const struct d3d11_resource *resource)
{
   return resource->desc.levels * resource->desc.layers;
}
