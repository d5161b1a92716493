# SPDX-License-Identifier: MIT

# vkd3d-shader is under the LGPL, so it is a library of its own. ci/vkd3d.sh obtains its archive.
vkd3d_folder = meson.project_source_root() / '.deps/vkd3d' / host_machine.cpu_family()
vkd3d_archive = vkd3d_folder / 'libvkd3d-shader.a'
vkd3d_link_args = [
  '-Wl,--whole-archive', vkd3d_archive, '-Wl,--no-whole-archive', '-lm',
  '-Wl,--wrap=stdin,--wrap=stdout,--wrap=stderr,--wrap=program_invocation_name',
  '-Wl,-Bsymbolic',
]

# A later version may need what glibc.c lacks, which must not stop the rest of the build.
with_hlsl = fs.is_file(vkd3d_archive) and cc.links(
  files('glibc.c'),
  args : ['-shared', '-fPIC', '-fvisibility=hidden', '-Wl,--no-undefined'] + vkd3d_link_args,
  name : 'vkd3d-shader',
)
if not with_hlsl
  message('vkd3d-shader is left out, so HLSL needs the system\'s; see docs/hlsl.md')
  vkd3d_library = []
  subdir_done()
endif

vkd3d_library = shared_module(
  'vkd3d-shader',
  'glibc.c',
  name_suffix : 'so.1',
  link_args : vkd3d_link_args,
  link_depends : vkd3d_archive,
  install : true,
  install_dir : get_option('libdir') / 'weft/hlsl',
)
install_data(vkd3d_folder / 'LICENSE', install_dir : get_option('libdir') / 'weft/hlsl')
