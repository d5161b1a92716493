/* SPDX-License-Identifier: MIT */

/*
 * The render states that become Gallium's rasterizer, depth and blend states. A value outside its
 * enumeration acts as the state's default. Members without effect stay zero, so that they make no
 * new cache entries or shader variants.
 */

#include "cso_cache/cso_context.h"
#include "umd/d3d9/emit.h"
#include "util/format/u_format.h"

static HRESULT
finish(struct d3d9_device *device, enum pipe_error status, enum d3d9_dirty part)
{
   if (status != PIPE_OK)
      return d3d9_out_of_memory(device, "a state object");

   device->dirty &= ~part;
   return S_OK;
}

static bool
tests_depth(const struct d3d9_device *device)
{
   return device->framebuffer.depth.resource && device->state.render[D3DDDIRS_ZENABLE];
}

static bool
multisamples(const struct d3d9_device *device)
{
   return device->framebuffer.samples > 1;
}

/* NVIDIA's switch turns the alpha test into coverage; AMD's stands alone. */
static bool
alpha_gives_coverage(const struct d3d9_device *device)
{
   const uint32_t *render = device->state.render;

   return multisamples(device) &&
          (device->alpha_to_coverage || (render[D3DDDIRS_ADAPTIVETESS_Y] == WEFT_D3DFMT_ATOC &&
                                         render[D3DDDIRS_ALPHATESTENABLE]));
}

HRESULT
d3d9_emit_rasterizer(struct d3d9_device *device)
{
   const uint32_t *render = device->state.render;
   const uint32_t cull = render[D3DDDIRS_CULLMODE], fill = render[D3DDDIRS_FILLMODE];
   struct pipe_rasterizer_state state;

   memset(&state, 0, sizeof(state));
   state.scissor = true;
   state.point_size_per_vertex = device->state.points;
   state.line_last_pixel = device->last_pixel;
   state.rasterizer_discard = device->captured != NULL;
   state.multisample = state.line_rectangular =
      multisamples(device) && render[D3DDDIRS_MULTISAMPLEANTIALIAS];

   state.cull_face = cull == D3DCULL_NONE ? PIPE_FACE_NONE
                     : cull == D3DCULL_CW ? PIPE_FACE_FRONT
                                          : PIPE_FACE_BACK;
   state.fill_front = state.fill_back = fill == D3DFILL_POINT       ? PIPE_POLYGON_MODE_POINT
                                        : fill == D3DFILL_WIREFRAME ? PIPE_POLYGON_MODE_LINE
                                                                    : PIPE_POLYGON_MODE_FILL;

   /* On Windows, pretransformed vertices are clipped in z only while depth is tested. */
   state.depth_clip_near = state.depth_clip_far = !device->pretransformed || tests_depth(device);
   if (render[D3DDDIRS_CLIPPING] && !device->pretransformed)
      state.clip_plane_enable =
         render[D3DDDIRS_CLIPPLANEENABLE] & BITFIELD_MASK(D3D9_MAX_CLIP_PLANES);

   state.offset_scale = d3d9_render_float(device, D3DDDIRS_SLOPESCALEDEPTHBIAS);

   return finish(device, cso_set_rasterizer(device->context.cso, &state), D3D9_DIRTY_RASTERIZER);
}

static enum pipe_compare_func
comparison(uint32_t value, D3DCMPFUNC otherwise)
{
   static_assert(PIPE_FUNC_NEVER == 0 && PIPE_FUNC_ALWAYS == 7, "in Direct3D's order");

   return (value >= D3DCMP_NEVER && value <= D3DCMP_ALWAYS ? value : otherwise) - D3DCMP_NEVER;
}

static enum pipe_stencil_op
stencil_op(uint32_t value)
{
   switch (value) {
   case D3DSTENCILOP_ZERO:
      return PIPE_STENCIL_OP_ZERO;
   case D3DSTENCILOP_REPLACE:
      return PIPE_STENCIL_OP_REPLACE;
   case D3DSTENCILOP_INCRSAT:
      return PIPE_STENCIL_OP_INCR;
   case D3DSTENCILOP_DECRSAT:
      return PIPE_STENCIL_OP_DECR;
   case D3DSTENCILOP_INVERT:
      return PIPE_STENCIL_OP_INVERT;
   case D3DSTENCILOP_INCR:
      return PIPE_STENCIL_OP_INCR_WRAP;
   case D3DSTENCILOP_DECR:
      return PIPE_STENCIL_OP_DECR_WRAP;
   default:
      return PIPE_STENCIL_OP_KEEP;
   }
}

/* Each face has four states in a row: FAIL, ZFAIL, PASS and FUNC. */
static void
describe_stencil(const uint32_t *render, D3DDDIRENDERSTATETYPE first,
                 struct pipe_stencil_state *face)
{
   face->enabled = true;
   face->fail_op = stencil_op(render[first]);
   face->zfail_op = stencil_op(render[first + 1]);
   face->zpass_op = stencil_op(render[first + 2]);
   face->func = comparison(render[first + 3], D3DCMP_ALWAYS);
   face->valuemask = render[D3DDDIRS_STENCILMASK] & 0xff;
   face->writemask = render[D3DDDIRS_STENCILWRITEMASK] & 0xff;
}

/* NVIDIA's NVDB. With the bounds the wrong way round there is no test. */
static void
describe_depth_bounds(const uint32_t *render, struct pipe_depth_stencil_alpha_state *state)
{
   const float min = uif(render[D3DDDIRS_ADAPTIVETESS_Z]),
               max = uif(render[D3DDDIRS_ADAPTIVETESS_W]);

   if (render[D3DDDIRS_ADAPTIVETESS_X] == WEFT_D3DFMT_NVDB && min <= max) {
      state->depth_bounds_test = true;
      state->depth_bounds_min = SATURATE(min);
      state->depth_bounds_max = SATURATE(max);
   }
}

HRESULT
d3d9_emit_depth_stencil(struct d3d9_device *device)
{
   const uint32_t *render = device->state.render;
   const enum pipe_compare_func alpha = comparison(render[D3DDDIRS_ALPHAFUNC], D3DCMP_ALWAYS);
   struct pipe_depth_stencil_alpha_state state;

   memset(&state, 0, sizeof(state));
   if (tests_depth(device)) {
      state.depth_enabled = true;
      state.depth_writemask = render[D3DDDIRS_ZWRITEENABLE] != 0;
      state.depth_func = comparison(render[D3DDDIRS_ZFUNC], D3DCMP_LESSEQUAL);
   }
   describe_depth_bounds(render, &state);

   if (render[D3DDDIRS_STENCILENABLE] &&
       util_format_has_stencil(util_format_description(device->framebuffer.depth.format))) {
      const uint8_t reference = render[D3DDDIRS_STENCILREF];

      describe_stencil(render, D3DDDIRS_STENCILFAIL, &state.stencil[0]);
      if (render[D3DDDIRS_TWOSIDEDSTENCILMODE])
         describe_stencil(render, D3DDDIRS_CCW_STENCILFAIL, &state.stencil[1]);
      cso_set_stencil_ref(device->context.cso, (struct pipe_stencil_ref){{reference, reference}});
   }

   if (render[D3DDDIRS_ALPHATESTENABLE] && alpha != PIPE_FUNC_ALWAYS &&
       !alpha_gives_coverage(device)) {
      state.alpha_enabled = true;
      state.alpha_func = alpha;
      state.alpha_ref_value = (render[D3DDDIRS_ALPHAREF] & 0xff) / 255.0f;
   }

   return finish(device, cso_set_depth_stencil_alpha(device->context.cso, &state),
                 D3D9_DIRTY_DEPTH_STENCIL);
}

static enum pipe_blendfactor
blend_factor(uint32_t value, enum pipe_blendfactor otherwise)
{
   static const uint8_t factors[] = {
      [D3DBLEND_ZERO] = PIPE_BLENDFACTOR_ZERO,
      [D3DBLEND_ONE] = PIPE_BLENDFACTOR_ONE,
      [D3DBLEND_SRCCOLOR] = PIPE_BLENDFACTOR_SRC_COLOR,
      [D3DBLEND_INVSRCCOLOR] = PIPE_BLENDFACTOR_INV_SRC_COLOR,
      [D3DBLEND_SRCALPHA] = PIPE_BLENDFACTOR_SRC_ALPHA,
      [D3DBLEND_INVSRCALPHA] = PIPE_BLENDFACTOR_INV_SRC_ALPHA,
      [D3DBLEND_DESTALPHA] = PIPE_BLENDFACTOR_DST_ALPHA,
      [D3DBLEND_INVDESTALPHA] = PIPE_BLENDFACTOR_INV_DST_ALPHA,
      [D3DBLEND_DESTCOLOR] = PIPE_BLENDFACTOR_DST_COLOR,
      [D3DBLEND_INVDESTCOLOR] = PIPE_BLENDFACTOR_INV_DST_COLOR,
      [D3DBLEND_SRCALPHASAT] = PIPE_BLENDFACTOR_SRC_ALPHA_SATURATE,
      [D3DBLEND_BOTHSRCALPHA] = PIPE_BLENDFACTOR_SRC_ALPHA,
      [D3DBLEND_BOTHINVSRCALPHA] = PIPE_BLENDFACTOR_INV_SRC_ALPHA,
      [D3DBLEND_BLENDFACTOR] = PIPE_BLENDFACTOR_CONST_COLOR,
      [D3DBLEND_INVBLENDFACTOR] = PIPE_BLENDFACTOR_INV_CONST_COLOR,
   };

   return value && value < ARRAY_SIZE(factors) ? factors[value] : otherwise;
}

struct blend_equation {
   enum pipe_blend_func function;
   enum pipe_blendfactor source, destination;
};

static struct blend_equation
blend_equation(uint32_t operation, uint32_t source, uint32_t destination)
{
   static_assert(PIPE_BLEND_ADD == 0 && PIPE_BLEND_MAX == 4, "in Direct3D's order");

   if (operation == D3DBLENDOP_MIN || operation == D3DBLENDOP_MAX)
      source = destination = D3DBLEND_ONE;
   else if (source == D3DBLEND_BOTHSRCALPHA)
      destination = D3DBLEND_INVSRCALPHA;
   else if (source == D3DBLEND_BOTHINVSRCALPHA)
      destination = D3DBLEND_SRCALPHA;

   return (struct blend_equation){
      operation - D3DBLENDOP_ADD <= PIPE_BLEND_MAX ? operation - D3DBLENDOP_ADD : PIPE_BLEND_ADD,
      blend_factor(source, PIPE_BLENDFACTOR_ONE),
      blend_factor(destination, PIPE_BLENDFACTOR_ZERO),
   };
}

static void
describe_blending(const uint32_t *render, struct pipe_rt_blend_state *target)
{
   const struct blend_equation color = blend_equation(
      render[D3DDDIRS_BLENDOP], render[D3DDDIRS_SRCBLEND], render[D3DDDIRS_DESTBLEND]);
   const struct blend_equation alpha =
      render[D3DDDIRS_SEPARATEALPHABLENDENABLE]
         ? blend_equation(render[D3DDDIRS_BLENDOPALPHA], render[D3DDDIRS_SRCBLENDALPHA],
                          render[D3DDDIRS_DESTBLENDALPHA])
         : color;

   target->blend_enable = true;
   target->rgb_func = color.function;
   target->rgb_src_factor = color.source;
   target->rgb_dst_factor = color.destination;
   target->alpha_func = alpha.function;
   target->alpha_src_factor = alpha.source;
   target->alpha_dst_factor = alpha.destination;
}

HRESULT
d3d9_emit_blend(struct d3d9_device *device)
{
   static const D3DDDIRENDERSTATETYPE write_masks[D3D9_MAX_RENDER_TARGETS] = {
      D3DDDIRS_COLORWRITEENABLE,
      D3DDDIRS_COLORWRITEENABLE1,
      D3DDDIRS_COLORWRITEENABLE2,
      D3DDDIRS_COLORWRITEENABLE3,
   };
   const uint32_t *render = device->state.render;
   struct pipe_blend_state state;

   memset(&state, 0, sizeof(state));
   state.alpha_to_coverage = alpha_gives_coverage(device);

   /* Gallium's only say in rounding. The stages then store 0.3 as 76, as Direct3D 9's GPUs do. */
   state.dither = true;

   for (unsigned i = 0; i < D3D9_MAX_RENDER_TARGETS; i++) {
      if (!device->framebuffer.colors[i].resource)
         continue;

      state.max_rt = i;
      state.independent_blend_enable = i > 0;

      state.rt[i].colormask = render[write_masks[i]] & PIPE_MASK_RGBA;
      if (render[D3DDDIRS_ALPHABLENDENABLE] && state.rt[i].colormask)
         describe_blending(render, &state.rt[i]);
   }

   cso_set_sample_mask(device->context.cso,
                       multisamples(device) ? render[D3DDDIRS_MULTISAMPLEMASK] : ~0u);
   return finish(device, cso_set_blend(device->context.cso, &state), D3D9_DIRTY_BLEND);
}
