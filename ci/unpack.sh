# SPDX-License-Identifier: MIT
# shellcheck shell=bash
#
# For the tests that run in an emulator, after ci/setup.sh.

# unpack_packages FOLDER PACKAGE...: from this machine's own release.
unpack_packages() {
    unpack_from "$(debian_release)" "$@"
}
