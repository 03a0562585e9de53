"""The parts of a picture that can be dragged, and what a drag does to the settings."""

import cmath
import math

from matplotlib.axes import Axes

from . import style
from .picture import Drag, Handle, Point, Settings
from .pieces import across, line

STEEPEST = math.radians(89.9)


def shift(x: str, y: str | None = None) -> Drag:
    """Return a drag for a dot whose coordinates are these settings."""

    def drag(was: Settings, start: Point, end: Point) -> Settings:
        moved = {x: was[x] + end[0] - start[0]}
        if y:
            moved[y] = was[y] + end[1] - start[1]
        return moved

    return drag


def swept(pivot: Point, start: Point, end: Point) -> float:
    """Return the angle, in radians, through which the pointer has gone around a pivot."""
    first = complex(*start) - complex(*pivot)
    last = complex(*end) - complex(*pivot)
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


def _tilt(height: str | None) -> Drag:
    """Return a drag that turns a line about the place where it crosses x = 0."""

    def drag(was: Settings, start: Point, end: Point) -> Settings:
        pivot = (0, was[height] if height else 0)
        angle = math.atan(was["slope"]) + swept(pivot, start, end)
        # Past upright, the slope would jump to the other sign.
        return {"slope": math.tan(max(-STEEPEST, min(angle, STEEPEST)))}

    return drag


def _lift(height: str) -> Drag:
    """Return a drag that slides a line, and keeps it under the pointer."""

    def drag(was: Settings, start: Point, end: Point) -> Settings:
        rise = end[1] - start[1] - was["slope"] * (end[0] - start[0])
        return {height: was[height] + rise}

    return drag


class YourLine:
    """A line with a knob that tilts it, `arm` away from the place where it crosses x = 0.

    `height` names the setting that lifts it. With none, it stays on the origin.
    """

    def __init__(self, ax: Axes, arm: float, height: str | None = None) -> None:
        self._ax = ax
        self._arm = arm
        self._line = line(ax, style.YOURS)
        self._tilter = Knob(ax, "tilt the line", _tilt(height))
        self._lifter = None
        if height:
            self._lifter = Knob(ax, "lift the line", _lift(height))
            body = Handle("the line", self._line, _lift(height))
            self.handles = [body, self._tilter.handle, self._lifter.handle]
        else:
            body = Handle("the line", self._line, _tilt(height))
            self.handles = [body, self._tilter.handle]

    def move(self, slope: float, height: float = 0) -> None:
        self._line.set_data(across(self._ax, (0, height), slope))
        run = self._arm / math.hypot(1, slope)
        if slope:  # Keep the knob within the axes.
            bottom, top = self._ax.get_ylim()
            edge = top if slope > 0 else bottom
            run = min(run, (edge - height) / slope * 0.9)
        self._tilter.move(run, height + slope * run)
        if self._lifter:
            self._lifter.move(0, height)
