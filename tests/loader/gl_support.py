# SPDX-License-Identifier: MIT
"""Starting programs under "weft run"."""

import os
import pathlib
import subprocess

BUILD = pathlib.Path(os.environ["WEFT_BUILD"])
WEFT = BUILD / "weft"

# Put before a command, this runs it on stock llvmpipe.
STOCK = ("env", "GALLIUM_DRIVER=llvmpipe")


def weft_run(*command, options=(), env=None, weft=WEFT, **kwargs):
    return subprocess.run([weft, "run", *options, "--", *command], capture_output=True, text=True,
                          env={**os.environ, **(env or {})}, timeout=600, **kwargs)


def output_of(*command, **kwargs):
    result = weft_run(*command, **kwargs)
    if result.returncode:
        raise AssertionError(f"status {result.returncode}\n{result.stdout}{result.stderr}")
    return result.stdout
