# SPDX-License-Identifier: MIT

subdir('vkd3d')

libhlsl = static_library(
  'weft_hlsl',
  files('hlsl.c', 'path.c', 'places.c', 'report.c', 'scan.c', 'sources.c', 'vkd3d.c'),
  c_args : '-DDRIVER_SONAME="libweft.so.@0@"'.format(meson.project_version().split('.')[0]),
  dependencies : idep_base,
  link_depends : vkd3d_library,
)

# Of libshader it takes only the validators, which need nothing of Mesa's but inline functions.
idep_hlsl = declare_dependency(link_with : [libhlsl, libshader], dependencies : [idep_base, dep_dl])
