# SPDX-License-Identifier: MIT
"""Wine 10's test programs, built so that each run takes one function."""

import dataclasses
import functools
import pathlib
import re
import subprocess

from debian_source import debian_source, digest
from wine_session import TARGETS, cached, wine_root
from wine_verdict import WINE

SELECT = pathlib.Path(__file__).resolve().with_name("select.c")
LIBRARIES = {64: "usr/lib/x86_64-linux-gnu/wine/x86_64-windows",
             32: "usr/lib/i386-linux-gnu/wine/i386-windows"}
IMPORTS = ("dxguid", "uuid", "user32", "gdi32", "advapi32", "ole32", "winecrt0", "ucrtbase",
           "kernel32", "ntdll", "gcc")
DEFINES = ("STANDALONE", "_UCRT", "__WINESRC__", "__WINE_PE_BUILD")

# Wine's harness needs these, and does not include them all.
HEADERS = ("stdarg.h", "windef.h", "winbase.h", "wincon.h")

# A statement of START_TEST that runs or queues a function, which is its last word but "device".
CALL = re.compile(
    r"^    (?=(?:(?:queue_\w+|run_on_d3d10)\([^;]*?(\w+)\)|(\w+)\((?:device)?\));)", re.M)
NOT_TESTS = ("print_adapter_info", "run_queued_tests", "IDirect3DDevice9_Release")
DIRECT3D_12 = '    if (!(d3d12_module = LoadLibraryA("d3d12.dll")))'


def source():
    return debian_source("wine", "10.0~repack",
                         "e87ff2971c9b2e79fc63341f044d7513e66f3c3782b49609746428caa87c6ee6",
                         *sorted({f"*/dlls/{suite.library}/tests" for suite in WINE_SUITES}),
                         "*/include/wine")


@functools.cache
def guarded(path):
    """The source with a guard before each call, and the functions' names. No line moves."""
    names = []

    def guard(call):
        name = call[1] or call[2]
        if name in NOT_TESTS:
            return call[0]
        names.append(name)
        return f'    if (weft_selects("{name}")) '

    head, start, body = path.read_text().partition("\nSTART_TEST(")
    body = CALL.sub(guard, body).replace(DIRECT3D_12, "return;" + DIRECT3D_12)
    return "int weft_selects(const char *); " + head + start + body, list(dict.fromkeys(names))


def compile_program(bits, output, arguments):
    """As Wine builds its own: on its headers and its C library, in place of mingw-w64's."""
    root = wine_root("trixie")
    headers = root / "usr/include/wine/wine"
    subprocess.run(
        [f"{TARGETS[bits]}-gcc", "-o", output, "-w", "-fno-builtin", "-msse2", "-mfpmath=sse",
         *(f"-D{name}" for name in DEFINES), *(f"-include{name}" for name in HEADERS),
         f"-I{headers}/windows", f"-I{headers}/msvcrt", f"-I{source()}/include",
         "-nostdlib", f"-L{root / LIBRARIES[bits]}",
         "-Wl,--entry=" + ("_" if bits == 32 else "") + "mainCRTStartup", SELECT,
         "-Wl,--start-group", *arguments, *(f"-l{name}" for name in IMPORTS), "-Wl,--end-group"],
        check=True)


@dataclasses.dataclass(frozen=True)
class Suite:
    name: str
    library: str
    imports: tuple
    parts: tuple = ()  # the files, if there are several
    options: tuple = ()
    needs_modes: bool = False

    # A library over Direct3D is Wine's own, so what Wine has yet to do is excused there.
    platform: str = "windows"

    harness = WINE

    def files(self):
        return [source() / f"dlls/{self.library}/tests/{part}.c"
                for part in self.parts or [self.name]]

    def functions(self):
        return [name for path in self.files() for name in guarded(path)[1]]

    def program(self, path, bits):
        text = guarded(path)[0]

        def build(folder):
            inputs = [folder.with_name(path.name)]
            inputs[0].write_text(text)
            for script in path.parent.glob("*.rc"):
                inputs.append(folder.with_name(f"{script.stem}.o"))
                subprocess.run([f"{TARGETS[bits]}-windres", script.name, inputs[-1]],
                               cwd=path.parent, check=True)
            folder.mkdir()
            compile_program(bits, folder / f"{path.stem}.exe",
                            [*self.options, f"-I{path.parent}", *inputs,
                             *(f"-l{name}" for name in self.imports)])

        key = digest(text, SELECT.read_text(), *self.options, *self.imports)
        return cached(f"{path.stem}-{bits}-{key}", build) / f"{path.stem}.exe"

    def programs(self, bits):
        return [self.program(path, bits) for path in self.files()]

    def command(self, function):
        """Return the program with its arguments, and its variables."""
        part = next(path.stem for path in self.files() if function in guarded(path)[1])
        return ([f"./{part}.exe", part, "--single"],
                {"WINETEST_PLATFORM": self.platform, "WEFT_WINE_FUNCTION": function})


WINE_SUITES = (
    Suite("d3d10core", "d3d10core", ("d3d10", "dxgi")),
    Suite("d3d10_1", "d3d10_1", ("d3d10_1",)),
    Suite("d3d11", "d3d11", ("d3d11", "dxgi", "d3dcompiler")),
    Suite("dxgi", "dxgi", ("d3d10_1", "dxgi"), needs_modes=True),
    Suite("visual", "d3d9", ("d3d9",), needs_modes=True),
    Suite("stateblock", "d3d9", ("d3d9",)),
    Suite("device", "d3d9", ("d3d9",), needs_modes=True),
    Suite("d3d9ex", "d3d9", ("d3d9",), needs_modes=True),
    Suite("d2d1", "d2d1", ("d2d1", "d3d10_1", "d3d11", "dwrite", "d3dcompiler"), platform="wine"),
    Suite("d3dx9", "d3dx9_36", ("d3dx9", "d3d9"), platform="wine",
          parts=("core", "effect", "line", "mesh", "shader", "surface", "texture", "volume"),
          options=("-DD3DX_SDK_VERSION=36",)),
    Suite("d3dx10", "d3dx10_43", ("d3dx10",), platform="wine",
          options=("-DD3DX10_SDK_VERSION=43",)),
)
