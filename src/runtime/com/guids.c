/* SPDX-License-Identifier: MIT */

/* With INITGUID, the headers define the identifiers that they otherwise declare. */

#define INITGUID
#include "runtime/com/com.h"

#include <d3d10_1.h>
#include <d3d11_4.h>
#include <d3d9.h>
#include <d3dcompiler.h>
#include <dxgi1_6.h>
#include <dxgidebug.h>
