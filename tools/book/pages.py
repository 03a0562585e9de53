"""Turn the notebooks and some of the docs into the source of the book's pages."""

import re
import shutil
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from linefit_lesson.explorers.explorer import Explorer, Shown

from ..lesson import ROOT, STUDENT_NOTEBOOKS, has_tag, number_of, run, shows_explorer
from . import explorers, pictures, ways_in

DOCS = ["teaching.md", "publishing.md", "equations.md", "interface.md"]
FRONT = """# Fitting a line when both variables have errors

The usual fit assumes that $x$ is exact. When it is not, the line comes out too shallow, and
more data do not help. This lesson shows that happening, derives a fit that treats both
variables fairly, and takes it to real measurements.

**[Start here]({first})** to read. The sliders work on these pages, and each page prints as a
handout. To drag the points, derive the fit, do the homework or fit your own file, run the
lesson in your browser. There is nothing to install.

{button}

```{{toctree}}
:caption: The lesson
:maxdepth: 1

00 Start here <{first}>
{lesson}
```

```{{toctree}}
:caption: For lecturers and programmers
:maxdepth: 1

{docs}
```
"""


def write(source: Path, site: Path, repository: str | None) -> None:
    """Write the pages for Sphinx. The frames and the downloads go straight into the site."""
    source.mkdir()
    (site / "notebooks").mkdir(parents=True)
    names = [path.name for path in STUDENT_NOTEBOOKS]
    front = FRONT.format(
        first=names[0],
        button=ways_in.button(names[0], repository, "Run the lesson"),
        lesson="\n".join(names[1:]),
        docs="\n".join(DOCS),
    )
    (source / "index.md").write_text(front, "utf-8")
    for name in DOCS:
        text = _with_links((ROOT / "docs" / name).read_text("utf-8"), names, repository)
        (source / name).write_text(text, "utf-8")
    for path in STUDENT_NOTEBOOKS:
        shutil.copy(path, site / "notebooks")
        nbformat.write(_page(path, site, repository), source / path.name)


def _with_links(text: str, notebooks: list[str], repository: str | None) -> str:
    """Point a doc's links at the book's pages, or else at the repository, if there is one."""
    text = re.sub(r"\.\./notebooks/(?=\d)", "", text)
    text = text.replace("../README.md#credits", f"{notebooks[0]}#sources")

    def mended(link: re.Match[str]) -> str:
        words, target = link.groups()
        if target.partition("#")[0] in ("", *DOCS, *notebooks):
            return link[0]
        if repository and "solutions" not in target:
            return f"[{words}](https://github.com/{repository}/blob/HEAD/docs/{target})"
        return words

    return re.sub(r"\[([^\]]+)\]\(([^)]+)\)", mended, text)


def _form(form: Any, still: str, notebook: str) -> str:
    """Return what the form shows for its example, since it cannot run in the book."""
    note = ways_in.link(notebook, "to use the form. For the example, it shows this")
    code = f"<pre>{escape(form.code)}</pre>"
    return note + form.preview.value + still + form.result.html() + code


def _picture(
    cell: NotebookNode,
    saved: Any,
    shown: Iterator[Shown],
    site: Path,
    folder: Path,
    notebook: str,
) -> str:
    """Return the HTML for a cell's picture. If it is an explorer, it is the next one shown."""
    (site / folder).mkdir(parents=True)
    if not shows_explorer(cell.source):
        return pictures.still(saved, site, folder)
    explorer = next(shown)
    if not isinstance(explorer, Explorer):
        return _form(explorer, pictures.still(saved, site, folder), notebook)
    name = re.findall(r"explorers\.(\w+)", cell.source)[-1]
    return explorers.html(explorer, name, site, folder, notebook)


def _fold(cell: NotebookNode) -> None:
    """Tell myst-nb how much of a code cell to show."""
    tags = cell.metadata.get("tags", [])
    prompt = "Show the imports"
    if re.fullmatch(r"(explorers|figures)\..*", cell.source):
        tags = ["remove-input"]
    elif cell.metadata.get("jupyter", {}).get("source_hidden"):
        tags = ["hide-cell"]
        prompt = cell.source.splitlines()[0].replace("#", "✓")
    elif not cell.outputs and cell.source.startswith(("import", "from")):
        tags = ["hide-input"]
    prompts = {"code_prompt_show": prompt, "code_prompt_hide": prompt.replace("Show", "Hide")}
    cell.metadata = {"tags": tags, "mystnb": prompts}


def _page(path: Path, site: Path, repository: str | None) -> NotebookNode:
    """Return a notebook as the book shows it, and save its pictures in the site."""
    notebook = nbformat.read(path, 4)
    notebook.cells = [cell for cell in notebook.cells if not has_tag(cell, "not-in-book")]
    notebook.metadata = {key: notebook.metadata[key] for key in ("kernelspec", "language_info")}

    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    shown = iter(run(cell.source for cell in code if not has_tag(cell, "sympy")))
    for cell in code:
        folder = Path("frames") / f"{number_of(path)}-{cell.execution_count}"
        for output in cell.outputs:
            if "image/png" in output.get("data", {}):
                html = _picture(cell, output.data, shown, site, folder, path.name)
                output.data = {"text/html": html}
                output.metadata = {}
        _fold(cell)

    notebook.cells = ways_in.with_links(notebook.cells, path.name)
    first = notebook.cells[0]
    first.source += f"\n\n{ways_in.button(path.name, repository)}"
    return notebook
