/* SPDX-License-Identifier: MIT */

/* Vertex declarations, and flexible vertex formats as a short way to write them. */

#include "runtime/d3d9/shader.h"

#include <stdlib.h>
#include <string.h>

#define END_STREAM       0xff
#define MAX_FVF_ELEMENTS 16
#define MAX_COORDINATES  8

struct layout {
   UINT count, size_B;
   D3DVERTEXELEMENT9 elements[MAX_FVF_ELEMENTS];
};

static UINT
type_size_B(BYTE type)
{
   static const BYTE sizes[D3DDECLTYPE_UNUSED + 1] = {4, 8, 12, 16, 4, 4, 4, 8, 4,
                                                      4, 8, 4,  8,  4, 4, 4, 8};

   return sizes[type];
}

static void
append(struct layout *layout, UINT type, UINT usage, UINT index)
{
   layout->elements[layout->count++] =
      (D3DVERTEXELEMENT9){0, layout->size_B, type, D3DDECLMETHOD_DEFAULT, usage, index};
   layout->size_B += type_size_B(type);
}

static void
append_blending(struct layout *layout, DWORD fvf, UINT betas)
{
   const bool has_indices = fvf & (D3DFVF_LASTBETA_UBYTE4 | D3DFVF_LASTBETA_D3DCOLOR) || betas == 5;
   const UINT weights = betas - has_indices;

   /* Windows reads this one combination the other way round. */
   if (betas == 2 && fvf & D3DFVF_LASTBETA_D3DCOLOR) {
      append(layout, D3DDECLTYPE_D3DCOLOR, D3DDECLUSAGE_BLENDWEIGHT, 0);
      append(layout, D3DDECLTYPE_UBYTE4, D3DDECLUSAGE_BLENDINDICES, 0);
      return;
   }
   if (weights)
      append(layout, D3DDECLTYPE_FLOAT1 + weights - 1, D3DDECLUSAGE_BLENDWEIGHT, 0);
   if (has_indices) {
      append(layout,
             fvf & D3DFVF_LASTBETA_UBYTE4     ? D3DDECLTYPE_UBYTE4
             : fvf & D3DFVF_LASTBETA_D3DCOLOR ? D3DDECLTYPE_D3DCOLOR
                                              : D3DDECLTYPE_FLOAT1,
             D3DDECLUSAGE_BLENDINDICES, 0);
   }
}

/* In the order of D3DFVF_TEXTUREFORMAT's values. */
static const BYTE coordinate_types[] = {D3DDECLTYPE_FLOAT2, D3DDECLTYPE_FLOAT3, D3DDECLTYPE_FLOAT4,
                                        D3DDECLTYPE_FLOAT1};

static struct layout
layout_of_fvf(DWORD fvf)
{
   const DWORD position = fvf & D3DFVF_POSITION_MASK;
   const UINT sets = (fvf & D3DFVF_TEXCOUNT_MASK) >> D3DFVF_TEXCOUNT_SHIFT;
   struct layout layout = {0};

   if (position == D3DFVF_XYZRHW)
      append(&layout, D3DDECLTYPE_FLOAT4, D3DDECLUSAGE_POSITIONT, 0);
   else if (position)
      append(&layout, position == D3DFVF_XYZW ? D3DDECLTYPE_FLOAT4 : D3DDECLTYPE_FLOAT3,
             D3DDECLUSAGE_POSITION, 0);
   if (position >= D3DFVF_XYZB1 && position <= D3DFVF_XYZB5)
      append_blending(&layout, fvf, (position - D3DFVF_XYZRHW) / 2);
   if (fvf & D3DFVF_NORMAL)
      append(&layout, D3DDECLTYPE_FLOAT3, D3DDECLUSAGE_NORMAL, 0);
   if (fvf & D3DFVF_PSIZE)
      append(&layout, D3DDECLTYPE_FLOAT1, D3DDECLUSAGE_PSIZE, 0);
   if (fvf & D3DFVF_DIFFUSE)
      append(&layout, D3DDECLTYPE_D3DCOLOR, D3DDECLUSAGE_COLOR, 0);
   if (fvf & D3DFVF_SPECULAR)
      append(&layout, D3DDECLTYPE_D3DCOLOR, D3DDECLUSAGE_COLOR, 1);
   for (UINT i = 0; i < API9_MIN(sets, MAX_COORDINATES); i++)
      append(&layout, coordinate_types[fvf >> (16 + 2 * i) & 3], D3DDECLUSAGE_TEXCOORD, i);
   return layout;
}

static DWORD
guess_fvf_bits(const D3DVERTEXELEMENT9 *element)
{
   switch (element->Usage) {
   case D3DDECLUSAGE_POSITION:
      return element->Type == D3DDECLTYPE_FLOAT4 ? D3DFVF_XYZW : D3DFVF_XYZ;
   case D3DDECLUSAGE_POSITIONT:
      return D3DFVF_XYZRHW;
   case D3DDECLUSAGE_NORMAL:
      return D3DFVF_NORMAL;
   case D3DDECLUSAGE_PSIZE:
      return D3DFVF_PSIZE;
   case D3DDECLUSAGE_COLOR:
      return element->UsageIndex ? D3DFVF_SPECULAR : D3DFVF_DIFFUSE;
   case D3DDECLUSAGE_TEXCOORD:
      return D3DFVF_TEX1 + ((element->Type + 3u) % 4 << (16 + 2 * (element->UsageIndex % 8)));
   default:
      return 0;
   }
}

/* A guess is right if it gives the same elements back. */
static DWORD
find_fvf(const D3DVERTEXELEMENT9 *elements, UINT count)
{
   DWORD fvf = 0;

   for (UINT i = 0; i < count; i++)
      fvf += guess_fvf_bits(&elements[i]);

   const struct layout layout = layout_of_fvf(fvf);

   return fvf & D3DFVF_POSITION_MASK && layout.count == count &&
                !memcmp(layout.elements, elements, count * sizeof(*elements))
             ? fvf
             : 0;
}

UINT
api9_declaration_stride_B(const struct api9_declaration *declaration)
{
   UINT stride_B = 0;

   for (UINT i = 0; i < declaration->count; i++) {
      const D3DVERTEXELEMENT9 *element = &declaration->elements[i];

      if (!element->Stream)
         stride_B = API9_MAX(stride_B, element->Offset + type_size_B(element->Type));
   }
   return stride_B;
}

static HRESULT WINAPI
Declaration_GetDeclaration(IDirect3DVertexDeclaration9 *iface, D3DVERTEXELEMENT9 *elements,
                           UINT *count)
{
   API9_CHILD_METHOD(iface);
   const struct api9_declaration *declaration = com_object_of(iface);

   if (!count)
      return api9_null_argument(device);

   *count = declaration->count + 1;
   if (elements)
      memcpy(elements, declaration->elements, *count * sizeof(*elements));
   return D3D_OK;
}

static COM_VTABLE(IDirect3DVertexDeclaration9, declaration_methods, {
   API9_CHILD_METHODS,
   .GetDeclaration = Declaration_GetDeclaration,
});

static void
destroy_declaration(struct com_object *object)
{
   struct api9_declaration *declaration = (struct api9_declaration *)object;
   struct api9_device *device = declaration->child.device;
   COM_LOCKED(&device->lock);

   if (declaration->handle)
      device->ddi->pfnDeleteVertexShaderDecl(device->handle, declaration->handle);
   api9_child_free(&declaration->child);
}

static const struct com_class declaration_class = {
   "vertex declaration",
   (const struct com_interface[]){API9_INTERFACE(IDirect3DVertexDeclaration9), {NULL}},
   destroy_declaration,
};

static HRESULT
create_declaration(struct api9_device *device, const D3DVERTEXELEMENT9 *elements, UINT count,
                   struct api9_declaration **out)
{
   struct api9_declaration *declaration =
      api9_child_create(device, sizeof(*declaration) + (count + 1) * sizeof(*elements),
                        &declaration_class, &declaration_methods);

   if (!declaration)
      return api9_out_of_memory(device);

   declaration->count = count;
   memcpy(declaration->elements, elements, count * sizeof(*elements));
   declaration->elements[count] = (D3DVERTEXELEMENT9)D3DDECL_END();
   declaration->handle =
      weft_d3d9_create_declaration(device->driver, (const D3DDDIVERTEXELEMENT *)elements, count);
   if (!declaration->handle) {
      const HRESULT result = weft_last_result();

      com_unref(&declaration->child.object);
      return result == E_OUTOFMEMORY ? result : E_FAIL;
   }
   *out = declaration;
   return D3D_OK;
}

HRESULT
api9_declaration_from_fvf(struct api9_device *device, DWORD fvf, struct api9_declaration **out)
{
   LIST_FOREACH(*out, &device->fvf_declarations, link)
   {
      if ((*out)->fvf == fvf)
         return D3D_OK;
   }

   const struct layout layout = layout_of_fvf(fvf);
   const HRESULT result = create_declaration(device, layout.elements, layout.count, out);

   if (SUCCEEDED(result)) {
      (*out)->fvf = fvf;
      api9_child_keep(&(*out)->child);
      LIST_INSERT_HEAD(&device->fvf_declarations, *out, link);
   }
   return result;
}

void
api9_declaration_clear_cache(struct api9_device *device)
{
   struct api9_declaration *declaration;

   while ((declaration = LIST_FIRST(&device->fvf_declarations))) {
      LIST_REMOVE(declaration, link);
      com_drop(&declaration->child.object);
   }
}

static HRESULT WINAPI
Device_CreateVertexDeclaration(IDirect3DDevice9Ex *iface, const D3DVERTEXELEMENT9 *elements,
                               IDirect3DVertexDeclaration9 **out)
{
   API9_DEVICE_METHOD(iface);
   struct api9_declaration *declaration;
   UINT count = 0;

   if (!elements || !out)
      return api9_null_argument(device);

   *out = NULL;
   for (; elements[count].Stream != END_STREAM; count++) {
      if (count == MAXD3DDECLLENGTH)
         return api9_fail(device, E_FAIL, "there are more than %d elements", MAXD3DDECLLENGTH);
      if (elements[count].Offset % 4)
         return api9_fail(device, E_FAIL,
                          "element %u is not aligned to 4 bytes, as its offset must be", count);
   }

   const HRESULT result = create_declaration(device, elements, count, &declaration);

   if (SUCCEEDED(result)) {
      declaration->fvf = find_fvf(elements, count);
      *out = (IDirect3DVertexDeclaration9 *)&declaration->child.face;
   }
   return result;
}

static HRESULT WINAPI
Device_SetVertexDeclaration(IDirect3DDevice9Ex *iface, IDirect3DVertexDeclaration9 *declaration)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_set_object(device, API9_DECLARATION, 0, declaration);
}

static HRESULT WINAPI
Device_GetVertexDeclaration(IDirect3DDevice9Ex *iface, IDirect3DVertexDeclaration9 **declaration)
{
   API9_DEVICE_METHOD(iface);

   return api9_state_get_object(device, API9_DECLARATION, 0, declaration);
}

static HRESULT WINAPI
Device_SetFVF(IDirect3DDevice9Ex *iface, DWORD fvf)
{
   API9_DEVICE_METHOD(iface);
   struct api9_declaration *declaration;

   if (!fvf)
      return D3D_OK;

   const HRESULT result = api9_declaration_from_fvf(device, fvf, &declaration);

   return FAILED(result) ? result
                         : api9_state_set(device, api9_slot(API9_DECLARATION, 0), &declaration);
}

static HRESULT WINAPI
Device_GetFVF(IDirect3DDevice9Ex *iface, DWORD *out)
{
   API9_DEVICE_METHOD(iface);
   const DWORD fvf = device->state.declaration ? device->state.declaration->fvf : 0;

   return api9_answer(device, out, &fvf, sizeof(fvf));
}

API9_ADD(CreateVertexDeclaration);
API9_ADD(SetVertexDeclaration);
API9_ADD(GetVertexDeclaration);
API9_ADD(SetFVF);
API9_ADD(GetFVF);
