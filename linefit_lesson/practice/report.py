"""What a check tells the student."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple


class Line(NamedTuple):
    """A line of working as it was read, and its mark."""

    latex: str
    mark: str


@dataclass(frozen=True, repr=False)
class Report:
    """The outcome of a check. In a notebook, each line of algebra is shown as it was read."""

    passed: bool
    message: str
    lines: tuple[Line, ...] = ()

    def __repr__(self) -> str:
        return self.message

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        if not self.lines:
            return {"text/plain": self.message}
        read = [
            rf"{number}. $\displaystyle {latex}$ &emsp; **{mark}**"
            for number, (latex, mark) in enumerate(self.lines, 1)
        ]
        # A character that is written by its number cannot act as Markdown or as HTML.
        words = re.sub(r"[^\w\s.,:]|_", lambda sign: f"&#{ord(sign[0])};", self.message)
        markdown = "\n\n".join(["I read this as:", *read, words])
        return {"text/plain": self.message, "text/markdown": markdown}


def not_yet(why: str, lines: tuple[Line, ...] = ()) -> Report:
    return Report(False, f"Not yet. {why}", lines)
