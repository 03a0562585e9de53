"""Sliders and buttons, wired to a live figure."""

import time
from functools import partial
from typing import Any

from ..figures.picture import Handle, Picture, Point, Scene, Settings
from .controls import button, nearest, row, stack
from .live import LiveFigure


class Shown:
    """A widget that a saved notebook replaces with a snapshot and a line of numbers."""

    widget: Any
    picture: Picture

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self.picture._repr_mimebundle_()
        return self.widget._repr_mimebundle_() | data, metadata

    def __repr__(self) -> str:
        return self.picture.caption


class Explorer(Shown):
    """Moves a scene as its sliders and handles move.

    Each keyword is a parameter of the scene's `move`: a slider, or a plain number that
    only handles and buttons change. Each of the `cases` is a button that sets some of
    them. A `seed` is passed to `move` too, and gets a button that draws a new sample.
    """

    def __init__(
        self,
        scene: Scene,
        cases: dict[str, Settings] | None = None,
        seed: int | None = None,
        **settings: Any,
    ) -> None:
        self.scene = scene
        self.picture = scene.picture
        self.sliders: dict[str, Any] = {}
        first_sample: Settings = {} if seed is None else {"seed": seed}
        self._plain = dict(first_sample)
        for name, setting in settings.items():
            if isinstance(setting, int | float):
                self._plain[name] = setting
            else:
                self.sliders[name] = setting
        self._paused = False
        self._at_grab = self.settings

        self.buttons = []
        if seed is not None:
            self.buttons.append(button("New sample", self._resample))
        for label, case in (cases or {}).items():
            # Each case goes back to the first sample, whose numbers the text quotes.
            self.buttons.append(button(label, partial(self.set, **case, **first_sample)))

        sliders = list(self.sliders.values())
        self.live = LiveFigure(scene.picture, sliders, scene.handles, self._drag)
        self.widget = stack(row(*sliders, row(*self.buttons)), self.live)
        for slider in sliders:
            slider.observe(self._update, "value")
        self._update()

    @property
    def settings(self) -> Settings:
        """What the scene now shows."""
        return {name: slider.value for name, slider in self.sliders.items()} | self._plain

    def set(self, **settings: float) -> None:
        """Change several settings, and draw once."""
        self._paused = True
        try:
            for name, value in settings.items():
                if name in self._plain:
                    self._plain[name] = value
                else:
                    # This sends no message. The browser gets the values with the picture.
                    self.sliders[name].set_state({"value": value})
        finally:
            self._paused = False
        self._update()

    def _resample(self) -> None:
        self.set(seed=self._plain["seed"] + 1)

    def _drag(self, handle: Handle, start: Point, end: Point, first: bool) -> None:
        if first:
            self._at_grab = self.settings
        moved = handle.drag(self._at_grab, start, end)
        for name in moved.keys() & self.sliders.keys():
            moved[name] = nearest(self.sliders[name], moved[name])
        self.set(**moved)

    def _update(self, _: object = None) -> None:
        if self._paused:
            return
        began = time.perf_counter()
        try:
            self.scene.still(**self.settings)
        except ValueError as error:  # ipywidgets would hide it, and the picture would freeze.
            self.picture.caption = f"No line at these settings: {error}."
        self.live.show(self.picture.caption, began)
