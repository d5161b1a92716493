/* SPDX-License-Identifier: MIT */

#include "hlsl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/allocations.h"
#include "support/level9.h"

#define GREEN_SOURCE "float4 main() : SV_Target { return float4(0, 1, 0, 1); }"

static void
expect_green_from(ID3DBlob *code)
{
   CONTEXT(PSSetShader, CREATE(CreatePixelShader, BYTES(code), NULL), NULL, 0);
   rig_draw(&rig, rig.context);
   assert_int_equal(rig_read(&rig, rig.target), GREEN);
}

static void
each_profile_draws(void **state)
{
   static const char *const profiles[] = {"ps_4_0", "ps_4_1", "ps_5_0", "ps_4_0_level_9_1"};

   for (unsigned i = 0; i < COUNT(profiles); i++) {
      rig_paint(&rig, rig.context, BLUE);
      expect_green_from(compile(GREEN_SOURCE, profiles[i]));
   }
}

static void
level_9_profiles_draw_at_their_levels(void **state)
{
   static const char source[] = "float4 main(float4 p : texcoord) : SV_Position { return p; }";

   for (int is_9_3 = 0; is_9_3 < 2; is_9_3++) {
      use_level(is_9_3 ? LEVEL(9_3) : LEVEL(9_1));

      ID3DBlob *vertex = compile(source, is_9_3 ? "vs_4_0_level_9_3" : "vs_4_0_level_9_1");
      ID3DBlob *pixel = compile(GREEN_SOURCE, is_9_3 ? "ps_4_0_level_9_3" : "ps_4_0_level_9_1");
      ID3DBlob *later = compile(GREEN_SOURCE, "ps_4_0");

      CONTEXT(VSSetShader, CREATE(CreateVertexShader, BYTES(vertex), NULL), NULL, 0);
      CONTEXT(PSSetShader, CREATE(CreatePixelShader, BYTES(pixel), NULL), NULL, 0);
      assert_int_equal(draw_and_read(), GREEN);
      assert_result(DEVICE(CreatePixelShader, BYTES(later), NULL, NULL), E_INVALIDARG);
   }
}

/* It has no IUnknown, and must be given back the pointers that it gave. */
struct files {
   ID3DInclude face;
   char log[128];
};

static const char outer[] = "#include <inner.h>\r\n",
                  inner[] = "\xef\xbb\xbf static const float4 green = { 0, LEVEL, 0, 1 };";

static const char *
name_of_data(const void *data)
{
   return data == outer ? "outer" : data == inner ? "inner" : data ? "?" : "none";
}

static HRESULT STDMETHODCALLTYPE
Open(ID3DInclude *face, D3D_INCLUDE_TYPE type, const char *name, const void *parent,
     const void **data, UINT *size_B)
{
   char *log = ((struct files *)face)->log;

   if (!strcmp(name, "gone.h"))
      return E_FAIL;
   sprintf(log + strlen(log), "+%s,%d,%s ", name, type, name_of_data(parent));
   *data = strcmp(name, "inner.h") ? outer : inner;
   *size_B = strlen(*data);
   return S_OK;
}

static HRESULT STDMETHODCALLTYPE
Close(ID3DInclude *face, const void *data)
{
   char *log = ((struct files *)face)->log;

   sprintf(log + strlen(log), "-%s ", name_of_data(data));
   return S_OK;
}

static ID3DIncludeVtbl include_methods = {Open, Close};
static const char including[] =
   "#include \"a\\outer.h\"\nfloat4 main() : SV_Target {return green;}";
static const char expected_log[] = "+a\\outer.h,0,none +inner.h,1,outer -inner -outer ";
static const D3D_SHADER_MACRO macros[] = {{"EMPTY"}, {"LEVEL", "1"}, {NULL}};

static void
a_program_supplies_includes_and_macros(void **state)
{
   struct files files = {{&include_methods}};
   ID3DBlob *code, *messages;

   need_hlsl();
   assert_ok(D3DCompile2(including, sizeof(including), "top", macros, &files.face, "main", "ps_4_0",
                         0, 0, 0, NULL, 0, &code, &messages));
   assert_null(messages);
   assert_string_equal(files.log, expected_log);
   expect_green_from(keep(code));

   assert_ok(D3DPreprocess(including, sizeof(including), NULL, macros, &files.face, &code, NULL));
   assert_non_null(strstr(text_of(keep(code)), "{ 0 , 1 , 0 , 1 }"));
   assert_int_equal(ID3D10Blob_GetBufferSize(code), strlen(text_of(code)) + 1);
}

static void
expect_refusal(const char *source, ID3DInclude *include, const char *text)
{
   ID3DBlob *code = (void *)1, *messages;

   assert_result(D3DCompile(source, strlen(source), "top", NULL, include, "main", "ps_4_0", 0, 0,
                            &code, &messages),
                 E_FAIL);
   assert_null(code);
   if (!strstr(text_of(keep(messages)), text))
      fail_msg("%s", text_of(messages));
}

static void
errors_name_their_place(void **state)
{
   struct files files = {{&include_methods}};

   need_hlsl();
   expect_refusal(including, &files.face, "inner.h:1:35: error");
   assert_string_equal(files.log, expected_log);
   expect_refusal(including, NULL, "needs an ID3DInclude");
   expect_refusal("\n#include \"gone.h\"", &files.face, "top:2:1: error");
}

static void
files_are_named_as_on_windows(void **state)
{
   static const char source[] = "\xef\xbb\xbf#include \"gr\xc3\xbcn.H\"\r\n";
   char folder[] = "/tmp/weft-XXXXXX";
   ID3DBlob *code, *messages, *text, *again;

   need_hlsl();
   assert_non_null(mkdtemp(folder));
   assert_int_equal(chdir(folder) || mkdir("Shaders", 0700), 0);
   assert_ok(D3DCreateBlob(sizeof(source), &text));
   memcpy((char *)text_of(keep(text)), source, sizeof(source));
   assert_ok(D3DWriteBlobToFile(text, L"shaders\\Top.hlsl", FALSE));
   assert_ok(D3DCreateBlob(sizeof(GREEN_SOURCE), &text));
   memcpy((char *)text_of(keep(text)), GREEN_SOURCE, sizeof(GREEN_SOURCE));
   assert_ok(D3DWriteBlobToFile(text, L"Shaders/Gr\u00fcn.h", FALSE));
   assert_result(D3DWriteBlobToFile(text, L"SHADERS\\top.hlsl", FALSE), 0x80070050);

   assert_ok(D3DCompileFromFile(L"shaders\\TOP.hlsl", NULL, D3D_COMPILE_STANDARD_FILE_INCLUDE,
                                "main", "ps_5_0", 0, 0, &code, NULL));
   assert_ok(D3DWriteBlobToFile(keep(code), L"Shaders/Top.hlsl", TRUE));
   assert_ok(D3DReadFileToBlob(L"shaders\\top.hlsl", &again));
   expect_green_from(keep(again));

   assert_result(
      D3DCompileFromFile(L"no.hlsl", NULL, NULL, "main", "ps_5_0", 0, 0, &code, &messages),
      0x80070002);
   assert_non_null(strstr(text_of(keep(messages)), "no.hlsl"));
   assert_int_equal(unlink("Shaders/Top.hlsl") || unlink("Shaders/Gr\xc3\xbcn.h") ||
                       rmdir("Shaders") || chdir("/") || rmdir(folder),
                    0);
}

static void
parts_of_bytecode(void **state)
{
   static const D3D11_INPUT_ELEMENT_DESC element = {"PLACE", 0, DXGI_FORMAT_R32G32_FLOAT};
   ID3DBlob *code = compile("float4 main(float4 p : PLACE) : SV_Position { return p; }", "vs_4_0");
   ID3DBlob *part;

   assert_ok(D3DGetInputSignatureBlob(BYTES(code), &part));
   keep(part);
   assert_null(memmem(BYTES(part), "SV_Position", 11));
   CREATE(CreateInputLayout, &element, 1, BYTES(part));

   assert_ok(D3DGetInputAndOutputSignatureBlob(BYTES(code), &part));
   keep(part);
   assert_non_null(memmem(BYTES(part), "SV_Position", 11));
   assert_null(memmem(BYTES(part), "SHDR", 4));
   assert_result(D3DGetBlobPart(BYTES(code), D3D_BLOB_ALL_SIGNATURE_BLOB, 0, &part), E_FAIL);
   assert_result(D3DGetDebugInfo(BYTES(code), &part), E_FAIL);
   assert_true(FAILED(D3DGetOutputSignatureBlob("DXBC", 4, &part)));
   assert_null(part);

   assert_ok(D3DDisassemble(BYTES(code), 0, NULL, &part));
   assert_non_null(strstr(text_of(keep(part)), "dcl_output_siv o0.xyzw, position"));

   code = compile(GREEN_SOURCE, "ps_4_0");
   assert_ok(D3DStripShader(BYTES(code), D3DCOMPILER_STRIP_REFLECTION_DATA, &part));
   keep(part);
   assert_non_null(memmem(BYTES(code), "RDEF", 4));
   assert_null(memmem(BYTES(part), "RDEF", 4));
   expect_green_from(part);
}

static void
attempt_compile(void *user)
{
   const bool valid = user;
   struct files files = {{&include_methods}};
   ID3DBlob *code, *messages;
   const HRESULT result =
      D3DCompile(including, sizeof(including), NULL, valid ? macros : NULL, &files.face, "main",
                 "ps_4_0_level_9_1", 0, 0, &code, &messages);

   if (result != E_OUTOFMEMORY || !allocation_has_failed())
      assert_result(result, valid ? S_OK : E_FAIL);
   if (code)
      RELEASE(code);
   if (messages)
      RELEASE(messages);
}

static void
every_allocation_may_fail(void **state)
{
   need_hlsl();
   fail_each_allocation(attempt_compile, state);
   fail_each_allocation(attempt_compile, NULL);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      CASE(each_profile_draws),
      CASE(level_9_profiles_draw_at_their_levels),
      CASE(a_program_supplies_includes_and_macros),
      CASE(errors_name_their_place),
      CASE(files_are_named_as_on_windows),
      CASE(parts_of_bytecode),
      cmocka_unit_test(every_allocation_may_fail),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
