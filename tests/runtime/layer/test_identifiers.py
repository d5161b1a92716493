# SPDX-License-Identifier: MIT
"""Every D3D11_MESSAGE_ID is either sent, or listed with the reason why not."""

import os
import pathlib
import tempfile
import unittest

import messages

LISTING = str(pathlib.Path(messages.__file__).with_suffix(".txt"))
HEADER = os.environ["LAYER_HEADER"]


class Identifiers(unittest.TestCase):
    def test_the_two_lists_cover_the_enumeration(self) -> None:
        rows, unused = messages.classify(LISTING, HEADER)
        self.assertGreater(len(rows), 1000)
        self.assertEqual([name for name, (_, section) in rows.items() if not section], [])
        self.assertEqual(unused, [])

    def test_an_identifier_with_no_rule_is_noticed(self) -> None:
        with tempfile.NamedTemporaryFile("w") as header:
            header.write("D3D11_MESSAGE_ID_NOVEL = 0x10")
            header.flush()
            self.assertEqual(messages.classify(LISTING, header.name)[0]["NOVEL"], (16, ""))
