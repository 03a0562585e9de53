"""An explorer as HTML: its controls, its picture, and what `book.js` needs to know."""

import base64
import io
import itertools
import json
import re
from html import escape
from pathlib import Path

import numpy as np
from matplotlib.colors import to_hex

from linefit_lesson.explorers.explorer import Explorer
from linefit_lesson.figures import style

from . import frames, pictures
from .frames import NEW_SAMPLE, Plan
from .run.lite import address


def html(explorer: Explorer, name: str, site: Path, folder: Path, notebook: str) -> str:
    """Save an explorer's files in a folder of the site, and return its HTML."""
    plan = frames.plan_for(explorer, name)
    frames.save(explorer, plan, site / folder)
    inked = _ever_inked(explorer, plan)
    layers = _layers(explorer, site, folder)
    first = frames.frame(explorer, plan.start)
    places = [
        [stops.index(case[key]) for key, stops in plan.stops.items()]
        for case in plan.cases.values()
    ]
    book = {
        "folder": folder.as_posix(),
        "samples": plan.samples,
        "places": places,
        "first": first,
    }
    live = f'<a href="{address(notebook)}">Run this page</a> for every setting.'
    parts = [
        _sliders(explorer, plan),
        _buttons(plan),
        f'<p class="limit" role="status"><span></span> {live}</p>',
        pictures.panels(layers, inked, first["caption"]),
        f'<p class="numbers">{escape(first["caption"])}</p>',
    ]
    return (
        f'<div class="explorer" data-book="{escape(json.dumps(book))}">{"".join(parts)}</div>'
    )


def _ever_inked(explorer: Explorer, plan: Plan) -> np.ndarray:
    """Return which pixels are drawn on, with the sliders at any combination of their ends."""
    ends = [(values[0], values[-1]) for values in plan.stops.values()]
    inks = []
    for corner in itertools.product(*ends):
        explorer.set(**plan.start | dict(zip(plan.stops, corner, strict=True)))
        png = io.BytesIO()
        explorer.picture.savefig(png, format="png")
        inks.append(pictures.ink(png.getvalue()))
    return np.any(inks, axis=0)


def _layers(explorer: Explorer, site: Path, folder: Path) -> str:
    """Return the live figure's layers, with the backdrop in a file and nothing to drag."""
    layers = re.fullmatch(r'<img .*?base64,(.*?)">(.*)', explorer.live.layers)
    backdrop, overlay = layers.groups()
    (site / folder / "backdrop.svg").write_bytes(base64.b64decode(backdrop))
    image = f'<img alt="" src="{folder.as_posix()}/backdrop.svg">'
    halo = to_hex(style.HALO["color"], keep_alpha=True)
    overlay = overlay.replace(f'stroke="{halo}"', 'stroke="none"')
    return image + re.sub(r"<path data-grip.*?/>", "", overlay)


def _track(key: str, plan: Plan) -> str:
    if key in plan.stops:
        return f'<input type="range" max="{len(plan.stops[key]) - 1}" autocomplete="off">'
    if len({case[key] for case in plan.cases.values()}) == 1:
        return "<small>fixed here</small>"
    return "<small>set by the buttons</small>"


def _sliders(explorer: Explorer, plan: Plan) -> str:
    labels = ""
    for key, slider in explorer.sliders.items():
        name = f"<span>{escape(slider.description)}</span>"
        labels += f'<label>{name}{_track(key, plan)}<span class="value"></span></label>'
    return f'<div class="sliders">{labels}</div>'


def _buttons(plan: Plan) -> str:
    buttons = ""
    if plan.samples > 1:
        buttons += f"<button data-sample>{NEW_SAMPLE}</button>"
    for i, label in enumerate(plan.cases):
        if label:
            buttons += f'<button data-case="{i}">{escape(label)}</button>'
    return f'<div class="buttons">{buttons}</div>'
