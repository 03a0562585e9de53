"""What a whole notebook costs: the time for Run All, and its kernel's memory."""

import ast
import time

import numpy as np
import psutil

from tools.browser import write_notebook

from .sliders import STEP, handles, lesson, started, to_and_fro, with_sliders
from .table import compare, verdict

LIBRARIES = ["numpy", "ipywidgets", "sympy", "scipy.special", "scipy.optimize"]
ONE_PLOT = "import matplotlib.pyplot as plt\nplt.plot([0, 1]);"


def timed_run(lab, name):
    """Return the seconds for Run All in a fresh kernel, and the libraries that it loaded."""
    tab = lab.open(name)
    tab.page.wait_for_timeout(2500)  # let the page finish loading
    start = time.perf_counter()
    tab.run_all()
    seconds = time.perf_counter() - start
    loaded = tab.evaluate(f"[m for m in {LIBRARIES} if m in __import__('sys').modules]")
    tab.close()
    return seconds, ast.literal_eval(loaded)


def run_all():
    with lesson() as (lab, folder, names):
        for name in names:
            runs = []
            for _ in range(3):
                seconds, loaded = timed_run(lab, name)
                source = f"import {', '.join(loaded)}\n{ONE_PLOT}"
                plain = write_notebook(folder / "plain.ipynb", source)
                runs.append((seconds, timed_run(lab, plain)[0]))
            ours, theirs = np.median(runs, axis=0)
            compare(f"Run All, {name}", ours, "imports + plot", theirs, 1 / 3)


def memory():
    with lesson() as (lab, _, names):
        for name in with_sliders(names):
            tab = started(lab, name)
            kernel = psutil.Process(int(tab.evaluate("__import__('os').getpid()")))
            knobs = [handle for e in tab.explorers() for handle in handles(e).values()]
            keys, sizes = [to_and_fro(handle) for handle in knobs], []
            for move in range(1001):
                if move % 500 == 0:
                    sizes.append(kernel.memory_info().rss / 1e6)
                turn, i = divmod(move, len(knobs))
                knobs[i].evaluate(STEP, [keys[i][turn % 2], 0])
            met = max(sizes) < 300 and sizes[2] - sizes[1] < 1
            listed = ", ".join(f"{size:.1f}" for size in sizes)
            print(
                f"{name:36} after 0, 500, 1,000 moves: {listed} MB  {verdict(met)}", flush=True
            )
            tab.close()
