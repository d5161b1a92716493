/* SPDX-License-Identifier: MIT */

/*
 * Direct3D 9 has no load instruction. A pixel shader point-samples its operands from a float
 * texture, as three blocks of rows: the address, ddx and ddy. Other stages get them as vertices.
 */

#include <stdlib.h>
#include <string.h>
#include <weft/weft_d3d9.h>

#include "draw.h"

#define ROW_B          (TRIAL_SIDE * sizeof(union pixel))
#define OPERAND_BLOCKS 3
#define OPERANDS_STAGE 1
#define MAX_VERTICES   (TRIAL_PIXELS / 4 * 6)
#define FOURCC_GET1    0x31544547
#define MAX_TEXT_B     1024

_Static_assert(TRIAL_SIDE == 16, "the shaders spell out the target's size");

struct vertex {
   float position[4];
   union pixel address;
};

struct d3d9_rig {
   struct weft_d3d9_device *device;
   HANDLE operands, target;
   HANDLE clip_space, pretransformed; /* declarations */
   HANDLE pass_position, pass_result; /* shaders */

   char text[MAX_TEXT_B];
   HANDLE shader;
};

static void
set_stage_state(struct weft_d3d9_device *device, UINT stage, D3DDDITEXTURESTAGESTATETYPE state,
                UINT value)
{
   device->funcs.pfnSetTextureStageState(device->handle,
                                         &(D3DDDIARG_TEXTURESTAGESTATE){stage, state, value});
}

static HANDLE
create_declaration(struct d3d9_rig *rig, UCHAR position_usage)
{
   const D3DDDIVERTEXELEMENT elements[] = {
      {.Type = D3DDECLTYPE_FLOAT4, .Usage = position_usage},
      {.Offset = offsetof(struct vertex, address),
       .Type = D3DDECLTYPE_FLOAT4,
       .Usage = D3DDECLUSAGE_TEXCOORD},
   };
   return weft_d3d9_create_declaration(rig->device, elements, 2);
}

static void
create_fixtures(struct d3d9_rig *rig)
{
   struct weft_d3d9_device *device = rig->device;
   const struct weft_d3d9_image operands = {
      D3DDDIFMT_A32B32G32R32F, {.Texture = 1}, TRIAL_SIDE, 4 * TRIAL_SIDE};
   const struct weft_d3d9_image target = {
      D3DDDIFMT_A32B32G32R32F, {.RenderTarget = 1}, TRIAL_SIDE, TRIAL_SIDE};

   rig->operands = weft_d3d9_create_image(device, &operands);
   rig->target = weft_d3d9_create_image(device, &target);
   rig->clip_space = create_declaration(rig, D3DDECLUSAGE_POSITION);
   rig->pretransformed = create_declaration(rig, D3DDECLUSAGE_POSITIONT);
   rig->pass_position = weft_d3d9_create_shader_from_text(device, "vs_3_0\n"
                                                                  "dcl_position v0\n"
                                                                  "dcl_position o0\n"
                                                                  "mov o0, v0\n");
   rig->pass_result = weft_d3d9_create_shader_from_text(device, "ps_3_0\n"
                                                                "dcl_texcoord v0\n"
                                                                "mov oC0, v0\n");

   device->funcs.pfnSetRenderTarget(device->handle, &(D3DDDIARG_SETRENDERTARGET){0, rig->target});
   device->funcs.pfnSetViewport(device->handle,
                                &(D3DDDIARG_VIEWPORTINFO){0, 0, TRIAL_SIDE, TRIAL_SIDE});
   device->funcs.pfnSetRenderState(device->handle,
                                   &(D3DDDIARG_RENDERSTATE){D3DDDIRS_CULLMODE, D3DCULL_NONE});
   device->funcs.pfnSetTexture(device->handle, OPERANDS_STAGE, rig->operands);
   set_stage_state(device, 0, D3DDDITSS_COLOROP, D3DTOP_SELECTARG1);
}

struct d3d9_rig *
d3d9_rig_create(struct error *error)
{
   struct d3d9_rig *rig = calloc(1, sizeof(*rig));
   if (!rig) {
      error_no_memory(error);
      return NULL;
   }

   weft_clear_error();
   rig->device = weft_d3d9_create_device(&(struct weft_options){.present = "none"});
   if (rig->device)
      create_fixtures(rig);
   if (driver_is_content(error))
      return rig;

   d3d9_rig_destroy(rig);
   return NULL;
}

void
d3d9_rig_destroy(struct d3d9_rig *rig)
{
   if (rig)
      weft_d3d9_destroy_device(rig->device);
   free(rig);
}

static void
write_shader(const struct trial *trial, char text[MAX_TEXT_B])
{
   static const char *const instructions[] = {
      [INSTRUCTION_SAMPLE] = "texld r0, r1, s0",
      [INSTRUCTION_SAMPLE_B] = "texldb r0, r1, s0",
      [INSTRUCTION_PROJECT] = "texldp r0, r1, s0",
      [INSTRUCTION_SAMPLE_D] = "texldd r0, r1, s0, r2, r3",
      [INSTRUCTION_SAMPLE_L] = "texldl r0, r1, s0",
   };
   const char *kind = trial_is_cube(trial) ? "cube" : trial->kind == REFERENCE_3D ? "volume" : "2d";

   if (trial->stage == STAGE_VERTEX) {
      snprintf(text, MAX_TEXT_B,
               "vs_3_0\n"
               "dcl_position v0\n"
               "dcl_texcoord v1\n"
               "dcl_%s s0\n"
               "dcl_position o0\n"
               "dcl_texcoord o1\n"
               "mov o0, v0\n"
               "texldl r0, v1, s0\n"
               "mov o1, r0\n",
               kind);
      return;
   }

   snprintf(text, MAX_TEXT_B,
            "ps_3_0\n"
            "def c0, 0.0625, 0.015625, 0, 0.25\n"
            "def c1, 0.03125, 0.0078125, 0, 0\n"
            "dcl vPos.xy\n"
            "dcl_%s s0\n"
            "dcl_2d s1\n"
            "mul r0, vPos.xyxy, c0.xyzz\n"
            "add r0, r0, c1\n"
            "texldl r1, r0, s1\n"
            "add r0.y, r0.y, c0.w\n"
            "texldl r2, r0, s1\n"
            "add r0.y, r0.y, c0.w\n"
            "texldl r3, r0, s1\n"
            "%s\n"
            "mov oC0, r0\n",
            kind, instructions[trial->instruction]);
}

static void
bind_shaders(struct d3d9_rig *rig, const struct trial *trial)
{
   const D3DDDI_DEVICEFUNCS *funcs = &rig->device->funcs;
   HANDLE handle = rig->device->handle;
   bool fixed = trial->stage == STAGE_FIXED, vertex = trial->stage == STAGE_VERTEX;

   funcs->pfnSetVertexShaderDecl(handle, fixed ? rig->pretransformed : rig->clip_space);
   funcs->pfnSetVertexShaderFunc(handle, NULL);
   funcs->pfnSetPixelShader(handle, NULL);
   if (fixed)
      return;

   char text[MAX_TEXT_B];
   write_shader(trial, text);
   if (!rig->shader || strcmp(text, rig->text) != 0) {
      if (rig->shader)
         (rig->text[0] == 'v' ? funcs->pfnDeleteVertexShaderFunc
                              : funcs->pfnDeletePixelShader)(handle, rig->shader);
      rig->shader = weft_d3d9_create_shader_from_text(rig->device, text);
      memcpy(rig->text, text, sizeof(text));
   }
   funcs->pfnSetVertexShaderFunc(handle, vertex ? rig->shader : rig->pass_position);
   funcs->pfnSetPixelShader(handle, vertex ? rig->pass_result : rig->shader);
}

static HANDLE
create_texture(struct d3d9_rig *rig, const struct trial *trial)
{
   const struct weft_d3d9_image desc = {
      .format = trial->format->code,
      .flags = {.Texture = trial->kind == REFERENCE_2D,
                .CubeMap = trial->kind == REFERENCE_CUBE,
                .Volume = trial->kind == REFERENCE_3D,
                .ZBuffer = (trial->format->flags & REFERENCE_FORMAT_DEPTH) != 0},
      .width = trial->size[0],
      .height = trial->size[1],
      .depth = trial->size[2],
      .levels = trial->level_count,
   };
   HANDLE texture = weft_d3d9_create_image(rig->device, &desc);

   for (unsigned i = 0; texture && i < trial->layer_count * trial->level_count; i++) {
      const struct reference_image *image = &trial->images[i];
      weft_d3d9_write(rig->device, texture, i, image->data, image->row_pitch_B,
                      image->slice_pitch_B / image->row_pitch_B,
                      trial_level_size(trial, i % trial->level_count, 2));
   }
   return texture;
}

void
d3d9_set_sampler(struct weft_d3d9_device *device, uint32_t stage, const uint32_t *values)
{
   static const D3DDDITEXTURESTAGESTATETYPE states[REFERENCE_D3D9_STATE_COUNT] = {
      [STATE_ADDRESSU] = D3DDDITSS_ADDRESSU,
      D3DDDITSS_ADDRESSV,
      D3DDDITSS_ADDRESSW,
      D3DDDITSS_BORDERCOLOR,
      D3DDDITSS_MAGFILTER,
      D3DDDITSS_MINFILTER,
      D3DDDITSS_MIPFILTER,
      D3DDDITSS_MIPMAPLODBIAS,
      D3DDDITSS_MAXMIPLEVEL,
      D3DDDITSS_MAXANISOTROPY,
      D3DDDITSS_SRGBTEXTURE,
   };

   /* An earlier case may have turned FETCH4 on. */
   set_stage_state(device, stage, D3DDDITSS_MIPMAPLODBIAS, FOURCC_GET1);
   for (unsigned i = STATE_ADDRESSU; i < REFERENCE_D3D9_STATE_COUNT; i++)
      set_stage_state(device, stage, states[i], values[i]);
}

static void
set_sampler(struct d3d9_rig *rig, const struct trial *trial, UINT stage)
{
   d3d9_set_sampler(rig->device, stage, trial->d3d9);

   const D3DDDIARG_SETCONVOLUTIONKERNELMONO kernel = {trial->kernel_width, trial->kernel_height};
   rig->device->funcs.pfnSetConvolutionKernelMono(rig->device->handle, &kernel);
}

static union pixel
address_of(const struct trial *trial, const struct operands *in)
{
   bool shadow = trial->format->flags & REFERENCE_FORMAT_COMPARE;
   union pixel address = {
      {in->coordinates[0], in->coordinates[1], shadow ? in->compare : in->coordinates[2], in->lod}};

   for (unsigned c = 0; c < 3 && trial->instruction == INSTRUCTION_PROJECT; c++)
      address.f[c] *= in->lod;
   return address;
}

static void
upload_operands(struct d3d9_rig *rig, const struct trial *trial)
{
   union pixel blocks[OPERAND_BLOCKS][TRIAL_PIXELS];

   for (unsigned i = 0; i < TRIAL_PIXELS; i++) {
      const struct operands *in = &trial->operands[i];
      blocks[0][i] = address_of(trial, in);
      blocks[1][i] = (union pixel){{in->ddx[0], in->ddx[1], in->ddx[2]}};
      blocks[2][i] = (union pixel){{in->ddy[0], in->ddy[1], in->ddy[2]}};
   }
   weft_d3d9_write(rig->device, rig->operands, 0, blocks, ROW_B, OPERAND_BLOCKS * TRIAL_SIDE, 1);
}

/* Pixel centres are at whole coordinates here. */
static struct vertex
vertex_at(float x, float y, union pixel address)
{
   return (struct vertex){{x * 2 / TRIAL_SIDE - 1, 1 - y * 2 / TRIAL_SIDE, 0, 1}, address};
}

/* Two triangles with their corner on the quad's first pixel, which the top-left rule includes. */
static void
cover_quad(const struct trial *trial, unsigned x, unsigned y, struct vertex vertices[6])
{
   static const float corners[6][2] = {{0, 0}, {2, 0}, {0, 2}, {0, 2}, {2, 0}, {2, 2}};
   const struct operands *in = &trial->operands[y * TRIAL_SIDE + x];

   for (unsigned i = 0; i < 6; i++) {
      vertices[i] = (struct vertex){{(float)x + corners[i][0], (float)y + corners[i][1], 0, 1}};
      for (unsigned axis = 0; axis < 3; axis++)
         vertices[i].address.f[axis] =
            in->coordinates[axis] + corners[i][0] * in->ddx[axis] + corners[i][1] * in->ddy[axis];
   }
}

static D3DDDIARG_DRAWPRIMITIVE
make_geometry(const struct trial *trial, struct vertex vertices[MAX_VERTICES])
{
   if (trial->stage == STAGE_PIXEL) {
      vertices[0] = vertex_at(-1, -1, (union pixel){0});
      vertices[1] = vertex_at(3 * TRIAL_SIDE, -1, (union pixel){0});
      vertices[2] = vertex_at(-1, 3 * TRIAL_SIDE, (union pixel){0});
      return (D3DDDIARG_DRAWPRIMITIVE){D3DPT_TRIANGLELIST, 0, 1};
   }

   unsigned count = 0;
   for (unsigned y = 0; y < TRIAL_SIDE; y++) {
      for (unsigned x = 0; x < TRIAL_SIDE; x++) {
         if (trial->stage == STAGE_VERTEX) {
            vertices[count++] =
               vertex_at(x, y, address_of(trial, &trial->operands[y * TRIAL_SIDE + x]));
         } else if (x % 2 == 0 && y % 2 == 0) {
            cover_quad(trial, x, y, &vertices[count]);
            count += 6;
         }
      }
   }
   return trial->stage == STAGE_VERTEX
             ? (D3DDDIARG_DRAWPRIMITIVE){D3DPT_POINTLIST, 0, count}
             : (D3DDDIARG_DRAWPRIMITIVE){D3DPT_TRIANGLELIST, 0, count / 3};
}

bool
d3d9_rig_draw(struct d3d9_rig *rig, const struct trial *trial, union pixel pixels[TRIAL_PIXELS],
              struct error *error)
{
   const D3DDDI_DEVICEFUNCS *funcs = &rig->device->funcs;
   HANDLE handle = rig->device->handle;
   UINT stage = trial->stage == STAGE_VERTEX ? D3DVERTEXTEXTURESAMPLER0 : 0;

   weft_clear_error();
   HANDLE texture = create_texture(rig, trial);
   if (!texture)
      return driver_is_content(error);

   bind_shaders(rig, trial);
   set_sampler(rig, trial, stage);
   upload_operands(rig, trial);
   funcs->pfnSetTexture(handle, stage, texture);

   /* As floats these are beyond any texture's range, so a pixel that is not drawn fails. */
   memset(pixels, 0x7e, TRIAL_PIXELS * sizeof(*pixels));
   weft_d3d9_write(rig->device, rig->target, 0, pixels, ROW_B, TRIAL_SIDE, 1);

   struct vertex vertices[MAX_VERTICES];
   D3DDDIARG_DRAWPRIMITIVE primitives = make_geometry(trial, vertices);
   funcs->pfnSetStreamSourceUm(handle, &(D3DDDIARG_SETSTREAMSOURCEUM){0, sizeof(struct vertex)},
                               vertices);
   funcs->pfnDrawPrimitive(handle, &primitives, NULL);
   funcs->pfnSetStreamSourceUm(handle, &(D3DDDIARG_SETSTREAMSOURCEUM){0}, NULL);
   weft_d3d9_read(rig->device, rig->target, 0, pixels, ROW_B, TRIAL_SIDE, 1);

   funcs->pfnSetTexture(handle, stage, NULL);
   funcs->pfnDestroyResource(handle, texture);
   return driver_is_content(error);
}
