/* SPDX-License-Identifier: MIT */

/* Stream output declarations: the program names semantics, and the driver wants registers. */

#include "runtime/d3d10_11/shader.h"

#include "runtime/layer/layer.h"

#define SLOTS       D3D11_SO_BUFFER_SLOT_COUNT
#define MAX_ENTRIES (D3D11_SO_STREAM_COUNT * D3D11_SO_OUTPUT_COMPONENT_COUNT)
#define REGISTERS   32

#define FAULT(name, value) LAYER_FAULT(CREATEGEOMETRYSHADERWITHSTREAMOUTPUT_##name, value)

struct declaration {
   D3D11DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY entries[MAX_ENTRIES];
   UINT count;
   BYTE written[D3D11_SO_STREAM_COUNT][REGISTERS];
   struct {
      UINT elements, gaps;
   } slots[SLOTS];
};

static bool
append(struct declaration *out, const D3D11_SO_DECLARATION_ENTRY *entry, UINT number, BYTE mask,
       struct error *error)
{
   if (out->count == MAX_ENTRIES)
      return FAULT(DECLTOOCOMPLEX,
                   error_set(error, "the declaration has more than %u entries", MAX_ENTRIES));
   out->entries[out->count++] =
      (D3D11DDIARG_STREAM_OUTPUT_DECLARATION_ENTRY){entry->Stream, entry->OutputSlot, number, mask};
   return true;
}

static bool
add_gap(struct declaration *out, const D3D11_SO_DECLARATION_ENTRY *entry, struct error *error)
{
   if (entry->SemanticIndex || entry->StartComponent)
      return FAULT(INVALIDGAPDEFINITION,
                   error_set(error, "a gap has neither a semantic index nor a start component"));

   out->slots[entry->OutputSlot].gaps++;
   for (int left = entry->ComponentCount; left > 0; left -= 4) {
      if (!append(out, entry, D3D10_SO_DDI_REGISTER_INDEX_DENOTING_GAP,
                  left < 4 ? (1 << left) - 1 : 0xf, error))
         return false;
   }
   return true;
}

static bool
add_entry(struct declaration *out, const struct signature *outputs,
          const D3D11_SO_DECLARATION_ENTRY *entry, struct error *error)
{
   if (entry->Stream >= D3D11_SO_STREAM_COUNT)
      return FAULT(INVALIDSTREAM, error_set(error, "stream %u is not from 0 to 3", entry->Stream));
   if (entry->OutputSlot >= SLOTS)
      return FAULT(INVALIDOUTPUTSLOT,
                   error_set(error, "slot %u is not from 0 to 3", entry->OutputSlot));
   if (!entry->ComponentCount)
      return FAULT(INVALIDCOMPONENTCOUNT, error_set(error, "an entry has no components"));
   if (!entry->SemanticName)
      return add_gap(out, entry, error);

   const struct signature_element *element =
      d3d11_signature_find(outputs, entry->SemanticName, entry->SemanticIndex, entry->Stream);

   if (!element || element->number >= REGISTERS || !element->mask)
      return FAULT(MISSINGSEMANTIC, error_set(error, "stream %u has no output %s%u", entry->Stream,
                                              entry->SemanticName, entry->SemanticIndex));
   if (entry->StartComponent + entry->ComponentCount > __builtin_popcount(element->mask & 0xf))
      return FAULT(MASKMISMATCH, error_set(error, "%s%u has fewer components", entry->SemanticName,
                                           entry->SemanticIndex));

   /* Components count from the element's first, wherever that is in the register. */
   const BYTE mask = ((1 << entry->ComponentCount) - 1)
                     << (entry->StartComponent + __builtin_ctz(element->mask));
   BYTE *written = &out->written[entry->Stream][element->number];

   if (*written & mask)
      return FAULT(REPEATEDOUTPUT, error_set(error, "%s%u is declared twice", entry->SemanticName,
                                             entry->SemanticIndex));
   *written |= mask;
   out->slots[entry->OutputSlot].elements++;
   return append(out, entry, element->number, mask, error);
}

static bool
check_slots(const struct declaration *out, const struct d3d11_stream_output *desc, bool is_d3d10,
            struct error *error)
{
   UINT most = 0, beyond_first = 0;

   for (UINT i = 0; i < SLOTS; i++) {
      const UINT entries = out->slots[i].elements + out->slots[i].gaps;

      if (entries && !out->slots[i].elements)
         return FAULT(CANTHAVEONLYGAPS, error_set(error, "slot %u has nothing but gaps", i));
      if (entries && desc->stride_count && (i >= desc->stride_count || !desc->strides_B[i]))
         return error_set(error, "slot %u has no stride", i);
      most = entries > most ? entries : most;
      beyond_first += i ? entries : 0;
   }
   if (is_d3d10 && beyond_first && most > 1)
      return FAULT(
         ONLYONEELEMENTPERSLOT,
         error_set(error, "below feature level 11_0, several slots take one element each"));
   return true;
}

static bool
declare(struct declaration *out, const struct signature *outputs,
        const struct d3d11_stream_output *desc, bool is_d3d10, struct error *error)
{
   if (!desc->entries != !desc->entry_count || (desc->stride_count && !desc->strides_B))
      return FAULT(INVALIDNUMENTRIES, error_set(error, "a list is null or empty, but not both"));
   if (is_d3d10 && desc->rasterized_stream)
      return FAULT(UNEXPECTEDSTREAMS,
                   error_set(error, "below feature level 11_0 there is one stream"));
   if (is_d3d10 && desc->stride_count > (desc->entries ? 1 : 0))
      return FAULT(
         OUTPUTSTREAMSTRIDEUNUSED,
         error_set(error,
                   "below feature level 11_0 only a declaration has a stride, and just one"));

   for (UINT i = 0; i < desc->entry_count; i++) {
      if (!add_entry(out, outputs, &desc->entries[i], error))
         return false;
   }
   return check_slots(out, desc, is_d3d10, error);
}

HRESULT
d3d11_stream_output_create(struct d3d11_child *shader, const UINT *tokens,
                           const struct signature *outputs, const struct d3d11_stream_output *desc)
{
   static const char method[] = "CreateGeometryShaderWithStreamOutput";
   const struct d3d11_device *device = shader->device;
   struct declaration declaration = {0};
   struct error error;

   if (!desc->entry_count && tokens[0] >> 16 != D3D11_STAGE_GS)
      return FAULT(EXPECTEDDECL,
                   com_reject(E_INVALIDARG, method,
                              "with no geometry shader, the declaration cannot be empty"));
   if (!declare(&declaration, outputs, desc, device->level < D3D_FEATURE_LEVEL_11_0, &error))
      return com_reject(E_INVALIDARG, method, "%s", error.message);

   const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT args = {
      tokens,          declaration.entries, declaration.count,
      desc->strides_B, desc->stride_count,  desc->rasterized_stream};

   shader->handle = weft_d3d11_create_stream_output_shader(device->driver, &args).pDrvPrivate;
   return shader->handle ? S_OK : d3d11_driver_failed(method);
}
