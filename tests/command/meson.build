# SPDX-License-Identifier: MIT

foreach name : ['frame', 'png', 'dds', 'render', 'explain', 'demo', 'shader', 'compile', 'listings',
                'limits']
  test(
    'command_' + name,
    prog_python,
    args : [tap_runner, files('test_@0@.py'.format(name))],
    depends : weft_command,
    env : test_env,
    suite : 'command',
    timeout : 600,
  )
endforeach

if with_runtime
  mistakes = executable('mistakes', 'mistakes.c', dependencies : idep_runtime,
                        link_with : libruntime_guids)
endif
