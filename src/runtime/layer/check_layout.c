/* SPDX-License-Identifier: MIT */

/* Creating input layouts. */

#include "runtime/layer/shader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/name.h"

#define MAX_ELEMENTS 32

static void
check_against_earlier(const D3D11_INPUT_ELEMENT_DESC *descs, UINT i)
{
   const D3D11_INPUT_ELEMENT_DESC *e = &descs[i];

   for (const D3D11_INPUT_ELEMENT_DESC *other = descs; other < e; other++) {
      const int j = (int)(other - descs);

      CHECK(!other->SemanticName || other->SemanticIndex != e->SemanticIndex ||
               !name_equal(other->SemanticName, e->SemanticName),
            CREATEINPUTLAYOUT_DUPLICATESEMANTIC, NULL,
            "elements %d and %u are both %s%u. Give one another SemanticIndex", j, i,
            e->SemanticName, e->SemanticIndex);
      if (other->InputSlot == e->InputSlot &&
          CHECK(other->InputSlotClass == e->InputSlotClass,
                CREATEINPUTLAYOUT_INVALIDSLOTCLASSCHANGE, NULL,
                "elements %d and %u share a slot, so they need one InputSlotClass", j, i))
         CHECK(other->InstanceDataStepRate == e->InstanceDataStepRate,
               CREATEINPUTLAYOUT_INVALIDSTEPRATECHANGE, NULL,
               "elements %d and %u share a slot, so they need one InstanceDataStepRate", j, i);
   }
}

static void
check_element(struct d3d11_device *device, const D3D11_INPUT_ELEMENT_DESC *descs, UINT i)
{
   const D3D11_INPUT_ELEMENT_DESC *e = &descs[i];
   const struct format *format = format_get(FORMAT_DXGI, e->Format);

   if (!CHECK(e->SemanticName, CREATEINPUTLAYOUT_NULLSEMANTIC, NULL, "element %u needs a name", i))
      return;

   const size_t length = strlen(e->SemanticName);

   CHECK(!length || !strchr("0123456789", e->SemanticName[length - 1]),
         CREATEINPUTLAYOUT_TRAILING_DIGIT_IN_SEMANTIC, NULL,
         "the name %s ends with a number, which belongs in SemanticIndex", e->SemanticName);
   CHECK_ID(layer_format(device, e->Format).support & D3D11_FORMAT_SUPPORT_IA_VERTEX_BUFFER ||
               (format->name && d3d11_is_level_9(device)),
            format->name ? ID(CREATEINPUTLAYOUT_INCOMPATIBLEFORMAT)
                         : ID(CREATEINPUTLAYOUT_INVALIDFORMAT),
            NULL, "element %u is %s, and needs a format with the support IA_VERTEX_BUFFER", i,
            FORMAT(e->Format));
   CHECK(e->InputSlot < D3D11_VERTEX_SLOTS, CREATEINPUTLAYOUT_INVALIDSLOT, NULL,
         "element %u is in slot %u, and slots end at 31", i, e->InputSlot);
   CHECK((UINT)e->InputSlotClass <= D3D11_INPUT_PER_INSTANCE_DATA,
         CREATEINPUTLAYOUT_INVALIDINPUTSLOTCLASS, NULL,
         "element %u has class %u, which is not a D3D11_INPUT_CLASSIFICATION", i,
         e->InputSlotClass);
   CHECK(e->InputSlotClass || !e->InstanceDataStepRate, CREATEINPUTLAYOUT_STEPRATESLOTCLASSMISMATCH,
         NULL, "element %u is for each vertex, so its InstanceDataStepRate must be 0", i);
   check_against_earlier(descs, i);
}

static void
add_to_slot(struct layer_layout *facts, const D3D11_INPUT_ELEMENT_DESC *e, UINT end_B,
            UINT alignment_B)
{
   struct layer_vertex_slot *slot = facts->slots;

   while (slot < facts->slots + facts->slot_count && slot->number != e->InputSlot)
      slot++;
   if (slot == facts->slots + facts->slot_count) {
      *slot =
         (struct layer_vertex_slot){e->InputSlot, 0, 1, e->InstanceDataStepRate, e->InputSlotClass};
      facts->slot_count++;
   }
   slot->end_B = end_B > slot->end_B ? end_B : slot->end_B;
   slot->alignment_B = alignment_B > slot->alignment_B ? alignment_B : slot->alignment_B;
}

/* The layout's outputs are the inputs that it was created for, and feeds. */
static struct layer_layout *
describe(struct d3d11_child *layout, const D3D11_INPUT_ELEMENT_DESC *descs, UINT count,
         const struct signature *inputs)
{
   struct layer_layout *facts = calloc(1, sizeof(*facts) + count * sizeof(*facts->elements));
   UINT ends_B[D3D11_VERTEX_SLOTS] = {0};

   for (UINT i = 0; facts && i < count; i++) {
      const D3D11_INPUT_ELEMENT_DESC *e = &descs[i];
      const struct signature_element *input =
         d3d11_signature_find(inputs, e->SemanticName, e->SemanticIndex, 0);
      const char *given = layer_numbers(layer_format(layout->device, e->Format).type);

      d3d11_layout_place(e, ends_B);
      if (!input || layer_is_generated(input, D3D11_STAGE_VS))
         continue;
      CHECK(given == layer_signature_numbers(input->type), CREATEINPUTLAYOUT_TYPE_MISMATCH, layout,
            "%s%u is %s, which gives %s, but the shader takes its bits for %s", e->SemanticName,
            e->SemanticIndex, FORMAT(e->Format), given, layer_signature_numbers(input->type));
      facts->elements[facts->outputs.count++] = *input;
      add_to_slot(facts, e, ends_B[e->InputSlot], d3d11_layout_alignment_B(e));
   }
   if (facts)
      facts->outputs.elements = facts->elements;
   return facts;
}

static HRESULT WINAPI
CreateInputLayout(struct d3d11_port *port, const D3D11_INPUT_ELEMENT_DESC *descs, UINT count,
                  const void *code, SIZE_T size_B, void **out)
{
   if (CHECK(descs, CREATEINPUTLAYOUT_NULLDESC, NULL, "the list of elements must not be null") &&
       CHECK(count <= MAX_ELEMENTS, CREATEINPUTLAYOUT_TOOMANYELEMENTS, NULL,
             "%u elements are more than 32", count)) {
      CHECK(count, CREATEINPUTLAYOUT_EMPTY_LAYOUT, NULL,
            "there are no elements. A shader with no inputs needs no layout");
      for (UINT i = 0; i < count; i++)
         check_element(port->device, descs, i);
   }
   SUSPECT(CREATEINPUTLAYOUT_UNPARSEABLEINPUTSIGNATURE, NULL);

   const HRESULT result = NEXT(device, CreateInputLayout, descs, count, code, size_B, out);
   struct signature *signatures = NULL;

   if (result == S_OK)
      d3d11_signatures_read(__func__, code, size_B, &signatures);
   if (signatures) {
      struct d3d11_child *layout = com_object_of(*out);

      layer_record_of(layout)->facts = describe(layout, descs, count, &signatures[SIGNATURE_INPUT]);
   }
   free(signatures);
   return result;
}

void
layer_add_layout_checks(struct d3d11_methods *checks)
{
   BOTH(device, CreateInputLayout);
}
