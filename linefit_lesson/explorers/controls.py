"""Sliders and buttons, all with a visible label and a value that can be typed."""

import copy
import math
import re
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from ..fitting.inputs import typed_number

THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


def _without_echo(base: Any) -> Any:
    """Return a slider class that doesn't send each new value back to the browser.

    The picture would have to wait behind that message.
    """
    value = copy.copy(base.class_traits()["value"])
    value.metadata = value.metadata | {"echo_update": False}
    return type(base.__name__, (base,), {"value": value})


FloatSlider = _without_echo(widgets.FloatSlider)
LogSlider = _without_echo(widgets.FloatLogSlider)
IntSlider = _without_echo(widgets.IntSlider)


def slider(label: str, value: float, low: float, high: float, step: float) -> Any:
    """Return a slider. A whole-number step makes a slider of whole numbers."""
    kind = IntSlider if isinstance(step, int) else FloatSlider
    digits = max(0, math.ceil(-math.log10(step)))
    return kind(
        value, min=low, max=high, step=step, description=label, readout_format=f".{digits}f"
    )


def ratio_slider(label: str, value: float, doublings: int = 3) -> Any:
    """Return a logarithmic slider, on which a ratio and its reciprocal are mirror images."""
    return LogSlider(value, base=2, min=-doublings, max=doublings, step=0.1, description=label)


def _value_at(slider: Any, position: float) -> float:
    """Return the value at a position on the track, which for a ratio is its logarithm."""
    return 2**position if isinstance(slider, LogSlider) else position


def ends(slider: Any) -> tuple[float, float]:
    """Return a slider's lowest and highest values."""
    return _value_at(slider, slider.min), _value_at(slider, slider.max)


def nearest(slider: Any, value: float) -> float:
    """Return the value nearest to this one at which a slider can stand."""
    position = math.log2(value) if isinstance(slider, LogSlider) else value
    position = min(max(position, slider.min), slider.max)
    steps = round((position - slider.min) / slider.step)
    position = round(slider.min + slider.step * steps, 10)
    return float(_value_at(slider, position))


def _number_or_fraction(text: str) -> float:
    """Return the number that was typed, or nan."""
    plain = "".join(text.split()).removesuffix("°").replace("%", "/100")
    if THOUSANDS.fullmatch(plain):
        plain = plain.replace(",", "")
    if "/" not in plain:
        return typed_number(plain)
    numerator, denominator = map(typed_number, plain.split("/", 1))
    return numerator / denominator if denominator else math.nan


def typed(slider: Any, text: str) -> float:
    """Return the value meant by what was typed beside a slider.

    Examples
    --------
    >>> wide = slider("any", 0, -100, 2000, 0.125)
    >>> [typed(wide, text) for text in ("1/8", "1,000", "−28.5°", "0,5", "50%")]
    [0.125, 1000.0, -28.5, 0.5, 0.5]
    """
    value = _number_or_fraction(text)
    low, high = ends(slider)
    if not low <= value <= high:
        wanted = f"a number from {low:g} to {high:g}".replace("-", "−")
        raise ValueError(f"The {slider.description} slider takes {wanted}, not “{text[:20]}”.")
    # A ratio's steps are powers of 2, so they would turn a typed 3 into 3.03.
    return value if isinstance(slider, LogSlider) else nearest(slider, value)


def button(label: str, action: Callable[[], None]) -> Any:
    """Return a button as wide as its label."""
    made = widgets.Button(description=label)
    made.on_click(lambda _: action())
    return made


def menu(label: str, options: Sequence[tuple[str, str]] = ()) -> Any:
    """Return a drop-down menu."""
    return widgets.Dropdown(description=label, options=options)


def box(label: str, hint: str = "") -> Any:
    """Return a box to type in. It takes effect on Enter, or on leaving it."""
    return widgets.Text(description=label, placeholder=hint, continuous_update=False)


def row(*children: Any) -> Any:
    """Return controls side by side, wrapping onto more lines as needed."""
    return widgets.HBox(children).add_class("linefit-row")


def stack(*children: Any) -> Any:
    """Return the box that holds a whole explorer, by which `live.js` finds its controls."""
    return widgets.VBox(children).add_class("linefit-explorer")
