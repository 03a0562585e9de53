"""Present a notebook as slides."""

from playwright.sync_api import expect

ACTIVE = "jupyterapp.shell.currentWidget.content.activeCellIndex"
CUT_OFF = """() => [...document.querySelectorAll('.jp-deck-mod-visible')].flatMap(cell => {
    const box = cell.getBoundingClientRect();
    const inner = [...cell.querySelectorAll('.jp-RenderedMarkdown, .cm-scroller, label')];
    const fits = box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth
        && cell.scrollHeight <= cell.clientHeight + 1
        && inner.every(part => part.scrollWidth <= part.clientWidth + 1);
    return fits ? [] : [cell.innerText.slice(0, 60)];
})"""


def present(tab, index=0):
    tab.page.evaluate(f"{ACTIVE} = {index}")
    tab.command("deck:start")
    tab.page.wait_for_timeout(1200)  # the presenter folds the side bars once more, after 1 s
    tab.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    return tab.page.locator(".jp-Notebook .jp-Cell")


def is_showing(cell):
    expect(cell).to_contain_class("jp-deck-mod-visible")
    expect(cell).to_be_visible()
    assert cell.page.evaluate(CUT_OFF) == []
