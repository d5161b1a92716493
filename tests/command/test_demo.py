# SPDX-License-Identifier: MIT

import itertools
import os
import pathlib

import numpy

from command import CommandCase


def spans(flags):
    """The runs of set flags that are too long to be text."""
    edges = numpy.flatnonzero(numpy.diff(numpy.concatenate([[0], flags, [0]]))).reshape(-1, 2)
    return [slice(*edge) for edge in edges if edge[1] - edge[0] > 50]


class Gallery(CommandCase):
    def test_gallery(self):
        self.assertIn("weft-demo.png", self.weft("demo").stderr)
        picture = self.load("weft-demo.png")
        drawn = (picture != picture[0, 0]).any(axis=2)
        tiles = [picture[rows, columns] for rows in spans(drawn.mean(axis=1) > 0.9)
                 for columns in spans(drawn.mean(axis=0) > 0.6)]
        self.assertEqual(len(tiles), 37 + 7)

        # The minimum or maximum of one texel is that texel, and the tent is the linear filter.
        same = {(0, 2), (0, 3), (2, 3), (0, 37), (2, 37), (3, 37), (28, 38), (28, 40), (38, 40),
                (32, 39)}
        for (i, a), (j, b) in itertools.combinations(enumerate(tiles), 2):
            changed = (abs(a - b) > 8).any(axis=2).mean()
            self.assertEqual(changed < 0.01, (i, j) in same, f"tiles {i} and {j}: {changed}")

        published = self.load(pathlib.Path(os.environ["WEFT_SOURCE"]) / "docs/gallery.png")
        self.assertLess((abs(picture - published) > 8).any(axis=2).mean(), 0.01)

    def test_unwritable_output(self):
        self.refuses("No such file", "demo", "-o", "nowhere/gallery.png")
