/* SPDX-License-Identifier: MIT */

/*
 * Each of the layer's messages, from a scene that is played right and then with one mistake.
 * "--play SCENE right|wrong" only plays it, without asking for the layer, for weft check's tests.
 */

#include "support/api9.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define DEBUG_SDK_VERSION (D3D_SDK_VERSION | 0x80000000)

#define PASS_POSITION   "dcl_position v0\n mov oPos, v0\n"
#define PLAIN_VS_3      "vs_3_0\n dcl_position v0\n dcl_position o0\n mov o0, v0\n"
#define PLAIN_PS(model) "ps_" model "\n def c0, 1, 0, 0, 1\n mov oC0, c0\n"
#define SAMPLE          "ps_2_0\n dcl t0\n dcl_2d s0\n texld r0, t0, s0\n mov oC0, r0\n"

static const struct corner corners[] = CORNERS(0.5f, RED);
static const char *object_name = "planted";
static UINT sdk_version = DEBUG_SDK_VERSION;

static void *
named(void *resource)
{
   static const GUID guid = {
      0x429b8c22, 0x9188, 0x4b0c, {0x87, 0x42, 0xac, 0xb0, 0xbf, 0x85, 0xc2, 0x00}};

   OK(IDirect3DResource9_SetPrivateData((IDirect3DResource9 *)resource, &guid, object_name,
                                        strlen(object_name), 0));
   return resource;
}

static void
open_layer(DWORD flags)
{
   open_device_on(Direct3DCreate9(sdk_version), flags);
}

static IDirect3DVertexBuffer9 *
bind_corners(UINT stride_B)
{
   IDirect3DVertexBuffer9 *buffer = named(new_buffer(corners, sizeof(corners), 0));

   CALL(SetFVF, CORNER_FVF);
   CALL(SetStreamSource, 0, buffer, 0, stride_B);
   return buffer;
}

static void
draw_from(UINT first)
{
   CALL(BeginScene);
   TRY(DrawPrimitive, D3DPT_TRIANGLESTRIP, first, 2);
   CALL(EndScene);
}

static void
draw(void)
{
   bind_corners(sizeof(*corners));
   draw_from(0);
}

static void
bind_indices(DWORD usage)
{
   IDirect3DIndexBuffer9 *buffer;
   WORD *memory;

   CALL(CreateIndexBuffer, 8, usage, D3DFMT_INDEX16, D3DPOOL_DEFAULT, &buffer, NULL);
   for (WORD i = 0; i < 4; i++) {
      OK(IDirect3DIndexBuffer9_Lock(buffer, 2 * i, 2, (void **)&memory, 0));
      *memory = i;
      OK(IDirect3DIndexBuffer9_Unlock(buffer));
   }
   CALL(SetIndices, named(keep(buffer)));
}

static void
draw_indexed(UINT min_index, UINT vertex_count, UINT first_index)
{
   CALL(BeginScene);
   CALL(DrawIndexedPrimitive, D3DPT_TRIANGLESTRIP, 0, min_index, vertex_count, first_index, 2);
   CALL(EndScene);
}

static IDirect3DTexture9 *
plain_texture(D3DPOOL pool)
{
   IDirect3DTexture9 *texture = named(new_texture(4, 4, 1, 0, D3DFMT_A8R8G8B8, pool));

   fill_level(texture, 0, GREEN, 0);
   return texture;
}

static IDirect3DSurface9 *
new_target(UINT side)
{
   IDirect3DSurface9 *surface;

   CALL(CreateRenderTarget, side, side, D3DFMT_A8R8G8B8, 0, 0, TRUE, &surface, NULL);
   return named(keep(surface));
}

static void
bind_depth(UINT side, D3DFORMAT format, D3DMULTISAMPLE_TYPE samples)
{
   IDirect3DSurface9 *surface;

   CALL(CreateDepthStencilSurface, side, side, format, samples, 0, FALSE, &surface, NULL);
   CALL(SetDepthStencilSurface, named(keep(surface)));
}

static IDirect3DQuery9 *
new_query(D3DQUERYTYPE type, bool begins, bool ends)
{
   IDirect3DQuery9 *query;

   CALL(CreateQuery, type, &query);
   if (begins)
      OK(IDirect3DQuery9_Issue(query, D3DISSUE_BEGIN));
   if (ends)
      IDirect3DQuery9_Issue(query, D3DISSUE_END);
   return keep(query);
}

static void
lock_once(IDirect3DVertexBuffer9 *buffer, UINT size_B, DWORD flags)
{
   void *memory;

   OK(IDirect3DVertexBuffer9_Lock(buffer, 0, size_B, &memory, flags));
   OK(IDirect3DVertexBuffer9_Unlock(buffer));
}

static IDirect3DVertexBuffer9 *
buffer_with(DWORD usage)
{
   IDirect3DVertexBuffer9 *buffer;

   CALL(CreateVertexBuffer, 16, usage, 0, D3DPOOL_DEFAULT, &buffer, NULL);
   return named(keep(buffer));
}

#include "layer_scenes.h"

static const struct scene {
   const char *name;
   void (*play)(bool wrong);
   const char *id, *words;
} scenes[] = {
#define SCENE(name, id, words) {#name, name, "D3D9_" #id, words},
   SCENES(SCENE)
#undef SCENE
};

static void
play(const struct scene *scene, bool wrong)
{
   open_layer(0);
   scene->play(wrong);
   assert_int_equal(close_device(NULL), 0);
}

static const char *
listen_to(const struct scene *scene, bool wrong)
{
   static char text[8192];
   const int log = memfd_create("log", 0), usual = dup(STDERR_FILENO);

   dup2(log, STDERR_FILENO);
   play(scene, wrong);
   dup2(usual, STDERR_FILENO);

   const ssize_t size_B = pread(log, text, sizeof(text) - 1, 0);

   close(log);
   close(usual);
   assert_true(size_B >= 0);
   text[size_B] = '\0';
   return text;
}

static void
mistake_is_told_and_twin_is_not(void **state)
{
   const struct scene *scene = *state;
   char ending[80];

   assert_string_equal(listen_to(scene, false), "");

   const char *text = listen_to(scene, true);

   snprintf(ending, sizeof(ending), ": %s]\n", scene->id);
   if (!strstr(text, ending) || !strstr(text, scene->words) || strchr(text, '\n')[1])
      fail_msg("one line should have %s and '%s':\n%s", scene->id, scene->words, text);
}

static void
every_message_has_a_scene(void **state)
{
   static const char *const ids[] = {
#define ID(name, category, severity) "D3D9_" #name,
#include "message/ids_d3d9.h"
#undef ID
   };

   for (size_t i = 0; i < ARRAYSIZE(ids); i++) {
      size_t found = 0;

      while (found < ARRAYSIZE(scenes) && strcmp(scenes[found].id, ids[i]) != 0)
         found++;
      if (found == ARRAYSIZE(scenes))
         fail_msg("no scene provokes %s", ids[i]);
   }
}

/* Further words are the debug name, and how often the device plays the scene. */
static int
play_for_another_test(char **words)
{
   sdk_version = D3D_SDK_VERSION;
   object_name = words[2] ? words[2] : object_name;
   for (const struct scene *scene = scenes; scene < scenes + ARRAYSIZE(scenes); scene++) {
      if (!strcmp(scene->name, words[0])) {
         open_layer(0);
         for (long left = words[2] && words[3] ? strtol(words[3], NULL, 10) : 1; left; left--)
            scene->play(!strcmp(words[1], "wrong"));
         return close_device(NULL);
      }
   }
   return 2;
}

int
main(int argc, char **argv)
{
   struct CMUnitTest tests[ARRAYSIZE(scenes) + 1] = {cmocka_unit_test(every_message_has_a_scene)};

   if (argc > 3 && !strcmp(argv[1], "--play"))
      return play_for_another_test(argv + 2);
   for (size_t i = 0; i < ARRAYSIZE(scenes); i++) {
      tests[i + 1] = (struct CMUnitTest){scenes[i].name, mistake_is_told_and_twin_is_not,
                                         .initial_state = (void *)&scenes[i]};
   }
   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
