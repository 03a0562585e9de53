"""The linefit-lesson command: copy the notebooks to a folder, and open them."""

import argparse
import sys
from importlib import metadata
from pathlib import Path

FIRST = "00_start_here.ipynb"


def originals() -> Path:
    """Return the folder of notebooks: a clone's own, or the one that the wheel installed."""
    clone = Path(__file__).parents[1]
    if (clone / "pyproject.toml").exists() and (clone / "notebooks" / FIRST).exists():
        return clone / "notebooks"
    first = next(file for file in metadata.files("linefit-lesson") or [] if file.name == FIRST)
    return Path(first.locate()).resolve().parent


def copy_notebooks(folder: Path, solutions: bool = False) -> tuple[list[str], list[str]]:
    """Copy the notebooks that the folder lacks. Return the names copied, and those kept."""
    source, copied, kept = originals(), [], []
    patterns = ["[0-9][0-9]_*.ipynb", "solutions/*.ipynb"][: 1 + solutions]
    for original in (path for pattern in patterns for path in sorted(source.glob(pattern))):
        name = original.relative_to(source).as_posix()
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            file = target.open("xb")  # "x" never replaces what is there
        except FileExistsError:
            kept.append(name)
            continue
        try:
            with file:
                file.write(original.read_bytes())
        except OSError:
            target.unlink()  # half a notebook would be kept for ever
            raise
        copied.append(name)
    return copied, kept


def main(argv: list[str] | None = None) -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(
        prog="linefit-lesson",
        description="Copy the lesson's notebooks to a folder and open them in JupyterLab. "
        "No file is ever overwritten.",
        epilog="Other options go to JupyterLab: --no-browser, --port=8900 and so on.",
    )
    parser.add_argument(
        "folder", nargs="?", default="my-lesson", metavar="FOLDER", help="default: my-lesson"
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--solutions", action="store_true", help="copy the homework's solution")
    options, for_jupyter = parser.parse_known_args(argv)
    if options.copy_only and for_jupyter:
        parser.error(f"unrecognized arguments: {' '.join(for_jupyter)}")

    folder = Path(options.folder).expanduser().absolute()
    try:
        copied, kept = copy_notebooks(folder, options.solutions)
    except OSError as error:
        why = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
        sys.exit(f"Cannot write to {folder}: {why}. Name another: linefit-lesson FOLDER")
    print(f"The lesson is in {folder}", flush=True)
    for verb, names in ("Copied", copied), ("Kept as it was", kept):
        for name in names:
            print(f"  {verb}: {name}", flush=True)

    if not options.copy_only:
        from jupyterlab.labapp import LabApp

        start = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST}"]
        LabApp.launch_instance([*start, *for_jupyter])
