"""One look for each kind of line, through the whole lesson.

The colors are Okabe and Ito's, which color-blind readers can tell apart. Each
method also has its own dashes, so that color is never the only cue.
"""

from typing import Any

Style = dict[str, Any]


def _line(label: str, color: str, *dashes: float, width: float = 2.2) -> Style:
    linestyle = (0, dashes) if dashes else "-"
    return {"label": label, "color": color, "linewidth": width, "linestyle": linestyle}


def dots(color: str, size: float, marker: str = "o") -> Style:
    """Return the style of unconnected points."""
    return {"color": color, "marker": marker, "ms": size, "mew": 0, "linestyle": "none"}


TRUE = _line("true line", "black", width=1.2)
YOURS = _line("your line", "#E69F00", width=2.6)
Y_ON_X = _line("y on x", "#0072B2", 2.8, 1.6)
X_ON_Y = _line("x on y", "#D55E00", 1, 1.2)
ORTHOGONAL = _line("orthogonal", "#009E73", 4, 1.2, 1, 1.2)
KNOWN_RATIO = _line("known ratio", "#CC79A7", 8, 1.2)
YORK = _line("York", "#56B4E9", width=3.6)

THEORY = _line("theory", "#B4B4B4", width=3)
CURVE = _line("curve", "#333333", width=1.5)
RESIDUALS = _line("residuals", "#555555", width=1)
DASHED = _line("dashed", "#555555", 2, 1.2, width=1.5)
GUIDE = _line("guide", "#B4B4B4", width=0.8)
BARS = _line("error bars", "#909090", width=0.8)
POINTS: Style = dots("#222222", 5) | {"label": "points"}
FEW: Style = dots("#707070", 4.4) | {"label": "few points"}
# These are so pale that a line shows against a solid mass of them, even in grayscale.
CROWD: Style = dots("#C4C4C4", 3.6) | {"label": "points"}
HERE: Style = dots(YOURS["color"], 8) | {"label": "here"}  # the middle of a knob
HALO: Style = dots(YOURS["color"] + "55", 18)


def points(count: int) -> Style:
    """Return the look for this many points of the reader's own."""
    if count <= 60:
        return POINTS
    size = 4.4 if count <= 500 else 2.5
    return FEW | {"label": "points", "ms": size}
