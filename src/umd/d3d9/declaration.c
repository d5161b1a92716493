/* SPDX-License-Identifier: MIT */

#include "umd/d3d9/input.h"
#include "util/format/u_format.h"

enum pipe_format
d3d9_element_format(const D3DDDIVERTEXELEMENT *element)
{
   static const enum pipe_format formats[D3DDECLTYPE_UNUSED] = {
      [D3DDECLTYPE_FLOAT1] = PIPE_FORMAT_R32_FLOAT,
      [D3DDECLTYPE_FLOAT2] = PIPE_FORMAT_R32G32_FLOAT,
      [D3DDECLTYPE_FLOAT3] = PIPE_FORMAT_R32G32B32_FLOAT,
      [D3DDECLTYPE_FLOAT4] = PIPE_FORMAT_R32G32B32A32_FLOAT,
      [D3DDECLTYPE_D3DCOLOR] = PIPE_FORMAT_B8G8R8A8_UNORM,
      [D3DDECLTYPE_UBYTE4] = PIPE_FORMAT_R8G8B8A8_USCALED,
      [D3DDECLTYPE_SHORT2] = PIPE_FORMAT_R16G16_SSCALED,
      [D3DDECLTYPE_SHORT4] = PIPE_FORMAT_R16G16B16A16_SSCALED,
      [D3DDECLTYPE_UBYTE4N] = PIPE_FORMAT_R8G8B8A8_UNORM,
      [D3DDECLTYPE_SHORT2N] = PIPE_FORMAT_R16G16_SNORM,
      [D3DDECLTYPE_SHORT4N] = PIPE_FORMAT_R16G16B16A16_SNORM,
      [D3DDECLTYPE_USHORT2N] = PIPE_FORMAT_R16G16_UNORM,
      [D3DDECLTYPE_USHORT4N] = PIPE_FORMAT_R16G16B16A16_UNORM,
      [D3DDECLTYPE_UDEC3] = PIPE_FORMAT_R10G10B10X2_USCALED,
      [D3DDECLTYPE_DEC3N] = PIPE_FORMAT_R10G10B10X2_SNORM,
      [D3DDECLTYPE_FLOAT16_2] = PIPE_FORMAT_R16G16_FLOAT,
      [D3DDECLTYPE_FLOAT16_4] = PIPE_FORMAT_R16G16B16A16_FLOAT,
   };

   return formats[element->Type];
}

uint8_t
d3d9_element_components(const D3DDDIVERTEXELEMENT *element)
{
   if (element->Type == D3DDECLTYPE_UDEC3 || element->Type == D3DDECLTYPE_DEC3N)
      return 3;
   return util_format_get_nr_components(d3d9_element_format(element));
}

enum sm1_lookup_kind
d3d9_element_lookup(const D3DDDIVERTEXELEMENT *element)
{
   return element->Method == D3DDECLMETHOD_LOOKUP             ? SM1_LOOKUP_FILTERED
          : element->Method == D3DDECLMETHOD_LOOKUPPRESAMPLED ? SM1_LOOKUP_PRESAMPLED
                                                              : SM1_LOOKUP_NONE;
}

HRESULT
d3d9_declaration_init(const struct d3d9_device *device, struct d3d9_declaration *declaration,
                      const D3DDDIVERTEXELEMENT *elements, unsigned count)
{
   if (count > D3D9_MAX_ELEMENTS || (count && !elements))
      return d3d9_invalid(device, "a declaration lists up to %d elements", D3D9_MAX_ELEMENTS);

   *declaration = (struct d3d9_declaration){.count = count};
   for (unsigned i = 0; i < count; i++) {
      const D3DDDIVERTEXELEMENT *element = &elements[i];
      const uint8_t semantic = SM1_SEMANTIC(element->Usage, element->UsageIndex);

      /* These two are made by the tessellator from nothing, and so have no type. */
      const bool generated =
         element->Type == D3DDECLTYPE_UNUSED &&
         (element->Method == D3DDECLMETHOD_UV || element->Method == D3DDECLMETHOD_LOOKUPPRESAMPLED);

      if (element->Stream >= D3D9_MAX_STREAMS ||
          (element->Type >= D3DDECLTYPE_UNUSED && !generated) ||
          element->Usage >= SM1_USAGE_COUNT || element->UsageIndex > 15) {
         return d3d9_invalid(
            device, "element %u is out of range: stream %u, type %u, usage %u, index %u", i,
            element->Stream, element->Type, element->Usage, element->UsageIndex);
      }
      if (element->Method > D3DDECLMETHOD_LOOKUPPRESAMPLED)
         return d3d9_invalid(device, "element %u has the unknown method %u", i, element->Method);

      /* A method speaks only to the tessellator. Other draws read the element as it is. */
      declaration->elements[i] = *element;
      declaration->has_lookups |= d3d9_element_lookup(element) != SM1_LOOKUP_NONE;
      if (!declaration->components[semantic] && !generated) {
         declaration->components[semantic] = d3d9_element_components(element);
         declaration->element_index[semantic] = i;
         if (semantic == SM1_SEMANTIC(SM1_USAGE_BLENDINDICES, 0))
            declaration->color_indices = element->Type == D3DDECLTYPE_D3DCOLOR;
      }
   }
   return S_OK;
}

static HRESULT
create_declaration(HANDLE hDevice, D3DDDIARG_CREATEVERTEXSHADERDECL *args,
                   const D3DDDIVERTEXELEMENT *elements)
{
   struct d3d9_declaration *declaration = malloc(sizeof(*declaration));

   if (!declaration)
      return d3d9_out_of_memory(hDevice, "a declaration");

   HRESULT result = d3d9_declaration_init(hDevice, declaration, elements, args->NumVertexElements);
   if (SUCCEEDED(result))
      result = d3d9_add_handle(hDevice, D3D9_OBJECT_DECLARATION, declaration, &args->ShaderHandle);
   if (FAILED(result))
      free(declaration);
   return result;
}

void
d3d9_declaration_destroy(struct d3d9_device *device, struct d3d9_declaration *declaration)
{
   if (device->declaration == declaration)
      device->declaration = NULL;
   free(declaration);
}

static HRESULT
delete_declaration(HANDLE hDevice, HANDLE handle)
{
   return d3d9_destroy_handle(hDevice, D3D9_OBJECT_DECLARATION, handle, "declaration");
}

void
d3d9_bind_declaration(struct d3d9_device *device, struct d3d9_declaration *declaration)
{
   if (device->declaration == declaration)
      return;

   device->declaration = declaration;
   device->dirty |= D3D9_DIRTY_VERTEX_ELEMENTS;
   if (!declaration)
      return;

   if (d3d9_update(&device->state.color_indices, &declaration->color_indices, sizeof(bool)))
      device->dirty |= D3D9_DIRTY_VERTEX_KEY;
   if (d3d9_update(device->state.components, declaration->components,
                   sizeof(declaration->components))) {
      const bool pretransformed = declaration->components[SM1_SEMANTIC(SM1_USAGE_POSITIONT, 0)];

      device->dirty |= D3D9_DIRTY_KEYS;
      if (d3d9_update(&device->pretransformed, &pretransformed, sizeof(pretransformed)))
         device->dirty |= D3D9_DIRTY_VIEWPORT | D3D9_DIRTY_RASTERIZER;
   }
}

static HRESULT
set_declaration(HANDLE hDevice, HANDLE handle)
{
   struct d3d9_declaration *declaration =
      handle ? d3d9_lookup(hDevice, D3D9_OBJECT_DECLARATION, handle, "declaration") : NULL;

   if (handle && !declaration)
      return E_INVALIDARG;

   d3d9_bind_declaration(hDevice, declaration);
   return S_OK;
}

void
d3d9_declaration_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnCreateVertexShaderDecl = create_declaration;
   funcs->pfnDeleteVertexShaderDecl = delete_declaration;
   funcs->pfnSetVertexShaderDecl = set_declaration;
}
