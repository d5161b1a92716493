/* SPDX-License-Identifier: MIT */

/* The matrices, material and lights of the fixed vertex stage, and clip planes. */

#include "umd/d3d9/device.h"

#include "util/hash_table.h"
#include "util/ralloc.h"

static_assert(sizeof(struct fixed_light) == sizeof(D3DDDI_LIGHT), "copied as bytes");
static_assert(sizeof(struct fixed_material) == sizeof(D3DDDIARG_SETMATERIAL), "copied as bytes");

struct light {
   struct fixed_light properties;
   struct list_head link; /* while it is enabled */
};

void
d3d9_transform_init(struct d3d9_device *device)
{
   list_inithead(&device->enabled_lights);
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

   struct light *light = rzalloc(device->lights, struct light);
   if (!light)
      return d3d9_out_of_memory(device, "a light");

   /* What LightEnable gives a light that was never set. */
   light->properties = (struct fixed_light){
      .type = FIXED_LIGHT_DIRECTIONAL,
      .diffuse = {1.0f, 1.0f, 1.0f, 0.0f},
      .direction = {0.0f, 0.0f, 1.0f},
   };
   _mesa_hash_table_u64_insert(device->lights, args->Index, light);
   return S_OK;
}

/*
 * As on Windows, a light beyond MaxActiveLights is accepted and is dark. It shines once there is
 * room, since programs and state blocks turn the new lights on before they turn the old ones off.
 */
static void
choose_lights(struct d3d9_device *device)
{
   struct fixed_state *fixed = &device->fixed;

   fixed->light_count = 0;
   list_for_each_entry(struct light, light, &device->enabled_lights, link) {
      fixed->lights[fixed->light_count++] = light->properties;
      if (fixed->light_count == FIXED_MAX_LIGHTS)
         break;
   }
   device->dirty |= D3D9_DIRTY_FIXED | D3D9_DIRTY_VERTEX_KEY;
}

static void
enable_light(struct d3d9_device *device, struct light *light, bool enable)
{
   if (enable == list_is_linked(&light->link))
      return;

   if (enable)
      list_addtail(&light->link, &device->enabled_lights);
   else
      list_del(&light->link);
   choose_lights(device);
}

static HRESULT
set_light(HANDLE hDevice, const D3DDDIARG_SETLIGHT *args, const D3DDDI_LIGHT *properties)
{
   struct d3d9_device *device = hDevice;
   struct light *light = _mesa_hash_table_u64_search(device->lights, args->Index);

   if (!light)
      return d3d9_invalid(device, "light %u has not been created", args->Index);

   switch (args->DataType) {
   case D3DDDISETLIGHT_ENABLE:
   case D3DDDISETLIGHT_DISABLE:
      enable_light(device, light, args->DataType == D3DDDISETLIGHT_ENABLE);
      return S_OK;
   case D3DDDISETLIGHT_DATA:
      if (!properties)
         return d3d9_invalid(device, "the properties of light %u are missing", args->Index);
      if (d3d9_update(&light->properties, properties, sizeof(*properties)) &&
          list_is_linked(&light->link))
         choose_lights(device);
      return S_OK;
   default:
      return d3d9_invalid(device, "there is no operation %u on a light", args->DataType);
   }
}

static HRESULT
destroy_light(HANDLE hDevice, const D3DDDIARG_DESTROYLIGHT *args)
{
   struct d3d9_device *device = hDevice;
   struct light *light = _mesa_hash_table_u64_search(device->lights, args->Index);

   if (!light)
      return d3d9_invalid(device, "light %u has not been created", args->Index);

   enable_light(device, light, false);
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
