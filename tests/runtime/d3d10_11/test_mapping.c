/* SPDX-License-Identifier: MIT */

/* The CPU's access to resources of default usage, and the standard swizzle. */

#include "support/api10_11.h"

#include <stdlib.h>
#include <string.h>

#include "conformance/random.h"

#define FORMAT(name) DXGI_FORMAT_##name
#define SRV          D3D11_BIND_SHADER_RESOURCE
#define READ_WRITE   (D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE)
#define SWIZZLE      D3D11_TEXTURE_LAYOUT_64K_STANDARD_SWIZZLE

/* The patterns are as on the page of D3D11_TEXTURE_LAYOUT, with the highest bit first. */
static const struct layout {
   DXGI_FORMAT format;
   UINT block_B, side;
   const char *flat, *solid;
} layouts[] = {
   {FORMAT(R8_UINT), 1, 1, "XYXYXYXYYYYYXXXX", "XYZXYZYZZZYYXXXX"},
   {FORMAT(R16_FLOAT), 2, 1, "XYXYXYXYXYYYXXX-", "XYZXYZYZZZYYXXX-"},
   {RGBA8, 4, 1, "XYXYXYXYXYYYXX--", "XYZXYZXYZZYYXX--"},
   {FORMAT(R32G32_UINT), 8, 1, "XYXYXYXYXXYYX---", "XYZXYZXXZZYYX---"},
   {FORMAT(BC1_UNORM), 8, 4, "XYXYXYXYXXYYX---", "XYZXYZXXZZYYX---"},
   {FORMAT(R32G32B32A32_UINT), 16, 1, "XYXYXYXYXXYY----", "XYZXYZXXZZYY----"},
};

static ID3D11Device3 *
device3(void)
{
   return keep(rig_query(rig.device, &IID_ID3D11Device3));
}

/* Both the place and the size are in blocks. */
static size_t
swizzled_offset_B(const char *pattern, const UINT place[3], const UINT size[3])
{
   UINT bits[3] = {0};
   size_t offset_B = 0, tile = 0;

   for (int i = 0; i < 16; i++) {
      const int axis = pattern[15 - i] - 'X';

      if (axis >= 0)
         offset_B |= (place[axis] >> bits[axis]++ & 1u) << i;
   }
   for (int axis = 2; axis >= 0; axis--)
      tile = tile * (((size[axis] - 1) >> bits[axis]) + 1) + (place[axis] >> bits[axis]);
   return tile * 65536 + offset_B;
}

static void *
new_mappable(const struct layout *layout, const UINT size[3], D3D11_TEXTURE_LAYOUT order,
             const D3D11_SUBRESOURCE_DATA *data)
{
   const UINT width = size[0] * layout->side, height = size[1] * layout->side;
   void *texture;

   if (size[2] > 1)
      assert_ok(CALL(device3(), CreateTexture3D1,
                     &(D3D11_TEXTURE3D_DESC1){width, height, size[2], 1, layout->format,
                                              D3D11_USAGE_DEFAULT, SRV, READ_WRITE, 0, order},
                     data, (void *)&texture));
   else
      assert_ok(CALL(device3(), CreateTexture2D1,
                     &(D3D11_TEXTURE2D_DESC1){width,
                                              height,
                                              1,
                                              1,
                                              layout->format,
                                              {1},
                                              D3D11_USAGE_DEFAULT,
                                              SRV,
                                              READ_WRITE,
                                              0,
                                              order},
                     data, (void *)&texture));
   return keep(texture);
}

static void
check_random_texture(struct random *random, const struct layout *layout, bool is_volume)
{
   UINT size[3], start[3];

   for (int i = 0; i < 3; i++) {
      size[i] = is_volume ? random_int(random, 2, 70) : i < 2 ? random_int(random, 1, 300) : 1;
      start[i] = random_int(random, 0, size[i] - 1);
   }

   const UINT row_B = size[0] * layout->block_B, slice_B = row_B * size[1], side = layout->side;
   const size_t size_B = (size_t)slice_B * size[2];
   const size_t start_B = start[2] * slice_B + start[1] * row_B + start[0] * layout->block_B;
   const D3D11_BOX box = {start[0] * side, start[1] * side, start[2],
                          size[0] * side,  size[1] * side,  size[2]};
   uint8_t *model = test_malloc(size_B), *read = test_malloc(size_B);
   D3D11_MAPPED_SUBRESOURCE mapped;

   for (size_t i = 0; i < size_B; i++)
      model[i] = random_next(random);

   void *swizzled =
      new_mappable(layout, size, SWIZZLE, &(D3D11_SUBRESOURCE_DATA){model, row_B, slice_B});
   void *plain = new_mappable(layout, size, D3D11_TEXTURE_LAYOUT_UNDEFINED, NULL);

   /* Each block is where its pattern says. Those in the box change by the method, and others here.
    */
   assert_ok(CONTEXT(Map, swizzled, 0, D3D11_MAP_READ_WRITE, 0, &mapped));
   for (size_t i = 0; i < size_B; i += layout->block_B) {
      const UINT place[3] = {i % row_B / layout->block_B, i % slice_B / row_B, i / slice_B};
      uint8_t *block = (uint8_t *)mapped.pData +
                       swizzled_offset_B(is_volume ? layout->solid : layout->flat, place, size);

      if (memcmp(block, &model[i], layout->block_B) != 0)
         fail_msg("format %u at %u,%u,%u", layout->format, place[0], place[1], place[2]);
      model[i]++;
      *block += place[0] < start[0] || place[1] < start[1] || place[2] < start[2];
   }
   CONTEXT(Unmap, swizzled, 0);

   assert_ok(CONTEXT(Map, swizzled, 0, D3D11_MAP_READ_WRITE, 0, NULL));
   CALL(device3(), WriteToSubresource, swizzled, 0, &box, model + start_B, row_B, slice_B);
   CALL(device3(), ReadFromSubresource, read, row_B, slice_B, swizzled, 0, NULL);
   CONTEXT(Unmap, swizzled, 0);
   assert_int_equal(memcmp(read, model, size_B), 0);

   CONTEXT(CopyResource, plain, swizzled);
   memset(read, 0, size_B);
   assert_ok(CONTEXT(Map, plain, 0, D3D11_MAP_READ, 0, NULL));
   CALL(device3(), ReadFromSubresource, read, row_B, slice_B, plain, 0, NULL);
   CALL(device3(), ReadFromSubresource, read + start_B, row_B, slice_B, plain, 0, &box);
   CONTEXT(Unmap, plain, 0);
   assert_int_equal(memcmp(read, model, size_B), 0);
   test_free(model);
   test_free(read);
   release_kept();
}

static void
random_textures_follow_the_patterns(void **state)
{
   for (UINT seed = 0; seed < 6 * COUNT(layouts); seed++) {
      struct random random = random_start(seed, 0, 0);

      check_random_texture(&random, &layouts[seed / 2 % COUNT(layouts)], seed % 2);
   }
}

static void
draws_and_the_cpu_see_each_others_texels(void **state)
{
   for (UINT layout = 0; layout <= SWIZZLE; layout += SWIZZLE) {
      const D3D11_TEXTURE2D_DESC1 desc = {
         8,          8, 2,     2, RGBA8, {1}, D3D11_USAGE_DEFAULT, SRV | D3D11_BIND_RENDER_TARGET,
         READ_WRITE, 0, layout};
      const D3D11_RENDER_TARGET_VIEW_DESC last = {RGBA8, D3D11_RTV_DIMENSION_TEXTURE2DARRAY,
                                                  .Texture2DArray = {1, 1, 1}};
      const D3D11_BOX corner = {3, 3, 0, 4, 4, 1};
      uint32_t color = 0;
      void *texture;

      assert_ok(CALL(device3(), CreateTexture2D1, &desc, NULL, (void *)&texture));

      ID3D11RenderTargetView *target = CREATE(CreateRenderTargetView, keep(texture), &last);
      ID3D11ShaderResourceView *view = CREATE(CreateShaderResourceView, texture, NULL);

      CONTEXT(OMSetRenderTargets, 1, &target, NULL);
      set_green(rig.context);
      CONTEXT(Draw, 3, 0);
      assert_ok(CONTEXT(Map, texture, 3, D3D11_MAP_READ_WRITE, 0, NULL));
      CALL(device3(), ReadFromSubresource, &color, 4, 4, texture, 3, &corner);
      assert_int_equal(color, GREEN);
      CALL(device3(), WriteToSubresource, texture, 3, &corner, &(uint32_t){0x11223344}, 4, 4);
      CONTEXT(Unmap, texture, 3);

      /* It is no longer mapped. */
      CALL(device3(), WriteToSubresource, texture, 3, &corner, &color, 4, 4);

      CONTEXT(OMSetRenderTargets, 1, &rig.target_view, NULL);
      CONTEXT(PSSetShaderResources, 0, 1, &view);
      rig_set_pixel_shader(&rig, rig.context,
                           "ps_4_0\ndcl_resource_texture2darray (float,float,float,float) t0\n"
                           "dcl_output o0\nld o0, l(3, 3, 1, 1), t0.xyzw\n");
      CONTEXT(Draw, 3, 0);
      assert_int_equal(rig_read(&rig, rig.target), 0x11223344);
   }
}

static void
a_buffer_that_a_shader_changes(void **state)
{
   const D3D11_BUFFER_DESC desc = {16,
                                   D3D11_USAGE_DEFAULT,
                                   D3D11_BIND_UNORDERED_ACCESS,
                                   READ_WRITE,
                                   D3D11_RESOURCE_MISC_BUFFER_STRUCTURED,
                                   4};
   void *buffer = CREATE(CreateBuffer, &desc, NULL);
   ID3D11UnorderedAccessView *view = CREATE(CreateUnorderedAccessView, buffer, NULL);
   D3D11_MAPPED_SUBRESOURCE mapped;

   assert_ok(CONTEXT(Map, buffer, 0, D3D11_MAP_WRITE, 0, &mapped));
   *(uint32_t *)mapped.pData = 100;
   CONTEXT(Unmap, buffer, 0);

   CONTEXT(OMSetRenderTargetsAndUnorderedAccessViews, 1, &rig.target_view, NULL, 1, 1, &view, NULL);
   rig_set_pixel_shader(&rig, rig.context,
                        "ps_5_0\ndcl_uav_structured u1, 4\natomic_iadd u1, l(0, 0, 0, 0), l(1)\n");
   CONTEXT(Draw, 3, 0);
   assert_ok(CONTEXT(Map, buffer, 0, D3D11_MAP_READ, 0, &mapped));
   assert_int_equal(*(uint32_t *)mapped.pData, 100 + RIG_SIZE * RIG_SIZE);
   CONTEXT(Unmap, buffer, 0);
}

static void
what_each_layout_allows(void **state)
{
#define DESC(levels, format, bind, access, layout) \
   {4, 4, levels, 1, FORMAT(format), {1}, D3D11_USAGE_DEFAULT, bind, access, 0, layout}
   static const D3D11_TEXTURE2D_DESC1 refused[] = {
      DESC(1, R8_UNORM, SRV, 0, SWIZZLE),
      DESC(1, R32G32B32_FLOAT, SRV, READ_WRITE, SWIZZLE),
      DESC(1, R24G8_TYPELESS, SRV, READ_WRITE, SWIZZLE),
      DESC(1, D16_UNORM, D3D11_BIND_DEPTH_STENCIL, READ_WRITE, 0),
      DESC(1, R8_UNORM, SRV, READ_WRITE, D3D11_TEXTURE_LAYOUT_ROW_MAJOR),
      DESC(2, R8_UNORM, 0, READ_WRITE, D3D11_TEXTURE_LAYOUT_ROW_MAJOR),
      DESC(1, R8_UNORM, SRV, READ_WRITE, 3),
   };
   static const D3D11_TEXTURE2D_DESC1 rows =
      DESC(1, R8G8B8A8_UNORM, 0, D3D11_CPU_ACCESS_READ, D3D11_TEXTURE_LAYOUT_ROW_MAJOR);
   D3D11_MAPPED_SUBRESOURCE mapped;
   void *texture;

   for (size_t i = 0; i < COUNT(refused); i++)
      assert_result(CALL(device3(), CreateTexture2D1, &refused[i], NULL, NULL), E_INVALIDARG);

   assert_ok(CALL(device3(), CreateTexture2D1, &rows, NULL, (void *)&texture));
   CONTEXT(CopyResource, keep(texture), (void *)rig.target);
   assert_result(CONTEXT(Map, texture, 0, D3D11_MAP_WRITE, 0, &mapped), E_INVALIDARG);
   assert_ok(CONTEXT(Map, texture, 0, D3D11_MAP_READ, 0, &mapped));
   CALL(device3(), WriteToSubresource, texture, 0, NULL, (uint32_t[16]){0}, 16, 0);
   assert_int_equal(((uint32_t *)mapped.pData)[mapped.RowPitch / 4 * 3 + 3], BLUE);
   CONTEXT(Unmap, texture, 0);

   texture = new_mappable(&layouts[0], (UINT[]){4, 4, 1}, D3D11_TEXTURE_LAYOUT_UNDEFINED, NULL);
   assert_result(CONTEXT(Map, texture, 0, D3D11_MAP_READ, 0, &mapped), E_INVALIDARG);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      CASE(random_textures_follow_the_patterns),
      CASE(draws_and_the_cpu_see_each_others_texels),
      CASE(a_buffer_that_a_shader_changes),
      CASE(what_each_layout_allows),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
