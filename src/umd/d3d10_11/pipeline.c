/* SPDX-License-Identifier: MIT */

#include "umd/d3d10_11/pipeline.h"

#include "umd/d3d10_11/object.h"
#include "util/u_inlines.h"

void
d3d10_pipeline_init(struct d3d10_pipeline *pipeline)
{
   *pipeline = (struct d3d10_pipeline){
      .dirty = D3D10_DIRTY_ALL,
      .topology = MESA_PRIM_UNKNOWN,
      .blend_factor = {{1, 1, 1, 1}},
      .sample_mask = UINT32_MAX,
      .text_filter_width = 1,
      .text_filter_height = 1,
   };
   d3d10_pipeline_dirty_stages(pipeline, D3D10_STAGE_DIRTY_SHADER);
}

static void
stage_fini(struct d3d10_stage *stage)
{
   d3d10_object_release(stage->shader);
   for (unsigned i = 0; i < SHADER_CONSTANT_BUFFERS; i++)
      d3d10_object_release(stage->constants[i].buffer);
   for (unsigned i = 0; i < SHADER_SAMPLERS; i++)
      d3d10_object_release(stage->samplers[i]);
   for (unsigned i = 0; i < SHADER_VIEWS; i++) {
      pipe_sampler_view_reference(&stage->emitted_views[i], NULL);
      d3d10_object_release(stage->views[i]);
   }
}

void
d3d10_pipeline_fini(struct d3d10_pipeline *pipeline)
{
   for (unsigned i = 0; i < SHADER_STAGES; i++)
      stage_fini(&pipeline->stages[i]);
   for (unsigned i = 0; i < SHADER_UAVS; i++) {
      d3d10_object_release(pipeline->graphics_uavs.views[i]);
      d3d10_object_release(pipeline->compute_uavs.views[i]);
   }
   for (unsigned i = 0; i < D3D10_VERTEX_BUFFER_SLOTS; i++)
      d3d10_object_release(pipeline->vertex_buffers[i].buffer);
   for (unsigned i = 0; i < D3D10_STREAM_OUTPUT_SLOTS; i++)
      d3d10_object_release(pipeline->stream_output[i]);
   for (unsigned i = 0; i < D3D10_RENDER_TARGET_SLOTS; i++)
      d3d10_object_release(pipeline->targets[i]);

   d3d10_object_release(pipeline->layout);
   d3d10_object_release(pipeline->index_buffer);
   d3d10_object_release(pipeline->rasterizer);
   d3d10_object_release(pipeline->depth_target);
   d3d10_object_release(pipeline->blend);
   d3d10_object_release(pipeline->depth_stencil);
   d3d10_object_release(pipeline->predicate);
}

void
d3d10_pipeline_dirty_stages(struct d3d10_pipeline *pipeline, enum d3d10_stage_dirty dirty)
{
   for (unsigned i = 0; i < SHADER_STAGES; i++)
      pipeline->stages[i].dirty |= dirty;
}

void
d3d10_pipeline_dirty_storage(struct d3d10_pipeline *pipeline, bool outputs)
{
   pipeline->dirty |= D3D10_DIRTY_VERTEX_BUFFERS | (outputs ? D3D10_DIRTY_TARGETS : 0);
   d3d10_pipeline_dirty_stages(pipeline,
                               D3D10_STAGE_DIRTY_VIEWS | (outputs ? D3D10_STAGE_DIRTY_UAVS : 0));
}
