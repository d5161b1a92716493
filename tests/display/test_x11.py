# SPDX-License-Identifier: MIT
"""The X11 back end: each test reads the window back from an Xvfb of its own."""

import contextlib
import os
import pathlib
import socket
import struct
import subprocess
import tempfile
import time
import unittest

import numpy
from numpy.testing import assert_array_equal
from Xlib import X, display, ext
from Xlib.protocol import event

from pictures import DRIVERS, WEFT, capture_frames, headless_demo, local_client, on_output, pattern
from xvfb import xvfb

# Xlib keeps one table of events for all servers, whose extensions here differ. None is needed.
ext.__extensions__.clear()


class Server(unittest.TestCase):
    """This side plays the window manager."""

    def start(self, *options, **kwargs):
        self.name = self.enterContext(xvfb(*options, **kwargs))
        self.server = display.Display(self.name)
        self.addCleanup(self.server.close)

    def client(self, driver="d3d10"):
        return self.enterContext(local_client(driver, "x11", DISPLAY=self.name))

    def windows(self):
        return self.server.screen().root.query_tree().children

    def picture(self):
        window = self.windows()[-1]
        size = window.get_geometry()
        data = window.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xffffffff).data
        return numpy.frombuffer(data, numpy.uint8).reshape(size.height, size.width, 4)[:, :, 2::-1]

    def resize(self, width, height):
        self.windows()[-1].configure(width=width, height=height)
        self.server.sync()

    def ask_to_close(self):
        window = self.windows()[-1]
        delete = self.server.intern_atom("WM_DELETE_WINDOW")
        self.assertIn(delete, window.get_wm_protocols())
        window.send_event(event.ClientMessage(
            window=window, client_type=self.server.intern_atom("WM_PROTOCOLS"),
            data=(32, [delete, X.CurrentTime, 0, 0, 0])))
        self.server.sync()

    def server_maps_a_frame(self):
        peer = self.server.display.socket.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
        pid = struct.unpack("3i", peer)[0]
        return "weft-frame" in pathlib.Path(f"/proc/{pid}/maps").read_text()


class Window(Server):
    def test_frames_of_both_drivers_through_shared_memory(self):
        self.start()
        for driver in DRIVERS:
            client = self.client(driver)
            for seed, (width, height, order) in enumerate(
                    [(301, 203, ""), (301, 203, "rgba"), (64, 400, ""), (1, 1, "rgba")]):
                client.do(f"frame {width} {height} {seed} {order}")
                assert_array_equal(self.picture(), pattern(width, height, seed))
            self.assertTrue(self.server_maps_a_frame())

    def test_a_server_without_shared_memory(self):
        self.start("-extension", "MIT-SHM")
        self.client().do("frame 1001 700 5 rgba")
        assert_array_equal(self.picture(), pattern(1001, 700, 5))
        self.assertFalse(self.server_maps_a_frame())

    def test_a_mode_sets_the_windows_size(self):
        self.start(screen="800x600x24")
        for driver in DRIVERS:
            client = self.client(driver)
            self.assertEqual(client.do("modes"), "800x600@0")
            for width, height in ((640, 480), (320, 200)):
                client.do(f"mode {width} {height}")
                client.do("frame 100 50 7")
                assert_array_equal(self.picture(), on_output(pattern(100, 50, 7), width, height))

    def test_resizing_redraws_the_last_frame_and_is_reported(self):
        self.start()
        client = self.client()
        client.do("frame 200 100 1")
        for width, height in ((333, 222), (90, 300), (20, 10)):
            self.resize(width, height)
            self.assertEqual(client.do("wait 0"), "showing")
            self.assertEqual(client.do("size"), f"{width}x{height}@0")
            assert_array_equal(self.picture(), on_output(pattern(200, 100, 1), width, height))

    def test_the_users_size_stays_and_a_smaller_frame_leaves_nothing_behind(self):
        self.start()
        client = self.client()
        client.do("frame 200 100 1")
        self.resize(300, 300)
        client.do("frame 200 100 1")
        client.do("frame 50 50 2")
        assert_array_equal(self.picture(), on_output(pattern(50, 50, 2), 300, 300))

    def test_closing(self):
        self.start()
        for driver in DRIVERS:
            for close in (self.ask_to_close, lambda: self.windows()[-1].destroy()):
                client = self.client(driver)
                client.do("frame 20 20 0")
                close()
                self.server.sync()
                self.assertEqual(client.do("wait -1"), "closed")
                self.assertEqual(client.ask("frame 20 20 0"), "error the window was closed")


class Failures(Server):
    def test_a_server_that_goes_away(self):
        with contextlib.ExitStack() as server:
            self.name = server.enter_context(xvfb())
            client = self.client()
            client.do("frame 20 20 0")
        self.assertEqual(client.ask("frame 20 20 0"),
                         "error the connection to the X server was lost")

    def test_a_server_that_refuses(self):
        fields = (b"", b"", b"MIT-MAGIC-COOKIE-1", os.urandom(16))
        authority = self.enterContext(tempfile.NamedTemporaryFile(buffering=0))
        authority.write(b"\xff\xff" + b"".join(struct.pack(">H", len(f)) + f for f in fields))
        name = self.enterContext(xvfb("-auth", authority.name))
        with local_client("d3d10", f"x11:{name}", XAUTHORITY=os.devnull) as client:
            self.assertIn("XAUTHORITY", client.greeting)
        with local_client("d3d10", f"x11{name}", XAUTHORITY=authority.name) as client:
            self.assertEqual(client.greeting, "ok")

    def test_a_server_with_too_few_colours(self):
        self.start(screen="640x480x8")
        self.assertIn("depth 24", self.client().greeting)


class Commands(Server):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.start(screen="1600x3200x24")

    def assert_shows_until_closed(self, expected, *arguments):
        with subprocess.Popen([WEFT, *arguments, "--display", "x11"], cwd=self.folder,
                              env={**os.environ, "DISPLAY": self.name}) as process:
            try:
                deadline = time.monotonic() + 300
                while not (self.shown() and numpy.array_equal(self.picture(), expected)):
                    self.assertIsNone(process.poll())
                    self.assertLess(time.monotonic(), deadline)
                    time.sleep(0.2)
                self.ask_to_close()
                self.assertEqual(process.wait(60), 0)
            finally:
                process.kill()

    def shown(self):
        return any(window.get_attributes().map_state == X.IsViewable for window in self.windows())

    def test_demo(self):
        self.assert_shows_until_closed(headless_demo(self.folder), "demo")

    def test_replay(self):
        capture_frames(self.folder / "trace", "d3d10", "80 60 1", "80 60 2")
        self.assert_shows_until_closed(pattern(80, 60, 2), "replay", "--wait", "trace")
