# SPDX-License-Identifier: MIT

foreach name : ['formats', 'pixels', 'sampling', 'words']
  test(
    'reference ' + name,
    executable('test_' + name, 'test_' + name + '.c', dependencies : [idep_reference, dep_cmocka]),
    protocol : 'tap',
    env : test_env,
    suite : 'reference',
    timeout : 120,
  )
endforeach
