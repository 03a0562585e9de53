"""The linefit-grade command: from a course site's download to points and feedback."""

import argparse
import contextlib
import io
import os
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import nbformat

from linefit_lesson.files import write_whole
from linefit_lesson.launch import originals

from .download import hand_ins
from .gradebook import TOTAL
from .judge import judge, listed
from .marking import serve
from .master import NOTEBOOK, Master
from .results import Results
from .spreadsheet import note, refusals

MOST_KERNELS = 8


def grade(download: Path, results: Results, timeout: int) -> None:
    """Grade whatever is new or changed, several at a time, and keep each as it is done."""
    master, book, stop = results.master, results.book, threading.Event()
    known = {student.key: student for student in book.students()}
    found, new = hand_ins(download, master, known, results.files), []
    for hand_in in found:
        digest, before = master.digest + hand_in.digest(), known.get(hand_in.key)
        if not before or before.digest != digest or (before.timeout or timeout) < timeout:
            new.append((hand_in, digest))
    print(f"Hand-ins: {len(found)}, of which {len(new)} to grade.", flush=True)
    if gone := [known[key].name for key in known.keys() - {h.key for h in found}]:
        print(f"Kept from earlier, though not in {download}: {listed(sorted(gone))}.")
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS))
    try:
        jobs = {pool.submit(judge, h, master, timeout, stop): (h, digest) for h, digest in new}
        for count, job in enumerate(as_completed(jobs), 1):
            student = book.record(*jobs[job], job.result(), timeout)
            points = sum(verdict.points or 0 for verdict in student.verdicts.values())
            words = filter(None, [f"automatic points: {points:g}", note(student, master)])
            print(f"[{count}/{len(new)}] {student.name}: {'; '.join(words)}", flush=True)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def report(results: Results) -> int:
    """Write the CSV and the feedback, and say how things stand. Return the marks to give."""
    results.book.compare()
    results.publish()
    students = results.book.students()
    for student in students:
        for refusal in refusals(student, results.master):
            print(f"Refused, for {student.name}: {refusal}.")
    done = sum(student.points(TOTAL) is not None for student in students)
    flagged = sum(bool(s.matches) or "flag:" in s.note for s in students)
    waiting = sum(s.awaits(part) for s in students for part in s.verdicts)
    print(f"Wrote {results.csv}, and each student's feedback in {results.feedback}{os.sep}")
    print(
        f"Fully marked: {done} of {len(students)}. "
        f"Flagged: {flagged}. Marks to give: {waiting}."
    )
    return waiting


def _run(options: argparse.Namespace) -> None:
    master = Master(options.master or originals() / "solutions" / NOTEBOOK)
    if options.student_copy:
        if os.path.lexists(options.student_copy):
            raise ValueError(f"{options.student_copy} exists. Name another file")
        write_whole(options.student_copy, nbformat.writes(master.student_copy()).encode())
        print(f"Wrote {options.student_copy}, worth {master.total:g} points.")
        return
    if not options.download.exists():
        raise ValueError(f"there is no {options.download}")
    results = Results(options.output, master)
    try:
        grade(options.download, results, options.timeout)
    except KeyboardInterrupt:
        report(results)
        raise
    waiting = report(results)
    if options.mark:
        with contextlib.suppress(KeyboardInterrupt):
            serve(results, open_browser=not options.no_browser)
        report(results)
    elif waiting:
        print("To give them, run the same command with --mark.")


def main(argv: list[str] | None = None) -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(
        prog="linefit-grade",
        description="Grade exercise 5.2. This runs the students' code, with your permissions. "
        "Run it again at any time: it goes on from where it was, and keeps your marks.",
    )
    add, job = (
        parser.add_argument,
        parser.add_mutually_exclusive_group(required=True).add_argument,
    )
    job("download", nargs="?", type=Path, help="the course site's zip file, or a folder")
    job("--student-copy", type=Path, metavar="FILE", help="write the notebook to hand out")
    add("--mark", action="store_true", help="then mark the written answers in your browser")
    add("--no-browser", action="store_true", help="with --mark, only print the address")
    add("--master", type=Path, metavar="FILE", help="your own edited master")
    add("--output", type=Path, default="grades.csv", help="default: grades.csv")
    add("--timeout", type=int, default=30, help="seconds of computing for a cell; default: 30")
    options = parser.parse_args(argv)
    if options.timeout < 1:
        parser.error("--timeout must be 1 or more")
    if isinstance(sys.stdout, io.TextIOWrapper):  # the console may lack a letter of some name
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
