/* SPDX-License-Identifier: MIT */

/* Describes the device to the checks of src/check. */

#include "runtime/d3d9/layer.h"

#include "runtime/d3d9/shader.h"

_Static_assert(CHECK9_RENDER_STATES == API9_RENDER_STATES &&
                  CHECK9_STAGE_STATES == API9_STAGE_STATES &&
                  CHECK9_SAMPLER_STATES == API9_SAMPLER_STATES &&
                  CHECK9_ALL_SAMPLERS == API9_SAMPLERS &&
                  sizeof(struct check9_element) == sizeof(D3DVERTEXELEMENT9),
               "the checks read the device's arrays as they are");

struct source {
   const struct api9_device *device;
   const struct api9_user_data *user;
};

static struct check9_resource
describe_buffer(const struct api9_buffer *buffer)
{
   if (!buffer)
      return (struct check9_resource){0};
   return (struct check9_resource){&buffer->resource.child.face, .width = buffer->resource.size_B,
                                   .is_locked = buffer->locks};
}

static struct check9_resource
describe_surface(const struct api9_surface *surface)
{
   if (!surface)
      return (struct check9_resource){0};

   const struct api9_image *image = surface->image;
   const D3DRESOURCETYPE type = image->resource.type;

   return (struct check9_resource){
      .object = &surface->face,
      .whole = image,
      .format = image->format,
      .width = surface->width,
      .height = surface->height,
      .samples = image->samples == D3DMULTISAMPLE_NONMASKABLE ? FORMAT_NONMASKABLE_SAMPLES
                                                              : API9_MAX(image->samples, 1),
      .level = surface->index % image->levels,
      .levels = image->levels,
      .type = type == D3DRTYPE_CUBETEXTURE     ? CHECK9_CUBE
              : type == D3DRTYPE_VOLUMETEXTURE ? CHECK9_VOLUME
                                               : CHECK9_2D,
      .is_locked = surface->is_locked,
      .is_in_system_memory = image->resource.pool >= D3DPOOL_SYSTEMMEM,
   };
}

static struct check9_stream
find_stream(const void *data, unsigned index)
{
   const struct source *source = data;
   const struct api9_state *state = &source->device->state;
   const struct api9_stream *stream = &state->streams[index];

   if (source->user && !index)
      return (struct check9_stream){{0}, 0, source->user->stride_B, state->frequencies[0], true};
   return (struct check9_stream){describe_buffer(stream->buffer), stream->offset_B,
                                 stream->stride_B, state->frequencies[index]};
}

static struct check9_resource
find_texture(const void *data, unsigned sampler)
{
   const struct source *source = data;
   const struct api9_image *image = source->device->state.textures[sampler];
   struct check9_resource texture = describe_surface(image ? image->surfaces : NULL);

   texture.is_locked = image && image->locks;
   return texture;
}

static struct check9_resource
find_target(const void *data, unsigned index)
{
   const struct api9_device *device = ((const struct source *)data)->device;

   return describe_surface(index < API9_RENDER_TARGETS ? device->targets[index]
                                                       : device->depth_stencil);
}

static const struct check9_bindings bindings = {find_stream, find_texture, find_target};

void
api9_layer_check_draw(struct api9_device *device, const D3DDDIARG_DRAWINDEXEDPRIMITIVE *args,
                      bool indexed, const struct api9_user_data *user)
{
   const struct api9_state *state = &device->state;
   const struct api9_buffer *indices = indexed && !user ? state->indices : NULL;
   const struct check9_sink sink = api9_layer_sink(device);
   const D3DVIEWPORT9 *viewport = &state->viewport;
   struct check9_draw draw = {
      .bindings = &bindings,
      .device = &(struct source){device, user},
      .is_indexed = indexed,
      .index_size_B = user ? user->index_size_B : 0,
      .index_buffer = describe_buffer(indices),
      .indices = user ? user->indices : NULL,
      .elements = (const struct check9_element *)state->declaration->elements,
      .element_count = state->declaration->count,
      .vertex_shader = state->vertex_shader ? &state->vertex_shader->facts : NULL,
      .pixel_shader = state->pixel_shader ? &state->pixel_shader->facts : NULL,
      .render = (const uint32_t *)state->render,
      .stages = (const void *)state->stage,
      .samplers = (const void *)state->sampler,
      .viewport = {viewport->X, viewport->Y, viewport->Width, viewport->Height},
   };

   if (args) {
      draw.primitive_type = args->PrimitiveType;
      draw.primitive_count = args->PrimitiveCount;
      draw.base_vertex = indexed ? args->BaseVertexIndex : (int64_t)(UINT)args->BaseVertexIndex;
      draw.min_index = args->MinIndex;
      draw.vertex_count = args->NumVertices;
      draw.first_index = args->StartIndex;
   }
   if (indices) {
      draw.index_size_B = indices->format == D3DFMT_INDEX16 ? 2 : 4;
      draw.indices = indices->locks ? NULL : indices->shadow.bytes;
   }
   if (!device->in_scene) {
      api9_mistake(device, DRAW_OUTSIDE_SCENE, NULL,
                   "no scene has begun; draw between BeginScene and EndScene");
   }
   check9_draw(&sink, &draw);
}

void
api9_layer_check_clear(struct api9_device *device, DWORD flags)
{
   const struct check9_sink sink = api9_layer_sink(device);
   const struct check9_resource depth = describe_surface(device->depth_stencil);

   check9_clear(&sink, flags, &depth);
}
