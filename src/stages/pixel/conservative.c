/* SPDX-License-Identifier: MIT */

/*
 * Conservative rasterization, at tier 3. A pixel is grown by half a subpixel on each side, which is
 * the most that snapping moves a vertex. It is covered if it then meets the polygon, and inner if
 * it lies within. Each row of pixels is cut along its top and its bottom. Those lines pass through
 * no vertex, and a double holds where they cross an edge exactly enough to decide every comparison.
 */

#include "stages/pixel/list.h"

#define MARGIN 0.5

/* Along x, in subpixels. */
struct extent {
   double low, high;
};

/* Pixels, without the end. */
struct run {
   int first, end;
};

static void
extend(struct extent *extent, double x)
{
   extent->low = MIN2(extent->low, x);
   extent->high = MAX2(extent->high, x);
}

static double
crossing(struct point from, struct point to, double y)
{
   return from.x + (y - from.y) * (to.x - from.x) / (to.y - from.y);
}

/* The pixels whose left sides lie in a range that may be empty, or infinite. */
static struct run
pixels_starting(double low, double high, struct rect area)
{
   return (struct run){ceil(CLAMP(low / SUBPIXELS, area.x0, area.x1)),
                       floor(CLAMP(high / SUBPIXELS + 1, area.x0, area.x1))};
}

static void
cut_row(const struct primitive *polygon, int y, struct rect area, struct run *covered,
        struct run *inner)
{
   const struct point *points = primitive_outline(polygon);
   const double lines[] = {y * SUBPIXELS - MARGIN, (y + 1) * SUBPIXELS + MARGIN};
   struct extent whole = {INFINITY, -INFINITY}, cuts[] = {whole, whole};
   struct point from = points[polygon->outline_count - 1];

   for (unsigned i = 0; i < polygon->outline_count; from = points[i++]) {
      const struct point to = points[i];

      if (to.y > lines[0] && to.y < lines[1])
         extend(&whole, to.x);
      for (unsigned side = 0; side < 2; side++) {
         if ((from.y < lines[side]) != (to.y < lines[side])) {
            const double x = crossing(from, to, lines[side]);

            extend(&cuts[side], x);
            extend(&whole, x);
         }
      }
   }

   *covered = pixels_starting(whole.low - SUBPIXELS - MARGIN, whole.high + MARGIN, area);
   *inner = pixels_starting(MAX2(cuts[0].low, cuts[1].low) + MARGIN,
                            MIN2(cuts[0].high, cuts[1].high) - SUBPIXELS - MARGIN, area);
}

static unsigned
lanes_of(const struct run runs[BLOCK_PX], int x)
{
   unsigned lanes = 0;

   for (int row = 0; row < BLOCK_PX; row++) {
      lanes |= block_lanes_within(0, x, runs[row].first, runs[row].end) &
               block_lanes_within(1, 0, row, row + 1);
   }
   return lanes;
}

void
rasterize_conservative(struct pixel_list *list, const struct primitive *polygon, struct rect area)
{
   for (int y = area.y0 & -BLOCK_PX; y < area.y1; y += BLOCK_PX) {
      struct run covered[BLOCK_PX] = {0}, inner[BLOCK_PX] = {0};

      for (int row = MAX2(area.y0 - y, 0); row < MIN2(area.y1 - y, BLOCK_PX); row++)
         cut_row(polygon, y + row, area, &covered[row], &inner[row]);

      for (int x = area.x0 & -BLOCK_PX; x < area.x1; x += BLOCK_PX) {
         const unsigned lanes = lanes_of(covered, x);

         if (lanes) {
            list->inner_pixels[list->count] = lanes_of(inner, x);
            list->blocks[list->count++] =
               (struct jit_block){.x = x, .y = y, .pixels = lanes, .touched = lanes};
         }
      }
   }
}
