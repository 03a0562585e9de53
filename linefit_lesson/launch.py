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
    source, copied, kept = originals(), [], []
    patterns = ["[0-9][0-9]_*.ipynb", "solutions/*.ipynb"][: 1 + solutions]
    for original in (path for pattern in patterns for path in sorted(source.glob(pattern))):
        name = original.relative_to(source).as_posix()
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(target):
            kept.append(name)
            continue
        write_whole(target, original.read_bytes())  # half a notebook would be kept for ever
        copied.append(name)
    return copied, kept


def _with_values_attached(argv: list[str]) -> list[str]:
    """Write JupyterLab's `--port 8900` as `--port=8900`, so that 8900 is not our folder."""
    words, attached = iter(argv), []
    for word in words:
        if word.startswith("-") and word not in OWN_OPTIONS:
            from jupyterlab.labapp import LabApp

            name, equals, _ = word.lstrip("-").partition("=")
            if name in LabApp.aliases or "." in name:
                word = word if equals else f"{word}={next(words, '')}"
            elif name not in LabApp.flags:
                raise ValueError(f"neither linefit-lesson nor JupyterLab has the option {word}")
        attached.append(word)
    return attached


def main(argv: list[str] | None = None) -> None:
    """Run the command."""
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
        words = _with_values_attached(sys.argv[1:] if argv is None else argv)
    except ValueError as error:
        parser.error(str(error))
    options, for_jupyter = parser.parse_known_args(words)
    if unused := [w for w in for_jupyter if options.copy_only or not w.startswith("-")]:
        parser.error(f"unrecognized arguments: {' '.join(unused)}")

    folder = Path(options.folder).expanduser().absolute()
    try:
        copied, kept = copy_notebooks(folder, options.solutions)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run it again to copy the rest.")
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
