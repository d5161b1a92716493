/* SPDX-License-Identifier: MIT */
#include "inspect/fragment.h"

#include <string.h>

#define MAX_SAMPLES 16

/* Of one draw at one pixel, and of one invocation. Later ones are counted. */
#define MAX_LISTED_FRAGMENTS 256
#define MAX_LISTED_SAMPLES   256
#define MAX_LISTED_STEPS     100000

static const struct name waiver_names[] = {
   {"failed: its face is culled", WAIVE_CULLING},
   {"failed the scissor test", WAIVE_SCISSOR},
   {"failed: it is clipped by the near or the far plane", WAIVE_DEPTH_CLIP},
   {"failed: a clip plane, or a clip or cull distance, removes it", WAIVE_DISTANCES},
   {"failed the sample mask", WAIVE_SAMPLE_MASK},
   {"failed several of culling, scissor, clipping and sample mask", WAIVE_ALL},
   {0},
};

/* Holds the pixel in question. What is drawn to another layer goes to a cell that nobody reads. */
struct pixel_surface {
   struct reference_surface base;
   struct reference_word cells[MAX_SAMPLES + 1][4];
   unsigned layer;
};

struct follower {
   struct rerun *rerun;
   const struct fragment_request *request;
   struct fragment_result *result;
   struct pixel_surface colour, depth;
   unsigned waivers, count;

   /* Of the fragment under way */
   uint32_t primitive, instance;
   struct reference_word positions[3][4], output[4], colour_before[4], depth_before[4];
   unsigned corners;
   bool is_shaded, is_lost, has_output;
   json_object *samples, *steps;
   json_object *inputs;
   uint64_t sample_count, step_count;
};

static struct reference_word *
find_cells(const struct reference_surface *base, unsigned x, unsigned y, unsigned layer,
           unsigned sample)
{
   /* Direct3D 9's reference passes a copy of the base. */
   const struct pixel_surface *surface =
      (const void *)((const char *)base->cells - offsetof(struct pixel_surface, cells));

   return base->cells[layer == surface->layer ? sample : base->samples];
}

static struct reference_surface *
start_surface(struct pixel_surface *surface, const struct view *view, const struct texel *texel,
              unsigned layer)
{
   if (!view->resource || !texel->format)
      return NULL;

   const struct extent *extent = &view->resource->extent;
   surface->layer = layer;
   surface->base = (struct reference_surface){
      texel->format,
      item_minify(extent->width, view->level),
      item_minify(extent->height, view->level),
      view->layers,
      MIN2(extent->samples, MAX_SAMPLES),
      texel->format->flags & REFERENCE_FORMAT_SRGB,
      surface->cells,
      .find = find_cells,
   };
   for (unsigned i = 0; i <= MAX_SAMPLES; i++)
      memcpy(surface->cells[i], texel->cells, sizeof(texel->cells));
   return &surface->base;
}

void
fragment_describe_words(json_object *parent, const char *key, const struct reference_word *words,
                        unsigned mask)
{
   json_object *array = model_array(parent, key);

   u_foreach_bit(c, mask & 0xf)
      model_bits(array, NULL, words[c].ideal);
}

static void
forget_invocation(struct follower *follower)
{
   json_object_put(follower->samples);
   json_object_put(follower->steps);
   json_object_put(follower->inputs);
   follower->samples = follower->steps = follower->inputs = NULL;
   follower->sample_count = follower->step_count = 0;
   follower->is_shaded = follower->has_output = false;
}

static json_object *
append(json_object **list)
{
   *list = *list ? *list : json_object_new_array();
   return model_object(*list, NULL);
}

static void
note_instruction(struct follower *follower, const struct reference_step *step)
{
   const struct listing *listing =
      item_listing(inspector_bound(follower->rerun->inspector, GROUP_SHADER, STAGE_PIXEL, 0));
   json_object *row = append(&follower->steps);
   int length;
   const char *text =
      listing ? listing_instruction(listing, step->instruction.index, &length) : NULL;

   if (text)
      model_format(row, "instruction", "%.*s", length, text);
   else
      model_format(row, "instruction", "texture stage %u", step->instruction.index);
   fragment_describe_words(row, "result", step->instruction.result, step->instruction.write_mask);
}

static void
note_invocation(struct follower *follower, const struct reference_step *step)
{
   const unsigned slot = follower->request->slot % INSPECTOR_TARGETS;
   char name[32];

   follower->is_shaded = true;
   follower->is_lost = step->invocation->lost;
   follower->has_output = step->shader->outputs[0][slot].mask;
   memcpy(follower->output, step->invocation->outputs.registers[slot], sizeof(follower->output));
   if (!follower->request->wants_detail)
      return;
   follower->inputs = model_create();
   for (unsigned i = 0; i < REFERENCE_REGISTERS; i++) {
      if (!step->shader->inputs[i].mask ||
          !rerun_name_register(follower->rerun, RERUN_PIXEL_INPUT, i, name))
         continue;
      fragment_describe_words(follower->inputs, name, step->invocation->inputs->registers[i],
                              step->shader->inputs[i].mask);
   }
}

static double
depth_of(const struct follower *follower, const struct reference_word cells[4])
{
   struct reference_word values[4];

   reference_load(follower->depth.base.format, false, cells, values);
   return reference_bits_float(values[0].ideal);
}

static const char *
cause_of_discard(const struct follower *follower, const struct reference_step *step)
{
   const struct rerun *rerun = follower->rerun;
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

/* Returns whether it wrote the target. */
static bool
judge(const struct follower *follower, const struct reference_step *step, json_object *row)
{
   const struct reference_merger *merger = step->fragment.merger;
   const struct reference_depth_stencil *tests = &merger->depth_stencil;
   const unsigned slot = follower->request->slot;
   const bool is_certain =
      (step->fragment.covered | step->fragment.kept | step->fragment.depth_passed |
       step->fragment.stencil_passed) == REFERENCE_YES;

   if (follower->waivers) {
      model_string(row, "result", name_of(waiver_names, follower->waivers));
   } else if (step->fragment.kept == REFERENCE_NO) {
      model_string(row, "result", cause_of_discard(follower, step));
   } else if (step->fragment.stencil_passed == REFERENCE_NO) {
      model_format(row, "result", "failed the stencil test: %u %s %u, under the mask 0x%02x",
                   tests->reference,
                   name_of(describe_comparisons,
                           (step->fragment.front ? tests->front : tests->back).comparison),
                   follower->depth_before[1].ideal, tests->read_mask);
   } else if (step->fragment.depth_passed == REFERENCE_NO) {
      model_format(row, "result", "failed the depth test%s: %.7g %s %.7g",
                   tests->bounds_test ? " or its bounds" : "",
                   reference_bits_float(step->fragment.depth.ideal),
                   name_of(describe_comparisons, tests->comparison),
                   depth_of(follower, follower->depth_before));
   } else if (slot == INSPECTOR_DEPTH
                 ? !(tests->depth_test && tests->depth_write) && !tests->stencil_test
                 : !merger->targets[slot].write_mask) {
      model_string(row, "result", "passed, but writing is masked off");
   } else if (slot != INSPECTOR_DEPTH && !follower->has_output) {
      model_string(row, "result", "passed, but no shader writes this target");
   } else {
      model_string(row, "result", is_certain ? "passed" : "may pass: Direct3D leaves it open");
      return true;
   }
   return false;
}

static void
share(json_object *model, const char *key, json_object *child, uint64_t count)
{
   if (child)
      model_add(model, key, json_object_get(child));
   if (child && count && count > json_object_array_length(child))
      model_format(model, "more", "%s: only the first of %llu", key, (unsigned long long)count);
}

static json_object *
start_fragment(const struct follower *follower)
{
   json_object *model = model_create();

   if (follower->rerun->has_instances)
      model_integer(model, "instance", follower->instance);
   model_integer(model, "primitive", follower->primitive);
   return model;
}

static json_object *
describe_start(const struct follower *follower, json_object *row)
{
   json_object *model = start_fragment(follower);

   share(model, "result", json_object_object_get(row, "result"), 0);

   json_object *positions = model_array(model, "positions");
   for (unsigned i = 0; i < follower->corners; i++)
      fragment_describe_words(positions, NULL, follower->positions[i], 0xf);
   share(model, "inputs", follower->inputs, 0);
   return model;
}

static json_object *
describe_detail(const struct follower *follower, const struct reference_step *step)
{
   json_object *model = model_create();

   if (follower->rerun->d3d9 && !follower->rerun->d3d9->pixel.program)
      fragment_describe_stages(follower->rerun->d3d9, model);
   share(model, "samples", follower->samples, follower->sample_count);
   share(model, "steps", follower->steps, follower->step_count);
   if (follower->has_output)
      fragment_describe_words(model, "output", follower->output, 0xf);
   if (follower->is_shaded && follower->is_lost)
      model_string(model, "note",
                   "a branch or an index hangs on a value that Direct3D leaves open");
   fragment_describe_merger(follower->rerun->inspector, model, step, follower->request->slot,
                            follower->colour_before);
   return model;
}

static void
note_fragment(struct follower *follower, const struct reference_step *step)
{
   const struct fragment_request *request = follower->request;
   struct fragment_result *result = follower->result;
   json_object *row = start_fragment(follower);

   model_string(row, "face", step->fragment.front ? "front" : "back");
   if (follower->depth.base.format)
      model_bits(row, "depth", step->fragment.depth.ideal);
   if (follower->has_output)
      fragment_describe_words(row, "output", follower->output, 0xf);

   const bool has_written = judge(follower, step, row);
   if (request->wants_detail && (has_written || !result->has_written)) {
      json_object_put(result->detail);
      json_object_put(result->start);
      result->start = describe_start(follower, row);
      result->detail = describe_detail(follower, step);
   }
   result->has_written |= has_written;
   result->list = result->list ? result->list : json_object_new_array();
   if (follower->count++ < MAX_LISTED_FRAGMENTS)
      model_add(result->list, NULL, row);
   else
      json_object_put(row);
   memcpy(follower->colour_before, follower->colour.cells[request->sample],
          sizeof(follower->colour_before));
   memcpy(follower->depth_before, follower->depth.cells[request->sample],
          sizeof(follower->depth_before));
}

static void
observe(void *user, const struct reference_step *step)
{
   struct follower *follower = user;
   const struct fragment_request *request = follower->request;

   if (step->kind == REFERENCE_STEP_PRIMITIVE) {
      forget_invocation(follower);
      follower->primitive = step->primitive.id;
      follower->corners = MIN2(step->primitive.count, 3);
      for (unsigned i = 0; i < follower->corners; i++) {
         memcpy(follower->positions[i],
                step->primitive.vertices[i]->registers[step->primitive.position],
                sizeof(*follower->positions));
      }
      return;
   }
   if (step->kind == REFERENCE_STEP_FRAGMENT) {
      if (step->fragment.sample == request->sample && step->fragment.layer == request->layer)
         note_fragment(follower, step);
      return;
   }
   if (step->shader->kind != REFERENCE_PIXEL_STAGE || step->invocation->thread[0] != request->x ||
       step->invocation->thread[1] != request->y)
      return;

   /* At sample frequency, a primitive has several invocations for the pixel. */
   if (follower->is_shaded)
      forget_invocation(follower);
   if (step->kind == REFERENCE_STEP_INVOCATION) {
      note_invocation(follower, step);
   } else if (step->kind != REFERENCE_STEP_INSTRUCTION) {
      if (request->wants_detail && follower->sample_count++ < MAX_LISTED_SAMPLES)
         fragment_describe_sample(follower->rerun, request->path, append(&follower->samples), step);
   } else if (request->wants_detail && request->wants_steps && step->instruction.write_mask &&
              follower->step_count++ < MAX_LISTED_STEPS) {
      note_instruction(follower, step);
   }
}

static bool
is_near(void *user, uint32_t primitive, uint32_t instance)
{
   struct follower *follower = user;
   const struct near_primitives *near = follower->request->near;
   const unsigned bit = fragment_near_bit(primitive, instance);

   follower->instance = instance;
   return !near || !follower->rerun->shares_primitive_ids || near->words[bit / 64] >> bit % 64 & 1;
}

void
fragment_forget(struct fragment_result *result)
{
   json_object_put(result->list);
   json_object_put(result->start);
   json_object_put(result->detail);
   *result = (struct fragment_result){0};
}

static bool
run(struct rerun *rerun, const struct fragment_request *request, unsigned waivers,
    struct fragment_result *result, struct error *error)
{
   const unsigned slot = request->slot % INSPECTOR_TARGETS;
   const struct view colour = inspector_target(rerun->inspector, slot);
   const struct view depth = inspector_target(rerun->inspector, INSPECTOR_DEPTH);
   struct follower follower = {rerun, request, result, .waivers = waivers};
   const struct rerun_targets targets = {
      start_surface(&follower.colour, &colour, &request->colour, request->layer),
      start_surface(&follower.depth, &depth, &request->depth, request->layer),
      slot,
   };
   const struct reference_observer observer = {observe,    &follower,  true,
                                               request->x, request->y, .wants = is_near};

   fragment_forget(result);
   memcpy(follower.colour_before, request->colour.cells, sizeof(follower.colour_before));
   memcpy(follower.depth_before, request->depth.cells, sizeof(follower.depth_before));

   const bool is_drawn = rerun_draw(rerun, &targets, waivers, observer, error);
   forget_invocation(&follower);
   if (follower.count > MAX_LISTED_FRAGMENTS)
      model_format(append(&result->list), "result", "and %u more",
                   follower.count - MAX_LISTED_FRAGMENTS);
   memcpy(result->colour, waivers ? request->colour.cells : follower.colour.cells[request->sample],
          sizeof(result->colour));
   memcpy(result->depth, waivers ? request->depth.cells : follower.depth.cells[request->sample],
          sizeof(result->depth));
   return is_drawn;
}

bool
fragment_follow(struct rerun *rerun, const struct fragment_request *request,
                struct fragment_result *result, struct error *error)
{
   if (!run(rerun, request, 0, result, error))
      return false;
   if (result->list)
      return true;
   if (!run(rerun, request, WAIVE_ALL, result, error))
      return false;
   if (!result->list)
      return true;

   /* A primitive covers the pixel, and ended before the shader. */
   for (const struct name *waiver = waiver_names; waiver->text; waiver++) {
      if (!run(rerun, request, waiver->value, result, error))
         return false;
      if (result->list)
         break;
   }
   return true;
}
