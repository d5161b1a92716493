/* SPDX-License-Identifier: MIT */

/* What the default Direct3D 10 and 11 pipeline cases contain, against the caps. Nothing is drawn.
 */

#include <stdlib.h>
#include <string.h>
#include <weft/weft_d3d11.h>

#include "conformance/distinct.h"
#include "conformance/pipeline/d3d11/scene.h"
#include "reference/near.h"
#include "reference/shader/opcodes.h"

enum topic {
   OPCODE,
   STAGE_AND_MODEL,
   INTERPOLATION,
   TESSELLATOR,
   TOPOLOGY,
   CALL,
   FILL_AND_CULL,
   LINES,
   SAMPLES,
   FORCED_SAMPLES,
   DEPTH_COMPARISON,
   STENCIL_COMPARISON,
   STENCIL_OP, /* three, for each way that the tests go */
   SOURCE_FACTOR = STENCIL_OP + 3,
   DESTINATION_FACTOR,
   ALPHA_FACTOR,
   BLEND_OP,
   LOGIC_OP,
   WRITE_MASK,
   TARGET_FORMAT,
   BLENDED_FORMAT,
   MULTISAMPLED_FORMAT,
   DEPTH_FORMAT,
   VERTEX_FORMAT,
   UNORDERED_FORMAT,
   TOPIC_COUNT,
};

static bool seen[TOPIC_COUNT][256];
static unsigned case_count;
static struct distinct_shaders shaders;
static struct scene scene;
static struct weft_device *device;

static void
note_shader(const char *text)
{
   size_t size_B;
   UINT *tokens = distinct_shaders_add(&shaders, text, &size_B);
   if (!tokens)
      return;

   const char *refusal;
   struct reference_shader *shader = reference_shader_create(tokens, size_B / 4, &refusal);
   assert_non_null(shader);

   const struct reference_tessellation *state = &shader->tessellation;
   for (unsigned opcode = 0; opcode < OPCODE_COUNT; opcode++)
      seen[OPCODE][opcode] |= reference_shader_uses(shader, opcode);
   for (unsigned i = 0; i < REFERENCE_REGISTERS; i++)
      seen[INTERPOLATION][shader->inputs[i].interpolation] = true;
   seen[STAGE_AND_MODEL][scene.model + 16 * shader->kind] = true;
   seen[TESSELLATOR][4 * state->domain + state->partitioning] = true;
   seen[TESSELLATOR][32 + state->output] = true;
   reference_shader_destroy(shader);
   free(tokens);
}

static void
note_merger(const struct reference_merger *merger)
{
   const struct reference_depth_stencil *tests = &merger->depth_stencil;

   if (tests->surface && tests->depth_test)
      seen[DEPTH_COMPARISON][tests->comparison] = true;
   for (unsigned back = 0; back < 2 && tests->surface && tests->stencil_test; back++) {
      const struct reference_face *face = back ? &tests->back : &tests->front;
      seen[STENCIL_COMPARISON][8 * back + face->comparison] = true;
      seen[STENCIL_OP][8 * back + face->fail] = true;
      seen[STENCIL_OP + 1][8 * back + face->depth_fail] = true;
      seen[STENCIL_OP + 2][8 * back + face->pass] = true;
   }

   for (const struct reference_target *target = merger->targets;
        target < merger->targets + REFERENCE_TARGETS; target++) {
      if (!target->surface)
         continue;
      seen[WRITE_MASK][target->write_mask] = true;
      seen[LOGIC_OP][target->logic_op] |= target->logic;
      seen[BLENDED_FORMAT][target->surface->format->code] |= target->blend;
      seen[SOURCE_FACTOR][target->colour.source] |= target->blend;
      seen[DESTINATION_FACTOR][target->colour.destination] |= target->blend;
      seen[ALPHA_FACTOR][target->alpha.source] |= target->blend;
      seen[BLEND_OP][5 * (target->colour.op - 1) + target->alpha.op] |= target->blend;
   }
}

static void
note_pass(const struct pass *pass)
{
   const struct reference_rasterizer *rasterizer = &pass->pipeline.rasterizer;
   bool compute = *scene.texts[REFERENCE_COMPUTE_STAGE];

   seen[CALL][pass->streamed ? 6 : pass->indirect + 2 * (compute ? 2 : pass->draw.indexed)] = true;
   seen[TOPOLOGY][pass->pipeline.input.topology] = true;
   seen[FILL_AND_CULL][6 * (rasterizer->fill - 2) + 3 * rasterizer->front_counterclockwise +
                       rasterizer->cull] = true;
   seen[LINES][rasterizer->lines] = true;
   seen[FORCED_SAMPLES][rasterizer->forced_samples] = true;
   for (unsigned i = 0; i < REFERENCE_REGISTERS; i++) {
      if (pass->pipeline.input.elements[i].format)
         seen[VERTEX_FORMAT][pass->pipeline.input.elements[i].format->code] = true;
   }
   note_merger(&pass->pipeline.merger);
}

static void
note_scene(void)
{
   for (unsigned i = 0; i < scene.pass_count; i++)
      note_pass(&scene.passes[i]);
   for (const struct image *image = scene.images; image < scene.images + scene.image_count;
        image++) {
      uint32_t code = image->surface.format->code;
      seen[SAMPLES][image->surface.samples] = true;
      seen[TARGET_FORMAT][code] |= image->use == IMAGE_TARGET;
      seen[DEPTH_FORMAT][code] |= image->use == IMAGE_DEPTH;
      seen[UNORDERED_FORMAT][code] |= image->use == IMAGE_UNORDERED;
      seen[MULTISAMPLED_FORMAT][code] |= image->use <= IMAGE_DEPTH && image->surface.samples > 1;
   }
}

static int
survey(void **state)
{
   for (const struct family_of_cases *family = d3d11_suite.families; family->name; family++) {
      for (uint32_t number = 0; number < family->variant_count * CASES_PER_VARIANT; number++) {
         struct attempt attempt = attempt_start(family, 1, number);

         scene_build(&scene, &attempt);
         note_scene();
         case_count++;
         for (unsigned stage = 0; stage < REFERENCE_STAGE_COUNT; stage++) {
            if (*scene.texts[stage] && number % CASES_PER_VARIANT == 0)
               note_shader(scene.texts[stage]);
         }
      }
   }
   device = weft_d3d11_create_device(&(struct weft_options){.present = "none"},
                                     D3D11DDI_3DPIPELINELEVEL_11_0);
   return !device;
}

static int
finish(void **state)
{
   weft_destroy_device(device);
   return 0;
}

#define expect_each(topic, first, last)                                       \
   for (unsigned wanted_ = (first); wanted_ <= (unsigned)(last); wanted_++) { \
      if (!seen[topic][wanted_])                                              \
         fail_msg("no case has %s %u", #topic, wanted_);                      \
   }

static void
enough_cases_and_shaders(void **state)
{
   print_message("%u cases with %u different shaders\n", case_count, shaders.count);
   assert_true(case_count >= 16000 && shaders.count >= 1600);
}

static void
every_instruction_and_stage(void **state)
{
   expect_each(OPCODE, OP_ADD, OP_XOR);
   expect_each(OPCODE, OP_LOD, OP_SAMPLE_INFO);
   expect_each(OPCODE, OP_HS_DECLS, OP_SWAPC);
   expect_each(OPCODE, OP_LD_UAV_TYPED, DCL_GS_INSTANCES);
   expect_each(OPCODE, OP_DDIV, OP_UTOD);
   expect_each(OPCODE, OP_GATHER4_S, OP_CHECK_MAPPED);
   expect_each(INTERPOLATION, REFERENCE_CONSTANT, REFERENCE_SCREEN_SAMPLE);
   expect_each(TESSELLATOR, 4 * REFERENCE_ISOLINES + 1, 4 * REFERENCE_QUADS + 4);
   expect_each(TESSELLATOR, 32 + REFERENCE_TO_POINTS, 32 + REFERENCE_TO_COUNTERCLOCKWISE);

   for (unsigned stage = 0; stage < REFERENCE_STAGE_COUNT; stage++) {
      expect_each(STAGE_AND_MODEL, 50 + 16 * stage, 50 + 16 * stage);
      if (stage <= REFERENCE_GEOMETRY_STAGE)
         expect_each(STAGE_AND_MODEL, 40 + 16 * stage, 41 + 16 * stage);
   }
}

static void
every_topology_and_call(void **state)
{
   expect_each(TOPOLOGY, REFERENCE_POINT_LIST, REFERENCE_TRIANGLE_STRIP);
   expect_each(TOPOLOGY, REFERENCE_LINE_LIST_ADJACENT, REFERENCE_TRIANGLE_STRIP_ADJACENT);
   expect_each(TOPOLOGY, REFERENCE_PATCH_LIST + 1, REFERENCE_PATCH_LIST + 32);
   expect_each(CALL, 0, 6);
}

static void
every_state_value(void **state)
{
   expect_each(FILL_AND_CULL, 1, 12);
   expect_each(LINES, REFERENCE_ALIASED_LINES, REFERENCE_QUADRILATERAL_LINES);
   expect_each(DEPTH_COMPARISON, 1, 8);
   expect_each(STENCIL_COMPARISON, 1, 16);
   for (unsigned outcome = 0; outcome < 3; outcome++)
      expect_each(STENCIL_OP + outcome, 1, 16);
   for (enum topic topic = SOURCE_FACTOR; topic <= DESTINATION_FACTOR; topic++) {
      expect_each(topic, REFERENCE_ZERO, REFERENCE_SATURATED_ALPHA);
      expect_each(topic, REFERENCE_BLEND_FACTOR, REFERENCE_INVERSE_SECOND_ALPHA);
   }
   for (const char *factor = "\1\2\5\6\7\10\13\16\17\22\23"; *factor; factor++)
      expect_each(ALPHA_FACTOR, (unsigned char)*factor, (unsigned char)*factor);
   expect_each(BLEND_OP, 1, 25);
   expect_each(LOGIC_OP, 0, 15);
   expect_each(WRITE_MASK, 0, 15);
}

static void
every_format_that_is_offered(void **state)
{
   static const UINT flags[TOPIC_COUNT] = {
      [TARGET_FORMAT] = D3D10_DDI_FORMAT_SUPPORT_RENDERTARGET,
      [BLENDED_FORMAT] = D3D10_DDI_FORMAT_SUPPORT_BLENDABLE,
      [MULTISAMPLED_FORMAT] = D3D10_DDI_FORMAT_SUPPORT_MULTISAMPLE_RENDERTARGET,
      [VERTEX_FORMAT] = D3D11_1DDI_FORMAT_SUPPORT_VERTEX_BUFFER,
      [UNORDERED_FORMAT] = D3D11_1DDI_FORMAT_SUPPORT_UAV_WRITES,
   };
   unsigned missing = 0;

   for (const struct reference_format *format = reference_d3d10_formats; format->name; format++) {
      UINT caps = 0;

      weft_d3d11_funcs(device)->pfnCheckFormatSupport(device->handle, format->code, &caps);
      for (enum topic topic = 0; topic < TOPIC_COUNT; topic++) {
         if (caps & flags[topic] && !seen[topic][format->code] && ++missing)
            print_error("no case uses %s for 0x%x\n", format->name, flags[topic]);
      }
   }
   assert_int_equal(missing, 0);
   for (const struct reference_format *format = reference_depth_formats; format->name; format++) {
      expect_each(DEPTH_FORMAT, format->code, format->code);
      expect_each(MULTISAMPLED_FORMAT, format->code, format->code);
   }
}

static void
every_sample_count_that_is_offered(void **state)
{
   for (unsigned count = 1; count <= 32; count++) {
      UINT levels = 0;

      weft_d3d11_funcs(device)->pfnCheckMultisampleQualityLevels(
         device->handle, DXGI_FORMAT_R8G8B8A8_UNORM, count, 0, &levels);
      if (levels)
         expect_each(SAMPLES, count, count);
      if (levels && count != 2)
         expect_each(FORCED_SAMPLES, count, count);
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(enough_cases_and_shaders),
      cmocka_unit_test(every_instruction_and_stage),
      cmocka_unit_test(every_topology_and_call),
      cmocka_unit_test(every_state_value),
      cmocka_unit_test(every_format_that_is_offered),
      cmocka_unit_test(every_sample_count_that_is_offered),
   };
   return cmocka_run_group_tests(tests, survey, finish);
}
