/* SPDX-License-Identifier: MIT */

/* A whole monitor, through two dumb buffers: one is scanned out while a frame goes into the other.
 */

#include <drm_fourcc.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <xf86drm.h>

#include "display/display.h"
#include "display/kms_output.h"

/* Every KMS driver scans this out. */
#define SCANOUT_FORMAT DRM_FORMAT_XRGB8888
#define PIXEL_B        4

#define FLIP_TIMEOUT_MS 10000

struct kms_buffer {
   uint32_t handle, framebuffer, row_pitch_B;
   uint64_t size_B;
   char *pixels;
   uint32_t frame_width, frame_height; /* of the last frame in it; the rest is black */
};

struct kms_display {
   struct weft_display base;
   struct kms_output output;

   const drmModeModeInfo *timing; /* NULL until a mode is set */
   bool keeps_mode;               /* the client chose it */

   struct kms_buffer buffers[2];
   unsigned front;
   bool flipping;

   struct weft_display_mode modes[]; /* in the connector's order, which starts with its best */
};

static bool
kms_fail(const struct kms_display *display, const char *action, struct error *error)
{
   static const char taken[] = "another program has taken the display; stop it, and try again";

   return error_set(error, "%s: cannot %s: %s", display->output.path, action,
                    errno == EACCES ? taken : strerror(errno));
}

static void
buffers_destroy(int fd, struct kms_buffer buffers[2])
{
   for (struct kms_buffer *buffer = buffers; buffer < buffers + 2; buffer++) {
      if (buffer->pixels)
         munmap(buffer->pixels, buffer->size_B);
      if (buffer->framebuffer)
         drmModeRmFB(fd, buffer->framebuffer);
      if (buffer->handle)
         drmModeDestroyDumbBuffer(fd, buffer->handle);
   }
}

/* After a failure the buffer holds what there is to destroy. */
static bool
buffer_create(int fd, struct kms_buffer *buffer, uint32_t width, uint32_t height)
{
   uint64_t offset_B;

   if (drmModeCreateDumbBuffer(fd, width, height, 8 * PIXEL_B, 0, &buffer->handle,
                               &buffer->row_pitch_B, &buffer->size_B) ||
       drmModeAddFB2(fd, width, height, SCANOUT_FORMAT, (uint32_t[4]){buffer->handle},
                     (uint32_t[4]){buffer->row_pitch_B}, (uint32_t[4]){0}, &buffer->framebuffer,
                     0) ||
       drmModeMapDumbBuffer(fd, buffer->handle, &offset_B))
      return false;

   void *pixels = mmap(NULL, buffer->size_B, PROT_WRITE, MAP_SHARED, fd, (off_t)offset_B);

   if (pixels == MAP_FAILED)
      return false;
   buffer->pixels = memset(pixels, 0, buffer->size_B);
   return true;
}

static void
on_flip(int fd, unsigned sequence, unsigned seconds, unsigned microseconds, void *display)
{
   ((struct kms_display *)display)->flipping = false;
}

/* Until its event comes, the buffer that a flip replaces is still being scanned out. */
static bool
finish_flip(struct kms_display *display, struct error *error)
{
   drmEventContext handlers = {.version = 2, .page_flip_handler = on_flip};
   struct pollfd device = {display->output.fd, POLLIN};

   while (display->flipping) {
      const int ready = TEMP_FAILURE_RETRY(poll(&device, 1, FLIP_TIMEOUT_MS));

      if (!ready)
         errno = ETIMEDOUT;
      if (ready <= 0 || drmHandleEvent(device.fd, &handlers))
         return kms_fail(display, "finish a page flip", error);
   }
   return true;
}

/* The old mode stays if the new one fails. */
static bool
switch_mode(struct kms_display *display, size_t index, struct error *error)
{
   const struct kms_output *output = &display->output;
   drmModeModeInfo *timing = &output->connector->modes[index];
   struct kms_buffer buffers[2] = {0};

   if (timing == display->timing)
      return true;
   if (!finish_flip(display, error))
      return false;

   if (!buffer_create(output->fd, &buffers[0], timing->hdisplay, timing->vdisplay) ||
       !buffer_create(output->fd, &buffers[1], timing->hdisplay, timing->vdisplay) ||
       drmModeSetCrtc(output->fd, output->crtc->crtc_id, buffers[0].framebuffer, 0, 0,
                      &output->connector->connector_id, 1, timing)) {
      kms_fail(display, "set a display mode", error);
      buffers_destroy(output->fd, buffers);
      return false;
   }
   buffers_destroy(output->fd, display->buffers);
   memcpy(display->buffers, buffers, sizeof(buffers));
   display->front = 0;
   display->timing = timing;
   display->base.mode = display->modes[index];
   return true;
}

static bool
kms_set_mode(struct weft_display *base, const struct weft_display_mode *wanted, struct error *error)
{
   struct kms_display *display = (struct kms_display *)base;
   int64_t least_mHz = INT64_MAX;
   size_t best = 0;

   for (size_t i = 0; i < base->mode_count; i++) {
      const struct weft_display_mode *mode = &display->modes[i];
      const int64_t off_mHz =
         wanted->refresh_mHz ? llabs((int64_t)mode->refresh_mHz - wanted->refresh_mHz) : 0;

      if (mode->width == wanted->width && mode->height == wanted->height && off_mHz < least_mHz) {
         least_mHz = off_mHz;
         best = i;
      }
   }
   if (least_mHz == INT64_MAX) {
      return error_set(error, "the monitor on %s has no mode of %ux%u; its best is %ux%u",
                       display->output.path, wanted->width, wanted->height, display->modes[0].width,
                       display->modes[0].height);
   }
   if (!switch_mode(display, best, error))
      return false;
   display->keeps_mode = true;
   return true;
}

static bool
holds(const struct weft_display_mode *mode, const struct weft_image *frame)
{
   return mode->width >= frame->width && mode->height >= frame->height;
}

/* The preferred mode, unless only others hold the frame: then the smallest of those. */
static size_t
mode_for_frame(const struct kms_display *display, const struct weft_image *frame)
{
   const struct weft_display_mode *modes = display->modes;
   size_t best = 0;

   if (holds(&modes[0], frame))
      return 0;
   for (size_t i = 1; i < display->base.mode_count; i++) {
      if (holds(&modes[i], frame) &&
          (!best || modes[i].width * modes[i].height < modes[best].width * modes[best].height))
         best = i;
   }
   return best;
}

static void
buffer_draw(struct kms_buffer *buffer, const struct weft_display_mode *mode,
            const struct weft_image *frame)
{
   const size_t x = display_margin_px(mode->width, frame->width);
   const size_t y = display_margin_px(mode->height, frame->height);

   if (frame->width < buffer->frame_width || frame->height < buffer->frame_height)
      memset(buffer->pixels, 0, buffer->size_B);
   buffer->frame_width = frame->width;
   buffer->frame_height = frame->height;
   display_copy_frame(buffer->pixels + y * buffer->row_pitch_B + x * PIXEL_B, buffer->row_pitch_B,
                      MIN(frame->width, mode->width), MIN(frame->height, mode->height), frame);
}

/* Returns before the flip is done, so that the next frame is drawn meanwhile. */
static bool
kms_present(struct weft_display *base, const struct weft_image *frame, struct error *error)
{
   struct kms_display *display = (struct kms_display *)base;

   if (!display->keeps_mode && !switch_mode(display, mode_for_frame(display, frame), error))
      return false;
   if (!finish_flip(display, error))
      return false;

   struct kms_buffer *back = &display->buffers[!display->front];

   buffer_draw(back, &base->mode, frame);
   if (drmModePageFlip(display->output.fd, display->output.crtc->crtc_id, back->framebuffer,
                       DRM_MODE_PAGE_FLIP_EVENT, display))
      return kms_fail(display, "flip pages", error);
   display->flipping = true;
   display->front = !display->front;
   return true;
}

static bool
kms_poll(struct weft_display *base, int timeout_ms)
{
   struct kms_display *display = (struct kms_display *)base;
   struct error error;

   if (!display->timing || !finish_flip(display, &error))
      return false;
   poll(NULL, 0, timeout_ms);
   return true;
}

static bool
kms_export(struct weft_display *base, struct weft_scanout *scanout, struct error *error)
{
   struct kms_display *display = (struct kms_display *)base;
   const struct kms_buffer *front = &display->buffers[display->front];

   if (!display->timing)
      return error_set(error, "nothing is showing yet; present a frame or set a mode first");
   if (!finish_flip(display, error))
      return false;

   *scanout = (struct weft_scanout){-1, SCANOUT_FORMAT, base->mode.width, base->mode.height,
                                    front->row_pitch_B};
   return !drmPrimeHandleToFD(display->output.fd, front->handle, DRM_CLOEXEC | DRM_RDWR,
                              &scanout->dma_buf) ||
          kms_fail(display, "export a dma-buf from this device", error);
}

static void
kms_restore(const struct weft_display *base)
{
   kms_output_restore(&((const struct kms_display *)base)->output);
}

static void
kms_close(struct weft_display *base)
{
   struct kms_display *display = (struct kms_display *)base;
   struct error error;

   finish_flip(display, &error);
   if (display->timing)
      kms_output_restore(&display->output);
   buffers_destroy(display->output.fd, display->buffers);
   kms_output_close(&display->output);
   free(display);
}

static struct weft_display_mode
describe_mode(const drmModeModeInfo *timing)
{
   const uint64_t total_px = MAX((uint64_t)timing->htotal * timing->vtotal, 1);
   const uint64_t clock_mHz = timing->clock * UINT64_C(1000000);

   return (struct weft_display_mode){timing->hdisplay, timing->vdisplay, clock_mHz / total_px};
}

struct weft_display *
display_open_kms(const char *argument, struct error *error)
{
   static const struct display_backend backend = {
      .present = kms_present,
      .close = kms_close,
      .set_mode = kms_set_mode,
      .poll = kms_poll,
      .export = kms_export,
      .restore = kms_restore,
   };
   struct kms_output output;

   if (!kms_output_open(&output, argument, error))
      return NULL;

   const size_t count = output.connector->count_modes;
   struct kms_display *display = calloc(1, sizeof(*display) + count * sizeof(*display->modes));

   if (!display) {
      kms_output_close(&output);
      error_no_memory(error);
      return NULL;
   }
   display->base = (struct weft_display){&backend, .modes = display->modes, .mode_count = count};
   display->output = output;
   for (size_t i = 0; i < count; i++)
      display->modes[i] = describe_mode(&output.connector->modes[i]);
   return &display->base;
}
