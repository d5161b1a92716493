/* SPDX-License-Identifier: MIT */

/*
 * The clip status: which planes some vertices lie outside of, and which all of them do. It costs a
 * second run of the vertex stage, so draws keep it only for a program that has set or read it.
 */

#include "runtime/d3d9/shader.h"

#include <math.h>

#define BATCH_VERTICES 1024
#define FRUSTUM_PLANES 6
#define USER_PLANES    6 /* that have a flag */

/* In clip space, in the order of the D3DCS_ flags. What lies on the negative side is clipped. */
struct planes {
   double values[FRUSTUM_PLANES + USER_PLANES][4];
};

/* Solves view * projection * x = plane. A singular transform leaves a plane that clips nothing. */
static void
world_to_clip_space(const struct api9_state *state, const float plane[4], double out[4])
{
   const D3DMATRIX *view = &state->transforms[D3DTS_VIEW];
   const D3DMATRIX *projection = &state->transforms[D3DTS_PROJECTION];
   double storage[4][5] = {{0}}, *rows[4];

   for (UINT i = 0; i < 4; i++) {
      rows[i] = storage[i];
      rows[i][4] = plane[i];
      for (UINT j = 0; j < 4 * 4; j++)
         rows[i][j / 4] += (double)view->m[i][j % 4] * projection->m[j % 4][j / 4];
   }

   for (UINT column = 0; column < 4; column++) {
      for (UINT i = column + 1; i < 4; i++) {
         double *row = rows[i];

         if (fabs(row[column]) > fabs(rows[column][column])) {
            rows[i] = rows[column];
            rows[column] = row;
         }
      }
      if (rows[column][column] == 0)
         return;

      for (UINT i = 0; i < 4; i++) {
         const double factor = i == column ? 0 : rows[i][column] / rows[column][column];

         for (UINT j = 0; j < 5; j++)
            rows[i][j] -= factor * rows[column][j];
      }
   }

   for (UINT i = 0; i < 4; i++)
      out[i] = rows[i][4] / rows[i][i];
}

static struct planes
find_planes(const struct api9_state *state)
{
   struct planes planes = {
      {{1, 0, 0, 1}, {-1, 0, 0, 1}, {0, -1, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 0}, {0, 0, -1, 1}}};

   for (UINT i = 0; i < USER_PLANES; i++) {
      double *plane = planes.values[FRUSTUM_PLANES + i];

      if (!(state->render[D3DRS_CLIPPLANEENABLE] >> i & 1))
         continue;
      if (!state->vertex_shader)
         world_to_clip_space(state, state->clip_planes[i], plane);
      for (UINT j = 0; j < 4 && state->vertex_shader; j++)
         plane[j] = state->clip_planes[i][j];
   }
   return planes;
}

static DWORD
clip_code(const struct planes *planes, const float position[4])
{
   DWORD code = 0;

   for (UINT i = 0; i < COM_COUNT(planes->values); i++) {
      double distance = 0;

      for (UINT j = 0; j < 4; j++)
         distance += planes->values[i][j] * position[j];
      code |= (DWORD)(distance < 0) << i;
   }
   return code;
}

static bool
is_pretransformed(const struct api9_declaration *declaration)
{
   for (UINT i = 0; i < declaration->count; i++) {
      if (declaration->elements[i].Usage == D3DDECLUSAGE_POSITIONT)
         return true;
   }
   return false;
}

HRESULT
api9_clip_status_update(struct api9_device *device, UINT first, UINT count)
{
   static const D3DDDIVERTEXELEMENT position = {.Type = D3DDECLTYPE_FLOAT4};
   D3DCLIPSTATUS9 *status = &device->clip_status;
   float positions[BATCH_VERTICES][4];

   if (!device->state.render[D3DRS_CLIPPING]) {
      *status = (D3DCLIPSTATUS9){0};
      return D3D_OK;
   }
   if (is_pretransformed(device->state.declaration))
      return D3D_OK;

   const struct planes planes = find_planes(&device->state);

   /* An indexed draw's count is only the program's word. */
   count = API9_MIN(count, api9_adapter_caps()->MaxVertexIndex + 1);
   for (UINT done = 0; done < count; done += BATCH_VERTICES) {
      const WEFT9_VERTICES batch = {first + done, API9_MIN(count - done, BATCH_VERTICES),
                                    &position,    1,
                                    positions,    sizeof(positions[0])};
      const HRESULT result = device->extension->pfnProcessVertices(device->handle, &batch);

      if (FAILED(result))
         return api9_result(device, result);

      for (UINT i = 0; i < batch.Count; i++) {
         const DWORD code = clip_code(&planes, positions[i]);

         status->ClipUnion |= code;
         status->ClipIntersection &= code;
      }
   }
   return D3D_OK;
}

static HRESULT WINAPI
Device_SetClipStatus(IDirect3DDevice9Ex *iface, const D3DCLIPSTATUS9 *status)
{
   API9_DEVICE_METHOD(iface);

   if (!status)
      return api9_null_argument(device);
   device->clip_status = *status;
   device->watches_clip_status = true;
   return D3D_OK;
}

static HRESULT WINAPI
Device_GetClipStatus(IDirect3DDevice9Ex *iface, D3DCLIPSTATUS9 *status)
{
   API9_DEVICE_METHOD(iface);

   device->watches_clip_status = true;
   return api9_answer(device, status, &device->clip_status, sizeof(*status));
}

API9_ADD(SetClipStatus);
API9_ADD(GetClipStatus);
