# SPDX-License-Identifier: MIT
"""Wine with an X server, a prefix and a wineserver of its own."""

import contextlib
import fcntl
import os
import pathlib
import shutil
import subprocess
import tempfile

from xvfb import xvfb

SOURCE = pathlib.Path(os.environ.get("WEFT_SOURCE", pathlib.Path(__file__).resolve().parents[3]))
BUILD = pathlib.Path(os.environ.get("WEFT_BUILD", SOURCE / "build"))

# Holds nothing of Weft's build, so several checkouts can share it.
CACHE = pathlib.Path(os.environ.get("WEFT_WINE_CACHE", SOURCE / ".deps/wine")).resolve()

COMPILER = "x86_64-w64-mingw32-gcc"

# These would open dialogs, or write to the user's menus.
OVERRIDES = "mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d"

# Wine would wait for a window manager, and Xvfb's modes have a rate of zero.
X11_SETTINGS = ("Managed", "UseXRandR", "UseXVidMode")

# Xvfb has a single display mode, and Wine's virtual desktop has many.
VIRTUAL_DESKTOP = r"""
[Software\\Wine\\Explorer]
"Desktop"="Default"

[Software\\Wine\\Explorer\\Desktops]
"Default"="1280x1024"
"""


class Unavailable(Exception):
    """Says why Wine cannot be tested here."""


def require_tools():
    if os.environ.get("WEFT_INSTRUMENT") in ("address", "thread"):
        raise Unavailable("Wine leaves no room for the sanitizer's shadow memory")
    for name in ("wine", "wineserver", "winegcc-stable", COMPILER, "Xvfb"):
        if not shutil.which(name):
            raise Unavailable(f"{name} is not installed")


def cached(name, make):
    """The path of something that make(path) creates the first time."""
    path = CACHE / name
    CACHE.mkdir(parents=True, exist_ok=True)
    with open(CACHE / f"{name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not path.exists():
            with tempfile.TemporaryDirectory(dir=CACHE, suffix=".part") as work:
                make(pathlib.Path(work, name))
                pathlib.Path(work, name).rename(path)
    return path


def private_apt(folder, *arguments):
    subprocess.run(["bash", "-c", '. "$0" && private_apt "$@"', SOURCE / "ci/setup.sh", *arguments],
                   cwd=folder, check=True)


def install_weft(folder, command=BUILD / "weft"):
    subprocess.run([command, "wine", "install", folder], check=True, stdout=subprocess.DEVNULL)


class Session:
    def __init__(self, prefix, display):
        self.environment = {
            "WINEDEBUG": "-all,err+module",
            **os.environ,
            "DISPLAY": display,
            "WINEPREFIX": str(prefix),
            "WINEDLLOVERRIDES": OVERRIDES,
        }

    def run(self, command, timeout=300, environment=None, **options):
        """Return the exit status, or None if time ran out, and all that was printed."""
        # Wine's services inherit the output, and would hold a pipe open.
        with tempfile.TemporaryFile("w+", errors="replace") as output:
            try:
                status = subprocess.run(
                    command, env={**self.environment, **(environment or {})}, timeout=timeout,
                    stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options).returncode
            except subprocess.TimeoutExpired:
                status = None
            output.seek(0)
            return status, output.read()

    def check(self, *command, **options):
        status, output = self.run(command, **options)
        if status != 0:
            raise RuntimeError(f"{command} ended with status {status}:\n{output}")
        return output


@contextlib.contextmanager
def serve(prefix):
    with xvfb() as display:
        session = Session(prefix, display)
        session.check("wineserver", "--persistent")
        try:
            yield session
        finally:
            session.run(["wineserver", "--kill"])
            session.run(["wineserver", "--wait"])


def make_template(prefix):
    prefix.mkdir()
    with serve(prefix) as session:
        session.check("wine", "wineboot", "--init", timeout=1200)
        for name in X11_SETTINGS:
            session.check("wine", "reg", "add", r"HKCU\Software\Wine\X11 Driver", "/v", name,
                          "/d", "N")


@contextlib.contextmanager
def wine_session(with_modes=False):
    """Making a prefix is slow, so each session copies the registry of one and shares its drive."""
    require_tools()
    template = cached("prefix", make_template)
    with tempfile.TemporaryDirectory(prefix="weft-wine-") as folder:
        prefix = pathlib.Path(folder, "prefix")
        shutil.copytree(template, prefix, symlinks=True, ignore=shutil.ignore_patterns("drive_c"))
        (prefix / "drive_c").symlink_to(template / "drive_c")
        if with_modes:
            with open(prefix / "user.reg", "a") as registry:
                registry.write(VIRTUAL_DESKTOP)
        with serve(prefix) as session:
            yield session
