"""One small file of each kind that has been misread. Most hold the same five pairs."""

import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linefit_lesson import column_names, read_columns

from ..reference import BASE_X, BASE_Y

INPUTS = Path(__file__).parents[1] / "inputs"
NO_NAMES = ["column 1", "column 2"]
NAMES = {
    "no_header.txt": NO_NAMES,
    "marker_above_no_header.txt": NO_NAMES,
    "first_row_beside_a_note.csv": NO_NAMES,
    "numbers_as_names.csv": ["2025", "2026"],
    "title_of_two_cells.csv": ["load/N", "stretch/cm"],
    "groups_over_names.csv": ["t (column 1)", "x (column 2)"],
}
FIVE = np.array([BASE_X, BASE_Y])
NAN = np.nan
PAIRS = {
    "first_row_en_dashes.csv": np.c_[[-1, -2.1], FIVE],
    "first_rows_half_empty.xlsx": np.c_[[[0.2, 0.5], [NAN, NAN]], FIVE],
    "more_unknowns_than_standards.csv": np.c_[FIVE, [[NAN] * 7, np.arange(3.5, 10)]],
    "three_decimal_commas.txt": np.array([[1, 2, 3.5], [0.519, 1.042, 1.731]]),
    "subtotal_early.csv": np.c_[FIVE, [range(6, 18), np.arange(12, 35, 2) + [0.1, -0.1] * 6]],
}
REFUSED = {
    "date_is_no_decimal.csv": "row 2, column 'load': '1.200' could be a decimal or thousands",
    "first_row_extra_cell.csv": "row 2 has more cells",
    "not_detected_first.csv": "row 2, column 'load': '<LOD' is not a number",
    "not_detected_last.csv": "row 7, column 'load': 'ND' is not a number",
    "sheet_cut_short.xlsx": "it is damaged",
    "sheets_alike.xlsx": "sheets 'Run 1' and 'Run 2' all have these columns",
    "units_in_cells.csv": "row 2, column 'stretch': '2.1 cm' is not a number",
}
ASKED = {
    "bare_means.csv": [7],
    "bare_totals.csv": [7],
    "check_reading_last.csv": [7],
    "fit_after_a_gap.csv": [8],
    "label_at_the_right.csv": [8],
    "mean_above.csv": [2],
    "numbers_in_the_header.csv": [2, 3],
    "subtotal_early.csv": [7],
    "summary_in_unnamed_column.xlsx": [7],
    "summary_mean_then_sd.csv": [7, 8],
    "summary_other_language.csv": [7],
    "summary_total_then_note.csv": [7],
    "uncertainty_above.csv": [2],
}
READ = sorted({path.name for path in INPUTS.iterdir()} - {*REFUSED, *ASKED})


def names_in(name):
    return NAMES.get(name, ["load", "stretch"])


def pairs_in(name):
    return PAIRS.get(name, FIVE)


@pytest.mark.parametrize("name", READ)
def test_it_is_read_and_its_names_are_offered(name):
    assert_array_equal(read_columns(INPUTS / name, *names_in(name)), pairs_in(name))
    offered = column_names(INPUTS / name)
    assert set(names_in(name)) <= set(offered)
    for column in offered:
        try:
            read_columns(INPUTS / name, column)
        except ValueError as error:
            is_the_side_tables = name == "side_table.xlsx" and column not in names_in(name)
            assert is_the_side_tables or re.search("not a number|a percentage", str(error))


@pytest.mark.parametrize(("name", "rows"), ASKED.items())
def test_a_row_unlike_the_rest_is_asked_about_until_it_is_settled(name, rows):
    path = INPUTS / name
    with pytest.raises(ValueError, match=rf"^{name}: .*row {rows[0]} ") as caught:
        read_columns(path, "load", "stretch")
    assert caught.value.rows == tuple(rows)
    assert f"skip_rows={rows} to leave" in str(caught.value)
    assert "skip_rows=[] to keep" in str(caught.value)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    without = read_columns(path, "load", "stretch", skip_rows=rows)
    assert_allclose(np.array(without)[:, : len(pairs_in(name)[0])], pairs_in(name))
    kept, _ = read_columns(path, "load", "stretch", skip_rows=[])
    assert len(kept) == len(without[0]) + len(rows)


@pytest.mark.parametrize("name", [name for name in ASKED if name.startswith("summary")])
def test_the_last_row_settles_a_closing_summary(name):
    assert_array_equal(read_columns(INPUTS / name, "load", "stretch", last_row=6), FIVE)
    assert len(read_columns(INPUTS / name, "load", last_row=7)[0]) == 6


def test_the_last_row_does_not_settle_a_row_higher_up():
    with pytest.raises(ValueError, match="row 7 says “Subtotal”"):
        read_columns(INPUTS / "subtotal_early.csv", "load", last_row=12)


def test_a_spoiled_row_can_be_skipped_and_a_header_is_advised_only_for_words():
    path = INPUTS / "not_detected_first.csv"
    assert_array_equal(read_columns(path, "load", "stretch", skip_rows=np.array([2])), FIVE)
    with pytest.raises(ValueError, match=r"is not a number$") as caught:
        read_columns(INPUTS / "units_in_cells.csv", "load", "stretch")
    assert (caught.value.rows, caught.value.column) == ((2,), "stretch")


@pytest.mark.parametrize("rows", [7, "7", [0], [1.5], ["7"]])
def test_rows_to_skip_must_be_a_list_of_rows(rows):
    with pytest.raises(ValueError, match=r"list of rows|whole number"):
        read_columns(INPUTS / "bare_means.csv", "load", skip_rows=rows)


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
        ValueError, match="no sheet is named 'Run 3'; they are 'Run 1' and 'Run 2'"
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
