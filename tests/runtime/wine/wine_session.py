# SPDX-License-Identifier: MIT
"""Wine with an X server, a prefix and a wineserver of its own."""

import contextlib
import fcntl
import hashlib
import os
import pathlib
import platform
import shutil
import subprocess
import tempfile

from xvfb import xvfb

SOURCE = pathlib.Path(os.environ.get("WEFT_SOURCE", pathlib.Path(__file__).resolve().parents[3]))
BUILD = pathlib.Path(os.environ.get("WEFT_BUILD", SOURCE / "build"))

# Holds nothing of Weft's build, so several checkouts can share it.
CACHE = pathlib.Path(os.environ.get("WEFT_WINE_CACHE", SOURCE / ".deps/wine")).resolve()

TARGETS = {64: "x86_64-w64-mingw32", 32: "i686-w64-mingw32"}

# The machine's own release, and Wine 10 with each kind of WoW64.
WINES = ("host", "10-new", "10-old")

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
    for name in ("wine", "wineserver", "Xvfb", *(f"{name}-gcc" for name in TARGETS.values())):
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


def wine_root(release):
    """The Wine of a Debian release. It knows its own path, so a cache that moves gets another."""
    name = f"{release}-{hashlib.sha256(bytes(CACHE)).hexdigest()[:8]}"

    def unpack(folder):
        script = pathlib.Path(__file__).resolve().with_name("unpack-wine")
        if subprocess.run([script, release, folder, CACHE / name]).returncode:
            raise Unavailable(f"Wine cannot be unpacked from Debian's {release}")

    return cached(name, unpack)


def runs_32_bits(root):
    return subprocess.run([root / "old/wine", "--version"], capture_output=True).returncode == 0


class Wine:
    """One of WINES, for programs of one width. The host's is unpacked too if 32 bits are needed."""

    def __init__(self, name="host", bits=64):
        require_tools()
        self.bits = bits
        self.environment = {}
        self.template_name = "prefix"
        if (name, bits) == ("host", 64):
            return

        release = "trixie"
        if name == "host":
            release = platform.freedesktop_os_release().get("VERSION_CODENAME", "")
        root = wine_root(release)
        if (bits == 32 or name == "10-old") and not runs_32_bits(root):
            raise Unavailable("this machine cannot run 32-bit programs")
        commands = root / ("new" if name == "10-new" else "old")
        self.environment = {"PATH": f"{commands}:{os.environ['PATH']}"}
        self.template_name = f"prefix-{release}"

    def install_weft(self, folder):
        subprocess.run([BUILD / "weft", "wine", "install", f"--bits={self.bits}", folder],
                       env=os.environ | self.environment, check=True, capture_output=True)


class Session:
    def __init__(self, wine, prefix, display):
        self.wine = wine
        self.environment = {
            "WINEDEBUG": "-all,err+module",
            **os.environ,
            **wine.environment,
            "DISPLAY": display,
            "WINEPREFIX": str(prefix),
            "WINEDLLOVERRIDES": OVERRIDES,
        }
        # Debian's Wine 10 aborts if this is set.
        self.environment.pop("TMPDIR", None)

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
def serve(wine, prefix):
    with xvfb() as display:
        session = Session(wine, prefix, display)
        session.check("wineserver", "--persistent")
        try:
            yield session
        finally:
            session.run(["wineserver", "--kill"])
            session.run(["wineserver", "--wait"])


def template(wine):
    def make(prefix):
        prefix.mkdir()
        with serve(wine, prefix) as session:
            session.check("wine", "wineboot", "--init", timeout=1200)
            for name in X11_SETTINGS:
                session.check("wine", "reg", "add", r"HKCU\Software\Wine\X11 Driver", "/v", name,
                              "/d", "N")

    return cached(wine.template_name, make)


def copy_prefix(wine, prefix, copy_file=None):
    """Making a prefix is slow, so this copies the registry of one and shares its drive.

    With a function that copies or links a file, the drive's folders are the copy's own.
    """
    source = template(wine)
    shutil.copytree(source, prefix, symlinks=True, ignore=shutil.ignore_patterns("drive_c"))
    if copy_file:
        shutil.copytree(source / "drive_c", prefix / "drive_c", symlinks=True,
                        copy_function=copy_file)
    else:
        (prefix / "drive_c").symlink_to(source / "drive_c")
    (prefix / ".update-timestamp").write_text("disable\n")


@contextlib.contextmanager
def wine_session(wine=None, with_modes=False):
    wine = wine or Wine()
    with tempfile.TemporaryDirectory(prefix="weft-wine-") as folder:
        prefix = pathlib.Path(folder, "prefix")
        copy_prefix(wine, prefix)
        if with_modes:
            with open(prefix / "user.reg", "a") as registry:
                registry.write(VIRTUAL_DESKTOP)
        # Wine closes a desktop that no program uses for a second, and is slow to open another.
        with serve(wine, prefix) as session, subprocess.Popen(
                ["wine", r"C:\windows\system32\cmd.exe"], env=session.environment,
                stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
            yield session
