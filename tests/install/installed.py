# SPDX-License-Identifier: MIT
"""What must hold of Weft wherever it has been put."""

import os
import pathlib
import shlex
import shutil
import subprocess

BUILD = pathlib.Path(os.environ["WEFT_BUILD"])
SOURCE = pathlib.Path(os.environ["WEFT_SOURCE"])


def run(*command, env=None, **kwargs):
    """Return the output. Meson's library path, which leads into the build, is left out."""
    inherited = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                            env={**inherited, **(env or {})}, **kwargs)
    if result.returncode:
        raise AssertionError(f"{command}: status {result.returncode}\n"
                             f"{result.stdout[-3000:]}{result.stderr[-3000:]}")
    return result.stdout


def build_with_pkg_config(folder, source, program, *options, compiler="cc"):
    flags = run("pkg-config", "--cflags", "--libs", "weft-d3d",
                env={"PKG_CONFIG_PATH": str(folder)})
    run(compiler, "-Wall", "-Werror", source, "-o", program, *shlex.split(flags), *options)
    return program


def check_cmake_package(test, tree, folder):
    project = shutil.copytree(SOURCE / "tests/install/cmake_package", folder / "cmake_package")
    for name in "hlsl_test.c", "triangle.c":
        shutil.copy(SOURCE / "tools/examples" / name, project)
    run("cmake", "-G", "Ninja", "-B", "out", cwd=project,
        env={"PATH": f"{tree}/bin:{os.environ['PATH']}"})
    run("ninja", "-C", project / "out")
    test.assertIn(str(tree), run("ldd", project / "out/triangle"))
    if next(tree.rglob("libvkd3d-shader.so.1"), None):
        test.assertIn("ok - pixel 7", run(project / "out/hlsl_test"))


def check_demo(test, weft, folder):
    run(weft, "demo", "-o", "theirs.png", cwd=folder)
    run(BUILD / "weft", "demo", "-o", "ours.png", cwd=folder)
    test.assertEqual((folder / "theirs.png").read_bytes(), (folder / "ours.png").read_bytes())


def check_commands(test, weft, folder):
    check_demo(test, weft, folder)
    output = run(weft, "run", "--", "wflinfo", "--platform", "surfaceless_egl", "--api", "gl",
                 env={"LD_DEBUG": "libs", "LD_DEBUG_OUTPUT": str(folder / "loaded")})
    test.assertIn("renderer string: weft", output)

    loaded = "".join(path.read_text() for path in folder.glob("loaded.*"))
    test.assertIn("libgallium_weft.so", loaded)
    test.assertNotIn(str(SOURCE), loaded)
