/* SPDX-License-Identifier: MIT */

/* The identifiers of <wincodec.h>, which only programs use. */

#include <windows.h>

#include <initguid.h>
#include <wincodec.h>
