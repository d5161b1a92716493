/* SPDX-License-Identifier: MIT */

/* Textures and sampler states. */

#include "cso_cache/cso_context.h"
#include "umd/d3d9/blit.h"
#include "umd/d3d9/emit.h"
#include "util/format/u_format.h"

/* The displacement map is in both, and the second keeps the default filters. */
#define FILTERED_MAP   SM1_LOOKUP_SAMPLER(SM1_LOOKUP_FILTERED)
#define PRESAMPLED_MAP SM1_LOOKUP_SAMPLER(SM1_LOOKUP_PRESAMPLED)

/* Turns the DDI's number of a sampler into a stage and an index. */
static struct d3d9_stage *
find_stage(struct d3d9_device *device, unsigned *index)
{
   if (*index < SM1_PIXEL_SAMPLERS)
      return &device->pixel;

   if (*index == D3DDMAPSAMPLER) {
      *index = FILTERED_MAP;
      return &device->vertex;
   }
   if (*index - D3DVERTEXTEXTURESAMPLER0 < SM1_VERTEX_SAMPLERS) {
      *index -= D3DVERTEXTEXTURESAMPLER0;
      return &device->vertex;
   }
   d3d9_invalid(device, "there is no sampler %u", *index);
   return NULL;
}

static uint8_t
texture_kind(const struct d3d9_sampler *sampler)
{
   const struct d3d9_resource *texture = sampler->texture;

   if (!texture || texture->format->kind == D3D9_FORMAT_NULL)
      return SM1_TEXTURE_NONE;
   if (texture->flags.Volume)
      return SM1_TEXTURE_VOLUME;
   if (texture->flags.CubeMap)
      return SM1_TEXTURE_CUBE;
   if (texture->format->kind == D3D9_FORMAT_SHADOW)
      return SM1_TEXTURE_2D | SM1_TEXTURE_SHADOW;
   if (sampler->state.fetch4 && d3d9_format_can_fetch4(texture->format))
      return SM1_TEXTURE_2D | SM1_TEXTURE_FETCH4;
   return SM1_TEXTURE_2D;
}

static bool
is_misfiltered(const struct d3d9_sampler *sampler)
{
   const uint32_t *state = sampler->state.state;

   return (state[SAMPLER_D3D9_MINFILTER] == D3DTEXF_CONVOLUTIONMONO ||
           state[SAMPLER_D3D9_MAGFILTER] == D3DTEXF_CONVOLUTIONMONO) &&
          sampler->texture && sampler->texture->format->code != D3DDDIFMT_A1;
}

/* Follows any change to a sampler's texture or state. */
static void
classify(struct d3d9_device *device, struct d3d9_stage *stage, unsigned index)
{
   const uint8_t kind = texture_kind(&stage->samplers[index]);
   const uint32_t bit = BITFIELD_BIT(index);

   if (kind != stage->texture_kinds[index]) {
      stage->texture_kinds[index] = kind;
      stage->samplers_dirty |= bit;
      stage->views_dirty |= bit;
      device->dirty |= D3D9_DIRTY_KEYS;
   }
   stage->misfiltered &= ~bit;
   if (is_misfiltered(&stage->samplers[index]))
      stage->misfiltered |= bit;
}

/* The view's swizzle exchanges ATI2's two channels, and would exchange the border's too. */
static bool
swaps_border(const struct d3d9_resource *texture)
{
   return texture && texture->format->code == WEFT_D3DFMT_ATI2;
}

static void
bind_texture(struct d3d9_device *device, struct d3d9_stage *stage, unsigned index,
             struct d3d9_resource *texture)
{
   if (stage->samplers[index].texture != texture) {
      if (swaps_border(texture) != swaps_border(stage->samplers[index].texture))
         stage->samplers_dirty |= BITFIELD_BIT(index);
      stage->samplers[index].texture = texture;
      stage->views_dirty |= BITFIELD_BIT(index);
      classify(device, stage, index);
   }
}

static HRESULT
set_texture(HANDLE hDevice, UINT index, HANDLE handle)
{
   struct d3d9_device *device = hDevice;
   const bool displaces = index == D3DDMAPSAMPLER;
   struct d3d9_stage *stage = find_stage(device, &index);
   if (!stage)
      return E_INVALIDARG;

   struct d3d9_resource *texture = handle ? d3d9_lookup_image(device, handle, "texture") : NULL;
   if (handle && !texture)
      return E_INVALIDARG;
   if (texture && (!d3d9_resource_is_texture(texture) || texture->in_client_memory))
      return d3d9_invalid(device, "a plain surface, or one in system memory, cannot be sampled");

   bind_texture(device, stage, index, texture);
   if (displaces)
      bind_texture(device, stage, PRESAMPLED_MAP, texture);
   return S_OK;
}

void
d3d9_texture_forget(struct d3d9_device *device, const struct d3d9_resource *resource)
{
   for (unsigned i = 0; i < SM1_PIXEL_SAMPLERS; i++) {
      if (device->pixel.samplers[i].texture == resource)
         bind_texture(device, &device->pixel, i, NULL);
      if (device->vertex.samplers[i].texture == resource)
         bind_texture(device, &device->vertex, i, NULL);
   }
}

static void
set_state(struct d3d9_device *device, struct d3d9_stage *stage, unsigned index,
          enum sampler_d3d9_state state, uint32_t value)
{
   if (sampler_d3d9_set(&stage->samplers[index].state, state, value)) {
      if (state == SAMPLER_D3D9_SRGBTEXTURE)
         stage->views_dirty |= BITFIELD_BIT(index);
      else
         stage->samplers_dirty |= BITFIELD_BIT(index);
      classify(device, stage, index);
   }
}

HRESULT
d3d9_set_sampler_state(struct d3d9_device *device, unsigned index, enum sampler_d3d9_state state,
                       uint32_t value)
{
   const bool displaces = index == D3DDMAPSAMPLER;
   struct d3d9_stage *stage = find_stage(device, &index);

   if (!stage)
      return E_INVALIDARG;

   set_state(device, stage, index, state, value);
   if (displaces && (state <= SAMPLER_D3D9_BORDERCOLOR || state == SAMPLER_D3D9_SRGBTEXTURE))
      set_state(device, stage, PRESAMPLED_MAP, state, value);
   return S_OK;
}

static HRESULT
set_convolution_kernel_mono(HANDLE hDevice, const D3DDDIARG_SETCONVOLUTIONKERNELMONO *args)
{
   struct d3d9_device *device = hDevice;

   if (args->Width - 1 >= SAMPLER_MAX_KERNEL_SIZE || args->Height - 1 >= SAMPLER_MAX_KERNEL_SIZE) {
      return d3d9_invalid(device, "the sides of a kernel are 1 to %d, not %ux%u",
                          SAMPLER_MAX_KERNEL_SIZE, args->Width, args->Height);
   }
   if (args->pKernelRow || args->pKernelCol)
      return d3d9_invalid(device, "the kernel is a box, so its weights must be NULL");

   if (device->kernel_width != args->Width || device->kernel_height != args->Height) {
      device->kernel_width = args->Width;
      device->kernel_height = args->Height;
      device->pixel.samplers_dirty = device->vertex.samplers_dirty = ~0u;
   }
   return S_OK;
}

static bool
filter_is_supported(uint32_t filter)
{
   return (filter >= D3DTEXF_POINT && filter <= D3DTEXF_ANISOTROPIC) ||
          (filter >= D3DTEXF_PYRAMIDALQUAD && filter <= D3DTEXF_CONVOLUTIONMONO);
}

/* Windows checks the filters whether or not a texture is bound. */
static HRESULT
validate_sampler(const struct d3d9_device *device, const struct d3d9_sampler *sampler,
                 unsigned number)
{
   const uint32_t min = sampler->state.state[SAMPLER_D3D9_MINFILTER];
   const uint32_t mag = sampler->state.state[SAMPLER_D3D9_MAGFILTER];

   if (!filter_is_supported(min) || !filter_is_supported(mag)) {
      return d3d9_fail(
         device, D3DDDIERR_UNSUPPORTEDTEXTUREFILTER,
         "sampler %u has min filter %u and mag filter %u; NONE, 4, 5 and those above 8 are not supported",
         number, min, mag);
   }
   if (is_misfiltered(sampler)) {
      return d3d9_fail(device, D3DDDIERR_UNSUPPORTEDTEXTUREFILTER,
                       "sampler %u has CONVOLUTIONMONO, which needs a D3DDDIFMT_A1 texture",
                       number);
   }
   return S_OK;
}

static HRESULT
validate_device(HANDLE hDevice, D3DDDIARG_VALIDATETEXTURESTAGESTATE *args)
{
   const struct d3d9_device *device = hDevice;
   const uint32_t *render = device->state.render;
   HRESULT result = S_OK;

   for (unsigned i = 0; i < SM1_PIXEL_SAMPLERS && SUCCEEDED(result); i++)
      result = validate_sampler(device, &device->pixel.samplers[i], i);
   for (unsigned i = 0; i < SM1_VERTEX_SAMPLERS && SUCCEEDED(result); i++)
      result = validate_sampler(device, &device->vertex.samplers[i], D3DVERTEXTEXTURESAMPLER0 + i);
   if (FAILED(result))
      return result;

   if (device->depth_stencil.resource && !d3d9_depth_stencil_fits(device) &&
       (render[D3DDDIRS_ZENABLE] || render[D3DDDIRS_ZWRITEENABLE] ||
        render[D3DDDIRS_STENCILENABLE])) {
      return d3d9_fail(device, D3DDDIERR_CONFLICTINGRENDERSTATE,
                       "the depth buffer is smaller than the render target, or has other samples");
   }
   args->NumPasses = 1;
   return S_OK;
}

static void
describe_view(struct d3d9_resource *texture, enum d3d9_view_type type, struct umd_view *view)
{
   static const char selectors[] = "xyzw01"; /* in the order of enum pipe_swizzle */
   const char *channels = texture->format->channels;

   *view = umd_view_of(&texture->storage);
   if (type == D3D9_VIEW_SRGB)
      view->format = d3d9_format_srgb(texture->format, FORMATOP_SRGBREAD);

   /* The shader gathers red, which must therefore be the one channel that is stored. */
   if (type == D3D9_VIEW_FETCH4) {
      channels = texture->format->code == D3DDDIFMT_A8 ? "wwww" : "xxxx";
      view->last_level = 0;
   }
   for (unsigned i = 0; i < 4; i++)
      view->swizzle[i] = strchr(selectors, channels[i]) - selectors;
}

static bool
is_rendered_to(const struct d3d9_device *device, const struct d3d9_resource *texture)
{
   for (unsigned i = 0; i < D3D9_MAX_RENDER_TARGETS; i++) {
      if (device->targets[i].resource == texture)
         return true;
   }
   return device->depth_stencil.resource == texture;
}

static void
mark_target(struct d3d9_device *device, const struct d3d9_target *target)
{
   const struct d3d9_region region = d3d9_region_whole(target->resource, target->subresource);
   const struct pipe_box box = d3d9_region_storage_box(&region);

   strict_discard(device->context.strict, target->resource->snapshot->storage.pipe,
                  d3d9_region_level(&region), &box, STRICT_DRAWN_TO);
}

/* For strict mode, in the snapshot. Other levels are safe to read, and so is a depth that stays. */
static void
mark_what_is_drawn_to(struct d3d9_device *device, const struct d3d9_resource *texture)
{
   static const D3DDDIRENDERSTATETYPE masks[D3D9_MAX_RENDER_TARGETS] = {
      D3DDDIRS_COLORWRITEENABLE, D3DDDIRS_COLORWRITEENABLE1, D3DDDIRS_COLORWRITEENABLE2,
      D3DDDIRS_COLORWRITEENABLE3};
   const uint32_t *render = device->state.render;

   for (unsigned i = 0; i < D3D9_MAX_RENDER_TARGETS; i++) {
      if (device->targets[i].resource == texture && render[masks[i]])
         mark_target(device, &device->targets[i]);
   }
   if (device->depth_stencil.resource == texture && render[D3DDDIRS_ZENABLE] &&
       render[D3DDDIRS_ZWRITEENABLE])
      mark_target(device, &device->depth_stencil);
}

static struct pipe_sampler_view *
prepare_view(struct d3d9_device *device, const struct d3d9_stage *stage, unsigned index)
{
   const struct d3d9_sampler *sampler = &stage->samplers[index];
   struct d3d9_resource *texture = sampler->texture;
   const enum d3d9_view_type type =
      stage->texture_kinds[index] & SM1_TEXTURE_FETCH4 ? D3D9_VIEW_FETCH4
      : sampler->state.state[SAMPLER_D3D9_SRGBTEXTURE] ? D3D9_VIEW_SRGB
                                                       : D3D9_VIEW_PLAIN;

   if (texture->mips_stale && FAILED(d3d9_generate_mips(device, texture)))
      return NULL;

   /* Programs expect the texels from before the draw, and the order of tiles must not show. */
   if (is_rendered_to(device, texture))
      texture = d3d9_resource_snapshot(texture);
   else if (texture->format->kind == D3D9_FORMAT_INDEXED)
      texture = d3d9_resource_colors(texture);
   if (!texture)
      return NULL;

   if (unlikely(device->context.strict) && texture != sampler->texture)
      mark_what_is_drawn_to(device, sampler->texture);
   if (!texture->views[type].resource)
      describe_view(texture, type, &texture->views[type]);
   return umd_view_sampler_view(&device->context, &texture->views[type]);
}

/* Only what the shader reads is bound, so that other textures make nothing wait. */
static HRESULT
emit_views(struct d3d9_device *device, struct d3d9_stage *stage)
{
   struct pipe_sampler_view *views[SM1_PIXEL_SAMPLERS] = {NULL};
   uint32_t snapshots = 0;

   u_foreach_bit(i, stage->samplers_read) {
      if (stage->texture_kinds[i] == SM1_TEXTURE_NONE)
         continue;

      views[i] = prepare_view(device, stage, i);
      if (!views[i])
         return d3d9_out_of_memory(device, "a view of a texture");

      const struct d3d9_resource *texture = stage->samplers[i].texture;
      if (is_rendered_to(device, texture) ||
          (texture->format->kind == D3D9_FORMAT_INDEXED && !texture->snapshot_is_current))
         snapshots |= BITFIELD_BIT(i);
   }

   umd_context_set_sampler_views(&device->context, stage->type, util_last_bit(stage->samplers_read),
                                 util_last_bit(stage->views_bound), views);
   stage->views_bound = stage->samplers_read;
   stage->views_dirty = snapshots;
   return S_OK;
}

static bool
emit_samplers(struct d3d9_device *device, struct d3d9_stage *stage)
{
   u_foreach_bit(i, stage->samplers_dirty & stage->samplers_read) {
      struct sampler_desc desc;
      struct pipe_sampler_state state;

      sampler_from_d3d9(&stage->samplers[i].state, stage->texture_kinds[i] & SM1_TEXTURE_SHADOW,
                        &desc);
      if (swaps_border(stage->samplers[i].texture)) {
         const float red = desc.border[0];
         desc.border[0] = desc.border[1];
         desc.border[1] = red;
      }
      desc.kernel_width = device->kernel_width;
      desc.kernel_height = device->kernel_height;
      sampler_to_pipe(&desc, &state);
      if (cso_single_sampler(device->context.cso, stage->type, i, &state) == PIPE_OK)
         stage->samplers_dirty &= ~BITFIELD_BIT(i);
   }
   cso_single_sampler_done(device->context.cso, stage->type);
   return !(stage->samplers_dirty & stage->samplers_read);
}

HRESULT
d3d9_emit_textures(struct d3d9_device *device, struct d3d9_stage *stage)
{
   const uint32_t read = stage->samplers_read;

   if (stage->misfiltered & read) {
      return d3d9_invalid(
         device, "%s sampler %d has CONVOLUTIONMONO, which needs a D3DDDIFMT_A1 texture",
         stage == &device->pixel ? "pixel" : "vertex", ffs(stage->misfiltered & read) - 1);
   }
   if (stage->samplers_dirty & read && !emit_samplers(device, stage))
      return d3d9_out_of_memory(device, "a sampler state");
   return stage->views_dirty & read || stage->views_bound != read ? emit_views(device, stage)
                                                                  : S_OK;
}

void
d3d9_texture_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnSetTexture = set_texture;
   funcs->pfnSetConvolutionKernelMono = set_convolution_kernel_mono;
   funcs->pfnValidateDevice = validate_device;
}
