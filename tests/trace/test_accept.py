# SPDX-License-Identifier: MIT
"""Writing today's read-backs into traces."""

import re
import struct

import binary
from common import SAMPLES, TEXT, Case

RIGHT = "ff0000ff 00ff00ff 0000ffff ffffffff"
READ_BACK = TEXT + """
d3d11.CreateResource(hDevice = @device, hResource = @copy, pCreateResource = {
   ResourceDimension = texture2d, Format = r8g8b8a8_unorm, Usage = staging, MapFlags = read,
   pMipInfoList = [{TexelWidth = 2, TexelHeight = 2, TexelDepth = 1}],
   SampleDesc = {Count = 1}, MipLevels = 1, ArraySize = 1})
d3d11.ResourceCopy(hDevice = @device, hDstResource = @copy, hSrcResource = @texture)
d3d11.ResourceMap(hDevice = @device, hResource = @copy, DDIMap = read)
trace.Read(hDevice = @device, hResource = @copy, pData = %s)  // größe
# The end.
"""


class Accept(Case):
    def contents(self, name="a.trace"):
        return (self.folder / name).read_bytes()

    def check_text(self, wrong, right):
        for start, line_end in ("", "\n"), ("\ufeff", "\r\n"):
            self.write(start + wrong.replace("\n", line_end))
            self.assertIn("weft accept", self.weft("replay", "a.trace", status=1).stderr)
            self.weft("accept", "a.trace")
            self.assertEqual(self.contents().decode(), start + right.replace("\n", line_end))

    def test_digits_keep_their_layout_and_comments(self):
        self.check_text(READ_BACK % "<FF0000FF 00a1 # green\n 00ff 0000ffff fffffff0>",
                        READ_BACK % "<FF0000FF 00ff # green\n 00ff 0000ffff ffffffff>")

    def test_lists_keep_their_type(self):
        text = READ_BACK % "uint[0xFF0000FF, %s # green\n, 0xffff0000, %s]"
        self.check_text(text % ("1 | 2", "7"), text % ("0xff00ff00", "0xffffffff"))

    def test_hashes_and_queries(self):
        right = self.weft("dump", "--full", SAMPLES / "api11.trace").stdout
        wrong = re.sub(r"Hash = 0x\w+", "Hash = 5", right).replace("<40000000 0", "<41000000 0")
        self.assertIn("3 calls", self.weft("replay", self.write(wrong), "--stop", 2).stdout)
        self.assertIn("2 read-backs differ", self.weft("replay", "a.trace", status=1).stdout)
        self.check_text(wrong, right)

        self.weft("accept", self.write(re.sub(r"Hash = 0x\w+,", "", right)))
        self.weft("diff", "a.trace", SAMPLES / "api11.trace")

    def test_binary_trace_keeps_its_version_and_its_cut(self):
        for kind in binary.END, binary.FRAME:
            self.write(binary.HEADER + binary.buffer_read_back(kind, b"weft", b"warp"))
            self.weft("replay", "a.trace", status=1)
            self.weft("accept", "a.trace")
            self.assertEqual("cut" in self.weft("replay", "a.trace").stderr, kind != binary.END)
            self.assertEqual(struct.unpack_from("<I", self.contents(), 8), (1,))
            self.weft("diff", "a.trace", self.write(
                binary.HEADER + binary.buffer_read_back(kind, b"weft", b"weft"), "b.trace"))

    def test_result_that_was_wrong_in_the_first_release(self):
        self.write((SAMPLES / "corrected.bin").read_bytes())
        before = self.weft("dump", "--full", "a.trace").stdout
        self.weft("replay", "a.trace", status=1)
        self.assertIn("1 read-backs changed", self.weft("accept", "a.trace").stdout)
        self.weft("replay", "a.trace")
        # A vertex beyond its buffer is zeros, to which the shader adds green.
        self.assertEqual(self.weft("dump", "--full", "a.trace").stdout,
                         before.replace("   ffffffff 00000000", "   00ff00ff 00000000"))

    def test_folder_goes_on_past_a_trace_that_fails(self):
        (self.folder / "deep").mkdir()
        broken = (READ_BACK % f"<{RIGHT[:-1]}0>" + "nonsense").encode()
        self.write(broken)
        self.write(READ_BACK % f"<{RIGHT[:-1]}0>", "deep/b.trace")
        same = self.folder / self.write((SAMPLES / "api9.trace").read_bytes(), "same.trace")
        inode = same.stat().st_ino

        self.assertIn("weft accept", self.weft("replay", "deep", "--update", status=1).stderr)
        self.assertIn("a.trace: line", self.weft("accept", ".", status=2).stderr)
        self.weft("replay", "deep")
        self.assertEqual(self.contents(), broken)
        self.assertEqual(same.stat().st_ino, inode)
        self.assertEqual(len(list(self.folder.rglob("*"))), 5)

    def test_overridden_samplers_are_not_accepted(self):
        self.weft("accept", self.write(TEXT), status=2, WEFT_SAMPLER="filter=anisotropic")
