/* SPDX-License-Identifier: MIT */

/* The matrices, material and lights of the fixed vertex stage, and clip planes. */

#include "umd/d3d9/device.h"

#include "util/hash_table.h"
#include "util/ralloc.h"

static_assert(sizeof(struct fixed_light) == sizeof(D3DDDI_LIGHT), "copied as bytes");
static_assert(sizeof(struct fixed_material) == sizeof(D3DDDIARG_SETMATERIAL), "copied as bytes");

void
d3d9_transform_init(struct d3d9_device *device)
{
   for (unsigned i = 0; i < 4; i++) {
      device->state.projection[i][i] = device->fixed.view[i][i] = 1.0f;
      for (unsigned n = 0; n < SM1_TEXTURE_STAGES; n++)
         device->fixed.texture[n][i][i] = 1.0f;
      for (unsigned n = 0; n < FIXED_MAX_WORLD_MATRICES; n++)
         device->fixed.world[n][i][i] = 1.0f;
   }
}

static float *
find_matrix(struct d3d9_device *device, unsigned type)
{
   if (type == D3DTS_VIEW)
      return device->fixed.view[0];
   if (type == D3DTS_PROJECTION)
      return device->state.projection[0];
   if (type - D3DTS_TEXTURE0 < SM1_TEXTURE_STAGES)
      return device->fixed.texture[type - D3DTS_TEXTURE0][0];
   if (type - D3DTS_WORLD < FIXED_MAX_WORLD_MATRICES)
      return device->fixed.world[type - D3DTS_WORLD][0];

   d3d9_invalid(device, "there is no transform %u", type);
   return NULL;
}

static HRESULT
set_transform(HANDLE hDevice, const D3DDDIARG_SETTRANSFORM *args)
{
   struct d3d9_device *device = hDevice;
   const unsigned type = args->TransformType;
   float *matrix = find_matrix(device, type);

   if (!matrix)
      return E_INVALIDARG;
   if (!d3d9_update(matrix, &args->Matrix, sizeof(args->Matrix)))
      return S_OK;

   if (type >= D3DTS_WORLD) {
      BITSET_CLEAR(device->worlds_valid, type - D3DTS_WORLD);
      device->dirty |= D3D9_DIRTY_WORLD;
   } else if (type == D3DTS_VIEW) {
      BITSET_ZERO(device->worlds_valid);
      device->dirty |= D3D9_DIRTY_WORLD | D3D9_DIRTY_FIXED;
   } else {
      device->dirty |= D3D9_DIRTY_FIXED | (type == D3DTS_PROJECTION ? D3D9_DIRTY_KEYS : 0);
   }
   return S_OK;
}

static HRESULT
multiply_transform(HANDLE hDevice, const D3DDDIARG_MULTIPLYTRANSFORM *args)
{
   const float *current = find_matrix(hDevice, args->TransformType);
   D3DDDIARG_SETTRANSFORM product = {args->TransformType};
   femode_t mode;

   if (!current)
      return E_INVALIDARG;

   umd_float_mode_enter(&mode);
   for (unsigned row = 0; row < 4; row++) {
      for (unsigned column = 0; column < 4; column++) {
         for (unsigned i = 0; i < 4; i++)
            product.Matrix.m[row][column] += args->Matrix.m[row][i] * current[i * 4 + column];
      }
   }
   const HRESULT result = set_transform(hDevice, &product);
   umd_float_mode_leave(&mode);
   return result;
}

static HRESULT
set_material(HANDLE hDevice, const D3DDDIARG_SETMATERIAL *args)
{
   struct d3d9_device *device = hDevice;

   if (d3d9_update(&device->fixed.material, args, sizeof(*args)))
      device->dirty |= D3D9_DIRTY_FIXED;
   return S_OK;
}

static HRESULT
create_light(HANDLE hDevice, const D3DDDIARG_CREATELIGHT *args)
{
   struct d3d9_device *device = hDevice;

   if (_mesa_hash_table_u64_search(device->lights, args->Index))
      return S_OK;

   struct fixed_light *light = ralloc(device->lights, struct fixed_light);
   if (!light)
      return d3d9_out_of_memory(device, "a light");

   /* What LightEnable gives a light that was never set. */
   *light = (struct fixed_light){
      .type = FIXED_LIGHT_DIRECTIONAL,
      .diffuse = {1.0f, 1.0f, 1.0f, 0.0f},
      .direction = {0.0f, 0.0f, 1.0f},
   };
   _mesa_hash_table_u64_insert(device->lights, args->Index, light);
   return S_OK;
}

/* Returns the count of enabled lights if this is not one of them. */
static unsigned
enabled_slot(const struct d3d9_device *device, uint32_t index)
{
   unsigned slot = 0;

   while (slot < device->fixed.light_count && device->enabled_lights[slot] != index)
      slot++;
   return slot;
}

static void
disable_light(struct d3d9_device *device, uint32_t index)
{
   struct fixed_state *fixed = &device->fixed;
   const unsigned slot = enabled_slot(device, index);

   if (slot < fixed->light_count) {
      fixed->light_count--;
      fixed->lights[slot] = fixed->lights[fixed->light_count];
      device->enabled_lights[slot] = device->enabled_lights[fixed->light_count];
      device->dirty |= D3D9_DIRTY_FIXED | D3D9_DIRTY_VERTEX_KEY;
   }
}

static HRESULT
set_light(HANDLE hDevice, const D3DDDIARG_SETLIGHT *args, const D3DDDI_LIGHT *properties)
{
   struct d3d9_device *device = hDevice;
   struct fixed_state *fixed = &device->fixed;
   struct fixed_light *light = _mesa_hash_table_u64_search(device->lights, args->Index);
   const unsigned slot = enabled_slot(device, args->Index);

   if (!light)
      return d3d9_invalid(device, "light %u has not been created", args->Index);

   switch (args->DataType) {
   case D3DDDISETLIGHT_DISABLE:
      disable_light(device, args->Index);
      return S_OK;
   case D3DDDISETLIGHT_ENABLE:
      /* As on Windows, a light beyond MaxActiveLights is accepted and stays dark. */
      if (slot < fixed->light_count || slot == FIXED_MAX_LIGHTS)
         return S_OK;
      device->enabled_lights[fixed->light_count++] = args->Index;
      break;
   case D3DDDISETLIGHT_DATA:
      if (!properties)
         return d3d9_invalid(device, "the properties of light %u are missing", args->Index);
      if (!d3d9_update(light, properties, sizeof(*light)) || slot == fixed->light_count)
         return S_OK;
      break;
   default:
      return d3d9_invalid(device, "there is no operation %u on a light", args->DataType);
   }

   fixed->lights[slot] = *light;
   device->dirty |= D3D9_DIRTY_FIXED | D3D9_DIRTY_VERTEX_KEY;
   return S_OK;
}

static HRESULT
destroy_light(HANDLE hDevice, const D3DDDIARG_DESTROYLIGHT *args)
{
   struct d3d9_device *device = hDevice;
   struct fixed_light *light = _mesa_hash_table_u64_search(device->lights, args->Index);

   if (!light)
      return d3d9_invalid(device, "light %u has not been created", args->Index);

   disable_light(device, args->Index);
   _mesa_hash_table_u64_remove(device->lights, args->Index);
   ralloc_free(light);
   return S_OK;
}

static HRESULT
set_clip_plane(HANDLE hDevice, const D3DDDIARG_SETCLIPPLANE *args)
{
   struct d3d9_device *device = hDevice;

   if (args->Index >= D3D9_MAX_CLIP_PLANES)
      return d3d9_invalid(device, "there is no clip plane %u", args->Index);

   if (d3d9_update(device->clip_planes.ucp[args->Index], args->Plane, sizeof(args->Plane)))
      device->dirty |= D3D9_DIRTY_CLIP_PLANES;
   return S_OK;
}

/* There is no W buffer, and fog learns what it needs from the projection matrix. */
static HRESULT
update_w_info(HANDLE hDevice, const D3DDDIARG_WINFO *args)
{
   return S_OK;
}

void
d3d9_transform_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnSetTransform = set_transform;
   funcs->pfnMultiplyTransform = multiply_transform;
   funcs->pfnSetMaterial = set_material;
   funcs->pfnCreateLight = create_light;
   funcs->pfnSetLight = set_light;
   funcs->pfnDestroyLight = destroy_light;
   funcs->pfnSetClipPlane = set_clip_plane;
   funcs->pfnUpdateWInfo = update_w_info;
}
