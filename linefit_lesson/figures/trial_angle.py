"""The test behind the exact interval, at one trial angle: notebook 08."""

import math

import numpy as np

from ..fitting import fit_orthogonal
from ..fitting.inputs import Array
from ..fitting.moments import moments
from ..fitting.uncertainty import student_t
from . import style
from .handles import Knob, shift
from .picture import Picture, Scene
from .pieces import across, key, line, number, readout
from .rotation import turned

REACH = 12  # The trial angle goes this many degrees each way from the best one.


def trial_angle(x: Array, y: Array) -> Scene:
    """Show the cloud in trial axes, and its covariance there against what chance allows."""
    n = len(x)
    t = student_t(n - 2, 0.95)
    centered = (x - x.mean()) + 1j * (y - y.mean())
    along_the_fit = turned(centered, math.degrees(fit_orthogonal(x, y).angle))

    fitted = moments(along_the_fit.real, along_the_fit.imag)
    limit = t * math.sqrt(fitted.determinant / (n - 2))
    angles = np.linspace(-REACH, REACH, 49)
    covariances = np.array([moments(p.real, p.imag).xy for p in turned(along_the_fit, angles)])

    picture = Picture()
    wide = 1.1 * float(abs(centered).max())
    ax = picture.panel(
        ("x″", (-wide, wide)), ("y″", (-0.3 * wide, 0.3 * wide)), width=2.9, height=2.2
    )
    line(ax, style.YOURS).set_data((-wide, wide), (0, 0))
    trend = line(ax, style.Y_ON_X)
    dots = line(ax, style.POINTS)
    key(ax, (0.7, 3.15), style.YOURS, "trial line")
    key(ax, (0.7, 2.9), style.Y_ON_X, "y″ on x″")

    tall = 1.1 * max(abs(covariances).max(), limit)
    side = picture.panel(
        ("trial angle φ (degrees)", (-REACH, REACH)),
        ("covariance, C", (-tall, tall)),
        left=4.5,
        width=2.9,
        height=2.2,
    )
    side.axhspan(-limit, limit, color="#E4E4E4", linewidth=0)
    side.plot(angles, covariances, **style.CURVE)
    side.text(0.95 * REACH, 0.8 * limit, "allowed", ha="right", va="top")
    here = Knob(side, "the dot on the curve", shift("angle"))
    first_line = readout(side, (4.5, 3.15))
    second_line = readout(side, (4.5, 2.9), weight="bold")

    def move(angle: float) -> str:
        points = turned(along_the_fit, angle)
        m = moments(points.real, points.imag)
        a, b, c = m.xx, m.yy, m.xy
        dots.set_data(points.real, points.imag)
        trend.set_data(across(ax, (0, 0), c / a))
        here.move(angle, c)
        means = f"A = {a:.2f}, B = {b:.3f}, C = {number(c)}"
        invariant = f"AB − C² = {a * b - c * c:.3f}"
        first_line.set_text(means)
        second_line.set_text(invariant)
        verdict = "allowed" if abs(c) <= limit else "ruled out"
        return (
            f"At φ = {number(angle, 1)}°, {means} and {invariant}. "
            f"Chance allows |C| up to {limit:.2f}, so this angle is {verdict}."
        )

    return Scene(picture, move, [here.handle])
