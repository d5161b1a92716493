/* SPDX-License-Identifier: MIT */

/* Whole frames through the runtime, on Weft and on the peer, and the waits for their compilers. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bare.h"
#include "workloads.h"

/* Enough that the caller, who yields to all of them, seldom gets work that they can do. */
#define MANY_THREADS 8

static bool
without_cache(struct error *error)
{
   setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
   setenv("DXVK_STATE_CACHE", "0", true);
   return true;
}

#define PAIR(start, isolate)                                            \
   {                                                                    \
      {"peer", start, BENCH_DEFAULT_THREADS, isolate, .is_peer = true}, \
      {                                                                 \
         "weft", start, BENCH_DEFAULT_THREADS, isolate                  \
      }                                                                 \
   }

static const struct contender usual[] = PAIR(frame_start, bench_isolate);
static const struct contender cold[] = PAIR(frame_start, without_cache);
static const struct contender fixed[] = PAIR(fixed_function_start, bench_isolate);
static const struct contender many = {"weft", frame_start, MANY_THREADS, bench_isolate};

/* clang-format off */
#define BARE(start) &(const struct contender){"bare", start}

#define FRAME(name, group, title, workload, ...) \
   {name, group, title, "frame", &(workload), {&usual[0], &usual[1], __VA_ARGS__}, BENCH_WALL_TIME}
#define KIND(name, ...) FRAME(name, "frames-kinds", __VA_ARGS__)
#define MORE(name, ...) FRAME(name, "frames-more", __VA_ARGS__)

#define WAIT(name, title, workload)                                                    \
   {name, "waits", title, "wait", &(workload), {&cold[0], &cold[1]}, BENCH_WALL_TIME, \
    .compiling_rounds = FRAME_NEW_STATES}

#define SERIAL(name, title, workload) \
   {name, "serial", title, "frame", &(workload), {NULL, &many}, BENCH_SERIAL_SHARE}

static const struct benchmark frames[] = {
   KIND("mesh", "Dense meshes", frame_dense, BARE(bare_dense_start)),
   KIND("mesh-skinned", "Dense meshes, skinned", frame_skinned, BARE(bare_skinned_start)),
   KIND("mesh-depth", "Dense meshes, depth only", frame_depth_only, BARE(bare_depth_only_start)),
   KIND("blend", "Blending", frame_layers, BARE(bare_layers_start)),
   KIND("four-targets", "Four targets", frame_four_targets),
   KIND("multisample", "Multisampling", frame_multisampled),
   KIND("tessellation", "Tessellation", frame_terrain),
   KIND("lighting", "A lighting loop", frame_lighting, BARE(bare_lighting_start)),
   KIND("ld", "Full-screen passes of ld", frame_loads, BARE(bare_loads_start)),
   KIND("compute-shared", "Compute with shared memory", frame_blur, BARE(bare_blur_start)),
   KIND("compute-buffers", "Compute over buffers", frame_particles, BARE(bare_particles_start)),

   MORE("compute-reduce", "A reduction in shared memory", frame_reduction),
   MORE("objects", "Small objects with their own constants", frame_small_objects),
   MORE("post", "A post-processing chain", frame_post_processing),
   MORE("mips", "Mip generation", frame_mips),
   MORE("clears", "Clears", frame_clears),
   MORE("copies", "Copies", frame_copies),
   MORE("resolves", "Resolves", frame_resolves),
   MORE("alpha-test", "Alpha testing", frame_foliage),
   MORE("stencil-shadows", "Stencil shadows", frame_stencil_shadows),
   MORE("interface", "A 2D interface", frame_interface),
   {"fixed-function", "frames-more", "Direct3D 9's fixed functions", "frame", NULL,
    {&fixed[0], &fixed[1]}, BENCH_WALL_TIME},

   WAIT("new-shader", "A new shader to its first pixel", frame_new_shader),
   WAIT("new-blend", "A new blend state", frame_new_blend),
   WAIT("new-depth", "A new depth state", frame_new_depth),
   WAIT("new-stencil", "A new stencil state", frame_new_stencil),
   WAIT("new-format", "A new target format", frame_new_format),

   SERIAL("serial-mesh", "Serial share of dense meshes", frame_dense),
   SERIAL("serial-skinned", "Serial share of dense meshes, skinned", frame_skinned),
   SERIAL("serial-depth", "Serial share of dense meshes, depth only", frame_depth_only),
};
/* clang-format on */

BENCH_SUITE(frames)

static bool
strictly(struct error *error)
{
   setenv("WEFT_DEBUG", "strict", true);
   return true;
}

static bool
with_layer(struct error *error)
{
   setenv("WEFT_DEBUG", "layer", true);
   return true;
}

/* Each whole frame again, with a mode as the baseline, so that a ratio is the mode's cost. */
__attribute__((constructor)) static void
register_modes(void)
{
   static const struct {
      const char *name;
      bool (*prepare)(struct error *error);
   } modes[] = {{"layer", with_layer}, {"strict", strictly}};
   static struct twin {
      struct benchmark row;
      struct contender checked;
      char name[32];
   } twins[sizeof(modes) / sizeof(*modes)][sizeof(frames) / sizeof(*frames)];

   for (size_t m = 0; m < sizeof(modes) / sizeof(*modes); m++) {
      for (size_t i = 0; i < sizeof(frames) / sizeof(*frames); i++) {
         const struct contender *plain = frames[i].contenders[1];
         struct twin *twin = &twins[m][i];

         if (strcmp(frames[i].unit, "frame") != 0 || frames[i].measure != BENCH_WALL_TIME)
            continue;

         snprintf(twin->name, sizeof(twin->name), "%s-%s", modes[m].name, frames[i].name);
         twin->checked =
            (struct contender){modes[m].name, plain->start, plain->threads, modes[m].prepare};
         twin->row = (struct benchmark){twin->name,     modes[m].name,      frames[i].title,
                                        "frame",        frames[i].workload, {&twin->checked, plain},
                                        BENCH_WALL_TIME};
         bench_register(&twin->row, 1);
      }
   }
}
