/* SPDX-License-Identifier: MIT */

/* A libFuzzer target: reads a DDS file, then converts it in each way that 'weft render' can. */

#include <stdlib.h>

#include "command/texture/dds.h"

#include "fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_B)
{
   for (unsigned way = 0; way < 4; way++) {
      struct texture texture = {0};
      struct error error = {0};
      bool done =
         dds_decode(&texture, data, size_B, way == 3, way == 2 ? 1 : TEXTURE_MAX_LEVELS, &error);

      if (done && way == 1)
         done = texture_convert_to_depth(&texture, &error);
      if (done && way == 2)
         done = texture_convert_to_bits(&texture, &error);
      if (done)
         done = texture_set_level_count(&texture, image_level_count(texture.images[0]), &error) &&
                texture_convert(&texture, format_rgba(texture.format), &error);
      if (!done && !error.message[0])
         abort();
      texture_finish(&texture);
   }
   return 0;
}
