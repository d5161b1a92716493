/* SPDX-License-Identifier: MIT */

#include "command/texture/picture.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "image/image.h"

struct png_source {
   const uint8_t *next;
   size_t left_B;
};

static bool
picture_allocate(struct picture *picture, struct error *error)
{
   if (picture->width > PICTURE_MAX_SIZE_PX || picture->height > PICTURE_MAX_SIZE_PX)
      return error_set(error, "a picture of %ux%u is past the limit of %u a side", picture->width,
                       picture->height, PICTURE_MAX_SIZE_PX);

   picture->pixels = calloc((size_t)picture->width * picture->height, picture->deep ? 8 : 4);
   return picture->pixels ||
          error_set(error, "out of memory for a picture of %ux%u", picture->width, picture->height);
}

bool
picture_create(struct picture *picture, unsigned width, unsigned height, struct error *error)
{
   *picture = (struct picture){.width = width, .height = height};
   return picture_allocate(picture, error);
}

bool
picture_is_png(const void *data, size_t size_B)
{
   return size_B >= 4 && !png_sig_cmp(data, 0, 4);
}

static void
on_error(png_structp png, const char *message)
{
   error_set(png_get_error_ptr(png), "invalid PNG: %s", message);
   png_longjmp(png, 1);
}

/* Warnings concern colour profiles and the like, which are not used. */
static void
on_warning(png_structp png, const char *message)
{
}

static void
on_read(png_structp png, png_bytep data, size_t size_B)
{
   struct png_source *source = png_get_io_ptr(png);

   if (size_B > source->left_B)
      png_error(png, "the file is cut short");
   memcpy(data, source->next, size_B);
   source->next += size_B;
   source->left_B -= size_B;
}

/* Not libpng's simplified reader, which changes values by the file's gamma. */
static bool
read_png(png_structp png, png_infop info, struct picture *picture, struct error *error)
{
   if (setjmp(png_jmpbuf(png)))
      return false;

   png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
   /* Of the optional chunks only transparency matters, and text can inflate a thousandfold. */
   png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
   png_read_info(png, info);
   picture->width = png_get_image_width(png, info);
   picture->height = png_get_image_height(png, info);
   picture->deep = png_get_bit_depth(png, info) == 16;
   if (!picture_allocate(picture, error))
      return false;

   png_set_expand(png);
   png_set_gray_to_rgb(png);
   png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
   png_set_swap(png);
   for (int passes = png_set_interlace_handling(png); passes > 0; passes--) {
      for (unsigned y = 0; y < picture->height; y++)
         png_read_row(png, picture_pixel(picture, 0, y), NULL);
   }
   png_read_end(png, NULL);
   return true;
}

bool
picture_decode(struct picture *picture, const void *data, size_t size_B, struct error *error)
{
   png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
   png_infop info = png_create_info_struct(png);
   struct png_source source = {data, size_B};

   *picture = (struct picture){0};
   png_set_read_fn(png, &source, on_read);

   const bool done = info ? read_png(png, info, picture, error) : error_no_memory(error);

   png_destroy_read_struct(&png, &info, NULL);
   if (!done) {
      free(picture->pixels);
      picture->pixels = NULL;
   }
   return done;
}

bool
picture_load(struct picture *picture, const char *path, struct error *error)
{
   size_t size_B;
   void *data = file_read(path, PICTURE_MAX_FILE_B, &size_B, error);

   if (!data)
      return false;

   const bool done =
      picture_decode(picture, data, size_B, error) || error_prefix(error, "%s", path);

   free(data);
   return done;
}

bool
picture_save(const struct picture *picture, const char *path, struct error *error)
{
   const struct weft_image image = {picture->pixels, (size_t)picture->width * 4, picture->width,
                                    picture->height, DXGI_FORMAT_R8G8B8A8_UNORM};

   /* main() reports a failure of standard output. */
   return strcmp(path, "-") ? image_save(&image, path, error) : image_write(&image, stdout, error);
}
