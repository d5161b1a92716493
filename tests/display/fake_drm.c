/* SPDX-License-Identifier: MIT */

#include "fake_drm.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#pragma GCC visibility push(default)
#include <xf86drm.h>
#include <xf86drmMode.h>
#pragma GCC visibility pop

/* A buffer's handle is also its framebuffer, and says where it lies in the file. */
#define BUFFER_B    65536
#define ROW_PITCH_B 256

#define MODE(width, height, refresh_Hz) \
   {.clock = (refresh_Hz), .hdisplay = (width), .htotal = 40, .vdisplay = (height), .vtotal = 25}

struct fake_drm fake_drm;

static int device = -1;
static uint32_t last_handle, flipped_to;
static void *flip_user;

const char *
fake_drm_reset(void)
{
   static char description[64];

   if (device < 0)
      device = memfd_create("fake-drm", MFD_CLOEXEC);
   fake_drm = (struct fake_drm){.framebuffer = FAKE_CONSOLE_FRAMEBUFFER};
   last_handle = flipped_to = 0;
   snprintf(description, sizeof(description), "kms:/proc/self/fd/%d", device);
   return description;
}

uint32_t
fake_drm_pixel(unsigned x, unsigned y)
{
   const off_t offset_B = fake_drm.framebuffer * BUFFER_B + y * ROW_PITCH_B + x * sizeof(uint32_t);
   uint32_t pixel;

   return pread(device, &pixel, sizeof(pixel), offset_B) > 0 ? pixel & 0xffffff : UINT32_MAX;
}

static bool
fails(const char *function)
{
   errno = fake_drm.error;
   return fake_drm.failing && !strcmp(function, fake_drm.failing);
}

static void *
hand_out(const char *function, void *object)
{
   if (fails(function))
      return NULL;
   fake_drm.objects++;
   return object;
}

#define DEFINE_FREE(function, Pointer) \
   void function(Pointer ptr)          \
   {                                   \
      fake_drm.objects -= ptr != NULL; \
   }

DEFINE_FREE(drmModeFreeResources, drmModeResPtr)
DEFINE_FREE(drmModeFreeConnector, drmModeConnectorPtr)
DEFINE_FREE(drmModeFreeEncoder, drmModeEncoderPtr)
DEFINE_FREE(drmModeFreeCrtc, drmModeCrtcPtr)

/* The one connector, encoder and controller. */
static uint32_t id = 1;

drmModeResPtr
drmModeGetResources(int fd)
{
   static drmModeRes resources = {
      .count_crtcs = 1, .crtcs = &id, .count_connectors = 1, .connectors = &id};

   return hand_out(__func__, &resources);
}

drmModeConnectorPtr
drmModeGetConnector(int fd, uint32_t connector_id)
{
   static drmModeModeInfo modes[] = {MODE(8, 6, 60), MODE(16, 12, 60), MODE(16, 12, 75),
                                     MODE(32, 24, 60)};
   static drmModeConnector connector = {
      .connection = DRM_MODE_CONNECTED,
      .count_modes = sizeof(modes) / sizeof(*modes),
      .modes = modes,
      .count_encoders = 1,
      .encoders = &id,
   };

   return hand_out(__func__, &connector);
}

drmModeEncoderPtr
drmModeGetEncoder(int fd, uint32_t encoder_id)
{
   static drmModeEncoder encoder = {.encoder_id = 1, .possible_crtcs = 1};

   return hand_out(__func__, &encoder);
}

drmModeCrtcPtr
drmModeGetCrtc(int fd, uint32_t crtc_id)
{
   static drmModeCrtc crtc = {.crtc_id = 1, .buffer_id = FAKE_CONSOLE_FRAMEBUFFER, .mode_valid = 1};

   return crtc_id == id ? hand_out(__func__, &crtc) : NULL;
}

int
drmIsMaster(int fd)
{
   return false;
}

int
drmSetMaster(int fd)
{
   return -fails(__func__);
}

int
drmModeCreateDumbBuffer(int fd, uint32_t width, uint32_t height, uint32_t bpp, uint32_t flags,
                        uint32_t *handle, uint32_t *pitch, uint64_t *size)
{
   if (fails(__func__))
      return -1;
   fake_drm.objects++;
   *handle = ++last_handle;
   *pitch = ROW_PITCH_B;
   *size = (uint64_t)ROW_PITCH_B * height;
   return ftruncate(fd, (off_t)(last_handle + 1) * BUFFER_B);
}

int
drmModeDestroyDumbBuffer(int fd, uint32_t handle)
{
   fake_drm.objects--;
   return 0;
}

int
drmModeMapDumbBuffer(int fd, uint32_t handle, uint64_t *offset)
{
   *offset = (uint64_t)handle * BUFFER_B;
   return -fails(__func__);
}

int
drmModeAddFB2(int fd, uint32_t width, uint32_t height, uint32_t pixel_format,
              const uint32_t bo_handles[4], const uint32_t pitches[4], const uint32_t offsets[4],
              uint32_t *buf_id, uint32_t flags)
{
   if (fails(__func__))
      return -1;
   fake_drm.objects++;
   *buf_id = bo_handles[0];
   return 0;
}

int
drmModeRmFB(int fd, uint32_t buffer_id)
{
   fake_drm.objects--;
   return 0;
}

int
drmModeSetCrtc(int fd, uint32_t crtc_id, uint32_t buffer_id, uint32_t x, uint32_t y,
               uint32_t *connectors, int count, drmModeModeInfoPtr mode)
{
   if (fails(__func__))
      return -1;
   fake_drm.framebuffer = buffer_id;
   return 0;
}

/* As in the kernel, a flip is refused until the last one's event has been read. */
int
drmModePageFlip(int fd, uint32_t crtc_id, uint32_t fb_id, uint32_t flags, void *user_data)
{
   if (fails(__func__) || flipped_to)
      return -1;
   flipped_to = fb_id;
   flip_user = user_data;
   return 0;
}

int
drmHandleEvent(int fd, drmEventContextPtr evctx)
{
   if (fails(__func__))
      return -1;
   fake_drm.framebuffer = flipped_to;
   flipped_to = 0;
   evctx->page_flip_handler(fd, 0, 0, 0, flip_user);
   return 0;
}

int
drmPrimeHandleToFD(int fd, uint32_t handle, uint32_t flags, int *prime_fd)
{
   *prime_fd = fails(__func__) ? -1 : dup(fd);
   return -(*prime_fd < 0);
}
