"""The linefit-lesson command: copy the notebooks to a folder, and open them."""

import argparse
import os
import sys
from importlib import metadata
from pathlib import Path

from .files import write_whole

FIRST = "00_start_here.ipynb"
OWN_OPTIONS = {"-h", "--help", "--copy-only", "--solutions"}


def originals() -> Path:
    """Return the folder of notebooks: a clone's own, or the one that the wheel installed."""
    clone = Path(__file__).parents[1]
    if (clone / "pyproject.toml").exists() and (clone / "notebooks" / FIRST).exists():
        return clone / "notebooks"
    first = next(file for file in metadata.files("linefit-lesson") or [] if file.name == FIRST)
    return Path(first.locate()).resolve().parent


def copy_notebooks(folder: Path, solutions: bool = False) -> tuple[list[str], list[str]]:
    """Copy the notebooks that the folder lacks. Return the names copied, and those kept."""
    source = originals()
    notebooks = sorted(source.glob("[0-9][0-9]*.ipynb"))
    if solutions:
        notebooks += sorted(source.glob("solutions/*.ipynb"))
    copied, kept = [], []
    for original in notebooks:
        name = original.relative_to(source).as_posix()
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(target):
            kept.append(name)
        else:
            # Half a notebook would be kept for ever, so write it whole.
            write_whole(target, original.read_bytes())
            copied.append(name)
    return copied, kept


def _needs_a_value(option: str) -> bool:
    """Tell whether one of JupyterLab's options takes the next word as its value."""
    from jupyterlab.labapp import LabApp

    name, equals, _ = option.lstrip("-").partition("=")
    if name in LabApp.aliases or "." in name:
        return not equals
    if name in LabApp.flags:
        return False
    raise ValueError(f"neither linefit-lesson nor JupyterLab has the option {option}")


def _with_values_attached(argv: list[str]) -> list[str]:
    """Write JupyterLab's `--port 8900` as `--port=8900`, so that 8900 is not our folder."""
    attached = []
    words = iter(argv)
    for word in words:
        is_for_jupyter = word.startswith("-") and word not in OWN_OPTIONS
        if is_for_jupyter and _needs_a_value(word):
            attached.append(f"{word}={next(words, '')}")
        else:
            attached.append(word)
    return attached


def _parse(argv: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Return our own options, and those for JupyterLab."""
    parser = argparse.ArgumentParser(
        prog="linefit-lesson",
        description="Copy the lesson's notebooks to a folder and open them in JupyterLab. "
        "No file is ever overwritten.",
        epilog="Other options go to JupyterLab: --no-browser, --port 8900 and so on.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "folder", nargs="?", default="my-lesson", metavar="FOLDER", help="default: my-lesson"
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--solutions", action="store_true", help="copy the homework's solution")
    try:
        words = _with_values_attached(argv)
    except ValueError as error:
        parser.error(str(error))
    options, for_jupyter = parser.parse_known_args(words)
    unused = [word for word in for_jupyter if options.copy_only or not word.startswith("-")]
    if unused:
        parser.error(f"unrecognized arguments: {' '.join(unused)}")
    return options, for_jupyter


def _copy_and_report(folder: Path, solutions: bool) -> None:
    try:
        copied, kept = copy_notebooks(folder, solutions)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run it again to copy the rest.")
    except OSError as error:
        why = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
        sys.exit(f"Cannot write to {folder}: {why}. Name another: linefit-lesson FOLDER")
    print(f"The lesson is in {folder}", flush=True)
    for name in copied:
        print(f"  Copied: {name}", flush=True)
    for name in kept:
        print(f"  Kept as it was: {name}", flush=True)


def main(argv: list[str] | None = None) -> None:
    """Run the command."""
    options, for_jupyter = _parse(sys.argv[1:] if argv is None else argv)
    folder = Path(options.folder).expanduser().absolute()
    _copy_and_report(folder, options.solutions)
    if not options.copy_only:
        from jupyterlab.labapp import LabApp

        start = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST}"]
        LabApp.launch_instance([*start, *for_jupyter])
