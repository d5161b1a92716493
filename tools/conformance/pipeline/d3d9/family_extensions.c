/* SPDX-License-Identifier: MIT */

/* What few drivers have: palettes, the vendors' switches, and the software shader models. */

#include <string.h>

#include "writer.h"

static void
show_sampler(struct scene9 *scene, enum reference_kind kind)
{
   scene9_size(scene, 6, 8, 1);
   scene9_float_targets(scene, 1);
   writer9_plain_vertex(scene, 20, 0);

   struct writer9 writer = writer9_start(scene, REFERENCE_PIXEL_STAGE, 20);
   say9(&writer, "dcl t0\ndcl_%s s0\ntexld r0, t0, s0\nmov oC0, r0",
        kind == REFERENCE_2D   ? "2d"
        : kind == REFERENCE_3D ? "volume"
                               : "cube");
}

void
build9_palettes(struct scene9 *scene)
{
   static const enum reference_kind kinds[] = {REFERENCE_2D, REFERENCE_3D, REFERENCE_CUBE};
   struct texture9 *own = &scene->textures[0];
   const size_t index_B = 1 + scene->variant % 2;

   show_sampler(scene, IN_TURN(kinds, scene->variant));
   scene9_mipped_texture(scene, 0, IN_TURN(kinds, scene->variant), D3DDDIFMT_A8R8G8B8,
                         scene->variant / 6 % 2 ? SCENE9_LEVELS : 1);
   own->indexed = index_B == 2 ? D3DDDIFMT_A8P8 : D3DDDIFMT_P8;
   own->palette_has_alpha = random_one_in(scene->random, 2);
   for (unsigned i = 0; i < 256; i++)
      own->palette[i] = random_next(scene->random);
   for (size_t i = 0; i < sizeof(own->indices); i++)
      own->indices[i] = random_next(scene->random);

   for (size_t i = 0; i < sizeof(own->texels) / sizeof(D3DCOLOR); i++) {
      D3DCOLOR colour = reference_d3d9_palette_colour(own->palette, own->palette_has_alpha,
                                                      own->indexed, &own->indices[i * index_B]);
      memcpy(&own->texels[i * sizeof(colour)], &colour, sizeof(colour));
   }
   scene9_cover(scene);
}

void
build9_fetch4(struct scene9 *scene)
{
   static const D3DDDIFORMAT formats[] = {D3DDDIFMT_L8,    D3DDDIFMT_L16,    D3DDDIFMT_R16F,
                                          D3DDDIFMT_R32F,  WEFT_D3DFMT_INTZ, WEFT_D3DFMT_DF16,
                                          WEFT_D3DFMT_DF24};

   show_sampler(scene, REFERENCE_2D);
   scene9_texture(scene, 0, REFERENCE_2D, IN_TURN(formats, scene->variant));
   scene9_sharpen(scene, 0);
   scene->textures[0].fetch4 = scene->state.samplers[0].fetch4 = true;
   scene9_cover(scene);
}

/* Depth bounds, on a level of a texture or on samples that RESZ then shows. */
void
build9_depth_extensions(struct scene9 *scene)
{
   static const D3DDDIFORMAT formats[] = {D3DDDIFMT_D24S8,         D3DDDIFMT_D16,
                                          D3DDDIFMT_D32F_LOCKABLE, WEFT_D3DFMT_INTZ,
                                          D3DDDIFMT_D24FS8,        D3DDDIFMT_D24X8};
   struct random *random = scene->random;
   uint32_t *render = scene->state.render;

   scene->resolves_depth = scene->variant % 24 >= 18;
   scene9_size(scene, 7, 10, scene->resolves_depth ? 4 : 1);
   scene->depth_level = scene->resolves_depth ? 0 : random_int(random, 0, 3);
   scene9_target(scene, 0, D3DDDIFMT_A8R8G8B8);
   scene9_target(scene, SCENE9_DEPTH, IN_TURN(formats, scene->variant));
   writer9_plain_vertex(scene, 20, 0);
   writer9_plain_pixel(scene, 20, 1);

   for (unsigned pass = 0; pass < SCENE9_PASSES; pass++) {
      render[D3DDDIRS_ADAPTIVETESS_X] = random_one_in(random, 5) ? 0 : WEFT_D3DFMT_NVDB;
      render[D3DDDIRS_ADAPTIVETESS_Z] = reference_float_bits(random_int(random, -1, 9) / 15.0f);
      render[D3DDDIRS_ADAPTIVETESS_W] = reference_float_bits(random_int(random, 6, 16) / 15.0f);
      render[D3DDDIRS_ZENABLE] = !random_one_in(random, 5);
      render[D3DDDIRS_ZFUNC] = random_one_in(random, 2) ? D3DCMP_LESS : D3DCMP_ALWAYS;
      render[D3DDDIRS_STENCILENABLE] = random_one_in(random, 2);
      render[D3DDDIRS_STENCILPASS] = render[D3DDDIRS_STENCILZFAIL] = D3DSTENCILOP_INCR;
      render[D3DDDIRS_ALPHATESTENABLE] = random_one_in(random, 3);
      render[D3DDDIRS_ALPHAFUNC] = D3DCMP_GREATER;
      render[D3DDDIRS_ALPHAREF] = 80;
      scene9_draw(scene, D3DPT_TRIANGLELIST, 3, random_one_in(random, 2) ? GEOMETRY_LEVEL : 0);
   }
}

/* Any samples may go for an alpha between 0 and 1, so this one leaves that range at once. */
void
build9_alpha_to_coverage(struct scene9 *scene)
{
   struct random *random = scene->random;

   scene9_size(scene, 6, 8, 2 << scene->variant % 4);
   scene9_target(scene, 0, D3DDDIFMT_A8R8G8B8);
   writer9_plain_vertex(scene, 20, 0);

   struct writer9 writer = writer9_start(scene, REFERENCE_PIXEL_STAGE, 20);
   say9(
      &writer,
      "def c0, 0, 0, 0, 40\ndcl v0\ndcl t0\nadd r1, t0.x, -t0.y\nmad r0, r1, c0, v0\nmov oC0, r0");

   scene->state.alpha_to_coverage = random_one_in(random, 2);
   scene->render[D3DDDIRS_ADAPTIVETESS_Y] = random_one_in(random, 3) ? 0 : WEFT_D3DFMT_ATOC;
   scene->render[D3DDDIRS_ALPHATESTENABLE] = !random_one_in(random, 3);
   scene->render[D3DDDIRS_ALPHAFUNC] = D3DCMP_LESS;
   scene->render[D3DDDIRS_ALPHAREF] = 128;
   scene9_draw(scene, D3DPT_TRIANGLELIST, 3, 0);
}

/* The first of each kind of register is one that hardware has too. */
static void
write_software_block(struct writer9 *writer, bool is_first)
{
   struct reference_d3d9_stage *stage = &writer->scene->state.vertex;
   struct random *fixed = writer->random, *random = writer->scene->random;
   const unsigned integer = random_int(fixed, 0, is_first ? 15 : REFERENCE_D3D9_INTEGERS - 1);
   const unsigned boolean = random_int(fixed, 0, is_first ? 15 : REFERENCE_D3D9_INTEGERS - 1);
   const unsigned first = random_int(fixed, 0, is_first ? 200 : REFERENCE_D3D9_FLOATS - 1);

   stage->integers[integer][0] = random_one_in(random, 8) ? 300 : random_int(random, 0, 4);
   stage->integers[integer][1] = random_int(random, 0, REFERENCE_D3D9_FLOATS - 1);
   stage->integers[integer][2] = random_int(random, -900, 900);
   stage->booleans[boolean] = random_one_in(random, 2);
   say9(writer, "loop aL, i%u\nadd r0, r0, c[aL + %d]\nendloop", integer,
        random_int(fixed, 0, 3000));
   say9(writer, "if b%u\nadd r1, r1, c%u\nelse\nadd r1, r1, -c%u\nendif", boolean, first, first);
}

void
build9_software_shaders(struct scene9 *scene)
{
   const bool numbered = scene->variant % 2;
   struct writer9 writer = {
      scene,
      scene->fixed,
      false,
      numbered ? 30 : 21,
      {scene->texts[REFERENCE_VERTEX_STAGE], SCENE9_TEXT_B, .random = scene->fixed}};

   scene9_size(scene, 2, 3, 1);
   scene9_float_targets(scene, 2);
   scene9_element(scene, D3DDECLUSAGE_POSITION, 0, 4);
   scene9_varyings(scene);
   for (unsigned i = 0; i < REFERENCE_D3D9_FLOATS; i++)
      scene9_reals(scene->random, scene->state.vertex.floats[i], 4, -1, 1);

   say9(&writer, "vs_%d_sw\ndcl_position v0\ndcl_texcoord v1", 2 + numbered);
   if (numbered)
      say9(&writer, "dcl_position o15\ndcl_texcoord0 o13\ndcl_texcoord1 o0");
   say9(
      &writer,
      "def c8000, 1, 2, 3, 4\ndefi i2000, 2, 7999, 1, 0\ndefb b2000, true\nmov r0, v1\nmov r1, v1");
   for (unsigned i = 0; i < 3; i++)
      write_software_block(&writer, i == 0);
   say9(&writer, "if b2000\nloop aL, i2000\nadd r1, r1, c[aL]\nendloop\nendif");
   say9(&writer, numbered ? "mov o15, v0\nmov o13, r0\nmov o0, r1"
                          : "mov oPos, v0\nmov oT0, r0\nmov oT1, r1");

   writer = writer9_start(scene, REFERENCE_PIXEL_STAGE, numbered ? 30 : 20);
   say9(&writer, numbered ? "dcl_texcoord0 v0\ndcl_texcoord1 v1\nmov oC0, v0\nmov oC1, v1"
                          : "dcl t0\ndcl t1\nmov oC0, t0\nmov oC1, t1");
   scene9_dot(scene);
}
