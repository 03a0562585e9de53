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
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def lab(browser, folder):
    with server(folder) as (url, token):
        lab = Lab(browser, url, token)
        yield lab
    assert lab.outside_requests == [], "the lesson must work with no network"


@pytest.fixture
def run(lab):
    """Open a notebook, and run all its cells."""
    tabs = []

    def run(name, **screen):
        tabs.append(tab := lab.open(name, **screen))
        tab.run_all()
        return tab

    yield run
    for tab in tabs:
        tab.command("deck:stop")  # or the next notebook would open as slides
        tab.page.wait_for_timeout(100)
        tab.close()
