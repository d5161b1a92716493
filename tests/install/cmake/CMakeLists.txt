# SPDX-License-Identifier: MIT

cmake_minimum_required(VERSION 3.18)
project(client C)
find_package(PkgConfig REQUIRED)
pkg_check_modules(WEFT REQUIRED IMPORTED_TARGET weft)
add_executable(client client.c)
target_link_libraries(client PkgConfig::WEFT)
