/* SPDX-License-Identifier: MIT */
/* The reference's account of a sample and of the output merger, as models. */
#include <inttypes.h>

#include "inspect/fragment.h"
#include "inspect/place.h"

static void
describe_sampler(json_object *model, const struct reference_sampler *sampler, unsigned axes)
{
   static const char *const reductions[] = {NULL, "comparison", "minimum", "maximum"};
   bool has_border = false;

   model_string(model, "min", reference_filter_name(sampler->min));
   model_string(model, "mag", reference_filter_name(sampler->mag));
   model_string(model, "mip", reference_filter_name(sampler->mip));

   json_object *addresses = model_array(model, "address");
   for (unsigned i = 0; i < axes; i++) {
      model_string(addresses, NULL, name_of(describe_addresses, sampler->address[i]));
      has_border |= sampler->address[i] == REFERENCE_BORDER;
   }
   if (has_border)
      model_reals(model, "border", sampler->border, 4);
   if (sampler->min == REFERENCE_ANISOTROPIC)
      model_integer(model, "max_anisotropy", sampler->max_anisotropy);
   model_real(model, "lod_bias", sampler->lod_bias);
   model_real(model, "min_lod", sampler->min_lod);
   model_real(model, "max_lod", sampler->max_lod);
   model_string(model, "reduction", reductions[sampler->reduction]);
   if (sampler->reduction == REFERENCE_COMPARISON)
      model_string(model, "comparison", name_of(describe_comparisons, sampler->comparison));
   if (sampler->srgb)
      model_flag(model, "srgb", true);
}

static void
describe_lod(json_object *model, const struct reference_step *step, unsigned axes)
{
   const struct reference_account *account = step->sample.account;
   json_object *lod = model_object(model, "lod");

   if (step->sample.request->op != REFERENCE_SAMPLE_LEVEL) {
      model_reals(lod, "texels_per_x", account->ddx, axes);
      model_reals(lod, "texels_per_y", account->ddy, axes);
   }
   model_real(lod, "before_bias", account->unbiased_lod);
   model_real(lod, "before_clamps", account->unclamped_lod);
   model_real(lod, "used", account->lod);
   model_format(model, "filter", "%s, %s", account->minified ? "minified" : "magnified",
                reference_filter_name(account->filter));
   if (account->tap_count > 1)
      model_integer(model, "taps", account->tap_count);
}

static void
describe_object(json_object *model, const struct item *item)
{
   if (!item)
      return;
   model_format(model, "id", "@%" PRIu64, item->id);
   model_string(model, "name", item->name);
   model_integer(model, "created_by", (int64_t)item->created);
}

/* Unless the texel is still as it was created. */
static void
describe_origin(json_object *model, const char *path, const struct view *place, int x, int y,
                unsigned sample)
{
   if (place->resource->written == place->resource->created)
      return;
   place_describe_command(model, "follow", path, place, place->resource->written, x, y);

   const char *command = json_object_get_string(json_object_object_get(model, "follow"));
   if (command && sample)
      model_format(model, "follow", "%s --sample %u", command, sample);
}

/* Levels and layers are the resource's, so that they can be saved and followed. */
static void
describe_texels(json_object *model, const char *path, const struct rerun_texture *texture,
                const struct reference_account *account)
{
   const struct view *view = &texture->view;
   const struct reference_texel *heaviest = NULL;
   json_object *texels = model_array(model, "texels");

   for (unsigned i = 0; i < account->texel_count; i++) {
      const struct reference_texel *texel = &account->texels[i];
      json_object *row = model_object(texels, NULL);

      if (account->tap_count > 1)
         model_integer(row, "tap", texel->tap);
      model_integer(row, "level", view->level + texel->level);
      if (view->resource->extent.layers > 1)
         model_integer(row, "layer", view->layer + texel->layer);
      if (texel->border)
         model_string(row, "texel", "border");
      else
         model_integers(row, "texel", (int64_t[]){texel->x, texel->y, texel->z},
                        texture->base.kind == REFERENCE_3D ? 3 : 2);
      model_real(row, "weight", texel->weight);
      model_reals(row, "value", texel->value, 4);
      if (!texel->border && (!heaviest || texel->weight > heaviest->weight))
         heaviest = texel;
   }
   if (!heaviest || view->level + heaviest->level >= view->resource->extent.levels)
      return;

   struct view place = *view;
   place.level += heaviest->level;
   place.layer += view->resource->extent.is_volume ? (unsigned)heaviest->z : heaviest->layer;
   describe_origin(model, path, &place, heaviest->x, heaviest->y, 0);
}

static void
describe_source(const struct rerun *rerun, json_object *model, const char *operation,
                const struct view *view, unsigned slot, const struct reference_format *format)
{
   const struct inspector *inspector = rerun->inspector;
   const struct item *item = inspector_bound(inspector, GROUP_VIEWS, STAGE_PIXEL, slot);

   model_format(model, "operation", "%s %s%u", operation, rerun->d3d9 ? "s" : "t", slot);
   describe_binding(inspector, model, rerun->d3d9 ? GROUP_TEXTURES : GROUP_VIEWS, STAGE_PIXEL,
                    slot);
   describe_item(inspector, model_object(model, "texture"), view->resource, 0);

   json_object *seen = model_object(model, "view");
   describe_object(seen, item);
   model_string(seen, "format", format->name);
   model_integer(seen, "first_level", view->level);
   model_integer(seen, "levels", view->levels);
}

static void
describe_load(const struct rerun *rerun, const char *path, json_object *model,
              const struct reference_step *step)
{
   const struct rerun_surface *surface = (const struct rerun_surface *)step->load.surface;
   const uint32_t *address = step->load.address;
   const bool is_buffer = surface->view.resource->extent.is_buffer;
   struct view place = surface->view;

   describe_source(rerun, model, "load", &place, surface->slot, surface->base.format);
   model_integers(model, "coordinates", (int64_t[]){address[0], address[1], address[2]},
                  is_buffer          ? 1 + (place.resource->extent.structure_B && !place.format)
                  : place.layers > 1 ? 3
                                     : 2);
   if (!is_buffer)
      model_integer(model, "sample", step->load.sample);
   if (!is_buffer && address[0] < surface->base.width && address[1] < surface->base.height &&
       address[2] < place.layers && step->load.sample < surface->base.samples) {
      place.layer += address[2];
      describe_origin(model, path, &place, (int)address[0], (int)address[1], step->load.sample);
   }
   fragment_describe_words(model, "result", step->load.result, 0xf);
}

static json_object *
start_sampler(const struct rerun *rerun, json_object *parent,
              const struct reference_sampler *sampler)
{
   json_object *model = model_object(parent, "sampler");

   if (rerun->d3d9)
      return model;

   const unsigned slot = ((const struct rerun_sampler *)sampler)->slot;
   const struct item *item = inspector_bound(rerun->inspector, GROUP_SAMPLERS, STAGE_PIXEL, slot);

   model_format(model, "slot", "s%u%s", slot, item ? "" : ", which is empty");
   describe_binding(rerun->inspector, model, GROUP_SAMPLERS, STAGE_PIXEL, slot);
   describe_object(model, item);
   return model;
}

static void
describe_sample(const struct rerun *rerun, const char *path, json_object *model,
                const struct reference_step *step)
{
   static const char *const operations[] = {"sample", "sample at a level", "gather", "lod", "load"};
   const struct rerun_texture *texture = (const struct rerun_texture *)step->sample.texture;
   const struct reference_request *request = step->sample.request;
   const struct reference_sampler *sampler = step->sample.sampler;
   const enum reference_kind kind = texture->base.kind;
   const unsigned axes = kind <= REFERENCE_1D_ARRAY ? 1 : kind == REFERENCE_3D ? 3 : 2;

   describe_source(rerun, model, operations[request->op], &texture->view, texture->slot,
                   texture->base.format);
   if (sampler) {
      struct reference_sampler own = *sampler;

      if (!rerun->d3d9)
         own.min_lod = ((const struct rerun_sampler *)sampler)->own_min_lod;
      describe_sampler(start_sampler(rerun, model, sampler), &own, axes);
   }
   model_reals(model, "coordinates", request->coordinates, kind >= REFERENCE_CUBE ? 3 : axes);
   if (sampler && sampler->reduction == REFERENCE_COMPARISON)
      model_real(model, "compared_with", request->compare);
   if (sampler)
      describe_lod(model, step, axes);
   describe_texels(model, path, texture, step->sample.account);
   model_reals(model, "result", step->sample.result->ideal, 4);
}

void
fragment_describe_sample(const struct rerun *rerun, const char *path, json_object *model,
                         const struct reference_step *step)
{
   (step->kind == REFERENCE_STEP_LOAD ? describe_load : describe_sample)(rerun, path, model, step);
}

void
fragment_describe_stages(const struct reference_d3d9_state *state, json_object *model)
{
   json_object *stages = model_array(model, "texture_stages");

   for (unsigned i = 0;
        i < REFERENCE_D3D9_STAGES && state->stages[i][D3DDDITSS_COLOROP] != D3DTOP_DISABLE; i++) {
      json_object *row = model_object(stages, NULL);

      for (unsigned type = D3DDDITSS_COLOROP; type <= D3DDDITSS_ALPHAARG2; type++)
         describe_d3d9_state(row, GROUP_STAGE_STATES, type, state->stages[i][type]);
      describe_d3d9_state(row, GROUP_STAGE_STATES, D3DDDITSS_CONSTANT,
                          state->stages[i][D3DDDITSS_CONSTANT]);
      model_flag(row, "has_texture", state->textures[i]);
   }
   describe_d3d9_state(model_object(model, "constants"), GROUP_RENDER_STATES,
                       D3DDDIRS_TEXTUREFACTOR, state->render[D3DDDIRS_TEXTUREFACTOR]);
}

static void
describe_render_states(const struct reference_d3d9_state *state, json_object *model,
                       const uint8_t *types)
{
   for (; *types; types++)
      describe_d3d9_state(model, GROUP_RENDER_STATES, *types, state->render[*types]);
}

void
fragment_describe_finish(const struct reference_d3d9_state *state, json_object *model)
{
   static const uint8_t fog[] = {D3DDDIRS_FOGCOLOR,
                                 D3DDDIRS_FOGTABLEMODE,
                                 D3DDDIRS_FOGVERTEXMODE,
                                 D3DDDIRS_FOGSTART,
                                 D3DDDIRS_FOGEND,
                                 D3DDDIRS_FOGDENSITY,
                                 0};
   static const uint8_t alpha[] = {D3DDDIRS_ALPHAFUNC, D3DDDIRS_ALPHAREF, 0};

   if (state->render[D3DDDIRS_FOGENABLE])
      describe_render_states(state, model_object(model, "fog"), fog);
   if (state->render[D3DDDIRS_ALPHATESTENABLE])
      describe_render_states(state, model_object(model, "alpha_test"), alpha);
}

static void
describe_equation(json_object *model, const char *key, const struct reference_equation *equation)
{
   model_format(model, key, "%s(output * %s, target * %s)",
                name_of(describe_blend_ops, equation->op),
                name_of(describe_factors, equation->source),
                name_of(describe_factors, equation->destination));
}

static void
describe_blend(json_object *model, const struct reference_merger *merger, unsigned slot,
               const struct reference_word before[4])
{
   const struct reference_target *target = &merger->targets[slot];
   struct reference_word colour[4];
   char mask[5] = "----";

   model_flag(model, "enabled", target->blend);
   if (target->blend) {
      const float *factor = merger->blend_factor;

      describe_equation(model, "colour", &target->colour);
      describe_equation(model, "alpha", &target->alpha);
      reference_load(target->surface->format, target->surface->srgb, before, colour);
      fragment_describe_words(model, "target", colour, 0xf);
      model_reals(model, "factor", (double[]){factor[0], factor[1], factor[2], factor[3]}, 4);
   }
   if (target->logic)
      model_integer(model, "logic_op", target->logic_op);
   if (target->surface->srgb)
      model_flag(model, "srgb", true);
   u_foreach_bit(c, target->write_mask & 0xf)
      mask[c] = "RGBA"[c];
   model_string(model, "write_mask", mask);
}

static json_object *
start_state(const struct inspector *inspector, json_object *parent, const char *key,
            enum group group)
{
   json_object *model = model_object(parent, key);

   describe_object(model, inspector_bound(inspector, group, 0, 0));
   return model;
}

void
fragment_describe_merger(const struct inspector *inspector, json_object *model,
                         const struct reference_step *step, unsigned slot,
                         const struct reference_word before[4])
{
   const struct reference_merger *merger = step->fragment.merger;
   const struct reference_depth_stencil *state = &merger->depth_stencil;
   const struct reference_face *face = step->fragment.front ? &state->front : &state->back;
   json_object *test = start_state(inspector, model, "depth_test", GROUP_DEPTH_STENCIL);

   model_flag(test, "enabled", state->surface && state->depth_test);
   if (state->surface && state->depth_test) {
      model_string(test, "comparison", name_of(describe_comparisons, state->comparison));
      model_bits(test, "depth", step->fragment.depth.ideal);
      model_flag(test, "writes", state->depth_write);
   }
   if (state->surface && state->stencil_test) {
      test = model_object(model, "stencil_test");
      model_string(test, "comparison", name_of(describe_comparisons, face->comparison));
      model_integer(test, "reference", state->reference);
      model_integer(test, "read_mask", state->read_mask);
      model_integer(test, "write_mask", state->write_mask);
      model_string(test, "fail", name_of(describe_stencil_ops, face->fail));
      model_string(test, "depth_fail", name_of(describe_stencil_ops, face->depth_fail));
      model_string(test, "pass", name_of(describe_stencil_ops, face->pass));
   }
   if (slot < INSPECTOR_TARGETS && merger->targets[slot].surface)
      describe_blend(start_state(inspector, model, "blend", GROUP_BLEND), merger, slot, before);
}
