/* SPDX-License-Identifier: MIT */

#include "umd/d3d10_11/state.h"

#include "umd/d3d10_11/entries.h"
#include "umd/d3d10_11/format.h"
#include "umd/gallium/format.h"

#define MAX_ELEMENT_OFFSET_B 2048

const struct pipe_blend_state d3d10_default_blend = {.rt[0].colormask = PIPE_MASK_RGBA};

const struct pipe_depth_stencil_alpha_state d3d10_default_depth_stencil = {
   .depth_enabled = true,
   .depth_writemask = true,
   .depth_func = PIPE_FUNC_LESS,
};

const struct pipe_rasterizer_state d3d10_default_rasterizer = {
   .cull_face = PIPE_FACE_BACK,
   .depth_clip_near = true,
   .depth_clip_far = true,

   /* No description changes the rest. */
   .depth_clamp = true,
   .point_size = 1,
};

/* Gallium's value for each of Direct3D's, plus one so that a hole is zero. */
#define TO(value) ((value) + 1)

static const uint8_t blend_factors[] = {
   [D3D10_DDI_BLEND_ZERO] = TO(PIPE_BLENDFACTOR_ZERO),
   [D3D10_DDI_BLEND_ONE] = TO(PIPE_BLENDFACTOR_ONE),
   [D3D10_DDI_BLEND_SRC_COLOR] = TO(PIPE_BLENDFACTOR_SRC_COLOR),
   [D3D10_DDI_BLEND_INV_SRC_COLOR] = TO(PIPE_BLENDFACTOR_INV_SRC_COLOR),
   [D3D10_DDI_BLEND_SRC_ALPHA] = TO(PIPE_BLENDFACTOR_SRC_ALPHA),
   [D3D10_DDI_BLEND_INV_SRC_ALPHA] = TO(PIPE_BLENDFACTOR_INV_SRC_ALPHA),
   [D3D10_DDI_BLEND_DEST_ALPHA] = TO(PIPE_BLENDFACTOR_DST_ALPHA),
   [D3D10_DDI_BLEND_INV_DEST_ALPHA] = TO(PIPE_BLENDFACTOR_INV_DST_ALPHA),
   [D3D10_DDI_BLEND_DEST_COLOR] = TO(PIPE_BLENDFACTOR_DST_COLOR),
   [D3D10_DDI_BLEND_INV_DEST_COLOR] = TO(PIPE_BLENDFACTOR_INV_DST_COLOR),
   [D3D10_DDI_BLEND_SRC_ALPHASAT] = TO(PIPE_BLENDFACTOR_SRC_ALPHA_SATURATE),
   [D3D10_DDI_BLEND_BLEND_FACTOR] = TO(PIPE_BLENDFACTOR_CONST_COLOR),
   [D3D10_DDI_BLEND_INVBLEND_FACTOR] = TO(PIPE_BLENDFACTOR_INV_CONST_COLOR),
   [D3D10_DDI_BLEND_SRC1_COLOR] = TO(PIPE_BLENDFACTOR_SRC1_COLOR),
   [D3D10_DDI_BLEND_INV_SRC1_COLOR] = TO(PIPE_BLENDFACTOR_INV_SRC1_COLOR),
   [D3D10_DDI_BLEND_SRC1_ALPHA] = TO(PIPE_BLENDFACTOR_SRC1_ALPHA),
   [D3D10_DDI_BLEND_INV_SRC1_ALPHA] = TO(PIPE_BLENDFACTOR_INV_SRC1_ALPHA),
};

static const uint8_t blend_operations[] = {
   [D3D10_DDI_BLEND_OP_ADD] = TO(PIPE_BLEND_ADD),
   [D3D10_DDI_BLEND_OP_SUBTRACT] = TO(PIPE_BLEND_SUBTRACT),
   [D3D10_DDI_BLEND_OP_REV_SUBTRACT] = TO(PIPE_BLEND_REVERSE_SUBTRACT),
   [D3D10_DDI_BLEND_OP_MIN] = TO(PIPE_BLEND_MIN),
   [D3D10_DDI_BLEND_OP_MAX] = TO(PIPE_BLEND_MAX),
};

static const uint8_t logic_operations[] = {
   [D3D11_1_DDI_LOGIC_OP_CLEAR] = TO(PIPE_LOGICOP_CLEAR),
   [D3D11_1_DDI_LOGIC_OP_SET] = TO(PIPE_LOGICOP_SET),
   [D3D11_1_DDI_LOGIC_OP_COPY] = TO(PIPE_LOGICOP_COPY),
   [D3D11_1_DDI_LOGIC_OP_COPY_INVERTED] = TO(PIPE_LOGICOP_COPY_INVERTED),
   [D3D11_1_DDI_LOGIC_OP_NOOP] = TO(PIPE_LOGICOP_NOOP),
   [D3D11_1_DDI_LOGIC_OP_INVERT] = TO(PIPE_LOGICOP_INVERT),
   [D3D11_1_DDI_LOGIC_OP_AND] = TO(PIPE_LOGICOP_AND),
   [D3D11_1_DDI_LOGIC_OP_NAND] = TO(PIPE_LOGICOP_NAND),
   [D3D11_1_DDI_LOGIC_OP_OR] = TO(PIPE_LOGICOP_OR),
   [D3D11_1_DDI_LOGIC_OP_NOR] = TO(PIPE_LOGICOP_NOR),
   [D3D11_1_DDI_LOGIC_OP_XOR] = TO(PIPE_LOGICOP_XOR),
   [D3D11_1_DDI_LOGIC_OP_EQUIV] = TO(PIPE_LOGICOP_EQUIV),
   [D3D11_1_DDI_LOGIC_OP_AND_REVERSE] = TO(PIPE_LOGICOP_AND_REVERSE),
   [D3D11_1_DDI_LOGIC_OP_AND_INVERTED] = TO(PIPE_LOGICOP_AND_INVERTED),
   [D3D11_1_DDI_LOGIC_OP_OR_REVERSE] = TO(PIPE_LOGICOP_OR_REVERSE),
   [D3D11_1_DDI_LOGIC_OP_OR_INVERTED] = TO(PIPE_LOGICOP_OR_INVERTED),
};

static const uint8_t comparisons[] = {
   [D3D10_DDI_COMPARISON_NEVER] = TO(PIPE_FUNC_NEVER),
   [D3D10_DDI_COMPARISON_LESS] = TO(PIPE_FUNC_LESS),
   [D3D10_DDI_COMPARISON_EQUAL] = TO(PIPE_FUNC_EQUAL),
   [D3D10_DDI_COMPARISON_LESS_EQUAL] = TO(PIPE_FUNC_LEQUAL),
   [D3D10_DDI_COMPARISON_GREATER] = TO(PIPE_FUNC_GREATER),
   [D3D10_DDI_COMPARISON_NOT_EQUAL] = TO(PIPE_FUNC_NOTEQUAL),
   [D3D10_DDI_COMPARISON_GREATER_EQUAL] = TO(PIPE_FUNC_GEQUAL),
   [D3D10_DDI_COMPARISON_ALWAYS] = TO(PIPE_FUNC_ALWAYS),
};

static const uint8_t stencil_operations[] = {
   [D3D10_DDI_STENCIL_OP_KEEP] = TO(PIPE_STENCIL_OP_KEEP),
   [D3D10_DDI_STENCIL_OP_ZERO] = TO(PIPE_STENCIL_OP_ZERO),
   [D3D10_DDI_STENCIL_OP_REPLACE] = TO(PIPE_STENCIL_OP_REPLACE),
   [D3D10_DDI_STENCIL_OP_INCR_SAT] = TO(PIPE_STENCIL_OP_INCR),
   [D3D10_DDI_STENCIL_OP_DECR_SAT] = TO(PIPE_STENCIL_OP_DECR),
   [D3D10_DDI_STENCIL_OP_INVERT] = TO(PIPE_STENCIL_OP_INVERT),
   [D3D10_DDI_STENCIL_OP_INCR] = TO(PIPE_STENCIL_OP_INCR_WRAP),
   [D3D10_DDI_STENCIL_OP_DECR] = TO(PIPE_STENCIL_OP_DECR_WRAP),
};

static const uint8_t fill_modes[] = {
   [D3D10_DDI_FILL_WIREFRAME] = TO(PIPE_POLYGON_MODE_LINE),
   [D3D10_DDI_FILL_SOLID] = TO(PIPE_POLYGON_MODE_FILL),
};

static const uint8_t cull_modes[] = {
   [D3D10_DDI_CULL_NONE] = TO(PIPE_FACE_NONE),
   [D3D10_DDI_CULL_FRONT] = TO(PIPE_FACE_FRONT),
   [D3D10_DDI_CULL_BACK] = TO(PIPE_FACE_BACK),
};

/* Converts the members of one description, and reports the first that is invalid. */
struct conversion {
   struct d3d10_device *device;
   bool valid;
};

static unsigned
convert(struct conversion *conversion, const uint8_t *table, size_t size, unsigned value,
        const char *member)
{
   if (value < size && table[value])
      return table[value] - 1;

   if (conversion->valid)
      conversion->valid = d3d10_invalid(conversion->device, "%s cannot be %u", member, value);
   return 0;
}

#define CONVERT(conversion, table, desc, member) \
   convert(conversion, table, ARRAY_SIZE(table), (desc)->member, #member)

static bool
blend_init(struct d3d10_device *device, struct pipe_blend_state *pipe,
           const D3D11_1_DDI_BLEND_DESC *desc)
{
   struct conversion c = {device, true};

   if (!d3d10_check_pointer(device, desc, "the blend description"))
      return false;

   pipe->alpha_to_coverage = desc->AlphaToCoverageEnable != 0;
   pipe->independent_blend_enable = true;

   for (unsigned i = 0; i < D3D10_RENDER_TARGET_SLOTS; i++) {
      const D3D11_1_DDI_RENDER_TARGET_BLEND_DESC *target =
         &desc->RenderTarget[desc->IndependentBlendEnable ? i : 0];
      struct pipe_rt_blend_state *rt = &pipe->rt[i];

      rt->colormask = target->RenderTargetWriteMask & PIPE_MASK_RGBA;
      if (target->LogicOpEnable) {
         if (desc->IndependentBlendEnable || target->BlendEnable)
            return d3d10_invalid(device,
                                 "a logic operation excludes blending and independent targets");
         pipe->logicop_enable = true;
         pipe->logicop_func = CONVERT(&c, logic_operations, target, LogicOp);
      } else if (target->BlendEnable) {
         rt->blend_enable = true;
         rt->rgb_func = CONVERT(&c, blend_operations, target, BlendOp);
         rt->rgb_src_factor = CONVERT(&c, blend_factors, target, SrcBlend);
         rt->rgb_dst_factor = CONVERT(&c, blend_factors, target, DestBlend);
         rt->alpha_func = CONVERT(&c, blend_operations, target, BlendOpAlpha);
         rt->alpha_src_factor = CONVERT(&c, blend_factors, target, SrcBlendAlpha);
         rt->alpha_dst_factor = CONVERT(&c, blend_factors, target, DestBlendAlpha);
      }
   }
   return c.valid;
}

void
d3d11_1_create_blend_state(D3D10DDI_HDEVICE handle, const D3D11_1_DDI_BLEND_DESC *desc,
                           D3D10DDI_HBLENDSTATE out, D3D10DDI_HRTBLENDSTATE runtime)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_blend *state =
      d3d10_object_create(device, out.pDrvPrivate, D3D10_KIND_BLEND_STATE, sizeof(*state), NULL);

   if (state)
      d3d10_object_finish(out.pDrvPrivate, state, blend_init(device, &state->pipe, desc));
}

static void
stencil_init(struct conversion *c, struct pipe_stencil_state *pipe,
             const D3D10_DDI_DEPTH_STENCIL_DESC *desc, const D3D10_DDI_DEPTH_STENCILOP_DESC *face,
             bool enabled)
{
   /* To Gallium, a disabled back face means the same as the front. */
   pipe->enabled = true;
   pipe->func = PIPE_FUNC_ALWAYS;
   if (!enabled)
      return;

   pipe->func = CONVERT(c, comparisons, face, StencilFunc);
   pipe->fail_op = CONVERT(c, stencil_operations, face, StencilFailOp);
   pipe->zfail_op = CONVERT(c, stencil_operations, face, StencilDepthFailOp);
   pipe->zpass_op = CONVERT(c, stencil_operations, face, StencilPassOp);
   pipe->valuemask = desc->StencilReadMask;
   pipe->writemask = desc->StencilWriteMask;
}

static bool
depth_stencil_init(struct d3d10_device *device, struct pipe_depth_stencil_alpha_state *pipe,
                   const D3D10_DDI_DEPTH_STENCIL_DESC *desc)
{
   struct conversion c = {device, true};

   if (!d3d10_check_pointer(device, desc, "the depth-stencil description"))
      return false;

   if (desc->DepthEnable) {
      if ((unsigned)desc->DepthWriteMask > D3D10_DDI_DEPTH_WRITE_MASK_ALL)
         return d3d10_invalid(device, "DepthWriteMask cannot be %u", desc->DepthWriteMask);
      pipe->depth_enabled = true;
      pipe->depth_writemask = desc->DepthWriteMask;
      pipe->depth_func = CONVERT(&c, comparisons, desc, DepthFunc);
   }
   if (desc->StencilEnable) {
      stencil_init(&c, &pipe->stencil[0], desc, &desc->FrontFace, desc->FrontEnable);
      stencil_init(&c, &pipe->stencil[1], desc, &desc->BackFace, desc->BackEnable);
   }
   return c.valid;
}

void
d3d10_create_depth_stencil_state(D3D10DDI_HDEVICE handle, const D3D10_DDI_DEPTH_STENCIL_DESC *desc,
                                 D3D10DDI_HDEPTHSTENCILSTATE out,
                                 D3D10DDI_HRTDEPTHSTENCILSTATE runtime)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_depth_stencil *state = d3d10_object_create(
      device, out.pDrvPrivate, D3D10_KIND_DEPTH_STENCIL_STATE, sizeof(*state), NULL);

   if (state)
      d3d10_object_finish(out.pDrvPrivate, state, depth_stencil_init(device, &state->pipe, desc));
}

static bool
rasterizer_init(struct d3d10_device *device, struct d3d10_rasterizer *state,
                const D3DWDDM2_0DDI_RASTERIZER_DESC *desc)
{
   struct pipe_rasterizer_state *pipe = &state->pipe;
   struct conversion c = {device, true};
   D3D10_LOCK(device);

   if (!d3d10_check_pointer(device, desc, "the rasterizer description"))
      return false;
   if (desc->ForcedSampleCount && !umd_is_sample_count(desc->ForcedSampleCount))
      return d3d10_invalid(device, "ForcedSampleCount cannot be %u", desc->ForcedSampleCount);
   if (desc->ConservativeRasterizationMode > D3DWDDM2_0DDI_CONSERVATIVE_RASTERIZATION_ON)
      return d3d10_invalid(device, "ConservativeRasterizationMode cannot be %u",
                           desc->ConservativeRasterizationMode);
   if (desc->ConservativeRasterizationMode && desc->FillMode != D3D10_DDI_FILL_SOLID)
      return d3d10_invalid(device, "conservative rasterization needs a solid fill");
   if (isnan(desc->SlopeScaledDepthBias) || isnan(desc->DepthBiasClamp))
      return d3d10_invalid(device, "the depth bias's slope or clamp is not a number");

   state->forced_samples = desc->ForcedSampleCount;

   *pipe = d3d10_default_rasterizer;
   pipe->fill_front = pipe->fill_back = CONVERT(&c, fill_modes, desc, FillMode);
   pipe->cull_face = CONVERT(&c, cull_modes, desc, CullMode);
   pipe->front_ccw = desc->FrontCounterClockwise != 0;
   pipe->depth_clip_near = pipe->depth_clip_far = desc->DepthClipEnable != 0;
   pipe->scissor = desc->ScissorEnable != 0;
   pipe->multisample = pipe->line_rectangular = desc->MultisampleEnable != 0;
   pipe->line_smooth = desc->AntialiasedLineEnable && !desc->MultisampleEnable;
   if (desc->ConservativeRasterizationMode)
      pipe->conservative_raster_mode = PIPE_CONSERVATIVE_RASTER_POST_SNAP;

   pipe->offset_units = desc->DepthBias;
   pipe->offset_scale = desc->SlopeScaledDepthBias;
   pipe->offset_clamp = desc->DepthBiasClamp;
   return c.valid;
}

void
wddm2_0_create_rasterizer_state(D3D10DDI_HDEVICE handle, const D3DWDDM2_0DDI_RASTERIZER_DESC *desc,
                                D3D10DDI_HRASTERIZERSTATE out, D3D10DDI_HRTRASTERIZERSTATE runtime)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_rasterizer *state = d3d10_object_create(
      device, out.pDrvPrivate, D3D10_KIND_RASTERIZER_STATE, sizeof(*state), NULL);

   if (state)
      d3d10_object_finish(out.pDrvPrivate, state, rasterizer_init(device, state, desc));
}

static bool
sampler_init(struct d3d10_device *device, struct d3d10_sampler *sampler,
             const D3D10_DDI_SAMPLER_DESC *desc)
{
   struct error error;
   D3D10_LOCK(device);

   if (!d3d10_check_pointer(device, desc, "the sampler description"))
      return false;
   if (!sampler_from_d3d10(desc, &sampler->desc, &error))
      return d3d10_invalid(device, "%s", error.message);

   sampler_to_pipe(&sampler->desc, &sampler->pipe);
   return true;
}

void
d3d10_create_sampler(D3D10DDI_HDEVICE handle, const D3D10_DDI_SAMPLER_DESC *desc,
                     D3D10DDI_HSAMPLER out, D3D10DDI_HRTSAMPLER runtime)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_sampler *sampler =
      d3d10_object_create(device, out.pDrvPrivate, D3D10_KIND_SAMPLER, sizeof(*sampler), NULL);

   if (sampler)
      d3d10_object_finish(out.pDrvPrivate, sampler, sampler_init(device, sampler, desc));
}

static bool
add_element(struct d3d10_device *device, struct d3d10_layout *layout,
            const D3D10DDIARG_INPUT_ELEMENT_DESC *desc)
{
   const struct d3d10_format *format = d3d10_format_require(device, desc->Format);

   if (!format)
      return false;
   if (format->typeless || !(d3d10_format_caps(device, format) & UMD_FORMAT_VERTEX))
      return d3d10_invalid(device, "a vertex element cannot be %s", format->name);
   if (desc->InputSlot >= D3D10_VERTEX_BUFFER_SLOTS)
      return d3d10_invalid(device, "vertex buffer slot %u does not exist", desc->InputSlot);
   if (desc->AlignedByteOffset >= MAX_ELEMENT_OFFSET_B)
      return d3d10_invalid(device, "a vertex element's offset of %u is not below %u",
                           desc->AlignedByteOffset, MAX_ELEMENT_OFFSET_B);
   if ((unsigned)desc->InputSlotClass > D3D10_DDI_INPUT_PER_INSTANCE_DATA)
      return d3d10_invalid(device, "InputSlotClass cannot be %u", desc->InputSlotClass);

   /* The runtime marks so an element that the shader's signature lacks. */
   if (desc->InputRegister == UINT_MAX)
      return true;
   if (desc->InputRegister >= SHADER_REGISTERS)
      return d3d10_invalid(device, "input register %u does not exist", desc->InputRegister);

   struct pipe_vertex_element *element = &layout->elements[desc->InputRegister];
   if (element->src_format)
      return d3d10_invalid(device, "two vertex elements feed register %u", desc->InputRegister);

   element->src_format = format->pipe;
   element->src_offset = desc->AlignedByteOffset;
   element->vertex_buffer_index = desc->InputSlot;

   /* A rate of zero never steps, where Gallium's zero means per vertex. */
   if (desc->InputSlotClass == D3D10_DDI_INPUT_PER_INSTANCE_DATA)
      element->instance_divisor =
         desc->InstanceDataStepRate ? desc->InstanceDataStepRate : UINT_MAX;
   return true;
}

static bool
layout_init(struct d3d10_device *device, struct d3d10_layout *layout,
            const D3D10DDIARG_CREATEELEMENTLAYOUT *args)
{
   if (!d3d10_check_pointer(device, args, "the layout's description") ||
       (args->NumElements &&
        !d3d10_check_pointer(device, args->pVertexElements, "the list of vertex elements")))
      return false;
   if (args->NumElements > SHADER_REGISTERS)
      return d3d10_invalid(device, "%u vertex elements are more than %u", args->NumElements,
                           SHADER_REGISTERS);

   for (unsigned i = 0; i < args->NumElements; i++) {
      if (!add_element(device, layout, &args->pVertexElements[i]))
         return false;
   }
   return true;
}

void
d3d10_create_element_layout(D3D10DDI_HDEVICE handle, const D3D10DDIARG_CREATEELEMENTLAYOUT *args,
                            D3D10DDI_HELEMENTLAYOUT out, D3D10DDI_HRTELEMENTLAYOUT runtime)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_layout *layout = d3d10_object_create(
      device, out.pDrvPrivate, D3D10_KIND_ELEMENT_LAYOUT, sizeof(*layout), NULL);

   if (layout)
      d3d10_object_finish(out.pDrvPrivate, layout, layout_init(device, layout, args));
}
