/* SPDX-License-Identifier: MIT */

/* From primitives to the output merger, behind any pair of simple stages. */

#include "writer.h"

enum source9 {
   FROM_MODEL_1,
   FROM_MODEL_2,
   FROM_MODEL_3,
   FROM_PIXELS, /* the vertices are transformed already */
   FROM_OBJECTS,
};

static const D3DDDIFORMAT colour_formats[] = {
   D3DDDIFMT_A8R8G8B8,     D3DDDIFMT_X8R8G8B8,    D3DDDIFMT_A8B8G8R8,      D3DDDIFMT_X8B8G8R8,
   D3DDDIFMT_R5G6B5,       D3DDDIFMT_X1R5G5B5,    D3DDDIFMT_A1R5G5B5,      D3DDDIFMT_A4R4G4B4,
   D3DDDIFMT_X4R4G4B4,     D3DDDIFMT_A2B10G10R10, D3DDDIFMT_A2R10G10B10,   D3DDDIFMT_G16R16,
   D3DDDIFMT_A16B16G16R16, D3DDDIFMT_R16F,        D3DDDIFMT_G16R16F,       D3DDDIFMT_A16B16G16R16F,
   D3DDDIFMT_R32F,         D3DDDIFMT_G32R32F,     D3DDDIFMT_A32B32G32R32F, D3DDDIFMT_A8,
   D3DDDIFMT_L8,           D3DDDIFMT_L16,
};

static const D3DDDIFORMAT depth_formats[] = {
   D3DDDIFMT_D24S8,  D3DDDIFMT_D16,           D3DDDIFMT_D24FS8, D3DDDIFMT_D24X8,
   WEFT_D3DFMT_INTZ, D3DDDIFMT_D32F_LOCKABLE, D3DDDIFMT_D24S8,  D3DDDIFMT_D16_LOCKABLE,
   WEFT_D3DFMT_DF16, WEFT_D3DFMT_DF24,        D3DDDIFMT_D24S8,
};

/* Several targets need a pixel shader of model 2 or 3. */
static void
choose_stages(struct scene9 *scene, enum source9 source, unsigned targets, unsigned outputs)
{
   static const unsigned versions[] = {11, 20, 30};

   if (source >= FROM_PIXELS) {
      scene9_element(scene, source == FROM_PIXELS ? D3DDECLUSAGE_POSITIONT : D3DDECLUSAGE_POSITION,
                     0, source == FROM_PIXELS ? 4 : 3);
      scene9_varyings(scene);
      if (outputs & PLAIN_POINT_SIZE)
         scene9_element(scene, D3DDECLUSAGE_PSIZE, 0, 1);
   } else {
      writer9_plain_vertex(scene, versions[source], outputs);
   }
   if (source == FROM_OBJECTS)
      scene9_camera(scene, true);

   if (source == FROM_MODEL_3 || targets > 1 || !random_one_in(scene->fixed, 3))
      writer9_plain_pixel(scene,
                          source == FROM_MODEL_3                   ? 30
                          : source == FROM_MODEL_1 && targets == 1 ? 11
                                                                   : 20,
                          targets);
}

static void
draw(struct scene9 *scene, enum source9 source, D3DPRIMITIVETYPE type, unsigned count,
     unsigned flags)
{
   if (source == FROM_OBJECTS)
      scene9_draw_objects(scene, type, count);
   else
      scene9_draw(scene, type, count, flags);
}

static void
choose_rectangle(struct scene9 *scene, struct reference_rectangle *rectangle)
{
   rectangle->left = random_int(scene->random, 0, 3);
   rectangle->top = random_int(scene->random, 0, 3);
   rectangle->right = scene->width - random_int(scene->random, 0, 3);
   rectangle->bottom = scene->height - random_int(scene->random, 0, 3);
}

static void
choose_rasterizer(struct scene9 *scene)
{
   struct random *random = scene->random;
   struct reference_rectangle view;

   if (random_one_in(random, 3)) {
      choose_rectangle(scene, &view);
      scene->state.viewport = (struct reference_viewport){
         view.left, view.top, view.right - view.left, view.bottom - view.top, 0, 1};
   }
   choose_rectangle(scene, &scene->state.scissor);
   scene->render[D3DDDIRS_SCISSORTESTENABLE] = random_one_in(random, 4);
   scene->render[D3DDDIRS_CULLMODE] =
      random_one_in(random, 2) ? D3DCULL_NONE : random_int(random, D3DCULL_CW, D3DCULL_CCW);
   scene->render[D3DDDIRS_SHADEMODE] =
      random_one_in(scene->fixed, 3) ? D3DSHADE_FLAT : D3DSHADE_GOURAUD;
}

/* With addition, a sample that is drawn twice or that is lost under another shows. */
static enum source9
start_primitives(struct scene9 *scene, unsigned sources, unsigned outputs)
{
   enum source9 source = scene->variant % sources;
   unsigned targets = random_one_in(scene->fixed, 2) ? 1 : 3;

   scene9_size(scene, 9, 14, 1);
   scene9_float_targets(scene, targets);
   choose_stages(scene, source, targets, outputs);
   if (!*scene->texts[REFERENCE_PIXEL_STAGE])
      scene9_texture(scene, 0, REFERENCE_2D, 0);
   choose_rasterizer(scene);
   scene->render[D3DDDIRS_ALPHABLENDENABLE] = random_one_in(scene->fixed, 2);
   scene->render[D3DDDIRS_DESTBLEND] = D3DBLEND_ONE;
   return source;
}

static unsigned
random_flags(struct random *random)
{
   unsigned flags = random_one_in(random, 2) ? GEOMETRY_PERSPECTIVE : 0;
   return flags | (random_one_in(random, 3) ? 0 : GEOMETRY_AWKWARD);
}

static D3DPRIMITIVETYPE
random_type(struct random *random, int first, int last)
{
   return random_int(random, first, last);
}

static D3DPRIMITIVETYPE
random_triangles(struct random *random)
{
   return random_type(random, D3DPT_TRIANGLELIST, D3DPT_TRIANGLEFAN);
}

static void
choose_wrapping(struct scene9 *scene)
{
   if (random_one_in(scene->fixed, 3))
      scene->render[D3DDDIRS_WRAP0] = random_int(scene->fixed, 1, 15);
}

void
build9_triangles(struct scene9 *scene)
{
   enum source9 source = start_primitives(scene, 4, 0);
   D3DPRIMITIVETYPE type = random_triangles(scene->random);

   choose_wrapping(scene);
   draw(scene, source, type, 6, random_flags(scene->random));
}

void
build9_lines(struct scene9 *scene)
{
   enum source9 source = start_primitives(scene, 4, 0);
   bool wireframe = scene->variant % 3 == 2;
   D3DPRIMITIVETYPE type = wireframe ? random_triangles(scene->random)
                                     : random_type(scene->random, D3DPT_LINELIST, D3DPT_LINESTRIP);

   choose_wrapping(scene);
   scene->render[D3DDDIRS_FILLMODE] = wireframe ? D3DFILL_WIREFRAME : D3DFILL_SOLID;
   scene->render[D3DDDIRS_LASTPIXEL] = random_one_in(scene->random, 2);
   draw(scene, source, type, wireframe ? 4 : 10, random_flags(scene->random));
}

void
build9_points(struct scene9 *scene)
{
   struct random *random = scene->random;
   enum source9 source =
      start_primitives(scene, 5, random_one_in(scene->fixed, 2) ? PLAIN_POINT_SIZE : 0);
   uint32_t *render = scene->render;
   bool corners = scene->variant % 7 == 6;

   render[D3DDDIRS_POINTSPRITEENABLE] = random_one_in(scene->fixed, 2);
   render[D3DDDIRS_POINTSCALEENABLE] = !random_one_in(scene->fixed, 3);
   render[D3DDDIRS_POINTSIZE] = reference_float_bits(random_int(random, 1, 20) / 4.0f);
   render[D3DDDIRS_POINTSIZE_MIN] = reference_float_bits(random_int(random, 0, 4) / 2.0f);
   render[D3DDDIRS_POINTSIZE_MAX] = reference_float_bits(random_int(random, 6, 14) / 2.0f);
   render[D3DDDIRS_POINTSCALE_A] = scene9_real(random, 10, 60);
   render[D3DDDIRS_POINTSCALE_B] = scene9_real(random, 0, 20);
   render[D3DDDIRS_POINTSCALE_C] = scene9_real(random, 0, 10);
   render[D3DDDIRS_FILLMODE] = corners ? D3DFILL_POINT : D3DFILL_SOLID;

   D3DPRIMITIVETYPE type = corners ? random_triangles(random) : D3DPT_POINTLIST;
   draw(scene, source, type, corners ? 3 : 10,
        corners ? GEOMETRY_PERSPECTIVE : random_flags(random) | GEOMETRY_CLIPPED);
}

void
build9_clipping(struct scene9 *scene)
{
   struct random *random = scene->random;
   enum source9 source = start_primitives(scene, 5, 0);
   D3DPRIMITIVETYPE type = random_one_in(random, 4)
                              ? random_type(random, D3DPT_POINTLIST, D3DPT_LINESTRIP)
                              : random_triangles(random);

   /* Without a depth test, vertices that are transformed already are not clipped by depth. */
   scene9_target(scene, SCENE9_DEPTH, D3DDDIFMT_D32F_LOCKABLE);
   scene->render[D3DDDIRS_ZENABLE] = random_one_in(scene->fixed, 2);
   scene->render[D3DDDIRS_ZFUNC] = D3DCMP_ALWAYS;
   scene->render[D3DDDIRS_CLIPPLANEENABLE] =
      random_one_in(scene->fixed, 4) ? 0 : random_int(scene->fixed, 1, 255);
   for (unsigned i = 0; i < REFERENCE_D3D9_CLIP_PLANES; i++) {
      scene9_reals(random, scene->state.clip_planes[i], 3, -1, 1);
      scene->state.clip_planes[i][3] = random_real(random, 0.3, 1.2);
   }
   draw(scene, source, type, 4, random_flags(random) | GEOMETRY_CLIPPED);
}

static void
choose_tests(struct scene9 *scene)
{
   static const uint32_t masks[] = {~0u, ~0u, 0x0f, 0xf3, 0x55};
   struct random *random = scene->random;
   uint32_t *render = scene->render;

   render[D3DDDIRS_ZENABLE] = !random_one_in(random, 6);
   render[D3DDDIRS_ZWRITEENABLE] = !random_one_in(random, 4);
   render[D3DDDIRS_ZFUNC] = random_int(random, D3DCMP_NEVER, D3DCMP_ALWAYS);
   render[D3DDDIRS_STENCILENABLE] = !random_one_in(random, 4);
   render[D3DDDIRS_TWOSIDEDSTENCILMODE] = random_one_in(random, 2);
   render[D3DDDIRS_STENCILMASK] = RANDOM_PICK(random, masks);
   render[D3DDDIRS_STENCILWRITEMASK] = RANDOM_PICK(random, masks);
   render[D3DDDIRS_STENCILREF] = random_int(random, 0, 255);

   /* The operations and the comparisons both run from 1 to 8. */
   for (unsigned i = 0; i < 4; i++) {
      render[D3DDDIRS_STENCILFAIL + i] = random_int(random, 1, 8);
      render[D3DDDIRS_CCW_STENCILFAIL + i] = random_int(random, 1, 8);
   }
}

void
build9_depth_stencil(struct scene9 *scene)
{
   struct random *random = scene->random;
   enum source9 source = scene->variant % 4;

   scene9_size(scene, 8, 11, 1);
   scene9_target(scene, 0, D3DDDIFMT_A8R8G8B8);
   scene9_target(scene, SCENE9_DEPTH, IN_TURN(depth_formats, scene->variant));
   choose_stages(scene, source, 1, 0);
   choose_rasterizer(scene);
   if (source != FROM_PIXELS && random_one_in(random, 3)) {
      scene->state.viewport.min_depth = random_real(random, 0, 0.4);
      scene->state.viewport.max_depth = random_real(random, 0.6, 1);
   }

   for (unsigned pass = 0; pass < 2; pass++) {
      D3DPRIMITIVETYPE type = random_one_in(random, 6)
                                 ? random_type(random, D3DPT_POINTLIST, D3DPT_LINESTRIP)
                                 : random_triangles(random);

      choose_tests(scene);
      scene->render[D3DDDIRS_ALPHATESTENABLE] = random_one_in(random, 4);
      scene->render[D3DDDIRS_ALPHAFUNC] = D3DCMP_GREATER;
      scene->render[D3DDDIRS_ALPHAREF] = 128;
      scene->render[D3DDDIRS_DEPTHBIAS] =
         random_one_in(random, 3) ? scene9_real(random, -0.1, 0.1) : 0;
      scene->render[D3DDDIRS_SLOPESCALEDEPTHBIAS] =
         random_one_in(random, 4) ? scene9_real(random, -1, 1) : 0;
      draw(scene, source, type, 3,
           random_one_in(random, 2) ? GEOMETRY_LEVEL : GEOMETRY_PERSPECTIVE);
   }
}

/* The two that set both factors are for the source alone. */
static uint32_t
random_factor(struct random *random, bool source)
{
   uint32_t factor;

   do {
      factor = random_int(random, D3DBLEND_ZERO, D3DBLEND_INVBLENDFACTOR);
   } while (!source && (factor == D3DBLEND_BOTHSRCALPHA || factor == D3DBLEND_BOTHINVSRCALPHA));
   return factor;
}

static void
choose_blending(struct scene9 *scene)
{
   struct random *random = scene->random;
   uint32_t *render = scene->render;

   render[D3DDDIRS_ALPHABLENDENABLE] = !random_one_in(random, 5);
   render[D3DDDIRS_SEPARATEALPHABLENDENABLE] = random_one_in(random, 2);
   render[D3DDDIRS_SRCBLEND] = random_factor(random, true);
   render[D3DDDIRS_DESTBLEND] = random_factor(random, false);
   render[D3DDDIRS_SRCBLENDALPHA] = random_factor(random, false);
   render[D3DDDIRS_DESTBLENDALPHA] = random_factor(random, false);
   render[D3DDDIRS_BLENDOP] = random_one_in(random, 2)
                                 ? D3DBLENDOP_ADD
                                 : random_int(random, D3DBLENDOP_ADD, D3DBLENDOP_MAX);
   render[D3DDDIRS_BLENDOPALPHA] = random_int(random, D3DBLENDOP_ADD, D3DBLENDOP_MAX);
   render[D3DDDIRS_BLENDFACTOR] = random_next(random);
   render[D3DDDIRS_SRGBWRITEENABLE] = random_one_in(random, 3);
   render[D3DDDIRS_ALPHATESTENABLE] = random_one_in(random, 5);
   render[D3DDDIRS_ALPHAFUNC] = random_int(random, D3DCMP_NEVER, D3DCMP_ALWAYS);
   render[D3DDDIRS_ALPHAREF] = random_int(random, 0, 255);
   for (unsigned i = 0; i < REFERENCE_D3D9_TARGETS; i++)
      render[i ? D3DDDIRS_COLORWRITEENABLE1 + i - 1 : D3DDDIRS_COLORWRITEENABLE] =
         random_one_in(random, 4) ? random_int(random, 0, 15) : 15;
}

void
build9_blending(struct scene9 *scene)
{
   enum source9 source = scene->variant % 4;
   unsigned targets = random_int(scene->fixed, 1, REFERENCE_D3D9_TARGETS);

   scene9_size(scene, 6, 9, 1);
   for (unsigned i = 0; i < targets; i++)
      scene9_target(scene, i,
                    i ? RANDOM_PICK(scene->fixed, colour_formats)
                      : IN_TURN(colour_formats, scene->variant));
   choose_stages(scene, source, targets, 0);

   choose_blending(scene);
   scene9_cover(scene);
   draw(scene, source, D3DPT_TRIANGLELIST, 1, GEOMETRY_PERSPECTIVE);
}

/* "Multiple Render Targets" rules out several. The second pass shows the first one's depths. */
void
build9_multisampling(struct scene9 *scene)
{
   struct random *fixed = scene->fixed, *random = scene->random;
   enum source9 source = random_int(fixed, FROM_MODEL_1, FROM_PIXELS);
   uint32_t *render = scene->render;

   scene9_size(scene, 6, 8, 2 << scene->variant % 4);
   scene9_target(scene, 0,
                 scene->variant / 4 % 2 ? RANDOM_PICK(fixed, colour_formats)
                                        : D3DDDIFMT_A16B16G16R16);
   if (!random_one_in(fixed, 3))
      scene9_target(scene, SCENE9_DEPTH, RANDOM_PICK(fixed, depth_formats));
   choose_stages(scene, source, 1, 0);

   render[D3DDDIRS_ZENABLE] = true;
   render[D3DDDIRS_POINTSIZE] = reference_float_bits(random_int(random, 2, 12) / 4.0f);
   if (random_one_in(fixed, 3))
      choose_tests(scene);
   if (random_one_in(fixed, 4))
      choose_blending(scene);

   for (unsigned pass = 0; pass < 2; pass++) {
      D3DPRIMITIVETYPE type = random_one_in(random, 4)
                                 ? random_type(random, D3DPT_POINTLIST, D3DPT_LINESTRIP)
                                 : random_triangles(random);

      render[D3DDDIRS_MULTISAMPLEANTIALIAS] = !random_one_in(random, 5);
      render[D3DDDIRS_MULTISAMPLEMASK] =
         random_one_in(random, 3) ? (uint32_t)random_next(random) : ~0u;
      draw(scene, source, type, 2, random_one_in(random, 2) ? GEOMETRY_PERSPECTIVE : 0);
   }
}
