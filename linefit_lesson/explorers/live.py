"""A matplotlib figure that follows a slider without being drawn again.

The parts that stand still go to the browser once, as an image. For each frame, only
the animated artists are sent, as an SVG that lies over that image.
"""

import base64
import io
from html import escape

import ipywidgets as widgets
from matplotlib.figure import Figure

from .svg import Overlay

# Both layers fill the same grid cell, so they stay aligned at any width and zoom.
LAYER = {"grid_area": "1 / 1", "margin": "0", "min_width": "0"}
PARAGRAPH = "margin:4px 0 0;min-height:2.7em;line-height:1.35;font-size:15px"


class LiveFigure:
    """Shows a figure in `widget`. Move its animated artists, then call `show`."""

    def __init__(self, figure: Figure) -> None:
        self.widget = widgets.GridBox()
        self._still, self._moving = widgets.HTML(layout=LAYER), widgets.HTML(layout=LAYER)
        self.widget.children = self._still, self._moving
        self.load(figure)

    def load(self, figure: Figure) -> None:
        """Send the still parts of a figure, in place of any earlier one."""
        self._overlay, backdrop = Overlay(figure), io.BytesIO()
        for artist in self._overlay.artists:
            artist.set_visible(False)
        figure.savefig(backdrop, format="svg")  # stays sharp at any size
        for artist in self._overlay.artists:
            artist.set_visible(True)
        source = f"data:image/svg+xml;base64,{base64.b64encode(backdrop.getvalue()).decode()}"
        self._still.value = f'<img alt="" style="display:block;width:100%" src="{source}">'
        self.widget.layout.max_width = f"{figure.bbox.width:.0f}px"

    def show(self, caption: str) -> None:
        """Send the moving parts, with the caption as text beneath them."""
        paragraph = f'<p style="{PARAGRAPH}">{escape(caption)}</p>'
        self._moving.value = self._overlay.render(caption) + paragraph
