/* SPDX-License-Identifier: MIT */

/* Headers that follow this one define their identifiers. */

#pragma once
#pragma GCC system_header

#ifndef INITGUID
#define INITGUID
#endif

#include "guiddef.h"

#undef DEFINE_GUID
#define DEFINE_GUID WEFT_DEFINE_GUID
