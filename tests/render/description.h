/* SPDX-License-Identifier: MIT */

/*
 * A render test as plain data: a list of steps. Formats, states and flags have the numbers that the
 * case's version of Direct3D gives them, and state members have its names. No API's header is
 * needed.
 */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "render/report.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define MAX_TARGETS  8
#define MAX_ELEMENTS 32
#define MAX_STREAMS  4

enum api {
   API_D3D11 = 1 << 0,
   API_D3D9 = 1 << 1,
};

enum stage {
   STAGE_PS,
   STAGE_VS,
   STAGE_GS,
   STAGE_HS,
   STAGE_DS,
   STAGE_CS,
   STAGE_COUNT,
};

enum resource_kind {
   KIND_BUFFER,
   KIND_1D,
   KIND_2D,
   KIND_3D,
   KIND_CUBE,
};

/* This and the next have Direct3D 11's numbers. The parser sets each that a later step needs. */
enum bind {
   BIND_VERTICES = 0x1,
   BIND_INDICES = 0x2,
   BIND_CONSTANTS = 0x4,
   BIND_SHADER = 0x8,
   BIND_STREAM = 0x10,
   BIND_TARGET = 0x20,
   BIND_DEPTH = 0x40,
   BIND_UNORDERED = 0x80,
};

enum misc {
   MISC_GENERATE_MIPS = 0x1,
   MISC_CUBE = 0x4,
   MISC_INDIRECT = 0x10,
   MISC_RAW = 0x20,
   MISC_STRUCTURED = 0x40,
   MISC_CLAMP = 0x80,
   MISC_TILE_POOL = 0x20000,
   MISC_TILED = 0x40000,
};

struct block {
   uint32_t width, height, size_B;
   bool floats; /* every channel is a 32-bit float */
   bool bgra;   /* the order of a colour's bytes */
};

struct resource {
   const char *name;
   unsigned index; /* among the case's resources */
   enum resource_kind kind;
   uint32_t format; /* of a buffer: that of its indices, if it holds any */
   struct block block;
   uint32_t width, height, depth, levels, layers, samples; /* a buffer's width is in bytes */
   uint32_t quality, stride_B, bind, misc;
   uint8_t *data; /* every subresource in order, with no padding; or NULL */
};

enum view_flag {
   VIEW_RAW = 1 << 0,
   VIEW_APPEND = 1 << 1,
   VIEW_COUNTER = 1 << 2,
   VIEW_READ_ONLY_DEPTH = 1 << 3,
   VIEW_READ_ONLY_STENCIL = 1 << 4,
   VIEW_ARRAY = 1 << 5,
};

/* It has no kind, and serves wherever it is bound. A resource's own name is a view of it all. */
struct view {
   unsigned index; /* among the case's views */
   struct resource *resource;
   uint32_t format, flags;
   uint32_t level, levels;
   uint32_t first, count; /* a buffer's elements, an array's layers or a volume's slices */
};

struct query {
   unsigned index; /* among the case's queries */
   uint32_t type;
};

/* A DXBC container, or tokens for models 1 to 3. */
struct shader {
   const uint32_t *code;
   size_t size_B;
};

enum value_type {
   VALUE_U8,
   VALUE_U16,
   VALUE_WORD,
   VALUE_U64,
   VALUE_F32,
   VALUE_F64,
   VALUE_RGBA,
   VALUE_BGRA,
};

/* What a probe accepts. */
enum value_rule {
   RULE_EQUAL,
   RULE_ANY,
   RULE_NAN,
   RULE_AT_LEAST,
};

struct value {
   enum value_type type;
   enum value_rule rule;
   uint64_t bits;
};

struct values {
   const struct value *items;
   size_t count;
   const uint8_t *bytes;
   size_t size_B;
};

struct input_element {
   const char *semantic;
   uint32_t index, format, slot, offset_B, per_instance, rate;
};

struct output_element {
   const char *semantic; /* NULL for a gap */
   uint32_t index, count, start, slot, stream;
};

struct stencil_face {
   uint32_t StencilFailOp, StencilDepthFailOp, StencilPassOp, StencilFunc;
};

enum step_kind {
   STEP_RESOURCE,
   STEP_SHADER,
   STEP_TARGETS,
   STEP_VIEWPORT,
   STEP_SCISSOR,
   STEP_TOPOLOGY,
   STEP_INPUT_LAYOUT,
   STEP_VERTEX_BUFFER,
   STEP_INDEX_BUFFER,
   STEP_TEXTURE,
   STEP_DRAW,
   STEP_DRAW_INDEXED,
   STEP_CLEAR,
   STEP_UPDATE,
   STEP_BEGIN,
   STEP_END,

   /* Direct3D 11 */
   STEP_CONSTANT_BUFFER,
   STEP_UNORDERED,
   STEP_SAMPLER,
   STEP_RASTERIZER,
   STEP_DEPTH_STENCIL,
   STEP_BLEND,
   STEP_STREAM_OUTPUT,
   STEP_STREAM_TARGETS,
   STEP_PREDICATE,
   STEP_MIN_LOD,
   STEP_DRAW_AUTO,
   STEP_DRAW_INDIRECT,
   STEP_DRAW_INDEXED_INDIRECT,
   STEP_DISPATCH,
   STEP_DISPATCH_INDIRECT,
   STEP_CLEAR_DEPTH,
   STEP_CLEAR_RECT,
   STEP_CLEAR_UINT,
   STEP_CLEAR_FLOAT,
   STEP_RESOLVE,
   STEP_COPY,
   STEP_COPY_REGION,
   STEP_COPY_COUNT,
   STEP_MAP_TILES,
   STEP_COPY_TILES,
   STEP_BARRIER,
   STEP_GENERATE_MIPS,

   /* Direct3D 9 */
   STEP_RENDER_STATE,
   STEP_STAGE_STATE,
   STEP_SAMPLER_STATE,
   STEP_FLOAT_CONSTANTS,
   STEP_INT_CONSTANTS,
   STEP_BOOL_CONSTANTS,
   STEP_TRANSFORM,
   STEP_LIGHT,
   STEP_MATERIAL,
   STEP_CLIP_PLANE,
   STEP_STREAM_FREQUENCY,
   STEP_STRETCH,

   /* No back end sees these. */
   STEP_PROBE,
   STEP_PROBE_COUNT,
   STEP_PROBE_QUERY,
   STEP_HASH,
};

/* A null view, query or shader unbinds. */
struct step {
   enum step_kind kind;
   const struct place *place;
   struct step *next;
   struct values values; /* the step's constants, matrix, plane, texels or expectations */

   union {
      struct resource *resource;
      struct {
         uint32_t stage;
         const struct shader *code;
      } shader;
      struct {
         struct view *colors[MAX_TARGETS], *depth;
      } targets;
      /* The last of index + 1 viewports or rectangles. */
      struct {
         float x, y, width, height, MinDepth, MaxDepth;
         uint32_t index;
      } viewport;
      struct {
         uint32_t rect[4], index;
      } scissor;
      struct {
         uint32_t type;
      } topology;
      struct {
         const struct input_element *elements;
         unsigned count;
      } layout;
      /* Every step that binds one view or buffer. */
      struct {
         uint32_t stage, slot;
         struct view *view;
         uint32_t stride_B, offset_B, format, counter;
      } bind;
      struct {
         uint32_t count, first, base, instances, first_instance;
      } draw;
      struct {
         uint32_t groups[3];
      } dispatch;
      struct {
         struct view *buffer;
         uint32_t offset_B;
         struct view *counted;
      } indirect;
      /* Direct3D 9 has no view, and clears what is bound. An empty rectangle stands for all. */
      struct {
         struct view *view;
         uint32_t flags;
         float color[4], depth;
         uint32_t stencil, words[4], rect[4];
      } clear;
      /* An empty box or rectangle stands for all. A box is left, top, front, right, bottom, back.
       */
      struct {
         struct view *to, *from;
         uint32_t to_sub, from_sub, at[3], box[6], to_rect[4], from_rect[4], filter;
      } copy;
      struct {
         struct view *view;
         float lod;
      } mips;
      struct {
         struct view *view, *buffer;
         uint32_t offset, count, at[3], sub, flags;
      } tiles;
      struct {
         struct query *query;
         uint32_t value;
      } query;
      struct {
         uint32_t stage, slot, Filter, AddressU, AddressV, AddressW;
         float MipLODBias;
         uint32_t MaxAnisotropy, ComparisonFunc;
         float BorderColor[4], MinLOD, MaxLOD;
      } sampler;
      struct {
         uint32_t FillMode, CullMode, FrontCounterClockwise, DepthBias;
         float DepthBiasClamp, SlopeScaledDepthBias;
         uint32_t DepthClipEnable, ScissorEnable, MultisampleEnable, AntialiasedLineEnable;
         uint32_t ForcedSampleCount, ConservativeRaster;
      } rasterizer;
      struct {
         uint32_t DepthEnable, DepthWriteMask, DepthFunc;
         uint32_t StencilEnable, StencilReadMask, StencilWriteMask, StencilRef;
         struct stencil_face FrontFace, BackFace;
      } depth_stencil;
      /* Target 0 sets every target. A later one changes only that, and keeps the first line's. */
      struct {
         uint32_t target, AlphaToCoverageEnable, SampleMask;
         float BlendFactor[4];
         uint32_t BlendEnable, LogicOpEnable, SrcBlend, DestBlend, BlendOp;
         uint32_t SrcBlendAlpha, DestBlendAlpha, BlendOpAlpha, LogicOp, RenderTargetWriteMask;
      } blend;
      /* It takes the geometry shader's place. The shader is the last before the rasterizer. */
      struct {
         const struct shader *shader;
         const struct output_element *elements;
         unsigned count;
         uint32_t strides_B[MAX_STREAMS], rasterized;
      } stream_output;
      struct {
         struct view *buffers[MAX_STREAMS];
         uint32_t offsets_B[MAX_STREAMS];
      } stream_targets;
      /* The index is of a stage, sampler, register, matrix, plane or stream. */
      struct {
         uint32_t stage, index, name, value;
      } state;
      struct {
         uint32_t index, enable, Type;
         float Diffuse[4], Specular[4], Ambient[4], Position[3], Direction[3];
         float Range, Falloff, Attenuation0, Attenuation1, Attenuation2, Theta, Phi;
      } light;
      struct {
         float Diffuse[4], Ambient[4], Specular[4], Emissive[4], Power;
      } material;
      struct {
         struct view *view;
         struct query *query;
         uint32_t at[3], size[2], sub, count;
         float within, relative;
      } probe;
   };
};

struct description {
   enum api api;
   uint32_t level; /* Direct3D 11's feature level */
   bool extended;  /* Direct3D 9Ex */
   unsigned resource_count, view_count, query_count;
   struct step *steps;
};

/* One subresource, with no padding. They count through a layer's levels first. */
struct extent {
   uint32_t level, layer;
   uint32_t columns, rows, slices; /* of blocks */
   size_t row_B, slice_B, size_B;
   size_t offset_B; /* in the resource's data */
};

/* The one after the last has the size of all the data as its offset. */
struct extent resource_extent(const struct resource *resource, uint32_t subresource);

/* Copies a subresource between two layouts. */
void extent_copy(const struct extent *extent, void *to, size_t to_row_B, size_t to_slice_B,
                 const void *from, size_t from_row_B, size_t from_slice_B);

/* From the table of formats, which tests/format checks against Gallium's and the reference's. */
struct block format_block(enum api api, uint32_t code);
