"""The linefit-grade command: a folder of handed-in notebooks becomes a CSV of points."""

import argparse
import csv
import importlib.util
import re
import sys
import tempfile
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from .course import Course

NOT_WORK = {"__MACOSX", "Thumbs.db", "desktop.ini"}


def handed_in(folder: Path) -> Iterator[tuple[str, Path]]:
    """Yield each student's name and file. The name is that of their file, or their folder."""
    for entry in sorted(folder.iterdir()):
        if _is_clutter(entry.relative_to(folder)):
            continue
        files = [entry]
        if entry.is_dir():
            inside = sorted(path for path in entry.rglob("*") if path.is_file())
            inside = [path for path in inside if not _is_clutter(path.relative_to(folder))]
            files = [path for path in inside if path.suffix == ".ipynb"] or inside or files
        name = unicodedata.normalize("NFC", entry.name if entry.is_dir() else entry.stem)
        for file in files:
            yield re.sub(r"_\d+_assignsubmission_.*", "", name), file  # as Moodle adds


def _is_clutter(path: Path) -> bool:
    return any(part.startswith(".") or part in NOT_WORK for part in path.parts)


def as_text(words: str) -> str:
    """Keep a spreadsheet from taking a name for a formula or a number."""
    return words if words[:1].isalpha() else f"'{words}"


def grade_folder(folder: Path, output: Path, timeout: int) -> None:
    """Write a row for each file. One that cannot be graded gets a note, and no points."""
    work = list(handed_in(folder))
    if not work:
        raise ValueError(f"{folder} is empty")
    # The byte-order mark makes Excel read accents correctly.
    with (
        output.open("x", encoding="utf-8-sig", errors="replace", newline="") as file,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
    ):
        course, table = (
            Course(Path(scratch), timeout),
            csv.writer(file, quoting=csv.QUOTE_NONNUMERIC),
        )
        parts = [f"{part} (of {points:g})" for part, points in course.points.items()]
        table.writerow(["student", "file", *parts, "automatic total", "note"])
        for student, path in work:
            points: list[float | None] = [None] * (len(parts) + 1)
            try:
                marks = course.grade(path)
                points = [marks[part] for part in course.points]
                points.append(sum(filter(None, points)))
                note = f"written parts to mark: {points.count(None)}" if None in points else ""
                outcome = f"{points[-1]:g} points; {note or 'nothing to mark'}"
            except (ValueError, OSError) as error:
                outcome = note = f"not graded: {error}"
            where = path.relative_to(folder).as_posix()
            table.writerow([as_text(student), as_text(where), *points, note])
            file.flush()
            print(f"{student!r}: {outcome}", flush=True)


def main(argv: list[str] | None = None) -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(
        prog="linefit-grade",
        description="Grade exercise 5.2. This runs the students' code, with your permissions.",
    )
    parser.add_argument("folder", type=Path, help="a notebook, or a folder, for each student")
    parser.add_argument("--output", type=Path, default="grades.csv", help="default: grades.csv")
    parser.add_argument(
        "--timeout", type=int, default=30, help="seconds for a cell; default: 30"
    )
    options = parser.parse_args(argv)
    if options.timeout < 1:
        parser.error("--timeout must be 1 or more")
    if importlib.util.find_spec("nbgrader") is None:
        sys.exit('Grading needs nbgrader. In the clone, run: pip install ".[grading]"')
    try:
        grade_folder(options.folder, options.output, options.timeout)
    except FileExistsError:
        sys.exit(
            f"{options.output} exists, and may hold your marks. Name another with --output."
        )
    except (ValueError, OSError) as error:
        sys.exit(f"Cannot grade: {error}")
    print(f"Wrote {options.output}")
