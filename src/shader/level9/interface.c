/* SPDX-License-Identifier: MIT */

/* The declarations, and what enters and leaves the main routine. */

#include "shader/level9/translator.h"

#include "shader/sm4/tokens.h"

#define MASK_ZW 0xc

/*
 * Model 2 numbers the registers that are not the position from 0. A pair that is packed in z and w
 * has them the other way round, since ps_2_0 can swizzle it only by .wzyx.
 */
static void
find_varyings(struct level9_translator *t, const struct signature *signature)
{
   unsigned count = 0;

   for (unsigned number = 0; number < SHADER_REGISTERS; number++) {
      struct level9_varying varying = {number, 0, "xyzw"};

      for (unsigned i = 0; i < signature->count; i++) {
         const struct signature_element *element = &signature->elements[i];

         if (element->number != number)
            continue;
         if (element->system_value == SM4_SV_POSITION)
            t->position = number;
         else
            varying.mask |= element->mask & SM1_MASK_ALL;
         if (element->mask == MASK_ZW)
            varying.swizzle = "xywz";
      }
      if (varying.mask && count < LEVEL9_COORDINATES)
         t->varyings[count++] = varying;
   }
}

static void
declare_constants(struct level9_translator *t)
{
   for (unsigned buffer = 0; buffer < SHADER_CONSTANT_BUFFERS; buffer++) {
      unsigned end = 0;

      for (const struct level9_constants *row = t->constants;
           row < t->constants + t->constant_count; row++) {
         if (row->buffer == buffer && row->first + row->count > (int)end)
            end = row->first + row->count;
      }
      for (unsigned i = 0; i < LEVEL9_SLOTS; i++) {
         if (t->mapped_loops & 1u << i && t->loops[i].buffer == buffer && t->loops[i].vector >= end)
            end = t->loops[i].vector + 1;
      }
      if (end)
         buffer_printf(&t->text, "dcl_constantbuffer cb%u[%u], %sIndexed\n", buffer, end,
                       t->indexes_floats ? "dynamic" : "immediate");
   }
   if (!t->indexes_floats)
      return;

   /* The zeros at the end are for every index past the definitions. */
   buffer_printf(&t->text, "dcl_immediateConstantBuffer {");
   for (unsigned i = 0; i < t->defined_floats; i++) {
      const uint32_t *value = t->floats[i].value;

      buffer_printf(&t->text, "{0x%08x, 0x%08x, 0x%08x, 0x%08x}, ", value[0], value[1], value[2],
                    value[3]);
   }
   buffer_printf(&t->text, "{0, 0, 0, 0}}\n");
}

static void
declare_samplers(struct level9_translator *t)
{
   static const char *const dimensions[16] = {[2] = "2d", "cube", "3d"};
   bool has_texture[SHADER_VIEWS] = {0}, has_sampler[SHADER_SAMPLERS] = {0};

   for (unsigned i = 0; i < LEVEL9_SLOTS; i++) {
      const struct level9_sampler *row = &t->samplers[i];

      if (!(t->mapped_samplers & 1u << i) || !dimensions[t->dimensions[i]])
         continue;
      if (!has_sampler[row->sampler])
         level9_emit(t, "dcl_sampler s%u, mode_%s", row->sampler,
                     t->comparison_samplers & 1u << row->sampler ? "comparison" : "default");
      if (!has_texture[row->texture])
         level9_emit(t, "dcl_resource_texture%s (float,float,float,float) t%u",
                     dimensions[t->dimensions[i]], row->texture);
      has_sampler[row->sampler] = has_texture[row->texture] = true;
   }
}

/* Writes either the declarations or the instructions, which have to stay apart. */
static void
emit_inputs(struct level9_translator *t, const struct signature *signature, bool declares)
{
   for (unsigned i = 0; i < LEVEL9_COORDINATES; i++) {
      const struct level9_varying *varying = &t->varyings[i];

      if (!(t->coordinates & 1u << i) || !varying->mask)
         continue;
      if (declares)
         level9_emit(t, "dcl_input_ps linear %sv%u.%s", t->centroids & 1u << i ? "centroid " : "",
                     varying->number, level9_mask(varying->mask).text);
      else
         level9_emit(t, "mov r%u.%s, v%u.%s", LEVEL9_TEMP_COORDINATE + i,
                     level9_mask(varying->mask).text, varying->number, varying->swizzle);
   }

   for (unsigned i = 0; i < LEVEL9_SLOTS; i++) {
      const char *conversion = "mov";

      for (unsigned j = 0; j < signature->count; j++) {
         const struct signature_element *element = &signature->elements[j];

         if (element->number == t->input_registers[i] && element->type != SIGNATURE_FLOAT)
            conversion = element->type == SIGNATURE_INT ? "itof" : "utof";
      }
      if (t->inputs & 1u << i && declares)
         level9_emit(t, "dcl_input v%u.xyzw", t->input_registers[i]);
      else if (t->inputs & 1u << i)
         level9_emit(t, "%s r%u, v%u", conversion, LEVEL9_TEMP_INPUT + i, t->input_registers[i]);
   }
}

static void
emit_output(struct level9_translator *t, bool declares, const struct level9_varying *output,
            unsigned temp)
{
   if (declares)
      level9_emit(t, "dcl_output o%u.%s", output->number, level9_mask(output->mask).text);
   else
      level9_emit(t, "mov o%u.%s, r%u.%s", output->number, level9_mask(output->mask).text, temp,
                  output->swizzle);
}

static void
emit_outputs(struct level9_translator *t, bool declares)
{
   for (unsigned i = 0; i < LEVEL9_COORDINATES; i++) {
      if (t->colors & 1u << i)
         emit_output(t, declares, &(struct level9_varying){i, SM1_MASK_ALL, "xyzw"},
                     LEVEL9_TEMP_COLOR + i);
      if (!t->is_pixel && t->varyings[i].mask)
         emit_output(t, declares, &t->varyings[i], LEVEL9_TEMP_COORDINATE + i);
   }

   if (t->writes_depth && declares)
      buffer_printf(&t->text, "dcl_output oDepth\n");
   else if (t->writes_depth)
      buffer_printf(&t->text, "mov oDepth, r%u.x\n", LEVEL9_TEMP_POSITION);
   else if (!t->is_pixel && declares)
      level9_emit(t, "dcl_output_siv o%u.xyzw, position", t->position);
   else if (!t->is_pixel)
      level9_emit(t, "mov o%u, r%u", t->position, LEVEL9_TEMP_POSITION);
}

void
level9_begin_main(struct level9_translator *t, const struct signature *signatures)
{
   find_varyings(t, &signatures[t->is_pixel ? SIGNATURE_INPUT : SIGNATURE_OUTPUT]);
   level9_emit(t, "%cs_4_0", t->is_pixel ? 'p' : 'v');
   declare_constants(t);
   declare_samplers(t);
   emit_inputs(t, &signatures[SIGNATURE_INPUT], true);
   emit_outputs(t, true);
   level9_emit(t, "dcl_temps %u", LEVEL9_TEMP_LOOP + t->loop_count);
   emit_inputs(t, &signatures[SIGNATURE_INPUT], false);
}

void
level9_end_main(struct level9_translator *t)
{
   emit_outputs(t, false);
   level9_emit(t, "ret");
}
