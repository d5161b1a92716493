/* SPDX-License-Identifier: MIT */

#pragma once

#include "runtime/com/com.h"

/* Copies that the caller frees. Without memory they return NULL and set the last error. */
WCHAR *text_widen(const char *text);
char *text_narrow(const WCHAR *text);
