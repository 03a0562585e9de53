"""List every file in a course site's download. A zip file counts as a folder."""

import functools
import hashlib
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from .cells import read_cells
from .master import Master
from .work import Work

LARGEST = 50_000_000  # A file of more bytes than this is not read.
DEEPEST = 10  # A folder within this many others is not opened.
CLUTTER = re.compile(r"\..*|~\$.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")
DAMAGE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)
# A browser may add .json or .txt to a notebook's name, or take its ending away.
MAY_BE_A_NOTEBOOK = re.compile(r"(?i).*\.(ipynb|json|txt)|[^.]*")

Opener = Callable[[], IO[bytes]]


class File:
    """A file, or an empty or unopened folder, whose path then ends with a slash."""

    def __init__(self, path: str, opener: Opener, master: Master) -> None:
        self.path = path
        self.parts = tuple(path.split("/"))
        self.name = path.rstrip("/").rpartition("/")[2]
        self.is_clutter = any(CLUTTER.fullmatch(part) for part in self.parts)
        self._opener = opener
        self._master = master

    def read(self) -> bytes:
        if self.path.endswith("/"):
            raise ValueError(f"this folder is empty, hidden, or over {DEEPEST} folders deep")
        return _read(self._opener)

    def content_or_path(self) -> bytes:
        """Return the best that we have to tell whether the file has changed."""
        try:
            return self.read()
        except ValueError:
            return self.path.encode()

    @functools.cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content_or_path()).hexdigest()

    @functools.cached_property
    def work(self) -> Work | str:
        """The exercise that this file holds, or why it holds none."""
        if self.name.lower().endswith(".zip"):
            return "this zip file is damaged, empty or too large"
        if not MAY_BE_A_NOTEBOOK.fullmatch(self.name):
            return "this file is not a Jupyter notebook"
        try:
            return Work(read_cells(self.read()), self._master)
        except ValueError as error:
            return str(error)

    @property
    def is_exercise(self) -> bool:
        return isinstance(self.work, Work)

    @property
    def is_worked(self) -> bool:
        """Whether this is the exercise, with something that a student wrote in it."""
        return isinstance(self.work, Work) and bool(self.work.own) and not self.work.is_master


def list_files(download: Path, master: Master, is_ours: Callable[[Path], bool]) -> list[File]:
    """Return the files in the order of their paths, leaving out those that we write."""
    if not download.exists():
        raise ValueError(f"there is no {download}")
    if download.is_dir():
        found = list(_in_folder(download.resolve(), "", is_ours))
    else:
        opener = _on_disk(download)
        found = list(_in_zip(download.name, opener, "")) or [(download.name, opener)]

    files: dict[str, File] = {}
    for name, opener in found:
        path = _printable(name)
        while path in files:  # A zip file can hold two files of one name.
            folder, slash, last = path.rpartition("/")
            path = f"{folder}{slash}another {last}"
        files[path] = File(path, opener, master)
    return sorted(files.values(), key=lambda file: file.parts)


def _in_folder(
    folder: Path, prefix: str, is_ours: Callable[[Path], bool]
) -> Iterator[tuple[str, Opener]]:
    for child in sorted(folder.iterdir()):
        path = prefix + child.name
        if is_ours(child):
            continue
        if not child.is_dir():
            yield from _file_or_its_contents(path, _on_disk(child))
            continue
        inside = list(_in_folder(child, f"{path}/", is_ours)) if _may_open(path) else []
        yield from inside or [(f"{path}/", _on_disk(child))]


def _file_or_its_contents(path: str, opener: Opener) -> list[tuple[str, Opener]]:
    inside = list(_in_zip(path, opener, f"{path}/")) if _may_open(path) else []
    return inside or [(path, opener)]


def _in_zip(path: str, opener: Opener, prefix: str) -> Iterator[tuple[str, Opener]]:
    """Yield what a zip file holds. For any other file, or a damaged one, yield nothing."""
    if not path.lower().endswith(".zip"):
        return
    try:
        members = _archive(opener).infolist()
    except (ValueError, *DAMAGE):
        return
    for member in members:
        # Some programs on Windows write backslashes, and some begin each name with "./".
        parts = [part for part in re.split(r"[/\\]", member.filename) if part.strip(".")]
        if parts and not member.filename.endswith(("/", "\\")):
            yield from _file_or_its_contents(prefix + "/".join(parts), _zipped(opener, member))


@functools.lru_cache(maxsize=2 * DEEPEST)
def _archive(opener: Opener) -> zipfile.ZipFile:
    """Keep a few zip files open. A class may have more than the system allows at once."""
    file = opener()
    if isinstance(file, zipfile.ZipExtFile):  # To seek within one of these is very slow.
        return zipfile.ZipFile(io.BytesIO(_read(opener)))
    with file:
        return zipfile.ZipFile(file.name)


def _on_disk(path: Path) -> Opener:
    return lambda: path.open("rb")


def _zipped(archive: Opener, member: zipfile.ZipInfo) -> Opener:
    return lambda: _archive(archive).open(member)


def _read(opener: Opener) -> bytes:
    try:
        with opener() as file:
            content = file.read(LARGEST + 1)
    except DAMAGE as error:
        raise ValueError(f"this file cannot be read: {error}") from None
    if len(content) > LARGEST:
        raise ValueError(f"this file is larger than {LARGEST // 10**6} MB")
    return content


def _may_open(path: str) -> bool:
    return path.count("/") < DEEPEST and not CLUTTER.fullmatch(path.rpartition("/")[2])


def _printable(name: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in unicodedata.normalize("NFC", name))
