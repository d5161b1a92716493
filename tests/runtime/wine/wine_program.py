# SPDX-License-Identifier: MIT
"""Builds the Windows program in program/, which the tests and the race with the peers both run."""

import pathlib
import subprocess

from wine_session import BUILD, TARGETS

PROGRAM = pathlib.Path(__file__).resolve().parent / "program"
APIS = ("d3d11", "d3d9")

PIXEL_2 = "ps_2_0\ndcl t0.xy\ndcl_2d s0\n"
PIXEL_4 = """ps_4_0
    dcl_sampler s0, mode_default
    dcl_resource_texture2d (float,float,float,float) t0
    {}
    dcl_input_ps linear v1.xy
    dcl_output o0.xyzw
    """

SHADERS = {
    "vertex_2": "vs_2_0\ndcl_position v0\ndcl_texcoord v1\nmov oPos, v0\nmov oT0.xy, v1",
    "fill_2": PIXEL_2 + "texld r0, t0, s0\nmov oC0, r0",
    "scene_2": PIXEL_2 + """dcl_2d s1
        texld r0, t0, s0
        texld r1, t0, s1
        mul r0, r0, r1
        mov oC0, r0""",
    "vertex_4": """vs_4_0
        dcl_input v0.xyzw
        dcl_input v1.xy
        dcl_output_siv o0.xyzw, position
        dcl_output o1.xy
        mov o0.xyzw, v0.xyzw
        mov o1.xy, v1.xyxx
        ret""",
    "fill_4": PIXEL_4.format("") + "sample o0.xyzw, v1.xyxx, t0.xyzw, s0\nret",
    "scene_4": PIXEL_4.format("dcl_resource_texture2d (float,float,float,float) t1") + """
        dcl_temps 2
        sample r0.xyzw, v1.xyxx, t0.xyzw, s0
        sample r1.xyzw, v1.xyxx, t1.xyzw, s0
        mul o0.xyzw, r0.xyzw, r1.xyzw
        ret""",
}


def build_program(folder, bits):
    """Leaves API.exe for each API. They get the least stack that Wine gives any program."""
    for api in APIS:
        subprocess.run([f"{TARGETS[bits]}-gcc", "-O2", "-Wall", "-Werror", "-Wl,--stack,1048576",
                        "-o", folder / f"{api}.exe", PROGRAM / "main.c", PROGRAM / f"{api}.c",
                        f"-l{api}", "-ldxguid", "-static", "-lpthread"], check=True)
    for name, text in SHADERS.items():
        subprocess.run([BUILD / "weft", "asm", "-", "-o", folder / name], input=text, text=True,
                       check=True)
