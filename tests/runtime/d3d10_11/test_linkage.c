/* SPDX-License-Identifier: MIT */

/* Class instances, which no function of Wine's suites binds. */

#include "support/api10_11.h"

#include <stdlib.h>

#include "shader/sm4/container.h"

#define FILE_OFFSET(member) offsetof(struct interfaces, member)

/* An IFCE chunk: one slot, which Green and Blue fit, and an instance of Blue that is named sky. */
static const struct interfaces {
   uint32_t counts[4], offsets[3];
   struct {
      uint32_t name;
      uint16_t id, constants, views, samplers;
   } types[3];
   struct {
      uint32_t name;
      uint16_t type, rest[5];
   } instance;
   uint32_t record[4], tables[2];
   uint16_t fitting_types[2];
   char green[8], blue[8], misfit[8], sky[4];
} interfaces = {
   {1, 3, 1, 1},
   {FILE_OFFSET(instance), FILE_OFFSET(types), FILE_OFFSET(record)},
   {{FILE_OFFSET(blue), 0}, {FILE_OFFSET(green), 1}, {FILE_OFFSET(misfit), 2}},
   {FILE_OFFSET(sky), 0},
   {1, 2, FILE_OFFSET(fitting_types), FILE_OFFSET(tables)},
   {0, 1},
   {1, 0},
   "Green",
   "Blue",
   "Misfit",
   "sky",
};

static ID3D11ClassLinkage *linkage;

static int
set_up(void **state)
{
   rig = rig_open();
   assert_ok(ID3D11Device_CreateClassLinkage(rig.device, &linkage));
   keep(linkage);
   return 0;
}

/* Returns 0 if nothing is drawn. */
static uint32_t
draw_with(ID3D11ClassInstance *instance, size_t interfaces_B)
{
   const struct shader_code code = rig_assemble("ps_5_0\n"
                                                "dcl_function_body fb0\n"
                                                "dcl_function_body fb1\n"
                                                "dcl_function_table ft0 = {fb0}\n"
                                                "dcl_function_table ft1 = {fb1}\n"
                                                "dcl_interface fp0[1][1] = {ft0, ft1}\n"
                                                "dcl_output o0.xyzw\n"
                                                "dcl_temps 1\n"
                                                "fcall fp0[0][0]\n"
                                                "mov o0.xyzw, r0.xyzw\n"
                                                "ret\n"
                                                "label fb0\n"
                                                "mov r0.xyzw, l(0, 1.0, 0, 1.0)\n"
                                                "ret\n"
                                                "label fb1\n"
                                                "mov r0.xyzw, l(0, 0, 1.0, 1.0)\n"
                                                "ret\n");
   struct container_chunk chunks[2] = {[1] = {"IFCE", &interfaces, interfaces_B}};
   struct buffer container = {0};
   ID3D11PixelShader *shader;

   assert_true(container_find(code.tokens, "SHEX", &chunks[0]));
   container_write(chunks, ARRAYSIZE(chunks), &container);
   assert_ok(ID3D11Device_CreatePixelShader(rig.device, container.data, container.size_bytes,
                                            linkage, &shader));
   free(container.data);
   free(code.tokens);

   ID3D11DeviceContext_ClearRenderTargetView(rig.context, rig.target_view, (float[4]){0});
   ID3D11DeviceContext_PSSetShader(rig.context, shader, &instance, 1);
   RELEASE(shader);
   rig_draw(&rig, rig.context);
   return rig_read(&rig, rig.target);
}

static void
a_created_instance_runs_its_class(void **state)
{
   static const struct {
      const char *type;
      uint32_t color;
   } cases[] = {{"Green", GREEN}, {"Blue", BLUE}, {"Misfit", 0}, {"Gree", 0}};

   for (size_t i = 0; i < ARRAYSIZE(cases); i++) {
      ID3D11ClassInstance *instance;
      D3D11_CLASS_INSTANCE_DESC desc;
      char name[8];

      assert_ok(
         ID3D11ClassLinkage_CreateClassInstance(linkage, cases[i].type, 3, 0, 0, 0, &instance));
      assert_int_equal(draw_with(instance, sizeof(interfaces)), cases[i].color);
      ID3D11ClassInstance_GetTypeName(instance, name, &(SIZE_T){sizeof(name)});
      assert_string_equal(name, cases[i].type);
      ID3D11ClassInstance_GetDesc(instance, &desc);
      assert_true(desc.Created && desc.ConstantBuffer == 3);
      RELEASE(instance);
   }
}

static void
a_named_instance_is_found_in_the_shader(void **state)
{
   ID3D11ClassInstance *instance, *bound;
   ID3D11ClassLinkage *owner;
   SIZE_T size_B = 3;
   UINT count = 1;
   char name[3];

   assert_ok(ID3D11ClassLinkage_GetClassInstance(linkage, "sky", 0, &instance));
   assert_int_equal(draw_with(instance, sizeof(interfaces)), BLUE);
   ID3D11DeviceContext_PSGetShader(rig.context, NULL, &bound, &count);
   assert_ptr_equal(bound, instance);
   ID3D11ClassInstance_GetClassLinkage(instance, &owner);
   assert_ptr_equal(owner, linkage);
   ID3D11ClassInstance_GetInstanceName(instance, name, &size_B);
   assert_string_equal(name, "sk");
   assert_int_equal(size_B, sizeof("sky"));
   RELEASE(owner);
   RELEASE(bound);
   RELEASE(instance);
}

static void
a_chunk_that_is_cut_short_binds_no_shader(void **state)
{
   ID3D11ClassInstance *instance;

   assert_ok(ID3D11ClassLinkage_GetClassInstance(linkage, "sky", 0, &instance));
   for (size_t size_B = 0; size_B < sizeof(interfaces); size_B += sizeof(uint32_t))
      assert_int_equal(draw_with(instance, size_B), 0);
   RELEASE(instance);
}

#define OWN_CASE(name) cmocka_unit_test_setup_teardown(name, set_up, rig_tear_down)

int
main(void)
{
   const struct CMUnitTest tests[] = {
      OWN_CASE(a_created_instance_runs_its_class),
      OWN_CASE(a_named_instance_is_found_in_the_shader),
      OWN_CASE(a_chunk_that_is_cut_short_binds_no_shader),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
