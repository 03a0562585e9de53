"""A student with a link and nothing else: the lesson on a Python inside the browser."""

import json
import re
import time
from urllib.parse import urljoin

import nbformat
import pytest
from playwright.sync_api import expect

from tools.book.run import lite, packages
from tools.browser import PYODIDE, Tab, static_host
from tools.lesson import STUDENT_NOTEBOOKS, number_of, shows_explorer

from ..grade import students
from ..lesson import cells, notebook
from ..own_data.test_untidy_files import INPUTS
from .hands import PICTURE, every_explorer_answers, scroll_to, works_by_pointer
from .slides import is_showing, present
from .test_form import type_in, upload

MODEL = "jupyterapp.shell.currentWidget.content.model"
STORED = """async path =>
    JSON.stringify(await jupyterapp.serviceManager.contents.get(path, {content: true}))"""
DONE_IN_FULL = ["00", "04", "06", "07", "09"]  # Each of these has a test of its own.


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not PYODIDE and not packages.is_public_within_reach():
        pytest.skip("Pyodide's public distribution is out of reach. Set PYODIDE_FOLDER.")
    site = tmp_path_factory.mktemp("host") / "my-course"
    lite.build(site / "run", PYODIDE)
    return site


@pytest.fixture(scope="module")
def asked():
    """Everything that the host is asked for."""
    return []


@pytest.fixture(scope="module")
def tab(browser, site, asked):
    with static_host(site, asked) as address, browser.new_context() as context:
        urls = []
        context.on("request", lambda request: urls.append(request.url))
        tab = Tab(context.new_page())
        tab.page.set_viewport_size({"width": 1366, "height": 768})
        tab.page.goto(address + lite.address(notebook("00").name))
        is_ready(tab)
        yield tab
    host = urljoin(address, "/")
    allowed = (host, "blob:") if PYODIDE else (host, "blob:", packages.PYODIDE_CDN_URL)
    assert [url for url in urls if not url.startswith(allowed)] == []
    assert [request for request in asked if not request.startswith("GET")] == []


def is_ready(tab):
    status = tab.page.locator("#python-status")
    expect(status).to_contain_text("Python is ready. Choose Run", timeout=120_000)
    status.get_by_role("button", name="Close").click()


def saved_outputs(tab):
    found = tab.page.evaluate(f"{MODEL}.toJSON().cells")
    return [cell["outputs"] for cell in found if cell["cell_type"] == "code"]


def words(outputs):
    said = ""
    for output in outputs:
        text = output.get("text") or output.get("data", {}).get("text/plain", "")
        said += "".join(text) + output.get("evalue", "")
    return said


def run_all(tab, number):
    """Run a notebook in a fresh Python. It must say just what it says on a desktop."""
    path = notebook(number)
    if tab.page.evaluate("jupyterapp.shell.currentWidget.context.path") != path.name:
        tab.switch_to(path.name)
        is_ready(tab)
    tab.command("notebook:run-all-cells")
    code = cells(path, "code")
    for outputs, cell in zip(saved_outputs(tab), code, strict=True):
        assert words(outputs) == words(cell.outputs)
    count = sum(shows_explorer(cell.source) for cell in code)
    expect(tab.page.locator(f".jp-OutputArea {PICTURE}")).to_have_count(count)


def type_into(tab, cell, line, text):
    scroll_to(cell)
    cell.locator(".cm-line").nth(line).click()
    tab.page.keyboard.press("End")
    tab.page.keyboard.type(text)


def is_stored_within_ten_seconds(page, name, text):
    deadline = time.monotonic() + 10
    while text not in page.evaluate(STORED, name):
        assert time.monotonic() < deadline, f"{text} is not in {name}"
        page.wait_for_timeout(300)


def menu(tab, *labels):
    items = tab.page.locator(".lm-MenuBar-itemLabel, .lm-Menu-itemLabel")
    for label in labels:
        items.get_by_text(label, exact=True).click()


def test_work_outlasts_a_reload_a_new_build_and_an_endless_loop(tab, site, asked):
    page, name = tab.page, notebook("00").name
    run_all(tab, "00")
    cell = page.locator(".jp-Notebook:visible .jp-CodeCell").first
    type_into(tab, cell, 1, "while True: pass")
    is_stored_within_ten_seconds(page, name, "while True")

    published = site / "run/files" / name
    published.write_text(published.read_text("utf-8").replace("Begin:", "Revised:"), "utf-8")
    page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    expect(page.locator("#python-status")).to_contain_text("Python is loading")
    is_ready(tab)  # It would say so if the hard reload had hidden the files from Python.
    expect(cell).to_contain_text("while True: pass")
    assert "Revised:" not in page.evaluate(STORED, name)

    cell.locator(".cm-line").first.click()
    page.keyboard.press("Control+Enter")
    page.wait_for_timeout(500)
    menu(tab, "Kernel", "Restart Kernel…")
    page.get_by_role("dialog").locator(".jp-mod-accept").click()
    page.evaluate(f"{MODEL}.cells.get(2).sharedModel.setSource('')")
    call = "from linefit_lesson import *; analyze([1, 2, 3], [2, 4, 7], x_was='set').interval"
    type_into(tab, cell, 0, call)
    page.keyboard.press("Control+Enter")
    expect(cell).to_contain_text("Add the line `import scipy`", timeout=120_000)
    cell.locator(".cm-line").first.click()
    page.keyboard.press("Home")
    page.keyboard.type("import scipy; ")
    page.keyboard.press("Control+Enter")
    # This is 2.5 ± 12.706 × √(1/12), with Student's t for one degree of freedom.
    expect(cell).to_contain_text("1.168 ≤ b ≤ 6.168", timeout=120_000)

    page.locator(".jp-DirListing-item", has_text=name).click(button="right")
    menu(tab, "Rename")
    page.keyboard.type("mine\n")
    expect(page.locator(".jp-DirListing-item", has_text="mine.ipynb")).to_be_visible()
    expect(page.locator(".jp-DirListing-item", has_text=name)).to_be_visible()
    is_stored_within_ten_seconds(page, name, "Revised:")
    is_stored_within_ten_seconds(page, "mine.ipynb", "import scipy")


def test_a_slow_save_is_not_lost_to_a_rename_and_does_not_delay_the_next(tab):
    rename_during_a_slow_save = """() => new Promise(renamed => {
        const {contents} = jupyterapp.serviceManager;
        const {model, path} = jupyterapp.shell.currentWidget.context;
        contents.save = async (...args) => {
            delete contents.save;
            const renaming = contents.rename(path, "again.ipynb");
            await new Promise(waited => setTimeout(waited, 1500));
            renamed(renaming);
            return contents.save(...args);
        };
        model.cells.get(0).sharedModel.setSource("typed before");
    })"""
    tab.page.evaluate(rename_during_a_slow_save)
    assert "typed before" in tab.page.evaluate(STORED, "again.ipynb")
    tab.page.evaluate(f"{MODEL}.cells.get(0).sharedModel.setSource('typed after')")
    is_stored_within_ten_seconds(tab.page, "again.ipynb", "typed after")


def test_the_laboratory_and_its_slides_with_no_sympy_or_scipy(tab, asked):
    start = len(asked)
    run_all(tab, "06")
    shown = present(tab, 4)
    is_showing(shown.nth(4))
    works_by_pointer(tab.explorers()[0])
    tab.page.keyboard.press("PageDown")
    is_showing(shown.nth(5))
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator("body[data-jp-deck-mode='presenting']")).to_have_count(0)
    assert not [request for request in asked[start:] if re.search("s(ci|ym)py", request)]


def test_dragging_the_points_and_doing_the_algebra(tab):
    run_all(tab, "04")
    scroll_to(tab.explorers()[-1])
    works_by_pointer(tab.explorers()[-1])
    cell = tab.page.locator(".jp-CodeCell", has_text='"5.65", working')
    type_into(tab, cell, 1, "b xx - b yy + b^2 xy = xy")
    tab.page.keyboard.press("Control+Enter")
    expect(cell).to_contain_text("Passed. You have derived 5.65.")


def test_a_hand_in_from_the_browser_is_graded(tab, tmp_path):
    run_all(tab, "07")
    answered = students.Notebook(name="Ann")
    for role in [*students.CODE, *students.WRITTEN]:
        write = f"([i, text]) => {MODEL}.cells.get(i).sharedModel.setSource(text)"
        tab.page.evaluate(write, [answered.index(role), answered.cell(role)["source"]])
    tab.command("notebook:run-all-cells")
    assert "Not yet" not in json.dumps(saved_outputs(tab))
    with tab.page.expect_download() as download:  # This student forgets to save first.
        menu(tab, "File", "Download")
    download.value.save_as(hand_in := tmp_path / "in" / "ann.ipynb")
    assert "On 2-derivation." in str(nbformat.read(hand_in, 4))
    students.grade(tmp_path, "in")
    marks = students.rows(tmp_path / "grades.csv")["ann"]
    assert sum(float(marks[part]) for part in students.TESTED) == 8


def test_a_file_of_ones_own(tab, tmp_path, asked):
    run_all(tab, "09")
    form = tab.explorers()[0]
    rows = "1;2,1\n2;3,9\n3;6,2\n4;7,8\n5;10,1\nMittel;6,02\n"
    (path := tmp_path / "mine.csv").write_text(f"Feder\nLast;Länge\n{rows}", "utf-8")
    upload(form, path)
    type_in(form, "error in x", "0,2", then="Tab")
    type_in(form, "error in y", "0,2")
    expect(form).to_contain_text("Länge (y) against Last (x) for 5 pairs")
    expect(form).to_contain_text("The slope is b = 1.99 ± 0.14")
    form.get_by_role("button", name="Save figure").click()
    expect(form).to_contain_text("Saved mine_fit_1.png")
    assert "iVBORw0KGgo" in tab.page.evaluate(STORED, "mine_fit_1.png")  # A PNG starts so.
    upload(form, INPUTS / "sheets_alike.xlsx")
    form.get_by_label("sheet", exact=True).select_option("Run 2")
    form.get_by_label("x was").select_option(index=1)
    expect(form).to_contain_text("b = 1.99")


@pytest.mark.parametrize(
    "number", [k for k in map(number_of, STUDENT_NOTEBOOKS) if k not in DONE_IN_FULL]
)
def test_every_other_notebook_runs_and_its_sliders_work(tab, number):
    run_all(tab, number)
    every_explorer_answers(tab)
