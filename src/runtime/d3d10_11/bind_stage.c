/* SPDX-License-Identifier: MIT */

/* What each shader stage has bound. */

#include "runtime/d3d10_11/context.h"

#include "runtime/d3d10_11/level.h"

#define MAX_CONSTANTS D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT

static void
set_shader(struct d3d11_context *context, enum d3d11_stage stage, void *shader,
           void *const *instances, UINT count)
{
   struct d3d11_stage_bindings *bound = &context->bound.stages[stage];
   COM_LOCKED(&context->lock);

   if (!d3d11_check_slots("SetShader", 0, count, D3D11_SHADER_MAX_INTERFACES, instances))
      return;
   if (!d3d11_bind(&bound->shader, com_object_of(shader)) && !count && !bound->instance_count)
      return;

   for (UINT i = 0; i < count || i < bound->instance_count; i++)
      d3d11_bind(&bound->instances[i], i < count ? com_object_of(instances[i]) : NULL);
   bound->instance_count = count;
   d3d11_emit_shader(context, stage);
}

static void
get_shader(const struct d3d11_port *port, enum d3d11_stage stage, void **shader, void **instances,
           UINT *count)
{
   const struct d3d11_stage_bindings *bound = &port->context->bound.stages[stage];
   COM_LOCKED(&port->context->lock);

   if (shader)
      *shader = d3d11_child_give(port, bound->shader);
   if (count) {
      D3D11_GIVE_SLOTS(port, bound->instances, 0, *count, instances);
      *count = bound->instance_count;
   }
}

static bool
check_windows(UINT count, const UINT *firsts, const UINT *counts)
{
   bool valid = !firsts == !counts;

   for (UINT i = 0; valid && firsts && i < count; i++)
      valid = firsts[i] % 16 == 0 && counts[i] % 16 == 0 && counts[i] <= MAX_CONSTANTS;
   if (!valid)
      com_reject(
         E_INVALIDARG, "SetConstantBuffers1",
         "first constants and counts come together, in multiples of 16, and count 4096 at most");
   return valid;
}

static void
set_constants(struct d3d11_context *context, enum d3d11_stage stage, UINT first, UINT count,
              void *const *buffers, const UINT *firsts, const UINT *counts)
{
   struct d3d11_stage_bindings *bound = &context->bound.stages[stage];
   bool changed = false;
   COM_LOCKED(&context->lock);

   if (!d3d11_check_slots("SetConstantBuffers", first, count, D3D11_CONSTANT_SLOTS, buffers) ||
       !check_windows(count, firsts, counts))
      return;

   for (UINT i = 0, slot = first; i < count; i++, slot++) {
      const UINT start = firsts ? firsts[i] : 0, length = counts ? counts[i] : MAX_CONSTANTS;

      changed |= d3d11_bind(&bound->constants[slot], com_object_of(buffers[i]));
      changed |= bound->first_constants[slot] != start || bound->constant_counts[slot] != length;
      bound->first_constants[slot] = start;
      bound->constant_counts[slot] = length;
   }
   if (changed)
      d3d11_emit_constants(context, stage, first, count);
}

static void
get_constants(const struct d3d11_port *port, enum d3d11_stage stage, UINT first, UINT count,
              void **buffers, UINT *firsts, UINT *counts)
{
   const struct d3d11_stage_bindings *bound = &port->context->bound.stages[stage];
   COM_LOCKED(&port->context->lock);

   D3D11_GIVE_SLOTS(port, bound->constants, first, count, buffers);
   D3D11_COPY_SLOTS(bound->first_constants, first, count, firsts);
   D3D11_COPY_SLOTS(bound->constant_counts, first, count, counts);
}

static void
set_samplers(struct d3d11_context *context, enum d3d11_stage stage, UINT first, UINT count,
             void *const *samplers)
{
   bool changed = false;
   COM_LOCKED(&context->lock);

   if (!d3d11_check_slots("SetSamplers", first, count, D3D11_SAMPLER_SLOTS, samplers))
      return;

   for (UINT i = 0; i < count; i++)
      changed |=
         d3d11_bind(&context->bound.stages[stage].samplers[first + i], com_object_of(samplers[i]));
   if (changed)
      d3d11_emit_samplers(context, stage, first, count);
}

static void
set_views(struct d3d11_context *context, enum d3d11_stage stage, UINT first, UINT count,
          void *const *views)
{
   struct d3d11_stage_bindings *bound = &context->bound.stages[stage];
   bool changed = false;
   COM_LOCKED(&context->lock);

   if (!d3d11_check_slots("SetShaderResources", first, count, D3D11_VIEW_SLOTS, views))
      return;

   for (UINT i = 0, slot = first; i < count; i++, slot++) {
      struct d3d11_view *view = com_object_of(views[i]);

      if (view && d3d11_is_output(&context->bound, &view->range)) {
         com_reject(E_INVALIDARG, "SetShaderResources",
                    "slot %u stays empty, since its resource is bound as an output", slot);
         view = NULL;
      }
      if (view && !bound->views[slot] && !d3d11_level_allows_view(context, stage))
         view = NULL;
      if (view && slot >= bound->views_end)
         bound->views_end = slot + 1;
      changed |= d3d11_bind(&bound->views[slot], view);
   }
   if (changed)
      d3d11_emit_views(context, stage, first, count);
}

#define DEFINE_STAGE(S)                                                                           \
   static void WINAPI S##SetShader(struct d3d11_port *port, void *shader, void *const *instances, \
                                   UINT count)                                                    \
   {                                                                                              \
      set_shader(port->context, D3D11_STAGE_##S, shader, instances, count);                       \
   }                                                                                              \
   static void WINAPI S##GetShader(struct d3d11_port *port, void **shader, void **instances,      \
                                   UINT *count)                                                   \
   {                                                                                              \
      get_shader(port, D3D11_STAGE_##S, shader, instances, count);                                \
   }                                                                                              \
   static void WINAPI S##SetConstantBuffers(struct d3d11_port *port, UINT first, UINT count,      \
                                            void *const *buffers)                                 \
   {                                                                                              \
      set_constants(port->context, D3D11_STAGE_##S, first, count, buffers, NULL, NULL);           \
   }                                                                                              \
   static void WINAPI S##SetConstantBuffers1(struct d3d11_port *port, UINT first, UINT count,     \
                                             void *const *buffers, const UINT *firsts,            \
                                             const UINT *counts)                                  \
   {                                                                                              \
      set_constants(port->context, D3D11_STAGE_##S, first, count, buffers, firsts, counts);       \
   }                                                                                              \
   static void WINAPI S##GetConstantBuffers(struct d3d11_port *port, UINT first, UINT count,      \
                                            void **buffers)                                       \
   {                                                                                              \
      get_constants(port, D3D11_STAGE_##S, first, count, buffers, NULL, NULL);                    \
   }                                                                                              \
   static void WINAPI S##GetConstantBuffers1(struct d3d11_port *port, UINT first, UINT count,     \
                                             void **buffers, UINT *firsts, UINT *counts)          \
   {                                                                                              \
      get_constants(port, D3D11_STAGE_##S, first, count, buffers, firsts, counts);                \
   }                                                                                              \
   static void WINAPI S##SetSamplers(struct d3d11_port *port, UINT first, UINT count,             \
                                     void *const *samplers)                                       \
   {                                                                                              \
      set_samplers(port->context, D3D11_STAGE_##S, first, count, samplers);                       \
   }                                                                                              \
   static void WINAPI S##GetSamplers(struct d3d11_port *port, UINT first, UINT count,             \
                                     void **samplers)                                             \
   {                                                                                              \
      COM_LOCKED(&port->context->lock);                                                           \
      D3D11_GIVE_SLOTS(port, port->context->bound.stages[D3D11_STAGE_##S].samplers, first, count, \
                       samplers);                                                                 \
   }                                                                                              \
   static void WINAPI S##SetShaderResources(struct d3d11_port *port, UINT first, UINT count,      \
                                            void *const *views)                                   \
   {                                                                                              \
      set_views(port->context, D3D11_STAGE_##S, first, count, views);                             \
   }                                                                                              \
   static void WINAPI S##GetShaderResources(struct d3d11_port *port, UINT first, UINT count,      \
                                            void **views)                                         \
   {                                                                                              \
      COM_LOCKED(&port->context->lock);                                                           \
      D3D11_GIVE_SLOTS(port, port->context->bound.stages[D3D11_STAGE_##S].views, first, count,    \
                       views);                                                                    \
   }

DEFINE_STAGE(VS)
DEFINE_STAGE(HS)
DEFINE_STAGE(DS)
DEFINE_STAGE(GS)
DEFINE_STAGE(PS)
DEFINE_STAGE(CS)

/* ADD is D3D11_BOTH for the stages that Direct3D 10 has. */
#define ADD_STAGE(S, ADD)                      \
   D3D11_ADD(context, S##SetShader);           \
   D3D11_ADD(context, S##GetShader);           \
   D3D11_ADD(context, S##SetConstantBuffers1); \
   D3D11_ADD(context, S##GetConstantBuffers1); \
   ADD(context, S##SetConstantBuffers);        \
   ADD(context, S##GetConstantBuffers);        \
   ADD(context, S##SetSamplers);               \
   ADD(context, S##GetSamplers);               \
   ADD(context, S##SetShaderResources);        \
   ADD(context, S##GetShaderResources)

ADD_STAGE(VS, D3D11_BOTH);
ADD_STAGE(GS, D3D11_BOTH);
ADD_STAGE(PS, D3D11_BOTH);
ADD_STAGE(HS, D3D11_ADD);
ADD_STAGE(DS, D3D11_ADD);
ADD_STAGE(CS, D3D11_ADD);
