"""Guess whose each file is, from its path.

The guess is simple, because it is safe to be wrong: the lecturer sees it and can change it,
and two worked notebooks under one name are an open question.
"""

import os
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from .download import File

# This is how each site names what a student sent. The key tells apart students of one name.
MOODLE = re.compile(r"(?P<key>(?P<name>.+)_\d+)_assignsubmission_")
BLACKBOARD = re.compile(r"(?P<key>.+?)_attempt_(?P<when>\d{4}(-\d\d){5})(?P<receipt>\.txt$)?")
CANVAS = re.compile(r"(?P<name>[^A-Z]+?)(_late|_LATE)?(?P<id>_\d{3,})_\d{5,}_")
CANVAS_DOWNLOAD = "submissions"

Folder = tuple[str, ...]


class Owner(NamedTuple):
    """A student, as far as files can tell."""

    key: str
    name: str
    by_site: bool = False  # A course site has vouched for the key.


def class_folder(files: Sequence[File], students: Collection[str] = ()) -> Folder:
    """Return the deepest folder that holds all the worked notebooks, if there are several.

    It is never the folder of one of these students, who are known by their keys.
    """
    folders = [file.parts[:-1] for file in files if file.is_worked and not file.is_clutter]
    if len(folders) < 2:
        return ()
    shared: list[str] = []
    for names in zip(*folders, strict=False):
        if len(set(names)) > 1 or _folder_stem(names[0]) in students:
            break
        shared.append(names[0])
    return tuple(shared)


def guess(files: Sequence[File], class_folders: Collection[Folder]) -> dict[str, Owner | None]:
    """Return each path's owner, or None for a file that seems to be nobody's."""
    title = _blackboard_title(files)
    owners: dict[str, Owner | None] = {}
    for file in files:
        depths = [len(folder) for folder in class_folders if _is_in(folder, file)]
        depth = max(depths, default=None)
        if file.is_clutter:
            owners[file.path] = None
        else:
            owners[file.path] = _named_by_a_site(file, depth, title) or _entry(file, depth)
    return owners


def split(files: Sequence[File]) -> dict[str, Owner]:
    """Take one student's files as a class. Return new owners for those that can be placed."""
    folder = class_folder(files)
    depth = len(folder)
    inside = [file for file in files if _is_in(folder, file)]
    # A key is a path here, so that it cannot be the key of someone elsewhere in the download.
    by_entry = {
        file.parts[depth]: Owner("/" + "/".join(file.parts[: depth + 1]), _stem(file, depth))
        for file in inside
        if file.is_worked
    }
    by_name = {owner.name: owner for owner in by_entry.values()}
    owners = {}
    for file in inside:
        owner = by_entry.get(file.parts[depth]) or by_name.get(_stem(file, depth))
        if owner:
            owners[file.path] = owner
    return owners


def attempt(file: File) -> str:
    """Return when Blackboard says that a file was sent, or nothing for another site."""
    match = BLACKBOARD.search(file.path)
    return match["when"] if match else ""


def _named_by_a_site(file: File, depth: int | None, title: str) -> Owner | None:
    for i, part in enumerate(file.parts):
        if match := MOODLE.match(part):
            return Owner(match["key"], match["name"], by_site=True)
        if match := BLACKBOARD.match(part):
            return Owner(match["key"], match["key"].removeprefix(title), by_site=True)
        # Many a photo has a name like Canvas's, so those count only where students are listed.
        lists_students = i == depth or (i > 0 and file.parts[i - 1].startswith(CANVAS_DOWNLOAD))
        if lists_students and (match := CANVAS.match(part)):
            return Owner(match["name"] + match["id"], match["name"], by_site=True)
    return None


def _blackboard_title(files: Sequence[File]) -> str:
    """Return what Blackboard has put before every name. Either may hold an underscore."""
    matches = [BLACKBOARD.match(part) for file in files for part in file.parts]
    shared = os.path.commonprefix([match["key"] for match in matches if match])  # noqa: RUF071
    return shared[: shared.rfind("_") + 1]


def _entry(file: File, depth: int | None) -> Owner | None:
    """Name a student after the file or folder that lies directly in the class's folder."""
    if depth is None:
        return None
    name = _stem(file, depth)
    return Owner(name, name)


def _is_in(folder: Folder, file: File) -> bool:
    return file.parts[: len(folder)] == folder and any(file.parts[len(folder) :])


def _stem(file: File, depth: int) -> str:
    if depth < len(file.parts) - 1:
        return _folder_stem(file.parts[depth])
    return re.sub(r"(\.ipynb)?\.\w{1,5}$", "", file.name)


def _folder_stem(name: str) -> str:
    return re.sub(r"(?i)(\.ipynb)?\.zip$", "", name)
