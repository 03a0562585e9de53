"""Sort a course site's download into students."""

import hashlib
import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from .cells import read_cells
from .master import NOTEBOOK, Master
from .work import Work

LARGEST, DEEPEST = 50_000_000, 10  # bytes in a file, and folders within folders
CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
DAMAGE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)
# How each site names what a student sent. `who` tells students apart, even of one name.
MOODLE = re.compile(r"(?P<who>(?P<name>.+)_\d+)_assignsubmission_")
BLACKBOARD = re.compile(
    r"(?P<who>(?P<name>.+?))_attempt_(?P<when>\d{4}(-\d\d)+)(?P<receipt>\.txt$)?"
)
CANVAS = re.compile(r"(?P<name>[^A-Z]+?)(_late|_LATE)?(?P<id>_\d{3,})_\d{5,}_")
TYPED_IN_RECEIPT = re.compile(rb"(Submission Field|Comments):\s*(?!There (is|are) no)\S")
# Names that say nothing of whose a file or a folder is.
NAMELESS = re.compile(rf"solutions|{NOTEBOOK[:-6]}( \(\d+\)|-Copy\d+|-\d+)?")
LATE = re.compile(r"(?i)lates?([ _-]\w+)*")


class Entry:
    """A file, a folder, or a zip file taken as a folder. `path` is within the download."""

    def __init__(self, place: Path | zipfile.Path, path: str, master: Master) -> None:
        self._place, self.path, self._master = place, path, master
        self.name = _printable(place.name)
        self.stem = (
            self.name if place.is_dir() else re.sub(r"(\.ipynb)?\.\w{1,5}$", "", self.name)
        )

    def read(self) -> bytes:
        try:
            with self._place.open("rb") as file:
                content: bytes = file.read(LARGEST + 1)
        except DAMAGE as error:
            raise ValueError(f"this file cannot be read: {error}") from None
        if len(content) > LARGEST:
            raise ValueError(f"this file is larger than {LARGEST // 10**6} MB")
        return content

    @cached_property
    def inside(self) -> list["Entry"] | None:
        """What a folder or a zip file holds, or None for any other file."""
        place = self._place
        try:
            if self.path.count("/") >= DEEPEST:
                return None
            if not place.is_dir():
                if not self.name.lower().endswith(".zip"):
                    return None
                place = zipfile.Path(
                    place if isinstance(place, Path) else io.BytesIO(self.read())
                )
            found: list[Any] = sorted(place.iterdir(), key=lambda child: child.name)
        except (ValueError, *DAMAGE):
            return None
        return [
            Entry(child, f"{self.path}/{_printable(child.name)}".lstrip("/"), self._master)
            for child in found
            if not child.name.startswith((".", "~$")) and child.name not in CLUTTER
        ]

    @cached_property
    def work(self) -> Work | str:
        """The exercise that this file holds, or why it holds none."""
        if not re.search(r"(?i)\.(ipynb|json|txt)$|^[^.]*$", self.name):
            damaged = self.name.lower().endswith(".zip")
            return (
                "this zip file is damaged" if damaged else "this file is not a Jupyter notebook"
            )
        try:
            return Work(read_cells(self.read()), self._master)
        except ValueError as error:
            return str(error)

    def files(self) -> list["Entry"]:
        return [self] if self.inside is None else [f for e in self.inside for f in e.files()]

    def works(self) -> list[Work]:
        return [file.work for file in self.files() if isinstance(file.work, Work)]


class HandIn(NamedTuple):
    """All that one student sent."""

    key: str
    name: str
    main: Entry  # the file to grade
    others: list[Entry]  # any others that could hold answers

    def digest(self) -> str:
        """Return a fingerprint, which changes when the student sends something new."""
        found = hashlib.sha256()
        for entry in self.main, *self.others:
            try:
                found.update(entry.read())
            except ValueError:
                found.update(entry.path.encode())
        return found.hexdigest()


def hand_ins(
    download: Path, master: Master, known: Collection[str], ours: Collection[Path]
) -> list[HandIn]:
    """Return each student's hand-in. `known` are earlier keys, and `ours` our own files."""
    root = Entry(download, "", master)
    top = [Entry(download, download.name, master)] if root.inside is None else root.inside
    skipped = {path.resolve() for path in ours}
    top = [entry for entry in top if (download / entry.path).resolve() not in skipped]
    entries = list(_students_entries(top, known))
    # Blackboard puts the assignment's title before each name, and either may hold a "_".
    titled = [found["who"] for e in entries if (found := BLACKBOARD.match(e.name))]
    title = os.path.commonprefix(titled).rpartition("_")[0]  # noqa: RUF071
    students: dict[str, tuple[str, list[Entry]]] = {}
    for entry in entries:
        key, name = _who(entry)
        if BLACKBOARD.match(entry.name):
            name = name.removeprefix(f"{title}_")
        students.setdefault(key, (name, []))[1].extend(entry.files() or [entry])
    if not students:
        raise ValueError(f"{download} is empty")
    return [HandIn(key, name, *_choose(files)) for key, (name, files) in students.items()]


def _who(entry: Entry) -> tuple[str, str]:
    """Return the key and the name of the student whose entry this is."""
    if found := MOODLE.match(entry.name) or BLACKBOARD.match(entry.name):
        return found["who"], found["name"]
    if found := CANVAS.match(entry.name):
        return found["name"] + found["id"], found["name"]
    return entry.stem, entry.stem


def _named_by_a_site(entry: Entry) -> bool:
    return _who(entry)[0] != entry.stem


def _students_entries(entries: list[Entry], known: Collection[str]) -> Iterator[Entry]:
    """Yield the entries that are one student's, looking into any that wrap several."""
    alone = sum(bool(entry.works()) for entry in entries) == 1
    for entry in entries:
        inside = [] if _named_by_a_site(entry) else entry.inside or []
        named = [
            child for child in inside if child.works() and not NAMELESS.fullmatch(child.stem)
        ]
        likely = entry.stem not in known and (
            any(child.stem in known for child in named)
            or len(named) >= (2 if alone else 5)  # a student may send a draft or two
            or (alone and len(inside) == 1 and len(list(_students_entries(inside, known))) > 1)
        )
        surely = (
            any(map(_named_by_a_site, inside))
            or (named and LATE.fullmatch(entry.stem))
            or any(_different_hands(a.works()[0], b.works()[0]) for a, b in pairwise(named))
        )
        yield from _students_entries(inside, known) if likely or surely else [entry]


def _different_hands(one: Work, other: Work) -> bool:
    """Tell whether two worked notebooks share too little to be a draft and its sequel."""
    if min(len(one.own), len(other.own)) < 5 or one.is_master or other.is_master:
        return False
    a, b = ({" ".join(w.new_lines(c)) for c in w.own} for w in (one, other))
    return len(a & b) < min(len(a), len(b)) / 2


def _choose(files: list[Entry]) -> tuple[Entry, list[Entry]]:
    """Return the latest attempt or else the fullest, and the other files worth a look."""

    def promise(file: Entry) -> tuple[Any, ...]:
        if isinstance(work := file.work, Work):
            when = found["when"] if (found := BLACKBOARD.search(file.path)) else ""
            return 2, bool(work.own), not work.is_master, when, len(work.own)
        return (file.name.endswith(".ipynb"),)

    def worth_a_look(file: Entry) -> bool:
        if isinstance(file.work, Work) and isinstance(main.work, Work):
            return (
                bool(file.work.own)
                and not file.work.is_master
                and file.work.own != main.work.own
            )
        if (found := BLACKBOARD.match(file.name)) and found["receipt"]:
            return bool(TYPED_IN_RECEIPT.search(file.read()))
        return not re.fullmatch(r"\d\d_\w+\.ipynb", file.name)  # the rest of the lesson

    main = max(reversed(files), key=promise)
    return main, [file for file in files if file is not main and worth_a_look(file)]


def _printable(name: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in unicodedata.normalize("NFC", name))
