# SPDX-License-Identifier: MIT

# In ASCII order, since a loader bisects them.
forwarded = {
  'd3d9' : [
    'D3DPERF_BeginEvent',
    'D3DPERF_EndEvent',
    'D3DPERF_GetStatus',
    'D3DPERF_QueryRepeatFrame',
    'D3DPERF_SetMarker',
    'D3DPERF_SetOptions',
    'D3DPERF_SetRegion',
    'Direct3DCreate9',
    'Direct3DCreate9Ex',
    'Direct3DShaderValidatorCreate9',
  ],
  'd3d10core' : ['D3D10CoreCreateDevice'],
  'd3d11' : ['D3D11CoreCreateDevice', 'D3D11CreateDevice', 'D3D11CreateDeviceAndSwapChain'],
  'dxgi' : [
    'CreateDXGIFactory',
    'CreateDXGIFactory1',
    'CreateDXGIFactory2',
    'DXGIGetDebugInterface1',
  ],
  'dxgidebug' : ['DXGIGetDebugInterface'],
}

wine_forwarders = []
foreach bits, target : {'64' : 'x86_64-w64-mingw32', '32' : 'i686-w64-mingw32'}
  mingw = find_program(target + '-gcc', required : false)
  if not mingw.found() or host_machine.cpu_family() != 'x86_64'
    continue
  endif

  version = custom_target(
    input : 'version.rc',
    output : 'version-@0@.o'.format(bits),
    command : [find_program(target + '-windres'), '@INPUT@', '@OUTPUT@'],
  )
  kinds = {
    'dll' : [mingw, version, '-Wl,--entry=0,--no-insert-timestamp'],
    'stub' : [cc.cmd_array(), '-m' + bits],
  }
  foreach name, exports : forwarded
    foreach suffix, compiler : kinds
      wine_forwarders += custom_target(
        input : 'forward.S',
        output : '@0@-@1@.@2@'.format(name, bits, suffix),
        command : [
          compiler, '-shared', '-nostdlib', '-s', '-o', '@OUTPUT@', '@INPUT@',
          '-DNAME=@0@.dll'.format(name), '-DEXPORTS=' + ','.join(exports),
        ],
        install : true,
        install_dir : get_option('libdir') / 'weft/wine',
      )
    endforeach
  endforeach
endforeach
