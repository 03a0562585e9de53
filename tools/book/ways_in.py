"""The links from a page of the book to its notebook, where Python runs."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ..lesson import has_tag
from . import pictures
from .run.lite import address

START = re.compile(r" ?Start with \*\*Run ▸ Run All Cells\*\*\.|If you are coming back, .*")
PLACE_TO_WRITE = re.compile(r"\*Double-click here.*")
# A text that matches asks for something that only the running notebook can do.
ASKS = {
    re.compile(r"(?i)\b(drag|pull) (?!the \*\*)(?!it from)"): "to drag things in the picture",
    re.compile(r"Misprint hunt|Kernel ▸|Shift \+ Enter|[Rr]un it as|a new cell"): "to do this",
    re.compile(r"Drag it from|Look for files|Save figure|of the form"): "to use your own file",
}
BLANK_OUTPUT = ("To do", "Not yet")


def link(notebook: str, purpose: str) -> str:
    return pictures.aside(f'<a href="{address(notebook)}">Run this page</a> {purpose}.')


def button(notebook: str, repository: str | None, label: str = "Run this page") -> str:
    """Return the main way in, and after it the other ways."""
    others = f'<a href="notebooks/{notebook}" download>download the notebook</a>'
    if repository:
        binder = f"https://mybinder.org/v2/gh/{repository}/HEAD?urlpath=lab/tree/notebooks"
        others = f'<a href="{binder}/{notebook}">open it on Binder</a>, or {others}'
    main = f'<a class="run" href="{address(notebook)}">{label}</a>'
    return pictures.aside(f"{main} Python runs in your browser. You can also {others}.")


def with_links(cells: list[NotebookNode], notebook: str) -> list[NotebookNode]:
    """Return the cells, with a link wherever the student is asked to use Python."""
    linked = []
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = _text(cell.source, notebook)
            linked.append(cell)
            continue
        cell.outputs = [output for output in cell.outputs if not _is_blank(output)]
        if not cell.source.startswith("working = "):
            linked.append(cell)
        if has_tag(cell, "your-turn") or "YOUR CODE HERE" in cell.source:
            linked.append(new_markdown_cell(link(notebook, "to type your answer")))
    return linked


def _text(source: str, notebook: str) -> str:
    if PLACE_TO_WRITE.fullmatch(source):
        return link(notebook, "to write your answer")
    source = START.sub("", source)
    for asks, purpose in ASKS.items():
        if asks.search(source):
            return f"{source}\n\n{link(notebook, purpose)}"
    return source


def _is_blank(output: NotebookNode) -> bool:
    """Tell whether an output is a check's reply to an answer that is not there yet."""
    text = output.get("text") or output.get("data", {}).get("text/plain", "")
    return text.startswith(BLANK_OUTPUT)
