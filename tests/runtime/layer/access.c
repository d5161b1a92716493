/* SPDX-License-Identifier: MIT */

/* Resources that are offered or another device's to use, and what a command list finds as it runs.
 */

#include "twins.h"

#define SAMPLED  BIND(SHADER_RESOURCE)
#define KEYED    MISC(SHARED_KEYEDMUTEX)
#define ALL_USES (SAMPLED | BIND(RENDER_TARGET) | BIND(UNORDERED_ACCESS))
#define OFFERED  "OFFERRESOURCES_INACCESSIBLE"

enum use {
   COPY_TO,
   COPY_FROM,
   REGION_TO,
   REGION_FROM,
   UPDATE,
   RESOLVE,
   CLEAR,
   CLEAR_VIEW,
   CLEAR_UINT,
   CLEAR_FLOAT,
   DRAW_TO,
   DRAW_FROM,
   DISPATCH,
   USES
};

static void
use(void *texture, enum use how)
{
   static const char zeros[16 * 64];

   bind_pipeline();
   switch (how) {
   case COPY_TO:
      CTX(CopyResource, texture, TEXTURE(0));
      break;
   case COPY_FROM:
      CTX(CopyResource, TEXTURE(0), texture);
      break;
   case REGION_TO:
      CTX(CopySubresourceRegion, texture, 0, 0, 0, 0, TEXTURE(0), 0, NULL);
      break;
   case REGION_FROM:
      CTX(CopySubresourceRegion, TEXTURE(0), 0, 0, 0, 0, texture, 0, NULL);
      break;
   case UPDATE:
      CTX(UpdateSubresource, texture, 0, NULL, zeros, 64, 0);
      break;
   case RESOLVE:
      CTX(ResolveSubresource, texture, 0, TEXTURE(BIND(RENDER_TARGET), .samples = 4), 0, RGBA8);
      break;
   case CLEAR:
      CTX(ClearRenderTargetView, RTV(texture, NULL), FLOATS(0));
      break;
   case CLEAR_VIEW:
      CTX(ClearView, RTV(texture, NULL), FLOATS(0), NULL, 0);
      break;
   case CLEAR_UINT:
      CTX(ClearUnorderedAccessViewUint, UAV(texture, NULL), UINTS(0, 0, 0, 0));
      break;
   case CLEAR_FLOAT:
      CTX(ClearUnorderedAccessViewFloat, UAV(texture, NULL), FLOATS(0));
      break;
   case DRAW_TO:
      CTX(OMSetRenderTargets, 1, LIST(RTV(texture, NULL)), NULL);
      CTX(Draw, 3, 0);
      break;
   case DRAW_FROM:
      SHADER(PS, "dcl_resource_texture2d (float,float,float,float) t0", "ld r0, l(0), t0");
      CTX(PSSetShaderResources, 0, 1, LIST(SRV(texture, NULL)));
      CTX(Draw, 3, 0);
      break;
   default:
      SHADER(CS, "dcl_uav_typed_texture2d (unorm,unorm,unorm,unorm) u0", "");
      CTX(CSSetUnorderedAccessViews, 0, 1, LIST(UAV(texture, NULL)), NULL);
      CTX(Dispatch, 1, 1, 1);
   }
}

/* A list of the statements. */
#define RECORD(...)                                               \
   ({                                                             \
      ID3D11DeviceContext4 *outer_ = context;                     \
      context = make_deferred();                                  \
      __VA_ARGS__;                                                \
      void *list_ = MAKE_WITH(context, FinishCommandList, FALSE); \
      context = outer_;                                           \
      list_;                                                      \
   })

static void *
nest(void *list)
{
   return RECORD(CTX(ExecuteCommandList, list, FALSE));
}

static void *
offer(void *resource)
{
   CALL(AS(IDXGIDevice2, device), OfferResources, 1, LIST(AS(IDXGIResource, resource)),
        DXGI_OFFER_RESOURCE_PRIORITY_LOW);
   return resource;
}

/* The right twin takes it back. */
static void *
lend(void *resource)
{
   offer(resource);
   if (!wrong)
      CALL(AS(IDXGIDevice2, device), ReclaimResources, 1, LIST(AS(IDXGIResource, resource)), NULL);
   return resource;
}

static void
keyed_mutexes(void)
{
   for (enum use how = 0; how < USES; how++) {
      TWINS("WEFT_MUTEX_NOT_ACQUIRED") {
         void *texture = TEXTURE(ALL_USES, .misc = KEYED);

         if (!wrong)
            assert_ok(CALL(AS(IDXGIKeyedMutex, texture), AcquireSync, 0, 0));
         use(texture, how);
      }
   }

   /* Recording needs no mutex, and neither does a binding that the shaders do not use. */
   TWINS("WEFT_MUTEX_NOT_ACQUIRED") {
      void *texture = TEXTURE(ALL_USES, .misc = KEYED), *list = RECORD(use(texture, DRAW_FROM));
      IDXGIKeyedMutex *mutex = AS(IDXGIKeyedMutex, texture);

      bind_pipeline();
      CTX(PSSetShaderResources, 0, 1, LIST(SRV(texture, NULL)));
      CTX(Draw, 3, 0);
      assert_ok(CALL(mutex, AcquireSync, 0, 0));
      if (wrong)
         assert_ok(CALL(mutex, ReleaseSync, 0));
      CTX(ExecuteCommandList, list, FALSE);
   }
   TWINS("DEVICE_OPEN_SHARED_RESOURCE_BADINTERFACE_RETURN") {
      HANDLE handle;

      assert_ok(CALL(AS(IDXGIResource, TEXTURE(SAMPLED, .misc = KEYED)), GetSharedHandle, &handle));
      MAKE(OpenSharedResource, handle, OR(&IID_ID3D11Texture2D, &IID_ID3D11Buffer));
   }
}

static void
offers(void)
{
   for (enum use how = 0; how < USES; how++) {
      TWINS(OFFERED)
         use(lend(TEXTURE(ALL_USES)), how);
   }
   TWINS(OFFERED)
      map(lend(BUFFER(STAGING)), D3D11_MAP_READ);
   TWINS(OFFERED)
      CTX(PSSetShaderResources, 0, 1, LIST(SRV(lend(TEXTURE(SAMPLED)), NULL)));
   TWINS(OFFERED)
      CTX(PSSetConstantBuffers, 0, 1, LIST(lend(BUFFER(BIND(CONSTANT_BUFFER)))));
   TWINS(OFFERED)
      offer(OR(BUFFER(STAGING), map(BUFFER(STAGING), D3D11_MAP_READ)));
   TWINS(OFFERED) {
      void *texture = TEXTURE(ALL_USES), *list = RECORD(use(texture, CLEAR));

      lend(texture);
      CTX(ExecuteCommandList, list, FALSE);
   }
   TWINS("OFFERRESOURCES_INVALIDRESOURCE")
      offer(BUFFER(BIND(VERTEX_BUFFER), 4, .usage = OR(D3D11_USAGE_DEFAULT, D3D11_USAGE_IMMUTABLE),
                   .data = &(D3D11_SUBRESOURCE_DATA){"abc"}));
   TWINS("OFFERRESOURCES_INVALIDRESOURCE")
      offer(TEXTURE(SAMPLED, .misc = OR(0, MISC(SHARED))));
   TWINS("OFFERRESOURCES_INVALIDRESOURCE")
      CALL(AS(IDXGIDevice2, device), ReclaimResources, OR(0, 1), LIST(NULL), NULL);

   /* GetDC itself is rejected in a Linux program, which has no GDI. */
   TWINS("GETDC_INACCESSIBLE UNKNOWN") {
      void *texture = lend(TEXTURE(BIND(RENDER_TARGET), .misc = MISC(GDI_COMPATIBLE),
                                   .format = FORMAT(B8G8R8A8_UNORM)));

      if (wrong)
         CALL(AS(IDXGISurface1, texture), GetDC, FALSE, &(HDC){0});
   }
}

static void
lists(void)
{
   for (int nests = 0; nests < 2; nests++) {
      TWINS("WEFT_LIST_USES_MAPPED_RESOURCE") {
         void *array = TEXTURE(STAGING, .layers = 2);
         void *list =
            RECORD(CTX(CopySubresourceRegion, array, 1, 0, 0, 0, TEXTURE(0), 0, NULL);
                   CTX(CopySubresourceRegion, array, OR(1, 0), 0, 0, 0, TEXTURE(0), 0, NULL));

         map(array, D3D11_MAP_READ);
         CTX(ExecuteCommandList, nests ? nest(list) : list, FALSE);
      }
      TWINS("WEFT_LIST_USES_ACTIVE_QUERY") {
         void *query = make_query(D3D11_QUERY_OCCLUSION);
         void *list = RECORD(CTX(Begin, query); CTX(End, query));

         list = nests ? nest(list) : list;
         CTX(Begin, OR(make_query(D3D11_QUERY_OCCLUSION), query));
         CTX(ExecuteCommandList, list, FALSE);
      }
   }
   for (int draws = 0; draws < 2; draws++) {
      TWINS("WEFT_LIST_USES_MAPPED_RESOURCE") {
         void *buffer = BUFFER(BIND(VERTEX_BUFFER), DYNAMIC);
         void *list = draws
                         ? RECORD(bind_pipeline();
                                  CTX(IASetVertexBuffers, 0, 1, LIST(buffer), UINTS(8), UINTS(0));
                                  CTX(Draw, 3, 0))
                         : RECORD(CTX(Unmap, map(buffer, D3D11_MAP_WRITE_DISCARD), 0));

         map(buffer, D3D11_MAP_WRITE_DISCARD);
         if (!wrong)
            CTX(Unmap, buffer, 0);
         CTX(ExecuteCommandList, list, FALSE);
      }
   }
}

void
accesses(void **state)
{
   keyed_mutexes();
   offers();
   lists();
}
