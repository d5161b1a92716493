# SPDX-License-Identifier: MIT
"""The installed tree, after it has been moved to a path with a space in it."""

import os
import pathlib
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest

from installed import BUILD, SOURCE, build_with_pkg_config, check_cmake_package, check_commands, run

MESON = os.environ["WEFT_MESON"]


def setUpModule():
    global folder, tree, libdir, weft
    folder = pathlib.Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    run(MESON, "install", "-C", BUILD, "--no-rebuild", "--destdir", folder / "staged")
    tree = next(folder.glob("staged/**/bin/weft")).parents[1].rename(folder / "moved tree")
    libdir = next(tree.rglob("libweft.so")).parent
    weft = tree / "bin/weft"


class Files(unittest.TestCase):
    def test_nothing_lies_outside_the_prefix(self):
        self.assertEqual([path for path in folder.glob("staged/**/*") if not path.is_dir()], [])

    def test_every_file_is_under_wefts_name(self):
        names = [str(path.relative_to(tree)) for path in tree.rglob("*") if not path.is_dir()]
        self.assertEqual([name for name in names if "weft" not in name], [])

    def test_gl_is_in_a_folder_of_its_own(self):
        found = {path.parent for path in tree.rglob("*") if re.search("GL|gallium", path.name)}
        self.assertEqual(found, {libdir / "weft"})

    def test_the_library_is_versioned(self):
        self.assertRegex(run("readelf", "-d", libdir / "libweft.so"), r"soname: \[libweft.so.\d+\]")

    def test_nothing_leads_back_to_the_checkout(self):
        for path in [weft, *libdir.rglob("*.so*")]:
            for entry in re.findall(r"path: \[(.*)\]", run("readelf", "-d", path)):
                self.assertRegex(entry, r"^\$ORIGIN[^:]*(:\$ORIGIN[^:]*)*$")
        for path in tree.rglob("*"):
            self.assertTrue(path.resolve(strict=True).is_relative_to(tree))


class Use(unittest.TestCase):
    def test_commands(self):
        check_commands(self, weft, folder)

    def test_the_command_through_a_link(self):
        (folder / "link").symlink_to(weft)
        self.assertEqual(run(folder / "link", "run", "printenv", "LD_LIBRARY_PATH"),
                         f"{libdir}/weft/dxvk:{libdir}/weft\n")

    def test_the_manual_has_every_command_and_option(self):
        page = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=500n",
                               tree / "share/man/man1/weft.1"], capture_output=True, text=True)
        self.assertEqual((page.returncode, page.stderr), (0, ""))
        commands = self.complete("weft ")
        self.assertLessEqual({"demo", "run", "replay"}, commands)
        for command in commands - {"--help", "--version"}:
            self.assertIn(f"   weft {command}", page.stdout)
            for option in self.complete(f"weft {command} --") - {"--help"}:
                self.assertIn(option, page.stdout)

    def complete(self, line):
        words = [str(weft), *line.split(" ")[1:]]
        script = f"""
            . {shlex.quote(str(tree / "share/bash-completion/completions/weft"))}
            COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}
            _weft {shlex.join([words[0], words[-1], words[-2]])}
            echo "${{COMPREPLY[@]}}"
        """
        return set(run("bash", "-c", script).split())

    def test_completion(self):
        for line, expected in (("weft de", {"demo"}),
                               ("weft run --fi", {"--filter"}),
                               ("weft demo --display k", {"kms"}),
                               ("weft run --filter MAXIMUM_A", {"maximum_anisotropic"}),
                               ("weft run -- printen", {"printenv"})):
            self.assertEqual(self.complete(line), expected)


class Direct3D(unittest.TestCase):
    def build_and_run(self, compiler, source):
        build_with_pkg_config(libdir / "pkgconfig", SOURCE / source, folder / compiler,
                              *os.environ["LDFLAGS"].split(), f"-Wl,-rpath,{libdir}",
                              compiler=compiler)
        return run(folder / compiler, env={"DISPLAY": ""})

    def test_the_render_test(self):
        self.assertIn("ok - pixel 7", self.build_and_run("cc", "tools/examples/render_test.c"))

    def test_the_stand_ins_for_dxvk_native_find_the_runtime(self):
        script = "import ctypes; print(ctypes.CDLL('libdxvk_d3d9.so.0').Direct3DCreate9(32) != 0)"
        if os.environ["WEFT_INSTRUMENT"]:
            self.skipTest("Python is not linked with the sanitizer")
        self.assertEqual(run(weft, "run", "--", "/usr/bin/python3", "-c", script), "True\n")

    def test_both_apis_from_cpp(self):
        self.assertEqual(self.build_and_run("c++", "tests/install/direct3d.cpp"), "Weft Weft\n")

    def test_the_dlls_need_nothing_but_their_folder(self):
        if not (BUILD / "src/wine/weft-d3d-x86_64.dll").exists():
            self.skipTest("the DLLs are not built here")
        game = folder / "game"
        game.mkdir()
        run(weft, "wine", "install", game)
        self.assertEqual(set(re.findall(r"libweft\S* => (.*)/", run("ldd", game / "weft-bridge"))),
                         {str(game)})


class Example(unittest.TestCase):
    def check(self, system, configure):
        project = shutil.copytree(SOURCE / "tests/install" / system, folder / system)
        shutil.copy(SOURCE / "tools/examples/triangle.c", project / "client.c")
        run(*configure, cwd=project, env={"PKG_CONFIG_PATH": str(libdir / "pkgconfig")})
        run("ninja", "-C", project / "out")
        self.assertIn(str(tree), run("ldd", project / "out/client"))

        # The client also shows that the installed library finds its capture layer.
        run(weft, "trace", "-o", "client.trace", "--", "out/client", cwd=project)
        self.assertTrue(list(project.glob("*.png")))
        self.assertIn("Draw", run(weft, "dump", "client.trace", cwd=project))

    def test_meson(self):
        self.check("meson", [MESON, "setup", "out"])

    def test_cmake(self):
        self.check("cmake", ["cmake", "-G", "Ninja", "-B", "out"])

    def test_the_cmake_package(self):
        check_cmake_package(self, tree, folder)
