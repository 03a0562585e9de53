"""Write the moving parts of a matplotlib figure as SVG, one element for each.

Only `Line2D`, `Polygon` and plain `Text` can move, on linear axes. Their data and
text are read for every frame; their style and transform are read once.
"""

from collections.abc import Callable
from html import escape
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

# Whole numbers are quick to write, and tenths of a pixel are fine enough.
UNITS_PER_PIXEL = 10
FAR = 1e6
# Verdana has nearly the widths of DejaVu Sans, which is matplotlib's font.
FONTS = "DejaVu Sans,Verdana,sans-serif"


class Overlay:
    """The figure's animated artists, as an SVG of the figure's own shape."""

    def __init__(self, figure: Figure) -> None:
        width, height = figure.bbox.size * UNITS_PER_PIXEL
        self._to_svg = Affine2D().scale(UNITS_PER_PIXEL, -UNITS_PER_PIXEL).translate(0, height)
        self._per_point = UNITS_PER_PIXEL * figure.dpi / 72
        self._frame = (
            f'viewBox="0 0 {width:g} {height:g}" style="display:block;width:100%" fill="none" '
            f'stroke-linejoin="round" font-family="{FONTS}" role="img"'
        )
        self.artists = [a for ax in figure.axes for a in ax.get_children() if a.get_animated()]
        self._writers = [(self._clip(a), self._writer(a)) for a in self.artists]

    def render(self, label: str) -> str:
        """Return the artists as they now stand, with a label for screen readers."""
        parts, current = [f'<svg {self._frame} aria-label="{escape(label)}">'], ""
        for clip, write in self._writers:
            if clip != current:
                parts += ["</svg>" if current else "", current := clip]
            parts.append(write())
        return "".join(parts) + ("</svg></svg>" if current else "</svg>")

    def _clip(self, artist: Artist) -> str:
        """Open an inner SVG that hides what leaves the axes. It needs no id on the page."""
        box = artist.get_clip_box()
        if box is None or not artist.get_clip_on():
            return ""
        (x, bottom), (right, y) = self._to_svg.transform(box.get_points()).round()
        w, h = right - x, bottom - y
        return f'<svg x="{x}" y="{y}" width="{w}" height="{h}" viewBox="{x} {y} {w} {h}">'

    def _writer(self, artist: Artist) -> Callable[[], str]:
        (sx, _, x0), (_, sy, y0), _ = (artist.get_transform() + self._to_svg).get_matrix()
        scale, shift = np.array([[sx], [sy]]), np.array([[x0], [y0]])
        if isinstance(artist, Text):
            return self._text_writer(artist, sx, x0, sy, y0)
        if isinstance(artist, Polygon):
            fill = f'fill="{to_hex(artist.get_facecolor(), keep_alpha=True)}"'
            return lambda: f'<path {fill} d="{_path(artist.get_xy().T * scale + shift)}"/>'
        if isinstance(artist, Line2D):
            stroke, dots = self._stroke(artist), artist.get_marker() != "None"
            return lambda: (
                f'<path {stroke} d="{_path(artist.get_data() * scale + shift, dots)}"/>'
            )
        raise TypeError(f"only Line2D, Polygon and Text can move, not {type(artist).__name__}")

    def _stroke(self, line: Line2D) -> str:
        width, extra = line.get_linewidth(), ""
        if (marker := line.get_marker()) != "None":
            # A stroke of no length leaves only its caps, which make a dot.
            cap = {"o": "round", "s": "square"}[str(marker)]
            width, extra = line.get_markersize(), f' stroke-linecap="{cap}"'
        elif dashes := line._dash_pattern[1]:  # type: ignore[attr-defined]  # it has no getter
            extra = (
                f' stroke-dasharray="{" ".join(f"{d * self._per_point:.0f}" for d in dashes)}"'
            )
        color = to_hex(line.get_color())
        return f'stroke="{color}" stroke-width="{width * self._per_point:.0f}"{extra}'

    def _text_writer(
        self, text: Text, sx: float, x0: float, sy: float, y0: float
    ) -> Callable[[], str]:
        anchor = {"left": "start", "center": "middle", "right": "end"}
        look = (
            f'fill="{to_hex(text.get_color())}" font-weight="{text.get_fontweight()}" '
            f'font-size="{float(text.get_fontsize()) * self._per_point:.0f}" '
            f'text-anchor="{anchor[text.get_horizontalalignment()]}"'
        )

        def write() -> str:
            x, y = text.get_position()
            place = f'x="{x * sx + x0:.0f}" y="{y * sy + y0:.0f}"'
            return f"<text {place} {look}>{escape(text.get_text())}</text>"

        return write


def _path(xy: Any, dots: bool = False) -> str:
    """Return SVG path data for a row of x over a row of y. A NaN lifts the pen."""
    drawn = np.isfinite(xy[0] + xy[1])
    numbers = np.rint(xy.T[drawn]).clip(-FAR, FAR).astype(int).ravel().tolist()
    if dots:
        return "M%d %dh0" * (len(numbers) // 2) % tuple(numbers)
    joined = np.zeros_like(drawn)
    joined[1:] = drawn[:-1]
    return np.where(joined[drawn], b"L%d %d", b"M%d %d").tobytes().decode() % tuple(numbers)
