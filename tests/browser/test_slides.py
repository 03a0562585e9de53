import nbformat
import pytest
from playwright.sync_api import expect

from ..lesson import STUDENT_NOTEBOOKS, shows_explorer
from .hands import PICTURE, changes_picture, handles, inward_key

ACTIVE = "jupyterapp.shell.currentWidget.content.activeCellIndex"
CUT_OFF = """() => [...document.querySelectorAll('.jp-deck-mod-visible')].flatMap(cell => {
    const box = cell.getBoundingClientRect();
    const inner = [...cell.querySelectorAll('.jp-RenderedMarkdown, .cm-scroller')];
    const fits = box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth
        && inner.every(part => part.scrollWidth <= part.clientWidth + 1);
    return fits ? [] : [cell.innerText.slice(0, 60)];
})"""


@pytest.mark.parametrize("path", STUDENT_NOTEBOOKS[1:7], ids=lambda path: path.name[:2])
def test_every_slide_fits_and_its_sliders_do_not_turn_the_page(run, path):
    tab = run(path.name)
    page = tab.page
    page.evaluate(f"{ACTIVE} = 0")
    tab.command("deck:start")
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    for index, cell in enumerate(nbformat.read(path, 4).cells):
        if cell.metadata.slideshow.slide_type == "skip":
            continue
        assert "sympy" not in cell.metadata.get("tags", [])
        shown = page.locator(".jp-Notebook .jp-Cell").nth(index)
        expect(shown).to_contain_class("jp-deck-mod-visible")
        assert page.evaluate(CUT_OFF) == []
        if shows_explorer(cell.source):
            expect(shown.locator(PICTURE)).to_be_in_viewport(ratio=0.99)
            handle = handles(shown)[0]
            changes_picture(shown, lambda h=handle: h.press(inward_key(h)))
            assert page.evaluate(ACTIVE) == index
        tab.command("deck:forward")
    tab.command("deck:stop")
