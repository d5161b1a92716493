/* SPDX-License-Identifier: MIT */

/* Video textures: every way in and out of their planes, against a model of DXGI_FORMAT's page. */

#include "support/api10_11.h"

#include <stdlib.h>
#include <string.h>

#include "conformance/random.h"

#define FORMAT(name) DXGI_FORMAT_##name
#define SRV          D3D11_BIND_SHADER_RESOURCE
#define RTV          D3D11_BIND_RENDER_TARGET
#define UAV          D3D11_BIND_UNORDERED_ACCESS

#define WIDTH  24
#define HEIGHT 10
#define LAYERS 2
#define PITCH  (WIDTH * 8)

struct plane {
   DXGI_FORMAT view;
   UINT channels, texel_B, across, down; /* how many pixels a texel stands for */
};

#define BYTES(across, down) {FORMAT(R8_UINT), 1, 1, across, down}
#define PAIRS(across, down) {FORMAT(R8G8_UINT), 2, 2, across, down}
#define SHORT_PLANES        {{FORMAT(R16_UINT), 1, 2, 1, 1}, {FORMAT(R16G16_UINT), 2, 4, 2, 2}}
#define FOUR_BYTES(across)  {{FORMAT(R8G8B8A8_UINT), 4, 4, across, 1}}
#define FOUR_SHORTS(across) {{FORMAT(R16G16B16A16_UINT), 4, 8, across, 1}}

static const struct video {
   DXGI_FORMAT format;
   UINT bind, count;
   struct plane planes[3];
} videos[] = {
   {FORMAT(NV12), RTV, 2, {BYTES(1, 1), PAIRS(2, 2)}},
   {FORMAT(NV11), RTV, 2, {BYTES(1, 1), PAIRS(4, 1)}},
   {FORMAT(P208), RTV, 2, {BYTES(1, 1), PAIRS(2, 1)}},
   {FORMAT(V208), RTV, 3, {BYTES(1, 1), BYTES(1, 2), BYTES(1, 2)}},
   {FORMAT(V408), RTV, 3, {BYTES(1, 1), BYTES(1, 1), BYTES(1, 1)}},
   {FORMAT(P010), RTV, 2, SHORT_PLANES},
   {FORMAT(P016), RTV, 2, SHORT_PLANES},
   {FORMAT(AYUV), RTV, 1, FOUR_BYTES(1)},
   {FORMAT(YUY2), 0, 1, FOUR_BYTES(2)},
   {FORMAT(Y416), 0, 1, FOUR_SHORTS(1)},
   {FORMAT(Y210), 0, 1, FOUR_SHORTS(2)},
   {FORMAT(Y216), 0, 1, FOUR_SHORTS(2)},
   {FORMAT(Y410), 0, 1, {{FORMAT(R10G10B10A2_UINT), 4, 4, 1, 1}}},
};

/* A picture as a program holds it. */
struct picture {
   uint8_t *bytes;
   UINT pitch_B, height;
};

static const struct video *video;
static struct random generator;
static uint8_t model[LAYERS][3 * HEIGHT * PITCH];

#define MODEL(layer) ((struct picture){model[layer], PITCH, HEIGHT})

static uint8_t *
texel(struct picture picture, UINT plane, UINT x, UINT y)
{
   uint8_t *start = picture.bytes + (plane ? picture.pitch_B * picture.height : 0);
   const size_t pitch_B = picture.pitch_B / (plane && video->format == FORMAT(NV11) ? 2 : 1);
   const struct plane *p = &video->planes[plane];

   if (plane == 2)
      start += pitch_B * picture.height / p->down;
   return start + y / p->down * pitch_B + (size_t)x / p->across * p->texel_B;
}

static void
copy_box(struct picture to, UINT to_x, UINT to_y, struct picture from, D3D11_BOX box)
{
   for (UINT p = 0; p < video->count; p++) {
      for (UINT y = box.top; y < box.bottom; y++) {
         for (UINT x = box.left; x < box.right; x++)
            memcpy(texel(to, p, to_x + x - box.left, to_y + y - box.top), texel(from, p, x, y),
                   video->planes[p].texel_B);
      }
   }
}

static void
fill_with_noise(uint8_t *bytes, size_t size_B)
{
   for (size_t i = 0; i < size_B; i++)
      bytes[i] = random_next(&generator);
}

static D3D11_BOX
random_box(void)
{
   D3D11_BOX box = {.back = 1};

   box.left = 4 * random_int(&generator, 0, WIDTH / 4 - 1);
   box.right = 4 * random_int(&generator, box.left / 4 + 1, WIDTH / 4);
   box.top = 2 * random_int(&generator, 0, HEIGHT / 2 - 1);
   box.bottom = 2 * random_int(&generator, box.top / 2 + 1, HEIGHT / 2);
   return box;
}

static void *
new_video(UINT layers, D3D11_USAGE usage, UINT bind, UINT access, UINT misc, bool has_data)
{
   const D3D11_SUBRESOURCE_DATA data[LAYERS] = {{model[0], PITCH}, {model[1], PITCH}};
   const D3D11_TEXTURE2D_DESC desc = {WIDTH, HEIGHT, 1,    layers, video->format,
                                      {1},   usage,  bind, access, misc};

   return CREATE(CreateTexture2D, &desc, has_data ? data : NULL);
}

static void
expect_mapped(void *texture, UINT layers)
{
   void *staging = new_video(layers, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ, 0, false);
   D3D11_MAPPED_SUBRESOURCE mapped;

   CONTEXT(CopyResource, staging, texture);
   for (UINT layer = 0; layer < layers; layer++) {
      assert_ok(CONTEXT(Map, staging, layer, D3D11_MAP_READ, 0, &mapped));
      for (UINT i = 0; i < video->count * WIDTH * HEIGHT; i++) {
         const UINT x = i % WIDTH, y = i / WIDTH % HEIGHT, p = i / WIDTH / HEIGHT;

         if (memcmp(texel((struct picture){mapped.pData, mapped.RowPitch, HEIGHT}, p, x, y),
                    texel(MODEL(layer), p, x, y), video->planes[p].texel_B) != 0)
            fail_msg("format %u, layer %u, plane %u, at %u,%u", video->format, layer, p, x, y);
      }
      CONTEXT(Unmap, staging, layer);
   }
}

static void
update_box(void *texture, UINT layer)
{
   static uint8_t bytes[sizeof(model[0])];
   const D3D11_BOX box = random_box();
   const UINT width = box.right - box.left, height = box.bottom - box.top;
   const struct picture source = {bytes, PITCH, height};
   ID3D11DeviceContext *deferred = CREATE(CreateDeferredContext, 0);
   ID3D11CommandList *list;

   fill_with_noise(bytes, sizeof(bytes));
   copy_box(MODEL(layer), box.left, box.top, source, (D3D11_BOX){0, 0, 0, width, height, 1});
   CALL(layer ? deferred : rig.context, UpdateSubresource, texture, layer, &box, bytes, PITCH, 0);
   memset(bytes, 0, sizeof(bytes));
   assert_ok(CALL(deferred, FinishCommandList, FALSE, &list));
   CONTEXT(ExecuteCommandList, keep(list), TRUE);
}

static void
copy_between_layers(void *texture, UINT layer)
{
   const D3D11_BOX box = random_box();
   const UINT x = WIDTH - box.right, y = HEIGHT - box.bottom;

   copy_box(MODEL(layer), x, y, MODEL(!layer), box);
   CONTEXT(CopySubresourceRegion, texture, layer, x, y, 0, texture, !layer, &box);
}

static void
write_through_staging(void *texture, UINT layer)
{
   static uint8_t bytes[sizeof(model[0])];
   const struct picture source = {bytes, PITCH, HEIGHT};
   void *staging = new_video(LAYERS, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_WRITE, 0, false);
   const D3D11_BOX box = random_box();
   D3D11_MAPPED_SUBRESOURCE mapped;

   fill_with_noise(bytes, sizeof(bytes));
   copy_box(MODEL(layer), box.left, box.top, source, box);
   CONTEXT(CopyResource, staging, texture);
   assert_ok(CONTEXT(Map, staging, layer, D3D11_MAP_WRITE, 0, &mapped));
   copy_box((struct picture){mapped.pData, mapped.RowPitch, HEIGHT}, box.left, box.top, source,
            box);
   CONTEXT(Unmap, staging, layer);
   CONTEXT(CopyResource, texture, staging);
}

/* A plane of one layer is loaded, and stored in the other layer: by a draw if it can be. */
static void
shade_plane(void *texture, UINT layer)
{
   const UINT p = random_int(&generator, 0, video->count - 1);
   const struct plane *plane = &video->planes[p];
   const bool draws = video->bind && random_one_in(&generator, 2);
   ID3D11Device3 *device = keep(rig_query(rig.device, &IID_ID3D11Device3));
   ID3D11ShaderResourceView *source;
   ID3D11UnorderedAccessView *unordered = NULL;
   ID3D11RenderTargetView *target = NULL;

   assert_ok(
      CALL(device, CreateShaderResourceView1, texture,
           &(D3D11_SHADER_RESOURCE_VIEW_DESC1){plane->view, D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
                                               .Texture2DArray = {0, 1, !layer, 1, p}},
           (void *)&source));
   if (draws)
      assert_ok(
         CALL(device, CreateRenderTargetView1, texture,
              &(D3D11_RENDER_TARGET_VIEW_DESC1){plane->view, D3D11_RTV_DIMENSION_TEXTURE2DARRAY,
                                                .Texture2DArray = {0, layer, 1, p}},
              (void *)&target));
   else
      assert_ok(
         CALL(device, CreateUnorderedAccessView1, texture,
              &(D3D11_UNORDERED_ACCESS_VIEW_DESC1){plane->view, D3D11_UAV_DIMENSION_TEXTURE2DARRAY,
                                                   .Texture2DArray = {0, layer, 1, p}},
              (void *)&unordered));

#define LOAD                                                                                     \
   "dcl_resource_texture2darray (uint,uint,uint,uint) t0\n"                                      \
   "dcl_input_ps_siv linear noperspective v0.xy, position\ndcl_temps 2\nmov r0, l(0, 0, 0, 0)\n" \
   "ftou r0.xy, v0.xyxx\nld r1, r0, t0.xyzw\n"
   rig_set_pixel_shader(&rig, rig.context,
                        draws
                           ? "ps_5_0\ndcl_output o0\n" LOAD "mov o0, r1\n"
                           : "ps_5_0\ndcl_uav_typed_texture2darray (uint,uint,uint,uint) u1\n" LOAD
                             "store_uav_typed u1.xyzw, r0, r1\n");
   CONTEXT(OMSetRenderTargetsAndUnorderedAccessViews, 1, &target, NULL, 1, 1, &unordered, NULL);
   CONTEXT(PSSetShaderResources, 0, 1, &source);
   CONTEXT(RSSetViewports, 1, &(D3D11_VIEWPORT){0, 0, WIDTH, HEIGHT, 0, 1});
   CONTEXT(Draw, 3, 0);
   keep(source);
   keep(draws ? (void *)target : unordered);

   for (UINT y = 0; y < HEIGHT; y++)
      memcpy(texel(MODEL(layer), p, 0, y), texel(MODEL(!layer), p, 0, y),
             (size_t)WIDTH / plane->across * plane->texel_B);
}

static void
random_work_on_every_format(void **state)
{
   static void (*const steps[])(void *, UINT) = {update_box, copy_between_layers,
                                                 write_through_staging, shade_plane};

   for (UINT seed = 0; seed < 4 * COUNT(videos); seed++) {
      video = &videos[seed % COUNT(videos)];
      generator = random_start(seed, 0, 0);
      fill_with_noise(model[0], sizeof(model[0]));
      fill_with_noise(model[1], sizeof(model[1]));

      void *texture = new_video(LAYERS, D3D11_USAGE_DEFAULT, SRV | UAV | video->bind, 0, 0, true);

      for (UINT i = 0; i < 2 * COUNT(steps); i++) {
         steps[(seed + i) % COUNT(steps)](texture, random_int(&generator, 0, 1));
         expect_mapped(texture, LAYERS);
      }
      release_kept();
   }
}

static void
dynamic_textures_on_both_contexts(void **state)
{
   for (UINT i = 0; i < 2 * COUNT(videos); i++) {
      ID3D11DeviceContext *context = i % 2 ? CREATE(CreateDeferredContext, 0) : rig.context;
      D3D11_MAPPED_SUBRESOURCE mapped;
      ID3D11CommandList *list;

      video = &videos[i / 2];
      fill_with_noise(model[0], sizeof(model[0]));

      void *texture = new_video(1, D3D11_USAGE_DYNAMIC, SRV, D3D11_CPU_ACCESS_WRITE, 0, false);

      assert_ok(CALL(context, Map, texture, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
      copy_box((struct picture){mapped.pData, mapped.RowPitch, HEIGHT}, 0, 0, MODEL(0),
               (D3D11_BOX){0, 0, 0, WIDTH, HEIGHT, 1});
      CALL(context, Unmap, texture, 0);
      if (i % 2) {
         assert_ok(CALL(context, FinishCommandList, FALSE, &list));
         CONTEXT(ExecuteCommandList, keep(list), TRUE);
      }
      expect_mapped(texture, 1);
      release_kept();
   }
}

static void
another_device_opens_every_plane(void **state)
{
   struct rig first = rig;
   HANDLE handle;
   void *opened;

   video = &videos[0];
   fill_with_noise(model[0], sizeof(model[0]));

   void *texture = new_video(1, D3D11_USAGE_DEFAULT, SRV, 0, D3D11_RESOURCE_MISC_SHARED, true);
   IDXGIResource *resource = keep(rig_query(texture, &IID_IDXGIResource));

   assert_ok(CALL(resource, GetSharedHandle, &handle));
   CONTEXT(Flush);
   rig = rig_open();
   assert_ok(DEVICE(OpenSharedResource, handle, &IID_ID3D11Texture2D, &opened));
   expect_mapped(keep(opened), 1);
   release_kept();
   rig_close(&rig);
   rig = first;
}

static void
the_planes_of_one_layer_do_not_overlap(void **state)
{
   video = &videos[0];
   memset(model[0], 0, sizeof(model[0]));

   void *texture = new_video(1, D3D11_USAGE_DEFAULT, UAV, 0, 0, true);
   ID3D11UnorderedAccessView *views[2];

   for (UINT p = 0; p < 2; p++) {
      views[p] = CREATE(CreateUnorderedAccessView, texture,
                        (&(D3D11_UNORDERED_ACCESS_VIEW_DESC){video->planes[p].view,
                                                             D3D11_UAV_DIMENSION_TEXTURE2D}));
      memset(texel(MODEL(0), p, 0, 0), 7, video->planes[p].texel_B);
   }
   rig_set_pixel_shader(&rig, rig.context,
                        "ps_5_0\ndcl_uav_typed_texture2d (uint,uint,uint,uint) u0\n"
                        "dcl_uav_typed_texture2d (uint,uint,uint,uint) u1\n"
                        "store_uav_typed u0.xyzw, l(0, 0, 0, 0), l(7, 7, 7, 7)\n"
                        "store_uav_typed u1.xyzw, l(0, 0, 0, 0), l(7, 7, 7, 7)\n");
   CONTEXT(OMSetRenderTargetsAndUnorderedAccessViews, 0, NULL, NULL, 0, 2, views, NULL);
   CONTEXT(Draw, 3, 0);
   expect_mapped(texture, 1);
}

static HRESULT
try_view(void *texture, DXGI_FORMAT format, ID3D11ShaderResourceView **view)
{
   return DEVICE(CreateShaderResourceView, texture,
                 &(D3D11_SHADER_RESOURCE_VIEW_DESC){format, D3D11_SRV_DIMENSION_TEXTURE2D,
                                                    .Texture2D = {0, 1}},
                 view);
}

/* Samples the centre of the fourth pixel in the second row of a texture of 4x2. */
static uint32_t
sample_as(DXGI_FORMAT format, DXGI_FORMAT view_format, const uint8_t *bytes, UINT pitch_B)
{
   void *texture =
      CREATE(CreateTexture2D, (&(D3D11_TEXTURE2D_DESC){4, 2, 1, 1, format, {1}, .BindFlags = SRV}),
             (&(D3D11_SUBRESOURCE_DATA){bytes, pitch_B}));
   ID3D11ShaderResourceView *view;

   assert_ok(try_view(texture, view_format, &view));
   CONTEXT(PSSetShaderResources, 0, 1, &view);
   keep(view);
   rig_set_pixel_shader(&rig, rig.context,
                        "ps_4_0\ndcl_sampler s0, mode_default\ndcl_output o0\n"
                        "dcl_resource_texture2d (float,float,float,float) t0\n"
                        "sample o0, l(0.875, 0.75, 0, 0), t0.xyzw, s0\n");
   CONTEXT(Draw, 3, 0);
   return rig_read(&rig, rig.target);
}

static void
the_format_of_an_older_view_chooses_its_plane(void **state)
{
   static const uint8_t bytes[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};

   assert_int_equal(sample_as(FORMAT(NV12), FORMAT(R8_UNORM), bytes, 4), 0xff000008);
   assert_int_equal(sample_as(FORMAT(NV12), FORMAT(R8G8_UNORM), bytes, 4), 0xff000c0b);
   assert_int_equal(sample_as(FORMAT(YUY2), FORMAT(R8G8B8A8_UNORM), bytes, 8), 0x100f0e0d);
   assert_int_equal(sample_as(FORMAT(YUY2), FORMAT(R8G8_B8G8_UNORM), bytes, 8), 0xff0f100d);
}

static void
what_video_cannot_be(void **state)
{
   static const D3D11_TEXTURE2D_DESC refused[] = {
      {3, 2, 1, 1, FORMAT(NV12), {1}},
      {2, 3, 1, 1, FORMAT(P010), {1}},
      {6, 2, 1, 1, FORMAT(NV11), {1}},
      {3, 2, 1, 1, FORMAT(YUY2), {1}},
      {4, 4, 2, 1, FORMAT(NV12), {1}},
      {4, 4, 1, 1, FORMAT(NV12), {4}, .BindFlags = RTV},
      {4, 4, 1, 6, FORMAT(NV12), {1}, .MiscFlags = D3D11_RESOURCE_MISC_TEXTURECUBE},
      {4, 4, 1, 1, FORMAT(YUY2), {1}, .BindFlags = RTV},
      {4, 4, 1, 1, FORMAT(420_OPAQUE), {1}, .BindFlags = SRV},
      {4, 4, 1, 1, FORMAT(NV12), {1}, .BindFlags = D3D11_BIND_DECODER},
   };
   ID3D11Device3 *device = keep(rig_query(rig.device, &IID_ID3D11Device3));
   static uint8_t zeros[sizeof(model[0])];

   for (size_t i = 0; i < COUNT(refused); i++)
      assert_result(DEVICE(CreateTexture2D, &refused[i], NULL, NULL), E_INVALIDARG);
   new_texture(4, FORMAT(420_OPAQUE), 1, 0);

   video = &videos[0];
   fill_with_noise(model[0], sizeof(model[0]));

   void *texture = new_video(1, D3D11_USAGE_DEFAULT, SRV, 0, 0, true);

   assert_result(DEVICE(CreateShaderResourceView, texture, NULL, NULL), E_INVALIDARG);
   assert_result(try_view(texture, FORMAT(R8_SNORM), NULL), E_INVALIDARG);
   assert_result(try_view(texture, FORMAT(R16_UNORM), NULL), E_INVALIDARG);
   for (UINT plane = 0; plane < 3; plane++) {
      const D3D11_SHADER_RESOURCE_VIEW_DESC1 desc = {
         FORMAT(R8G8_UNORM), D3D11_SRV_DIMENSION_TEXTURE2D, .Texture2D = {0, 1, plane}};

      assert_result(CALL(device, CreateShaderResourceView1, texture, &desc, NULL),
                    plane == 1 ? S_FALSE : E_INVALIDARG);
   }

   /* Boxes that split chroma change nothing. */
   CONTEXT(UpdateSubresource, texture, 0, &(D3D11_BOX){1, 0, 0, 3, 2, 1}, zeros, PITCH, 0);
   CONTEXT(UpdateSubresource, texture, 0, &(D3D11_BOX){0, 0, 0, 2, 3, 1}, zeros, PITCH, 0);
   CONTEXT(CopySubresourceRegion, texture, 0, 4, 5, 0, texture, 0, &(D3D11_BOX){0, 0, 0, 2, 2, 1});
   expect_mapped(texture, 1);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      CASE(random_work_on_every_format),
      CASE(dynamic_textures_on_both_contexts),
      CASE(another_device_opens_every_plane),
      CASE(the_planes_of_one_layer_do_not_overlap),
      CASE(the_format_of_an_older_view_chooses_its_plane),
      CASE(what_video_cannot_be),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
