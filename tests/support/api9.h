/* SPDX-License-Identifier: MIT */

/* A device with a small back buffer and a depth buffer, made through <d3d9.h> alone. */

#pragma once

#define COBJMACROS
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <d3d9.h>

#include "support/check.h"
#include "support/kept.h"

#define SIDE 16

#define BLACK 0xff000000
#define RED   0xffff0000
#define GREEN 0xff00ff00
#define BLUE  0xff0000ff
#define WHITE 0xffffffff

/* Has the Ex methods only in an EX_TEST. */
extern IDirect3DDevice9Ex *device;

int open_device(void **state);
int open_ex_device(void **state);
int open_device_on(IDirect3D9 *factory, DWORD flags); /* releases the factory */

/* Releases what was given to keep(), and fails unless the device then goes too. */
int close_device(void **state);

#define TEST(name)    cmocka_unit_test_setup_teardown(name, open_device, close_device)
#define EX_TEST(name) cmocka_unit_test_setup_teardown(name, open_ex_device, close_device)

#define OK(call)          assert_ok(call)
#define INVALID(call)     assert_result(call, D3DERR_INVALIDCALL)
#define TRY(method, ...)  device->lpVtbl->method(device, ##__VA_ARGS__)
#define CALL(method, ...) OK(TRY(method, ##__VA_ARGS__))

#define STATE(name, value) CALL(SetRenderState, D3DRS_##name, value)

ULONG references(void *object);
D3DPRESENT_PARAMETERS usual_parameters(void);

IDirect3DTexture9 *new_texture(UINT width, UINT height, UINT levels, DWORD usage, D3DFORMAT format,
                               D3DPOOL pool);
IDirect3DSurface9 *level_of(IDirect3DTexture9 *texture, UINT level);
void write_level(IDirect3DTexture9 *texture, UINT level, const void *rows, size_t row_B);
void fill_level(IDirect3DTexture9 *texture, UINT level, D3DCOLOR color, DWORD lock_flags);
IDirect3DVertexBuffer9 *new_buffer(const void *data, UINT size_B, DWORD fvf);
void bind_texture(void *texture);
void set_filters(DWORD min_and_mag, DWORD mip);
void set_pixel_shader(const char *text);
void set_vertex_shader(const char *text);
void set_declaration(const D3DVERTEXELEMENT9 *elements);

/* Each covers the target. The first two have one colour or coordinate throughout. */
void draw_color(D3DCOLOR color, float z);
void draw_sample(float u, float v, float w);
void draw_mapped(float u_range, float v_range);

/* A strip that covers the viewport, and goes through the transforms. */
struct corner {
   float x, y, z;
   D3DCOLOR color;
};
#define CORNER_FVF (D3DFVF_XYZ | D3DFVF_DIFFUSE)
#define CORNERS(z, c)                              \
   {                                               \
      {-1, 1, z, c}, {1, 1, z, c}, {-1, -1, z, c}, \
      {                                            \
         1, -1, z, c                               \
      }                                            \
   }
void draw_corners(D3DCOLOR color, float z);

D3DCOLOR read_pixel(UINT x, UINT y);

#define expect_pixel(x, y, color, tolerance) expect_color(read_pixel(x, y), color, tolerance)
#define expect_center(color)                 expect_pixel(SIDE / 2, SIDE / 2, color, 0)
