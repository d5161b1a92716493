/* SPDX-License-Identifier: MIT */

#include "umd/d3d10_11/view.h"

#include "umd/d3d10_11/entries.h"
#include "umd/d3d10_11/plane.h"
#include "umd/gallium/format.h"
#include "util/format/u_format.h"

#define MAX_BUFFER_ELEMENTS        (1u << 27)
#define MAX_BUFFER_TARGET_ELEMENTS 16384u

/* As a count, all that remain. */
#define REST UINT_MAX

/* What the four descriptions have in common. A buffer's elements count as its layers. */
struct view_desc {
   D3D10DDI_HRESOURCE resource;
   DXGI_FORMAT format;
   D3D10DDIRESOURCE_TYPE dimension;
   unsigned first_level, levels, first_layer, layers, plane;
   bool raw, counter;
   unsigned read_only;
};

static const struct view_kind {
   unsigned bind, format_cap;
} view_kinds[] = {
   [D3D10_KIND_SHADER_RESOURCE_VIEW] = {D3D10_DDI_BIND_SHADER_RESOURCE, UMD_FORMAT_TEXTURE},
   [D3D10_KIND_RENDER_TARGET_VIEW] = {D3D10_DDI_BIND_RENDER_TARGET, UMD_FORMAT_RENDER_TARGET},
   [D3D10_KIND_DEPTH_STENCIL_VIEW] = {D3D10_DDI_BIND_DEPTH_STENCIL, UMD_FORMAT_DEPTH_STENCIL},
   [D3D10_KIND_UNORDERED_ACCESS_VIEW] = {D3D11_DDI_BIND_UNORDERED_ACCESS, UMD_FORMAT_IMAGE},
};

bool
d3d10_view_suits(const struct d3d10_view *view, enum shader_dimension dimension,
                 enum pipe_texture_target *target)
{
   static const struct {
      enum pipe_texture_target target;
      D3D10DDIRESOURCE_TYPE type;
      bool multisampled;
   } needs[] = {
      [SHADER_DIMENSION_BUFFER] = {PIPE_BUFFER, D3D10DDIRESOURCE_BUFFER},
      [SHADER_DIMENSION_1D] = {PIPE_TEXTURE_1D, D3D10DDIRESOURCE_TEXTURE1D},
      [SHADER_DIMENSION_1D_ARRAY] = {PIPE_TEXTURE_1D_ARRAY, D3D10DDIRESOURCE_TEXTURE1D},
      [SHADER_DIMENSION_2D] = {PIPE_TEXTURE_2D, D3D10DDIRESOURCE_TEXTURE2D},
      [SHADER_DIMENSION_2D_ARRAY] = {PIPE_TEXTURE_2D_ARRAY, D3D10DDIRESOURCE_TEXTURE2D},
      [SHADER_DIMENSION_2D_MS] = {PIPE_TEXTURE_2D, D3D10DDIRESOURCE_TEXTURE2D, true},
      [SHADER_DIMENSION_2D_MS_ARRAY] = {PIPE_TEXTURE_2D_ARRAY, D3D10DDIRESOURCE_TEXTURE2D, true},
      [SHADER_DIMENSION_3D] = {PIPE_TEXTURE_3D, D3D10DDIRESOURCE_TEXTURE3D},
      [SHADER_DIMENSION_CUBE] = {PIPE_TEXTURE_CUBE, D3D10DDIRESOURCE_TEXTURECUBE},
      [SHADER_DIMENSION_CUBE_ARRAY] = {PIPE_TEXTURE_CUBE_ARRAY, D3D10DDIRESOURCE_TEXTURECUBE},
   };
   const struct d3d10_resource_desc *desc = &view->resource->desc;
   D3D10DDIRESOURCE_TYPE type = desc->dimension;

   if (type == D3D10DDIRESOURCE_TEXTURE2D || type == D3D10DDIRESOURCE_TEXTURECUBE)
      type = view->cube ? D3D10DDIRESOURCE_TEXTURECUBE : D3D10DDIRESOURCE_TEXTURE2D;

   *target = needs[dimension].target;
   return needs[dimension].type == type && (needs[dimension].multisampled || desc->samples == 1);
}

bool
d3d10_view_access_counter(struct d3d10_device *device, struct d3d10_view *view, uint32_t *value,
                          enum pipe_map_flags usage)
{
   const struct pipe_box box = umd_resource_level_box(&view->counter, 0);
   struct umd_mapping mapping;

   if (!umd_resource_map(&device->context, &view->counter, 0, &box, usage, &mapping))
      return d3d10_no_memory(device, "mapping");

   if (usage == PIPE_MAP_READ)
      memcpy(value, mapping.data, sizeof(*value));
   else
      memcpy(mapping.data, value, sizeof(*value));
   umd_resource_unmap(&device->context, &view->counter, &mapping);
   return true;
}

static void
view_fini(struct d3d10_device *device, void *object)
{
   struct d3d10_view *view = object;

   umd_view_fini(&device->context, &view->base);
   umd_resource_fini(&device->context, &view->counter);
   d3d10_object_release(view->resource);
}

static bool
resolve_range(struct d3d10_device *device, const char *what, unsigned first, unsigned count,
              unsigned total, unsigned *last)
{
   if (first >= total || !count || (count != REST && count > total - first)) {
      d3d10_invalid(device, "the view's %u %s from %u are not among the resource's %u", count, what,
                    first, total);
      return false;
   }

   *last = count == REST ? total - 1 : first + count - 1;
   return true;
}

static bool
can_view(const struct d3d10_view *view, unsigned plane, const struct d3d10_format *format)
{
   const struct d3d10_format *own = view->resource->format;
   const struct format *facts = view->resource->facts;
   const bool is_unordered = view->object.kind == D3D10_KIND_UNORDERED_ACCESS_VIEW;

   if (facts->traits & FORMAT_VIDEO)
      return plane < facts->planes &&
             format_can_view_plane(facts, plane, d3d10_format_facts(format), is_unordered);
   return !own || own->family == format->family ||
          (is_unordered && format->family == DXGI_FORMAT_R32_TYPELESS &&
           d3d10_format_is_editable(own));
}

/* Before WDDM 2.0 a view names no plane, and its format chooses. */
static bool
choose_format(struct d3d10_device *device, struct d3d10_view *view, DXGI_FORMAT id, unsigned plane)
{
   const struct d3d10_format *format = d3d10_format_require(device, id);
   const struct d3d10_format *own = view->resource->format;
   const enum d3d10_kind kind = view->object.kind;

   if (!format)
      return false;
   if (format->typeless || d3d10_format_facts(format)->views[0] ||
       !(d3d10_format_caps(device, format) & view_kinds[kind].format_cap))
      return d3d10_invalid(device, "a %s cannot be %s", d3d10_kind_name(kind), format->name);
   if (!plane && !can_view(view, 0, format))
      plane = 1;
   if (!can_view(view, plane, format))
      return d3d10_invalid(device, "%s cannot be viewed as %s%s", own->name, format->name,
                           view->resource->facts->planes > 1 ? " in that plane" : "");

   view->base.resource = d3d10_plane(view->resource, plane);
   view->format = format;
   view->base.format = format->pipe;

   /* Gallium leaves the other channels of depth and stencil undefined. */
   if (util_format_is_depth_or_stencil(format->pipe)) {
      const bool depth = util_format_has_depth(util_format_description(format->pipe));

      view->base.swizzle[0] = depth ? PIPE_SWIZZLE_X : PIPE_SWIZZLE_0;
      view->base.swizzle[1] = depth ? PIPE_SWIZZLE_0 : PIPE_SWIZZLE_X;
      view->base.swizzle[2] = PIPE_SWIZZLE_0;
      view->base.swizzle[3] = PIPE_SWIZZLE_1;
   }
   return true;
}

static bool
add_counter(struct d3d10_device *device, struct d3d10_view *view)
{
   const struct pipe_resource desc = umd_buffer_desc(sizeof(uint32_t), PIPE_BIND_SHADER_BUFFER);
   struct error error;

   if (!view->resource->desc.structure_B)
      return d3d10_invalid(device, "only a structured buffer's view has a counter");

   D3D10_LOCK(device);
   return umd_resource_init(&device->context, &view->counter, &desc, &error) ||
          d3d10_no_memory(device, "view's counter");
}

static bool
view_buffer(struct d3d10_device *device, struct d3d10_view *view, const struct view_desc *desc)
{
   const struct d3d10_resource_desc *buffer = &view->resource->desc;
   const bool target = view->object.kind == D3D10_KIND_RENDER_TARGET_VIEW;
   unsigned last;

   if (desc->raw && !(buffer->misc & D3D11_DDI_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS))
      return d3d10_invalid(device, "the buffer does not allow raw views");
   if (buffer->structure_B && (desc->format != DXGI_FORMAT_UNKNOWN || target))
      return d3d10_invalid(device, "a structured buffer's view cannot have a format");

   /* Shaders address raw and structured buffers in words. */
   if (!choose_format(device, view,
                      desc->raw || buffer->structure_B ? DXGI_FORMAT_R32_UINT : desc->format, 0))
      return false;
   if (util_format_get_blockwidth(view->base.format) > 1 ||
       util_format_is_depth_or_stencil(view->base.format))
      return d3d10_invalid(device, "a buffer cannot be viewed as %s", view->format->name);

   const unsigned texel_B = util_format_get_blocksize(view->base.format);
   if (umd_is_tiled(view->resource->base.pipe) && !util_is_power_of_two_nonzero(texel_B))
      return d3d10_invalid(device, "a tiled buffer cannot be viewed as %s", view->format->name);

   const unsigned element_B = buffer->structure_B ? buffer->structure_B : texel_B;
   if (!resolve_range(device, "elements", desc->first_layer, desc->layers,
                      buffer->width / element_B, &last))
      return false;

   view->base.offset_B = desc->first_layer * element_B;
   view->base.size_B = (last - desc->first_layer + 1) * element_B;

   const unsigned max = target ? MAX_BUFFER_TARGET_ELEMENTS : MAX_BUFFER_ELEMENTS;
   if (view->base.size_B / texel_B > max)
      return d3d10_invalid(device, "the buffer's view has more than %u texels", max);
   return !desc->counter || add_counter(device, view);
}

static bool
view_texture(struct d3d10_device *device, struct d3d10_view *view, const struct view_desc *desc)
{
   const struct d3d10_resource_desc *texture = &view->resource->desc;
   struct umd_view *base = &view->base;

   if (desc->plane >= view->resource->facts->planes)
      return d3d10_invalid(device, "the texture has no plane %u", desc->plane);

   base->first_level = desc->first_level;
   base->first_layer = desc->first_layer;

   if (!choose_format(device, view, desc->format, desc->plane) ||
       !resolve_range(device, "levels", desc->first_level, desc->levels, texture->levels,
                      &base->last_level) ||
       !resolve_range(device, "slices", desc->first_layer, desc->layers,
                      umd_resource_level_box(base->resource, desc->first_level).depth,
                      &base->last_layer))
      return false;

   view->cube = desc->dimension == D3D10DDIRESOURCE_TEXTURECUBE &&
                view->object.kind == D3D10_KIND_SHADER_RESOURCE_VIEW;
   if (view->cube && texture->dimension != D3D10DDIRESOURCE_TEXTURECUBE)
      return d3d10_invalid(device, "only a cube texture has cube views");
   return true;
}

static unsigned
dimension_class(unsigned dimension)
{
   switch (dimension) {
   case D3D11DDIRESOURCE_BUFFEREX:
      return D3D10DDIRESOURCE_BUFFER;
   case D3D10DDIRESOURCE_TEXTURECUBE:
      return D3D10DDIRESOURCE_TEXTURE2D;
   default:
      return dimension;
   }
}

static bool
view_init(struct d3d10_device *device, struct d3d10_view *view, const struct view_desc *desc)
{
   const enum d3d10_kind kind = view->object.kind;

   if (!d3d10_check_pointer(device, desc, "the view's description"))
      return false;

   struct d3d10_resource *resource = d3d10_resource_require(device, desc->resource);
   if (!d3d10_resource_check_bind(device, resource, view_kinds[kind].bind, d3d10_kind_name(kind)))
      return false;
   if (dimension_class(desc->dimension) != dimension_class(resource->desc.dimension)) {
      return d3d10_invalid(device, "a view of dimension %u cannot show a resource of dimension %u",
                           desc->dimension, resource->desc.dimension);
   }

   /* A rename on another thread replaces what umd_view_of() reads. */
   D3D10_LOCK(device);
   d3d10_object_assign(&view->resource, resource);
   view->base = umd_view_of(&resource->base);
   view->read_only = desc->read_only;
   return d3d10_resource_is_buffer(resource) ? view_buffer(device, view, desc)
                                             : view_texture(device, view, desc);
}

static void
create_view(D3D10DDI_HDEVICE handle, void *out, enum d3d10_kind kind, const struct view_desc *desc)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_view *view = d3d10_object_create(device, out, kind, sizeof(*view), view_fini);

   if (view)
      d3d10_object_finish(out, view, view_init(device, view, desc));
}

#define PLANE_OF(args) \
   ((args)->ResourceDimension == D3D10DDIRESOURCE_TEXTURE2D ? (args)->Tex2D.PlaneSlice : 0)

static struct view_desc
shader_resource_desc(const D3DWDDM2_0DDIARG_CREATESHADERRESOURCEVIEW *args)
{
   struct view_desc desc = {args->hDrvResource, args->Format, args->ResourceDimension};

   switch (args->ResourceDimension) {
   case D3D11DDIRESOURCE_BUFFEREX:
      desc.raw = args->BufferEx.Flags & D3D11_DDI_BUFFEREX_SRV_FLAG_RAW;
      FALLTHROUGH;
   case D3D10DDIRESOURCE_BUFFER:
      desc.first_layer = args->Buffer.FirstElement;
      desc.layers = args->Buffer.NumElements;
      break;
   case D3D10DDIRESOURCE_TEXTURE3D:
      desc.first_level = args->Tex3D.MostDetailedMip;
      desc.levels = args->Tex3D.MipLevels;
      desc.layers = REST;
      break;
   case D3D10DDIRESOURCE_TEXTURECUBE:
      desc.first_level = args->TexCube.MostDetailedMip;
      desc.levels = args->TexCube.MipLevels;
      desc.first_layer = args->TexCube.First2DArrayFace;
      desc.layers = MIN2(args->TexCube.NumCubes, UINT16_MAX) * 6;
      break;
   default: /* Tex1D has the same members */
      desc.first_level = args->Tex2D.MostDetailedMip;
      desc.levels = args->Tex2D.MipLevels;
      desc.first_layer = args->Tex2D.FirstArraySlice;
      desc.layers = args->Tex2D.ArraySize;
      desc.plane = PLANE_OF(args);
   }
   return desc;
}

void
wddm2_0_create_shader_resource_view(D3D10DDI_HDEVICE handle,
                                    const D3DWDDM2_0DDIARG_CREATESHADERRESOURCEVIEW *args,
                                    D3D10DDI_HSHADERRESOURCEVIEW out,
                                    D3D10DDI_HRTSHADERRESOURCEVIEW runtime)
{
   const struct view_desc desc = args ? shader_resource_desc(args) : (struct view_desc){0};

   create_view(handle, out.pDrvPrivate, D3D10_KIND_SHADER_RESOURCE_VIEW, args ? &desc : NULL);
}

/* Every kind of texture describes an output by a level, a first slice and a count, in that order.
 */
#define OUTPUT_DESC(args)                                                               \
   ((struct view_desc){(args)->hDrvResource, (args)->Format, (args)->ResourceDimension, \
                       (args)->Tex2D.MipSlice, 1, (args)->Tex2D.FirstArraySlice,        \
                       (args)->Tex2D.ArraySize})

void
wddm2_0_create_render_target_view(D3D10DDI_HDEVICE handle,
                                  const D3DWDDM2_0DDIARG_CREATERENDERTARGETVIEW *args,
                                  D3D10DDI_HRENDERTARGETVIEW out,
                                  D3D10DDI_HRTRENDERTARGETVIEW runtime)
{
   struct view_desc desc = args ? OUTPUT_DESC(args) : (struct view_desc){0};

   desc.plane = args ? PLANE_OF(args) : 0;
   if (args && dimension_class(args->ResourceDimension) == D3D10DDIRESOURCE_BUFFER) {
      desc.first_layer = args->Buffer.FirstElement;
      desc.layers = args->Buffer.NumElements;
   }
   create_view(handle, out.pDrvPrivate, D3D10_KIND_RENDER_TARGET_VIEW, args ? &desc : NULL);
}

void
d3d11_create_depth_stencil_view(D3D10DDI_HDEVICE handle,
                                const D3D11DDIARG_CREATEDEPTHSTENCILVIEW *args,
                                D3D10DDI_HDEPTHSTENCILVIEW out,
                                D3D10DDI_HRTDEPTHSTENCILVIEW runtime)
{
   struct view_desc desc = args ? OUTPUT_DESC(args) : (struct view_desc){0};

   if (args && args->Flags & D3D11_DDI_CREATE_DSV_READ_ONLY_DEPTH)
      desc.read_only |= PIPE_CLEAR_DEPTH;
   if (args && args->Flags & D3D11_DDI_CREATE_DSV_READ_ONLY_STENCIL)
      desc.read_only |= PIPE_CLEAR_STENCIL;
   create_view(handle, out.pDrvPrivate, D3D10_KIND_DEPTH_STENCIL_VIEW, args ? &desc : NULL);
}

void
wddm2_0_create_unordered_access_view(D3D10DDI_HDEVICE handle,
                                     const D3DWDDM2_0DDIARG_CREATEUNORDEREDACCESSVIEW *args,
                                     D3D11DDI_HUNORDEREDACCESSVIEW out,
                                     D3D11DDI_HRTUNORDEREDACCESSVIEW runtime)
{
   struct view_desc desc = args ? OUTPUT_DESC(args) : (struct view_desc){0};

   desc.plane = args ? PLANE_OF(args) : 0;
   if (args && dimension_class(args->ResourceDimension) == D3D10DDIRESOURCE_BUFFER) {
      desc.first_layer = args->Buffer.FirstElement;
      desc.layers = args->Buffer.NumElements;
      desc.raw = args->Buffer.Flags & D3D11_DDI_BUFFER_UAV_FLAG_RAW;
      desc.counter = args->Buffer.Flags &
                     (D3D11_DDI_BUFFER_UAV_FLAG_APPEND | D3D11_DDI_BUFFER_UAV_FLAG_COUNTER);
   }
   create_view(handle, out.pDrvPrivate, D3D10_KIND_UNORDERED_ACCESS_VIEW, args ? &desc : NULL);
}
