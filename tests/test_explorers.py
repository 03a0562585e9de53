"""Figures, by the data in their artists, and the live figure that shows them."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.patches import Circle
from pytest import approx
from scipy import stats

from linefit_lesson import explorers
from linefit_lesson.data import pearson
from linefit_lesson.explorers.controls import slider
from linefit_lesson.explorers.explorer import Explorer
from linefit_lesson.explorers.svg import Overlay
from linefit_lesson.figures import pieces, style
from linefit_lesson.figures.picture import Picture, Scene

from .lesson import frame, sliders
from .reference import precise_fit


def moving(explorer, label, panel=0):
    lines = explorer.picture.axes[panel].lines
    return next(k for k in lines if k.get_animated() and k.get_label() == label).get_xydata()


def slope_of(ends):
    (x0, y0), (x1, y1) = ends
    return (y1 - y0) / (x1 - x0)


def test_the_laboratory_draws_each_methods_line():
    lab = explorers.laboratory()
    assert [s.description for s in sliders(lab)] == ["noise", "slope", "error ratio", "points"]
    lab.set(noise=1.25, slope=-1.5, ratio=0.75, n=2000)
    x, y = moving(lab, "points").T
    threads = moving(lab, "guide").reshape(-1, 3, 2)
    assert (threads[:, 0] - threads[:, 1]).std(axis=0) == approx([1, 0.75], rel=0.05)
    for label, slope in {
        "true line": -1.5,
        "y on x": stats.linregress(x, y).slope,
        "x on y": 1 / stats.linregress(y, x).slope,
        "orthogonal": precise_fit(x, y)[0],
        "known ratio": precise_fit(x, y, 1, 0.75)[0],
    }.items():
        assert slope_of(moving(lab, label)) == approx(slope)
        assert f"{label} −{-slope:.2f}" in str(lab)


def test_no_noise_and_no_slope():
    for explorer in explorers.laboratory(), explorers.repeated_experiments():
        explorer.set(noise=0, slope=0)
        assert "y on x 0.00, x on y 0.00, orthogonal 0.00, known ratio 0.00" in str(explorer)


def test_medians_of_repeated_experiments_follow_the_theory():
    repeated = explorers.repeated_experiments()
    repeated.set(noise=1.25**0.5, slope=2, ratio=2, n=400)
    medians = 2 + moving(repeated, "medians")[:, 0]
    assert medians == approx([1.6, 2.5, 2.31, 2], abs=0.02)


def test_other_units_is_the_orthogonal_fit_converted_back():
    units = explorers.other_units()
    units.set(k=4)
    x, y = moving(units, "points").T
    assert slope_of(moving(units, "other units")) == approx(precise_fit(x, 4 * y)[0] / 4)


@pytest.mark.parametrize(("share", "tilt"), [(0, 0), (0.5, 0.970881), (1, np.inf)])
def test_misses_turn_with_the_blame(share, tilt):
    blame = explorers.blame()
    blame.set(share=share)
    strokes = moving(blame, "misses").reshape(-1, 3, 2)
    dx, dy = abs(strokes[:, 1] - strokes[:, 0]).T
    assert np.arctan2(dx, dy) == approx(np.full(17, np.arctan(tilt)), abs=1e-6)
    assert slope_of(strokes[:2, 1]) == approx(slope_of(moving(blame, "your line")))


def test_the_squares_are_square_and_add_up_to_the_score():
    hand = explorers.fit_by_hand([1, 2, 3], [3, 2, 6])
    hand.set(intercept=1, slope=1)
    corners = moving(hand, "misses").reshape(3, 6, 2)[:, :5]
    assert np.ptp(corners, axis=1) == approx(np.array([[1, 1], [1, 1], [2, 2]]))
    assert "D = 6.00" in str(hand)


def test_the_distance_ends_at_the_foot_of_the_perpendicular():
    distance = explorers.distance()
    distance.set(x=2, y=-1, intercept=0, slope=2)
    assert moving(distance, "d") == approx(np.array([[2, -1], [0, 0]]))
    assert "d = 2.24. The point is below the line, with a vertical gap of 5.00" in str(distance)


def test_the_cloud_turns_by_5_66_and_5_67():
    x, y, *_ = pearson()
    rotation = explorers.rotation(x, y, 0.3)
    rotation.set(angle=30)
    x, y, c, s = x - x.mean(), y - y.mean(), 3**0.5 / 2, 0.5
    assert approx(np.array([x * c + y * s, -x * s + y * c])) == moving(rotation, "points").T
    assert moving(rotation, "here", 2)[0] == approx([30, np.sum((y * c - x * s) ** 2) / 0.09])


def test_intervals_drawn_as_caught_cross_the_true_slope():
    intervals = explorers.intervals()
    intervals.set(noise=1.5, n=5)  # some of these pass through the vertical
    for panel, count in enumerate(re.findall(r"(\d+) times", str(intervals))):
        for label, expected in ("caught", int(count)), ("missed", 0):
            strokes = moving(intervals, label, panel).reshape(-1, 3, 2)
            assert np.sum((strokes[:, 0, 1] <= 2) & (strokes[:, 1, 1] >= 2)) == expected


def test_explorers_share_nothing():
    first, second = explorers.laboratory(), explorers.laboratory()
    before = frame(first)
    second.buttons[0].click()
    assert frame(second) != before
    first.set(noise=0.2)
    first.set(noise=1)
    assert frame(first) == before


def test_a_failed_fit_becomes_a_sentence():
    def move(k):
        if k:
            raise ValueError("the <points> coincide")
        return "fine"

    explorer = Explorer(Scene(Picture(), move), k=slider("k", 0, 0, 1, 1))
    explorer.sliders["k"].value = 1
    assert "No line at these settings: the &lt;points&gt; coincide." in frame(explorer)


def test_the_overlay_lifts_the_pen_at_nan_and_keeps_text_as_text():
    picture = Picture()
    ax = picture.panel(("", (0, 1)), ("", (0, 1)), left=1, width=1, bottom=2.4, height=1)
    pieces.line(ax, style.TRUE).set_data([0, 1, np.nan, 0, 1], [0, 1, 0, 1, 0.5])
    pieces.label(ax, "<b>$x$ &")
    svg = ElementTree.fromstring(Overlay(picture).render('"quoted"'))
    assert svg.find("svg/path").get("d") == "M1120 1120L2240 0M1120 0L2240 560"
    assert (svg.find("text").text, svg.get("aria-label")) == ("<b>$x$ &", '"quoted"')
    ax.add_patch(Circle((0, 0), animated=True))
    with pytest.raises(TypeError, match="not Circle"):
        Overlay(picture)
