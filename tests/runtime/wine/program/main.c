/* SPDX-License-Identifier: MIT */

/*
 * PROGRAM first|show|fill|scene|draws [SECONDS]
 *
 * "first" draws four coloured squares and prints the time at which it has read a pixel. "show" also
 * presents them, and then waits for the end of its input. The rest print a frame's time.
 */

#include "renderer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define SIDE       1024
#define SMALL_SIDE 256
#define TILES      64
#define TILE_SIDE  8
#define PANELS     64
#define MAX_FRAMES 1000
#define MIN_FRAMES 3

static struct vertex vertices[TILES * TILES * QUAD_VERTICES];
static struct work work = {.vertices = vertices};

void
check(HRESULT result, const char *call)
{
   if (FAILED(result)) {
      printf("%s failed with %#lx\n", call, result);
      exit(1);
   }
}

const void *
load_shader(const char *name, size_t *size_B)
{
   static uint32_t code[1024];
   FILE *file = fopen(name, "rb");

   check(file ? S_OK : E_FAIL, name);
   *size_B = fread(code, 1, sizeof(code), file);
   fclose(file);
   return code;
}

static uint32_t
noise(void)
{
   static uint64_t state = 1;

   state = state * 6364136223846793005u + 1442695040888963407u;
   return state >> 32;
}

static void
make_texture(unsigned side, bool is_noise)
{
   static const uint32_t squares[2][2] = {{0xffff0000, 0xff00ff00}, {0xff0000ff, 0xffc08040}};

   work.side = side;
   for (; side; side /= 2) {
      /* The smallest level still fills a BC1 block. */
      uint32_t *texels = calloc(side * side + 1, sizeof(*texels));

      check(texels ? S_OK : E_OUTOFMEMORY, "calloc");
      for (unsigned i = 0; i < side * side; i++)
         texels[i] = is_noise ? noise() : squares[i / side * 2 / side][i % side * 2 / side];
      work.levels[work.level_count++] = texels;
   }
}

/* The corners come in reading order. */
static void
add_quad(const struct vertex corners[4])
{
   static const unsigned order[QUAD_VERTICES] = {0, 1, 2, 2, 1, 3};

   for (unsigned i = 0; i < QUAD_VERTICES; i++)
      vertices[work.quad_count * QUAD_VERTICES + i] = corners[order[i]];
   work.quad_count++;
}

/* Covers the target with tiles x tiles quads, under a texture that is turned and shrunk. */
static void
add_fill(unsigned tiles, float angle, float scale)
{
   const float c = cosf(angle) * scale, s = sinf(angle) * scale;

   for (unsigned tile = 0; tile < tiles * tiles; tile++) {
      struct vertex corners[4];

      for (unsigned i = 0; i < 4; i++) {
         const unsigned column = tile % tiles + i % 2, row = tile / tiles + i / 2;
         const float x = (float)column / tiles, y = (float)row / tiles;

         corners[i] = (struct vertex){{2 * x - 1, 1 - 2 * y, 0, 1}, {c * x - s * y, s * x + c * y}};
      }
      add_quad(corners);
   }
}

/* A rectangle before a camera that looks along z, given by a corner and two edges. */
static void
add_wall(const float corner[3], const float across[3], const float down[3])
{
   struct vertex corners[4];

   for (unsigned i = 0; i < 4; i++) {
      const unsigned column = i % 2, row = i / 2;
      float p[3];

      for (unsigned axis = 0; axis < 3; axis++)
         p[axis] = corner[axis] + column * across[axis] + row * down[axis];
      corners[i] = (struct vertex){
         {p[0], p[1], p[2] - 0.5f, p[2]},
         {column * (across[0] + across[2]) / 2, row * (down[2] - down[1]) / 2},
      };
   }
   add_quad(corners);
}

#define POINT3(x, y, z) ((const float[]){x, y, z})

/* A corridor, and in it panels in no order. */
static void
add_scene(void)
{
   for (int side = -1; side <= 1; side += 2) {
      add_wall(POINT3(-2, 2 * side, 1), POINT3(4, 0, 0), POINT3(0, 0, 15));
      add_wall(POINT3(2 * side, 2, 1), POINT3(0, 0, 15), POINT3(0, -4, 0));
   }
   add_wall(POINT3(-2, 2, 16), POINT3(4, 0, 0), POINT3(0, -4, 0));

   for (unsigned i = 0; i < PANELS; i++) {
      const float x = noise() % 300 / 100.0f - 2, y = noise() % 300 / 100.0f - 1;
      const float z = noise() % 800 / 100.0f + 2;

      add_wall(POINT3(x, y, z), POINT3(1, 0, 0.5f), POINT3(0, -1, 0));
   }
}

static double
wall_s(void)
{
   struct timespec now;

   clock_gettime(CLOCK_REALTIME, &now);
   return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static HWND
create_window(int side)
{
#ifdef _WIN32
   return CreateWindowA("static", "", WS_POPUP | WS_VISIBLE, 0, 0, side, side, NULL, NULL, NULL,
                        NULL);
#else
   return NULL;
#endif
}

static uint32_t
run_frame(void)
{
   renderer_draw(&work);
   return renderer_read(work.side / 4, work.side / 4);
}

static int
compare(const void *a, const void *b)
{
   return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void
measure(double limit_s)
{
   static double frames_s[MAX_FRAMES];
   unsigned count = 0;

   run_frame();

   const double start_s = wall_s();

   for (double now_s = start_s;
        count < MIN_FRAMES || (count < MAX_FRAMES && now_s < start_s + limit_s);) {
      const double before_s = now_s;

      run_frame();
      now_s = wall_s();
      frames_s[count++] = now_s - before_s;
   }
   qsort(frames_s, count, sizeof(*frames_s), compare);
   printf("wall: %.6f\npixels:", frames_s[count / 2]);
   for (unsigned i = 1; i < 16; i++)
      printf(" %06x", renderer_read(i * 67 % work.side, i * 331 % work.side));
   printf("\n");
}

int
main(int argc, char **argv)
{
   const char *name = argc > 1 ? argv[1] : "first";
   const bool shows = !strcmp(name, "show"), is_small = shows || !strcmp(name, "first");

   work.is_scene = !strcmp(name, "scene");
   work.is_separate = !strcmp(name, "draws");
   make_texture(is_small ? SMALL_SIDE : work.is_separate ? TILES * TILE_SIDE : SIDE, !is_small);
   if (work.is_scene)
      add_scene();
   else
      add_fill(work.is_separate ? TILES : 1, is_small ? 0 : 0.5f, is_small ? 1 : 1.4f);

   renderer_start(create_window(work.side), &work);

   const uint32_t pixel = run_frame();

   printf("first: %.6f\npixel: %06x\n", wall_s(), pixel);
   if (!is_small)
      measure(argc > 2 ? atof(argv[2]) : 1);
   if (shows) {
      renderer_present();
      puts("shown");
      fflush(stdout);
      getchar();
   }
   return 0;
}
