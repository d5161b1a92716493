# SPDX-License-Identifier: MIT
# shellcheck shell=bash
#
# For the tests that run in an emulator, after ci/setup.sh.

# unpack_packages FOLDER PACKAGE...: their files, without installing them.
unpack_packages() {
    local folder=$1 work=$1.part package
    shift
    [ -d "$folder" ] && return
    say "unpacking $* into ${folder#"$root"/}"
    rm -rf "$work" && mkdir -p "$work"
    (cd "$work" && private_apt deb "$(debian_release)" download "$@")
    for package in "$work"/*.deb; do
        dpkg-deb -x "$package" "$work" && rm "$package"
    done
    mv "$work" "$folder"
}
