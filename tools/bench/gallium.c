/* SPDX-License-Identifier: MIT */

#include "gallium.h"

#include "frontend/sw_winsys.h"
#include "llvmpipe/lp_public.h"
#include "sw/null/null_sw_winsys.h"
#include "tgsi/tgsi_text.h"
#include "util/u_draw.h"
#include "util/u_framebuffer.h"
#include "util/u_inlines.h"
#include "util/u_sampler.h"
#include "util/u_simple_shaders.h"
#include "util/u_surface.h"
#include "vgpu/vgpu.h"

static struct pipe_resource *
create_resource(struct gallium *gallium, const struct pipe_resource *template)
{
   struct pipe_resource *resource = gallium->screen->resource_create(gallium->screen, template);

   if (!resource)
      bench_die("cannot create a %s resource", util_format_short_name(template->format));
   return resource;
}

struct pipe_surface *
gallium_create_target(struct gallium *gallium, enum pipe_format format, unsigned bind,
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
      .cbufs = {gallium_create_target(gallium, PIPE_FORMAT_R8G8B8A8_UNORM, PIPE_BIND_RENDER_TARGET,
                                      &gallium->target)},
   };

   if (with_depth) {
      framebuffer.zsbuf = gallium_create_target(gallium, PIPE_FORMAT_Z24_UNORM_S8_UINT,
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
   const struct pipe_blend_state blend = {.rt[0].colormask = PIPE_MASK_RGBA};
   const struct pipe_depth_stencil_alpha_state depth = {0};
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
   cso_set_blend(gallium->cso, &blend);
   cso_set_depth_stencil_alpha(gallium->cso, &depth);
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
gallium_destroy(struct job *job)
{
   gallium_finish((struct gallium *)job);
   free(job);
}

void
gallium_init(struct gallium *gallium, enum sampler_rules rules, bool with_depth)
{
   *gallium = (struct gallium){
      .job = {.destroy = gallium_destroy, .read = gallium_read},
      .rules = rules,
      .winsys = null_sw_create(),
   };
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
}

void
gallium_finish(struct gallium *gallium)
{
   cso_destroy_context(gallium->cso);
   gallium->pipe->delete_vs_state(gallium->pipe, gallium->vertex_shader);
   if (gallium->pixel_shader)
      gallium->pipe->delete_fs_state(gallium->pipe, gallium->pixel_shader);
   for (unsigned i = 0; i < gallium->texture_count; i++)
      pipe_sampler_view_reference(&gallium->views[i], NULL);
   util_unreference_framebuffer_state(&gallium->framebuffer);
   pipe_resource_reference(&gallium->vertices, NULL);
   pipe_resource_reference(&gallium->depth, NULL);
   pipe_resource_reference(&gallium->target, NULL);
   gallium->pipe->destroy(gallium->pipe);
   gallium->screen->destroy(gallium->screen);
   gallium->winsys->destroy(gallium->winsys);
}

void
gallium_add_noise(struct gallium *gallium, const struct fill *fill)
{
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
   gallium_add_texture(gallium, fill, texture);
   pipe_resource_reference(&texture, NULL);
}

void
gallium_add_texture(struct gallium *gallium, const struct fill *fill, struct pipe_resource *texture)
{
   struct pipe_context *pipe = gallium->pipe;
   const struct sampler_desc sampler = fill_sampler(fill, gallium->rules);
   const struct pipe_sampler_state *samplers[GALLIUM_MAX_TEXTURES];
   const unsigned slot = gallium->texture_count++;
   struct pipe_sampler_view view;

   u_sampler_view_default_template(&view, texture, fill->format);
   gallium->views[slot] = pipe->create_sampler_view(pipe, texture, &view);
   sampler_to_pipe(&sampler, &gallium->samplers[slot]);

   for (unsigned i = 0; i <= slot; i++)
      samplers[i] = &gallium->samplers[i];
   cso_set_samplers(gallium->cso, PIPE_SHADER_FRAGMENT, slot + 1, samplers);
   pipe->set_sampler_views(pipe, PIPE_SHADER_FRAGMENT, 0, slot + 1, 0, false, gallium->views);
}

void *
gallium_create_pixel_shader(struct gallium *gallium, const char *text)
{
   struct tgsi_token tokens[1024];
   struct pipe_shader_state state;

   if (!tgsi_text_translate(text, tokens, ARRAY_SIZE(tokens)))
      bench_die("cannot assemble this shader:\n%s", text);
   pipe_shader_state_from_tgsi(&state, tokens);
   return gallium->pipe->create_fs_state(gallium->pipe, &state);
}

void
gallium_set_pixel_shader(struct gallium *gallium, const char *text)
{
   void *previous = gallium->pixel_shader;

   gallium->pixel_shader = gallium_create_pixel_shader(gallium, text);
   cso_set_fragment_shader_handle(gallium->cso, gallium->pixel_shader);
   if (previous)
      gallium->pipe->delete_fs_state(gallium->pipe, previous);
}

void
gallium_set_vertices(struct gallium *gallium, const struct vertex *vertices, unsigned count)
{
   gallium->vertex_count = count;
   gallium->vertices =
      pipe_buffer_create_with_data(gallium->pipe, PIPE_BIND_VERTEX_BUFFER, PIPE_USAGE_DEFAULT,
                                   count * sizeof(*vertices), vertices);

   const struct pipe_vertex_buffer buffer = {.buffer.resource = gallium->vertices};

   cso_set_vertex_buffers(gallium->cso, 1, false, &buffer);
}

void
gallium_wait(struct gallium *gallium)
{
   struct pipe_fence_handle *fence = NULL;

   gallium->pipe->flush(gallium->pipe, &fence, 0);
   gallium->screen->fence_finish(gallium->screen, NULL, fence, OS_TIMEOUT_INFINITE);
   gallium->screen->fence_reference(gallium->screen, &fence, NULL);
}

static void
gallium_run_fill(struct job *job)
{
   struct gallium *gallium = (struct gallium *)job;

   util_draw_arrays(gallium->pipe, MESA_PRIM_TRIANGLES, 0, gallium->vertex_count);
   gallium_wait(gallium);
}

void
gallium_set_fill_shader(struct gallium *gallium, const struct fill *fill)
{
   static const char start[] = "FRAG\n"
                               "DCL IN[0], GENERIC[0], PERSPECTIVE\n"
                               "DCL OUT[0], COLOR\n";
   const char *target = fill->target == PIPE_TEXTURE_CUBE                 ? "CUBE"
                        : fill->target == PIPE_TEXTURE_3D                 ? "3D"
                        : fill->reduction == SAMPLER_REDUCTION_COMPARISON ? "SHADOW2D"
                                                                          : "2D";
   char text[512];

   if (fill->format) {
      snprintf(text, sizeof(text),
               "%sDCL SAMP[0]\nDCL SVIEW[0], %s, FLOAT\nTEX OUT[0], IN[0], SAMP[0], %s\nEND\n",
               start, target, target);
   } else {
      snprintf(text, sizeof(text), "%sMOV OUT[0], IN[0]\nEND\n", start);
   }
   gallium_set_pixel_shader(gallium, text);
}

void
gallium_set_fill(struct gallium *gallium, const struct fill *fill)
{
   if (fill->format)
      gallium_add_noise(gallium, fill);
   gallium_set_fill_shader(gallium, fill);

   unsigned count;
   struct vertex *vertices = fill_vertices(fill, &count);

   gallium_set_vertices(gallium, vertices, count);
   free(vertices);

   gallium->job.run = gallium_run_fill;
   gallium->job.units = fill_units(fill);
}

static struct job *
start_fill(const struct fill *workload, enum sampler_rules rules)
{
   const struct fill fill = fill_resolve(workload);
   struct gallium *gallium = bench_alloc(sizeof(*gallium));

   gallium_init(gallium, rules, false);
   gallium_set_fill(gallium, &fill);
   return &gallium->job;
}

struct job *
gallium_fill_on_stock(const void *fill, struct error *error)
{
   return start_fill(fill, SAMPLER_RULES_STOCK);
}

struct job *
gallium_fill_on_weft(const void *fill, struct error *error)
{
   return start_fill(fill, SAMPLER_RULES_D3D10);
}
