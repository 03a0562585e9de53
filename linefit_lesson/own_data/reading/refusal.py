"""Why a file was not read, in fields, so that Python and the form can each word the cure."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class Cure(NamedTuple):
    """An option of `read_columns` with its value, and what it is for."""

    option: str
    value: Any
    purpose: str


@dataclass(eq=False)
class Refusal(ValueError):
    """`cause` is a clause. Any rows and column that it names are in the next two fields."""

    cause: str
    rows: tuple[int, ...] = ()
    column: str | None = None
    cures: tuple[Cure, ...] = ()
    file: str = ""

    def __post_init__(self) -> None:
        super().__init__(self.cause)

    def __str__(self) -> str:
        words = f"{self.file}: {self.cause}" if self.file else self.cause
        cures = [f"{cure.option}={cure.value!r} {cure.purpose}" for cure in self.cures]
        return f"{words}; pass {', or '.join(cures)}" if cures else words


class NoFile(Refusal, FileNotFoundError):
    """A missing file, to be caught with the reader's other refusals or on its own."""
