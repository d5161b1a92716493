/* SPDX-License-Identifier: MIT */

/*
 * The statement after TWINS runs twice, on a device with the layer and with nothing bound. At first
 * it is right, and must be silent. Then it is wrong, and must give the named messages and no other.
 */

#pragma once

#include "support/api10_11.h"

#include <dxgidebug.h>

#define TWINS(...) for (twins_begin(HERE, __VA_ARGS__); twins_next();)

extern bool wrong;

#define OR(right, mistake) (wrong ? (mistake) : (right))

/* The format gives names with spaces between them. */
void twins_begin(const char *file, int line, const char *format, ...)
   __attribute__((format(printf, 3, 4)));
bool twins_next(void);

extern ID3D11Device5 *device;
extern ID3D11DeviceContext4 *context;
extern IDXGIInfoQueue *dxgi_queue;
extern IDXGIDebug1 *dxgi_debug;

#define DEV(...) CALL(device, __VA_ARGS__)
#define CTX(...) CALL(context, __VA_ARGS__)

/* Switches those to a device of the level, or for 0 to Direct3D 10's. A twin starts at 11_1. */
void use_level(D3D_FEATURE_LEVEL level);

#define LEVEL(name)          D3D_FEATURE_LEVEL_##name
#define NEEDS(enough, short) use_level(OR(LEVEL(enough), LEVEL(short)))

/* Calls a method whose last parameter gets an object, and keeps that. NULL if it failed. */
#define MAKE_WITH(object, ...)                                      \
   ({                                                               \
      void *made_ = NULL;                                           \
      const HRESULT r_ = CALL(object, __VA_ARGS__, (void *)&made_); \
      assert_true(wrong || r_ == S_OK);                             \
      made_ ? keep(made_) : NULL;                                   \
   })
#define MAKE(...)        MAKE_WITH(device, __VA_ARGS__)
#define AS(Type, object) ((Type *)keep(rig_query(object, &IID_##Type)))
#define LIST(...)        ((void *)(void *[]){__VA_ARGS__})
#define UINTS(...)       ((const UINT[]){__VA_ARGS__})
#define FLOATS(...)      ((const FLOAT[4]){__VA_ARGS__})
#define FORMAT(name)     DXGI_FORMAT_##name
#define BIND(name)       D3D11_BIND_##name
#define MISC(name)       D3D11_RESOURCE_MISC_##name
#define TOPOLOGY(name)   D3D11_PRIMITIVE_TOPOLOGY_##name

#define READ  D3D11_CPU_ACCESS_READ
#define WRITE D3D11_CPU_ACCESS_WRITE

#define DYNAMIC .usage = D3D11_USAGE_DYNAMIC, .cpu = WRITE
#define STAGING .usage = D3D11_USAGE_STAGING, .cpu = READ | WRITE

/* What is 0 takes a default: 256 bytes or 16 texels of RGBA8 a side, and one of all else. */
struct shape {
   D3D11_RESOURCE_DIMENSION dimension;
   UINT bind, side, levels, layers, samples, stride_B, usage, cpu, misc, format;
   const D3D11_SUBRESOURCE_DATA *data;
};

void *make_resource(struct shape shape);

#define RESOURCE(...) make_resource((struct shape){__VA_ARGS__})
#define BUFFER(...)   RESOURCE(D3D11_RESOURCE_DIMENSION_BUFFER, __VA_ARGS__)
#define TEXTURE(...)  RESOURCE(D3D11_RESOURCE_DIMENSION_TEXTURE2D, __VA_ARGS__)
#define VOLUME(...)   RESOURCE(D3D11_RESOURCE_DIMENSION_TEXTURE3D, __VA_ARGS__)

/* The words are those of the description: its format, its dimension and so on. NULL is the default.
 */
#define WORDS(...)           ((const void *)(const UINT[8]){__VA_ARGS__})
#define SRV(resource, words) MAKE(CreateShaderResourceView, resource, words)
#define RTV(resource, words) MAKE(CreateRenderTargetView, resource, words)
#define DSV(resource, words) MAKE(CreateDepthStencilView, resource, words)
#define UAV(resource, words) MAKE(CreateUnorderedAccessView, resource, words)

#define TARGET(...) RTV(TEXTURE(BIND(RENDER_TARGET), __VA_ARGS__), NULL)
#define DEPTH(...) \
   DSV(TEXTURE(BIND(DEPTH_STENCIL), .format = FORMAT(D24_UNORM_S8_UINT), __VA_ARGS__), NULL)

/* A container, from a listing whose lines may end with semicolons. It lasts as long as the twin. */
struct code {
   const void *data;
   size_t size_B;
};

struct code assemble(const char *format, ...) __attribute__((format(printf, 1, 2)));

enum stage {
   VS,
   HS,
   DS,
   GS,
   PS,
   CS,
   STAGES
};

extern const char *const stage_names[STAGES];

struct code stage_code(enum stage stage, const char *declarations, const char *instructions);
void *make_shader(enum stage stage, struct code code, void *linkage);
void bind_shader(enum stage stage, struct code code);

#define SHADER(stage, declarations, instructions) \
   bind_shader(stage, stage_code(stage, declarations, instructions))

/* Calls the stage's method of that name. */
#define ON_STAGE(stage, name, ...)                                                     \
   ((__typeof__(context->lpVtbl->VS##name)[]){                                         \
      context->lpVtbl->VS##name, context->lpVtbl->HS##name, context->lpVtbl->DS##name, \
      context->lpVtbl->GS##name, context->lpVtbl->PS##name,                            \
      context->lpVtbl->CS##name})[stage](context, __VA_ARGS__)

/* All that a draw needs at any level: eight-byte vertices, and 128 indices that are 0. */
void bind_pipeline(void);

void *make_sampler(D3D11_FILTER filter);
void *make_query(D3D11_QUERY type);
void *make_deferred(void);
void *make_chain(DXGI_SWAP_EFFECT effect, UINT flags);
void *make_layout(const D3D11_INPUT_ELEMENT_DESC *elements, UINT count);
D3D11_SAMPLER_DESC plain_sampler(void);
D3D11_BLEND_DESC1 plain_blend(void);
D3D11_RASTERIZER_DESC1 plain_rasterizer(void);

void *map(void *resource, D3D11_MAP type);

/* Each file's cases. */
void accesses(void **state);
void binding(void **state);
void creating(void **state);
void creating_shaders(void **state);
void drawing(void **state);
void low_levels(void **state);
void objects(void **state);
void swap_chains(void **state);
void transfers(void **state);
