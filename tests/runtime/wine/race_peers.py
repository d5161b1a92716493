#!/usr/bin/python3
# SPDX-License-Identifier: MIT
"""Time one Windows program on Weft, WineD3D and DXVK in turns, and print a Markdown table."""

import argparse
import pathlib
import re
import shutil
import statistics
import sys
import tempfile
import time

sys.dont_write_bytecode = True
sys.path.append(str(pathlib.Path(__file__).resolve().parents[2] / "support"))

from wine_drivers import DRIVERS  # noqa: E402
from wine_program import APIS, build_program  # noqa: E402
from wine_session import WINES, Unavailable, Wine, wine_session  # noqa: E402

# The title, the unit, and how many of it a second of one run is.
WORKLOADS = {
    "scene": ("textured scene", "ms a frame", 1e3),
    "fill": ("trilinear fill", "ns a pixel", 1e9 / 1024**2),
    "draws": ("small draws", "µs a draw", 1e6 / 64**2),
    "first": ("start to first pixel", "ms", 1e3),
}


class Contender:
    def __init__(self, name, wine, program):
        self.name = name
        self.folder = shutil.copytree(program, program.with_name(name))
        self.environment = DRIVERS[name].prepare(wine, self.folder)
        self.adapter = DRIVERS[name].adapter

    def command(self, api):
        return ["wine", f"{api}.exe"]

    def run(self, session, api, workload, seconds):
        """Return the seconds of a frame or to the first pixel, and some of the picture's bytes."""
        start = time.time()
        output = session.check(*self.command(api), workload, str(seconds), cwd=self.folder,
                               environment=self.environment)
        fields = dict(re.findall(r"^(\w+): (.*)$", output, re.MULTILINE))
        if not re.search(self.adapter, fields["adapter"]):
            raise RuntimeError(f"the adapter is {fields['adapter']}")
        if workload == "first":
            return float(fields["first"]) - start, bytes.fromhex(fields["pixel"])
        return float(fields["wall"]), bytes.fromhex(fields["pixels"])


def race(session, contenders, api, workload, arguments):
    """Map each name to its rounds. A first run fills the shader caches, and is not counted."""
    runners, pictures = [], {}
    for contender in contenders:
        try:
            pictures[contender.name] = contender.run(session, api, workload, 0)[1]
            runners.append(contender)
        except RuntimeError as error:
            if contender is contenders[0]:
                raise
            print(f"{contender.name} cannot run {api} {workload}: {error}", file=sys.stderr)

    for name, picture in list(pictures.items())[1:]:
        first = contenders[0].name
        distance = statistics.mean(abs(a - b) for a, b in zip(picture, pictures[first]))
        print(f"{api} {workload}: {name} is {distance:.1f} from {first}'s pixels", file=sys.stderr)

    rounds = {runner.name: [] for runner in runners}
    for _ in range(arguments.rounds):
        runners.reverse()
        for runner in runners:
            rounds[runner.name].append(runner.run(session, api, workload, arguments.time)[0])
    return rounds


def ratio(over, under):
    """The median over the rounds, and the range."""
    ratios = [a / b for a, b in zip(over, under)]
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def lead(rounds):
    """How many times as fast as the faster peer Weft is."""
    own, *peers = rounds.values()
    return ratio(min(peers, key=statistics.median), own) if peers else ""


def print_row(api, workload, rounds):
    title, unit, scale = WORKLOADS[workload]
    times = [f"{statistics.median(rounds[name]) * scale:.1f}"
             if name in rounds else "cannot run" for name in DRIVERS]
    print("| " + " | ".join([api, f"{title}, {unit}", *times, lead(rounds)]) + " |", flush=True)


def make_parser(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--api", choices=APIS, action="append")
    parser.add_argument("--workload", choices=WORKLOADS, action="append")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--time", type=float, default=0.7, help="seconds of frames in each run")
    parser.add_argument("--wine", choices=WINES, default="host")
    return parser


def main():
    parser = make_parser(__doc__)
    parser.add_argument("--bits", type=int, choices=(64, 32), default=64)
    arguments = parser.parse_args()
    wine = Wine(arguments.wine, arguments.bits)

    with wine_session(wine) as session, tempfile.TemporaryDirectory() as work:
        program = pathlib.Path(work, "program")
        program.mkdir()
        build_program(program, wine.bits)
        contenders = []
        for name in DRIVERS:
            try:
                contenders.append(Contender(name, wine, program))
            except Unavailable as reason:
                print(reason, file=sys.stderr)

        print("| API | Workload | Weft | WineD3D | DXVK | Lead |")
        print("|---|---|---|---|---|---|")
        for api in arguments.api or APIS:
            for workload in arguments.workload or WORKLOADS:
                print_row(api, workload, race(session, contenders, api, workload, arguments))


if __name__ == "__main__":
    try:
        main()
    except Unavailable as reason:
        sys.exit(str(reason))
