"""The linefit-grade command: from a course site's download to points and feedback."""

import argparse
import contextlib
import io
import os
import sqlite3
import sys
from pathlib import Path

import nbformat

from linefit_lesson.files import write_whole
from linefit_lesson.launch import originals

from .course import Course
from .judge import require_tests_that_can_fail
from .master import NOTEBOOK, Master
from .notes import a_few
from .roster import SYSTEM_FILE
from .server import serve


def report(course: Course) -> bool:
    """Write the results, and say how things stand. Tell whether any work is left."""
    course.publish()
    students = course.book.students()
    unused = [
        file.path for file in course.book.files() if not file.key and file.use != SYSTEM_FILE
    ]
    gone = [student.name for student in students if not student.has_files]
    questions = [student.name for student in students if student.is_question]
    if unused:
        say(f"Files that are not used: {a_few(unused, most=10)}.")
    if gone:
        say(f"Kept for your marks, though not in {course.download}: {a_few(gone, most=10)}.")
    if questions:
        say(f"Open question, with several worked notebooks: {a_few(questions, most=10)}.")
    for sentences in [*course.mistyped.values(), course.strangers]:
        for sentence in sentences:
            say(sentence)

    done = sum(s.is_fully_marked() and s.number not in course.mistyped for s in students)
    flagged = sum(bool(s.matches) or s.note.startswith("flag") for s in students)
    waiting = sum(s.awaits(part) for s in students for part in s.verdicts)
    say(f"Wrote {course.csv}, and each student's feedback in {course.feedback.path}{os.sep}")
    say(
        f"Fully marked: {done} of {len(students)}. "
        f"Flagged: {flagged}. Marks to give: {waiting}."
    )
    return bool(waiting or questions)


def say(words: str) -> None:
    print(words, flush=True)


def _write_student_copy(master: Master, path: Path) -> None:
    if os.path.lexists(path):
        raise ValueError(f"{path} exists. Name another file")
    write_whole(path, nbformat.writes(master.student_copy()).encode())
    say(f"Wrote {path}, worth {master.total:g} points.")


def _run(options: argparse.Namespace) -> None:
    master = Master(options.master or originals() / "solutions" / NOTEBOOK)
    if options.master:
        require_tests_that_can_fail(master, options.timeout)
    if options.student_copy:
        _write_student_copy(master, options.student_copy)
        return

    course = Course(options.download, options.output, master, options.timeout, say)
    try:
        course.grade()
    except KeyboardInterrupt:
        report(course)
        raise
    work_is_left = report(course)
    if options.mark:
        with contextlib.suppress(KeyboardInterrupt):
            serve(course, open_browser=not options.no_browser)
        report(course)
    elif work_is_left:
        say("To go on in your browser, run the same command with --mark.")


def _parse(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="linefit-grade",
        description="Grade exercise 5.2. This runs the students' code, with your permissions. "
        "Run it again at any time: it goes on from where it was, and keeps your marks.",
    )
    job = parser.add_mutually_exclusive_group(required=True).add_argument
    job("download", nargs="?", type=Path, help="the course site's zip file, or a folder")
    job("--student-copy", type=Path, metavar="FILE", help="write the notebook to hand out")
    add = parser.add_argument
    add("--mark", action="store_true", help="then mark the written answers in your browser")
    add("--no-browser", action="store_true", help="with --mark, only print the address")
    add("--master", type=Path, metavar="FILE", help="your own edited master")
    add("--output", type=Path, default="grades.csv", help="default: grades.csv")
    add("--timeout", type=int, default=30, help="seconds of computing for a cell; default: 30")
    options = parser.parse_args(argv)
    if options.timeout < 1:
        parser.error("--timeout must be 1 or more")
    return options


def main(argv: list[str] | None = None) -> None:
    """Run the command."""
    options = _parse(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # The console may lack a letter of some name.
        sys.stdout.reconfigure(errors="replace")
    try:
        _run(options)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to go on from here.")
    except ValueError as error:
        sys.exit(f"Cannot grade: {error}.")
    except (OSError, sqlite3.Error) as error:
        sys.exit(
            f"Cannot grade: {error}. What was finished is kept, so mend that and run it again."
        )
