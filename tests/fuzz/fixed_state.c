/* SPDX-License-Identifier: MIT */

/* Any value in any state must give keys and constants that the fixed pipeline can be built from. */

#include "util/ralloc.h"

#include "shader/fixed/fixed.h"
#include "vgpu/vgpu.h"

#include "fuzz.h"

/* Each three bytes of input say which kind of state to set, which one, and its value. */
static void
apply(struct sm1_state *state, struct fixed_state *fixed, const uint8_t change[3])
{
   uint8_t which = change[1];
   uint32_t value = (uint32_t)(int8_t)change[2] << (change[0] & 0x18);
   switch (change[0] & 7) {
   case 0:
   case 1:
      state->render[which] = value;
      break;
   case 2:
   case 3:
      state->stage[change[0] >> 5][which % SM1_STAGE_STATES] = value;
      break;
   case 4:
      state->components[which] = change[2];
      break;
   case 5:
      state->pixel_textures[which % SM1_PIXEL_SAMPLERS] = change[2];
      break;
   case 6:
      fixed->lights[which % FIXED_MAX_LIGHTS].type = value;
      fixed->light_count = which;
      break;
   default:
      state->points = which & 1;
      state->color_indices = which & 2;
      break;
   }
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_bytes)
{
   static struct pipe_screen *screen;
   if (!screen)
      screen = vgpu_create_for_direct3d();

   struct sm1_state state = {0};
   struct fixed_state fixed = {0};
   for (size_t i = 0; i + 3 <= size_bytes; i += 3)
      apply(&state, &fixed, data + i);

   struct fixed_pixel_key pixel;
   struct sm1_signature varyings;
   struct fixed_vertex_key vertex;
   struct fixed_vertex_constants constants;
   fixed_pixel_key_init(&pixel, &state);
   fixed_link(&pixel, &varyings);
   fixed_vertex_key_init(&vertex, &state, &fixed, &varyings);
   fixed_vertex_constants_init(&constants, &state, &fixed);
   ralloc_free(fixed_pixel_to_nir(&pixel, screen));
   ralloc_free(fixed_vertex_to_nir(&vertex, screen));
   return 0;
}
