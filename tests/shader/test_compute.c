/* SPDX-License-Identifier: MIT */

/* Compute shaders, and the instructions that read and write memory. */

#include <stdio.h>

#include "umd/d3d10_11/rig.h"

#define UINT4 "(uint,uint,uint,uint)"
#define WORDS 32

/* Binds a raw buffer, or with a stride a structured one, whose word N holds 100 + N. */
static D3D10DDI_HRESOURCE
set_buffer(char file, UINT slot, UINT stride_bytes, UINT counter_flag)
{
   uint32_t words[WORDS];

   for (unsigned i = 0; i < WORDS; i++)
      words[i] = 100 + i;

   D3D10DDI_HRESOURCE buffer =
      new_buffer(.width = sizeof(words), .data = words, .structure_B = stride_bytes,
                 .bind = D3D10_DDI_BIND_SHADER_RESOURCE | D3D11_DDI_BIND_UNORDERED_ACCESS,
                 .misc = stride_bytes ? D3D11_DDI_RESOURCE_MISC_BUFFER_STRUCTURED
                                      : D3D11_DDI_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS);
   DXGI_FORMAT format = stride_bytes ? DXGI_FORMAT_UNKNOWN : DXGI_FORMAT_R32_TYPELESS;
   UINT elements = stride_bytes ? sizeof(words) / stride_bytes : WORDS;

   if (file == 't') {
      D3D10DDI_HSHADERRESOURCEVIEW view = new_buffer_view(
         buffer, format, 0, elements, stride_bytes ? 0 : D3D11_DDI_BUFFEREX_SRV_FLAG_RAW);
      DDI11(CsSetShaderResources, slot, 1, &view);
   } else {
      set_uav(slot,
              new_buffer_uav(buffer, format, 0, elements,
                             stride_bytes ? counter_flag : D3D11_DDI_BUFFER_UAV_FLAG_RAW),
              10 * slot);
   }
   return buffer;
}

/* Runs one group, and returns the raw buffer u0. */
static D3D10DDI_HRESOURCE
run(unsigned threads, const char *body)
{
   D3D10DDI_HRESOURCE results = set_buffer('u', 0, 0, 0);

   set_shaderf("cs_5_0\ndcl_thread_group %u, 1, 1\ndcl_input vThreadID.x\ndcl_uav_raw u0\n"
               "dcl_temps 2\n%s\n",
               threads, body);
   DDI11(Dispatch, 1, 1, 1);
   return results;
}

D3D11_TEST(thread_numbers)
{
   D3D10DDI_HRESOURCE results = set_buffer('u', 0, 0, 0);

   set_shader("cs_5_0\ndcl_thread_group 3, 2, 2\ndcl_uav_raw u0\ndcl_temps 1\n"
              "dcl_input vThreadID.xyz\ndcl_input vThreadGroupID.xyz\n"
              "dcl_input vThreadIDInGroup.xyz\ndcl_input vThreadIDInGroupFlattened\n"
              "ine r0.xyz, vThreadID, l(5, 2, 7, 0)\nor r0.x, r0.x, r0.y\nor r0.x, r0.x, r0.z\n"
              "retc_nz r0.x\nstore_raw u0.xyz, l(0), vThreadGroupID\n"
              "store_raw u0.xyz, l(12), vThreadIDInGroup\n"
              "store_raw u0.x, l(24), vThreadIDInGroupFlattened\n");
   DDI11(Dispatch, 2, 2, 4);
   expect_words(results, 1, 1, 3, 2, 0, 1, 8, 107);
}

D3D11_TEST(raw_buffers)
{
   set_buffer('t', 5, 0, 0);
   D3D10DDI_HRESOURCE results =
      run(1, "dcl_resource_raw t5\nld_raw r0, l(120), t5.yxzw\nstore_raw u0.xyzw, l(0), r0\n"
             "ld_raw r0.x, l(40), u0.z\nld_raw r0.y, l(-4), u0.y\nbufinfo r0.z, t5.x\n"
             "bufinfo r0.w, u0.x\nstore_raw u0.xyzw, l(16), r0\nstore_raw u0.xy, l(-4), l(9)");
   expect_words(results, 131, 130, 0, 0, 112, 0, 128, 128, 108);
}

D3D11_TEST(structured_buffers)
{
   set_buffer('t', 0, 16, 0);
   D3D10DDI_HRESOURCE written = set_buffer('u', 1, 8, 0);
   D3D10DDI_HRESOURCE results = run(
      1, "dcl_resource_structured t0, 16\ndcl_uav_structured u1, 8\n"
         "ld_structured r0.xy, l(2), l(4), t0.zxxx\nld_structured r0.z, l(0x40000000), l(0), t0.x\n"
         "ld_structured r0.w, l(3), l(4), u1.x\nstore_raw u0.xyzw, l(0), r0\n"
         "bufinfo r0.x, t0.x\nbufinfo r0.y, u1.x\nstore_structured u1.xy, l(1), l(0), r0\n"
         "store_structured u1.x, l(0x80000000), l(0), l(9)");
   expect_words(results, 111, 109, 0, 107);
   expect_words(written, 100, 101, 8, 16, 104);
}

D3D11_TEST(typed_views)
{
   D3D10DDI_HRESOURCE texture = new_resource(.format = RGBA8, .width = 4, .height = 2, .layers = 3,
                                             .bind = D3D11_DDI_BIND_UNORDERED_ACCESS);
   D3D10DDI_HRESOURCE counts =
      new_resource(.format = DXGI_FORMAT_R32_UINT, .width = 2, .data = (const uint32_t[]){5, 6},
                   .bind = D3D11_DDI_BIND_UNORDERED_ACCESS);
   D3D11DDI_HUNORDEREDACCESSVIEW views[] = {
      weft_d3d11_create_unordered_access_view(
         device,
         &(D3D11DDIARG_CREATEUNORDEREDACCESSVIEW){texture, RGBA8, D3D10DDIRESOURCE_TEXTURE2D,
                                                  .Tex2D = {0, 0, 3}}),
      weft_d3d11_create_unordered_access_view(
         device,
         &(D3D11DDIARG_CREATEUNORDEREDACCESSVIEW){counts, DXGI_FORMAT_R32_UINT,
                                                  D3D10DDIRESOURCE_TEXTURE2D, .Tex2D = {0, 0, 1}}),
   };

   DDI11(CsSetUnorderedAccessViews, 1, 2, views, NULL);
   D3D10DDI_HRESOURCE results =
      run(1, "dcl_uav_typed_texture2darray (unorm,unorm,unorm,unorm) u1\n"
             "dcl_uav_typed_texture2d " UINT4 " u2\n"
             "store_uav_typed u1.xyzw, l(3, 1, 2, 0), l(0, 1.0, 0, 1.0)\n"
             "resinfo_uint r0, l(0), u1.xyzw\nstore_raw u0.xyzw, l(0), r0\n"
             "atomic_iadd u2, l(1, 0, 0, 0), l(10)\n"
             "ld_uav_typed r0.x, l(1, 0, 0, 0), u2.x\nld_uav_typed r0.y, l(2, 0, 0, 0), u2.x\n"
             "store_raw u0.xy, l(16), r0");
   expect_words(results, 4, 2, 3, 1, 16, 0);
   expect_texel(texture, 2, 3, 1, GREEN);
}

/* Each acts on a word that holds 108. */
static const struct {
   const char *name, *immediate_name, *operands;
   uint32_t result;
} atomics[] = {
   {"and", "and", "l(15)", 12},
   {"or", "or", "l(15)", 111},
   {"xor", "xor", "l(15)", 99},
   {"iadd", "iadd", "l(-9)", 99},
   {"imax", "imax", "l(-1)", 108},
   {"imin", "imin", "l(-1)", 0xffffffff},
   {"umax", "umax", "l(-1)", 0xffffffff},
   {"umin", "umin", "l(-1)", 108},
   {"cmp_store", "cmp_exch", "l(108), l(7)", 7},
   {"cmp_store", "cmp_exch", "l(7), l(9)", 108},
   {"umin", "exch", "l(3)", 3},
};

static void
check_atomics(const char *memory, const char *declaration)
{
   for (unsigned i = 0; i < COUNT(atomics); i++) {
      char body[1024];

      snprintf(body, sizeof(body),
               "%s\nstore_raw %s.xy, l(32), l(108)\n"
               "atomic_%s %s, l(32), %s\nimm_atomic_%s r0.z, %s, l(36), %s\n"
               "ld_raw r0.xy, l(32), %s.xyxx\nstore_raw u0.xyz, l(0), r0",
               declaration, memory, atomics[i].name, memory, atomics[i].operands,
               atomics[i].immediate_name, memory, atomics[i].operands, memory);
      D3D10DDI_HRESOURCE results = run(1, body);
      expect_words(results, atomics[i].result, atomics[i].result, 108);
   }
}

D3D11_TEST(atomics_on_a_buffer)
{
   check_atomics("u0", "");
}

D3D11_TEST(atomics_on_shared_memory)
{
   check_atomics("g0", "dcl_tgsm_raw g0, 64");
}

/* More threads than one vector holds, so that the barrier matters. */
D3D11_TEST(shared_memory)
{
   D3D10DDI_HRESOURCE results = run(
      100, "dcl_tgsm_structured g0, 8, 90\ndcl_tgsm_raw g1, 4\n"
           "store_raw g1.x, l(0), l(0)\nsync_g_t\n"
           "store_structured g0.xy, vThreadID.x, l(0), vThreadID.x\natomic_iadd g1, l(0), l(1)\n"
           "atomic_iadd g0, l(90, 0, 0, 0), l(1)\nsync_g_t\n"
           "retc_nz vThreadID.x\nld_structured r0.x, l(89), l(4), g0.x\n"
           "ld_structured r0.y, l(90), l(0), g0.x\nld_raw r0.z, l(0), g1.x\n"
           "store_raw u0.xyz, l(0), r0");
   expect_words(results, 89, 0, 100);
}

/* The counter of uN starts at 10 N. */
D3D11_TEST(counters)
{
   set_buffer('u', 2, 4, D3D11_DDI_BUFFER_UAV_FLAG_COUNTER);
   set_buffer('u', 5, 4, D3D11_DDI_BUFFER_UAV_FLAG_APPEND);
   D3D10DDI_HRESOURCE results = run(20, "dcl_uav_structured_opc u2, 4\ndcl_uav_structured u5, 4\n"
                                        "imm_atomic_alloc r0.x, u2\nimm_atomic_consume r0.y, u5\n"
                                        "atomic_umin u0, l(0), r0.x\natomic_umin u0, l(4), r0.y\n"
                                        "atomic_iadd u0, l(8), r0.x");
   expect_words(results, 20, 30, 102 + 20 * (20 + 39) / 2);
}

D3D11_TEST(denormals_are_flushed)
{
   D3D10DDI_HRESOURCE results =
      run(1, "ld_raw r0.x, l(0), u0.x\nmul r0.x, r0.x, l(1e30)\nstore_raw u0.x, l(0), r0.x");
   expect_words(results, 0);
}
