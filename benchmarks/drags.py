"""Count the pictures while a slider or a handle is dragged, in turns with bqplot."""

import re
from pathlib import Path

import numpy as np

from tools.browser import write_notebook

from .peers import write_peer
from .sliders import LABORATORY, lesson, started
from .table import compare, duration, verdict

DRAG = (Path(__file__).parent / "drag.js").read_text()
ROUNDS, SECONDS, STRIDE = 5, 3, 4
# Points, the round trip in seconds, and how many times bqplot's rate we must reach.
CASES = [(60, 0, 2), (60, 0.1, 4), (2000, 0, 4), (2000, 0.1, 4)]
SETTLING = 0.1  # seconds allowed beyond one round trip
MAP = """
from linefit_lesson import data, explorers

sample = data.simulate({n}, slope=-0.6, sigma_x=0.3, sigma_y=0.3)
explorer = explorers.chi_square_surface(sample.x, sample.y, sigma=0.3)
explorer.set(slope=2.9)
explorer
"""
# With the form's own example, most steps leave the slope's digits alone, and would not count.
FORM = """
from pathlib import Path

import numpy as np

from linefit_lesson import data, explorers

sample = data.simulate({n}, slope=1.5, sigma_x=0.5, sigma_y=0.5)
np.savetxt("noisy.txt", np.c_[sample.x, sample.y])
form = explorers.own_data()
form.file.value = Path("noisy.txt")
form.typed["sigma_x"].value = form.typed["sigma_y"].value = "0.5"
form
"""
SLOW = 0.2  # seconds for each frame of the slow scene
SLOW_SCENE = f"""
import time

from linefit_lesson.explorers.controls import slider
from linefit_lesson.explorers.explorer import Explorer
from linefit_lesson.figures.laboratory import one_sample

scene = one_sample()
slow = scene._replace(move=lambda noise: time.sleep({SLOW}) or scene.move(noise))
Explorer(slow, noise=slider("noise", 1.3, 0, 1.5, 0.01))
"""


def drags(grips):
    """Drag each grip in turn, several times. Return what `drag.js` found."""
    runs = {name: [] for name in grips}
    for _ in range(ROUNDS):
        for name, grip in grips.items():
            grip.evaluate("e => e.closest('.jp-OutputArea').scrollIntoView({block: 'center'})")
            grip.page.wait_for_timeout(300)
            runs[name].append(grip.evaluate(DRAG, [SECONDS, STRIDE]))
    return runs


def median(runs, what):
    return float(np.median([run[what] for run in runs]))


def steps_backward(run):
    """Count the picture's turns that the hand did not make, by the σx that it shows."""
    shown = [float(re.search(r"σx = ([\d.]+)", words)[1]) for words in run["seen"]]
    ways = np.sign(np.diff(shown))
    return max(0, np.count_nonzero(np.diff(ways[ways != 0])) - run["turns"])


def report_settling(runs, limit):
    times = median(runs, "settling"), max(run["settling"] for run in runs)
    words = "settles in {}, at worst {}".format(*map(duration, times))
    print(f"   {words}; limit {duration(limit)}: {verdict(times[1] <= limit)}", flush=True)


def race(lab, folder, n, round_trip, target):
    names = {"slider": LABORATORY, "bqplot": write_peer(folder, "bqplot", n)}
    if n == 60:
        names["handle"] = write_notebook(folder / "map.ipynb", MAP.format(n=n))
        names["form"] = write_notebook(folder / "form.ipynb", FORM.format(n=n))
    tabs = {what: started(lab, name) for what, name in names.items()}
    tabs["slider"].page.locator(".widget-readout").nth(3).fill(str(n))
    tabs["slider"].page.keyboard.press("Enter")
    runs = drags(
        {
            what: tab.page.locator("[data-grip]").last
            if what == "handle"
            else tab.page.locator(".noUi-handle").first
            for what, tab in tabs.items()
        }
    )
    theirs = median(runs.pop("bqplot"), "rate")
    for what, ours in runs.items():
        rate = median(ours, "rate")
        title = f"{what}, {n:,} points, {1000 * round_trip:g} ms away"
        compare(title, 1 / rate, "bqplot", 1 / theirs, target)
        print(f"   {rate:.1f} pictures a second, against {theirs:.1f}")
        report_settling(ours, round_trip + SETTLING)
    backward = sum(map(steps_backward, runs["slider"]))
    print(f"   steps backward: {backward}: {verdict(not backward)}", flush=True)
    for tab in tabs.values():
        tab.close()


def slow_scene(lab, folder, round_trip):
    """With no queue, the last move waits for the frame in hand, and then for its own."""
    tab = started(lab, write_notebook(folder / "slow.ipynb", SLOW_SCENE))
    print(f"a scene of {duration(SLOW)} a frame, {1000 * round_trip:g} ms away")
    runs = drags({"slow": tab.page.locator(".noUi-handle")})["slow"]
    report_settling(runs, round_trip + SETTLING + 2 * SLOW)
    tab.close()


def main():
    with lesson() as (near, folder, _):
        for n, round_trip, target in CASES:
            with near.from_afar(round_trip) as lab:
                race(lab, folder, n, round_trip, target)
        for round_trip in 0, 0.1:
            with near.from_afar(round_trip) as lab:
                slow_scene(lab, folder, round_trip)
