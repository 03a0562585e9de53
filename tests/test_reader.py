import datetime
import re
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from linefit_lesson import read_columns
from linefit_lesson.data.reader import column_names

NAN = np.nan
CLEAN = "x,y\n1.5,-20\n2.25,3e2\n"
EXPECTED = [[1.5, 2.25], [-20, 300]]


@pytest.fixture
def save(tmp_path):
    def save(content, encoding="utf-8"):
        if isinstance(content, str):
            (path := tmp_path / "data.csv").write_bytes(content.encode(encoding))
        else:
            book = openpyxl.Workbook()
            for row in content:
                book.active.append(row)
            book.save(path := tmp_path / "data.xlsx")
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.strip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",\n"),
        "x,y\n1.5,-20,\n2.25,300,\n",
        "x;y\n1,5;-20\n2,25;300\n",
        "sep=;\nx;y\n1.5;-20\n2.25;300\n",
        "x\ty\n1,5\t−20\n2,25\t300\n",
        '"x","y"\n"1,5","-20"\n"2,25","300"\n',
        "   x     y\n 1.5   -20\n\n2.25   300\n",
        "x y\n1.5 -20\n2.25 300\n",
        "# x y\n1.5 -20\n2.25 300\n",
        "# x,y\n1.5,-20\n2.25,300\n",
        "full name    x    y\nAnn Lee    1.5  -20\nBo        2.25  300\n",
        'Readings of x and y\n# a 5" tube, 2 runs\n\n' + CLEAN,
        "# columns: x y\n# run 2\n" + CLEAN,
        "x,y,grade\n1.5,-20,average\n2.25,300,average\n",
        '"A title, on\ntwo lines"\nx,y,"a\nnote"\n1.5,-20\n2.25,300\n',
        "x,y,note\n1.5,-20,\n2.25,300,took x before y today\n",
        "Date,2024\n\n" + CLEAN,
        "x,y\nm,1/s\n1.5,-20\n2.25,300\n",
        "x,y\n\n(m),\n1.5,-20\n2.25,300\n",
        "\n X , Y \n\n1.5 , -20\n,\n  \n 2.25,300\n\n\n",
        'y,note,x\n-20,"two\nlines, even",1.5\n300,,2.25\n',
        [["x", "y"], [1.5, -20], [2.25, 300]],
        [
            ["Title"],
            [],
            [None, " X", "Y"],
            [None, "m", "s"],
            [None, "1,5", -20],
            [],
            [1, 2.25, 300],
        ],
    ],
)
def test_the_same_as_a_clean_file(save, content):
    path = save(content)
    assert_array_equal(read_columns(path, "x", "y"), EXPECTED)
    assert {"x", "y"} <= {name.lower().strip("# ") for name in column_names(path)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_that_excel_writes(save, encoding):
    path = save("Größe (µm);T °C\r\n1,5;-20\r\n2,25;300\r\n", encoding)
    assert_array_equal(read_columns(path, "größe (µm)", "T °C"), EXPECTED)


@pytest.mark.parametrize(
    "content",
    [
        "id,x,y\na,NA,NA\nb,1,\nc,,\n,,\n,n/a,2\n",
        "id x y\na NA NA\nb 1 NA\nc NA NA\n\nd NaN 2\n",
        [["id", "x", "y"], ["a", "NA", "NA"], ["b", 1], ["c"], [], [None, " ", 2]],
    ],
)
def test_a_missing_cell_is_nan_in_its_row(save, content):
    expected = [[NAN, 1, NAN, NAN], [NAN, NAN, NAN, 2]]
    assert_array_equal(read_columns(save(content), "x", "y"), expected)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("x;y\n1,234;0\n5;0\n", [1.234, 5]),
        ("x;y\n1.234;0.5\n5;0\n", [1.234, 5]),
        ("id,x\nAnn,\nBo,2\n", [NAN, 2]),
        ("x;y\n1,234;0\nNA;0\n", [1.234, NAN]),
        ("x;y\n1.234;0\n5,5;0\n", [1234, 5.5]),
        ("x;y\n1.234;0\n0.500;0\n", [1.234, 0.5]),
        ("x;y\n1\u00a0234,5;0\n5;0\n", [1234.5, 5]),
        ('x,y\n"1,234",0\n5.5,0\n', [1234, 5.5]),
        ("x\ty\n1,234\t0\n5,5\t0\n", [1.234, 5.5]),
        ("x\n1,5\n2,5\n", [1.5, 2.5]),
        ("X,x\n1,2\n3,4\n", [2, 4]),
    ],
)
def test_the_column_settles_it(save, content, expected):
    assert_array_equal(read_columns(save(content), "x")[0], expected)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a;y\n1;2\n", "no column is named 'x'; the names are 'a', 'y'"),
        ("1,2\n3,4\n", "no header was found"),
        ("", "no header was found"),
        ("x,y\n", "no data"),
        ("x,y,x\n1,2,3\n", "'x' is repeated in row 1"),
        ("title\n\nx,y\n1,2\n\n3,oops\n", "row 6, column 'y': 'oops' is not a number"),
        ("x,y\nlost,2\n3,4\n", "row 2, column 'x': 'lost'"),
        ("x,y\nlost,NA\n3,4\n", "row 2, column 'x': 'lost'"),
        ("x,y\n1 kg,2 m\n3,4\n", "row 2, column 'x': '1 kg'"),
        ("x,y\nm,s\nm,s\n3,4\n", "row 3"),
        ("x,y\n1,2\nx,y\n3,4\n", "row 3"),
        ("x,y\n1,True\n2,False\n", "row 2, column 'y': 'True'"),
        ("x,y\n1,2\n3,inf\n", "row 3, column 'y': 'inf' is not a finite"),
        ('x,y\n5,6\n"1,234",2\n', "row 3, column 'x': '1,234' could be a decimal or thousands"),
        ("x;y\n1.234;2\n", "row 2, column 'x': '1.234' could be"),
        ("x\ty\n1.234\t2,5\n", "row 2, column 'x': '1.234' could be"),
        ("x;y\n1,5;2\n2,5;2\n1.5;2\n", "row 4, column 'x': '1.5' is in a column that mixes"),
        ("x,y\n1,5,2,5\n", "row 2 has more cells"),
        ("t\nx,y\n1,2\n\n1,5,2\n", "row 5 has more cells"),
        ("t\nx,y\n1,2\n\n1,5,2,5\n", "row 5 has more cells"),
        ('x,y\n1,2\n"3,4\n5,6\n', "row 3 has an unclosed quote"),
        ("x   y   z\n1   2   3\n4       6\n", "row 3 does not have the header's 3 cells"),
        ("site    x   y\nLab 1       2\n", "row 2 does not have"),
        ("id,x,y\na,1,2\nb,3,4\n\nTotal:,4,6\n\n", "row 5, 'Total:', looks like a summary"),
        ([["id", "x", "y"], [1, 1, 2], ["Mean", 1, 2], ["SD", 0, 0]], "row 3, 'Mean'"),
        ("x,y\n1,2\0\0\0\n", "not readable text"),
        ([["x", "y"], [1, 2], [3, "#DIV/0!"]], "row 3, column 'y': '#DIV/0!'"),
        ([["x", "y"], ["#REF!", "#REF!"], [1, 2]], "row 2, column 'x': '#REF!'"),
        ([["x", "y"], [1, "=A2*2"]], "row 2, column 'y': '=A2*2' is a formula with no saved"),
        (
            [["x", "y"], [1, 2], [3, datetime.date(2020, 5, 1)]],
            "row 3, column 'y': '2020-05-01",
        ),
        ([["x", "y"], [1, 2], [3, True]], "row 3, column 'y': 'True'"),
    ],
)
def test_refusals_name_the_cause(save, content, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        read_columns(save(content), "x", "y")


def test_the_sheet_is_found_by_its_names(save):
    path = save([["notes"]])
    book = openpyxl.load_workbook(path)
    for row in [["x", "y"], *zip(*EXPECTED, strict=True)]:
        (book["run"] if "run" in book else book.create_sheet("run")).append(row)
    book.save(path)
    assert_array_equal(read_columns(path, "x", "y"), EXPECTED)
    book.copy_worksheet(book["run"])
    book.save(path)
    with pytest.raises(ValueError, match="sheets 'run' and 'run Copy'"):
        read_columns(path, "x", "y")


def test_files_that_are_too_large_or_of_another_kind(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(251 * 10**6)
    packed = zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with packed:
        packed.write(tmp_path / "big.csv", "sheet.xml")
    for name in ("text.xlsx", "old.xls"):
        (tmp_path / name).write_text(CLEAN)
    for name, message in [
        ("big.csv", "the limit is 250 MB"),
        ("big.xlsx", "the limit is 250 MB"),
        ("text.xlsx", "not an .xlsx workbook"),
        ("old.xls", "save it as .xlsx"),
    ]:
        with pytest.raises(ValueError, match=f"^{name}: .*{message}"):
            read_columns(tmp_path / name, "x", "y")


finite = st.floats(allow_nan=False, allow_infinity=False)


@given(
    st.lists(st.tuples(finite, finite), min_size=1), st.sampled_from([",", ";", "\t", "   "])
)
def test_any_floats_come_back_exactly(tmp_path_factory, rows, separator):
    text = "".join(f"{a}{separator}{b}\n" for a, b in [("x", "y"), *rows])
    path = tmp_path_factory.getbasetemp() / "floats.txt"
    path.write_text(text.replace(".", ",") if separator == ";" else text)
    assert_array_equal(np.transpose(read_columns(path, "x", "y")), rows)


@pytest.mark.parametrize(
    "top",
    [
        "Ohm's law, 3 March\nCurrent,Voltage",
        "Current,Voltage\nmA,(volts)",
        "Lab 2\nCurrent,Voltage",
    ],
)
def test_the_header_is_offered_before_a_title_or_units(save, top):
    assert column_names(save(f"{top}\n1,2\n3,4\n"))[:2] == ["Current", "Voltage"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_file_long_enough_to_be_read_in_parts(save, encoding):
    rows = ["x;y;note", *(f"{i},5;{i};" for i in range(600_000))]
    rows[400_001] = "NA;400000;José"
    rows.insert(500_000, "")
    x, y = read_columns(save("\r\n".join(rows), encoding), "x", "y")
    assert_array_equal(y, np.arange(600_000))
    assert_array_equal(x, np.where(y == 400_000, NAN, y + 0.5))
    for fault in ("1;oops;", "1;2;3;4", "1;2;3;4;5"):
        rows[550_000] = fault
        with pytest.raises(ValueError, match="row 550001"):
            read_columns(save("\r\n".join(rows), encoding), "y")
