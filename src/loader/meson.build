# SPDX-License-Identifier: MIT

# Mesa's EGL and GLX link their Gallium library directly, and its software
# drivers are a compiled-in list. So all three are linked again here, from
# Mesa's objects and a target of our own. They make a GLVND vendor named "weft",
# and share no file name with the system's GL.
loader_install_dir = get_option('libdir') / 'weft'
loader_link_args = ['-Wl,--gc-sections', '-Wl,--build-id=sha1']

mesa_parts = {
  'gallium' : ['libmesa', 'libgalliumvl', 'libglapi', 'libpipe_loader_static', 'libwsw',
               'libswdri', 'libswkmsdri'],
  'window' : ['libloader', 'libloader_x11', 'libpipe_loader_dynamic'],
  'glx' : ['libglapi_static'],
  'system' : ['dep_libdrm', 'dep_x11', 'dep_x11_xcb', 'dep_xcb', 'dep_xcb_dri2', 'dep_xcb_glx',
              'dep_xcb_shm', 'dep_xcb_xfixes', 'dep_xcb_xrandr', 'dep_xext', 'dep_xfixes',
              'dep_xxf86vm', 'idep_mesautil', 'idep_xmlconfig'],
}
from_mesa = {}
foreach group, names : mesa_parts
  parts = []
  foreach name : names
    parts += mesa.get_variable(name)
  endforeach
  from_mesa += {group : parts}
endforeach

dri_symbols = mesa.get_variable('dri_sym')
libgallium_weft = shared_library(
  'gallium_weft',
  'loader_target.c',
  include_directories : mesa.get_variable('inc_util'),
  dependencies : [idep_message, idep_vgpu, idep_mesa_llvmpipe, from_mesa['system']],
  link_with : from_mesa['gallium'],
  link_whole : mesa.get_variable('libdri'),
  # Versioned symbols keep it apart from a system Gallium that GBM may load.
  link_args : [loader_link_args, '-Wl,--default-symver',
               # LLVM keeps pointers to our functions.
               '-Wl,-z,nodelete',
               '-Wl,--version-script=' + fs.relative_to(dri_symbols, meson.project_build_root())],
  link_depends : dri_symbols,
  install : true,
  install_dir : loader_install_dir,
)

loader_targets = [libgallium_weft]
foreach api, objects : {'EGL' : 'libegl', 'GLX' : 'libglx'}
  loader_targets += shared_library(
    api + '_weft',
    objects : mesa.get_variable(objects).extract_all_objects(recursive : false),
    dependencies : [dep_dl, dep_m, dep_threads, from_mesa['system']],
    link_with : [libgallium_weft, from_mesa['window'], api == 'GLX' ? from_mesa['glx'] : []],
    link_args : [loader_link_args, '-Wl,-Bsymbolic'],
    soversion : '0',
    install : true,
    install_dir : loader_install_dir,
    install_rpath : '$ORIGIN',
  )
endforeach

configure_file(
  input : 'egl_vendor.json',
  output : 'egl_vendor.json',
  copy : true,
  install_dir : loader_install_dir,
)

alias_target('loader', loader_targets)
