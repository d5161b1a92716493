/* SPDX-License-Identifier: MIT */

#include "canvas.h"

#include "cso_cache/cso_context.h"
#include "frontend/sw_winsys.h"
#include "llvmpipe/lp_public.h"
#include "nir/tgsi_to_nir.h"
#include "sw/null/null_sw_winsys.h"
#include "tgsi/tgsi_text.h"
#include "util/u_draw.h"
#include "util/u_framebuffer.h"
#include "util/u_inlines.h"
#include "util/u_sampler.h"
#include "util/u_simple_shaders.h"
#include "util/u_surface.h"
#include "vgpu/vgpu.h"

struct gallium {
   struct canvas base;
   struct sw_winsys *winsys;
   struct pipe_screen *screen;
   struct pipe_context *pipe;
   struct cso_context *cso;
   enum sampler_rules rules;
   struct pipe_resource *target, *depth, *shadow_map, *vertices;
   struct pipe_framebuffer_state framebuffer, shadow_framebuffer;
   struct pipe_sampler_view *views[CANVAS_MAX_TEXTURES];
   struct pipe_sampler_state samplers[CANVAS_MAX_TEXTURES];
   void *vertex_shader;
};

static struct pipe_resource *
create_resource(struct gallium *gallium, const struct pipe_resource *template)
{
   struct pipe_resource *resource = gallium->screen->resource_create(gallium->screen, template);

   if (!resource)
      bench_die("cannot create a %s resource", util_format_short_name(template->format));
   return resource;
}

static struct pipe_surface *
create_target(struct gallium *gallium, enum pipe_format format, unsigned bind,
              struct pipe_resource **resource)
{
   const struct pipe_resource template = {
      .target = PIPE_TEXTURE_2D,
      .format = format,
      .width0 = BENCH_SIZE_PX,
      .height0 = BENCH_SIZE_PX,
      .depth0 = 1,
      .array_size = 1,
      .bind = bind,
   };
   const struct pipe_surface surface = {.format = format};

   *resource = create_resource(gallium, &template);
   return gallium->pipe->create_surface(gallium->pipe, *resource, &surface);
}

static void
bind_targets(struct gallium *gallium, bool with_depth)
{
   struct pipe_framebuffer_state framebuffer = {
      .width = BENCH_SIZE_PX,
      .height = BENCH_SIZE_PX,
      .nr_cbufs = 1,
      .cbufs = {create_target(gallium, PIPE_FORMAT_R8G8B8A8_UNORM, PIPE_BIND_RENDER_TARGET,
                              &gallium->target)},
   };

   if (with_depth) {
      framebuffer.zsbuf = create_target(gallium, PIPE_FORMAT_Z24_UNORM_S8_UINT,
                                        PIPE_BIND_DEPTH_STENCIL, &gallium->depth);
   }
   cso_set_framebuffer(gallium->cso, &framebuffer);
   cso_set_viewport_dims(gallium->cso, BENCH_SIZE_PX, BENCH_SIZE_PX, false);
   gallium->framebuffer = framebuffer;
}

static void
bind_plain_state(struct gallium *gallium)
{
   static const enum tgsi_semantic semantics[] = {TGSI_SEMANTIC_POSITION, TGSI_SEMANTIC_GENERIC};
   static const unsigned indices[] = {0, 0};
   const struct pipe_rasterizer_state rasterizer = {
      .half_pixel_center = true,
      .depth_clip_near = true,
      .depth_clip_far = true,
   };
   struct cso_velems_state layout = {.count = 2};

   for (unsigned i = 0; i < layout.count; i++) {
      layout.velems[i].src_format = PIPE_FORMAT_R32G32B32A32_FLOAT;
      layout.velems[i].src_offset = i * offsetof(struct vertex, texcoord);
      layout.velems[i].src_stride = sizeof(struct vertex);
   }
   cso_set_rasterizer(gallium->cso, &rasterizer);
   cso_set_vertex_elements(gallium->cso, &layout);

   gallium->vertex_shader =
      util_make_vertex_passthrough_shader(gallium->pipe, 2, semantics, indices, false);
   cso_set_vertex_shader_handle(gallium->cso, gallium->vertex_shader);
}

static void
gallium_read(struct job *job, uint8_t *picture)
{
   struct gallium *gallium = (struct gallium *)job;
   struct pipe_transfer *transfer;
   const void *pixels = pipe_texture_map(gallium->pipe, gallium->target, 0, 0, PIPE_MAP_READ, 0, 0,
                                         BENCH_SIZE_PX, BENCH_SIZE_PX, &transfer);

   util_copy_rect(picture, PIPE_FORMAT_R8G8B8A8_UNORM, BENCH_SIZE_PX * 4, 0, 0, BENCH_SIZE_PX,
                  BENCH_SIZE_PX, pixels, transfer->stride, 0, 0);
   pipe_texture_unmap(gallium->pipe, transfer);
}

static void
add_texture(struct gallium *gallium, const struct fill *fill, struct pipe_resource *texture)
{
   struct pipe_context *pipe = gallium->pipe;
   const struct sampler_desc sampler = fill_sampler(fill, gallium->rules);
   const struct pipe_sampler_state *samplers[CANVAS_MAX_TEXTURES];
   const unsigned slot = gallium->base.texture_count++;
   struct pipe_sampler_view view;

   u_sampler_view_default_template(&view, texture, fill->format);
   gallium->views[slot] = pipe->create_sampler_view(pipe, texture, &view);
   sampler_to_pipe(&sampler, &gallium->samplers[slot]);

   for (unsigned i = 0; i <= slot; i++)
      samplers[i] = &gallium->samplers[i];
   cso_set_samplers(gallium->cso, PIPE_SHADER_FRAGMENT, slot + 1, samplers);
   pipe->set_sampler_views(pipe, PIPE_SHADER_FRAGMENT, 0, slot + 1, 0, false, gallium->views);
}

static void
gallium_add_noise(struct canvas *canvas, const struct fill *fill)
{
   struct gallium *gallium = (struct gallium *)canvas;
   struct pipe_context *pipe = gallium->pipe;
   const struct pipe_resource template = {
      .target = fill->target,
      .format = fill->format,
      .width0 = fill->size[0],
      .height0 = fill->size[1],
      .depth0 = fill->size[2],
      .array_size = fill->target == PIPE_TEXTURE_CUBE ? 6 : 1,
      .last_level = fill_level_count(fill) - 1,
      .bind = PIPE_BIND_SAMPLER_VIEW,
   };
   struct pipe_resource *texture = create_resource(gallium, &template);

   for (unsigned level = 0; level <= template.last_level; level++) {
      const struct noise noise = fill_noise(fill, level);
      struct pipe_box box;

      u_box_3d(0, 0, 0, noise.width, noise.height, noise.depth, &box);
      pipe->texture_subdata(pipe, texture, level, PIPE_MAP_WRITE, &box, noise.texels, noise.row_B,
                            noise.slice_B);
      free(noise.texels);
   }
   add_texture(gallium, fill, texture);
   pipe_resource_reference(&texture, NULL);
}

static void
gallium_add_shadow_map(struct canvas *canvas, const struct fill *fill)
{
   struct gallium *gallium = (struct gallium *)canvas;

   gallium->shadow_framebuffer = (struct pipe_framebuffer_state){
      .width = BENCH_SIZE_PX,
      .height = BENCH_SIZE_PX,
      .zsbuf =
         create_target(gallium, fill->format, PIPE_BIND_DEPTH_STENCIL | PIPE_BIND_SAMPLER_VIEW,
                       &gallium->shadow_map),
   };
   add_texture(gallium, fill, gallium->shadow_map);
}

static void
gallium_bind_texture(struct canvas *canvas, unsigned index)
{
   struct gallium *gallium = (struct gallium *)canvas;

   gallium->pipe->set_sampler_views(gallium->pipe, PIPE_SHADER_FRAGMENT, 0, 1,
                                    canvas->texture_count - 1, false, &gallium->views[index]);
}

/* As GL's compiler leaves a shader: the only form in which llvmpipe finds its linear path. */
static nir_shader *
translate(struct pipe_screen *screen, const char *text)
{
   struct tgsi_token tokens[1024];

   if (!tgsi_text_translate(text, tokens, ARRAY_SIZE(tokens)))
      bench_die("cannot assemble this shader:\n%s", text);

   nir_shader *nir = tgsi_to_nir(tokens, screen, false);

   nir_lower_alu_to_scalar(nir, NULL, NULL);
   nir_copy_prop(nir);
   nir_opt_dce(nir);
   return nir;
}

static void
gallium_set_shader(struct canvas *canvas, unsigned index, const struct canvas_shader *text)
{
   struct gallium *gallium = (struct gallium *)canvas;

   if (text) {
      const struct pipe_shader_state state = {.type = PIPE_SHADER_IR_NIR,
                                              .ir.nir = translate(gallium->screen, text->tgsi)};

      canvas->shaders[index] = gallium->pipe->create_fs_state(gallium->pipe, &state);
   } else if (canvas->shaders[index]) {
      cso_set_fragment_shader_handle(gallium->cso, NULL);
      gallium->pipe->delete_fs_state(gallium->pipe, canvas->shaders[index]);
      canvas->shaders[index] = NULL;
   }
}

static void
gallium_bind_shader(struct canvas *canvas, unsigned index)
{
   cso_set_fragment_shader_handle(((struct gallium *)canvas)->cso, canvas->shaders[index]);
}

static void
gallium_set_vertices(struct canvas *canvas, const struct vertex *vertices, unsigned count)
{
   struct gallium *gallium = (struct gallium *)canvas;

   gallium->vertices =
      pipe_buffer_create_with_data(gallium->pipe, PIPE_BIND_VERTEX_BUFFER, PIPE_USAGE_DEFAULT,
                                   count * sizeof(*vertices), vertices);

   const struct pipe_vertex_buffer buffer = {.buffer.resource = gallium->vertices};

   cso_set_vertex_buffers(gallium->cso, 1, false, &buffer);
}

static void
gallium_set_constant(struct canvas *canvas, const float value[4])
{
   struct pipe_context *pipe = ((struct gallium *)canvas)->pipe;
   const struct pipe_constant_buffer buffer = {.user_buffer = value,
                                               .buffer_size = sizeof(float[4])};

   pipe->set_constant_buffer(pipe, PIPE_SHADER_FRAGMENT, 0, false, &buffer);
}

static void
gallium_set_mode(struct canvas *canvas, enum canvas_mode mode)
{
   struct gallium *gallium = (struct gallium *)canvas;
   const struct pipe_depth_stencil_alpha_state depth = {
      .depth_enabled = mode >= CANVAS_SOLID,
      .depth_writemask = mode == CANVAS_SOLID,
      .depth_func = PIPE_FUNC_LESS,
   };
   const struct pipe_blend_state blend = {
      .rt[0] = {.blend_enable = mode == CANVAS_BLENDED || mode == CANVAS_TRANSLUCENT,
                .rgb_src_factor = PIPE_BLENDFACTOR_SRC_ALPHA,
                .rgb_dst_factor = PIPE_BLENDFACTOR_INV_SRC_ALPHA,
                .alpha_src_factor = PIPE_BLENDFACTOR_ONE,
                .alpha_dst_factor = PIPE_BLENDFACTOR_INV_SRC_ALPHA,
                .colormask = mode == CANVAS_RED_ONLY ? PIPE_MASK_R : PIPE_MASK_RGBA},
   };

   cso_set_depth_stencil_alpha(gallium->cso, &depth);
   cso_set_blend(gallium->cso, &blend);
}

static void
gallium_set_viewport(struct canvas *canvas, unsigned size_px)
{
   cso_set_viewport_dims(((struct gallium *)canvas)->cso, size_px, size_px, false);
}

static void
gallium_begin_pass(struct canvas *canvas, const float *colour)
{
   struct gallium *gallium = (struct gallium *)canvas;
   struct pipe_context *pipe = gallium->pipe;
   const unsigned count = canvas->texture_count;
   union pipe_color_union clear = {0};

   if (colour) {
      memcpy(clear.f, colour, sizeof(clear.f));
      cso_set_framebuffer(gallium->cso, &gallium->framebuffer);
      pipe->set_sampler_views(pipe, PIPE_SHADER_FRAGMENT, 0, count, 0, false, gallium->views);
      pipe->clear(pipe, PIPE_CLEAR_COLOR0 | PIPE_CLEAR_DEPTHSTENCIL, NULL, &clear, 1, 0);
   } else {
      pipe->set_sampler_views(pipe, PIPE_SHADER_FRAGMENT, 0, 0, count, false, gallium->views);
      cso_set_framebuffer(gallium->cso, &gallium->shadow_framebuffer);
      pipe->clear(pipe, PIPE_CLEAR_DEPTH, NULL, &clear, 1, 0);
   }
}

static void
gallium_draw(struct canvas *canvas, unsigned first, unsigned count)
{
   util_draw_arrays(((struct gallium *)canvas)->pipe, MESA_PRIM_TRIANGLES, first, count);
}

static void
gallium_wait(struct canvas *canvas)
{
   struct gallium *gallium = (struct gallium *)canvas;
   struct pipe_fence_handle *fence = NULL;

   gallium->pipe->flush(gallium->pipe, &fence, 0);
   gallium->screen->fence_finish(gallium->screen, NULL, fence, OS_TIMEOUT_INFINITE);
   gallium->screen->fence_reference(gallium->screen, &fence, NULL);
}

static void
gallium_destroy(struct job *job)
{
   struct gallium *gallium = (struct gallium *)job;

   for (unsigned i = 0; i < CANVAS_MAX_SHADERS; i++)
      gallium_set_shader(&gallium->base, i, NULL);
   cso_destroy_context(gallium->cso);
   gallium->pipe->delete_vs_state(gallium->pipe, gallium->vertex_shader);
   for (unsigned i = 0; i < gallium->base.texture_count; i++)
      pipe_sampler_view_reference(&gallium->views[i], NULL);
   util_unreference_framebuffer_state(&gallium->framebuffer);
   util_unreference_framebuffer_state(&gallium->shadow_framebuffer);
   pipe_resource_reference(&gallium->vertices, NULL);
   pipe_resource_reference(&gallium->shadow_map, NULL);
   pipe_resource_reference(&gallium->depth, NULL);
   pipe_resource_reference(&gallium->target, NULL);
   gallium->pipe->destroy(gallium->pipe);
   gallium->screen->destroy(gallium->screen);
   gallium->winsys->destroy(gallium->winsys);
   free(gallium);
}

struct canvas *
canvas_create_gallium(enum sampler_rules rules, bool with_depth)
{
   struct gallium *gallium = bench_alloc(sizeof(*gallium));

   gallium->base = (struct canvas){
      .job = {.destroy = gallium_destroy, .read = gallium_read},
      .add_noise = gallium_add_noise,
      .add_shadow_map = gallium_add_shadow_map,
      .bind_texture = gallium_bind_texture,
      .set_shader = gallium_set_shader,
      .bind_shader = gallium_bind_shader,
      .set_vertices = gallium_set_vertices,
      .set_constant = gallium_set_constant,
      .set_mode = gallium_set_mode,
      .set_viewport = gallium_set_viewport,
      .begin_pass = gallium_begin_pass,
      .draw = gallium_draw,
      .wait = gallium_wait,
   };
   gallium->rules = rules;
   gallium->winsys = null_sw_create();
   if (gallium->winsys) {
      gallium->screen = rules == SAMPLER_RULES_STOCK ? llvmpipe_create_screen(gallium->winsys)
                                                     : vgpu_create_for_gl(gallium->winsys);
   }
   if (gallium->screen)
      gallium->pipe = gallium->screen->context_create(gallium->screen, NULL, 0);
   if (gallium->pipe)
      gallium->cso = cso_create_context(gallium->pipe, CSO_NO_VBUF);
   if (!gallium->cso)
      bench_die("cannot create a Gallium context");

   bind_targets(gallium, with_depth);
   bind_plain_state(gallium);
   gallium_set_mode(&gallium->base, CANVAS_PLAIN);
   return &gallium->base;
}
