# SPDX-License-Identifier: MIT
# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # it shares variables with ci/setup.sh, which reads it
#
# The HLSL compiler. No stable Debian has a version that is new enough, and the
# shared library of testing needs its C library too, so we take the static one.

# fetch_vkd3d SUITE ARCHITECTURE: into the current folder, whatever its version is by now.
fetch_vkd3d() {
    local apt_options=(-o "APT::Architecture=$2" -o "APT::Architectures=$2") version
    rm -rf ./* && deps=$PWD/state private_apt deb "$1" download libvkd3d-dev &&
        version=$(dpkg-deb --field libvkd3d-dev_*.deb Version) &&
        dpkg --compare-versions "$version" ge 2.1~ &&
        dpkg-deb -x libvkd3d-dev_*.deb package &&
        mkdir kept && mv package/usr/lib/*/libvkd3d-shader.a kept/ || return
    {
        echo "libvkd3d-shader.so.1 is vkd3d-shader, linked from the static library in Debian's"
        echo "package libvkd3d-dev $version. Its source is Debian's source package vkd3d of that"
        echo "version, and src/hlsl/vkd3d in Weft's. You may replace it with another build."
        echo
        cat package/usr/share/doc/libvkd3d-dev/copyright /usr/share/common-licenses/LGPL-2.1
    } >kept/LICENSE
}

# obtain_vkd3d CPU: Weft works without it, so a failure is only told, and tried again in an hour.
obtain_vkd3d() {
    local folder=$deps/vkd3d/$1 architecture suite
    case $1 in
    x86_64) architecture=amd64 ;;
    aarch64) architecture=arm64 ;;
    *) return 0 ;;
    esac
    if [ -d "$folder" ] || ! debian_release >/dev/null ||
        [ -n "$(find "$folder.failed" -mmin -60 2>/dev/null)" ]; then
        return 0
    fi

    say "downloading vkd3d-shader, the HLSL compiler, from Debian"
    mkdir -p "$folder.part"
    for suite in testing unstable stable; do
        (cd "$folder.part" && fetch_vkd3d "$suite" "$architecture") || continue
        mv "$folder.part/kept" "$folder"
        rm -rf "$folder.part" "$folder.failed"
        # Every build folder has to look again.
        touch "$root/src/hlsl/vkd3d/meson.build"
        return 0
    done
    rm -rf "$folder.part"
    touch "$folder.failed"
    say "found no vkd3d-shader 2.1 or later, so this build has no HLSL compiler; see docs/hlsl.md"
}
