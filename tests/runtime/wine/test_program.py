# SPDX-License-Identifier: MIT
"""A Windows program with the DLLs beside it: its window and its trace."""

import subprocess
import time

from PIL import Image, ImageGrab

from wine_drivers import prepare_weft
from wine_program import APIS, PROGRAM, build_program
from wine_rig import WEFT, WineCase
from wine_session import TARGETS, wine_session

# Just inside two opposite corners of each of the program's squares.
SQUARES = {
    (2, 2): (255, 0, 0), (125, 125): (255, 0, 0),
    (253, 2): (0, 255, 0), (130, 125): (0, 255, 0),
    (2, 253): (0, 0, 255), (125, 130): (0, 0, 255),
    (253, 253): (192, 128, 64), (130, 130): (192, 128, 64),
}


def squares(picture):
    return {point: picture.convert("RGB").getpixel(point) for point in SQUARES}


class Wide(WineCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.session = cls.enterClassContext(wine_session(cls.wine))
        cls.folder = cls.program.parent
        build_program(cls.folder, cls.bits)
        cls.session.environment |= prepare_weft(cls.wine, cls.folder)

        # Meson's library path leads into the build, which the DLLs must not need.
        cls.session.environment.pop("LD_LIBRARY_PATH", None)

    def squares_on_screen(self):
        return squares(ImageGrab.grab(xdisplay=self.session.environment["DISPLAY"]))

    def screen(self):
        """The X server takes the frame in its own time."""
        for _ in range(100):
            found = self.squares_on_screen()
            if found == SQUARES:
                break
            time.sleep(0.1)
        return found

    def test_a_frame_shows_in_the_window_without_a_message_loop(self):
        # Wine's services start with the first program, and would hold its output open.
        self.session.check("wine", "d3d9.exe", cwd=self.folder)
        for api in APIS:
            with self.subTest(api), subprocess.Popen(
                    ["wine", f"{api}.exe", "show"], cwd=self.folder, env=self.session.environment,
                    stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as program:
                self.assertIn("Weft", program.stdout.readline())
                self.assertIn("shown\n", program.stdout)
                self.assertEqual(self.screen(), SQUARES)
            self.assertNotEqual(self.squares_on_screen(), SQUARES)

    def test_events_tell_of_another_process_and_of_the_window(self):
        subprocess.run([f"{TARGETS[self.bits]}-gcc", "-Wall", "-Werror", "-o",
                        self.folder / "waits.exe", PROGRAM / "waits.c", "-ld3d11", "-ldxgi"],
                       check=True)
        self.session.check("wine", "waits.exe", cwd=self.folder)

    def test_a_trace_replays_without_wine(self):
        for api in APIS:
            with self.subTest(api):
                self.session.check(WEFT, "trace", "-o", f"{api}.trace", "--", "wine", f"{api}.exe",
                                   "show", cwd=self.folder)
                subprocess.run([WEFT, "replay", f"{api}.trace", "-o", f"{api}.png"],
                               cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
                with Image.open(self.folder / f"{api}.png") as picture:
                    self.assertEqual(squares(picture), SQUARES)


class Narrow(Wide):
    bits = 32
