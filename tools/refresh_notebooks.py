"""Run the notebooks and save what should be committed: `make notebooks [ARGS="03 04"]`.

The student copy of the homework is first made afresh from its master.
"""

import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from linefit_grade.cells import to_cell
from linefit_grade.master import NOTEBOOK, Master

from .lesson import NOTEBOOKS, STUDENT_NOTEBOOKS, has_tag

WIDGET = "application/vnd.jupyter.widget-view+json"
# Slides keep their proportions on any screen: the type is 19 px at 1366 × 768.
# jupyterlab-slideshow reads these styles through jupyterlab-fonts.
PRESENTING = {
    "--jp-content-font-size1": "min(1.39vw, 2.47vh)",
    "--jp-code-font-size": "min(1.17vw, 2.08vh)",
    "& .jp-RenderedHTMLCommon table": {"font-size": "1em"},
    "& .jp-RenderedImage img": {
        "display": "block",
        "width": "min(80vw, 142vh)",
        "margin": "auto",
    },
    "& .jp-Cell:has(.jp-RenderedImage) .jp-Cell-inputWrapper": {"display": "none"},
    "& .jp-OutputArea-promptOverlay": {"display": "none"},  # A click on it crops the output.
    # The next step of the slides reveals an outcome, so a remote is enough.
    "& .outcome::details-content": {"content-visibility": "visible"},
    "& .jp-RenderedHTMLCommon p + details": {"margin-top": "0"},
    "& .outcome > summary": {"display": "none"},
}
STYLES = {
    # An answer sits close under its question.
    "& .jp-RenderedHTMLCommon p + details": {"margin-top": "-0.7em"},
    "& .jp-RenderedHTMLCommon details:not(:last-child)": {"margin-bottom": "1.5em"},
    "& .jp-RenderedHTMLCommon summary": {
        "cursor": "pointer",
        "color": "var(--jp-content-link-color)",
    },
    "& .jp-RenderedHTMLCommon .outcome pre": {"margin": "0.3em 0", "background": "none"},
    "body[data-jp-deck-mode='presenting'] &": PRESENTING,
}
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
    "@deathbeds/jupyterlab-fonts": {"styles": {":root": STYLES}},
}


def all_notebooks() -> list[Path]:
    return [*STUDENT_NOTEBOOKS, NOTEBOOKS / "solutions" / NOTEBOOK]


def has_answers(notebook: nbformat.NotebookNode) -> bool:
    """Tell whether anything was written in a student copy."""
    return not all(to_cell(cell).pristine for cell in notebook["cells"])


def executed(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """Run a notebook in an empty folder, and drop whatever differs from run to run."""
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
        client.execute(cwd=folder)
    notebook.metadata = nbformat.from_dict(METADATA)
    checks = [cell for cell in notebook.cells if has_tag(cell, "sympy")]
    for cell in checks:  # Fold these, so that a derivation reads unbroken.
        cell.metadata["jupyter"] = {"source_hidden": True}
    for cell in notebook.cells:
        for passing in ("execution", "scrolled", "collapsed", "trusted"):
            cell.metadata.pop(passing, None)
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
    return notebook


def main(prefixes: list[str]) -> None:
    for path in all_notebooks():
        if prefixes and not path.name.startswith(tuple(prefixes)):
            continue
        notebook = nbformat.read(path, 4)
        if path == NOTEBOOKS / NOTEBOOK:
            if has_answers(notebook):
                sys.exit(f"{path} holds answers. Move it, then restore the blank one with git.")
            notebook = Master(NOTEBOOKS / "solutions" / NOTEBOOK).student_copy()
        nbformat.write(executed(notebook), path)
        print(path.relative_to(NOTEBOOKS))


if __name__ == "__main__":
    main(sys.argv[1:])
