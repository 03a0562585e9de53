"""Record the README's animation from a real JupyterLab: `make recording`."""

import io
import tempfile
from pathlib import Path

from PIL import Image

from linefit_lesson.launch import copy_notebooks

from .browser import jupyterlab

OUTPUT = Path(__file__).parents[1] / "docs" / "laboratory.gif"
# Which slider to drag, and to where along its track.
MOVES = [(0, 0.03), (0, 0.867), (2, 0.15), (2, 0.583), (1, 0.25), (1, 0.667)]
FRAMES_PER_MOVE = 14


def main() -> None:
    frames, durations = [], []
    with tempfile.TemporaryDirectory() as folder, jupyterlab(Path(folder)) as lab:
        copy_notebooks(Path(folder))
        tab = lab.open("06_noise_slope_error_ratio.ipynb", width=1290, height=900)
        tab.run_all()
        explorer, mouse = tab.explorers()[0].locator(".linefit-explorer"), tab.page.mouse
        explorer.evaluate("e => e.scrollIntoView({block: 'center'})")
        for index, share in MOVES:
            handle = explorer.locator(".noUi-handle").nth(index)
            handle.hover()
            box = handle.bounding_box()
            track = explorer.locator(".noUi-base").nth(index).bounding_box()
            start, end = box["x"] + box["width"] / 2, track["x"] + share * track["width"]
            mouse.down()
            for frame in range(1, FRAMES_PER_MOVE + 1):
                mouse.move(start + (end - start) * frame / FRAMES_PER_MOVE, track["y"])
                tab.page.wait_for_timeout(150)
                frames.append(Image.open(io.BytesIO(explorer.screenshot())).convert("RGB"))
                durations.append(900 if frame == FRAMES_PER_MOVE else 90)
            mouse.up()
        tab.close()
    palette = frames[-1].quantize(96, Image.Quantize.MAXCOVERAGE)
    frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    # Begin with the last frame, which is the view that the notebook opens with.
    durations = durations[-1:] + durations[:-1]
    frames[-1].save(
        OUTPUT, save_all=True, append_images=frames[:-1], duration=durations, loop=0
    )
    print(f"Wrote {OUTPUT}")


if __name__ == "__main__":
    main()
