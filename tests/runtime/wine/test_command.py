# SPDX-License-Identifier: MIT
"""weft wine install and remove, which must never cost the user a file."""

import os
import pathlib
import resource
import signal
import struct
import subprocess
import tempfile
import unittest

WEFT = pathlib.Path(os.environ["WEFT_BUILD"], "weft")
DLLS = {"d3d9.dll", "d3d10core.dll", "d3d11.dll", "dxgi.dll"}


def program(machine):
    return b"MZ".ljust(0x3c, b"\0") + struct.pack("<I4sH", 0x40, b"PE", machine).ljust(100, b"\0")


class Command(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory(" my games")))

    def wine(self, action, status=0, folder=None, **options):
        result = subprocess.run([WEFT, "wine", action, folder or self.folder], text=True,
                                capture_output=True, timeout=120, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr

    def contents(self):
        return {path.name: path.read_bytes() if path.is_file() else None
                for path in self.folder.iterdir()}

    def refuses(self, cause, **options):
        before = self.contents()
        self.assertIn(cause, self.wine("install", 2, **options))
        self.assertEqual(self.contents(), before)

    def test_an_empty_folder_is_filled_and_emptied_as_often_as_asked(self):
        for _ in range(2):
            self.assertEqual(self.wine("install"), "")
            self.assertLess(DLLS, set(self.contents()))
        for _ in range(2):
            self.assertEqual(self.wine("remove"), "")
            self.assertEqual(self.contents(), {})

    def test_the_users_files_stay(self):
        files = {"game.exe": program(0x8664), "d3d8.dll": b"theirs", "notes.exe": b"MZ"}
        for name, data in files.items():
            (self.folder / name).write_bytes(data)
        self.assertEqual(self.wine("install") + self.wine("remove"), "")
        self.assertEqual(self.contents(), files)

    def test_a_file_in_the_way_stops_everything_and_is_not_removed(self):
        for name in ("d3d11.dll", "DXGI.DLL", "libweft.so.0", "weft-installed.txt"):
            (self.folder / name).write_text("theirs")
            self.refuses(f"{name} is not Weft's")
            self.wine("remove", 2 if name.endswith(".txt") else 0)
            self.assertEqual(self.contents(), {name: b"theirs"})
            (self.folder / name).unlink()

    def test_links_folders_and_pipes_are_in_the_way_too(self):
        for make in (lambda path: path.symlink_to("elsewhere"), os.mkfifo, os.mkdir):
            make(self.folder / "d3d9.dll")
            self.refuses("d3d9.dll is not Weft's")
            (os.rmdir if make is os.mkdir else os.unlink)(self.folder / "d3d9.dll")

    def test_a_dll_that_the_user_replaced_stays(self):
        self.wine("install")
        (self.folder / "dxgi.dll").write_text("theirs")
        (self.folder / "d3d9.dll").unlink()
        self.refuses("dxgi.dll is not Weft's")
        self.assertIn("dxgi.dll is not the file that was installed", self.wine("remove"))
        self.assertEqual(self.contents(), {"dxgi.dll": b"theirs"})

    def test_a_32_bit_program_is_named(self):
        (self.folder / "Old.EXE").write_bytes(program(0x14c))
        self.refuses("Old.EXE is a 32-bit program")
        (self.folder / "new.exe").write_bytes(program(0x8664))
        self.assertIn("Old.EXE is a 32-bit program", self.wine("install"))
        self.assertLess(DLLS, set(self.contents()))

    def test_a_failed_write_leaves_nothing(self):
        def limit():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100000, 100000))

        self.refuses("File too large", preexec_fn=limit)

    def test_mistakes(self):
        (self.folder / "game.exe").touch()
        self.refuses("name the program's folder", folder=self.folder / "game.exe")
        self.refuses("No such file", folder=self.folder / "missing")
        self.assertIn("install", self.wine("instal", 2))
