/* SPDX-License-Identifier: MIT */

#include "image/image.h"

#include <inttypes.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "format/format.h"

bool
image_get_layout(DXGI_FORMAT format, struct image_layout *layout, struct error *error)
{
   const struct format *facts = format_get(FORMAT_DXGI, format);

   if (!(facts->traits & FORMAT_FRAME))
      return error_set(error, "format %s is not R8G8B8A8, B8G8R8A8 or B8G8R8X8 in UNORM",
                       format_name(FORMAT_DXGI, format).text);

   *layout = (struct image_layout){
      .bgr = facts->traits & FORMAT_BGRA,
      .alpha = facts->family != DXGI_FORMAT_B8G8R8X8_TYPELESS,
   };
   return true;
}

static void
on_png_error(png_structp png, const char *message)
{
   error_set(png_get_error_ptr(png), "%s", message);
   png_longjmp(png, 1);
}

static bool
write_png(png_structp png, png_infop info, const struct weft_image *image,
          const struct image_layout *layout, FILE *stream)
{
   if (setjmp(png_jmpbuf(png)))
      return false;

   png_init_io(png, stream);
   png_set_IHDR(png, info, image->width, image->height, 8,
                layout->alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
   /* Frames come by the hundred, and higher levels take several times as long. */
   png_set_compression_level(png, 2);
   png_write_info(png, info);
   if (layout->bgr)
      png_set_bgr(png);
   if (!layout->alpha)
      png_set_filler(png, 0, PNG_FILLER_AFTER);
   for (uint32_t y = 0; y < image->height; y++)
      png_write_row(png, (const uint8_t *)image->pixels + y * image->row_pitch_B);
   png_write_end(png, info);
   return true;
}

bool
image_write(const struct weft_image *image, FILE *stream, struct error *error)
{
   struct image_layout layout = {0};

   if (!image_get_layout(image->format, &layout, error))
      return false;

   png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_png_error, NULL);
   png_infop info = png_create_info_struct(png);
   const bool written =
      info ? write_png(png, info, image, &layout, stream) : error_no_memory(error);

   png_destroy_write_struct(&png, &info);
   return written || ferror(stream);
}

bool
image_save(const struct weft_image *image, const char *path, struct error *error)
{
   struct file_output output;

   if (!file_output_open(&output, path, error))
      return false;
   if (image_write(image, output.stream, error))
      return file_output_commit(&output, error);

   file_output_discard(&output);
   return error_prefix(error, "%s", path);
}

const char *
image_find_number(const char *pattern)
{
   const char *folder_end = strrchr(pattern, '/');

   if (folder_end)
      pattern = folder_end;
   for (const char *mark = strchr(pattern, '%'); mark; mark = strchr(mark + 1, '%')) {
      size_t digits = strspn(mark + 1, "0123456789");

      if (digits <= 2 && mark[1 + digits] == 'd')
         return mark;
   }
   return NULL;
}

bool
image_save_numbered(const struct weft_image *image, const char *pattern, uint64_t number,
                    struct error *error)
{
   const char *mark = image_find_number(pattern);
   char *path, *letter;

   if (!mark)
      return image_save(image, pattern, error);

   int width = (int)strtol(mark + 1, &letter, 10);

   if (asprintf(&path, "%.*s%0*" PRIu64 "%s", (int)(mark - pattern), pattern, width, number,
                letter + 1) < 0)
      return error_no_memory(error);

   bool saved = image_save(image, path, error);

   free(path);
   return saved;
}
