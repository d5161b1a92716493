/* SPDX-License-Identifier: MIT */

#include "d3d9_rig.h"

#include <stdlib.h>
#include <string.h>
#include <weft/weft.h>

struct reference_d3d9_state rig;
struct rig_vertex rig_vertices[4];
struct reference_counts rig_counts;

static struct reference_d3d9_program *programs[2];
static struct reference_surface target;

int
rig_finish(void **state)
{
   for (unsigned i = 0; i < 2; i++) {
      reference_d3d9_program_destroy(programs[i]);
      programs[i] = NULL;
   }
   reference_surface_finish(&target);
   return 0;
}

static void
declare(size_t offset_B, D3DDECLTYPE type, D3DDECLUSAGE usage, unsigned index)
{
   rig.elements[rig.element_count++] = (D3DDDIVERTEXELEMENT){0, offset_B, type, 0, usage, index};
}

void
rig_start(void)
{
   rig_finish(NULL);
   target = (struct reference_surface){
      reference_format_find(REFERENCE_D3D9, D3DDDIFMT_A32B32G32R32F), SIDE, SIDE, 1, 1};
   assert_true(reference_surface_init(&target, NULL));

   reference_d3d9_state_init(&rig, SIDE, SIDE);
   rig.targets[0] = &target;
   rig.render[D3DDDIRS_LIGHTING] = false;
   rig.render[D3DDDIRS_CULLMODE] = D3DCULL_NONE;
   rig.streams[0] = (struct reference_vertex_buffer){
      {rig_vertices, sizeof(rig_vertices)}, 0, sizeof(*rig_vertices)};

   declare(0, D3DDECLTYPE_FLOAT4, D3DDECLUSAGE_POSITION, 0);
   declare(offsetof(struct rig_vertex, normal), D3DDECLTYPE_FLOAT3, D3DDECLUSAGE_NORMAL, 0);
   declare(offsetof(struct rig_vertex, weight), D3DDECLTYPE_FLOAT1, D3DDECLUSAGE_BLENDWEIGHT, 0);
   for (unsigned i = 0; i < 6; i++)
      declare(offsetof(struct rig_vertex, colours) + sizeof(float[4]) * i, D3DDECLTYPE_FLOAT4,
              i < 2 ? D3DDECLUSAGE_COLOR : D3DDECLUSAGE_TEXCOORD, i < 2 ? i : i - 2);

   for (struct rig_vertex *vertex = rig_vertices; vertex < rig_vertices + 4; vertex++) {
      *vertex = (struct rig_vertex){
         {0, 0, 0.5, 1}, {0, 0, -1}, 0.25, {{1, 0.5, 0.25, 0.75}, {0.25, 0.125, 0, 0.5}}};
      for (unsigned set = 0; set < 4; set++) {
         for (unsigned c = 0; c < 4; c++)
            vertex->coordinates[set][c] = (float[]){0.25, 0.75, 0.5, 2}[c] * (set + 1) / 4;
      }
   }
}

void
rig_shader(const char *text)
{
   char *lines = strdup(text);
   const char *refusal;
   size_t size_B;

   assert_non_null(lines);
   for (char *at = lines; (at = strchr(at, ';'));)
      *at = '\n';
   UINT *tokens = weft_assemble(lines, &size_B);
   if (!tokens)
      fail_msg("%s: %s", text, weft_last_error());

   bool pixel = *text == 'p';
   reference_d3d9_program_destroy(programs[pixel]);
   programs[pixel] = reference_d3d9_program_create(tokens, size_B / 4, &refusal);
   assert_non_null(programs[pixel]);
   (pixel ? &rig.pixel : &rig.vertex)->program = programs[pixel];
   free(tokens);
   free(lines);
}

void
rig_texture(unsigned sampler)
{
   static const float texels[4][4] = {
      {0, 0, 0.5, 0.25}, {1, 0, 0.5, 0.25}, {0, 1, 0.5, 0.25}, {1, 1, 0.5, 0.25}};
   static const struct reference_image image = {texels, 32, 64};
   static struct reference_texture texture = {NULL, REFERENCE_2D, 2, 2, 1, 1, 1, &image};

   texture.format = target.format;
   rig.textures[sampler] = &texture;
   rig.samplers[sampler] = reference_sampler_from_d3d9((uint32_t[REFERENCE_D3D9_STATE_COUNT]){
      0, D3DTADDRESS_WRAP, D3DTADDRESS_WRAP, D3DTADDRESS_WRAP, 0, D3DTEXF_POINT, D3DTEXF_POINT});
}

void
rig_set_float(uint32_t *state, float value)
{
   *state = reference_float_bits(value);
}

void
rig_draw(D3DPRIMITIVETYPE type, unsigned count)
{
   const struct reference_word untouched = reference_float(UNTOUCHED);

   rig_counts = (struct reference_counts){0};
   reference_surface_clear(&target,
                           (struct reference_word[]){untouched, untouched, untouched, untouched});
   assert_true(
      reference_d3d9_draw(&rig, &(struct reference_d3d9_draw){type, 0, count}, &rig_counts));
}

void
rig_expect_at(const char *what, unsigned x, unsigned y, const float expected[4], double tolerance)
{
   for (unsigned c = 0; c < 4; c++) {
      struct reference_span span = reference_span_of(reference_surface_at(&target, x, y, 0, 0)[c]);
      double value = expected[c], written = 1e-6 * fabs(value),
             most = tolerance * fmax(fabs(value), 1);

      if (span.nan || span.low > value + written || span.high < value - written ||
          span.low < value - most || span.high > value + most)
         fail_msg("%s: channel %u at %u,%u is %.9g to %.9g%s, not %.9g", what, c, x, y, span.low,
                  span.high, span.nan ? " or NaN" : "", value);
   }
}
