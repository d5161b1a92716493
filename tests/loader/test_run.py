# SPDX-License-Identifier: MIT
"""The run command: its environment, its exit status and its refusals."""

import glob
import pathlib
import re
import shutil
import signal
import subprocess
import tempfile
import unittest

from gl_support import BUILD, STOCK, WEFT, output_of, weft_run

WFLINFO = ("wflinfo", "--platform", "surfaceless_egl", "--api", "gl")

# Draws the red, green, blue and white texels across the window, with nearest filtering.
SHADER_TEST = """[require]
GLSL >= 1.10
SIZE 64 64
[vertex shader]
varying vec2 place;
void main() { gl_Position = gl_Vertex; place = gl_Vertex.xy * 0.5 + 0.5; }
[fragment shader]
uniform sampler2D image;
varying vec2 place;
void main() { gl_FragColor = texture2D(image, place); }
[test]
texture rgbw 0 (2, 2)
draw rect -1 -1 2 2
"""


def renderer(*command, **kwargs):
    return re.search("renderer string: (.*)", output_of(*command, *WFLINFO, **kwargs))[1]


class Process(unittest.TestCase):
    def test_exit_status(self):
        for status in (0, 1, 42):
            self.assertEqual(weft_run("sh", "-c", f"exit {status}").returncode, status)

    def test_death_by_signal(self):
        self.assertEqual(weft_run("sh", "-c", "kill -USR1 $$").returncode, -signal.SIGUSR1)

    def test_a_signal_reaches_the_program(self):
        script = "trap 'exit 7' TERM; echo ready; while :; do sleep 0.1; done"
        with subprocess.Popen([WEFT, "run", "--", "sh", "-c", script],
                              stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            process.terminate()
            self.assertEqual(process.wait(60), 7)

    def test_arguments_and_input_are_untouched(self):
        output = output_of("sh", "-c", 'cat; printf "[%s]" "$@"', "sh", "--filter", "a b", "",
                           input="text")
        self.assertEqual(output, "text[--filter][a b][]")

    def test_options_end_at_the_program(self):
        output = subprocess.check_output([WEFT, "run", "echo", "--filter", "x"], text=True)
        self.assertEqual(output, "--filter x\n")

    def test_the_library_path_is_kept_and_gains_no_empty_entry(self):
        folders = [(BUILD / name).resolve() for name in ("src/runtime/dxvk", "src/loader")]
        folder = ":".join(str(path) for path in folders if path.exists())
        for before, after in (("", f"{folder}"), ("/a:/b", f"{folder}:/a:/b")):
            output = output_of("printenv", "LD_LIBRARY_PATH", env={"LD_LIBRARY_PATH": before})
            self.assertEqual(output, after + "\n")

    def test_usage_errors(self):
        for result, words in ((weft_run(), "PROGRAM"),
                              (weft_run("./no-such-program"), "no-such-program"),
                              (weft_run("true", options=["--filter", "anisotropc"]), "anisotropc")):
            self.assertEqual(result.returncode, 2)
            self.assertIn(words, result.stderr)


class Driver(unittest.TestCase):
    def test_weft_without_a_display(self):
        self.assertRegex(renderer(env={"DISPLAY": ""}), "^weft")

    def test_stock_llvmpipe_from_the_same_build(self):
        self.assertRegex(renderer(*STOCK), r"^llvmpipe \(LLVM 19")

    def test_the_callers_choice_of_driver_does_not_leak_in(self):
        env = {"GALLIUM_DRIVER": "softpipe", "MESA_LOADER_DRIVER_OVERRIDE": "zink",
               "__EGL_VENDOR_LIBRARY_FILENAMES": "missing.json"}
        self.assertRegex(renderer(env=env), "^weft")
        self.assertIn("GALLIUM_DRIVER=softpipe", weft_run("true", env=env).stderr)

    def test_an_unknown_driver_is_named(self):
        result = weft_run("env", "GALLIUM_DRIVER=softpipe", *WFLINFO)
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("'softpipe'", result.stderr)

    def test_a_program_that_reaches_the_systems_mesa_gets_no_context(self):
        result = weft_run("env", "-u", "LD_LIBRARY_PATH", "-u", "__EGL_VENDOR_LIBRARY_FILENAMES",
                          *WFLINFO)
        self.assertNotEqual(result.returncode, 0)
        self.assertNotIn("renderer", result.stdout)


class BrokenTree(unittest.TestCase):
    def setUp(self):
        self.tree = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory())) / "a tree"
        self.loader = self.tree / "src/loader"
        self.loader.mkdir(parents=True)
        shutil.copy(WEFT, self.tree)
        (self.tree / "src/runtime").symlink_to(BUILD / "src/runtime")
        for path in [*BUILD.glob("src/libweft*.so*"), *BUILD.glob("src/loader/*")]:
            if path.is_file():
                (self.tree / path.relative_to(BUILD)).symlink_to(path)

    def assert_refuses(self, words):
        result = weft_run("echo", "ran", weft=self.tree / "weft")
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        self.assertIn(words, result.stderr)

    def test_the_whole_copy_works(self):
        self.assertRegex(renderer(weft=self.tree / "weft"), "^weft")

    def test_a_copy_that_was_made_without_gl_says_so(self):
        shutil.rmtree(self.loader)
        (self.loader / "dxvk").mkdir(parents=True)
        result = weft_run("echo", "ran", weft=self.tree / "weft")
        self.assertEqual((result.returncode, result.stdout), (0, "ran\n"))
        self.assertIn("Direct3D programs only", result.stderr)
        self.assertNotEqual(weft_run(*WFLINFO, weft=self.tree / "weft").returncode, 0)

    def test_each_missing_file_is_named(self):
        for name in ("egl_vendor.json", "libGLX_weft.so.0", "libEGL_weft.so.0",
                     "libgallium_weft.so"):
            (self.loader / name).unlink()
            self.assert_refuses(name)
        shutil.rmtree(self.loader)
        self.assert_refuses("src/loader")

    def test_a_library_that_was_cut_short(self):
        library = self.loader / "libgallium_weft.so"
        start = library.read_bytes()[:100000]
        library.unlink()
        library.write_bytes(start)
        self.assert_refuses(library.name)


class Sampling(unittest.TestCase):
    def draws(self, probe, *command, **kwargs):
        runner, = glob.glob("/usr/lib/*/piglit/bin/shader_runner")
        with tempfile.NamedTemporaryFile("w", suffix=".shader_test") as script:
            print(SHADER_TEST + probe, file=script, flush=True)
            self.result = weft_run("env", "PIGLIT_PLATFORM=surfaceless_egl", *command, runner,
                                   script.name, "-auto", "-fbo", **kwargs)
        self.assertIn('"result": "pass"', self.result.stdout, self.result.stderr)

    def test_the_programs_own_filter_runs_on_our_sampler(self):
        self.draws("probe rgb 24 8 1 0 0", env={"WEFT_DEBUG": "samplers"})
        self.assertEqual(set(self.result.stderr.splitlines()), {"weft: sampler: ours"})

    # Pixel 24 is 24.5 / 32 - 0.5 = 0.266 of the way from the red texel to the green one.
    def test_filter_option(self):
        self.draws("probe rgb 24 8 0.734 0.266 0", options=["--filter", "min-mag-mip-linear"])

    def test_direct3d_9_filter_option(self):
        self.draws("probe rgb 24 8 0.734 0.266 0", options=["--mag", "LINEAR"])

    # Pixel 8 is 0.234 of the way out to the border.
    def test_several_options(self):
        self.draws("probe rgb 8 8 0.766 0 0.234",
                   options=["--filter=MIN_MAG_MIP_LINEAR", "--address-u=border",
                            "--border=0,0,1,1"])

    def test_options_add_to_the_variable(self):
        self.draws("probe rgb 8 8 0.766 0.234 0", options=["--mag", "linear"],
                   env={"WEFT_SAMPLER": "address-u=wrap"})

    def test_stock_llvmpipe_ignores_the_options(self):
        self.draws("probe rgb 24 8 1 0 0", *STOCK, options=["--mag", "linear"])
