/* SPDX-License-Identifier: MIT */

/* Shaders and what they read. Results go to float targets, so that nothing rounds them. */

#include "conformance/trial.h"
#include "writer.h"

/* The inputs of the stage's body come first, in v0 to v5. */
static void
start_vertex_shader(struct writer9 *writer, unsigned outputs)
{
   say9(writer, "dcl_position v6");
   if (writer->version < 30)
      return;

   say9(writer, "dcl_position o0\ndcl_color0 o5\ndcl_color1 o6");
   for (unsigned i = 0; i < 4; i++)
      say9(writer, "dcl_texcoord%u o%u", i, i + 1);
   if (outputs & PLAIN_POINT_SIZE)
      say9(writer, "dcl_psize o7");
}

void
writer9_plain_vertex(struct scene9 *scene, unsigned version, unsigned outputs)
{
   struct writer9 writer = writer9_start(scene, REFERENCE_VERTEX_STAGE, version);
   bool numbered = version >= 30;

   scene9_element(scene, D3DDECLUSAGE_POSITION, 0, 4);
   scene9_varyings(scene);
   for (unsigned i = 0; i < 6; i++)
      say9(&writer, "dcl_%s%u v%u", i < 4 ? "texcoord" : "color", i % 4, i);
   if (outputs & PLAIN_POINT_SIZE) {
      scene9_element(scene, D3DDECLUSAGE_PSIZE, 0, 1);
      say9(&writer, "dcl_psize v7");
   }
   start_vertex_shader(&writer, outputs);

   say9(&writer, "mov %s, v6", numbered ? "o0" : "oPos");
   for (unsigned i = 0; i < 4; i++)
      say9(&writer, "mov %s%u, v%u$(||.yzxw|.zyxw)", numbered ? "o" : "oT", i + numbered, i);

   /* The first colour may leave the range to which the older models clamp it. */
   say9(&writer, "mov %s, v$(4|4|0)\nmov %s, v5", numbered ? "o5" : "oD0", numbered ? "o6" : "oD1");
   if (outputs & PLAIN_FOG)
      say9(&writer, "mov oFog, v$(1|5).$x");
   if (outputs & PLAIN_POINT_SIZE)
      say9(&writer, "mov %s, v7.x", numbered ? "o7" : "oPts");
}

void
writer9_plain_pixel(struct scene9 *scene, unsigned version, unsigned targets)
{
   struct writer9 writer = writer9_start(scene, REFERENCE_PIXEL_STAGE, version);
   const char *centroid = scene->samples > 1 ? "$(|_centroid)" : "";

   if (version < 20) {
      say9(&writer, "lrp r0, v1, v0, 1-v0$(|.a)");
      return;
   }
   if (version < 30)
      say9(&writer, "dcl v0\ndcl v1\ndcl%s t0\ndcl%s t1", centroid, centroid);
   else
      say9(&writer, "dcl_color0 v0\ndcl_color1 v1\ndcl_texcoord0%s v2\ndcl_texcoord1%s v3",
           centroid, centroid);

   for (unsigned i = 0; i < targets; i++) {
      unsigned input = targets == 1 && random_one_in(scene->fixed, 2) ? 2 : i;
      say9(&writer, "mov oC%u, %c%u", i, input >= 2 && version < 30 ? 't' : 'v',
           version < 30 ? input % 2 : input);
   }
}

static void
write_vertex_outputs(struct writer9 *writer)
{
   if (writer->version < 30) {
      say9(writer, "mov oPos, v6\nmov oT0, r0\nadd oT1, r1, r2\nmov oT2, r3\nadd oT3, r4, r5");
      return;
   }

   say9(writer, "mov o0, v6\nmov o5, r0\nmov o6, r1\nmov o3, r3\nadd o4, r4, r5");
   if (random_one_in(writer->random, 3))
      say9(writer, "loop aL, i15\nmov o[aL + 1], r0\nadd r0, r1, r2\nendloop");
   else
      say9(writer, "mov o1, r0\nadd o2, r1, r2");
}

void
build9_vertex_shaders(struct scene9 *scene)
{
   static const unsigned versions[] = {11, 20, 21, 30, 30};
   unsigned version = versions[scene->variant % 5];

   scene9_size(scene, 5, 7, 1);
   scene9_float_targets(scene, 4);
   scene9_element(scene, D3DDECLUSAGE_POSITION, 0, 4);
   scene9_varyings(scene);

   struct writer9 writer = writer9_start(scene, REFERENCE_VERTEX_STAGE, version);
   writer9_declare(&writer, random_one_in(scene->fixed, 2));
   start_vertex_shader(&writer, 0);
   writer9_body(&writer, random_int(scene->fixed, 8, 14));
   write_vertex_outputs(&writer);
   writer9_finish(&writer);

   writer = writer9_start(scene, REFERENCE_PIXEL_STAGE, version < 30 ? 20 : 30);
   for (unsigned i = 0; i < 4; i++)
      say9(&writer, version < 30 ? "dcl t%u" : "dcl_texcoord%u v%u", i, i);
   for (unsigned i = 0; i < 4; i++)
      say9(&writer, "mov oC%u, %c%u", i, version < 30 ? 't' : 'v', i);
   scene9_dot(scene);
}

/* For shaders that may write depth. */
static void
add_depth(struct scene9 *scene)
{
   scene9_target(scene, SCENE9_DEPTH, D3DDDIFMT_D32F_LOCKABLE);
   scene->render[D3DDDIRS_ZENABLE] = D3DZB_TRUE;
   scene->render[D3DDDIRS_ZFUNC] = random_one_in(scene->fixed, 2) ? D3DCMP_ALWAYS : D3DCMP_LESS;
}

/* Any vertex stage that the model links with. */
static void
feed_pixel_shader(struct scene9 *scene, unsigned version)
{
   if (random_one_in(scene->fixed, 4)) {
      scene9_element(scene, D3DDECLUSAGE_POSITIONT, 0, 4);
      scene9_varyings(scene);
   } else {
      writer9_plain_vertex(scene, version >= 30 ? 30 : version >= 20 ? 20 : 11, 0);
   }
}

void
build9_pixel_shaders(struct scene9 *scene)
{
   static const unsigned versions[] = {20, 21, 30, 30};
   unsigned version = versions[scene->variant % 4];

   scene9_size(scene, 6, 8, 1);
   scene9_float_targets(scene, 4);
   feed_pixel_shader(scene, version);

   struct writer9 writer = writer9_start(scene, REFERENCE_PIXEL_STAGE, version);
   writer9_declare(&writer, !random_one_in(scene->fixed, 3));
   writer9_body(&writer, random_int(scene->fixed, 8, 14));
   say9(&writer,
        "add r1, r1, r2\nadd r4, r4, r5\nmov oC0, r0\nmov oC1, r1\nmov oC2, r3\nmov oC3, r4");
   if (random_one_in(scene->fixed, 5)) {
      say9(&writer, "mov_sat r2, r2\nmov oDepth, r2.$x");
      add_depth(scene);
   }
   writer9_finish(&writer);
   scene9_cover(scene);
}

void
build9_pixel_model_1(struct scene9 *scene)
{
   unsigned version = 11 + scene->variant % 4;

   scene9_size(scene, 6, 8, 1);
   scene9_float_targets(scene, 1);
   feed_pixel_shader(scene, version);
   writer9_model_1(scene, version);

   if (strstr(scene->texts[REFERENCE_PIXEL_STAGE], "depth"))
      add_depth(scene);
   if (version < 14 && random_one_in(scene->fixed, 3))
      scene->state.stages[0][D3DDDITSS_TEXTURETRANSFORMFLAGS] =
         D3DTTFF_PROJECTED | (*scene->texts[REFERENCE_VERTEX_STAGE] ? 0 : D3DTTFF_COUNT4);
   scene9_cover(scene);
}

/* Streams 1 to 3 have room for any vertex or instance of the draw. */
static void
add_stream(struct scene9 *scene, unsigned stream, D3DDECLTYPE type, unsigned index)
{
   const struct reference_format *format = reference_d3d9_element_format(type);
   struct reference_d3d9_state *state = &scene->state;
   unsigned offset_B = 4 * random_int(scene->fixed, 0, 2);
   unsigned stride_B = offset_B + format->block_B + 4 * random_int(scene->fixed, 0, 2);
   unsigned start_B = 4 * random_int(scene->random, 0, 9);

   for (size_t i = 0; i < SCENE9_VERTICES; i++)
      noise_block(format, &scene->streams[stream - 1][start_B + i * stride_B + offset_B],
                  scene->random);
   state->streams[stream] = (struct reference_vertex_buffer){
      {scene->streams[stream - 1], sizeof(*scene->streams)}, start_B, stride_B};
   state->elements[state->element_count++] =
      (D3DDDIVERTEXELEMENT){stream, offset_B, type, .Usage = D3DDECLUSAGE_TANGENT, index};
}

/* Instances add up, so that each of them shows. */
void
build9_declarations(struct scene9 *scene)
{
   struct reference_d3d9_state *state = &scene->state;
   bool instanced = scene->variant % 3 == 2;

   scene9_size(scene, 4, 6, 1);
   scene9_float_targets(scene, 3);
   scene9_element(scene, D3DDECLUSAGE_POSITION, 0, 4);
   for (unsigned i = 0; i < 3; i++)
      add_stream(scene, i + 1, (scene->variant + 6 * i) % D3DDECLTYPE_UNUSED, 5 * i);

   /* Usages that are neither colours nor coordinates, and two in one register. */
   struct writer9 writer = writer9_start(scene, REFERENCE_VERTEX_STAGE, 30);
   say9(&writer, "dcl_position v0\ndcl_tangent0 v$(1|2|3)\ndcl_tangent5 v9\ndcl_tangent10 v15");
   const char *first = strstr(writer.text.data, "tangent0") + strlen("tangent0 ");
   say9(
      &writer,
      "dcl_position o0\ndcl_binormal3 o1\ndcl_normal1 o11.xy\ndcl_depth2 o11.zw\ndcl_texcoord12 o4\n"
      "mov o0, v0\nmov o1, %.2s$(|.wzyx)\nmov o11, v9$(|.yzwx)\nmov o4, v15$(|.zwxy)",
      first);
   writer = writer9_start(scene, REFERENCE_PIXEL_STAGE, 30);
   say9(&writer, "dcl_texcoord12 v0\ndcl_binormal3 v9\ndcl_normal1 v4.xy\ndcl_depth2 v4.zw\n"
                 "mov oC0, v9\nmov oC1, v4\nmov oC2, v0");

   scene->render[D3DDDIRS_ALPHABLENDENABLE] = instanced;
   scene->render[D3DDDIRS_DESTBLEND] = D3DBLEND_ONE;
   scene->user_memory = false;
   scene9_dot(scene);
   if (instanced || random_one_in(scene->random, 2))
      scene9_indices(scene);
   if (instanced) {
      state->frequencies[0] = state->frequencies[1] =
         D3DSTREAMSOURCE_INDEXEDDATA | random_int(scene->random, 1, 4);
      state->frequencies[2] = D3DSTREAMSOURCE_INSTANCEDATA | 1;
      state->frequencies[3] = D3DSTREAMSOURCE_INSTANCEDATA | random_int(scene->fixed, 1, 3);
   }
}
