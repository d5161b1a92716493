/* SPDX-License-Identifier: MIT */

/* An X server with no screen, for one run. */

#pragma once

#include <sys/types.h>

#include "base/error.h"

#define XSERVER_SIZE "1920x1080"

/* Sets DISPLAY and XAUTHORITY, whose file goes in the folder. Returns -1 if it fails. */
pid_t xserver_start(const char *folder, struct error *error);

void xserver_stop(pid_t server);
