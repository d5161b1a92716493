/* SPDX-License-Identifier: MIT */

/* The rows of docs/limits.md: the limit itself is taken, and more is refused in little memory. */

#include <stdio.h>
#include <stdlib.h>

#include "support/ddi9.h"
#include "support/memory_cap.h"

#define MAX_PRIMITIVES 5592405

static void
expect_no_image(struct weft_d3d9_image image, const char *words)
{
   assert_null(weft_d3d9_create_image(device, &image));
   expect_result_at(weft_last_result(), E_INVALIDARG, words, __FILE__, __LINE__);
}

static void
sides_of_images(void **state)
{
   const D3DDDIFORMAT format = D3DDDIFMT_A8R8G8B8;

   new_image(format, {.Texture = 1}, 16384, 1);
   new_image(format, {.Texture = 1}, 1, 16384);
   new_image(format, {.Volume = 1}, 1, 1, 2048);
   expect_no_image((struct weft_d3d9_image){format, {.Texture = 1}, 16385, 16384}, "16384");
   expect_no_image((struct weft_d3d9_image){format, {.Texture = 1}, 1, UINT32_MAX}, "16384");
   expect_no_image((struct weft_d3d9_image){format, {.CubeMap = 1}, 16385, 16385}, "16384");
   expect_no_image((struct weft_d3d9_image){format, {.Volume = 1}, 2049, 1, 1}, "2048");
   expect_no_image((struct weft_d3d9_image){format, {.Volume = 1}, 2048, 2048, 2049}, "2048");
}

static void
sizes_of_resources(void **state)
{
   const struct weft_d3d9_image volume = {D3DDDIFMT_A32B32G32R32F, {.Volume = 1}, 2048, 2048, 2048};

   assert_null(weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, (1u << 30) + 1, NULL));
   expect_result_at(weft_last_result(), E_INVALIDARG, "1073741824", __FILE__, __LINE__);
   assert_null(weft_d3d9_create_image(device, &volume));
   expect_result_at(weft_last_result(), D3DDDIERR_OUTOFVIDEOMEMORY, "2 GiB", __FILE__, __LINE__);
}

static void
primitives_of_a_draw(void **state)
{
   const D3DDDIVERTEXELEMENT element = {1, 0, D3DDECLTYPE_FLOAT4, 0, D3DDECLUSAGE_POSITION};
   HANDLE buffer = weft_d3d9_create_buffer(device, D3DDDIFMT_INDEX16, 16, NULL);

   set_declaration(&element, 1);
   expect_invalid(
      TRY(DrawPrimitive, &(D3DDDIARG_DRAWPRIMITIVE){D3DPT_POINTLIST, 0, MAX_PRIMITIVES + 1}, NULL),
      "5592405");

   CALL(SetIndices, &(D3DDDIARG_SETINDICES){buffer, 2});
   CALL(SetStreamSource, &(D3DDDIARG_SETSTREAMSOURCE){1, buffer, 0, 16});
   CALL(SetStreamSourceFreq, &(D3DDDIARG_SETSTREAMSOURCEFREQ){1, D3DSTREAMSOURCE_INSTANCEDATA | 1});
   CALL(SetStreamSourceFreq,
        &(D3DDDIARG_SETSTREAMSOURCEFREQ){0, D3DSTREAMSOURCE_INDEXEDDATA | ((1 << 25) + 1)});
   expect_invalid(
      TRY(DrawIndexedPrimitive, &(D3DDDIARG_DRAWINDEXEDPRIMITIVE){D3DPT_POINTLIST, 0, 0, 1, 0, 2}),
      "67108864");
}

/* Pretransformed vertices pass on whatever is asked for, so each output is an input too. */
static void
outputs_of_a_processed_vertex(void **state)
{
   D3DDDIVERTEXELEMENT inputs[20] = {{0, 0, D3DDECLTYPE_FLOAT1, 0, D3DDECLUSAGE_POSITIONT},
                                     {0, 0, D3DDECLTYPE_FLOAT1, 0, D3DDECLUSAGE_PSIZE}};
   float vertex[18], result[18] = {0};
   struct weft_d3d9_vertices args = {0, 1, inputs + 2, 17, result, sizeof(result)};

   for (UINT i = 0; i < COUNT(vertex); i++) {
      inputs[2 + i] = (D3DDDIVERTEXELEMENT){
         0,    4 * i, D3DDECLTYPE_FLOAT1, 0, i % 2 ? D3DDECLUSAGE_TANGENT : D3DDECLUSAGE_BINORMAL,
         i / 2};
      vertex[i] = (float)i + 1;
   }
   set_declaration(inputs, COUNT(inputs));
   CALL(SetStreamSourceUm, &(D3DDDIARG_SETSTREAMSOURCEUM){0, sizeof(vertex)}, vertex);
   assert_int_equal(weft_d3d9_process_vertices(device->handle, &args), S_OK);
   assert_memory_equal(result, vertex, 17 * sizeof(float));

   args.element_count = 18;
   expect_invalid(weft_d3d9_process_vertices(device->handle, &args), "at most 17");
   args = (struct weft_d3d9_vertices){0, UINT32_MAX, .output = result};
   expect_invalid(weft_d3d9_process_vertices(device->handle, &args), "needs an element");
}

/* The text has the opening line so many times, and then the closing one. */
static bool
accepts(const char *opening, const char *closing, unsigned count)
{
   char *text;
   size_t size_B;
   FILE *stream = open_memstream(&text, &size_B);

   fputs("vs_3_0\n", stream);
   for (unsigned i = 0; i < 2 * count; i++)
      fprintf(stream, "%s\n", i < count ? opening : closing);
   fclose(stream);

   HANDLE shader = weft_d3d9_create_shader_from_text(device, text);

   free(text);
   return shader;
}

static void
expect_limit(const char *opening, const char *closing, unsigned limit, const char *words)
{
   assert_true(accepts(opening, closing, limit));
   assert_false(accepts(opening, closing, limit + 1));
   expect_result_at(weft_last_result(), E_INVALIDARG, words, __FILE__, __LINE__);
}

static void
instructions_and_nesting_of_a_shader(void **state)
{
   expect_limit("nop", "", 32768, "32768 instructions");
   expect_limit("if b0", "endif", 64, "64 deep");
   expect_limit("rep i0", "endrep", 4, "4 deep");
}

static void
inputs_of_a_shader(void **state)
{
   char text[512] = "vs_3_0\n", *end = text + sizeof("vs_3_0");

   for (unsigned i = 0; i < 16; i++)
      end += snprintf(end, text + sizeof(text) - end, "dcl_texcoord%u v%u.x\n", i, i);
   assert_non_null(weft_d3d9_create_shader_from_text(device, text));

   snprintf(end, text + sizeof(text) - end, "dcl_color v0.y\n");
   assert_null(weft_d3d9_create_shader_from_text(device, text));
   expect_result_at(weft_last_result(), E_INVALIDARG, "16 inputs", __FILE__, __LINE__);
}

/* The last case's cap would count against this one's device. */
static int
open_capped(void **state)
{
   return !cap_memory(1ull << 40) || fixture_set_up(state) || !cap_memory(256 << 20);
}

#define CAPPED(test) cmocka_unit_test_setup_teardown(test, open_capped, fixture_tear_down)

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      CAPPED(sides_of_images),
      CAPPED(sizes_of_resources),
      CAPPED(primitives_of_a_draw),
      CAPPED(outputs_of_a_processed_vertex),
      CAPPED(instructions_and_nesting_of_a_shader),
      CAPPED(inputs_of_a_shader),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
