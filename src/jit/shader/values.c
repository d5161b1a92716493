/* SPDX-License-Identifier: MIT */

/* NIR's values and our own variables. */

#include "jit/shader/translator.h"

LLVMTypeRef
lanes_type(const struct translator *t, unsigned bits)
{
   return LLVMVectorType(ir_int_type(t->g, bits), JIT_LANES);
}

ir_value
to_lanes(const struct translator *t, ir_value value)
{
   return ir_repeat(t->g, value, JIT_LANES);
}

struct slot
slot_create(struct translator *t, LLVMTypeRef type, bool outlasts_pause)
{
   if (!outlasts_pause)
      return (struct slot){type, ir_variable(t->g, type)};

   const unsigned size_B = LLVMStoreSizeOfType(t->g->target, type);
   const struct slot slot = {type, NULL, align(t->frame_B, MIN2(size_B, 64))};

   t->frame_B = slot.offset_B + size_B;
   return slot;
}

ir_value
slot_address(const struct translator *t, const struct slot *slot)
{
   return slot->variable ? slot->variable : ir_at(t->g, t->frame, slot->offset_B);
}

ir_value
slot_load(const struct translator *t, const struct slot *slot)
{
   return ir_load(t->g, slot->type, slot_address(t, slot));
}

void
slot_store(const struct translator *t, const struct slot *slot, ir_value value)
{
   if (LLVMGetTypeKind(slot->type) == LLVMVectorTypeKind)
      value = to_lanes(t, value);
   ir_store(t->g, value, slot_address(t, slot));
}

ir_value
source_int(const struct translator *t, nir_src source, unsigned component)
{
   const struct definition *definition = &t->definitions[source.ssa->index];

   return definition->kept[component].type ? slot_load(t, &definition->kept[component])
                                           : definition->values[component];
}

ir_value
source_float(const struct translator *t, nir_src source, unsigned component)
{
   return ir_convert(t->g, LLVMBitCast, source_int(t, source, component),
                     source.ssa->bit_size == 64 ? LLVMDoubleTypeInContext(t->g->context)
                                                : ir_float_type(t->g));
}

void
value_define(struct translator *t, nir_def *def, unsigned component, ir_value value)
{
   struct definition *definition = &t->definitions[def->index];

   value = ir_convert(t->g, LLVMBitCast, value, ir_int_type(t->g, def->bit_size));
   definition->values[component] = value;
   if (definition->outlasts_pause && !LLVMIsConstant(value)) {
      definition->kept[component] = slot_create(t, LLVMTypeOf(value), true);
      slot_store(t, &definition->kept[component], value);
   }
}

void
value_define_all(struct translator *t, nir_def *def, const ir_value *values)
{
   for (unsigned i = 0; i < def->num_components; i++)
      value_define(t, def, i, values[i]);
}

ir_value
effective_lanes(const struct translator *t)
{
   return ir_and(t->g, slot_load(t, &t->running), slot_load(t, &t->effective));
}
