import html

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from linefit_lesson import explorers
from linefit_lesson.data import simulate
from linefit_lesson.report import Readings, Report

from .reference import precise_fit

ODD_NAME = "<b>$x_1$ & 5%"


@pytest.fixture
def form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return explorers.own_data()


def pick(form, x, y, name="it's mine.csv", header=f"{ODD_NAME},y"):
    np.savetxt(name, np.c_[x, y], delimiter=",", header=header, comments="")
    form.buttons[0].click()
    form.file.label = name


def repeat(form):
    names = {}
    exec(form.report.code(), names)
    return names["fit"]


def test_the_example_and_its_code(form):
    assert "they explain the scatter" in str(form)
    assert "mini" not in form.text.value, "the two meters are left for the homework"
    assert repeat(form) == form.report.fit


def test_a_file_from_picking_to_saving(form, tmp_path):
    x, y, *_ = simulate(200, slope=2, sigma_x=0.2, sigma_y=0.5)
    y[:3] = np.nan
    pick(form, x, y)
    assert "Give both errors" in form.notice.value, "the example's errors must not carry over"
    assert form.report is None
    form.sigma_x.value, form.sigma_y.value = 0.2, 0.5
    slope, stderr = precise_fit(x[3:], y[3:], 0.2, 0.5)
    assert f"b = {slope:.3f} ± {stderr:.3f}" in form.text.value
    assert "Fitted 197 pairs, and left out 3" in str(form)
    assert "they explain the scatter" in str(form)
    assert repeat(form).slope == approx(slope)

    assert form.text.value.count(html.escape(ODD_NAME)) == 2
    label = form.picture.axes[0].xaxis.label
    assert (label.get_text(), label.get_parse_math()) == (ODD_NAME, False)
    along, residuals = form.picture.axes[1].lines[0].get_data()
    assert abs(stats.pearsonr(along, residuals).statistic) < 1e-9, "a good fit shows no tilt"

    form.what_if.value = 4
    assert "look too large" in str(form)
    assert repeat(form).slope == approx(precise_fit(x[3:], y[3:], 0.8, 0.5)[0])
    form.kind.value = "set"
    assert "they explain the scatter" in str(form), "a dial's error adds to the scatter too"
    assert repeat(form).slope == approx(stats.linregress(x[3:], y[3:]).slope)

    (kept := tmp_path / "it's mine_fit_1.png").write_text("earlier")
    form.buttons[1].click()
    assert kept.read_text() == "earlier"
    assert (tmp_path / "it's mine_fit_2.png").read_bytes().startswith(b"\x89PNG")


def test_a_large_file_is_fitted_whole_and_its_outlier_is_drawn(form):
    x, y, *_ = simulate(100_000, slope=2, sigma_x=0, sigma_y=0.5)
    y[777] = 99
    form.kind.value = "set"
    pick(form, x, y)
    assert form.report.fit.slope == approx(stats.linregress(x, y).slope)
    drawn = form.picture.axes[0].lines[0].get_ydata()
    assert len(drawn) <= 1500 and 99 in drawn


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n2,<i>\n", "row 3, column 'b': '<i>' is not a number"),
        ("a,b\n1,2\n2,3\n", "three complete pairs"),
        ("a,b\n1,2\n1,3\n1,5\n", "vertical"),
        ("words only", "needs two columns"),
    ],
)
def test_trouble_gets_a_message_and_no_stale_result(form, tmp_path, text, message):
    (path := tmp_path / "bad.csv").write_text(text)
    form.kind.value = "set"
    form.buttons[0].click()
    form.file.label = "bad.csv"
    for form.sigma_y.value in (1, 2):
        assert html.escape(message) in form.notice.value
        assert (form.report, form.text.value) == (None, "")
    path.write_text("a,b\n1,2\n2,4\n3,6\n")
    form.buttons[0].click()
    assert (form.notice.value, form.report.fit.slope) == ("", 2)


@pytest.mark.parametrize(
    ("scale", "expected"),
    [(1, "1.990 ± 0.060"), (1e9, "1.990e+09 ± 6.0e+07"), (1e-9, "1.990e-09 ± 6.0e-11")],
)
def test_a_report_rounds_to_its_error(tmp_path, scale, expected):
    rows = (f"{x},{y * scale}" for x, y in enumerate([2.1, 3.9, 6.2, 7.8, 10.1]))
    (path := tmp_path / "a.csv").write_text("\n".join(["x,y", *rows]))
    assert f"b = {expected}" in Report(Readings(path, "x", "y"), False, 0, 0).sentence()
