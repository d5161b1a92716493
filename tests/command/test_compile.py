# SPDX-License-Identifier: MIT
"""weft compile. Places in messages are counted in the sources below."""

import os
import re
import struct
import subprocess

from command import BUILD, CommandCase

FLAT = b"float4 colour;\nfloat4 main() : SV_Target\n{\n    return colour;\n}\n"


class Case(CommandCase):
    def write(self, name, data):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        return super().write(name, data)

    def read(self, name):
        return (self.folder / name).read_bytes()


class Compiling(Case):
    def setUp(self):
        super().setUp()
        if not (BUILD / "src/hlsl/vkd3d/libvkd3d-shader.so.1").exists():
            self.skipTest("this build has no HLSL compiler")

    def compile(self, source, *options):
        result = self.weft("compile", self.write("in.hlsl", source), "/T", "ps_4_0", "/Fo", "out",
                           *options)
        self.assertEqual(result.stdout + result.stderr, "")
        return self.read("out")

    def errors(self, source, *options):
        """Also checks that the old output stays."""
        self.write("out", b"precious")
        result = self.weft("compile", self.write("in.hlsl", source), "/Tps_4_0", "/Fo", "out",
                           *options, status=2)
        self.assertEqual(self.read("out"), b"precious")
        return result.stderr


class Options(Compiling):
    def test_every_spelling(self):
        source = b"float4 paint() : SV_Target { return VALUE + ONE; }"
        code = self.compile(source, "/E", "paint", "/D", "VALUE=2.5", "/D", "ONE")
        self.assertIn(struct.pack("<f", 3.5), code)
        for words in (f"-Tps_4_0 -Epaint -DVALUE=2.5 -DONE -Fo2 {self.folder}/in.hlsl",
                      f"/nologo /t PS_4_0 /e paint in.hlsl /O3 /Zi /DONE /DVALUE=1 /DVALUE=2.5 "
                      f"/Fo{self.folder}/2",
                      "/tps_4_0 /epaint /DONE /DVALUE=2.5 /Ni /Lx /FO2 in.hlsl",
                      "/T:ps_4_0 /E:paint /D:ONE /D VALUE=2.5 -o 2 -- IN.HLSL"):
            self.write("2", b"")
            self.weft("compile", *words.split())
            self.assertEqual(self.read("2"), code, words)

    def test_each_kind_of_profile(self):
        vertex = b"float4 main(float4 p : POSITION) : SV_Position { return p; }"
        for profile, source, start in (
                ("vs_1_1", vertex, b"\1\1\xfe\xff"), ("ps_2_0", FLAT, b"\0\2\xff\xff"),
                ("ps_3_0", FLAT, b"\0\3\xff\xff"), ("vs_4_0_level_9_1", vertex, b"DXBC"),
                ("ps_4_0_level_9_3", FLAT, b"DXBC"), ("ps_5_0", FLAT, b"DXBC"),
                ("cs_5_0", b"[numthreads(2, 1, 1)] void main() {}", b"DXBC")):
            self.assertTrue(self.compile(source, "/T", profile).startswith(start), profile)

    def test_listing_and_header_lead_back_to_the_code(self):
        code = self.compile(FLAT, "/Fc", "out.asm", "/Fh", "out.h")
        self.assertEqual(self.weft("compile", "in.hlsl", "/Tps_4_0").stdout.encode(),
                         self.read("out.asm"))
        self.assertIn(b"mov o0.xyzw, cb0[0].xyzw", self.read("out.asm"))
        array = re.search(rb"const BYTE g_main\[\] =\s*\{(.*)\}", self.read("out.h"), re.S)[1]
        self.assertEqual(bytes(map(int, re.findall(rb"\d+", array))), code)
        self.weft("asm", "out.h", "-o", "again")
        self.assertEqual(self.read("again"), code)

    def test_the_name_of_the_array(self):
        for options, name in ((["/Vn", "blur"], b"blur"), (["/Tps_2_0"], b"g_ps20_main")):
            self.compile(FLAT, "/Fh", "out.h", *options)
            self.assertIn(b"const BYTE " + name + b"[]", self.read("out.h"))

    def test_flags(self):
        matrix = b"float4x4 m; float4 main() : SV_Target { return m[1]; }"
        self.assertEqual(self.compile(matrix), self.compile(matrix, "/Zpc"))
        self.compile(matrix, "/Zpr", "/Fc", "rows.asm")
        self.assertIn(b"mov o0.xyzw, cb0[1].xyzw", self.read("rows.asm"))

        old = b"float4 main() : COLOR { return 1; }"
        self.assertIn("error", self.errors(old))
        self.compile(old, "/Gec")
        self.assertIn(b"colour", self.compile(FLAT))
        self.assertNotIn(b"colour", self.compile(FLAT, "/Qstrip_reflect"))

    def test_warnings(self):
        source = b"float4 main() : SV_Target {\n\tfloat2 a = float4(1, 2, 3, 4); return a.xyxy; }"
        self.assertRegex(self.errors(source, "/WX"), r"in.hlsl:2:9: warning W\d+: .*\n.*as errors")
        result = self.weft("compile", "in.hlsl", "/Tps_4_0", "/Fo", "out", "/Fe", "log")
        self.assertIn("warning", result.stderr)
        self.assertEqual(self.read("log").decode(), result.stderr)

    def test_a_pragma_disables_a_warning(self):
        source = (b"float4 v; [strange] float4 main() : SV_Target\n"
                  b"{ float2 w = v; return w.xyxy / 0.0; }")
        self.compile(b"#pragma warning (disable : 3554 3206; disable:4008)\n" + source, "/WX")
        for other in (b"#pragma warning(disable : 3554 4008; default : 3206)\n",
                      b"#pragma warning(disable:3554 4008)\n#if 0\n#pragma warning(disable:3206)\n"
                      b"#endif\n"):
            self.assertEqual(re.findall(r"W\d+", self.errors(other + source, "/WX")), ["W5300"])

    def test_one_output_that_fails_leaves_the_others(self):
        for header in "absent/out.h", "/dev/full":
            self.assertIn(header, self.errors(FLAT, "/Fh", header))
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"in.hlsl", "out"})

    def test_preprocessing(self):
        self.weft("compile", self.write("in.hlsl", b"#if N > 1\nN N\n#endif\n"), "/DN=7", "/P", "o")
        self.assertEqual(self.read("o").split(), [b"7", b"7"])


class Sources(Compiling):
    def test_as_windows_saves_it(self):
        source = b"// caf\xc3\xa9\n#define SAME(x) \\\n (x)\n"
        source += FLAT.replace(b"return colour", b"return SAME(colour)")
        crlf = source.replace(b"\n", b"\r\n")
        for saved in (crlf, b"\xef\xbb\xbf" + crlf, crlf.decode().encode("utf-16"), crlf + b"\x1a",
                      source.replace(b"\n", b"\r"), crlf.decode().encode("cp1252"), source + b"\0"):
            self.assertEqual(self.compile(saved), self.compile(FLAT), saved)
        self.assertIn("UTF-16", self.errors(source.decode().encode("utf-16-le")))

    def test_includes(self):
        self.write("Shared/Inner/Colour.HLSLI",
                   b"\xef\xbb\xbf#pragma once\r\n#include <last.h>\r\n")
        self.write("Shared/Outer.h", b'#include "inner\\colour.hlsli"\n')
        self.write("Other Place/last.h", b"float4 colour;")
        source = (b'#include "shared\\outer.h"\n#include "SHARED\\\\inner/colour.hlsli"\n' +
                  FLAT.partition(b"\n")[2])
        self.assertEqual(self.compile(source, "/I", ".\\other place"), self.compile(FLAT))
        self.assertRegex(self.errors(source), r"colour.hlsli:2:1: error")

    def test_the_nearest_file_wins(self):
        self.write("a.h", b"#define N 2.5\n")
        self.write("far/a.h", b"#define N 3.5\n")
        for line, value in (b'#include "a.h"', 2.5), (b"#include <a.h>", 3.5):
            code = self.compile(line + b"\nfloat4 main() : SV_Target { return N; }", "/Ifar")
            self.assertIn(struct.pack("<f", value), code)

    def test_bad_includes(self):
        self.write("twin.h", b"")
        self.write("Twin.h", b"")
        self.assertIn("differ only in letter case", self.errors(b'#include "TWIN.H"\n' + FLAT))
        self.assertIn("gone.h is not beside in.hlsl", self.errors(b'#include "gone.h"\n' + FLAT))
        self.assertIn("include itself", self.errors(b'#include "in.hlsl"\n' * 2))


class Messages(Compiling):
    def test_places(self):
        self.write("Sub/k.h", b"/* 2\r\n lines */\r\n  float   k(float a) { return   a+one; }\r\n")
        source = (b'#define MORE(x) (x + 1)\n#define JOIN(a, b) a##b\n#define HIDDEN four\n'
                  b'#include "sub\\k.h"\n#pragma pack_matrix(row_major)\nstatic float xy = 3;\n'
                  b"#if 0\n  skipped(\n#endif\n"
                  b"float4 main() : SV_Target {\n"
                  b"\t\tfloat   x = MORE(2) +/* note */ two;\n"
                  b"    x = MORE(x *\n"
                  b"            three);\n"
                  b"    return JOIN(x, y) +\n  HIDDEN;\n}\n")
        places = re.findall(r'^(\S+): error E\d+: Identifier "(\w+)"', self.errors(source), re.M)
        self.assertEqual(places, [("Sub/k.h:3:35", "one"), ("in.hlsl:11:35", "two"),
                                  ("in.hlsl:13:13", "three"), ("in.hlsl:15:3", "four")])

    def test_the_preprocessors_places(self):
        self.assertRegex(self.errors(b"// a\n\n  #error stop\n"), r"\Ain.hlsl:3:3: error .*stop")

    def test_a_missing_entry_point_and_profile(self):
        self.assertIn('"other"', self.errors(FLAT, "/E", "other"))
        self.assertIn("did you mean 'ps_4_0'", self.errors(FLAT, "/T", "ps_40"))
        self.assertIn("Direct3D 12", self.errors(FLAT, "/T", "ps_6_0"))


class WithoutTheCompiler(Case):
    def library(self, version, code):
        """A stand-in for vkd3d-shader, which gives the same bytecode for any source."""
        text = f"""
            struct code {{ const void *data; unsigned long size; }};
            static const unsigned tokens[] = {{{code}}};
            void vkd3d_shader_get_version(unsigned *a, unsigned *b) {{ *a = {version}; *b = 1; }}
            int vkd3d_shader_compile(void *info, struct code *out, char **messages)
            {{ *out = (struct code){{tokens, sizeof(tokens)}}; return 0; }}
            int vkd3d_shader_preprocess(void) {{ return -1; }}
            void vkd3d_shader_free_shader_code(void) {{}}
            void vkd3d_shader_free_messages(void) {{}}
        """
        subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", self.folder / "lib.so"],
                       input=text, text=True, check=True)
        return self.folder / "lib.so"

    def compile_with(self, library, *options, status=2):
        return self.weft("compile", self.write("in.hlsl", FLAT), "/Fo", "out", *options,
                         status=status, env={**os.environ, "WEFT_VKD3D": str(library)}).stderr

    def test_wrong_bytecode_is_reported(self):
        # "mov oC0, v0", and "mov o0, r0", with nothing declared.
        for profile, code in (("ps_2_0", "0xffff0200, 0x02000001, 0x800f0800, 0x90e40000, 0xffff"),
                              ("ps_4_0", "0x40, 7, 0x05000036, 0x001020f2, 0, 0x00100e46, 0")):
            library = self.library(2, code)
            self.assertRegex(self.compile_with(library, "/T", profile),
                             f"in.hlsl: error: .* for main is not valid {profile}: .*mov")
            self.assertFalse((self.folder / "out").exists())
        self.compile_with(library, "/T", profile, "/Vd", status=0)

    def test_an_old_or_missing_library(self):
        self.assertRegex(self.compile_with(self.library(1, "0"), "/Tps_4_0"),
                         "needs vkd3d-shader 2.1 or later.* is version 1.1")
        self.assertIn("needs vkd3d-shader 2.1", self.compile_with("/no/such.so", "/Tps_4_0"))

    def test_bad_command_lines(self):
        self.write("in.hlsl", FLAT)
        for cause, words in (("source file is missing", "/T ps_4_0"),
                             ("name the profile", "in.hlsl"),
                             ("/T needs a value", "in.hlsl /T"),
                             ("unknown option '-x'", "in.hlsl -x"),
                             ("unknown option or file '/no/a.fx'", "/no/a.fx /Tps_4_0"),
                             ("cannot read /tmp/no/a.fx", "/tmp/no/a.fx /Tps_4_0"),
                             ("not both", "in.hlsl b.hlsl"),
                             ("/D needs a name", "in.hlsl /D =1"),
                             ("exclude", "in.hlsl /Tps_4_0 /Zpr /Zpc"),
                             ("two outputs", "in.hlsl /Tps_4_0 /Fo a /Fc a"),
                             ("the input itself", "in.hlsl /Tps_4_0 /Fh IN.hlsl")):
            self.refuses(cause, "compile", *words.split())
        self.assertEqual(self.read("in.hlsl"), FLAT)
