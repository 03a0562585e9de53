"""The form of notebook 09. `browser/test_form.py` goes through it by hand."""

import html
import re
import shutil

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import stats

from linefit_lesson import explorers
from linefit_lesson.data import data_file, simulate
from linefit_lesson.own_data.form.shown import menu_labels

from ..reference import BASE_X, BASE_Y, precise_fit
from .test_untidy_files import ASKED, INPUTS, READ, REFUSED, names_in, pairs_in

ODD_NAME = "<b>$x_1$ & 5%"


@pytest.fixture
def form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return explorers.own_data()


def pick(form, *columns, name="it's mine.csv", header=f"{ODD_NAME},y"):
    np.savetxt(name, np.transpose(columns), delimiter=",", header=header, comments="")
    form.buttons[0].click()


def bring(form, path):
    shutil.copy(path, ".")
    form.buttons[0].click()


def errors(form, *texts):
    for box, text in zip(form.typed.values(), texts, strict=False):
        box.value = text


def words(form):
    return form.live.frame["caption"]


def buttons(form, label):
    return [
        int(row) for row in re.findall(rf'aria-label="{label} row (\d+)"', form.preview.value)
    ]


def text_of(widget):
    return " ".join(html.unescape(re.sub("<.*?>", " ", widget.value)).split())


@pytest.fixture
def same_words(form, capsys):
    def check():
        exec(form.live.frame["code"], {})
        assert capsys.readouterr().out.strip() == words(form)
        assert words(form).startswith(str(form.result))

    return check


def test_a_file_that_is_saved_again_is_read_whole(form, tmp_path):
    pick(form, BASE_X, BASE_Y, header="x,y")
    path = tmp_path / "it's mine.csv"
    path.write_text("A title\ny,x\n2,1\n4,2\n6,3\n9,4\n8,9\n")
    form.kind.value, form.last_row.value = "set", "6"
    assert form.result.fit.slope == approx(2.3)


def test_it_says_when_only_some_points_are_drawn(form):
    assert "are drawn" not in words(form)
    pick(form, *simulate(3000, slope=2, sigma_x=0.2, sigma_y=0.5)[:2])
    errors(form, "0.2", "0.5")
    assert re.search(r"3,000 points, of which 1,[45]\d\d are drawn", words(form))
    assert words(form).endswith(f"\n{form.result}")


def test_the_example_and_its_code(form, same_words):
    assert "which chance allows" in words(form)
    assert "mini" not in words(form), "the two meters are left for the homework"
    same_words()


def test_a_file_from_picking_to_saving(form, same_words, tmp_path):
    x, y, *_ = simulate(200, slope=2, sigma_x=0.2, sigma_y=0.5, seed=1)
    y[:3] = np.nan
    pick(form, x, y)
    assert "give the errors" in form.notice.value, "the example's errors must not carry over"
    assert form.result is None
    errors(form, "0,2", " .5")
    slope, stderr = precise_fit(x[3:], y[3:], 0.2, 0.5)
    assert f"b = {slope:.3f} ± " in words(form)
    assert form.result.slope_stderr == approx(stderr, rel=0.03)
    assert "197 pairs (leaving out 3" in words(form)
    same_words()

    assert html.escape(ODD_NAME) in form.preview.value and ODD_NAME not in form.preview.value
    label = form.picture.axes[0].xaxis.label
    assert (label.get_text(), label.get_parse_math()) == (ODD_NAME, False)

    form.what_if.value = 4
    assert form.result.fit.slope == approx(precise_fit(x[3:], y[3:], 0.8, 0.5)[0])
    assert "The scatter is only" in words(form)
    same_words()
    form.kind.value = "set"
    assert "which chance allows" in words(form), "a dial's error adds to the scatter too"
    assert form.result.fit.slope == approx(stats.linregress(x[3:], y[3:]).slope)
    same_words()

    (kept := tmp_path / "it's mine_fit_1.png").write_text("earlier")
    form.buttons[1].click()
    assert kept.read_text() == "earlier"
    assert (tmp_path / "it's mine_fit_2.png").read_bytes().startswith(b"\x89PNG")


def test_percentages_and_columns(form, same_words):
    bring(form, data_file("ferritin.csv"))
    errors(form, "5%", "5 %")
    assert form.result.fit.slope == approx(0.970219, abs=1e-6)
    form.what_if.value = 2**0.3
    assert "σx = 6.15%" in words(form)
    same_words()

    bring(form, data_file("hogg.csv"))
    for key, menu in form.picked.items():
        menu.value = key
    assert form.result.fit.slope == approx(1.326573, abs=1e-6)
    form.what_if.value = 0.5
    assert words(form).endswith("The error in x was multiplied by 0.5 for this fit.")
    same_words()
    form.picked["correlation"].value = ""
    form.typed["correlation"].value = "−0,3"
    assert "ρ = -0.3" in words(form)
    same_words()


@pytest.mark.parametrize("name", [*READ, *ASKED])
def test_each_untidy_file_needs_no_help(form, same_words, name):
    form.kind.value = "set"
    bring(form, INPUTS / name)
    form.x.value, form.y.value = names_in(name)
    pairs = pairs_in(name)
    assert_allclose(form.result.readings[:2], pairs[:, ~np.isnan(pairs).any(axis=0)])
    assert buttons(form, "Put in") == ASKED.get(name, [])
    same_words()


@pytest.mark.parametrize("name", REFUSED)
def test_no_result_outlives_its_input(form, name, tmp_path):
    bring(form, INPUTS / name)
    for form.kind.value in "set", "measured":
        assert REFUSED[name] in text_of(form.notice)
        assert (form.result, words(form), form.live.frame["code"]) == (None, "", "")
        assert "wright" not in form.preview.value + str(form.x.options)
    form.buttons[1].click()
    assert not list(tmp_path.glob("*.png"))


def test_the_preview_and_overruling_it(form, same_words, tmp_path):
    rows = [f"{i},{i},{2 * i + i % 2}" for i in range(1, 10)]
    lines = ["Spring", "n,load,stretch", ",N,cm", *rows[:4], "# slipped", *rows[4:], "Σ,45,95"]
    (tmp_path / "a.csv").write_text("\n".join(lines))
    form.kind.value = "set"
    form.look()
    assert buttons(form, "Leave out") == [4, 5, 6, 7, 9, 10, 11, 12, 13]
    assert text_of(form.preview).startswith("row load stretch 4 1 3 Leave out 5 2 4")
    assert text_of(form.preview).endswith(
        "9 rows are in the fit. Left out: "
        "row 1, “Spring”: above the table row 3, “N cm”: units, or other words "
        "row 8, “# slipped”: a comment "
        "row 14, “Σ 45 95”: it is the sum or the mean of the other rows Put in"
    )
    for form.last_row.value, n in ("14", 10), ("7", 4), ("", 9):
        assert form.result.fit.n == n
        same_words()
    form.header_row.value = "3"
    assert (form.x.value, form.y.value) == ("N", "cm")
    same_words()
    form.header_row.value = "three"
    assert "header row must be a row's number" in text_of(form.notice)


def test_choosing_a_sheet(form, same_words):
    form.kind.value = "set"
    bring(form, INPUTS / "sheets_alike.xlsx")
    form.sheet.value = "Run 2"
    assert form.result.fit.slope == approx(1.99)
    same_words()
    form.last_row.value = "4"
    form.toggle(2)
    form.sheet.value = "Run 1"
    assert (form.last_row.value, form.skip_rows.value, form.result.fit.n) == ("", "", 5)


def test_any_row_can_be_put_in_or_out_and_the_python_repeats_that(form, same_words):
    form.kind.value = "set"
    bring(form, INPUTS / "check_reading_last.csv")
    for row, n, python in (7, 6, "[]"), (3, 5, "[3]"), (7, 4, "[3, 7]"):
        form.toggle(row)
        assert form.result.fit.n == n and f"skip_rows={python})" in form.code
        same_words()
    assert "row 3, “std 2 2 3.9”: as you asked" in text_of(form.preview)
    form.skip_rows.value = "2 to 4"
    assert "must be like 2, 9 or none" in text_of(form.notice)


def test_a_row_that_cannot_be_read_can_be_left_out(form, same_words):
    form.kind.value = "set"
    bring(form, INPUTS / "not_detected_last.csv")
    assert "press Leave out" in text_of(form.notice) and 7 in buttons(form, "Leave out")
    form.toggle(7)
    assert form.result.fit.slope == approx(1.99)
    same_words()


def test_each_row_with_a_missing_value_is_listed(form):
    form.kind.value = "set"
    bring(form, INPUTS / "more_unknowns_than_standards.csv")
    assert (form.x.value, form.y.value, form.result.fit.n) == ("load", "stretch", 5)
    listed = re.findall(r"row (\d+): no value for load", text_of(form.preview))
    assert listed == [str(row) for row in range(7, 14)]


@pytest.mark.parametrize("name", ["percent_column.csv", "percent_column.xlsx"])
def test_a_column_of_percentages_is_not_taken_for_plain_errors(form, name):
    form.kind.value = "set"
    bring(form, INPUTS / name)
    form.picked["sigma_y"].value = "error"
    assert form.result is None and re.search("percentage.*units", text_of(form.notice))
    assert "header row" not in text_of(form.notice)


def test_the_table_follows_the_slider_and_errors_are_named_as_in_the_form(form):
    form.show_numbers.value = True
    form.what_if.value = 2
    assert f"slope {form.result.fit.slope:.7g} " in text_of(form.numbers)
    form.typed["correlation"].value = "2"
    assert text_of(form.notice).startswith("The correlation is not strictly between")


def test_using_the_line(form):
    form.kind.value = "set"
    signals = [3060, 3522, 3707, 4280, 5058, 5510, 5703, 6205, 7156, 7178]
    pick(form, x := np.arange(1, 11) / 20, signals)
    form.new[0].value, form.new[1].value = "0,6", "3500"
    line, covariance = np.polyfit(x, signals, 1, cov=True)
    height, stderr = np.polyval(line, 0.6), np.sqrt([0.6, 1] @ covariance @ [0.6, 1])
    assert text_of(form.answers) == (
        f"At x = 0.6, the line has y = {round(height, -1):.0f} ± {round(stderr, -1):.0f}. "
        "That is beyond your readings, where the line may not hold. "
        "A reading of y = 3500 ± 192 means x = 0.105 ± 0.022."
    )
    form.new[2].value = "10%"
    assert "3500 ± 350 means x = 0.105 ± 0.038" in form.answers.value
    form.new[1].value = "3,500"
    assert "No answer: y must be one plain number" in form.answers.value


def test_a_large_file_is_fitted_whole_and_its_outlier_is_drawn(form):
    x, y, *_ = simulate(100_000, slope=2, sigma_x=0, sigma_y=0.5)
    y[777] = 99
    form.kind.value = "set"
    pick(form, x, y)
    assert form.result.fit.slope == approx(stats.linregress(x, y).slope)
    drawn = next(k for k in form.picture.axes[0].lines if k.get_label() == "points").get_ydata()
    assert len(drawn) <= 1500 and 99 in drawn


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n2,<i>\n", "row 3, column 'b': '<i>' is not a number"),
        ("a,b\n1,2\n2,3\n", "three complete pairs"),
        ("a,b\n1,2\n1,3\n1,5\n", "vertical"),
        ("words only", "No two columns"),
    ],
)
def test_trouble_gets_a_message_until_the_file_is_mended(form, tmp_path, text, message):
    (path := tmp_path / "bad.csv").write_text(text)
    form.kind.value = "set"
    form.buttons[0].click()
    for form.typed["sigma_y"].value in "12":
        assert html.escape(message) in form.notice.value and form.result is None
    path.write_text("a,b\n1,2\n2,4\n3,6\n")
    form.buttons[0].click()
    assert (form.notice.value, form.result.fit.slope) == ("", approx(2))


@pytest.mark.parametrize("typed", ["0.2 cm", "-1", "1,250", "1e999", "%"])
def test_an_error_that_is_not_plain_is_refused(form, typed):
    pick(form, BASE_X, BASE_Y)
    errors(form, "0.1", typed)
    assert f"like 0.2 or 5%, not {typed!r}" in text_of(form.notice) and form.result is None


def test_long_names_can_be_told_apart_and_keep_their_units(form):
    names = [
        f"Extension of the copper spring, run {run}, corrected for the drift of zero (mm)"
        for run in "AB"
    ]
    labels = menu_labels(names)
    assert "A," in labels[0] and "B," in labels[1] and max(map(len, labels)) <= 40
    form.kind.value = "set"
    pick(form, BASE_X, BASE_Y, header=";".join(names).replace(",", "").replace(";", ","))
    ax = form.result.figure().axes[0]
    assert ax.get_xlabel().endswith("(mm)") and ax.get_ylabel().endswith("(mm)")
