"""Write the moving parts of a matplotlib figure as SVG, one element for each.

Only `Line2D`, `Polygon` and plain `Text` can move, on linear axes. Their data and
text are read for every frame; their style and transform are read once.
"""

import itertools
from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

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
FAR = 1e6  # A browser cannot draw to a place that is much farther away.
# Verdana has nearly the widths of DejaVu Sans, which is matplotlib's font.
LOOK = (
    'fill="none" stroke-linejoin="round" '
    'font-family="DejaVu Sans,Verdana,sans-serif" text-rendering="geometricPrecision"'
)
DOT_GRIP, LINE_GRIP = 24, 14  # A pointer takes hold within this width, in points.
ANCHORS = {"left": "start", "center": "middle", "right": "end"}
CAPS = {"o": "round", "s": "square"}
PEN_UP = np.array([np.nan])


class Placing(NamedTuple):
    """The scales and shifts that take an artist's x and y into the SVG."""

    x_scale: float
    y_scale: float
    x_shift: float
    y_shift: float


class Overlay:
    """The figure's animated artists, as an SVG of the figure's own shape.

    `svg` has an empty element for each artist, and `frame` gives what fills them.
    """

    def __init__(self, figure: Figure, handles: Sequence[Handle] = ()) -> None:
        width, height = figure.bbox.size * UNITS_PER_PIXEL
        self._to_svg = Affine2D().scale(UNITS_PER_PIXEL, -UNITS_PER_PIXEL).translate(0, height)
        self._per_point = UNITS_PER_PIXEL * figure.dpi / 72
        everything = [artist for ax in figure.axes for artist in ax.get_children()]
        self.artists = [artist for artist in everything if artist.get_animated()]
        elements = self._elements(handles)
        self.svg = f'<svg viewBox="0 0 {width:g} {height:g}" {LOOK}>{elements}</svg>'

        self._texts: list[tuple[Text, Placing]] = []
        self._shapes: list[Artist] = []
        for artist in self.artists:
            if isinstance(artist, Text):
                self._texts.append((artist, self._placing(artist)))
            else:
                self._shapes.append(artist)
        self._gripped = [self._shapes.index(handle.artist) for handle in handles]
        self._placings = np.array([self._placing(shape) for shape in self._shapes]).T
        self._dots = np.array([_has_dots(shape) for shape in self._shapes])

    def frame(self) -> dict[str, Any]:
        """Return each path's data, and each text's x, y and words, in the SVG's order."""
        paths = self._paths()
        grips = [paths[i] for i in self._gripped]
        texts = []
        for text, placing in self._texts:
            x, y = text.get_position()
            x = x * placing.x_scale + placing.x_shift
            y = y * placing.y_scale + placing.y_shift
            texts.append([f"{x:.0f}", f"{y:.0f}", text.get_text()])
        return {"paths": paths + grips, "texts": texts}

    def to_data(self, artist: Artist, place: Point) -> Point:
        """Return a place in the SVG, in the units of an artist's axes."""
        x_scale, y_scale, x_shift, y_shift = self._placing(artist)
        return (place[0] - x_shift) / x_scale, (place[1] - y_shift) / y_scale

    def _paths(self) -> list[str]:
        """Return every shape's path data. NumPy is quickest on all of them at once."""
        if not self._shapes:
            return []
        xs, ys, counts = [], [], []
        for shape in self._shapes:
            x, y = _corners(shape)
            xs += [x, PEN_UP]
            ys += [y, PEN_UP]
            counts.append(len(x) + 1)
        placings = self._placings.repeat(counts, axis=1)
        scales, shifts = placings[:2], placings[2:]
        points = np.concatenate(xs + ys).reshape(2, -1) * scales + shifts
        drawn = np.isfinite(points[0] + points[1])

        # Build one template, with a command for each point, and fill it in with one call.
        commands = np.full(len(drawn), b"M%d %d", dtype="S8")  # Move there.
        commands[1:][drawn[:-1]] = b"L%d %d"  # Draw a line from the point before.
        commands[self._dots.repeat(counts)] = b"M%d %dh0"  # Make a dot.
        commands[~drawn] = b""
        commands[np.cumsum(counts) - 1] = b"|"  # End the shape.
        template = b"".join(commands.tolist())
        numbers = np.rint(points.T[drawn]).clip(-FAR, FAR).astype(int).ravel().tolist()
        paths = (template % tuple(numbers)).decode()
        return paths.split("|")[:-1]

    def _placing(self, artist: Artist) -> Placing:
        matrix = (artist.get_transform() + self._to_svg).get_matrix().tolist()
        return Placing(matrix[0][0], matrix[1][1], matrix[0][2], matrix[1][2])

    def _elements(self, handles: Sequence[Handle]) -> str:
        """Return the artists' elements and then the grips, each inside its axes' clip."""
        clipped = [(self._clip(artist), self._element(artist)) for artist in self.artists]
        for index, handle in enumerate(handles):
            clipped.append((self._clip(handle.artist), self._grip(index, handle)))
        svg = ""
        for clip, neighbors in itertools.groupby(clipped, key=lambda pair: pair[0]):
            inside = "".join(element for _, element in neighbors)
            svg += f"<svg {clip}>{inside}</svg>" if clip else inside
        return svg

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
        width = self._length(DOT_GRIP if _has_dots(handle.artist) else LINE_GRIP)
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
        width = artist.get_linewidth()
        _, dashes = artist._dash_pattern  # type: ignore[attr-defined]  # It has no getter.
        extra = ""
        if _has_dots(artist):  # A stroke of no length leaves only its caps, which make a dot.
            width = artist.get_markersize()
            extra = f'stroke-linecap="{CAPS[str(artist.get_marker())]}" '
        elif dashes:
            extra = f'stroke-dasharray="{" ".join(map(self._length, dashes))}" '
        color = to_hex(artist.get_color(), keep_alpha=True)
        return f'<path stroke="{color}" stroke-width="{self._length(width)}" {extra}/>'

    def _length(self, points: float) -> str:
        return f"{points * self._per_point:.0f}"


def _has_dots(artist: Artist) -> bool:
    return isinstance(artist, Line2D) and artist.get_marker() != "None"


def _corners(shape: Any) -> Any:
    """Return the x and the y of a line's or a polygon's corners."""
    return shape.get_data() if isinstance(shape, Line2D) else shape.get_xy().T
