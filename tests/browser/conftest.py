import os

import pytest

from linefit_lesson.launch import copy_notebooks
from tools.browser import CHROMIUM, NO_CHROMIUM, Lab, chromium, server


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lesson")
    copy_notebooks(folder, solutions=True)
    return folder


@pytest.fixture(scope="package")
def browser():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    with chromium("--disable-gpu") as browser:
        yield browser


@pytest.fixture(scope="package")
def lab(browser, folder):
    with server(folder) as (url, token):
        lab = Lab(browser, url, token)
        yield lab
    assert lab.outside_requests == [], "the lesson must work with no network"


@pytest.fixture(scope="package")
def tabs(lab):
    """An open page for each kind of screen, because loading JupyterLab takes seconds."""
    tabs = {}
    yield tabs
    for tab in tabs.values():
        tab.close()


@pytest.fixture
def run(lab, tabs):
    """Open a notebook, and run all its cells."""
    used = []

    def run(name, width=1366, height=768, density=1, touch=False):
        if (density, touch) in tabs:
            tab = tabs[density, touch]
            tab.page.set_viewport_size({"width": width, "height": height})
            tab.switch_to(name)
        else:
            tab = tabs[density, touch] = lab.open(name, width, height, density, touch)
        used.append(tab)
        tab.run_all()
        return tab

    yield run
    for tab in used:
        tab.command("deck:stop")  # Otherwise the next notebook would open as slides.
        tab.page.wait_for_timeout(100)
