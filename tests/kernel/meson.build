# SPDX-License-Identifier: MIT

test('sharing', executable('test_sharing', 'test_sharing.c', dependencies : [dep_cmocka, idep_weft]),
     env : test_env, suite : 'present', timeout : 300)
