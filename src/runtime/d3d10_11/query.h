/* SPDX-License-Identifier: MIT */

#pragma once

#include "runtime/d3d10_11/device.h"

enum d3d11_query_phase {
   D3D11_QUERY_UNISSUED,
   D3D11_QUERY_BUILDING,
   D3D11_QUERY_ENDED,
};

struct d3d11_query {
   struct d3d11_child child;
   D3D11_QUERY_DESC1 desc;
   enum d3d11_query_phase phase;
   bool is_read; /* since it ended; only the debug layer sets this */
};

/* An event or a timestamp, which has no Begin. */
bool d3d11_query_is_instant(const struct d3d11_query *query);
bool d3d11_query_is_predicate(const struct d3d11_query *query);
