/* SPDX-License-Identifier: MIT */

/* ComPtr, from Microsoft's DirectX-Headers. */

#pragma once
#pragma GCC system_header

#include <wsl/wrladapter.h>
