# SPDX-License-Identifier: MIT

install_subdir('weft', install_dir : get_option('includedir'))
