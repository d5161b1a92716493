# SPDX-License-Identifier: MIT
"""Build a fuzz target with libFuzzer, and run it: fuzz.py BUILD TARGET [ARGS].

Meson has one compiler for a build folder, and a second folder would build Mesa
again. So this repeats the plain target's commands for Weft's own sources with
Clang, and links them with the Mesa that is already there.
"""

import fnmatch
import json
import os
import pathlib
import shlex
import shutil
import subprocess
import sys
from typing import Iterator

# Mesa's arrays add zero to a null pointer, and replay calls through generic function types.
RULES = """\
builddir = fuzz
sanitize = -fsanitize=address,undefined -fno-sanitize=pointer-overflow,function
rule compile
  command = clang-19 $flags -w -O1 -g1 $sanitize -fsanitize=fuzzer-no-link -MD -MF $out.d \
-c $in -o $out
  description = Compiling $in
  depfile = $out.d
rule link
  command = clang++-19 $sanitize -fsanitize=fuzzer -rdynamic -o $out $in \
-Wl,--start-group $libraries -Wl,--end-group
  description = Linking $out
"""

# These targets make no device, so only the readers and the inspector are compiled again. Their
# seeds include the small traces that tests/fuzz/slice.c cuts from those of tests/fuzz/traces.
READERS = {"trace_binary": "binary", "trace_text": "text"}
READER_FLAGS = ["-max_len=6144", "-entropic_scale_per_exec_time=1"]
READER_SOURCES = [
    "../tests/*", "../src/base/utf8.c", "../src/ddi/schema.c",
    *(f"../src/trace/{name}.c" for name in ("call", "print*", "reader*", "scanner")),
    *(f"../src/inspect/{name}.c" for name in ("describe*", "inspector", "item", "model*",
                                              "settings", "values", "views")),
]


def rules(target: str) -> Iterator[str]:
    commands = subprocess.check_output(["ninja", "-t", "commands", f"tests/fuzz/{target}"])
    objects: dict[str, str] = {}
    libraries: dict[str, None] = {}
    patterns = READER_SOURCES if target in READERS else ["*"]
    yield RULES
    for words in map(shlex.split, commands.decode().splitlines()):
        if "-Wl,--as-needed" in words:
            libraries.update((word, None) for word in words if is_library(word))
            link = words
        elif "-MD" in words and not words[words.index("-o") + 1].startswith("subprojects/"):
            source = words[-1]
            # Some files are compiled once for each instruction set.
            name = source.removeprefix("../") + "".join(w for w in words if w.startswith("-mavx"))
            is_wanted = any(fnmatch.fnmatch(source, pattern) for pattern in patterns)
            if is_wanted and name not in objects and source != "../tests/fuzz/main.c":
                objects[name] = f"fuzz/objects/{name}.o"
                first = next(i for i, word in enumerate(words) if word.startswith("-"))
                yield f"build {objects[name]}: compile {source}"
                yield f"  flags = {shlex.join(words[first:words.index('-MD')])}"
    if target in READERS:
        libraries = {word: None for word in link
                     if word.startswith(("-l", "-L", "/", "src/", "subprojects/", "-Wl,--wrap"))}
        libraries["-Wl,-rpath,$$ORIGIN/../src"] = None
    archives = [name for name in libraries if name.endswith(".a")]
    yield f"build fuzz/{target}: link {' '.join(objects.values())} | {' '.join(archives)}"
    yield f"  libraries = {shlex.join(libraries)}\n"


def is_library(word: str) -> bool:
    return word.startswith(("-l", "-L", "/")) or word.startswith("subprojects/")


def main() -> int:
    build, target = pathlib.Path(sys.argv[1]), sys.argv[2]
    tests = json.loads((build / "meson-info/intro-tests.json").read_text())
    seeds = next(test["cmd"][2:] for test in tests if test["name"] == f"fuzz-{target}")
    corpus = build / "fuzz/corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)

    caller = os.getcwd()
    os.chdir(build)
    seeds = [os.path.relpath(seed) for seed in seeds]
    generated = [seed for seed in seeds if not seed.startswith("../")]
    generated += ["tests/fuzz/slice"] * (target in READERS)
    if subprocess.call(["ninja", f"tests/fuzz/{target}", *generated]):
        return 2
    pathlib.Path("fuzz/build.ninja").write_text("\n".join(rules(target)))
    if subprocess.call(["ninja", "-f", "fuzz/build.ninja"]):
        return 2
    if target in READERS:
        traces = sorted(pathlib.Path("../tests/fuzz/traces").iterdir())
        subprocess.check_call(["tests/fuzz/slice", corpus, READERS[target], *traces])
    for seed in seeds:
        shutil.copy(seed, corpus)
    os.chdir(caller)

    # Given files, libFuzzer runs just those.
    arguments = sys.argv[3:]
    asan = "allocator_may_return_null=1:malloc_context_size=8"
    if not any(map(os.path.isfile, arguments)):
        # By default no input could grow past the largest seed.
        arguments[:0] = [str(corpus), *(READER_FLAGS if target in READERS else ["-max_len=32768"])]
        # Run alone, a finding still shows where its memory came from.
        asan += ":malloc_context_size=0:quarantine_size_mb=4" * (target in READERS)
    os.environ.setdefault("LP_NUM_THREADS", "0")
    os.environ.setdefault("MESA_SHADER_CACHE_DIR", str(build / "shader-cache"))
    os.environ.setdefault("ASAN_OPTIONS", asan)
    os.environ.setdefault("UBSAN_OPTIONS", "halt_on_error=1")
    return subprocess.call([build / "fuzz" / target, f"-artifact_prefix={build}/fuzz/", *arguments])


if __name__ == "__main__":
    sys.exit(main())
