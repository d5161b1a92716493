# SPDX-License-Identifier: MIT
"""What a user is told follows from each message's severity, and from WEFT_DEBUG."""

import os
import pathlib
import subprocess
import unittest

PROGRAM = pathlib.Path(os.environ["WEFT_BUILD"], "tests/runtime/com/messages")

ALWAYS = [r"IDirect3D9::RegisterSoftwareDevice is not implemented",
          r"weft_runtime_assemble: line 1, column 1: .+"]
ERRORS = [r"SetExceptionMode: flags 0x2 do not exist",
          r"CreateIndexBuffer: format A8R8G8B8 is not of indices; use INDEX16 or INDEX32"]
INFO = [r"QueryInterface: this device has no interface ID3D11VideoDevice",
        r"QueryInterface: this device has no interface \{01234567-89ab-cdef-fedc-010203040506\}",
        r"CheckFeatureSupport: feature 99 is of a later Direct3D",
        r"CreateQuery: query type 99 is not supported"]


class Messages(unittest.TestCase):
    def assert_prints(self, flags, patterns):
        result = subprocess.run([PROGRAM], env=os.environ | {"WEFT_DEBUG": flags},
                                capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stdout), (0, ""), result.stderr)
        self.assertEqual(result.stderr.count("\n"), len(patterns), result.stderr)
        for pattern in patterns:
            self.assertRegex(result.stderr, f"(?m)^weft: {pattern}$")

    def test_by_default_only_what_a_result_cannot_tell(self):
        self.assert_prints("", ALWAYS)

    def test_a_question_is_no_error(self):
        self.assert_prints("errors", ALWAYS + ERRORS)

    def test_answers_name_the_interface(self):
        self.assert_prints("info", ALWAYS + INFO)
