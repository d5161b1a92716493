/* SPDX-License-Identifier: MIT */

/* The input assembler and stream output, which show each other's work. */

#include <stdio.h>

#include "recipes.h"
#include "writer.h"

static const enum reference_topology topologies[] = {
   REFERENCE_POINT_LIST,
   REFERENCE_LINE_LIST,
   REFERENCE_LINE_STRIP,
   REFERENCE_TRIANGLE_LIST,
   REFERENCE_TRIANGLE_STRIP,
   REFERENCE_LINE_LIST_ADJACENT,
   REFERENCE_LINE_STRIP_ADJACENT,
   REFERENCE_TRIANGLE_LIST_ADJACENT,
   REFERENCE_TRIANGLE_STRIP_ADJACENT,
};

#define TOPOLOGY_COUNT (sizeof(topologies) / sizeof(*topologies))

unsigned
input_primitive(enum reference_topology topology, const char **name)
{
   static const char *const names[] = {NULL,      "point", "line",       "triangle",
                                       "lineadj", NULL,    "triangleadj"};
   static const uint8_t sizes[] = {0, 1, 2, 2, 3, 3, [10] = 4, 4, 6, 6};

   *name = names[sizes[topology]];
   return sizes[topology];
}

void
stream_registers(struct scene *scene, unsigned first, unsigned count, unsigned vertices)
{
   struct reference_stream_output *state = &scene->next.pipeline.stream_output;

   for (unsigned i = 0; i < count; i++)
      scene->entries[i] = (struct reference_stream_entry){0, 0, first + i, 15};
   *state = (struct reference_stream_output){
      scene->entries, count, {16 * count}, .rasterized_stream = ~0u};
   state->buffers[0] = &scene_add_buffer(scene, IMAGE_STREAM, 0, 16 * count * vertices)->surface;
}

static void *
noise(struct scene *scene, unsigned size_B)
{
   uint8_t *bytes = scene_allocate(scene, size_B);

   for (unsigned i = 0; i < size_B; i++)
      bytes[i] = random_next(scene->random);
   return bytes;
}

/* §4.4.6: all is aligned to four bytes, but for a few of the smaller elements. */
static void
choose_elements(struct scene *scene, unsigned count, uint32_t number)
{
   struct reference_input *input = &scene->next.pipeline.input;
   struct random *random = scene->random;
   struct reference_element classes[4] = {0};

   for (unsigned slot = 0; slot < 4; slot++) {
      struct reference_vertex_buffer *buffer = &input->slots[5 * slot];
      buffer->stride_B = 4 * random_int(random, 0, 10);
      buffer->offset_B = 4 * random_int(random, 0, 5);
      buffer->buffer.size_B = 4 * random_int(random, 40, 250);
      buffer->buffer.data =
         slot && random_one_in(random, 12) ? NULL : noise(scene, buffer->buffer.size_B);
      classes[slot].slot = 5 * slot;
      classes[slot].per_instance = slot && random_one_in(random, 2);
      classes[slot].step_rate = classes[slot].per_instance ? random_int(random, 0, 3) : 0;
   }
   for (unsigned i = 0; i < count; i++) {
      struct reference_element *element = &input->elements[i];
      *element = RANDOM_PICK(random, classes);
      element->format = format_for(FORMAT_VERTEX, i ? random_next(random) : number);
      element->offset_B =
         random_int(random, 0, 9) * (element->format->block_B < 4 ? element->format->block_B : 4);
   }
}

static void
choose_indices(struct scene *scene)
{
   struct reference_input *input = &scene->next.pipeline.input;
   struct reference_draw *draw = &scene->next.draw;
   struct random *random = scene->random;
   unsigned size_B = input->index_size_B = random_one_in(random, 2) ? 2 : 4;

   /* The last few may lie past the end. */
   input->index_offset_B = size_B * random_int(random, 0, 3);
   unsigned count = draw->first + draw->count + random_int(random, 1, 8);
   uint8_t *bytes = scene_allocate(scene, count * size_B);
   for (unsigned i = 0; i < count; i++) {
      uint32_t index = random_one_in(random, 12 + count / 4) ? ~0u
                       : random_one_in(random, 30)           ? random_word(random)
                                                             : (uint32_t)random_int(random, 0, 20);
      for (unsigned byte = 0; byte < size_B; byte++)
         bytes[i * size_B + byte] = index >> 8 * byte;
   }
   input->indices = (struct reference_buffer){bytes, count * size_B};
   draw->base_vertex = random_one_in(random, 2) ? 0 : random_int(random, -3, 6);
}

static void
choose_draw(struct scene *scene, unsigned least, unsigned most)
{
   struct reference_draw *draw = &scene->next.draw;
   struct random *random = scene->random;

   draw->indexed = random_one_in(random, 2);
   draw->count = random_int(random, least, most);
   draw->first = random_one_in(random, 2) ? 0 : random_int(random, 1, 5);
   draw->instance_count = random_one_in(random, 2) ? 1 : random_int(random, 0, 4);
   draw->first_instance = random_one_in(random, 2) ? 0 : random_int(random, 1, 4);
   scene->next.indirect = scene->model == 50 && random_one_in(random, 6);
   if (draw->indexed)
      choose_indices(scene);
}

/* The register after the elements gets the IDs. */
static void
write_fetcher(struct scene *scene, unsigned count)
{
   struct writer writer = writer_start(scene, REFERENCE_VERTEX_STAGE);

   for (unsigned i = 0; i < count; i++)
      say(&writer, "dcl_input v%u.xyzw", i);
   say(&writer, "dcl_input_sgv v%u.x, vertex_id\ndcl_input_sgv v%u.y, instance_id", count, count);
   for (unsigned i = 0; i <= count; i++)
      say(&writer, "dcl_output o%u.xyzw", i);
   for (unsigned i = 0; i < count; i++)
      say(&writer, "mov o%u.xyzw, v%u.$(xyzw|xyzw|wzyx|yzwx)", i, i);
   say(&writer, "iadd o%u.xyzw, v%u.xyxy, l(0, 0, %d, 7)\nret", count, count,
       random_int(scene->fixed, 1, 9999));
}

/* Each vertex that it is given becomes a point, with the primitive's ID. */
static void
write_spreader(struct scene *scene, unsigned count, const char *primitive, unsigned size)
{
   struct writer writer = writer_start(scene, REFERENCE_GEOMETRY_STAGE);

   say(&writer, "dcl_inputprimitive %s\ndcl_input vPrim", primitive);
   for (unsigned i = 0; i <= count; i++)
      say(&writer, "dcl_input v[%u][%u].xyzw\ndcl_output o%u.xyzw", size, i, i);
   say(&writer,
       "dcl_outputtopology pointlist\ndcl_maxout %u\ndcl_temps 1\nmov r0.x, l(0)\nloop\n"
       "uge r0.y, r0.x, l(%u)\nbreakc_nz r0.y",
       size, size);
   for (unsigned i = 0; i <= count; i++)
      say(&writer, "mov o%u.xyzw, v[r0.x + 0][%u].xyzw", i, i);
   say(&writer, "mov o%u.w, vPrim\nemit\niadd r0.x, r0.x, l(1)\nendloop\nret", count);
}

void
build_input_assembly(struct scene *scene, uint32_t number)
{
   struct reference_input *input = &scene->next.pipeline.input;
   unsigned variant = number / CASES_PER_VARIANT, count = random_int(scene->fixed, 1, 5), size = 6;
   const char *primitive;

   if (variant % 3 != 2)
      choose_model(scene);
   write_fetcher(scene, count);

   if (variant % 3 == 0) {
      input->topology = topologies[variant / 3 % TOPOLOGY_COUNT];
      size = input_primitive(input->topology, &primitive);
      write_spreader(scene, count, primitive, size);
   } else if (variant % 3 == 1) {
      input->topology = topologies[number % TOPOLOGY_COUNT];
   } else {
      /* §11.8.1.1, §11.8.1.2 */
      bool shaded = variant % 12 == 2;
      char name[16];
      size =
         1 + (shaded ? random_int(scene->fixed, 0, 31)
                     : (int)(variant / 3 * CASES_PER_VARIANT + number % CASES_PER_VARIANT) % 32);
      input->topology = REFERENCE_PATCH_LIST + size;
      snprintf(name, sizeof(name), "patch%u", size);
      if (shaded)
         write_spreader(scene, count, name, size);
   }

   choose_elements(scene, count, number);

   /* Now and then it is long enough to be divided. */
   bool is_long = random_one_in(scene->random, 25);
   choose_draw(scene, is_long ? 500 : size - 1, is_long ? 2500 : 14 + 2 * size);
   stream_registers(scene, 0, count + 1, is_long ? 6000 : 160);
   scene_add_pass(scene);
}

#define STREAMED_REGISTERS 4

/* Emits to its streams by the bits of a number that differs from primitive to primitive. */
static void
write_streamer(struct scene *scene, unsigned streams)
{
   struct writer writer = writer_start(scene, REFERENCE_GEOMETRY_STAGE);
   const char *primitive, *suffix = scene->model == 50 ? "_stream m" : "";
   unsigned size = input_primitive(scene->next.pipeline.input.topology, &primitive);

   say(&writer, "dcl_inputprimitive %s\ndcl_input vPrim\ndcl_temps 1", primitive);
   for (unsigned i = 0; i < STREAMED_REGISTERS; i++)
      say(&writer, "dcl_input v[%u][%u].xyzw", size, i);
   for (unsigned stream = 0; stream < streams; stream++) {
      if (*suffix)
         say(&writer, "dcl_stream m%u", stream);
      say(&writer, "dcl_outputtopology %s",
          streams > 1 ? "pointlist" : "$(pointlist|linestrip|trianglestrip)");
      for (unsigned i = 0; i < STREAMED_REGISTERS; i++)
         say(&writer, "dcl_output o%u.xyzw", i);
   }
   say(&writer, "dcl_maxout $(5|8|8)\nimad r0.x, vPrim, l(0x9e3779b1), v[0][0].x");

   for (unsigned vertex = 0; vertex < 7; vertex++) {
      say(&writer, "and r0.y, r0.x, l(%u)\nif_nz r0.y", 3u << 4 * vertex);
      for (unsigned i = 0; i < STREAMED_REGISTERS; i++)
         say(&writer, "mov o%u.xyzw, v[%d][%u].$s", i, random_int(scene->fixed, 0, size - 1), i);
      say(&writer, "$(emit|emit|emit|emit|emit_then_cut)%s%.*d\nendif", suffix, !!*suffix,
          random_int(scene->fixed, 0, streams - 1));
   }
   say(&writer, "ret");
}

/* §14.3: a slot has one stream, and no component of a stream goes out twice. */
static void
declare_streams(struct scene *scene, unsigned streams)
{
   struct reference_stream_output *state = &scene->next.pipeline.stream_output;
   struct random *fixed = scene->fixed;
   unsigned slots = random_int(fixed, streams, 4);

   *state = (struct reference_stream_output){scene->entries, .rasterized_stream = ~0u};
   for (unsigned slot = 0; slot < slots; slot++) {
      unsigned stream = slot * streams / slots;

      for (unsigned first = 0, width; first < 4; first += width) {
         width = random_int(fixed, 1, 4 - first);
         bool gap = first && random_one_in(fixed, 3);
         scene->entries[state->entry_count++] = (struct reference_stream_entry){
            stream, slot, gap ? REFERENCE_GAP : 3 - slot, ((1u << width) - 1) << (gap ? 0 : first)};
      }
      state->strides_B[slot] = 16 + 4 * random_int(fixed, 0, 2);
      if (random_one_in(scene->random, 24))
         continue;

      struct image *image =
         scene_add_buffer(scene, IMAGE_STREAM, 0, 4 * random_int(scene->random, 30, 500));
      image->first_count =
         random_one_in(scene->random, 2) ? 0 : 4 * random_int(scene->random, 1, 20);
      state->buffers[slot] = &image->surface;
   }
}

void
build_stream_output(struct scene *scene, uint32_t number)
{
   struct reference_pipeline *pipeline = &scene->next.pipeline;
   unsigned kind = number / CASES_PER_VARIANT % 4;
   unsigned streams = kind == 3 ? random_int(scene->fixed, 2, 4) : 1;

   if (streams == 1)
      choose_model(scene);
   write_fetcher(scene, STREAMED_REGISTERS - 1);
   pipeline->input.topology = RANDOM_PICK(kind >= 2 ? scene->fixed : scene->random, topologies);
   if (kind >= 2)
      write_streamer(scene, streams);

   pipeline->input.slots[0] = (struct reference_vertex_buffer){{noise(scene, 2048), 2048}, 0, 64};
   for (unsigned i = 0; i < STREAMED_REGISTERS - 1; i++)
      pipeline->input.elements[i] = (struct reference_element){FORMAT_UINT4, 0, 16 * i};
   for (unsigned stream = 0; stream < streams; stream++)
      scene->counters |= (1u << REFERENCE_PRIMITIVES_WRITTEN | 1u << REFERENCE_PRIMITIVES_NEEDED)
                         << stream;

   if (kind == 0)
      stream_registers(scene, 0, STREAMED_REGISTERS, random_int(scene->random, 10, 80));
   else
      declare_streams(scene, streams);
   for (unsigned pass = 0; pass < 2; pass++) {
      choose_draw(scene, 0, 16);
      scene_add_pass(scene);
   }

   /* §8.9: what was streamed out is drawn into a second buffer. */
   if (kind == 0) {
      scene->next.streamed = scene->images;
      scene->next.indirect = false;
      pipeline->input.topology = RANDOM_PICK(scene->random, topologies);
      pipeline->input.slots[0] =
         (struct reference_vertex_buffer){.offset_B = 64 * random_int(scene->random, 0, 2), 64};
      stream_registers(scene, 0, STREAMED_REGISTERS, 120);
      scene_add_pass(scene);
   }
}
