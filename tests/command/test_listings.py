# SPDX-License-Identifier: MIT
"""What Microsoft's compiler writes around a shader, and the names that its bytecode carries."""

import struct

import dxbc
from command import CommandCase

PLAIN = "ps_4_0\ndcl_output o0.xyzw\nmov o0.xyzw, l(0.333333,0,0,1.000000)\nret \n"
MODEL_2 = "ps_2_0\ndef c0, 1, 0.5, 0, 1\nmov oC0, c0\n"
LEVEL_9 = """//
// Constant buffer to DX9 shader constant mappings:
//
// Target Reg Buffer  Source Reg Component
// ---------- ------- ---------- ---------
// i1         cb2              3         1
//
// Target Reg Buffer  Start Reg # of Regs        Data Conversion
// ---------- ------- --------- --------- ----------------------
// c1         cb2             3         4  ( FLT,BOOL, INT,UINT)
//
// Sampler/Resource to DX9 shader sampler mappings:
//
// Target Sampler Source Sampler  Source Resource
// -------------- --------------- ----------------
// s1             s2              t3
//
// Runtime generated constant mappings:
//
// Target Reg                               Constant Description
// ---------- --------------------------------------------------
// c5                              Vertex Shader position offset
//
// Level9 shader bytecode:
//
""" + MODEL_2 + "\n// approximately 1 instruction slot used\n"


def header(listing, code):
    return f"#if 0\n{listing}#endif\n\nconst BYTE g_main[] =\n{{\n" + \
           ", \n".join(map(str, code)) + "\n};\n"


class ShaderCase(CommandCase):
    def assemble(self, text, *options, encoding="utf-8"):
        return self.weft("asm", "-", "-o", "-", *options, input=text.encode(encoding),
                         text=False).stdout


class Listings(ShaderCase):
    def test_numbers_offsets_and_source_lines(self):
        for text in PLAIN, MODEL_2:
            for label in "{0:4}: ", "0x{0:08X}: ", "{0:4}  0x{0:08X}: ", '#line 7 "C:\\a.fx"\n':
                lines = [label.format(12 * i) + line for i, line in enumerate(text.splitlines())]
                self.assertEqual(self.assemble("\r\n".join(lines)), self.assemble(text))

    def test_utf16(self):
        for encoding in "utf-16-le", "utf-16-be":
            self.assertEqual(self.assemble("\ufeff// größe\r\n" + PLAIN, encoding=encoding),
                             self.assemble(PLAIN))
        self.refuses_to_write("byte 2 is not valid UTF-16", "asm", self.write("a", b"\xff\xfep"))

    def test_level_9(self):
        program = self.assemble(MODEL_2)
        tables = struct.pack("<10H4B4H4B4H2H", 1, 40, 1, 52, 0, 60, 1, 36, 1, 60, 3, 2, 1, 0,
                             2, 3, 4, 1, 0, 1, 2, 3, 2, 3, 1, 1, 0, 5)
        for xna in "", "// XNA shader bytecode:\n//\nps_2_0\nmov oC0, c1\n":
            chunks = dxbc.chunks(self.assemble(LEVEL_9 + xna + PLAIN))
            self.assertEqual(chunks[b"SHDR"], self.assemble(PLAIN, "--tokens"))
            self.assertEqual(chunks[b"Aon9"], struct.pack("<4I", 64 + len(program), 0xffff0200,
                                                          len(program), 64) + tables + program)

    def test_debug_messages_and_hexadecimal_doubles(self):
        for line, tokens in [
            (r'errorf "a\n"b" // c", r1.y',
             struct.pack("<9I12s", 0x2035, 12, 0x200103, 1, 10, 1, 2, 0x10001a, 1, b'a\n"b" // c')),
            ("dmov r0.xy, d(0x00000000, 0x3fe00000, 0x00000001, 0x00000000)",
             struct.pack("<4I2d", 0x080000c7, 0x100032, 0, 0x5002, 0.5, 5e-324)),
            ("dcl_resource_buffer (double,<continued>,<unused>,<unused>) t0",
             struct.pack("<4I", 0x04000858, 0x107000, 0, 0x9987)),
        ]:
            self.assertEqual(self.assemble("ps_5_0\n" + line, "--tokens")[8:], tokens)

    def test_effects(self):
        constants = "dcl_immediateConstantBuffer { { 1, 2, 3, 4}\n}\n"
        first = "Texture2D plasma;\ntechnique10 T\n{\npass P\n{\nVertexShader = NULL;\n" \
                f"PixelShader = asm {{\n// }}\n{PLAIN}{constants}\n}};\n"
        second = f"pixelshader = \nasm {{\npreshader\nmul c0, c1, (2)\n{MODEL_2}}};\n}}\n}}\n"
        self.assertEqual(self.assemble(first), self.assemble(PLAIN + constants))
        self.assertEqual(self.assemble(first + second, "--shader", 2), self.assemble(MODEL_2))
        file = self.write("a", (first + second.replace("mov", "mvo")).encode())
        self.refuses_to_write("holds 2 shaders; choose one", "asm", file)
        self.refuses_to_write("no shader 3", "asm", file, "--shader", 3)
        self.refuses_to_write("line 23, column 1", "asm", file, "--shader", 2)


class Headers(ShaderCase):
    def test_the_bytes_give_what_the_listing_rounds(self):
        exact = PLAIN.replace("0.333333,0,", "0x3eaaaaab,0x00ff0000,")
        listing = PLAIN.replace(",0,0", ",0.000000,0")
        code = dxbc.container({**dxbc.chunks(self.assemble(exact)), b"STAT": bytes(8)})
        self.assertEqual(self.assemble(header(listing, code)), code)
        self.assertEqual(self.assemble(header(listing, code), "--tokens"),
                         self.assemble(exact, "--tokens"))
        self.assertEqual(self.assemble(header("", code).split("#endif")[1]), code)

        for edited in PLAIN, listing.replace("333333", "333335"), listing.replace("mov", "mov_sat"):
            self.assertEqual(self.assemble(header(edited, code)), self.assemble(edited))

    def test_an_edited_signature_counts(self):
        code = self.assemble(PLAIN)
        listing = self.weft("disasm", self.write("a", code)).stdout.replace("SV_T", "SV_t")
        self.assertIn(b"SV_target", self.assemble(header(listing, code)))

    def test_a_constant_table_is_kept(self):
        code = self.assemble(MODEL_2.replace("\n", "\ncomment 1, 2\n", 1))
        self.assertEqual(self.assemble(header(MODEL_2, code)), code)

    def test_several_in_one_file(self):
        text = header(PLAIN, b"cut") + header(MODEL_2, b"")
        self.assertEqual(self.assemble(text, "--shader", 1), self.assemble(PLAIN))
        self.assertEqual(self.assemble(text, "--shader", 2), self.assemble(MODEL_2))
        self.refuses_to_write("not a shader", "asm", self.write("a", header("", b"none").encode()))


class Table:
    """Records that point to one another, after a header that is written last."""

    def __init__(self):
        self.data = bytearray(28)

    def add(self, layout, *values):
        packed = struct.pack(layout, *[self.add(f"{len(value) + 4 & ~3}s", value.encode())
                                       if isinstance(value, str) else value for value in values])
        self.data += packed
        return len(self.data) - len(packed)

    def finish(self, *words):
        return struct.pack("<7I", *words) + self.data[28:]


class Names(ShaderCase):
    def listing(self, code):
        text = self.weft("disasm", self.write("a", code)).stdout
        return text, [" ".join(line.split()) for line in text.splitlines()]

    def with_definitions(self, table):
        return dxbc.container({b"RDEF": table, **dxbc.chunks(self.assemble(PLAIN))})

    def test_resource_definitions(self):
        for major, variable_tail, type_tail in (4, "4x", ""), (5, "20x", "20x"):
            table = Table()
            matrix = table.add("<6HI" + type_tail, 3, 3, 4, 3, 2, 0, 0)
            vector = table.add("<6HI" + type_tail, 1, 19, 1, 2, 0, 0, 0)
            light = table.add("<6HI" + type_tail, 5, 0, 1, 2, 0, 1,
                              table.add("<3I", "kind", vector, 4))
            variables = table.add("<" + ("5I" + variable_tail) * 2, "bones", 0, 96, 2, matrix,
                                  "sun", 96, 12, 0, light)
            block = table.add("<6I", "Scene", 2, variables, 112, 0, 0)
            bindings = table.add("<24I", "shadow", 3, 0, 0, 0, 1, 1, 2, "maps", 2, 5, 5, 0, 3, 2,
                                 12, "Scene", 0, 0, 0, 0, 7, 1, 0)
            text, lines = self.listing(self.with_definitions(
                table.finish(1, block, 3, bindings, 0xffff0000 | major << 8, 0, 0)))
            for line in ["cbuffer Scene", "float4x3 bones[2]; // Offset: 0 Size: 96",
                         "uint2 kind; // Offset: 100", "} sun; // Offset: 96 Size: 12 [unused]",
                         "shadow sampler_c NA NA s1 1", "maps texture float4 2darray t3 2",
                         "Scene cbuffer NA NA cb7 1"]:
                self.assertIn("// " + line, lines)
            self.assertEqual(self.assemble(text), self.assemble(PLAIN))

    def test_constant_table(self):
        table = Table()
        constants = table.add("<" + "I4H2I" * 2,
                              "tint", 2, 4, 1, 0, table.add("<6HI", 1, 3, 1, 4, 1, 0, 0), 0,
                              "brick", 3, 2, 1, 0, table.add("<6HI", 4, 12, 1, 1, 1, 0, 0), 0)
        comment = b"CTAB" + table.finish(28, 0, 0xffff0200, 2, constants, 0, 0)
        plain = self.assemble(MODEL_2)
        code = plain[:4] + struct.pack("<2I2H", 0x1fffe, 0, 0xfffe, len(comment) // 4) + \
            comment + plain[4:]
        text, lines = self.listing(code)
        for line in "float4 tint;", "sampler2D brick;", "tint c4 1", "brick s2 1":
            self.assertIn("// " + line, lines)
        self.assertEqual(self.assemble(text), code)

    def test_damaged_names_leave_the_code_listed(self):
        for cause, name, member_count, block_count in [
            ("nest more than 32 deep", "a", 1, 1), ("the byte 0x0a", "a\nret", 0, 1),
            ("more than 1024 bytes", "a" * 1025, 0, 1), ("outside the table", "a", 0, 1 << 31),
        ]:
            table = Table()
            text = table.add("<I", name) - (len(name) + 4 & ~3)
            start = len(table.data)
            table.add("<6H4I", 5, 0, 1, 1, 0, member_count, start + 16, text, start, 0)
            block = table.add("<6I", text, 1, table.add("<6I", text, 0, 4, 2, start, 0), 16, 0, 0)
            listing, _ = self.listing(self.with_definitions(
                table.finish(block_count, block, 0, 0, 0xffff0400, 0, 0)))
            self.assertIn(cause, listing)
            self.assertEqual(self.assemble(listing), self.assemble(PLAIN))
