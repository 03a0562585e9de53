"""Time the lesson on the browser's own Python, in turns with a running JupyterLab."""

import tempfile
import time
from pathlib import Path
from statistics import median

from tools.book.run import lite
from tools.browser import PYODIDE, Tab, static_host
from tools.lesson import STUDENT_NOTEBOOKS, number_of

from . import drags
from .book import first_move, in_jupyterlab
from .peers import write_peer
from .sliders import LABORATORY, lesson, started
from .table import compare, verdict

ROUNDS = 5


def first_visit(browser, address, name):
    """Open a notebook with an empty cache. Return its tab, and a list of what it fetches."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    fetched = []
    context.on("requestfinished", lambda request: fetched.append(request))
    tab = Tab(context.new_page())
    tab.page.goto(address + lite.address(name))
    return tab, fetched


def opening(browser, address):
    """Return the seconds until the page can be read, Python answers, and a picture moves."""
    start = time.perf_counter()
    tab, _ = first_visit(browser, address, LABORATORY)
    tab.page.locator(".jp-RenderedMarkdown h1").wait_for()
    marks = [time.perf_counter() - start]
    tab.wait_for_kernel()
    marks.append(time.perf_counter() - start)
    tab.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
    first_move(*(tab.page.locator(k).first for k in (".noUi-handle", ".linefit-figure > p")))
    marks.append(time.perf_counter() - start)
    tab.page.context.close()
    return marks


def time_the_opening(lab, address):
    runs = [(opening(lab.browser, address), in_jupyterlab(lab)) for _ in range(ROUNDS)]
    page, python, moved = (median(marks[i] for marks, _ in runs) for i in range(3))
    theirs = median(seconds for _, seconds in runs)
    compare("open 06, and move a slider", moved, "JupyterLab", theirs, 1)
    print(f"   the page {page:.1f} s, starting Python {python - page:.1f} s,", end=" ")
    print(f"imports and cells {moved - python:.1f} s")


def time_a_drag(lab, folder, address):
    ours, _ = first_visit(lab.browser, address, LABORATORY)
    ours.wait_for_kernel()
    ours.run_all()
    tabs = {"ours": ours, "bqplot": started(lab, write_peer(folder, "bqplot", 60))}
    runs = drags.drags({k: tab.page.locator(".noUi-handle").first for k, tab in tabs.items()})
    rate, theirs = (drags.median(runs[name], "rate") for name in tabs)
    compare("a drag of the noise slider", 1 / rate, "bqplot", 1 / theirs, 2)
    print(f"   {rate:.1f} pictures a second, against {theirs:.1f}")
    for tab in tabs.values():
        tab.close()


def weigh(browser, address, name):
    tab, fetched = first_visit(browser, address, name)
    tab.wait_for_kernel()
    tab.run_all()
    answers = {
        request.url: request.response() for request in fetched if request.method == "GET"
    }
    size = sum(int(answer.headers.get("content-length", 0)) for answer in answers.values())
    large = [k for k in ("sympy", "scipy") if any(f"/{k}-" in url for url in answers)]
    print(f"{name}: {size / 1e6:.1f} MB, with {large}  target 46 MB: {verdict(size < 46e6)}")
    tab.close()


def main():
    with tempfile.TemporaryDirectory() as name, lesson() as (lab, folder, _):
        site = Path(name) / "site"
        lite.build(site / "run", PYODIDE)
        with static_host(site) as address:
            time_a_drag(lab, folder, address)
            time_the_opening(lab, address)
            for path in STUDENT_NOTEBOOKS:
                if number_of(path) in ("00", "01", "02", "03", "06"):
                    weigh(lab.browser, address, path.name)
