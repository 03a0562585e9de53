"""A long file goes to NumPy in batches. It must read as a short one would."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from linefit_lesson import read_columns
from linefit_lesson.own_data.reading import lines

NAN = np.nan
SEPARATORS = [",", ";", "\t", " ", "   "]
# Lines that may turn up under id|note|x|y, and the readings in them; or the refusal
ODD = {
    "": [],
    "   ": [],
    "|||": [],
    "# a|b|7|8": [],
    "#a|b|7|8": [],
    "#12|b|7|8": [(7, 8)],
    "a|b|NA|NA": [(NAN, NAN)],
    "a|b|7|n/a": [(7, NAN)],
    "a|b|−7|+8e0": [(-7, 8)],
    'a|5"|7|8': [(7, 8)],
    '"|b|7|8': [(7, 8)],
    '"|"|7|8': [(7, 8)],
    '"|b|7|8\n"|b|9|10': [(7, 8), (9, 10)],
    '"|b|7|8\na|5"|9|10': [(7, 8), (9, 10)],
    '"|5"|7|8': [(7, 8)],
    'a|"two\nlines"|7|8': [(7, 8)],
    '"a"|"b"|"7"|"8"': [(7, 8)],
    "a|b|7|8|": [(7, 8)],
    "a|b|7|8|9": "header's 4",
    "a|b|7|True": "'True' is not a number",
    "a|b|7|inf": "'inf' is not a finite number",
    "a|b|7|1e999": "'1e999' is not a finite number",
    "a|b|7|#REF!": "'#REF!' is not a number",
    "a|b|7|null": "'null' is not a number",
}


def write(path, rows, separator=",", end="\n", encoding="utf-8"):
    text = "\n".join(["id|note|x|y", *rows, ""]).replace("|", separator)
    path.write_text(text, encoding, newline=end)
    return path


def readings(count):
    return [f"a|b|{i}|{-i}" for i in range(count)]


@pytest.mark.parametrize("odd", ODD)
@pytest.mark.parametrize("separator", SEPARATORS)
def test_an_odd_line_far_from_either_end(tmp_path, separator, odd):
    rows, pairs = readings(1500), [(i, -i) for i in range(1500)]
    rows.insert(1000, odd)
    path = write(tmp_path / "long.txt", rows, separator)
    if isinstance(ODD[odd], str):
        with pytest.raises(ValueError, match=f"row 1002.*{re.escape(ODD[odd])}"):
            read_columns(path, "x", "y")
    else:
        pairs[1000:1000] = ODD[odd]
        assert_array_equal(np.transpose(read_columns(path, "x", "y")), pairs)


@given(
    st.lists(st.sampled_from([k for k in ODD if not isinstance(ODD[k], str)]), max_size=60),
    st.sampled_from(SEPARATORS),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.integers(50, 9000),
)
def test_wherever_two_batches_meet(tmp_path_factory, odd, separator, end, encoding, size):
    rows, pairs = readings(600), [(i, -i) for i in range(600)]
    for line in odd:
        rows += [line, "a|b|1|2"]
        pairs += [*ODD[line], (1, 2)]
    rows, pairs = rows + rows[:10], pairs + pairs[:10]  # so that none is taken for a summary
    path = write(tmp_path_factory.getbasetemp() / "batches.txt", rows, separator, end, encoding)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lines, "BATCH", size)
        assert_array_equal(np.transpose(read_columns(path, "x", "y")), pairs)
        assert_array_equal(read_columns(path, "x", last_row=571)[0], np.arange(570))


@pytest.mark.parametrize("separator", SEPARATORS)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_plain_rows_with_any_separator_and_line_end(tmp_path, separator, end):
    path = write(tmp_path / "long.txt", readings(20_000), separator, end)
    assert_array_equal(read_columns(path, "x", "y"), [np.arange(20_000), -np.arange(20_000)])


@pytest.mark.parametrize("ending", ["", "\n" * 100, "\n\nchecked by me"])
@pytest.mark.parametrize("count", [600, 20_000])
def test_a_summary_is_found_under_a_long_table(tmp_path, count, ending):
    total = count * (count - 1) // 2
    path = write(tmp_path / "long.txt", [*readings(count), f"Suma|b|{total}|{-total}{ending}"])
    with pytest.raises(ValueError, match=f"row {count + 2} .* last_row={count + 1} "):
        read_columns(path, "x", "y")


@pytest.mark.parametrize("separator", SEPARATORS)
def test_a_subtotal_in_the_middle_of_a_long_table_is_found_and_skipped(tmp_path, separator):
    rows = readings(100_000)
    rows.insert(90_000, "a|Subtotal|7|8")
    path = write(tmp_path / "long.txt", rows, separator)
    with pytest.raises(ValueError, match=r"row 90002 says “Subtotal”.*skip_rows=\[90002\]"):
        read_columns(path, "x", "y")
    assert_array_equal(read_columns(path, "x", skip_rows=[90_002])[0], np.arange(100_000))


@pytest.mark.parametrize("count", [8, 2000, 150_000])
@pytest.mark.parametrize(
    ("separator", "cell", "last", "expected"),
    [
        ("\t", "1.234", "999,5", (1234, 999.5)),
        (";", "1,234", "999.5", (1234, 999.5)),
        (";", "1.125", "0.125", (1.125, 0.125)),
    ],
)
def test_the_last_cell_can_settle_the_decimal_mark(
    tmp_path, count, separator, cell, last, expected
):
    rows = [f"a|b|1|{cell}"] * count + [f"a|b|2|{last}"]
    _, y = read_columns(write(tmp_path / "long.txt", rows, separator), "x", "y")
    assert_array_equal(y, np.repeat(expected, [count, 1]))


def test_a_short_row_in_aligned_columns(tmp_path):
    rows = readings(1500)
    rows[1000] = "a|7|8"
    with pytest.raises(ValueError, match="row 1002 does not have the header's 4 cells"):
        read_columns(write(tmp_path / "long.txt", rows, " "), "x")


def test_a_row_of_absurd_length(tmp_path):
    with pytest.raises(ValueError, match="row 602 has over a million characters"):
        read_columns(write(tmp_path / "long.txt", [*readings(600), "1|" * 2**21]), "x")
