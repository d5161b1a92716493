# SPDX-License-Identifier: MIT
"""Outside sources, from Debian 13's source packages."""

import hashlib
import subprocess

from wine_session import Unavailable, cached, private_apt


def debian_source(package, version, sha256, *wanted):
    """The folder of the files that match the patterns, or of all."""
    name = f"{package}_{version}.orig.tar.xz"

    def fetch(folder):
        folder.mkdir()
        try:
            private_apt(folder, "deb-src", "trixie", "source", "--download-only", "--tar-only",
                        package)
            archive = (folder / name).read_bytes()
        except (subprocess.CalledProcessError, FileNotFoundError) as error:
            raise Unavailable(f"{name} cannot be downloaded from Debian 13") from error
        if hashlib.sha256(archive).hexdigest() != sha256:
            raise RuntimeError(f"{name} has the wrong hash")
        subprocess.run(["tar", "-xf", name, "--strip-components=1", "--wildcards", *wanted],
                       cwd=folder, check=True)
        for download in folder.glob(f"{package}_*"):
            download.unlink()

    return cached(f"{package}-{version}", fetch)


def digest(*texts):
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:8]
