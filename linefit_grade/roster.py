"""Sort the download's files into students, and keep each mark with the work that it is for."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from . import owners
from .download import File
from .gradebook import Choice, Gradebook, Listed
from .hand_in import HandIn
from .owners import Owner
from .student import Student

SYSTEM_FILE = "hidden, or made by the system"


class Group(NamedTuple):
    """The files that have one owner."""

    owner: Owner
    files: list[File]


class Move(NamedTuple):
    """A file, known by its digest, that was one student's and is now another owner's."""

    student: Student
    work: str
    owner: Owner


class Sorted(NamedTuple):
    """Everyone who has files, and a sentence for each file that has changed hands."""

    hand_ins: list[tuple[Student, HandIn]]
    news: list[str]


def sort_files(files: Sequence[File], book: Gradebook) -> Sorted:
    """Bring the gradebook's students and its list of files into line with the download."""
    with book.transaction():
        chosen = _choices_that_apply(files, book)
        groups = _groups(files, chosen, book)
        news = _follow(_moves(groups, book), groups, book)

        hand_ins = []
        students = {student.key: student for student in book.everyone()}
        for key, group in groups.items():
            student = students.pop(key, None) or book.add(group.owner)
            hand_in = HandIn(group.files, student.pick, student.work)
            _take_hand_in(student, hand_in, book)
            hand_ins.append((student, hand_in))
        for student in students.values():
            book.change(student, has_files=False, is_question=False)
        _tell_namesakes_apart([*students.values(), *(student for student, _ in hand_ins)], book)
        book.keep_files(_listing(files, hand_ins, chosen))
    return Sorted(hand_ins, news)


def _choices_that_apply(files: Sequence[File], book: Gradebook) -> dict[str, Choice]:
    """Find the lecturer's choice for each file: by its path or, if it has moved, its digest."""
    paths = {file.path for file in files}
    copies = Counter(file.digest for file in files)
    by_path = {choice.path: choice for choice in book.choices()}
    moved = {choice.digest: choice for choice in by_path.values() if choice.path not in paths}
    seen_before = {(listed.path, listed.digest) for listed in book.files()}

    chosen = {}
    for file in files:
        choice = by_path.get(file.path)
        is_new = (file.path, file.digest) not in seen_before
        if not choice and is_new and copies[file.digest] == 1:
            choice = moved.get(file.digest)
        # New work is never set aside just because an earlier file of its name was.
        if choice and (choice.key or choice.digest == file.digest):
            chosen[file.path] = choice._replace(path=file.path, digest=file.digest)
    book.choose(choice for path, choice in chosen.items() if choice != by_path.get(path))
    return chosen


def _groups(
    files: Sequence[File], chosen: dict[str, Choice], book: Gradebook
) -> dict[str, Group]:
    # A folder that has once held the class still does, after a late file is put beside it.
    folders = {tuple(folder) for folder in book.recall("class folders", [])}
    keys = {student.key for student in book.students()}
    folders.add(owners.class_folder(files, keys if len(keys) > 1 else ()))
    book.remember("class folders", sorted(list(folder) for folder in folders if folder))

    guesses = owners.guess(files, folders)
    groups: dict[str, Group] = {}
    for file in files:
        owner = guesses[file.path]
        choice = chosen.get(file.path)
        if choice:
            owner = Owner(choice.key, choice.name) if choice.key else None
        if owner:
            groups.setdefault(owner.key, Group(owner, [])).files.append(file)
    return groups


def _moves(groups: dict[str, Group], book: Gradebook) -> list[Move]:
    """Return each graded or marked file that has left its student, and come to one other."""
    holders: dict[str, set[str]] = defaultdict(set)
    for key, group in groups.items():
        for file in group.files:
            if file.is_worked or not file.is_exercise:  # Blank copies are all alike.
                holders[file.digest].add(key)
    earlier_holders: dict[str, set[str | None]] = defaultdict(set)
    for listed in book.files():
        earlier_holders[listed.digest].add(listed.key)

    moves = []
    for student in book.everyone():
        own_files = groups[student.key].files if student.key in groups else []
        has_resubmitted = any(
            file.path == student.file and not earlier_holders[file.digest] for file in own_files
        )
        for work in sorted(_marked_files(student) | {student.work}):
            newcomers = holders[work] - earlier_holders[work]
            if has_resubmitted or student.key in holders[work] or len(newcomers) != 1:
                continue
            owner = groups[newcomers.pop()].owner
            are_two_people = owner.by_site and student.by_site  # The site knows that.
            if not are_two_people:
                moves.append(Move(student, work, owner))
    return moves


def _follow(moves: list[Move], groups: dict[str, Group], book: Gradebook) -> list[str]:
    """Send the marks after the work. A student whose files have all been renamed is renamed."""
    students = {student.key: student for student in book.everyone()}
    news = []
    for student, work, owner in moves:
        was = student.name
        is_renamed = work == student.work and student.key not in groups
        if is_renamed and owner.key not in students:
            name = was if student.named_by_lecturer else owner.name
            book.change(student, key=owner.key, name=name, by_site=owner.by_site)
            students[owner.key] = student
        else:
            if owner.key not in students:
                students[owner.key] = book.add(owner)
            book.move_marks(student, work, students[owner.key], work)
        now = students[owner.key].name
        if now != was and work in _marked_files(student):
            news.append(f"The marks follow the work, from {was} to {now}.")
    return news


def _take_hand_in(student: Student, hand_in: HandIn, book: Gradebook) -> None:
    # The marks for a file that has been replaced pass to the new one, to be looked at again.
    digests = {file.digest for file in hand_in.files}
    for work in _marked_files(student) - digests:
        book.move_marks(student, work, student, hand_in.main.digest)
    book.change(
        student,
        has_files=True,
        removed=False,
        is_question=hand_in.is_question,
        file=hand_in.main.path,
        work=hand_in.main.digest,
        others=[file.name for file in hand_in.others],
    )


def _marked_files(student: Student) -> set[str]:
    return {mark.work for marks in student.history.values() for mark in marks}


def _tell_namesakes_apart(students: list[Student], book: Gradebook) -> None:
    """Add the end of the key, which is a site's number, to the later of two equal names."""
    taken = set()
    for student in sorted(students, key=lambda student: student.number):
        if student.has_files or student.is_listed():
            name = student.name
            while name.casefold() in taken:
                name = f"{name} ({student.key.rpartition('_')[2].lstrip('/')})"
            taken.add(name.casefold())
            book.change(student, name=name)


def _listing(
    files: Sequence[File], hand_ins: list[tuple[Student, HandIn]], chosen: dict[str, Choice]
) -> list[Listed]:
    used = {
        file.path: (student.key, hand_in.use(file))
        for student, hand_in in hand_ins
        for file in hand_in.files
    }
    listing = []
    for file in files:
        if file.path in used:
            listing.append(Listed(file.path, file.digest, *used[file.path]))
        elif file.path in chosen:
            listing.append(Listed(file.path, file.digest, None, "set aside by you"))
        else:
            why = SYSTEM_FILE if file.is_clutter else "outside the folder that holds the class"
            listing.append(Listed(file.path, file.digest, None, why))
    return listing
