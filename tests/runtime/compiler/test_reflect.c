/* SPDX-License-Identifier: MIT */

/* Offsets and sizes follow HLSL's rules for packing constants. */

#include "hlsl.h"

#include <stdlib.h>
#include <string.h>

#include "shader/sm4/container.h"

static const char source[] =
   "struct Light { float3 way; float power; int2 cell; };\n"
   "cbuffer Scene : register(b3) { float2 shift = {1.5, 2}; Light lights[2]; float4x3 turn; };\n"
   "Texture2DArray<float3> layers : register(t5); SamplerState smooth : register(s1);\n"
   "float4 main(float4 p : SV_Position, float3 uv : TEXCOORD2, out float z : SV_Depth)\n"
   "   : SV_Target1 {\n"
   "   z = lights[1].power + shift.x;\n"
   "   return layers.Sample(smooth, uv.xyy).xyzz;\n"
   "}\n";

static ID3D11ShaderReflection *
reflect(ID3DBlob *code)
{
   void *reflection;

   assert_ok(D3DReflect(BYTES(code), &IID_ID3D11ShaderReflection, &reflection));
   return keep(reflection);
}

static void
check_constants(const char *profile)
{
   ID3D11ShaderReflection *shader = reflect(compile(source, profile));
   ID3D11ShaderReflectionConstantBuffer *buffer = CALL(shader, GetConstantBufferByName, "Scene");
   ID3D11ShaderReflectionVariable *shift = CALL(buffer, GetVariableByIndex, 0);
   ID3D11ShaderReflectionVariable *lights = CALL(shader, GetVariableByName, "lights");
   ID3D11ShaderReflectionVariable *turn = CALL(buffer, GetVariableByName, "turn");
   ID3D11ShaderReflectionType *light = CALL(lights, GetType), *matrix = CALL(turn, GetType);
   ID3D11ShaderReflectionType *cell = CALL(light, GetMemberTypeByName, "cell");
   D3D11_SHADER_BUFFER_DESC block;
   D3D11_SHADER_VARIABLE_DESC variable;
   D3D11_SHADER_TYPE_DESC type;

   assert_ptr_equal(buffer, CALL(shader, GetConstantBufferByIndex, 0));
   assert_ptr_equal(buffer, CALL(lights, GetBuffer));
   assert_ok(CALL(buffer, GetDesc, &block));
   assert_true(block.Variables == 3 && block.Size == 128 && block.Type == D3D_CT_CBUFFER);

   assert_ok(CALL(shift, GetDesc, &variable));
   assert_string_equal(variable.Name, "shift");
   assert_memory_equal(variable.DefaultValue, ((float[]){1.5, 2}), 8);
   assert_ok(CALL(lights, GetDesc, &variable));
   assert_true(variable.StartOffset == 16 && variable.Size == 56 && !variable.DefaultValue);
   assert_int_equal(variable.uFlags, D3D_SVF_USED);
   assert_ok(CALL(turn, GetDesc, &variable));
   assert_true(variable.StartOffset == 80 && variable.Size == 48 && !variable.uFlags);

   assert_ok(CALL(matrix, GetDesc, &type));
   assert_true(type.Class == D3D_SVC_MATRIX_COLUMNS && type.Rows == 4 && type.Columns == 3);
   assert_ok(CALL(light, GetDesc, &type));
   assert_true(type.Class == D3D_SVC_STRUCT && type.Elements == 2 && type.Members == 3);
   if (profile[3] == '5')
      assert_string_equal(type.Name, "Light");
   assert_string_equal(CALL(light, GetMemberTypeName, 1), "power");
   assert_ptr_equal(cell, CALL(light, GetMemberTypeByIndex, 2));
   assert_ok(CALL(cell, GetDesc, &type));
   assert_true(type.Type == D3D_SVT_INT && type.Columns == 2 && type.Offset == 16);
   assert_result(CALL(cell, IsEqual, cell), S_OK);
   assert_result(CALL(cell, IsEqual, matrix), S_FALSE);

   /* Programs chain these calls, and test only the last. */
   buffer = CALL(shader, GetConstantBufferByIndex, 1);
   turn = CALL(buffer, GetVariableByName, "turn");
   matrix = CALL(turn, GetType);
   cell = CALL(matrix, GetMemberTypeByIndex, 0);
   assert_result(CALL(buffer, GetDesc, &block), E_FAIL);
   assert_result(CALL(cell, GetDesc, &type), E_FAIL);
}

static void
constants(void **state)
{
   check_constants("ps_4_0");
   check_constants("ps_5_0");
}

static void
resources_and_parameters(void **state)
{
   ID3D11ShaderReflection *shader = reflect(compile(source, "ps_4_1"));
   D3D11_SIGNATURE_PARAMETER_DESC parameter;
   D3D11_SHADER_INPUT_BIND_DESC binding;
   D3D11_SHADER_DESC desc;

   assert_ok(CALL(shader, GetDesc, &desc));
   assert_true(desc.Version == 0x41 && desc.ConstantBuffers == 1 && desc.BoundResources == 3);
   assert_true(desc.InputParameters == 2 && desc.OutputParameters == 2);
   assert_int_equal(desc.TextureNormalInstructions, 1);

   assert_ok(CALL(shader, GetResourceBindingDescByName, "layers", &binding));
   assert_true(binding.Type == D3D_SIT_TEXTURE && binding.BindPoint == 5 && binding.BindCount == 1);
   assert_true(binding.Dimension == D3D_SRV_DIMENSION_TEXTURE2DARRAY &&
               binding.ReturnType == D3D_RETURN_TYPE_FLOAT);
   assert_ok(CALL(shader, GetResourceBindingDescByName, "Scene", &binding));
   assert_true(binding.Type == D3D_SIT_CBUFFER && binding.BindPoint == 3);
   assert_result(CALL(shader, GetResourceBindingDescByName, "scene", &binding), E_INVALIDARG);
   assert_result(CALL(shader, GetResourceBindingDesc, 3, &binding), E_INVALIDARG);

   assert_ok(CALL(shader, GetInputParameterDesc, 1, &parameter));
   assert_string_equal(parameter.SemanticName, "TEXCOORD");
   assert_true(parameter.SemanticIndex == 2 && parameter.Register == 1 && parameter.Mask == 7);
   for (unsigned i = 0; i < 2; i++) {
      assert_ok(CALL(shader, GetOutputParameterDesc, i, &parameter));
      assert_int_equal(parameter.SystemValueType, strcmp(parameter.SemanticName, "SV_Depth")
                                                     ? D3D_NAME_TARGET
                                                     : D3D_NAME_DEPTH);
   }
   assert_result(CALL(shader, GetOutputParameterDesc, 2, &parameter), E_INVALIDARG);
}

static void
what_a_shader_needs(void **state)
{
   static const char flat[] = "float4 main() : SV_Target { return 1; }";
   static const struct {
      const char *profile;
      D3D_FEATURE_LEVEL level;
   } rows[] = {{"ps_4_0_level_9_1", 0x9100},
               {"ps_4_0_level_9_3", 0x9300},
               {"ps_4_0", 0xa000},
               {"ps_4_1", 0xa100},
               {"ps_5_0", 0xb000}};
   ID3D11ShaderReflection *shader;
   D3D_FEATURE_LEVEL level;
   D3D11_SHADER_DESC desc;
   UINT x, z;

   for (unsigned i = 0; i < COUNT(rows); i++) {
      shader = reflect(compile(flat, rows[i].profile));
      assert_ok(CALL(shader, GetMinFeatureLevel, &level));
      assert_int_equal(level, rows[i].level);
      assert_int_equal(CALL(shader, GetThreadGroupSize, NULL, NULL, NULL), 0);
      assert_int_equal(CALL(shader, GetRequiresFlags), 0);
   }
   shader = reflect(compile("[numthreads(2, 3, 4)] void main() {}", "cs_5_0"));
   assert_int_equal(CALL(shader, GetThreadGroupSize, &x, NULL, &z), 24);
   assert_true(x == 2 && z == 4);

   shader = reflect(compile("[earlydepthstencil] float4 main() : SV_Target {return 1;}", "ps_5_0"));
   assert_int_equal(CALL(shader, GetRequiresFlags), 2);

   shader = reflect(compile("struct V { float4 p : SV_Position; }; [maxvertexcount(7)]\n"
                            "void main(line V v[2], inout PointStream<V> s) { s.Append(v[1]); }",
                            "gs_4_0"));
   assert_ok(CALL(shader, GetDesc, &desc));
   assert_true(desc.GSMaxOutputVertexCount == 7 && desc.InputPrimitive == D3D_PRIMITIVE_LINE);
}

static void
direct3d_10_gets_its_shorter_descriptions(void **state)
{
   ID3DBlob *code = compile(source, "ps_4_0");
   ID3D10ShaderReflection *shader;
   struct {
      D3D10_SHADER_VARIABLE_DESC desc;
      uint32_t after;
   } out = {.after = 7};

   assert_ok(D3D10ReflectShader(BYTES(code), &shader));
   keep(shader);

   ID3D10ShaderReflectionConstantBuffer *buffer = CALL(shader, GetConstantBufferByIndex, 0);
   ID3D10ShaderReflectionVariable *turn = CALL(buffer, GetVariableByName, "turn");

   assert_ok(CALL(turn, GetDesc, &out.desc));
   assert_true(out.desc.StartOffset == 80 && out.after == 7);
   assert_result(D3DReflect(BYTES(code), &IID_ID3D10Blob, (void **)&shader), E_NOINTERFACE);
}

/* Returns how many variables can still be described. */
static unsigned
walk(ID3D11ShaderReflection *shader)
{
   ID3D11ShaderReflectionConstantBuffer *buffer = CALL(shader, GetConstantBufferByName, "Scene");
   unsigned count = 0;

   for (unsigned i = 0; i < 3; i++) {
      ID3D11ShaderReflectionVariable *variable = CALL(buffer, GetVariableByIndex, i);
      ID3D11ShaderReflectionType *type = CALL(variable, GetType);
      D3D11_SHADER_VARIABLE_DESC desc;

      if (SUCCEEDED(CALL(variable, GetDesc, &desc)))
         count += strlen(desc.Name) < 64;
      ID3D11ShaderReflectionType *cell = CALL(type, GetMemberTypeByName, "cell");

      CALL(type, IsOfType, cell);
      CALL(type, ImplementsInterface, type);
   }
   return count;
}

static void
any_word_of_the_chunk_may_be_damaged(void **state)
{
   ID3DBlob *code = compile(source, "ps_5_0");
   struct container_chunk rdef;
   unsigned refused = 0, lessened = 0;

   assert_true(container_find(text_of(code), "RDEF", &rdef));
   for (uint32_t *word = (uint32_t *)rdef.data, *end = word + rdef.size_bytes / 4; word < end;
        word++) {
      const uint32_t before = *word;
      struct buffer changed = {0};
      ID3D11ShaderReflection *shader;

      *word = 0xfffffff0;
      container_write(&rdef, 1, &changed);
      *word = before;
      if (SUCCEEDED(D3DReflect(changed.data, changed.size_bytes, &IID_ID3D11ShaderReflection,
                               (void **)&shader))) {
         lessened += walk(shader) < 3;
         RELEASE(shader);
      } else {
         refused++;
      }
      free(changed.data);
   }
   assert_int_equal(refused, 4); /* the counts and offsets of buffers and bindings */
   assert_true(lessened > 0);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      CASE(constants),
      CASE(resources_and_parameters),
      CASE(what_a_shader_needs),
      CASE(direct3d_10_gets_its_shorter_descriptions),
      CASE(any_word_of_the_chunk_may_be_damaged),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
