/* SPDX-License-Identifier: MIT */

/* Each case starts with a rig whose pipeline has just painted its target blue. */

#pragma once

#include "rig.h"

#include <dxgi1_6.h>

#define CALL(object, method, ...) (object)->lpVtbl->method(object, ##__VA_ARGS__)
#define DEVICE(...)               CALL(rig.device, __VA_ARGS__)
#define CONTEXT(...)              CALL(rig.context, __VA_ARGS__)

#define RGBA8 DXGI_FORMAT_R8G8B8A8_UNORM

extern struct rig rig;

/* Takes a reference over until the case ends, and returns the object. */
void *keep(void *object);

/* Calls a method whose last parameter gets a new object. */
#define CREATE(...)                                   \
   ({                                                 \
      void *made_;                                    \
      assert_ok(DEVICE(__VA_ARGS__, (void *)&made_)); \
      keep(made_);                                    \
   })

int set_up(void **state);
int tear_down(void **state);

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

/* These keep what they make. A target is a view, and so is depth, which is cleared to 1. */
void *new_texture(UINT side, DXGI_FORMAT format, UINT samples, UINT bind);
void *new_buffer(UINT bind);
void *new_target(UINT side, UINT samples);
void *new_depth(UINT side, UINT samples);

/* Of two buffers of the rig's size. */
void *new_chain(DXGI_SWAP_EFFECT effect);

void set_green(ID3D11DeviceContext *context);

/* Draws to the rig's target with whatever else is bound. */
void expect_green_draw(void);
