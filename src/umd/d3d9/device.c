/* SPDX-License-Identifier: MIT */

#include "umd/d3d9/device.h"

#include "umd/d3d9/input.h"
#include "umd/d3d9/resource.h"
#include "umd/d3d9/shader.h"
#include "util/hash_table.h"

/* One cache holds every fixed shader of a stage, and a game goes through hundreds. */
#define MAX_FIXED_VARIANTS 512

HRESULT
d3d9_fail(const struct d3d9_device *device, HRESULT result, const char *format, ...)
{
   struct error error;
   struct weft_escape escape = {WEFT_ESCAPE_ERROR, .error = {result, error.message}};
   va_list args;

   va_start(args, format);
   vsnprintf(error.message, sizeof(error.message), format, args);
   va_end(args);

   weft_send_escape(&device->kernel, &escape);
   return result;
}

HRESULT
d3d9_add_handle(struct d3d9_device *device, enum d3d9_object_type type, void *object,
                HANDLE *handle)
{
   HANDLE added = d3d9_handles_add(&device->handles, type, object);

   if (!added)
      return d3d9_out_of_memory(device, "a handle");

   *handle = added;
   return S_OK;
}

static void
destroy_object(struct d3d9_device *device, enum d3d9_object_type type, void *object)
{
   switch (type) {
   case D3D9_OBJECT_RESOURCE:
      d3d9_resource_destroy(device, object);
      break;
   case D3D9_OBJECT_VERTEX_SHADER:
   case D3D9_OBJECT_PIXEL_SHADER:
      d3d9_shader_destroy(device, object);
      break;
   case D3D9_OBJECT_DECLARATION:
      d3d9_declaration_destroy(device, object);
      break;
   case D3D9_OBJECT_QUERY:
      d3d9_query_destroy(device, object);
      break;
   case D3D9_OBJECT_FREE:
      break;
   }
}

HRESULT
d3d9_destroy_handle(struct d3d9_device *device, enum d3d9_object_type type, HANDLE handle,
                    const char *role)
{
   void *object = d3d9_lookup(device, type, handle, role);

   if (!object)
      return E_INVALIDARG;

   d3d9_handles_remove(&device->handles, handle);
   destroy_object(device, type, object);
   return S_OK;
}

/* Each owns what it holds. */
static void
destroy_tables(struct d3d9_device *device)
{
   _mesa_hash_table_u64_destroy(device->lights);
   _mesa_hash_table_u64_destroy(device->patches);
   _mesa_hash_table_u64_destroy(device->palettes);
}

static HRESULT
destroy_device(HANDLE hDevice)
{
   struct d3d9_device *device = hDevice;

   umd_context_finish(&device->context);
   util_dynarray_foreach(&device->handles.slots, struct d3d9_handle_slot, slot)
      destroy_object(device, slot->type, slot->object);
   util_dynarray_fini(&device->handles.slots);

   umd_variants_fini(&device->context, &device->vertex.fixed_variants);
   umd_variants_fini(&device->context, &device->pixel.fixed_variants);
   umd_variants_fini(&device->context, &device->wrap_variants);
   destroy_tables(device);
   d3d9_pattern_fini(&device->pattern);
   umd_resource_fini(&device->context, &device->zeros);
   umd_context_fini(&device->context);
   free(device);
   return S_OK;
}

static HRESULT
flush(HANDLE hDevice)
{
   struct d3d9_device *device = hDevice;

   /* A flush is what makes work visible to another device, which cannot wait for ours. */
   if (device->shared_count)
      umd_context_finish(&device->context);
   else
      umd_context_flush(&device->context);
   return d3d9_removal_status(device);
}

static HRESULT
get_info(HANDLE hDevice, UINT id, VOID *info, UINT size_B)
{
   if (id != D3DDDIDEVINFOID_VCACHE)
      return d3d9_fail(hDevice, E_NOTIMPL, "there is no device information %u", id);
   if (!info || size_B != sizeof(D3DDDIDEVINFO_VCACHE))
      return d3d9_invalid(hDevice, "%u bytes are not a D3DDDIDEVINFO_VCACHE", size_B);

   /* Method 0 asks for long strips: there is no small cache to optimize for. */
   *(D3DDDIDEVINFO_VCACHE *)info = (D3DDDIDEVINFO_VCACHE){MAKEFOURCC('C', 'A', 'C', 'H')};
   return S_OK;
}

static HRESULT
state_set(HANDLE hDevice, D3DDDIARG_STATESET *args)
{
   return d3d9_fail(hDevice, E_NOTIMPL,
                    "state blocks are the runtime's, since this is not a pure device");
}

static void
init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   *funcs = (D3DDDI_DEVICEFUNCS){
      .pfnDestroyDevice = destroy_device,
      .pfnFlush = flush,
      .pfnGetInfo = get_info,
      .pfnStateSet = state_set,
   };
   d3d9_blit_init_funcs(funcs);
   d3d9_compose_init_funcs(funcs);
   d3d9_copy_init_funcs(funcs);
   d3d9_declaration_init_funcs(funcs);
   d3d9_draw_init_funcs(funcs);
   d3d9_fill_init_funcs(funcs);
   d3d9_framebuffer_init_funcs(funcs);
   d3d9_input_init_funcs(funcs);
   d3d9_lock_init_funcs(funcs);
   d3d9_palette_init_funcs(funcs);
   d3d9_patch_init_funcs(funcs);
   d3d9_present_init_funcs(funcs);
   d3d9_query_init_funcs(funcs);
   d3d9_resource_init_funcs(funcs);
   d3d9_shader_init_funcs(funcs);
   d3d9_share_init_funcs(funcs);
   d3d9_state_init_funcs(funcs);
   d3d9_texture_init_funcs(funcs);
   d3d9_transform_init_funcs(funcs);
}

static void
init_stage(struct d3d9_stage *stage, enum pipe_shader_type type, float (*floats)[4],
           unsigned float_limit, uint8_t *texture_kinds)
{
   stage->type = type;
   stage->floats = floats;
   stage->float_limit = float_limit;
   stage->texture_kinds = texture_kinds;
   stage->samplers_dirty = ~0u;
   stage->integers_dirty = true;

   umd_variants_init(&stage->fixed_variants, type);
   stage->fixed_variants.limit = MAX_FIXED_VARIANTS;
   for (unsigned i = 0; i < ARRAY_SIZE(stage->samplers); i++)
      stage->samplers[i].state = sampler_d3d9_defaults;
}

static void
init_state(struct d3d9_device *device)
{
   device->dirty = ~0u;
   device->software_integers_dirty = true;
   device->kernel_width = device->kernel_height = 1;
   device->z_range.MaxZ = 1.0f;
   for (unsigned i = 0; i < D3D9_MAX_STREAMS; i++)
      device->streams[i].frequency = 1;

   init_stage(&device->vertex, PIPE_SHADER_VERTEX, device->vertex_floats, SM1_MAX_VERTEX_FLOATS,
              device->state.vertex_textures);
   init_stage(&device->pixel, PIPE_SHADER_FRAGMENT, device->pixel_floats, SM1_MAX_PIXEL_FLOATS,
              device->state.pixel_textures);
   umd_variants_init(&device->wrap_variants, PIPE_SHADER_GEOMETRY);
   d3d9_state_init(device);
   d3d9_transform_init(device);
}

HRESULT
d3d9_device_create(HANDLE runtime_adapter, D3DDDIARG_CREATEDEVICE *args)
{
   const struct pipe_resource zeros = umd_buffer_desc(4 * sizeof(float), PIPE_BIND_VERTEX_BUFFER);
   struct d3d9_device *device = calloc(1, sizeof(*device));
   struct error error = {"out of memory for a device"};

   if (!device)
      return E_OUTOFMEMORY;

   if (args->pCallbacks)
      device->callbacks = *args->pCallbacks;
   device->kernel = (struct weft_kernel){&device->callbacks, runtime_adapter, args->hDevice};

   if (!umd_context_init(&device->context, &error))
      goto fail_device;
   device->annotated = (struct umd_annotated){device->context.strict, d3d9_name_resource};
   if (!umd_resource_init(&device->context, &device->zeros, &zeros, &error))
      goto fail_context;
   if (device->context.strict) {
      const struct pipe_box all = umd_resource_level_box(&device->zeros, 0);

      strict_note_map(device->context.strict, device->zeros.pipe, 0, &all, PIPE_MAP_WRITE);
   }
   device->lights = _mesa_hash_table_u64_create(NULL);
   device->patches = _mesa_hash_table_u64_create(NULL);
   device->palettes = _mesa_hash_table_u64_create(NULL);
   if (!device->lights || !device->patches || !device->palettes)
      goto fail_tables;

   init_state(device);
   init_funcs(args->pDeviceFuncs);
   args->hDevice = device;
   return S_OK;

fail_tables:
   destroy_tables(device);
   umd_resource_fini(&device->context, &device->zeros);
fail_context:
   umd_context_fini(&device->context);
fail_device:
   d3d9_fail(device, E_OUTOFMEMORY, "%s", error.message);
   free(device);
   return E_OUTOFMEMORY;
}
