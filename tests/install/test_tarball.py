# SPDX-License-Identifier: MIT
"""The archive, unpacked into a root that has nothing else but glibc 2.34."""

import pathlib
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import unittest

from installed import BUILD, SOURCE, build_with_pkg_config, check_cmake_package, check_demo, run

sys.path.append(str(SOURCE / "tests/runtime/wine"))
from wine_session import TARGETS, Unavailable, Wine  # noqa: E402


def setUpModule():
    global folder, root, tree, libdir, archive
    folder = pathlib.Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    archive = pathlib.Path(run(SOURCE / "tools/package/tarball", folder).splitlines()[-1])
    root = folder / "root"
    (root / "any place").mkdir(parents=True)
    run("tar", "-xf", archive, "-C", root / "any place")
    tree = root / "any place/weft"
    libdir = next(tree.rglob("libweft.so")).parent


def build(source, *options):
    return build_with_pkg_config(tree / "lib/pkgconfig", source, root / source.stem, *options)


class Contents(unittest.TestCase):
    def test_size(self):
        self.assertLessEqual(archive.stat().st_size, 60_000_000)

    def test_licences(self):
        names = " ".join(path.name for path in (tree / "licenses").rglob("*"))
        for name in ("weft", "mesa", "llvm", "vkd3d", "mingw", "directx", "png", "zlib", "zstd",
                     "json-c", "xcb", "drm", "stdc++", "Apache-2.0", "LGPL-2.1"):
            self.assertIn(name, names)
        self.assertIn("LESSER", (libdir / "weft/hlsl/LICENSE").read_text())

    def test_only_our_own_names_are_exported(self):
        def exports(path):
            return set(re.findall(r" [^A] (\S+)", run("nm", "-D", "--defined-only", path)))

        self.assertNotIn("LLVM", run("nm", "-D", tree / "bin/weft"))
        for name in "libweft.so", "libweft-capture.so", "libweft-d3d.so":
            self.assertEqual(exports(libdir / name), exports(next(BUILD.glob(f"src/**/{name}"))))
            self.assertNotRegex(run("nm", "-D", libdir / name), r"LLVM|llvm| nir_| util_| lp_")


class OnThisMachine(unittest.TestCase):
    def test_a_program_with_its_own_llvm(self):
        """It is first in the order of lookup, and ends the program if Weft calls it."""
        (folder / "llvm.c").write_text("".join(
            f"void {name}(void) {{ __builtin_trap(); }}\n"
            for name in ("LLVMContextCreate", "LLVMModuleCreateWithNameInContext",
                         "LLVMLinkInMCJIT", "_ZN4llvm3sys14getHostCPUNameEv", "nir_shader_create")))
        program = build(tree / "tools/examples/hlsl_test.c", folder / "llvm.c", "-rdynamic",
                        "-Wl,--no-as-needed", "-l:libLLVM-19.so")
        self.assertIn("ok - pixel 7", run(program, env={"WEFT_DEBUG": "compile",
                                                        "MESA_SHADER_CACHE_DISABLE": "true"}))

    def test_the_job_of_the_manual(self):
        job = re.search(r"```sh\n(.*?)```", (tree / "docs/ci.md").read_text(), re.S)[1]
        example = (tree / "tools/examples/hlsl_test.c").read_text()
        for source, status in (example, 0), (example.replace("30, 90", "31, 90"), 1):
            work = folder / f"job-{status}"
            work.mkdir()
            (work / archive.name).symlink_to(archive)
            (work / "test.c").write_text(source)
            result = subprocess.run(["env", "-u", "LD_LIBRARY_PATH", "sh", "-c", job], cwd=work,
                                    capture_output=True, text=True)
            self.assertEqual(result.returncode, status, result.stderr)
            self.assertEqual(len(list(work.glob("artifacts/*"))), status)
        run(tree / "bin/weft", "replay", "artifacts/test.trace", "-o", "frame.png", cwd=work)

    def test_cmake(self):
        check_cmake_package(self, tree, folder)

    def test_run_says_that_there_is_no_gl(self):
        result = subprocess.run([tree / "bin/weft", "run", "true"], capture_output=True, text=True)
        self.assertIn("GL", result.stderr)

    def test_the_dlls_of_both_widths(self):
        for bits, target in TARGETS.items():
            try:
                wine = Wine("host", bits)
            except Unavailable as reason:
                self.skipTest(str(reason))
            program = folder / f"{target}.exe"
            run(f"{target}-gcc", tree / "tools/examples/hlsl_test.c", "-o", program, "-ld3d11",
                "-ld3dcompiler")
            output = run(tree / "bin/weft", "wine", "run", program,
                         env={**wine.environment, "XDG_CACHE_HOME": str(folder / f"cache-{bits}")})
            self.assertIn("ok - pixel 7", output)


class InTheBareRoot(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        """The dynamic linker needs /proc, to learn where a program lies."""
        cls.enter = ["unshare", "--map-root-user", "--pid", "--fork", "--mount-proc"]
        if platform.machine() != "x86_64" or not shutil.which("micromamba"):
            raise unittest.SkipTest("glibc 2.34 comes from conda-forge, by micromamba, for x86-64")
        if subprocess.run([*cls.enter, "true"], capture_output=True).returncode:
            raise unittest.SkipTest("this machine does not let unshare make a root")

        run("micromamba", "create", "--yes", "--root-prefix", SOURCE / ".deps/conda", "--prefix",
            folder / "glibc", "--override-channels", "--channel", "conda-forge", "--no-deps",
            "sysroot_linux-64=2.34")
        for name in "lib64", "proc":
            (root / name).mkdir()
        for name in "ld-linux-x86-64.so.2", "libc.so.6", "libm.so.6":
            shutil.copy(next(folder.glob(f"glibc/*/sysroot/lib64/{name}")), root / "lib64")

    def inside(self, program, *arguments):
        return run(*self.enter, f"--root={root}", "--wd=/", f"/{program.relative_to(root)}",
                   *arguments, env={"MESA_SHADER_CACHE_DIR": "/cache", "WEFT_DEBUG": "compile"})

    def test_it_is_that_glibc(self):
        self.assertIn("version 2.34", self.inside(root / "lib64/libc.so.6"))

    def test_the_gallery(self):
        self.inside(tree / "bin/weft", "demo", "-o", "gallery.png")
        check_demo(self, tree / "bin/weft", folder)
        self.assertEqual((root / "gallery.png").read_bytes(), (folder / "ours.png").read_bytes())

    def test_the_example_and_its_trace(self):
        build(tree / "tools/examples/hlsl_test.c", f"-Wl,-rpath,/{libdir.relative_to(root)}")
        output = self.inside(tree / "bin/weft", "trace", "-o", "test.trace", "--", "/hlsl_test")
        self.assertEqual(re.findall(r"^ok - pixel \d is (\d+)", output, re.M),
                         "0 0 30 90 150 210 240 240".split())
        self.inside(tree / "bin/weft", "replay", "test.trace")
