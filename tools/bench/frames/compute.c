/* SPDX-License-Identifier: MIT */

#include "workloads.h"

#include <stdlib.h>

/* As the shaders declare them. */
#define BLUR_GROUP     256
#define REDUCE_SIDE    16
#define PARTICLE_GROUP 64

static struct surface source, between, result;

static struct surface
create_output(unsigned size_px)
{
   const D3D11_TEXTURE2D_DESC desc = {size_px,
                                      size_px,
                                      1,
                                      1,
                                      RGBA8,
                                      {1},
                                      .BindFlags =
                                         D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS};

   return frame_surface_from(&desc, NULL);
}

static void
dispatch(const struct surface *from, const struct surface *to, unsigned width, unsigned height)
{
   DO(CSSetShaderResources, 0, 1, &from->view);
   DO(CSSetUnorderedAccessViews, 0, 1, &to->unordered, NULL);
   DO(Dispatch, width, height, 1);
   DO(CSSetUnorderedAccessViews, 0, 1, &(ID3D11UnorderedAccessView *){NULL}, NULL);
}

static void
show_result(void)
{
   frame_show(&result, 1, 0, 1);
}

static void
set_up_blur(void)
{
   source = frame_texture(BENCH_SIZE_PX);
   between = create_output(BENCH_SIZE_PX);
   result = create_output(BENCH_SIZE_PX);
   DO(CSSetShader, frame_shader("cs_blur"), NULL, 0);
}

static void
draw_blur(void)
{
   for (unsigned down = 0; down < 2; down++) {
      const uint32_t axis[4] = {!down, down, BENCH_SIZE_PX - 1};

      frame_set_constants(axis, sizeof(axis));
      dispatch(down ? &between : &source, down ? &result : &between, BENCH_SIZE_PX / BLUR_GROUP,
               BENCH_SIZE_PX);
   }
}

const struct frame_workload frame_blur = {set_up_blur, draw_blur, show_result};

static void
set_up_reduction(void)
{
   source = frame_texture(BENCH_SIZE_PX);
   result = create_output(BENCH_SIZE_PX / REDUCE_SIDE);
   DO(CSSetShader, frame_shader("cs_reduce"), NULL, 0);
}

static void
draw_reduction(void)
{
   dispatch(&source, &result, result.size_px, result.size_px);
}

const struct frame_workload frame_reduction = {set_up_reduction, draw_reduction, show_result};

static struct surface
create_particles(void)
{
   const D3D11_BUFFER_DESC desc = {
      .ByteWidth = WORLD_PIXELS * sizeof(struct world_particle),
      .BindFlags = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS,
      .MiscFlags = D3D11_RESOURCE_MISC_BUFFER_STRUCTURED,
      .StructureByteStride = sizeof(struct world_particle),
   };
   struct world_particle *particles = world_particles();
   ID3D11Resource *buffer = CREATE(CreateBuffer, &desc, &(D3D11_SUBRESOURCE_DATA){particles});

   free(particles);
   return (struct surface){
      .view = CREATE(CreateShaderResourceView, buffer, NULL),
      .unordered = CREATE(CreateUnorderedAccessView, buffer, NULL),
   };
}

static void
set_up_particles(void)
{
   source = create_particles();
   result = create_particles();
   DO(CSSetShader, frame_shader("cs_particles"), NULL, 0);
}

static void
draw_particles(void)
{
   frame_set_constants(world_forces, sizeof(world_forces));
   dispatch(&source, &result, WORLD_PIXELS / PARTICLE_GROUP, 1);
}

static void
show_particles(void)
{
   const struct program program = frame_program("vs_screen", "ps_particles");

   frame_bind(&frame.target, NULL);
   frame_draw_screen(&program, result.view, NULL);
}

const struct frame_workload frame_particles = {set_up_particles, draw_particles, show_particles};
