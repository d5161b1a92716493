/* SPDX-License-Identifier: MIT */

#include "bridge/program/habits.h"

struct habit habits[SCHEMA_CALL_COUNT];

/* These return an HRESULT, but fail only for what the runtime has refused already. */
static const char batched[] =
   "d3d9.Set*State d3d9.Set*Const* d3d9.SetPixelShader d3d9.SetVertexShader* d3d9.SetTexture "
   "d3d9.SetStreamSource* d3d9.SetIndices* d3d9.Set*Transform d3d9.MultiplyTransform "
   "d3d9.SetViewport d3d9.SetZRange d3d9.SetScissorRect d3d9.SetMaterial d3d9.*Light "
   "d3d9.SetClipPlane d3d9.SetPriority d3d9.UpdateWInfo d3d9.SetRenderTarget d3d9.SetDepthStencil "
   "d3d9.Clear d3d9.Draw*Primitive* d3d9.Unlock d3d9.IssueQuery d3d9.Delete*Shader* "
   "d3d9.DestroyResource d3d9.DestroyQuery";

/* These return nothing, but the program counts on their being done, or gets their error. */
static const char awaited[] = "*.Flush *.DestroyDevice *TileMappings *.ResizeTilePool";

static struct habit
find(const struct schema_call *call)
{
   const char *name = call->name;
   struct habit habit = {
      .facts = facts_rule_find(call),
      .is_size = name_matches("*.CalcPrivate*", name),
      .waits = call->arguments->flags & (SCHEMA_OUT | SCHEMA_INOUT | SCHEMA_CREATES) ||
               (call->returns_nothing ? name_matches(awaited, name) : !name_matches(batched, name)),
      .draws = name_matches("*.Draw* *.Dispatch* *.ProcessVertices", name),
      .presents = name_matches("*.Present*", name),
      .closes = name_matches("*.CloseAdapter", name),
      .overwrites = name_matches("*Copy* *Update* *Blt *.Discard", name),
      .reads_mirrors = name_matches("d3d9.*Blt d3d9.ColorFill d3d9.ComposeRects", name),
   };

   if (name_matches("d3d1*Map d3d1*MapDiscard d3d1*MapNoOverwrite", name))
      habit.read_map = mapping_read_d3d10;
   else if (name_matches("d3d9.Lock", name))
      habit.read_map = mapping_read_d3d9;
   else if (name_matches("d3d1*Unmap", name))
      habit.end_map = mapping_end_d3d10;
   else if (name_matches("d3d9.Unlock", name))
      habit.end_map = mapping_end_d3d9;
   return habit;
}

static void
find_all(void)
{
   for (unsigned i = 0; i < SCHEMA_CALL_COUNT; i++)
      habits[i] = find(&schema_calls[i]);
}

void
habits_init(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, find_all);
}
