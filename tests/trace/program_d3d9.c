/* SPDX-License-Identifier: MIT */

#include <d3d9.h>
#include <string.h>

#include "program.h"

#define FORMAT D3DFMT_A8R8G8B8

struct vertex {
   float x, y, z, rhw;
   D3DCOLOR colour;
   float u, v;
};

#define FVF    (D3DFVF_XYZRHW | D3DFVF_DIFFUSE | D3DFVF_TEX1)
#define QUAD_B (4 * (unsigned)sizeof(struct vertex))

static const D3DCOLOR colours[4] = {0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff};

/* What a scene makes lasts until the program ends, as it does in many real ones. */
static IDirect3D9Ex *factory;
static IDirect3DDevice9 *device;
static IDirect3DTexture9 *texture;
static IDirect3DVertexBuffer9 *buffer;
static IDirect3DSurface9 *surface;

static void
open_device(bool extended)
{
   D3DPRESENT_PARAMETERS parameters = {
      SIDE,
      SIDE,
      FORMAT,
      .SwapEffect = D3DSWAPEFFECT_DISCARD,
      .Windowed = TRUE,
      .EnableAutoDepthStencil = TRUE,
      .AutoDepthStencilFormat = D3DFMT_D24S8,
   };

   if (extended)
      OK(Direct3DCreate9Ex(D3D_SDK_VERSION, &factory));
   else
      factory = (IDirect3D9Ex *)Direct3DCreate9(D3D_SDK_VERSION);
   OK(CALL(factory, CreateDevice, 0, D3DDEVTYPE_HAL, NULL, D3DCREATE_HARDWARE_VERTEXPROCESSING,
           &parameters, &device));
   OK(CALL(device, Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, 0, 1, 0));
   OK(CALL(device, SetFVF, FVF));
   OK(CALL(device, BeginScene));
}

static void
place_square(void *memory, float x, float y, float side, D3DCOLOR colour)
{
   for (unsigned i = 0; i < 4; i++) {
      const float u = (float)(i & 1), v = (float)(i >> 1);

      ((struct vertex *)memory)[i] =
         (struct vertex){x + u * side - 0.5f, y + v * side - 0.5f, 0.25f, 1, colour, u, v};
   }
}

static void
place_quadrant(void *memory, unsigned index)
{
   place_square(memory, index & 1 ? 4 : 0, index & 2 ? 4 : 0, 4, colours[index]);
}

static void
draw_texture(IDirect3DTexture9 *sampled)
{
   struct vertex square[4];

   place_square(square, 0, 0, SIDE, 0xffffffff);
   OK(CALL(device, SetTexture, 0, (IDirect3DBaseTexture9 *)sampled));
   OK(CALL(device, DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, square, sizeof(*square)));
}

static void
draw_buffer(unsigned offset_B)
{
   OK(CALL(device, SetStreamSource, 0, buffer, offset_B, sizeof(struct vertex)));
   OK(CALL(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2));
}

static void
finish(void)
{
   IDirect3DSurface9 *target, *copy;
   D3DLOCKED_RECT locked;

   OK(CALL(device, EndScene));
   OK(CALL(device, GetRenderTarget, 0, &target));
   OK(CALL(device, CreateOffscreenPlainSurface, SIDE, SIDE, FORMAT, D3DPOOL_SYSTEMMEM, &copy,
           NULL));
   OK(CALL(device, GetRenderTargetData, target, copy));
   OK(CALL(copy, LockRect, &locked, NULL, D3DLOCK_READONLY));
   program_check_quadrants(locked.pBits, locked.Pitch, colours);
   OK(CALL(copy, UnlockRect));
   CALL(copy, Release);
   CALL(target, Release);
   OK(CALL(device, Present, NULL, NULL, NULL, NULL));
}

static void
fill_texels(const D3DLOCKED_RECT *locked)
{
   memcpy(locked->pBits, colours, 8);
   memcpy((char *)locked->pBits + locked->Pitch, colours + 2, 8);
}

/* Recorded as version1/api9.trace. */
static void
run_tour(unsigned size_B)
{
   IDirect3DQuery9 *query;
   D3DLOCKED_RECT locked;
   DWORD pixels;
   void *memory;

   open_device(false);
   OK(CALL(device, CreateTexture, 2, 2, 1, 0, FORMAT, D3DPOOL_MANAGED, &texture, NULL));
   OK(CALL(texture, LockRect, 0, &locked, NULL, 0));
   fill_texels(&locked);
   ((D3DCOLOR *)locked.pBits)[0] = ((D3DCOLOR *)locked.pBits)[1] = 0;
   OK(CALL(texture, UnlockRect, 0));

   OK(CALL(device, CreateQuery, D3DQUERYTYPE_OCCLUSION, &query));
   OK(CALL(query, Issue, D3DISSUE_BEGIN));
   draw_texture(texture);
   OK(CALL(device, SetTexture, 0, NULL));
   OK(CALL(device, CreateVertexBuffer, 1024, D3DUSAGE_DYNAMIC, FVF, D3DPOOL_DEFAULT, &buffer,
           NULL));
   for (unsigned i = 0; i < 2; i++) {
      OK(CALL(buffer, Lock, i * QUAD_B, QUAD_B, &memory,
              i ? D3DLOCK_NOOVERWRITE : D3DLOCK_DISCARD));
      place_quadrant(memory, i);
      OK(CALL(buffer, Unlock));
      draw_buffer(i * QUAD_B);
   }
   OK(CALL(query, Issue, D3DISSUE_END));
   while (CALL(query, GetData, &pixels, sizeof(pixels), D3DGETDATA_FLUSH) == S_FALSE)
      ;
   CHECK(pixels == SIDE * SIDE * 3 / 2);
   CALL(query, Release);
   finish();
}

/* The levels follow one another in memory, and programs fill them all in one lock. */
static void
run_mips(unsigned size_B)
{
   D3DLOCKED_RECT locked;

   open_device(false);
   OK(CALL(device, CreateTexture, 4, 4, 0, 0, FORMAT, D3DPOOL_MANAGED, &texture, NULL));
   OK(CALL(texture, LockRect, 0, &locked, NULL, 0));
   memcpy((D3DCOLOR *)locked.pBits + 16, colours, sizeof(colours));
   OK(CALL(texture, UnlockRect, 0));
   OK(CALL(device, SetSamplerState, 0, D3DSAMP_MIPFILTER, D3DTEXF_POINT));
   OK(CALL(device, SetSamplerState, 0, D3DSAMP_MAXMIPLEVEL, 1));
   draw_texture(texture);
   finish();
}

/* The program's own memory, written without a lock, also after a read-back has filled it. */
static void
run_lent(unsigned size_B)
{
   static D3DCOLOR texels[4];
   HANDLE memory = texels;
   IDirect3DSurface9 *level;

   open_device(true);
   OK(CALL(device, CreateOffscreenPlainSurface, 2, 2, FORMAT, D3DPOOL_SYSTEMMEM, &surface,
           &memory));
   OK(CALL(device, CreateTexture, 2, 2, 1, D3DUSAGE_RENDERTARGET, FORMAT, D3DPOOL_DEFAULT, &texture,
           NULL));
   OK(CALL(texture, GetSurfaceLevel, 0, &level));
   for (unsigned i = 0; i < 2; i++) {
      OK(CALL(device, ColorFill, level, NULL, 0xff000000));
      OK(CALL(device, GetRenderTargetData, level, surface));
      memcpy(texels, colours, sizeof(texels));
      for (LONG y = 0; y < 2; y++)
         OK(CALL(device, UpdateSurface, surface, &(RECT){0, y, 2, y + 1}, level, &(POINT){0, y}));
   }
   CALL(level, Release);
   draw_texture(texture);
   finish();
}

/* Each quadrant's vertices arrive in another way that works on Windows. */
static void
run_locks(unsigned size_B)
{
   const unsigned last_B = size_B - QUAD_B;
   char *first, *again;

   open_device(false);
   OK(CALL(device, CreateVertexBuffer, size_B, D3DUSAGE_DYNAMIC, FVF, D3DPOOL_DEFAULT, &buffer,
           NULL));

   /* Outside the range */
   OK(CALL(buffer, Lock, 0, 4, (void **)&first, D3DLOCK_DISCARD));
   place_quadrant(first + last_B, 0);
   OK(CALL(buffer, Unlock));
   draw_buffer(last_B);

   /* Between the draws of one lock */
   OK(CALL(buffer, Lock, QUAD_B, QUAD_B, (void **)&again, D3DLOCK_NOOVERWRITE));
   CHECK(again == first + QUAD_B);
   for (unsigned i = 1; i < 3; i++) {
      place_quadrant(again, i);
      draw_buffer(QUAD_B);
   }
   OK(CALL(buffer, Unlock));

   /* After the unlock */
   place_quadrant(first, 3);
   draw_buffer(0);
   finish();
}

static void
run_locked_texture(unsigned size_B)
{
   D3DLOCKED_RECT locked;

   open_device(false);
   OK(CALL(device, CreateTexture, 2, 2, 1, D3DUSAGE_DYNAMIC, FORMAT, D3DPOOL_DEFAULT, &texture,
           NULL));
   OK(CALL(texture, LockRect, 0, &locked, NULL, D3DLOCK_DISCARD));
   fill_texels(&locked);
   draw_texture(texture);
   finish();
   OK(CALL(texture, UnlockRect, 0));
}

/* A shadow pass, into the format that stands for no target. */
static void
run_depth(unsigned size_B)
{
   struct vertex square[4];

   open_device(false);
   OK(CALL(device, CreateRenderTarget, SIDE, SIDE, MAKEFOURCC('N', 'U', 'L', 'L'), 0, 0, FALSE,
           &surface, NULL));
   OK(CALL(device, SetRenderTarget, 0, surface));
   place_quadrant(square, 0);
   OK(CALL(device, DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, square, sizeof(*square)));
}

const struct scene scenes_d3d9[] = {
   {"tour9", run_tour},
   {"mips9", run_mips},
   {"lent9", run_lent},
   {"locks9", run_locks},
   {"locked_texture9", run_locked_texture},
   {"depth9", run_depth},
   {0},
};
