# SPDX-License-Identifier: MIT

# Each user compiles these with the ddi_schema.h that it has generated. They are free of Mesa.
ddi_sources = files(
  'facts.c',
  'facts_d3d10.c',
  'facts_d3d9.c',
  'facts_d3d9_draw.c',
  'region.c',
  'schema.c',
)
