# SPDX-License-Identifier: MIT

# Each folder adds its files.
weft_command_sources = files(
  'caps.c',
  'command.c',
  'command_asm.c',
  'command_info.c',
  'main.c',
  'screen.c',
)

format_names = []
foreach api, source : {'dxgi' : ['dxgitypes.h', 'DXGI_FORMAT_'],
                       'd3d9' : ['d3d9ddi_resource.h', 'D3DDDIFMT_']}
  format_names += custom_target(
    input : ['format_names.py', '../../include/weft' / source[0]],
    output : api + '_format_names.inc',
    command : [prog_python, '@INPUT@', source[1]],
    capture : true,
  )
endforeach

weft_command_deps = [
  declare_dependency(sources : format_names, include_directories : '.'),
  dep_json,
  dep_png,
  idep_base,
  idep_image,
  idep_mesa_util,
  idep_reference,
  idep_sampler,
  idep_shader_text,
  idep_weft,
]

subdir('render')
subdir('run')
subdir('texture')
subdir('trace')
subdir('wine')
