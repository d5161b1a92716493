/* SPDX-License-Identifier: MIT */

/* ProcessVertices, and which parts of its destination it writes. */

#include "runtime/d3d9/resource.h"
#include "runtime/d3d9/shader.h"
#include "shader/sm1/sm1_code.h"

/* Whether the fixed pipeline works an output out, as opposed to copying it or having none. */
static bool
is_computed(const struct api9_state *state, const D3DVERTEXELEMENT9 *element)
{
   const DWORD *render = state->render;
   const UINT index = element->UsageIndex;
   const bool fogs = render[D3DRS_FOGENABLE] && render[D3DRS_FOGVERTEXMODE] != D3DFOG_NONE;

   switch (element->Usage) {
   case D3DDECLUSAGE_POSITION:
   case D3DDECLUSAGE_POSITIONT:
      return !index;
   case D3DDECLUSAGE_COLOR:
      return index
                ? index == 1 && (fogs || (render[D3DRS_LIGHTING] && render[D3DRS_SPECULARENABLE]))
                : render[D3DRS_LIGHTING];
   case D3DDECLUSAGE_TEXCOORD:
      return index < API9_STAGES &&
             (state->stage[index][D3DTSS_TEXCOORDINDEX] >= D3DTSS_TCI_CAMERASPACENORMAL ||
              state->stage[index][D3DTSS_TEXTURETRANSFORMFLAGS] != D3DTTFF_DISABLE);
   case D3DDECLUSAGE_FOG:
      return fogs;
   case D3DDECLUSAGE_PSIZE:
      return render[D3DRS_POINTSCALEENABLE];
   default:
      return false;
   }
}

/* How many coordinates the fixed pipeline gives a stage, or 0 if it has none for it. */
static UINT
count_coordinates(const struct api9_state *state, UINT stage)
{
   const DWORD source = state->stage[stage][D3DTSS_TEXCOORDINDEX];
   const DWORD count = state->stage[stage][D3DTSS_TEXTURETRANSFORMFLAGS] & ~D3DTTFF_PROJECTED;

   if (count >= D3DTTFF_COUNT1 && count <= D3DTTFF_COUNT4)
      return count;
   if (source >= D3DTSS_TCI_CAMERASPACENORMAL)
      return source >= D3DTSS_TCI_SPHEREMAP ? 2 : 3;

   for (UINT i = 0; i < state->declaration->count; i++) {
      const D3DVERTEXELEMENT9 *element = &state->declaration->elements[i];

      if (element->Usage == D3DDECLUSAGE_TEXCOORD && element->UsageIndex == source)
         return element->Type <= D3DDECLTYPE_FLOAT4 ? element->Type - D3DDECLTYPE_FLOAT1 + 1 : 4;
   }
   return 0;
}

/* Before model 3, an output's register says what it is. */
static bool
writes_output(const struct sm1_version *version, const struct sm1_instruction *instruction,
              UINT usage, UINT index)
{
   static const BYTE raster[] = {D3DDECLUSAGE_POSITION, D3DDECLUSAGE_FOG, D3DDECLUSAGE_PSIZE};
   const struct sm1_operand *destination = &instruction->destination;

   if (version->model == SM1_VS_3_0) {
      return instruction->form->opcode == SM1_DCL && destination->file == SM1_FILE_OUTPUT &&
             instruction->usage == usage && instruction->usage_index == index;
   }
   switch (destination->file) {
   case SM1_FILE_RASTER_OUT:
      return usage == raster[destination->index] && !index;
   case SM1_FILE_ATTRIBUTE_OUT:
      return usage == D3DDECLUSAGE_COLOR && index == destination->index;
   case SM1_FILE_OUTPUT:
      return usage == D3DDECLUSAGE_TEXCOORD && index == destination->index;
   default:
      return false;
   }
}

/* For each element, the components up to the last that the shader writes. */
static void
count_written(const struct api9_shader *shader, const struct api9_declaration *declaration,
              UINT *counts)
{
   struct cursor cursor = {.tokens = (const uint32_t *)shader->tokens,
                           .end = shader->size_B / sizeof(DWORD)};
   struct sm1_instruction instruction;
   struct error error;
   const struct sm1_version *version = sm1_version_from_token(cursor_read(&cursor), &error);

   while (sm1_decode(version, &cursor, &instruction, &error) &&
          instruction.form->opcode != SM1_END) {
      const UINT mask = instruction.destination.mask;

      for (UINT i = 0; i < declaration->count && mask; i++) {
         const D3DVERTEXELEMENT9 *element = &declaration->elements[i];
         const UINT usage =
            element->Usage == D3DDECLUSAGE_POSITIONT ? D3DDECLUSAGE_POSITION : element->Usage;

         if (writes_output(version, &instruction, usage, element->UsageIndex))
            counts[i] = API9_MAX(counts[i], 32u - __builtin_clz(mask));
      }
   }
}

/* "Fixed Function Vertex Processing", "ProcessVertices". A set of coordinates keeps the components
 * that nothing generates. */
static UINT
list_outputs(const struct api9_state *state, const struct api9_declaration *declaration,
             DWORD flags, D3DVERTEXELEMENT9 outputs[MAXD3DDECLLENGTH])
{
   const bool copies = !(flags & D3DPV_DONOTCOPYDATA);
   UINT count = 0, components[MAXD3DDECLLENGTH] = {0};

   if (state->vertex_shader && !copies)
      count_written(state->vertex_shader, declaration, components);

   for (UINT i = 0; i < declaration->count; i++) {
      D3DVERTEXELEMENT9 element = declaration->elements[i];

      if (!copies && !(state->vertex_shader ? components[i] : is_computed(state, &element)))
         continue;

      if (element.Usage == D3DDECLUSAGE_TEXCOORD && element.Type <= D3DDECLTYPE_FLOAT4) {
         if (!state->vertex_shader && element.UsageIndex < API9_STAGES)
            components[i] = count_coordinates(state, element.UsageIndex);
         if (components[i])
            element.Type = API9_MIN(element.Type, D3DDECLTYPE_FLOAT1 + components[i] - 1);
      }
      outputs[count++] = element;
   }
   return count;
}

static HRESULT WINAPI
Device_ProcessVertices(IDirect3DDevice9Ex *iface, UINT first_source, UINT first_destination,
                       UINT count, IDirect3DVertexBuffer9 *destination,
                       IDirect3DVertexDeclaration9 *layout, DWORD flags)
{
   API9_DEVICE_METHOD(iface);
   const struct api9_buffer *buffer = com_object_of(destination);
   struct api9_declaration *declaration = com_object_of(layout);

   if (!buffer || buffer->resource.child.device != device || (!declaration && !buffer->fvf))
      return api9_invalid(device, "the destination is missing, or has no FVF or declaration");

   HRESULT result = api9_draw_prepare(device);

   if (SUCCEEDED(result) && !declaration)
      result = api9_declaration_from_fvf(device, buffer->fvf, &declaration);
   if (FAILED(result) || !count)
      return result;

   D3DVERTEXELEMENT9 outputs[MAXD3DDECLLENGTH];
   WEFT9_VERTICES vertices = {first_source, count, (const D3DDDIVERTEXELEMENT *)outputs,
                              list_outputs(&device->state, declaration, flags, outputs),
                              .Stride = api9_declaration_stride_B(declaration)};

   if (((uint64_t)first_destination + count) * vertices.Stride > buffer->resource.size_B)
      return api9_invalid(device, "%u vertices from %u leave the buffer", count, first_destination);
   if (declaration->count && !vertices.NumElements)
      return D3D_OK;

   result = IDirect3DVertexBuffer9_Lock(destination, first_destination * vertices.Stride,
                                        count * vertices.Stride, &vertices.pOutput, 0);
   if (SUCCEEDED(result)) {
      result = device->extension->pfnProcessVertices(device->handle, &vertices);
      IDirect3DVertexBuffer9_Unlock(destination);
   }
   return FAILED(result) ? api9_result(device, result)
                         : api9_clip_status_update(device, first_source, count);
}

API9_ADD(ProcessVertices);
