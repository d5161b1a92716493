/* SPDX-License-Identifier: MIT */

/*
 * Each instruction's result, through the driver. All of a table's cases go into one shader, which
 * chooses by the pixel's position. NIR's constant folding and the generated code are separate
 * implementations, so the operands are given as literals, from memory, and some of each.
 */

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "shader/buffer.h"
#include "shader/lexer.h"
#include "support/fixture.h"

#define OPERANDS 3

struct instruction_case {
   const char *code, *operands[OPERANDS], *expected;
   float tolerance;
};

#include "shader/instruction_cases.h"

union vector {
   uint32_t bits[4];
   float values[4];
};

/* Returns a mask of the components that were written "nan". */
static unsigned
parse_vector(const char *text, union vector *vector)
{
   struct error error;
   struct lexer lexer;
   unsigned nans = 0;

   *vector = (union vector){0};
   lexer_init(&lexer, text ? text : "", text ? strlen(text) : 0, &error);
   for (unsigned i = 0; i < 4 && lexer_peek(&lexer) != '\n'; i++) {
      nans |= (lexer_peek(&lexer) == 'n') << i;
      assert_true(lexer_literal(&lexer, &vector->bits[i]));
      lexer_accept(&lexer, ',');
   }
   return nans;
}

static void
print_vector(struct buffer *text, const char *before, const char *vector_text, const char *after)
{
   union vector v;

   parse_vector(vector_text, &v);
   buffer_printf(text, "%s%#x, %#x, %#x, %#x%s", before, v.bits[0], v.bits[1], v.bits[2], v.bits[3],
                 after);
}

static void
set_cases_shader(const char *model, const struct instruction_case *cases, size_t count,
                 unsigned operands_in_memory)
{
   struct buffer text = {0};

   buffer_printf(&text, "%s\ndcl_immediateConstantBuffer {\n", model);
   for (size_t i = 0; i < count * OPERANDS; i++)
      print_vector(&text, "{", cases[i / OPERANDS].operands[i % OPERANDS], "},\n");
   buffer_printf(&text, "}\n"
                        "dcl_constantbuffer cb1[2], dynamicIndexed\n"
                        "dcl_constantbuffer cb2[1], immediateIndexed\n"
                        "dcl_input_ps_siv linear noperspective v0.xy, position\n"
                        "dcl_output o0\n"
                        "dcl_temps 6\n"
                        "dcl_indexableTemp x0[4], 4\n"
                        "ftou r5.x, v0.x\n"
                        "ushr r5.x, r5.x, l(1)\n"
                        "switch r5.x\n");

   for (size_t i = 0; i < count; i++) {
      buffer_printf(&text, "case l(%zu)\nmov r0, l(0)\nmov r4, l(0)\n", i);
      for (unsigned k = 0; k < OPERANDS; k++) {
         buffer_printf(&text, "mov r%u, ", k + 1);
         if (k < operands_in_memory)
            buffer_printf(&text, "icb[%zu]\n", i * OPERANDS + k);
         else
            print_vector(&text, "l(", cases[i].operands[k], ")\n");
      }
      buffer_printf(&text, "%s\nmov o0, r0\nbreak\n", cases[i].code);
   }

   buffer_printf(&text, "endswitch\nret\n%s", subroutines);
   set_shader(text.data);
   free(text.data);
}

static bool
check_case(const struct instruction_case *test, const union vector *actual)
{
   union vector expected;
   unsigned nans = parse_vector(test->expected, &expected);
   bool right = true;

   for (unsigned i = 0; i < 4; i++) {
      float error = fabsf(actual->values[i] - expected.values[i]);

      if (nans & 1 << i)
         right &= isnan(actual->values[i]) != 0;
      else if (test->tolerance > 0)
         right &= error <= test->tolerance * fmaxf(1, fabsf(expected.values[i]));
      else
         right &= actual->bits[i] == expected.bits[i];
   }

   if (!right)
      print_error("# %.*s of %s gave %#x, %#x, %#x, %#x, not %s\n", (int)strcspn(test->code, "\n"),
                  test->code, test->operands[0], actual->bits[0], actual->bits[1], actual->bits[2],
                  actual->bits[3], test->expected);
   return right;
}

/* Each case has a quad of pixels, for the sake of derivatives. */
static void
run_cases(const char *model, const struct instruction_case *cases, size_t count,
          unsigned operands_in_memory)
{
   static const uint32_t constants[] = {1, 2, 3, 4, 5, 6, 7, 8};
   const DXGI_FORMAT format = DXGI_FORMAT_R32G32B32A32_UINT;
   D3D10DDI_HRESOURCE buffer = new_buffer_of(D3D10_DDI_BIND_CONSTANT_BUFFER, constants);
   D3D10DDI_HRESOURCE results = new_resource(.format = format, .width = 2 * count, .height = 2,
                                             .bind = D3D10_DDI_BIND_RENDER_TARGET);
   D3D10DDI_HRESOURCE staging =
      new_resource(.format = format, .width = 2 * count, .height = 2,
                   .usage = D3D10_DDI_USAGE_STAGING, .cpu_access = D3D10_DDI_CPU_ACCESS_READ);
   D3D10DDI_MAPPED_SUBRESOURCE mapped;
   unsigned wrong = 0;

   DDI11(PsSetConstantBuffers, 1, 1, &buffer, NULL, NULL);
   set_target(new_target_view(results, format), (D3D10DDI_HDEPTHSTENCILVIEW){0});
   set_viewport(0, 0, 2.0f * (float)count, 2);
   set_cases_shader(model, cases, count, operands_in_memory);
   draw_screen();

   DDI(ResourceCopy, staging, results);
   DDI(StagingResourceMap, staging, 0, D3D10_DDI_MAP_READ, 0, &mapped);
   const union vector *bottom_row = (const void *)((const char *)mapped.pData + mapped.RowPitch);
   for (size_t i = 0; i < count; i++)
      wrong += !check_case(&cases[i], &bottom_row[2 * i + 1]);
   assert_int_equal(wrong, 0);
}

D3D11_TEST(model_4_from_memory)
{
   run_cases("ps_4_0", model_4_cases, COUNT(model_4_cases), OPERANDS);
}

D3D11_TEST(model_4_from_memory_and_literals)
{
   run_cases("ps_4_0", model_4_cases, COUNT(model_4_cases), 1);
}

D3D11_TEST(model_4_from_literals)
{
   run_cases("ps_4_0", model_4_cases, COUNT(model_4_cases), 0);
}

D3D11_TEST(model_5_from_memory)
{
   run_cases("ps_5_0", model_5_cases, COUNT(model_5_cases), OPERANDS);
}

D3D11_TEST(model_5_from_memory_and_literals)
{
   run_cases("ps_5_0", model_5_cases, COUNT(model_5_cases), 1);
}

D3D11_TEST(model_5_from_literals)
{
   run_cases("ps_5_0", model_5_cases, COUNT(model_5_cases), 0);
}
