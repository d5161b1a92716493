/* SPDX-License-Identifier: MIT */

/*
 * The state that state blocks cover. Each kind is an array of slots, so one piece of code sets,
 * gets, records, captures and applies them all.
 */

#pragma once

#include "runtime/d3d9/adapter.h"

#include <sys/queue.h>

#define API9_RENDER_STATES     (D3DRS_BLENDOPALPHA + 1)
#define API9_STAGES            8
#define API9_STAGE_STATES      (D3DTSS_CONSTANT + 1)
#define API9_PIXEL_SAMPLERS    16
#define API9_SAMPLERS          21 /* then the displacement map's, and four of the vertex stage */
#define API9_SAMPLER_STATES    (D3DSAMP_DMAPOFFSET + 1)
#define API9_TRANSFORMS        512
#define API9_CLIP_PLANES       8
#define API9_STREAMS           16
#define API9_HARDWARE_FLOATS   256
#define API9_SOFTWARE_FLOATS   8192
#define API9_PIXEL_FLOATS      224
#define API9_INTEGERS          16
#define API9_SOFTWARE_INTEGERS 2048

enum api9_kind {
   API9_RENDER_STATE,
   API9_STAGE_STATE,   /* stage * API9_STAGE_STATES + state */
   API9_SAMPLER_STATE, /* sampler * API9_SAMPLER_STATES + state */
   API9_TEXTURE,
   API9_PALETTE,
   API9_TRANSFORM,
   API9_MATERIAL,
   API9_LIGHT, /* has a slot for any index, as has the next */
   API9_LIGHT_ENABLE,
   API9_CLIP_PLANE,
   API9_VIEWPORT,
   API9_SCISSOR,
   API9_STREAM,
   API9_FREQUENCY,
   API9_INDICES,
   API9_DECLARATION,
   API9_PATCH_SEGMENTS,
   API9_VERTEX_SHADER,
   API9_PIXEL_SHADER,
   API9_VERTEX_FLOAT,
   API9_VERTEX_INTEGER,
   API9_VERTEX_BOOLEAN,
   API9_PIXEL_FLOAT,
   API9_PIXEL_INTEGER,
   API9_PIXEL_BOOLEAN,
   API9_KIND_COUNT,
};

struct api9_stream {
   struct api9_buffer *buffer;
   UINT offset_B, stride_B;
};

struct api9_light {
   DWORD index;
   D3DLIGHT9 properties;
   BOOL enabled;
   TAILQ_ENTRY(api9_light) link;
};

struct api9_state {
   DWORD render[API9_RENDER_STATES];
   DWORD stage[API9_STAGES][API9_STAGE_STATES];
   DWORD sampler[API9_SAMPLERS][API9_SAMPLER_STATES];
   struct api9_image *textures[API9_SAMPLERS];
   UINT palette;
   D3DMATRIX transforms[API9_TRANSFORMS];
   D3DMATERIAL9 material;
   TAILQ_HEAD(, api9_light) lights;
   void *light_tree; /* the same lights, for tsearch() */
   size_t light_count, enabled_light_count;
   float clip_planes[API9_CLIP_PLANES][4];
   D3DVIEWPORT9 viewport;
   RECT scissor;
   struct api9_stream streams[API9_STREAMS];
   UINT frequencies[API9_STREAMS];
   struct api9_buffer *indices;
   struct api9_declaration *declaration;
   float patch_segments;
   struct api9_shader *vertex_shader, *pixel_shader;
   int vertex_integers[API9_SOFTWARE_INTEGERS][4], pixel_integers[API9_INTEGERS][4];
   BOOL vertex_booleans[API9_SOFTWARE_INTEGERS], pixel_booleans[API9_INTEGERS];
   float pixel_floats[API9_PIXEL_FLOATS][4];
   float vertex_floats[API9_SOFTWARE_FLOATS][4];
};

/* Consecutive slots. */
struct api9_span {
   enum api9_kind kind;
   UINT first, count;
};

struct api9_device;

/* Gives the defaults, which are also those of a new device of the driver. */
void api9_state_init(struct api9_state *state);

/* The D3DSBT_ types, as bits, whose blocks hold a render state. */
unsigned api9_render_state_groups(UINT state);

size_t api9_kind_size_B(enum api9_kind kind);

/* The object that a value starts with and holds, if its kind has one. */
struct com_object *api9_value_object(enum api9_kind kind, const void *value);

/* NULL for a light that does not exist. */
void *api9_state_find(struct api9_device *device, enum api9_kind kind, UINT index);

/* Changes the device, even while a block is being recorded. Only shader constants come in spans of
 * more than one.
 */
HRESULT api9_state_write(struct api9_device *device, struct api9_span span, const void *values);

/* What a method does: changes the device, or the block being recorded. */
HRESULT api9_state_set(struct api9_device *device, struct api9_span span, const void *values);
HRESULT api9_state_get(struct api9_device *device, struct api9_span span, void *values);

/* The same for a slot that is only an object, which the program knows by its interface. */
HRESULT api9_state_set_object(struct api9_device *device, enum api9_kind kind, UINT index,
                              const void *iface);
HRESULT api9_state_get_object(struct api9_device *device, enum api9_kind kind, UINT index,
                              void *iface_out);

/* Tells the driver a slot's value again. */
HRESULT api9_state_send(struct api9_device *device, struct api9_span span);

/* The values are the slots' own. Gives the driver's result. */
HRESULT api9_state_send_values(struct api9_device *device, struct api9_span span,
                               const void *value);

/* What LightEnable gives a light that was never set. */
extern const D3DLIGHT9 api9_default_light;

struct api9_light *api9_light_find(const struct api9_state *state, DWORD index);

/* Of an index that has none yet. Says why it fails. */
bool api9_light_add(struct api9_device *device, DWORD index);
void api9_lights_remove(struct api9_device *device);

static inline struct api9_span
api9_slot(enum api9_kind kind, UINT index)
{
   return (struct api9_span){kind, index, 1};
}

/* Values for some of the slots. Later records win. */
struct api9_records {
   char *bytes;
   size_t size_B, capacity_B;
   bool incomplete; /* memory ran out */
};

void api9_records_add(struct api9_records *records, struct api9_span span, const void *values);
void api9_records_add_group(struct api9_records *records, struct api9_device *device,
                            D3DSTATEBLOCKTYPE type);
/* Goes on after a failure, and returns it. */
HRESULT api9_records_apply(const struct api9_records *records, struct api9_device *device);
void api9_records_clear(struct api9_records *records);
