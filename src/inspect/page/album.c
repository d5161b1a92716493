/* SPDX-License-Identifier: MIT */
#include "inspect/page/album.h"

#include <inttypes.h>
#include <stdlib.h>

#include "util/hash_table.h"

/* The index's text for a surface's key, a patch, and the note that may follow it. */
#define VERSION_TEXT_B 72
/* A patch is a util_dynarray, whose size has 32 bits. */
#define MAX_SURFACE_B (1u << 30)
/* Levels up to this size are kept while any room is left. */
#define SMALL_TEXELS 4096
/* Comparing so many bytes counts as the work of storing one, and decoding a texel as storing these.
 */
#define COMPARED_PER_BYTE 1024
#define DECODING_B        8

struct surface {
   uint8_t *texels;
   json_object *versions;
   uint64_t written; /* the resource's, when it was last looked at */
   bool is_known;
};

/* A text may give a new resource the number of one that is gone. */
struct image_key {
   uint64_t created;
   const struct reference_format *format;
};

DERIVE_HASH_TABLE(image_key)

struct image {
   struct image_key key;
   int number;
   unsigned texel_B, layers;
   struct surface *surfaces; /* by level and layer; NULL if there can be no picture */
   json_object *versions;
   uint64_t written; /* the resource's, when it was last taken as a texture */
   bool is_partial;
};

bool
album_init(struct album *album, void *memory, uint64_t held_limit_B, struct error *error)
{
   album->memory = memory;
   album->held_limit_B = held_limit_B;
   album->table = image_key_table_create(memory);
   util_dynarray_init(&album->patch.bytes, memory);
   return album->table || error_no_memory(error);
}

static bool
hold(struct album *album, uint64_t size_B)
{
   const bool fits = size_B <= album->held_limit_B - album->held_B;

   album->held_B += fits ? size_B : 0;
   return fits;
}

static void
describe_texels(json_object *model, const struct reference_format *format)
{
   static const char *const types[] = {"none", "unorm", "snorm", "uint", "sint", "float"};
   const struct reference_format plain = patch_format(format);
   json_object *channels = model_array(model, "channels");

   model_integer(model, "texelBytes", plain.block_B);
   model_flag(model, "isDecoded", format->layout != REFERENCE_PLAIN);
   for (unsigned c = 0; c < 4; c++) {
      const struct reference_channel *stored = reference_channel_of(&plain, c);
      json_object *channel = model_object(channels, NULL);

      model_string(channel, "type", types[stored ? stored->type : REFERENCE_ABSENT]);
      model_integer(channel, "bits", stored ? stored->bits : 0);
      model_integer(channel, "shift", stored ? stored->shift : 0);
   }
}

static void
describe_image(json_object *model, const struct view *view, const struct image *image)
{
   const struct item *resource = view->resource;
   const struct extent *extent = &resource->extent;

   model_format(model, "id", "@%" PRIu64, resource->id);
   model_format(model, "name", "%.200s", resource->name ? resource->name : "");
   model_string(model, "format", format_name(extent->api, view->format).text);
   model_integer(model, "width", extent->width);
   model_integer(model, "height", extent->height);
   model_integer(model, "levels", extent->levels);
   model_integer(model, "layers", image->layers);
   model_integer(model, "samples", extent->samples);
   model_flag(model, "isVolume", extent->is_volume);
   model_flag(model, "isCube", extent->is_cube);
   model_flag(model, "isDepth", contents_is_depth(view));
   if (image->key.format)
      describe_texels(model, image->key.format);
}

static bool
fill_image(struct album *album, const struct view *view, struct image *image, struct error *error)
{
   const struct extent *extent = &view->resource->extent;
   json_object *model = model_create();
   size_t text_B = 0;
   bool fits = false;

   image->layers = extent->is_volume ? extent->depth : extent->layers;
   describe_image(model, view, image);
   image->versions = model_object(model, "surfaces");

   const bool is_good =
      model_check(error) &&
      (json_object_to_json_string_length(model, 0, &text_B) || error_no_memory(error)) &&
      store_charge(album->ledger, text_B + 1, &fits, error);
   if (!is_good || !fits) {
      json_object_put(model);
      return is_good;
   }
   image->number = (int)json_object_array_length(album->images);
   model_add(album->images, NULL, model);
   if (!model_check(error))
      return false;

   const uint64_t surfaces_B = (uint64_t)extent->levels * image->layers * sizeof(struct surface);
   if (!image->key.format || !hold(album, surfaces_B))
      return true;
   image->texel_B = patch_format(image->key.format).block_B;
   image->surfaces = rzalloc_size(album->memory, surfaces_B);
   return image->surfaces || error_no_memory(error);
}

static struct image *
find_image(struct album *album, const struct view *view, struct error *error)
{
   struct error ignored;
   const struct image_key key = {view->resource->created, contents_format(view, &ignored)};
   const struct hash_entry *entry = _mesa_hash_table_search(album->table, &key);
   struct image *image = entry ? entry->data : ralloc(album->memory, struct image);

   if (entry)
      return image;
   if (image)
      *image = (struct image){key, -1};
   if (!image || !_mesa_hash_table_insert(album->table, &image->key, image)) {
      error_no_memory(error);
      return NULL;
   }
   return fill_image(album, view, image, error) ? image : NULL;
}

/* One surface, at one time. */
struct exposure {
   struct store *store;
   struct image *image;
   struct view view;
   int64_t time;
   bool leaves_out;
};

static void
add_version(const struct exposure *exposure, struct surface *surface, int64_t address)
{
   char key[32];

   if (!surface->versions) {
      snprintf(key, sizeof(key), "%u:%u", exposure->view.level, exposure->view.layer);
      surface->versions = model_array(exposure->image->versions, key);
   }
   model_integer(surface->versions, NULL, exposure->time);
   model_integer(surface->versions, NULL, address);
   surface->is_known = address != ALBUM_UNKNOWN;
}

/* Leaves the address as it is unless the surface's picture is now that of the part. */
static bool
store_changes(struct album *album, const struct exposure *exposure, struct surface *surface,
              const struct weft_access *part, int64_t *address, struct error *error)
{
   const unsigned texel_B = exposure->image->texel_B;
   struct patch *patch = &album->patch;
   bool fits = true;

   if (!patch_make(patch, surface->texels, part, texel_B, error) ||
       ((patch->texels || !surface->is_known) &&
        !store_charge(exposure->store, VERSION_TEXT_B, &fits, error)))
      return false;
   if (fits && !patch->texels)
      *address = ALBUM_UNCHANGED;
   else if (fits &&
            !store_add(exposure->store, patch->bytes.data, patch->bytes.size, address, error))
      return false;
   if (*address >= 0)
      patch_apply(patch, surface->texels, part, texel_B);
   return true;
}

static bool
compare(struct album *album, const struct exposure *exposure, struct surface *surface,
        int64_t *address, struct error *error)
{
   const struct view *view = &exposure->view;
   const struct reference_format *format = exposure->image->key.format;
   const unsigned width = item_minify(view->resource->extent.width, view->level);
   const unsigned height = item_minify(view->resource->extent.height, view->level);
   const uint64_t texels = (uint64_t)width * height, size_B = texels * exposure->image->texel_B;
   const uint64_t work_B =
      1 + (format->layout == REFERENCE_PLAIN ? size_B / COMPARED_PER_BYTE : texels * DECODING_B);
   struct store *store = exposure->store;
   struct weft_access part;
   struct error absence;

   if (size_B > MAX_SURFACE_B || store->work_B + work_B > store->work_limit_B ||
       (!surface->texels && !hold(album, size_B)))
      return true;
   store->work_B += work_B;
   if (!surface->texels)
      surface->texels = rzalloc_size(album->memory, size_B);
   if (!surface->texels)
      return error_no_memory(error);
   if (!contents_access_view(album->inspector, view, 0, &part, &absence))
      return !absence.no_memory || error_no_memory(error);

   /* A compressed level may have been rounded up to whole blocks. */
   const bool is_whole = part.width >= width && part.height >= height;
   part.width = width;
   part.height = height;

   const bool is_good =
      !is_whole || (patch_convert(format, &part, error) &&
                    store_changes(album, exposure, surface, &part, address, error));
   free(part.copy);
   return is_good;
}

/* Shared and tiled memory can be written through another resource. */
static bool
is_unwritten_since(const struct item *resource, uint64_t written)
{
   return resource->written == written && !resource->extent.is_shared && !resource->extent.is_tiled;
}

static bool
take_surface(struct album *album, const struct exposure *exposure, struct album_shot *shot,
             struct error *error)
{
   const struct view *view = &exposure->view;
   struct surface *surface =
      &exposure->image->surfaces[view->level * exposure->image->layers + view->layer];
   int64_t address = ALBUM_UNKNOWN;

   if (surface->is_known && is_unwritten_since(view->resource, surface->written))
      return true;
   if (!exposure->leaves_out && !compare(album, exposure, surface, &address, error))
      return false;

   surface->written = view->resource->written;
   shot->changed += address >= 0 ? album->patch.texels : 0;
   shot->is_partial |= address == ALBUM_UNKNOWN || (exposure->time % 2 && !surface->is_known);
   if (address >= 0 || surface->is_known != (address == ALBUM_UNCHANGED))
      add_version(exposure, surface, address);
   return true;
}

static bool
take_layers(struct album *album, struct exposure exposure, struct album_shot *shot,
            struct error *error)
{
   const struct image *image = exposure.image;
   struct view *view = &exposure.view;
   const struct extent *extent = &view->resource->extent;
   const uint64_t end = MIN2((uint64_t)view->layer + view->layers,
                             item_minify(image->layers, extent->is_volume ? view->level : 0));

   shot->is_partial |= !image->surfaces && (image->key.format || image->number < 0);
   for (; image->surfaces && view->level < extent->levels && view->layer < end; view->layer++) {
      if (!take_surface(album, &exposure, shot, error))
         return false;
   }
   return true;
}

static int64_t
time_of(const struct album *album, bool is_after)
{
   return 2 * (int64_t)album->inspector->call->number + is_after;
}

bool
album_take_target(struct album *album, const struct view *view, bool is_after, bool leaves_out,
                  struct album_shot *shot, struct error *error)
{
   struct image *image = find_image(album, view, error);
   struct exposure exposure = {album->targets, image, *view, time_of(album, is_after), leaves_out};

   *shot = (struct album_shot){image ? image->number : -1};
   for (unsigned i = 0; image && i < view->levels; i++, exposure.view.level++) {
      if (!take_layers(album, exposure, shot, error))
         return false;
   }
   return image;
}

/* From the smallest level up, so that a texture with little room left is blurred and not absent. */
bool
album_take_texture(struct album *album, const struct view *view, struct album_shot *shot,
                   struct error *error)
{
   const struct item *resource = view->resource;
   struct image *image = find_image(album, view, error);
   struct exposure exposure = {album->textures, image, *view, time_of(album, false)};

   if (!image)
      return false;
   *shot = (struct album_shot){image->number};
   if (is_unwritten_since(resource, image->written)) {
      shot->is_partial = image->is_partial;
      return true;
   }

   exposure.view.layer = 0;
   exposure.view.layers = image->layers;
   for (unsigned level = resource->extent.levels; level--;) {
      const uint64_t texels = (uint64_t)item_minify(resource->extent.width, level) *
                              item_minify(resource->extent.height, level) * image->layers;

      exposure.view.level = level;
      exposure.leaves_out = shot->is_partial || (texels > SMALL_TEXELS &&
                                                 store_is_ahead(album->textures, album->progress));
      if (!take_layers(album, exposure, shot, error))
         return false;
   }
   image->written = resource->written;
   image->is_partial = shot->is_partial;
   return true;
}
