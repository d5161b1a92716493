/* SPDX-License-Identifier: MIT */

/* Creating shaders and input layouts, and binding class instances. */

#include "twins.h"

#include <stdlib.h>

#include "shader/sm4/container.h"

#define STREAMING "GEOMETRYSHADERWITHSTREAMOUTPUT"

#define INTERFACE \
   "dcl_function_body fb0; dcl_function_table ft0 = {fb0}; dcl_interface fp0[1][1] = {ft0}"
#define CALLS "fcall fp0[0][0]; ret; label fb0; ret"

static const D3D11_SO_DECLARATION_ENTRY position = {0, "SV_Position", 0, 0, 4};

/* After the stages comes a geometry shader with stream output. */
static void *
make_kind(unsigned kind, struct code code, void *linkage)
{
   return kind < STAGES ? make_shader(kind, code, linkage)
                        : MAKE(CreateGeometryShaderWithStreamOutput, code.data, code.size_B,
                               &position, 1, NULL, 0, 0, linkage);
}

static void
shaders(void)
{
   static const char *const kinds[] = {"VERTEXSHADER",   "HULLSHADER",  "DOMAINSHADER",
                                       "GEOMETRYSHADER", "PIXELSHADER", "COMPUTESHADER",
                                       STREAMING};

   for (unsigned i = 0; i < COUNT(kinds); i++) {
      const enum stage stage = i < STAGES ? i : GS;

      TWINS("CREATE%s_INVALIDSHADERBYTECODE", kinds[i]) {
         const struct code code = stage_code(stage, "", "");

         make_kind(i, (struct code){code.data, OR(code.size_B, code.size_B / 2)}, NULL);
      }
      TWINS("CREATE%s_INVALIDSHADERTYPE", kinds[i])
         make_kind(i, stage_code(OR(stage, stage == PS ? VS : PS), "", ""), NULL);
      TWINS("CREATE%s_INVALIDCLASSLINKAGE", kinds[i])
         make_kind(i, stage_code(stage, INTERFACE, CALLS), OR(MAKE(CreateClassLinkage), NULL));
      TWINS("DEVICE_CREATE%s_UAVSNOTSUPPORTED", kinds[i]) {
         NEEDS(11_1, 11_0);
         make_kind(i, stage_code(stage, "dcl_uav_raw u8", ""), NULL);
      }
      if (i == HS || i == DS || i == CS) {
         TWINS("CREATE%s_INVALIDCALL", kinds[i]) {
            NEEDS(11_0, 9_3);
            make_kind(i, stage_code(stage, "", ""), NULL);
         }
      }
      if (stage == GS) {
         TWINS("%s_NOT_SUPPORTED", i == GS ? "GEOMETRY_SHADER" : "STREAM_OUT") {
            NEEDS(11_0, 9_3);
            make_kind(i, stage_code(stage, "", ""), NULL);
         }
      }
   }
}

static void
stream(const D3D11_SO_DECLARATION_ENTRY *entries, UINT count, const UINT *strides_B,
       UINT stride_count, UINT rasterized)
{
   const struct code code = assemble("%s", rig_vertex_shader);

   MAKE(CreateGeometryShaderWithStreamOutput, code.data, code.size_B, entries, count, strides_B,
        stride_count, rasterized, NULL);
}

static void
stream_output(void)
{
#define FAULT(name) TWINS("CREATE" STREAMING "_" #name)
#define ENTRIES(...) \
   (D3D11_SO_DECLARATION_ENTRY[]){__VA_ARGS__}, COUNT(((D3D11_SO_DECLARATION_ENTRY[]){__VA_ARGS__}))
#define DECLARE(...) stream(ENTRIES(__VA_ARGS__), NULL, 0, 0)
#define P            "SV_Position"
   FAULT(INVALIDNUMENTRIES) stream(OR(&position, NULL), 1, NULL, 0, 0);
   FAULT(EXPECTEDDECL) stream(OR(&position, NULL), OR(1, 0), NULL, 0, 0);
   FAULT(INVALIDSTREAM) DECLARE({OR(0, 4), P, 0, 0, 4});
   FAULT(INVALIDOUTPUTSLOT) DECLARE({0, P, 0, 0, 4, OR(3, 4)});
   FAULT(INVALIDCOMPONENTCOUNT) DECLARE({0, P, 0, 0, OR(1, 0)});
   FAULT(INVALIDGAPDEFINITION) DECLARE(position, {0, NULL, OR(0, 1), 0, 1});
   FAULT(REPEATEDOUTPUT) DECLARE({0, P, 0, 0, 2}, {0, P, 0, OR(2, 1), 2});
   FAULT(MISSINGSEMANTIC) DECLARE({0, OR(P, "NORMAL"), 0, 0, 4});
   FAULT(MASKMISMATCH) DECLARE({0, P, 0, 1, OR(3, 4)});
   FAULT(CANTHAVEONLYGAPS) DECLARE(position, {0, NULL, 0, 0, 1, OR(0, 1)});
   FAULT(INVALIDOUTPUTSTREAMSTRIDE) stream(&position, 1, UINTS(OR(16, 12)), 1, 0);
   FAULT(INVALIDNUMSTRIDES) stream(&position, 1, UINTS(16, 0, 0, 0, 0), OR(4, 5), 0);
   FAULT(INVALIDSTREAMTORASTERIZER)
   stream(&position, 1, NULL, 0, OR(D3D11_SO_NO_RASTERIZED_STREAM, 4));
   FAULT(DECLTOOCOMPLEX)
   {
      D3D11_SO_DECLARATION_ENTRY entries[10] = {position};

      for (size_t i = 1; i < COUNT(entries); i++)
         entries[i].ComponentCount = OR(1, 255);
      stream(entries, COUNT(entries), NULL, 0, 0);
   }
   FAULT(UNEXPECTEDSTREAMS)
   {
      NEEDS(11_0, 10_1);
      stream(&position, 1, NULL, 0, D3D11_SO_NO_RASTERIZED_STREAM);
   }
   FAULT(OUTPUTSTREAMSTRIDEUNUSED)
   {
      NEEDS(11_0, 10_1);
      stream(&position, 1, UINTS(16, 16), 2, 0);
   }
   FAULT(ONLYONEELEMENTPERSLOT)
   {
      NEEDS(11_0, 10_1);
      DECLARE({0, P, 0, 0, 1}, {0, P, 0, 1, 1}, {0, P, 0, 2, 1, 1});
   }
}

static void
layouts(void)
{
#define LAYOUT(name, ...)                                 \
   TWINS("CREATEINPUTLAYOUT_" #name)                      \
   make_layout((D3D11_INPUT_ELEMENT_DESC[]){__VA_ARGS__}, \
               COUNT(((D3D11_INPUT_ELEMENT_DESC[]){__VA_ARGS__})))
#define T "TEXCOORD"
   const D3D11_INPUT_CLASSIFICATION instance = D3D11_INPUT_PER_INSTANCE_DATA;
   const DXGI_FORMAT f = FORMAT(R32_FLOAT);
   const D3D11_INPUT_ELEMENT_DESC first = {T, 0, f};

   LAYOUT(INVALIDFORMAT, {T, 0, OR(f, 999)});
   LAYOUT(INCOMPATIBLEFORMAT, {T, 0, OR(f, FORMAT(BC1_UNORM))});
   LAYOUT(INVALIDSLOT, {T, 0, f, OR(31, 32)});
   LAYOUT(INVALIDINPUTSLOTCLASS, {T, 0, f, 0, 0, OR(instance, 2)});
   LAYOUT(STEPRATESLOTCLASSMISMATCH, {T, 0, f, 0, 0, OR(instance, 0), 1});
   LAYOUT(INVALIDSLOTCLASSCHANGE, first, {T, 1, f, OR(1, 0), 4, instance});
   LAYOUT(INVALIDSTEPRATECHANGE, {T, 0, f, 0, 0, instance, 1}, {T, 1, f, 0, 4, instance, OR(1, 2)});
   LAYOUT(INVALIDALIGNMENT, {T, 0, f, 0, OR(4, 2)});
   LAYOUT(DUPLICATESEMANTIC, first, {"texcoord", OR(1, 0), f, 0, 4});
   LAYOUT(NULLSEMANTIC, first, {OR("COLOR", NULL), 0, f, 0, 4});
   LAYOUT(TRAILING_DIGIT_IN_SEMANTIC, first, {OR("COLOR", "COLOR0"), 0, f, 0, 4});
   LAYOUT(MISSINGELEMENT, {OR(T, "COLOR"), 0, f});
   LAYOUT(TYPE_MISMATCH, {T, 0, OR(FORMAT(R8G8B8A8_UNORM), FORMAT(R8G8B8A8_UINT))});
   TWINS("CREATEINPUTLAYOUT_NULLDESC")
      make_layout(OR(&first, NULL), 1);
   TWINS("CREATEINPUTLAYOUT_UNPARSEABLEINPUTSIGNATURE")
      wrong ? MAKE(CreateInputLayout, &first, 1, "text", 4) : make_layout(&first, 1);
   TWINS("CREATEINPUTLAYOUT_EMPTY_LAYOUT") {
      const struct code code = stage_code(VS, "", "");

      MAKE(CreateInputLayout, &first, OR(1, 0), code.data, code.size_B);
   }
   TWINS("CREATEINPUTLAYOUT_TOOMANYELEMENTS") {
      D3D11_INPUT_ELEMENT_DESC elements[33];

      for (UINT i = 0; i < COUNT(elements); i++)
         elements[i] = (D3D11_INPUT_ELEMENT_DESC){T, i, f};
      make_layout(elements, OR(32, 33));
   }
}

/* Binds a shader with one interface slot, which only the class Lamp fits. */
static void
bind_class(const char *type, UINT count)
{
#define AT(member) offsetof(struct chunk, member)
   static const struct chunk {
      uint32_t counts[4], offsets[3], type[3], record[4], table, fitting_type;
      char name[8];
   } chunk = {{0, 1, 1, 1},
              {0, AT(type), AT(record)},
              {AT(name)},
              {1, 1, AT(fitting_type), AT(table)},
              .name = "Lamp"};
   struct container_chunk chunks[2] = {[1] = {"IFCE", &chunk, sizeof(chunk)}};
   ID3D11ClassLinkage *linkage = MAKE(CreateClassLinkage);
   struct buffer container = {0};

   assert_true(container_find(stage_code(PS, INTERFACE, CALLS).data, "SHEX", &chunks[0]));
   container_write(chunks, COUNT(chunks), &container);
   CTX(PSSetShader, make_shader(PS, (struct code){container.data, container.size_bytes}, linkage),
       LIST(type ? MAKE_WITH(linkage, CreateClassInstance, type, 0, 0, 0, 0) : NULL), count);
   free(container.data);
}

void
creating_shaders(void **state)
{
   shaders();
   stream_output();
   layouts();
   TWINS("DEVICE_SETSHADER_INTERFACE_COUNT_MISMATCH")
      bind_class("Lamp", OR(1, 0));
   TWINS("DEVICE_SETSHADER_INVALID_INSTANCE")
      bind_class(OR("Lamp", NULL), 1);
   TWINS("DEVICE_SETSHADER_INVALID_INSTANCE_TYPE")
      bind_class(OR("Lamp", "Stone"), 1);
}
