# SPDX-License-Identifier: MIT
"""For the tests of "weft wine" that run Wine. WEFT_TEST_WINE names one of WINES."""

import os
import pathlib
import subprocess
import tempfile
import unittest

from wine_program import PROGRAM
from wine_session import BUILD, TARGETS, Unavailable, Wine

WEFT = BUILD / "weft"
CHOSEN = os.environ.get("WEFT_TEST_WINE", "host")


def find_wine(bits):
    try:
        return Wine(CHOSEN, bits)
    except Unavailable as reason:
        raise unittest.SkipTest(reason) from reason


def on_weft(*ways):
    """What loader.exe prints if Weft serves each way."""
    return [f"{way}: Weft Weft" for way in ways]


def snapshot(folder):
    """What each link names, and what each file holds."""
    return {path.relative_to(folder): os.readlink(path) if path.is_symlink()
            else path.is_file() and path.read_bytes() for path in folder.rglob("*")}


class WineCase(unittest.TestCase):
    """Has a Wine for its width, and a folder with loader.exe."""

    bits = 64

    @classmethod
    def setUpClass(cls):
        cls.wine = find_wine(cls.bits)
        cls.work = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory(" мои игры")))
        cls.program = cls.work / "game/loader.exe"
        cls.program.parent.mkdir()
        subprocess.run([f"{TARGETS[cls.bits]}-gcc", "-Wall", "-Werror", "-o", cls.program,
                        PROGRAM / "loader.c", "-ldxguid"], check=True)
