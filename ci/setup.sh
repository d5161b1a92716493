# SPDX-License-Identifier: MIT
# shellcheck shell=bash
#
# Set-up shared by tools/run and ci/test. Every step checks its own result and
# moves it into place last, so an interrupted run resumes where it stopped.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build${WEFT_INSTRUMENT:+-$WEFT_INSTRUMENT}
deps=$root/.deps
apt_options=() # for private_apt

say() { printf 'weft: %s\n' "$*" >&2; }

die() {
    say "$@"
    exit 2
}

# Prints the code name on the Debian releases whose package names we know.
debian_release() {
    # shellcheck source=/dev/null
    (. /etc/os-release && [ "$ID" = debian ] && echo "${VERSION_CODENAME-}") 2>/dev/null |
        grep -x -e bookworm -e trixie
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        die "installing packages needs root, and sudo is not installed"
    fi
}

# shellcheck source=ci/missing.sh
. "$root/ci/missing.sh"

# install_packages LIST...: the lists are files in ci/packages.
install_packages() {
    if ! debian_release >/dev/null; then
        name_missing_parts
        return
    fi
    local missing
    mapfile -t missing < <(comm -23 \
        <(cd "$root/ci/packages" && grep -hv '^#' "$@" | sort -u) \
        <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p' | sort -u))
    [ ${#missing[@]} = 0 ] && return
    say "installing ${missing[*]}"
    as_root dpkg --configure -a >&2
    as_root apt-get update >&2
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}" >&2
    # A build folder that was configured without them has to look again.
    touch "$root/meson.build"
}

# private_apt TYPE SUITE ARGS...: apt-get on one suite of the system's mirror,
# with state of its own, so that the system's sources stay as they are.
# TYPE is deb or deb-src.
private_apt() {
    local type=$1 suite=$2 state=$deps/apt/$1-$2 mirror
    shift 2
    local options=(
        -o "Dir::Etc::sourcelist=$state/list" -o Dir::Etc::sourceparts=-
        -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache"
        -o "APT::Sandbox::User=$(id -un)" -o Acquire::Languages=none "${apt_options[@]}"
    )
    mirror=$(debian_mirror)
    if [ -z "$mirror" ]; then
        as_root apt-get update >&2
        mirror=$(debian_mirror)
    fi
    [ -n "$mirror" ] || die "apt's sources name no Debian mirror"
    mkdir -p "$state/lists/partial" "$state/cache/archives/partial"
    echo "$type [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" \
        >"$state/list"
    apt-get "${options[@]}" update >&2 && apt-get "${options[@]}" "$@" >&2
}

# unpack_from SUITE FOLDER PACKAGE...: their files, without installing them.
unpack_from() {
    local suite=$1 folder=$2 work=$2.part package
    shift 2
    [ -d "$folder" ] && return
    say "unpacking $* from $suite into ${folder#"$root"/}"
    rm -rf "$work" && mkdir -p "$work"
    (cd "$work" && private_apt deb "$suite" download "$@")
    for package in "$work"/*.deb; do
        dpkg-deb -x "$package" "$work" && rm "$package"
    done
    mv "$work" "$folder"
}

debian_mirror() {
    # shellcheck disable=SC2016 # apt expands this
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' "Codename: $(debian_release)" |
        sed -n 1p
}

# Mesa needs a newer Meson than Debian 12's. Meson finds its modules when they
# lie beside its script, which also holds when Ninja calls it back.
find_meson() {
    meson=$deps/meson/meson
    if ! debian_release >/dev/null; then
        meson=meson
    elif [ ! -x "$meson" ]; then
        local suite work=$deps/meson.part
        suite=$(debian_release | sed 's/bookworm/&-backports/')
        say "unpacking Meson from $suite into .deps"
        rm -rf "$work" && mkdir -p "$work"
        (cd "$work" && private_apt deb "$suite" download meson && dpkg-deb -x meson_*.deb .)
        mv "$work/usr/lib/python3/dist-packages/mesonbuild" "$work/usr/bin/"
        mv "$work/usr/bin" "$deps/meson"
        rm -rf "$work"
    fi
}

# Debian 13's source package holds the pinned archive. Without it Meson
# downloads Mesa's own copy; either way it checks the hash in the wrap file.
obtain_mesa() {
    local wrap=$root/subprojects/mesa.wrap name
    name=$(sed -n 's/^directory = //p' "$wrap")
    local archive=$root/subprojects/packagecache/$name.tar.xz tree=$root/subprojects/$name

    # Meson patches only while it unpacks, so new patches need a new tree.
    local wanted
    wanted=$(cat "$wrap" "$root"/subprojects/packagefiles/mesa/* | sha256sum)
    [ "$(cat "$tree/.patches" 2>/dev/null)" = "$wanted" ] && return

    if [ ! -f "$archive" ] && debian_release >/dev/null; then
        say "downloading $name from Debian's source package"
        mkdir -p "$deps/source" "$(dirname "$archive")"
        (cd "$deps/source" && private_apt deb-src trixie source --download-only --tar-only mesa &&
            mv "${name/-/_}.orig.tar.xz" "$archive") || say "trying Mesa's own archive instead"
    fi
    say "unpacking and patching $name"
    rm -rf "$tree"
    "$meson" subprojects download --sourcedir "$root" mesa >&2
    echo "$wanted" >"$tree/.patches"
}

# Debian 13's on either release, since 12's lack parts of Direct3D, and a stable release's stay as
# they are.
obtain_headers() {
    if debian_release >/dev/null; then
        unpack_from trixie "$deps/headers" mingw-w64-common directx-headers-dev
    fi
}

# shellcheck source=ci/vkd3d.sh
. "$root/ci/vkd3d.sh"

# set_up LIST...: leaves a configured build folder.
set_up() {
    install_packages "$@"
    find_meson
    obtain_mesa
    obtain_headers
    obtain_vkd3d "$(uname -m)"
    if [ ! -f "$build/build.ninja" ]; then
        say "configuring; the first build takes five to ten minutes on two cores"
        rm -rf "$build/meson-private"
        "$meson" setup --native-file "$root/ci/native.ini" \
            "-Dinstrument=${WEFT_INSTRUMENT:-none}" "$build" "$root" >&2
    fi
}

# compile TARGET...: silent when there is nothing to do.
compile() {
    ninja -C "$build" -n "$@" 2>&1 | grep -q 'no work to do' || ninja -C "$build" "$@" >&2
}
