# SPDX-License-Identifier: MIT
"""Ordinary C and C++ on the headers of weft-d3d, under GCC and Clang, with no warning."""

import os
import pathlib
import subprocess
import tempfile
import unittest

from client import CFLAGS, LIBS, RUNTIME, compile_client

HERE = pathlib.Path(__file__).parent
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Wundef"]
GATHERED = RUNTIME / "windows/include"

DIRECT3D = ["windows.h", "d3d9.h", "d3d10_1.h", "d3d11_4.h", "d3d11sdklayers.h", "d3dcompiler.h",
            "dxgi1_6.h", "dxgidebug.h", "weft/runtime.h", "Windows.h", "wincodec.h"]
C = """assert complex ctype errno fenv float inttypes limits locale math setjmp signal stdalign
       stdarg stdatomic stdbool stddef stdint stdio stdlib string threads time uchar wchar wctype
       arpa/inet dlfcn fcntl netdb pthread sys/mman sys/socket sys/stat sys/ucontext unistd"""
STANDARD = {"c": [f"{name}.h" for name in C.split()], "c++": ["bits/stdc++.h", "unistd.h"]}


def including(headers):
    return "".join(f"#include <{header}>\n" for header in headers)


class Headers(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def check(self, compiler, standard, text, *flags):
        compile_client(compiler, f"-std={standard}", *STRICT, *flags, *CFLAGS, "-fsyntax-only",
                       "-x", "c++" if "++" in standard else "c", "-", text=text + "extern int x;\n")

    def test_before_and_after_the_c_library(self):
        for compiler in "cc", "clang-19":
            self.check(compiler, "gnu11", including(DIRECT3D + STANDARD["c"]))
            self.check(compiler, "gnu17", including(STANDARD["c"] + DIRECT3D[::-1]))
            self.check(compiler, "c99", including(DIRECT3D), "-DCOBJMACROS", "-DUNICODE")

    def test_before_and_after_the_cpp_library(self):
        ours = [*DIRECT3D, "wrl/client.h"]
        for compiler in "c++", "clang++-19":
            self.check(compiler, "c++20", including(ours + STANDARD["c++"]))
            self.check(compiler, "c++11", including(STANDARD["c++"] + ours[::-1]))

    def test_each_header_comes_first(self):
        headers = [path.name for path in GATHERED.glob("d*.h")]
        headers += [path.name for path in GATHERED.glob("spellings/[A-Z]*.h")]
        self.assertIn("d3d11.h", headers)
        for header in headers:
            with self.subTest(header):
                self.check("cc", "c11", including([header]))

    def test_c_interfaces_in_cpp(self):
        self.check("c++", "c++17", including(DIRECT3D), "-DCINTERFACE", "-DCOBJMACROS",
                   "-DD3D11_NO_HELPERS")

    def test_inside_extern_c(self):
        self.check("c++", "c++17", 'extern "C" {\n' + including(DIRECT3D) + "}\n")

    def run_program(self, compiler, *arguments):
        program = self.folder / "program"
        compile_client(compiler, *STRICT, *CFLAGS, *arguments, *LIBS, "-o", program)
        return subprocess.check_output([program], text=True)

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def test_idioms_under_gcc(self):
        output = self.run_program("c++", "-std=c++11", "-O2", HERE / "idioms.cpp")
        self.assertEqual(output, "done\n")

    def test_idioms_under_clang(self):
        if os.environ["WEFT_INSTRUMENT"]:
            self.skipTest("the runtime has GCC's sanitizer")
        output = self.run_program("clang++-19", "-std=c++20", HERE / "idioms.cpp")
        self.assertEqual(output, "done\n")

    def test_two_files_define_the_identifiers(self):
        text = including(["initguid.h", "d3d11.h"])
        first = self.write("first.cpp", text + "const IID *id = &IID_ID3D11Device;")
        second = self.write("second.cpp", text + """extern const IID *id;
            int main() { return *id != __uuidof(ID3D11Device) || *id == IID_IUnknown; }""")
        self.run_program("c++", first, second)

    def test_a_programs_own_functions_leave_wefts_alone(self):
        own = self.write("own.c", """
            #include <stdio.h>
            int SetEvent(void *event) { return !event + puts("own"); }
            void other(void) { SetEvent(NULL); }""")
        main = self.write("main.c", """
            #include <windows.h>
            void other(void);
            void SetLastError(DWORD error) { (void)error; }
            int main(void) { other(); return SetEvent(NULL) || GetLastError() != 6; }""")
        self.assertEqual(self.run_program("cc", "-rdynamic", own, main), "own\n")

    def test_a_port_keeps_its_own_stand_ins(self):
        self.check("c++", "c++17", including(["windows.h", "d3d11.h"]) + """
            typedef long FILETIME;
            inline FILETIME CreateFileA(const char *name) { return atol(name) + isdigit(*name); }
            static inline int _stricmp(const char *a, const char *b) { return strcasecmp(a, b); }
            int order = _stricmp("a", "b");""")

    def test_the_functions_can_be_left_out(self):
        self.check("cc", "c11", including(["d3d11.h"]) + "static inline int Sleep(void);"
                   "static inline int Sleep(void) { return 0; }", "-DWEFT_NO_WIN32_FUNCTIONS")
