# SPDX-License-Identifier: MIT

present_client = executable('client', 'client.c', dependencies : idep_weft)
present_needs = [present_client, weft_command, libweft_capture]

foreach name : ['headless', 'x11']
  test(name, prog_python, args : [tap_runner, files('test_@0@.py'.format(name))],
       depends : present_needs, env : test_env, suite : 'present', timeout : 900)
endforeach

test('kms-failures',
     executable('test_kms_failures', ['fake_drm.c', 'test_kms_failures.c'], export_dynamic : true,
                dependencies : [dep_cmocka, dependency('libdrm').partial_dependency(compile_args : true),
                                idep_weft]),
     env : test_env, suite : 'present')

test('kms', find_program('../../ci/kms'), depends : present_needs, env : test_env,
     suite : 'full', timeout : 3600)
