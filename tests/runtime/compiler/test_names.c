/* SPDX-License-Identifier: MIT */

/* tests/trace/test_names.py traces these cases, and looks for their words. */

#include <stdlib.h>
#include <string.h>

#include "hlsl.h"

#include <d3d9.h>

static const GUID wide_name = {
   0x4cca5fd8, 0x921f, 0x42c8, {0x85, 0x66, 0x70, 0xca, 0xf2, 0xa9, 0xb7, 0x41}};

static void
annotations_tell_whether_a_trace_listens(void **state)
{
   static const char odd[] = "</script><b>\"\\\n\xff";
   ID3D11DeviceContext *deferred = CREATE(CreateDeferredContext, 0);
   ID3DUserDefinedAnnotation *now = keep(rig_query(rig.context, &IID_ID3DUserDefinedAnnotation));
   ID3D11DeviceContext2 *later = keep(rig_query(deferred, &IID_ID3D11DeviceContext2));
   const bool is_traced = getenv("WEFT_TRACE");
   ID3D11CommandList *list;
   WCHAR label[] = L"cascade %d %s";

   assert_ok(CALL(rig.target, SetPrivateData, &wide_name, sizeof(L"sc\u00e8ne"), L"sc\u00e8ne"));
   assert_ok(
      CALL(rig.target_view, SetPrivateData, &WKPDID_D3DDebugObjectName, sizeof(odd) - 1, odd));

   CALL(later, BeginEventInt, label, 2);
   memset(label, 0, sizeof(label));
   rig_paint(&rig, deferred, GREEN);
   CALL(later, EndEvent);
   assert_ok(CALL(deferred, FinishCommandList, FALSE, &list));

   assert_int_equal(D3DPERF_BeginEvent(0, L"all"), 0);
   assert_int_equal(CALL(now, BeginEvent, L"shadows"), is_traced ? 0 : -1);
   CALL(now, SetMarker, NULL);
   CALL(now, SetMarker, L"<img src=x>");
   CONTEXT(ExecuteCommandList, keep(list), TRUE);
   assert_int_equal(CALL(now, EndEvent), is_traced ? 0 : -1);
   assert_int_equal(D3DPERF_EndEvent(), 0);

   assert_int_equal(CALL(now, GetStatus), is_traced);
   assert_int_equal(CALL(later, IsAnnotationEnabled), is_traced);
   assert_false(D3DPERF_GetStatus());
   assert_int_equal(rig_read(&rig, rig.target), GREEN);
}

static void
direct3d_10_names_its_objects(void **state)
{
   ID3D10Texture2D *target = keep(rig_query(rig.target, &IID_ID3D10Texture2D));

   assert_ok(CALL(target, SetPrivateData, &WKPDID_D3DDebugObjectName, 3, "ten"));
   assert_ok(CALL(target, SetPrivateData, &WKPDID_D3DDebugObjectName, 0, NULL));
}

static void
a_shader_with_names_draws(void **state)
{
   need_hlsl();

   const struct {
      float tint[4], gain;
      int steps[3];
   } look = {{0, 2, 0, 2}, 0.5f, {-1, 2, 0}};
   ID3DBlob *code = compile("cbuffer Look : register(b1) { float4 tint; float gain; int2 steps; };"
                            "Texture2D albedo : register(t2); SamplerState plain : register(s3);"
                            "float4 main() : SV_Target {"
                            "   return tint * gain * (steps.x + steps.y) + albedo.Sample(plain, 0);"
                            "}",
                            "ps_4_0");
   const D3D11_BUFFER_DESC desc = {sizeof(look), D3D11_USAGE_DEFAULT, D3D11_BIND_CONSTANT_BUFFER};
   ID3D11Buffer *buffer = CREATE(CreateBuffer, &desc, &(D3D11_SUBRESOURCE_DATA){&look});
   ID3D11ShaderResourceView *view =
      CREATE(CreateShaderResourceView, new_texture(4, RGBA8, 1, D3D11_BIND_SHADER_RESOURCE), NULL);

   CONTEXT(PSSetShader, CREATE(CreatePixelShader, BYTES(code), NULL), NULL, 0);
   CONTEXT(PSSetConstantBuffers, 1, 1, &buffer);
   CONTEXT(PSSetShaderResources, 2, 1, &view);
   rig_draw(&rig, rig.context);
   assert_int_equal(rig_read(&rig, rig.target), GREEN);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      CASE(annotations_tell_whether_a_trace_listens),
      CASE(direct3d_10_names_its_objects),
      CASE(a_shader_with_names_draws),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
