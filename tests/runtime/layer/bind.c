/* SPDX-License-Identifier: MIT */

/* Binding, and the hazards between inputs and outputs. */

#include "twins.h"

#define SAMPLED   BIND(SHADER_RESOURCE)
#define UNORDERED BIND(UNORDERED_ACCESS)
#define KEEP      UINT32_MAX
#define BOTH      "DEVICE_OMSETRENDERTARGETSANDUNORDEREDACCESSVIEWS_"

#define SET_BOTH(...) CTX(OMSetRenderTargetsAndUnorderedAccessViews, __VA_ARGS__, NULL)
#define SOME_UAV      UAV(TEXTURE(UNORDERED), NULL)

static void
set_vertices(void *buffer, UINT slot, UINT stride_B, UINT offset_B)
{
   CTX(IASetVertexBuffers, slot, 1, LIST(buffer), &stride_B, &offset_B);
}

static void
inputs(void)
{
   const UINT vertices = BIND(VERTEX_BUFFER), indices = BIND(INDEX_BUFFER);
   const DXGI_FORMAT shorts = FORMAT(R16_UINT);

   TWINS("IASETVERTEXBUFFERS_INVALIDBUFFER")
      set_vertices(BUFFER(OR(vertices, indices)), 0, 8, 0);
   TWINS("DEVICE_IASETVERTEXBUFFERS_INVALIDRANGE")
      set_vertices(BUFFER(vertices), OR(31, 32), 8, 0);
   TWINS("DEVICE_IASETVERTEXBUFFERS_STRIDE_TOO_LARGE")
      set_vertices(BUFFER(vertices), 0, OR(2048, 2052), 0);
   TWINS("DEVICE_IASETVERTEXBUFFERS_OFFSET_TOO_LARGE")
      set_vertices(BUFFER(vertices), 0, 8, OR(248, 260));
   TWINS("IASETINDEXBUFFER_INVALIDBUFFER")
      CTX(IASetIndexBuffer, BUFFER(OR(indices, vertices)), shorts, 0);
   TWINS("DEVICE_IASETINDEXBUFFER_FORMAT_INVALID")
      CTX(IASetIndexBuffer, OR(NULL, BUFFER(indices)), FORMAT(R8_UINT), 0);
   TWINS("DEVICE_IASETINDEXBUFFER_OFFSET_UNALIGNED")
      CTX(IASetIndexBuffer, BUFFER(indices), shorts, OR(2, 1));
   TWINS("DEVICE_IASETINDEXBUFFER_OFFSET_TOO_LARGE")
      CTX(IASetIndexBuffer, BUFFER(indices), shorts, OR(254, 258));
   TWINS("DEVICE_IASETPRIMITIVETOPOLOGY_TOPOLOGY_UNRECOGNIZED")
      CTX(IASetPrimitiveTopology, OR(TOPOLOGY(UNDEFINED), 6));
   TWINS("DEVICE_RSSETVIEWPORTS_INVALIDVIEWPORT")
      CTX(RSSetViewports, 1, &(D3D11_VIEWPORT){0, 0, 4, 4, 0, OR(1, 100)});
   TWINS("DEVICE_RSSETVIEWPORTS_INVALIDVIEWPORT")
      CTX(RSSetViewports, 1, &(D3D11_VIEWPORT){0, 0, OR(32767, 40000), 4, 0, 1});
   TWINS("DEVICE_RSSETSCISSORRECTS_INVALIDSCISSOR")
      CTX(RSSetScissorRects, 1, &(D3D11_RECT){8, 8, OR(8, 4), 12});
   TWINS("CORRUPTED_PARAMETER1")
      CTX(PSSetSamplers, OR(15, 16), 1, LIST(NULL));
   TWINS("CORRUPTED_PARAMETER2")
      CTX(PSSetConstantBuffers, 13, OR(1, 2), LIST(NULL, NULL));
   TWINS("CORRUPTED_PARAMETER3")
      CTX(PSSetShaderResources, 0, OR(0, 1), NULL);
}

static void
stages(void)
{
   for (enum stage stage = 0; stage < STAGES; stage++) {
      const char *name = stage_names[stage];

      TWINS("%sSETCONSTANTBUFFERS_INVALIDBUFFER", name)
         ON_STAGE(stage, SetConstantBuffers, 0, 1,
                  LIST(BUFFER(OR(BIND(CONSTANT_BUFFER), BIND(VERTEX_BUFFER)))));
      TWINS("%sSETCONSTANTBUFFERS_INVALIDBUFFEROFFSETORCOUNT", name)
         ON_STAGE(stage, SetConstantBuffers1, 0, 1, LIST(BUFFER(BIND(CONSTANT_BUFFER), 512)),
                  UINTS(OR(16, 4)), UINTS(16));

      /* Another level of the texture is no hazard. */
      for (int target_is_first = 0; target_is_first < 2; target_is_first++) {
         TWINS("DEVICE_%sSETSHADERRESOURCES_HAZARD%s", name,
               target_is_first ? "" : " DEVICE_OMSETRENDERTARGETS_HAZARD") {
            void *texture = TEXTURE(SAMPLED | BIND(RENDER_TARGET), .levels = 2);
            void *view = SRV(texture, WORDS(RGBA8, D3D11_SRV_DIMENSION_TEXTURE2D, OR(1, 0), 1));

            if (!target_is_first)
               ON_STAGE(stage, SetShaderResources, 3, 1, LIST(view));
            CTX(OMSetRenderTargets, 1, LIST(RTV(texture, NULL)), NULL);
            if (target_is_first)
               ON_STAGE(stage, SetShaderResources, 3, 1, LIST(view));
         }
      }
   }
}

static void
hazards(void)
{
   const UINT streamed = BIND(STREAM_OUTPUT) | BIND(VERTEX_BUFFER) | BIND(INDEX_BUFFER);

   TWINS("DEVICE_PSSETSHADERRESOURCES_HAZARD") {
      void *texture = TEXTURE(SAMPLED | BIND(DEPTH_STENCIL), .format = FORMAT(R32_TYPELESS));

      CTX(OMSetRenderTargets, 0, NULL,
          DSV(texture, WORDS(FORMAT(D32_FLOAT), D3D11_DSV_DIMENSION_TEXTURE2D,
                             OR(D3D11_DSV_READ_ONLY_DEPTH, 0))));
      CTX(PSSetShaderResources, 0, 1,
          LIST(SRV(texture, WORDS(FORMAT(R32_FLOAT), D3D11_SRV_DIMENSION_TEXTURE2D, 0, 1))));
   }
   TWINS("DEVICE_IASETVERTEXBUFFERS_HAZARD DEVICE_IASETINDEXBUFFER_HAZARD") {
      void *buffer = BUFFER(streamed);

      CTX(SOSetTargets, 1, LIST(OR(BUFFER(streamed), buffer)), UINTS(0));
      set_vertices(buffer, 0, 8, 0);
      CTX(IASetIndexBuffer, buffer, FORMAT(R16_UINT), 0);
   }
   TWINS("DEVICE_SOSETTARGETS_HAZARD DEVICE_IASETVERTEXBUFFERS_HAZARD") {
      void *buffer = BUFFER(streamed);

      set_vertices(OR(BUFFER(streamed), buffer), 0, 8, 0);
      CTX(SOSetTargets, 1, LIST(buffer), UINTS(0));
   }
   TWINS("DEVICE_CSSETUNORDEREDACCESSVIEWS_HAZARD DEVICE_CSSETSHADERRESOURCES_HAZARD") {
      void *texture = TEXTURE(SAMPLED | UNORDERED);

      CTX(CSSetShaderResources, 0, 1, LIST(SRV(OR(TEXTURE(SAMPLED), texture), NULL)));
      CTX(CSSetUnorderedAccessViews, 0, 1, LIST(UAV(texture, NULL)), NULL);
   }
   TWINS(BOTH "HAZARD DEVICE_CSSETUNORDEREDACCESSVIEWS_HAZARD") {
      void *view = SOME_UAV;

      CTX(CSSetUnorderedAccessViews, 0, 1, LIST(OR(SOME_UAV, view)), NULL);
      SET_BOTH(0, NULL, NULL, 0, 1, LIST(view));
   }
}

static void
outputs(void)
{
#define TARGETS(...)                       \
   TWINS("OMSETRENDERTARGETS_INVALIDVIEW") \
   CTX(OMSetRenderTargets, __VA_ARGS__)
   TARGETS(2, LIST(TARGET(), TARGET(OR(16, 8))), NULL);
   TARGETS(1, LIST(TARGET()), DEPTH(.side = OR(16, 8)));
   TARGETS(1, LIST(TARGET()), DEPTH(.side = OR(16, 32)));
   TARGETS(1, LIST(TARGET(.samples = 4)), DEPTH(.samples = OR(4, 1)));
   TARGETS(OR(8, 9), (void *)(void *[9]){0}, NULL);
   TWINS("OMSETRENDERTARGETS_INVALIDVIEW") {
      void *view = TARGET();

      CTX(OMSetRenderTargets, 2, LIST(view, OR(TARGET(), view)), NULL);
   }

   TWINS(BOTH "NO_OP")
      SET_BOTH(KEEP, NULL, NULL, 0, OR(0, KEEP), NULL);
   TWINS(BOTH "NUMUAVS_INVALIDRANGE")
      SET_BOTH(0, NULL, NULL, OR(63, 64), 1, LIST(SOME_UAV));
   TWINS(BOTH "INVALIDOFFSET")
      SET_BOTH(1, LIST(TARGET()), NULL, OR(1, 0), 1, LIST(SOME_UAV));
   TWINS(BOTH "OVERLAPPING_OLD_SLOTS") {
      CTX(OMSetRenderTargets, 1, LIST(TARGET()), NULL);
      SET_BOTH(KEEP, NULL, NULL, OR(1, 0), 1, LIST(SOME_UAV));
   }
   TWINS(BOTH "TOOMANYVIEWS") {
      use_level(OR(LEVEL(11_0), LEVEL(10_1)));
      SET_BOTH(0, NULL, NULL, 0, 1,
               LIST(UAV(BUFFER(UNORDERED, .misc = MISC(BUFFER_STRUCTURED), .stride_B = 4), NULL)));
   }

#define COMPUTE(name, ...)                          \
   TWINS("DEVICE_CSSETUNORDEREDACCESSVIEWS_" #name) \
   CTX(CSSetUnorderedAccessViews, __VA_ARGS__, NULL)
   COMPUTE(INVALIDOFFSET, OR(63, 64), 1, LIST(NULL));
   COMPUTE(TOOMANYVIEWS, 63, OR(1, 2), LIST(NULL, NULL));
   TWINS("DEVICE_CSSETUNORDEREDACCESSVIEWS_INVALIDVIEW") {
      void *view = SOME_UAV;

      CTX(CSSetUnorderedAccessViews, 0, 2, LIST(view, OR(SOME_UAV, view)), NULL);
   }
   TWINS("SOSETTARGETS_INVALIDBUFFER")
      CTX(SOSetTargets, 1, LIST(BUFFER(OR(BIND(STREAM_OUTPUT), BIND(VERTEX_BUFFER)))), UINTS(0));
   TWINS("DEVICE_SOSETTARGETS_OFFSET_UNALIGNED")
      CTX(SOSetTargets, 1, LIST(BUFFER(BIND(STREAM_OUTPUT))), UINTS(OR(UINT32_MAX, 2)));
}

void
binding(void **state)
{
   inputs();
   stages();
   hazards();
   outputs();
}
