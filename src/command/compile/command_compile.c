/* SPDX-License-Identifier: MIT */

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "command/command.h"
#include "command/compile/fxc.h"
#include "hlsl/path.h"
#include "shader/sm4/container.h"

#define BYTES_PER_ROW 12

struct compilation {
   struct fxc fxc;
   char input[PATH_MAX];
   char outputs[FXC_VALUE_COUNT][PATH_MAX]; /* empty for those that are not wanted */

   struct buffer code, messages, header;
   char *listing;
};

static bool
resolve_outputs(struct compilation *c, struct error *error)
{
   for (unsigned i = FXC_BYTECODE; i < FXC_VALUE_COUNT; i++) {
      const char *name = c->fxc.values[i];

      if (!name)
         continue;
      if (!*name)
         return error_set(error, "the name of an output file is empty");
      if (!path_resolve("", name, c->outputs[i], error) ||
          !command_check_output(c->outputs[i], c->input, error))
         return false;
      for (unsigned other = FXC_BYTECODE; other < i; other++) {
         if (!strcmp(c->outputs[other], c->outputs[i]) && strcmp(name, "/dev/null") != 0)
            return error_set(error, "%s is named for two outputs", name);
      }
   }
   return true;
}

static bool
write_output(const struct compilation *c, enum fxc_value output, const void *data, size_t size_B,
             struct error *error)
{
   return !*c->outputs[output] ||
          command_write(c->outputs[output], data ? data : "", size_B, error);
}

/* Refused source has had its messages, and leaves the error empty. */
static bool
compile(struct compilation *c, const void *source, size_t size_B, struct error *error)
{
   const struct fxc *fxc = &c->fxc;
   const struct hlsl_job job = {
      .name = c->input,
      .data = source,
      .size_B = size_B,
      .macros = fxc->macros,
      .folders = fxc->folders,
      .profile = fxc->values[FXC_PREPROCESSED] ? NULL : fxc->values[FXC_PROFILE],
      .entry = fxc->values[FXC_ENTRY],
      .flags = fxc->flags,
      .child_effect = fxc->child_effect,
   };
   const enum hlsl_status status = hlsl_run(&job, &c->code, &c->messages);

   if (status == HLSL_NO_MEMORY)
      return error_no_memory(error);
   if (status == HLSL_NO_COMPILER)
      return error_set(error, "%.*s", (int)c->messages.size_bytes - 1, (char *)c->messages.data);

   if (c->messages.data)
      fputs(c->messages.data, stderr);
   return write_output(c, FXC_MESSAGES, c->messages.data, c->messages.size_bytes, error) &&
          status == HLSL_DONE;
}

static bool
strip_reflection(struct compilation *c, struct error *error)
{
   struct buffer stripped = {0};

   if (!c->fxc.strips_reflection || !container_detect(c->code.data, c->code.size_bytes))
      return true;
   if (!container_validate(c->code.data, c->code.size_bytes, error))
      return false;

   container_select(c->code.data, CONTAINER_REFLECTION_TAGS, false, NULL, &stripped);
   free(c->code.data);
   c->code = stripped;
   return buffer_check(&c->code, error);
}

/* fxc puts the profile into the name before model 4, as in g_ps20_main. */
static void
print_array_name(struct compilation *c)
{
   const char *const *values = c->fxc.values;
   const char *profile = values[FXC_PROFILE];

   if (values[FXC_ARRAY_NAME]) {
      buffer_printf(&c->header, "%s", values[FXC_ARRAY_NAME]);
      return;
   }
   buffer_printf(&c->header, "g_");
   if (profile[3] < '4') {
      const char *minor = profile + 5;

      buffer_printf(&c->header, "%c%c%c%s_", profile[0] | 0x20, profile[1] | 0x20, profile[3],
                    !minor[1] && *minor > '9' ? "1" : minor);
   }
   buffer_printf(&c->header, "%s", values[FXC_ENTRY] ? values[FXC_ENTRY] : "main");
}

static bool
make_header(struct compilation *c, struct error *error)
{
   const uint8_t *bytes = c->code.data;

   if (c->listing)
      buffer_printf(&c->header, "#if 0\n%s#endif\n\n", c->listing);
   buffer_printf(&c->header, "const BYTE ");
   print_array_name(c);
   buffer_printf(&c->header, "[] =\n{");
   for (size_t i = 0; i < c->code.size_bytes; i++)
      buffer_printf(&c->header, "%s%4u,", i % BYTES_PER_ROW ? "" : "\n   ", bytes[i]);
   buffer_printf(&c->header, "\n};\n");
   return buffer_check(&c->header, error);
}

/* No file takes the place of an old one until all have been written. */
static bool
write_together(const struct compilation *c, struct error *error)
{
   struct {
      const char *path;
      const void *data;
      size_t size_B;
      struct file_output file;
   } results[] = {
      {c->outputs[FXC_BYTECODE], c->code.data, c->code.size_bytes},
      {c->outputs[FXC_LISTING], c->listing, c->listing ? strlen(c->listing) : 0},
      {c->outputs[FXC_HEADER], c->header.data, c->header.size_bytes},
   };
   unsigned count = 0;
   bool done = true;

   for (; done && count < sizeof(results) / sizeof(*results); count++) {
      const char *path = results[count].path;
      struct file_output *file = &results[count].file;

      if (!strcmp(path, "-"))
         done = command_write(path, results[count].data, results[count].size_B, error);
      else if (*path)
         done = file_output_open(file, path, error);
      if (!file->stream)
         continue;

      fwrite(results[count].data, 1, results[count].size_B, file->stream);
      if (fflush(file->stream) || ferror(file->stream)) {
         /* This fails too, and says why. */
         done = file_output_commit(file, error);
         file->stream = NULL;
      }
   }

   while (count--) {
      struct file_output *file = &results[count].file;

      if (file->stream && done)
         done = file_output_commit(file, error);
      else if (file->stream)
         file_output_discard(file);
   }
   return done;
}

/* Everything is made before anything is written. */
static bool
write_results(struct compilation *c, struct error *error)
{
   const char *const *values = c->fxc.values;

   if (values[FXC_PREPROCESSED])
      return write_output(c, FXC_PREPROCESSED, c->code.data, c->code.size_bytes, error);

   if (!values[FXC_BYTECODE] && !values[FXC_LISTING] && !values[FXC_HEADER])
      memcpy(c->outputs[FXC_LISTING], "-", 2);
   if (!strip_reflection(c, error))
      return false;

   /* An effect has no listing, and its header does without. */
   if (*c->outputs[FXC_LISTING] || values[FXC_HEADER]) {
      struct error cause;

      c->listing = shader_disassemble(c->code.data, c->code.size_bytes, &cause);
      if (!c->listing && (*c->outputs[FXC_LISTING] || cause.no_memory))
         return error_set(error, "%s has no listing, so write it with /Fo: %s", c->input,
                          cause.message);
   }
   if (values[FXC_HEADER] && !make_header(c, error))
      return false;
   if (values[FXC_DEBUG_INFO])
      fprintf(stderr,
              "%s: warning: the compiler makes no debug information, so %s is not written\n",
              c->input, values[FXC_DEBUG_INFO]);

   return write_together(c, error);
}

static int
run(const struct arguments *arguments, struct error *error)
{
   struct compilation c = {0};
   bool done = fxc_parse(&c.fxc, arguments->operands, arguments->operand_count, error);

   if (done && c.fxc.wants_help) {
      command_print_help(&command_compile);
   } else if (done) {
      size_t size_B;
      void *source = path_read(strcmp(c.fxc.input, "-") ? c.fxc.input : "/dev/stdin", c.input,
                               HLSL_MAX_SOURCE_BYTES, &size_B, error);

      done = source && resolve_outputs(&c, error) && compile(&c, source, size_B, error) &&
             write_results(&c, error);
      free(source);
   }

   free(c.listing);
   free(c.header.data);
   free(c.messages.data);
   free(c.code.data);
   fxc_finish(&c.fxc);
   return command_status(done);
}

const struct command command_compile = {
   .name = "compile",
   .usage = "FILE /T PROFILE [OPTION...]",
   .summary = "compile HLSL",
   .description =
      "Compiles HLSL with vkd3d-shader, and checks the bytecode. Options are fxc's: they\n"
      "start with / or -, and a value may be joined on. With no output named, it prints\n"
      "the listing. '-' names standard input or output.\n",
   .example = "compile blur.hlsl /T ps_5_0 /E Blur /D TAPS=9 /Fo blur.cso",
   .foreign_options = fxc_help,
   .run = run,
};
