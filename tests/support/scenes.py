# SPDX-License-Identifier: MIT
"""Draws the scenes of tests/stages, whose bytes must not depend on where they are drawn."""

import os
import pathlib
import re
import subprocess

STAGES = pathlib.Path(__file__).resolve().parents[1] / "stages"


def hashes(*render, **variables):
    """Runs the render tests' runner, and returns the hashes of each case under its name."""
    run = subprocess.run([*render, STAGES / "scenes.test", STAGES / "scenes9.test"],
                         env=os.environ | variables, capture_output=True, text=True)
    cases = re.findall(r"^((?:# hash of .*\n)+)ok \d+ - (.*)", run.stdout, re.MULTILINE)
    if run.returncode or not cases:
        raise AssertionError(run.stdout + run.stderr)
    return {name: lines for lines, name in cases}
