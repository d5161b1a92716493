# SPDX-License-Identifier: MIT
"""The client that presents, and the pictures that a display should then hold."""

import contextlib
import os
import pathlib
import subprocess

import numpy
from PIL import Image

BUILD = pathlib.Path(os.environ["WEFT_BUILD"])
CLIENT = BUILD / "tests/display/client"
WEFT = BUILD / "weft"
DRIVERS = ("d3d9", "d3d10")


def pattern(width, height, seed):
    y, x = numpy.mgrid[:height, :width]
    return numpy.dstack([x + seed, 3 * y + seed, (x ^ y) | 1]).astype(numpy.uint8)


def on_output(picture, width, height):
    """Centre the picture on black, cutting from its right and bottom what does not fit."""
    picture = picture[:height, :width]
    top, left = (height - picture.shape[0]) // 2, (width - picture.shape[1]) // 2
    output = numpy.zeros((height, width, 3), numpy.uint8)
    output[top:top + picture.shape[0], left:left + picture.shape[1]] = picture
    return output


def load(path):
    with Image.open(path) as image:
        return numpy.asarray(image.convert("RGB"))


def headless_demo(folder):
    subprocess.run([WEFT, "demo", "-o", folder / "demo.png"], check=True, capture_output=True)
    return load(folder / "demo.png")


def capture_frames(trace, driver, *frames):
    subprocess.run([WEFT, "trace", "-o", trace, "--", CLIENT, driver, "none"], check=True,
                   input="".join(f"frame {frame}\n" for frame in frames), text=True,
                   capture_output=True)


class Client:
    """Talks to client.c."""

    def __init__(self, requests, answers):
        self.requests, self.answers = requests, answers
        self.greeting = answers.readline().strip()

    def ask(self, request):
        print(request, file=self.requests, flush=True)
        return self.answers.readline().strip()

    def do(self, request):
        status, _, results = self.ask(request).partition(" ")
        if status != "ok":
            raise AssertionError(f"{request}: {status} {results}")
        return results


@contextlib.contextmanager
def local_client(driver, display, **env):
    with subprocess.Popen([CLIENT, driver, display], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True, env={**os.environ, **env}) as process:
        yield Client(process.stdin, process.stdout)
    if process.returncode:
        raise AssertionError(f"the client exited with status {process.returncode}")
