/* SPDX-License-Identifier: MIT */

#include "command/render/font.h"

#include <ctype.h>
#include <string.h>

#define GLYPHS_PER_BAND 13

static const char characters[] = "ABCDEFGHIJKLM"
                                 "NOPQRSTUVWXYZ"
                                 "0123456789x_-"
                                 ".,:=/";

static const char *const bands[][FONT_HEIGHT_PX] = {
   {
      " ###  ####   ###  ####  ##### #####  ###  #   #  ###    ### #   # #     #   # ",
      "#   # #   # #   # #   # #     #     #   # #   #   #      #  #  #  #     ## ## ",
      "#   # #   # #     #   # #     #     #     #   #   #      #  # #   #     # # # ",
      "##### ####  #     #   # ####  ####  # ### #####   #      #  ##    #     # # # ",
      "#   # #   # #     #   # #     #     #   # #   #   #      #  # #   #     #   # ",
      "#   # #   # #   # #   # #     #     #   # #   #   #   #  #  #  #  #     #   # ",
      "#   # ####   ###  ####  ##### #      ###  #   #  ###   ##   #   # ##### #   # ",
   },
   {
      "#   #  ###  ####   ###  ####   #### ##### #   # #   # #   # #   # #   # ##### ",
      "##  # #   # #   # #   # #   # #       #   #   # #   # #   # #   # #   #     # ",
      "##  # #   # #   # #   # #   # #       #   #   # #   # #   #  # #   # #     #  ",
      "# # # #   # ####  #   # ####   ###    #   #   # #   # # # #   #     #     #   ",
      "#  ## #   # #     # # # # #       #   #   #   #  # #  # # #  # #    #    #    ",
      "#  ## #   # #     #  #  #  #      #   #   #   #  # #  ## ## #   #   #   #     ",
      "#   #  ###  #      ## # #   # ####    #    ###    #   #   # #   #   #   ##### ",
   },
   {
      " ###    #    ###  ####     #  #####  ###  #####  ###   ###                    ",
      "#   #  ##   #   #     #   ##  #     #         # #   # #   #                   ",
      "#  ##   #       #     #  # #  ####  #        #  #   # #   # #   #             ",
      "# # #   #      #   ###  #  #      # ####    #    ###   ####  # #         ###  ",
      "##  #   #     #       # #####     # #   #   #   #   #     #   #               ",
      "#   #   #    #        #    #  #   # #   #   #   #   #     #  # #              ",
      " ###   ###  ##### ####     #   ###   ###    #    ###   ###  #   # #####       ",
   },
   {
      "                            # ",
      "                           #  ",
      "             #    #####    #  ",
      "                          #   ",
      "                  #####  #    ",
      "        #    #           #    ",
      " #     #                #     ",
   },
};

static void
draw_glyph(struct picture *picture, unsigned left, unsigned top, unsigned scale,
           const uint8_t color[4], unsigned glyph)
{
   const char *const *band = bands[glyph / GLYPHS_PER_BAND];
   const unsigned column = glyph % GLYPHS_PER_BAND * FONT_ADVANCE_PX;

   for (unsigned y = 0; y < FONT_HEIGHT_PX * scale && top + y < picture->height; y++) {
      for (unsigned x = 0; x < FONT_ADVANCE_PX * scale && left + x < picture->width; x++) {
         if (band[y / scale][column + x / scale] != ' ')
            memcpy(picture_pixel(picture, left + x, top + y), color, 4);
      }
   }
}

void
font_draw(struct picture *picture, unsigned x, unsigned y, unsigned scale, const uint8_t color[4],
          const char *text)
{
   for (const char *c = text; *c; c++, x += FONT_ADVANCE_PX * scale) {
      /* The one small letter is for numbers, as in "0x15" and "4x4". */
      const bool small = *c == 'x' && c > text && isdigit((unsigned char)c[-1]);
      const char *found = strchr(characters, small ? *c : toupper((unsigned char)*c));

      if (found)
         draw_glyph(picture, x, y, scale, color, found - characters);
   }
}
