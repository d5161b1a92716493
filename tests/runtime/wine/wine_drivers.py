# SPDX-License-Identifier: MIT
"""Weft and its peers. Each prepares a program's folder, and returns the variables that it needs."""

import collections
import shutil
import subprocess

from wine_session import BUILD, OVERRIDES, Unavailable, cached, private_apt

Driver = collections.namedtuple("Driver", "prepare adapter")

# Debian 12's backports have the release of Mesa that Weft is built on.
MESA_PACKAGES = ("mesa-vulkan-drivers", "mesa-libgallium", "libglx-mesa0", "libgl1-mesa-dri",
                 "libdrm2", "libdrm-amdgpu1", "libdrm-intel1")
LIBRARIES = "usr/lib/x86_64-linux-gnu"

NATIVE = {"WINEDLLOVERRIDES": f"{OVERRIDES};d3d9,d3d10core,d3d11,dxgi=n"}


def unpacked(name, suite, packages):
    def unpack(folder):
        folder.mkdir()
        try:
            private_apt(folder, "deb", suite, "download", *packages)
        except subprocess.CalledProcessError as error:
            raise Unavailable(f"{name} cannot be downloaded from Debian's {suite}") from error
        for package in folder.glob("*.deb"):
            subprocess.run(["dpkg-deb", "-x", package, folder], check=True)
            package.unlink()

    return cached(name, unpack)


def mesa_environment(wine):
    if wine.bits != 64:
        raise Unavailable("the peers are set up for 64-bit programs only")
    mesa = unpacked("mesa", "bookworm-backports", MESA_PACKAGES)
    return {
        "LD_LIBRARY_PATH": str(mesa / LIBRARIES),
        "LIBGL_ALWAYS_SOFTWARE": "1",
        "VK_ICD_FILENAMES": str(next(mesa.glob("usr/share/vulkan/icd.d/lvp_icd*.json"))),
        "MESA_SHADER_CACHE_DIR": str(BUILD / "wine/peer-cache"),
    }


def prepare_weft(wine, folder):
    wine.install_weft(folder)
    return NATIVE


def prepare_wined3d(wine, folder):
    return mesa_environment(wine)


def install_dxvk(folder):
    for library in unpacked("dxvk", "trixie", ["dxvk-wine64"]).rglob("*.dll.so"):
        shutil.copy(library, folder / library.stem)
    return {"DXVK_LOG_LEVEL": "error", "DXVK_LOG_PATH": "none", **NATIVE}


def prepare_dxvk(wine, folder):
    return {**mesa_environment(wine), **install_dxvk(folder)}


DRIVERS = {
    "weft": Driver(prepare_weft, "Weft"),
    # It gives llvmpipe the name of some graphics card.
    "wined3d": Driver(prepare_wined3d, "(NVIDIA|AMD|ATI|Intel|VMware)"),
    "dxvk": Driver(prepare_dxvk, "llvmpipe"),
}
