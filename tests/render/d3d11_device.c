/* SPDX-License-Identifier: MIT */

#include "render/d3d11_device.h"

struct d3d11 d3d11;

static void
open_device(const struct description *description)
{
   const D3D_FEATURE_LEVEL level = description->level;
   ID3D11Device *device;

   d3d11 = (struct d3d11){
      .resources = allocate(description->resource_count, sizeof(*d3d11.resources)),
      .queries = allocate(description->query_count, sizeof(*d3d11.queries)),
      .views = allocate(description->view_count, sizeof(*d3d11.views)),
   };
   com_check(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, &level, 1,
                               D3D11_SDK_VERSION, &device, NULL, NULL),
             "D3D11CreateDevice");
   keep(device);
   CHECK(device, QueryInterface, &IID_ID3D11Device3, (void **)&d3d11.device);
   keep(d3d11.device);
   CALL(d3d11.device, GetImmediateContext1, &d3d11.context);
   keep(d3d11.context);
}

static void
draw(const struct step *step)
{
   const __typeof__(step->draw) *s = &step->draw;
   ID3D11DeviceContext1 *context = d3d11.context;
   const bool plain = s->instances == 1 && !s->first_instance;

   d3d11_flush_layout();
   if (step->kind == STEP_DRAW_AUTO)
      CALL(context, DrawAuto);
   else if (step->kind == STEP_DRAW_INDIRECT)
      CALL(context, DrawInstancedIndirect, d3d11_resource(step->indirect.buffer),
           step->indirect.offset_B);
   else if (step->kind == STEP_DRAW_INDEXED_INDIRECT)
      CALL(context, DrawIndexedInstancedIndirect, d3d11_resource(step->indirect.buffer),
           step->indirect.offset_B);
   else if (step->kind == STEP_DRAW && plain)
      CALL(context, Draw, s->count, s->first);
   else if (step->kind == STEP_DRAW)
      CALL(context, DrawInstanced, s->count, s->instances, s->first, s->first_instance);
   else if (plain)
      CALL(context, DrawIndexed, s->count, s->first, s->base);
   else
      CALL(context, DrawIndexedInstanced, s->count, s->instances, s->first, s->base,
           s->first_instance);
}

static void
take_step(const struct step *step)
{
   const __typeof__(step->clear) *clear = &step->clear;
   const __typeof__(step->copy) *copy = &step->copy;
   ID3D11DeviceContext1 *context = d3d11.context;

   switch (step->kind) {
   case STEP_RESOURCE:
      d3d11_create_resource(step->resource);
      break;
   case STEP_DRAW:
   case STEP_DRAW_INDEXED:
   case STEP_DRAW_AUTO:
   case STEP_DRAW_INDIRECT:
   case STEP_DRAW_INDEXED_INDIRECT:
      draw(step);
      break;
   case STEP_DISPATCH:
      CALL(context, Dispatch, step->dispatch.groups[0], step->dispatch.groups[1],
           step->dispatch.groups[2]);
      break;
   case STEP_DISPATCH_INDIRECT:
      CALL(context, DispatchIndirect, d3d11_resource(step->indirect.buffer),
           step->indirect.offset_B);
      break;
   case STEP_CLEAR:
      CALL(context, ClearRenderTargetView, d3d11_target_view(clear->view), clear->color);
      break;
   case STEP_CLEAR_RECT:
      CALL(context, ClearView, (ID3D11View *)d3d11_target_view(clear->view), clear->color,
           (const D3D11_RECT *)clear->rect, 1);
      break;
   case STEP_CLEAR_DEPTH:
      CALL(context, ClearDepthStencilView, d3d11_depth_view(clear->view), clear->flags,
           clear->depth, clear->stencil);
      break;
   case STEP_CLEAR_UINT:
      CALL(context, ClearUnorderedAccessViewUint, d3d11_unordered_view(clear->view), clear->words);
      break;
   case STEP_CLEAR_FLOAT:
      CALL(context, ClearUnorderedAccessViewFloat, d3d11_unordered_view(clear->view), clear->color);
      break;
   case STEP_UPDATE:
      d3d11_update(step);
      break;
   case STEP_COPY:
      CALL(context, CopyResource, d3d11_resource(copy->to), d3d11_resource(copy->from));
      break;
   case STEP_COPY_REGION:
      CALL(context, CopySubresourceRegion, d3d11_resource(copy->to), copy->to_sub, copy->at[0],
           copy->at[1], copy->at[2], d3d11_resource(copy->from), copy->from_sub,
           copy->box[3] ? (const D3D11_BOX *)copy->box : NULL);
      break;
   case STEP_COPY_COUNT:
      CALL(context, CopyStructureCount, d3d11_resource(step->indirect.buffer),
           step->indirect.offset_B, d3d11_unordered_view(step->indirect.counted));
      break;
   case STEP_MAP_TILES:
   case STEP_COPY_TILES:
   case STEP_BARRIER:
      d3d11_use_tiles(step);
      break;
   case STEP_RESOLVE:
      CALL(context, ResolveSubresource, d3d11_resource(copy->to), copy->to_sub,
           d3d11_resource(copy->from), copy->from_sub, copy->from->format);
      break;
   case STEP_GENERATE_MIPS:
      CALL(context, GenerateMips, d3d11_shader_view(step->mips.view));
      break;
   case STEP_BEGIN:
      CALL(context, Begin, d3d11_query(step->query.query));
      break;
   case STEP_END:
      CALL(context, End, d3d11_query(step->query.query));
      break;
   default:
      d3d11_set_state(step);
   }
}

static size_t
read_query(const struct query *query, void *bytes, size_t capacity_B)
{
   ID3D11Asynchronous *object = d3d11_query(query);
   const UINT size_B = CALL(object, GetDataSize);

   if (size_B > capacity_B)
      fail("the query has %u bytes", size_B);
   CHECK(d3d11.context, GetData, object, bytes, size_B, 0);
   return size_B;
}

const struct backend d3d11_backend = {
   API_D3D11, open_device, take_step, d3d11_read, read_query, com_release_all,
};
