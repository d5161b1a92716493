/* SPDX-License-Identifier: MIT */

/* Locks and frames. A case's name starts with what test_strict.py expects of it. */

#include <string.h>

#include "support/api9.h"

#define QUAD_B sizeof(struct corner[4])

/* A size of 0 locks all of the buffer. */
static void
put_quad(IDirect3DVertexBuffer9 *buffer, UINT offset_B, UINT size_B, DWORD flags, D3DCOLOR color)
{
   const struct corner corners[] = CORNERS(0, color);
   void *memory;

   OK(IDirect3DVertexBuffer9_Lock(buffer, offset_B, size_B, &memory, flags));
   memcpy(memory, corners, sizeof(corners));
   OK(IDirect3DVertexBuffer9_Unlock(buffer));
}

/* Draws a red quad from the start of a buffer, writes a green one, and draws from a vertex on. */
static void
draw_twice(UINT offset_B, UINT size_B, DWORD flags, UINT first)
{
   IDirect3DVertexBuffer9 *buffer;

   CALL(CreateVertexBuffer, 2 * QUAD_B, D3DUSAGE_DYNAMIC | D3DUSAGE_WRITEONLY, 0, D3DPOOL_DEFAULT,
        &buffer, NULL);
   keep(buffer);
   STATE(ZENABLE, FALSE);
   STATE(LIGHTING, FALSE);
   CALL(SetFVF, CORNER_FVF);
   CALL(SetStreamSource, 0, buffer, 0, sizeof(struct corner));
   put_quad(buffer, 0, size_B, 0, RED);
   CALL(DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2);
   put_quad(buffer, offset_B, size_B, flags, GREEN);
   CALL(DrawPrimitive, D3DPT_TRIANGLESTRIP, first, 2);
   expect_center(first * sizeof(struct corner) == offset_B ? GREEN : RED);
}

static void
NO_OVERWRITE_VIOLATED_for_a_range(void **state)
{
   draw_twice(0, QUAD_B, D3DLOCK_NOOVERWRITE, 0);
}

static void
NO_OVERWRITE_VIOLATED_for_a_whole_lock(void **state)
{
   draw_twice(0, 0, D3DLOCK_NOOVERWRITE, 0);
}

static void
silent_for_appending(void **state)
{
   draw_twice(QUAD_B, QUAD_B, D3DLOCK_NOOVERWRITE, 4);
}

static void
silent_for_a_lock_that_waits(void **state)
{
   draw_twice(0, QUAD_B, 0, 0);
}

static void
DISCARDED_READ_outside_a_lock_that_discards(void **state)
{
   draw_twice(QUAD_B, QUAD_B, D3DLOCK_DISCARD, 0);
}

static void
silent_inside_a_lock_that_discards(void **state)
{
   draw_twice(QUAD_B, QUAD_B, D3DLOCK_DISCARD, 4);
}

static void
read_after_present(D3DSWAPEFFECT effect)
{
   D3DPRESENT_PARAMETERS parameters = usual_parameters();

   parameters.SwapEffect = effect;
   CALL(Reset, &parameters);
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET, GREEN, 0, 0);
   CALL(Present, NULL, NULL, NULL, NULL);
   expect_center(GREEN);
}

static void
DISCARDED_READ_for_a_screenshot_after_Present(void **state)
{
   read_after_present(D3DSWAPEFFECT_DISCARD);
}

static void
silent_for_a_screenshot_after_a_Present_that_copies(void **state)
{
   read_after_present(D3DSWAPEFFECT_COPY);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      TEST(NO_OVERWRITE_VIOLATED_for_a_range),
      TEST(NO_OVERWRITE_VIOLATED_for_a_whole_lock),
      TEST(silent_for_appending),
      TEST(silent_for_a_lock_that_waits),
      TEST(DISCARDED_READ_outside_a_lock_that_discards),
      TEST(silent_inside_a_lock_that_discards),
      TEST(DISCARDED_READ_for_a_screenshot_after_Present),
      TEST(silent_for_a_screenshot_after_a_Present_that_copies),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
