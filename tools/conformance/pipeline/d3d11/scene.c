/* SPDX-License-Identifier: MIT */

#include "scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void
scene_build(struct scene *scene, struct attempt *attempt)
{
   const struct recipe *recipe = attempt->family->data;

   memset(scene, 0, offsetof(struct scene, arena));
   scene->fixed = &attempt->fixed;
   scene->random = &attempt->random;
   scene->model = 50;
   reference_pipeline_init(&scene->next.pipeline, 0, 0);
   scene->next.pipeline.rasterizer.cull = REFERENCE_CULL_NONE;
   scene->next.draw.instance_count = 1;
   recipe->build(scene, attempt->number);
}

void *
scene_allocate(struct scene *scene, size_t size_B)
{
   uint8_t *bytes = scene->arena + scene->arena_used_B;

   scene->arena_used_B += (size_B + 15) & ~(size_t)15;
   if (scene->arena_used_B > SCENE_ARENA_B)
      abort();
   return memset(bytes, 0, size_B);
}

void
scene_add_pass(struct scene *scene)
{
   scene->passes[scene->pass_count++] = scene->next;
}

uint32_t
random_word(struct random *random)
{
   static const uint32_t edges[] = {0,   0,      1,          2,          31,  32,
                                    255, 0xffff, 0x7fffffff, 0x80000000, ~0u, ~1u};

   switch (random_int(random, 0, 3)) {
   case 0:
      return RANDOM_PICK(random, edges);
   case 1:
      return random_int(random, -40, 70);
   default:
      return random_next(random);
   }
}

float
random_float(struct random *random)
{
   static const float edges[] = {0,
                                 -0.0f,
                                 1,
                                 -1,
                                 0.5,
                                 -1.5,
                                 2.5,
                                 65504,
                                 65520,
                                 0x1p-14f,
                                 0x1.8p-24f,
                                 0x1p31f,
                                 -0x1p31f,
                                 0x1p32f,
                                 NAN,
                                 INFINITY,
                                 -INFINITY,
                                 0x1p-130f,
                                 -0x1p-127f,
                                 0x1p-126f,
                                 0x1.fffffep127f,
                                 0x1.fffffep-2f,
                                 0x1.fffffep22f,
                                 -0x1p-30f};
   float unit = random_real(random, -1, 1);

   switch (random_int(random, 0, 9)) {
   case 0:
      return RANDOM_PICK(random, edges);
   case 1:
      return ldexpf(unit, random_int(random, -20, 20));
   case 2:
      return roundf(unit * 16) / 2;
   case 3:
   case 4:
      return fabsf(unit);
   default:
      return unit * 6;
   }
}

void
scene_add_constants(struct scene *scene)
{
   uint32_t *words = scene_allocate(scene, 16 * SCENE_CONSTANTS);

   for (unsigned i = 0; i < 4 * SCENE_CONSTANTS; i++)
      words[i] = i < 2 * SCENE_CONSTANTS ? random_word(scene->random)
                                         : reference_float_bits(random_float(scene->random));
   for (unsigned stage = 0; stage < REFERENCE_STAGE_COUNT; stage++)
      scene->next.pipeline.stages[stage].constants[0] =
         (struct reference_buffer){words, 16 * SCENE_CONSTANTS};
}

/* Floats are kept moderate, so that blending them says something. */
static void
fill_texel(struct random *random, const struct reference_format *format, uint8_t *texel)
{
   for (unsigned i = 0; i < format->block_B; i++)
      texel[i] = random_next(random);

   for (unsigned c = 0; c < 4; c++) {
      struct reference_channel channel = format->channels[c];
      if (channel.type != REFERENCE_FLOAT || reference_block_height(format) > 1 ||
          random_one_in(random, 64))
         continue;

      /* The top four bits of a small float's exponent, or the top seven of a large one's. */
      unsigned end = channel.shift + channel.bits - (channel.bits >= 16);
      for (unsigned bit = end - (channel.bits == 32 ? 7 : 4); bit < end; bit++)
         texel[bit / 8] = (texel[bit / 8] & ~(1 << bit % 8)) | (bit + 1 < end) << bit % 8;
   }
}

const uint8_t *
scene_noise(struct scene *scene, const struct reference_format *format, size_t count)
{
   uint8_t *texels = scene_allocate(scene, count * format->block_B);

   for (size_t i = 0; i < count; i++)
      fill_texel(scene->random, format, texels + i * format->block_B);
   return texels;
}

void
scene_fill_image(struct scene *scene, struct image *image)
{
   const struct reference_format *format = image->surface.format;
   size_t count = reference_surface_count(&image->surface);

   image->texels = NULL;
   image->inset &= image->surface.samples == 1 && image->use != IMAGE_STREAM &&
                   image->shape != IMAGE_1D && image->shape != IMAGE_3D;
   for (unsigned c = 0; c < 4; c++)
      image->clear[c] = reference_format_is_integer(format) && (c || image->use != IMAGE_DEPTH)
                           ? random_int(scene->random, 0, image->use == IMAGE_DEPTH ? 255 : 3)
                           : random_int(scene->random, 0, 15) / 15.0f;
   if (image->surface.samples == 1 && image->use != IMAGE_DEPTH)
      image->texels = scene_noise(scene, format, count);
}

struct image *
scene_add_image(struct scene *scene, enum image_use use, enum image_shape shape,
                const struct reference_format *format, unsigned width, unsigned height)
{
   struct image *image = &scene->images[scene->image_count++];

   *image = (struct image){{format, width, height, 1, 1}, use, shape};
   image->inset = random_one_in(scene->random, 4);
   scene_fill_image(scene, image);
   return image;
}

struct image *
scene_add_buffer(struct scene *scene, enum image_use use, unsigned stride_B, unsigned size_B)
{
   struct image *image = scene_add_image(scene, use, stride_B ? IMAGE_STRUCTURED : IMAGE_RAW,
                                         format_of(REFERENCE_RAW), size_B / 4, 1);
   image->stride_B = stride_B;
   return image;
}

const struct reference_format *
format_of(uint32_t code)
{
   return reference_format_find(REFERENCE_D3D10, code);
}

/* Those of §19.1.4, and the optional ones that the driver offers. */
static bool
has_use(const struct reference_format *format, enum format_use use)
{
   bool srgb = format->flags & REFERENCE_FORMAT_SRGB;

   if (format->layout == REFERENCE_SHARED_EXPONENT)
      return use == FORMAT_VERTEX;
   if (format->layout != REFERENCE_PLAIN || format->flags & REFERENCE_FORMAT_DEPTH)
      return false;

   switch (use) {
   case FORMAT_BLENDED:
      return !reference_format_is_integer(format);
   case FORMAT_LOGIC:
      return format->channels[0].type == REFERENCE_UINT;
   case FORMAT_BUFFER:
      return !srgb;
   case FORMAT_UNORDERED:
      return !srgb && format->block_B != 12 && (format->code < 85 || format->code == 87);
   default:
      return true;
   }
}

const struct reference_format *
format_for(enum format_use use, uint32_t number)
{
   const struct reference_format *formats[128];
   unsigned count = 0;

   for (const struct reference_format *format = reference_d3d10_formats; format->name; format++) {
      if (has_use(format, use))
         formats[count++] = format;
   }
   return count ? formats[number % count] : NULL;
}
