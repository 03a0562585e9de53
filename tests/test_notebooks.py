"""What nbval cannot see: the equations, the prose, the links and the sliders' callbacks."""

import itertools
import re

import nbformat
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from tools.refresh_notebooks import WIDGET, all_notebooks

from .lesson import (
    FORMAT_1,
    STUDENT_NOTEBOOKS,
    cells,
    ends,
    frame,
    notebook,
    run,
    shows_explorer,
    sliders,
)


@pytest.fixture(scope="module", params=STUDENT_NOTEBOOKS, ids=lambda path: path.name[:2])
def lesson(request):
    return request.param, run(cell.source for cell in cells(request.param, "code"))


def prose(path):
    return "\n".join(cell.source for cell in cells(path, "markdown"))


def test_every_equation_stands_once_in_order_and_has_a_check():
    tags = re.findall(r"\\tag\{(.*?)\}", "".join(map(prose, STUDENT_NOTEBOOKS)))
    derived = [f"5.{number}" for number in range(58, 74)]
    assert tags == ["21.49", "21.50", "21.51", "21.52", *derived]
    code = [cell.source for path in STUDENT_NOTEBOOKS for cell in cells(path, "code")]
    for number in derived:
        assert any(f"# {number}" in source and "check_step(" in source for source in code)


@pytest.mark.parametrize(
    ("number", "right", "printed"),
    [
        ("03", "-1 / sqrt(b**2 + 1)", "-1 / sqrt(b**2 - 1)"),
        ("04", "term = (x * b - y + y0)", "term = (x - y + y0)"),
        ("04", "y0p - mean(yp) + b * mean(xp)", "y0p + mean(yp) - b * mean(xp)"),
        ("05", "mean(x) ** 2) - (mean(y**2)", "mean(x) ** 2) * (mean(y**2)"),
    ],
    ids=["B", "5.59", "5.62", "5.72"],
)
def test_a_misprinted_form_fails_its_check(number, right, printed):
    sources = [cell.source for cell in cells(notebook(number), "code")]
    (at,) = (i for i, source in enumerate(sources) if right in source)
    with pytest.raises(AssertionError, match="does not hold"):
        run([*sources[:at], sources[at].replace(right, printed)])


@pytest.mark.parametrize("path", all_notebooks(), ids=lambda path: path.name)
def test_committed_notebooks_are_run_and_show_pictures_not_dead_widgets(path):
    assert "widgets" not in nbformat.read(path, 4).metadata
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert WIDGET not in path.read_text(encoding="utf-8")
    shown = [cell for cell in code if shows_explorer(cell.source)]
    assert shown
    for cell in shown:
        assert set(cell.outputs[0].data) == {"image/png", "text/plain"}


def test_decimals_in_the_prose_are_ones_that_the_notebook_shows(lesson):
    path, explorers = lesson
    outputs = [output for cell in cells(path, "code") for output in cell.outputs]
    shown = [output.get("text") or output.data["text/plain"] for output in outputs]
    for explorer in explorers:
        for button in explorer.buttons:
            if button.description not in ("New sample", "Save figure"):
                button.click()
                shown.append(str(explorer))
        for slider in sliders(explorer):
            for end in ends(slider):
                slider.value = end
                shown.append(frame(explorer)[1])
    known = [float(number) for number in re.findall(r"\d+\.\d+", " ".join(shown))]
    text = re.sub(r"(?s)<details>.*?</details>|\$\$.*?\$\$|\$.*?\$", "", prose(path))
    text = re.sub(
        r"\b(5\.[5-7]\d|21\.\d\d|1\.96|2\.306)\b", "", text
    )  # equations and quantiles
    for quoted, decimals in re.findall(r"(\d+\.(\d{2,}))", text):
        assert any(abs(float(quoted) - k) < 0.501 * 10 ** -len(decimals) for k in known), quoted


def test_every_corner_of_the_sliders_gives_a_clean_picture(lesson):
    for explorer in lesson[1]:
        knobs, frames = sliders(explorer), set()
        renderer = FigureCanvasAgg(explorer.picture).get_renderer()
        for corner in itertools.product(*map(ends, knobs)):
            for slider, value in zip(knobs, corner, strict=True):
                slider.value = value  # an error in the callback is raised here
            frames.add(frame(explorer))
            assert not re.search(r"\b(nan|inf)\b|No line", str(explorer.live.frame)), corner
            page = explorer.picture.bbox
            texts = [
                t for t in explorer.picture.findobj(Text) if t.get_animated() and t.get_text()
            ]
            boxes = [text.get_window_extent(renderer) for text in texts]
            for text, box in zip(texts, boxes, strict=True):
                assert page.contains(*box.min) and page.contains(*box.max), (text, corner)
                assert box.count_overlaps(boxes) == 1, (text, corner)
        assert len(frames) > len(knobs)


def test_a_slide_that_names_a_button_shows_it(lesson):
    path, explorers = lesson
    labels = {button.description for explorer in explorers for button in explorer.buttons}
    remaining, on_slide = iter(explorers), set()
    for cell in nbformat.read(path, 4).cells:
        kind = cell.metadata.get("slideshow", {}).get("slide_type", "skip")
        on_slide = set() if kind == "slide" else on_slide
        if shows_explorer(cell.source):
            on_slide = {button.description for button in next(remaining).buttons}
        elif kind != "skip":
            pressed = re.findall(r"[Pp]ress \*\*(.*?)\*\*", cell.source)
            named = labels & set(re.findall(r"\*\*(.*?)\*\*", cell.source))
            assert {*pressed, *named} <= on_slide, cell.source


@pytest.mark.parametrize("path", sorted(FORMAT_1.glob("*.ipynb")), ids=lambda p: p.name[:2])
def test_notebooks_that_students_have_copied_still_run(path):
    explorers = run(cell.source for cell in cells(path, "code"))
    assert explorers and all(re.search(r"\d", str(explorer)) for explorer in explorers)
