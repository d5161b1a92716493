# SPDX-License-Identifier: MIT

# A test program prints one TAP line a case; ci/summary.py counts them. Tests in
# the suite "full" run only under ci/test --full.
dep_cmocka = dependency('cmocka')
inc_tests = include_directories('.')
tap_runner = files('support/tap.py')

support = meson.current_source_dir() / 'support'

test_env = environment({
  'CMOCKA_MESSAGE_OUTPUT' : 'TAP',
  'MESA_SHADER_CACHE_DIR' : meson.project_build_root() / 'shader-cache',
  'PYTHONDONTWRITEBYTECODE' : '1',
  'PYTHONPATH' : support,
  'WEFT_BUILD' : meson.project_build_root(),
  'WEFT_SOURCE' : meson.project_source_root(),
  'WEFT_INSTRUMENT' : instrument == 'none' ? '' : instrument,
  # Each takes effect only in an instrumented build. Programs of others load our libraries too.
  'ASAN_OPTIONS' : 'allocator_may_return_null=1:verify_asan_link_order=0:abort_on_error=1',
  'LSAN_OPTIONS' : 'print_suppressions=0:suppressions="@0@"'.format(support / 'leaks.txt'),
  'TSAN_OPTIONS' : 'allocator_may_return_null=1:suppressions="@0@"'.format(support / 'races.txt'),
  'UBSAN_OPTIONS' : 'halt_on_error=1:abort_on_error=1:print_stacktrace=1',
})

# For the tests that start programs of others, which are not linked with the sanitizer.
foreign_env = test_env
foreign_env.set('LSAN_OPTIONS',
                'print_suppressions=0:suppressions="@0@"'.format(support / 'leaks_foreign.txt'))

# Small draws never leave the interpreter unless they are told to.
compiling_env = test_env
compiling_env.set('WEFT_DEBUG', 'compile')

strict_env = test_env
strict_env.set('WEFT_DEBUG', 'strict')

# Each folder adds its .test files.
render_tests = []

subdir('support')
subdir('render')
subdir('base')
subdir('api')
subdir('ci')
subdir('format')
subdir('sampler')
subdir('reference')
subdir('shader')
subdir('umd')
subdir('stages')
subdir('conformance')
subdir('vgpu')
subdir('command')
subdir('bench')
subdir('trace')
subdir('loader')
subdir('display')
subdir('kernel')
subdir('client')
subdir('runtime')
subdir('bridge')
subdir('fuzz')
subdir('robust')
subdir('install')

foreach file : with_runtime ? render_tests : []
  name = fs.relative_to(file, meson.current_source_dir())
  test(name, render, args : file, env : test_env, suite : 'render', timeout : 300)
  test(name + ' compiled', render, args : file, env : compiling_env,
       suite : name.startswith('shader/sm4/') ? 'render' : 'full', timeout : 900)
endforeach

lint = find_program('../ci/lint')
foreach linter : ['clang-format', 'clang-tidy', 'eslint', 'flake8', 'layers', 'mypy', 'shellcheck',
                  'tsc']
  test(linter, lint, args : linter, env : test_env, suite : 'lint', timeout : 900)
endforeach
test('analyzer', lint, args : 'analyzer', env : test_env, suite : 'full', timeout : 3600)
