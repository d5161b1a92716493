/* SPDX-License-Identifier: MIT */

/* Copies, clears, maps, tiles and queries. */

#include "twins.h"

#include <float.h>

#define SAMPLED   BIND(SHADER_RESOURCE)
#define UNORDERED BIND(UNORDERED_ACCESS)
#define IMMUTABLE SAMPLED, .usage = D3D11_USAGE_IMMUTABLE, .data = &data
#define PLAIN     TEXTURE(0)
#define MAPPED    map(TEXTURE(STAGING), D3D11_MAP_READ)
#define TILE_B    65536

#define BOX(...) (&(const D3D11_BOX){__VA_ARGS__})
#define ON(name, ...) \
   TWINS(name)        \
   CTX(__VA_ARGS__)

static const char bytes[TILE_B];
static const D3D11_SUBRESOURCE_DATA data = {bytes, 64};

static void
copies(void)
{
#define COPY(name, ...)   ON("COPYRESOURCE_" #name, CopyResource, __VA_ARGS__)
#define REGION(name, ...) ON("COPYSUBRESOURCEREGION_" #name, CopySubresourceRegion, __VA_ARGS__)
   COPY(INVALIDSOURCE, PLAIN, TEXTURE(0, OR(16, 8)));
   COPY(INVALIDSOURCE, PLAIN, TEXTURE(.format = OR(FORMAT(R8G8B8A8_UINT), FORMAT(B8G8R8A8_UNORM))));
   COPY(INVALIDSOURCE, PLAIN, TEXTURE(BIND(RENDER_TARGET), .samples = OR(1, 4)));
   COPY(INVALIDSOURCE, PLAIN, OR(PLAIN, BUFFER(0)));
   COPY(INVALIDDESTINATIONSTATE, OR(PLAIN, TEXTURE(IMMUTABLE)), PLAIN);
   COPY(INVALIDDESTINATIONSTATE, OR(PLAIN, MAPPED), PLAIN);
   COPY(INVALIDSOURCESTATE, PLAIN, OR(PLAIN, MAPPED));
   REGION(INVALIDDESTINATIONSUBRESOURCE, PLAIN, OR(0, 1), 0, 0, 0, PLAIN, 0, NULL);
   REGION(INVALIDSOURCESUBRESOURCE, PLAIN, 0, 0, 0, 0, PLAIN, OR(0, 1), NULL);
   REGION(INVALIDSOURCEBOX, PLAIN, 0, 0, 0, 0, PLAIN, 0, BOX(8, 0, 0, OR(16, 17), 1, 1));
   REGION(INVALIDSOURCEBOX, PLAIN, 0, OR(8, 9), 0, 0, PLAIN, 0, BOX(0, 0, 0, 8, 1, 1));
   REGION(EMPTYSOURCEBOX, PLAIN, 0, 0, 0, 0, PLAIN, 0, BOX(0, 0, 0, 8, 8, OR(1, 0)));
   REGION(INVALIDSOURCE, TEXTURE(.format = FORMAT(BC1_UNORM)), 0, 0, 0, 0,
          TEXTURE(0, 4, .format = OR(FORMAT(R32G32_UINT), RGBA8)), 0, NULL);
   REGION(INVALIDDESTINATIONSTATE, OR(PLAIN, TEXTURE(IMMUTABLE)), 0, 0, 0, 0, PLAIN, 0, NULL);
   REGION(INVALIDSOURCESTATE, PLAIN, 0, 0, 0, 0, OR(PLAIN, MAPPED), 0, NULL);
   ON("COPYSUBRESOURCEREGION1_INVALIDCOPYFLAGS", CopySubresourceRegion1, PLAIN, 0, 0, 0, 0, PLAIN,
      0, NULL, OR(D3D11_COPY_DISCARD, 4));
   ON("CORRUPTED_PARAMETER6", CopySubresourceRegion, PLAIN, 0, 0, 0, 0, OR(PLAIN, NULL), 0, NULL);
   TWINS("COPYSUBRESOURCEREGION_INVALIDSOURCE") {
      void *array = TEXTURE(.layers = 2);

      CTX(CopySubresourceRegion, array, OR(1, 0), 0, 0, 0, array, 0, NULL);
   }

#define COUNTED(flags)                                                    \
   UAV(BUFFER(UNORDERED, .misc = MISC(BUFFER_STRUCTURED), .stride_B = 4), \
       WORDS(0, D3D11_UAV_DIMENSION_BUFFER, 0, 4, flags))
#define COPY_COUNT(name, ...) ON("COPYSTRUCTURECOUNT_" #name, CopyStructureCount, __VA_ARGS__)
   const UINT append = D3D11_BUFFER_UAV_FLAG_APPEND;

   COPY_COUNT(INVALIDOFFSET, BUFFER(0), OR(4, 2), COUNTED(append));
   COPY_COUNT(LARGEOFFSET, BUFFER(0), OR(252, 256), COUNTED(append));
   COPY_COUNT(INVALIDDESTINATIONSTATE, OR(BUFFER(0), BUFFER(IMMUTABLE)), 0, COUNTED(append));
   COPY_COUNT(INVALIDSOURCESTATE, BUFFER(0), 0, COUNTED(OR(append, 0)));
}

static void
updates_and_resolves(void)
{
#define UPDATE(name, ...) \
   ON("UPDATESUBRESOURCE_" #name, UpdateSubresource, __VA_ARGS__, bytes, 64, 0)
   UPDATE(INVALIDDESTINATIONSUBRESOURCE, PLAIN, OR(0, 1), NULL);
   UPDATE(INVALIDDESTINATIONBOX, PLAIN, 0, BOX(0, 0, 0, 1, OR(16, 17), 1));
   UPDATE(EMPTYDESTBOX, BUFFER(0), 0, BOX(0, 0, 0, 4, OR(1, 0), 1));
   UPDATE(INVALIDDESTINATIONSTATE, OR(PLAIN, TEXTURE(SAMPLED, DYNAMIC)), 0, NULL);
   UPDATE(INVALIDDESTINATIONSTATE, OR(PLAIN, TEXTURE(IMMUTABLE)), 0, NULL);
   UPDATE(INVALIDDESTINATIONSTATE,
          TEXTURE(OR(0, BIND(DEPTH_STENCIL)), .format = FORMAT(R32_TYPELESS)), 0,
          BOX(0, 0, 0, 1, 1, 1));
   UPDATE(PREFERUPDATESUBRESOURCE1, BUFFER(BIND(CONSTANT_BUFFER)), 0,
          OR(NULL, BOX(0, 0, 0, 16, 1, 1)));
   ON("WEFT_PITCH_TOO_SMALL", UpdateSubresource, PLAIN, 0, NULL, bytes, OR(64, 16), 0);
   ON("CORRUPTED_PARAMETER4", UpdateSubresource, PLAIN, 0, NULL, OR(bytes, NULL), 64, 0);
   ON("UPDATESUBRESOURCE1_INVALIDCOPYFLAGS", UpdateSubresource1, PLAIN, 0, NULL, bytes, 64, 0,
      OR(1, 3));

#define RESOLVE(name, ...) \
   ON("DEVICE_RESOLVESUBRESOURCE_" #name "_INVALID", ResolveSubresource, __VA_ARGS__)
#define SMOOTH TEXTURE(BIND(RENDER_TARGET), .samples = 4)
   RESOLVE(DESTINATION, TEXTURE(0, OR(16, 8)), 0, SMOOTH, 0, RGBA8);
   RESOLVE(DESTINATION, OR(PLAIN, TEXTURE(STAGING)), 0, SMOOTH, 0, RGBA8);
   RESOLVE(DESTINATION_SUBRESOURCE, PLAIN, OR(0, 1), SMOOTH, 0, RGBA8);
   RESOLVE(SOURCE, PLAIN, 0, OR(SMOOTH, PLAIN), 0, RGBA8);
   RESOLVE(SOURCE_SUBRESOURCE, PLAIN, 0, SMOOTH, OR(0, 1), RGBA8);
   RESOLVE(FORMAT, PLAIN, 0, SMOOTH, 0, OR(RGBA8, FORMAT(R8G8B8A8_TYPELESS)));
}

static void
clears(void)
{
#define READ_ONLY(flags)                                                  \
   DSV(TEXTURE(BIND(DEPTH_STENCIL), .format = FORMAT(D24_UNORM_S8_UINT)), \
       WORDS(0, D3D11_DSV_DIMENSION_TEXTURE2D, flags))
#define CLEAR_DEPTH(name, ...) \
   ON("CLEARDEPTHSTENCILVIEW_" #name, ClearDepthStencilView, __VA_ARGS__, 0)
   const UINT depth = D3D11_CLEAR_DEPTH, stencil = D3D11_CLEAR_STENCIL,
              clamp = MISC(RESOURCE_CLAMP);

   ON("CORRUPTED_PARAMETER1", ClearRenderTargetView, OR(TARGET(), NULL), FLOATS(0));
   ON("CLEARRENDERTARGETVIEW_DENORMFLUSH", ClearRenderTargetView, TARGET(),
      FLOATS(OR(FLT_MIN, FLT_TRUE_MIN)));
   CLEAR_DEPTH(INVALID, DEPTH(), depth, OR(1, 2));
   CLEAR_DEPTH(DENORMFLUSH, DEPTH(), depth, OR(0, FLT_TRUE_MIN));
   CLEAR_DEPTH(DEPTH_READONLY, READ_ONLY(D3D11_DSV_READ_ONLY_DEPTH), OR(stencil, depth), 1);
   CLEAR_DEPTH(STENCIL_READONLY, READ_ONLY(D3D11_DSV_READ_ONLY_STENCIL), OR(depth, stencil), 1);
   ON("CLEARUNORDEREDACCESSVIEWFLOAT_INVALIDFORMAT", ClearUnorderedAccessViewFloat,
      UAV(TEXTURE(UNORDERED, .format = OR(RGBA8, FORMAT(R32_UINT))), NULL), FLOATS(0));
   ON("CLEARUNORDEREDACCESSVIEW_DENORMFLUSH", ClearUnorderedAccessViewFloat,
      UAV(TEXTURE(UNORDERED), NULL), FLOATS(OR(0, FLT_TRUE_MIN)));
   ON("DEVICE_CLEARVIEW_INVALIDVIEW", ClearView, OR(TARGET(), SRV(TEXTURE(SAMPLED), NULL)),
      FLOATS(0), NULL, 0);
   ON("DEVICE_CLEARVIEW_INVALIDRECT", ClearView, TARGET(), FLOATS(0),
      &(D3D11_RECT){4, 0, OR(5, 3), 1}, 1);
   ON("DEVICE_CLEARVIEW_EMPTYRECT", ClearView, TARGET(), FLOATS(0),
      &(D3D11_RECT){4, 0, OR(5, 4), 1}, 1);
   ON("DEVICE_DISCARDVIEW_INVALIDVIEW", DiscardView,
      SRV(OR(TEXTURE(SAMPLED), TEXTURE(IMMUTABLE)), NULL));
   ON("DEVICE_GENERATEMIPS_RESOURCE_INVALID", GenerateMips,
      SRV(TEXTURE(SAMPLED | BIND(RENDER_TARGET), .levels = 2, .misc = OR(MISC(GENERATE_MIPS), 0)),
          NULL));
   ON("DEVICE_SETRESOURCEMINLOD_INVALIDRESOURCE", SetResourceMinLOD,
      TEXTURE(SAMPLED, .misc = OR(clamp, 0)), 0);
   ON("DEVICE_SETRESOURCEMINLOD_INVALIDMINLOD", SetResourceMinLOD, TEXTURE(SAMPLED, .misc = clamp),
      OR(0, -1));
   ON("DEVICE_GETRESOURCEMINLOD_INVALIDRESOURCE", GetResourceMinLOD,
      TEXTURE(SAMPLED, .misc = OR(clamp, 0)));
   TWINS("DEVICE_GETRESOURCEMINLOD_INVALIDCONTEXT") {
      context = OR(context, make_deferred());
      CTX(GetResourceMinLOD, TEXTURE(SAMPLED, .misc = clamp));
   }
}

/* Dimension 0 is Direct3D 11's way. Direct3D 10 maps by methods of the resource. */
static void
map_and_unmap(UINT dimension, UINT maps, UINT index, UINT type, UINT flags, UINT unmapped)
{
   D3D11_MAPPED_SUBRESOURCE mapped;
   bool is_mapped = !maps;

   if (dimension)
      use_level(0);

   void *resource = RESOURCE(dimension ? dimension : D3D11_RESOURCE_DIMENSION_TEXTURE2D, STAGING);
   void *out = &mapped;

   for (UINT i = 0; i < maps; i++) {
      is_mapped |= SUCCEEDED(
         dimension == 1   ? CALL(AS(ID3D10Buffer, resource), Map, type, flags, out)
         : dimension == 2 ? CALL(AS(ID3D10Texture1D, resource), Map, index, type, flags, out)
         : dimension == 3 ? CALL(AS(ID3D10Texture2D, resource), Map, index, type, flags, out)
         : dimension == 4 ? CALL(AS(ID3D10Texture3D, resource), Map, index, type, flags, out)
                          : CTX(Map, resource, index, type, flags, out));
   }
   if (is_mapped)
      dimension == 1   ? CALL(AS(ID3D10Buffer, resource), Unmap)
      : dimension == 2 ? CALL(AS(ID3D10Texture1D, resource), Unmap, unmapped)
      : dimension == 3 ? CALL(AS(ID3D10Texture2D, resource), Unmap, unmapped)
      : dimension == 4 ? CALL(AS(ID3D10Texture3D, resource), Unmap, unmapped)
                       : CTX(Unmap, resource, unmapped);
}

static void
maps(void)
{
#define MAP(name, ...)          \
   TWINS("%s_" #name, kinds[i]) \
   map_and_unmap(i, __VA_ARGS__)
   static const char *const kinds[] = {"RESOURCE", "BUFFER", "TEXTURE1D", "TEXTURE2D", "TEXTURE3D"};
   const D3D11_MAP read = D3D11_MAP_READ, discard = D3D11_MAP_WRITE_DISCARD;

   for (UINT i = 0; i < COUNT(kinds); i++) {
      MAP(MAP_INVALIDMAPTYPE, 1, 0, OR(read, discard), 0, 0);
      MAP(MAP_INVALIDFLAGS, 1, 0, read, OR(0, 1), 0);
      MAP(MAP_ALREADYMAPPED, OR(1, 2), 0, read, 0, 0);
      MAP(UNMAP_NOTMAPPED, OR(1, 0), 0, read, 0, 0);
      if (i != D3D11_RESOURCE_DIMENSION_BUFFER) {
         MAP(MAP_INVALIDSUBRESOURCE, 1, OR(0, 1), read, 0, 0);
         MAP(UNMAP_INVALIDSUBRESOURCE, 1, 0, read, 0, OR(0, 1));
      }
   }
   TWINS("RESOURCE_MAP_INVALIDMAPTYPE")
      map(BUFFER(.usage = D3D11_USAGE_STAGING, .cpu = OR(READ, WRITE)), read);
   TWINS("RESOURCE_MAP_INVALIDMAPTYPE")
      map(OR(BUFFER(STAGING), BUFFER(BIND(VERTEX_BUFFER))), D3D11_MAP_WRITE);
   TWINS("RESOURCE_MAP_WITHOUT_INITIAL_DISCARD") {
      context = make_deferred();
      map(BUFFER(BIND(VERTEX_BUFFER), DYNAMIC), OR(discard, D3D11_MAP_WRITE_NO_OVERWRITE));
   }
}

static void
tiles(void)
{
#define TILED       BUFFER(0, TILE_B, .misc = MISC(TILED))
#define POOL        BUFFER(0, TILE_B, .misc = MISC(TILE_POOL))
#define MAYBE_TILED OR(TILED, BUFFER(0, TILE_B))
   const D3D11_TILED_RESOURCE_COORDINATE start = {0};
   const D3D11_TILE_REGION_SIZE one = {1};

   ON("UPDATETILEMAPPINGS_INVALID_PARAMETER", UpdateTileMappings, MAYBE_TILED, 1, &start, &one,
      POOL, 1, NULL, UINTS(0), NULL, 0);
   ON("COPYTILEMAPPINGS_INVALID_PARAMETER", CopyTileMappings, TILED, &start, MAYBE_TILED, &start,
      &one, 0);
   ON("COPYTILES_INVALID_PARAMETER", CopyTiles, MAYBE_TILED, &start, &one, BUFFER(0, TILE_B), 0,
      D3D11_TILE_COPY_SWIZZLED_TILED_RESOURCE_TO_LINEAR_BUFFER);
   ON("UPDATETILES_INVALID_PARAMETER", UpdateTiles, MAYBE_TILED, &start, &one, bytes, 0);
   ON("RESIZETILEPOOL_INVALID_PARAMETER", ResizeTilePool, POOL, OR(TILE_B, 100));
   ON("TILEDRESOURCEBARRIER_INVALID_PARAMETER", TiledResourceBarrier, MAYBE_TILED, NULL);
   TWINS("GETRESOURCETILING_NONTILED_RESOURCE")
      DEV(GetResourceTiling, MAYBE_TILED, &(UINT){0}, NULL, NULL, NULL, 0, NULL);
}

/* Begin, End, Get the data, and set and clear the Predicate. */
static void *
play(D3D11_QUERY type, const char *steps)
{
   void *query = make_query(type);

   for (; *steps; steps++) {
      if (*steps == 'B')
         CTX(Begin, query);
      else if (*steps == 'E')
         CTX(End, query);
      else if (*steps == 'G')
         while (CTX(GetData, query, NULL, 0, 0) == S_FALSE)
            continue;
      else
         CTX(SetPredication, *steps == 'P' ? query : NULL, FALSE);
   }
   return query;
}

static void
queries(void)
{
#define PLAY(name, type, right, mistake) \
   TWINS(name)                           \
   play(D3D11_QUERY_##type, OR(right, mistake))
   PLAY("QUERY_BEGIN_UNSUPPORTED", EVENT, "EE", "BE");
   PLAY("QUERY_BEGIN_DUPLICATE", OCCLUSION, "BE", "BBE");
   PLAY("QUERY_END_WITHOUT_BEGIN", OCCLUSION, "BE", "E");
   PLAY("QUERY_BEGIN_ABANDONING_PREVIOUS_RESULTS", OCCLUSION, "BEGBE", "BEBE");
   PLAY("QUERY_END_ABANDONING_PREVIOUS_RESULTS", TIMESTAMP, "EGE", "EE");
   PLAY("QUERY_GETDATA_INVALID_CALL", OCCLUSION, "BEG", "BGE");
   PLAY("PREDICATE_BEGIN_DURING_PREDICATION PREDICATE_END_DURING_PREDICATION", OCCLUSION_PREDICATE,
        "BEPpBE", "BEPBE");
   PLAY("SETPREDICATION_INVALID_PREDICATE_STATE", OCCLUSION_PREDICATE, "BEP", "BPpE");
   ON("QUERY_GETDATA_INVALID_DATASIZE", GetData, play(D3D11_QUERY_OCCLUSION, "BE"), &(UINT64){0},
      OR(8, 4), 0);
   ON("QUERY_GETDATA_INVALID_FLAGS", GetData, play(D3D11_QUERY_EVENT, "E"), NULL, 0, OR(1, 2));
}

void
transfers(void **state)
{
   copies();
   updates_and_resolves();
   clears();
   maps();
   tiles();
   queries();
}
