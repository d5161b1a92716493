# SPDX-License-Identifier: MIT

cmake_minimum_required(VERSION 3.18)
project(client C)
find_package(Weft 0.1 REQUIRED)

add_executable(hlsl_test hlsl_test.c)
target_link_libraries(hlsl_test Weft::d3d)

add_executable(triangle triangle.c)
target_link_libraries(triangle Weft::weft)

add_custom_target(version ALL Weft::command --version)
