# SPDX-License-Identifier: MIT
"""Building a Linux program on the runtime in the build folder, with weft-d3d.pc's flags."""

import os
import pathlib
import subprocess

BUILD = pathlib.Path(os.environ["WEFT_BUILD"])
SOURCE = pathlib.Path(os.environ["WEFT_SOURCE"])
RUNTIME = BUILD / "src/runtime"

CFLAGS = [f"-I{path}" for path in (SOURCE / "include", SOURCE / "include/windows",
                                   RUNTIME / "windows/include",
                                   RUNTIME / "windows/include/spellings")]
LIBS = [f"-L{RUNTIME}", "-lweft-d3d", "-lweft-guids", f"-Wl,-rpath,{RUNTIME}"]


def compile_client(compiler, *arguments, text=None):
    """A warning fails too. In an instrumented build, GCC's programs are instrumented."""
    instrument = os.environ.get("LDFLAGS", "").split() if compiler in ("cc", "c++") else []
    result = subprocess.run([compiler, *arguments, *instrument], input=text, text=True,
                            capture_output=True)
    if result.returncode or result.stderr:
        raise AssertionError(f"{compiler}: status {result.returncode}\n{result.stderr[:3000]}")
