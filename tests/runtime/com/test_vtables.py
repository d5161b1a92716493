# SPDX-License-Identifier: MIT
"""A vtable with a wrong or a missing method does not build."""

import os
import pathlib
import shlex
import subprocess
import sys
import tempfile
import unittest

SOURCE = pathlib.Path(os.environ["WEFT_SOURCE"])
COMPILER = [*shlex.split(os.environ["WEFT_CC"]), *os.environ["WEFT_WINDOWS_ARGS"].split("\n")]

HEADER = """
#define INTERFACE IClassFactory
DECLARE_INTERFACE_(IClassFactory, IUnknown) {
   STDMETHOD(QueryInterface)(THIS_ REFIID iid, void **out) PURE;
   STDMETHOD_(ULONG, AddRef)(THIS) PURE;
   STDMETHOD_(ULONG, Release)(THIS) PURE;
   STDMETHOD(CreateInstance)(THIS_ IUnknown *outer, REFIID iid, void **out) PURE;
   STDMETHOD(LockServer)(THIS_ BOOL lock) PURE;
};
"""
PROGRAM = """
#include "methods.h"
#define BODY { return 0; }
HRESULT WINAPI com_QueryInterface(void *face, REFIID iid, void **out) BODY
ULONG WINAPI com_AddRef(void *face) BODY
ULONG WINAPI com_Release(void *face) BODY
HRESULT WINAPI CreateInstance(IClassFactory *face, void *outer, REFIID iid, void **out) BODY
HRESULT WINAPI LockServer(void *face, BOOL lock) BODY

COM_VTABLE(IClassFactory, whole, {
   COM_UNKNOWN_METHODS,
   .CreateInstance = CreateInstance,
   .LockServer = LockServer,
});

COM_ADD_UNKNOWN(IClassFactory);
COM_METHOD(IClassFactory, CreateInstance, CreateInstance);
COM_METHOD(IClassFactory, LockServer, LockServer);

int main(void)
{
   static struct IClassFactory_methods spread;

   COM_GATHER(IClassFactory, spread);
   return spread.LockServer != whole.LockServer;
}
"""
RIGHT = "HRESULT WINAPI LockServer(void *face, BOOL lock)"


class Vtables(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        listing = cls.folder / "interfaces.txt"
        (cls.folder / "factory.h").write_text(HEADER)
        listing.write_text("include factory.h\ninterface IClassFactory\n")
        subprocess.run([sys.executable, SOURCE / "src/runtime/com/methods.py", listing,
                        cls.folder / "methods.h", *COMPILER, "-I", cls.folder], check=True)

    def build(self, text):
        return subprocess.run(
            [*COMPILER, "-D_GNU_SOURCE", "-I", SOURCE / "src", "-I", SOURCE / "include", "-I.",
             "-xc", "-", "-o", "program"],
            input=text, cwd=self.folder, capture_output=True, text=True)

    def assert_refused(self, old, new, words):
        self.assertIn(old, PROGRAM)
        result = self.build(PROGRAM.replace(old, new))
        self.assertNotEqual(result.returncode, 0)
        self.assertIn(words, result.stderr)
        return result.stderr

    def assert_wrong(self, signature):
        messages = self.assert_refused(RIGHT, signature, "incompatible")
        self.assertEqual(messages.count("error: "), 2, "once for each kind of table")

    def test_the_right_methods_build(self):
        result = self.build(PROGRAM)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_a_parameter_too_few(self):
        self.assert_wrong("HRESULT WINAPI LockServer(void *face)")

    def test_a_parameter_too_many(self):
        self.assert_wrong("HRESULT WINAPI LockServer(void *face, BOOL lock, UINT flags)")

    def test_a_parameter_of_another_type(self):
        self.assert_wrong("HRESULT WINAPI LockServer(void *face, FLOAT lock)")

    def test_another_interface(self):
        self.assert_wrong("HRESULT WINAPI LockServer(IUnknown *face, BOOL lock)")

    def test_another_result(self):
        self.assert_wrong("ULONG WINAPI LockServer(void *face, BOOL lock)")

    def test_another_calling_convention(self):
        if not subprocess.check_output([*COMPILER, "-dumpmachine"]).startswith(b"x86_64"):
            self.skipTest("there is one convention here")
        self.assert_wrong("HRESULT __attribute__((ms_abi)) LockServer(void *face, BOOL lock)")

    def test_a_missing_slot(self):
        self.assert_refused("   .LockServer = LockServer,\n", "", "IClassFactory_ALL_SLOTS")

    def test_a_slot_filled_twice_in_place_of_another(self):
        self.assert_refused(".LockServer = LockServer", ".AddRef = com_AddRef", "override")

    def test_a_slot_that_no_file_offers(self):
        self.assert_refused("COM_METHOD(IClassFactory, LockServer, LockServer);", "",
                            "IClassFactory_slot_LockServer")
