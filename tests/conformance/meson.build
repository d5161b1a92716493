# SPDX-License-Identifier: MIT

conformance_test = {'protocol' : 'tap', 'env' : test_env, 'suite' : 'conformance', 'timeout' : 900}

# The cases are so small that the interpreter would run them all. test_paths.py compares the two.
compiling_test = conformance_test + {'env' : compiling_env}
conformance_args = ['--tap', '--pictures', meson.project_build_root() / 'conformance-failures']

foreach part : [['d3d10', '1/2', 'conformance'], ['d3d10', '2/2', 'full'], ['d3d9', '1/1', 'conformance']]
  test(
    'conformance @0@ @1@'.format(part[0], part[1]),
    weft_conformance,
    args : conformance_args + ['--api', part[0], '--shard', part[1]],
    kwargs : compiling_test + {'suite' : part[2]},
  )
endforeach

# 50,400 and 10,240 further cases.
foreach part : [['d3d10', '0-50399', 8], ['d3d9', '0-10239', 2]]
  foreach index : range(1, part[2] + 1)
    shard = '@0@/@1@'.format(index, part[2])
    test(
      'conformance full @0@ @1@'.format(part[0], shard),
      weft_conformance,
      args : conformance_args + ['--seed=2', '--api', part[0], '--cases', part[1], '--shard', shard],
      kwargs : compiling_test + {'suite' : 'full', 'timeout' : 3600},
    )
  endforeach
endforeach

foreach api : ['d3d10', 'd3d9']
  foreach part : [['slice', ['--slice'], 'conformance'], ['full', [], 'full']]
    test(
      'conformance @0@ pipeline @1@'.format(api, part[0]),
      weft_conformance,
      args : ['--tap', '--suite', 'pipeline', '--api', api] + part[1],
      kwargs : compiling_test + {'suite' : part[2], 'timeout' : 3600},
    )
  endforeach
endforeach

libscene = static_library(
  'scene',
  'scene.c',
  include_directories : inc_tests,
  dependencies : [idep_conformance, dep_cmocka],
)

foreach name : ['coverage', 'd3d11_coverage', 'd3d9_coverage', 'defects', 'field_cases', 'invariants']
  program = executable(
    'test_' + name,
    'test_' + name + '.c',
    include_directories : inc_tests,
    link_with : libscene,
    dependencies : [idep_conformance, dep_cmocka, name == 'defects' ? idep_mesa_util : []],
  )
  test('conformance ' + name, program, kwargs : conformance_test)

  if name == 'defects'
    stock_env = test_env
    stock_env.set('WEFT_DEBUG', 'stock')
    test('conformance defects on stock', program, kwargs : conformance_test + {'env' : stock_env})
  endif
endforeach

foreach name, suite : {'paths' : 'full', 'program' : 'conformance'}
  test(
    'conformance ' + name,
    prog_python,
    args : [tap_runner, files('test_' + name + '.py')],
    depends : weft_conformance,
    kwargs : conformance_test + {'suite' : suite},
  )
endforeach
