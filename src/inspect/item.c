/* SPDX-License-Identifier: MIT */
#include "inspect/item.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "shader/sm4/container.h"
#include "util/ralloc.h"
#include "weft/d3d11umddi.h"
#include "weft/d3dumddi.h"

static struct extent
extent_of_d3d9(const struct value *desc)
{
   const D3DDDI_RESOURCEFLAGS flags = {.Value = values_number(desc, "Flags")};
   const struct value *top = values_element(values_find(desc, "pSurfList"), 0);
   const uint32_t count = values_number(desc, "SurfCount");
   const uint32_t samples = values_number(desc, "MultisampleType");
   const bool is_buffer = flags.VertexBuffer || flags.IndexBuffer;
   const uint32_t layers = flags.CubeMap ? 6 : flags.Texture || flags.Volume ? 1 : MAX2(count, 1);

   return (struct extent){
      FORMAT_D3D9,
      values_number(desc, "Format"),
      values_number(top, "Width"),
      is_buffer ? 1 : values_number(top, "Height"),
      flags.Volume ? values_number(top, "Depth") : 1,
      MAX2(count / layers, 1),
      layers,
      samples == D3DDDIMULTISAMPLE_NONMASKABLE ? FORMAT_NONMASKABLE_SAMPLES : MAX2(samples, 1),
      .is_buffer = is_buffer,
      .is_volume = flags.Volume,
      .is_cube = flags.CubeMap,
      .is_depth = flags.ZBuffer,
      .is_shared = flags.SharedResource,
      .has_own_mips = flags.AutogenMipmap,
   };
}

struct extent
item_extent_of(const struct call *creation)
{
   const struct value *desc = &creation->arguments;

   if (values_find(desc, "pSurfList"))
      return extent_of_d3d9(desc);

   const struct value *top = values_element(values_find(desc, "pMipInfoList"), 0);
   const uint32_t type = values_number(desc, "ResourceDimension");
   const uint32_t misc = values_number(desc, "MiscFlags");
   const bool is_buffer = type == D3D10DDIRESOURCE_BUFFER || type == D3D11DDIRESOURCE_BUFFEREX;
   const bool is_volume = type == D3D10DDIRESOURCE_TEXTURE3D;

   return (struct extent){
      FORMAT_DXGI,
      values_number(desc, "Format"),
      values_number(top, "TexelWidth"),
      is_buffer || type == D3D10DDIRESOURCE_TEXTURE1D ? 1 : values_number(top, "TexelHeight"),
      is_volume ? values_number(top, "TexelDepth") : 1,
      MAX2(values_number(desc, "MipLevels"), 1),
      MAX2(values_number(desc, "ArraySize"), 1),
      MAX2(values_number(values_find(desc, "SampleDesc"), "Count"), 1),
      values_number(desc, "ByteStride"),
      .is_buffer = is_buffer,
      .is_volume = is_volume,
      .is_cube = type == D3D10DDIRESOURCE_TEXTURECUBE,
      .is_depth = values_number(desc, "BindFlags") & D3D10_DDI_BIND_DEPTH_STENCIL,
      .is_centred = values_number(desc, "Quality") == D3D10_1_DDIARG_CENTER_MULTISAMPLE_PATTERN,
      .is_shared = misc & D3D10_DDI_RESOURCE_MISC_SHARED,
      .is_tiled = misc & D3DWDDM1_3DDI_RESOURCE_MISC_TILED,
      .is_tile_pool = misc & D3DWDDM1_3DDI_RESOURCE_MISC_TILE_POOL,
   };
}

/* An instruction on a matrix names only the first of its rows. */
static void
note_register(struct listing *listing, const char *word, bool is_matrix)
{
   const bool is_buffer = !strncasecmp(word, "cb", 2);
   const char *digits = word + 1 + is_buffer;
   char *end;

   if (word[0] == 'c' && digits[strspn(digits, "0123456789")] == '[' && !is_buffer)
      BITSET_ONES(listing->floats);
   if (!isdigit((unsigned char)*digits))
      return;

   const unsigned long number = strtoul(digits, &end, 10);
   BITSET_WORD *set = word[0] == 't'   ? listing->views
                      : word[0] == 's' ? listing->samplers
                      : word[0] == 'c' ? listing->floats
                      : word[0] == 'i' ? listing->integers
                      : word[0] == 'b' ? listing->booleans
                                       : NULL;

   /* The declaration comes first. One with no size may have any. */
   if (is_buffer && number < ITEM_CONSTANT_BUFFERS && *end == '[' && !listing->vectors[number]) {
      const unsigned long size = strtoul(end + 1, NULL, 10);

      listing->vectors[number] = size && size < UINT32_MAX ? size : UINT32_MAX;
   }
   for (unsigned i = 0; set && !is_buffer && i < (is_matrix ? 4 : 1); i++) {
      if (number < ITEM_REGISTERS - i)
         BITSET_SET(set, number + i);
   }
}

/*
 * Drops, in place, the comment with the names before the version. An instruction that is listed as
 * its tokens, as some of vkd3d's are, becomes the text in its comment.
 */
static const char *
simplify(char *text)
{
   char *to = text;

   for (const char *line = text, *end; *line; line = end) {
      const size_t indent = strspn(line, " "), length = strcspn(line, "\n");
      const char *comment = memmem(line, length, "// ", 3);

      end = line + length + (line[length] != '\0');
      if (to == text && (*line == '/' || *line == '\n'))
         continue;
      if (comment && !strncmp(line + indent, "tokens ", 7)) {
         to = (char *)memmove(to, line, indent) + indent;
         line = comment + 3;
      }
      to = (char *)memmove(to, line, end - line) + (end - line);
   }
   *to = '\0';
   return text;
}

const struct listing *
item_listing(struct item *shader)
{
   struct error ignored;

   if (!shader || !shader->code || shader->listing)
      return shader ? shader->listing : NULL;

   char *text = shader_disassemble(shader->code, shader->code_B, &ignored);
   struct listing *listing = text ? rzalloc(shader, struct listing) : NULL;
   if (listing)
      listing->text = ralloc_strdup(listing, simplify(text));
   free(text);
   if (!listing || !listing->text)
      return NULL;

   bool is_matrix = false;
   listing->has_unordered = strstr(listing->text, "dcl_uav");
   for (const char *at = listing->text; *at; at++) {
      is_matrix = *at != '\n' && (is_matrix || !strncmp(at, "m4x", 3) || !strncmp(at, "m3x", 3));
      if (!isalnum((unsigned char)at[0]) && at[0] != '_' && isalpha((unsigned char)at[1]))
         note_register(listing, at + 1, is_matrix);
   }
   return shader->listing = listing;
}

struct naming {
   struct shader_names names;
   struct buffer container; /* which they point into */
};

static void
destroy_naming(void *pointer)
{
   struct naming *naming = pointer;

   shader_names_finish(&naming->names);
   free(naming->container.data);
}

const struct shader_names *
item_names(struct item *shader)
{
   static const struct shader_names none;
   struct error ignored;

   if (!shader || !shader->code || (!shader->definitions && shader->creation->name[3] != '9'))
      return &none;
   if (shader->naming)
      return &shader->naming->names;

   struct naming *naming = shader->naming = rzalloc(shader, struct naming);
   if (!naming)
      return &none;
   ralloc_set_destructor(naming, destroy_naming);
   if (!shader->definitions) {
      shader_names_read(shader->code, shader->code_B, &naming->names, &ignored);
      return &naming->names;
   }
   container_write(&(struct container_chunk){"RDEF", shader->definitions, shader->definitions_B}, 1,
                   &naming->container);
   if (!naming->container.failed)
      shader_names_read(naming->container.data, naming->container.size_bytes, &naming->names,
                        &ignored);
   return &naming->names;
}

/* The first line is the version. Data goes on in lines that start with a brace or a digit. */
const char *
listing_instruction(const struct listing *listing, unsigned index, int *length)
{
   for (const char *line = strchr(listing->text, '\n'); line; line = strchr(line, '\n')) {
      line += strspn(line, "\n ");
      if (*line && !strchr("{0", *line) && strncmp(line, "comment", 7) != 0 && !index--) {
         *length = (int)strcspn(line, "\n");
         return line;
      }
   }
   return NULL;
}
