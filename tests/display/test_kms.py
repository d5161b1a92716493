# SPDX-License-Identifier: MIT
"""The KMS back end on a real kernel, judged by QEMU's screen dumps. ci/kms runs this."""

import pathlib
import signal
import tempfile
import time
import unittest

import numpy

from guest import boot, make_initramfs
from pictures import DRIVERS, capture_frames, headless_demo, load, local_client, on_output, pattern

# QEMU's monitor prefers this mode.
PREFERRED = (1280, 800)
WRITE_TO_CONSOLE = r"printf '\033cThis is the console.' >/dev/tty1"


def setUpModule():
    global folder, initramfs
    folder = pathlib.Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    capture_frames(folder / "trace", "d3d10", "80 60 1", "80 60 2")
    initramfs = make_initramfs(folder, folder / "trace")


class Device:
    """What holds on every device."""

    @classmethod
    def setUpClass(cls):
        cls.guest = cls.enterClassContext(boot(initramfs, cls.device))
        # The kernel itself restores the console when the last descriptor closes. So keep one
        # open, though not the first, which is the display's master.
        cls.guest.run("exec 3</dev/dri/card0 4</dev/dri/card0; exec 3<&-")
        cls.guest.run(WRITE_TO_CONSOLE + "; sleep 3")
        cls.console = cls.guest.screen()
        if not cls.console.any():
            raise AssertionError("the console is blank")

    def assert_shows(self, expected, patience_s=30):
        deadline = time.monotonic() + patience_s
        while not numpy.array_equal(screen := self.guest.screen(), expected):
            if time.monotonic() > deadline:
                numpy.testing.assert_array_equal(screen, expected)
            time.sleep(0.3)

    def assert_shows_frame(self, picture, size=PREFERRED, **kwargs):
        self.assert_shows(on_output(picture, *size), **kwargs)

    def assert_console_is_back(self):
        # A change of mode makes bochs wipe its memory, and the console's old text with it.
        self.guest.run(WRITE_TO_CONSOLE)
        self.assert_shows(self.console)

    def tearDown(self):
        self.assert_console_is_back()

    def test_flips_match_the_headless_pictures(self):
        frames = ["1280 800 1", "1280 800 2 rgba", "333 222 3", "1279 100 4 rgba", "1 1 5"]
        for driver in DRIVERS:
            with (local_client(driver, f"png:{folder}/frame.png") as headless,
                  self.guest.client(driver) as client):
                for frame in frames:
                    headless.do(f"frame {frame}")
                    client.do(f"frame {frame}")
                    self.assert_shows_frame(load(folder / "frame.png"))

    def test_modes(self):
        for driver in DRIVERS:
            with self.guest.client(driver) as client:
                modes = client.do("modes").split()
                self.assertRegex(modes[0], "^{}x{}@".format(*PREFERRED))
                for size in ((640, 480), (1024, 768)):
                    self.assertIn("{}x{}@60".format(*size), modes)
                    client.do("mode {} {}".format(*size))
                    self.assertEqual(client.do("size"), "{}x{}@60".format(*size))
                    client.do("frame 800 600 9")
                    self.assert_shows_frame(pattern(800, 600, 9), size)

                self.assertIn("no mode of 123x45", client.ask("mode 123 45"))
                client.do("frame 8 8 1")
                self.assert_shows_frame(pattern(8, 8, 1), (1024, 768))

    def test_a_large_frame_gets_a_mode_that_holds_it(self):
        with self.guest.client("d3d10") as client:
            client.do("frame 1400 1050 1")
            self.assert_shows_frame(pattern(1400, 1050, 1), (1400, 1050))

    def test_a_signal_restores_the_console(self):
        for number in (signal.SIGTERM, signal.SIGHUP):
            self.guest.run("weft replay --display kms --wait /trace &")
            self.assert_shows_frame(pattern(80, 60, 2))
            self.assertIn(f"status {128 + number}\n", self.guest.run(f"kill -{number} $!; wait $!"))
            self.assert_console_is_back()

    def test_a_busy_display(self):
        self.guest.run("exec 3</dev/dri/card0")
        self.addCleanup(self.guest.run, "exec 3<&-")
        self.assertRegex(self.guest.run("weft demo --display kms"),
                         "card0 is busy.*text console.*\nstatus 2")

    def test_a_missing_permission(self):
        self.assertRegex(self.guest.run("su user -c '/bin/weft demo --display kms'"),
                         "no permission to open /dev/dri/card0.*'video'.*\nstatus 2")

    def test_a_missing_device(self):
        self.guest.run("mv /dev/dri /dev/hidden")
        self.addCleanup(self.guest.run, "mv /dev/hidden /dev/dri")
        self.assertRegex(self.guest.run("weft demo --display kms"),
                         "there is no device /dev/dri/card.*\nstatus 2")


class Bochs(Device, unittest.TestCase):
    device = "VGA,vgamem_mb=64"

    def test_export_works_or_says_that_the_device_cannot(self):
        with self.guest.client("d3d10") as client:
            client.do("frame 1280 800 0")
            self.assertRegex(client.ask("export 4 2"),
                             "^(ok XR24 1280x800 4 6 7|error .*cannot export a dma-buf.*)$")


class Virtio(Device, unittest.TestCase):
    device = "virtio-gpu-pci"

    def test_the_exported_buffer_holds_the_frame(self):
        with self.guest.client("d3d10") as client:
            self.assertIn("nothing is showing", client.ask("export 0 0"))
            for seed in (1, 2):
                client.do(f"frame 1280 800 {seed}")
                red, green, blue = pattern(*PREFERRED, seed)[700, 1200]
                self.assertEqual(client.do("export 1200 700"),
                                 f"XR24 1280x800 {red} {green} {blue}")

    def test_demo(self):
        gallery = headless_demo(folder)
        self.guest.run("weft demo --display kms >/dev/null 2>&1 &")
        # The gallery is taller than the monitor, so its first and last pages come in turn.
        for page in (gallery[:PREFERRED[1]], gallery[-PREFERRED[1]:]):
            self.assert_shows_frame(page, patience_s=900)
        self.guest.run("kill $!; wait $!")
