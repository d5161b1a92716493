/* SPDX-License-Identifier: MIT */

/*
 * Resources, views and states each have many methods that create them. So the runtime calls these
 * checks where those methods meet, and only for a device with the layer.
 */

#pragma once

#include "runtime/d3d10_11/state.h"
#include "runtime/d3d10_11/view.h"
#include "runtime/layer/layer.h"

/* The description may be NULL. */
void layer_check_resource(struct d3d11_device *device, D3D11_RESOURCE_DIMENSION dimension,
                          const struct d3d11_resource_desc *desc,
                          const D3D11_SUBRESOURCE_DATA *data);
void layer_check_new_resource(const struct d3d11_resource *resource,
                              const D3D11_SUBRESOURCE_DATA *data);

/* After d3d11_view_describe(), whatever that has found. */
void layer_check_view(const struct d3d11_view *view);

/* The key is NULL if the description was. */
void layer_check_state(enum d3d11_state_kind kind, const struct d3d11_state_key *key);
void layer_check_new_state(const struct d3d11_state *state);
