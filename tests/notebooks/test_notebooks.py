"""What nbval cannot see: the equations, the prose, the links and the sliders' callbacks."""

import itertools
import re
from functools import cache

import nbformat
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from scipy import stats

from linefit_lesson.explorers.controls import ends
from linefit_lesson.practice import equations
from tools.lesson import STUDENT_NOTEBOOKS, has_tag, number_of, run, shows_explorer
from tools.refresh_notebooks import NOTEBOOKS, WIDGET, all_notebooks

from ..lesson import FORMAT_1, FORMAT_2, cells, frame, notebook, sliders

# Decimals that no cell shows: quantiles, the givens of a question, and answers done by hand.
WORKED = {
    "02": [
        *np.polyfit([1, 2, 3, 4.5, 6, 7, 8, 9], [2.9, 1.9, 3.8, 3.1, 5.5, 4.4, 6.3, 5.2], 1),
        0.1**2,
    ],
    "03": [np.hypot(3 - 1.44, 1 - 3.08)],  # from the foot of the perpendicular
    "05": [np.degrees(np.arctan(1 / 2))],
    "06": [3.1, 3.2],
    "08": [stats.t.ppf(0.975, 8)],
    "09": [0.2],
    "10": [stats.norm.ppf(0.975)],
    "11": [np.log(1.05)],
}


@pytest.fixture(scope="module", params=STUDENT_NOTEBOOKS, ids=number_of)
def lesson(request):
    return request.param, run(cell.source for cell in cells(request.param, "code"))


def prose(path):
    return "\n".join(cell.source for cell in cells(path, "markdown"))


def test_every_equation_stands_once_and_in_order():
    tags = re.findall(r"\\tag\{(.*?)\}", "".join(map(prose, STUDENT_NOTEBOOKS)))
    assert tags == [
        *(f"21.{number}" for number in range(49, 53)),
        *(f"5.{number}" for number in range(58, 74)),
        *(f"8.{number}" for number in range(1, 10)),
    ]


def run_the_checks(number):
    code = cells(notebook(number), "code")
    run(cell.source for cell in [code[0], *(k for k in code if has_tag(k, "sympy"))])


@pytest.fixture
def misprint(monkeypatch):
    def misprint(name, text):
        monkeypatch.setitem(equations.EQUATIONS, name, text)
        equations.sides.cache_clear()

    yield misprint
    equations.sides.cache_clear()


@pytest.mark.parametrize("name", equations.EQUATIONS)
def test_a_wrong_equation_fails_a_check_in_its_notebook(misprint, name):
    text = equations.EQUATIONS[name]
    misprint(name, text.replace("-", "+", 1) if "-" in text else f"{text} / 2")
    number = "02"
    if name[0] in "5b":
        number = "03" if name == "5.58" else "05" if "5.66" <= name <= "5.73" else "04"
    with pytest.raises(AssertionError, match="does not hold"):
        run_the_checks(number)


@pytest.mark.parametrize(
    ("number", "right", "wrong"),
    [
        ("03", "-1 / sympy.sqrt(b**2 + 1)", "-1 / sympy.sqrt(b**2 - 1)"),
        ("04", "beta * (sigma_x**2 - sigma_y**2)", "beta * (sigma_x**2 + sigma_y**2)"),
        ("08", "A * B - C**2, l1", "A * B, l1"),
        ("08", "check_step(sine, 2 * t", "check_step(sine, t"),
    ],
    ids=["B", "bias", "8.5", "8.6"],
)
def test_a_wrong_step_fails_its_check(number, right, wrong):
    sources = [cell.source for cell in cells(notebook(number), "code")]
    (at,) = (i for i, source in enumerate(sources) if right in source)
    with pytest.raises(AssertionError, match="does not hold"):
        run([*sources[:at], sources[at].replace(right, wrong)])


@pytest.mark.parametrize("path", all_notebooks(), ids=lambda path: path.name)
def test_committed_notebooks_are_run_and_show_pictures_not_dead_widgets(path):
    assert "widgets" not in nbformat.read(path, 4).metadata
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert WIDGET not in path.read_text(encoding="utf-8")
    shown = [cell for cell in code if shows_explorer(cell.source)]
    assert shown or number_of(path) == "05b"
    for cell in shown:
        assert set(cell.outputs[0].data) == {"image/png", "text/plain"}


@cache
def numbers_shown(number):
    """Return every decimal in a notebook's code and outputs, and in its explorers' cases."""
    code = cells(notebook(number), "code")
    outputs = [output for cell in code for output in cell.outputs]
    shown = [output.get("text") or output.data["text/plain"] for output in outputs]
    for explorer in run(cell.source for cell in code):
        for button in explorer.buttons:
            if button.description not in ("New sample", "Save figure"):
                button.click()
                shown.append(frame(explorer)[1])
        for slider in sliders(explorer):
            for end in ends(slider):
                slider.value = end
                shown.append(frame(explorer)[1])
        shown += [text.get_text() for text in explorer.picture.findobj(Text)]
    text = " ".join([*shown, *(cell.source for cell in code)])
    return [float(k) for k in re.findall(r"\d+\.\d+", text)] + WORKED.get(number, [])


def assert_found(text, *notebooks):
    known = [abs(k) for number in notebooks for k in numbers_shown(number)]
    text = re.sub(
        r"\b(5\.(5[89]|6\d|7[0-3])|21\.\d\d)\b|([Ee]xercise|Figure|[Ss]ection) 5\.\d",
        "",
        text,
    )
    own_equations = re.findall(r"\\tag\{(.*?)\}", text)
    for quoted, decimals in re.findall(r"(\d+\.(\d+))", text):
        if quoted in own_equations:
            continue
        assert any(abs(float(quoted) - k) < 0.501 * 10 ** -len(decimals) for k in known), quoted


@pytest.mark.parametrize("path", STUDENT_NOTEBOOKS, ids=number_of)
def test_each_decimal_in_the_prose_is_shown_or_worked_out(path):
    assert_found(prose(path), number_of(path))


def test_each_decimal_in_the_teaching_guide_is_in_the_notebook_of_its_row():
    for line in (NOTEBOOKS.parent / "docs/teaching.md").read_text("utf-8").splitlines():
        assert_found(line, *re.findall(r"\| (0\d|1[01])(?:,| \|)", line) or ["06"])


@pytest.mark.parametrize("path", STUDENT_NOTEBOOKS, ids=number_of)
def test_a_predictions_answer_is_folded(path):
    every = nbformat.read(path, 4).cells
    for i, cell in enumerate(every):
        if re.search(r"(?s)\*\*Predict\.\*\*.*\?", cell.source):
            code = next(k for k in every[i:] if k.cell_type == "code")
            assert "<details" in cell.source or all(
                o.output_type != "stream" for o in code.outputs
            )
            assert any(
                "<details" in k.source or "folded()" in k.source for k in every[i : i + 7]
            )


@pytest.mark.parametrize("path", STUDENT_NOTEBOOKS, ids=number_of)
def test_checks_are_folded_and_come_once_in_a_section(path):
    since_heading = 0
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "markdown" and re.search(r"(?m)^#", cell.source):
            since_heading = 0
        if cell.cell_type == "code" and "check_step(" in cell.source:
            since_heading += 1
            assert cell.metadata.jupyter.source_hidden and since_heading == 1


@pytest.mark.parametrize("path", STUDENT_NOTEBOOKS, ids=number_of)
def test_a_slide_has_no_task_and_no_link_to_another_notebook(path):
    """The presenter would open that notebook at its last slide."""
    for cell in nbformat.read(path, 4).cells:
        if cell.metadata.get("slideshow", {}).get("slide_type", "skip") != "skip":
            assert ".ipynb" not in cell.source and "Your turn" not in cell.source
            assert not has_tag(cell, "your-turn")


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


@pytest.mark.parametrize(
    "path",
    sorted([*FORMAT_1.glob("*.ipynb"), *FORMAT_2.glob("*.ipynb")]),
    ids=lambda path: f"{path.parent.name}-{path.name[:2]}",
)
def test_notebooks_that_students_have_copied_still_run(path):
    explorers = run(cell.source for cell in cells(path, "code"))
    assert explorers and all(re.search(r"\d", str(explorer)) for explorer in explorers)
