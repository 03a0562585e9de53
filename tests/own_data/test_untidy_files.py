"""One small file of each kind that has been misread. Most hold the same five pairs."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from linefit_lesson import column_names, read_columns

from ..reference import BASE_X, BASE_Y

INPUTS = Path(__file__).parents[1] / "inputs"
NAMES = {"no_header.txt": ["column 1", "column 2"], "numbers_as_names.csv": ["2025", "2026"]}
BEFORE = {
    "first_row_en_dashes.csv": [[-1], [-2.1]],
    "first_rows_half_empty.xlsx": [[0.2, 0.5], [np.nan, np.nan]],
}
REFUSED = {
    "date_is_no_decimal.csv": "row 2, column 'load': '1.200' could be a decimal or thousands",
    "first_row_extra_cell.csv": "row 2 has more cells",
    "sheet_cut_short.xlsx": "it is damaged",
    "sheets_alike.xlsx": "sheets 'Run 1', 'Run 2' all have these columns",
}
SUMMARIES = sorted(path.name for path in INPUTS.glob("summary_*"))
READ = sorted({path.name for path in INPUTS.iterdir()} - {*REFUSED, *SUMMARIES})


def names_in(name):
    return NAMES.get(name, ["load", "stretch"])


def pairs_in(name):
    return np.c_[BEFORE.get(name, [[], []]), [BASE_X, BASE_Y]]


@pytest.mark.parametrize("name", READ)
def test_it_is_read_and_its_names_are_offered(name):
    assert_array_equal(read_columns(INPUTS / name, *names_in(name)), pairs_in(name))
    offered = column_names(INPUTS / name)
    assert set(names_in(name)) <= set(offered)
    for column in offered:
        try:
            read_columns(INPUTS / name, column)
        except ValueError as error:
            assert "is not a number" in str(error)


@pytest.mark.parametrize("name", SUMMARIES)
def test_a_summary_is_refused_until_the_last_row_is_given(name):
    with pytest.raises(ValueError, match=r"row 7 looks like a summary.* last_row=6 "):
        read_columns(INPUTS / name, "load", "stretch")
    assert_array_equal(
        read_columns(INPUTS / name, "load", "stretch", last_row=6), pairs_in(name)
    )
    assert len(read_columns(INPUTS / name, "load", last_row=7)[0]) == 6


@pytest.mark.parametrize("name", REFUSED)
def test_refusals(name):
    with pytest.raises(ValueError, match=f"^{name}: .*{REFUSED[name]}"):
        read_columns(INPUTS / name, "load", "stretch")


def test_choosing_a_sheet():
    path = INPUTS / "sheets_alike.xlsx"
    assert_array_equal(read_columns(path, "load", "stretch", sheet="run 2"), [BASE_X, BASE_Y])
    assert column_names(INPUTS / "sheet_beside_larger.xlsx", "Room") == ["hour", "temp"]
    assert len(read_columns(INPUTS / "sheet_beside_larger.xlsx", "hour")[0]) == 24
    with pytest.raises(
        ValueError, match="no sheet is named 'Run 3'; they are 'Run 1', 'Run 2'"
    ):
        column_names(path, "Run 3")


def test_choosing_a_header():
    path = INPUTS / "constants_above.csv"
    assert column_names(path, header_row=1)[:2] == ["gain", "gain_err"]
    assert read_columns(path, "gain", header_row=1, last_row=2) == ([1.02],)
    path = INPUTS / "numbers_as_names.csv"
    assert read_columns(path, "column 2", header_row=0)[0][:2].tolist() == [2025, 1]
    for rows in {"header_row": -1}, {"header_row": 99}, {"header_row": 1.5}, {"last_row": 1}:
        with pytest.raises(ValueError, match=r"whole number|past the end"):
            read_columns(path, "2025", **rows)
