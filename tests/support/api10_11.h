/* SPDX-License-Identifier: MIT */

/* A Direct3D 11 program's usual steps. Each fails the test if the runtime refuses. */

#pragma once

#define COBJMACROS
#define WIN32_LEAN_AND_MEAN
#include <d3d10_1.h>
#include <d3d11_4.h>
#include <dxgi1_6.h>

#include "shader/text.h"
#include "support/check.h"
#include "support/kept.h"

#define RIG_SIZE 4

#define GREEN 0xff00ff00
#define BLUE  0xffff0000

/* Any interface will do. */
#define RELEASE(object) IUnknown_Release((IUnknown *)(object))

/* One passes its input on as the position, and the other gives each pixel the first constant. */
extern const char rig_vertex_shader[], rig_constant_shader[];

struct rig {
   ID3D11Device *device;
   ID3D11DeviceContext *context;
   ID3D11Texture2D *target;
   ID3D11RenderTargetView *target_view;
};

/* The target is RIG_SIZE squared, of R8G8B8A8_UNORM. */
struct rig rig_open(void);
struct rig rig_open_at(D3D_FEATURE_LEVEL level);

/* Asserts that nothing still refers to the device. */
void rig_close(struct rig *rig);

/* A DXBC container, whose tokens the caller frees. */
struct shader_code rig_assemble(const char *text);

ID3D11Texture2D *rig_texture(const struct rig *rig, UINT size, UINT bind, UINT misc,
                             const uint32_t *texels);

void rig_set_pixel_shader(const struct rig *rig, ID3D11DeviceContext *context, const char *text);

/* Binds the target, and covers it with one triangle. */
void rig_draw(const struct rig *rig, ID3D11DeviceContext *context);

/* Draws the colour, as 0xAABBGGRR, through a mapped constant buffer. */
void rig_paint(const struct rig *rig, ID3D11DeviceContext *context, uint32_t color);

/* Asserts that the object has the interface. */
void *rig_query(void *object, REFIID iid);

/* The first texel, as 0xAABBGGRR. */
uint32_t rig_read(const struct rig *rig, ID3D11Texture2D *texture);

#define CALL(object, method, ...) (object)->lpVtbl->method(object, ##__VA_ARGS__)
#define DEVICE(...)               CALL(rig.device, __VA_ARGS__)
#define CONTEXT(...)              CALL(rig.context, __VA_ARGS__)

#define RGBA8 DXGI_FORMAT_R8G8B8A8_UNORM

/* The rest acts on this one. */
extern struct rig rig;

/* Calls a method whose last parameter gets a new object. */
#define CREATE(...)                                   \
   ({                                                 \
      void *made_;                                    \
      assert_ok(DEVICE(__VA_ARGS__, (void *)&made_)); \
      keep(made_);                                    \
   })

/* A case starts with a pipeline that has just painted its target blue. */
int rig_set_up(void **state);

/* Releases what was kept, and closes the rig. */
int rig_tear_down(void **state);

#define CASE(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)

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
