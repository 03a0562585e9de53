import re

import pytest
from playwright.sync_api import expect

from tools.lesson import STUDENT_NOTEBOOKS, shows_explorer

from ..lesson import cells
from .hands import (
    PICTURE,
    changes_picture,
    drag,
    handles,
    inward_key,
    scroll_to,
    type_value,
    works_by_pointer,
)

LABORATORY = "06_noise_slope_error_ratio.ipynb"


def all_alive(tab, count):
    expect(tab.page.locator(f".jp-OutputArea {PICTURE}")).to_have_count(count)
    for explorer in tab.explorers():
        handle = handles(explorer)[0]
        changes_picture(explorer, lambda h=handle: h.press(inward_key(h)))


@pytest.mark.parametrize("path", STUDENT_NOTEBOOKS, ids=lambda path: path.name[:2])
def test_it_runs_and_every_control_works(run, path):
    tab = run(path.name)
    page, count = tab.page, sum(shows_explorer(c.source) for c in cells(path, "code"))
    expect(page.locator(f".jp-OutputArea {PICTURE}")).to_have_count(count)
    expect(
        page.locator("[data-mime-type$='.stderr'], [data-mime-type$='.error']")
    ).to_have_count(0)
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    texts = page.locator(".jp-RenderedMarkdown").filter(
        has_text=re.compile(r"\$|\\[a-z]{2}|\*\*\w")
    )
    expect(texts).to_have_count(0)
    expect(page.locator("mjx-merror")).to_have_count(0)
    assert page.locator("mjx-container").count() > 5

    for explorer in tab.explorers():
        is_form = explorer.locator(".linefit-preview").count()  # taller than any screen
        scroll_to(explorer.locator(PICTURE) if is_form else explorer)
        expect(explorer.locator(PICTURE)).to_be_in_viewport(ratio=0.99)
        for label in explorer.locator(".widget-label").all():
            if label.text_content():
                assert label.evaluate("e => e.scrollWidth <= e.clientWidth"), label.inner_text()
        for label in explorer.locator(".widget-slider label").all_inner_texts():
            expect(explorer.get_by_role("slider", name=label, exact=True)).to_have_count(1)
        works_by_pointer(explorer)


def test_a_fast_drag_ends_on_the_final_value(run):
    explorer = run(LABORATORY).explorers()[0]
    drag(handles(explorer)[3], 1.1)  # 2,000 points, so that pictures queue up
    drag(handles(explorer)[1], 0, 1, 0, 1, 0.25, steps=25)
    value = explorer.locator(".widget-readout").nth(1).inner_text().replace("-", "−")
    assert value.startswith("−1.")
    expect(explorer.locator("p")).to_contain_text(f"true line {value},")
    explorer.page.wait_for_timeout(1000)
    expect(explorer.locator("p")).to_contain_text(f"true line {value},")
    expect(explorer.locator(".widget-readout").nth(1)).to_have_text(re.compile(value[1:]))


def test_buttons_and_typed_values_work_by_keyboard(run):
    explorer = run(LABORATORY).explorers()[0]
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


def test_run_all_revives_explorers_after_reopening_and_after_a_restart(run, lab, folder):
    (folder / "saved.ipynb").write_bytes((folder / LABORATORY).read_bytes())
    first = lab.open("saved.ipynb")
    expect(first.page.locator(".jp-RenderedImage img")).to_have_count(2)  # unrun: snapshots
    first.run_all()
    all_alive(first, 2)
    first.command("docmanager:save")
    first.close()
    assert "widget-view" in (folder / "saved.ipynb").read_text(encoding="utf-8")
    tab = run("saved.ipynb")
    all_alive(tab, 2)
    tab.restart()
    tab.run_all()
    all_alive(tab, 2)
