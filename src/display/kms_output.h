/* SPDX-License-Identifier: MIT */

/* A connected monitor, the controller that drives it, and the right to do so. */

#pragma once

#include <xf86drmMode.h>

#include "base/error.h"

struct kms_output {
   int fd;
   char path[64]; /* for messages */
   drmModeConnector *connector;
   drmModeCrtc *crtc; /* as it was found, for putting it back */
};

/* An empty path stands for the first device that works. */
bool kms_output_open(struct kms_output *output, const char *path, struct error *error);
void kms_output_close(struct kms_output *output);

/* Shows what was showing when the output was opened. Safe in a signal handler. */
void kms_output_restore(const struct kms_output *output);
