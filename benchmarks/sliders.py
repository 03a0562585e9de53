"""Time every slider of every notebook in JupyterLab, in turns with the peers."""

import contextlib
import tempfile
from pathlib import Path

import numpy as np

from linefit_lesson.launch import copy_notebooks
from tools.browser import jupyterlab

from .peers import write_peer
from .table import compare

STEP = (Path(__file__).parent / "step.js").read_text()
LABORATORY = "06_noise_slope_error_ratio.ipynb"
TARGETS = {60: {"bqplot": 2, "interact": 7}, 2000: {"bqplot": 4, "interact": 4}}


@contextlib.contextmanager
def lesson():
    """Yield a JupyterLab, its folder, and the names of the notebooks copied there."""
    with tempfile.TemporaryDirectory() as name, jupyterlab(folder := Path(name)) as lab:
        yield lab, folder, copy_notebooks(folder)[0]


def with_sliders(names):
    return [name for name in names if not name.startswith("05b")]


def started(lab, name):
    tab = lab.open(name, height=900)
    tab.run_all()
    tab.page.locator(".noUi-handle").first.wait_for()
    tab.page.wait_for_timeout(2000)
    return tab


def handles(explorer):
    """Return an explorer's slider handles, by label."""
    sliders = explorer.locator(".widget-slider").all()
    return {s.locator("label").text_content(): s.locator(".noUi-handle") for s in sliders}


def to_and_fro(handle):
    at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
    return ["ArrowRight", "ArrowLeft"][:: -1 if at_end else 1]


def race(racers, rounds):
    """Step each slider in turn. Return its median seconds to the picture, and to the frame."""
    keys = {name: to_and_fro(handle) for name, handle in racers.items()}
    times = {name: [] for name in racers}
    for turn in range(rounds + 2):
        for name, handle in racers.items():
            handle.evaluate(
                "e => e.closest('.jp-OutputArea').scrollIntoView({block: 'center'})"
            )
            handle.page.wait_for_timeout(100)
            times[name].append(handle.evaluate(STEP, [keys[name][turn % 2], 250]))
    return {name: np.median(record[2:], axis=0) for name, record in times.items()}


def laboratory(lab, folder, n):
    ways = [*TARGETS[n], "empty trip"]
    tabs = [started(lab, LABORATORY), *(started(lab, write_peer(folder, w, n)) for w in ways)]
    explorer = tabs[0].explorers()[0]
    explorer.locator(".widget-readout").nth(3).fill(str(n))
    explorer.page.keyboard.press("Enter")
    ours = dict(list(handles(explorer).items())[:3])
    peers = {w: t.page.locator(".noUi-handle") for w, t in zip(ways, tabs[1:], strict=True)}
    times = race(ours | peers, rounds=30)
    for way in ways:
        for label in ours:
            what = f"06 {label}, {n:,} points"
            compare(what, times[label][0], way, times[way][0], TARGETS[n].get(way))
        compare("   noise, until the next frame", times["noise"][1], way, times[way][1], None)
    for tab in tabs:
        tab.close()


def main():
    with lesson() as (lab, folder, names):
        for n in TARGETS:
            laboratory(lab, folder, n)
        peer = started(lab, write_peer(folder, "bqplot", 60)).page.locator(".noUi-handle")
        for name in with_sliders(names):
            tab = started(lab, name)
            ours = {
                f"{name[:2]} explorer {i}, {label}": handle
                for i, explorer in enumerate(tab.explorers(), 1)
                for label, handle in handles(explorer).items()
            }
            times = race(ours | {"bqplot": peer}, rounds=10)
            for what in ours:
                compare(what, times[what][0], "bqplot", times["bqplot"][0], 1)
            tab.close()
