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

    def run(self, session, api, workload, seconds):
        """Return the seconds by each clock, and some of the picture's bytes."""
        start = time.time()
        output = session.check("wine", f"{api}.exe", workload, str(seconds), cwd=self.folder,
                               environment=self.environment)
        fields = dict(re.findall(r"^(\w+): (.*)$", output, re.MULTILINE))
        if not re.search(DRIVERS[self.name].adapter, fields["adapter"]):
            raise RuntimeError(f"the adapter is {fields['adapter']}")
        if workload == "first":
            return {"wall": float(fields["first"]) - start}, bytes.fromhex(fields["pixel"])
        return ({clock: float(fields[clock]) for clock in ("wall", "cpu")},
                bytes.fromhex(fields["pixels"]))


def race(session, contenders, api, workload, arguments):
    """Map each name to its rounds. A first run fills the shader caches, and is not counted."""
    runners, pictures = [], {}
    for contender in contenders:
        try:
            pictures[contender.name] = contender.run(session, api, workload, 0)[1]
            runners.append(contender)
        except RuntimeError as error:
            if contender.name == "weft":
                raise
            print(f"{contender.name} cannot run {api} {workload}: {error}", file=sys.stderr)

    for name, picture in list(pictures.items())[1:]:
        distance = statistics.mean(abs(a - b) for a, b in zip(picture, pictures["weft"]))
        print(f"{api} {workload}: {name}'s pixels are {distance:.1f} from Weft's", file=sys.stderr)

    rounds = {runner.name: [] for runner in runners}
    for _ in range(arguments.rounds):
        runners.reverse()
        for runner in runners:
            rounds[runner.name].append(runner.run(session, api, workload, arguments.time)[0])
    return rounds


def lead(rounds, clock):
    """How many times as fast as the faster peer Weft is, with the range over the rounds."""
    if len(rounds) < 2 or clock not in rounds["weft"][0]:
        return ""
    own, *peers = ([run[clock] for run in runs] for runs in rounds.values())
    ratios = [theirs / ours for theirs, ours in zip(min(peers, key=statistics.median), own)]
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def print_row(api, workload, rounds):
    title, unit, scale = WORKLOADS[workload]
    times = [f"{statistics.median(run['wall'] for run in rounds[name]) * scale:.1f}"
             if name in rounds else "cannot run" for name in DRIVERS]
    print("| " + " | ".join([api, f"{title}, {unit}", *times, lead(rounds, "wall"),
                             lead(rounds, "cpu")]) + " |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--api", choices=APIS, action="append")
    parser.add_argument("--workload", choices=WORKLOADS, action="append")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--time", type=float, default=0.7, help="seconds of frames in each run")
    parser.add_argument("--wine", choices=WINES, default="host")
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

        print("| API | Workload | Weft | WineD3D | DXVK | Lead, wall clock | Lead, CPU time |")
        print("|---|---|---|---|---|---|---|")
        for api in arguments.api or APIS:
            for workload in arguments.workload or WORKLOADS:
                print_row(api, workload, race(session, contenders, api, workload, arguments))


if __name__ == "__main__":
    try:
        main()
    except Unavailable as reason:
        sys.exit(str(reason))
