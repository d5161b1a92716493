# SPDX-License-Identifier: MIT

# The scripts share one scope, and main.js starts them.
page_shell = custom_target(
  input : [
    'embed.py',
    'page.html',
    'page.css',
    'script/dom.js',
    'script/store.js',
    'script/texel.js',
    'script/surface.js',
    'script/command.js',
    'script/tree.js',
    'script/viewer.js',
    'script/pixel.js',
    'script/details.js',
    'script/browser.js',
    'script/keys.js',
    'script/main.js',
  ],
  output : 'page_shell.h',
  command : [prog_python, '@INPUT@', '@OUTPUT@'],
)

page_deps = [idep_inspect, dependency('zlib')]

libpage = static_library(
  'weft_page',
  [files('album.c', 'page.c', 'patch.c', 'record.c', 'rows.c', 'store.c'), page_shell],
  dependencies : page_deps,
)

idep_page = declare_dependency(link_with : libpage, dependencies : page_deps)
