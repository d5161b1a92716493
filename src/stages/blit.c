/* SPDX-License-Identifier: MIT */

/* Stretches, conversions and resolves. Colours are drawn, with a state of their own. */

#include "nir_builder.h"
#include "util/format/u_format.h"
#include "util/u_inlines.h"

#include "sampler/sampler.h"
#include "stages/context.h"

/* The others resolve 2, 4, 8 and 16 samples. */
enum {
   BLIT_FROM_LAYERS,
   BLIT_FROM_VOLUME = 5,
   BLIT_KINDS,
};

struct blitter {
   struct state *state;
   void *vertex_shader, *pixel_shaders[BLIT_KINDS], *samplers[2];
};

/* From a pixel's position to the source's coordinates. The third offset is the layer. */
struct blit_constants {
   float scale[4], offset[4];
};

static void *
finish_shader(struct pipe_context *pipe, nir_builder *b, unsigned location, nir_def *value)
{
   nir_store_var(
      b,
      nir_create_variable_with_location(b->shader, nir_var_shader_out, location, glsl_vec4_type()),
      value, 0xf);
   return pipe->create_fs_state(
      pipe, &(struct pipe_shader_state){PIPE_SHADER_IR_NIR, .ir.nir = b->shader});
}

/* One triangle over the whole viewport. */
static void *
create_vertex_shader(struct pipe_context *pipe)
{
   nir_builder b = nir_builder_init_simple_shader(MESA_SHADER_VERTEX, &jit_nir_options, "blit");
   nir_def *number = nir_load_vertex_id_zero_base(&b), *corner[2];

   for (unsigned axis = 0; axis < 2; axis++)
      corner[axis] = nir_bcsel(&b, nir_ieq_imm(&b, number, axis + 1), nir_imm_float(&b, 3),
                               nir_imm_float(&b, -1));
   return finish_shader(
      pipe, &b, VARYING_SLOT_POS,
      nir_vec4(&b, corner[0], corner[1], nir_imm_float(&b, 0), nir_imm_float(&b, 1)));
}

static nir_def *
read_source(nir_builder *b, nir_texop op, bool volume, nir_def *coordinates, unsigned sample)
{
   nir_tex_instr *tex = nir_tex_instr_create(b->shader, 2);

   tex->op = op;
   tex->sampler_dim = volume ? GLSL_SAMPLER_DIM_3D : GLSL_SAMPLER_DIM_2D;
   tex->is_array = !volume;
   tex->coord_components = 3;
   tex->dest_type = nir_type_float32;
   tex->src[0] = nir_tex_src_for_ssa(nir_tex_src_coord, coordinates);
   tex->src[1] = nir_tex_src_for_ssa(op == nir_texop_txl ? nir_tex_src_lod : nir_tex_src_ms_index,
                                     nir_imm_int(b, sample));
   nir_def_init(&tex->instr, &tex->def, 4, 32);
   nir_builder_instr_insert(b, &tex->instr);
   return &tex->def;
}

/* In pairs, so that equal samples give their own value, and nothing overflows (§19.2.4). */
static nir_def *
average(nir_builder *b, nir_def *coordinates, unsigned first, unsigned count)
{
   if (count == 1)
      return read_source(b, nir_texop_txf_ms, false, coordinates, first);

   nir_def *low = nir_fmul_imm(b, average(b, coordinates, first, count / 2), 0.5);
   return nir_fadd(b, low,
                   nir_fmul_imm(b, average(b, coordinates, first + count / 2, count / 2), 0.5));
}

static void *
create_pixel_shader(struct pipe_context *pipe, unsigned kind)
{
   nir_builder b = nir_builder_init_simple_shader(MESA_SHADER_FRAGMENT, &jit_nir_options, "blit");
   nir_def *position =
      nir_load_var(&b, nir_create_variable_with_location(b.shader, nir_var_shader_in,
                                                         VARYING_SLOT_POS, glsl_vec4_type()));
   nir_def *slot = nir_imm_int(&b, 0), *scale = nir_load_ubo_vec4(&b, 4, 32, slot, slot);
   nir_def *offset = nir_load_ubo_vec4(&b, 4, 32, slot, nir_imm_int(&b, 1));
   nir_def *coordinates = nir_trim_vector(&b, nir_ffma(&b, position, scale, offset), 3);

   return finish_shader(
      pipe, &b, FRAG_RESULT_DATA0,
      kind == BLIT_FROM_LAYERS || kind == BLIT_FROM_VOLUME
         ? read_source(&b, nir_texop_txl, kind == BLIT_FROM_VOLUME, coordinates, 0)
         : average(&b, nir_f2i32(&b, coordinates), 0, 1u << kind));
}

static void *
create_sampler(struct pipe_context *pipe, bool linear)
{
   const enum sampler_filter filter = linear ? SAMPLER_FILTER_LINEAR : SAMPLER_FILTER_POINT;
   const struct sampler_desc desc = {
      .rules = SAMPLER_RULES_D3D10,
      .min = filter,
      .mag = filter,
      .mip = SAMPLER_MIP_NONE,
      .address = {SAMPLER_ADDRESS_CLAMP, SAMPLER_ADDRESS_CLAMP, SAMPLER_ADDRESS_CLAMP},
   };
   struct pipe_sampler_state state;

   sampler_to_pipe(&desc, &state);
   return pipe->create_sampler_state(pipe, &state);
}

/* Integers cannot be averaged, so they give their first sample. */
static unsigned
kind_of(const struct pipe_blit_info *info)
{
   if (info->src.resource->target == PIPE_TEXTURE_3D)
      return BLIT_FROM_VOLUME;
   return util_format_is_pure_integer(info->src.format)
             ? BLIT_FROM_LAYERS
             : util_logbase2(resource_samples(info->src.resource));
}

static bool
bind_objects(struct pipe_context *pipe, struct blitter *blitter, const struct pipe_blit_info *info)
{
   static const struct pipe_rasterizer_state rasterizer = {.scissor = true};
   static const struct pipe_depth_stencil_alpha_state no_tests;
   static const struct pipe_blend_state replace = {.rt[0].colormask = PIPE_MASK_RGBA};
   const bool linear = info->filter == PIPE_TEX_FILTER_LINEAR;
   void **pixel_shader = &blitter->pixel_shaders[kind_of(info)],
        **sampler = &blitter->samplers[linear];

   if (!blitter->vertex_shader)
      blitter->vertex_shader = create_vertex_shader(pipe);
   if (!*pixel_shader)
      *pixel_shader = create_pixel_shader(pipe, kind_of(info));
   if (!*sampler)
      *sampler = create_sampler(pipe, linear);

   pipe->bind_rasterizer_state(pipe, (void *)&rasterizer);
   pipe->bind_depth_stencil_alpha_state(pipe, (void *)&no_tests);
   pipe->bind_blend_state(pipe, (void *)&replace);
   pipe->bind_vs_state(pipe, blitter->vertex_shader);
   pipe->bind_fs_state(pipe, *pixel_shader);
   pipe->bind_sampler_states(pipe, PIPE_SHADER_FRAGMENT, 0, 1, sampler);
   return blitter->vertex_shader && *pixel_shader && *sampler;
}

static struct blit_constants
map_coordinates(const struct pipe_blit_info *info, int layer)
{
   const struct pipe_resource *source = info->src.resource;
   const struct pipe_box *from = &info->src.box, *to = &info->dst.box;
   const unsigned level = info->src.level, kind = kind_of(info);
   const bool resolves = kind != BLIT_FROM_LAYERS && kind != BLIT_FROM_VOLUME;
   const double width = resolves ? 1 : u_minify(source->width0, level);
   const double height = resolves ? 1 : u_minify(source->height0, level);
   const double step_x = (double)from->width / to->width,
                step_y = (double)from->height / to->height;
   const double z = from->z + (layer + 0.5) * from->depth / to->depth;

   return (struct blit_constants){
      {step_x / width, step_y / height},
      {(from->x - to->x * step_x) / width, (from->y - to->y * step_y) / height,
       kind == BLIT_FROM_VOLUME ? z / u_minify(source->depth0, level) : floor(z)},
   };
}

static bool
draw_layer(struct pipe_context *pipe, const struct pipe_blit_info *info, int layer)
{
   const struct pipe_box *box = &info->dst.box;
   const struct blit_constants constants = map_coordinates(info, layer);
   const struct pipe_surface desc = {.format = info->dst.format,
                                     .u.tex = {info->dst.level, box->z + layer, box->z + layer}};
   struct pipe_surface *surface = pipe->create_surface(pipe, info->dst.resource, &desc);
   if (!surface)
      return false;

   pipe->set_framebuffer_state(pipe,
                               &(struct pipe_framebuffer_state){surface->width, surface->height, 1,
                                                                info->dst.resource->nr_samples,
                                                                .nr_cbufs = 1, .cbufs = {surface}});
   pipe->set_viewport_states(
      pipe, 0, 1,
      &(struct pipe_viewport_state){{box->width / 2.0f, box->height / 2.0f},
                                    {box->x + box->width / 2.0f, box->y + box->height / 2.0f}});
   pipe->set_scissor_states(
      pipe, 0, 1,
      &(struct pipe_scissor_state){box->x, box->y, box->x + box->width, box->y + box->height});
   pipe->set_constant_buffer(
      pipe, PIPE_SHADER_FRAGMENT, 0, false,
      &(struct pipe_constant_buffer){.buffer_size = sizeof(constants), .user_buffer = &constants});
   pipe->draw_vbo(pipe, &(struct pipe_draw_info){.mode = MESA_PRIM_TRIANGLES, .instance_count = 1},
                  0, NULL, &(struct pipe_draw_start_count_bias){.count = 3}, 1);
   pipe_surface_reference(&surface, NULL);
   return true;
}

static bool
draw_layers(struct pipe_context *pipe, const struct pipe_blit_info *info)
{
   struct pipe_resource *source = info->src.resource;
   const struct pipe_sampler_view desc = {
      .format = info->src.format,
      .target = source->target == PIPE_TEXTURE_3D ? PIPE_TEXTURE_3D : PIPE_TEXTURE_2D_ARRAY,
      .swizzle_g = PIPE_SWIZZLE_Y,
      .swizzle_b = PIPE_SWIZZLE_Z,
      .swizzle_a = PIPE_SWIZZLE_W,
      .u.tex = {0, source->array_size - 1, info->src.level, info->src.level},
   };
   struct pipe_sampler_view *view = pipe->create_sampler_view(pipe, source, &desc);
   bool done = view;

   pipe->set_sampler_views(pipe, PIPE_SHADER_FRAGMENT, 0, 1, 0, false, &view);
   for (int layer = 0; done && layer < info->dst.box.depth; layer++)
      done = draw_layer(pipe, info, layer);

   pipe->set_sampler_views(pipe, PIPE_SHADER_FRAGMENT, 0, 0, 1, false, NULL);
   pipe->set_framebuffer_state(pipe, &(struct pipe_framebuffer_state){0});
   pipe_sampler_view_reference(&view, NULL);
   return done;
}

/* What the context has worked out belongs to one state, so the other starts afresh. */
static void
switch_state(struct context *context, struct state *state)
{
   context->state = state;
   state->dirty = DIRTY_ALL;
   state->stages[PIPE_SHADER_FRAGMENT].dirty |= DIRTY_TABLES;
}

static bool
blit_color(struct context *context, const struct pipe_blit_info *info)
{
   struct state *users = context->state;

   if (!context->blitter)
      context->blitter = calloc(1, sizeof(*context->blitter));
   if (context->blitter && !context->blitter->state)
      context->blitter->state = state_create(false);
   if (!context->blitter || !context->blitter->state)
      return false;

   switch_state(context, context->blitter->state);
   const bool done =
      bind_objects(&context->base, context->blitter, info) && draw_layers(&context->base, info);
   switch_state(context, users);
   return done;
}

/* A filter needs the resolved pixels around it. */
static bool
resolve_and_stretch(struct context *context, const struct pipe_blit_info *info)
{
   struct pipe_screen *screen = context->base.screen;
   struct pipe_resource desc = *info->src.resource;
   struct pipe_blit_info resolve = *info, stretch = *info;

   desc.nr_samples = desc.nr_storage_samples = 0;
   desc.bind = PIPE_BIND_RENDER_TARGET;
   desc.flags = 0;
   stretch.src.resource = screen->resource_create(screen, &desc);
   u_box_3d(0, 0, info->src.box.z, desc.width0, desc.height0, info->src.box.depth,
            &resolve.src.box);
   resolve.dst = resolve.src;
   resolve.dst.resource = stretch.src.resource;

   const bool done =
      stretch.src.resource && blit_color(context, &resolve) && blit_color(context, &stretch);
   pipe_resource_reference(&stretch.src.resource, NULL);
   return done;
}

static void
convert_depth(enum pipe_format to_format, void *to, enum pipe_format from_format, const void *from)
{
   float depth;
   uint8_t stencil;

   if (util_format_get_depth_only(to_format) == util_format_get_depth_only(from_format) &&
       util_format_get_blocksize(to_format) == util_format_get_blocksize(from_format)) {
      memcpy(to, from, util_format_get_blocksize(to_format));
      return;
   }

   util_format_unpack_z_float(from_format, &depth, from, 1);
   util_format_pack_z_float(to_format, to, &depth, 1);
   if (util_format_is_depth_and_stencil(to_format) &&
       util_format_is_depth_and_stencil(from_format)) {
      util_format_unpack_s_8uint(from_format, &stencil, from, 1);
      util_format_pack_s_8uint(to_format, to, &stencil, 1);
   }
}

/* Depth is never filtered: each sample takes the nearest pixel's own, or its first. */
static void
blit_depth(struct context *context, const struct pipe_blit_info *info)
{
   struct pipe_resource *to = info->dst.resource, *from = info->src.resource;
   const struct pipe_box *target = &info->dst.box, *source = &info->src.box;
   const size_t to_B = util_format_get_blocksize(to->format),
                from_B = util_format_get_blocksize(from->format);

   scene_wait(context, MAX2(scene_last_use(to, true), scene_last_use(from, false)));
   for (unsigned sample = 0; sample < resource_samples(to); sample++) {
      for (int y = 0; y < target->height; y++) {
         const struct pipe_box to_row = {.x = target->x, .y = target->y + y, .z = target->z};
         const struct pipe_box from_row = {
            .y = source->y + (y + 0.5) * source->height / target->height, .z = source->z};
         uint8_t *out = resource_address(stages_resource(to), info->dst.level, &to_row, sample);
         const uint8_t *in = resource_address(stages_resource(from), info->src.level, &from_row,
                                              from->nr_samples == to->nr_samples ? sample : 0);

         for (int x = 0; x < target->width; x++) {
            convert_depth(info->dst.format, out + x * to_B, info->src.format,
                          in + (size_t)(source->x + (x + 0.5) * source->width / target->width) *
                                  from_B);
         }
      }
   }
}

static void
blit(struct pipe_context *pipe, const struct pipe_blit_info *info)
{
   struct context *context = context_of(pipe);
   const struct pipe_box *from = &info->src.box, *to = &info->dst.box;
   const bool stretches = abs(from->width) != to->width || abs(from->height) != to->height;
   const bool resolves = info->src.resource->nr_samples > 1;

   if (util_format_is_depth_or_stencil(info->dst.format)) {
      blit_depth(context, info);
   } else if (resolves && info->src.resource->nr_samples == info->dst.resource->nr_samples &&
              info->src.format == info->dst.format && from->width == to->width &&
              from->height == to->height) {
      pipe->resource_copy_region(pipe, info->dst.resource, info->dst.level, to->x, to->y, to->z,
                                 info->src.resource, info->src.level, from);
   } else if (!(resolves && stretches && info->filter == PIPE_TEX_FILTER_LINEAR
                   ? resolve_and_stretch
                   : blit_color)(context, info)) {
      context_no_memory(context);
   }
}

void
blit_init_context(struct pipe_context *pipe)
{
   pipe->blit = blit;
}

void
blit_destroy(struct context *context)
{
   struct pipe_context *pipe = &context->base;
   struct blitter *blitter = context->blitter;

   if (!blitter)
      return;

   if (blitter->vertex_shader)
      pipe->delete_vs_state(pipe, blitter->vertex_shader);
   for (unsigned i = 0; i < BLIT_KINDS; i++) {
      if (blitter->pixel_shaders[i])
         pipe->delete_fs_state(pipe, blitter->pixel_shaders[i]);
   }
   for (unsigned i = 0; i < ARRAY_SIZE(blitter->samplers); i++)
      pipe->delete_sampler_state(pipe, blitter->samplers[i]);
   state_destroy(blitter->state);
   free(blitter);
}
