/* SPDX-License-Identifier: MIT */

/* Each dimension of each kind of view is a choice of the same few numbers. */

#include "runtime/d3d10_11/format.h"
#include "runtime/d3d10_11/level.h"
#include "runtime/layer/layer.h"

#define REST UINT32_MAX

/* The text, which says why the view is rejected, with the identifier for that. */
#define FAULT(view, name, text) (layer_suspect(LAYER_BY_VIEW((view)->kind, name)), text)

enum field {
   NONE,
   LEVEL,
   LEVELS,
   LAYER,
   LAYERS,
   CUBES,
   FLAGS,
   PLANE_SLICE,
   FIELD_COUNT
};

enum trait {
   ARRAY = 1 << 0,
   MULTISAMPLED = 1 << 1,
   CUBE = 1 << 2,
};

struct shape {
   D3D11_RESOURCE_DIMENSION resource;
   unsigned traits;
   enum field fields[5];
};

#define BUFFER D3D11_RESOURCE_DIMENSION_BUFFER
#define LINE   D3D11_RESOURCE_DIMENSION_TEXTURE1D
#define PLANE  D3D11_RESOURCE_DIMENSION_TEXTURE2D
#define VOLUME D3D11_RESOURCE_DIMENSION_TEXTURE3D

#define OUTPUT_SHAPES(KIND, plane)                                                    \
   [D3D11_##KIND##_DIMENSION_TEXTURE1D] = {LINE, 0, {LEVEL}},                         \
   [D3D11_##KIND##_DIMENSION_TEXTURE1DARRAY] = {LINE, ARRAY, {LEVEL, LAYER, LAYERS}}, \
   [D3D11_##KIND##_DIMENSION_TEXTURE2D] = {PLANE, 0, {LEVEL, plane}},                 \
   [D3D11_##KIND##_DIMENSION_TEXTURE2DARRAY] = {PLANE, ARRAY, {LEVEL, LAYER, LAYERS, plane}}

#define MULTISAMPLED_SHAPES(KIND)                                  \
   [D3D11_##KIND##_DIMENSION_TEXTURE2DMS] = {PLANE, MULTISAMPLED}, \
   [D3D11_##KIND##_DIMENSION_TEXTURE2DMSARRAY] = {PLANE, MULTISAMPLED | ARRAY, {LAYER, LAYERS}}

static const struct shape shapes[][D3D11_SRV_DIMENSION_BUFFEREX + 1] =
   {
      [D3D11_VIEW_SHADER_RESOURCE] =
         {
            [D3D11_SRV_DIMENSION_BUFFER] = {BUFFER, 0, {LAYER, LAYERS}},
            [D3D11_SRV_DIMENSION_BUFFEREX] = {BUFFER, 0, {LAYER, LAYERS, FLAGS}},
            [D3D11_SRV_DIMENSION_TEXTURE1D] = {LINE, 0, {LEVEL, LEVELS}},
            [D3D11_SRV_DIMENSION_TEXTURE1DARRAY] = {LINE, ARRAY, {LEVEL, LEVELS, LAYER, LAYERS}},
            [D3D11_SRV_DIMENSION_TEXTURE2D] = {PLANE, 0, {LEVEL, LEVELS, PLANE_SLICE}},
            [D3D11_SRV_DIMENSION_TEXTURE2DARRAY] = {PLANE,
                                                    ARRAY,
                                                    {LEVEL, LEVELS, LAYER, LAYERS, PLANE_SLICE}},
            MULTISAMPLED_SHAPES(SRV),
            [D3D11_SRV_DIMENSION_TEXTURE3D] = {VOLUME, 0, {LEVEL, LEVELS}},
            [D3D11_SRV_DIMENSION_TEXTURECUBE] = {PLANE, CUBE, {LEVEL, LEVELS}},
            [D3D11_SRV_DIMENSION_TEXTURECUBEARRAY] = {PLANE,
                                                      CUBE | ARRAY,
                                                      {LEVEL, LEVELS, LAYER, CUBES}},
         },
      [D3D11_VIEW_RENDER_TARGET] =
         {
            [D3D11_RTV_DIMENSION_BUFFER] = {BUFFER, 0, {LAYER, LAYERS}},
            OUTPUT_SHAPES(RTV, PLANE_SLICE),
            MULTISAMPLED_SHAPES(RTV),
            [D3D11_RTV_DIMENSION_TEXTURE3D] = {VOLUME, 0, {LEVEL, LAYER, LAYERS}},
         },
      [D3D11_VIEW_DEPTH_STENCIL] = {OUTPUT_SHAPES(DSV, NONE), MULTISAMPLED_SHAPES(DSV)},
      [D3D11_VIEW_UNORDERED_ACCESS] =
         {
            [D3D11_UAV_DIMENSION_BUFFER] = {BUFFER, 0, {LAYER, LAYERS, FLAGS}},
            OUTPUT_SHAPES(UAV, PLANE_SLICE),
            [D3D11_UAV_DIMENSION_TEXTURE3D] = {VOLUME, 0, {LEVEL, LAYER, LAYERS}},
         },
};

/* The view of all of the resource. Its dimension is 0 if there is none. */
static struct d3d11_view_desc
default_desc(enum d3d11_view_kind kind, const struct d3d11_resource_desc *resource)
{
   const bool cube =
      kind == D3D11_VIEW_SHADER_RESOURCE && resource->misc & D3D11_RESOURCE_MISC_TEXTURECUBE;
   const unsigned traits = (cube ? CUBE : 0) | (resource->samples.Count > 1 ? MULTISAMPLED : 0) |
                           (resource->layers / (cube ? 6 : 1) > 1 ? ARRAY : 0);
   struct d3d11_view_desc desc = {resource->format};

   if (resource->dimension == BUFFER && !resource->structure_B)
      return desc;

   for (UINT i = 1; i < COM_COUNT(shapes[kind]) && !desc.dimension; i++) {
      const struct shape *shape = &shapes[kind][i];

      if (shape->resource != resource->dimension || shape->traits != traits)
         continue;
      desc.dimension = i;
      for (size_t j = 0; j < COM_COUNT(desc.words); j++) {
         const enum field field = shape->fields[j];

         desc.words[j] = field == LEVELS || field == LAYERS || field == CUBES ? REST : 0;
      }
   }
   return desc;
}

/* The count is in units, and gets its number if it is REST. */
static bool
resolve(UINT first, UINT *count, UINT unit, UINT total)
{
   const UINT room = first < total ? (total - first) / unit : 0;

   if (*count == REST)
      *count = room;
   return *count && *count <= room;
}

static UINT
layer_count(const struct d3d11_view *view, UINT level)
{
   const struct d3d11_resource_desc *resource = &view->resource->desc;

   if (resource->dimension != BUFFER)
      return resource->dimension == VOLUME ? d3d11_minify(resource->depth, level)
                                           : resource->layers;
   return resource->width / (resource->structure_B ? resource->structure_B
                                                   : d3d11_format_block(view->desc.format).size_B);
}

static unsigned
aspects(const struct d3d11_view *view)
{
   const bool stencil = format_is(FORMAT_DXGI, view->desc.format, FORMAT_STENCIL);

   if (format_is(FORMAT_DXGI, view->resource->desc.format, FORMAT_VIDEO))
      return 1u << view->plane;
   if (view->kind != D3D11_VIEW_DEPTH_STENCIL)
      return stencil ? D3D11_ASPECT_STENCIL : D3D11_ASPECT_MAIN;
   return (view->flags & D3D11_DSV_READ_ONLY_DEPTH ? 0 : D3D11_ASPECT_MAIN) |
          (stencil && !(view->flags & D3D11_DSV_READ_ONLY_STENCIL) ? D3D11_ASPECT_STENCIL : 0);
}

static struct format_block
pixels_of_texel(const struct d3d11_view *view)
{
   const struct format *format = format_get(FORMAT_DXGI, view->resource->desc.format);

   return format->traits & FORMAT_VIDEO ? format_plane_block(format, view->plane)
                                        : (struct format_block){0, 1, 1};
}

UINT
d3d11_view_width(const struct d3d11_view *view)
{
   if (d3d11_resource_is_buffer(view->resource))
      return view->range.layers;
   return d3d11_minify(view->resource->desc.width, view->range.first_level) /
          pixels_of_texel(view).width;
}

UINT
d3d11_view_height(const struct d3d11_view *view)
{
   return d3d11_minify(view->resource->desc.height, view->range.first_level) /
          pixels_of_texel(view).height;
}

/* An older description has no PlaneSlice, and gets the first plane that suits its format. */
static bool
choose_plane(const struct d3d11_view *view, UINT *plane)
{
   const struct format *own = format_get(FORMAT_DXGI, view->resource->desc.format);
   const struct format *format = format_get(FORMAT_DXGI, view->desc.format);
   const bool is_unordered = view->kind == D3D11_VIEW_UNORDERED_ACCESS;

   if (!view->names_plane)
      *plane = own->planes > 1 && !format_can_view_plane(own, 0, format, is_unordered);
   return *plane < own->planes && (!(own->traits & FORMAT_VIDEO) ||
                                   format_can_view_plane(own, *plane, format, is_unordered));
}

const char *
d3d11_view_describe(struct d3d11_view *view, const struct d3d11_view_desc *given)
{
   const struct d3d11_resource_desc *resource = &view->resource->desc;
   struct d3d11_view_desc *desc = &view->desc;

   *desc = given ? *given : default_desc(view->kind, resource);
   if (desc->dimension >= COM_COUNT(shapes[view->kind]) || !desc->dimension)
      return FAULT(view, INVALIDDESC,
                   given ? "the view's dimension does not exist"
                         : "a view of this resource needs a description");
   if (shapes[view->kind][desc->dimension].resource != resource->dimension)
      return FAULT(view, INVALIDRESOURCE, "the view's dimension does not suit the resource");

   const struct shape *shape = &shapes[view->kind][desc->dimension];

   if (resource->samples.Count > 1 && !(shape->traits & MULTISAMPLED))
      return FAULT(view, INVALIDRESOURCE, "a multisampled texture needs a multisampled view");
   if (shape->traits == (CUBE | ARRAY) && view->child.device->level < D3D_FEATURE_LEVEL_10_1)
      return FAULT(view, INVALIDDESC, "cube arrays need feature level 10_1");
   if (view->resource->back_buffer_usage & DXGI_USAGE_READ_ONLY &&
       view->kind != D3D11_VIEW_SHADER_RESOURCE)
      return FAULT(view, INVALIDRESOURCE, "only the swap chain's first buffer can be written");

   if (!desc->format)
      desc->format = resource->format;
   if (resource->format && desc->format != resource->format &&
       !format_is(FORMAT_DXGI, resource->format, FORMAT_TYPELESS) &&
       !format_get(FORMAT_DXGI, resource->format)->views[0] && !view->resource->back_buffer_usage)
      return FAULT(view, INVALIDFORMAT, "only a typeless resource can be viewed in another format");

   UINT values[FIELD_COUNT] = {
      [LEVELS] = 1,
      [LAYERS] = resource->dimension == VOLUME ? REST : 1,
      [CUBES] = 1,
      [FLAGS] = view->flags,
   };

   for (size_t i = 0; i < COM_COUNT(desc->words); i++)
      values[shape->fields[i]] = desc->words[i];
   values[NONE] = 0;
   if (!choose_plane(view, &values[PLANE_SLICE]))
      return FAULT(view, INVALIDFORMAT,
                   "the resource has no such plane, or the plane cannot be viewed in that format");

   view->is_cube = shape->traits & CUBE;
   if (!resolve(values[LEVEL], &values[LEVELS], 1, resource->levels))
      return FAULT(view, INVALIDDIMENSIONS, "the view's levels are not among the resource's");
   if (!resolve(values[LAYER], &values[view->is_cube ? CUBES : LAYERS], view->is_cube ? 6 : 1,
                layer_count(view, values[LEVEL])))
      return FAULT(view, INVALIDDIMENSIONS,
                   "the view's slices or elements are not among the resource's");

   for (size_t i = 0; i < COM_COUNT(desc->words); i++)
      desc->words[i] = values[shape->fields[i]];
   view->flags = values[FLAGS];
   view->plane = values[PLANE_SLICE];
   view->range = (struct d3d11_range){
      .resource = view->resource,
      .first_level = values[LEVEL],
      .levels = values[LEVELS],
      .first_layer = values[LAYER],
      .layers = view->is_cube ? 6 * values[CUBES] : values[LAYERS],
      .aspects = aspects(view),
   };
   return d3d11_level_check_view(view);
}
