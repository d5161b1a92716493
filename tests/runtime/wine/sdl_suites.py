# SPDX-License-Identifier: MIT
"""SDL 3's render tests, on its renderers for Direct3D 9 and 11."""

import dataclasses
import pathlib
import re
import subprocess

from debian_source import debian_source, digest
from wine_session import BUILD, TARGETS, cached
from wine_verdict import SDL

HERE = pathlib.Path(__file__).resolve().parent
OWN_SOURCES = (HERE / "sdl_main.c", HERE / "select.c")
LEFT_OUT = ("AUDIO", "CAMERA", "DIALOG", "GPU", "HAPTIC", "HIDAPI", "JOYSTICK", "OPENGL",
            "OPENGLES", "POWER", "RENDER_D3D12", "SENSOR", "SHARED", "VULKAN")
IMPORTS = ("dxguid", "gdi32", "imm32", "ole32", "oleaut32", "setupapi", "uuid", "version", "winmm")


def source():
    return debian_source("libsdl3", "3.2.10+ds",
                         "dede2b1f08d2a7c6c5ec558258de75c846c5e3ea5e5687f8b2f9d896c8467335")


def compile_shaders(folder):
    """Debian leaves out the bytecode, but not the fxc commands that make it."""
    folder.mkdir()
    for renderer in "direct3d", "direct3d11":
        script = source() / "src/render" / renderer / "compile_shaders.bat"
        for profile, header, name in re.findall(r"/T (\S+) /Fh (\S+) (\S+)", script.read_text()):
            subprocess.run([BUILD / "weft", "compile", script.with_name(name), "/T", profile,
                            "/Fh", folder / header], check=True)


def libraries(bits):
    def build(folder):
        work, shaders = folder.with_name("work"), folder.with_name("shaders")
        compile_shaders(shaders)
        for command in (
                ["-S", source(), "-B", work, "-GNinja", "-DCMAKE_SYSTEM_NAME=Windows",
                 f"-DCMAKE_C_COMPILER={TARGETS[bits]}-gcc", "-DCMAKE_BUILD_TYPE=None",
                 f"-DCMAKE_C_FLAGS=-I'{shaders}'", "-DSDL_STATIC=ON",
                 *(f"-DSDL_{name}=OFF" for name in LEFT_OUT)],
                ["--build", work]):
            subprocess.run(["cmake", *command], check=True, stdout=subprocess.DEVNULL)
        folder.mkdir()
        for library in work.glob("*.a"):
            library.rename(folder / library.name)

    return cached(f"{source().name}-{bits}", build)


@dataclasses.dataclass(frozen=True)
class Suite:
    name: str
    renderer: str
    needs_modes = False
    harness = SDL

    def functions(self):
        text = (source() / "test/testautomation_render.c").read_text()
        return re.findall(r'"(render_test\w+)", ".*", TEST_ENABLED', text)

    def programs(self, bits):
        def build(folder):
            folder.mkdir()
            subprocess.run(
                [f"{TARGETS[bits]}-gcc", "-o", folder / "sdl.exe", f"-I{source()}/include",
                 *OWN_SOURCES, *(source() / f"test/testautomation_{name}.c"
                                 for name in ("render", "images")),
                 f"-L{libraries(bits)}", "-lSDL3_test", "-lSDL3",
                 *(f"-l{name}" for name in IMPORTS)], check=True)

        key = digest(source().name, *(path.read_text() for path in OWN_SOURCES))
        return [cached(f"sdl-{bits}-{key}", build) / "sdl.exe"]

    def command(self, function):
        return (["./sdl.exe", "--seed", "WEFT", "--filter", function],
                {"SDL_RENDER_DRIVER": self.renderer, "WEFT_WINE_FUNCTION": function})


SDL_SUITES = (Suite("sdl_d3d9", "direct3d"), Suite("sdl_d3d11", "direct3d11"))
