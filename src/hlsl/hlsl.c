/* SPDX-License-Identifier: MIT */

#include "hlsl/hlsl.h"

#include <stdlib.h>
#include <string.h>

#include "base/name.h"
#include "hlsl/report.h"
#include "shader/shader.h"
#include "shader/sm1/sm1.h"
#include "shader/sm4/container.h"

enum target {
   TARGET_TOKENS,
   TARGET_CONTAINER,
   TARGET_LEVEL_9_1,
   TARGET_LEVEL_9_3,
   TARGET_TEXTURE_SHADER,
   TARGET_EFFECT,
};

/* clang-format off */
static const struct name profiles[] = {
   {"vs_1_1", TARGET_TOKENS}, {"vs_2_0", TARGET_TOKENS}, {"vs_2_a", TARGET_TOKENS},
   {"vs_2_sw", TARGET_TOKENS}, {"vs_3_0", TARGET_TOKENS}, {"vs_3_sw", TARGET_TOKENS},
   {"ps_1_1", TARGET_TOKENS}, {"ps_1_2", TARGET_TOKENS}, {"ps_1_3", TARGET_TOKENS},
   {"ps_1_4", TARGET_TOKENS}, {"ps_2_0", TARGET_TOKENS}, {"ps_2_a", TARGET_TOKENS},
   {"ps_2_b", TARGET_TOKENS}, {"ps_2_sw", TARGET_TOKENS}, {"ps_3_0", TARGET_TOKENS},
   {"ps_3_sw", TARGET_TOKENS},

   {"vs_4_0", TARGET_CONTAINER}, {"vs_4_1", TARGET_CONTAINER}, {"vs_5_0", TARGET_CONTAINER},
   {"ps_4_0", TARGET_CONTAINER}, {"ps_4_1", TARGET_CONTAINER}, {"ps_5_0", TARGET_CONTAINER},
   {"gs_4_0", TARGET_CONTAINER}, {"gs_4_1", TARGET_CONTAINER}, {"gs_5_0", TARGET_CONTAINER},
   {"cs_4_0", TARGET_CONTAINER}, {"cs_4_1", TARGET_CONTAINER}, {"cs_5_0", TARGET_CONTAINER},
   {"hs_5_0", TARGET_CONTAINER}, {"ds_5_0", TARGET_CONTAINER},

   {"vs_4_0_level_9_0", TARGET_LEVEL_9_1}, {"ps_4_0_level_9_0", TARGET_LEVEL_9_1},
   {"vs_4_0_level_9_1", TARGET_LEVEL_9_1}, {"ps_4_0_level_9_1", TARGET_LEVEL_9_1},
   {"vs_4_0_level_9_3", TARGET_LEVEL_9_3}, {"ps_4_0_level_9_3", TARGET_LEVEL_9_3},

   {"tx_1_0", TARGET_TEXTURE_SHADER},
   {"fx_2_0", TARGET_EFFECT}, {"fx_4_0", TARGET_EFFECT}, {"fx_4_1", TARGET_EFFECT},
   {"fx_5_0", TARGET_EFFECT},
   {NULL},
};
/* clang-format on */

struct run {
   const struct hlsl_job *job;
   const struct vkd3d *vkd3d;
   struct sources sources;

   const char *profile;
   enum target target;

   struct buffer *output, *messages;
   struct error error; /* empty if the compiler's own messages say it all */
};

static bool
choose_profile(struct run *run)
{
   const char *text = run->job->profile;
   uint32_t target;

   if (strlen(text) == 6 && (text[3] == '6' || !strcmp(text + 3, "5_1")))
      return error_set(&run->error, "the profile %s is for Direct3D 12; Weft's end at model 5.0",
                       text);
   if (!name_parse(profiles, "profile", text, &target, &run->error))
      return false;

   const struct name *row = profiles;

   while (!name_equal(row->text, text))
      row++;
   run->profile = row->text;
   run->target = target;
   return true;
}

static int
compile(const struct run *run, struct vkd3d_compile_info info, struct vkd3d_code *code, char **text)
{
   const uint32_t flags = run->job->flags;
   const bool old = flags & HLSL_BACKWARDS_COMPATIBLE;
   const struct vkd3d_hlsl_info hlsl = {
      .type = VKD3D_HLSL_INFO,
      .next = info.next,
      .entry = run->job->entry,
      .profile = run->profile,
   };
   const struct vkd3d_option options[] = {
      {VKD3D_OPTION_API_VERSION, VKD3D_API_2_1},
      {VKD3D_OPTION_MATRIX_ORDER, flags & HLSL_ROW_MAJOR ? VKD3D_ROW_MAJOR : VKD3D_COLUMN_MAJOR},
      {VKD3D_OPTION_COMPATIBILITY,
       old ? VKD3D_OLD_SEMANTICS | VKD3D_HALF_GLOBALS : VKD3D_CONSTANT_GLOBALS},
      {VKD3D_OPTION_CHILD_EFFECT, run->job->child_effect},
   };

   info.next = &hlsl;
   info.options = options;
   info.option_count = sizeof(options) / sizeof(*options);
   if (run->target == TARGET_EFFECT)
      info.target_type = VKD3D_TARGET_EFFECT;
   else if (run->target == TARGET_TOKENS || run->target == TARGET_TEXTURE_SHADER)
      info.target_type = VKD3D_TARGET_TOKENS;
   else
      info.target_type = VKD3D_TARGET_CONTAINER;
   return run->vkd3d->compile(&info, code, text);
}

/* By the checks that the drivers make when a shader is created. */
static bool
validate(struct run *run, const struct vkd3d_code *code)
{
   bool valid;

   if (run->target == TARGET_TOKENS) {
      struct sm1_shader *shader = sm1_shader_create(code->data, code->size_B, &run->error);

      valid = shader;
      sm1_shader_destroy(shader);
   } else {
      struct shader *shader = shader_create(code->data, code->size_B, &run->error);

      valid = shader;
      shader_destroy(shader);
   }
   return valid || error_prefix(&run->error, "the compiler's bytecode for %s is not valid %s",
                                run->job->entry ? run->job->entry : "main", run->profile);
}

static bool
accept_code(struct run *run, const struct vkd3d_code *code)
{
   const bool level_9 = run->target == TARGET_LEVEL_9_1 || run->target == TARGET_LEVEL_9_3;
   const bool runs = run->profile && run->target <= TARGET_LEVEL_9_3;
   struct container_chunk chunk;

   if (runs && !(run->job->flags & HLSL_SKIP_VALIDATION) && !validate(run, code))
      return false;
   if (level_9 && !container_validate(code->data, code->size_B, &run->error))
      return false;

   /* vkd3d-shader writes no model 2 code for level 9. This chunk asks our devices to do without. */
   if (level_9 && !container_find(code->data, "Aon9", &chunk)) {
      const uint32_t level = run->target == TARGET_LEVEL_9_3 ? 3 : 1;

      chunk = (struct container_chunk){"Lvl9", &level, sizeof(level)};
      container_select(code->data, "", false, &chunk, run->output);
   } else {
      buffer_append(run->output, code->data, code->size_B);
   }
   return buffer_check(run->output, &run->error);
}

static bool
call_compiler(struct run *run)
{
   const struct vkd3d_preprocess_info files = sources_preprocess_info(&run->sources);
   const struct vkd3d_compile_info info = sources_compile_info(&run->sources, &files);
   struct vkd3d_code code = {0};
   char *text = NULL;
   const int result =
      run->profile ? compile(run, info, &code, &text) : run->vkd3d->preprocess(&info, &code, &text);
   const bool warned = text && report_messages(run->vkd3d, &run->sources, text, run->messages);
   bool done = false;

   if (run->sources.failed)
      run->error = run->sources.error;
   else if (result == VKD3D_NO_MEMORY)
      error_no_memory(&run->error);
   else if (result < 0 && !strstr(text ? text : "", ": E"))
      error_set(&run->error, "vkd3d-shader failed with result %d, and gave no reason", result);
   else if (result >= 0 && warned && run->job->flags & HLSL_WARNINGS_ARE_ERRORS)
      error_set(&run->error, "warnings are treated as errors");
   else if (result >= 0)
      done = accept_code(run, &code);

   if (result >= 0)
      run->vkd3d->free_code(&code);
   run->vkd3d->free_messages(text);
   return done;
}

enum hlsl_status
hlsl_run(const struct hlsl_job *job, struct buffer *output, struct buffer *messages)
{
   struct hlsl_job named = *job;
   struct run run = {&named, .output = output, .messages = messages};

   if (!named.name || !*named.name)
      named.name = "<source>";

   run.vkd3d = vkd3d_load(&run.error);
   if (!run.vkd3d) {
      buffer_printf(messages, "%s\n", run.error.message);
      return messages->failed ? HLSL_NO_MEMORY : HLSL_NO_COMPILER;
   }

   const bool done = (!job->profile || choose_profile(&run)) &&
                     sources_init(&run.sources, &named, &run.error) && call_compiler(&run);

   if (!done && run.error.message[0])
      buffer_printf(messages, "%s: error: %s\n", named.name, run.error.message);
   sources_finish(&run.sources);

   if (run.error.no_memory || messages->failed)
      return HLSL_NO_MEMORY;
   return done ? HLSL_DONE : HLSL_REFUSED;
}
