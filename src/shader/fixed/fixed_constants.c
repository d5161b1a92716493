/* SPDX-License-Identifier: MIT */

/* The fixed vertex stage's constants. Vectors are rows, and multiply matrices from the left. */

#include "shader/fixed/fixed.h"

#include "shader/sm1/sm1_state.h"
#include "util/u_math.h"
#include "weft/d3dumddi.h"

#include <string.h>

static void
transform(float *out, unsigned count, const float xyz[3], float w, const float m[4][4])
{
   for (unsigned i = 0; i < count; i++)
      out[i] = xyz[0] * m[0][i] + xyz[1] * m[1][i] + xyz[2] * m[2][i] + w * m[3][i];
}

/* Windows goes on with a singular matrix itself, in place of its inverse. */
static void
invert(float out[4][4], const void *matrix)
{
   if (!util_invert_mat4x4((float *)out, matrix))
      memcpy(out, matrix, sizeof(float[4][4]));
}

static void
light_init(struct fixed_light_constants *out, const struct fixed_light *light,
           const float view[4][4])
{
   memcpy(out->diffuse, light->diffuse, sizeof(out->diffuse));
   memcpy(out->specular, light->specular, sizeof(out->specular));
   memcpy(out->ambient, light->ambient, sizeof(out->ambient));
   memcpy(out->attenuation, light->attenuation, sizeof(out->attenuation));
   out->range = light->range;
   out->falloff = light->falloff;
   if (light->type == FIXED_LIGHT_SPOT) {
      out->cos_inner = cosf(light->theta / 2.0f);
      out->cos_outer = cosf(light->phi / 2.0f);
   }

   float d[3];
   transform(out->position, 3, light->position, 1.0f, view);
   transform(d, 3, light->direction, 0.0f, view);
   float length = sqrtf(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
   for (unsigned i = 0; i < 3; i++)
      out->direction[i] = length > 0.0f ? -d[i] / length : 0.0f;
}

void
fixed_vertex_constants_init(struct fixed_vertex_constants *constants, const struct sm1_state *state,
                            const struct fixed_state *fixed)
{
   const uint32_t *render = state->render;
   float x_scale = 2.0f / fixed->viewport.width, y_scale = -2.0f / fixed->viewport.height;
   *constants = (struct fixed_vertex_constants){
      .viewport_scale = {x_scale, y_scale},
      .viewport_offset = {-1.0f - fixed->viewport.x * x_scale, 1.0f - fixed->viewport.y * y_scale},
      .point_scale = {uif(render[D3DDDIRS_POINTSCALE_A]), uif(render[D3DDDIRS_POINTSCALE_B]),
                      uif(render[D3DDDIRS_POINTSCALE_C])},
      .viewport_height = fixed->viewport.height,
      .material = fixed->material,
      .tween_factor = uif(render[D3DDDIRS_TWEENFACTOR]),
   };
   memcpy(constants->projection, state->projection, sizeof(constants->projection));
   memcpy(constants->texture, fixed->texture, sizeof(constants->texture));
   sm1_unpack_color(constants->ambient, render[D3DDDIRS_AMBIENT]);
   if (render[D3DDDIRS_CLIPPLANEENABLE])
      invert(constants->inverse_view, fixed->view);

   /* Unlike table fog, vertex fog with an empty range hides everything. */
   sm1_fog_constants_init(&constants->fog, state);
   if (isinf(constants->fog.scale))
      constants->fog.scale = 0.0f;

   struct fixed_light_constants *next = constants->lights;
   for (uint32_t type = FIXED_LIGHT_POINT; type <= FIXED_LIGHT_DIRECTIONAL; type++) {
      for (unsigned i = 0; i < MIN2(fixed->light_count, FIXED_MAX_LIGHTS); i++) {
         if (fixed->lights[i].type == type)
            light_init(next++, &fixed->lights[i], fixed->view);
      }
   }
}

void
fixed_world_init(struct fixed_world *world, const struct fixed_state *fixed, unsigned index)
{
   for (unsigned i = 0; i < 4; i++) {
      const float *row = fixed->world[index][i];
      transform(world->world_view[i], 4, row, row[3], fixed->view);
   }

   /* Direct3D 9 inverts all four rows, which matters when the matrix is not affine. */
   float inverse[4][4];
   invert(inverse, world->world_view);
   for (unsigned i = 0; i < 3; i++) {
      for (unsigned j = 0; j < 4; j++)
         world->normal[i][j] = inverse[j][i];
   }
}
