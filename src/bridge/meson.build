# SPDX-License-Identifier: MIT

# The driver's end, without its threads and pipes.
libbridge_server = static_library(
  'weft_bridge',
  files(
    'driver/call.c',
    'driver/decode.c',
    'driver/heap.c',
    'driver/request.c',
    'driver/server.c',
    'driver/sharing.c',
  ),
  ddi_schema[3],
  dependencies : [idep_kernel, idep_trace],
)

# Whole, since GNU ld would take some of the kernel's functions from libweft, which has another.
idep_bridge_server = declare_dependency(
  link_with : libbridge_server,
  link_whole : [libdisplay, libkernel],
  dependencies : [idep_kernel, idep_trace],
)

# "weft wine install" puts the libraries beside it. Like the runtime it has a kernel of its own, which
# the capture layer asks about exports.
weft_bridge = executable(
  'weft-bridge',
  files('driver/listener.c', 'driver/main.c'),
  dependencies : idep_bridge_server,
  link_args : '-Wl,--export-dynamic-symbol=weft_allocation_is_exported',
  build_rpath : '$ORIGIN',
  install : true,
  install_dir : get_option('libdir') / 'weft/wine',
  install_rpath : '$ORIGIN:$ORIGIN/../..',
)

subdir('program')
