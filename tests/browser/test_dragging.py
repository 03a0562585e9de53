"""Handles follow the pointer, and the picture keeps up with the hand."""

import re

import pytest
from playwright.sync_api import expect

from linefit_lesson import data, explorers

from .hands import (
    PICTURE,
    changes_picture,
    click,
    drag,
    handles,
    pull,
    readouts,
    scroll_to,
    settle,
    swipe,
    type_value,
    write_notebook,
)

PEARSON = "*data.pearson()[:2], sigma=0.3"
# The call; which axes; where the hand goes down and where it lets go; and the sliders then.
DRAGS = [
    ("fit_by_hand([1, 4, 9], [2, 5, 6])", 0, (5, 4), (6, 2.6), ["2.00", "0.10"]),
    ("fit_by_hand([1, 4, 9], [2, 5, 6])", 0, (9.95, 4.495), (8, 7.5), ["3.50", "0.50"]),
    ("distance()", 0, (3, -1), (-2, 2.5), ["-2.0", "2.5", "1.0", "0.50"]),
    ("distance()", 0, (-3, -0.5), (-3, -2), ["3.0", "-1.0", "-0.5", "0.50"]),
    ("distance()", 0, (3.846, 2.923), (3, -2), ["3.0", "-1.0", "1.0", "-1.00"]),
    (f"chi_square_surface({PEARSON})", 1, (0.3, 1.5), (-0.55, 0), ["-0.55", "0.00"]),
    (f"chi_square_surface({PEARSON})", 1, (0.3, 1.5), (-5, -1), ["-3.00", "-1.00"]),
    (f"chi_square_curve({PEARSON})", 0, (-3, -0.9), (-4, 2), ["-0.50"]),
    (f"rotation({PEARSON})", 0, (-2.898, 0.776), (-4, -4), ["-45.0"]),
]
PLACE = """([svg, [x, y]]) => {
    const {width, height} = svg.viewBox.baseVal;
    const place = new DOMPoint(x * width, (1 - y) * height).matrixTransform(svg.getScreenCTM());
    return [place.x, place.y];
}"""
RECORD = """p => {
    window.captions = [];
    new MutationObserver(() => captions.push(p.textContent))
        .observe(p, {subtree: true, characterData: true});
}"""


SLOW = """
import time
from linefit_lesson.explorers.controls import slider
from linefit_lesson.explorers.explorer import Explorer
from linefit_lesson.figures.picture import Picture, Scene

scene = Scene(Picture(), lambda k: time.sleep(0.3) or f"at {k}")
Explorer(scene, k=slider("k", 0, 0, 100, 1))"""
BENCH = {
    "points": "explorers.drag_the_points()",
    "typing": "explorers.laboratory()",
    "turning": f"explorers.rotation({PEARSON})",
    "racing": "explorers.laboratory()",
    "keys": "explorers.laboratory()",
    "slow": SLOW,
}


@pytest.fixture(scope="module")
def bench(lab, folder):
    """Explorers by name, in one notebook. No two tests use the same one."""
    tab = lab.open(write_notebook(folder / "bench.ipynb", *BENCH.values()))
    tab.run_all()
    expect(tab.page.locator(PICTURE)).to_have_count(len(BENCH))
    yield dict(zip(BENCH, tab.explorers(), strict=True))
    tab.close()


def on_screen(explorer, call, panel, *points):
    """Find points on the screen, by matplotlib's own idea of where they are in the figure."""
    picture = eval(f"explorers.{call}", {"explorers": explorers, "data": data}).picture
    to_share = picture.axes[panel].transData - picture.transFigure
    svg = explorer.locator(PICTURE)
    scroll_to(svg)
    shares = to_share.transform(points).tolist()
    return [explorer.page.evaluate(PLACE, [svg.element_handle(), share]) for share in shares]


@pytest.mark.parametrize("move", [pull, swipe], ids=["mouse", "finger"])
def test_what_is_dragged_ends_under_the_pointer_and_the_sliders_follow(run, folder, move):
    name = write_notebook(folder / "drags.ipynb", *(f"explorers.{d[0]}" for d in DRAGS))
    tab = run(name, touch=move is swipe)
    expect(tab.page.locator(PICTURE)).to_have_count(len(DRAGS))
    for explorer, (call, panel, start, end, values) in zip(tab.explorers(), DRAGS, strict=True):
        move(tab.page, *on_screen(explorer, call, panel, start, end))
        expect(readouts(explorer)).to_have_text(
            [re.compile(v.replace("-", "[-−]")) for v in values]
        )
    # Anywhere else in a picture, a finger still scrolls the page.
    if move is swipe:
        x, y = on_screen(explorer, call, 0, (-4, -1))[0]
        top = explorer.bounding_box()["y"]
        swipe(tab.page, (x, y - 150), (x, y))
        tab.page.wait_for_timeout(300)
        assert explorer.bounding_box()["y"] > top + 50


def test_a_point_moves_by_mouse_and_by_keyboard(bench):
    explorer, call = bench["points"], "drag_the_points()"
    keyboard = explorer.page.keyboard
    caption, outlier = explorer.locator("p"), "y on x 0.11, x on y 2.72, orthogonal 0.16"
    pull(explorer.page, *on_screen(explorer, call, 0, (6, 2.2), (6, -4.4)))
    expect(caption).to_contain_text(outlier)
    click(explorer.get_by_role("button", name="Start"))
    expect(caption).to_contain_text("orthogonal 0.45")
    for _ in range(3 + 8):  # past the other buttons
        keyboard.press("Tab")
    expect(explorer.get_by_label("point 8")).to_be_focused()
    for key in ["ArrowDown"] * 34 + ["ArrowUp", "ArrowLeft", "ArrowRight"]:
        keyboard.press(key)
    expect(caption).to_contain_text(outlier)
    expect(explorer.get_by_label("point 8")).to_be_focused()


def test_numbers_can_be_typed_as_the_lesson_prints_them(bench):
    lab, turning = bench["typing"], bench["turning"]
    scroll_to(lab)
    type_value(lab, 2, "1/8")
    type_value(lab, 3, "1,000", then="Tab")
    type_value(lab, 0, "0,5")
    expect(readouts(lab)).to_have_text(["0.50", "1.00", "0.125", "1000"])
    expect(lab.locator("p")).to_contain_text("σx = 0.50, σy = 0.06")
    scroll_to(turning)
    type_value(turning, 0, "−28.6°")
    expect(turning.locator("p")).to_contain_text("At θ = −28.6°")
    type_value(turning, 0, "<b>dd 100")
    expect(turning.locator("p")).to_contain_text("from −90 to 90, not “<b>dd 100”")
    expect(readouts(turning)).to_have_text(re.compile("[-−]28.6"))
    changes_picture(turning, lambda: handles(turning)[0].press("ArrowRight"))
    expect(turning.locator("p")).to_contain_text("At θ = −28.4°")
    assert handles(lab)[2].get_attribute("aria-valuetext") == "0.125"


def test_a_fast_drag_ends_on_the_final_value(bench):
    explorer = bench["racing"]
    scroll_to(explorer)
    drag(handles(explorer)[3], 1.1)  # 2,000 points, so that pictures queue up
    drag(handles(explorer)[1], 0, 1, 0, 1, 0.25, steps=25)
    value = explorer.locator(".widget-readout").nth(1).inner_text().replace("-", "−")
    assert value.startswith("−1.")
    expect(explorer.locator("p")).to_contain_text(f"true line {value},")
    explorer.page.wait_for_timeout(1000)
    expect(explorer.locator("p")).to_contain_text(f"true line {value},")
    expect(explorer.locator(".widget-readout").nth(1)).to_have_text(re.compile(value[1:]))


def test_buttons_and_typed_values_work_by_keyboard(bench):
    explorer = bench["keys"]
    scroll_to(explorer)
    caption = explorer.locator("p")
    handles(explorer)[0].focus()
    for _ in range(8):  # past four handles and their numbers
        explorer.page.keyboard.press("Tab")
    expect(explorer.get_by_role("button", name="New sample")).to_be_focused()
    changes_picture(explorer, lambda: explorer.page.keyboard.press("Space"))
    explorer.get_by_role("button", name="Noisier y").press("Space")
    expect(caption).to_contain_text("σx = 0.50, σy = 1.00")
    type_value(explorer, 2, 3)
    expect(caption).to_contain_text("σx = 0.35, σy = 1.06")


def test_from_afar_the_picture_never_steps_backward(lab, folder):
    name = write_notebook(folder / "afar.ipynb", "e = explorers.laboratory()\ne")
    with lab.from_afar(0.1) as far:
        tab = far.open(name)
        tab.run_all()
        (explorer,) = tab.explorers()
        drag(handles(explorer)[1], 0)
        expect(explorer.locator("p")).to_contain_text("true line −3.00")
        explorer.locator("p").evaluate(RECORD)
        drag(handles(explorer)[1], 0.75, steps=60)
        expect(explorer.locator("p")).to_contain_text("true line 1.50")
        settle(explorer)
        captions = " ".join(tab.page.evaluate("captions")).replace("−", "-")
        slopes = [float(b) for b in re.findall(r"true line (\S+),", captions)]
        assert len(slopes) > 3 and slopes == sorted(slopes) and slopes[-1] == 1.5
        expect(readouts(explorer).nth(1)).to_have_text("1.50")
        assert tab.evaluate("e.sliders['slope'].value") == "1.5"

        # A button that follows hard on a drag has the last word.
        drag(handles(explorer)[2], 0.1, steps=20)
        for label in "Noisier y", "Nearly exact x":
            click(explorer.get_by_role("button", name=label))
        expect(readouts(explorer)).to_have_text(["1.00", "2.00", "8.00", "2000"])
        settle(explorer)
        expect(explorer.locator("p")).to_contain_text("σx = 0.12, σy = 0.99")
        tab.close()


def test_a_slow_scene_builds_no_queue(bench):
    explorer = bench["slow"]
    scroll_to(explorer)
    drag(handles(explorer)[0], 1, steps=50)
    explorer.locator("p").evaluate(RECORD)
    expect(explorer.locator("p")).to_have_text("at 100")
    assert len(explorer.page.evaluate("captions")) <= 3
