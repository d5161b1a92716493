/* SPDX-License-Identifier: MIT */

/*
 * Cases for the Direct3D 10 and 11 driver. Each starts with a new device, which has a small RGBA8
 * target cleared to BACKGROUND and a vertex shader that covers it, with coordinates from 0 to 1 in
 * register 1 and a depth of 0.5. Colours are written 0xRRGGBBAA. The rig supplies main(), whose
 * argument is a pattern for the names of the cases to run.
 */

#pragma once

#include "support/check.h"
#include "weft/weft_d3d11.h"

#define TARGET_SIZE 16
#define BACKGROUND  0x33669900u
#define RED         0xff0000ffu
#define GREEN       0x00ff00ffu
#define BLUE        0x0000ffffu
#define WHITE       0xffffffffu
#define BLACK       0x000000ffu

#define RGBA8 DXGI_FORMAT_R8G8B8A8_UNORM

/* A colour as an RGBA8 texel in memory. */
#define TEXEL(color) __builtin_bswap32(color)

extern struct weft_device *device;
extern D3D10DDI_HRESOURCE target;
extern D3D10DDI_HRENDERTARGETVIEW target_view;

/* Optional: runs on each new device before anything else, and after all the other cases. */
extern void (*fixture_on_device)(struct weft_device *device);
extern CMUnitTestFunction fixture_last_case;

/* Replaces the device with a new one, set up as at the start of a case. */
void fixture_restart(bool d3d11);

void fixture_register(const char *name, CMUnitTestFunction function, bool d3d11);

#define FIXTURE_CASE(name, d3d11)                                 \
   static void name(void **state);                                \
   __attribute__((constructor)) static void register_##name(void) \
   {                                                              \
      fixture_register(#name, name, d3d11);                       \
   }                                                              \
   static void name(void **state)

/* A case fails if it leaves behind an error that it did not expect. */
#define D3D10_TEST(name) FIXTURE_CASE(name, false)
#define D3D11_TEST(name) FIXTURE_CASE(name, true)

/* DDI(Draw, 3, 0) calls pfnDraw. */
#define DDI(name, ...)   device->funcs.pfn##name(device->handle, ##__VA_ARGS__)
#define DDI11(name, ...) weft_d3d11_funcs(device)->pfn##name(device->handle, ##__VA_ARGS__)

/* The statement must report this result, with a message that contains the words. */
#define expect_failure(statement, result, words) \
   do {                                          \
      expect_result_at(S_OK, "", HERE);          \
      statement;                                 \
      expect_result_at(result, words, HERE);     \
   } while (0)
#define expect_invalid(statement, words) expect_failure(statement, E_INVALIDARG, words)
#define expect_past_limit(statement, words) \
   expect_failure(statement, DXGI_DDI_ERR_UNSUPPORTED, words)
void expect_result_at(HRESULT result, const char *words, const char *file, int line);

/* Zero means 1, or a 2D texture. Data is for textures of one level, and holds every layer. */
struct shape {
   D3D10DDIRESOURCE_TYPE dimension;
   DXGI_FORMAT format;
   UINT width, height, depth, levels, layers, samples;
   UINT usage, bind, cpu_access, misc, structure_B;
   const void *data;
   UINT row_pitch_B;
};

D3D10DDI_HRESOURCE new_resource_from(const struct shape *shape);
#define new_resource(...) new_resource_from(&(struct shape){__VA_ARGS__})
#define new_buffer(...)   new_resource(.dimension = D3D10DDIRESOURCE_BUFFER, __VA_ARGS__)
#define new_buffer_of(flag, array) \
   new_buffer(.bind = (flag), .width = sizeof(array), .data = (array))

/* Views of all of a texture made above, or of its first level. UNKNOWN is the texture's format. */
D3D10DDI_HSHADERRESOURCEVIEW new_texture_view(D3D10DDI_HRESOURCE texture, DXGI_FORMAT format);
D3D10DDI_HRENDERTARGETVIEW new_target_view(D3D10DDI_HRESOURCE texture, DXGI_FORMAT format);

void set_target(D3D10DDI_HRENDERTARGETVIEW view, D3D10DDI_HDEPTHSTENCILVIEW depth);
void set_viewport(float x, float y, float width, float height);
void clear_to(D3D10DDI_HRENDERTARGETVIEW view, uint32_t color);

/* Binds a shader from text to the stage that it names. */
D3D10DDI_HSHADER set_shader(const char *text);

/* These bind slot 0 of the pixel stage. The sampler clamps. */
void set_texture(D3D10DDI_HRESOURCE texture, DXGI_FORMAT format);
void set_filter(D3D10_DDI_FILTER filter);

/* A pixel shader that writes constant 0 of buffer 0 to target 0, and that constant. */
void set_color(uint32_t color);

/* Draws the triangle that covers the target. */
void draw_screen(void);

/* Compares bytes of a subresource, starting x_B bytes into row y of slice z. */
#define expect_bytes(resource, subresource, x_B, y, z, expected, size_B) \
   expect_bytes_at(resource, subresource, x_B, y, z, expected, size_B, 0, HERE)
#define expect_words(resource, ...)                                      \
   expect_bytes(resource, 0, 0, 0, 0, ((const uint32_t[]){__VA_ARGS__}), \
                sizeof((const uint32_t[]){__VA_ARGS__}))
#define expect_floats(resource, ...)                                  \
   expect_bytes(resource, 0, 0, 0, 0, ((const float[]){__VA_ARGS__}), \
                sizeof((const float[]){__VA_ARGS__}))
#define expect_texel_near(resource, subresource, x, y, color, tolerance)                          \
   expect_bytes_at(resource, subresource, 4 * (x), y, 0, &(uint32_t){TEXEL(color)}, 4, tolerance, \
                   HERE)
#define expect_texel(resource, subresource, x, y, color) \
   expect_texel_near(resource, subresource, x, y, color, 0)
#define expect_pixel(x, y, color) expect_texel(target, 0, x, y, color)

/* For a result that Direct3D lets round either way. */
#define expect_pixel_near(x, y, color) expect_texel_near(target, 0, x, y, color, 1)

void expect_bytes_at(D3D10DDI_HRESOURCE resource, UINT subresource, UINT x_B, UINT y, UINT z,
                     const void *expected, size_t size_B, int tolerance, const char *file,
                     int line);

/* How many of the target's pixels have this colour. */
unsigned count_pixels(uint32_t color);
#define expect_screen(color) assert_int_equal(count_pixels(color), TARGET_SIZE *TARGET_SIZE)

/* The rest is for Direct3D 11's devices. */
#define UNORDERED  D3D11_DDI_BIND_UNORDERED_ACCESS
#define RAW        D3D11_DDI_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS
#define STRUCTURED D3D11_DDI_RESOURCE_MISC_BUFFER_STRUCTURED

#define CAPTURE_B 16384

D3D10DDI_HSHADERRESOURCEVIEW new_buffer_view(D3D10DDI_HRESOURCE buffer, DXGI_FORMAT format,
                                             UINT first, UINT count, UINT flags);
D3D11DDI_HUNORDEREDACCESSVIEW new_buffer_uav(D3D10DDI_HRESOURCE buffer, DXGI_FORMAT format,
                                             UINT first, UINT count, UINT flags);

/* Of the first level and layer of a 2D texture. */
D3D11DDI_HUNORDEREDACCESSVIEW new_texture_uav(D3D10DDI_HRESOURCE texture, DXGI_FORMAT format);

/* Binds a slot of the compute stage. */
void set_uav(UINT slot, D3D11DDI_HUNORDEREDACCESSVIEW view, UINT count);

/*
 * Streams components of register 1 into a new buffer of CAPTURE_B, and rasterizes nothing. With no
 * text, they are the earlier stage's.
 */
D3D10DDI_HRESOURCE capture(const char *geometry_text, UINT stream, BYTE mask);

/* set_shader() with printf()'s arguments. */
D3D10DDI_HSHADER set_shaderf(const char *format, ...) __attribute__((format(printf, 1, 2)));
