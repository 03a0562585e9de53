"""Sliders and buttons, wired to a live figure."""

from functools import partial
from typing import Any

import ipywidgets as widgets

from ..figures.picture import Picture, Scene
from .controls import button, row
from .live import LiveFigure

Settings = dict[str, float]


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
    """Moves a scene as its sliders move.

    Each slider's keyword is a parameter of the scene's `move`. Each of the `cases`
    is a button that sets sliders. A `seed` is passed to `move` too, and gets a
    button that draws a new sample.
    """

    def __init__(
        self,
        scene: Scene,
        cases: dict[str, Settings] | None = None,
        seed: int | None = None,
        **sliders: Any,
    ) -> None:
        self.scene, self.picture, self.sliders = scene, scene.picture, sliders
        self._luck = {} if seed is None else {"seed": seed}
        self._paused = False
        self.buttons = [] if seed is None else [button("New sample", self._resample)]
        for label, settings in (cases or {}).items():
            self.buttons.append(
                button(label, partial(self._show_case, settings, dict(self._luck)))
            )
        self._live = LiveFigure(scene.picture)
        self.widget = widgets.VBox(
            [row(*sliders.values()), row(*self.buttons), self._live.widget]
        )
        for slider in sliders.values():
            slider.observe(self._update, "value")
        self._update()

    def set(self, **settings: float) -> None:
        """Move several sliders, and draw once."""
        self._paused = True
        try:
            for name, value in settings.items():
                self.sliders[name].value = value
        finally:
            self._paused = False
        self._update()

    def _show_case(self, settings: Settings, luck: dict[str, int]) -> None:
        self._luck.update(luck)  # the first sample, whose numbers the text quotes
        self.set(**settings)

    def _resample(self) -> None:
        self._luck["seed"] += 1
        self._update()

    def _update(self, _: object = None) -> None:
        if self._paused:
            return
        values = {name: slider.value for name, slider in self.sliders.items()}
        try:
            self.scene.still(**values, **self._luck)
        except ValueError as error:  # ipywidgets would hide it, and the picture would freeze
            self.picture.caption = f"No line at these settings: {error}."
        self._live.show(self.picture.caption)
