# SPDX-License-Identifier: MIT

test('bench', prog_python, args : [tap_runner, files('test_bench.py')],
     depends : [weft_bench, loader_targets], env : test_env, suite : ['full', 'bench'], timeout : 600)
