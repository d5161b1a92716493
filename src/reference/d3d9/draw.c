/* SPDX-License-Identifier: MIT */

/* From render states ("D3DRENDERSTATETYPE") to the pipeline that both APIs share. */

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "reference/d3d9/link.h"

/* MaxPointSize, of the caps. */
#define MAX_POINT_SIZE 255

const struct reference_format *
reference_d3d9_depth_format(uint32_t code)
{
   /* The float of D24FS8 has no public layout, so it is given Direct3D 10's nearest. */
   if (code == D3DDDIFMT_D24FS8)
      return &reference_depth_formats[0];
   if (code == D3DDDIFMT_D24S8 || code == WEFT_D3DFMT_INTZ)
      return &reference_depth_formats[2];
   return reference_format_find(REFERENCE_D3D9, code);
}

void
reference_d3d9_resolve_depth(struct reference_surface *destination,
                             const struct reference_surface *source)
{
   for (size_t i = 0; i < reference_surface_count(destination); i++)
      memcpy(destination->cells[i], source->cells[i * source->samples], sizeof(*source->cells));
}

static float
float_of(const struct reference_d3d9_state *state, D3DDDIRENDERSTATETYPE type)
{
   return reference_bits_float(state->render[type]);
}

static bool
tests_depth(const struct reference_d3d9_state *state)
{
   return state->depth && state->render[D3DDDIRS_ZENABLE];
}

static uint32_t
sprite_slots(const struct link *link)
{
   uint32_t slots = 0;

   for (unsigned set = 0; set < 16 && link->sprites; set++) {
      int slot = reference9_slot(link, D3DDECLUSAGE_TEXCOORD, set);
      slots |= slot < 0 ? 0 : 1u << slot;
   }
   return slots;
}

/* "Rasterization Rules", "Depth Bias", "Point Sprites". Clockwise is the front. */
static void
set_rasterizer(const struct link *link, struct reference_rasterizer *rasterizer)
{
   const struct reference_d3d9_state *state = link->state;
   const uint32_t *render = state->render;
   bool antialiased = link->multisampled && render[D3DDDIRS_MULTISAMPLEANTIALIAS];

   *rasterizer = (struct reference_rasterizer){
      .fill = render[D3DDDIRS_FILLMODE],
      .cull = render[D3DDDIRS_CULLMODE],
      .lines = antialiased ? REFERENCE_QUADRILATERAL_LINES : REFERENCE_ALIASED_LINES,
      /* zenable_test, depth_clamp_test */
      .depth_clip = !link->pretransformed || tests_depth(state),
      .scissor = render[D3DDDIRS_SCISSORTESTENABLE],
      .slope_scaled_depth_bias = float_of(state, D3DDDIRS_SLOPESCALEDEPTHBIAS),
      .centred = link->multisampled && !antialiased,
      .viewports = {state->viewport},
      .scissors = {state->scissor},
      .legacy =
         {
            .integer_centres = true,
            .window_space = link->pretransformed,
            .depth_bias = float_of(state, D3DDDIRS_DEPTHBIAS),
            .loose_depth = true,
            .min_point_size = float_of(state, D3DDDIRS_POINTSIZE_MIN),
            .max_point_size = fminf(float_of(state, D3DDDIRS_POINTSIZE_MAX), MAX_POINT_SIZE),
            .sprite_registers = sprite_slots(link),
         },
   };
}

/* "D3DBLEND": two source factors also set the destination's. */
static struct reference_equation
equation_of(uint32_t source, uint32_t destination, uint32_t op)
{
   if (source == D3DBLEND_BOTHSRCALPHA)
      return equation_of(D3DBLEND_SRCALPHA, D3DBLEND_INVSRCALPHA, op);
   if (source == D3DBLEND_BOTHINVSRCALPHA)
      return equation_of(D3DBLEND_INVSRCALPHA, D3DBLEND_SRCALPHA, op);
   return (struct reference_equation){source, destination, op};
}

static struct reference_face
face_at(const uint32_t *states)
{
   return (struct reference_face){states[0], states[1], states[2], states[3]};
}

/* The views are the surfaces as this draw sees them. */
static void
set_merger(const struct link *link, struct reference_surface *views,
           struct reference_merger *merger)
{
   const struct reference_d3d9_state *state = link->state;
   const uint32_t *render = state->render;
   const struct vector factor = vector_of_colour(render[D3DDDIRS_BLENDFACTOR]);
   const struct reference_equation colour =
      equation_of(render[D3DDDIRS_SRCBLEND], render[D3DDDIRS_DESTBLEND], render[D3DDDIRS_BLENDOP]);
   const struct reference_equation alpha =
      equation_of(render[D3DDDIRS_SRCBLENDALPHA], render[D3DDDIRS_DESTBLENDALPHA],
                  render[D3DDDIRS_BLENDOPALPHA]);

   for (unsigned i = 0; i < REFERENCE_D3D9_TARGETS; i++) {
      if (!state->targets[i])
         continue;

      /* srgbwrite_format_test: a format that does not offer it, here all but 8888, ignores it. */
      const struct reference_format *format = state->targets[i]->format;
      views[i] = *state->targets[i];
      views[i].srgb = render[D3DDDIRS_SRGBWRITEENABLE] && format->block_B == 4 &&
                      format->flags & REFERENCE_FORMAT_SRGB_STATE;
      merger->targets[i] = (struct reference_target){
         &views[i],
         render[i ? D3DDDIRS_COLORWRITEENABLE1 + i - 1 : D3DDDIRS_COLORWRITEENABLE] & 15,
         render[D3DDDIRS_ALPHABLENDENABLE],
         .colour = colour,
         .alpha = render[D3DDDIRS_SEPARATEALPHABLENDENABLE] ? alpha : colour,
      };
   }
   for (unsigned c = 0; c < 4; c++)
      merger->blend_factor[c] = reference_bits_float(factor.c[c].ideal);
   merger->sample_mask = link->multisampled ? render[D3DDDIRS_MULTISAMPLEMASK] : ~0u;

   merger->depth_stencil = (struct reference_depth_stencil){
      state->depth,
      tests_depth(state),
      render[D3DDDIRS_ZWRITEENABLE],
      render[D3DDDIRS_STENCILENABLE],
      render[D3DDDIRS_ZFUNC],
      render[D3DDDIRS_STENCILMASK],
      render[D3DDDIRS_STENCILWRITEMASK],
      render[D3DDDIRS_STENCILREF],
      face_at(&render[D3DDDIRS_STENCILFAIL]),
      face_at(&render[render[D3DDDIRS_TWOSIDEDSTENCILMODE] ? D3DDDIRS_CCW_STENCILFAIL
                                                           : D3DDDIRS_STENCILFAIL]),
      .bounds = {float_of(state, D3DDDIRS_ADAPTIVETESS_Z),
                 float_of(state, D3DDDIRS_ADAPTIVETESS_W)},
   };

   /* depth_bounds_test */
   merger->depth_stencil.bounds_test =
      render[D3DDDIRS_ADAPTIVETESS_X] == WEFT_D3DFMT_NVDB &&
      merger->depth_stencil.bounds[0] <= merger->depth_stencil.bounds[1];
   merger->alpha_to_coverage = link->alpha_to_coverage;
}

/* "Efficiently Drawing Multiple Instances of Geometry": for indexed draws alone. */
static void
set_input(const struct reference_d3d9_state *state, const struct reference_d3d9_draw *draw,
          uint32_t instance, struct reference_input *input)
{
   *input = (struct reference_input){(enum reference_topology)draw->type, .indices = state->indices,
                                     .index_size_B = state->index_size_B, .no_cuts = true};

   for (unsigned i = 0; i < state->element_count; i++) {
      const D3DDDIVERTEXELEMENT *element = &state->elements[i];
      input->elements[i] = (struct reference_element){reference_d3d9_element_format(element->Type),
                                                      element->Stream % 16, element->Offset};
   }
   for (unsigned i = 0; i < 16; i++) {
      struct reference_vertex_buffer *slot = &input->slots[i];
      uint32_t divider = state->frequencies[i] & FREQUENCY_COUNT;

      *slot = state->streams[i];
      if (state->frequencies[i] & D3DSTREAMSOURCE_INSTANCEDATA) {
         slot->offset_B += divider ? instance / divider * slot->stride_B : 0;
         slot->stride_B = 0;
      }
   }
}

uint32_t
reference_d3d9_vertex_count(const struct reference_d3d9_draw *draw)
{
   static const uint8_t steps[] = {0, 1, 2, 1, 3, 1, 1}, shared[] = {0, 0, 0, 1, 0, 2, 2};
   return draw->primitive_count ? draw->primitive_count * steps[draw->type] + shared[draw->type]
                                : 0;
}

/* The pixel that two lines of a strip share is drawn once, so only the last has a last pixel. */
static bool
draw_instance(const struct reference_d3d9_state *state, const struct reference_d3d9_draw *draw,
              uint32_t instance, struct reference_pipeline *pipeline,
              struct reference_counts *counts)
{
   struct reference_draw part = {draw->indexed,
                                 reference_d3d9_vertex_count(draw),
                                 draw->first,
                                 draw->base_vertex,
                                 1,
                                 .earlier_instances = instance};

   if (draw->type == D3DPT_LINESTRIP && part.count > 2) {
      part.count--;
      pipeline->rasterizer.legacy.last_pixel = false;
      if (!reference_draw(pipeline, &part, counts))
         return false;
      part.first += part.count - 1;
      part.count = 2;
   }
   pipeline->rasterizer.legacy.last_pixel =
      state->render[D3DDDIRS_LASTPIXEL] && draw->type < D3DPT_TRIANGLELIST;
   return reference_draw(pipeline, &part, counts);
}

static void
link_stages(struct link *link, const struct reference_d3d9_state *state, D3DPRIMITIVETYPE type,
            struct reference_stage *stages)
{
   const struct reference_surface *first = state->targets[0] ? state->targets[0] : state->depth;

   link->state = state;
   link->pretransformed = reference9_element(state, D3DDECLUSAGE_POSITIONT, 0) >= 0;
   link->program = link->pretransformed ? NULL : state->vertex.program;
   link->multisampled = first && first->samples > 1;
   link->alpha_to_coverage =
      link->multisampled &&
      (state->alpha_to_coverage || (state->render[D3DDDIRS_ADAPTIVETESS_Y] == WEFT_D3DFMT_ATOC &&
                                    state->render[D3DDDIRS_ALPHATESTENABLE]));
   link->sprites = state->render[D3DDDIRS_POINTSPRITEENABLE] &&
                   (type == D3DPT_POINTLIST || (type >= D3DPT_TRIANGLELIST &&
                                                state->render[D3DDDIRS_FILLMODE] == D3DFILL_POINT));
   reference9_link_pixel(link);
   reference9_link_vertex(link);

   stages[REFERENCE_VERTEX_STAGE].shader = &link->vertex.shader;
   stages[REFERENCE_PIXEL_STAGE].shader = &link->pixel.shader;
   link->wrapper.shader.output_topology =
      type >= D3DPT_TRIANGLELIST ? REFERENCE_TRIANGLE_STRIP : REFERENCE_LINE_STRIP;
   for (unsigned i = 0; i < REFERENCE_REGISTERS && type != D3DPT_POINTLIST; i++) {
      if (link->wraps[i])
         stages[REFERENCE_GEOMETRY_STAGE].shader = &link->wrapper.shader;
   }
}

struct workspace {
   struct link link;
   struct reference_pipeline pipeline;
   struct reference_surface views[REFERENCE_D3D9_TARGETS];
   struct reference_counts *counts;

   /* What the stages see behind the tessellator. */
   struct reference_vertex corners[3];
   struct reference_d3d9_state state; /* last, for its size */
};

static bool
draw_generated(void *user, const struct reference_vertex corners[3])
{
   struct workspace *all = user;

   memcpy(all->corners, corners, sizeof(all->corners));
   all->pipeline.input.topology = REFERENCE_TRIANGLE_LIST;
   return reference_draw(&all->pipeline, &(struct reference_draw){.count = 3, .instance_count = 1},
                         all->counts);
}

bool
reference_d3d9_draw(const struct reference_d3d9_state *state,
                    const struct reference_d3d9_draw *draw, struct reference_counts *counts)
{
   struct workspace *all = malloc(sizeof(*all));
   if (!all)
      return false;
   memset(all, 0, offsetof(struct workspace, state));

   struct reference_pipeline *pipeline = &all->pipeline;
   pipeline->observer = state->observer;
   all->counts = counts;
   if (reference9_tessellates(state, draw)) {
      all->state = *state;
      all->link.generated = all->corners;
      reference9_declare_generated(&all->state, draw);
      link_stages(&all->link, &all->state, D3DPT_TRIANGLELIST, pipeline->stages);
   } else {
      link_stages(&all->link, state, draw->type, pipeline->stages);
   }
   set_rasterizer(&all->link, &pipeline->rasterizer);
   set_merger(&all->link, all->views, &pipeline->merger);

   bool instanced = draw->indexed && state->frequencies[0] & D3DSTREAMSOURCE_INDEXEDDATA;
   uint32_t instances = instanced ? state->frequencies[0] & FREQUENCY_COUNT : 1;
   bool drawn = true;
   for (uint32_t i = 0; i < instances && drawn; i++) {
      if (all->link.generated) {
         drawn = reference9_tessellate(state, draw, i, (struct triangle_sink){draw_generated, all});
      } else {
         set_input(state, draw, i, &pipeline->input);
         drawn = draw_instance(state, draw, i, pipeline, counts);
      }
   }
   free(all);
   return drawn;
}
