/* SPDX-License-Identifier: MIT */

/* Weft beside the programs of one folder, with the prefix as it was. */

#pragma once

#include "base/error.h"

/* With 0 bits, the programs in the folder decide. */
bool beside_install(const char *path, unsigned bits, struct error *error);

bool beside_remove(const char *path, struct error *error);
