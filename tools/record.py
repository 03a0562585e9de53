"""Record the README's animation from a real JupyterLab: `make recording`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator

from linefit_lesson.launch import copy_notebooks

from .browser import jupyterlab

OUTPUT = Path(__file__).parents[1] / "docs" / "laboratory.gif"
# Which slider to drag, and to where along its track.
MOVES = [(0, 0.03), (0, 0.867), (2, 0.15), (2, 0.583), (1, 0.25), (1, 0.667)]
FRAMES_PER_MOVE = 14


def _drag(explorer: Locator, index: int, share: float) -> list[Image.Image]:
    """Drag a slider to a share of its track, and return screenshots taken on the way."""
    page = explorer.page
    handle = explorer.locator(".noUi-handle").nth(index)
    handle.hover()
    box = handle.bounding_box()
    track = explorer.locator(".noUi-base").nth(index).bounding_box()
    start = box["x"] + box["width"] / 2
    end = track["x"] + share * track["width"]
    frames = []
    page.mouse.down()
    for step in range(1, FRAMES_PER_MOVE + 1):
        page.mouse.move(start + (end - start) * step / FRAMES_PER_MOVE, track["y"])
        page.wait_for_timeout(150)
        frames.append(Image.open(io.BytesIO(explorer.screenshot())).convert("RGB"))
    page.mouse.up()
    return frames


def _save(frames: list[Image.Image]) -> None:
    palette = frames[-1].quantize(96, Image.Quantize.MAXCOVERAGE)
    frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    # Begin with the last frame, which is the view that the notebook opens with.
    *others, first = frames
    # Pause at the start, and after each move.
    durations = [90 if i % FRAMES_PER_MOVE else 900 for i in range(len(frames))]
    first.save(OUTPUT, save_all=True, append_images=others, duration=durations, loop=0)


def main() -> None:
    frames = []
    with tempfile.TemporaryDirectory() as folder, jupyterlab(Path(folder)) as lab:
        copy_notebooks(Path(folder))
        tab = lab.open("06_noise_slope_error_ratio.ipynb", width=1290, height=900)
        tab.run_all()
        explorer = tab.explorers()[0].locator(".linefit-explorer")
        explorer.evaluate("e => e.scrollIntoView({block: 'center'})")
        for index, share in MOVES:
            frames += _drag(explorer, index, share)
        tab.close()
    _save(frames)
    print(f"Wrote {OUTPUT}")


if __name__ == "__main__":
    main()
