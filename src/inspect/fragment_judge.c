/* SPDX-License-Identifier: MIT */
/* Which test ended a fragment that reached the output merger. */
#include <string.h>

#include "inspect/fragment.h"

static double
depth_of(const struct reference_surface *surface, const struct reference_word cells[4])
{
   struct reference_word values[4];

   reference_load(surface->format, false, cells, values);
   return reference_bits_float(values[0].ideal);
}

static const char *
cause_of_discard(const struct rerun *rerun, const struct reference_step *step)
{
   const struct listing *listing =
      item_listing(inspector_bound(rerun->inspector, GROUP_SHADER, STAGE_PIXEL, 0));
   const bool may_kill = listing && strstr(listing->text, rerun->d3d9 ? "texkill" : "discard");

   if (rerun->d3d9 && rerun->d3d9->render[D3DDDIRS_ALPHATESTENABLE])
      return may_kill ? "failed texkill or the alpha test" : "failed the alpha test";
   if (listing && strstr(listing->text, "oMask"))
      return may_kill ? "failed: the shader discards it or masks it off"
                      : "failed the shader's coverage mask";
   if (step->fragment.merger->alpha_to_coverage && !may_kill)
      return "failed alpha to coverage";
   return "failed: the shader discards it";
}

bool
fragment_judge(const struct rerun *rerun, const struct reference_step *step, unsigned slot,
               const struct reference_word depth_before[4], bool has_output, json_object *row)
{
   const struct reference_merger *merger = step->fragment.merger;
   const struct reference_depth_stencil *tests = &merger->depth_stencil;
   const bool is_certain =
      (step->fragment.covered | step->fragment.kept | step->fragment.depth_passed |
       step->fragment.stencil_passed) == REFERENCE_YES;

   if (step->fragment.kept == REFERENCE_NO) {
      model_string(row, "result", cause_of_discard(rerun, step));
   } else if (step->fragment.stencil_passed == REFERENCE_NO) {
      model_format(row, "result", "failed the stencil test: %u %s %u, under the mask 0x%02x",
                   tests->reference,
                   name_of(describe_comparisons,
                           (step->fragment.front ? tests->front : tests->back).comparison),
                   depth_before[1].ideal, tests->read_mask);
   } else if (step->fragment.depth_passed == REFERENCE_NO) {
      model_format(row, "result", "failed the depth test%s: %.7g %s %.7g",
                   tests->bounds_test ? " or its bounds" : "",
                   reference_bits_float(step->fragment.depth.ideal),
                   name_of(describe_comparisons, tests->comparison),
                   depth_of(tests->surface, depth_before));
   } else if (slot == INSPECTOR_DEPTH
                 ? !(tests->depth_test && tests->depth_write) && !tests->stencil_test
                 : !merger->targets[slot].write_mask) {
      model_string(row, "result", "passed, but writing is masked off");
   } else if (slot != INSPECTOR_DEPTH && !has_output) {
      model_string(row, "result", "passed, but no shader writes this target");
   } else {
      model_string(row, "result", is_certain ? "passed" : "may pass: Direct3D leaves it open");
      return true;
   }
   return false;
}
