/* SPDX-License-Identifier: MIT */

/* Making a program's resources, shaders and states. */

#include "frame.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shader/text.h"

struct surface
frame_surface_from(const D3D11_TEXTURE2D_DESC *desc, const D3D11_SUBRESOURCE_DATA *data)
{
   const D3D11_DEPTH_STENCIL_VIEW_DESC as_depth = {DXGI_FORMAT_D32_FLOAT,
                                                   D3D11_DSV_DIMENSION_TEXTURE2D};
   const D3D11_SHADER_RESOURCE_VIEW_DESC as_float = {
      DXGI_FORMAT_R32_FLOAT, D3D11_SRV_DIMENSION_TEXTURE2D, .Texture2D = {0, 1}};
   const bool typeless = desc->Format == DXGI_FORMAT_R32_TYPELESS;
   struct surface surface = {CREATE(CreateTexture2D, desc, data), .size_px = desc->Width};

   if (desc->BindFlags & D3D11_BIND_RENDER_TARGET)
      surface.target = CREATE(CreateRenderTargetView, surface.texture, NULL);
   if (desc->BindFlags & D3D11_BIND_DEPTH_STENCIL)
      surface.depth = CREATE(CreateDepthStencilView, surface.texture, typeless ? &as_depth : NULL);
   if (desc->BindFlags & D3D11_BIND_SHADER_RESOURCE)
      surface.view = CREATE(CreateShaderResourceView, surface.texture, typeless ? &as_float : NULL);
   if (desc->BindFlags & D3D11_BIND_UNORDERED_ACCESS)
      surface.unordered = CREATE(CreateUnorderedAccessView, surface.texture, NULL);
   return surface;
}

struct surface
frame_surface(unsigned size_px, DXGI_FORMAT format, unsigned samples)
{
   D3D11_TEXTURE2D_DESC desc = {size_px, size_px, 1, 1, format, {samples}};

   switch (format) {
   case DXGI_FORMAT_D16_UNORM:
   case DXGI_FORMAT_D24_UNORM_S8_UINT:
   case DXGI_FORMAT_D32_FLOAT:
      desc.BindFlags = D3D11_BIND_DEPTH_STENCIL;
      break;
   case DXGI_FORMAT_R32_TYPELESS:
      desc.BindFlags = D3D11_BIND_DEPTH_STENCIL | D3D11_BIND_SHADER_RESOURCE;
      break;
   default:
      desc.BindFlags = D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE;
      break;
   }
   return frame_surface_from(&desc, NULL);
}

struct surface
frame_texture(unsigned size_px)
{
   D3D11_TEXTURE2D_DESC desc = {
      size_px, size_px, 0, 1, RGBA8, {1}, D3D11_USAGE_IMMUTABLE, D3D11_BIND_SHADER_RESOURCE};
   D3D11_SUBRESOURCE_DATA levels[D3D11_REQ_MIP_LEVELS];
   uint32_t *texels = world_texels(size_px), *level = texels;

   for (size_t side = size_px; side; level += side * side, side /= 2)
      levels[desc.MipLevels++] = (D3D11_SUBRESOURCE_DATA){level, side * sizeof(*level)};

   const struct surface surface = frame_surface_from(&desc, levels);

   free(texels);
   return surface;
}

ID3D11Buffer *
frame_buffer(UINT bind, size_t size_B, const void *data)
{
   const D3D11_BUFFER_DESC desc = {size_B, data ? D3D11_USAGE_DEFAULT : D3D11_USAGE_DYNAMIC, bind,
                                   data ? 0 : D3D11_CPU_ACCESS_WRITE};

   return CREATE(CreateBuffer, &desc, data ? &(D3D11_SUBRESOURCE_DATA){data} : NULL);
}

struct mesh
frame_mesh(struct world_mesh from)
{
   const struct mesh mesh = {
      frame_buffer(D3D11_BIND_VERTEX_BUFFER, from.vertex_count * sizeof(*from.vertices),
                   from.vertices),
      frame_buffer(D3D11_BIND_INDEX_BUFFER, from.index_count * sizeof(*from.indices), from.indices),
      from.index_count,
   };

   free(from.vertices);
   free(from.indices);
   return mesh;
}

char *
frame_shader_text(const char *name)
{
   char path[sizeof(WEFT_SOURCE_FOLDER) + 64], *text = NULL;
   size_t size_B = 0;

   snprintf(path, sizeof(path), WEFT_SOURCE_FOLDER "/tools/bench/frames/shaders/%s.txt", name);

   FILE *file = fopen(path, "r");

   if (!file || getdelim(&text, &size_B, '\0', file) < 0)
      bench_die("cannot read %s: %m", path);
   fclose(file);
   return text;
}

void *
frame_assemble(const char *text, size_t *size_B)
{
   struct shader_code code;
   struct error error;

   if (!shader_assemble(text, strlen(text), SHADER_CONTAINER, &code, &error))
      bench_die("%s, in this shader:\n%s", error.message, text);
   *size_B = code.count * sizeof(*code.tokens);
   return code.tokens;
}

static void *
load_code(const char *name, size_t *size_B)
{
   char *text = frame_shader_text(name);
   void *code = frame_assemble(text, size_B);

   free(text);
   return code;
}

void *
frame_shader(const char *name)
{
   size_t size_B;
   void *code = load_code(name, &size_B);
   void *shader = name[0] == 'v'   ? CREATE(CreateVertexShader, code, size_B, NULL)
                  : name[0] == 'h' ? CREATE(CreateHullShader, code, size_B, NULL)
                  : name[0] == 'd' ? CREATE(CreateDomainShader, code, size_B, NULL)
                  : name[0] == 'p' ? CREATE(CreatePixelShader, code, size_B, NULL)
                                   : CREATE(CreateComputeShader, code, size_B, NULL);

   free(code);
   return shader;
}

/* A listing with no signature calls register N TEXCOORD N. */
static ID3D11InputLayout *
create_layout(const char *name)
{
   static const D3D11_INPUT_ELEMENT_DESC flat[] = {
      {"TEXCOORD", 0, DXGI_FORMAT_R32G32_FLOAT, 0, offsetof(struct flat_vertex, position_px)},
      {"TEXCOORD", 1, DXGI_FORMAT_R32G32_FLOAT, 0, offsetof(struct flat_vertex, texcoord)},
      {"TEXCOORD", 2, RGBA8, 0, offsetof(struct flat_vertex, colour)},
   };
   static const D3D11_INPUT_ELEMENT_DESC solid[] = {
      {"TEXCOORD", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, offsetof(struct world_vertex, position)},
      {"TEXCOORD", 1, DXGI_FORMAT_R32G32B32_FLOAT, 0, offsetof(struct world_vertex, normal)},
      {"TEXCOORD", 2, DXGI_FORMAT_R32G32_FLOAT, 0, offsetof(struct world_vertex, texcoord)},
      {"TEXCOORD", 3, DXGI_FORMAT_R8G8B8A8_UINT, 0, offsetof(struct world_vertex, bones)},
      {"TEXCOORD", 4, RGBA8, 0, offsetof(struct world_vertex, weights)},
      {"TEXCOORD", 5, DXGI_FORMAT_R32G32B32A32_FLOAT, 1, 0, D3D11_INPUT_PER_INSTANCE_DATA, 1},
   };

   if (!strcmp(name, "vs_screen"))
      return NULL;

   const bool is_flat = !strcmp(name, "vs_flat");
   size_t size_B;
   void *code = load_code(name, &size_B);
   ID3D11InputLayout *layout = CREATE(CreateInputLayout, is_flat ? flat : solid,
                                      is_flat ? COUNT(flat) : COUNT(solid), code, size_B);

   free(code);
   return layout;
}

struct program
frame_program(const char *vertex_shader, const char *pixel_shader)
{
   return (struct program){create_layout(vertex_shader), frame_shader(vertex_shader),
                           pixel_shader ? frame_shader(pixel_shader) : NULL};
}

ID3D11BlendState *
frame_blend(D3D11_BLEND source, D3D11_BLEND destination)
{
   const D3D11_BLEND_DESC desc = {
      .RenderTarget = {{TRUE, source, destination, D3D11_BLEND_OP_ADD, D3D11_BLEND_ONE,
                        D3D11_BLEND_INV_SRC_ALPHA, D3D11_BLEND_OP_ADD,
                        D3D11_COLOR_WRITE_ENABLE_ALL}},
   };

   return CREATE(CreateBlendState, &desc);
}

void
frame_set_sampler(D3D11_FILTER filter, D3D11_TEXTURE_ADDRESS_MODE address)
{
   const D3D11_SAMPLER_DESC desc = {
      filter, address, address, address, 0, 1, D3D11_COMPARISON_NEVER, .MaxLOD = D3D11_FLOAT32_MAX};
   ID3D11SamplerState *sampler = CREATE(CreateSamplerState, &desc);

   DO(DSSetSamplers, 0, 1, &sampler);
   DO(PSSetSamplers, 0, 1, &sampler);
}
