# SPDX-License-Identifier: MIT
"""What the DLLs and their driver's process owe a Windows program: docs/bridge.md."""

import contextlib
import os
import pathlib
import signal
import subprocess
import time

from wine_drivers import prepare_weft
from wine_program import PROGRAM
from wine_rig import WEFT, WineCase
from wine_session import TARGETS, wine_session


def descriptors(pid):
    return [os.readlink(link) for link in pathlib.Path(f"/proc/{pid}/fd").iterdir()]


def is_running(pid):
    with contextlib.suppress(OSError):
        return pathlib.Path(f"/proc/{pid}/stat").read_text().rsplit(") ")[-1][0] != "Z"
    return False


class Wide(WineCase):
    @classmethod
    def build(cls, folder, bits):
        folder.mkdir(exist_ok=True)
        subprocess.run([f"{TARGETS[bits]}-gcc", "-O1", "-Wall", "-Werror", "-o",
                        folder / "bridge.exe", *PROGRAM.glob("bridge*.c"), "-ld3d11", "-ld3d9"],
                       check=True)

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.session = cls.enterClassContext(wine_session(cls.wine))
        cls.folder = cls.program.parent
        cls.build(cls.folder, cls.bits)
        cls.session.environment |= prepare_weft(cls.wine, cls.folder)

        # Wine's services start with the first program, and would hold its output open.
        cls.session.check("wine", "bridge.exe", "x87", cwd=cls.folder)

    def play(self, *arguments):
        self.assertIn("done", self.session.check("wine", "bridge.exe", *arguments, cwd=self.folder))

    def drivers(self):
        found = set()
        for process in pathlib.Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if os.readlink(process / "exe") == str(self.folder / "weft-bridge"):
                    found.add(int(process.name))
        return found

    def start(self, *command):
        """Runs it up to its pause, and gives its one driver's process too."""
        others = self.drivers()
        program = self.enterContext(subprocess.Popen(
            command, cwd=self.folder, env=self.session.environment, text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            start_new_session=True))
        self.assertEqual(program.stdout.readline(), "ready\n")
        driver, = self.drivers() - others
        return program, driver

    def assert_soon(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    def assert_all_fills(self, trace):
        text = subprocess.run([WEFT, "dump", trace], cwd=self.folder, text=True,
                              capture_output=True).stdout
        self.assertEqual(text.count("ResourceUpdateSubresourceUP"), 1000)

    def test_windows_knows_mapped_memory_and_vtables(self):
        self.play("pages")

    def test_more_textures_than_32_bits_can_address(self):
        self.play("many-textures")

    def test_an_upload_that_is_larger_than_the_channel(self):
        self.play("large-upload")

    def test_the_x87_control_word(self):
        self.play("x87")

    def test_two_processes_take_turns_at_a_texture(self):
        for kind in "global", "inherited", "named":
            with self.subTest(kind):
                self.play("share", "bridge.exe", kind)

    def test_each_trace_has_what_the_other_process_wrote(self):
        for scene in ["share", "bridge.exe", "named"], ["share-d3d9", "bridge.exe"]:
            with self.subTest(scene[0]):
                self.session.check(WEFT, "trace", "-o", f"{scene[0]}.trace", "--", "wine",
                                   "bridge.exe", *scene, cwd=self.folder)
                traces = list(self.folder.glob(f"{scene[0]}.*"))
                self.assertEqual(len(traces), 2)
                for trace in traces:
                    self.session.check(WEFT, "replay", trace)

    def test_two_processes_share_a_direct3d_9_surface(self):
        self.play("share-d3d9", "bridge.exe")

    def test_the_drivers_death_removes_the_device_and_a_new_one_works(self):
        program, driver = self.start("wine", "bridge.exe", "lose-driver")
        os.kill(driver, signal.SIGKILL)
        output, errors = program.communicate("\n", timeout=300)
        self.assertEqual(output, "done\n")
        self.assertIn("weft-bridge, the driver's process, has ended", errors)

    def test_a_dll_may_release_objects_while_the_process_exits(self):
        subprocess.run([f"{TARGETS[self.bits]}-gcc", "-shared", "-o", self.folder / "keeper.dll",
                        PROGRAM / "keeper.c"], check=True)
        for api in "d3d9", "d3d11":
            with self.subTest(api):
                self.play("exit", api)

    def test_loading_the_dlls_again_starts_no_other_driver(self):
        subprocess.run([f"{TARGETS[self.bits]}-gcc", "-o", self.folder / "reload.exe",
                        PROGRAM / "reload.c"], check=True)
        self.start("wine", "reload.exe")[0].communicate("\n", timeout=300)

    def test_a_killed_program_leaves_nothing(self):
        program, driver = self.start("wine", "bridge.exe", "die", "killed")
        held = descriptors(driver)
        self.assertIn("/memfd:weft-heap (deleted)", held)
        self.assertEqual([name for name in held if name.startswith(("socket:", "/dev/shm"))], [])

        os.killpg(program.pid, signal.SIGKILL)
        self.assert_soon(lambda: not is_running(driver))

    def test_a_trace_has_every_call_that_returned(self):
        with self.subTest("crashed"):
            self.session.run([WEFT, "trace", "-o", "crashed.trace", "--", "wine", "bridge.exe",
                              "die", "crashed"], cwd=self.folder)
            self.assert_all_fills("crashed.trace")

        with self.subTest("killed with its whole group"):
            program, driver = self.start(WEFT, "trace", "-o", "killed.trace", "--", "wine",
                                         "bridge.exe", "die", "killed")
            os.killpg(program.pid, signal.SIGKILL)
            self.assert_soon(lambda: not is_running(driver))
            self.assert_all_fills("killed.trace")


class Narrow(Wide):
    bits = 32

    def test_sharing_with_a_64_bit_program(self):
        self.build(self.folder / "wide", 64)
        subprocess.run([WEFT, "wine", "install", self.folder / "wide"], check=True,
                       env=self.session.environment, capture_output=True)
        self.play("share", "wide\\bridge.exe", "named")
        self.play("share-d3d9", "wide\\bridge.exe")
