# SPDX-License-Identifier: MIT
"""All that promises.txt lists still holds. Whatever it does not list yet is no failure."""

import unittest

import promises


class Promises(unittest.TestCase):
    def check(self, prefix, found):
        listed = {subject: items for subject, items in promises.promised().items()
                  if subject.startswith(prefix)}
        self.assertTrue(listed)
        broken = promises.broken(listed, dict(found))
        self.assertFalse(broken, "removed or changed:\n" + "\n".join(broken))

    def test_symbols_of_the_driver(self):
        self.check("symbols libweft.so", promises.symbols())

    def test_symbols_of_the_runtime(self):
        if not (promises.BUILD / promises.RUNTIME).exists():
            self.skipTest("the runtime is not built without mingw-w64's headers")
        self.check("symbols libweft-d3d.so", promises.symbols())

    def test_layouts(self):
        self.check("layout", promises.layouts())

    def test_commands_and_their_flags(self):
        self.check("command", promises.commands())

    def test_variables(self):
        self.check(("variables", "flags"), promises.variables())
