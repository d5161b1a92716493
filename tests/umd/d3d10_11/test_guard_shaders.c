/* SPDX-License-Identifier: MIT */

/*
 * No index makes a shader leave its registers or resources. What is out of range reads zero and is
 * not written.
 */

#include "umd/d3d10_11/probe.h"

#define UINT4      " (uint,uint,uint,uint) "
#define WORD       DXGI_FORMAT_R32_UINT
#define READ       D3D10_DDI_BIND_SHADER_RESOURCE
#define PROBE(...) probe_run(&(struct probe){__VA_ARGS__})

/* Every buffer starts with these words. */
#define WORDS 20
static const uint32_t words[WORDS] = {100, 101, 102, 103, 104, 105, 106, 107, 108, 109,
                                      110, 111, 112, 113, 114, 115, 116, 117, 118, 119};

#define new_words(...) new_buffer(.width = sizeof(words), .data = words, __VA_ARGS__)

/* A word of an element of a view, which starts at another word. */
static uint32_t
word_of(uint32_t element, unsigned elements, unsigned first, unsigned stride)
{
   return element < elements ? words[first + element * stride] : 0;
}

static void
bind_constants(enum stage stage)
{
   probe_bind_constants(stage, 0, new_words(.bind = D3D10_DDI_BIND_CONSTANT_BUFFER));
}

static void
expect_constants(const uint32_t in[4], uint32_t out[4])
{
   out[0] = word_of(in[0], 5, 3, 4);
   out[1] = in[1] < 2 ? 7 + in[1] : 0;
   out[3] = word_of(in[3] + 3, 5, 0, 4);
}

/* The last three reads have one index for all lanes, which llvmpipe treats apart. */
D3D11_TEST(constant_buffers)
{
   PROBE(EVERY_STAGE,
         "dcl_constantbuffer cb0[4096], dynamicIndexed\ndcl_constantbuffer cb1[9], dynamicIndexed\n"
         "dcl_immediateConstantBuffer {{7, 0, 0, 0}, {8, 0, 0, 0}}",
         "mov r1.x, cb0[r0.x].w\nmov r1.y, icb[r0.y].x\nmov r1.w, cb0[r0.w + 3].x\n"
         "or r1.z, cb1[r0.z].x, cb0[5].x\nor r1.z, r1.z, cb0[0x10000000].x\n"
         "ineg r2.x, cb0[0].x\nor r1.z, r1.z, cb0[r2.x].x",
         expect_constants, bind_constants);
}

static void
expect_temporaries(const uint32_t in[4], uint32_t out[4])
{
   out[0] = in[1] >= 3 ? 0 : in[1] == in[0] ? 77 : 10 + in[1];
   out[1] = in[2] == 0 ? 20 : 0;
   out[2] = in[3] + 2 == 0 ? 5 : 0;
}

D3D11_TEST(indexable_temporaries)
{
   PROBE(EVERY_STAGE, "dcl_indexableTemp x0[3], 4\ndcl_indexableTemp x1[1], 4",
         "mov x0[0].x, l(10)\nmov x0[1].x, l(11)\nmov x0[2].x, l(12)\nmov x1[0], l(20, 0, 0, 0)\n"
         "mov x0[r0.x], l(77)\nmov x1[r0.w + 2].y, l(5)\nmov x0[3], l(9)\n"
         "mov r1.x, x0[r0.y].x\nmov r1.y, x1[r0.z].x\nmov r1.z, x1[0].y\nmov r1.w, x0[99].x",
         expect_temporaries);
}

static void
expect_inputs(const uint32_t in[4], uint32_t out[4])
{
   out[0] = in[0] == 0 ? in[3] : 0;
   out[1] = in[1] == 1 ? in[3] : 0;
}

#define INDEX_INPUTS(file)                                                             \
   "mov o[r0.z], l(5)\nmov r1.x, " file "[r0.x][1].w\nmov r1.y, " file "[0][r0.y].w\n" \
   "mov r1.zw, l(0)"

D3D11_TEST(input_vertices_and_registers)
{
   PROBE(HULL | GEOMETRY, "", INDEX_INPUTS("v"), expect_inputs);
   PROBE(DOMAIN, "", INDEX_INPUTS("vicp"), expect_inputs);
}

static void
expect_patch_constant(const uint32_t in[4], uint32_t out[4])
{
   out[0] = in[0] == 1 ? 0x3f800000 : 0;
}

D3D11_TEST(patch_constants)
{
   PROBE(DOMAIN, "dcl_input vpc1.x", "mov r1, l(0)\nmov r1.x, vpc[r0.x].x", expect_patch_constant);
}

static void
bind_buffers(enum stage stage)
{
   const D3D10DDI_HSHADERRESOURCEVIEW views[] = {
      new_buffer_view(new_words(.bind = READ), WORD, 2, 5, 0),
      new_buffer_view(new_words(.bind = READ, .misc = RAW), DXGI_FORMAT_R32_TYPELESS, 4, 5,
                      D3D11_DDI_BUFFEREX_SRV_FLAG_RAW),
      new_buffer_view(new_words(.bind = READ, .misc = STRUCTURED, .structure_B = 16), 0, 1, 3, 0),
      new_buffer_view(new_words(.bind = READ), DXGI_FORMAT_R32G32B32_UINT, 1, 5, 0),
   };

   probe_bind_views(stage, COUNT(views), views);
}

static void
expect_buffers(const uint32_t in[4], uint32_t out[4])
{
   out[0] = word_of(in[0], 5, 2, 1);
   out[1] = word_of(in[1] / 4 + 1, 5, 4, 1);
   out[2] = word_of(in[2], 3, 6, 4);
   out[3] = word_of(in[3], 5, 5, 3);
}

D3D11_TEST(buffer_views)
{
   PROBE(EVERY_STAGE,
         "dcl_resource_buffer" UINT4 "t0\ndcl_resource_raw t1\ndcl_resource_structured t2, 16\n"
         "dcl_resource_buffer" UINT4 "t3\ndcl_resource_raw t127",
         "ld r1.x, r0.x, t0.x\nld_raw r1.y, r0.y, t1.y\nld_structured r1.z, r0.z, l(8), t2.x\n"
         "ld r1.w, r0.w, t3.z\nld_raw r2.x, r0.x, t127.x\nor r1.x, r1.x, r2.x",
         expect_buffers, bind_buffers);
}

/* 5x3x4, of which the third extent is halved with each level only in a volume. */
static uint32_t
texel_of(uint32_t x, uint32_t y, uint32_t z, uint32_t level, bool volume)
{
   const bool exists =
      level < 2 && x < 5u >> level && y < 3u >> level && z < 4u >> (level * volume);

   return exists ? 0x10000 | x | y << 4 | z << 8 | level << 12 : 0;
}

static D3D10DDI_HRESOURCE
new_numbered_texture(D3D10DDIRESOURCE_TYPE dimension, UINT bind)
{
   const bool volume = dimension == D3D10DDIRESOURCE_TEXTURE3D;
   const D3D10DDI_HRESOURCE texture =
      new_resource(dimension, WORD, 5, dimension == D3D10DDIRESOURCE_TEXTURE1D ? 1 : 3,
                   volume ? 4 : 1, 2, volume ? 1 : 4, .bind = bind);
   uint32_t texels[4][3][5];

   for (unsigned level = 0; level < 2; level++) {
      for (unsigned i = 0; i < 4 * 3 * 5; i++)
         texels[i / 15][i / 5 % 3][i % 5] = texel_of(i % 5, i / 5 % 3, i / 15, level, volume);
      for (unsigned z = 0; z < (volume ? 1 : 4); z++)
         DDI11(ResourceUpdateSubresourceUP, texture, 2 * z + level, NULL, texels[z], 20, 60, 0);
   }
   return texture;
}

static void
bind_textures(enum stage stage)
{
   const D3D10DDI_HRESOURCE layers = new_numbered_texture(D3D10DDIRESOURCE_TEXTURE2D, READ);
   const D3D10DDI_HSHADERRESOURCEVIEW views[] = {
      new_texture_view(layers, 0),
      new_texture_view(new_numbered_texture(D3D10DDIRESOURCE_TEXTURE3D, READ), 0),
      new_texture_view(new_numbered_texture(D3D10DDIRESOURCE_TEXTURE1D, READ), 0),
      weft_d3d11_create_shader_resource_view(
         device, &(D3D11DDIARG_CREATESHADERRESOURCEVIEW){layers, WORD, D3D10DDIRESOURCE_TEXTURE2D,
                                                         .Tex2D = {1, 1, 1, 2}}),
   };

   probe_bind_views(stage, COUNT(views), views);
}

static void
expect_texels(const uint32_t in[4], uint32_t out[4])
{
   out[0] = texel_of(in[0] + 2, in[1] - 1, in[2], in[3], false);
   out[1] = texel_of(in[0], in[1], in[2], in[3], true);
   out[2] = texel_of(in[0], 0, in[1], in[3], false);
   out[3] = in[2] < 2 && in[3] == 0 ? texel_of(in[0], in[1], in[2] + 1, 1, false) : 0;
}

D3D11_TEST(texel_loads)
{
   PROBE(EVERY_STAGE,
         "dcl_resource_texture2darray" UINT4 "t0\ndcl_resource_texture3d" UINT4 "t1\n"
         "dcl_resource_texture1darray" UINT4 "t2\ndcl_resource_texture2darray" UINT4 "t3",
         "ld_aoffimmi(2,-1,0) r1.x, r0, t0.x\nld r1.y, r0, t1.x\nld r1.z, r0, t2.x\n"
         "ld r1.w, r0, t3.x",
         expect_texels, bind_textures);
}

static void
bind_samples(enum stage stage)
{
   D3D10DDI_HSHADERRESOURCEVIEW views[3];

   for (unsigned i = 0; i < 2; i++) {
      const D3D10DDI_HRESOURCE texture =
         new_resource(.format = WORD, .width = 5, .height = 3, .layers = 2, .samples = i ? 1 : 4,
                      .bind = READ | D3D10_DDI_BIND_RENDER_TARGET);

      DDI(ClearRenderTargetView, new_target_view(texture, 0), (FLOAT[]){9, 0, 0, 0});
      views[i] = new_texture_view(texture, 0);
   }
   views[2] = new_texture_view(new_numbered_texture(D3D10DDIRESOURCE_TEXTURE2D, READ), 0);
   probe_bind_views(stage, COUNT(views), views);
}

static void
expect_samples(const uint32_t in[4], uint32_t out[4])
{
   const bool inside = in[0] < 5 && in[1] < 3 && in[2] < 2;

   out[0] = inside && in[3] < 4 ? 9 : 0;
   out[1] = inside && in[3] < 1 ? 9 : 0;
   out[2] = in[0] < 2 ? 5 >> in[0] : 0;
   out[3] = 2;
}

D3D11_TEST(sample_loads_and_sizes)
{
   PROBE(EVERY_STAGE,
         "dcl_resource_texture2dmsarray" UINT4 "t0\ndcl_resource_texture2dmsarray" UINT4 "t1\n"
         "dcl_resource_texture2darray" UINT4 "t2",
         "ld2dms r1.x, r0, t0.x, r0.w\nld2dms r1.y, r0, t1.x, r0.w\n"
         "resinfo_uint r1.zw, r0.x, t2.xxxw",
         expect_samples, bind_samples);
}

static D3D10DDI_HRESOURCE written[5];

#define UAVS                                                                       \
   "dcl_uav_typed_buffer" UINT4 "u1\ndcl_uav_raw u2\ndcl_uav_structured u3, 16\n"  \
   "dcl_uav_typed_texture2darray" UINT4 "u4\ndcl_uav_typed_texture3d" UINT4 "u5\n" \
   "dcl_uav_raw u6\n"

/* The buffers' views are those of bind_buffers(). The textures' are two slices of level 1 and 0. */
static void
bind_uavs(enum stage stage)
{
   written[0] = new_words(.bind = UNORDERED);
   written[1] = new_words(.bind = UNORDERED, .misc = RAW);
   written[2] = new_words(.bind = UNORDERED, .misc = STRUCTURED, .structure_B = 16);
   written[3] = new_numbered_texture(D3D10DDIRESOURCE_TEXTURE2D, UNORDERED);
   written[4] = new_numbered_texture(D3D10DDIRESOURCE_TEXTURE3D, UNORDERED);

   const D3D11DDI_HUNORDEREDACCESSVIEW views[] = {
      new_buffer_uav(written[0], WORD, 2, 5, 0),
      new_buffer_uav(written[1], DXGI_FORMAT_R32_TYPELESS, 4, 5, D3D11_DDI_BUFFER_UAV_FLAG_RAW),
      new_buffer_uav(written[2], 0, 1, 3, D3D11_DDI_BUFFER_UAV_FLAG_COUNTER),
      weft_d3d11_create_unordered_access_view(
         device,
         &(D3D11DDIARG_CREATEUNORDEREDACCESSVIEW){written[3], WORD, D3D10DDIRESOURCE_TEXTURE2D,
                                                  .Tex2D = {1, 1, 2}}),
      weft_d3d11_create_unordered_access_view(
         device,
         &(D3D11DDIARG_CREATEUNORDEREDACCESSVIEW){written[4], WORD, D3D10DDIRESOURCE_TEXTURE3D,
                                                  .Tex3D = {0, 1, 2}}),
   };
   probe_bind_uavs(stage, COUNT(views), views);
}

static void
expect_unordered(const uint32_t in[4], uint32_t out[4])
{
   out[0] = word_of(in[0], 5, 2, 1) + word_of(in[1] / 4, 5, 4, 1);
   out[1] = word_of(in[2], 3, 6, 4);
   out[2] = in[2] < 2 ? texel_of(in[0], in[1], in[2] + 1, 1, false) : 0;
   out[3] = in[2] < 2 ? texel_of(in[0], in[1], in[2] + 1, 0, true) : 0;
}

D3D11_TEST(unordered_loads)
{
   PROBE(PIXEL | COMPUTE, UAVS,
         "ld_uav_typed r1.x, r0.x, u1.x\nld_raw r2.x, r0.y, u2.x\niadd r1.x, r1.x, r2.x\n"
         "ld_raw r2.x, r0.w, u6.x\niadd r1.x, r1.x, r2.x\nld_structured r1.y, r0.z, l(8), u3.x\n"
         "ld_uav_typed r1.z, r0, u4.x\nld_uav_typed r1.w, r0, u5.x",
         expect_unordered, bind_uavs);
}

/* These change nothing, so that every lane gets what a load would. */
D3D11_TEST(atomic_results)
{
   PROBE(PIXEL | COMPUTE, UAVS,
         "imm_atomic_iadd r1.x, u1, r0.x, l(0)\nimm_atomic_or r2.x, u2, r0.y, l(0)\n"
         "iadd r1.x, r1.x, r2.x\nimm_atomic_exch r2.x, u6, r0.w, l(7)\niadd r1.x, r1.x, r2.x\n"
         "mov r2.x, r0.z\nmov r2.y, l(8)\nimm_atomic_cmp_exch r1.y, u3, r2, l(0), l(7)\n"
         "imm_atomic_umax r1.z, u4, r0, l(0)\nimm_atomic_xor r1.w, u5, r0, l(0)",
         expect_unordered, bind_uavs);
}

static void
expect_nothing(const uint32_t in[4], uint32_t out[4])
{
}

static void
check_stores(void)
{
   expect_words(written[0], 100, 101, 7, 7, 7, 7, 7, 107, 108, 109, 110, 111, 112, 113, 114, 115,
                116, 117, 118, 119);
   expect_words(written[1], 100, 101, 102, 103, 7, 7, 7, 107, 7, 109, 110, 111, 112, 113, 114, 115,
                116, 117, 118, 119);
   expect_words(written[2], 100, 101, 102, 103, 104, 105, 7, 107, 108, 109, 7, 111, 112, 113, 7,
                115, 116, 117, 118, 119);

   for (uint32_t z = 0; z < 4; z++) {
      const bool viewed = z == 1 || z == 2;

      expect_bytes(written[3], 2 * z + 1, 0, 0, 0,
                   &(uint32_t){viewed ? 7 : texel_of(0, 0, z, 1, false)}, 4);
      expect_bytes(written[4], 0, 0, 0, z, &(uint32_t){viewed ? 7 : texel_of(0, 0, z, 0, true)}, 4);
   }
}

D3D11_TEST(unordered_stores)
{
   PROBE(
      PIXEL | COMPUTE, UAVS,
      "store_uav_typed u1, r0.x, l(7)\nstore_raw u2.x, r0.y, l(7)\nstore_raw u6.xyzw, r0.w, l(7)\n"
      "store_structured u3.x, r0.z, l(8), l(7)\nstore_uav_typed u4, r0, l(7)\n"
      "store_uav_typed u5, r0, l(7)",
      expect_nothing, bind_uavs, check_stores);
}

D3D11_TEST(atomic_stores)
{
   PROBE(PIXEL | COMPUTE, UAVS,
         "atomic_umin u1, r0.x, l(7)\natomic_imin u2, r0.y, l(7)\natomic_iadd u6, r0.w, l(7)\n"
         "mov r2.x, r0.z\nmov r2.y, l(8)\natomic_umin u3, r2, l(7)\natomic_umin u4, r0, l(7)\n"
         "atomic_umin u5, r0, l(7)",
         expect_nothing, bind_uavs, check_stores);
}

static void
check_unchanged(void)
{
   expect_bytes(written[2], 0, 0, 0, 0, words, sizeof(words));
}

/* The counter goes below zero. Views 2 and 6 have none. */
D3D11_TEST(counters)
{
   PROBE(PIXEL | COMPUTE, UAVS,
         "imm_atomic_consume r2.x, u3\nstore_structured u3.xyzw, r2.x, l(0), l(7)\n"
         "imm_atomic_alloc r1.x, u2\nimm_atomic_alloc r1.y, u6\n",
         expect_nothing, bind_uavs, check_unchanged);
}

static void
expect_shared(const uint32_t in[4], uint32_t out[4])
{
   out[0] = in[0] < 12 ? 7 : 0;
   out[1] = in[1] < 2 ? 8 : 0;
   out[2] = in[2] < 4 ? 9 : 0;
}

/*
 * Three neighbouring regions, which must not spill into each other. The wide store always leaves
 * its region, so what it does inside is undefined (§22.4).
 */
D3D11_TEST(shared_memory)
{
   PROBE(COMPUTE, "dcl_tgsm_raw g0, 12\ndcl_tgsm_structured g1, 8, 2\ndcl_tgsm_raw g2, 4",
         "store_structured g1.xy, r0.y, l(0), l(8)\nstore_raw g0.xyzw, r0.x, l(6)\n"
         "store_raw g0.x, r0.x, l(7)\n"
         "imm_atomic_exch r2.x, g2, r0.z, l(9)\nsync_g_t\nld_raw r1.x, r0.x, g0.x\n"
         "ld_structured r1.y, r0.y, l(4), g1.x\nimm_atomic_or r1.z, g2, r0.z, l(0)",
         expect_shared);
}
