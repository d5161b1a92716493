/* SPDX-License-Identifier: MIT */

#include "display/kms_output.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>

static bool
explain_open_failure(const char *path, struct error *error)
{
   switch (errno) {
   case EACCES:
   case EPERM:
      return error_set(error, "no permission to open %s; join the group 'video', or run as root",
                       path);
   case ENOENT:
   case ENODEV:
   case ENXIO:
      return error_set(error, "there is no device %s; load a KMS driver, or present on x11 or png",
                       path);
   default:
      return error_set(error, "cannot open %s: %s", path, strerror(errno));
   }
}

/* The controller that drives the connector now, or else the first that could. */
static uint32_t
find_crtc(int fd, const drmModeRes *resources, const drmModeConnector *connector)
{
   uint32_t chosen = 0;

   for (int e = 0; e < connector->count_encoders; e++) {
      drmModeEncoder *encoder = drmModeGetEncoder(fd, connector->encoders[e]);

      if (!encoder)
         continue;
      if (encoder->encoder_id == connector->encoder_id && encoder->crtc_id)
         chosen = encoder->crtc_id;
      for (int c = 0; !chosen && c < resources->count_crtcs; c++) {
         if (encoder->possible_crtcs & (1u << c))
            chosen = resources->crtcs[c];
      }
      drmModeFreeEncoder(encoder);
   }
   return chosen;
}

static bool
find_monitor(struct kms_output *output, const drmModeRes *resources)
{
   for (int i = 0; i < resources->count_connectors; i++) {
      drmModeConnector *connector = drmModeGetConnector(output->fd, resources->connectors[i]);

      if (connector && connector->connection == DRM_MODE_CONNECTED && connector->count_modes)
         output->crtc = drmModeGetCrtc(output->fd, find_crtc(output->fd, resources, connector));
      if (output->crtc) {
         output->connector = connector;
         return true;
      }
      drmModeFreeConnector(connector);
   }
   return false;
}

static bool
claim_monitor(struct kms_output *output, struct error *error)
{
   drmModeRes *resources = drmModeGetResources(output->fd);
   const char *path = output->path;
   bool claimed = false;

   if (!resources) {
      error_set(error, "%s cannot set display modes; name a device such as /dev/dri/card0", path);
   } else if (!drmIsMaster(output->fd) && drmSetMaster(output->fd)) {
      error_set(error,
                "%s is busy: another program controls the display; switch to a text console, or "
                "present on x11",
                path);
   } else {
      claimed = find_monitor(output, resources) ||
                error_set(error, "no monitor is connected to %s; connect one", path);
   }
   drmModeFreeResources(resources);
   return claimed;
}

static bool
open_device(struct kms_output *output, const char *path, struct error *error)
{
   *output = (struct kms_output){.fd = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY)};
   if (output->fd < 0)
      return explain_open_failure(path, error);

   snprintf(output->path, sizeof(output->path), "%s", path);
   if (claim_monitor(output, error))
      return true;
   close(output->fd);
   return false;
}

bool
kms_output_open(struct kms_output *output, const char *path, struct error *error)
{
   glob_t devices;
   bool opened = false;

   if (*path)
      return open_device(output, path, error);

   /* Without a match the pattern stands for itself, and is reported as missing. */
   if (glob(DRM_DIR_NAME "/card*", GLOB_NOCHECK, NULL, &devices))
      return error_no_memory(error);

   error->message[0] = '\0';
   for (size_t i = 0; !opened && i < devices.gl_pathc; i++) {
      const struct error earlier = *error;

      opened = open_device(output, devices.gl_pathv[i], error);
      if (!opened && earlier.message[0])
         error_prefix(error, "%s; also", earlier.message);
   }
   globfree(&devices);
   return opened;
}

void
kms_output_close(struct kms_output *output)
{
   drmModeFreeCrtc(output->crtc);
   drmModeFreeConnector(output->connector);
   close(output->fd);
}

void
kms_output_restore(const struct kms_output *output)
{
   drmModeCrtc *crtc = output->crtc;

   if (crtc->mode_valid && crtc->buffer_id) {
      drmModeSetCrtc(output->fd, crtc->crtc_id, crtc->buffer_id, crtc->x, crtc->y,
                     &output->connector->connector_id, 1, &crtc->mode);
   } else {
      drmModeSetCrtc(output->fd, crtc->crtc_id, 0, 0, 0, NULL, 0, NULL);
   }
}
