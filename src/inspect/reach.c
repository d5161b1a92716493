/* SPDX-License-Identifier: MIT */
#include "inspect/reach.h"

#include <math.h>
#include <string.h>

#include "weft/d3dumddi.h"

struct area {
   double left, top, right, bottom;
};

static double
edge(const struct value *structure, const char *names)
{
   return (int32_t)values_number(structure, names);
}

static struct area
area_of(const struct value *rectangle)
{
   return (struct area){edge(rectangle, "left Left DstLeft"), edge(rectangle, "top Top DstTop"),
                        edge(rectangle, "right Right DstRight"),
                        edge(rectangle, "bottom Bottom DstBottom")};
}

static struct area
whole_of(const struct view *view)
{
   const struct extent *extent = &view->resource->extent;

   return (struct area){0, 0, item_minify(extent->width, view->level),
                        item_minify(extent->height, view->level)};
}

static bool
has(struct area area, double x, double y)
{
   return x >= area.left && x < area.right && y >= area.top && y < area.bottom;
}

/* Direct3D 9's Clear keeps to the viewport and the scissor. */
static bool
is_in_window(const struct inspector *inspector, double x, double y)
{
   const struct value *viewport = inspector_setting(inspector, GROUP_VIEWPORTS, 0, 0)->fields[0];
   const struct value *scissor = inspector_setting(inspector, GROUP_SCISSORS, 0, 0)->fields[0];
   const struct setting *tests =
      inspector_setting(inspector, GROUP_RENDER_STATES, 0, D3DDDIRS_SCISSORTESTENABLE);

   return (!viewport || has((struct area){0, 0, edge(viewport, "Width"), edge(viewport, "Height")},
                            x - edge(viewport, "X"), y - edge(viewport, "Y"))) &&
          (!scissor || !values_get(tests->fields[0]) || has(area_of(scissor), x, y));
}

static bool
clears(const struct inspector *inspector, double x, double y)
{
   const struct value *arguments = &inspector->call->arguments;
   const struct value *one = values_find(arguments, "DstRect");
   const struct value *rectangle =
      one ? one : values_element(values_find(arguments, "pRect pRects"), 0);
   bool is_inside = !rectangle;

   for (; rectangle && !is_inside; rectangle = one ? NULL : rectangle->next)
      is_inside = has(area_of(rectangle), x, y);
   if (!strcmp(inspector->call->schema->name, "d3d9.Clear") &&
       values_number(arguments, "Flags") & D3DCLEAR_COMPUTERECTS)
      return is_inside && is_in_window(inspector, x, y);
   return is_inside;
}

static struct reach
copies(const struct inspector *inspector, const struct view *place, double x, double y)
{
   const struct value *arguments = &inspector->call->arguments;
   const struct value *subresource = values_find(arguments, "SrcSubresource SrcSubResourceIndex");
   const struct value *part = values_find(arguments, "pSrcBox SrcBox SrcRect");
   const struct value *stretched = values_find(arguments, "DstRect");
   const struct value *point = values_find(arguments, "DstPoint");
   struct item *resource = inspector_find(inspector, values_handle(arguments, "hSrcResource"));
   struct view source = inspector_subresource(resource, values_get(subresource));

   /* A copy of several levels has the arguments of the first. */
   if (!source.resource || resource->extent.is_buffer || (part && !subresource && place->level))
      return (struct reach){0};
   if (!subresource) {
      source.level = place->level;
      source.layer = place->layer;
   } else if (resource->extent.is_volume) {
      const uint32_t slice = place->layer - values_number(arguments, "DstZ");

      source.layer = slice + values_number(part, "front");
      if (slice >=
          (part ? values_number(part, "back") - values_number(part, "front") : source.layers))
         return (struct reach){0};
   }

   const struct area from = part ? area_of(part) : whole_of(&source);
   struct area to = {edge(point ? point : arguments, "x DstX"),
                     edge(point ? point : arguments, "y DstY")};
   to.right = to.left + from.right - from.left;
   to.bottom = to.top + from.bottom - from.top;
   if (stretched || values_find(arguments, "DstRight"))
      to = area_of(stretched ? stretched : arguments);
   if (!has(to, x, y))
      return (struct reach){0};
   return (struct reach){
      true,
      source,
      (int)floor(from.left + (x - to.left) * (from.right - from.left) / (to.right - to.left)),
      (int)floor(from.top + (y - to.top) * (from.bottom - from.top) / (to.bottom - to.top)),
   };
}

/* The texel is the first of those that it is the average of. */
static struct reach
shrinks(const struct inspector *inspector, const struct view *place, unsigned x, unsigned y)
{
   struct item *item = inspector_find(
      inspector, values_handle(&inspector->call->arguments, "hShaderResourceView hResource"));
   struct view source = *place;

   if (place->level <= inspector_view(inspector, item).level)
      return (struct reach){0};
   source.level--;
   source.layer *= place->resource->extent.is_volume ? 2 : 1;
   return (struct reach){true, source, 2 * (int)x, 2 * (int)y};
}

static bool
updates(const struct inspector *inspector, const struct view *place, double x, double y)
{
   const struct value *box = values_find(&inspector->call->arguments, "pDstBox");

   return !box || (has(area_of(box), x, y) &&
                   (!place->resource->extent.is_volume ||
                    (place->layer >= edge(box, "front") && place->layer < edge(box, "back"))));
}

struct reach
reach_of(const struct inspector *inspector, const struct view *place, unsigned x, unsigned y)
{
   const char *name = inspector->call->schema->name;

   if (inspector->role == ROLE_UPLOAD && name_matches("*UpdateSubresourceUP", name))
      return (struct reach){updates(inspector, place, x + 0.5, y + 0.5)};
   if (inspector->role == ROLE_COPY && name_matches("*.GenMips *.GenerateMipSubLevels", name))
      return shrinks(inspector, place, x, y);
   if (inspector->role == ROLE_COPY)
      return copies(inspector, place, x + 0.5, y + 0.5);
   return (struct reach){inspector->role == ROLE_CLEAR && clears(inspector, x + 0.5, y + 0.5)};
}
