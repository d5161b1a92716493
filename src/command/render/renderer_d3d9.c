/* SPDX-License-Identifier: MIT */

#include <weft/weft_d3d9.h>

#include "command/render/renderer.h"
#include "util/format/u_format.h"

/* What one pass creates. */
struct objects {
   HANDLE texture, vertices, target, pixel_shader;
};

static const D3DDDITEXTURESTAGESTATETYPE stage_states[SAMPLER_D3D9_STATE_COUNT] = {
   [SAMPLER_D3D9_ADDRESSU] = D3DDDITSS_ADDRESSU,
   [SAMPLER_D3D9_ADDRESSV] = D3DDDITSS_ADDRESSV,
   [SAMPLER_D3D9_ADDRESSW] = D3DDDITSS_ADDRESSW,
   [SAMPLER_D3D9_BORDERCOLOR] = D3DDDITSS_BORDERCOLOR,
   [SAMPLER_D3D9_MAGFILTER] = D3DDDITSS_MAGFILTER,
   [SAMPLER_D3D9_MINFILTER] = D3DDDITSS_MINFILTER,
   [SAMPLER_D3D9_MIPFILTER] = D3DDDITSS_MIPFILTER,
   [SAMPLER_D3D9_MIPMAPLODBIAS] = D3DDDITSS_MIPMAPLODBIAS,
   [SAMPLER_D3D9_MAXMIPLEVEL] = D3DDDITSS_MAXMIPLEVEL,
   [SAMPLER_D3D9_MAXANISOTROPY] = D3DDDITSS_MAXANISOTROPY,
   [SAMPLER_D3D9_SRGBTEXTURE] = D3DDDITSS_SRGBTEXTURE,
};

static const char vertex_shader[] = "vs_3_0\n"
                                    "dcl_position v0\n"
                                    "dcl_texcoord v1\n"
                                    "dcl_position o0\n"
                                    "dcl_texcoord o1\n"
                                    "mov o0, v0\n"
                                    "mov o1, v1\n";

/* As for Direct3D 10, but sincos takes only -pi to pi here. */
static const char cube_direction[] = "mad r1.xy, v0, c0, c0.zwzw\n"
                                     "frc r1.xy, r1\n"
                                     "mad r1.xy, r1, c1.x, c1.y\n"
                                     "sincos r2.xy, r1.x\n"
                                     "sincos r3.xy, r1.y\n"
                                     "mul r0.xz, r2.yyxx, r3.y\n"
                                     "mov r0.y, r3.x\n";

static HANDLE
create_pixel_shader(struct weft_d3d9_device *device, const struct renderer_pass *pass)
{
   static const char *const declarations[] = {
      [TEXTURE_2D] = "2d",
      [TEXTURE_3D] = "volume",
      [TEXTURE_CUBE] = "cube",
   };
   static const char *const instructions[] = {
      [RENDERER_SAMPLE] = "texld r0, r0, s0\n",
      [RENDERER_COORDINATES] = "",
      [RENDERER_DDX] = "dsx r0, r0\n",
      [RENDERER_DDY] = "dsy r0, r0\n",
   };
   const enum texture_kind kind = pass->shot->texture.kind;
   char text[1024];

   snprintf(text, sizeof(text),
            "ps_3_0\n"
            "def c0, 1, 0.5, 0, 0.5\n"
            "def c1, 6.2831853, -3.1415927, 0, 0\n"
            "dcl_texcoord v0\n"
            "dcl_%s s0\n"
            "mov r0, v0\n"
            "%s%s"
            "mov oC0, r0\n",
            declarations[kind], kind == TEXTURE_CUBE ? cube_direction : "",
            instructions[pass->output]);
   return weft_d3d9_create_shader_from_text(device, text);
}

static bool
create_texture(struct weft_d3d9_device *device, const struct texture *texture, HANDLE *handle)
{
   const struct image *first = &texture->images[0][0];
   const struct weft_d3d9_image desc = {
      .format = format_from_pipe(FORMAT_D3D9, texture->format)->code,
      .flags = {.Texture = texture->kind == TEXTURE_2D,
                .CubeMap = texture->kind == TEXTURE_CUBE,
                .Volume = texture->kind == TEXTURE_3D},
      .width = first->width,
      .height = first->height,
      .depth = first->depth,
      .levels = texture->level_count,
   };

   *handle = weft_d3d9_create_image(device, &desc);
   if (!*handle)
      return false;

   for (unsigned i = 0; i < texture_face_count(texture) * texture->level_count; i++) {
      const struct image *image =
         &texture->images[i / texture->level_count][i % texture->level_count];

      if (!weft_d3d9_write(device, *handle, i, image->bytes, image->row_B,
                           image->slice_B / image->row_B, image->depth))
         return false;
   }
   return true;
}

static bool
create_objects(struct weft_d3d9_device *device, const struct renderer_pass *pass,
               struct objects *objects)
{
   const struct shot *shot = pass->shot;
   const struct weft_d3d9_image target = {
      .format = format_from_pipe(FORMAT_D3D9, pass->format)->code,
      .flags = {.RenderTarget = true},
      .width = shot->scene.width,
      .height = shot->scene.height,
   };
   struct scene_vertex vertices[SCENE_VERTEX_COUNT];

   scene_vertices(&shot->scene, &shot->texture, 0.5f, vertices);
   objects->vertices =
      weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, sizeof(vertices), vertices);
   objects->target = weft_d3d9_create_image(device, &target);
   objects->pixel_shader = create_pixel_shader(device, pass);
   return weft_last_result() == S_OK && create_texture(device, &shot->texture, &objects->texture);
}

static void
bind_objects(struct weft_d3d9_device *device, const struct objects *objects)
{
   const D3DDDIARG_SETRENDERTARGET target = {.hRenderTarget = objects->target};
   const D3DDDIARG_SETSTREAMSOURCE stream = {
      .hVertexBuffer = objects->vertices,
      .Stride = sizeof(struct scene_vertex),
   };

   device->funcs.pfnSetRenderTarget(device->handle, &target);
   device->funcs.pfnSetStreamSource(device->handle, &stream);
   device->funcs.pfnSetTexture(device->handle, 0, objects->texture);
   device->funcs.pfnSetPixelShader(device->handle, objects->pixel_shader);
}

static void
destroy_objects(struct weft_d3d9_device *device, const struct objects *objects)
{
   const HANDLE resources[] = {objects->texture, objects->vertices, objects->target};

   bind_objects(device, &(struct objects){0});
   for (unsigned i = 0; i < ARRAY_SIZE(resources); i++) {
      if (resources[i])
         device->funcs.pfnDestroyResource(device->handle, resources[i]);
   }
   if (objects->pixel_shader)
      device->funcs.pfnDeletePixelShader(device->handle, objects->pixel_shader);
}

static bool
draw_and_read(struct weft_d3d9_device *device, const struct renderer_pass *pass,
              const struct objects *objects)
{
   const D3DDDI_DEVICEFUNCS *funcs = &device->funcs;
   const struct shot *shot = pass->shot;
   const D3DDDIARG_VIEWPORTINFO viewport = {0, 0, shot->scene.width, shot->scene.height};
   const D3DDDIARG_RENDERSTATE srgb = {D3DDDIRS_SRGBWRITEENABLE, util_format_is_srgb(pass->format)};
   const D3DDDIARG_SETCONVOLUTIONKERNELMONO kernel = {shot->sampler.kernel_width,
                                                      shot->sampler.kernel_height};
   const D3DDDIARG_DRAWPRIMITIVE draw = {D3DPT_TRIANGLESTRIP, 0, SCENE_VERTEX_COUNT - 2};

   bind_objects(device, objects);
   for (unsigned i = SAMPLER_D3D9_ADDRESSU; i < SAMPLER_D3D9_STATE_COUNT; i++) {
      const D3DDDIARG_TEXTURESTAGESTATE state = {0, stage_states[i], shot->d3d9.state[i]};

      funcs->pfnSetTextureStageState(device->handle, &state);
   }
   funcs->pfnSetConvolutionKernelMono(device->handle, &kernel);
   funcs->pfnSetRenderState(device->handle, &srgb);
   funcs->pfnSetViewport(device->handle, &viewport);
   funcs->pfnDrawPrimitive(device->handle, &draw, NULL);

   return weft_last_result() == S_OK &&
          weft_d3d9_read(device, objects->target, 0, pass->pixels,
                         util_format_get_stride(pass->format, pass->width), pass->height, 1);
}

static bool
set_up_device(struct weft_d3d9_device *device)
{
   const D3DDDIVERTEXELEMENT elements[] = {
      {.Type = D3DDECLTYPE_FLOAT4, .Usage = D3DDECLUSAGE_POSITION},
      {.Type = D3DDECLTYPE_FLOAT4,
       .Usage = D3DDECLUSAGE_TEXCOORD,
       .Offset = offsetof(struct scene_vertex, texcoord)},
   };

   device->funcs.pfnSetVertexShaderDecl(
      device->handle, weft_d3d9_create_declaration(device, elements, ARRAY_SIZE(elements)));
   device->funcs.pfnSetVertexShaderFunc(device->handle,
                                        weft_d3d9_create_shader_from_text(device, vertex_shader));
   return weft_last_result() == S_OK;
}

bool
renderer_d3d9_draw(struct renderer *renderer, const struct renderer_pass *pass, struct error *error)
{
   if (!renderer->d3d9) {
      renderer->d3d9 = weft_d3d9_create_device(&(struct weft_options){.present = "none"});
      if (!renderer->d3d9 || !set_up_device(renderer->d3d9))
         return renderer_fail(error);
   }

   struct objects objects = {0};
   const bool done = (create_objects(renderer->d3d9, pass, &objects) &&
                      draw_and_read(renderer->d3d9, pass, &objects)) ||
                     renderer_fail(error);

   destroy_objects(renderer->d3d9, &objects);
   return done;
}
