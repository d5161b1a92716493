/* SPDX-License-Identifier: MIT */
/* An object of a trace, as its calls describe it. Nothing here needs the driver. */
#pragma once

#include "format/format.h"
#include "inspect/values.h"
#include "shader/names.h"
#include "util/bitset.h"
#include "util/list.h"

#define ITEM_CONSTANT_BUFFERS 15
#define ITEM_REGISTERS        256

/* A buffer's width is its size in bytes. Layers count a cube's faces. */
struct extent {
   enum format_api api;
   uint32_t format;
   uint32_t width, height, depth, levels, layers, samples;
   uint32_t structure_B;
   bool is_buffer, is_volume, is_cube, is_depth;
   bool is_centred, is_shared, is_tiled, is_tile_pool;
   bool has_own_mips; /* Direct3D 9's driver makes the levels that the program does not see */
};

/* What a shader's code names. */
struct listing {
   char *text;
   bool has_unordered;
   uint32_t vectors[ITEM_CONSTANT_BUFFERS]; /* that each constant buffer is declared with */
   BITSET_DECLARE(views, ITEM_REGISTERS);
   BITSET_DECLARE(samplers, ITEM_REGISTERS);
   BITSET_DECLARE(floats, ITEM_REGISTERS); /* Direct3D 9's constants; all, if they are indexed */
   BITSET_DECLARE(integers, ITEM_REGISTERS);
   BITSET_DECLARE(booleans, ITEM_REGISTERS);
};

/* A ralloc context, and a child of its owner. */
struct item {
   uint64_t id;
   const char *kind; /* such as "resource" or "shader_view" */
   char *name;       /* the program's debug name, or NULL; a ralloc child */
   struct item *owner;
   struct list_head link, children;
   const struct schema_call *creation;
   uint64_t created;          /* that call's number */
   struct value *description; /* and its arguments */

   /* Devices */
   struct settings *settings;
   struct reference_d3d9_state *d3d9_state; /* see rerun_d3d9.c */
   struct hash_table_u64 *palettes;         /* see palette.c */

   /* Resources */
   struct extent extent;
   uint64_t written, written_frame_start; /* the last call that may have changed it */
   uint64_t drawn;                        /* the last draw into it, or 0 */
   uint64_t depth_id;                     /* the depth view or buffer of that draw */
   uint64_t original_id;                  /* of one that was opened */
   uint64_t mapped;                       /* the last call that mapped it */
   unsigned mappings;                     /* that are open */
   float min_lod;                         /* of SetResourceMinLOD */
   uint32_t palette;
   bool palette_has_alpha;

   /* Views */
   uint64_t resource_id;
   struct view *view; /* as inspector_view() last gave it, or NULL */

   /* Shaders */
   uint32_t *code;
   size_t code_B;
   void *definitions; /* the chunk RDEF, or NULL */
   size_t definitions_B;
   struct naming *naming;   /* see item_names() */
   struct listing *listing; /* see item_listing() */
   void *program;           /* the reference's; see rerun.h */
};

struct extent item_extent_of(const struct call *creation);

static inline uint32_t
item_minify(uint32_t size, unsigned level)
{
   return level < 32 && size >> level ? size >> level : 1;
}

/* NULL if there is no code, or memory runs out. */
const struct listing *item_listing(struct item *shader);
/* Never NULL. It is empty if the bytecode has no names, or they cannot be read. */
const struct shader_names *item_names(struct item *shader);
/* The text of the instruction that the reference counts so, and its length; or NULL. */
const char *listing_instruction(const struct listing *listing, unsigned index, int *length);
