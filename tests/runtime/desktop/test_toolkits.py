# SPDX-License-Identifier: MIT
"""Frames in the windows of SDL and GLFW, from programs built on Weft and on DXVK Native."""

import contextlib
import functools
import os
import pathlib
import platform
import shutil
import subprocess
import tempfile
import time
import unittest

import numpy as np
from client import BUILD, CFLAGS, LIBS, SOURCE, compile_client
from PIL import Image
from Xlib import X, display, ext
from xvfb import xvfb

ext.__extensions__.clear()

COLOURS = np.array([[0xff0000, 0x00ff00], [0x0000ff, 0x336699]])
SCREEN = (640, 480)
TRIPLE = f"{platform.machine()}-linux-gnu"
LIBRARIES = {"SDL2": "libSDL2-2.0.so.0", "SDL3": "libSDL3.so.0", "GLFW": "libglfw.so.3"}


def setUpModule():
    global folder, x_name
    folder = pathlib.Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    x_name = unittest.enterModuleContext(xvfb(screen="%dx%dx24" % SCREEN))


@functools.cache
def unpacked(name):
    result = subprocess.run([SOURCE / "ci/toolkits", name], capture_output=True, text=True)
    if result.returncode:
        raise unittest.SkipTest(f"cannot unpack {name}: {result.stderr.splitlines()[-1]}")
    return pathlib.Path(result.stdout.strip()) / "usr"


@functools.cache
def build(toolkit, dxvk=False, debian13=False, rpath=False):
    """The command that starts the program. Debian 13's libraries need its dynamic linker."""
    new = unpacked("debian13")
    program = folder / f"{toolkit}-{dxvk}-{debian13}-{rpath}"
    flags = [f"-D{toolkit}", f"-l:{LIBRARIES[toolkit]}", "-Wl,--allow-shlib-undefined",
             "-idirafter", new / "include", "-idirafter", new / "include" / TRIPLE,
             "-idirafter", new / "include/SDL2"]
    if debian13 or toolkit == "SDL3":
        libdir = new / "lib" / TRIPLE
        flags[1] = libdir / LIBRARIES[toolkit]
        flags += [f"-Wl,--disable-new-dtags,-rpath,{libdir}",
                  f"-Wl,--dynamic-linker={next(libdir.glob('ld-linux*'))}"]
    if dxvk:
        libdir = unpacked("dxvk") / "lib" / TRIPLE
        flags += [f"-I{unpacked('dxvk')}/include/dxvk", f"-L{libdir}", "-ldxvk_d3d9",
                  "-ldxvk_d3d11", "-ldxvk_dxgi"]
        if rpath:
            flags += [f"-Wl,--disable-new-dtags,-rpath,{libdir}"]
    else:
        flags += CFLAGS + LIBS
    compile_client("c++", pathlib.Path(__file__).with_name("quarters.cpp"), *flags, "-o", program)
    return (BUILD / "weft", "run", "--", program) if dxvk else (program,)


def environment(command, **changes):
    """There is no Vulkan driver, and only "weft run" can make up for that."""
    kept = {name: value for name, value in os.environ.items()
            if name not in ("DISPLAY", "WAYLAND_DISPLAY", "LD_LIBRARY_PATH")}
    plain = {} if "run" in command else {"NO_VULKAN_FLAG": "1"}
    return kept | plain | {"VK_ICD_FILENAMES": "none.json", "DXVK_WSI_DRIVER": "SDL2"} | changes


@contextlib.contextmanager
def running(command, arguments, **env):
    """Yield the line that the program prints when its frame is shown."""
    with subprocess.Popen([*command, *arguments.split()], env=environment(command, **env),
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().strip()
    assert process.returncode == 0, f"exit status {process.returncode}"


def quarters(width, height, colours=COLOURS):
    return colours.repeat(height // 2, 0).repeat(width // 2, 1)


class X11(unittest.TestCase):
    def check(self, command, arguments, buffer, window, colours=COLOURS):
        with running(command, arguments, DISPLAY=x_name) as line:
            self.assertEqual(line, "Weft %dx%d" % buffer)
            with contextlib.closing(display.Display(x_name)) as connection:
                shown, = [each for each in connection.screen().root.query_tree().children
                          if each.get_attributes().map_state == X.IsViewable]
                size = shown.get_geometry()
                data = shown.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xffffff).data
        self.assertEqual((size.width, size.height), window)
        picture = np.frombuffer(data, "<u4").reshape(size.height, size.width)
        np.testing.assert_array_equal(picture & 0xffffff, quarters(*window, colours))

    def check_both(self, command):
        for api in "d3d9", "d3d11":
            self.check(command, f"{api} 0 0", (200, 120), (200, 120))

    def test_sdl2(self):
        self.check_both(build("SDL2"))

    def test_sdl3(self):
        self.check_both(build("SDL3"))

    def test_glfw(self):
        self.check_both(build("GLFW"))

    def test_glfw_with_two_platforms(self):
        self.check_both(build("GLFW", debian13=True))

    def test_a_binary_for_dxvk_native_and_sdl2(self):
        self.check_both(build("SDL2", dxvk=True))

    def test_a_binary_for_dxvk_native_and_sdl3(self):
        self.check_both(build("SDL3", dxvk=True))

    def test_a_binary_for_dxvk_native_and_glfw(self):
        self.check_both(build("GLFW", dxvk=True))

    def test_a_binary_whose_rpath_leads_to_dxvk(self):
        self.check_both(build("SDL2", dxvk=True, rpath=True))

    def test_a_frame_of_another_size_is_stretched(self):
        self.check(build("SDL2"), "d3d11 50 40", (50, 40), (200, 120))
        self.check(build("SDL2"), "d3d9 600 300", (600, 300), (200, 120))

    def test_a_part_leaves_the_rest(self):
        self.check(build("SDL2"), "d3d9 0 0 part", (200, 120), (200, 120),
                   np.array([[0xff0000, 0x00ff00], [0x0000ff, 0xff0000]]))

    def test_the_swap_chain_resizes_the_window(self):
        for toolkit in LIBRARIES:
            self.check(build(toolkit), "d3d11 0 0 resize", (400, 240), (400, 240))

    def test_a_full_screen_and_back(self):
        self.check(build("GLFW"), "d3d11 0 0 cover", SCREEN, SCREEN)
        self.check(build("GLFW"), "d3d11 0 0 uncover", (200, 120), (200, 120))

    def test_sdl_is_asked_for_a_full_screen(self):
        """It leaves the window's size to a window manager, and there is none."""
        for action in "cover", "uncover":
            with running(build("SDL2"), f"d3d11 0 0 {action}", DISPLAY=x_name) as line:
                self.assertEqual(line.endswith("fullscreen"), action == "cover")

    def finish(self, toolkit, arguments):
        command = build(toolkit)
        return subprocess.run([*command, *arguments.split()], input="", capture_output=True,
                              text=True, env=environment(command, DISPLAY=x_name))

    def test_any_other_handle_is_no_window(self):
        for toolkit in LIBRARIES:
            for handle in "number", "stranger":
                result = self.finish(toolkit, f"d3d11 30 20 {handle}")
                self.assertEqual((result.returncode, result.stdout), (0, "Weft 30x20\n"))
                self.assertNotIn("weft:", result.stderr)

    def test_no_size_and_no_window_gets_a_message(self):
        for api, status, output in ("d3d9", 1, ""), ("d3d11", 0, "Weft 8x8\n"):
            result = self.finish("SDL2", f"{api} 0 0 number")
            self.assertEqual((result.returncode, result.stdout), (status, output))
            self.assertRegex(result.stderr, "weft: Create.*no window to take it from")


class NoDisplay(unittest.TestCase):
    def test_frames_reach_sdls_own_surface(self):
        for toolkit in "SDL2", "SDL3":
            with running(build(toolkit), "d3d11 0 0 surface", SDL_VIDEODRIVER="dummy") as line:
                self.assertEqual(line, "Weft 200x120 ff0000 00ff00 0000ff 336699")

    def test_the_runtime_needs_none_of_these_libraries(self):
        needed = subprocess.check_output(["ldd", BUILD / "src/runtime/libweft-d3d.so"], text=True)
        self.assertNotRegex(needed, "SDL|glfw|wayland|libX11")


@unittest.skipUnless(shutil.which("weston"), "weston is not installed")
class Wayland(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.env = {"XDG_RUNTIME_DIR": str(cls.home), "WAYLAND_DISPLAY": "test",
                   "XDG_SESSION_TYPE": "wayland", "XDG_PICTURES_DIR": str(cls.home)}
        # On X11 it has a seat, which GLFW cannot do without.
        weston = cls.enterClassContext(subprocess.Popen(
            ["weston", "--backend=x11-backend.so", "--use-pixman", "--socket=test", "--debug",
             "--no-config", "--shell=kiosk-shell.so", "--width=%d" % SCREEN[0],
             "--height=%d" % SCREEN[1]],
            env=os.environ | cls.env | {"DISPLAY": x_name}, stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL))
        cls.addClassCleanup(weston.terminate)
        while not (cls.home / "test").exists():
            assert weston.poll() is None, "weston did not start"
            time.sleep(0.05)

    def check(self, command):
        """The shell makes each window cover the screen, if the toolkit lets it."""
        with running(command, "d3d11 0 0", **self.env) as line:
            subprocess.run(["weston-screenshooter"], env=os.environ | self.env, cwd=self.home,
                           check=True, timeout=60)
        path, = self.home.glob("*.png")
        with Image.open(path) as image:
            screen = np.asarray(image.convert("RGB")) @ [1 << 16, 1 << 8, 1]
        path.unlink()

        width, height = map(int, line.removeprefix("Weft ").split("x"))
        self.assertIn((width, height), [SCREEN, (200, 120)])
        top, left = np.argwhere(screen == COLOURS[0, 0])[0]
        np.testing.assert_array_equal(screen[top:top + height, left:left + width],
                                      quarters(width, height))

    def test_sdl2(self):
        self.check(build("SDL2", dxvk=True))

    def test_sdl3(self):
        self.check(build("SDL3"))

    def test_glfw(self):
        self.check(build("GLFW", debian13=True))
