# SPDX-License-Identifier: MIT
"""Make an installed tree need nothing but glibc 2.34: BUILD TREE

Each program and library is linked again by the build's own command, from the same objects, but
with static libraries. Prints the Debian packages that those came from.
"""

import functools
import json
import pathlib
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator

HERE = pathlib.Path(__file__).resolve().parent
NEWEST_GLIBC = (2, 34)
GLIBC = re.compile(r"lib[cm]\.so\.6|ld-linux.*")

# What a static library needs, which its shared twin would have loaded by itself.
NEEDS = {"png16": ["z"], "xcb": ["Xau", "Xdmcp"]}


def output(*command: str | pathlib.Path) -> str:
    return subprocess.check_output(command, text=True)


def is_elf(path: pathlib.Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def needed(path: pathlib.Path) -> list[str]:
    return re.findall(r"\(NEEDED\).*\[(.*)\]", output("readelf", "--dynamic", path))


def foreign_needs(path: pathlib.Path, own: dict[str, pathlib.Path]) -> list[str]:
    """The libraries and symbols that a machine with only that glibc would lack."""
    symbols = re.findall(r" U (\w+@GLIBC_(\d+)\.(\d+))", output("nm", "--dynamic", path))
    return ([name for name in needed(path) if name not in own and not GLIBC.fullmatch(name)] +
            [name for name, major, minor in symbols if (int(major), int(minor)) > NEWEST_GLIBC])


@functools.cache
def archive(name: str) -> str:
    path = output("cc", f"-print-file-name=lib{name}.a").strip()
    if "/" not in path:
        sys.exit(f"there is no static lib{name}.a to link into the archive")
    return str(pathlib.Path(path).resolve())


def static_libraries(names: list[str]) -> Iterator[str]:
    for name in dict.fromkeys(names):
        if name == "LLVM":
            folder = pathlib.Path(output("llvm-config-19", "--libdir").strip())
            yield from map(str, sorted(folder.glob("libLLVM*.a")))
        else:
            yield from map(archive, [name, *NEEDS.get(name, [])])


def stand_ins(sources: list[pathlib.Path], work: pathlib.Path) -> Iterator[str]:
    """Their objects, and the options that send calls to them."""
    for source in sources:
        compiled = work / f"{source.stem}.o"
        if not compiled.exists():
            output("cc", "-c", "-O2", "-fPIC", "-fvisibility=hidden", "-ffunction-sections", source,
                   "-o", compiled)
        yield str(compiled)
        for name in re.findall(r" __wrap_(\w+)", output("nm", "--defined-only", compiled)):
            yield f"-Wl,--wrap={name}"


def relink(build: pathlib.Path, built: pathlib.Path, installed: pathlib.Path,
           own: dict[str, pathlib.Path], work: pathlib.Path) -> list[str]:
    """Returns the static libraries that it was offered."""
    line = output("ninja", "-C", build, "-t", "commands", "-s", built.relative_to(build))
    words, names = [], []
    for word in shlex.split(line):
        if shared := re.fullmatch(r"/usr/lib/.*/lib([^/]+)\.so|-l(LLVM).*", word):
            names.append(shared[1] or shared[2])
        elif not word.startswith("-Wl,-rpath,"):
            # What the build's own libraries import would be taken from the static ones too.
            words.append(str(own.get(pathlib.Path(word).name, word)))
    names = [name for name in names
             if any(re.match(rf"lib{re.escape(name)}[.-]", need) for need in needed(installed))]
    words[words.index("-o") + 1] = str(work / "linked")

    sources = [HERE / "old_glibc.c", HERE.parents[2] / "src/hlsl/vkd3d/glibc.c"]
    if "LLVM" in names:
        sources.append(HERE / "own_llvm.c")
    libraries = list(static_libraries(names))
    paths = re.findall(r"path: \[(.*)\]", output("readelf", "--dynamic", installed))

    subprocess.run([*words, *stand_ins(sources, work), "-Wl,--start-group", *libraries,
                    "-Wl,--end-group", "-lm", "-static-libstdc++", "-static-libgcc", "-s",
                    "-Wl,--gc-sections", *(f"-Wl,-rpath,{path}" for path in paths)],
                   cwd=build, check=True)
    installed.write_bytes((work / "linked").read_bytes())
    return libraries


def main(build: pathlib.Path, tree: pathlib.Path) -> None:
    plan = json.loads((build / "meson-info/intro-install_plan.json").read_text(encoding="utf-8"))
    built = {pathlib.Path(path).name: pathlib.Path(path) for path in plan["targets"]}
    own = {path.name: path for path in tree.rglob("*.so*")}
    files = [path for path in tree.rglob("*") if path.is_file() and not path.is_symlink()]
    used = {archive("stdc++"), archive("gcc")}

    # Every other one links the driver's library.
    for path in sorted(filter(is_elf, files), key=lambda path: "libweft.so" not in path.name):
        if foreign_needs(path, own):
            print(f"weft: linking {path.name} with static libraries", file=sys.stderr)
            with tempfile.TemporaryDirectory() as work:
                used.update(relink(build, built[path.name], path, own, pathlib.Path(work)))
        if left := foreign_needs(path, own):
            sys.exit(f"{path.name} still needs {', '.join(left)}; see {HERE / 'old_glibc.c'}")

    owners = output("dpkg-query", "--search", *used)
    print(*sorted(set(re.findall(r"^[^:]+", owners, re.MULTILINE))), sep="\n")


if __name__ == "__main__":
    main(*(pathlib.Path(argument).resolve() for argument in sys.argv[1:]))
