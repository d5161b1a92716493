/* SPDX-License-Identifier: MIT */

/* Creation, maps, updates, copies, sharing and destruction. */

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/ddi10_11.h"

#define DYNAMIC .usage = D3D10_DDI_USAGE_DYNAMIC, .cpu_access = D3D10_DDI_CPU_ACCESS_WRITE
#define STAGING .usage = D3D10_DDI_USAGE_STAGING, .cpu_access = D3D10_DDI_CPU_ACCESS_MASK
#define SHARED_TARGET \
   .format = RGBA8, .bind = D3D10_DDI_BIND_RENDER_TARGET, .misc = D3D10_DDI_RESOURCE_MISC_SHARED

#define NO_DEPTH ((D3D10DDI_HDEPTHSTENCILVIEW){0})

static const uint32_t counting[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};

static D3D10DDI_HRESOURCE
new_counting_texture(void)
{
   return new_resource(.format = DXGI_FORMAT_R32_UINT, .width = 4, .height = 4, .data = counting,
                       .row_pitch_B = 16);
}

D3D10_TEST(update_writes_only_its_box)
{
   const D3D10DDI_HRESOURCE volume =
      new_resource(D3D10DDIRESOURCE_TEXTURE3D, DXGI_FORMAT_R32_UINT, 8, 8, 8, 2);
   const D3D10DDI_HRESOURCE buffer = new_buffer(.width = 16);

   DDI(ResourceUpdateSubresourceUP, volume, 1, &(D3D10_DDI_BOX){1, 1, 1, 3, 3, 3}, counting, 12,
       32);
   expect_bytes(volume, 1, 0, 2, 2, ((uint32_t[]){0, 12, 13, 0}), 16);

   DDI(ResourceUpdateSubresourceUP, buffer, 0, &(D3D10_DDI_BOX){4, 0, 0, 12, 1, 1}, counting, 0, 0);
   DDI(ResourceUpdateSubresourceUP, buffer, 0, &(D3D10_DDI_BOX){4, 0, 0, 0, 1, 1}, NULL, 0, 0);
   expect_words(buffer, 0, 1, 2, 0);
}

D3D10_TEST(copy_region_between_layers_and_within_one)
{
   const D3D10DDI_HRESOURCE src = new_counting_texture();
   const D3D10DDI_HRESOURCE dst = new_resource(.format = DXGI_FORMAT_R32_FLOAT, .width = 8,
                                               .height = 8, .levels = 2, .layers = 2);

   DDI(ResourceCopyRegion, dst, 3, 1, 2, 0, src, 0, &(D3D10_DDI_BOX){2, 1, 0, 4, 3, 1});
   expect_bytes(dst, 3, 0, 3, 0, ((uint32_t[]){0, 11, 12, 0}), 16);

   DDI(ResourceCopyRegion, src, 0, 1, 1, 0, src, 0, &(D3D10_DDI_BOX){0, 0, 0, 3, 3, 1});
   expect_bytes(src, 0, 0, 3, 0, ((uint32_t[]){13, 9, 10, 11}), 16);
}

D3D11_TEST(copy_between_blocks_and_integers)
{
   const D3D10DDI_HRESOURCE words =
      new_resource(.format = DXGI_FORMAT_R32G32_UINT, .width = 2, .data = counting);
   const D3D10DDI_HRESOURCE blocks =
      new_resource(.format = DXGI_FORMAT_BC1_UNORM, .width = 8, .height = 4);

   DDI11(ResourceConvert, blocks, words);
   expect_words(blocks, 1, 2, 3, 4);
   DDI11(ResourceConvertRegion, words, 0, 0, 0, 0, blocks, 0, &(D3D10_DDI_BOX){4, 0, 0, 8, 4, 1},
         0);
   DDI11(ResourceCopyRegion, blocks, 0, 0, 0, 0, words, 0, NULL, D3D11_1DDI_COPY_DISCARD);
   expect_words(blocks, 3, 4, 3, 4);
}

D3D10_TEST(staging_round_trip)
{
   const D3D10DDI_HRESOURCE staging =
      new_resource(.format = DXGI_FORMAT_R32_UINT, .width = 4, .height = 4, STAGING);
   D3D10DDI_MAPPED_SUBRESOURCE mapped;

   DDI(ResourceCopy, staging, new_counting_texture());
   assert_false(DDI(ResourceIsStagingBusy, staging));
   DDI(ResourceMap, staging, 0, D3D10_DDI_MAP_READWRITE, D3D10_DDI_MAP_FLAG_DONOTWAIT, &mapped);
   *(uint32_t *)((char *)mapped.pData + mapped.RowPitch) += 100;
   DDI(ResourceUnmap, staging, 0);

   DDI(StagingResourceMap, staging, 0, D3D10_DDI_MAP_WRITE, 0, &mapped);
   *(uint32_t *)((char *)mapped.pData + mapped.RowPitch + 4) = 77;
   DDI(StagingResourceUnmap, staging, 0);
   expect_bytes(staging, 0, 0, 1, 0, ((uint32_t[]){105, 77, 7}), 12);
}

/* Queued draws must keep what they were given. */
D3D10_TEST(constants_change_between_queued_draws)
{
   static const float colors[][4] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 1}};
   const D3D10DDI_HRESOURCE dynamic =
      new_buffer(.width = 16, .bind = D3D10_DDI_BIND_CONSTANT_BUFFER, DYNAMIC);
   const D3D10DDI_HRESOURCE plain = new_buffer(.width = 16, .bind = D3D10_DDI_BIND_CONSTANT_BUFFER);
   D3D10DDI_MAPPED_SUBRESOURCE mapped;

   set_color(BLACK);
   for (unsigned i = 0; i < 4; i++) {
      DDI(PsSetConstantBuffers, 0, 1, i < 2 ? &dynamic : &plain);
      if (i < 2) {
         DDI(DynamicConstantBufferMapDiscard, dynamic, 0, D3D10_DDI_MAP_WRITE_DISCARD, 0, &mapped);
         memcpy(mapped.pData, colors[i], 16);
         DDI(DynamicConstantBufferUnmap, dynamic, 0);
      } else {
         DDI(DefaultConstantBufferUpdateSubresourceUP, plain, 0, NULL, colors[i], 0, 0);
      }
      set_viewport(i, 0, 1, 1);
      draw_screen();
   }
   expect_words(target, TEXEL(RED), TEXEL(GREEN), TEXEL(BLUE), TEXEL(WHITE));
}

D3D11_TEST(constant_buffer_ranges)
{
   const D3D10DDI_HRESOURCE dynamic =
      new_buffer(.width = 512, .bind = D3D10_DDI_BIND_CONSTANT_BUFFER, DYNAMIC);
   const D3D10DDI_HRESOURCE plain =
      new_buffer(.width = 512, .bind = D3D10_DDI_BIND_CONSTANT_BUFFER);
   static const float green[] = {0, 1, 0, 1};
   D3D10DDI_MAPPED_SUBRESOURCE mapped;

   set_color(BLACK);
   DDI11(DynamicConstantBufferMapNoOverwrite, dynamic, 0, D3D10_DDI_MAP_WRITE_NOOVERWRITE, 0,
         &mapped);
   memcpy((char *)mapped.pData + 256, green, 16);
   DDI(DynamicConstantBufferUnmap, dynamic, 0);
   DDI11(PsSetConstantBuffers, 0, 1, &dynamic, &(UINT){16}, &(UINT){16});
   draw_screen();
   expect_screen(GREEN);

   DDI11(PsSetConstantBuffers, 0, 1, &dynamic, &(UINT){32}, &(UINT){16});
   draw_screen();
   expect_screen(0);

   DDI11(DefaultConstantBufferUpdateSubresourceUP, plain, 0, &(D3D10_DDI_BOX){16, 0, 0, 32, 1, 1},
         green, 0, 0, 0);
   expect_floats(plain, 0, 0, 0, 0, 0, 1, 0, 1);
}

D3D10_TEST(discarding_a_queued_texture_renames_it)
{
   const D3D10DDI_HRESOURCE texture =
      new_resource(.format = RGBA8, .bind = D3D10_DDI_BIND_SHADER_RESOURCE, DYNAMIC);
   static const uint32_t colors[] = {TEXEL(RED), TEXEL(GREEN), TEXEL(BLUE)};
   D3D10DDI_MAPPED_SUBRESOURCE mapped;
   void *previous = NULL;

   set_texture(texture, 0);
   set_shader("ps_4_0\ndcl_resource_texture2d (float,float,float,float) t0\ndcl_output o0.xyzw\n"
              "ld o0.xyzw, l(0, 0, 0, 0), t0.xyzw\nret\n");
   for (unsigned i = 0; i < COUNT(colors); i++) {
      DDI(DynamicResourceMapDiscard, texture, 0, D3D10_DDI_MAP_WRITE_DISCARD, 0, &mapped);
      assert_ptr_not_equal(mapped.pData, previous);
      previous = memcpy(mapped.pData, &colors[i], 4);
      DDI(DynamicResourceUnmap, texture, 0);
      set_viewport(i, 0, 1, 1);
      draw_screen();
   }
   expect_bytes(target, 0, 0, 0, 0, colors, sizeof(colors));
}

D3D10_TEST(dynamic_vertices_never_flush)
{
   const D3D10DDI_HRESOURCE buffer =
      new_buffer(.width = 16, .bind = D3D10_DDI_BIND_VERTEX_BUFFER, DYNAMIC);
   const D3D10DDI_HRESOURCE shared = new_resource(SHARED_TARGET);
   struct weft_device *drawing = device, *watching = weft_create_device(NULL);
   D3D10DDI_MAPPED_SUBRESOURCE mapped;

   fixture_on_device(watching);
   const D3D10DDI_HRESOURCE opened = weft_open_resource(watching, shared);

   set_target(new_target_view(shared, 0), NO_DEPTH);
   set_color(RED);
   DDI(IaSetVertexBuffers, 0, 1, &buffer, &(UINT){4}, &(UINT){0});
   draw_screen();

   DDI(DynamicIABufferMapDiscard, buffer, 0, D3D10_DDI_MAP_WRITE_DISCARD, 0, &mapped);
   ((uint32_t *)mapped.pData)[0] = 5;
   DDI(DynamicIABufferUnmap, buffer, 0);
   DDI(DynamicIABufferMapNoOverwrite, buffer, 0, D3D10_DDI_MAP_WRITE_NOOVERWRITE, 0, &mapped);
   ((uint32_t *)mapped.pData)[1] = 6;
   DDI(DynamicIABufferUnmap, buffer, 0);

   /* The other device sees the draw only once it has been flushed. */
   device = watching;
   const D3D10DDI_HRESOURCE seen = new_resource(.format = RGBA8);
   for (unsigned flushed = 0; flushed < 2; flushed++) {
      DDI(ResourceCopy, seen, opened);
      expect_texel(seen, 0, 0, 0, flushed ? RED : 0);
      drawing->funcs.pfnFlush(drawing->handle);
   }

   weft_destroy_device(watching);
   device = drawing;
   expect_words(buffer, 5, 6);
}

D3D10_TEST(sharing_between_processes)
{
   const D3D10DDI_HRESOURCE shared = new_resource(SHARED_TARGET);
   const int fd = weft_export_resource(device, shared);
   const pid_t child = fork();
   int status;

   if (child == 0) {
      device = weft_create_device(NULL);
      DDI(ResourceUpdateSubresourceUP, weft_import_resource(device, fd), 0, NULL,
          &(uint32_t){TEXEL(BLUE)}, 0, 0);
      DDI(Flush);
      _exit(weft_last_result() != S_OK);
   }

   assert_int_equal(waitpid(child, &status, 0), child);
   assert_int_equal(status, 0);
   close(fd);
   expect_texel(shared, 0, 0, 0, BLUE);
}

D3D10_TEST(destroying_what_is_bound_is_safe)
{
   const D3D10DDI_HRESOURCE texture =
      new_resource(.format = RGBA8, .bind = D3D10_DDI_BIND_SHADER_RESOURCE,
                   .misc = D3D10_DDI_RESOURCE_MISC_SHARED, .data = &(uint32_t){TEXEL(GREEN)});
   const D3D10DDI_HSHADERRESOURCEVIEW view = new_texture_view(texture, 0);
   const D3D10DDI_HSHADER shader =
      set_shader("ps_4_0\ndcl_resource_texture2d (float,float,float,float) t0\n"
                 "dcl_output o0.xyzw\nld o0.xyzw, l(0, 0, 0, 0), t0.xyzw\nret\n");

   DDI(PsSetShaderResources, 0, 1, &view);
   weft_destroy(device, texture.pDrvPrivate);
   weft_destroy(device, view.pDrvPrivate);
   weft_destroy(device, shader.pDrvPrivate);
   weft_destroy(device, target_view.pDrvPrivate);
   draw_screen();
   expect_screen(GREEN);
}

D3D10_TEST(impossible_resources_are_refused)
{
   static const struct {
      struct shape shape;
      const char *cause;
   } cases[] = {
      {{.format = RGBA8, .width = 16385}, "width is 16385"},
      {{.format = RGBA8, .width = 4, .levels = 4}, "levels is 4"},
      {{.format = RGBA8, .layers = 2049}, "array size"},
      {{.format = RGBA8, .samples = 32}, "32 samples"},
      {{.format = RGBA8, .usage = 4}, "usage 4"},
      {{.format = RGBA8, .bind = D3D10_DDI_BIND_DEPTH_STENCIL}, "cannot be R8G8B8A8_UNORM"},
      {{.format = RGBA8, .bind = D3D10_DDI_BIND_INDEX_BUFFER}, "for buffers"},
      {{.format = RGBA8, .bind = D3D10_DDI_BIND_RENDER_TARGET, DYNAMIC}, "default usage"},
      {{.format = RGBA8, .misc = D3DWDDM1_3DDI_RESOURCE_MISC_TILED}, "tiled"},
      {{.format = DXGI_FORMAT_P8}, "format P8"},
      {{.format = DXGI_FORMAT_NV12, .width = 3}, "multiple of 2x2"},
      {{.format = DXGI_FORMAT_BC1_UNORM, .bind = D3D10_DDI_BIND_RENDER_TARGET}, "BC1_UNORM"},
      {{D3D10DDIRESOURCE_TEXTURECUBE, RGBA8, 2, 4, .layers = 6}, "square"},
      {{D3D10DDIRESOURCE_BUFFER, .width = 20, .bind = D3D10_DDI_BIND_CONSTANT_BUFFER}, "of 16"},
      {{D3D10DDIRESOURCE_BUFFER, .width = 0xffffffff}, "size in bytes"},
      {{9, RGBA8}, "dimension 9"},
   };

   for (unsigned i = 0; i < COUNT(cases); i++)
      expect_invalid(new_resource_from(&cases[i].shape), cases[i].cause);
   expect_failure(new_resource(.format = RGBA8, .width = 16384, .height = 16384, .layers = 64),
                  E_OUTOFMEMORY, "2 GiB");
}

D3D10_TEST(bad_views_are_refused)
{
   static const struct {
      D3D10DDIARG_CREATESHADERRESOURCEVIEW desc;
      const char *cause;
   } cases[] = {
      {{{0}, RGBA8, D3D10DDIRESOURCE_TEXTURE2D, .Tex2D = {1, 0, 1, 1}}, "levels from 1"},
      {{{0}, RGBA8, D3D10DDIRESOURCE_TEXTURE2D, .Tex2D = {0, 0, 1, 2}}, "2 slices"},
      {{{0}, RGBA8, D3D10DDIRESOURCE_TEXTURE3D, .Tex3D = {0, 1}}, "dimension 4"},
      {{{0}, RGBA8, D3D10DDIRESOURCE_TEXTURECUBE, .TexCube = {0, 1}}, "6 slices"},
      {{{0}, DXGI_FORMAT_R32_FLOAT, D3D10DDIRESOURCE_TEXTURE2D, .Tex2D = {0, 0, 1, 1}},
       "viewed as"},
      {{{0}, DXGI_FORMAT_R8G8B8A8_TYPELESS, D3D10DDIRESOURCE_TEXTURE2D}, "TYPELESS"},
   };

   for (unsigned i = 0; i < COUNT(cases); i++) {
      D3D10DDIARG_CREATESHADERRESOURCEVIEW desc = cases[i].desc;

      desc.hDrvResource = target;
      expect_invalid(weft_create_shader_resource_view(device, &desc), cases[i].cause);
   }
   expect_invalid(new_target_view(new_counting_texture(), 0), "lacks the bind flag");
}

D3D10_TEST(bad_transfers_change_nothing)
{
   const D3D10DDI_HRESOURCE texture = new_counting_texture(), other = new_counting_texture();
   const D3D10DDI_HRESOURCE blocks =
      new_resource(.format = DXGI_FORMAT_BC1_UNORM, .width = 8, .height = 8, .layers = 2);
   const D3D10DDI_HRESOURCE staging = new_buffer(.width = 4, STAGING);
   D3D10DDI_MAPPED_SUBRESOURCE mapped;

#define UPDATE(resource, index, ...)                                                              \
   DDI(ResourceUpdateSubresourceUP, resource, index, &(D3D10_DDI_BOX){__VA_ARGS__}, counting + 8, \
       0, 0)
   expect_invalid(UPDATE(texture, 1, 0, 0, 0, 1, 1, 1), "subresource 1");
   expect_invalid(UPDATE(texture, 0, 0, 0, 0, 5, 1, 1), "x from 0 to 5");
   expect_invalid(UPDATE(texture, 0, -1, 0, 0, 1, 1, 1), "not inside");
   expect_invalid(UPDATE(texture, 0, 0, 0, 0, 1, 1, 0x10001), "not inside");
   expect_invalid(UPDATE(blocks, 0, 0, 0, 0, 4, 4, 2), "z from 0 to 2");
   expect_invalid(UPDATE(blocks, 0, 2, 0, 0, 4, 4, 1), "splits a block");

   expect_invalid(DDI(ResourceCopyRegion, texture, 0, 1, 0, 0, other, 0, NULL), "x from 1 to 5");
   expect_invalid(DDI(ResourceCopyRegion, texture, 0, 0, 0xffffffff, 0, other, 0, NULL), "point");
   expect_invalid(DDI(ResourceCopy, texture, target), "cannot be copied");
   expect_invalid(DDI(ResourceCopy, texture, staging), "a buffer and a texture");
   expect_invalid(DDI(ResourceCopy, texture, new_resource(.format = DXGI_FORMAT_R32_UINT)),
                  "one size");
   expect_invalid(DDI(ResourceCopy, texture, (D3D10DDI_HRESOURCE){target_view.pDrvPrivate}),
                  "holds a render target view");
   expect_invalid(DDI(ResourceResolveSubresource, texture, 0, other, 0, RGBA8), "multisampled");

   expect_invalid(DDI(ResourceMap, texture, 0, D3D10_DDI_MAP_READ, 0, &mapped), "read access");
   expect_invalid(DDI(ResourceMap, staging, 0, 6, 0, &mapped), "map type 6");
   expect_invalid(DDI(ResourceMap, staging, 0, D3D10_DDI_MAP_WRITE_DISCARD, 0, &mapped), "dynamic");
   expect_invalid(DDI(ResourceUnmap, staging, 0), "not mapped");
   DDI(ResourceMap, staging, 0, D3D10_DDI_MAP_READ, 0, &mapped);
   expect_invalid(DDI(ResourceMap, staging, 0, D3D10_DDI_MAP_READ, 0, &mapped), "mapped already");

   expect_words(texture, 1, 2, 3, 4);
}
