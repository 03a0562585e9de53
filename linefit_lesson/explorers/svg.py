"""Write the moving parts of a matplotlib figure as SVG, one element for each.

Only `Line2D`, `Polygon` and plain `Text` can move, on linear axes. Their data and
text are read for every frame; their style and transform are read once.
"""

import itertools
from collections.abc import Sequence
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

from ..figures.picture import Handle, Point

# Whole numbers are quick to write, and tenths of a pixel are fine enough.
UNITS_PER_PIXEL = 10
FAR = 1e6
# Verdana has nearly the widths of DejaVu Sans, which is matplotlib's font.
LOOK = (
    'fill="none" stroke-linejoin="round" '
    'font-family="DejaVu Sans,Verdana,sans-serif" text-rendering="geometricPrecision"'
)
GRIP = {True: 24, False: 14}  # points across that take hold of a dot, and of a line
ANCHORS = {"left": "start", "center": "middle", "right": "end"}
CAPS = {"o": "round", "s": "square"}
LIFT = np.array([np.nan])


class Overlay:
    """The figure's animated artists, as an SVG of the figure's own shape.

    `svg` has an empty element for each artist, and `frame` gives what fills them.
    """

    def __init__(self, figure: Figure, handles: Sequence[Handle] = ()) -> None:
        width, height = figure.bbox.size * UNITS_PER_PIXEL
        self._to_svg = Affine2D().scale(UNITS_PER_PIXEL, -UNITS_PER_PIXEL).translate(0, height)
        self._per_point = UNITS_PER_PIXEL * figure.dpi / 72
        self.artists = [a for ax in figure.axes for a in ax.get_children() if a.get_animated()]
        self._texts = [(a, self._placing(a)) for a in self.artists if isinstance(a, Text)]
        self._shapes: list[Any] = [a for a in self.artists if not isinstance(a, Text)]
        self._gripped = [self._shapes.index(handle.artist) for handle in handles]
        elements = [(self._clip(a), self._element(a)) for a in self.artists]
        elements += [(self._clip(h.artist), self._grip(i, h)) for i, h in enumerate(handles)]
        self.svg = f'<svg viewBox="0 0 {width:g} {height:g}" {LOOK}>'
        for clip, group in itertools.groupby(elements, lambda pair: pair[0]):
            inside = "".join(element for _, element in group)
            self.svg += f"<svg {clip}>{inside}</svg>" if clip else inside
        self.svg += "</svg>"
        self._placings = np.array([self._placing(a) for a in self._shapes]).T
        self._dots = np.array([_has_dots(a) for a in self._shapes])

    def frame(self) -> dict[str, Any]:
        """Return each path's data, and each text's x, y and words, in the SVG's order."""
        paths, texts = self._paths(), []
        for text, (x_scale, y_scale, x0, y0) in self._texts:
            x, y = text.get_position()
            texts.append(
                [f"{x * x_scale + x0:.0f}", f"{y * y_scale + y0:.0f}", text.get_text()]
            )
        return {"paths": paths + [paths[i] for i in self._gripped], "texts": texts}

    def to_data(self, artist: Artist, place: Point) -> Point:
        """Return a place in the SVG, in the units of an artist's axes."""
        x_scale, y_scale, x0, y0 = self._placing(artist)
        return (place[0] - x0) / x_scale, (place[1] - y0) / y_scale

    def _paths(self) -> list[str]:
        """Return every shape's path data. NumPy is quickest on all of them at once."""
        if not self._shapes:
            return []
        data: list[Any] = [
            a.get_data() if isinstance(a, Line2D) else a.get_xy().T for a in self._shapes
        ]
        counts = [len(x) + 1 for x, _ in data]
        # A NaN lifts the pen, so one follows each shape.
        xy = np.concatenate([part for i in (0, 1) for d in data for part in (d[i], LIFT)])
        placings = self._placings.repeat(counts, axis=1)
        xy = xy.reshape(2, -1) * placings[:2] + placings[2:]
        drawn = np.isfinite(xy[0] + xy[1])
        commands = np.full(len(drawn), b"M%d %d", dtype="S8")
        commands[1:][drawn[:-1]] = b"L%d %d"
        commands[self._dots.repeat(counts)] = b"M%d %dh0"
        commands[~drawn] = b""
        commands[np.cumsum(counts) - 1] = b"|"
        numbers = np.rint(xy.T[drawn]).clip(-FAR, FAR).astype(int).ravel().tolist()
        return (b"".join(commands.tolist()) % tuple(numbers)).decode().split("|")[:-1]

    def _placing(self, artist: Artist) -> list[float]:
        """Return the scales and shifts that take an artist's x and y into the SVG."""
        matrix = (artist.get_transform() + self._to_svg).get_matrix().tolist()
        return [matrix[0][0], matrix[1][1], matrix[0][2], matrix[1][2]]

    def _clip(self, artist: Artist) -> str:
        """Describe an inner SVG that hides what leaves the axes. It needs no id on the page."""
        box = artist.get_clip_box()
        if box is None or not artist.get_clip_on():
            return ""
        (x, bottom), (right, y) = self._to_svg.transform(box.get_points()).round()
        w, h = right - x, bottom - y
        return f'x="{x}" y="{y}" width="{w}" height="{h}" viewBox="{x} {y} {w} {h}"'

    def _grip(self, index: int, handle: Handle) -> str:
        """Return a broad, unseen copy of an artist, for a finger to find."""
        width = self._length(GRIP[_has_dots(handle.artist)])
        # Where a slider does the same job, keyboards and screen readers use that.
        role = 'tabindex="0" role="application"' if handle.step else 'aria-hidden="true"'
        name = escape(handle.name)
        return f'<path data-grip="{index}" aria-label="{name}" {role} stroke-width="{width}"/>'

    def _element(self, artist: Artist) -> str:
        if isinstance(artist, Text):
            return (
                f'<text fill="{to_hex(artist.get_color())}" '
                f'font-weight="{artist.get_fontweight()}" '
                f'font-size="{self._length(float(artist.get_fontsize()))}" '
                f'text-anchor="{ANCHORS[artist.get_horizontalalignment()]}"> </text>'
            )
        if isinstance(artist, Polygon):
            return f'<path fill="{to_hex(artist.get_facecolor(), keep_alpha=True)}"/>'
        if not isinstance(artist, Line2D):
            kind = type(artist).__name__
            raise TypeError(f"only Line2D, Polygon and Text can move, not {kind}")
        width, extra = artist.get_linewidth(), ""
        if _has_dots(artist):  # a stroke of no length leaves only its caps, which make a dot
            width = artist.get_markersize()
            extra = f'stroke-linecap="{CAPS[str(artist.get_marker())]}" '
        elif dashes := artist._dash_pattern[1]:  # type: ignore[attr-defined]  # it has no getter
            extra = f'stroke-dasharray="{" ".join(map(self._length, dashes))}" '
        color = to_hex(artist.get_color(), keep_alpha=True)
        return f'<path stroke="{color}" stroke-width="{self._length(width)}" {extra}/>'

    def _length(self, points: float) -> str:
        return f"{points * self._per_point:.0f}"


def _has_dots(artist: Artist) -> bool:
    return isinstance(artist, Line2D) and artist.get_marker() != "None"
