/* SPDX-License-Identifier: MIT */

/* The table of formats against two that were written apart from it: Gallium's and the reference's.
 */

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <weft/d3dumddi.h>
#include <weft/dxgitypes.h>

#include "format/format_pipe.h"
#include "reference/format/format.h"
#include "util/format/u_format.h"

#include <cmocka.h>

static void
test_each_row_is_found(void **state)
{
   for (unsigned i = 0; i < format_count; i++)
      assert_ptr_equal(format_get(format_table[i].api, format_table[i].code), &format_table[i]);
   for (unsigned code = 1; code <= DXGI_FORMAT_B4G4R4A4_UNORM; code++)
      assert_non_null(format_get(FORMAT_DXGI, code)->name);
   assert_int_equal(format_get(FORMAT_DXGI, DXGI_FORMAT_FORCE_UINT)->block.size_B, 0);
}

static void
test_blocks_are_galliums(void **state)
{
   for (const struct format *format = format_table; format < format_table + format_count;
        format++) {
      const enum pipe_format pipe = format_to_pipe(format);

      /* Gallium has no float of 24 bits, so the driver stores 32. */
      if (!pipe || (format->api == FORMAT_D3D9 && format->code == D3DDDIFMT_D24FS8))
         continue;
      if (format->block.size_B != util_format_get_blocksize(pipe) ||
          format->block.width != util_format_get_blockwidth(pipe) ||
          format->block.height != util_format_get_blockheight(pipe))
         fail_msg("%s differs from %s", format->name, util_format_name(pipe));
   }
}

static void
test_byte_orders_are_galliums(void **state)
{
   for (const struct format *format = format_table; format < format_table + format_count;
        format++) {
      const struct util_format_description *twin = util_format_description(format_to_pipe(format));
      const bool bgra = util_format_is_rgba8_variant(twin) && twin->swizzle[2] == PIPE_SWIZZLE_X;

      if (bgra != !!(format->traits & FORMAT_BGRA))
         fail_msg("%s differs from %s", format->name, twin->name);
   }
}

static void
test_families_share_their_blocks(void **state)
{
   for (const struct format *format = format_table; format < format_table + format_count;
        format++) {
      const struct format *relative = format_get(FORMAT_DXGI, format->family);

      if (format->family && memcmp(&format->block, &relative->block, sizeof(format->block)) != 0)
         fail_msg("%s differs from %s", format->name, relative->name);
   }
}

static void
test_the_reference_agrees(void **state)
{
   const struct reference_format *tables[] = {
      [FORMAT_DXGI] = reference_d3d10_formats,
      [FORMAT_D3D9] = reference_d3d9_formats,
   };

   for (unsigned api = 0; api < ARRAY_SIZE(tables); api++) {
      for (const struct reference_format *theirs = tables[api]; theirs->name; theirs++) {
         const struct format *ours = format_get(api, theirs->code);

         assert_string_equal(format_name(api, theirs->code).text, theirs->name);
         assert_int_equal(ours->block.size_B, theirs->block_B);
         if (api == FORMAT_DXGI)
            assert_int_equal(!ours->levels[FORMAT_USE_COMPARE],
                             !(theirs->flags & REFERENCE_FORMAT_COMPARE));
      }
   }
}

static void
test_codes_without_a_name(void **state)
{
   assert_string_equal(format_name(FORMAT_DXGI, 0).text, "UNKNOWN");
   assert_string_equal(format_name(FORMAT_DXGI, 300).text, "300");
   assert_string_equal(format_name(FORMAT_D3D9, 1).text, "1");
   assert_string_equal(format_name(FORMAT_D3D9, MAKEFOURCC('W', 'E', 'F', 'T')).text, "'WEFT'");
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_each_row_is_found),
      cmocka_unit_test(test_blocks_are_galliums),
      cmocka_unit_test(test_byte_orders_are_galliums),
      cmocka_unit_test(test_families_share_their_blocks),
      cmocka_unit_test(test_the_reference_agrees),
      cmocka_unit_test(test_codes_without_a_name),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
