# SPDX-License-Identifier: MIT
# shellcheck shell=bash
#
# For ci/setup.sh on a distribution whose package names it does not know: looks
# for the programs and libraries themselves. Each function prints those it lacks.

missing_programs() {
    local name
    for name in "$@"; do
        command -v "$name" >/dev/null || echo "$name"
    done
}

# missing_file WHAT PATH...: any one of the paths will do.
missing_file() {
    local what=$1 path
    shift
    for path in "$@"; do
        [ ! -f "$path" ] || return 0
    done
    echo "$what"
}

missing_needs() {
    local name version
    missing_programs cc c++ bison flex ninja patch pkg-config xz /usr/bin/python3

    version=$(meson --version 2>/dev/null) || version=0
    printf '%s\n' 1.3 "$version" | sort -CV || echo "meson, 1.3 or later"
    missing_file "LLVM 19 (development files), with its llvm-config in PATH as llvm-config-19" \
        "$(llvm-config-19 --includedir 2>/dev/null)/llvm-c/Core.h"

    for name in cmocka egl expat json-c 'libdrm >= 2.4.114' libglvnd libpng libzstd opengl x11 \
        x11-xcb xext xfixes xrandr xshmfence xxf86vm xcb xcb-{dri2,dri3,glx,present,randr} \
        xcb-{shm,sync,xfixes} zlib; do
        pkg-config --exists "$name" 2>/dev/null || echo "$name (development files)"
    done
    for name in mako packaging yaml; do
        /usr/bin/python3 -c "import $name" 2>/dev/null || echo "Python's $name"
    done

    # As in src/runtime/windows/meson.build.
    missing_file "mingw-w64's headers, 12 or later" \
        /usr/{share/mingw-w64,x86_64-w64-mingw32{,/sys-root/mingw}}/include/d3d11_4.h
    missing_file DirectX-Headers /usr/include/wsl/wrladapter.h
}

missing_extras() {
    pkg-config --exists 'libvkd3d-shader >= 2.1' 2>/dev/null ||
        echo "vkd3d-shader, 2.1 or later, for HLSL"
    [ "$(uname -m)" != x86_64 ] ||
        missing_programs {x86_64,i686}-w64-mingw32-gcc | sed 's/$/, for Windows programs/'
}

name_missing_parts() {
    local needs extras
    needs=$(missing_needs)
    [ -n "$needs" ] || return 0
    extras=$(missing_extras)

    say "only Debian 12 and 13 are set up automatically. Install these, then run this again:"
    echo "  ${needs//$'\n'/$'\n'  }" >&2
    [ -z "$extras" ] ||
        printf 'Weft builds without these, but then lacks a part:\n  %s\n' \
            "${extras//$'\n'/$'\n'  }" >&2
    exit 2
}
