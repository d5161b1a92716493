/* SPDX-License-Identifier: MIT */

#pragma once

#include "weft/d3dumddi.h"

HRESULT d3d9_get_caps(const D3DDDIARG_GETCAPS *args);
