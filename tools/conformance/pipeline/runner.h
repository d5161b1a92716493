/* SPDX-License-Identifier: MIT */

#pragma once

#include "conformance/options.h"

/* Runs or lists the pipeline cases that the options select, and returns the exit status. */
int run_pipeline_suite(const struct options *options);
