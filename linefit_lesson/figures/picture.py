"""A figure of the lesson's size that shows itself in a notebook."""

import base64
import io
import textwrap
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

Limits = tuple[float, float]
Point = tuple[float, float]
Settings = dict[str, float]
Drag = Callable[[Settings, Point, Point], Settings]

# Layouts are in inches. At this scale a picture and its sliders fit a 1366 × 768
# screen, and 10-point type is 16 pixels tall.
WIDTH, HEIGHT, PIXELS_PER_INCH = 7.6, 3.4, 112
BOTTOM, PANEL_HEIGHT = 0.5, 2.8


class Picture(Figure):
    """A figure with a caption. It is not known to pyplot, so it never needs closing."""

    def __init__(self, caption: str = "") -> None:
        super().__init__(figsize=(WIDTH, HEIGHT), dpi=PIXELS_PER_INCH, facecolor="white")
        self.caption = caption

    def panel(
        self,
        x: tuple[str, Limits],
        y: tuple[str, Limits],
        *,
        left: float = 0.7,
        width: float | None = None,
        bottom: float = BOTTOM,
        height: float = PANEL_HEIGHT,
    ) -> Axes:
        """Add axes with these labels and limits. With no width, the scales are equal."""
        (x_label, x_limits), (y_label, y_limits) = x, y
        if width is None:
            width = height * (x_limits[1] - x_limits[0]) / (y_limits[1] - y_limits[0])
        ax = self.add_axes((left / WIDTH, bottom / HEIGHT, width / WIDTH, height / HEIGHT))
        ax.set(xlim=x_limits, ylim=y_limits, xlabel=x_label, ylabel=y_label)
        ax.spines[["top", "right"]].set_visible(False)
        ax.locator_params(nbins=6, steps=[1, 2, 5, 10])
        return ax

    def own_panel(self, x: tuple[str, Limits], y: tuple[str, Limits], **inches: float) -> Axes:
        """Add axes for the reader's own data: any scale, and names that stay plain text."""
        ax = self.panel(x, y, **inches)
        for axis, room in (ax.xaxis, ax.bbox.width), (ax.yaxis, ax.bbox.height):
            name, size = _wrapped(axis.get_label_text(), room)
            axis.set_label_text(name, size=size, parse_math=False)
        ax.xaxis.labelpad = 12  # This leaves room for a power of ten, or an offset.
        ax.ticklabel_format(scilimits=(-3, 4))
        ax.locator_params(nbins=5)
        return ax

    def png_base64(self) -> str:
        """Return a snapshot, with pixels enough for a sharp screen."""
        png = io.BytesIO()
        self.savefig(png, format="png", dpi=2 * PIXELS_PER_INCH, metadata={"Software": None})
        return base64.b64encode(png.getvalue()).decode()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": self.png_base64(), "text/plain": self.caption}
        return data, {"image/png": {"width": round(WIDTH * PIXELS_PER_INCH)}}

    def __repr__(self) -> str:
        return self.caption


def _wrapped(name: str, pixels: float) -> tuple[str, float]:
    """Return a name in lines that fit in so many pixels, and the size of its type."""
    for size, most_lines in (10.0, 2), (7.0, 3):
        letters = int(pixels / size / 0.92)
        lines = textwrap.wrap(name, letters)
        if len(lines) <= most_lines:
            return "\n".join(lines), size
    # Leave out the middle, because the units are at the end.
    end = " ".join(name.split())[1 - letters :]
    return "\n".join([*lines[:2], f"…{end}"]), size


class Handle(NamedTuple):
    """A moving line or dot that can be dragged.

    `drag` takes the settings as they were at the grab, and the pointer's place then and
    now, in the units of the artist's axes. It returns the settings that change. A handle
    that no slider describes has a `step`, which is how far an arrow key drags it.
    """

    name: str
    artist: Line2D
    drag: Drag
    step: float = 0


class Scene(NamedTuple):
    """A picture with moving parts. `move` takes the settings and returns a caption."""

    picture: Picture
    move: Callable[..., str]
    handles: Sequence[Handle] = ()

    def still(self, **values: Any) -> Picture:
        """Move the parts, and return the picture."""
        self.picture.caption = self.move(**values)
        return self.picture
