/* SPDX-License-Identifier: MIT */

/* The lines that cover whole pixels, whatever the sample count (§15.14.1). */

#include "stages/pixel/list.h"

/* §3.4.4 */
#define KERNEL_BOXES 5

static void
add_block(struct pixel_list *list, int x, int y, unsigned lanes)
{
   if (lanes)
      list->blocks[list->count++] =
         (struct jit_block){.x = x, .y = y, .pixels = lanes, .touched = lanes};
}

/* A diamond has its lower edges, and for a y-major line its right corner (§3.4.3). */
static bool
is_in_diamond(struct point point, struct point center, bool y_major)
{
   const int dx = point.x - center.x, dy = point.y - center.y, distance = abs(dx) + abs(dy);

   return distance < SUBPIXELS / 2 ||
          (distance == SUBPIXELS / 2 && (dy > 0 || (y_major && dx == SUBPIXELS / 2)));
}

static int64_t
divide_up(int64_t dividend, int64_t divisor)
{
   return dividend / divisor + (dividend % divisor > 0);
}

static struct point
major_first(struct point point, bool y_major)
{
   return y_major ? (struct point){point.y, point.x} : point;
}

/*
 * At each step along the major axis the endless line crosses one diamond's diagonal, and meets no
 * other diamond. Gives that pixel, and returns whether the line itself leaves its diamond.
 */
static bool
find_pixel(const struct primitive *line, bool y_major, int step, struct point *pixel)
{
   const struct point from = major_first(line->corners[0]->place, y_major),
                      to = major_first(line->corners[1]->place, y_major);
   const int64_t middle = step * SUBPIXELS + SUBPIXELS / 2, sign = to.x < from.x ? -1 : 1;
   const int64_t run = MAX2(abs(to.x - from.x), 1);
   const int64_t minor =
      divide_up(from.y * run + sign * (middle - from.x) * (to.y - from.y), run * SUBPIXELS) - 1;

   *pixel = major_first((struct point){step, minor}, y_major);

   const struct point center = pixel_center(pixel->x, pixel->y);
   if (is_in_diamond(line->corners[1]->place, center, y_major))
      return line->last_pixel;
   return (middle >= MIN2(from.x, to.x) && middle <= MAX2(from.x, to.x)) ||
          is_in_diamond(line->corners[0]->place, center, y_major);
}

void
rasterize_thin_line(struct pixel_list *list, const struct primitive *line, struct rect area)
{
   const bool y_major = primitive_is_y_major(line);
   struct point block = {0}, pixel;
   unsigned lanes = 0;

   for (int step = y_major ? area.y0 : area.x0; step < (y_major ? area.y1 : area.x1); step++) {
      if (!find_pixel(line, y_major, step, &pixel) || pixel.x < area.x0 || pixel.x >= area.x1 ||
          pixel.y < area.y0 || pixel.y >= area.y1)
         continue;

      if ((pixel.x & -BLOCK_PX) != block.x || (pixel.y & -BLOCK_PX) != block.y) {
         add_block(list, block.x, block.y, lanes);
         block = (struct point){pixel.x & -BLOCK_PX, pixel.y & -BLOCK_PX};
         lanes = 0;
      }
      lanes |= 1 << jit_block_lane(pixel.x - block.x, pixel.y - block.y);
   }
   add_block(list, block.x, block.y, lanes);
}

struct polygon {
   unsigned count;
   struct {
      double x, y;
   } corners[16];
};

/* Keeps where a * x + b * y + c is positive. */
static struct polygon
cut(const struct polygon *polygon, double a, double b, double c)
{
   struct polygon kept = {0};

   for (unsigned i = 0; i < polygon->count && kept.count + 2 <= ARRAY_SIZE(kept.corners); i++) {
      const unsigned next = (i + 1) % polygon->count;
      const double x = polygon->corners[i].x, y = polygon->corners[i].y;
      const double to_x = polygon->corners[next].x, to_y = polygon->corners[next].y;
      const double here = a * x + b * y + c, there = a * to_x + b * to_y + c;

      if (here > 0)
         kept.corners[kept.count++] = polygon->corners[i];
      if ((here > 0) != (there > 0)) {
         kept.corners[kept.count].x = x + (to_x - x) * here / (here - there);
         kept.corners[kept.count++].y = y + (to_y - y) * here / (here - there);
      }
   }
   return kept;
}

/* How much of a box around a point lies within the sides, from 0 to 1. */
static double
share_of_box(const struct plane sides[4], struct point center, double half)
{
   for (unsigned i = 0; i < 4; i++) {
      if (plane_at(sides[i], center) <= -half * (abs(sides[i].a) + abs(sides[i].b)))
         return 0;
   }

   struct polygon polygon = {4, {{-half, -half}, {half, -half}, {half, half}, {-half, half}}};
   double twice_area = 0;

   for (unsigned i = 0; i < 4; i++)
      polygon = cut(&polygon, sides[i].a, sides[i].b, plane_at(sides[i], center));
   for (unsigned i = 0; i < polygon.count; i++) {
      const unsigned next = (i + 1) % polygon.count;

      twice_area += polygon.corners[i].x * polygon.corners[next].y -
                    polygon.corners[next].x * polygon.corners[i].y;
   }
   return twice_area / (8 * half * half);
}

float
smooth_line_coverage(const struct primitive *line, int x, int y)
{
   struct plane sides[4];
   double sum = 0;

   primitive_sides(line, sides);
   for (unsigned box = 0; box < KERNEL_BOXES; box++)
      sum += share_of_box(sides, pixel_center(x, y), SMOOTH_LINE_REACH - box * SUBPIXELS / 4.0);
   return sum / KERNEL_BOXES;
}

void
rasterize_smooth_line(struct pixel_list *list, const struct primitive *line, struct rect area)
{
   struct plane sides[4];

   primitive_sides(line, sides);
   for (int top = area.y0 & -BLOCK_PX; top < area.y1; top += BLOCK_PX) {
      for (int left = area.x0 & -BLOCK_PX; left < area.x1; left += BLOCK_PX) {
         const struct rect part =
            rect_intersect(area, (struct rect){left, top, left + BLOCK_PX, top + BLOCK_PX});
         unsigned lanes = 0;

         for (int y = part.y0; y < part.y1; y++) {
            for (int x = part.x0; x < part.x1; x++) {
               if (share_of_box(sides, pixel_center(x, y), SMOOTH_LINE_REACH) > 0)
                  lanes |= 1 << jit_block_lane(x - left, y - top);
            }
         }
         add_block(list, left, top, lanes);
      }
   }
}
