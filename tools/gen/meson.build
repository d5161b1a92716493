# SPDX-License-Identifier: MIT

# With those that they include, the one description of the calls.
ddi_headers = files('../../include/weft/d3d11umddi.h', '../../include/weft/extension.h')

gen_modules = files('headers.py', 'layout.py', 'schema.py', 'walk.py')
gen_command = [
  prog_python, '-B', files('generate.py'),
  '--depfile', '@DEPFILE@',
  '--headers', '@INPUT@',
  '--outputs', '@OUTPUT@',
]
