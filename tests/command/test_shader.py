# SPDX-License-Identifier: MIT
"""weft asm and weft disasm. Expected tokens come from the documented token formats."""

import struct

from command import CommandCase

MODEL_4 = b"ps_4_0\ndcl_output o0.xyzw\nmov o0.xyzw, l(1.0, 0.5, 0.0, 1.0)\nret\n"
MODEL_3 = b"ps_3_0\ndef c0, 1, 0.5, 0, 1\nmov oC0, c0\n"


class Shaders(CommandCase):
    def assemble(self, text, *options):
        self.weft("asm", self.write("in.asm", text), "-o", "out.bin", *options)
        return (self.folder / "out.bin").read_bytes()

    def test_tokens_and_container(self):
        tokens = self.assemble(MODEL_4, "--tokens")
        self.assertEqual(tokens, struct.pack("<9I4fI", 0x40, 14, 0x03000065, 0x001020f2, 0,
                                             0x08000036, 0x001020f2, 0, 0x4002, 1, 0.5, 0, 1,
                                             0x0100003e))
        container = self.assemble(MODEL_4)
        self.assertTrue(container.startswith(b"DXBC"))
        self.assertIn(tokens, container)

    def test_direct3d_9_tokens(self):
        self.assertEqual(self.assemble(MODEL_3),
                         struct.pack("<3I4f4I", 0xffff0300, 0x05000051, 0xa00f0000, 1, 0.5, 0, 1,
                                     0x02000001, 0x800f0800, 0xa0e40000, 0xffff))

    def test_round_trip(self):
        for text in MODEL_4, MODEL_3:
            code = self.assemble(text)
            self.assertEqual(self.assemble(self.weft("disasm", "out.bin").stdout.encode()), code)

    def test_pipes(self):
        code = self.weft("asm", "-", "-o", "-", input=MODEL_4, text=False).stdout
        listing = self.weft("disasm", "-", input=code, text=False).stdout
        self.assertIn(b"dcl_output o0.xyzw", listing)

    def test_text_as_editors_save_it(self):
        for text in MODEL_4, MODEL_3:
            code = self.assemble(text)
            for variant in (b"\xef\xbb\xbf" + text, text.replace(b"\n", b"\r\n"), text.upper(),
                            text.replace(b" ", b"\t"), text.replace(b"\n", b" \t \n"),
                            text.rstrip(), text.replace(b"\n", " // größe\r".encode())):
                self.assertEqual(self.assemble(variant), code)

    def test_accented_names(self):
        self.weft("asm", self.write("ombre légère.asm", MODEL_4), "-o", "größe.bin")
        self.assertEqual((self.folder / "größe.bin").read_bytes(), self.assemble(MODEL_4))
        self.refuses("légère.asm: ", "disasm", "ombre légère.asm")

    def test_mistakes(self):
        wrong = self.write("wrong.asm", MODEL_4.replace(b"mov", b"mvo"))
        self.refuses_to_write("wrong.asm: line 3", "asm", wrong)
        self.refuses("-o", "asm", wrong)
        for text in MODEL_4, MODEL_3:
            cut = self.write("cut.bin", self.assemble(text)[:-8])
            self.refuses_to_write("cut.bin: ", "disasm", cut)
