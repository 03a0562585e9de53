"""The parts of a picture that can be dragged, and what a drag does to the settings."""

import cmath
import math

from matplotlib.axes import Axes

from . import style
from .picture import Drag, Handle, Point, Settings
from .pieces import across, line


def shift(x: str, y: str | None = None) -> Drag:
    """Return a drag for a dot whose coordinates are these settings."""

    def drag(was: Settings, start: Point, end: Point) -> Settings:
        return {name: was[name] + end[i] - start[i] for i, name in enumerate((x, y)) if name}

    return drag


def swept(pivot: Point, start: Point, end: Point) -> float:
    """Return the angle, in radians, through which the pointer has gone around a pivot."""
    first, last = (complex(*point) - complex(*pivot) for point in (start, end))
    return cmath.phase(last * first.conjugate())


class Knob:
    """A ringed dot in a halo. Everything that looks like this can be dragged."""

    def __init__(
        self, ax: Axes, name: str, drag: Drag, color: str = style.HERE["color"], step: float = 0
    ) -> None:
        looks = style.HALO, style.dots("black", 10.5), style.HERE | {"color": color}
        self._parts = [line(ax, look | {"clip_on": False}) for look in looks]
        self.handle = Handle(name, self._parts[-1], drag, step)

    def move(self, x: float, y: float) -> None:
        for part in self._parts:
            part.set_data([x], [y])


class YourLine:
    """A line with a knob that tilts it, `arm` away from the place where it crosses x = 0.

    `height` names the setting that lifts it. With none, it stays on the origin.
    """

    def __init__(self, ax: Axes, arm: float, height: str | None = None) -> None:
        def tilt(was: Settings, start: Point, end: Point) -> Settings:
            turn = swept((0, was[height] if height else 0), start, end)
            return {"slope": math.tan(math.atan(was["slope"]) + turn)}

        self._ax, self._arm, self._line = ax, arm, line(ax, style.YOURS)
        self._knobs = [Knob(ax, "tilt the line", tilt)]
        body: Drag = tilt
        if height:

            def body(was: Settings, start: Point, end: Point) -> Settings:
                rise = end[1] - start[1] - was["slope"] * (end[0] - start[0])
                return {height: was[height] + rise}

            self._knobs.append(Knob(ax, "lift the line", body))
        self.handles = [Handle("the line", self._line, body), *(k.handle for k in self._knobs)]

    def move(self, slope: float, height: float = 0) -> None:
        self._line.set_data(across(self._ax, (0, height), slope))
        run, (low, high) = self._arm / math.hypot(1, slope), self._ax.get_ylim()
        if slope:  # keep the knob within the axes
            run = min(run, ((high if slope > 0 else low) - height) / slope * 0.9)
        for knob, x in zip(self._knobs, (run, 0), strict=False):
            knob.move(x, height + slope * x)
