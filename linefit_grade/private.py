"""Keep the lecturer's files from other accounts on the machine, and keep copies of old ones."""

import contextlib
import itertools
from pathlib import Path

from linefit_lesson.files import write_whole


def write_private(path: Path, content: bytes) -> None:
    write_whole(path, content, mode=0o600)


def make_private(path: Path) -> None:
    if path.exists() and path.stat().st_mode & 0o077:
        # Some drives, such as memory sticks, have no accounts.
        with contextlib.suppress(OSError):
            path.chmod(path.stat().st_mode & 0o700)


def copy_aside(path: Path) -> None:
    """Copy grades.csv to grades-original.csv, or to the next such name that is free."""
    content = path.read_bytes()
    for count in itertools.count(1):
        ending = "-original" if count == 1 else f"-original-{count}"
        copy = path.with_stem(path.stem + ending)
        if not copy.exists():
            write_private(copy, content)
        if copy.read_bytes() == content:
            return
