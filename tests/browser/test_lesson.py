import re

import nbformat
import pytest
from playwright.sync_api import expect

from tools.lesson import STUDENT_NOTEBOOKS, has_tag, number_of, shows_explorer

from .hands import (
    PICTURE,
    click,
    every_explorer_answers,
    scroll_to,
    works_by_pointer,
    write_notebook,
)
from .slides import ACTIVE, is_showing, present

CLIPPED = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
LABORATORY = "06_noise_slope_error_ratio.ipynb"


def all_alive(tab, count):
    expect(tab.page.locator(f".jp-OutputArea {PICTURE}")).to_have_count(count)
    every_explorer_answers(tab)


def runs_cleanly(page, count):
    expect(page.locator(f".jp-OutputArea {PICTURE}")).to_have_count(count)
    expect(
        page.locator("[data-mime-type$='.stderr'], [data-mime-type$='.error']")
    ).to_have_count(0)
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    texts = page.locator(".jp-RenderedMarkdown").filter(
        has_text=re.compile(r"\$|\\[a-z]{2}|\*\*[A-Za-z]|(?<![\w)])\*\*\w")  # b**2 is Python.
    )
    expect(texts).to_have_count(0)
    expect(page.locator("mjx-merror")).to_have_count(0)
    assert page.locator("mjx-container").count() > 5


def fits_and_is_labeled(explorer):
    is_form = explorer.locator(".linefit-preview").count()  # It is taller than any screen.
    scroll_to(explorer.locator(PICTURE) if is_form else explorer)
    expect(explorer.locator(PICTURE)).to_be_in_viewport(ratio=0.99)
    assert explorer.locator(".widget-label").evaluate_all(CLIPPED) == []
    for label in explorer.locator(".widget-slider label").all_inner_texts():
        expect(explorer.get_by_role("slider", name=label, exact=True)).to_have_count(1)


def every_slide_fits_and_works(tab, cells):
    """Step through with a remote. Work each explorer's controls with its note showing."""
    page, shown = tab.page, present(tab)
    steps = [i for i, cell in enumerate(cells) if is_on_a_slide(cell)]
    for index in steps:
        assert not has_tag(cells[index], "sympy")
        is_showing(shown.nth(index))
        if shows_explorer(cells[index - 1].source) and index - 1 in steps:
            explorer = shown.nth(index - 1).locator(".linefit-explorer")
            expect(explorer.locator(PICTURE)).to_be_in_viewport(ratio=0.99)
            size = explorer.locator(PICTURE).bounding_box()
            works_by_pointer(explorer)
            click(explorer.locator("p"))
            is_showing(shown.nth(index))
            assert explorer.locator(PICTURE).bounding_box() == size
            assert page.evaluate(ACTIVE) == index
        page.keyboard.press("PageDown")
    page.keyboard.press("PageUp")
    is_showing(shown.nth(steps[-2]))
    expect(page.locator(".jp-mod-outputsScrolled")).to_have_count(0)


def is_on_a_slide(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type", "skip") != "skip"


@pytest.mark.parametrize("path", STUDENT_NOTEBOOKS, ids=number_of)
def test_it_runs_and_every_control_and_slide_works(run, path):
    """Each control is driven once: on its slide if it has one, and otherwise on the page."""
    tab, cells = run(path.name), nbformat.read(path, 4).cells
    places = [i for i, cell in enumerate(cells) if shows_explorer(cell.source)]
    runs_cleanly(tab.page, len(places))
    for explorer, i in zip(tab.explorers(), places, strict=True):
        fits_and_is_labeled(explorer)
        if not (is_on_a_slide(cells[i]) and is_on_a_slide(cells[i + 1])):
            works_by_pointer(explorer)
    if sum(map(is_on_a_slide, cells)) > 1:
        every_slide_fits_and_works(tab, cells)


def test_run_all_revives_explorers_after_reopening_and_after_a_restart(run, folder):
    (folder / "saved.ipynb").write_bytes((folder / LABORATORY).read_bytes())
    first = run(write_notebook(folder / "empty.ipynb"))
    first.switch_to("saved.ipynb")
    expect(first.page.locator(".jp-RenderedImage img")).to_have_count(2)  # unrun: snapshots
    first.run_all()
    all_alive(first, 2)
    first.command("docmanager:save")
    assert "widget-view" in (folder / "saved.ipynb").read_text(encoding="utf-8")
    tab = run("saved.ipynb")
    all_alive(tab, 2)
    tab.restart()
    tab.run_all()
    all_alive(tab, 2)
