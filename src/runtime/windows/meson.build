# SPDX-License-Identifier: MIT

# Set-up unpacks Debian 13's headers into .deps. Elsewhere the distribution's own serve.
unpacked_headers = meson.project_source_root() / '.deps/headers'
mingw_headers = ''
foreach folder : [
  unpacked_headers / 'usr/share/mingw-w64/include',
  '/usr/share/mingw-w64/include',
  '/usr/x86_64-w64-mingw32/include',
  '/usr/x86_64-w64-mingw32/sys-root/mingw/include',
]
  if mingw_headers == '' and fs.is_file(folder / 'd3d11_4.h')
    mingw_headers = folder
  endif
endforeach
wrl_headers = ''
foreach folder : [unpacked_headers / 'usr/include/wsl', '/usr/include/wsl']
  if wrl_headers == '' and fs.is_file(folder / 'wrladapter.h')
    wrl_headers = folder
  endif
endforeach

with_runtime = mingw_headers != '' and wrl_headers != ''
if not with_runtime
  message('mingw-w64\'s headers or DirectX-Headers are absent, so the Direct3D runtime is left out')
  subdir_done()
endif

own_windows_headers = meson.project_source_root() / 'include/windows'
direct3d_headers = meson.current_build_dir() / 'direct3d'
gathered_headers = meson.current_build_dir() / 'include'
run_command(prog_python, files('gather.py'), mingw_headers, wrl_headers, own_windows_headers,
            gathered_headers, check : true)

# Installed, the two folders are one.
foreach folder : [own_windows_headers, gathered_headers]
  install_subdir(folder, install_dir : get_option('includedir') / 'weft-d3d', strip_directory : true)
endforeach
windows_args = ['-I' + own_windows_headers, '-I' + gathered_headers]
dep_windows = declare_dependency(compile_args : windows_args)

windows_sources = files('crt.c', 'file.c', 'handle.c', 'library.c', 'text.c', 'unported.c', 'wait.c')
