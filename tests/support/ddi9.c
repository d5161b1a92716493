/* SPDX-License-Identifier: MIT */

#include "support/ddi9.h"

#include <string.h>

struct weft_d3d9_device *device;
HANDLE target;

static HANDLE layouts[2];

static HANDLE
created(HANDLE handle)
{
   if (!handle)
      fail_msg("%s", weft_last_error());
   return handle;
}

int
fixture_set_up(void **state)
{
   device = created(weft_d3d9_create_device(NULL));
   layouts[0] = layouts[1] = NULL;
   target = new_image(D3DDDIFMT_A8R8G8B8, {.RenderTarget = 1}, TARGET_SIZE, TARGET_SIZE);
   set_target(target, TARGET_SIZE, TARGET_SIZE);
   set_render(D3DDDIRS_LIGHTING, FALSE);
   set_render(D3DDDIRS_CULLMODE, D3DCULL_NONE);
   clear(D3DCLEAR_TARGET, BACKGROUND, 0, 0);
   return 0;
}

int
fixture_tear_down(void **state)
{
   weft_d3d9_destroy_device(device);
   return 0;
}

void
expect_result_at(HRESULT result, HRESULT expected, const char *words, const char *file, int line)
{
   if (result != expected || (words && !strstr(weft_last_error(), words))) {
      print_error("%s:%d: got %#x \"%s\", expected %#x \"%s\"\n", file, line, result,
                  weft_last_error(), expected, words ? words : "");
      _fail(file, line);
   }
}

void
set_render(D3DDDIRENDERSTATETYPE state, UINT value)
{
   CALL(SetRenderState, &(D3DDDIARG_RENDERSTATE){state, value});
}

void
set_stage(UINT stage, D3DDDITEXTURESTAGESTATETYPE state, UINT value)
{
   CALL(SetTextureStageState, &(D3DDDIARG_TEXTURESTAGESTATE){stage, state, value});
}

void
set_filters(UINT sampler, UINT min, UINT mag, UINT mip)
{
   set_stage(sampler, D3DDDITSS_MINFILTER, min);
   set_stage(sampler, D3DDDITSS_MAGFILTER, mag);
   set_stage(sampler, D3DDDITSS_MIPFILTER, mip);
}

void
set_target(HANDLE resource, UINT width, UINT height)
{
   CALL(SetRenderTarget, &(D3DDDIARG_SETRENDERTARGET){0, resource});
   CALL(SetViewport, &(D3DDDIARG_VIEWPORTINFO){0, 0, width, height});
}

void
set_declaration(const D3DDDIVERTEXELEMENT *elements, UINT count)
{
   CALL(SetVertexShaderDecl, created(weft_d3d9_create_declaration(device, elements, count)));
}

void
set_vertex_shader(const char *text)
{
   CALL(SetVertexShaderFunc,
        text ? created(weft_d3d9_create_shader_from_text(device, text)) : NULL);
}

void
set_pixel_shader(const char *text)
{
   CALL(SetPixelShader, text ? created(weft_d3d9_create_shader_from_text(device, text)) : NULL);
}

HANDLE
new_image_from(const struct weft_d3d9_image *image)
{
   return created(weft_d3d9_create_image(device, image));
}

HANDLE
new_texture(D3DDDIFORMAT format, UINT width, UINT height, const void *texels, size_t row_B,
            UINT rows)
{
   HANDLE texture = new_image(format, {.Texture = 1}, width, height);

   assert_true(weft_d3d9_write(device, texture, 0, texels, row_B, rows, 1));
   return texture;
}

HANDLE
new_depth_buffer(D3DDDIFORMAT format)
{
   HANDLE buffer = new_image(format, {.ZBuffer = 1, .Texture = 1}, TARGET_SIZE, TARGET_SIZE);

   CALL(SetDepthStencil, &(D3DDDIARG_SETDEPTHSTENCIL){buffer});
   return buffer;
}

void
fill_level(HANDLE image, UINT subresource, UINT width, UINT height, UINT depth, D3DCOLOR color)
{
   const size_t count = (size_t)width * height * depth;
   D3DCOLOR *texels = test_malloc(count * sizeof(*texels));

   for (size_t i = 0; i < count; i++)
      texels[i] = color;
   assert_true(
      weft_d3d9_write(device, image, subresource, texels, width * sizeof(*texels), height, depth));
   test_free(texels);
}

void
clear(UINT flags, D3DCOLOR color, float depth, UINT stencil)
{
   CALL(Clear, &(D3DDDIARG_CLEAR){flags | D3DCLEAR_COMPUTERECTS, color, depth, stencil}, 0, NULL);
}

void
use_vertex_layout(bool pretransformed)
{
   const D3DDDIVERTEXELEMENT elements[] = {
      {0, offsetof(struct vertex, position), D3DDECLTYPE_FLOAT4, 0,
       pretransformed ? D3DDECLUSAGE_POSITIONT : D3DDECLUSAGE_POSITION},
      {0, offsetof(struct vertex, color), D3DDECLTYPE_D3DCOLOR, 0, D3DDECLUSAGE_COLOR},
      {0, offsetof(struct vertex, coordinates), D3DDECLTYPE_FLOAT4, 0, D3DDECLUSAGE_TEXCOORD},
   };

   if (!layouts[pretransformed])
      layouts[pretransformed] =
         created(weft_d3d9_create_declaration(device, elements, COUNT(elements)));
   CALL(SetVertexShaderDecl, layouts[pretransformed]);
}

HRESULT
try_vertices(D3DPRIMITIVETYPE type, UINT primitives, const void *vertices, UINT stride_B)
{
   CALL(SetStreamSourceUm, &(D3DDDIARG_SETSTREAMSOURCEUM){0, stride_B}, vertices);
   return TRY(DrawPrimitive, &(D3DDDIARG_DRAWPRIMITIVE){type, 0, primitives}, NULL);
}

static void
draw_strip(const struct vertex quad[4], bool pretransformed)
{
   use_vertex_layout(pretransformed);
   expect_result_at(try_vertices(D3DPT_TRIANGLESTRIP, 2, quad, sizeof(*quad)), S_OK, NULL, __FILE__,
                    __LINE__);
}

void
make_quad(struct vertex quad[4], float z, D3DCOLOR color)
{
   for (unsigned i = 0; i < 4; i++) {
      const float u = i & 1, v = i >> 1;

      quad[i] = (struct vertex){{2 * u - 1, 1 - 2 * v, z, 1}, color, {u, v, 0, 1}};
   }
}

void
draw_quad(float z, D3DCOLOR color)
{
   struct vertex quad[4];

   make_quad(quad, z, color);
   draw_strip(quad, false);
}

void
draw_sample(float u, float v, float w)
{
   struct vertex quad[4];

   make_quad(quad, 0, WHITE);
   for (unsigned i = 0; i < 4; i++)
      memcpy(quad[i].coordinates, (float[3]){u, v, w}, sizeof(float[3]));
   draw_strip(quad, false);
}

void
draw_rect(float left, float top, float right, float bottom, float extent)
{
   struct vertex quad[4];

   make_quad(quad, 0, WHITE);
   for (unsigned i = 0; i < 4; i++) {
      quad[i].position[0] = i & 1 ? right : left;
      quad[i].position[1] = i & 2 ? bottom : top;
      quad[i].coordinates[0] *= extent;
      quad[i].coordinates[1] *= extent;
   }
   draw_strip(quad, true);
}

D3DCOLOR
read_pixel(HANDLE image, UINT subresource, UINT x, UINT y)
{
   D3DDDIARG_LOCK lock = {image, subresource, .Area = {x, y, x + 1, y + 1},
                          .Flags = {.ReadOnly = 1, .AreaValid = 1}};
   D3DCOLOR color;

   CALL(Lock, &lock);
   memcpy(&color, lock.pSurfData, sizeof(color));
   CALL(Unlock, &(D3DDDIARG_UNLOCK){image, subresource});
   return color;
}
