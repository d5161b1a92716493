/* SPDX-License-Identifier: MIT */

#include "ddi/facts.h"

const struct facts_rule *
facts_rule_find(const struct schema_call *call)
{
   static const struct facts_rule *const lists[] = {facts_d3d10, facts_d3d9, facts_d3d9_draw, NULL};
   static const struct facts_rule none;

   for (const struct facts_rule *const *list = lists; *list; list++) {
      for (const struct facts_rule *rule = *list; rule->patterns; rule++) {
         if (name_matches(rule->patterns, call->name))
            return rule;
      }
   }
   return &none;
}

static uint32_t
minify(uint32_t size, unsigned level)
{
   return level < 32 && size >> level ? size >> level : 1;
}

struct box
shape_whole(const struct shape *shape, UINT subresource)
{
   unsigned level = shape->levels ? subresource % shape->levels : 0;

   return (struct box){
      .right = minify(shape->width, level),
      .bottom = minify(shape->height, level),
      .back = minify(shape->depth, level),
   };
}
