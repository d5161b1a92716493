/* SPDX-License-Identifier: MIT */
/* A device's state, as the arguments of the calls that set it last. Both APIs have this form. */
#pragma once

#include "inspect/values.h"
#include "util/u_dynarray.h"

#define SETTING_FIELDS 4

/* In the order of the bytecode's version token. */
enum stage {
   STAGE_PIXEL,
   STAGE_VERTEX,
   STAGE_GEOMETRY,
   STAGE_HULL,
   STAGE_DOMAIN,
   STAGE_COMPUTE,
   STAGE_COUNT,
};

enum group {
   /* There is one of these for each stage. */
   GROUP_SHADER,
   GROUP_CONSTANT_BUFFERS,
   GROUP_FLOATS,
   GROUP_INTEGERS,
   GROUP_BOOLEANS,
   GROUP_VIEWS,
   GROUP_SAMPLERS,
   GROUP_UNORDERED,

   GROUP_TOPOLOGY,
   GROUP_LAYOUT,
   GROUP_VERTEX_BUFFERS,
   GROUP_FREQUENCIES,
   GROUP_INDICES,
   GROUP_STREAM_OUTPUT,
   GROUP_TRANSFORMS,
   GROUP_MATERIAL,
   GROUP_LIGHTS,
   GROUP_LIGHT_SWITCHES,
   GROUP_CLIP_PLANES,
   GROUP_RASTERIZER,
   GROUP_VIEWPORTS,
   GROUP_DEPTH_RANGE,
   GROUP_W_RANGE,
   GROUP_SCISSORS,
   GROUP_TEXTURES,     /* by settings_sampler_slot() */
   GROUP_STAGE_STATES, /* by that times STAGE_STATE_COUNT, plus the state */
   GROUP_KERNEL,
   GROUP_RENDER_STATES, /* and after them the SWITCH_ ones */
   GROUP_DEPTH_STENCIL,
   GROUP_BLEND,
   GROUP_TARGETS,
   GROUP_DEPTH,
   GROUP_PREDICATE,
   GROUP_COUNT,
};

#define GROUP_FIRST_SHARED GROUP_TOPOLOGY

/* Vendors' switches travel in another state's value, and have slots of their own here. */
#define STAGE_STATE_COUNT        36
#define SWITCH_FETCH4            35
#define RENDER_STATE_COUNT       256
#define SWITCH_ALPHA_TO_COVERAGE 255

struct group_info {
   const char *name;
   const char *slot_prefix; /* NULL if the group has one slot */
   const char *fields[SETTING_FIELDS];
};

extern const struct group_info group_infos[GROUP_COUNT];

struct setting {
   uint64_t call; /* 0 if it was never set, as the first call opens an adapter */
   struct value *fields[SETTING_FIELDS];
};

struct settings {
   struct util_dynarray slots[GROUP_COUNT][STAGE_COUNT];
};

struct settings_rule;

/* NULL for a call that sets nothing. */
const struct settings_rule *settings_rule_find(const struct schema_call *call);
bool settings_apply(struct settings *settings, const struct settings_rule *rule, struct call *call,
                    struct error *error);
/* For Direct3D 9's MultiplyTransform. */
bool settings_multiply(struct settings *settings, const struct call *call, struct error *error);
void settings_finish(struct settings *settings);

/* Direct3D 9's sixteen pixel samplers, four for vertices, and the displacement map's. */
unsigned settings_sampler_slot(uint32_t stage);

/* The stage is 0 for the groups that all share. */
static inline unsigned
settings_count(const struct settings *settings, enum group group, enum stage stage)
{
   return util_dynarray_num_elements(&settings->slots[group][stage], struct setting);
}

/* Never NULL. */
const struct setting *settings_get(const struct settings *settings, enum group group,
                                   enum stage stage, unsigned slot);
