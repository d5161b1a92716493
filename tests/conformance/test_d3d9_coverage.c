/* SPDX-License-Identifier: MIT */

/* What the default Direct3D 9 pipeline cases contain, against the caps. Nothing is drawn. */

#include <stdlib.h>
#include <string.h>
#include <weft/weft_d3d9.h>

#include "conformance/distinct.h"
#include "conformance/pipeline/d3d9/scene.h"
#include "reference/d3d9/program.h"
#include "reference/near.h"

/* Render states have their own numbers, and these follow. */
enum topic {
   STAGE_STATE = SCENE9_RENDER_STATES,
   OPCODE = STAGE_STATE + D3DDDITSS_CONSTANT + 1, /* by reference_stage_kind, like the next two */
   VERSION = OPCODE + 2,
   REGISTER_FILE = VERSION + 2,
   SOURCE_MODIFIER = REGISTER_FILE + 2,
   SHIFT,
   COMPARISON,
   GENERATION,
   LIGHT_TYPE,
   LIGHT_COUNT,
   ELEMENT_TYPE,
   TOPOLOGY,
   SAMPLES,
   FORMAT,
   TOPIC_COUNT,
};

/* The high bits of a FOURCC are folded in. */
#define VALUES 509

static bool seen[TOPIC_COUNT][VALUES];
static bool predicated, coissued, relative, centroid, indexed, instanced;
static unsigned case_count;
static struct distinct_shaders shaders;
static struct weft_d3d9_device *device;
static D3DCAPS9 caps;

static void
note(unsigned topic, uint32_t value)
{
   seen[topic][value % VALUES] = true;
}

static void
expect_range(unsigned topic, uint32_t first, uint32_t last)
{
   for (uint32_t value = first; value <= last; value++) {
      if (!seen[topic][value % VALUES])
         fail_msg("no case has value %u of topic %u", value, topic);
   }
}

/* Bit 0 of the caps stands for the first value. */
static void
expect_caps(unsigned topic, uint32_t first, uint32_t bits)
{
   assert_int_not_equal(bits, 0);
   for (unsigned bit = 0; bit < 32; bit++) {
      if (bits >> bit & 1)
         expect_range(topic, first + bit, first + bit);
   }
}

static void
note_instruction(unsigned kind, const struct instruction *instruction)
{
   note(OPCODE + kind, instruction->opcode);
   note(REGISTER_FILE + kind, instruction->destination.file);
   note(SHIFT, instruction->destination.shift + 3);
   if (instruction->opcode == OP_IFC)
      note(COMPARISON, instruction->control);
   for (unsigned i = 0; i < MAX_SOURCES; i++) {
      note(REGISTER_FILE + kind, instruction->sources[i].file);
      note(SOURCE_MODIFIER, instruction->sources[i].modifier);
      relative |= instruction->sources[i].relative;
   }
   predicated |= instruction->predicated;
   coissued |= instruction->coissued;
   centroid |= instruction->destination.centroid;
}

static void
note_shader(unsigned kind, const char *text)
{
   size_t size_B;
   UINT *tokens = distinct_shaders_add(&shaders, text, &size_B);
   if (!tokens)
      return;

   const char *refusal;
   struct reference_d3d9_program *program =
      reference_d3d9_program_create(tokens, size_B / 4, &refusal);
   assert_non_null(program);

   note(VERSION + kind, program->version);
   for (unsigned i = 0; i < program->instruction_count; i++)
      note_instruction(kind, &program->instructions[i]);
   reference_d3d9_program_destroy(program);
   free(tokens);
}

/* A state counts only while the one that enables it is set. */
static void
note_pass(const struct pass9 *pass)
{
   static const struct {
      uint16_t enable, first, last;
   } groups[] = {
      {D3DDDIRS_ZENABLE, D3DDDIRS_ZFUNC, D3DDDIRS_ZFUNC},
      {D3DDDIRS_ALPHATESTENABLE, D3DDDIRS_ALPHAFUNC, D3DDDIRS_ALPHAFUNC},
      {D3DDDIRS_ALPHABLENDENABLE, D3DDDIRS_SRCBLEND, D3DDDIRS_DESTBLEND},
      {D3DDDIRS_ALPHABLENDENABLE, D3DDDIRS_BLENDOP, D3DDDIRS_BLENDOP},
      {D3DDDIRS_ALPHABLENDENABLE, D3DDDIRS_SRCBLENDALPHA, D3DDDIRS_BLENDOPALPHA},
      {D3DDDIRS_SEPARATEALPHABLENDENABLE, D3DDDIRS_SRCBLENDALPHA, D3DDDIRS_BLENDOPALPHA},
      {D3DDDIRS_STENCILENABLE, D3DDDIRS_STENCILFAIL, D3DDDIRS_STENCILFUNC},
      {D3DDDIRS_STENCILENABLE, D3DDDIRS_TWOSIDEDSTENCILMODE, D3DDDIRS_CCW_STENCILFUNC},
      {D3DDDIRS_TWOSIDEDSTENCILMODE, D3DDDIRS_CCW_STENCILFAIL, D3DDDIRS_CCW_STENCILFUNC},
   };

   for (unsigned type = 0; type < SCENE9_RENDER_STATES; type++) {
      bool acts = true;
      for (unsigned i = 0; i < sizeof(groups) / sizeof(*groups); i++)
         acts &= type < groups[i].first || type > groups[i].last || pass->render[groups[i].enable];
      if (acts && pass->render[type] < VALUES)
         note(type, pass->render[type]);
   }
   note(TOPOLOGY, pass->draw.type);
   indexed |= pass->draw.indexed;
}

static void
note_scene(const struct scene9 *scene)
{
   const struct reference_d3d9_state *state = &scene->state;

   for (unsigned kind = 0; kind < 2; kind++) {
      if (*scene->texts[kind])
         note_shader(kind, scene->texts[kind]);
   }
   for (unsigned i = 0; i < scene->pass_count; i++)
      note_pass(&scene->passes[i]);
   for (unsigned i = 0; i < REFERENCE_D3D9_STAGES; i++) {
      note(GENERATION, state->stages[i][D3DDDITSS_TEXCOORDINDEX] >> 16);
      for (unsigned type = 0; type <= D3DDDITSS_CONSTANT; type++) {
         if (state->stages[i][type] < VALUES)
            note(STAGE_STATE + type, state->stages[i][type]);
      }
   }
   for (unsigned i = 0; i < state->light_count; i++)
      note(LIGHT_TYPE, state->lights[i].Type);
   for (unsigned i = 0; i < state->element_count; i++)
      note(ELEMENT_TYPE, state->elements[i].Type);
   for (unsigned i = 0; i <= SCENE9_DEPTH; i++)
      note(FORMAT, scene->targets[i].format);
   note(LIGHT_COUNT, state->light_count);
   note(SAMPLES, scene->samples);
   instanced |= state->frequencies[0] != 0;
}

static void
ask(D3DDDICAPS_TYPE type, void *data, size_t size_B)
{
   assert_int_equal(device->adapter_funcs.pfnGetCaps(
                       device->adapter, &(D3DDDIARG_GETCAPS){type, NULL, data, size_B}),
                    S_OK);
}

static int
survey(void **state)
{
   for (const struct family_of_cases *family = d3d9_suite.families; family->name; family++) {
      for (uint32_t number = 0; number < family->variant_count * CASES_PER_VARIANT; number++) {
         struct attempt attempt = attempt_start(family, 1, number);
         struct scene9 *scene = scene9_create(&attempt);

         assert_non_null(scene);
         note_scene(scene);
         free(scene);
         case_count++;
      }
   }
   device = weft_d3d9_create_device(&(struct weft_options){.present = "none"});
   assert_non_null(device);
   ask(D3DDDICAPS_GETD3D9CAPS, &caps, sizeof(caps));
   return 0;
}

static int
finish(void **state)
{
   weft_d3d9_destroy_device(device);
   return 0;
}

static void
cases_and_shaders_are_many(void **state)
{
   print_message("%u cases, %u shaders\n", case_count, shaders.count);
   assert_true(case_count >= 6000);
   assert_true(shaders.count >= 600);
}

static void
every_instruction_and_modifier(void **state)
{
   const unsigned pixel = REFERENCE_PIXEL_STAGE, vertex = REFERENCE_VERTEX_STAGE;

   assert_int_equal(caps.VertexShaderVersion, D3DVS_VERSION(3, 0));
   assert_int_equal(caps.PixelShaderVersion, D3DPS_VERSION(3, 0));
   expect_caps(VERSION + vertex, 11, 1 | 3 << 9 | 1 << 19);
   expect_caps(VERSION + pixel, 11, 15 | 3 << 9 | 1 << 19);

   /* Eight are for vertex shaders alone. */
   expect_range(OPCODE + vertex, OP_MOV, OP_DEFI);
   expect_range(OPCODE + vertex, OP_EXPP, OP_LOGP);
   expect_range(OPCODE + vertex, OP_SETP, OP_BREAKP);
   for (unsigned opcode = 0; opcode <= OP_BREAKP; opcode++) {
      if (opcode != OP_SLT && opcode != OP_SGE && opcode != OP_LIT && opcode != OP_DST &&
          opcode != OP_SGN && opcode != OP_MOVA && opcode != OP_EXPP && opcode != OP_LOGP &&
          (opcode <= OP_DEFI || opcode >= OP_TEXCOORD) && opcode != OP_TEXM3X3TEX + 1)
         expect_range(OPCODE + pixel, opcode, opcode);
   }
   expect_range(OPCODE + pixel, OP_PHASE, OP_PHASE);

   expect_range(REGISTER_FILE + vertex, FILE_TEMP, FILE_INTEGER);
   expect_range(REGISTER_FILE + pixel, FILE_INTEGER, FILE_SAMPLER);
   expect_range(REGISTER_FILE + pixel, FILE_MISC, FILE_PREDICATE);
   expect_range(SOURCE_MODIFIER, MODIFIER_NONE, MODIFIER_NOT);
   expect_range(SHIFT, 0, 6);
   expect_range(COMPARISON, 1, 6);
   assert_true(predicated && coissued && relative && centroid);
}

static void
every_state_of_the_fixed_pipeline(void **state)
{
   /* The bump maps and the four that add a colour to an alpha are for colours alone. */
   const uint32_t colour_only = 0x3f << (D3DTOP_MODULATEALPHA_ADDCOLOR - 1);

   expect_caps(STAGE_STATE + D3DDDITSS_COLOROP, D3DTOP_DISABLE, caps.TextureOpCaps);
   expect_caps(STAGE_STATE + D3DDDITSS_ALPHAOP, D3DTOP_DISABLE, caps.TextureOpCaps & ~colour_only);
   for (unsigned i = 0; i < 2; i++) {
      expect_range(STAGE_STATE + D3DDDITSS_COLORARG0 + i, D3DTA_DIFFUSE, D3DTA_CONSTANT);
      expect_range(STAGE_STATE + D3DDDITSS_ALPHAARG1 + i, D3DTA_DIFFUSE, D3DTA_CONSTANT);
      for (unsigned flags = 0; flags <= D3DTA_ALPHAREPLICATE; flags += D3DTA_COMPLEMENT)
         expect_range(STAGE_STATE + D3DDDITSS_COLORARG1 + i, flags, flags + D3DTA_TEXTURE);
   }
   expect_range(STAGE_STATE + D3DDDITSS_RESULTARG, D3DTA_TEMP, D3DTA_TEMP);
   expect_range(STAGE_STATE + D3DDDITSS_TEXTURETRANSFORMFLAGS, D3DTTFF_DISABLE, D3DTTFF_COUNT4);
   expect_range(STAGE_STATE + D3DDDITSS_TEXTURETRANSFORMFLAGS, D3DTTFF_PROJECTED | D3DTTFF_COUNT3,
                D3DTTFF_PROJECTED | D3DTTFF_COUNT4);
   expect_range(GENERATION, 0, D3DTSS_TCI_SPHEREMAP >> 16);

   expect_range(D3DDDIRS_VERTEXBLEND, D3DVBF_DISABLE, caps.MaxVertexBlendMatrices - 1);
   expect_range(D3DDDIRS_VERTEXBLEND, D3DVBF_TWEENING, D3DVBF_0WEIGHTS);
   expect_range(LIGHT_TYPE, D3DLIGHT_POINT, D3DLIGHT_DIRECTIONAL);
   expect_range(LIGHT_COUNT, caps.MaxActiveLights, caps.MaxActiveLights);
   for (unsigned type = D3DDDIRS_DIFFUSEMATERIALSOURCE; type <= D3DDDIRS_EMISSIVEMATERIALSOURCE;
        type++)
      expect_range(type, D3DMCS_MATERIAL, D3DMCS_COLOR2);
   expect_range(D3DDDIRS_FOGVERTEXMODE, D3DFOG_NONE, D3DFOG_LINEAR);
   expect_range(D3DDDIRS_FOGTABLEMODE, D3DFOG_NONE, D3DFOG_LINEAR);
}

static void
every_render_state(void **state)
{
   static const D3DDDIRENDERSTATETYPE switches[] = {
      D3DDDIRS_ZENABLE,
      D3DDDIRS_ZWRITEENABLE,
      D3DDDIRS_ALPHATESTENABLE,
      D3DDDIRS_LASTPIXEL,
      D3DDDIRS_ALPHABLENDENABLE,
      D3DDDIRS_FOGENABLE,
      D3DDDIRS_SPECULARENABLE,
      D3DDDIRS_RANGEFOGENABLE,
      D3DDDIRS_STENCILENABLE,
      D3DDDIRS_LIGHTING,
      D3DDDIRS_COLORVERTEX,
      D3DDDIRS_LOCALVIEWER,
      D3DDDIRS_NORMALIZENORMALS,
      D3DDDIRS_POINTSPRITEENABLE,
      D3DDDIRS_POINTSCALEENABLE,
      D3DDDIRS_MULTISAMPLEANTIALIAS,
      D3DDDIRS_INDEXEDVERTEXBLENDENABLE,
      D3DDDIRS_SCISSORTESTENABLE,
      D3DDDIRS_TWOSIDEDSTENCILMODE,
      D3DDDIRS_SRGBWRITEENABLE,
      D3DDDIRS_SEPARATEALPHABLENDENABLE,
   };

   for (unsigned i = 0; i < sizeof(switches) / sizeof(*switches); i++)
      expect_range(switches[i], false, true);
   expect_range(D3DDDIRS_FILLMODE, D3DFILL_POINT, D3DFILL_SOLID);
   expect_range(D3DDDIRS_SHADEMODE, D3DSHADE_FLAT, D3DSHADE_GOURAUD);
   expect_range(D3DDDIRS_CULLMODE, D3DCULL_NONE, D3DCULL_CCW);
   expect_caps(D3DDDIRS_ZFUNC, D3DCMP_NEVER, caps.ZCmpCaps);
   expect_caps(D3DDDIRS_ALPHAFUNC, D3DCMP_NEVER, caps.AlphaCmpCaps);

   /* The caps' bit for the blend factor stands for its inverse too. */
   expect_caps(D3DDDIRS_SRCBLEND, D3DBLEND_ZERO,
               caps.SrcBlendCaps | D3DPBLENDCAPS_BLENDFACTOR << 1);
   expect_caps(D3DDDIRS_DESTBLEND, D3DBLEND_ZERO,
               caps.DestBlendCaps | D3DPBLENDCAPS_BLENDFACTOR << 1);
   expect_caps(D3DDDIRS_SRCBLENDALPHA, D3DBLEND_ZERO, caps.DestBlendCaps);
   expect_caps(D3DDDIRS_DESTBLENDALPHA, D3DBLEND_ZERO, caps.DestBlendCaps);
   expect_range(D3DDDIRS_BLENDOP, D3DBLENDOP_ADD, D3DBLENDOP_MAX);
   expect_range(D3DDDIRS_BLENDOPALPHA, D3DBLENDOP_ADD, D3DBLENDOP_MAX);

   /* Three operations and a comparison, each with eight values. */
   for (unsigned i = 0; i < 4; i++) {
      expect_range(D3DDDIRS_STENCILFAIL + i, 1, 8);
      expect_range(D3DDDIRS_CCW_STENCILFAIL + i, 1, 8);
   }
}

static void
every_topology_and_element_type(void **state)
{
   expect_range(TOPOLOGY, D3DPT_POINTLIST, D3DPT_TRIANGLEFAN);
   expect_range(ELEMENT_TYPE, D3DDECLTYPE_FLOAT1, D3DDECLTYPE_FLOAT16_4);
   assert_true(indexed && instanced);
}

static void
every_format_and_sample_count(void **state)
{
   FORMATOP formats[128];
   UINT count;

   ask(D3DDDICAPS_GETFORMATCOUNT, &count, sizeof(count));
   ask(D3DDDICAPS_GETFORMATDATA, formats, sizeof(formats));
   assert_true(count > 0);

   /* These two hold nothing. */
   for (const FORMATOP *format = formats; format < formats + count; format++) {
      if (format->Operations & (FORMATOP_OFFSCREEN_RENDERTARGET | FORMATOP_ZSTENCIL) &&
          format->Format != WEFT_D3DFMT_NULL && format->Format != WEFT_D3DFMT_RESZ) {
         expect_range(FORMAT, format->Format, format->Format);
         expect_caps(SAMPLES, 1, format->BltMsTypes);
      }
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(cases_and_shaders_are_many),
      cmocka_unit_test(every_instruction_and_modifier),
      cmocka_unit_test(every_state_of_the_fixed_pipeline),
      cmocka_unit_test(every_render_state),
      cmocka_unit_test(every_topology_and_element_type),
      cmocka_unit_test(every_format_and_sample_count),
   };
   return cmocka_run_group_tests(tests, survey, finish);
}
