# SPDX-License-Identifier: MIT
"""What must hold of Weft wherever it has been put."""

import os
import pathlib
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
