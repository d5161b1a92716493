/* SPDX-License-Identifier: MIT */

#include "twins.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "capture.h"
#include "layer_messages.h"

bool wrong;
ID3D11Device5 *device;
ID3D11DeviceContext4 *context;
IDXGIInfoQueue *dxgi_queue;
IDXGIDebug1 *dxgi_debug;

#define NAME(name, ...) #name,

static const char *const names[] = {LAYER_MESSAGES(NAME)};
static bool is_provoked[COUNT(names)];

static struct {
   D3D_FEATURE_LEVEL level;
   ID3D11Device5 *device;
   ID3D11DeviceContext4 *context;
} devices[8];

static struct {
   const char *file;
   int line, runs;
   char names[2048];
} twins;

static void *codes[16];
static unsigned code_count, failures;

/* Reports of live objects leave these devices out. */
void
use_level(D3D_FEATURE_LEVEL level)
{
   size_t i = 0;
   void *made;

   while (devices[i].device && devices[i].level != level)
      i++;
   if (!devices[i].device) {
      CALL(dxgi_debug, DisableLeakTrackingForThread);
      assert_ok(
         level ? D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_WARP, NULL, D3D11_CREATE_DEVICE_DEBUG,
                                   &level, 1, D3D11_SDK_VERSION, (void *)&made, NULL, NULL)
               : D3D10CreateDevice(NULL, D3D10_DRIVER_TYPE_WARP, NULL, D3D10_CREATE_DEVICE_DEBUG,
                                   D3D10_SDK_VERSION, (void *)&made));
      CALL(dxgi_debug, EnableLeakTrackingForThread);
      devices[i].level = level;
      devices[i].device = rig_query(made, &IID_ID3D11Device5);
      CALL(devices[i].device, GetImmediateContext3, (void *)&devices[i].context);
      RELEASE(made);
   }
   device = devices[i].device;
   context = devices[i].context;
}

void
twins_begin(const char *file, int line, const char *format, ...)
{
   va_list arguments;

   twins.file = file;
   twins.line = line;
   twins.runs = 0;
   va_start(arguments, format);
   vsnprintf(twins.names, sizeof(twins.names), format, arguments);
   va_end(arguments);
}

static bool
is_expected(const char *name)
{
   for (const char *at = twins.names; (at = strstr(at, name)); at++) {
      if ((at == twins.names || at[-1] == ' ') && strchr(" ", at[strlen(name)]))
         return wrong;
   }
   return false;
}

/* Each line of standard error must be the next message of the queue. */
static bool
are_as_expected(const char *lines)
{
   const UINT64 stored = CALL(dxgi_queue, GetNumStoredMessages, DXGI_DEBUG_ALL);
   bool is_seen[COUNT(names)] = {0};
   unsigned missing = wrong;

   /* This is said without the layer too. */
   if (strstr(lines, "weft: the device was removed") == lines)
      lines = strchr(lines, '\n') + 1;
   for (const char *c = twins.names; wrong && *c; c++)
      missing += *c == ' ';
   for (UINT64 i = 0; i < stored; i++, lines = strchr(lines, '\n') + 1) {
      union {
         DXGI_INFO_QUEUE_MESSAGE message;
         char room[2048];
      } got;
      char name[128];
      int number;

      assert_ok(
         CALL(dxgi_queue, GetMessage, DXGI_DEBUG_ALL, i, &got.message, &(SIZE_T){sizeof(got)}));

      const char *text = strstr(lines, got.message.pDescription);

      if (!text ||
          sscanf(text + got.message.DescriptionByteLength, "[%*s %*s #%d: %127[^]]", &number,
                 name) != 2 ||
          number != got.message.ID || !is_expected(name))
         return false;
      for (size_t j = 0; j < COUNT(names); j++) {
         if (!is_seen[j] && !strcmp(names[j], name)) {
            is_provoked[j] = is_seen[j] = true;
            missing--;
         }
      }
   }
   return !*lines && !missing;
}

static void
finish_twin(void)
{
   for (size_t i = 0; devices[i].device; i++)
      CALL(devices[i].context, ClearState);
   release_kept();
   while (code_count)
      free(codes[--code_count]);

   /* This waits for what the driver has to say. */
   CALL(dxgi_queue, GetNumStoredMessages, DXGI_DEBUG_ALL);

   const char *lines = capture_end();

   if (!are_as_expected(lines)) {
      fprintf(stderr, "%s:%d: the %s twin of %s gives:\n%s", twins.file, twins.line,
              wrong ? "wrong" : "right", twins.names, lines);
      failures++;
   }
}

bool
twins_next(void)
{
   if (twins.runs)
      finish_twin();
   wrong = twins.runs == 1;
   if (twins.runs++ == 2)
      return false;
   use_level(LEVEL(11_1));
   CALL(dxgi_queue, ClearStoredMessages, DXGI_DEBUG_ALL);
   capture_begin();
   return true;
}

void *
make_resource(struct shape s)
{
   const UINT side = s.side ? s.side : 16, levels = s.levels ? s.levels : 1;
   const UINT layers = s.layers ? s.layers : 1;
   const DXGI_FORMAT format = s.format ? s.format : RGBA8;

#define REST s.usage, s.bind, s.cpu, s.misc
   switch (s.dimension) {
   case D3D11_RESOURCE_DIMENSION_BUFFER:
      return MAKE(CreateBuffer, &(D3D11_BUFFER_DESC){s.side ? side : 256, REST, s.stride_B},
                  s.data);
   case D3D11_RESOURCE_DIMENSION_TEXTURE1D:
      return MAKE(CreateTexture1D, &(D3D11_TEXTURE1D_DESC){side, levels, layers, format, REST},
                  s.data);
   case D3D11_RESOURCE_DIMENSION_TEXTURE2D:
      return MAKE(CreateTexture2D,
                  &(D3D11_TEXTURE2D_DESC){
                     side, side, levels, layers, format, {s.samples ? s.samples : 1}, REST},
                  s.data);
   default:
      return MAKE(CreateTexture3D, &(D3D11_TEXTURE3D_DESC){side, side, side, levels, format, REST},
                  s.data);
   }
}

struct code
assemble(const char *format, ...)
{
   va_list arguments;
   char text[2048];

   va_start(arguments, format);
   vsnprintf(text, sizeof(text), format, arguments);
   va_end(arguments);
   for (char *end = text; (end = strchr(end, ';'));)
      *end = '\n';

   const struct shader_code code = rig_assemble(text);

   assert_true(code_count < COUNT(codes));
   return (struct code){codes[code_count++] = code.tokens, code.count * sizeof(*code.tokens)};
}

const char *const stage_names[] = {"VS", "HS", "DS", "GS", "PS", "CS"};

struct code
stage_code(enum stage stage, const char *declarations, const char *instructions)
{
   static const char *const parts[][3] = {
      {"vs_5_0", "dcl_output_siv o0.xyzw, position", "mov o0, l(0, 0, 0, 1.0)"},
      {"hs_5_0; hs_decls; dcl_input_control_point_count 1; dcl_output_control_point_count 1;"
       "dcl_tessellator_domain domain_isoline; dcl_tessellator_partitioning partitioning_integer;"
       "dcl_tessellator_output_primitive output_point",
       "hs_fork_phase; dcl_output_siv o0.x, finalLineDensityTessFactor;"
       "dcl_output_siv o1.x, finalLineDetailTessFactor",
       "mov o0.x, l(1.0); mov o1.x, l(1.0)"},
      {"ds_5_0; dcl_input_control_point_count 1; dcl_tessellator_domain domain_isoline",
       "dcl_output_siv o0.xyzw, position", "mov o0, l(0, 0, 0, 1.0)"},
      {"gs_5_0",
       "dcl_inputprimitive point; dcl_stream m0; dcl_outputtopology pointlist;"
       "dcl_output_siv o0.xyzw, position; dcl_maxout 1",
       "mov o0, l(0, 0, 0, 1.0); emit_stream m0"},
      {"ps_5_0", "dcl_output o0.xyzw", "mov o0, l(0, 1.0, 0, 1.0)"},
      {"cs_5_0", "dcl_thread_group 1, 1, 1", "nop"},
   };
   const char *const *part = parts[stage];

   return assemble("%s;%s;%s; dcl_temps 1;%s;%s", part[0], declarations, part[1], part[2],
                   instructions);
}

void *
make_shader(enum stage stage, struct code code, void *linkage)
{
#define FOR(STAGE, Stage) \
   if (stage == (STAGE))  \
   return MAKE(Create##Stage##Shader, code.data, code.size_B, linkage)
   FOR(VS, Vertex);
   FOR(HS, Hull);
   FOR(DS, Domain);
   FOR(GS, Geometry);
   FOR(PS, Pixel);
   return MAKE(CreateComputeShader, code.data, code.size_B, linkage);
}

void
bind_shader(enum stage stage, struct code code)
{
   void *shader = make_shader(stage, code, NULL);

   assert_non_null(shader);
   stage == VS   ? CTX(VSSetShader, shader, NULL, 0)
   : stage == HS ? CTX(HSSetShader, shader, NULL, 0)
   : stage == DS ? CTX(DSSetShader, shader, NULL, 0)
   : stage == GS ? CTX(GSSetShader, shader, NULL, 0)
   : stage == PS ? CTX(PSSetShader, shader, NULL, 0)
                 : CTX(CSSetShader, shader, NULL, 0);
}

void *
make_layout(const D3D11_INPUT_ELEMENT_DESC *elements, UINT count)
{
   const struct code code = assemble("%s", rig_vertex_shader);

   return MAKE(CreateInputLayout, elements, count, code.data, code.size_B);
}

void
bind_pipeline(void)
{
#define BOTH_MODELS "//;// Level9 shader bytecode:;//;%s;// approximately 1 slot;%s"
   static const char zeros[256];
   static const D3D11_SUBRESOURCE_DATA data = {zeros};

   bind_shader(VS,
               assemble(BOTH_MODELS, "vs_2_0; dcl_texcoord v0; mov oPos, v0", rig_vertex_shader));
   bind_shader(PS, assemble(BOTH_MODELS, "ps_2_0; def c0, 0, 1, 0, 1; mov oC0, c0",
                            "ps_4_0; dcl_output o0.xyzw; mov o0, l(0, 1.0, 0, 1.0)"));
   CTX(IASetInputLayout,
       make_layout(&(D3D11_INPUT_ELEMENT_DESC){"TEXCOORD", 0, FORMAT(R32G32_FLOAT)}, 1));
   CTX(IASetVertexBuffers, 0, 1, LIST(BUFFER(BIND(VERTEX_BUFFER), .data = &data)), UINTS(8),
       UINTS(0));
   CTX(IASetIndexBuffer, BUFFER(BIND(INDEX_BUFFER), .data = &data), FORMAT(R16_UINT), 0);
   CTX(IASetPrimitiveTopology, TOPOLOGY(TRIANGLELIST));
   CTX(RSSetViewports, 1, &(D3D11_VIEWPORT){0, 0, 16, 16, 0, 1});
   CTX(OMSetRenderTargets, 1, LIST(TARGET()), NULL);
}

D3D11_SAMPLER_DESC
plain_sampler(void)
{
   return (D3D11_SAMPLER_DESC){.AddressU = D3D11_TEXTURE_ADDRESS_CLAMP,
                               .AddressV = D3D11_TEXTURE_ADDRESS_CLAMP,
                               .AddressW = D3D11_TEXTURE_ADDRESS_CLAMP,
                               .MaxAnisotropy = 1,
                               .ComparisonFunc = D3D11_COMPARISON_LESS_EQUAL,
                               .MaxLOD = FLT_MAX};
}

D3D11_BLEND_DESC1
plain_blend(void)
{
   D3D11_BLEND_DESC1 desc = {0};

   for (size_t i = 0; i < COUNT(desc.RenderTarget); i++)
      desc.RenderTarget[i] = (D3D11_RENDER_TARGET_BLEND_DESC1){TRUE,
                                                               FALSE,
                                                               D3D11_BLEND_ONE,
                                                               D3D11_BLEND_ONE,
                                                               D3D11_BLEND_OP_ADD,
                                                               D3D11_BLEND_ONE,
                                                               D3D11_BLEND_ONE,
                                                               D3D11_BLEND_OP_ADD,
                                                               D3D11_LOGIC_OP_NOOP,
                                                               D3D11_COLOR_WRITE_ENABLE_ALL};
   return desc;
}

D3D11_RASTERIZER_DESC1
plain_rasterizer(void)
{
   return (D3D11_RASTERIZER_DESC1){D3D11_FILL_SOLID, D3D11_CULL_NONE, .DepthClipEnable = TRUE};
}

void *
make_sampler(D3D11_FILTER filter)
{
   D3D11_SAMPLER_DESC desc = plain_sampler();

   desc.Filter = filter;
   return MAKE(CreateSamplerState, &desc);
}

void *
make_query(D3D11_QUERY type)
{
   return MAKE(CreateQuery, &(D3D11_QUERY_DESC){type});
}

void *
make_deferred(void)
{
   return MAKE(CreateDeferredContext3, 0);
}

void *
make_chain(DXGI_SWAP_EFFECT effect, UINT flags)
{
   const DXGI_SWAP_CHAIN_DESC1 desc = {16,
                                       16,
                                       RGBA8,
                                       FALSE,
                                       {1},
                                       DXGI_USAGE_RENDER_TARGET_OUTPUT |
                                          DXGI_USAGE_UNORDERED_ACCESS,
                                       2,
                                       .SwapEffect = effect,
                                       .Flags = flags};
   IDXGIFactory2 *factory;

   assert_ok(CreateDXGIFactory2(DXGI_CREATE_FACTORY_DEBUG, &IID_IDXGIFactory2, (void **)&factory));
   keep(factory);
   return MAKE_WITH(factory, CreateSwapChainForHwnd, (void *)device, NULL, &desc, NULL, NULL);
}

void *
map(void *resource, D3D11_MAP type)
{
   D3D11_MAPPED_SUBRESOURCE mapped;

   CTX(Map, resource, 0, type, 0, &mapped);
   return resource;
}

static void
run_twins(void **state)
{
   failures = 0;
   ((void (*)(void **))*state)(state);
   assert_int_equal(failures, 0);
}

static int
end_twins(void **state)
{
   if (real_error >= 0)
      fprintf(stderr, "%s:%d stopped after:\n%s", twins.file, twins.line, capture_end());
   wrong = false;
   return 0;
}

static void
every_message_has_a_case(void **state)
{
   failures = 0;
   for (size_t i = 0; i < COUNT(names); i++) {
      if (!is_provoked[i]) {
         fprintf(stderr, "no case provokes %s\n", names[i]);
         failures++;
      }
   }
   assert_int_equal(failures, 0);
}

#define GROUP(name) {#name, run_twins, NULL, end_twins, name}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      GROUP(creating),  GROUP(creating_shaders),
      GROUP(binding),   GROUP(drawing),
      GROUP(transfers), GROUP(low_levels),
      GROUP(objects),   GROUP(swap_chains),
      GROUP(accesses),  cmocka_unit_test(every_message_has_a_case),
   };

   assert_ok(DXGIGetDebugInterface(&IID_IDXGIInfoQueue, (void **)&dxgi_queue));
   assert_ok(DXGIGetDebugInterface1(0, &IID_IDXGIDebug1, (void **)&dxgi_debug));
   CALL(dxgi_queue, ClearStorageFilter, DXGI_DEBUG_ALL);

   const int result = cmocka_run_group_tests(tests, NULL, NULL);

   for (size_t i = 0; devices[i].device; i++) {
      RELEASE(devices[i].context);
      RELEASE(devices[i].device);
   }
   return result;
}
