"""Explorers: the data in their artists, their handles, and what goes to the browser."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.patches import Circle
from pytest import approx
from scipy import stats

from linefit_lesson import explorers
from linefit_lesson.data import pearson
from linefit_lesson.explorers.controls import ratio_slider, slider, typed
from linefit_lesson.explorers.explorer import Explorer
from linefit_lesson.explorers.svg import Overlay
from linefit_lesson.figures import pieces, style
from linefit_lesson.figures.picture import Picture, Scene

from ..artists import keyed, moving, slope_of
from ..lesson import frame, sliders
from ..reference import precise_fit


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
        assert keyed(lab.picture)[label] == f"−{-slope:.2f}"


def test_the_laboratory_starts_with_its_lines_apart():
    lab = explorers.laboratory()
    slopes = [slope_of(moving(lab, k)) for k in ("y on x", "true line", "orthogonal", "x on y")]
    assert min(np.diff(slopes)) > 0.25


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
    strokes = moving(blame, "residuals").reshape(-1, 3, 2)
    dx, dy = abs(strokes[:, 1] - strokes[:, 0]).T
    assert np.arctan2(dx, dy) == approx(np.full(17, np.arctan(tilt)), abs=1e-6)
    assert slope_of(strokes[:2, 1]) == approx(slope_of(moving(blame, "your line")))


def test_the_squares_are_square_and_add_up_to_the_score():
    hand = explorers.fit_by_hand([1, 2, 3], [3, 2, 6])
    hand.set(intercept=1, slope=1)
    corners = moving(hand, "residuals").reshape(3, 6, 2)[:, :5]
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


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1/8", 0.125),
        (" 1 / 4 ", 0.25),
        ("0,5", 0.5),
        ("0,125", 0.125),
        ("2e0", 2),
        ("3", 3),
        ("25 %", 0.25),
    ],
)
def test_a_typed_ratio(text, value):
    assert typed(ratio_slider("ratio", 1), text) == value


@pytest.mark.parametrize(
    "text", ["", "1/0", "1/", "nan", "inf", "2 or 3", "1,000", "-1", "1,2,3"]
)
def test_what_is_no_value_for_a_slider_is_refused(text):
    with pytest.raises(ValueError, match=r"ratio slider takes a number from 0\.125 to 8, not"):
        typed(ratio_slider("ratio", 1), text)


@pytest.fixture(scope="module")
def draggable():
    x, y, *_ = pearson()
    plain = explorers.blame, explorers.flattening, explorers.distance, explorers.drag_the_points
    fitted = explorers.chi_square_surface, explorers.chi_square_curve, explorers.rotation
    return [
        explorers.fit_by_hand(x, y),
        *(make() for make in plain),
        *(make(x, y, 0.3) for make in fitted),
    ]


@given(st.data())
def test_wherever_the_pointer_goes_every_knob_stays_within_reach(draggable, data):
    explorer = data.draw(st.sampled_from(draggable))
    place = st.lists(st.integers(-20_000, 20_000), min_size=2, max_size=2)
    request = {
        "id": "1",
        "handle": data.draw(st.integers(0, len(explorer.scene.handles) - 1)),
        "grab": data.draw(st.uuids()).hex,
        "from": data.draw(place),
        "to": data.draw(place),
    }
    explorer.live._receive(None, request, [])
    assert "No line" not in str(explorer)
    for slider_ in explorer.sliders.values():
        steps = (slider_.value - slider_.min) / slider_.step
        assert steps == approx(round(steps))
    for artist in (handle.artist for handle in explorer.scene.handles):
        if len(artist.get_xydata()) == 1:
            pixel = artist.get_transform().transform(artist.get_xydata()[0])
            assert artist.axes.bbox.padded(1).contains(*pixel)


def test_a_tilt_stops_at_upright():
    tilts = [handle for handle in explorers.distance().scene.handles if "tilt" in handle.name]
    was = {"slope": 1, "intercept": 0}
    assert tilts[0].drag(was, (1, 1), (-1, 3))["slope"] > 100
    assert tilts[0].drag(was, (1, 1), (1, 2))["slope"] == approx(2)


def test_the_best_score_by_hand_can_be_reached():
    x, y = [1, 2, 3, 4.5, 6, 7, 8, 9], [2.9, 1.9, 3.8, 3.1, 5.5, 4.4, 6.3, 5.2]
    explorer = explorers.fit_by_hand(x, y)
    slope, intercept = np.polyfit(x, y, 1)
    for name, value in ("slope", slope), ("intercept", intercept):
        explorer.sliders[name].value = typed(explorer.sliders[name], f"{value:.4f}")
    assert "D = 4.49" in str(explorer)


def test_explorers_share_nothing():
    first, second = explorers.laboratory(), explorers.laboratory()
    before = frame(first)
    second.buttons[0].click()
    assert frame(second) != before
    first.set(noise=0.2)
    first.set(noise=1.3)
    assert frame(first) == before


def test_a_failed_fit_becomes_a_sentence():
    def move(k):
        if k:
            raise ValueError("the <points> coincide")
        return "fine"

    explorer = Explorer(Scene(Picture(), move), k=slider("k", 0, 0, 1, 1))
    explorer.sliders["k"].value = 1
    assert "No line at these settings: the <points> coincide." in frame(explorer)[1]


def test_the_overlay_lifts_the_pen_at_nan_and_keeps_text_as_text():
    picture = Picture()
    ax = picture.panel(("", (0, 1)), ("", (0, 1)), left=1, width=1, bottom=2.4, height=1)
    pieces.line(ax, style.TRUE).set_data([0, 1, np.nan, 0, 1], [0, 1, 0, 1, 0.5])
    pieces.label(ax, "<b>$x$ &")
    overlay = Overlay(picture)
    assert overlay.frame() == {
        "paths": ["M1120 1120L2240 0M1120 0L2240 560"],
        "texts": [["1120", "1120", "<b>$x$ &"]],
    }
    assert len(list(ElementTree.fromstring(overlay.svg).iter("path"))) == 1
    ax.add_patch(Circle((0, 0), animated=True))
    with pytest.raises(TypeError, match="not Circle"):
        Overlay(picture)
