/* SPDX-License-Identifier: MIT */

/* What capture adds to a textured scene, and how replay compares with the program's own run. */

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "ddi.h"
#include "fill.h"
#include "inspect/history.h"
#include "trace/reader.h"
#include "trace/replay.h"

#define FRAMES 10

#define APPENDS  4096
#define APPEND_B 128

struct whole_run {
   struct job base;
   const struct fill *fill;
   unsigned frames;
   char path[64];
};

static void
start_capture(char path[64])
{
   int fd = memfd_create("trace", 0);

   snprintf(path, 64, "/proc/self/fd/%d", fd);
   if (fd < 0 || setenv("WEFT_TRACE", path, 1))
      bench_die("cannot create a trace: %m");
}

static struct job *
start_captured(const void *fill, struct error *error)
{
   char path[64];

   start_capture(path);
   return ddi_d3d10_start(fill, error);
}

/* From opening the adapter to closing it, as a replay goes. */
static void
run_program(struct job *job)
{
   const struct whole_run *run = (struct whole_run *)job;
   struct error error;
   struct job *scene = ddi_d3d10_start(run->fill, &error);

   if (!scene)
      bench_die("%s", error.message);
   for (unsigned i = 0; i < run->frames; i++)
      scene->run(scene);
   scene->destroy(scene);
}

static void
run_replay(struct job *job)
{
   static const struct weft_options options = {.present = "none"};
   struct error error = {"out of memory"};
   struct reader *reader = reader_open(((struct whole_run *)job)->path, &error);
   struct replay *replay = replay_create(&options, true);
   struct replay_outcome outcome;
   struct call *call;

   do {
      if (!reader || !replay || !reader_next(reader, &call, &error) ||
          (call && !replay_call(replay, call, &outcome, &error)))
         bench_die("%s", error.message);
   } while (call);
   replay_destroy(replay);
   reader_close(reader);
}

static void
run_explain(struct job *job)
{
   const struct history_request request = {((struct whole_run *)job)->path,
                                           {SURVEY_NONE, SURVEY_NONE},
                                           .x = BENCH_SIZE_PX / 2,
                                           .y = BENCH_SIZE_PX / 2};
   json_object *model = model_create();
   struct error error;
   bool is_allowed;

   if (!history_explain(&request, model, &is_allowed, &error))
      bench_die("%s", error.message);
   if (!json_object_object_get(json_object_object_get(model, "decided_by"), "samples"))
      bench_die("no sample of the pixel was explained");
   json_object_put(model);
}

static void
destroy_run(struct job *job)
{
   free(job);
}

static struct job *
start_run(const struct fill *fill, unsigned frames, bool replayed)
{
   struct whole_run *run = bench_alloc(sizeof(*run));

   *run = (struct whole_run){
      .base = {replayed ? run_replay : run_program, destroy_run,
               .units = fill_units(fill) * frames},
      .fill = fill,
      .frames = frames,
   };
   if (replayed) {
      start_capture(run->path);
      run_program(&run->base);
      unsetenv("WEFT_TRACE");
   }
   return &run->base;
}

static struct job *
start_program(const void *fill, struct error *error)
{
   return start_run(fill, FRAMES, false);
}

static struct job *
start_replay(const void *fill, struct error *error)
{
   return start_run(fill, FRAMES, true);
}

static struct job *
start_long_replay(const void *fill, struct error *error)
{
   return start_run(fill, 10 * FRAMES, true);
}

static struct job *
start_frame_replay(const void *fill, struct error *error)
{
   return start_run(fill, 1, true);
}

static struct job *
start_explain(const void *fill, struct error *error)
{
   struct job *job = start_run(fill, 1, true);

   job->run = run_explain;
   return job;
}

struct stream {
   UINT size_B;
   bool discards; /* each time, and not only when the buffer is full */
};

struct stream_job {
   struct job base;
   const struct stream *stream;
   struct weft_device *device;
   D3D10DDI_HRESOURCE buffer;
   UINT offset_B, seed;
};

static void
run_stream(struct job *base)
{
   struct stream_job *job = (struct stream_job *)base;
   const struct weft_device *device = job->device;

   for (unsigned i = 0; i < APPENDS; i++) {
      D3D10DDI_MAPPED_SUBRESOURCE mapped;

      device->funcs.pfnResourceMap(
         device->handle, job->buffer, 0,
         job->offset_B ? D3D10_DDI_MAP_WRITE_NOOVERWRITE : D3D10_DDI_MAP_WRITE_DISCARD, 0, &mapped);
      for (unsigned at_B = 0; at_B < APPEND_B; at_B += sizeof(int))
         memcpy((char *)mapped.pData + job->offset_B + at_B, &(int){rand_r(&job->seed)},
                sizeof(int));
      device->funcs.pfnResourceUnmap(device->handle, job->buffer, 0);
      if (!job->stream->discards)
         job->offset_B = (job->offset_B + APPEND_B) % job->stream->size_B;
   }
}

static void
destroy_stream(struct job *job)
{
   weft_destroy_device(((struct stream_job *)job)->device);
   free(job);
}

static struct job *
start_stream(const void *workload, struct error *error)
{
   const struct stream *stream = workload;
   const D3D10DDIARG_CREATERESOURCE desc = {
      .pMipInfoList = &(D3D10DDI_MIPINFO){stream->size_B, 1, 1, stream->size_B, 1, 1},
      .ResourceDimension = D3D10DDIRESOURCE_BUFFER,
      .Usage = D3D10_DDI_USAGE_DYNAMIC,
      .BindFlags = D3D10_DDI_BIND_VERTEX_BUFFER,
      .MapFlags = D3D10_DDI_CPU_ACCESS_WRITE,
      .SampleDesc = {1},
      .MipLevels = 1,
      .ArraySize = 1,
   };
   struct stream_job *job = bench_alloc(sizeof(*job));

   *job = (struct stream_job){
      {run_stream, destroy_stream, .units = APPENDS}, stream, weft_create_device(NULL)};
   if (job->device)
      job->buffer = weft_create_resource(job->device, &desc);
   if (!job->buffer.pDrvPrivate)
      bench_die("%s", weft_last_error());
   return &job->base;
}

static struct job *
start_captured_stream(const void *stream, struct error *error)
{
   char path[64];

   start_capture(path);
   return start_stream(stream, error);
}

/* The capture layer opens one file for the life of its process. */
static const struct contender plain = {"plain", ddi_d3d10_start, 0, bench_isolate};
static const struct contender captured = {"captured", start_captured, 0, bench_isolate};
static const struct contender program = {"program", start_program, 0, bench_isolate};
static const struct contender replayed = {"replay", start_replay, 0, bench_isolate};
static const struct contender replayed_long = {"long-replay", start_long_replay, 0, bench_isolate};
static const struct contender replayed_frame = {"replay", start_frame_replay, 0, bench_isolate};
static const struct contender explained = {"explain", start_explain, 0, bench_isolate};
static const struct contender plain_stream = {"plain", start_stream, 0, bench_isolate};
static const struct contender captured_stream = {"captured", start_captured_stream, 0,
                                                 bench_isolate};

static const struct stream ring = {4u << 20}, large_ring = {32u << 20}, discards = {1u << 20, true};

static const struct fill scene = {FILL_RGBA8, FILL_TRILINEAR, .size = {256}, .cell_px = 64,
                                  .small_draws = true};

/* 2,116 draws */
static const struct fill busy_scene = {FILL_RGBA8, FILL_TRILINEAR, .size = {256}, .cell_px = 22,
                                       .small_draws = true};

static const struct benchmark traces[] = {
   {"trace-capture", "trace", "Capture, against none", "draw", &scene, {&plain, &captured}},
   {"trace-replay", "trace", "Replay, against the program", "draw", &scene, {&program, &replayed}},
   {"trace-length",
    "trace",
    "Replay of ten times the frames",
    "draw",
    &scene,
    {&replayed, &replayed_long}},
   {"trace-explain",
    "trace",
    "Explaining a pixel of 2,116 draws, against their replay",
    "draw",
    &busy_scene,
    {&replayed_frame, &explained}},
   {"trace-append",
    "trace",
    "Capture of 128 bytes appended to 4 MiB",
    "map",
    &ring,
    {&plain_stream, &captured_stream}},
   {"trace-append-large",
    "trace",
    "Capture of 128 bytes appended to 32 MiB",
    "map",
    &large_ring,
    {&plain_stream, &captured_stream}},
   {"trace-discard",
    "trace",
    "Capture of 128 bytes after a discard of 1 MiB",
    "map",
    &discards,
    {&plain_stream, &captured_stream}},
};

BENCH_SUITE(traces)
