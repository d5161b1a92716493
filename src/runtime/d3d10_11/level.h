/* SPDX-License-Identifier: MIT */

/*
 * What feature levels 9_1 to 10_1 lack, after Microsoft's "10Level9 Reference" and its table of
 * levels. The driver could do all of it, but a program asks for a low level to be held to it.
 */

#pragma once

#include "runtime/d3d10_11/context.h"
#include "runtime/d3d10_11/state.h"

struct d3d11_limits {
   UINT side, cube_side, volume_side, layers;
   UINT vertex_slots; /* and elements */
   UINT targets, anisotropy, primitives;
};

const struct d3d11_limits *d3d11_limits(const struct d3d11_device *device);

static inline bool
d3d11_is_level_9(const struct d3d11_device *device)
{
   return device->level < D3D_FEATURE_LEVEL_10_0;
}

/* For what a device creates. Each takes a complete description, and returns the fault or NULL. */
const char *d3d11_level_check_resource(const struct d3d11_device *device,
                                       const struct d3d11_resource_desc *desc);
const char *d3d11_level_check_view(const struct d3d11_view *view);
const char *d3d11_level_check_state(const struct d3d11_device *device,
                                    const struct d3d11_state_key *key);
const char *d3d11_level_check_layout(const struct d3d11_device *device,
                                     const D3D11_INPUT_ELEMENT_DESC *elements, UINT count);
bool d3d11_level_has_query(const struct d3d11_device *device, D3D11_QUERY query);

/* For what a context does. Each reports a refusal. */
static inline bool
d3d11_level_needs(const struct d3d11_context *context, D3D_FEATURE_LEVEL level, const char *method,
                  const char *what)
{
   return context->child.device->level >= level ||
          !com_reject(E_INVALIDARG, method, "%s needs feature level %u_%u", what, level >> 12,
                      level >> 8 & 0xf);
}

bool d3d11_level_allows_topology(const struct d3d11_context *context,
                                 D3D11_PRIMITIVE_TOPOLOGY topology);
bool d3d11_level_allows_viewports(const struct d3d11_context *context, UINT count,
                                  const D3D11_VIEWPORT *viewports);
bool d3d11_level_allows_targets(const struct d3d11_context *context,
                                struct d3d11_view *const targets[D3D11_TARGET_SLOTS]);
bool d3d11_level_allows_copy(const char *method, const struct d3d11_resource *to,
                             const struct d3d11_resource *from, bool is_whole);

/* Whether an empty slot of the stage can take one more shader resource view. */
bool d3d11_level_allows_view(const struct d3d11_context *context, enum d3d11_stage stage);

bool d3d11_level_9_allows_draw(struct d3d11_context *context, const char *method, UINT vertices,
                               bool is_indexed);

static inline bool
d3d11_level_allows_draw(struct d3d11_context *context, const char *method, UINT vertices,
                        bool is_indexed)
{
   return !d3d11_is_level_9(context->child.device) ||
          d3d11_level_9_allows_draw(context, method, vertices, is_indexed);
}
