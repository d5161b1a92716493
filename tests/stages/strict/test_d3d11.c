/* SPDX-License-Identifier: MIT */

/* Mappings, discards and frames. A case's name starts with what test_strict.py expects of it. */

#include <stdlib.h>
#include <string.h>

#include "support/api10_11.h"

static const float green[4] = {0, 1, 0, 1};
static const float corners[] = {-1, -1, -1, 3, 3, -1};

static void
set_name(void *child, const char *name)
{
   static const GUID debug_name = {
      0x429b8c22, 0x9188, 0x4b0c, {0x87, 0x42, 0xac, 0xb0, 0xbf, 0x85, 0xc2, 0x00}};

   assert_ok(ID3D11DeviceChild_SetPrivateData((ID3D11DeviceChild *)child, &debug_name, strlen(name),
                                              name));
}

static void *
new_dynamic_buffer(UINT size_B, UINT bind)
{
   return CREATE(CreateBuffer,
                 (&(D3D11_BUFFER_DESC){size_B, D3D11_USAGE_DYNAMIC, bind, D3D11_CPU_ACCESS_WRITE}),
                 NULL);
}

static void
put(void *resource, D3D11_MAP type, size_t offset_B, const void *data, size_t size_B)
{
   D3D11_MAPPED_SUBRESOURCE mapped;

   assert_ok(CONTEXT(Map, resource, 0, type, 0, &mapped));
   memcpy((char *)mapped.pData + offset_B, data, size_B);
   CONTEXT(Unmap, resource, 0);
}

static void
expect_target(uint32_t color)
{
   expect_color(rig_read(&rig, rig.target), color, 0);
}

/* Has drawn green with the triangle at its start. */
static void *
new_ring(UINT size_B)
{
   ID3D11Buffer *ring = new_dynamic_buffer(size_B, D3D11_BIND_VERTEX_BUFFER);

   set_name(ring, "ring");
   put(ring, D3D11_MAP_WRITE_DISCARD, 0, corners, sizeof(corners));
   set_green(rig.context);
   CONTEXT(IASetVertexBuffers, 0, 1, &ring, &(UINT){2 * sizeof(float)}, &(UINT){0});
   CONTEXT(Draw, 3, 0);
   return ring;
}

static void
overwrite_and_draw(void *ring, D3D11_MAP type, UINT first)
{
   static const float larger[] = {-1, -1, -1, 5, 5, -1};

   put(ring, type, sizeof(float[2]) * first, larger, sizeof(larger));
   CONTEXT(Draw, 3, first);
   expect_target(GREEN);
}

static void
NO_OVERWRITE_VIOLATED_for_vertices_in_use(void **state)
{
   overwrite_and_draw(new_ring(1 << 16), D3D11_MAP_WRITE_NO_OVERWRITE, 0);
}

static void
silent_for_appending(void **state)
{
   overwrite_and_draw(new_ring(1 << 16), D3D11_MAP_WRITE_NO_OVERWRITE, 3);
}

static void
silent_for_discarding(void **state)
{
   overwrite_and_draw(new_ring(1 << 16), D3D11_MAP_WRITE_DISCARD, 0);
}

static void
silent_for_overwriting_after_a_query(void **state)
{
   void *ring = new_ring(64), *event = CREATE(CreateQuery, &(D3D11_QUERY_DESC){D3D11_QUERY_EVENT});

   CONTEXT(End, event);
   while (CONTEXT(GetData, event, NULL, 0, 0) == S_FALSE)
      ;
   overwrite_and_draw(ring, D3D11_MAP_WRITE_NO_OVERWRITE, 0);
}

static void
present(IDXGISwapChain *chain, UINT rows)
{
   void *frame;

   assert_ok(CALL(chain, GetBuffer, 0, &IID_ID3D11Texture2D, &frame));
   keep(frame);
   if (rows)
      CONTEXT(CopySubresourceRegion, frame, 0, 0, 0, 0, (void *)rig.target, 0,
              &(D3D11_BOX){0, 0, 0, RIG_SIZE, rows, 1});
   assert_ok(CALL(chain, Present, 0, 0));
}

static void
overwrite_after_frames(unsigned frames)
{
   void *chain = new_chain(DXGI_SWAP_EFFECT_DISCARD), *ring = new_ring(64);

   while (frames--)
      present(chain, RIG_SIZE);
   overwrite_and_draw(ring, D3D11_MAP_WRITE_NO_OVERWRITE, 0);
}

static void
NO_OVERWRITE_VIOLATED_in_the_next_frame(void **state)
{
   overwrite_after_frames(1);
}

static void
silent_for_overwriting_frames_later(void **state)
{
   overwrite_after_frames(3);
}

static void
EMPTY_FRAME_for_one_that_is_not_drawn(void **state)
{
   present(new_chain(DXGI_SWAP_EFFECT_SEQUENTIAL), 0);
}

static void
UNWRITTEN_READ_for_a_frame_that_is_partly_drawn(void **state)
{
   present(new_chain(DXGI_SWAP_EFFECT_SEQUENTIAL), RIG_SIZE - 1);
}

static void
present_again(DXGI_SWAP_EFFECT effect)
{
   void *chain = new_chain(effect);

   for (unsigned i = 0; i < 3; i++)
      present(chain, i < 2 ? RIG_SIZE : 1);
}

static void
DISCARDED_READ_for_a_frame_that_Present_discarded(void **state)
{
   present_again(DXGI_SWAP_EFFECT_FLIP_DISCARD);
}

static void
silent_for_a_frame_that_Present_kept(void **state)
{
   present_again(DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL);
}

/* What is left out keeps its old value, as it does outside strict mode. */
static void
rewrite_constants(size_t size_B)
{
   ID3D11Buffer *constants = new_dynamic_buffer(32, D3D11_BIND_CONSTANT_BUFFER);

   put(constants, D3D11_MAP_WRITE_DISCARD, 0, green, sizeof(green));
   put(constants, D3D11_MAP_WRITE_DISCARD, 0, green, size_B);
   CONTEXT(PSSetConstantBuffers, 0, 1, &constants);
   CONTEXT(Draw, 3, 0);
   expect_target(GREEN);
}

static void
DISCARDED_READ_for_mapped_constants_that_are_left_out(void **state)
{
   rewrite_constants(sizeof(float[3]));
}

static void
silent_for_padding_that_is_left_out(void **state)
{
   rewrite_constants(sizeof(green));
}

static void
DISCARDED_READ_for_mapped_vertices_that_are_left_out(void **state)
{
   void *ring = new_ring(256);

   put(ring, D3D11_MAP_WRITE_DISCARD, sizeof(corners), corners, sizeof(corners));
   put(ring, D3D11_MAP_WRITE_NO_OVERWRITE, 2 * sizeof(corners), corners, sizeof(corners));
   CONTEXT(Draw, 3, 0);
   expect_target(GREEN);
}

static void
draw_second_texel(void *texture)
{
   ID3D11ShaderResourceView *view = CREATE(CreateShaderResourceView, texture, NULL);

   set_name(texture, "atlas");
   CONTEXT(PSSetShaderResources, 0, 1, &view);
   rig_set_pixel_shader(&rig, rig.context,
                        "ps_4_0\n"
                        "dcl_resource_texture2d (float,float,float,float) t0\n"
                        "dcl_output o0.xyzw\n"
                        "ld o0.xyzw, l(1, 0, 0, 0), t0.xyzw\n");
   CONTEXT(Draw, 3, 0);
}

static void
map_texels(unsigned count)
{
   const D3D11_TEXTURE2D_DESC desc = {4,
                                      4,
                                      1,
                                      1,
                                      RGBA8,
                                      {1},
                                      D3D11_USAGE_DYNAMIC,
                                      D3D11_BIND_SHADER_RESOURCE,
                                      D3D11_CPU_ACCESS_WRITE};
   void *texture = CREATE(CreateTexture2D, &desc, NULL);

   put(texture, D3D11_MAP_WRITE_DISCARD, 0, (uint32_t[]){GREEN, GREEN}, count * sizeof(uint32_t));
   draw_second_texel(texture);
   expect_target(count > 1 ? GREEN : 0);
}

static void
DISCARDED_READ_for_mapped_texels_that_are_left_out(void **state)
{
   map_texels(1);
}

static void
silent_for_mapped_texels_that_are_not_read(void **state)
{
   map_texels(2);
}

enum discard {
   WHOLE,
   FIRST_TEXEL,
   SECOND_TEXEL,
   BY_AN_UPDATE
};

static void
discard_texels(enum discard how)
{
   ID3D11DeviceContext1 *context = keep(rig_query(rig.context, &IID_ID3D11DeviceContext1));
   void *texture = new_texture(4, RGBA8, 1, D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE);
   void *view = CREATE(CreateRenderTargetView, texture, NULL);
   const LONG x = how == SECOND_TEXEL;

   CONTEXT(ClearRenderTargetView, view, green);
   if (how == WHOLE) {
      CALL(context, DiscardResource, texture);
   } else if (how == BY_AN_UPDATE) {
      CALL(context, UpdateSubresource1, texture, 0, &(D3D11_BOX){0, 0, 0, 1, 1, 1}, &(uint32_t){0},
           4, 4, D3D11_COPY_DISCARD);
   } else {
      CALL(context, DiscardView1, view, &(D3D11_RECT){x, 0, x + 1, 1}, 1);
   }
   draw_second_texel(texture);
   expect_target(GREEN);
}

static void
DISCARDED_READ_after_DiscardResource(void **state)
{
   discard_texels(WHOLE);
}

static void
DISCARDED_READ_after_an_update_that_discards(void **state)
{
   discard_texels(BY_AN_UPDATE);
}

static void
DISCARDED_READ_inside_a_discarded_rectangle(void **state)
{
   discard_texels(SECOND_TEXEL);
}

static void
silent_outside_a_discarded_rectangle(void **state)
{
   discard_texels(FIRST_TEXEL);
}

static void
TARGET_NOT_FINITE_in_ten_draws(void **state)
{
   rig_set_pixel_shader(&rig, rig.context,
                        "ps_4_0\ndcl_output o0.xyzw\nrsq o0.xyzw, l(0.0, 0.0, 0.0, 0.0)\n");
   for (unsigned i = 0; i < 10; i++)
      CONTEXT(Draw, 3, 0);
   expect_target(UINT32_MAX);
}

static void
UNWRITTEN_READ_in_the_info_queue(void **state)
{
   const D3D11_BUFFER_DESC desc = {16, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ};
   ID3D11DeviceContext *context;
   ID3D11Device *device;
   void *buffer;
   union {
      D3D11_MESSAGE header;
      char bytes[1024];
   } message;

   assert_ok(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, D3D11_CREATE_DEVICE_DEBUG,
                               NULL, 0, D3D11_SDK_VERSION, &device, NULL, &context));
   keep(device);
   keep(context);
   assert_ok(CALL(device, CreateBuffer, &desc, NULL, (ID3D11Buffer **)&buffer));
   set_name(keep(buffer), "results");
   assert_ok(CALL(context, Map, buffer, 0, D3D11_MAP_READ, 0, &(D3D11_MAPPED_SUBRESOURCE){0}));
   CALL(context, Unmap, buffer, 0);

   ID3D11InfoQueue *queue = keep(rig_query(device, &IID_ID3D11InfoQueue));
   const bool is_strict = strstr(getenv("WEFT_DEBUG") ?: "", "strict");
   D3D11_MESSAGE_SEVERITY errors = D3D11_MESSAGE_SEVERITY_ERROR;

   assert_ok(CALL(queue, PushRetrievalFilter,
                  &(D3D11_INFO_QUEUE_FILTER){.AllowList = {.NumSeverities = 1, &errors}}));
   assert_int_equal(CALL(queue, GetNumStoredMessagesAllowedByRetrievalFilter), is_strict);
   if (is_strict) {
      assert_ok(CALL(queue, GetMessage, 0, &message.header, &(SIZE_T){sizeof(message)}));
      assert_int_equal(message.header.Category, D3D11_MESSAGE_CATEGORY_EXECUTION);
      assert_non_null(strstr(message.header.pDescription, "Map: buffer \"results\": reads only"));
      assert_non_null(strstr(message.header.pDescription, "[STRICT_UNWRITTEN_READ]"));
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      CASE(NO_OVERWRITE_VIOLATED_for_vertices_in_use),
      CASE(silent_for_appending),
      CASE(silent_for_discarding),
      CASE(silent_for_overwriting_after_a_query),
      CASE(NO_OVERWRITE_VIOLATED_in_the_next_frame),
      CASE(silent_for_overwriting_frames_later),
      CASE(EMPTY_FRAME_for_one_that_is_not_drawn),
      CASE(UNWRITTEN_READ_for_a_frame_that_is_partly_drawn),
      CASE(DISCARDED_READ_for_a_frame_that_Present_discarded),
      CASE(silent_for_a_frame_that_Present_kept),
      CASE(DISCARDED_READ_for_mapped_constants_that_are_left_out),
      CASE(silent_for_padding_that_is_left_out),
      CASE(DISCARDED_READ_for_mapped_vertices_that_are_left_out),
      CASE(DISCARDED_READ_for_mapped_texels_that_are_left_out),
      CASE(silent_for_mapped_texels_that_are_not_read),
      CASE(DISCARDED_READ_after_DiscardResource),
      CASE(DISCARDED_READ_after_an_update_that_discards),
      CASE(DISCARDED_READ_inside_a_discarded_rectangle),
      CASE(silent_outside_a_discarded_rectangle),
      CASE(TARGET_NOT_FINITE_in_ten_draws),
      CASE(UNWRITTEN_READ_in_the_info_queue),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
