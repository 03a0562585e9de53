"""A matplotlib figure that follows the hand without being drawn again.

The parts that stand still go to the browser once, as an image. For each frame, only
the data of the animated artists are sent, into an SVG that lies over that image.
`live.js` is the other end: it reports what the hand does, and shows the frames.
"""

import base64
import io
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from matplotlib.figure import Figure

from ..figures.picture import Handle, Point
from .controls import typed
from .svg import Overlay

# This takes the handle, where the drag began, where it is now, and whether it has just begun.
OnDrag = Callable[[Handle, Point, Point, bool], None]


class LiveFigure(anywidget.AnyWidget):
    """Shows a figure. Move its animated artists, then call `show`."""

    _esm = Path(__file__).with_suffix(".js")
    _css = Path(__file__).with_suffix(".css")
    slider_ids = traitlets.List(traitlets.Unicode()).tag(sync=True)
    layers = traitlets.Unicode().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)
    answered = traitlets.Unicode().tag(sync=True)  # the latest request that was dealt with

    def __init__(
        self,
        figure: Figure,
        sliders: Sequence[Any],
        handles: Sequence[Handle] = (),
        on_drag: OnDrag = lambda *_: None,
    ) -> None:
        self._sliders = sliders
        self._handles = handles
        self._on_drag = on_drag
        self._grab = ""  # The browser gives each drag a name.
        self.load(figure)  # This comes first, so that the browser never meets an empty figure.
        super().__init__(slider_ids=[slider.model_id for slider in sliders])
        self.add_class("linefit-figure")
        self.on_msg(self._receive)

    def load(self, figure: Figure) -> None:
        """Send the still parts of a figure, in place of any earlier one."""
        self._overlay = Overlay(figure, self._handles)
        backdrop = io.BytesIO()
        for artist in self._overlay.artists:
            artist.set_visible(False)
        figure.savefig(backdrop, format="svg")  # An SVG stays sharp at any size.
        for artist in self._overlay.artists:
            artist.set_visible(True)
        source = f"data:image/svg+xml;base64,{base64.b64encode(backdrop.getvalue()).decode()}"
        with self.hold_sync():
            self.layers = f'<img alt="" src="{source}">{self._overlay.svg}'
            self.show("", time.perf_counter())

    def show(self, caption: str, began: float, code: str = "") -> None:
        """Send the moving parts, a caption, any code to list and the sliders' values.

        `began` is when work on this frame started, by `time.perf_counter`. The browser
        asks no faster than frames can be made.
        """
        self.frame = self._overlay.frame() | {
            "caption": caption,
            "code": code,
            "values": [slider.value for slider in self._sliders],
            "cost": round(1000 * (time.perf_counter() - began), 1),
        }

    def _receive(self, _: object, request: dict[str, Any], __: object) -> None:
        with self.hold_sync():  # The frame and the receipt travel as one message.
            self.answered = request["id"]
            if "handle" in request:
                self._drag(self._handles[request["handle"]], request)
            elif "text" in request:
                self._type(self._sliders[request["slider"]], request["text"])
            else:
                self._sliders[request["slider"]].set_state({"value": request["value"]})

    def _drag(self, handle: Handle, request: dict[str, Any]) -> None:
        if "arrow" in request:
            across, up = request["arrow"]
            self._on_drag(handle, (0, 0), (across * handle.step, up * handle.step), True)
            return
        start = self._overlay.to_data(handle.artist, request["from"])
        end = self._overlay.to_data(handle.artist, request["to"])
        just_begun = request["grab"] != self._grab
        self._grab = request["grab"]
        self._on_drag(handle, start, end, just_begun)

    def _type(self, slider: Any, text: str) -> None:
        try:
            slider.set_state({"value": typed(slider, text)})
            refusal = ""
        except ValueError as error:
            refusal = str(error)
        self.frame = self.frame | {"refusal": refusal}
