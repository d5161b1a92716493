/* SPDX-License-Identifier: MIT */

/* Input layouts: the program names semantics, and the driver wants registers. */

#include "runtime/d3d10_11/format.h"
#include "runtime/d3d10_11/level.h"
#include "runtime/d3d10_11/shader.h"

#include <stdlib.h>

#include "base/name.h"
#include "runtime/layer/layer.h"

#define SLOTS    D3D11_IA_VERTEX_INPUT_RESOURCE_SLOT_COUNT
#define ELEMENTS 32

static const struct com_class class = {
   "input layout",
   (const struct com_interface[]){D3D11_ROWS(InputLayout), D3D11_ROWS(DeviceChild), {0}},
   d3d11_child_destroy,
};

UINT
d3d11_layout_alignment_B(const D3D11_INPUT_ELEMENT_DESC *desc)
{
   const UINT size_B = d3d11_format_block(desc->Format).size_B;

   return size_B < 4 ? size_B : 4;
}

UINT
d3d11_layout_place(const D3D11_INPUT_ELEMENT_DESC *desc, UINT *ends_B)
{
   const UINT alignment_B = d3d11_layout_alignment_B(desc);
   const UINT offset_B =
      desc->AlignedByteOffset == D3D11_APPEND_ALIGNED_ELEMENT
         ? (ends_B[desc->InputSlot] + alignment_B - 1) / alignment_B * alignment_B
         : desc->AlignedByteOffset;

   ends_B[desc->InputSlot] = offset_B + d3d11_format_block(desc->Format).size_B;
   return offset_B;
}

static bool
place(const D3D11_INPUT_ELEMENT_DESC *descs, UINT index, UINT *ends_B, UINT *offset_B,
      struct error *error)
{
   const D3D11_INPUT_ELEMENT_DESC *desc = &descs[index];
   const UINT alignment_B = d3d11_layout_alignment_B(desc);

   if (!desc->SemanticName || desc->InputSlot >= SLOTS)
      return error_set(error, "element %u has no name, or its slot does not exist", index);
   for (UINT i = 0; i < index; i++) {
      if (descs[i].InputSlot == desc->InputSlot && descs[i].InputSlotClass != desc->InputSlotClass)
         return error_set(error, "slot %u has both vertices and instances", desc->InputSlot);
   }

   *offset_B = d3d11_layout_place(desc, ends_B);
   return *offset_B % alignment_B == 0 ||
          LAYER_FAULT(
             CREATEINPUTLAYOUT_INVALIDALIGNMENT,
             error_set(error, "element %u is not aligned to %u bytes", index, alignment_B));
}

static bool
is_generated(const struct signature_element *input)
{
   return input->system_value == D3D10_SB_NAME_VERTEX_ID ||
          input->system_value == D3D10_SB_NAME_INSTANCE_ID ||
          input->system_value == D3D10_SB_NAME_PRIMITIVE_ID;
}

/* These need no element, even where the signature is of a stage that passes them on. */
static bool
is_optional(const struct signature_element *input)
{
   return is_generated(input) || name_equal(input->name, "SV_InstanceID") ||
          name_equal(input->name, "SV_VertexID");
}

static bool
link_elements(const D3D11_INPUT_ELEMENT_DESC *descs, UINT count, const struct signature *inputs,
              D3D10DDIARG_INPUT_ELEMENT_DESC *out, struct error *error)
{
   bool fed[SIGNATURE_MAX_ELEMENTS] = {0};
   UINT ends_B[SLOTS] = {0};

   if (!descs || count > ELEMENTS)
      return error_set(error, "the elements are null, or more than %u", ELEMENTS);

   for (UINT i = 0; i < count; i++) {
      const D3D11_INPUT_ELEMENT_DESC *desc = &descs[i];
      UINT offset_B = 0;

      if (!place(descs, i, ends_B, &offset_B, error))
         return false;

      const struct signature_element *input =
         d3d11_signature_find(inputs, desc->SemanticName, desc->SemanticIndex, 0);

      if (input && fed[input - inputs->elements])
         return error_set(error, "%s%u is given twice", desc->SemanticName, desc->SemanticIndex);
      if (input)
         fed[input - inputs->elements] = true;
      out[i] = (D3D10DDIARG_INPUT_ELEMENT_DESC){
         .InputSlot = desc->InputSlot,
         .AlignedByteOffset = offset_B,
         .Format = desc->Format,
         .InputSlotClass = (D3D10_DDI_INPUT_CLASSIFICATION)desc->InputSlotClass,
         .InstanceDataStepRate = desc->InstanceDataStepRate,
         .InputRegister = input && !is_generated(input) ? input->number : UINT32_MAX,
      };
   }

   for (unsigned i = 0; i < inputs->count; i++) {
      const struct signature_element *input = &inputs->elements[i];

      if (!fed[i] && !is_optional(input))
         return LAYER_FAULT(
            CREATEINPUTLAYOUT_MISSINGELEMENT,
            error_set(error, "no element gives the shader's %s%u", input->name, input->index));
   }
   return true;
}

static HRESULT WINAPI
CreateInputLayout(struct d3d11_port *port, const D3D11_INPUT_ELEMENT_DESC *descs, UINT count,
                  const void *code, SIZE_T size_B, void **out)
{
   D3D10DDIARG_INPUT_ELEMENT_DESC elements[ELEMENTS];
   struct signature *signatures;
   struct error error;
   const HRESULT result = d3d11_signatures_read(__func__, code, size_B, &signatures);

   d3d11_clear_result(out);
   if (!signatures)
      return result;

   const bool linked = link_elements(descs, count, &signatures[SIGNATURE_INPUT], elements, &error);

   free(signatures);
   if (!linked)
      return com_reject(E_INVALIDARG, __func__, "%s", error.message);

   const char *fault = d3d11_level_check_layout(port->device, descs, count);

   if (fault)
      return com_reject(E_INVALIDARG, __func__, "%s", fault);

   const D3D10DDIARG_CREATEELEMENTLAYOUT args = {elements, count};
   struct d3d11_child *layout = d3d11_child_create(port->device, sizeof(*layout), &class,
                                                   &d3d11_child_vtable, &d3d10_child_vtable);

   if (!layout)
      return E_OUTOFMEMORY;
   return d3d11_child_finish(port, __func__, layout,
                             weft_create_element_layout(port->device->driver, &args).pDrvPrivate,
                             out);
}

D3D11_BOTH(device, CreateInputLayout);
