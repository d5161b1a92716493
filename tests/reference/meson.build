# SPDX-License-Identifier: MIT

foreach name : ['formats', 'pixels', 'sampling', 'shaders', 'words']
  test(
    'reference ' + name,
    executable(
      'test_' + name,
      'test_' + name + '.c',
      # The driver only assembles their text.
      dependencies : [idep_reference, dep_cmocka, name == 'shaders' ? idep_weft : []],
    ),
    protocol : 'tap',
    env : test_env,
    suite : 'reference',
    timeout : 120,
  )
endforeach

# These need the driver's assembler.
foreach name : ['d3d9_fixed', 'd3d9_shaders']
  test(
    'reference ' + name,
    executable(
      'test_' + name,
      ['test_' + name + '.c', 'd3d9_rig.c'],
      dependencies : [idep_reference, idep_weft, dep_cmocka],
    ),
    protocol : 'tap',
    env : test_env,
    suite : 'reference',
  )
endforeach
