"""A picture as HTML, cut between its panels so that a phone can show one above the other."""

import base64
import io
from html import escape
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.image import imread

from linefit_lesson.figures.picture import HEIGHT, WIDTH

MARGIN = 0.04  # inches
FITS_A_PHONE = 4.8


def ink(png: bytes) -> np.ndarray:
    """Return which of a picture's pixels are not blank."""
    return (imread(io.BytesIO(png))[..., :3] < 0.97).any(axis=2)


def spans(inked: np.ndarray) -> list[tuple[float, float]]:
    """Return the picture's extent in inches, in two parts if it is wide and has a gutter."""
    places = np.flatnonzero(inked.any(axis=0)) * WIDTH / inked.shape[1]
    start, end = places[0], places[-1]
    near_the_middle = abs(places[1:] - WIDTH / 2) < 1.6
    gaps = np.where(near_the_middle, np.diff(places), 0)
    widest = gaps.argmax()
    parts = [(start, end)]
    if end - start > FITS_A_PHONE and gaps[widest] > 2 * MARGIN:
        parts = [(start, places[widest]), (places[widest + 1], end)]
    return [(left - MARGIN, right + MARGIN) for left, right in parts]


def panels(layers: str, inked: np.ndarray, description: str) -> str:
    """Return each part as a window onto the whole picture."""
    per_inch = inked.shape[1] / WIDTH
    windows = ""
    for left, right in spans(inked):
        part = inked[:, max(int(left * per_inch), 0) : int(right * per_inch)]
        rows = np.flatnonzero(part.any(axis=1))
        top = rows[0] / per_inch - MARGIN
        bottom = rows[-1] / per_inch + MARGIN
        sizes = {"left": left, "width": right - left, "top": top, "tall": bottom - top}
        style = ";".join(f"--{name}:{inches:.3f}" for name, inches in sizes.items())
        windows += f'<div class="panel" style="{style}"><div><div>{layers}</div></div></div>'
    return (
        f'<div class="picture" role="img" aria-label="{escape(description)}" '
        f'style="--whole:{WIDTH};--height:{HEIGHT}">{windows}</div>'
    )


def still(output: dict[str, Any], site: Path, folder: Path) -> str:
    """Return a picture that a notebook saved."""
    png = base64.b64decode(output["image/png"])
    (site / folder / "still.png").write_bytes(png)
    image = f'<img alt="" src="{folder.as_posix()}/still.png">'
    return panels(image, ink(png), output["text/plain"])


def aside(html: str) -> str:
    """Return a remark about the book, which is left off the printed page."""
    return f'<p class="aside">{html}</p>'
