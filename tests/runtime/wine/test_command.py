# SPDX-License-Identifier: MIT
"""weft wine install and remove, which must never cost the user a file."""

import hashlib
import os
import pathlib
import resource
import signal
import struct
import subprocess
import tempfile
import unittest

from wine_rig import WEFT, snapshot

DLLS = {"d3d9.dll", "d3d10core.dll", "d3d11.dll", "dxgi.dll", "dxgidebug.dll"}


X86, X64, ARM64 = 0x14c, 0x8664, 0xaa64

USER_REG = r"""WINE REGISTRY Version 2

[Software\\Wine\\DllOverrides] 1700000000
#time=1da1747c66d0000
"*d3d9"="builtin"
"D3D11"=""
"xinput1_3"="native,builtin"

[Software\\Wine\\Fonts] 1700000000
"dxgi"="not an override"
"""


def program(machine, clr_flags=None, mark=b""):
    """The headers of a PE file, with one section, which holds .NET's header if there are flags."""
    optional = struct.pack("<H90xI112x2I8x", 0x10b, 16, 0x2008, 0 if clr_flags is None else 72)
    headers = (struct.pack("<2s58xI64s4s2H12x2H", b"MZ", 0x80, mark, b"PE", machine, 1, 224, 0)
               + optional + struct.pack("<8s4I16x", b".text", 512, 0x2000, 512, 512))
    return headers.ljust(512, b"\0") + struct.pack("<24xI", clr_flags or 0)


def limit_file_size():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100000, 100000))


class Case(unittest.TestCase):
    option = ()

    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory(" my games")))

    def wine(self, action, status=0, folder=None, more=(), **options):
        result = subprocess.run([WEFT, "wine", action, *self.option, folder or self.folder, *more],
                                env=os.environ | {"WINE": "false"}, text=True, capture_output=True,
                                timeout=120, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr

    def contents(self):
        return {str(name): data for name, data in snapshot(self.folder).items()}

    def refuses(self, cause, **options):
        before = self.contents()
        self.assertIn(cause, self.wine("install", 2, **options))
        self.assertEqual(self.contents(), before)


class Folder(Case):
    def installed_bits(self):
        data = (self.folder / "weft-d3d.dll").read_bytes()
        machine, = struct.unpack_from("<H", data, struct.unpack_from("<I", data, 0x3c)[0] + 4)
        return {X86: 32, X64: 64}[machine]

    def test_an_empty_folder_is_filled_and_emptied_as_often_as_asked(self):
        for _ in range(2):
            self.assertEqual(self.wine("install"), "")
            self.assertLess(DLLS, set(self.contents()))
        for _ in range(2):
            self.assertEqual(self.wine("remove"), "")
            self.assertEqual(self.contents(), {})

    def test_the_users_files_stay(self):
        files = {"game.exe": program(X64), "d3d8.dll": b"theirs", "notes.exe": b"MZ"}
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

    def test_the_programs_decide_the_width(self):
        # .NET's flags: any CPU, x86, any but 32 bits preferred, and mixed with native code.
        for image, bits in ((program(X86), 32), (program(X64), 64), (program(X86, 1), 64),
                            (program(X86, 3), 32), (program(X86, 0x20003), 32),
                            (program(X86, 0), 32), (program(X86, 1)[:400], 32)):
            (self.folder / "Game.EXE").write_bytes(image)
            self.assertRegex(self.wine("install"), "bypass.*--prefix.*run" if bits == 32 else "^$")
            self.assertEqual(self.installed_bits(), bits)

    def test_a_program_that_is_left_out_is_named(self):
        (self.folder / "arm.exe").write_bytes(program(ARM64))
        self.refuses("arm.exe is another processor's program")
        (self.folder / "old.exe").write_bytes(program(X86))
        (self.folder / "new.exe").write_bytes(program(X64))
        self.assertRegex(self.wine("install"), "(?s)old.exe is a 32-bit program.*arm.exe")
        self.assertEqual(self.installed_bits(), 64)
        self.assertIn("new.exe is a 64-bit program", self.wine("install", more=["--bits", "32"]))
        self.assertEqual(self.installed_bits(), 32)

    def test_the_first_releases_files_are_replaced_or_removed(self):
        for upgrade in True, False:
            receipt = "# 'weft wine remove' takes these files away, unless they have changed.\n"
            for name in (*DLLS, "libweft.so.0", "libweft-capture.so", "libweft-d3d.so.0"):
                (self.folder / name).write_text("old")
                receipt += f"{hashlib.sha1(b'old').hexdigest()}  {name}\n"
            (self.folder / "weft-installed.txt").write_text(receipt)
            if upgrade:
                self.assertEqual(self.wine("install"), "")
                self.assertNotIn(b"old", self.contents().values())
            self.assertEqual(self.wine("remove"), "")
            self.assertEqual(self.contents(), {})

    def test_a_failed_write_leaves_nothing(self):
        self.refuses("File too large", preexec_fn=limit_file_size)

    def test_mistakes(self):
        (self.folder / "game.exe").touch()
        self.refuses("name the program's folder", folder=self.folder / "game.exe")
        self.refuses("No such file", folder=self.folder / "missing")
        self.refuses("name either", more=["--prefix", self.folder])
        self.refuses("32", more=["--bits", "16"])
        self.assertIn("install", self.wine("instal", 2))


class Prefix(Case):
    """On the files of a prefix alone, which need no Wine."""

    option = ("--prefix",)

    def setUp(self):
        super().setUp()
        self.system = self.folder / "drive_c/windows/system32"
        self.system.mkdir(parents=True)
        self.registry = self.folder / "user.reg"
        self.registry.write_text(USER_REG)
        (self.system / "kernel32.dll").write_bytes(program(X64))
        (self.system / "d3d9.dll").write_bytes(program(X64, mark=b"Wine builtin DLL"))
        (self.system / "d3d11.dll").write_text("the user's own")
        (self.folder / "shared.dll").write_text("Wine's own copy")
        (self.system / "dxgi.dll").symlink_to(self.folder / "shared.dll")
        self.before = self.contents()

    def test_everything_comes_back(self):
        for _ in range(2):
            self.assertEqual(self.wine("install"), "")
            self.assertEqual(self.registry.read_text().count('="native"\n'), 10)
            self.assertTrue((self.system / "../syswow64/d3d9.dll").exists())
        for _ in range(2):
            self.assertEqual(self.wine("remove"), "")
            self.assertEqual(self.contents(), self.before)

    def test_a_32_bit_prefix_has_its_dlls_in_system32(self):
        (self.system / "kernel32.dll").write_bytes(program(X86))
        self.wine("install")
        self.assertIn(b"PE\0\0\x4c\x01", (self.system / "weft-d3d.dll").read_bytes()[:512])
        self.assertFalse((self.system / "../syswow64").exists())

    def test_what_the_user_changed_since_stays(self):
        self.wine("install")
        self.registry.write_text(self.registry.read_text().replace('"d3d9"="native"', '"d3d9"=""'))
        for name in "d3d9.dll", "d3d11.dll":
            (self.system / name).write_text("newer")
        self.refuses("d3d11.dll is not Weft's")
        self.assertIn("d3d9.dll is not the file that was installed", self.wine("remove"))
        self.assertEqual(self.registry.read_text().replace('"d3d9"=""\n', ""), USER_REG)
        self.assertEqual({path.name: path.read_text() for path in self.system.glob("d3d*")},
                         {"d3d9.dll": "newer", "d3d11.dll": "newer",
                          "d3d11.dll.before-weft": "the user's own"})

    def test_a_programs_own_override_is_named(self):
        self.registry.write_text(USER_REG + "\n[Software\\\\Wine\\\\AppDefaults\\\\old.exe"
                                 '\\\\DllOverrides] 1\n"d3d9"="builtin"\n')
        self.assertIn("old.exe has its own override for d3d9", self.wine("install"))

    def test_a_failed_write_leaves_nothing(self):
        self.refuses("File too large", preexec_fn=limit_file_size)

    def test_a_kill_at_any_rename_loses_nothing(self):
        if subprocess.run("strace -o/dev/null true", shell=True).returncode:
            self.skipTest("strace cannot run here")
        for action in "install", "remove":
            for count in range(1, 100):
                if action == "remove":
                    self.wine("install")
                status = subprocess.run(
                    ["strace", "-o/dev/null", "-e", f"inject=/^rename:signal=KILL:when={count}",
                     WEFT, "wine", action, "--prefix", self.folder], capture_output=True,
                    env=os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}).returncode
                if count % 2:
                    self.wine("install")
                self.wine("remove")
                self.assertEqual(self.contents(), self.before, f"{action}, rename {count}")
                if status == 0:
                    break
            self.assertIn(count, range(4, 99))

    def test_mistakes(self):
        self.refuses("not a Wine prefix", folder=self.system)
        self.refuses("No such file", folder=self.folder / "missing")
        self.refuses("--bits is for a folder", more=["--bits", "32"])
        (self.system / "D3D10Core.dll").touch()
        self.refuses("D3D10Core.dll is not Weft's")
