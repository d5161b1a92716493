#!/usr/bin/python3
# SPDX-License-Identifier: MIT
"""Run a suite of Wine's or SDL's, one process a function, and print a TAP line for each.

expected/SUITE.txt lists the functions that do not pass, as "FUNCTION fail|crash|skip CAUSE". Any
other outcome is an error, a pass included. FUNCTION@64 or FUNCTION@10-old is for that width or
Wine alone. Each function's output stays in build/wine/DRIVER-BITS/SUITE.
"""

import argparse
import concurrent.futures
import contextlib
import fnmatch
import pathlib
import queue
import re
import shutil
import sys
import tempfile

HERE = pathlib.Path(__file__).resolve().parent
sys.dont_write_bytecode = True
sys.path.append(str(HERE.parents[1] / "support"))

from sdl_suites import SDL_SUITES  # noqa: E402
from wine_drivers import DRIVERS  # noqa: E402
from wine_session import BUILD, WINES, Unavailable, Wine, wine_session  # noqa: E402
from wine_suites import WINE_SUITES  # noqa: E402
from wine_verdict import CLEAN, judge, read_expectations, score  # noqa: E402

SUITES = {suite.name: suite for suite in (*WINE_SUITES, *SDL_SUITES)}


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("patterns", nargs="*", metavar="FUNCTION", help="a name, or with * and ?")
    parser.add_argument("--list", action="store_true", help="print the names, and run nothing")
    parser.add_argument("--again", action="store_true", help="leave out what was clean last time")
    parser.add_argument("--driver", choices=DRIVERS, default="weft", help="a peer is only scored")
    parser.add_argument("--wine", choices=WINES, default="10-new", help="with its kind of WoW64")
    parser.add_argument("--bits", type=int, choices=(64, 32), default=64)
    parser.add_argument("--jobs", type=int, default=1, help="functions to run at once")
    parser.add_argument("--timeout", type=float, default=300, help="seconds for each function")
    parser.add_argument("--lines", type=int, default=3, help="failures to show for each function")
    return parser.parse_intermixed_args()


def select(functions, patterns):
    for pattern in patterns:
        if not fnmatch.filter(functions, pattern):
            sys.exit(f"no function matches {pattern}")
    return [name for name in functions
            if not patterns or any(fnmatch.fnmatch(name, pattern) for pattern in patterns)]


def report(name, verdict, expectation, lines):
    """Print the function's line, and return whether it did as expected."""
    outcome, cause = expectation
    if verdict.outcome == outcome:
        note = {"pass": "", "skip": f" # SKIP {cause}"}.get(outcome, f" # TODO {cause}")
        print(f"ok - {name}{note}", flush=True)
        return True
    print(f"not ok - {name}: {verdict.outcome}" + (f", but listed as {outcome}" if cause else ""))
    for line in verdict.evidence[:lines]:
        print(f"#   {line}")
    if len(verdict.evidence) > lines:
        print(f"#   and {len(verdict.evidence) - lines} more")
    sys.stdout.flush()
    return False


def run_functions(wine, suite, names, arguments, logs):
    """Yield each function's name and verdict. Each job has its own screen, focus and modes."""
    driver = DRIVERS[arguments.driver]
    with contextlib.ExitStack() as stack:
        folder = pathlib.Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="weft-")))
        for program in suite.programs(wine.bits):
            shutil.copy(program, folder)
        environment = driver.prepare(wine, folder)
        idle = queue.SimpleQueue()
        for _ in names[:arguments.jobs]:
            idle.put(stack.enter_context(wine_session(wine, suite.needs_modes)))

        def run(name):
            command, variables = suite.command(name)
            session = idle.get()
            try:
                status, output = session.run(["wine", *command], arguments.timeout, cwd=folder,
                                             environment=environment | variables)
            finally:
                idle.put(session)
            verdict = judge(status, output, driver.adapter, suite.harness)
            (logs / f"{name}.log").write_text(f"{verdict.outcome}\n{output}")
            return name, verdict

        pool = concurrent.futures.ThreadPoolExecutor(arguments.jobs)
        stack.callback(pool.shutdown, cancel_futures=True)
        yield from pool.map(run, names)


def last_outcome(logs, name):
    log = logs / f"{name}.log"
    return re.match(".*", log.read_text())[0] if log.exists() else "not run"


def main():
    arguments = parse_arguments()
    suite = SUITES[arguments.suite]
    wine = Wine(arguments.wine, arguments.bits)
    functions = suite.functions()
    names = select(functions, arguments.patterns)
    if arguments.list:
        print("\n".join(names))
        return 0

    is_weft = arguments.driver == "weft"
    listed = HERE / f"expected/{suite.name}.txt"
    traits = str(wine.bits), arguments.wine
    expected = read_expectations(listed, functions, traits) if is_weft else {}
    logs = BUILD / "wine" / f"{arguments.driver}-{wine.bits}" / suite.name
    logs.mkdir(parents=True, exist_ok=True)
    due = [name for name in names if not (arguments.again and last_outcome(logs, name) in CLEAN)]

    good = True
    for name, verdict in run_functions(wine, suite, due, arguments, logs):
        good &= report(f"{suite.name}.{name}", verdict, expected.get(name, ("pass", "")),
                       arguments.lines)

    outcomes = [last_outcome(logs, name) for name in names]
    print(f"# {suite.name}: of {len(names)} functions, {score(outcomes)}")
    return 0 if good or not is_weft else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Unavailable as reason:
        print(f"ok - Wine's suite # SKIP {reason}")
