/* SPDX-License-Identifier: MIT */

/* Tiled resources, with holes at random. Each case works where tiles meet. */

#include <math.h>
#include <stdlib.h>

#include "recipes.h"
#include "reference/format/tiles.h"
#include "writer.h"

#define TILE_B 65536

/* Of cb0: the first coordinates, their step, the first address, and a clamp, a level and a bias. */
enum {
   CONSTANT_START = 60,
   CONSTANT_STEP,
   CONSTANT_ADDRESS,
   CONSTANT_LODS,
};

static bool
can_be_tiled(const struct reference_format *format)
{
   return format->block_B != 12 && format->layout != REFERENCE_PAIRED &&
          format->layout != REFERENCE_BITS && !(format->flags & REFERENCE_FORMAT_DEPTH) &&
          format->code != 20 && format->code != 45;
}

static void
choose_holes(struct scene *scene, struct reference_tiles *tiles, bool may_have_any)
{
   bool *mapped = scene_allocate(scene, reference_tile_count(tiles));

   for (unsigned i = 0; i < reference_tile_count(tiles); i++)
      mapped[i] = !may_have_any || !random_one_in(scene->random, 3);
   tiles->mapped = mapped;
}

static bool
suits_tiles(const struct image *image)
{
   const struct reference_surface *surface = &image->surface;

   return image->use != IMAGE_STREAM && image->shape != IMAGE_1D && can_be_tiled(surface->format) &&
          (surface->samples == 1 || (surface->samples == 4 && surface->format->block_B < 16));
}

/* A buffer's view starts so that a tile ends within it. */
static void
tile_image(struct scene *scene, struct image *image)
{
   struct reference_surface *surface = &image->surface;
   struct reference_tiles *tiles = scene_allocate(scene, sizeof(*tiles));

   if (image->shape >= IMAGE_TYPED_BUFFER) {
      const unsigned cell_B = surface->format->block_B;
      const unsigned step_B = image->stride_B             ? image->stride_B
                              : image->shape == IMAGE_RAW ? 16
                                                          : cell_B;
      const unsigned before_B =
         random_int(scene->random, 0, (surface->width * cell_B - 1) % TILE_B);

      reference_tiles_of_buffer(tiles, surface->format,
                                (TILE_B - before_B) / step_B * step_B / cell_B, surface->width);
   } else {
      reference_tiles_of_level(tiles, surface->format, image->shape == IMAGE_3D, surface->samples,
                               (unsigned[]){surface->width, surface->height, surface->layers});
      image->inset = false;
   }

   /* Which thread gets a record, or a ticket for one, depends on their order. */
   choose_holes(scene, tiles, !image->unordered_records && surface->width > 2);
   surface->tiles = tiles;
}

static void
tile_images(struct scene *scene)
{
   for (unsigned i = 0; i < scene->image_count; i++) {
      if (suits_tiles(&scene->images[i]))
         tile_image(scene, &scene->images[i]);
   }
}

static void
move_pass(struct pass *pass, const unsigned by[2])
{
   struct reference_rasterizer *state = &pass->pipeline.rasterizer;

   /* §15.6.1 leaves a zone open beside an edge that is not whole. */
   for (unsigned i = 0; i < REFERENCE_VIEWPORTS; i++) {
      state->viewports[i].x = floorf(state->viewports[i].x) + by[0];
      state->viewports[i].y = floorf(state->viewports[i].y) + by[1];
      state->scissors[i].left += by[0];
      state->scissors[i].right += by[0];
      state->scissors[i].top += by[1];
      state->scissors[i].bottom += by[1];
   }
}

/* Grows the targets up and to the left, until the first has a tile's corner amid the drawing. */
static void
draw_at_corner(struct scene *scene)
{
   const struct reference_surface *first = NULL;
   size_t pixel_B = 0;
   unsigned by[2];

   for (struct image *image = scene->images; image < scene->images + scene->image_count; image++) {
      if (image->use > IMAGE_DEPTH)
         continue;
      if (!first && suits_tiles(image))
         first = &image->surface;
      pixel_B += (size_t)image->surface.format->block_B * image->surface.layers;
   }
   if (!first || first->width > 32 || first->height > 32)
      return;

   struct reference_tiles tiles;

   reference_tiles_of_level(&tiles, first->format, false, first->samples,
                            (unsigned[]){1024, 1024, 1});
   by[0] = tiles.shape[0] - first->width / 2;
   by[1] = tiles.shape[1] - first->height / 2;
   if (pixel_B * (by[0] + 32) * (by[1] + 32) > SCENE_ARENA_B / 2)
      return;

   for (struct image *image = scene->images; image < scene->images + scene->image_count; image++) {
      if (image->use <= IMAGE_DEPTH) {
         image->surface.width += by[0];
         image->surface.height += by[1];
         scene_fill_image(scene, image);
      }
   }
   for (unsigned i = 0; i < scene->pass_count; i++)
      move_pass(&scene->passes[i], by);
}

/* Another family's case, in tiled resources. */
void
build_tiled_output(struct scene *scene, uint32_t number)
{
   static const struct {
      void (*build)(struct scene *, uint32_t);
      bool can_move;
   } builders[] = {
      {build_blending, true}, {build_depth_stencil, true},
      {build_formats},        {build_multisampling, true},
      {build_geometry, true}, {build_unordered},
      {build_compute},        {build_blending, true},
   };
   unsigned count = sizeof(builders) / sizeof(*builders), variant = number / CASES_PER_VARIANT;

   builders[variant % count].build(scene,
                                   variant * 7 * CASES_PER_VARIANT + number % CASES_PER_VARIANT);
   if (builders[variant % count].can_move)
      draw_at_corner(scene);
   tile_images(scene);
}

static struct writer
start_reader(struct scene *scene, uint32_t number)
{
   static const enum reference_stage_kind stages[] = {
      REFERENCE_PIXEL_STAGE, REFERENCE_COMPUTE_STAGE, REFERENCE_PIXEL_STAGE, REFERENCE_VERTEX_STAGE,
      REFERENCE_PIXEL_STAGE, REFERENCE_COMPUTE_STAGE, REFERENCE_DOMAIN_STAGE};

   return writer_start(scene, stages[number / CASES_PER_VARIANT % 7]);
}

/* Five reads, whose values go to r3 to r7, and whether they were mapped to r0 and r1.x. */
static void
write_reads(struct writer *writer, const char *const (*reads)[3], unsigned count)
{
   for (unsigned i = 0; i < 5; i++) {
      const char *const *read = reads[random_int(writer->random, 0, count - 1)];

      say(writer, "%s\n%s r%u.xyzw, r8.x, %s", read[0], read[1], 3 + i, read[2]);
      say(writer, "check_access_fully_mapped r%u.%c, r8.x", i / 4, "xyzw"[i % 4]);
   }
}

static void
write_buffer_reads(struct writer *writer)
{
   static const char *const reads[][3] = {
      {"and r8.x, r2.$x, l(31)", "ld_s", "r8.xxxx, t1.$s"},
      {"and r8.x, r2.$x, l(0xfc)", "ld_raw_s", "r8.x, t2.$s"},
      {"and r8.x, r2.$x, l(15)", "ld_structured_s", "r8.x, l($(0|4|8)), t3.$s"},
      {"and r8.xyzw, r2.$s, l(15, 15, 0, 3)\niadd r8.xy, r8.xyxx, l(56, 24, 0, 0)", "ldms_s",
       "r8.xyzz, t4.$s, r8.w"},
      {"and r8.x, r2.$x, l(31)", "ld_s", "r8.xxxx, t5.$s"},

      /* Only in a compute shader. */
      {"and r8.x, r2.$x, l(0x7c)", "ld_raw_s", "r8.x, u1.$s"},
      {"and r8.xyz, r2.$s, l(7)\niadd r8.xyz, r8.xyzx, l(12, 12, 12, 0)", "ld_uav_typed_s",
       "r8.xyzz, u2.$s"},
   };

   write_reads(writer, reads, writer->stage == REFERENCE_COMPUTE_STAGE ? 7 : 5);
}

#define FLOATS "(float,float,float,float)"

/* Slot 5 stays empty. */
void
build_tiled_loads(struct scene *scene, uint32_t number)
{
   struct writer writer = start_reader(scene, number);
   struct reference_stage *stage = &scene->next.pipeline.stages[writer.stage];
   const bool compute = writer.stage == REFERENCE_COMPUTE_STAGE;
   struct image *image = scene_add_image(scene, IMAGE_RESOURCE, IMAGE_2D, format_of(16), 70, 38);
   char declarations[512];

   image->surface.samples = 4;
   scene_fill_image(scene, image);
   stage->resources[4].surface = &image->surface;
   stage->resources[1].surface =
      &scene_add_image(
          scene, IMAGE_RESOURCE, IMAGE_TYPED_BUFFER,
          format_of(RANDOM_PICK(scene->random, ((const uint32_t[]){2, 16, 28, 56, 61}))), 24, 1)
          ->surface;
   stage->resources[2].surface = &scene_add_buffer(scene, IMAGE_RESOURCE, 0, 200)->surface;
   stage->resources[3].surface = &scene_add_buffer(scene, IMAGE_RESOURCE, 24, 24 * 12)->surface;
   if (compute) {
      stage->unordered[1] = &scene_add_buffer(scene, IMAGE_UNORDERED, 0, 112)->surface;
      image = scene_add_image(scene, IMAGE_UNORDERED, IMAGE_3D, FORMAT_FLOAT4, 18, 19);
      image->surface.layers = 17;
      scene_fill_image(scene, image);
      stage->unordered[2] = &image->surface;
   }
   tile_images(scene);

   snprintf(declarations, sizeof(declarations),
            "dcl_resource_buffer " FLOATS
            " t1\ndcl_resource_raw t2\ndcl_resource_structured t3, 24\n"
            "dcl_resource_texture2dms(4) " FLOATS " t4\ndcl_resource_buffer " FLOATS " t5%s",
            compute ? "\ndcl_uav_raw u1\ndcl_uav_typed_texture3d " FLOATS " u2" : "");
   write_program(&writer, declarations, write_buffer_reads);
}

#define SAMPLED "r9.xyzw, t0.$s, s0"
#define TESTED  "r9.xyzw, t0.xxxx, s1, l(0.6)"
#define SLOPES  "cb0[61].xwww, cb0[61].wyzw"
#define CLAMP   "$(cb0[63].x|cb0[63].x|r2.w|cb0[61].w)"

static void
write_texture_reads(struct writer *writer)
{
   const struct reference_texture *texture = &writer->scene->texture;
   const bool pixel = writer->stage == REFERENCE_PIXEL_STAGE,
              cube = texture->kind >= REFERENCE_CUBE;
   const bool flat = texture->kind != REFERENCE_3D;
   const bool compares = flat && texture->format->flags & REFERENCE_FORMAT_COMPARE;
   const struct {
      bool applies;
      const char *parts[3];
   } all[] = {
      {true, {"nop", "sample_l_s", SAMPLED ", cb0[63].y"}},
      {true, {"nop", "sample_d_cl_s", SAMPLED ", " SLOPES ", " CLAMP}},
      {pixel, {"nop", "sample_cl_s", SAMPLED ", " CLAMP}},
      {pixel, {"nop", "sample_b_cl_s", SAMPLED ", cb0[63].z, " CLAMP}},
      {!cube, {"nop", "sample_l_s_aoffimmi($(-3|2),$(1|-2),0)", SAMPLED ", l(0.0)"}},
      {!cube,
       {"and r8.xyzw, r2.$(xyzx|zxyy), l(7, 7, 3, 0)\niadd r8.xyzw, r8.xyzw, cb0[62].xyzw", "ld_s",
        "r8.xyzw, t0.$s"}},
      {flat, {"nop", "gather4_s", SAMPLED ".$x"}},
      {flat && !cube,
       {"and r8.xy, r2.xyxx, l(3)", "gather4_po_s", "r9.xyzw, r8.xyxx, t0.$s, s0.$x"}},
      {compares, {"nop", "sample_c_lz_s", TESTED}},
      {compares && pixel, {"nop", "sample_c_cl_s", TESTED ", " CLAMP}},
      {compares, {"nop", "gather4_c_s", "r9.xyzw, t0.xyzw, s1.x, l(0.6)"}},
      {compares && !cube,
       {"and r8.xy, r2.yzxx, l(3)", "gather4_po_c_s", "r9.xyzw, r8.xyxx, t0.xyzw, s1.x, l(0.6)"}},
   };
   const char *reads[sizeof(all) / sizeof(*all)][3];
   unsigned count = 0;

   for (unsigned i = 0; i < sizeof(all) / sizeof(*all); i++) {
      if (all[i].applies)
         memcpy(reads[count++], all[i].parts, sizeof(*reads));
   }

   /* The last is a clamp that differs from lane to lane. */
   say(writer, pixel ? "mov r9.xyzw, v0.xyxy" : "and r9.xyzw, r2.$s, l(7)\nutof r9.xyzw, r9.xyzw");
   say(writer, "mul r9.xyzw, r9.xyzw, cb0[61].xyzw\nadd r9.xyzw, r9.xyzw, cb0[60].xyzw\n"
               "and r2.w, r2.w, l(7)\nutof r2.w, r2.w\nmul r2.w, r2.w, l(0.375)");
   write_reads(writer, (const char *const(*)[3])reads, count);
}

static void
add_level(struct scene *scene, struct reference_image *images, unsigned level,
          const struct reference_tiles **first_packed)
{
   const struct reference_texture *texture = &scene->texture;
   const struct reference_format *format = texture->format;
   const bool is_volume = texture->kind == REFERENCE_3D;
   struct reference_tiles *tiles = scene_allocate(scene, sizeof(*tiles));
   unsigned size[3] = {texture->width, texture->height, texture->depth};

   for (unsigned axis = 0; axis < 3; axis++)
      size[axis] = size[axis] >> level ? size[axis] >> level : 1;

   const unsigned block = reference_block_width(format), slices = size[2];
   const size_t row_B = (size_t)(size[0] + block - 1) / block * format->block_B;
   const size_t slice_B = row_B * ((size[1] + block - 1) / block);

   /* A layer's packed levels are mapped together (§5.9.2.8.5). */
   size[2] *= texture->layer_count;
   const bool is_packed = reference_tiles_of_level(tiles, format, is_volume, 1, size);
   if (*first_packed)
      tiles->mapped = (*first_packed)->mapped;
   else
      choose_holes(scene, tiles, true);
   *first_packed = is_packed ? tiles : NULL;

   for (unsigned layer = 0; layer < texture->layer_count; layer++)
      images[layer * texture->level_count + level] = (struct reference_image){
         scene_noise(scene, format, slice_B * slices / format->block_B), row_B, slice_B, tiles};
}

/* Gives the shape of its standard tiles. */
static void
add_texture(struct scene *scene, uint32_t variant, unsigned shape[3])
{
   static const enum reference_kind kinds[] = {REFERENCE_2D, REFERENCE_2D_ARRAY, REFERENCE_3D,
                                               REFERENCE_CUBE, REFERENCE_2D};
   struct reference_texture *texture = &scene->texture;
   const struct reference_format *formats[128];
   const struct reference_tiles *first_packed = NULL;
   struct reference_tiles tiles;
   unsigned count = 0, size[3];

   for (const struct reference_format *format = reference_d3d10_formats; format->name; format++) {
      if (can_be_tiled(format) && !reference_format_is_integer(format) &&
          (variant % 4 || format->flags & REFERENCE_FORMAT_COMPARE))
         formats[count++] = format;
   }
   if (!count)
      abort();
   *texture =
      (struct reference_texture){formats[(variant - variant / 4) % count], kinds[variant % 5]};

   const bool is_volume = texture->kind == REFERENCE_3D, is_cube = texture->kind == REFERENCE_CUBE;
   reference_tiles_of_level(&tiles, texture->format, is_volume, 1, (unsigned[]){1024, 1024, 1024});
   for (unsigned axis = 0; axis < 3; axis++) {
      shape[axis] = tiles.shape[axis];
      size[axis] =
         shape[axis] * random_int(scene->random, 1, 2) + 4 * random_int(scene->random, 0, 3);
   }

   texture->width = is_cube ? shape[0] + 8 : size[0];
   texture->height = is_cube ? texture->width : size[1];
   texture->depth = is_volume ? size[2] : 1;
   texture->level_count = random_int(scene->random, 1, 5);
   texture->layer_count = is_cube ? 6 : texture->kind == REFERENCE_2D_ARRAY ? 2 : 1;

   struct reference_image *images =
      scene_allocate(scene, sizeof(*images) * texture->level_count * texture->layer_count);
   for (unsigned level = 0; level < texture->level_count; level++)
      add_level(scene, images, level, &first_packed);
   texture->images = images;
}

static void
add_samplers(struct scene *scene, struct reference_stage *stage)
{
   static const uint32_t filters[] = {0x00, 0x01, 0x04, 0x14, 0x15, 0x15, 0x55, 0x115, 0x195};
   struct reference_d3d10_state state = {RANDOM_PICK(scene->fixed, filters),
                                         .max_anisotropy = 4,
                                         REFERENCE_LESS,
                                         {0.25f, 0.5f, 0.75f, 1},
                                         .max_lod = 16};

   for (unsigned axis = 0; axis < 3; axis++)
      state.address[axis] = random_int(scene->fixed, REFERENCE_WRAP, REFERENCE_MIRROR_ONCE);
   state.min_lod = random_one_in(scene->random, 6) ? 0.5f : 0;
   for (unsigned i = 0; i < 2; i++) {
      scene->sampler_states[i] = state;
      scene->samplers[i] = reference_sampler_from_d3d10(&state);
      stage->samplers[i] = &scene->samplers[i];
      state.filter = (state.filter & 0x7f) | 0x80;
   }
}

/* Eight steps across the end of a tile or of the texture. Whole steps meet the texels' centres. */
static void
aim(struct scene *scene, const unsigned shape[3], uint32_t (*constants)[4])
{
   const struct reference_texture *texture = &scene->texture;
   const unsigned size[3] = {texture->width, texture->height, texture->depth};
   const bool is_cube = texture->kind == REFERENCE_CUBE;
   const unsigned major = random_int(scene->random, 0, 2);
   struct random *random = scene->random;

   memset(constants[CONSTANT_START], 0, 4 * sizeof(*constants));
   for (unsigned axis = 0; axis < 3; axis++) {
      const unsigned across = is_cube ? 0 : axis;
      const float texels = RANDOM_PICK(random, ((const float[]){0.3f, 1, 1, 1.7f, 3, 6}));
      const unsigned edge = random_one_in(random, 4) ? size[across] : shape[across];
      float step = texels / size[across], start = (edge - 4 * texels) / size[across];

      if (is_cube) {
         start = (axis == major ? 1 : 2 * start - 1) * (random_one_in(random, 4) ? -1 : 1);
         step = axis == major ? 0 : 2 * step;
      } else if (axis == 2 && texture->kind != REFERENCE_3D) {
         start = 0;
         step = 0.125f;
      }
      constants[CONSTANT_START][axis] = reference_float_bits(start);
      constants[CONSTANT_STEP][axis] = reference_float_bits(step);
      constants[CONSTANT_ADDRESS][axis] = axis < 2 ? edge - 4 : edge > 2 ? edge - 2 : 0;
   }
   constants[CONSTANT_ADDRESS][3] = random_one_in(random, 4);
   for (unsigned c = 0; c < 3; c++)
      constants[CONSTANT_LODS][c] = reference_float_bits(random_int(random, -3, 10) / 4.0f);
}

void
build_tiled_sampling(struct scene *scene, uint32_t number)
{
   static const char *const names[] = {[REFERENCE_2D] = "2d",
                                       [REFERENCE_2D_ARRAY] = "2darray",
                                       [REFERENCE_3D] = "3d",
                                       [REFERENCE_CUBE] = "cube"};
   struct writer writer = start_reader(scene, number);
   struct reference_stage *stage = &scene->next.pipeline.stages[writer.stage];
   char declarations[256];
   unsigned shape[3];

   add_texture(scene, number / CASES_PER_VARIANT, shape);
   stage->resources[0].texture = &scene->texture;
   add_samplers(scene, stage);

   snprintf(declarations, sizeof(declarations),
            "dcl_sampler s0, mode_default\ndcl_sampler s1, mode_comparison\n"
            "dcl_resource_texture%s " FLOATS " t0",
            names[scene->texture.kind]);
   write_program(&writer, declarations, write_texture_reads);
   aim(scene, shape, (uint32_t(*)[4])stage->constants[0].data);
}
