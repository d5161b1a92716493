# SPDX-License-Identifier: MIT
"""Choose piglit's tests and run them through piglit's own framework."""

import collections
import contextlib
import copy
import glob
import os
import re
import shlex
import sys
import threading
import zlib

sys.path[:0] = glob.glob("/usr/lib/*/piglit")
from framework import options, profile  # noqa: E402
from framework.test import base, shader_test  # noqa: E402

SAMPLING = re.compile(
    "sampler|texwrap|tex-miplevel|mipmap|anisotropic|filter|shadow|lodbias|lodclamp|cube_?map|"
    "texture_gather|texture_query_lod|texture_srgb|texture_border|mirror_clamp|"
    "texture_compression|depth_texture", re.IGNORECASE)
SAMPLER_LINE = re.compile(r"^weft: sampler: (.*)\n", re.MULTILINE)

# The slice takes one test in so many from each set.
SLICE_STRIDES = {"sampling": 30, "gl": 300, "shader": 600}
SETS = ["slice", *SLICE_STRIDES]
BATCH_SIZE = 50
PLATFORM = "mixed_glx_egl"

# Held by each test that reads its window back, which another window could cover.
SCREEN = threading.Lock()


def configure(timeout_s):
    options.OPTIONS.env["PIGLIT_PLATFORM"] = PLATFORM
    base.Test.timeout = timeout_s
    # piglit gives each test a session, to kill it whole, but Linux schedules a session as an
    # equal of the others, whatever nice says. A process group serves as well.
    base._EXTRA_POPEN_ARGS = {"process_group": 0}


def is_sampling(name, test):
    return not isinstance(test, shader_test.ShaderTest) and bool(SAMPLING.search(name))


def load():
    """Return {set: {name: test}}. A name's hash picks the slice, so others do not shift it."""
    sets = {"sampling": {}, "gl": {},
            "shader": dict(profile.load_test_profile("quick_shader").itertests())}
    for name, test in profile.load_test_profile("quick_gl").itertests():
        sets["sampling" if is_sampling(name, test) else "gl"][name] = test
    sets["slice"] = {name: test for part, stride in SLICE_STRIDES.items()
                     for name, test in sets[part].items()
                     if zlib.crc32(name.encode()) % stride == 0}
    return sets


def batches(tests):
    """Shader tests of one folder share a process, since starting one costs more than a test."""
    groups = collections.defaultdict(list)
    for name, test in tests.items():
        if isinstance(test, shader_test.ShaderTest):
            groups[test.command[0], os.path.dirname(test.command[1])].append(name)
        else:
            yield [name]
    for names in groups.values():
        for start in range(0, len(names), BATCH_SIZE):
            yield names[start:start + BATCH_SIZE]


def run_alone(test, driver="weft"):
    test = copy.deepcopy(test)
    test.env["GALLIUM_DRIVER"] = driver
    with contextlib.nullcontext() if test.run_concurrent else SCREEN:
        test.run()
    result = test.result
    record = {"status": str(result.result),
              "samplers": collections.Counter(SAMPLER_LINE.findall(result.err or ""))}
    if record["status"] != "pass":
        record["command"] = shlex.join(test.command)
        record["subtests"] = sorted(name for name, status in result.subtests.items()
                                    if status not in ("pass", "skip"))
        record["output"] = (result.out[-600:] + SAMPLER_LINE.sub("", result.err)[-600:]).strip()
    return record


def is_supported(test):
    try:
        test.is_skip()
    except base.TestIsSkip:
        return False
    return True


def passes_together(tests):
    """Return the names that pass in one process. The others' results prove nothing."""
    files = {name: test.command[1] for name, test in tests.items() if is_supported(test)}
    if len(files) < 2:
        return set()
    subtests = {name: os.path.splitext(os.path.basename(path))[0].lower()
                for name, path in files.items()}
    program = os.path.basename(next(iter(tests.values())).command[0])
    batch = shader_test.MultiShaderTest(program, list(files.values()), list(subtests.values()),
                                        [{}] * len(files))
    batch.run()
    uses = collections.Counter(subtests.values())
    return {name for name, subtest in subtests.items()
            if uses[subtest] == 1 and batch.result.subtests[subtest] == "pass"}


def run_batch(tests):
    """Return {name: record}."""
    passed = passes_together(tests) if len(tests) > 1 else set()
    return {name: {"status": "pass", "samplers": {}} if name in passed else run_alone(test)
            for name, test in tests.items()}
