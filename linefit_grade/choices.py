"""The lecturer's choices of whose files are whose. They take effect at the next sorting."""

import secrets
from collections.abc import Collection, Sequence

from . import owners
from .download import File
from .gradebook import Choice, Gradebook, Listed
from .student import Student

LONGEST_NAME = 100


def give_files(book: Gradebook, paths: Collection[str], name: str) -> None:
    """Give files to the student of this name, or to a new one."""
    name = _tidy(name)
    student = _named(name, book.students()) or _named(name, book.everyone())
    key = student.key if student else f"/{secrets.token_hex(4)}"
    book.choose(Choice(file.path, file.digest, key, name) for file in _listed(book, paths))


def set_aside(book: Gradebook, paths: Collection[str]) -> None:
    book.choose(Choice(file.path, file.digest, None) for file in _listed(book, paths))


def pick(book: Gradebook, student: Student, path: str) -> None:
    """Grade this one of the student's files, until another worked notebook comes."""
    files = files_of(book, student)
    picked = [file.digest for file in files if file.path == path]
    if not picked:
        raise ValueError(f"{path} is no longer among this student's files")
    book.change(student, pick=picked + [file.digest for file in files])


def split(book: Gradebook, student: Student, download: Sequence[File]) -> None:
    """Make a student of each worked notebook, or of each folder that holds some."""
    paths = {file.path for file in files_of(book, student)}
    files = [file for file in download if file.path in paths]
    new_owners = owners.split(files)
    if len(set(new_owners.values())) < 2:
        raise ValueError("it takes two worked notebooks to split a student")
    for file in files:
        if file.path in new_owners:
            owner = new_owners[file.path]
            book.choose([Choice(file.path, file.digest, owner.key, owner.name)])


def join(book: Gradebook, student: Student, name: str) -> None:
    """Give all of a student's files and marks to another."""
    other = _named(_tidy(name), book.students())
    if other is None or other.number == student.number:
        raise ValueError(f"no other student is called {name}")
    files = files_of(book, student)
    book.choose(Choice(file.path, file.digest, other.key, other.name) for file in files)
    for marks in student.history.values():
        for mark in marks:
            book.move_marks(student, mark.work, other, mark.work)


def rename(book: Gradebook, student: Student, name: str) -> None:
    name = _tidy(name)
    other = _named(name, book.students())
    if other and other.number != student.number:
        raise ValueError(
            f"there is already a student called {name}. If they are one, join them"
        )
    book.change(student, name=name, named_by_lecturer=True)


def remove(book: Gradebook, student: Student) -> None:
    """Set a student's files aside. The marks come back if that name is given a file."""
    book.choose(Choice(file.path, file.digest, None) for file in files_of(book, student))
    book.change(student, removed=True)


def files_of(book: Gradebook, student: Student) -> list[Listed]:
    return [file for file in book.files() if file.key == student.key]


def _listed(book: Gradebook, paths: Collection[str]) -> list[Listed]:
    files = [file for file in book.files() if file.path in paths]
    if not files:
        raise ValueError("select at least one file")
    return files


def _named(name: str, students: list[Student]) -> Student | None:
    for student in students:
        if student.name.casefold().split() == name.casefold().split():
            return student
    return None


def _tidy(name: str) -> str:
    name = " ".join(name.split())
    if not name or len(name) > LONGEST_NAME:
        raise ValueError(f"type a name, of up to {LONGEST_NAME} characters")
    return name
