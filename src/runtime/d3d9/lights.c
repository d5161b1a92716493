/* SPDX-License-Identifier: MIT */

/* Any number can name a light, so those that exist are kept in a tree. */

#include "runtime/d3d9/device.h"

#include <search.h>
#include <stdlib.h>

#define MAX_LIGHTS 65536

const D3DLIGHT9 api9_default_light = {
   .Type = D3DLIGHT_DIRECTIONAL, .Diffuse = {1, 1, 1, 0}, .Direction = {0, 0, 1}};

static int
compare_lights(const void *a, const void *b)
{
   const struct api9_light *left = a, *right = b;

   return (left->index > right->index) - (left->index < right->index);
}

struct api9_light *
api9_light_find(const struct api9_state *state, DWORD index)
{
   struct api9_light **node =
      tfind(&(struct api9_light){index}, &state->light_tree, compare_lights);

   return node ? *node : NULL;
}

bool
api9_light_add(struct api9_device *device, DWORD index)
{
   struct api9_state *state = &device->state;

   if (state->light_count == MAX_LIGHTS) {
      api9_report(device, API9_BY_METHOD, NULL, "a device has at most %d lights", MAX_LIGHTS);
      return false;
   }

   struct api9_light *light = malloc(sizeof(*light));

   if (!light)
      goto fail;

   *light = (struct api9_light){index, api9_default_light};
   if (!tsearch(light, &state->light_tree, compare_lights))
      goto fail;
   if (FAILED(device->ddi->pfnCreateLight(device->handle, &(D3DDDIARG_CREATELIGHT){index})))
      goto fail_tree;

   TAILQ_INSERT_TAIL(&state->lights, light, link);
   state->light_count++;
   return true;

fail_tree:
   tdelete(light, &state->light_tree, compare_lights);
fail:
   free(light);
   api9_report(device, API9_BY_METHOD, NULL, "out of memory for light %u", index);
   return false;
}

void
api9_lights_remove(struct api9_device *device)
{
   struct api9_state *state = &device->state;

   for (struct api9_light *light = TAILQ_FIRST(&state->lights), *next; light; light = next) {
      next = TAILQ_NEXT(light, link);
      device->ddi->pfnDestroyLight(device->handle, &(D3DDDIARG_DESTROYLIGHT){light->index});
      tdelete(light, &state->light_tree, compare_lights);
      free(light);
   }
   state->light_count = state->enabled_light_count = 0;
   TAILQ_INIT(&state->lights);
}
