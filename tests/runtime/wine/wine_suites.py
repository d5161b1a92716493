# SPDX-License-Identifier: MIT
"""Wine 8's Direct3D test programs, built so that each run takes one function."""

import dataclasses
import hashlib
import pathlib
import re
import subprocess

from wine_session import Unavailable, cached, private_apt

HERE = pathlib.Path(__file__).resolve().parent
ARCHIVE = "wine_8.0~repack.orig.tar.xz"
ARCHIVE_SHA256 = "537c6889647a528ee9092b109e65b0fde288ba55d535044907cf168ca6f6e745"

# A statement of START_TEST that runs or queues a function, which is its last word.
CALL = re.compile(r"^    (?=(?:(?:queue_\w+|run_on_d3d10)\([^;]*?(\w+)\)|(\w+)\(\));)", re.M)
NOT_TESTS = ("print_adapter_info", "run_queued_tests")


def fetch_source(folder):
    folder.mkdir()
    try:
        private_apt(folder, "deb-src", "bookworm", "source", "--download-only", "--tar-only",
                    "wine")
        archive = (folder / ARCHIVE).read_bytes()
    except (subprocess.CalledProcessError, FileNotFoundError) as error:
        raise Unavailable("Debian 12's source package of Wine cannot be downloaded") from error
    if hashlib.sha256(archive).hexdigest() != ARCHIVE_SHA256:
        raise RuntimeError(f"{ARCHIVE} has the wrong hash")
    wanted = {f"*/dlls/{suite.library}/tests" for suite in SUITES.values()}
    subprocess.run(["tar", "-xf", ARCHIVE, "--strip-components=1", "--wildcards", *wanted,
                    "*/include/wine/test.h", "*/include/wine/heap.h"], cwd=folder, check=True)
    for download in folder.glob("wine_*"):
        download.unlink()


@dataclasses.dataclass(frozen=True)
class Suite:
    name: str
    library: str
    imports: tuple
    target: int = 0  # functions with no failure
    options: tuple = ()
    needs_modes: bool = False

    def source(self):
        return cached("source", fetch_source) / "dlls" / self.library / "tests" / f"{self.name}.c"

    def guarded(self):
        """The source with a guard before each call, and the functions' names. No line moves."""
        names = []

        def guard(call):
            name = call[1] or call[2]
            if name in NOT_TESTS:
                return call[0]
            names.append(name)
            return f'    if (weft_selects("{name}")) '

        head, start, body = self.source().read_text().partition("\nSTART_TEST(")
        body = CALL.sub(guard, body).replace("run_on_d3d12(", "(void)(")
        return ("static int weft_selects(const char *); " + head + start + body
                + (HERE / "select.h").read_text()), list(dict.fromkeys(names))

    def functions(self):
        return self.guarded()[1]

    def program(self):
        text, folder = self.guarded()[0], self.source().parent

        def build(path):
            source = path.with_name(f"{self.name}.c")
            source.write_text(text)
            subprocess.run(
                ["winegcc-stable", "-b", "x86_64-w64-mingw32", "-mno-cygwin", "-mconsole", "-w",
                 "-DSTANDALONE", *self.options, f"-I{folder}", f"-I{folder.parents[2] / 'include'}",
                 "-o", path, source, *(f"-l{name}" for name in (*self.imports, "user32", "gdi32"))],
                check=True)

        return cached(f"{self.name}-{hashlib.sha256(text.encode()).hexdigest()[:8]}.exe", build)


# The last three targets are WineD3D's scores.
SUITES = {suite.name: suite for suite in (
    Suite("d3d10core", "d3d10core", ("d3d10", "dxgi"), target=100),
    Suite("d3d11", "d3d11", ("d3d11", "dxgi"), target=135),
    Suite("dxgi", "dxgi", ("d3d10_1", "dxgi"), options=("-DWIDL_C_INLINE_WRAPPERS",),
          needs_modes=True),
    Suite("visual", "d3d9", ("d3d9", "dxguid", "uuid"), target=122, needs_modes=True),
    Suite("stateblock", "d3d9", ("d3d9",), target=1),
    Suite("device", "d3d9", ("d3d9", "dxguid", "uuid"), target=89, needs_modes=True),
    Suite("d3d9ex", "d3d9", ("d3d9",), target=20, needs_modes=True,
          options=("-DCOBJMACROS", "-includewindows.h")),
)}
