/* SPDX-License-Identifier: MIT */

/* program SCENE [SIZE [abort|segv|kill|_exit]] */

#include "program.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "weft/runtime.h"

const uint32_t program_colours[4] = {0xff0000ff, 0xff00ff00, 0xffff0000, 0xffffffff};
const float program_triangle[3][4] = {{-1, 1, 0, 0}, {3, 1, 2, 0}, {-1, -3, 0, 2}};

const char program_vertex_shader[] =
   "vs_4_0\n dcl_input v0.xyzw\n dcl_output_siv o0.xyzw, position\n dcl_output o1.xy\n"
   "mov o0.xy, v0.xyxx\n mov o0.zw, l(0, 0, 0.25, 1.0)\n mov o1.xy, v0.zwzz\n ret\n";

void
program_check(bool condition, const char *file, int line)
{
   if (condition)
      return;
   fprintf(stderr, "%s:%d: the check failed\n", file, line);
   exit(1);
}

void
program_check_quadrants(const void *pixels, size_t pitch_B, const uint32_t colours[4])
{
   for (unsigned y = 0; y < SIDE; y++) {
      const uint32_t *row = (const uint32_t *)((const char *)pixels + y * pitch_B);

      for (unsigned x = 0; x < SIDE; x++)
         CHECK(row[x] == colours[y / (SIDE / 2) * 2 + x / (SIDE / 2)]);
   }
}

struct code
program_assemble(const char *text)
{
   static void *bytes;
   size_t size_B;

   free(bytes);
   bytes = weft_runtime_assemble(text, &size_B);
   CHECK(bytes);
   return (struct code){bytes, size_B};
}

void
program_noise(void *memory, size_t size_B, uint32_t seed)
{
   for (uint8_t *byte = memory; size_B--;)
      *byte++ = rand_r(&seed) >> 8;
}

static void
end(const char *how)
{
   setrlimit(RLIMIT_CORE, &(struct rlimit){0});
   if (!strcmp(how, "abort"))
      abort();
   if (!strcmp(how, "_exit"))
      _exit(3);
   signal(SIGSEGV, SIG_DFL);
   raise(!strcmp(how, "segv") ? SIGSEGV : SIGKILL);
}

int
main(int argc, char **argv)
{
   static const struct scene *const lists[] = {scenes_d3d9, scenes_d3d10, scenes_d3d11, NULL};

   for (unsigned i = 0; argc > 1 && lists[i]; i++) {
      for (const struct scene *scene = lists[i]; scene->name; scene++) {
         if (strcmp(scene->name, argv[1]) != 0)
            continue;
         scene->run(argc > 2 ? strtoul(argv[2], NULL, 10) : 0);
         if (argc > 3)
            end(argv[3]);
         return 0;
      }
   }
   return 2;
}
