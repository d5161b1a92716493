/* SPDX-License-Identifier: MIT */

/* What Direct3D 9's setters cost when they change nothing, and what a small draw costs. */

#include <stdlib.h>

#include "bench.h"
#include "weft/weft_d3d9.h"

#define CELL_PX 8
#define COLUMNS 32
#define SIZE_PX (COLUMNS * CELL_PX)
#define CELLS   (COLUMNS * COLUMNS)

/* Each round sets a render state, a stage state, a sampler state and a texture. */
#define SETS_PER_ROUND 4
#define IDLE_ROUNDS    100000

struct state_job {
   struct job base;
   struct weft_d3d9_device *device;
   HANDLE target, texture;
   bool changes; /* Whether the sampler state differs from one draw to the next. */
};

static void
set_states(const struct state_job *job, UINT filter)
{
   const struct weft_d3d9_device *device = job->device;

   device->funcs.pfnSetRenderState(device->handle,
                                   &(D3DDDIARG_RENDERSTATE){D3DDDIRS_CULLMODE, D3DCULL_NONE});
   device->funcs.pfnSetTextureStageState(
      device->handle, &(D3DDDIARG_TEXTURESTAGESTATE){0, D3DDDITSS_COLOROP, D3DTOP_MODULATE});
   device->funcs.pfnSetTextureStageState(
      device->handle, &(D3DDDIARG_TEXTURESTAGESTATE){0, D3DDDITSS_MAGFILTER, filter});
   device->funcs.pfnSetTexture(device->handle, 0, job->texture);
}

static void
run_sets(struct job *base)
{
   for (unsigned i = 0; i < IDLE_ROUNDS; i++)
      set_states((struct state_job *)base, D3DTEXF_LINEAR);
}

static void
run_draws(struct job *base)
{
   const struct state_job *job = (struct state_job *)base;
   struct weft_d3d9_device *device = job->device;
   D3DCOLOR pixel;

   for (unsigned i = 0; i < CELLS; i++) {
      set_states(job, job->changes && i % 2 ? D3DTEXF_POINT : D3DTEXF_LINEAR);
      device->funcs.pfnDrawPrimitive(
         device->handle, &(D3DDDIARG_DRAWPRIMITIVE){D3DPT_TRIANGLESTRIP, 4 * i, 2}, NULL);
   }
   weft_d3d9_read(device, job->target, 0, &pixel, sizeof(pixel), 1, 1);
}

static void
destroy(struct job *base)
{
   weft_d3d9_destroy_device(((struct state_job *)base)->device);
   free(base);
}

static void
bind_cells(struct weft_d3d9_device *device)
{
   static const D3DDDIVERTEXELEMENT elements[] = {
      {0, 0, D3DDECLTYPE_FLOAT4, 0, D3DDECLUSAGE_POSITIONT},
      {0, 16, D3DDECLTYPE_FLOAT2, 0, D3DDECLUSAGE_TEXCOORD},
   };
   static float vertices[4 * CELLS][6];

   for (unsigned i = 0; i < 4 * CELLS; i++) {
      const unsigned column = i / 4 % COLUMNS + i % 2;
      const unsigned row = i / 4 / COLUMNS + i / 2 % 2;

      vertices[i][0] = column * CELL_PX;
      vertices[i][1] = row * CELL_PX;
      vertices[i][3] = 1;
      vertices[i][4] = vertices[i][0] / SIZE_PX;
      vertices[i][5] = vertices[i][1] / SIZE_PX;
   }

   HANDLE buffer =
      weft_d3d9_create_buffer(device, D3DDDIFMT_VERTEXDATA, sizeof(vertices), vertices);

   device->funcs.pfnSetVertexShaderDecl(device->handle,
                                        weft_d3d9_create_declaration(device, elements, 2));
   device->funcs.pfnSetStreamSource(device->handle,
                                    &(D3DDDIARG_SETSTREAMSOURCE){0, buffer, 0, sizeof(*vertices)});
}

static struct job *
start(void (*run)(struct job *), double units, bool changes)
{
   struct state_job *job = bench_alloc(sizeof(*job));
   struct weft_d3d9_device *device = weft_d3d9_create_device(NULL);

   if (!device)
      bench_die("%s", weft_last_error());

   *job = (struct state_job){
      .base = {.run = run, .destroy = destroy, .units = units},
      .device = device,
      .target = weft_d3d9_create_image(
         device,
         &(struct weft_d3d9_image){D3DDDIFMT_A8R8G8B8, {.RenderTarget = 1}, SIZE_PX, SIZE_PX}),
      .texture = weft_d3d9_create_image(
         device, &(struct weft_d3d9_image){D3DDDIFMT_A8R8G8B8, {.Texture = 1}, 64, 64}),
      .changes = changes,
   };
   weft_d3d9_write(device, job->texture, 0, (uint32_t[64][64]){0}, sizeof(uint32_t[64]), 64, 1);
   device->funcs.pfnSetRenderTarget(device->handle, &(D3DDDIARG_SETRENDERTARGET){0, job->target});
   device->funcs.pfnSetViewport(device->handle, &(D3DDDIARG_VIEWPORTINFO){0, 0, SIZE_PX, SIZE_PX});
   bind_cells(device);

   run(&job->base);
   if (FAILED(weft_last_result()))
      bench_die("%s", weft_last_error());
   return &job->base;
}

static struct job *
start_changing(const void *workload, struct error *error)
{
   return start(run_draws, CELLS, true);
}

static struct job *
start_steady(const void *workload, struct error *error)
{
   return start(run_draws, CELLS, false);
}

static struct job *
start_sets(const void *workload, struct error *error)
{
   return start(run_sets, IDLE_ROUNDS * SETS_PER_ROUND, false);
}

static const struct contender changing = {"changing", start_changing, 0, bench_isolate};
static const struct contender steady = {"steady", start_steady, 0, bench_isolate};
static const struct contender redundant = {"redundant-set", start_sets, 0, bench_isolate};

static const struct benchmark d3d9_state[] = {
   {"d3d9-redundant",
    "ddi",
    "A draw of 64 pixels against setting a state to its value",
    "call",
    NULL,
    {&steady, &redundant}},
   {"d3d9-small-draws",
    "ddi",
    "Draws of 64 pixels, with and without a change of filter",
    "draw",
    NULL,
    {&changing, &steady}},
};

BENCH_SUITE(d3d9_state)
