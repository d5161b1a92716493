# SPDX-License-Identifier: MIT

project('client', 'c')
executable('client', 'client.c', dependencies : dependency('weft', method : 'pkg-config'))
