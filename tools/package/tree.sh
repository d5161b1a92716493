# SPDX-License-Identifier: MIT
# shellcheck shell=bash
# shellcheck disable=SC2154 # ci/setup.sh, which comes first, sets the variables

# install_tree FOLDER [OPTION...]: builds what is installed, and no tests, and installs it as the
# folder, which must not exist. The tree can be moved, so the build's own prefix does not matter.
install_tree() {
    local tree=$1 targets command
    shift
    compile build.ninja
    mapfile -t targets < <(/usr/bin/python3 -c '
import json, os, sys
for path in json.load(sys.stdin)["targets"]:
    print(os.path.relpath(os.path.realpath(path), os.path.realpath(sys.argv[1])))
' "$build" <"$build/meson-info/intro-install_plan.json")
    compile "${targets[@]}"

    "$meson" install -C "$build" --no-rebuild --quiet --destdir "$tree.staged" "$@" >&2
    command=$(find "$tree.staged" -path '*/bin/weft')
    mv "${command%/bin/weft}" "$tree"
    rm -rf "$tree.staged"
}

# adapt_pkgconfig TREE: for a tree that the dynamic linker does not know. Programs get the path of
# the libraries, and lib/pkgconfig serves on every machine, whatever its folder for libraries is.
# shellcheck disable=SC2016 # pkg-config expands these
adapt_pkgconfig() {
    local folder file
    folder=$(dirname "$(find "$1" -name weft.pc)")
    sed -i 's|^Libs: .*|& -Wl,-rpath,${libdir}|' "$folder"/*.pc
    [ "$folder" != "$1/lib/pkgconfig" ] || return 0
    mkdir -p "$1/lib/pkgconfig"
    for file in "$folder"/*.pc; do
        sed 's|^prefix=.*|prefix=${pcfiledir}/../..|' "$file" >"$1/lib/pkgconfig/${file##*/}"
    done
}
