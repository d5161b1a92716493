/* SPDX-License-Identifier: MIT */

/* Each allocation fails in turn. The call says so, works at the second try, and the result is
 * right. */

#include <stdlib.h>

#include "support/allocations.h"
#include "support/ddi9.h"

static bool reported;
static UINT *tokens;
static size_t size_B;

/* Only the call in which the allocation failed may fail, and only for that. */
static bool
needs_retry(bool succeeded, int line)
{
   if (succeeded)
      return false;

   const HRESULT result = weft_last_result();

   if (reported || !allocation_has_failed() ||
       (result != E_OUTOFMEMORY && result != D3DDDIERR_OUTOFVIDEOMEMORY))
      fail_msg("line %d: %#x \"%s\"", line, result, weft_last_error());
   reported = true;
   return true;
}

#define INSIST(success) while (weft_clear_error(), needs_retry(success, __LINE__))
#define INSIST_ON(...)  INSIST(TRY(__VA_ARGS__) == S_OK)

static void
insist_on_quad(void)
{
   struct vertex quad[4];

   make_quad(quad, 0, WHITE);
   INSIST(try_vertices(D3DPT_TRIANGLESTRIP, 2, quad, sizeof(*quad)) == S_OK);
}

static HANDLE
insist_on_image(struct weft_d3d9_image image)
{
   HANDLE handle;

   INSIST((handle = weft_d3d9_create_image(device, &image)));
   return handle;
}

static void
begin(void)
{
   const D3DDDIVERTEXELEMENT elements[] = {
      {0, offsetof(struct vertex, position), D3DDECLTYPE_FLOAT4, 0, D3DDECLUSAGE_POSITION},
      {0, offsetof(struct vertex, color), D3DDECLTYPE_D3DCOLOR, 0, D3DDECLUSAGE_COLOR},
      {0, offsetof(struct vertex, coordinates), D3DDECLTYPE_FLOAT4, 0, D3DDECLUSAGE_TEXCOORD},
   };
   HANDLE declaration;

   reported = false;
   INSIST((device = weft_d3d9_create_device(NULL)));
   target = insist_on_image((struct weft_d3d9_image){
      D3DDDIFMT_A8R8G8B8, {.RenderTarget = 1, .Texture = 1}, TARGET_SIZE, TARGET_SIZE});
   set_target(target, TARGET_SIZE, TARGET_SIZE);
   set_render(D3DDDIRS_LIGHTING, FALSE);
   INSIST((declaration = weft_d3d9_create_declaration(device, elements, COUNT(elements))));
   CALL(SetVertexShaderDecl, declaration);
}

static void
end(D3DCOLOR expected)
{
   stop_failing_allocations();
   expect_center(expected, 0);
   weft_d3d9_destroy_device(device);
}

static void
draw_with_shaders(void *user)
{
   D3DDDIARG_CREATEPIXELSHADER shader = {size_B};
   D3DDDIARG_CREATEQUERY query = {D3DDDIQUERYTYPE_OCCLUSION};
   DWORD count;

   begin();
   INSIST_ON(CreatePixelShader, &shader, tokens);
   CALL(SetPixelShader, shader.ShaderHandle);
   INSIST_ON(CreateQuery, &query);
   INSIST_ON(IssueQuery, &(D3DDDIARG_ISSUEQUERY){query.hQuery, {.Begin = 1}});
   insist_on_quad();
   INSIST_ON(IssueQuery, &(D3DDDIARG_ISSUEQUERY){query.hQuery, {.End = 1}});
   while (TRY(GetQueryData, &(D3DDDIARG_GETQUERYDATA){query.hQuery, &count}) == S_FALSE)
      continue;
   assert_int_equal(count, TARGET_SIZE * TARGET_SIZE);
   end(GREEN);
}

static void
shaders_and_queries(void **state)
{
   tokens = weft_assemble("ps_3_0\ndef c0, 0, 1, 0, 1\ncall l0\nret\nlabel l0\nmov oC0, c0\nret\n",
                          &size_B);
   fail_each_allocation(draw_with_shaders, NULL);
   free(tokens);
}

static void
draw_with_the_fixed_pipeline(void *user)
{
   const D3DDDIVERTEXELEMENT element = {0, 0, D3DDECLTYPE_D3DCOLOR, 0, D3DDECLUSAGE_COLOR};
   const D3DDDI_LIGHT light = {D3DLIGHT_DIRECTIONAL, .Ambient = {0, 0, 1}};
   struct vertex quad[4];
   D3DCOLOR color;

   begin();
   INSIST_ON(CreateLight, &(D3DDDIARG_CREATELIGHT){5});
   CALL(SetLight, &(D3DDDIARG_SETLIGHT){5, D3DDDISETLIGHT_DATA}, &light);
   CALL(SetLight, &(D3DDDIARG_SETLIGHT){5, D3DDDISETLIGHT_ENABLE}, NULL);
   set_render(D3DDDIRS_LIGHTING, TRUE);
   set_render(D3DDDIRS_AMBIENTMATERIALSOURCE, D3DMCS_COLOR1);
   insist_on_quad();

   make_quad(quad, 0, WHITE);
   CALL(SetStreamSourceUm, &(D3DDDIARG_SETSTREAMSOURCEUM){0, sizeof(*quad)}, quad);
   INSIST(weft_d3d9_process_vertices(
             device->handle, &(struct weft_d3d9_vertices){0, 1, &element, 1, &color, 4}) == S_OK);
   assert_int_equal(color, BLUE);

   /* This needs a snapshot of the target, and the wrapping stage. */
   CALL(SetTexture, 0, target);
   set_render(D3DDDIRS_WRAP0, 1);
   insist_on_quad();
   end(BLUE);
}

static void
fixed_pipeline(void **state)
{
   fail_each_allocation(draw_with_the_fixed_pipeline, NULL);
}

/* Through client memory, a conversion, a compressed texture and automatic mips, and then shown. */
static void
copy_around(void *user)
{
   static const RECT block = {0, 0, 4, 4}, whole = {0, 0, TARGET_SIZE, TARGET_SIZE};
   uint8_t texels[4 * 4 * 3];
   const D3DDDI_SURFACEINFO surface = {4, 4, 1, texels, 4 * 3};
   D3DDDIARG_CREATERESOURCE client = {D3DDDIFMT_R8G8B8, D3DDDIPOOL_SYSTEMMEM, .pSurfList = &surface,
                                      .SurfCount = 1};

   begin();

   HANDLE compressed =
      insist_on_image((struct weft_d3d9_image){D3DDDIFMT_DXT1, {.Texture = 1}, 4, 4});
   HANDLE mipped = insist_on_image(
      (struct weft_d3d9_image){D3DDDIFMT_A8R8G8B8, {.Texture = 1, .AutogenMipmap = 1}, 4, 4});

   INSIST_ON(CreateResource, &client);
   INSIST_ON(ColorFill, &(D3DDDIARG_COLORFILL){client.hResource, 0, block, 0xffffff00});
   INSIST_ON(ColorFill, &(D3DDDIARG_COLORFILL){compressed, 0, block, 0xffff00ff});
   INSIST_ON(Blt, &(D3DDDIARG_BLT){client.hResource, 0, block, mipped, 0, block});
   INSIST_ON(Blt, &(D3DDDIARG_BLT){compressed, 0, block, target, 0, whole});
   CALL(SetTexture, 0, compressed);
   CALL(SetTexture, 1, mipped);
   set_stage(1, D3DDDITSS_COLOROP, D3DTOP_MODULATE);
   set_stage(1, D3DDDITSS_MIPFILTER, D3DTEXF_POINT);
   set_stage(1, D3DDDITSS_MAXMIPLEVEL, 2);
   insist_on_quad();
   INSIST_ON(Present, &(D3DDDIARG_PRESENT){target});
   end(RED);
}

static void
copies_and_textures(void **state)
{
   fail_each_allocation(copy_around, NULL);
}

/* A stretch from samples resolves them into an image of its own first. */
static void
stretch_samples(void *user)
{
   static const RECT half = {0, 0, TARGET_SIZE / 2, TARGET_SIZE / 2},
                     whole = {0, 0, TARGET_SIZE, TARGET_SIZE};

   begin();

   HANDLE samples = insist_on_image((struct weft_d3d9_image){
      D3DDDIFMT_A8R8G8B8, {.RenderTarget = 1}, TARGET_SIZE, TARGET_SIZE, .samples = 8});

   set_target(samples, TARGET_SIZE, TARGET_SIZE);
   insist_on_quad();
   INSIST_ON(Blt, &(D3DDDIARG_BLT){samples, 0, half, target, 0, whole});
   end(WHITE);
}

static void
samples_and_stretching(void **state)
{
   fail_each_allocation(stretch_samples, NULL);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(shaders_and_queries),
      cmocka_unit_test(fixed_pipeline),
      cmocka_unit_test(copies_and_textures),
      cmocka_unit_test(samples_and_stretching),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
