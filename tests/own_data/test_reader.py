import datetime
import itertools
import re
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from linefit_lesson import column_names, read_columns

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
        "      x      y\n0  1.50  -20.0\n1  2.25  300.0\n",
        "TOA5,station\nt,x,y\nTS,V,V\n,Avg,Avg\nA,1.5,-20\nB,2.25,300\n",
        CLEAN + "End of run 2\n",
        "id,x,y\nA,1.5,-20\nB,2.25,300\n\nSource: my notes\nchecked twice\n",
        'x,y,note\n1.5,-20,5" tube\n2.25,300,"\n',
        'site,x,y\n",1.5,-20\n",2.25,300\n',
        'site,x,y,note\nA,1.5,-20,dry\n",2.25,300,"\n',
        "id,x,y\n,1.5,-20\n#2b ,2.25,300\n",
        "x y\n1.5 -20\n\f\n2.25 300\n\f\n",
        "```\nid,x,y\nA,1.5,-20\nB,2.25,300\n```\n",
        "# x, y\n1.5 -20\n2.25 300\n",
        "x,y\n±0.1,±2\n1.5,-20\n2.25,300\n",
        "x,y\n[1],10^3 Pa\n1.5,-20\n2.25,300\n",
        "id,site,x,y\nref,A,1.5,-20\n#2,B,2.25,300\n",
        "x\ty\n1.5\t\t-20\n2.25\t\t300\n",
        "x y\n1.5 -20 # first\n# 7 7\n2.25 300\n",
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
    path = save("Größe (µm);Œ – ‰ €\r\n1,5;-20\r\n2,25;300\r\n", encoding)
    assert column_names(path) == ["Größe (µm)", "Œ – ‰ €"]
    assert_array_equal(read_columns(path, "größe (µm)", "Œ – ‰ €"), EXPECTED)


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
        ([["x", "y"], ["2,125", "1,5"], [4.125, 2]], [2.125, 4.125]),
        ("X,x\n1,2\n3,4\n", [2, 4]),
    ],
)
def test_the_column_settles_it(save, content, expected):
    assert_array_equal(read_columns(save(content), "x")[0], expected)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a;y\n1;2\n", "no column is named 'x'; the names are 'a' and 'y'"),
        ("1,2\n3,4\n", "no header was found"),
        ("", "it is empty"),
        ("x,y\n", "no data"),
        ("x,y,x\n1,2,3\n", "'x' is repeated in row 1"),
        ("title\n\nx,y\n1,2\n\n3,oops\n", "row 6, column 'y': 'oops' is not a number"),
        ("x,y\nlost,2\n3,4\n", "row 2, column 'x': 'lost'"),
        ("x,y\nlost,NA\n3,4\n", "row 2, column 'x': 'lost'"),
        ("x,y\n1 kg,2 m\n3,4\n", "row 2, column 'x': '1 kg'"),
        ("x,y\n1/8,1/4\n1,2\n", "row 2, column 'x': '1/8'"),
        ("x,y\n1,2\n£3,£4\n", "row 3, column 'x': '£3'"),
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
        ('x,y\n1,2\n"3,4\n5,6\n', "row 3, column 'x': '”3' is not a number"),
        ("x   y   z\n1   2   3\n4       6\n", "row 3 does not have the header's 3 cells"),
        ("site    x   y\nAnn     1   2\nBo      3   4\nLab 1       2\n", "row 4 does not have"),
        ("site    x   y\nAnn     1   2\nBo      3   4\nLab 1       9\n", "row 4 does not have"),
        ("id,x,y\na,1,2\nb,3,4\n\nTotal:,4,6\n\n", "row 5 says “Total:”"),
        (
            [["id", "x", "y"], [1, 1, 2], ["Mean", 1, 2], ["SD", 0, 0]],
            "rows 3 and 4 may not be readings",
        ),
        ("n,x,y\ns1,1,2\ns2,lost,\n", "row 3, column 'x': 'lost'"),
        ('x,y,n\n1,2,"a\n3,4,\n5,6,\n7,8,5"\n', "row 2 opens a quoted cell"),
        ("x,y\n1,2\0\0\0\n", "row 2 is not readable text"),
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


finite = st.floats(-1e308, 1e308)


@given(
    st.lists(st.tuples(finite, finite), min_size=1), st.sampled_from([",", ";", "\t", "   "])
)
def test_any_floats_come_back(tmp_path_factory, rows, separator):
    text = "".join(f"{a}{separator}{b}\n" for a, b in [("x", "y"), *rows])
    path = tmp_path_factory.getbasetemp() / "floats.txt"
    path.write_text(text.replace(".", ",") if separator == ";" else text)
    assert_allclose(np.transpose(read_columns(path, "x", "y")), rows, 1e-12, 1e-300)


@pytest.mark.parametrize(
    "top",
    [
        "Ohm's law, 3 March\nCurrent,Voltage",
        "Current,Voltage\nmA,(volts)",
        "Lab 2\nCurrent,Voltage",
        "Ohm,law,March,2026\nRun,2,bench,4\nCurrent,Voltage",
    ],
)
def test_the_header_is_offered_before_a_title_or_units(save, top):
    assert column_names(save(f"{top}\n1,2\n3,4\n"))[:2] == ["Current", "Voltage"]


def test_aligned_names_of_two_words_over_their_units(save):
    path = save("old lot   new lot\nN   mm\n1   2\n3   4\n")
    assert column_names(path) == ["old lot", "new lot"]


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


FIVE = "1,2.13\n2,3.91\n3,6.24\n4,7.85\n5,10.17\n"
NAMED = "who,x,y\nAnn,1,2.13\nBob,2,3.91\nCai,3,6.24\nDev,4,7.85\nEva,5,10.17\n"
LABELED = "n,x,y\n" + "".join(f"s{row[0]},{row}\n" for row in FIVE.split())
NUMBERED = "n,x,y\n" + "".join(f"{row[0]},{row}\n" for row in FIVE.split())


@pytest.mark.parametrize(
    "content",
    [
        NAMED + "Moyenne,3,6.06\n",
        NAMED + "Moyenne,3,6.06\nCV,52.7,52.3\n",
        NAMED + "Mittel,3,6.1\n",
        LABELED + "\nMin,1,2.13\nMax,5,10.17\nMean,3,6.06\nSD,1.6,3.3\n",
        LABELED + "Min,1,2.13\nMax,5,10.17\n",
        LABELED + "Anzahl,5,5\n",
        LABELED + ",3,6.06\n",
        NUMBERED + ",15,30.3\n",
        NUMBERED + "\nslope,2.002,0.06\nintercept,0.05,0.2\n",
        LABELED + "Varianz,2.5,10.05\n",
        NAMED + "合計,,30.3\n",
        NAMED + "Average,3.5,7.04\n",
        NUMBERED + "Écart-type,1.58,3.17\n",
        NUMBERED + "CV,52.7,52.3\nMedia,3,6.06\n",
        NUMBERED + "Σ,5,30.3\n",
        "x y\n" + FIVE.replace(",", " ") + "Mean 3 6.06\n",
        "x,y\n" + FIVE + "Summa,30.3\n",
        "x,y\n" + FIVE + "\n15,30.3\n",
        "x,y\n" + FIVE + ",\n3,6.06\n1.58,3.17\n",
    ],
)
def test_a_summary_shows_what_it_is(save, content):
    with pytest.raises(ValueError, match=r"may not be (a )?reading.*last_row=6 "):
        read_columns(save(content), "x", "y")


@pytest.mark.parametrize(
    "content",
    [
        "x,y\n1,2\n2,4\n3,6\n",
        "site,x,y\nA,1,2\nB,2,4\nC,3,6\n",
        "run,x,y\nrun 1,1,2\nrun 2,3,6\nrun 3,2,4\n",
        "x,y,note\n1,2.1,dry\n3,6.2,wet\n2,4.15,dry\n",
        "x,y\n1,2.1\n2,3.9\n\n3,6.2\n",
        NAMED + "Fay,3,6.31\n",
        LABELED + "unknown 1,0,0.1\nunknown 2,5,10.17\n",
        "x,y\n0,0.1\n\n" + FIVE,
        "x,y\n\n\n" + FIVE + "# again\n3,6.31\n",
        "x,y,,side\n" + FIVE + "6,12.2,,Mean\n",
        "x,y\n1,2\n2,4\n3,6\n4,8\n5,10\n",
        "t,x,y\n########,1,2.1\n1/2/27,3,6.2\n",
        "id,x,y\n#1,1,2.1\nref,2,3.9\nblank,0,0.1\n",
        NAMED + "Fay,5,10.17\n",
        "x,y,note\n" + FIVE + "3,6.19,repeat\n",
        "x,y,high\n1,2.1,\n2,3.9,\n3,6.2,yes\n4,7.8,yes\n",
        "id,x,y\n#1,1,2.1\n#2,2,3.9\nblank,0,0.1\n#3,3,6.2\n",
    ],
)
def test_a_reading_that_only_resembles_a_summary_is_kept(save, content):
    readings = [line for line in content.splitlines()[1:] if line and line[:2] != "# "]
    assert len(read_columns(save(content), "x", "y")[0]) == len(readings)


@given(
    st.integers(0, 10**6),
    st.integers(4, 40),
    st.integers(1, 3),
    st.sampled_from([np.sum, np.mean]),
)
def test_any_labeled_sum_or_mean_is_found(tmp_path_factory, seed, n, digits, statistic):
    values = np.random.default_rng(seed).normal(20, 5, (n, 2)).round(2)
    rows = [*enumerate(values), ("ukupno", statistic(values, axis=0).round(digits))]
    path = tmp_path_factory.getbasetemp() / "summed.csv"
    path.write_text("n,x,y\n" + "".join(f"{label},{x},{y}\n" for label, (x, y) in rows))
    with pytest.raises(ValueError, match=f"last_row={n + 1} "):
        read_columns(path, "x", "y")


@pytest.mark.parametrize(
    ("top", "names"),
    [
        ("TITLE\nXUNITS\tNM\nFIRSTX\t1\nLASTX\t6\nXYDATA\n", ["column 1", "column 2"]),
        ("Mass (g) Length (cm)\n", ["Mass (g)", "Length (cm)"]),
        ("time\t400\n", ["time", "400"]),
    ],
)
def test_what_may_stand_above_the_numbers(save, top, names):
    path = save(top + "1.5\t-20\n2.25\t300\n")
    assert column_names(path) == names
    assert_array_equal(read_columns(path, *names), EXPECTED)
    assert_array_equal(read_columns(path, "column 1", "column 2"), EXPECTED)


def test_every_offered_name_can_be_read(save):
    path = save(",t,T,x,x\n1,2,3,4,5\n6,7,8,9,10\n")
    names = column_names(path)
    assert names == ["column 1", "t", "T", "x (column 4)", "x (column 5)"]
    assert_array_equal(read_columns(path, *names), np.arange(1, 11).reshape(2, 5).T)


def test_two_runs_side_by_side(save):
    path = save("Run 1,Run 1,Run 2,Run 2\nt (s),F (N),t (s),F (N)\n1,2,3,4\n5,6,7,8\n")
    assert column_names(path)[2] == "t (s) (column 3)"
    assert_array_equal(read_columns(path, "t (s) (column 3)"), [[3, 7]])


def test_settings_beside_the_units(save):
    path = save("X,CH1,Start\nSequence,Volt,-6e-3\n0,5,\n1,6,\n2,7,\n")
    assert_array_equal(read_columns(path, "X", "CH1"), [[0, 1, 2], [5, 6, 7]])


def test_readings_that_could_be_years(save):
    assert column_names(save("2000,1950\n2100,2250\n2200,2350\n")) == ["column 1", "column 2"]


def test_an_accent_typed_either_way(save):
    assert read_columns(save("dure\u0301e,y\n1,2\n"), "dur\u00e9e") == ([1],)


def test_a_last_row_is_never_taken_for_a_note(save):
    for end, last_row in ("ovf,ovf", None), ("ovf", 4):
        with pytest.raises(ValueError, match="row 4, column 'x': 'ovf'"):
            read_columns(save(f"x,y\n1,2\n2,4\n{end}\n"), "x", last_row=last_row)


JUMBLE = ["x", "y", "1", "2.5", "3,5", "7", "NA", "", "#", "# a", '"', "Mean", "kg", "2025"]


@given(
    st.lists(st.lists(st.sampled_from(JUMBLE), max_size=4), max_size=7),
    st.sampled_from(",;\t "),
)
@example([["y", "2025", "NA", "y"], ["kg", "y", "3", "x"], ["1", "1", "7", "1"]], ";")
def test_in_any_jumble_an_offered_name_is_found(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "jumble.csv"
    path.write_text("".join(separator.join(row) + "\n" for row in [*rows, []]))
    for name in column_names(path):
        try:
            read_columns(path, name)
        except ValueError as error:
            assert not re.search("no column is named|is repeated", str(error))


def test_a_name_lost_in_another_encoding(save):
    with pytest.raises(ValueError, match="save the file as UTF-8"):
        read_columns(save("масса;y\n1;2\n", "cp1251"), "масса")


def test_messages_are_plain_and_short(save, tmp_path):
    wide = ",".join(f"{'long ' * 50}{i}" for i in range(300)) + "\n" + "1," * 300
    for make in lambda: save(wide), lambda: save("x\n" + "9z" * 10**5), lambda: tmp_path:
        with pytest.raises(ValueError) as caught:
            read_columns(make(), "x")
        assert len(str(caught.value)) < 700
    with pytest.raises(FileNotFoundError, match=r"^gone\.csv: there is no such file"):
        column_names(tmp_path / "gone.csv")


def test_a_workbook_that_understates_its_size_is_read_to_the_end(save):
    path = save([["x", "y"], *([i, i * i] for i in range(9))])
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    assert b"A1:B10" in parts["xl/worksheets/sheet1.xml"]
    with zipfile.ZipFile(path, "w") as book:
        for name, content in parts.items():
            book.writestr(name, content.replace(b"A1:B10", b"A1:B3"))
    assert_array_equal(read_columns(path, "x")[0], np.arange(9))


def test_any_damage_to_a_workbook_is_called_damage(save):
    path = save([["x", "y"], *([i, i * i] for i in range(600))])
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    spoil = [
        lambda b: b[: -len(b) // 20],
        lambda b: b"",
        lambda b: b.replace(b"<v>59", b"<v>x"),
    ]
    refused = 0
    for name, change in itertools.product(parts, spoil):
        with zipfile.ZipFile(path, "w") as book:
            for other, content in parts.items():
                book.writestr(other, change(content) if other == name else content)
        try:
            assert_array_equal(read_columns(path, "x")[0], np.arange(600))
        except ValueError as error:
            assert str(error) == "data.xlsx: this is not an .xlsx workbook, or it is damaged"
            refused += 1
    assert refused > 8
