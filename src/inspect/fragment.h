/* SPDX-License-Identifier: MIT */
/* What the reference does at one sample of one pixel, for the draw in hand. */
#pragma once

#include <stdatomic.h>

#include "inspect/describe.h"
#include "inspect/rerun.h"
#include "inspect/texel.h"

#define FRAGMENT_NEAR_WORDS 1024

/* The primitives that the driver has near the pixel. Numbers share bits. */
struct near_primitives {
   atomic_bool any;
   _Atomic uint32_t last; /* the greatest of their numbers */
   _Atomic uint64_t words[FRAGMENT_NEAR_WORDS];
};

static inline unsigned
fragment_near_bit(uint32_t primitive, uint32_t instance)
{
   return (primitive + instance * 40503u) % (64 * FRAGMENT_NEAR_WORDS);
}

struct fragment_request {
   const char *path;
   unsigned x, y, sample;
   unsigned slot, layer;       /* of the target in question; the layer counts within its view */
   struct texel colour, depth; /* before the draw */
   const struct near_primitives *near; /* or NULL for all */
   bool wants_detail, wants_steps;
};

/* The models may be NULL. */
struct fragment_result {
   json_object *list; /* a record for each fragment */
   /* Of the last that wrote the target or, if none did, of the last: up to its inputs, and after.
    */
   json_object *start, *detail;
   bool has_written;
   struct reference_word colour[4], depth[4]; /* the cells after the draw */
};

/* The result starts as zeros. */
bool fragment_follow(struct rerun *rerun, const struct fragment_request *request,
                     struct fragment_result *result, struct error *error);
/* Puts the models, and leaves zeros. */
void fragment_forget(struct fragment_result *result);

/* Adds the "result" of a step of the kind REFERENCE_STEP_FRAGMENT, and returns whether it wrote. */
bool fragment_judge(const struct rerun *rerun, const struct reference_step *step, unsigned slot,
                    const struct reference_word depth_before[4], bool has_output, json_object *row);

void fragment_describe_words(json_object *parent, const char *key,
                             const struct reference_word *words, unsigned mask);
/* A step of the kind REFERENCE_STEP_SAMPLE or REFERENCE_STEP_LOAD. */
void fragment_describe_sample(const struct rerun *rerun, const char *path, json_object *model,
                              const struct reference_step *step);
/* Direct3D 9's fixed pipeline, which stands in for a pixel shader. */
void fragment_describe_stages(const struct reference_d3d9_state *state, json_object *model);
/* Direct3D 9's fog and alpha test, which come after any shader. */
void fragment_describe_finish(const struct reference_d3d9_state *state, json_object *model);
/* The tests and the blend of a step of the kind REFERENCE_STEP_FRAGMENT. */
void fragment_describe_merger(const struct inspector *inspector, json_object *model,
                              const struct reference_step *step, unsigned slot,
                              const struct reference_word before[4]);
