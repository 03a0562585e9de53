"""Sliders and buttons, all with a visible label and a value that can be typed."""

import copy
import math
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

LOOK = {
    "layout": {"width": "415px", "max_width": "99%"},
    "style": {"description_width": "105px"},
}


def _without_echo(base: Any) -> Any:
    """Return a slider class that doesn't send each new value back to the browser.

    The picture would have to wait behind that message.
    """
    value = copy.copy(base.class_traits()["value"])
    value.metadata = value.metadata | {"echo_update": False}
    return type(base.__name__, (base,), {"value": value})


FloatSlider, LogSlider, IntSlider = map(
    _without_echo, (widgets.FloatSlider, widgets.FloatLogSlider, widgets.IntSlider)
)


def slider(label: str, value: float, low: float, high: float, step: float) -> Any:
    """Return a slider. A whole-number step makes a slider of whole numbers."""
    kind = IntSlider if isinstance(step, int) else FloatSlider
    digits = max(0, math.ceil(-math.log10(step)))
    return kind(
        value,
        min=low,
        max=high,
        step=step,
        description=label,
        readout_format=f".{digits}f",
        **LOOK,
    )


def ratio_slider(label: str, value: float, doublings: int = 3) -> Any:
    """Return a logarithmic slider, on which a ratio and its reciprocal are mirror images."""
    return LogSlider(
        value, base=2, min=-doublings, max=doublings, step=0.1, description=label, **LOOK
    )


def button(label: str, action: Callable[[], None]) -> Any:
    """Return a button as wide as its label."""
    made = widgets.Button(description=label, layout={"width": "auto"})
    made.on_click(lambda _: action())
    return made


def row(*children: Any) -> Any:
    """Return controls side by side, wrapping onto more lines as needed."""
    return widgets.HBox(children, layout={"flex_flow": "row wrap", "max_width": "852px"})
