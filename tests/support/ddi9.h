/* SPDX-License-Identifier: MIT */

/*
 * A Direct3D 9 device for tests. Each case that is listed with D3D9_TEST starts with a new one,
 * with a small A8R8G8B8 target that is cleared to BACKGROUND, and with lighting and culling off.
 */

#pragma once

#include "support/check.h"
#include "weft/weft_d3d9.h"

#define TARGET_SIZE 16
#define BACKGROUND  0x80402010
#define RED         0xffff0000
#define GREEN       0xff00ff00
#define BLUE        0xff0000ff
#define WHITE       0xffffffff
#define BLACK       0xff000000

extern struct weft_d3d9_device *device;
extern HANDLE target;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);
#define D3D9_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_set_up, fixture_tear_down)

/* TRY(Clear, ...) gives the result of pfnClear. CALL fails the case unless that is S_OK. */
#define TRY(name, ...)  device->funcs.pfn##name(device->handle, __VA_ARGS__)
#define CALL(name, ...) expect_result_at(TRY(name, __VA_ARGS__), S_OK, NULL, HERE)

/* The call must fail with this result, and with a message that contains the words. */
#define expect_failure(call, result, words) \
   expect_result_at((weft_clear_error(), (call)), result, words, HERE)
#define expect_invalid(call, words) expect_failure(call, E_INVALIDARG, words)
void expect_result_at(HRESULT result, HRESULT expected, const char *words, const char *file,
                      int line);

void set_render(D3DDDIRENDERSTATETYPE state, UINT value);
void set_stage(UINT stage, D3DDDITEXTURESTAGESTATETYPE state, UINT value);
void set_filters(UINT sampler, UINT min, UINT mag, UINT mip);
void set_target(HANDLE resource, UINT width, UINT height); /* and the viewport */
void set_declaration(const D3DDDIVERTEXELEMENT *elements, UINT count);

/* From assembly text; NULL selects the fixed pipeline. */
void set_vertex_shader(const char *text);
void set_pixel_shader(const char *text);

#define new_image(...) new_image_from(&(struct weft_d3d9_image){__VA_ARGS__})
HANDLE new_image_from(const struct weft_d3d9_image *image);

/* Of one level. The texels are packed, in rows of blocks if the format has blocks. */
HANDLE new_texture(D3DDDIFORMAT format, UINT width, UINT height, const void *texels, size_t row_B,
                   UINT rows);
HANDLE new_depth_buffer(D3DDDIFORMAT format); /* a texture as large as the target, and bound */

/* Fills a subresource of a 32-bit format. */
void fill_level(HANDLE image, UINT subresource, UINT width, UINT height, UINT depth,
                D3DCOLOR color);

void clear(UINT flags, D3DCOLOR color, float depth, UINT stencil);

/* POSITION or POSITIONT, COLOR0 and TEXCOORD0. */
struct vertex {
   float position[4];
   D3DCOLOR color;
   float coordinates[4];
};

void use_vertex_layout(bool pretransformed);
HRESULT try_vertices(D3DPRIMITIVETYPE type, UINT primitives, const void *vertices, UINT stride_B);

/* A clockwise strip that covers the viewport, with coordinates from (0, 0) to (1, 1). */
void make_quad(struct vertex quad[4], float z, D3DCOLOR color);
void draw_quad(float z, D3DCOLOR color);

/* A white quad with the same coordinates throughout. */
void draw_sample(float u, float v, float w);

/* A white pretransformed quad whose coordinates run from 0 to the given extent. */
void draw_rect(float left, float top, float right, float bottom, float extent);

/* Of a 32-bit format. */
D3DCOLOR read_pixel(HANDLE image, UINT subresource, UINT x, UINT y);

#define expect_pixel(x, y, expected) expect_color(read_pixel(target, 0, x, y), expected, 0)
#define expect_center(expected, tolerance) \
   expect_color(read_pixel(target, 0, TARGET_SIZE / 2, TARGET_SIZE / 2), expected, tolerance)
