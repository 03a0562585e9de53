"""Notebook 09, as a student uses it: upload a file, pick from the menus, type in the boxes."""

import pytest
from playwright.sync_api import expect

from ..own_data.test_untidy_files import INPUTS
from .hands import PICTURE


@pytest.fixture
def form(run):
    return run("09_your_own_data.ipynb").explorers()[0]


def upload(form, path):
    page = form.page
    page.evaluate("jupyterapp.shell.activateById('filebrowser')")
    with page.expect_file_chooser() as chooser:
        page.locator(
            "[data-command='filebrowser:upload'], [title='Upload Files']"
        ).first.click()
    chooser.value.set_files(path)
    expect(page.locator(".jp-DirListing-itemText", has_text=path.name)).to_be_visible()
    form.get_by_role("button", name="Look for files").click()
    expect(form.get_by_label("file", exact=True)).to_have_value(path.name)


def type_in(form, label, text, then="Enter"):
    form.get_by_label(label, exact=True).click()
    keyboard = form.page.keyboard
    keyboard.press("ControlOrMeta+a")
    keyboard.type(text)
    keyboard.press(then)


def test_a_lab_file_from_upload_to_figure(form, folder, tmp_path):
    name = "<b>$x_1$ & 5%"
    rows = "1;1;2,1\n2;2;3,9\n3;3;6,2\n4;4;7,8\n5;5;10,1\n6;NA;\nMittel;3;6,02\n"
    (path := tmp_path / "mine.csv").write_text(f"Feder\nNr;{name};Länge\n{rows}", "cp1252")
    upload(form, path)
    expect(form).to_contain_text("row 9, “Mittel 3 6,02”: it says “Mittel”")
    expect(form).to_contain_text("give the errors")
    type_in(form, "error in x", "0,2", then="Tab")
    type_in(form, "error in y", "0,2")
    expect(form).to_contain_text(f"Länge (y) against {name} (x) for 5 pairs (leaving out 1")
    expect(form).to_contain_text("σx = 0.2 and σy = 0.2. The slope is b = 1.99 ± 0.14")
    expect(form.locator("pre")).to_contain_text(f"read_columns('mine.csv', '{name}', 'Länge'")
    type_in(form, "y at x =", "3")
    expect(form).to_contain_text("At x = 3, the line has y = 6.02 ± 0.20")
    type_in(form, "x from y =", "6,02")
    expect(form).to_contain_text("means x = 3.00 ± 0.14")
    form.get_by_role("button", name="Put in row 9").click()
    expect(form).to_contain_text("for 6 pairs")
    expect(form.locator("pre")).to_contain_text("skip_rows=[])")
    form.page.keyboard.press("Enter")  # The same row's button now leaves it out.
    expect(form.locator("pre")).to_contain_text("skip_rows=[9])")
    form.get_by_label("show the table of numbers").check()
    expect(form).to_contain_text("reduced χ² (MSWD)")
    type_in(form, "last row", "6")
    expect(form).to_contain_text("for 4 pairs")
    type_in(form, "error in y", "5%")
    expect(form).to_contain_text("σy = 5%")
    form.get_by_role("button", name="Save figure").click()
    expect(form).to_contain_text("Saved mine_fit_1.png")
    assert (folder / "mine_fit_1.png").exists()


def test_workbooks_good_and_damaged(form):
    upload(form, INPUTS / "sheets_alike.xlsx")
    expect(form).to_contain_text("choose one in the sheet menu")
    form.get_by_label("sheet", exact=True).select_option("Run 2")
    form.get_by_label("x was").select_option(index=1)
    expect(form).to_contain_text("b = 1.990 ± 0.060")
    upload(form, INPUTS / "sheet_cut_short.xlsx")
    expect(form).to_contain_text("it is damaged")
    expect(form).not_to_contain_text("1.990", use_inner_text=True)
    expect(form.locator(PICTURE)).to_be_hidden()
    expect(form.get_by_role("button", name="Save figure")).to_be_hidden()
