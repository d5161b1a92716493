/* SPDX-License-Identifier: MIT */

/*
 * The mistakes of a Direct3D 9 draw, found from a description of it. The runtime describes its
 * device, and the inspector a trace, so both say the same. Descriptions are not trusted.
 */

#pragma once

#include <stdarg.h>
#include <stddef.h>

#include "message/finding.h"

#define CHECK9_STREAMS        16
#define CHECK9_TARGETS        4
#define CHECK9_STAGES         8
#define CHECK9_SAMPLERS       16
#define CHECK9_REGISTERS      16
#define CHECK9_RENDER_STATES  210
#define CHECK9_STAGE_STATES   33
#define CHECK9_SAMPLER_STATES 14

/* Samplers are numbered as in the runtime: the pixels', the displacement map's, the vertices'. */
#define CHECK9_FIRST_VERTEX_SAMPLER 17
#define CHECK9_ALL_SAMPLERS         21

enum check9_id {
#define ID(name, category, severity) CHECK9_##name,
#include "message/ids_d3d9.h"
#undef ID
   CHECK9_IDS,
};

/* Each lacks its call, object and text. */
extern const struct finding check9_findings[CHECK9_IDS];

struct check9_sink {
   /* The finding has its text. The object is one of the description's, or NULL. */
   void (*take)(void *user, struct finding *finding, const void *object);
   void *user;
};

void check9_report(const struct check9_sink *sink, enum check9_id id, const void *object,
                   const char *format, ...) __attribute__((cold, format(printf, 4, 5)));
void check9_report_v(const struct check9_sink *sink, enum check9_id id, const void *object,
                     const char *format, va_list arguments) __attribute__((format(printf, 4, 0)));

/* Numbered as in a sampler's declaration. */
enum check9_type {
   CHECK9_2D = 2,
   CHECK9_CUBE,
   CHECK9_VOLUME,
};

/* A semantic is a usage times 16, plus its index. */
struct check9_semantics {
   uint8_t count;
   uint8_t semantics[2 * CHECK9_REGISTERS];
};

struct check9_shader {
   uint8_t major;
   struct check9_semantics inputs, outputs; /* that its code names; no inputs for ps_1_x */
   uint16_t samplers;                       /* a mask of those that are read outside any branch */
   uint8_t types[CHECK9_SAMPLERS];          /* enum check9_type, or 0 for any */
};

/* Stops at what it cannot decode. */
void check9_shader_init(struct check9_shader *shader, const uint32_t *tokens, size_t count);

/* A buffer, a texture or a target. Without an object, nothing is bound and the rest is unset. */
struct check9_resource {
   const void *object;
   const void *whole; /* the same for all the surfaces of a texture */
   uint32_t format;
   uint32_t width, height; /* a buffer's width is in bytes */
   uint8_t samples, level, levels, type;
   bool is_locked, is_in_system_memory;
};

struct check9_stream {
   struct check9_resource buffer;
   uint32_t offset_B, stride_B, frequency;
   bool is_user_memory;
};

struct check9_element {
   uint16_t stream, offset_B;
   uint8_t type, method, usage, usage_index;
};

/* Asked only for what the draw reads. */
struct check9_bindings {
   struct check9_stream (*stream)(const void *device, unsigned index);
   struct check9_resource (*texture)(const void *device, unsigned sampler);
   struct check9_resource (*target)(const void *device, unsigned index); /* then the depth buffer */
};

struct check9_draw {
   const struct check9_bindings *bindings;
   const void *device;

   /* Without indices, the draw starts at base_vertex. A patch has no primitives. */
   uint32_t primitive_type, primitive_count;
   int64_t base_vertex;
   uint32_t min_index, vertex_count, first_index;

   bool is_indexed;
   uint32_t index_size_B;               /* 0 if there are no indices */
   struct check9_resource index_buffer; /* none for the program's memory */
   const void *indices;                 /* all of them, or NULL if they are not known */

   const struct check9_element *elements;
   unsigned element_count;
   const struct check9_shader *vertex_shader, *pixel_shader;

   /* By the API's numbers. */
   const uint32_t *render;
   const uint32_t (*stages)[CHECK9_STAGE_STATES];
   const uint32_t (*samplers)[CHECK9_SAMPLER_STATES];
   uint32_t viewport[4]; /* x, y, width, height */
};

void check9_draw(const struct check9_sink *sink, const struct check9_draw *draw);

/* States go by the API's numbers. */
enum check9_state_kind {
   CHECK9_RENDER_STATE,
   CHECK9_STAGE_STATE,
   CHECK9_SAMPLER_STATE,
};

bool check9_state_exists(enum check9_state_kind kind, uint32_t state);
void check9_state_value(const struct check9_sink *sink, enum check9_state_kind kind, uint32_t state,
                        uint32_t value);

void check9_clear(const struct check9_sink *sink, uint32_t flags,
                  const struct check9_resource *depth);

/* Between the files of this folder. */
void check9_vertices(const struct check9_sink *sink, const struct check9_draw *draw);
void check9_pixels(const struct check9_sink *sink, const struct check9_draw *draw);
const struct check9_element *check9_find_element(const struct check9_draw *draw, uint8_t semantic);
const char *check9_usage_name(uint8_t semantic);
bool check9_has_semantic(const struct check9_semantics *list, uint8_t semantic);
