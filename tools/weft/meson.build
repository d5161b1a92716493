# SPDX-License-Identifier: MIT

# Reading textures needs no driver, so the fuzzer takes these alone.
weft_texture_sources = files('dds.c', 'format.c', 'picture.c', 'texture.c')
inc_weft_command = include_directories('.')

weft_command_sources = weft_texture_sources + files(
  'caps.c',
  'command.c',
  'command_asm.c',
  'command_demo.c',
  'command_explain.c',
  'command_info.c',
  'command_render.c',
  'font.c',
  'main.c',
  'pattern.c',
  'renderer.c',
  'renderer_d3d10.c',
  'renderer_d3d9.c',
  'scene.c',
  'screen.c',
  'shot.c',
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
  declare_dependency(sources : format_names, include_directories : inc_weft_command),
  dep_json,
  dep_png,
  idep_common,
  idep_image,
  idep_mesa_util,
  idep_reference,
  idep_sampler,
  idep_shader_text,
  idep_weft,
]

subdir('run')
subdir('trace')
subdir('wine')
