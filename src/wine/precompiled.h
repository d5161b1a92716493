/* SPDX-License-Identifier: MIT */

/* Windows' headers take a second to parse, so the DLLs' runtime gets them precompiled. */

#include "wine/glibc.h"

#include "runtime/com/com.h"

#include <d3d10_1.h>
#include <d3d11_4.h>
#include <d3d9.h>
#include <dxgi1_6.h>
