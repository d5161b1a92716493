/* SPDX-License-Identifier: MIT */

/* Depth and stencil, blending, and the conversion of formats. */

#include <math.h>

#include "paint.h"
#include "recipes.h"

static struct reference_face
random_face(struct random *random)
{
   struct reference_face face;

   face.fail = random_int(random, REFERENCE_KEEP, REFERENCE_DECREMENT);
   face.depth_fail = random_int(random, REFERENCE_KEEP, REFERENCE_DECREMENT);
   face.pass = random_int(random, REFERENCE_KEEP, REFERENCE_DECREMENT);
   face.comparison = random_int(random, REFERENCE_NEVER, REFERENCE_ALWAYS);
   return face;
}

static void
choose_tests(struct random *random, struct reference_depth_stencil *state, uint8_t stencil)
{
   state->depth_test = !random_one_in(random, 6);
   state->depth_write = !random_one_in(random, 4);
   state->comparison = random_int(random, REFERENCE_NEVER, REFERENCE_ALWAYS);
   state->stencil_test = !random_one_in(random, 3);
   state->read_mask = random_one_in(random, 2) ? 255 : random_next(random);
   state->write_mask = random_one_in(random, 2) ? 255 : random_next(random);
   state->reference = stencil + random_int(random, -1, 1);
   state->front = random_face(random);
   state->back = random_face(random);
}

static void
choose_bias(struct random *random, struct reference_rasterizer *state)
{
   bool biased = random_one_in(random, 2);
   int most = 1 << random_int(random, 2, 18);

   state->depth_bias = biased ? random_int(random, -most, most) : 0;
   state->slope_scaled_depth_bias =
      biased && random_one_in(random, 2) ? random_real(random, -2, 2) : 0;
   state->depth_bias_clamp =
      biased && random_one_in(random, 3) ? random_real(random, -0.05, 0.05) : 0;
}

static void
test_depth_stencil(struct scene *scene, uint32_t number, bool writes_stencil)
{
   static const char *const registers[] = {NULL,     NULL,     NULL,       NULL,
                                           "oDepth", "oDepth", "oDepthGE", "oDepthLE"};
   struct paint paint = {1, {SOURCE_FLAT}};
   struct reference_pipeline *pipeline = &scene->next.pipeline;
   struct random *fixed = scene->fixed, *random = scene->random;

   if (!writes_stencil)
      choose_model(scene);
   paint.writes_stencil = writes_stencil;
   paint.depth_register = registers[random_int(fixed, 0, scene->model == 50 ? 7 : 5)];
   paint.position_mode =
      paint.depth_register && paint.depth_register[6] ? REFERENCE_SCREEN_CENTROID : 0;
   paint.early_depth = scene->model == 50 && !paint.depth_register && random_one_in(fixed, 3);
   paint.discards = random_one_in(fixed, 3);
   paint_vertex_shader(scene, &paint);

   /* §4.1.3 */
   bool shaded = !random_one_in(fixed, 12);
   if (shaded)
      paint_pixel_shader(scene, &paint);

   /* Across a pixel, a conservative depth's margin may not keep its promise. */
   bool multisampled = scene->model > 40 && !paint.position_mode && random_one_in(random, 5);
   struct canvas canvas = paint_canvas(scene, multisampled ? paint_sample_count(scene) : 1);
   struct image *depth = paint_depth(scene, canvas, number);
   if (!random_one_in(random, 6))
      paint_target(scene, &paint, canvas, 0, format_of(28));
   if (depth->surface.format->channels[1].bits && random_one_in(random, 2))
      depth->clear[1] = random_one_in(random, 2) ? 0 : 255;
   depth->read_only_depth = scene->model == 50 && random_one_in(random, 12);
   depth->read_only_stencil =
      scene->model == 50 && depth->surface.format->channels[1].bits && random_one_in(random, 8);
   scene->counters = 1 << REFERENCE_SAMPLES_PASSED;

   for (unsigned pass = 0; pass < SCENE_PASSES; pass++) {
      struct reference_viewport *view = pipeline->rasterizer.viewports;
      bool ranged = random_one_in(random, 4);
      unsigned size = RANDOM_PICK(random, ((const unsigned[]){1, 2, 3, 3, 3, 3, 3, 3}));
      unsigned flags =
         RANDOM_PICK(random, ((const unsigned[]){0, 0, GEOMETRY_PERSPECTIVE, GEOMETRY_LEVEL,
                                                 GEOMETRY_LEVEL, GEOMETRY_CLIPPED}));

      paint_rasterizer(scene, canvas);
      view->min_depth = ranged ? random_int(random, 0, 4) / 8.0 : 0;
      view->max_depth = ranged ? random_int(random, 4, 8) / 8.0 : 1;
      pipeline->rasterizer.depth_clip = flags != GEOMETRY_CLIPPED;
      pipeline->rasterizer.fill =
         random_one_in(random, 16) ? REFERENCE_FILL_WIREFRAME : REFERENCE_FILL_SOLID;
      choose_bias(random, &pipeline->rasterizer);
      choose_tests(random, &pipeline->merger.depth_stencil, depth->clear[1]);

      /* §15.2: there would be no rasterizer to count samples. */
      pipeline->merger.depth_stencil.depth_test |= !shaded;

      paint_topology(scene, size);
      paint_geometry(scene, size == 3 ? random_int(random, 1, 4) : 12, flags);
      scene_add_pass(scene);
   }
}

void
build_depth_stencil(struct scene *scene, uint32_t number)
{
   test_depth_stencil(scene, number, false);
}

void
build_stencil_reference(struct scene *scene, uint32_t number)
{
   while (!reference_depth_formats[number % 4].channels[1].bits)
      number++;
   test_depth_stencil(scene, number, true);
}

/* §17.2, §17.6 */
static struct reference_equation
random_equation(struct random *random, bool alpha, bool dual)
{
   static const uint8_t for_colour[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19};
   static const uint8_t for_alpha[] = {1, 2, 5, 6, 7, 8, 11, 14, 15, 18, 19};
   const uint8_t *factors = alpha ? for_alpha : for_colour;
   int last = alpha ? (dual ? 10 : 8) : (dual ? 16 : 12);
   struct reference_equation equation;

   equation.source = factors[random_int(random, 0, last)];
   equation.destination = factors[random_int(random, 0, last)];
   equation.op =
      random_one_in(random, 2) ? REFERENCE_BLEND_ADD : random_int(random, 1, dual ? 3 : 5);
   return equation;
}

static void
choose_blend(struct random *random, struct reference_merger *merger, bool dual, bool logic)
{
   for (unsigned slot = 0; slot < REFERENCE_TARGETS; slot++) {
      struct reference_target *target = &merger->targets[slot];
      struct reference_surface *surface = target->surface;

      /* §17.7.2: one logic operation serves all targets. */
      if (slot && (logic || dual)) {
         *target = (struct reference_target){
            surface,       merger->targets->write_mask, false, logic, target->colour,
            target->alpha, merger->targets->logic_op};
         continue;
      }
      target->logic = logic;
      target->logic_op = logic ? random_int(random, 0, 15) : 0;
      target->blend = !logic && !random_one_in(random, 8);
      target->write_mask = random_one_in(random, 4) ? random_int(random, 0, 15) : 15;
      target->colour = random_equation(random, false, dual);
      target->alpha = random_equation(random, true, dual);
   }
   for (unsigned c = 0; c < 4; c++)
      merger->blend_factor[c] = random_real(random, -0.2, 1.2);
}

void
build_blending(struct scene *scene, uint32_t number)
{
   struct random *random = scene->random;
   unsigned variant = number / CASES_PER_VARIANT;
   bool dual = variant % 6 == 1, logic = variant % 6 == 2;
   struct paint paint = {dual ? 2 : variant % 16 == 7 ? 8 : random_int(scene->fixed, 1, 3)};

   if (!logic)
      choose_model(scene);
   paint_vertex_shader(scene, &paint);
   paint_pixel_shader(scene, &paint);

   struct canvas canvas =
      paint_canvas(scene, random_one_in(random, 10) ? paint_sample_count(scene) : 1);
   for (unsigned slot = 0; slot < (dual ? 1 : paint.target_count); slot++) {
      if (!slot || !random_one_in(random, 8))
         paint_target(
            scene, &paint, canvas, slot,
            format_for(logic ? FORMAT_LOGIC : FORMAT_BLENDED, slot ? random_next(random) : number));
   }
   scene->next.pipeline.rasterizer.lines = REFERENCE_QUADRILATERAL_LINES;

   for (unsigned pass = 0; pass < 2; pass++) {
      choose_blend(random, &scene->next.pipeline.merger, dual, logic);
      struct vertex *vertices = paint_geometry(scene, 3, 0);

      /* §17.7.1: bits that a channel lacks are left clear, and some channels have only two. */
      uint32_t mask = ~0u;
      for (unsigned i = 0; i < 4 * scene->image_count; i++) {
         unsigned bits = scene->images[i / 4].surface.format->channels[i % 4].bits;
         mask &= bits ? ~0u >> (32 - bits) : ~0u;
      }
      for (unsigned i = 0; i < 4 * scene->next.draw.count; i++) {
         float value =
            random_one_in(random, 16) ? random_float(random) : random_real(random, -0.3, 1.2);
         vertices[i / 4].flat[i % 4] =
            logic ? random_next(random) & mask : reference_float_bits(value);
      }
      scene_add_pass(scene);
   }
}

/* Often just beside a point at which the channel's rounding changes. */
static uint32_t
value_to_convert(struct random *random, struct reference_channel channel)
{
   double steps = ldexp(1, channel.bits - (channel.type == REFERENCE_SNORM)) - 1;
   double unit = random_real(random, channel.type == REFERENCE_UNORM ? -0.05 : -1.05, 1.05);

   if (channel.type == REFERENCE_UINT || channel.type == REFERENCE_SINT)
      return random_one_in(random, 2) ? random_word(random) : (uint32_t)(int64_t)(unit * steps);
   if (random_one_in(random, 4) || !channel.bits)
      return reference_float_bits(random_float(random));
   if (channel.type == REFERENCE_FLOAT)
      return reference_float_bits(ldexp(unit, random_int(random, -26, 18)));
   return reference_float_bits((round(unit * steps) + (random_one_in(random, 2) ? 0.38 : -0.38)) /
                               steps);
}

static void
choose_clear(struct scene *scene, struct image *image)
{
   const struct reference_format *format = image->surface.format;

   image->texels = NULL;
   for (unsigned c = 0; c < 4 && !reference_format_is_integer(format); c++)
      image->clear[c] = reference_bits_float(value_to_convert(scene->random, format->channels[c]));
}

#define SIDE 8

static void
draw_texels(struct scene *scene, uint32_t number)
{
   const struct paint paint = {1, {SOURCE_FLAT}};
   const struct reference_format *format = format_for(FORMAT_TARGET, number);
   struct image *image =
      paint_target(scene, &paint, (struct canvas){SIDE, SIDE + 1, 1, 1}, 0, format);
   struct vertex *vertices = paint_vertices(scene, SIDE * SIDE);

   paint_vertex_shader(scene, &paint);
   paint_pixel_shader(scene, &paint);
   scene->next.pipeline.input.topology = REFERENCE_POINT_LIST;
   scene->next.pipeline.rasterizer.viewports[0] =
      (struct reference_viewport){0, 0, SIDE, SIDE, 0, 1};

   /* The last row keeps what was cleared. */
   choose_clear(scene, image);

   for (unsigned i = 0; i < SIDE * SIDE; i++) {
      unsigned row = i / SIDE;
      vertices[i] =
         (struct vertex){{(i % SIDE + 0.5) * 2 / SIDE - 1, (row + 0.5) * 2 / SIDE - 1, 0, 1}};
      for (unsigned c = 0; c < 4; c++)
         vertices[i].flat[c] =
            value_to_convert(scene->random, format->channels[format->channels[c].bits ? c : 0]);
   }
}

/* A shader declares a resource's type, so a variant has the formats of one. */
static const struct reference_format *
format_of_type(enum format_use use, uint32_t number, unsigned type)
{
   static const enum reference_type kinds[] = {REFERENCE_FLOAT, REFERENCE_UNORM, REFERENCE_SNORM,
                                               REFERENCE_UINT, REFERENCE_SINT};
   const struct reference_format *format;

   for (unsigned i = 0, found = 0;; i++) {
      format = format_for(use, i);
      if (format->channels[format->channels[0].bits ? 0 : 3].type == kinds[type] &&
          found++ == number)
         return format;
   }
}

static const char *const types[] = {"float", "unorm", "snorm", "uint", "sint"};
static const char *const shapes[] = {"texture2darray", "texture1darray", "texture3d", "buffer"};

/* The widths and offsets of the fields of a thread's number that are its coordinates. */
static const char *
coordinate_fields(enum image_shape shape)
{
   return shape == IMAGE_TYPED_BUFFER ? "l(30), l(0)"
          : shape == IMAGE_1D         ? "l(5, 20, 0, 0), l(0, 5, 0, 0)"
                                      : "l(3, 2, 20, 0), l(0, 3, 5, 0)";
}

/* It is a little smaller than the threads reach. */
static struct image *
add_typed_image(struct scene *scene, enum image_use use, enum image_shape shape,
                const struct reference_format *format)
{
   struct image *typed = scene_add_image(scene, use, shape, format,
                                         shape == IMAGE_TYPED_BUFFER ? 60
                                         : shape == IMAGE_1D         ? 30
                                                                     : 7,
                                         shape == IMAGE_2D || shape == IMAGE_3D ? 4 : 1);

   typed->surface.layers = shape == IMAGE_TYPED_BUFFER ? 1 : 2;
   scene_fill_image(scene, typed);
   return typed;
}

static void
dispatch_texels(struct scene *scene, uint32_t number, bool stores)
{
   struct reference_stage *stage = &scene->next.pipeline.stages[REFERENCE_COMPUTE_STAGE];
   struct writer writer = writer_start(scene, REFERENCE_COMPUTE_STAGE);
   unsigned variant = number / CASES_PER_VARIANT / 4, type = variant % 5;
   unsigned nth = variant / 5 * CASES_PER_VARIANT + number % CASES_PER_VARIANT;
   enum image_shape shape =
      stores ? random_int(scene->fixed, IMAGE_2D, IMAGE_TYPED_BUFFER) : IMAGE_TYPED_BUFFER;
   const struct reference_format *format =
      format_of_type(stores ? FORMAT_UNORDERED : FORMAT_BUFFER, nth, type);
   const char *name = types[type];
   unsigned size = 1u << random_int(scene->fixed, 0, 3);

   say(&writer, "dcl_%s_%s (%s,%s,%s,%s) %c0", stores ? "uav_typed" : "resource", shapes[shape],
       name, name, name, name, stores ? 'u' : 't');
   say(&writer, "dcl_%s, 16\ndcl_input vThreadID.x\ndcl_temps 2\ndcl_thread_group %u, 1, 1",
       stores ? "resource_structured t0" : "uav_structured u0", size);
   if (!stores) {
      say(
         &writer,
         "ld r0.xyzw, vThreadID.xxxx, t0.$s\nstore_structured u0.xyzw, vThreadID.x, l(0), r0.xyzw");
   } else {
      say(&writer,
          "ld_structured r0.xyzw, vThreadID.x, l(0), t0.xyzw\nubfe r1.xyzw, %s, vThreadID.xxxx",
          coordinate_fields(shape));
      say(&writer, "store_uav_typed u0.xyzw, r1.xyzw, r0.xyzw");
   }
   say(&writer, "ret");

   struct image *words =
      scene_add_buffer(scene, stores ? IMAGE_RESOURCE : IMAGE_UNORDERED, 16, 16 * 64);
   struct image *typed =
      add_typed_image(scene, stores ? IMAGE_UNORDERED : IMAGE_RESOURCE, shape, format);

   /* Then only half of it is stored to. */
   bool cleared = stores && !reference_format_is_integer(format) && random_one_in(scene->random, 4);
   if (cleared)
      choose_clear(scene, typed);

   uint32_t *values = scene_allocate(scene, 16 * 64);
   for (unsigned i = 0; i < 4 * 64; i++)
      values[i] = value_to_convert(scene->random, format->channels[i % 4]);
   words->texels = (const uint8_t *)values;
   stage->resources[0].surface = &(stores ? words : typed)->surface;
   stage->unordered[0] = &(stores ? typed : words)->surface;
   scene->next.groups[0] = (cleared ? 32 : 72) / size;
   scene->next.groups[1] = scene->next.groups[2] = 1;
}

void
build_formats(struct scene *scene, uint32_t number)
{
   unsigned variant = number / CASES_PER_VARIANT;

   if (variant % 2)
      dispatch_texels(scene, number, variant % 4 == 1);
   else
      draw_texels(scene, variant / 2 * CASES_PER_VARIANT + number % CASES_PER_VARIANT);
   scene_add_pass(scene);
}

void
build_typed_loads(struct scene *scene, uint32_t number)
{
   struct reference_stage *stage = &scene->next.pipeline.stages[REFERENCE_COMPUTE_STAGE];
   struct writer writer = writer_start(scene, REFERENCE_COMPUTE_STAGE);
   unsigned variant = number / CASES_PER_VARIANT, type = variant % 5;
   enum image_shape shape = variant / 5 % 4;
   const char *name = types[type];

   say(&writer, "dcl_uav_structured u0, 16\ndcl_uav_typed_%s (%s,%s,%s,%s) u1", shapes[shape], name,
       name, name, name);
   say(&writer, "dcl_input vThreadID.x\ndcl_temps 1\ndcl_thread_group 72, 1, 1");
   say(&writer, "ubfe r0.xyzw, %s, vThreadID.xxxx", coordinate_fields(shape));
   say(&writer, "ld_uav_typed r0.xyzw, r0.xyzw, u1.$(xyzw|xyzw|wzyx)\n"
                "store_structured u0.xyzw, vThreadID.x, l(0), r0.xyzw\nret");

   const struct reference_format *format = format_of_type(
      FORMAT_UNORDERED, variant / 5 * CASES_PER_VARIANT + number % CASES_PER_VARIANT, type);
   stage->unordered[0] = &scene_add_buffer(scene, IMAGE_UNORDERED, 16, 16 * 72)->surface;
   stage->unordered[1] = &add_typed_image(scene, IMAGE_UNORDERED, shape, format)->surface;
   scene->next.groups[0] = scene->next.groups[1] = scene->next.groups[2] = 1;
   scene_add_pass(scene);
}
