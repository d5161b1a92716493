/* SPDX-License-Identifier: MIT */

/* A Direct3D 11 program's usual steps. Each fails the test if the runtime refuses. */

#pragma once

#define COBJMACROS
#define WIN32_LEAN_AND_MEAN
#include <d3d10_1.h>
#include <d3d11_4.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

#include "shader/text.h"

#define RIG_SIZE 4

#define assert_ok(call) assert_int_equal(call, S_OK)

struct rig {
   ID3D11Device *device;
   ID3D11DeviceContext *context;
   ID3D11Texture2D *target;
   ID3D11RenderTargetView *target_view;
};

/* The target is RIG_SIZE squared, of R8G8B8A8_UNORM. */
struct rig rig_open(void);

/* Asserts that nothing still refers to the device. */
void rig_close(struct rig *rig);

/* A DXBC container, whose tokens the caller frees. */
struct shader_code rig_assemble(const char *text);

ID3D11Texture2D *rig_texture(const struct rig *rig, UINT size, UINT bind, UINT misc,
                             const uint32_t *texels);

void rig_set_pixel_shader(const struct rig *rig, ID3D11DeviceContext *context, const char *text);

/* Binds the target, and covers it with one triangle. */
void rig_draw(const struct rig *rig, ID3D11DeviceContext *context);

/* The first texel, as 0xAABBGGRR. */
uint32_t rig_read(const struct rig *rig, ID3D11Texture2D *texture);
