/* SPDX-License-Identifier: MIT */

#include "render/d3d9_device.h"

#include <math.h>
#include <string.h>

#include "render/values.h"

#define TARGETS 4

struct d3d9 d3d9;

static void
open_device(const struct description *description)
{
   D3DPRESENT_PARAMETERS parameters = {1, 1, D3DFMT_A8R8G8B8, .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                       .Windowed = TRUE};
   IDirect3D9 *factory = NULL;

   d3d9 = (struct d3d9){
      .resources = allocate(description->resource_count, sizeof(*d3d9.resources)),
      .queries = allocate(description->query_count, sizeof(*d3d9.queries)),
   };
   if (description->extended)
      com_check(Direct3DCreate9Ex(D3D_SDK_VERSION, (IDirect3D9Ex **)&factory), "Direct3DCreate9Ex");
   else
      factory = Direct3DCreate9(D3D_SDK_VERSION);
   if (!factory)
      fail("Direct3DCreate9 failed");
   keep(factory);
   CHECK(factory, CreateDevice, 0, D3DDEVTYPE_HAL, NULL, D3DCREATE_HARDWARE_VERTEXPROCESSING,
         &parameters, &d3d9.device);
   keep(d3d9.device);
   CHECK(d3d9.device, BeginScene);
}

static void
set_shader(enum stage stage, const struct shader *shader)
{
   void *made = NULL;

   if (stage != STAGE_VS && stage != STAGE_PS)
      fail("Direct3D 9 has no such stage");
   if (shader && stage == STAGE_VS)
      CHECK(d3d9.device, CreateVertexShader, shader->code, (IDirect3DVertexShader9 **)&made);
   else if (shader)
      CHECK(d3d9.device, CreatePixelShader, shader->code, (IDirect3DPixelShader9 **)&made);
   if (made)
      keep(made);
   if (stage == STAGE_VS)
      CHECK(d3d9.device, SetVertexShader, made);
   else
      CHECK(d3d9.device, SetPixelShader, made);
}

static void
set_layout(const struct step *step)
{
   D3DVERTEXELEMENT9 elements[MAX_ELEMENTS + 1];
   IDirect3DVertexDeclaration9 *declaration;

   for (unsigned i = 0; i < step->layout.count; i++) {
      const struct input_element *e = &step->layout.elements[i];

      elements[i] = (D3DVERTEXELEMENT9){
         e->slot, e->offset_B, e->format, 0, word_parse(e->semantic, "D3DDECLUSAGE_"), e->index};
   }
   elements[step->layout.count] = (D3DVERTEXELEMENT9)D3DDECL_END();
   CHECK(d3d9.device, CreateVertexDeclaration, elements, &declaration);
   CHECK(d3d9.device, SetVertexDeclaration, keep(declaration));
}

static void
set_constants(const struct step *step)
{
   const bool vertex = step->state.stage == STAGE_VS;
   const UINT first = step->state.index, vectors = step->values.size_B / 16;
   const void *data = step->values.bytes;
   IDirect3DDevice9 *device = d3d9.device;

   if (step->kind == STEP_FLOAT_CONSTANTS && vertex)
      CHECK(device, SetVertexShaderConstantF, first, data, vectors);
   else if (step->kind == STEP_FLOAT_CONSTANTS)
      CHECK(device, SetPixelShaderConstantF, first, data, vectors);
   else if (step->kind == STEP_INT_CONSTANTS && vertex)
      CHECK(device, SetVertexShaderConstantI, first, data, vectors);
   else if (step->kind == STEP_INT_CONSTANTS)
      CHECK(device, SetPixelShaderConstantI, first, data, vectors);
   else if (vertex)
      CHECK(device, SetVertexShaderConstantB, first, data, step->values.size_B / 4);
   else
      CHECK(device, SetPixelShaderConstantB, first, data, step->values.size_B / 4);
}

static void
set_light(const struct step *step)
{
   D3DLIGHT9 light;

   _Static_assert(sizeof(light) + 2 * sizeof(uint32_t) == sizeof(step->light), "one layout");
   memcpy(&light, (const char *)step + offsetof(struct step, light.Type), sizeof(light));
   CHECK(d3d9.device, SetLight, step->light.index, &light);
   CHECK(d3d9.device, LightEnable, step->light.index, step->light.enable);
}

static void
draw(const struct step *step)
{
   const UINT count = step->draw.count;
   const UINT primitives[] = {
      [D3DPT_POINTLIST] = count,         [D3DPT_LINELIST] = count / 2,
      [D3DPT_LINESTRIP] = count - 1,     [D3DPT_TRIANGLELIST] = count / 3,
      [D3DPT_TRIANGLESTRIP] = count - 2, [D3DPT_TRIANGLEFAN] = count - 2,
   };

   if (!d3d9.topology || d3d9.topology >= COUNT(primitives) || primitives[d3d9.topology] > count)
      fail("there is no topology, or too few vertices for it");
   if (step->kind == STEP_DRAW)
      CHECK(d3d9.device, DrawPrimitive, d3d9.topology, step->draw.first, primitives[d3d9.topology]);
   else
      CHECK(d3d9.device, DrawIndexedPrimitive, d3d9.topology, step->draw.base, 0,
            d3d9.vertex_count - step->draw.base, step->draw.first, primitives[d3d9.topology]);
}

static const void *
rect_or_null(const uint32_t rect[4])
{
   return rect[0] | rect[1] | rect[2] | rect[3] ? rect : NULL;
}

static void
clear(const struct step *step)
{
   const D3DRECT *rect = rect_or_null(step->clear.rect);
   DWORD c[4];

   for (unsigned i = 0; i < 4; i++)
      c[i] = lrintf(step->clear.color[i] * 255);
   CHECK(d3d9.device, Clear, rect != NULL, rect, step->clear.flags,
         D3DCOLOR_RGBA(c[0], c[1], c[2], c[3]), step->clear.depth, step->clear.stencil);
}

static IDirect3DQuery9 *
query_of(const struct query *query)
{
   if (!d3d9.queries[query->index]) {
      CHECK(d3d9.device, CreateQuery, query->type, &d3d9.queries[query->index]);
      keep(d3d9.queries[query->index]);
   }
   return d3d9.queries[query->index];
}

static void
set_state(const struct step *step)
{
   const __typeof__(step->viewport) *viewport = &step->viewport;
   const __typeof__(step->state) *state = &step->state;
   const __typeof__(step->bind) *bind = &step->bind;
   IDirect3DDevice9 *device = d3d9.device;

   switch (step->kind) {
   case STEP_SHADER:
      set_shader(step->shader.stage, step->shader.code);
      break;
   case STEP_TARGETS:
      for (DWORD i = 0; i < TARGETS; i++)
         CHECK(device, SetRenderTarget, i, d3d9_surface(step->targets.colors[i]));
      CHECK(device, SetDepthStencilSurface, d3d9_surface(step->targets.depth));
      break;
   case STEP_VIEWPORT:
      CHECK(device, SetViewport,
            &((D3DVIEWPORT9){viewport->x, viewport->y, viewport->width, viewport->height,
                             viewport->MinDepth, viewport->MaxDepth}));
      break;
   case STEP_SCISSOR:
      CHECK(device, SetScissorRect, (const RECT *)step->scissor.rect);
      break;
   case STEP_TOPOLOGY:
      d3d9.topology = step->topology.type;
      break;
   case STEP_INPUT_LAYOUT:
      set_layout(step);
      break;
   case STEP_VERTEX_BUFFER:
      CHECK(device, SetStreamSource, bind->slot, d3d9_resource(bind->view), bind->offset_B,
            bind->stride_B);
      if (!bind->slot && bind->view && bind->stride_B)
         d3d9.vertex_count = (bind->view->resource->width - bind->offset_B) / bind->stride_B;
      break;
   case STEP_INDEX_BUFFER:
      if (bind->offset_B)
         fail("Direct3D 9's indices have no offset");
      CHECK(device, SetIndices, d3d9_resource(bind->view));
      break;
   case STEP_TEXTURE:
      CHECK(device, SetTexture, bind->slot, d3d9_resource(bind->view));
      break;
   case STEP_RENDER_STATE:
      CHECK(device, SetRenderState, state->name, state->value);
      break;
   case STEP_STAGE_STATE:
      CHECK(device, SetTextureStageState, state->index, state->name, state->value);
      break;
   case STEP_SAMPLER_STATE:
      CHECK(device, SetSamplerState, state->index, state->name, state->value);
      break;
   case STEP_FLOAT_CONSTANTS:
   case STEP_INT_CONSTANTS:
   case STEP_BOOL_CONSTANTS:
      set_constants(step);
      break;
   case STEP_TRANSFORM:
      CHECK(device, SetTransform, state->index, (const D3DMATRIX *)step->values.bytes);
      break;
   case STEP_LIGHT:
      set_light(step);
      break;
   case STEP_MATERIAL:
      CHECK(device, SetMaterial, (const D3DMATERIAL9 *)&step->material);
      break;
   case STEP_CLIP_PLANE:
      CHECK(device, SetClipPlane, state->index, (const float *)step->values.bytes);
      break;
   case STEP_STREAM_FREQUENCY:
      CHECK(device, SetStreamSourceFreq, state->index, state->value);
      break;
   default:
      fail("Direct3D 9 has no such step");
   }
}

static void
take_step(const struct step *step)
{
   const __typeof__(step->copy) *copy = &step->copy;

   switch (step->kind) {
   case STEP_RESOURCE:
      d3d9_create_resource(step->resource);
      break;
   case STEP_DRAW:
   case STEP_DRAW_INDEXED:
      draw(step);
      break;
   case STEP_CLEAR:
      clear(step);
      break;
   case STEP_UPDATE:
      if (step->values.size_B != resource_extent(copy->to->resource, copy->to_sub).size_B)
         fail("the update must fill the subresource");
      d3d9_write(copy->to->resource, copy->to_sub, step->values.bytes);
      break;
   case STEP_STRETCH:
      CHECK(d3d9.device, StretchRect, d3d9_surface(copy->from), rect_or_null(copy->from_rect),
            d3d9_surface(copy->to), rect_or_null(copy->to_rect), copy->filter);
      break;
   case STEP_BEGIN:
   case STEP_END:
      CHECK(query_of(step->query.query), Issue,
            step->kind == STEP_BEGIN ? D3DISSUE_BEGIN : D3DISSUE_END);
      break;
   default:
      set_state(step);
   }
}

static size_t
read_query(const struct query *query, void *bytes, size_t capacity_B)
{
   IDirect3DQuery9 *object = query_of(query);
   const DWORD size_B = CALL(object, GetDataSize);

   if (size_B > capacity_B)
      fail("the query has %u bytes", (unsigned)size_B);
   CHECK(object, GetData, bytes, size_B, D3DGETDATA_FLUSH);
   return size_B;
}

const struct backend d3d9_backend = {
   API_D3D9, open_device, take_step, d3d9_read, read_query, com_release_all,
};
