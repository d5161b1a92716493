# SPDX-License-Identifier: MIT
"""Traces just past the limits of docs/limits.md, and compression bombs, under a memory cap."""

import binary
from common import BUILD, Case
from memory_cap import capped

GIBIBYTE = binary.zstd(zero_blocks=8192)
FIRST_CHUNK = len(binary.HEADER)


class Limits(Case):
    def refuse(self, message, *parts):
        self.write(parts[0] if isinstance(parts[0], str) else b"".join([binary.HEADER, *parts]))
        result = self.run_program(*capped(BUILD / "weft", "dump", "--full", "a.trace"), status=2)
        self.assertRegex(result.stderr, "call 0.*" + message)

    def test_chunk_of_records(self):
        self.refuse("limit of 67108864 bytes", binary.chunk(binary.END, (64 << 20) + 1, GIBIBYTE))

    def test_chunk_of_bytes(self):
        size = (1 << 30) + 1
        self.refuse("limit of 1073741824 bytes", binary.chunk(binary.BYTES, size, GIBIBYTE),
                    binary.call(b"trace.Write", b"pData", [3, size, FIRST_CHUNK]))

    def test_chunks_that_hold_more_than_they_say(self):
        self.refuse("damaged", binary.chunk(binary.END, 2000, GIBIBYTE))
        self.refuse("damaged", binary.chunk(binary.BYTES, 2000, GIBIBYTE),
                    binary.call(b"trace.Write", b"pData", [3, 2000, FIRST_CHUNK]))

    def test_bytes_of_a_call(self):
        levels = [number for size in (1 << 30, 1 << 30, 1)
                  for number in (5, 4, 3, size, FIRST_CHUNK, 0)]
        self.refuse("more than 2147483648 bytes", binary.chunk(binary.BYTES, 1 << 30, GIBIBYTE),
                    binary.call(b"d3d10.CreateResource", b"pCreateResource",
                                [5, 3, 4, 3, *levels, 0], [b"pInitialDataUP", b"pSysMem"]))

    def test_values_of_a_call(self):
        count = 1 << 20
        self.refuse("more than 1048576 values", binary.call(
            b"d3d10.IaSetVertexBuffers", b"pStrides", [4, count, *bytes(count)]))
        self.refuse("more than 1048576 values",
                    f"weft-trace 1 d3d10.IaSetVertexBuffers(pStrides = [{'0,' * count}])")

    def test_shader(self):
        size = (16 << 20) + 1
        self.refuse("limit of 16777216 bytes", binary.chunk(binary.BYTES, size, GIBIBYTE),
                    binary.call(b"d3d10.CreatePixelShader", b"pShaderCode", [3, size, FIRST_CHUNK]))
        self.refuse("limit of 16777216 bytes", "weft-trace 1 d3d10.CreatePixelShader("
                    f"pShaderCode = uint[{'0,' * (size // 4 + 1)}])")

    def test_name(self):
        self.refuse("unknown call", binary.call(b"a" * 127, b"b", [0]))
        self.refuse("longer than 127 characters", binary.call(b"a" * 128, b"b", [0]))
        self.refuse("unknown call", f"weft-trace 1 {'a' * 127}()")
        self.refuse("longer than 127 characters", f"weft-trace 1 {'a' * 128}()")
