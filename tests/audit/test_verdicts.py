"""A quick part of the simulation in benchmarks/verdicts.py."""

from collections import Counter

import pytest

from benchmarks import verdicts


def test_few_verdicts_are_wrong_and_few_clear_ones_unclear():
    total = sum((verdicts.tally(kind, range(6)) for kind in verdicts.KINDS), Counter())
    assert total["wrong"] <= verdicts.MOST_WRONG * total["cases"]
    assert total["clear-cut but unclear"] <= verdicts.MOST_UNCLEAR * total["clear-cut"]


@pytest.mark.parametrize("dimension", [2, 100])
def test_cutting_along_the_picture_makes_nothing_separate(dimension):
    assert set(verdicts.halves(dimension, 0, range(3))) <= {"false", "picture-only", "unclear"}
    assert verdicts.halves(dimension, 10, range(2)) == {"holds": 2}
