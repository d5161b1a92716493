# SPDX-License-Identifier: MIT
"""Run a set of piglit's tests on Weft, and judge them against piglit-expected.txt.

An interrupted run resumes where it stopped, unless the driver has changed.
"""

import argparse
import collections
import concurrent.futures
import hashlib
import json
import os
import pathlib
import platform
import re
import subprocess
import sys

import piglit_tests
from piglit_verdict import judge, judge_skips, lost_features, read_expectations, sampler_share
from xvfb import xvfb

HERE = pathlib.Path(__file__).resolve().parent
MIN_SAMPLER_SHARE = 0.9

# Another release has other tests, and on another CPU llvmpipe has other faults.
LISTED = (platform.freedesktop_os_release().get("VERSION_CODENAME") == "bookworm"
          and platform.machine() == "x86_64")
SKIPS = {"slice": 18, "sampling": 280, "gl": 899, "shader": 990} if LISTED else {}


def shard(text):
    index, count = map(int, text.split("/"))
    if not 1 <= index <= count:
        raise ValueError
    return index, count


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=piglit_tests.SETS)
    parser.add_argument("--build", type=pathlib.Path,
                        default=os.environ.get("WEFT_BUILD", HERE.parents[1] / "build"))
    parser.add_argument("--shard", type=shard, metavar="I/N",
                        default=os.environ.get("WEFT_PIGLIT_SHARD", "1/1"),
                        help="run the I-th of N parts (default: $WEFT_PIGLIT_SHARD)")
    parser.add_argument("--match", type=re.compile, default="", metavar="REGEX",
                        help="run only the tests whose names match")
    parser.add_argument("--retry", action="store_true",
                        help="keep the last run's expected results, even from another build")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--timeout", type=int, default=600, metavar="SECONDS")
    return parser.parse_args()


def describe(api, driver):
    return subprocess.check_output(["wflinfo", "--verbose", "--platform", "glx", "--api", *api],
                                   env={**os.environ, "GALLIUM_DRIVER": driver}, text=True)


def enter_weft(build, display):
    """Take on the environment of "weft run", which piglit's framework hands to every test."""
    os.environ.pop("WEFT_SAMPLER", None)
    os.environ.pop("WAYLAND_DISPLAY", None)
    os.environ.update(DISPLAY=display, PIGLIT_PLATFORM=piglit_tests.PLATFORM,
                      MESA_SHADER_CACHE_DISABLE="true", WEFT_DEBUG="samplers")
    # The tests draw little, and run side by side.
    os.environ.setdefault("LP_NUM_THREADS", "2")
    listing = subprocess.check_output([build / "weft", "run", "--", "env", "-0"], text=True)
    os.environ.clear()
    os.environ.update(entry.split("=", 1) for entry in listing.split("\0") if entry)

    # Without a context, every test would merely skip. One that needs an extension that Weft lacks
    # would not even be started, on llvmpipe either.
    for api in (["gl"], ["gl", "--profile", "core", "--version", "3.2"], ["gles2"]):
        ours, stock = (describe(api, driver) for driver in ("weft", "llvmpipe"))
        if "renderer string: weft" not in ours:
            sys.exit(f"piglit would not run on Weft:\n{ours}")
        if lost := lost_features(ours, stock):
            sys.exit(f"piglit would skip tests, since only llvmpipe has {', '.join(lost)}")


class Journal:
    """One line of JSON a test, after a first line that identifies the driver."""

    def __init__(self, path, driver):
        self.path = path
        self.header = {"driver": hashlib.sha256(driver.read_bytes()).hexdigest()}
        # An interruption may have cut the last line short.
        lines = path.read_text().split("\n")[:-1] if path.exists() else []
        self.same_driver = bool(lines) and json.loads(lines[0]) == self.header
        self.records = dict(map(json.loads, lines[1:]))

    def start(self, records):
        self.path.parent.mkdir(exist_ok=True)
        self.path.write_text(json.dumps(self.header) + "\n")
        self.records = {}
        self.add(records)

    def add(self, records):
        self.records.update(records)
        with self.path.open("a") as stream:
            stream.writelines(json.dumps(item) + "\n" for item in records.items())


def run(tests, journal, jobs):
    def run_batch(names):
        records = piglit_tests.run_batch({name: tests[name] for name in names})
        for name, record in records.items():
            if record["status"] != "pass":
                record["llvmpipe"] = piglit_tests.run_alone(tests[name], "llvmpipe")
        return records

    pending = {name: test for name, test in tests.items() if name not in journal.records}
    print(f"# {len(tests)} tests, {len(pending)} to run; results in {journal.path}", flush=True)
    pool = concurrent.futures.ThreadPoolExecutor(jobs)
    try:
        futures = [pool.submit(run_batch, names) for names in piglit_tests.batches(pending)]
        for future in concurrent.futures.as_completed(futures):
            journal.add(future.result())
    finally:
        pool.shutdown(cancel_futures=True)


def report(records, expected, skip_limit):
    """Print TAP, and return the number of failures. Expected skips are only counted."""
    failures = 0
    for name, record in records.items():
        problem = judge(record, expected.get(name), LISTED)
        if problem:
            failures += 1
            print(f"not ok - {name}: {problem}")
            if "command" in record:
                print(f"#   weft run -- {record['command']}")
                print("".join(f"#   {line}\n" for line in record["output"].splitlines()), end="")
        elif record["status"] == "pass":
            print(f"ok - {name}")
    counts = collections.Counter(record["status"] for record in records.values())
    print("#", ", ".join(f"{count} {status}" for status, count in counts.most_common()))
    if not counts["pass"]:
        print("not ok - no test passed")
        failures += 1
    if problem := judge_skips(records.values(), skip_limit):
        print(f"not ok - {problem}")
        failures += 1
    return failures


def report_share(records):
    ours, total, reasons = sampler_share(records)
    for reason, count in reasons.most_common():
        print(f"# {count} tests used {reason}")
    enough = ours > MIN_SAMPLER_SHARE * total
    print(f"{'ok' if enough else 'not ok'} - {ours} of the {total} sampling tests that made a "
          "sampler state used only Weft's sampler")
    return 0 if enough else 1


def main():
    args = parse_arguments()
    build = args.build.resolve()
    index, count = args.shard
    expected = read_expectations((HERE / "piglit-expected.txt").read_text()) if LISTED else {}
    if not LISTED:
        print("# the expected failures are Debian 12's on x86-64; judging by llvmpipe's results")
    piglit_tests.configure(args.timeout)
    sets = piglit_tests.load()
    unknown = set(expected).difference(*sets.values())
    if unknown:
        sys.exit(f"piglit has no such expected failure: {', '.join(sorted(unknown))}")
    tests = [item for item in sets[args.set].items() if args.match.search(item[0])]
    tests = dict(tests[index - 1::count])

    label = f"{args.set}{'-match' if args.match.pattern else ''}-{index}of{count}"
    journal = Journal(build / "piglit" / f"{label}.jsonl", build / "src/loader/libgallium_weft.so")
    earlier = {name: record for name, record in journal.records.items() if name in tests}
    if args.retry:
        earlier = {name: record for name, record in earlier.items()
                   if not judge(record, expected.get(name), LISTED)}
    elif not journal.same_driver or len(earlier) == len(tests):
        earlier = {}

    with xvfb() as display:
        enter_weft(build, display)
        journal.start(earlier)
        run(tests, journal, args.jobs)

    records = {name: journal.records[name] for name in tests}
    failures = report(records, expected, SKIPS.get(args.set, len(records)))
    if args.set in ("slice", "sampling") and not args.match.pattern:
        failures += report_share(record for name, record in records.items()
                                 if piglit_tests.is_sampling(name, tests[name]))
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
