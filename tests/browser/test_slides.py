"""A lecturer with a mouse and a remote."""

import re
import shutil
from itertools import pairwise

import nbformat
import pytest
from playwright.sync_api import expect

from ..lesson import FORMAT_1, notebook
from .hands import PICTURE, changes_picture, click, handles, type_value
from .slides import ACTIVE, is_showing, present

DRAWN_WIDTH = "svg => svg.viewBox.baseVal.width * svg.getScreenCTM().a"
TYPE_SIZE = "e => parseFloat(getComputedStyle(e).fontSize)"


def test_an_outcome_is_folded_for_a_student_and_open_in_the_slides(run):
    tab = run(notebook("01").name)
    outcomes = [
        tab.page.locator(".outcome").get_by_text(k) for k in ("two: 1.86", "It is 1.86.")
    ]
    question, fold, following = (
        part.bounding_box()
        for part in (
            tab.page.locator("p", has_text="When are the two regressions the same line?"),
            tab.page.locator("summary", has_text="Answer").first,
            tab.page.locator("p", has_text="You calibrate a cheap thermometer"),
        )
    )
    above, below = (
        b["y"] - a["y"] - a["height"] for a, b in pairwise([question, fold, following])
    )
    assert 0 <= 2 * above < below, "an answer sits by its own question"
    for outcome in outcomes:
        expect(outcome).to_be_hidden()
    cells = nbformat.read(notebook("01"), 4).cells
    index = next(i for i, cell in enumerate(cells) if "It is 1.86" in cell.source)
    tab.page.evaluate(f"{ACTIVE} = {index}")
    tab.command("deck:start")
    for outcome in outcomes:
        expect(outcome).to_be_visible()


@pytest.mark.parametrize(
    "copied", [notebook("01"), FORMAT_1 / notebook("01").name], ids=["new", "old"]
)
def test_a_sliders_keys_stay_its_own_and_a_remotes_do_not(run, folder, copied):
    shutil.copy(copied, folder / "keys.ipynb")
    tab = run("keys.ipynb")
    keyboard, note = tab.page.keyboard, 14  # the text under the blame explorer
    shown, explorer = present(tab, note), tab.explorers()[0]
    click(explorer.get_by_role("button", name="Blame both"))
    expect(explorer.locator("p")).to_contain_text("50%")
    keyboard.press("Tab")
    keyboard.press("Enter")
    expect(explorer.locator("p")).to_contain_text("100%")
    keyboard.press("Shift+Tab")
    keyboard.press("Enter")
    expect(explorer.locator("p")).to_contain_text("50%")
    click(handles(explorer)[0])
    changes_picture(explorer, lambda: keyboard.press("ArrowLeft"))
    expect(explorer.locator("p")).to_contain_text("48%")
    type_value(explorer, 0, "1")  # to the notebook, 1 means "make this cell a heading"
    expect(explorer.locator("p")).to_contain_text("100%")
    click(handles(explorer)[0])
    keyboard.press("ArrowRight")  # it is already at that end
    is_showing(shown.nth(note))
    assert tab.page.evaluate(ACTIVE) == note
    expect(shown.nth(note).locator("h1")).to_have_count(0)
    keyboard.press("PageDown")
    is_showing(shown.nth(note + 1))
    expect(explorer.locator("p")).to_contain_text("100%")
    keyboard.press("ArrowLeft")
    is_showing(shown.nth(note))


def test_slides_fill_a_projector(run):
    path = notebook("06")
    sources = [cell.source for cell in nbformat.read(path, 4).cells]
    tab = run(path.name, width=1920, height=1080)
    shown, explorer = present(tab, 4), tab.explorers()[0]
    is_showing(shown.nth(4))
    assert explorer.locator(PICTURE).evaluate(DRAWN_WIDTH) > 0.75 * 1920
    text = shown.nth(4).locator("p").evaluate(TYPE_SIZE)
    assert text > 26
    for part in ".widget-label", ".widget-readout", "button":
        assert explorer.locator(part).first.evaluate(TYPE_SIZE) == text
    table = next(i for i, source in enumerate(sources) if re.search(r"\|:--", source))
    tab.page.evaluate(f"{ACTIVE} = {table}")
    is_showing(shown.nth(table))
    assert shown.nth(table).locator("td").first.evaluate(TYPE_SIZE) == text


@pytest.mark.parametrize("part", [".noUi-handle", "button", PICTURE, ".linefit-layers + p"])
def test_space_and_escape_work_at_the_first_press_after_a_click(run, part):
    tab, note = run(notebook("06").name), 4
    shown, explorer = present(tab, note), tab.explorers()[0]
    for clicked, key, index in [
        (explorer.locator(part).first, "Space", note + 1),
        (explorer.locator(part).first, "Shift+Space", note),
        (shown.nth(note).locator("p").first, "Space", note + 1),
    ]:
        click(clicked)
        tab.page.keyboard.press(key)
        is_showing(shown.nth(index))
    click(explorer.locator(part).first)
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator("body[data-jp-deck-mode='presenting']")).to_have_count(0)


def test_a_space_can_still_be_typed_in_a_misprint_hunt(run):
    sources = [cell.source for cell in nbformat.read(notebook("03"), 4).cells]
    hunt = next(i for i, source in enumerate(sources) if "printed = " in source)
    tab = run(notebook("03").name)
    code = present(tab, hunt).nth(hunt).locator(".cm-line").first
    click(code)
    tab.page.keyboard.type(" + 1")
    expect(code).to_have_text("slope = 2 + 1")
