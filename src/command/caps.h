/* SPDX-License-Identifier: MIT */

/* What the drivers say of themselves, as the JSON that 'weft info' prints. */

#pragma once

#include <json.h>

#include "base/error.h"

/* Returns NULL on failure. */
json_object *caps_gather(struct error *error);
