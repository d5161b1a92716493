/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/desktop.h"

#include <stdlib.h>
#include <string.h>

/* The alpha channel decides what shows, so the mask's contents do not matter. */
static HCURSOR
create(const struct weft_image *image, POINT hot_spot)
{
   const size_t row_B = image->width * sizeof(DWORD);
   char *pixels = malloc(row_B * image->height);

   if (!pixels)
      return NULL;

   for (size_t y = 0; y < image->height; y++)
      memcpy(pixels + y * row_B, (const char *)image->pixels + y * image->row_pitch_B, row_B);

   ICONINFO info = {FALSE, hot_spot.x, hot_spot.y,
                    CreateBitmap(image->width, image->height, 1, 1, NULL),
                    CreateBitmap(image->width, image->height, 1, 32, pixels)};
   HCURSOR cursor = CreateIconIndirect(&info);

   DeleteObject(info.hbmMask);
   DeleteObject(info.hbmColor);
   free(pixels);
   return cursor;
}

bool
desktop_cursor_replace(HCURSOR *cursor, const struct weft_image *image, POINT hot_spot, bool show)
{
   HCURSOR made = create(image, hot_spot);

   if (!made)
      return false;
   if (show)
      SetCursor(made);
   desktop_cursor_destroy(*cursor);
   *cursor = made;
   return true;
}

void
desktop_cursor_destroy(HCURSOR cursor)
{
   if (cursor)
      DestroyCursor(cursor);
}

void
desktop_cursor_show(HCURSOR cursor)
{
   SetCursor(cursor);
}

void
desktop_cursor_move(POINT position)
{
   POINT current;

   /* Programs call this for every mouse message, and a move would send another. */
   if (GetCursorPos(&current) && (current.x != position.x || current.y != position.y))
      SetCursorPos(position.x, position.y);
}
