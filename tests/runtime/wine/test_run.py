# SPDX-License-Identifier: MIT
"""weft wine run, as a job with no prefix and no display uses it."""

import os
import pathlib
import shutil
import signal
import subprocess
import time

from wine_rig import WEFT, WineCase, on_weft, snapshot
from wine_session import BUILD, copy_prefix

UNSET = ("DISPLAY", "WINEPREFIX", "XDG_CACHE_HOME", "LD_LIBRARY_PATH", "LANG", "LC_ALL", "LC_CTYPE")


class Case(WineCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.home = cls.work / "home"
        cls.home.mkdir()
        cls.environment = {name: value for name, value in os.environ.items() if name not in UNSET}
        cls.environment |= cls.wine.environment | {"HOME": str(cls.home), "TMPDIR": str(cls.work)}

    def start(self, *words, program=None, cwd=None, **variables):
        return self.enterContext(subprocess.Popen(
            [WEFT, "wine", "run", program or self.program, *words],
            cwd=cwd or self.program.parent, env=self.environment | variables, text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE))

    def finish(self, run, status=0):
        output, errors = run.communicate(timeout=1200)
        self.assertEqual(run.returncode, status, errors)
        return output.splitlines(), errors

    def leftovers(self):
        def is_ours(process):
            try:
                return f"HOME={self.home}\0".encode() in (process / "environ").read_bytes()
            except OSError:
                return False

        for _ in range(300):
            found = list(filter(is_ours, pathlib.Path("/proc").glob("[0-9]*")))
            if not found:
                break
            time.sleep(0.1)
        return found


class OwnPrefix(Case):
    def test_first_runs_at_once_share_one_prefix_and_nothing_else(self):
        folder = snapshot(self.program.parent)
        first, second, idle = (self.start("window", "flag", "read", "window", "exit", "7"),
                               self.start("window", "path", "echo", "--help a b"), self.start())
        self.assertEqual(self.finish(second), (["window: 1", *on_weft("path")], "[--help a b]\n"))
        self.assertIn("reached Weft", self.finish(idle, 2)[1])
        self.assertEqual(self.finish(first, 7), (["window: 1", *on_weft("flag"), "window: 1"], ""))

        self.assertEqual(len(list(self.home.glob(".cache/weft/wine/prefix*"))), 1)
        self.assertFalse((self.home / ".wine").exists())
        self.assertEqual(snapshot(self.program.parent), folder)
        self.assertEqual(self.leftovers(), [])

    def test_what_is_missing_is_named(self):
        self.assertIn("No such file", self.finish(self.start(program="./gone.exe"), 2)[1])
        self.assertIn("Wine is needed", self.finish(self.start(WINE="no-such-wine"), 2)[1])
        self.assertIn("XDG_CACHE_HOME", self.finish(self.start(HOME="/dev/null"), 2)[1])


class OverPrefix(Case):
    """The user's prefix spares making one."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.prefix = cls.work / "prefix"
        copy_prefix(cls.wine, cls.prefix, os.symlink)
        cls.environment["WINEPREFIX"] = str(cls.prefix)


class Wide(OverPrefix):
    def test_the_prefix_gains_only_what_the_program_writes(self):
        before = snapshot(self.prefix)
        run = self.start("flag", "write", r"C:\out.txt", WINEDLLOVERRIDES="d3d9,dxgi=b")
        self.assertEqual(self.finish(run), (on_weft("flag"), ""))
        self.assertEqual(snapshot(self.prefix), before | {pathlib.Path("drive_c/out.txt"): b""})

    def test_the_debug_layer_reaches_the_debugger_the_queue_and_standard_error(self):
        (message, stored), errors = self.finish(self.start("mistakes"))
        self.assertIn("#341: DEVICE_DRAW_VERTEX_SHADER_NOT_SET]", message)
        self.assertEqual(stored, "stored: 1")
        self.assertIn(message, errors)
        self.assertIn("LIVE_DEVICE]", errors)

    def test_a_launchers_child_counts(self):
        self.assertEqual(self.finish(self.start("launch"))[0], on_weft("name"))

    def test_dlls_of_the_other_width_in_the_folder_do_no_harm(self):
        def change(*words):
            subprocess.run([WEFT, "wine", *words, self.program.parent], env=self.environment,
                           check=True, capture_output=True)

        change("install", "--bits=32" if self.bits == 64 else "--bits=64")
        self.addCleanup(change, "remove")
        self.assertEqual(self.finish(self.start("name"))[0], on_weft("name"))


class Narrow(Wide):
    bits = 32


class Files(OverPrefix):
    def test_two_runs_fill_one_new_folder_and_leave_weft_whole(self):
        first, second = (self.start("folder", r"C:\out", "write", rf"C:\out\{name}", "write",
                                    r"C:\windows\system32\d3d10core.dll", "name", "read")
                         for name in "ab")
        for run in first, second:
            self.assertEqual(run.stdout.readline().strip(), on_weft("name")[0])
        self.assertEqual([self.finish(run)[1] for run in (first, second)], ["", ""])
        self.assertEqual(sorted(os.listdir(self.prefix / "drive_c/out")), ["a", "b"])
        sizes_B = [dll.stat().st_size for dll in BUILD.glob("src/wine/**/d3d10core*.dll")]
        self.assertGreater(min(sizes_B), 0)

    def test_a_program_of_the_prefix_stays_on_its_drive(self):
        folder = self.prefix / "drive_c/my game"
        folder.mkdir()
        shutil.copy(self.program, folder)
        run = self.start("places", "name", program="loader.exe", cwd=folder)
        self.assertEqual(self.finish(run)[0], [r"C:\my game\loader.exe", r"C:\my game",
                                               "C:\\weft-temp\\", *on_weft("name")])


class Endings(OverPrefix):
    def test_a_crash_waits_for_no_click(self):
        self.assertEqual(self.finish(self.start("name", "crash"), 5)[0], on_weft("name"))

    def test_nothing_outlives_a_run_that_is_stopped(self):
        for number, status in (signal.SIGTERM, 143), (signal.SIGKILL, -signal.SIGKILL):
            run = self.start("name", "window", *["sleep"] * 999)
            self.assertIn("window: 1\n", run.stdout)
            run.send_signal(number)
            self.finish(run, status)
            self.assertEqual(self.leftovers(), [])
