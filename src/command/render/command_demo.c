/* SPDX-License-Identifier: MIT */

#include <stdlib.h>
#include <string.h>

#include "command/render/font.h"
#include "command/render/pattern.h"
#include "command/render/renderer.h"
#include "command/screen.h"
#include "util/macros.h"

#define DEFAULT_OUTPUT "weft-demo.png"

/* A column for each reduction and a row for each filter, then the other filters in two rows. */
#define COLUMN_COUNT   4
#define FILTER_COUNT   9
#define MARGIN_PX      16
#define GAP_PX         10
#define TILE_WIDTH_PX  300
#define TILE_HEIGHT_PX 110
#define LABEL_PX       (FONT_HEIGHT_PX + 5)
#define HEADING_PX     (2 * FONT_HEIGHT_PX + 18)
#define TITLE_PX       (3 * FONT_HEIGHT_PX + 22)
#define ROW_PX         (LABEL_PX + TILE_HEIGHT_PX + GAP_PX)
#define COLUMN_PX      (TILE_WIDTH_PX + GAP_PX)

enum {
   OPTION_OUTPUT,
   OPTION_DISPLAY,
};

static const uint8_t background[] = {24, 26, 32, 255};
static const uint8_t bright[] = {240, 240, 245, 255};
static const uint8_t dim[] = {150, 156, 170, 255};

static const uint32_t filters[FILTER_COUNT] = {0x00, 0x01, 0x04, 0x05, 0x10,
                                               0x11, 0x14, 0x15, 0x55};

/* In the order of D3D10_DDI_FILTER's field. */
static const char *const reductions[COLUMN_COUNT] = {"Average", "Comparison", "Minimum", "Maximum"};

static const struct {
   const char *label, *note, *options;
} other_filters[2 * COLUMN_COUNT] = {
   {"D3DTEXF_NONE", "as the mip filter", "min=linear;mag=linear;mip=none"},
   {"D3DTEXF_POINT", "min, mag, mip", "min=point;mag=point;mip=point"},
   {"D3DTEXF_LINEAR", "min, mag, mip", "min=linear;mag=linear;mip=linear"},
   {"D3DTEXF_ANISOTROPIC", "min, mag", "min=anisotropic;mag=anisotropic;mip=linear"},
   {"D3DTEXF_PYRAMIDALQUAD", "min, mag", "min=pyramidalquad;mag=pyramidalquad;mip=linear"},
   {"D3DTEXF_GAUSSIANQUAD", "min, mag", "min=gaussianquad;mag=gaussianquad;mip=linear"},
   {"D3DTEXF_CONVOLUTIONMONO", "7x7 kernel", "min=convolutionmono;mag=convolutionmono;kernel=7x7"},
   {"TEXT_1BIT", "3x3 kernel, 0x80000000", "filter=text_1bit;kernel=3x3"},
};

struct gallery {
   struct renderer renderer;
   struct picture picture;
   unsigned y; /* the top of what comes next */
};

static bool
render_tile(struct gallery *gallery, const char *option_text, struct picture *tile,
            struct error *error)
{
   struct sampler_options options = {0};
   struct shot shot = {0};

   if (!sampler_options_parse(&options, option_text, error) ||
       !shot_set_sampler(&shot, &options, SHOT_DEFAULTS_TILED, error))
      return false;

   const enum pattern pattern = shot_is_one_bit(&shot)      ? PATTERN_TEXT
                                : shot_is_comparison(&shot) ? PATTERN_SHAPES
                                                            : PATTERN_LINES;

   shot.scene = (struct scene){
      .width = TILE_WIDTH_PX,
      .height = TILE_HEIGHT_PX,
      .flat = pattern == PATTERN_TEXT,
      .zoom = pattern == PATTERN_TEXT ? 1 : 1.5f,
      .reference = 0.5f,
   };

   const bool done = pattern_create(&shot.texture, pattern, error) &&
                     shot_fit_texture(&shot, TEXTURE_MAX_LEVELS, error) &&
                     renderer_draw(&gallery->renderer, &shot, tile, error);

   texture_finish(&shot.texture);
   return done;
}

static bool
add_tile(struct gallery *gallery, unsigned column, const char *label, const char *note,
         const char *options, struct error *error)
{
   const unsigned x = MARGIN_PX + column * COLUMN_PX;
   struct picture tile;

   if (!render_tile(gallery, options, &tile, error))
      return error_prefix(error, "%s", label);

   font_draw(&gallery->picture, x, gallery->y, 1, bright, label);
   font_draw(&gallery->picture, x + TILE_WIDTH_PX + 1 - strlen(note) * FONT_ADVANCE_PX, gallery->y,
             1, dim, note);
   for (unsigned y = 0; y < tile.height; y++) {
      memcpy(picture_pixel(&gallery->picture, x, gallery->y + LABEL_PX + y),
             picture_pixel(&tile, 0, y), 4 * (size_t)tile.width);
   }
   free(tile.pixels);

   if (column == COLUMN_COUNT - 1)
      gallery->y += ROW_PX;
   return true;
}

static void
add_title(struct gallery *gallery)
{
   font_draw(&gallery->picture, MARGIN_PX, gallery->y, 3, bright, "Weft: every Direct3D filter");
   font_draw(&gallery->picture, MARGIN_PX, gallery->y + 3 * FONT_HEIGHT_PX + 7, 1, dim,
             "Each plane is magnified at the bottom and minified at the top. "
             "Mip levels 0 to 4 are blue, green, yellow, red and violet. "
             "Comparisons are LESS_EQUAL with 0.5. Anisotropy is 16.");
   gallery->y += TITLE_PX;
}

static void
draw_heading(struct gallery *gallery, unsigned column, const char *text)
{
   font_draw(&gallery->picture, MARGIN_PX + column * COLUMN_PX, gallery->y + 9, 2, bright, text);
}

static bool
add_d3d10_filters(struct gallery *gallery, struct error *error)
{
   for (unsigned column = 0; column < COLUMN_COUNT; column++)
      draw_heading(gallery, column, reductions[column]);
   gallery->y += HEADING_PX;

   for (unsigned i = 0; i < FILTER_COUNT * COLUMN_COUNT; i++) {
      const unsigned column = i % COLUMN_COUNT;
      const uint32_t filter = filters[i / COLUMN_COUNT] | column << 7;
      char note[16], options[32];

      snprintf(note, sizeof(note), "0x%02x", filter);
      snprintf(options, sizeof(options), "filter=%u", filter);
      if (!add_tile(gallery, column, name_of(sampler_d3d10_filter_names, filter), note, options,
                    error))
         return false;
   }
   return true;
}

static bool
add_other_filters(struct gallery *gallery, struct error *error)
{
   draw_heading(gallery, 0, "The seven types of Direct3D 9, and one-bit text");
   gallery->y += HEADING_PX;

   for (unsigned i = 0; i < ARRAY_SIZE(other_filters); i++) {
      if (!add_tile(gallery, i % COLUMN_COUNT, other_filters[i].label, other_filters[i].note,
                    other_filters[i].options, error))
         return false;
   }
   return true;
}

/* Without a path or a display, the gallery goes to the default file. */
static bool
make_gallery(const char *output, struct weft_display *display, struct error *error)
{
   const unsigned width = 2 * MARGIN_PX + COLUMN_COUNT * COLUMN_PX - GAP_PX;
   const unsigned height =
      2 * MARGIN_PX + TITLE_PX + 2 * HEADING_PX + (FILTER_COUNT + 2) * ROW_PX - GAP_PX;
   struct gallery gallery = {.y = MARGIN_PX};

   if (!picture_create(&gallery.picture, width, height, error))
      return false;
   for (unsigned i = 0; i < width * height; i++)
      memcpy(picture_pixel(&gallery.picture, i % width, i / width), background, sizeof(background));
   add_title(&gallery);

   bool done = add_d3d10_filters(&gallery, error) && add_other_filters(&gallery, error);

   if (done && (output || !display))
      done = picture_save(&gallery.picture, output ? output : DEFAULT_OUTPUT, error);
   if (done && display)
      done = screen_show(display, &gallery.picture, error);
   else if (done && !output)
      fputs("weft demo: wrote the gallery to " DEFAULT_OUTPUT "\n", stderr);
   renderer_finish(&gallery.renderer);
   free(gallery.picture.pixels);
   return done;
}

static int
run_demo(const struct arguments *arguments, struct error *error)
{
   const char *name = arguments->values[OPTION_DISPLAY];
   struct weft_display *display = name ? screen_open(name, error) : NULL;
   const bool done =
      (display || !name) && make_gallery(arguments->values[OPTION_OUTPUT], display, error);

   screen_close(display);
   return command_status(done);
}

const struct command command_demo = {
   .name = "demo",
   .usage = "[-o PNG] [--display NAME]",
   .summary = "draw a labelled gallery of every filter",
   .description = "Draws all 37 values of D3D10_DDI_FILTER and the 7 of D3DTEXTUREFILTERTYPE,\n"
                  "each through its own driver, on textures that show how they differ.\n",
   .example = "demo -o gallery.png",
   .options =
      {
         [OPTION_OUTPUT] = {"output", 'o', "PNG", "where to write it (" DEFAULT_OUTPUT ")"},
         [OPTION_DISPLAY] = {"display", 0, "NAME",
                             "show it instead: x11[:DISPLAY] or kms[:DEVICE]"},
      },
   .run = run_demo,
};
