/* SPDX-License-Identifier: MIT */

#include "support/gallium.h"

#include <stdio.h>
#include <stdlib.h>

#include "tgsi/tgsi_text.h"
#include "util/u_draw_quad.h"
#include "util/u_simple_shaders.h"

#include "vgpu/vgpu.h"

struct gpu gpu;

const struct sampler_desc point = {
   .rules = SAMPLER_RULES_D3D10,
   .address = {SAMPLER_ADDRESS_CLAMP, SAMPLER_ADDRESS_CLAMP, SAMPLER_ADDRESS_CLAMP},
   .max_lod = 100,
};

struct pipe_resource *
create_texture(enum pipe_format format, unsigned side, unsigned last_level, unsigned bind)
{
   const struct pipe_resource template = {
      .target = PIPE_TEXTURE_2D,
      .format = format,
      .width0 = side,
      .height0 = side,
      .depth0 = 1,
      .array_size = 1,
      .last_level = last_level,
      .bind = bind,
   };
   return gpu.screen->resource_create(gpu.screen, &template);
}

void
bind_view(const struct pipe_sampler_view *template)
{
   pipe_sampler_view_reference(&gpu.view, NULL);
   gpu.view = gpu.pipe->create_sampler_view(gpu.pipe, gpu.texture, template);
   gpu.pipe->set_sampler_views(gpu.pipe, PIPE_SHADER_FRAGMENT, 0, 1, 0, false, &gpu.view);
}

void
bind_texture(enum pipe_format format, unsigned last_level)
{
   struct pipe_sampler_view template;

   pipe_resource_reference(&gpu.texture, NULL);
   gpu.texture = create_texture(format, SIDE, last_level, PIPE_BIND_SAMPLER_VIEW);
   u_sampler_view_default_template(&template, gpu.texture, format);
   bind_view(&template);
}

struct pipe_shader_state
assemble(const char *format, ...)
{
   static struct tgsi_token tokens[1024];
   char text[2048];
   va_list arguments;

   va_start(arguments, format);
   vsnprintf(text, sizeof(text), format, arguments);
   va_end(arguments);
   assert_true(tgsi_text_translate(text, tokens, ARRAY_SIZE(tokens)));
   return (struct pipe_shader_state){.type = PIPE_SHADER_IR_TGSI, .tokens = tokens};
}

void
bind_pixel_shader(struct pipe_shader_state shader)
{
   void *old = gpu.pixel_shader;

   gpu.pixel_shader = gpu.pipe->create_fs_state(gpu.pipe, &shader);
   cso_set_fragment_shader_handle(gpu.cso, gpu.pixel_shader);
   gpu.pipe->delete_fs_state(gpu.pipe, old);
}

void
gpu_create(const char *budget_MiB)
{
   static const enum tgsi_semantic semantics[] = {TGSI_SEMANTIC_POSITION, TGSI_SEMANTIC_GENERIC};

   setenv("WEFT_DECODED_MIB", budget_MiB, true);
   gpu.screen = vgpu_create_for_gl(NULL);
   gpu.pipe = gpu.screen->context_create(gpu.screen, NULL, 0);
   gpu.cso = cso_create_context(gpu.pipe, 0);
   gpu.target = create_texture(PIPE_FORMAT_R8G8B8A8_UNORM, SIDE, 0, PIPE_BIND_RENDER_TARGET);
   gpu.surface = gpu.pipe->create_surface(gpu.pipe, gpu.target,
                                          &(struct pipe_surface){.format = gpu.target->format});
   gpu.vertex_shader =
      util_make_vertex_passthrough_shader(gpu.pipe, 2, semantics, (unsigned[]){0, 0}, false);
   gpu.pixel_shader = util_make_fragment_tex_shader(
      gpu.pipe, TGSI_TEXTURE_2D, TGSI_RETURN_TYPE_FLOAT, TGSI_RETURN_TYPE_FLOAT, false, false);

   cso_set_framebuffer(gpu.cso,
                       &(struct pipe_framebuffer_state){
                          .width = SIDE, .height = SIDE, .nr_cbufs = 1, .cbufs = {gpu.surface}});
   cso_set_blend(gpu.cso, &(struct pipe_blend_state){.rt = {{.colormask = PIPE_MASK_RGBA}}});
   cso_set_depth_stencil_alpha(gpu.cso, &(struct pipe_depth_stencil_alpha_state){0});
   cso_set_rasterizer(gpu.cso, &(struct pipe_rasterizer_state){.half_pixel_center = 1});
   cso_set_viewport_dims(gpu.cso, SIDE, SIDE, false);
   cso_set_vertex_shader_handle(gpu.cso, gpu.vertex_shader);
   cso_set_fragment_shader_handle(gpu.cso, gpu.pixel_shader);
}

int
tear_down(void **state)
{
   cso_destroy_context(gpu.cso);
   gpu.pipe->delete_vs_state(gpu.pipe, gpu.vertex_shader);
   gpu.pipe->delete_fs_state(gpu.pipe, gpu.pixel_shader);
   pipe_sampler_view_reference(&gpu.view, NULL);
   pipe_surface_reference(&gpu.surface, NULL);
   pipe_resource_reference(&gpu.texture, NULL);
   pipe_resource_reference(&gpu.target, NULL);
   gpu.pipe->destroy(gpu.pipe);
   gpu.screen->destroy(gpu.screen);
   return 0;
}

void
draw_triangle(const struct pipe_sampler_state *sampler, float vertices[3][8])
{
   const struct pipe_sampler_state *samplers[] = {sampler, sampler};
   struct cso_velems_state layout = {.count = 2};

   for (unsigned i = 0; i < 2; i++) {
      layout.velems[i] = (struct pipe_vertex_element){
         .src_offset = 16 * i, .src_stride = 32, .src_format = PIPE_FORMAT_R32G32B32A32_FLOAT};
   }
   cso_set_samplers(gpu.cso, PIPE_SHADER_VERTEX, 2, samplers);
   cso_set_samplers(gpu.cso, PIPE_SHADER_FRAGMENT, 2, samplers);
   util_draw_user_vertices(gpu.cso, &layout, vertices, MESA_PRIM_TRIANGLES, 3);
}

void
draw(const struct sampler_desc *desc, float shift)
{
   float vertices[3][8] = {
      {-1, -1, 0, 1, shift, 0}, {3, -1, 0, 1, shift + 2, 0}, {-1, 3, 0, 1, shift, 2}};
   struct pipe_sampler_state state;

   sampler_to_pipe(desc, &state);
   draw_triangle(&state, vertices);
}

uint32_t
pixel(unsigned x, unsigned y)
{
   struct pipe_transfer *transfer;
   const uint32_t value = *(uint32_t *)pipe_texture_map(gpu.pipe, gpu.target, 0, 0, PIPE_MAP_READ,
                                                        x, y, 1, 1, &transfer);

   pipe_texture_unmap(gpu.pipe, transfer);
   return value;
}
