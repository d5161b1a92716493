/* SPDX-License-Identifier: MIT */

#include "shader/backend.h"
