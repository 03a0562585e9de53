"""Which written answers are flagged as copies."""

import pytest

from linefit_grade.cells import Cell
from linefit_grade.likeness import matches
from linefit_grade.master import Master

from .students import MASTER


@pytest.mark.parametrize(("shared", "flagged"), [(23, True), (17, True), (16, False)])
def test_an_answer_is_flagged_from_seven_tenths_of_its_runs(shared, flagged):
    """23 words make 20 runs of four, and 17 words make 14 of those."""
    words = [f"word{i}" for i in range(23)]
    texts = words, words[:shared] + [f"own{i}" for i in range(23 - shared)]
    answers = {
        name: {"4-limits": [Cell("markdown", " ".join(text), {})]}
        for name, text in zip("AB", texts, strict=True)
    }
    assert matches(answers, Master(MASTER))["A"] == ({"4-limits": "B"} if flagged else {})
