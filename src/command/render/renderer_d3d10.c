/* SPDX-License-Identifier: MIT */

#include <string.h>

#include <weft/weft.h>

#include "command/render/renderer.h"
#include "util/format/u_format.h"
#include "util/u_math.h"

/* What one pass creates. */
struct objects {
   D3D10DDI_HRESOURCE texture, vertices, target, staging;
   D3D10DDI_HSHADERRESOURCEVIEW texture_view;
   D3D10DDI_HRENDERTARGETVIEW target_view;
   D3D10DDI_HSAMPLER sampler;
   D3D10DDI_HSHADER pixel_shader;
};

static const struct {
   D3D10DDIRESOURCE_TYPE type;
   const char *declaration;
} kinds[] = {
   [TEXTURE_1D] = {D3D10DDIRESOURCE_TEXTURE1D, "texture1d"},
   [TEXTURE_2D] = {D3D10DDIRESOURCE_TEXTURE2D, "texture2d"},
   [TEXTURE_3D] = {D3D10DDIRESOURCE_TEXTURE3D, "texture3d"},
   [TEXTURE_CUBE] = {D3D10DDIRESOURCE_TEXTURECUBE, "texturecube"},
};

static const char vertex_shader[] = "vs_4_0\n"
                                    "dcl_input v0.xyzw\n"
                                    "dcl_input v1.xyzw\n"
                                    "dcl_output_siv o0.xyzw, position\n"
                                    "dcl_output o1.xyzw\n"
                                    "mov o0.xyzw, v0.xyzw\n"
                                    "mov o1.xyzw, v1.xyzw\n"
                                    "ret\n";

/* u is the longitude, with +Z in the middle, and v the angle down from +Y. */
static const char cube_direction[] =
   "mad r1.xy, v1.xyxx, l(6.2831853, 3.1415927, 0.0, 0.0), l(-3.1415927, 0.0, 0.0, 0.0)\n"
   "sincos r0.x, r0.z, r1.x\n"
   "sincos r1.z, r0.y, r1.y\n"
   "mul r0.xz, r0.xxzx, r1.zzzz\n";

static const char *
output_instruction(const struct renderer_pass *pass)
{
   switch (pass->output) {
   case RENDERER_COORDINATES:
      return "mov o0.xyzw, r0.xyzw";
   case RENDERER_DDX:
      return "deriv_rtx o0.xyzw, r0.xyzw";
   case RENDERER_DDY:
      return "deriv_rty o0.xyzw, r0.xyzw";
   default:
      return shot_is_comparison(pass->shot) ? "sample_c o0.xyzw, r0.xyzw, t0.xxxx, s0, r0.w"
             : shot_is_one_bit(pass->shot)  ? "sample_l o0.xyzw, r0.xyzw, t0.xyzw, s0, l(0.0)"
                                            : "sample o0.xyzw, r0.xyzw, t0.xyzw, s0";
   }
}

static D3D10DDI_HSHADER
create_pixel_shader(struct weft_device *device, const struct renderer_pass *pass)
{
   const struct shot *shot = pass->shot;
   char text[1024];

   snprintf(text, sizeof(text),
            "ps_4_0\n"
            "dcl_sampler s0, mode_%s\n"
            "dcl_resource_%s (float,float,float,float) t0\n"
            "dcl_input_ps linear v1.xyzw\n"
            "dcl_output o0.xyzw\n"
            "dcl_temps 2\n"
            "mov r0.xyzw, v1.xyzw\n"
            "%s%s\n"
            "ret\n",
            shot_is_comparison(shot) ? "comparison"
            : shot_is_one_bit(shot)  ? "mono"
                                     : "default",
            kinds[shot->texture.kind].declaration,
            shot->texture.kind == TEXTURE_CUBE ? cube_direction : "", output_instruction(pass));
   return weft_create_shader_from_text(device, text);
}

static D3D10DDI_HRESOURCE
create_texture(struct weft_device *device, const struct texture *texture)
{
   const unsigned block_height = util_format_get_blockheight(texture->format);
   D3D10DDI_MIPINFO levels[TEXTURE_MAX_LEVELS];
   D3D10_DDIARG_SUBRESOURCE_UP data[6 * TEXTURE_MAX_LEVELS];

   for (unsigned i = 0; i < texture_face_count(texture) * texture->level_count; i++) {
      const unsigned level = i % texture->level_count;
      const struct image *image = &texture->images[i / texture->level_count][level];

      levels[level] = (D3D10DDI_MIPINFO){
         .TexelWidth = image->width,
         .TexelHeight = image->height,
         .TexelDepth = image->depth,
         .PhysicalWidth = align(image->width, util_format_get_blockwidth(texture->format)),
         .PhysicalHeight = align(image->height, block_height),
         .PhysicalDepth = image->depth,
      };
      data[i] = (D3D10_DDIARG_SUBRESOURCE_UP){image->bytes, image->row_B, image->slice_B};
   }

   const D3D10DDIARG_CREATERESOURCE desc = {
      .pMipInfoList = levels,
      .pInitialDataUP = data,
      .ResourceDimension = kinds[texture->kind].type,
      .Usage = D3D10_DDI_USAGE_IMMUTABLE,
      .BindFlags = D3D10_DDI_BIND_SHADER_RESOURCE,
      .Format = format_from_pipe(FORMAT_DXGI, texture->format)->code,
      .SampleDesc = {.Count = 1},
      .MipLevels = texture->level_count,
      .ArraySize = texture_face_count(texture),
   };

   return weft_create_resource(device, &desc);
}

static bool
create_texture_and_view(struct weft_device *device, const struct texture *texture,
                        struct objects *objects)
{
   objects->texture = create_texture(device, texture);
   if (!objects->texture.pDrvPrivate)
      return false;

   D3D10DDIARG_CREATESHADERRESOURCEVIEW view = {
      .hDrvResource = objects->texture,
      .Format = format_from_pipe(FORMAT_DXGI, texture->format)->code,
      .ResourceDimension = kinds[texture->kind].type,
   };

   /* 1D views have the layout of 2D ones, and cubes that of volumes. */
   if (texture->kind == TEXTURE_1D || texture->kind == TEXTURE_2D) {
      view.Tex2D.MipLevels = texture->level_count;
      view.Tex2D.ArraySize = 1;
   } else {
      view.Tex3D.MipLevels = texture->level_count;
   }
   objects->texture_view = weft_create_shader_resource_view(device, &view);
   return objects->texture_view.pDrvPrivate;
}

static bool
create_targets(struct weft_device *device, const struct renderer_pass *pass,
               struct objects *objects)
{
   const struct scene *scene = &pass->shot->scene;
   const DXGI_FORMAT format = format_from_pipe(FORMAT_DXGI, pass->format)->code;

   objects->target = weft_create_texture_2d(device, D3D10_DDI_BIND_RENDER_TARGET, format,
                                            scene->width, scene->height, NULL, 0);
   if (!objects->target.pDrvPrivate)
      return false;

   const D3D10DDIARG_CREATERENDERTARGETVIEW view = {
      .hDrvResource = objects->target,
      .Format = format,
      .ResourceDimension = D3D10DDIRESOURCE_TEXTURE2D,
      .Tex2D = {.ArraySize = 1},
   };
   const D3D10DDI_MIPINFO size = {pass->width, pass->height, 1, pass->width, pass->height, 1};
   const D3D10DDIARG_CREATERESOURCE staging = {
      .pMipInfoList = &size,
      .ResourceDimension = D3D10DDIRESOURCE_TEXTURE2D,
      .Usage = D3D10_DDI_USAGE_STAGING,
      .MapFlags = D3D10_DDI_CPU_ACCESS_READ,
      .Format = format,
      .SampleDesc = {.Count = 1},
      .MipLevels = 1,
      .ArraySize = 1,
   };

   objects->target_view = weft_create_render_target_view(device, &view);
   objects->staging = weft_create_resource(device, &staging);
   return weft_last_result() == S_OK;
}

static bool
create_objects(struct weft_device *device, const struct renderer_pass *pass,
               struct objects *objects)
{
   struct scene_vertex vertices[SCENE_VERTEX_COUNT];

   scene_vertices(&pass->shot->scene, &pass->shot->texture, 0, vertices);
   objects->vertices =
      weft_create_buffer(device, D3D10_DDI_BIND_VERTEX_BUFFER, sizeof(vertices), vertices);
   objects->sampler = weft_create_sampler(device, &pass->shot->d3d10);
   objects->pixel_shader = create_pixel_shader(device, pass);
   return create_texture_and_view(device, &pass->shot->texture, objects) &&
          create_targets(device, pass, objects);
}

static void
bind_objects(struct weft_device *device, const struct objects *objects)
{
   const D3D10DDI_DEVICEFUNCS *funcs = &device->funcs;
   const UINT stride_B = sizeof(struct scene_vertex), offset_B = 0;

   funcs->pfnIaSetVertexBuffers(device->handle, 0, 1, &objects->vertices, &stride_B, &offset_B);
   funcs->pfnPsSetShader(device->handle, objects->pixel_shader);
   funcs->pfnPsSetShaderResources(device->handle, 0, 1, &objects->texture_view);
   funcs->pfnPsSetSamplers(device->handle, 0, 1, &objects->sampler);
   funcs->pfnSetRenderTargets(device->handle, &objects->target_view, 1, 0,
                              (D3D10DDI_HDEPTHSTENCILVIEW){0});
}

static void
destroy_objects(struct weft_device *device, const struct objects *objects)
{
   void *const all[] = {
      objects->texture_view.pDrvPrivate, objects->target_view.pDrvPrivate,
      objects->texture.pDrvPrivate,      objects->vertices.pDrvPrivate,
      objects->target.pDrvPrivate,       objects->staging.pDrvPrivate,
      objects->sampler.pDrvPrivate,      objects->pixel_shader.pDrvPrivate,
   };

   bind_objects(device, &(struct objects){0});
   for (unsigned i = 0; i < ARRAY_SIZE(all); i++)
      weft_destroy(device, all[i]);
}

static bool
draw_and_read(struct weft_device *device, const struct renderer_pass *pass,
              const struct objects *objects)
{
   const D3D10DDI_DEVICEFUNCS *funcs = &device->funcs;
   const struct shot *shot = pass->shot;
   const D3D10_DDI_VIEWPORT viewport = {0, 0, shot->scene.width, shot->scene.height, 0, 1};
   const D3D10_DDI_BOX box = {.right = pass->width, .bottom = pass->height, .back = 1};
   const size_t row_B = util_format_get_stride(pass->format, pass->width);
   D3D10DDI_MAPPED_SUBRESOURCE mapped = {0};

   bind_objects(device, objects);
   funcs->pfnSetViewports(device->handle, 1, 0, &viewport);
   funcs->pfnSetTextFilterSize(device->handle, shot->sampler.kernel_width,
                               shot->sampler.kernel_height);
   funcs->pfnDraw(device->handle, SCENE_VERTEX_COUNT, 0);

   funcs->pfnResourceCopyRegion(device->handle, objects->staging, 0, 0, 0, 0, objects->target, 0,
                                &box);
   funcs->pfnStagingResourceMap(device->handle, objects->staging, 0, D3D10_DDI_MAP_READ, 0,
                                &mapped);
   if (!mapped.pData)
      return false;
   for (size_t y = 0; y < pass->height; y++)
      memcpy((char *)pass->pixels + y * row_B, (char *)mapped.pData + y * mapped.RowPitch, row_B);
   funcs->pfnStagingResourceUnmap(device->handle, objects->staging, 0);
   return weft_last_result() == S_OK;
}

/* Binds what every pass shares. Empty state slots have the defaults, which suit. */
static bool
set_up_device(struct weft_device *device)
{
   const D3D10DDIARG_INPUT_ELEMENT_DESC elements[] = {
      {.Format = DXGI_FORMAT_R32G32B32A32_FLOAT},
      {.Format = DXGI_FORMAT_R32G32B32A32_FLOAT,
       .AlignedByteOffset = offsetof(struct scene_vertex, texcoord),
       .InputRegister = 1},
   };
   const D3D10DDIARG_CREATEELEMENTLAYOUT layout = {elements, ARRAY_SIZE(elements)};

   device->funcs.pfnIaSetInputLayout(device->handle, weft_create_element_layout(device, &layout));
   device->funcs.pfnIaSetTopology(device->handle, D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
   device->funcs.pfnVsSetShader(device->handle,
                                weft_create_shader_from_text(device, vertex_shader));
   return weft_last_result() == S_OK;
}

bool
renderer_d3d10_draw(struct renderer *renderer, const struct renderer_pass *pass,
                    struct error *error)
{
   if (!renderer->d3d10) {
      renderer->d3d10 = weft_create_device(&(struct weft_options){.present = "none"});
      if (!renderer->d3d10 || !set_up_device(renderer->d3d10))
         return renderer_fail(error);
   }

   struct objects objects = {0};
   const bool done = (create_objects(renderer->d3d10, pass, &objects) &&
                      draw_and_read(renderer->d3d10, pass, &objects)) ||
                     renderer_fail(error);

   destroy_objects(renderer->d3d10, &objects);
   return done;
}
