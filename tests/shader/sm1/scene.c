/* SPDX-License-Identifier: MIT */

#include "scene.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define SIZE         8
#define MAX_ELEMENTS 8

/* Transcendental instructions promise less than single precision. */
#define TOLERANCE 1e-4f

#define CALL(draw, function, ...) \
   assert_succeeded((draw)->device->funcs.pfn##function((draw)->device->handle, __VA_ARGS__))

struct draw {
   struct weft_d3d9_device *device;
   HANDLE target;
   D3DDDIVERTEXELEMENT elements[MAX_ELEMENTS];
   float vertices[3][MAX_ELEMENTS][4];
   unsigned element_count, light_count;
   bool triangle;
};

static void
assert_succeeded(HRESULT result)
{
   if (result != S_OK)
      fail_msg("0x%08x: %s", (unsigned)result, weft_last_error());
}

static HANDLE
assert_created(HANDLE handle)
{
   if (!handle)
      fail_msg("%s", weft_last_error());
   return handle;
}

static HANDLE
create_texture(struct draw *draw, enum scene_texture kind)
{
   static const struct weft_d3d9_image images[] = {
      [GRID] = {D3DDDIFMT_A32B32G32R32F, {{{.Texture = 1}}}, SIZE, SIZE, 1, 4},
      [CUBE] = {D3DDDIFMT_A32B32G32R32F, {{{.CubeMap = 1}}}, 1, 1, 1, 1},
      [VOLUME] = {D3DDDIFMT_A32B32G32R32F, {{{.Volume = 1}}}, 2, 2, 2, 1},
      [NUMBERS] = {D3DDDIFMT_R32F, {{{.Texture = 1}}}, SIZE, SIZE, 1, 1},
   };
   const struct weft_d3d9_image *image = &images[kind];
   HANDLE texture = assert_created(weft_d3d9_create_image(draw->device, image));

   size_t channels = kind == NUMBERS ? 1 : 4;
   for (unsigned sub = 0; sub < (kind == CUBE ? 6 : image->levels); sub++) {
      unsigned side = kind == CUBE ? 1 : image->width >> sub;
      float texels[SIZE * SIZE * 4];
      for (unsigned n = 0; n < side * side * image->depth; n++) {
         unsigned row = n / side, slice = row / side;
         float i = (float)(n % side), j = (float)(row % side), k = (float)slice, s = (float)sub;
         const float values[][4] = {
            [GRID] = {i / 8, j / 8, 0.5f + s / 8, 0.75f},
            [CUBE] = {s / 8, 0.5f, 0, 1},
            [VOLUME] = {i, j, k, 1},
            [NUMBERS] = {i + 10 * j},
         };
         memcpy(&texels[n * channels], values[kind], channels * sizeof(float));
      }
      assert_true(weft_d3d9_write(draw->device, texture, sub, texels,
                                  side * channels * sizeof(float), side, image->depth));
   }
   return texture;
}

static void
set_shader(struct draw *draw, const char *lines)
{
   char *text = strdup(lines);
   assert_non_null(text);
   for (char *bar = text; (bar = strchr(bar, '|'));)
      *bar = '\n';
   HANDLE shader = weft_d3d9_create_shader_from_text(draw->device, text);
   free(text);

   if (lines[0] == 'v')
      CALL(draw, SetVertexShaderFunc, assert_created(shader));
   else
      CALL(draw, SetPixelShader, assert_created(shader));
}

/* The position is element 0, which a scene may replace. */
static void
add_input(struct draw *draw, const struct step *step)
{
   bool position = step->index == 0 &&
                   (step->what == D3DDECLUSAGE_POSITION || step->what == D3DDECLUSAGE_POSITIONT);
   unsigned n = position ? 0 : draw->element_count++;
   assert_true(n < MAX_ELEMENTS);
   draw->elements[n] = (D3DDDIVERTEXELEMENT){
      .Offset = n * sizeof(float[4]),
      .Type = D3DDECLTYPE_FLOAT1 + step->value - 1,
      .Usage = step->what,
      .UsageIndex = step->index,
   };
   for (unsigned i = 0; i < 3; i++)
      memcpy(draw->vertices[i][n], step->v, sizeof(step->v));
}

static void
make_triangle(struct draw *draw, float winding)
{
   static const float corners[3][2] = {{-1, 1}, {3, 1}, {-1, -3}};
   for (unsigned i = 0; i < 3; i++) {
      draw->vertices[i][0][0] = corners[i][0] * winding;
      draw->vertices[i][0][1] = corners[i][1];
   }
   draw->triangle = true;
}

static void
take_step(struct draw *draw, const struct step *step)
{
   UINT value = step->value;
   if (step->real)
      memcpy(&value, step->v, sizeof(value));

   switch (step->kind) {
   case STEP_SHADER:
      set_shader(draw, step->data);
      break;
   case STEP_RENDER:
      CALL(draw, SetRenderState, &(D3DDDIARG_RENDERSTATE){step->what, value});
      break;
   case STEP_STAGE:
      CALL(draw, SetTextureStageState,
           &(D3DDDIARG_TEXTURESTAGESTATE){step->index, step->what, value});
      break;
   case STEP_INPUT:
      add_input(draw, step);
      break;
   case STEP_GRADIENT:
      for (unsigned i = 0; i < 4; i++)
         draw->vertices[step->what][draw->element_count - 1][i] += 2 * step->v[i];
      break;
   case STEP_TEXTURE:
      CALL(draw, SetTexture, step->index, create_texture(draw, step->what));
      CALL(draw, SetTextureStageState,
           &(D3DDDIARG_TEXTURESTAGESTATE){step->index, D3DDDITSS_MIPFILTER, D3DDDITEXF_POINT});
      break;
   case STEP_MATRIX: {
      D3DDDIARG_SETTRANSFORM transform = {.TransformType = step->what};
      memcpy(&transform.Matrix, step->data, sizeof(transform.Matrix));
      CALL(draw, SetTransform, &transform);
      break;
   }
   case STEP_LIGHT: {
      UINT index = draw->light_count++;
      CALL(draw, CreateLight, &(D3DDDIARG_CREATELIGHT){index});
      CALL(draw, SetLight, &(D3DDDIARG_SETLIGHT){index, D3DDDISETLIGHT_DATA}, step->data);
      CALL(draw, SetLight, &(D3DDDIARG_SETLIGHT){index, D3DDDISETLIGHT_ENABLE}, NULL);
      break;
   }
   case STEP_PLANE:
      CALL(draw, SetClipPlane,
           &(D3DDDIARG_SETCLIPPLANE){0, {step->v[0], step->v[1], step->v[2], step->v[3]}});
      CALL(draw, SetRenderState, &(D3DDDIARG_RENDERSTATE){D3DDDIRS_CLIPPLANEENABLE, 1});
      break;
   case STEP_TRIANGLE:
      make_triangle(draw, step->v[0]);
      break;
   case STEP_END:
      break;
   }
}

static void
set_constants(struct draw *draw)
{
   static const float floats[][4] = {{1, 2, 3, 4},
                                     {0.5f, -0.25f, 2, 0},
                                     {0.25f, 0.5f, 0.75f, 1},
                                     {-1.5f, 0, INFINITY, 8},
                                     {0.5f, 0.25f, -0.5f, 0.125f}};
   static const INT integers[][4] = {{3, 1, 2}, {1000}};
   static const BOOL booleans[] = {2, 0};
   CALL(draw, SetVertexShaderConst, &(D3DDDIARG_SETVERTEXSHADERCONST){0, 5}, floats);
   CALL(draw, SetVertexShaderConstI, &(D3DDDIARG_SETVERTEXSHADERCONST){0, 2}, integers[0]);
   CALL(draw, SetVertexShaderConstB, &(D3DDDIARG_SETVERTEXSHADERCONST){0, 2}, booleans);
   CALL(draw, SetPixelShaderConst, &(D3DDDIARG_SETPIXELSHADERCONST){0, 5}, floats[0]);
   CALL(draw, SetPixelShaderConstI, &(D3DDDIARG_SETPIXELSHADERCONST){0, 2}, integers[0]);
   CALL(draw, SetPixelShaderConstB, &(D3DDDIARG_SETPIXELSHADERCONST){0, 2}, booleans);
   CALL(draw, SetMaterial, &(D3DDDIARG_SETMATERIAL)SCENE_MATERIAL);
}

static void
begin(struct draw *draw)
{
   static const struct weft_d3d9_image color = {
      D3DDDIFMT_A32B32G32R32F, {{{.RenderTarget = 1}}}, SIZE, SIZE};
   static const struct weft_d3d9_image depth = {D3DDDIFMT_D24X8, {{{.ZBuffer = 1}}}, SIZE, SIZE};

   draw->device = assert_created(weft_d3d9_create_device(NULL));
   draw->target = assert_created(weft_d3d9_create_image(draw->device, &color));
   HANDLE z = assert_created(weft_d3d9_create_image(draw->device, &depth));
   CALL(draw, SetRenderTarget, &(D3DDDIARG_SETRENDERTARGET){0, draw->target});
   CALL(draw, SetDepthStencil, &(D3DDDIARG_SETDEPTHSTENCIL){z});
   CALL(draw, SetViewport, &(D3DDDIARG_VIEWPORTINFO){0, 0, SIZE, SIZE});
   CALL(draw, Clear,
        &(D3DDDIARG_CLEAR){D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER | D3DCLEAR_COMPUTERECTS, 0xffff00ff,
                           0.5f},
        0, NULL);
   set_constants(draw);

   draw->element_count = 1;
   take_step(draw, &(struct step)INPUT(POSITION, 0, 0, 0, 0.5f));
   take_step(draw, &(struct step)RS(LIGHTING, 0));
   take_step(draw, &(struct step)RS(CULLMODE, D3DCULL_NONE));
}

static void
test_scene(void **state)
{
   const struct scene *scene = *state;
   struct draw draw = {0};
   begin(&draw);
   for (size_t i = 0; i < sizeof(scene->steps) / sizeof(scene->steps[0]); i++)
      take_step(&draw, &scene->steps[i]);

   CALL(
      &draw, SetVertexShaderDecl,
      assert_created(weft_d3d9_create_declaration(draw.device, draw.elements, draw.element_count)));
   CALL(&draw, SetStreamSourceUm, &(D3DDDIARG_SETSTREAMSOURCEUM){0, sizeof(draw.vertices[0])},
        draw.vertices);
   CALL(&draw, DrawPrimitive,
        &(D3DDDIARG_DRAWPRIMITIVE){draw.triangle ? D3DPT_TRIANGLELIST : D3DPT_POINTLIST, 0, 1},
        NULL);

   float pixels[SIZE][SIZE][4];
   assert_true(weft_d3d9_read(draw.device, draw.target, 0, pixels, sizeof(pixels[0]), SIZE, 1));
   weft_d3d9_destroy_device(draw.device);

   const float *got = pixels[SIZE / 2][SIZE / 2], *want = scene->expected;
   for (unsigned i = 0; i < 4; i++) {
      bool close =
         isfinite(want[i]) && fabsf(got[i] - want[i]) <= TOLERANCE * fmaxf(1, fabsf(want[i]));
      if (got[i] != want[i] && !close) {
         fail_msg("got (%g, %g, %g, %g), not (%g, %g, %g, %g)", got[0], got[1], got[2], got[3],
                  want[0], want[1], want[2], want[3]);
      }
   }
}

int
scene_run(const char *group, const struct scene *scenes, size_t count)
{
   struct CMUnitTest *tests = calloc(count, sizeof(*tests));
   if (!tests)
      return EXIT_FAILURE;
   for (size_t i = 0; i < count; i++)
      tests[i] =
         (struct CMUnitTest){scenes[i].name, test_scene, .initial_state = (void *)&scenes[i]};

   int failures = _cmocka_run_group_tests(group, tests, count, NULL, NULL);
   free(tests);
   return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
