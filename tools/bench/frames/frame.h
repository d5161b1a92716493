/* SPDX-License-Identifier: MIT */

/*
 * A Direct3D 11 program's usual steps. A process has one such program, so its state is global.
 * Whatever is made here lives until the job ends, and whatever fails ends the process.
 */

#pragma once

#define COBJMACROS
#define WIN32_LEAN_AND_MEAN
#include <d3d11.h>

#include "world.h"

struct frame_workload {
   void (*set_up)(void);
   void (*draw)(void);

   /* Optional, and not timed: puts a result that is elsewhere into the target. */
   void (*show)(void);

   /* Optional, and not timed: makes the next frame need code that no earlier one did. */
   void (*renew)(unsigned frame);
};

/* A square texture, with the views that its bind flags allow. */
struct surface {
   ID3D11Resource *texture;
   ID3D11RenderTargetView *target;
   ID3D11DepthStencilView *depth;
   ID3D11ShaderResourceView *view;
   ID3D11UnorderedAccessView *unordered;
   unsigned size_px;
};

struct program {
   ID3D11InputLayout *layout;
   ID3D11VertexShader *vertex;
   ID3D11PixelShader *pixel;
};

struct mesh {
   ID3D11Buffer *vertices, *indices;
   unsigned index_count;
};

/* For vs_flat. */
struct flat_vertex {
   float position_px[2], texcoord[2];
   uint32_t colour;
};

/* The target and the depth buffer start bound, with world_view in cb0 and a trilinear s0. */
extern struct frame {
   ID3D11Device *device;
   ID3D11DeviceContext *context;
   struct surface target, depth;

   /* NULL without a window system. */
   HWND window;
} frame;

#define COUNT(array) (sizeof(array) / sizeof(*(array)))

#define CALL(object, method, ...)  (object)->lpVtbl->method(object, ##__VA_ARGS__)
#define CHECK(object, method, ...) frame_check(CALL(object, method, ##__VA_ARGS__), #method)
#define DO(...)                    CALL(frame.context, __VA_ARGS__)

/* Calls a method of the device whose last parameter gets a new object. */
#define CREATE(...)                                     \
   ({                                                   \
      void *made_;                                      \
      CHECK(frame.device, __VA_ARGS__, (void *)&made_); \
      frame_keep(made_);                                \
   })

#define RGBA8   DXGI_FORMAT_R8G8B8A8_UNORM
#define RGBA16F DXGI_FORMAT_R16G16B16A16_FLOAT

void frame_check(HRESULT result, const char *call);
void *frame_keep(void *object);
void frame_release_all(void);

/* A contender's start, for a struct frame_workload. */
struct job *frame_start(const void *workload, struct error *error);

/* Depth formats get a depth view, and R32_TYPELESS is D32_FLOAT that a shader can read. */
struct surface frame_surface(unsigned size_px, DXGI_FORMAT format, unsigned samples);
struct surface frame_surface_from(const D3D11_TEXTURE2D_DESC *desc,
                                  const D3D11_SUBRESOURCE_DATA *data);

/* An immutable texture of world_texels(). */
struct surface frame_texture(unsigned size_px);

/* Without data, a buffer is dynamic. */
ID3D11Buffer *frame_buffer(UINT bind, size_t size_B, const void *data);
struct mesh frame_mesh(struct world_mesh mesh);

/* The text of shaders/NAME.txt, and a container made from text. The caller frees both. */
char *frame_shader_text(const char *name);
void *frame_assemble(const char *text, size_t *size_B);

/* The stage is that of the name's prefix. */
void *frame_shader(const char *name);
struct program frame_program(const char *vertex_shader, const char *pixel_shader);

ID3D11BlendState *frame_blend(D3D11_BLEND source, D3D11_BLEND destination);
void frame_set_sampler(D3D11_FILTER filter, D3D11_TEXTURE_ADDRESS_MODE address);

void frame_use(const struct program *program);

/* Either may be NULL. Also sets the viewport, and unbinds the pixel shader's textures. */
void frame_bind(const struct surface *target, const struct surface *depth);
void frame_clear(const struct surface *target, const struct surface *depth);

/* Writes cb1, of at most a struct world_object, by discarding. */
void frame_set_constants(const void *data, size_t size_B);

void frame_bind_mesh(const struct mesh *mesh);
void frame_draw_object(const struct mesh *mesh, const struct world_object *object);

/* Covers the viewport with a program whose vertex shader is vs_screen. cb1 gets 8 floats. */
void frame_draw_screen(const struct program *program, ID3D11ShaderResourceView *view,
                       const float constants[8]);

/* Stretches a texture, times a scale, over one of side x side cells of the target. */
void frame_show(const struct surface *surface, float scale, unsigned cell, unsigned side);
