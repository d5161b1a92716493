/* SPDX-License-Identifier: MIT */

/* Draws a scene through the driver. One device serves all cases, and is told what has changed. */

#include <stdlib.h>
#include <string.h>
#include <weft/extension.h>
#include <weft/weft_d3d9.h>

#include "conformance/draw.h"
#include "scene.h"

#define CALL(name, ...) rig.device->funcs.pfn##name(rig.device->handle, __VA_ARGS__)

static struct {
   struct weft_d3d9_device *device;
   struct reference_d3d9_state known;
   HANDLE query;

   char texts[2][SCENE9_TEXT_B];
   HANDLE shaders[2];
   bool has_software_constants;

   /* Those of the case under way. */
   HANDLE resources[64];
   unsigned resource_count;
} rig;

static bool
start(void)
{
   D3DDDIARG_CREATEQUERY query = {D3DDDIQUERYTYPE_OCCLUSION};

   rig.device = weft_d3d9_create_device(&(struct weft_options){.present = "none"});
   if (!rig.device)
      return false;

   /* The greatest point size alone has a default that is the driver's own. */
   reference_d3d9_state_init(&rig.known, 0, 0);
   rig.known.render[D3DDDIRS_POINTSIZE_MAX] = 0;
   for (unsigned i = 0; i < 8; i++)
      CALL(CreateLight, &(D3DDDIARG_CREATELIGHT){i});
   CALL(CreateQuery, &query);
   rig.query = query.hQuery;
   return true;
}

void
rig9_finish(void)
{
   weft_d3d9_destroy_device(rig.device);
   memset(&rig, 0, sizeof(rig));
}

static HANDLE
keep(HANDLE resource)
{
   if (resource)
      rig.resources[rig.resource_count++] = resource;
   return resource;
}

static bool
offers_samples(const struct scene9 *scene)
{
   for (unsigned i = 0; i <= SCENE9_DEPTH && scene->samples > 1; i++) {
      DDIMULTISAMPLEQUALITYLEVELSDATA levels = {scene->targets[i].format, .MsType = scene->samples};
      rig.device->adapter_funcs.pfnGetCaps(
         rig.device->adapter, &(D3DDDIARG_GETCAPS){D3DDDICAPS_GETMULTISAMPLEQUALITYLEVELS,
                                                   .pData = &levels, .DataSize = sizeof(levels)});
      if (levels.Format && !levels.QualityLevels)
         return false;
   }
   return true;
}

static unsigned
level_of(const struct scene9 *scene, unsigned target)
{
   return target == SCENE9_DEPTH ? scene->depth_level : 0;
}

static HANDLE
create_surface(const struct scene9 *scene, unsigned target, unsigned samples)
{
   const unsigned level = level_of(scene, target);
   const struct weft_d3d9_image image = {
      scene->targets[target].format,
      {.RenderTarget = target != SCENE9_DEPTH,
       .ZBuffer = target == SCENE9_DEPTH,
       .Texture = level || (target == SCENE9_DEPTH && samples < scene->samples)},
      scene->width << level,
      scene->height << level,
      .levels = level + 1,
      .samples = samples > 1 ? samples : D3DDDIMULTISAMPLE_NONE,
   };
   return image.format ? keep(weft_d3d9_create_image(rig.device, &image)) : NULL;
}

static size_t
row_size_B(const struct scene9 *scene, unsigned target)
{
   return (size_t)scene->width * scene9_format(scene, target)->block_B;
}

static void
set_targets(const struct scene9 *scene, HANDLE surfaces[SCENE9_DEPTH + 1])
{
   const struct reference_viewport *view = &scene->state.viewport;
   const struct reference_rectangle *scissor = &scene->state.scissor;
   const RECT all = {0, 0, scene->width, scene->height};
   D3DDDIARG_CLEAR clear = scene->clear;

   for (unsigned i = 0; i <= SCENE9_DEPTH; i++) {
      surfaces[i] = create_surface(scene, i, scene->samples);
      if (surfaces[i] && scene->samples == 1)
         weft_d3d9_write(rig.device, surfaces[i], level_of(scene, i), scene->targets[i].texels,
                         row_size_B(scene, i), scene->height, 1);
      else if (surfaces[i] && i != SCENE9_DEPTH)
         CALL(ColorFill, &(D3DDDIARG_COLORFILL){surfaces[i], 0, all, clear.FillColor});
      if (i != SCENE9_DEPTH)
         CALL(SetRenderTarget, &(D3DDDIARG_SETRENDERTARGET){i, surfaces[i]});
   }
   CALL(SetDepthStencil, &(D3DDDIARG_SETDEPTHSTENCIL){surfaces[SCENE9_DEPTH]});
   if (scene->depth_level)
      weft_d3d9_extension()->pfnSetDepthStencilLevel(rig.device->handle, surfaces[SCENE9_DEPTH],
                                                     scene->depth_level);

   if (surfaces[SCENE9_DEPTH] && scene->samples > 1) {
      clear.Flags = D3DCLEAR_ZBUFFER |
                    (scene9_format(scene, SCENE9_DEPTH)->channels[1].bits ? D3DCLEAR_STENCIL : 0);
      CALL(Clear, &clear, 1, &all);
   }
   CALL(SetViewport, &(D3DDDIARG_VIEWPORTINFO){view->x, view->y, view->width, view->height});
   CALL(SetZRange, &(D3DDDIARG_ZRANGE){view->min_depth, view->max_depth});
   CALL(SetScissorRect, &(RECT){scissor->left, scissor->top, scissor->right, scissor->bottom});
}

static void
set_texture(const struct texture9 *own, UINT stage)
{
   const struct reference_texture *texture = &own->texture;
   const struct weft_d3d9_image image = {
      own->indexed ? own->indexed : texture->format->code,
      {.Texture = texture->kind == REFERENCE_2D,
       .CubeMap = texture->kind == REFERENCE_CUBE,
       .Volume = texture->kind == REFERENCE_3D,
       .ZBuffer = (texture->format->flags & REFERENCE_FORMAT_DEPTH) != 0},
      texture->width,
      texture->height,
      texture->depth,
      texture->level_count,
   };
   HANDLE handle = keep(weft_d3d9_create_image(rig.device, &image));

   for (unsigned i = 0; i < texture->layer_count * texture->level_count && handle; i++) {
      unsigned level = i % texture->level_count;
      const uint8_t *texels = own->images[i].data;
      size_t row_B = own->images[i].row_pitch_B;

      if (own->indexed) {
         const size_t ratio = own->indexed == D3DDDIFMT_P8 ? 4 : 2;
         texels = own->indices + (texels - own->texels) / ratio;
         row_B /= ratio;
      }
      weft_d3d9_write(rig.device, handle, i, texels, row_B, texture->height >> level,
                      texture->depth > 1 ? texture->depth >> level : 1);
   }
   if (own->indexed) {
      CALL(UpdatePalette, &(D3DDDIARG_UPDATEPALETTE){stage + 1, 0, 256}, own->palette);
      CALL(SetPalette, &(D3DDDIARG_SETPALETTE){
                          stage + 1, own->palette_has_alpha ? D3DDDISETPALETTE_ALPHA : 0, handle});
   }
   CALL(SetTexture, stage, handle);
   d3d9_set_sampler(rig.device, stage, own->sampler);
   CALL(SetTextureStageState,
        &(D3DDDIARG_TEXTURESTAGESTATE){stage, D3DDDITSS_MIPMAPLODBIAS,
                                       own->fetch4 ? WEFT_D3D9_FETCH4_ON : WEFT_D3D9_FETCH4_OFF});
}

static void
set_shaders(const struct scene9 *scene)
{
   const struct reference_d3d9_stage *vertex = &scene->state.vertex, *pixel = &scene->state.pixel;
   const D3DDDI_DEVICEFUNCS *funcs = &rig.device->funcs;

   for (unsigned kind = 0; kind < 2; kind++) {
      const char *text = scene->texts[kind];
      if (strcmp(text, rig.texts[kind]) == 0 && (rig.shaders[kind] || !*text))
         continue;

      if (rig.shaders[kind])
         (kind == REFERENCE_PIXEL_STAGE
             ? funcs->pfnDeletePixelShader
             : funcs->pfnDeleteVertexShaderFunc)(rig.device->handle, rig.shaders[kind]);
      rig.shaders[kind] = *text ? weft_d3d9_create_shader_from_text(rig.device, text) : NULL;
      memcpy(rig.texts[kind], text, SCENE9_TEXT_B);
   }
   /* The case after one of a software model clears what that has left. */
   const bool is_software = strstr(scene->texts[REFERENCE_VERTEX_STAGE], "_sw\n");
   const UINT floats = is_software || rig.has_software_constants ? REFERENCE_D3D9_FLOATS : 256;
   const UINT integers = is_software ? REFERENCE_D3D9_INTEGERS : 16;

   rig.has_software_constants = is_software;
   CALL(SetPixelShader, rig.shaders[REFERENCE_PIXEL_STAGE]);
   CALL(SetVertexShaderFunc, rig.shaders[REFERENCE_VERTEX_STAGE]);

   CALL(SetVertexShaderConst, &(D3DDDIARG_SETVERTEXSHADERCONST){0, floats}, vertex->floats);
   CALL(SetVertexShaderConstI, &(D3DDDIARG_SETVERTEXSHADERCONST){0, integers}, vertex->integers[0]);
   CALL(SetVertexShaderConstB, &(D3DDDIARG_SETVERTEXSHADERCONST){0, integers}, vertex->booleans);
   CALL(SetPixelShaderConst, &(D3DDDIARG_SETPIXELSHADERCONST){0, 224}, pixel->floats[0]);
   CALL(SetPixelShaderConstI, &(D3DDDIARG_SETPIXELSHADERCONST){0, 16}, pixel->integers[0]);
   CALL(SetPixelShaderConstB, &(D3DDDIARG_SETPIXELSHADERCONST){0, 16}, pixel->booleans);
}

static void
set_fixed_pipeline(const struct reference_d3d9_state *state)
{
   CALL(SetTransform, &(D3DDDIARG_SETTRANSFORM){D3DTS_VIEW, state->view});
   CALL(SetTransform, &(D3DDDIARG_SETTRANSFORM){D3DTS_PROJECTION, state->projection});
   for (unsigned i = 0; i < 256; i++)
      CALL(SetTransform, &(D3DDDIARG_SETTRANSFORM){D3DTS_WORLDMATRIX(i), state->world[i]});

   CALL(SetMaterial, &state->material);
   for (unsigned i = 0; i < 8; i++) {
      bool enabled = i < state->light_count;
      if (enabled)
         CALL(SetLight, &(D3DDDIARG_SETLIGHT){i, D3DDDISETLIGHT_DATA}, &state->lights[i]);
      CALL(SetLight,
           &(D3DDDIARG_SETLIGHT){i, enabled ? D3DDDISETLIGHT_ENABLE : D3DDDISETLIGHT_DISABLE},
           NULL);
   }
   for (unsigned i = 0; i < REFERENCE_D3D9_CLIP_PLANES; i++) {
      const float *plane = state->clip_planes[i];
      CALL(SetClipPlane, &(D3DDDIARG_SETCLIPPLANE){i, {plane[0], plane[1], plane[2], plane[3]}});
   }

   for (unsigned i = 0; i < REFERENCE_D3D9_STAGES; i++) {
      CALL(SetTransform, &(D3DDDIARG_SETTRANSFORM){D3DTS_TEXTURE0 + i, state->texture_matrices[i]});
      for (unsigned type = 0; type <= D3DDDITSS_CONSTANT; type++) {
         if (rig.known.stages[i][type] != state->stages[i][type])
            CALL(SetTextureStageState,
                 &(D3DDDIARG_TEXTURESTAGESTATE){i, type, state->stages[i][type]});
         rig.known.stages[i][type] = state->stages[i][type];
      }
   }
}

static HANDLE
create_buffer(D3DDDIFORMAT format, struct reference_buffer buffer)
{
   return buffer.data
             ? keep(weft_d3d9_create_buffer(rig.device, format, buffer.size_B, buffer.data))
             : NULL;
}

static void
set_streams(const struct scene9 *scene)
{
   const struct reference_d3d9_state *state = &scene->state;

   for (unsigned i = 0; i < SCENE9_STREAMS; i++) {
      const struct reference_vertex_buffer *stream = &state->streams[i];
      CALL(SetStreamSource,
           &(D3DDDIARG_SETSTREAMSOURCE){i, create_buffer(D3DDDIFMT_VERTEXDATA, stream->buffer),
                                        stream->offset_B, stream->stride_B});
      CALL(SetStreamSourceFreq,
           &(D3DDDIARG_SETSTREAMSOURCEFREQ){i, state->frequencies[i] ? state->frequencies[i] : 1});
   }
   if (scene->user_memory)
      CALL(SetStreamSourceUm, &(D3DDDIARG_SETSTREAMSOURCEUM){0, sizeof(struct vertex9)},
           scene->vertices);
   if (state->indices.data)
      CALL(SetIndices,
           &(D3DDDIARG_SETINDICES){
              create_buffer(state->index_size_B == 2 ? D3DDDIFMT_INDEX16 : D3DDDIFMT_INDEX32,
                            state->indices),
              state->index_size_B});
}

static void
draw_pass(const struct scene9 *scene, const struct pass9 *pass)
{
   const struct reference_d3d9_draw *draw = &pass->draw;
   unsigned least = draw->base_vertex < 0 ? -draw->base_vertex : 0;

   for (unsigned type = 0; type < SCENE9_RENDER_STATES; type++) {
      if (rig.known.render[type] != pass->render[type])
         CALL(SetRenderState, &(D3DDDIARG_RENDERSTATE){type, pass->render[type]});
      rig.known.render[type] = pass->render[type];
   }

   if (draw->sides == 3)
      CALL(DrawTriPatch, &(D3DDDIARG_DRAWTRIPATCH){0}, &draw->triangle, draw->segments);
   else if (draw->sides == 4)
      CALL(DrawRectPatch, &(D3DDDIARG_DRAWRECTPATCH){0}, &draw->rectangle, draw->segments);
   else if (draw->indexed)
      CALL(DrawIndexedPrimitive,
           &(D3DDDIARG_DRAWINDEXEDPRIMITIVE){draw->type, draw->base_vertex, least,
                                             scene->vertex_count - (draw->base_vertex + least),
                                             draw->first, draw->primitive_count});
   else
      CALL(DrawPrimitive,
           &(D3DDDIARG_DRAWPRIMITIVE){draw->type, draw->first, draw->primitive_count}, NULL);
}

static void
read_results(const struct scene9 *scene, const HANDLE *surfaces, struct results9 *results)
{
   const RECT all = {0, 0, scene->width, scene->height};

   for (unsigned i = 0; i < SCENE9_DEPTH + (scene->samples == 1 || scene->resolves_depth ? 1u : 0);
        i++) {
      HANDLE surface = scene->samples > 1 ? create_surface(scene, i, 1) : surfaces[i];
      if (!surface)
         continue;

      if (scene->samples > 1 && i == SCENE9_DEPTH) {
         CALL(SetTexture, 0, surface);
         CALL(SetRenderState,
              &(D3DDDIARG_RENDERSTATE){D3DDDIRS_POINTSIZE, WEFT_D3D9_RESOLVE_DEPTH});
      } else if (scene->samples > 1) {
         CALL(Blt, &(D3DDDIARG_BLT){surfaces[i], 0, all, surface, 0, all});
      }
      weft_d3d9_read(rig.device, surface, level_of(scene, i), results->texels[i],
                     row_size_B(scene, i), scene->height, 1);
   }
   while (CALL(GetQueryData, &(D3DDDIARG_GETQUERYDATA){rig.query, &results->samples_passed}) ==
          S_FALSE)
      rig.device->funcs.pfnFlush(rig.device->handle);
}

bool
rig9_draw(const struct scene9 *scene, struct results9 *results, struct error *error)
{
   const struct reference_d3d9_state *state = &scene->state;
   HANDLE surfaces[SCENE9_DEPTH + 1];

   weft_clear_error();
   if (!rig.device && !start())
      return driver_is_content(error);
   results->skipped = !offers_samples(scene);
   if (results->skipped)
      return true;

   set_targets(scene, surfaces);
   for (unsigned i = 0; i < SCENE9_SAMPLERS; i++) {
      if (state->textures[i])
         set_texture(&scene->textures[i], i < REFERENCE_D3D9_VERTEX_SAMPLER ? i
                                          : i == REFERENCE_D3D9_MAP_SAMPLER
                                             ? D3DDMAPSAMPLER
                                             : D3DVERTEXTEXTURESAMPLER0 + i % 4);
   }
   CALL(SetTextureStageState,
        &(D3DDDIARG_TEXTURESTAGESTATE){D3DDMAPSAMPLER, D3DDDITSS_DMAPOFFSET, state->map_offset});
   CALL(SetRenderState,
        &(D3DDDIARG_RENDERSTATE){D3DDDIRS_POINTSIZE, state->alpha_to_coverage
                                                        ? WEFT_D3D9_ALPHA_TO_COVERAGE_ON
                                                        : WEFT_D3D9_ALPHA_TO_COVERAGE_OFF});
   set_shaders(scene);
   set_fixed_pipeline(state);
   set_streams(scene);

   HANDLE declaration =
      weft_d3d9_create_declaration(rig.device, state->elements, state->element_count);
   CALL(SetVertexShaderDecl, declaration);
   if (driver_is_content(error)) {
      CALL(IssueQuery, &(D3DDDIARG_ISSUEQUERY){rig.query, {.Begin = 1}});
      for (unsigned i = 0; i < scene->pass_count; i++)
         draw_pass(scene, &scene->passes[i]);
      CALL(IssueQuery, &(D3DDDIARG_ISSUEQUERY){rig.query, {.End = 1}});
      read_results(scene, surfaces, results);
   }

   /* What is destroyed is unbound. */
   CALL(SetStreamSourceUm, &(D3DDDIARG_SETSTREAMSOURCEUM){0}, NULL);
   if (declaration)
      CALL(DeleteVertexShaderDecl, declaration);
   while (rig.resource_count)
      CALL(DestroyResource, rig.resources[--rig.resource_count]);
   return driver_is_content(error);
}
