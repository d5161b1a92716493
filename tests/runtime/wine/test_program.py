# SPDX-License-Identifier: MIT
"""A Windows program with the DLLs beside it: its window, its trace, and life after removal."""

import pathlib
import subprocess
import tempfile
import time
import unittest

from PIL import Image, ImageGrab

from wine_program import APIS, build_program
from wine_session import BUILD, Unavailable, install_weft, wine_session

WEFT = BUILD / "weft"

# Just inside two opposite corners of each of the program's squares.
SQUARES = {
    (2, 2): (255, 0, 0), (125, 125): (255, 0, 0),
    (253, 2): (0, 255, 0), (130, 125): (0, 255, 0),
    (2, 253): (0, 0, 255), (125, 130): (0, 0, 255),
    (253, 253): (192, 128, 64), (130, 130): (192, 128, 64),
}


def setUpModule():
    global session, folder
    try:
        session = unittest.enterModuleContext(wine_session())
    except Unavailable as reason:
        raise unittest.SkipTest(reason) from reason
    folder = pathlib.Path(unittest.enterModuleContext(tempfile.TemporaryDirectory(" my games")))
    install_weft(folder)
    build_program(folder)

    # Meson's library path leads into the build, which the DLLs must not need.
    session.environment.pop("LD_LIBRARY_PATH", None)


def squares(picture):
    return {point: picture.convert("RGB").getpixel(point) for point in SQUARES}


class Program(unittest.TestCase):
    def screen(self):
        """The X server takes the frame in its own time."""
        for _ in range(100):
            found = squares(ImageGrab.grab(xdisplay=session.environment["DISPLAY"]))
            if found == SQUARES:
                break
            time.sleep(0.1)
        return found

    def test_a_frame_shows_in_the_window_without_a_message_loop(self):
        # Wine's services start with the first program, and would hold its output open.
        session.check("wine", "d3d9.exe", cwd=folder)
        for api in APIS:
            with self.subTest(api), subprocess.Popen(
                    ["wine", f"{api}.exe", "show"], cwd=folder, env=session.environment,
                    stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as program:
                self.assertIn("Weft", program.stdout.readline())
                self.assertIn("shown\n", program.stdout)
                self.assertEqual(self.screen(), SQUARES)
            self.assertNotEqual(squares(ImageGrab.grab(xdisplay=session.environment["DISPLAY"])),
                                SQUARES)

    def test_a_trace_replays_without_wine(self):
        for api in APIS:
            with self.subTest(api):
                session.check(WEFT, "trace", "-o", f"{api}.trace", "--", "wine", f"{api}.exe",
                              "show", cwd=folder)
                subprocess.run([WEFT, "replay", f"{api}.trace", "-o", f"{api}.png"], cwd=folder,
                               check=True, stdout=subprocess.DEVNULL)
                with Image.open(folder / f"{api}.png") as picture:
                    self.assertEqual(squares(picture), SQUARES)

    def test_wine_takes_over_again_after_removal(self):
        session.check(WEFT, "wine", "remove", folder)
        self.addCleanup(install_weft, folder)
        self.assertNotIn("Weft", session.run(["wine", "d3d11.exe"], cwd=folder)[1])
