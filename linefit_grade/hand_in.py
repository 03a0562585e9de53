"""One student's files: which is graded, and which others could hold answers."""

import functools
import hashlib
import re
from collections.abc import Sequence
from typing import Any

from linefit_lesson.launch import originals

from .download import File
from .owners import BLACKBOARD, attempt
from .work import Work

TYPED_IN_RECEIPT = re.compile(rb"(Submission Field|Comments):\s*(?!There (is|are) no)\S")


class HandIn:
    """All that one student sent.

    `pick` holds digests: first that of the notebook that the lecturer picked, and then those
    of the files that it was picked from. `graded` is the digest of the one graded last time.
    """

    def __init__(
        self, files: Sequence[File], pick: Sequence[str] = (), graded: str = ""
    ) -> None:
        self.files = files
        rivals = _rivals(files)
        picked = [file for file in files if pick and file.digest == pick[0]]
        if picked and all(rival.digest in pick for rival in rivals):
            rivals = picked[:1]
        self.is_question = len({tuple(_typed(rival)) for rival in rivals}) > 1
        self.main = max(
            reversed(rivals or files),
            key=lambda file: (file in rivals and file.digest == graded, _promise(file)),
        )
        self.others = [file for file in files if self._may_hold_answers(file)]
        self._rivals = rivals

    @functools.cached_property
    def digest(self) -> str:
        """A fingerprint, which changes when the student sends something new."""
        digest = hashlib.sha256()
        for file in self.main, *self.others:
            digest.update(file.content_or_path())
        return digest.hexdigest()

    def use(self, file: File) -> str:
        """Say what is done with one of the files."""
        if self.is_question and file in self._rivals:
            return "graded until you pick" if file is self.main else "another worked notebook"
        if file is self.main:
            return "graded" if file.is_exercise else f"for you to mark: {file.work}"
        return "may hold answers" if file in self.others else "seems to hold no other answer"

    def _may_hold_answers(self, file: File) -> bool:
        if file is self.main:
            return False
        if file.is_exercise and self.main.is_exercise:
            return file.is_worked and _typed(file) != _typed(self.main)
        match = BLACKBOARD.match(file.name)
        if match and match["receipt"]:
            return bool(TYPED_IN_RECEIPT.search(file.content_or_path()))
        return file.name not in _rest_of_the_lesson()


def _rivals(files: Sequence[File]) -> list[File]:
    """Return the worked notebooks, less any that a later attempt at the site replaces."""
    worked = [file for file in files if file.is_worked]
    latest = max(map(attempt, worked), default="")
    return [file for file in worked if attempt(file) in ("", latest)]


def _typed(file: File) -> list[str]:
    return [cell.typed() for cell in file.work.own] if isinstance(file.work, Work) else []


def _promise(file: File) -> tuple[Any, ...]:
    """Rank files by how likely they are to be the homework."""
    return file.is_exercise, len(_typed(file)), file.name.endswith(".ipynb")


@functools.cache
def _rest_of_the_lesson() -> set[str]:
    return {path.name for path in originals().glob("*.ipynb") if "exercise" not in path.name}
