"""Build the web book, and time its laboratory in turns with the one in JupyterLab."""

import gzip
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tools.browser import static_host

from .sliders import LABORATORY, lesson
from .table import compare, verdict

PAGE = LABORATORY.replace("ipynb", "html")
# Move a slider by one stop in each of the browser's frames. Return the frames a second with the
# slider still and with it moving, and the share of frames that held a new picture.
DRAG = """async slider => {
    const caption = slider.closest('.explorer').querySelector('.numbers');
    const rate = async (move) => {
        const start = performance.now();
        for (let i = 0; i < 180; i++) await move(i);
        return 180_000 / (performance.now() - start);
    };
    const frame = () => new Promise(requestAnimationFrame), top = +slider.max;
    let fresh = 0;
    slider.value = 0;
    const still = await rate(frame), moving = await rate(async i => {
        const before = caption.textContent;
        slider.value = top - Math.abs((i + 1) % (2 * top) - top);
        slider.dispatchEvent(new Event('input'));
        await frame();
        fresh += caption.textContent !== before;
    });
    return [still, moving, fresh / 180];
}"""


def first_move(slider, caption):
    """Press an arrow key on a slider, and wait for the picture that follows it."""
    caption.filter(has_text="true line").wait_for()
    before = caption.inner_text()
    slider.press("ArrowLeft")
    slider.page.wait_for_function(
        "([e, before]) => e.innerText !== before", arg=[caption.element_handle(), before]
    )


def in_the_book(lab, address):
    """Return the seconds to the first moved picture, with an empty cache, and the page."""
    start = time.perf_counter()
    page = lab.browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
    page.goto(address + PAGE)
    first_move(page.locator(".explorer input").first, page.locator(".numbers").first)
    return time.perf_counter() - start, page


def in_jupyterlab(lab):
    start = time.perf_counter()
    tab = lab.open(LABORATORY)
    tab.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
    first_move(*(tab.page.locator(k).first for k in (".noUi-handle", ".linefit-figure > p")))
    seconds = time.perf_counter() - start
    tab.close()
    return seconds


def weight(lab, site, address, name):
    page, asked = lab.browser.new_page(), set()
    page.on("request", lambda request: asked.add(request.url.partition("?")[0]))
    page.goto(address + name, wait_until="networkidle")
    page.close()
    return sum(len(gzip.compress((site / k.removeprefix(address)).read_bytes())) for k in asked)


def main():
    with tempfile.TemporaryDirectory() as folder:
        site, start = Path(folder) / "site", time.perf_counter()
        subprocess.run([sys.executable, "-m", "tools.book", "--output", site], check=True)
        seconds = time.perf_counter() - start
        print(f"built in {seconds:.0f} s  target 300 s: {verdict(seconds < 300)}")
        with static_host(site) as address, lesson() as (lab, *_):
            ours, theirs, drags = [], [], []
            for _ in range(5):
                seconds, page = in_the_book(lab, address)
                ours.append(seconds)
                for slider in page.locator(".explorer").first.locator("input").all():
                    drags.append(slider.evaluate(DRAG))
                    slider.dispatch_event("change")
                page.context.close()
                theirs.append(in_jupyterlab(lab))
            compare("open 06, and move a slider", median(ours), "JupyterLab", median(theirs), 5)
            still, moving, fresh = map(median, zip(*drags, strict=True))
            print(
                f"a drag: {moving:.0f} frames a second, against {still:.0f} at rest; "
                f"{fresh:.0%} hold a new picture: {verdict(moving * fresh > 0.95 * still)}"
            )
            sizes = {
                p.name: weight(lab, site, address, p.name) for p in site.glob("[01]*.html")
            }
            for name in PAGE, max(sizes, key=sizes.get):
                met = verdict(sizes[name] < 1.5e6)
                print(f"{name}: {sizes[name] / 1e6:.2f} MB, gzipped  target 1.5 MB: {met}")
