# SPDX-License-Identifier: MIT

install_env = foreign_env
# A COM object that is made in C has no C++ type information to check.
install_env.set('LDFLAGS', ' '.join(instrument_args + '-fno-sanitize=vptr'))
install_env.set('WEFT_MESON', find_program(meson.project_source_root() / '.deps/meson/meson',
                                           'meson').full_path())

test('installed tree', prog_python, args : [tap_runner, files('test_install.py')],
     env : install_env, suite : 'install', timeout : 900)

# Each of these builds, or changes the machine, so it runs alone.
foreach name : ['deb', 'tarball', 'clone']
  test(name, prog_python, args : [tap_runner, files('test_@0@.py'.format(name))], env : test_env,
       suite : 'full', timeout : 7200, is_parallel : false)
endforeach

if not meson.is_cross_build()
  test('arm64', find_program('../../ci/arm64'), env : test_env, suite : 'full', timeout : 14400,
       is_parallel : false)
endif
