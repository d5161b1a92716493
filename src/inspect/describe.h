/* SPDX-License-Identifier: MIT */
/* Calls, objects and state as models (model.h). */
#pragma once

#include "inspect/inspector.h"
#include "inspect/model.h"

enum describe_flag {
   DESCRIBE_CODE = 1 << 0,   /* shaders' listings */
   DESCRIBE_HASHES = 1 << 1, /* of the contents of resources that are only read */
   DESCRIBE_FEW = 1 << 2,    /* only the first vectors of a long constant buffer */
};

/* The call in hand: "call", "name", and its "arguments", in which an object is its label. */
void describe_call(const struct inspector *inspector, json_object *model);
/* The events that are open, joined by " > ", and the last marker, if there are any. */
void describe_events(const struct inspector *inspector, json_object *model);
/* "@7", with the name if it has one. */
void describe_label(json_object *parent, const char *key, const struct item *item);
/* Adds its members to the model. A view has those of its resource under "resource". */
void describe_item(const struct inspector *inspector, json_object *model, struct item *item,
                   unsigned flags);
/* An argument, with the objects that it names in full. */
void describe_value(const struct inspector *inspector, json_object *parent, const char *key,
                    const struct value *value, unsigned flags);
/* Adds a record for each resource to the array. */
void describe_resources(const struct inspector *inspector, json_object *array);

/*
 * All that is set on the device of the call in hand. A draw or a dispatch has only the stages that
 * it runs, and the slots that their shaders name. Constant buffers have values if it is live.
 */
void describe_state(const struct inspector *inspector, json_object *model, unsigned flags);
/* One group of it. */
void describe_group(const struct inspector *inspector, json_object *model, enum group group,
                    enum stage stage, unsigned flags);
/* The named constants of a stage's shader, with their registers and values, as "variables". */
void describe_variables(const struct inspector *inspector, json_object *model, enum stage stage);
/* The slots that a stage's shader reads though nothing is bound there, as "empty_slots". */
void describe_empty_slots(const struct inspector *inspector, json_object *model, enum stage stage);
/* What the shader calls a slot of the group, as "variable". */
void describe_binding(const struct inspector *inspector, json_object *model, enum group group,
                      enum stage stage, unsigned slot);
/* Whether the call in hand may read the slot. */
bool describe_is_used(const struct inspector *inspector, enum group group, enum stage stage,
                      unsigned slot);

/* Direct3D 9's states, by name and with the names of their values. */
void describe_d3d9_state(json_object *model, enum group group, unsigned state, uint32_t value);
/* Whether the value is among those that the state can have. */
bool describe_d3d9_is_valid(enum group group, unsigned state, uint32_t value);
const char *describe_d3d9_name(enum group group, unsigned state);

/* D3DDECLUSAGE and D3DDECLTYPE */
extern const struct name describe_usages[], describe_element_types[];
/* The two APIs and the reference give these the same numbers. */
extern const struct name describe_comparisons[], describe_factors[], describe_blend_ops[],
   describe_stencil_ops[], describe_addresses[];
