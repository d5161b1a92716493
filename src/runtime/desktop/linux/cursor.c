/* SPDX-License-Identifier: MIT */

/* The cursor is left to the program's window library. */

#include "runtime/desktop/desktop.h"

bool
desktop_cursor_replace(HCURSOR *cursor, const struct weft_image *image, POINT hot_spot, bool show)
{
   return true;
}

void
desktop_cursor_destroy(HCURSOR cursor)
{
}

void
desktop_cursor_show(HCURSOR cursor)
{
}

void
desktop_cursor_move(POINT position)
{
}
