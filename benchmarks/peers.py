"""Notebooks that put a slider on one scene, in the ways that we compare with.

The scene is a scatter, three fitted lines, a perpendicular for each point and a title.
"""

from pathlib import Path

from tools.browser import write_notebook

SCENE = """
import ipywidgets, numpy as np

truth, x_luck, y_luck = np.random.default_rng(1).normal(size=(3, N))
EDGES = np.array([-4.0, 4.0])
# As long as ours, and with as many steps, so that a drag moves both alike.
noise = ipywidgets.FloatSlider(
    1.3, min=0, max=1.5, step=0.01, description="noise", layout={"width": "460px"}
)

def compute():
    x, y = truth + noise.value / 2 * x_luck, truth + noise.value / 2 * y_luck
    (xx, xy), (_, yy) = np.cov(x, y)
    b = np.tan(np.arctan2(2 * xy, xx - yy) / 2)
    lines = y.mean() + np.outer([xy / xx, yy / xy, b], EDGES - x.mean())
    miss = (y - y.mean() - b * (x - x.mean())) / (1 + b * b)
    lift = np.full(N, np.nan)
    feet = np.c_[x, x + b * miss, lift].ravel(), np.c_[y, y - miss, lift].ravel()
    return x, y, lines, feet, f"slope {b:.3f}"
"""
WAYS = {
    "bqplot": """
import bqplot

scales = {name: bqplot.LinearScale(min=-4, max=4) for name in "xy"}
x, y, lines, feet, title = compute()
strokes = bqplot.Lines(x=feet[0], y=feet[1], scales=scales)
dots = bqplot.Scatter(x=x, y=y, scales=scales)
fits = bqplot.Lines(x=EDGES, y=lines, scales=scales)
axes = [bqplot.Axis(scale=scales["x"]), bqplot.Axis(scale=scales["y"], orientation="vertical")]
figure = bqplot.Figure(marks=[strokes, dots, fits], axes=axes, title=title)

def redraw(_):
    x, y, lines, feet, figure.title = compute()
    with dots.hold_sync(), strokes.hold_sync():
        dots.x, dots.y = x, y
        strokes.x, strokes.y = feet
    fits.y = lines

noise.observe(redraw, "value")
ipywidgets.VBox([noise, figure])
""",
    "interact": """
import matplotlib.pyplot as plt

@ipywidgets.interact(value=noise)
def redraw(value):
    x, y, lines, feet, title = compute()
    _, ax = plt.subplots(figsize=(6, 6))
    ax.plot(*feet, linewidth=0.5)
    ax.plot(x, y, "o", markersize=4)
    ax.plot(EDGES, lines.T, label=["a", "b", "c"])
    ax.set(xlim=EDGES, ylim=EDGES, aspect="equal", xlabel="x", ylabel="y")
    ax.text(-3.8, 3.5, title)
    ax.legend(loc="lower right")
    plt.show()
""",
    "empty trip": """
echo = ipywidgets.HTML()

def redraw(change):
    echo.value = f"<svg><text>{change.new}</text></svg>"

noise.observe(redraw, "value")
ipywidgets.VBox([noise, echo])
""",
}


def write_peer(folder: Path, way: str, n: int) -> str:
    name = f"{way.split()[0]}_{n}.ipynb"
    return write_notebook(folder / name, f"N = {n}\n{SCENE}{WAYS[way]}")
