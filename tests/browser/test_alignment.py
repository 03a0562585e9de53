"""The live picture must be the snapshot: same parts, in the same places."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from scipy import ndimage

from linefit_lesson import explorers

from .hands import PICTURE, type_value, write_notebook

CALLS = ["explorers.laboratory()", "explorers.fit_by_hand([1, 4, 6, 9], [2, 5, 3, 6])"]


def ink(png, size):
    image = Image.open(io.BytesIO(png)).convert("L").resize(size, Image.Resampling.LANCZOS)
    return 255 - np.asarray(image, dtype=float)


def mismatch(live, still, reach):
    """Return how much of either picture's ink has none within reach in the other."""
    return sum(
        int(np.sum((a > 130) & (ndimage.maximum_filter(b, 2 * reach + 1) < 25)))
        for a, b in ((live, still), (still, live))
    )


# Zooming to 150% is the same, to a page, as a smaller window of denser pixels.
@pytest.mark.parametrize(
    "screen",
    [{"width": 1600}, {"width": 1000}, {"width": 911, "height": 620, "density": 1.5}],
    ids=["wide", "narrow", "150%"],
)
def test_two_explorers_match_matplotlib(run, folder, screen):
    tab = run(write_notebook(folder / "two.ipynb", *CALLS), **screen)
    for live, call in zip(tab.explorers(), CALLS, strict=True):
        twin = eval(call, {"explorers": explorers})
        twin.set(slope=0.5)
        type_value(live, 1, 0.5)
        expect(live.locator("p")).to_have_text(str(twin))
        live.page.mouse.move(0, 0)
        overlay = live.locator(PICTURE)
        assert overlay.bounding_box() == pytest.approx(
            live.locator("img").bounding_box(), abs=0.3
        )
        assert overlay.bounding_box()["width"] <= live.bounding_box()["width"]

        shot, drawn = overlay.screenshot(), io.BytesIO()
        twin.picture.savefig(drawn, dpi=224)
        size = Image.open(io.BytesIO(shot)).size
        seen, still = ink(shot, size), ink(drawn.getvalue(), size)
        reach = round(2 * screen.get("density", 1))  # a screenshot is cut at whole CSS pixels
        assert mismatch(seen, still, reach) < 20
        assert mismatch(np.roll(seen, reach + 3, axis=0), still, reach) > 200, (
            "the comparison sees a shift"
        )
