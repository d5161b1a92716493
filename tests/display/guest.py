# SPDX-License-Identifier: MIT
"""Debian's kernel in QEMU, with a shell on its serial line and no network."""

import contextlib
import json
import lzma
import os
import pathlib
import re
import shutil
import socket
import subprocess
import threading

from pictures import BUILD, CLIENT, WEFT, Client, load

KERNEL = pathlib.Path(os.environ["WEFT_KERNEL"])
TIMEOUT_S = 1800

# On a busy host the kernel's check of the timer fails, and a blinking cursor would spoil the dumps.
KERNEL_OPTIONS = "console=ttyS0 loglevel=1 panic=-1 no_timer_check vt.global_cursor_default=0"

INIT = """#!/bin/busybox sh
/bin/busybox --install -s /bin
mount -t proc proc /proc
mount -t devtmpfs dev /dev
for module in /modules/*; do insmod $module; done
stty -echo -onlcr
echo ready
while read -r command; do
    eval "$command" 2>&1
    echo "status $?"
done
"""


def copy_modules(tree):
    version, = (path.name for path in KERNEL.glob("**/lib/modules/*"))
    base = next(KERNEL.glob("**/lib/modules")).parents[1]
    search = {"PATH": os.environ["PATH"] + ":/usr/sbin:/sbin"}
    subprocess.run(["depmod", "--basedir", base, version], check=True, env=search)
    listing = subprocess.check_output(
        ["modprobe", "--dirname", base, "--set-version", version, "--show-depends", "--all",
         "bochs", "virtio_pci", "virtio_gpu"], text=True, env=search)
    paths = dict.fromkeys(re.findall(r"^insmod (.*\.ko(?:\.xz)?)", listing, re.MULTILINE))
    for index, path in enumerate(paths):
        with (lzma.open if path.endswith(".xz") else open)(path, "rb") as module:
            (tree / f"modules/{index:02}.ko").write_bytes(module.read())


def copy_programs(tree):
    for program in (CLIENT, WEFT):
        shutil.copy(program, tree / "bin")
        listing = subprocess.check_output(["ldd", program], text=True)
        for library in map(pathlib.Path, re.findall(r"(?:=> |\t)(/.*) \(0x", listing)):
            folder = tree / ("lib" if library.is_relative_to(BUILD) else f".{library.parent}")
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copy(library, folder)


def make_initramfs(folder, *files):
    """The files go into the guest's root folder."""
    tree = folder / "tree"
    for name in ("bin", "dev", "etc", "lib", "modules", "proc"):
        (tree / name).mkdir(parents=True)
    busybox = shutil.copy(next(KERNEL.glob("**/bin/busybox")), tree / "bin")
    copy_modules(tree)
    copy_programs(tree)
    for path in files:
        shutil.copy(path, tree)
    (tree / "etc/passwd").write_text("user:x:1000:1000::/:/bin/sh\n")
    (tree / "init").write_text(INIT)
    (tree / "init").chmod(0o755)

    names = "".join(f"{path.relative_to(tree)}\n" for path in sorted(tree.rglob("*")))
    with open(folder / "initramfs", "wb") as archive:
        subprocess.run([busybox, "cpio", "-o", "-H", "newc"], input=names.encode(), stdout=archive,
                       cwd=tree, check=True)
    shutil.rmtree(tree)
    return folder / "initramfs"


class Guest:
    def __init__(self, qemu, monitor, folder):
        self.qemu, self.monitor, self.folder = qemu, monitor, folder
        self.read_until("ready$")
        self.control("qmp_capabilities")

    def read_until(self, pattern):
        lines = []
        for line in self.qemu.stdout:
            lines.append(line)
            if re.search(pattern, line):
                return "".join(lines)
        raise AssertionError("the guest stopped after:\n" + "".join(lines))

    def control(self, command, **arguments):
        print(json.dumps({"execute": command, "arguments": arguments}), file=self.monitor,
              flush=True)
        for reply in map(json.loads, self.monitor):
            if "error" in reply:
                raise AssertionError(reply["error"])
            if "return" in reply:
                return

    def screen(self):
        self.control("screendump", filename=str(self.folder / "screen.ppm"))
        return load(self.folder / "screen.ppm")

    def run(self, command):
        """Return the output, whose last line is "status N"."""
        print(command, file=self.qemu.stdin, flush=True)
        return self.read_until(r"^status \d+$")

    @contextlib.contextmanager
    def client(self, driver):
        print(f"client {driver} kms", file=self.qemu.stdin, flush=True)
        client = Client(self.qemu.stdin, self.qemu.stdout)
        try:
            yield client
        finally:
            output = self.run("quit") if client.greeting == "ok" else self.read_until("^status")
        if output != "status 0\n":
            raise AssertionError(output)


@contextlib.contextmanager
def boot(initramfs, device):
    ours, theirs = socket.socketpair()
    with ours, theirs, subprocess.Popen(
            ["qemu-system-x86_64", "-nodefaults", "-nic", "none", "-accel", "tcg", "-cpu", "max",
             "-m", "1536", "-no-reboot", "-display", "none", "-device", device, "-serial", "stdio",
             "-chardev", f"socket,id=monitor,fd={theirs.fileno()}", "-mon", "monitor,mode=control",
             "-kernel", next(KERNEL.glob("boot/vmlinuz-*")), "-initrd", initramfs,
             "-append", KERNEL_OPTIONS],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, pass_fds=[theirs.fileno()], text=True,
            errors="replace") as qemu:
        watchdog = threading.Timer(TIMEOUT_S, qemu.kill)
        watchdog.start()
        theirs.close()
        try:
            yield Guest(qemu, ours.makefile("rw"), initramfs.parent)
        finally:
            watchdog.cancel()
            qemu.kill()
