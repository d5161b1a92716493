#!/usr/bin/python3
# SPDX-License-Identifier: MIT
"""Run one of Wine's Direct3D suites, one process a function, and print a TAP line for each.

expected/SUITE.txt lists the functions that fail or skip, as "FUNCTION fail|skip CAUSE". Any other
outcome is an error, a pass included. Each function's output stays in build/wine/DRIVER/SUITE.
"""

import argparse
import fnmatch
import pathlib
import re
import shutil
import sys
import tempfile

HERE = pathlib.Path(__file__).resolve().parent
sys.dont_write_bytecode = True
sys.path.append(str(HERE.parents[1] / "support"))

from wine_drivers import DRIVERS  # noqa: E402
from wine_session import BUILD, Unavailable, require_tools, wine_session  # noqa: E402
from wine_suites import SUITES  # noqa: E402
from wine_verdict import CLEAN, judge, read_expectations, score  # noqa: E402


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("patterns", nargs="*", metavar="FUNCTION", help="a name, or with * and ?")
    parser.add_argument("--list", action="store_true", help="print the names, and run nothing")
    parser.add_argument("--again", action="store_true", help="leave out what was clean last time")
    parser.add_argument("--driver", choices=DRIVERS, default="weft", help="a peer is only scored")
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
        print(f"ok - {name}" + {"pass": "", "skip": f" # SKIP {cause}",
                                "fail": f" # TODO {cause}"}[outcome], flush=True)
        return True
    print(f"not ok - {name}: {verdict.outcome}" + (f", but listed as {outcome}" if cause else ""))
    for line in verdict.evidence[:lines]:
        print(f"#   {line}")
    if len(verdict.evidence) > lines:
        print(f"#   and {len(verdict.evidence) - lines} more")
    sys.stdout.flush()
    return False


def run_functions(suite, names, arguments, logs):
    """Yield each function's name and verdict."""
    driver = DRIVERS[arguments.driver]
    with tempfile.TemporaryDirectory(prefix="weft-suite-") as folder:
        program = shutil.copy(suite.program(), pathlib.Path(folder, f"{suite.name}.exe"))
        environment = driver.prepare(pathlib.Path(folder))
        with wine_session(suite.needs_modes) as session:
            for name in names:
                # On the platform "wine", passing what Wine has yet to do is a failure.
                status, output = session.run(
                    ["wine", program, suite.name, "--single"], arguments.timeout, cwd=folder,
                    environment={**environment, "WINETEST_PLATFORM": "windows",
                                 "WEFT_WINE_FUNCTION": name})
                verdict = judge(status, output, driver.adapter)
                (logs / f"{name}.log").write_text(f"{verdict.outcome}\n{output}")
                yield name, verdict


def last_outcome(logs, name):
    log = logs / f"{name}.log"
    return re.match(".*", log.read_text())[0] if log.exists() else "not run"


def main():
    arguments = parse_arguments()
    suite = SUITES[arguments.suite]
    require_tools()
    functions = suite.functions()
    names = select(functions, arguments.patterns)
    if arguments.list:
        print("\n".join(names))
        return 0

    is_weft = arguments.driver == "weft"
    expected = read_expectations(HERE / f"expected/{suite.name}.txt", functions) if is_weft else {}
    logs = BUILD / "wine" / arguments.driver / suite.name
    logs.mkdir(parents=True, exist_ok=True)
    due = [name for name in names if not (arguments.again and last_outcome(logs, name) in CLEAN)]

    good = True
    for name, verdict in run_functions(suite, due, arguments, logs):
        good &= report(f"{suite.name}.{name}", verdict, expected.get(name, ("pass", "")),
                       arguments.lines)

    outcomes = [last_outcome(logs, name) for name in names]
    print(f"# {suite.name}: of {len(names)} functions, {score(outcomes)}")
    if is_weft and suite.target and names == functions:
        reached = sum(outcome in CLEAN for outcome in outcomes) >= suite.target
        good &= reached
        print(f"{'ok' if reached else 'not ok'} - "
              f"at most {len(names) - suite.target} of {suite.name}'s functions fail")
    return 0 if good or not is_weft else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Unavailable as reason:
        print(f"ok - Wine's suite # SKIP {reason}")
