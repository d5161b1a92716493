/* SPDX-License-Identifier: MIT */

/*
 * What the DDI shows of the mistakes that the layer finds at a draw of Direct3D 10 or 11. It has
 * registers where the layer has semantics, and does not tell a texture from an array of one.
 */

#pragma once

#include "check/shader_facts.h"
#include "command/check/trace.h"

/* Whether the condition holds. If not, this reports the message. */
#define CHECK_ID(condition, id, ...) \
   tracer_pass((condition) || (tracer_report(tracer, id, __VA_ARGS__), false))
#define CHECK(condition, name, ...) CHECK_ID(condition, LAYER_ID_##name, __VA_ARGS__)
#define LABEL(item)                 tracer_label(tracer, item).text

static inline bool
tracer_pass(bool holds)
{
   return holds;
}

void tracer_report(struct tracer *tracer, enum layer_id id, const struct item *item,
                   const char *format, ...) __attribute__((format(printf, 4, 5)));

struct traced_shader {
   struct item *item;
   enum stage stage;

   /* The components of each register that it declares, but for the pipeline's own values. */
   uint8_t inputs[SHADER_REGISTERS], outputs[SHADER_REGISTERS];
   bool writes_position;

   struct layer_shader *facts;
};

/* Takes a view, a resource or NULL. */
void tracer_check_unmapped(struct tracer *tracer, struct item *item, bool is_dispatch);
void tracer_check_slots(struct tracer *tracer, const struct traced_shader *shader);
