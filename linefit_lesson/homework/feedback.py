"""What a check tells the student."""

from dataclasses import dataclass
from html import escape
from typing import Any

from ..student_code import NoAnswer
from .cases import Answer, Case

BORROWED = "It calls fit_deming or fit_york, which earns no marks."


@dataclass(frozen=True, repr=False)
class Feedback:
    """The outcome of a check. In a notebook, a wrong line is drawn beside the right one.

    Attributes
    ----------
    passed : bool
        Whether every result was right.
    borrowed : bool
        Whether the function called `fit_deming` or `fit_york`, which earns no marks.
    answered : bool
        Whether there was a result to judge.
    """

    passed: bool
    message: str
    borrowed: bool = False
    answered: bool = True
    _shown: tuple[Case, Answer] | None = None

    def require(self) -> None:
        """Fail a test cell, with the reason, unless this earns the points.

        Only a wrong result is an `AssertionError`. With no result at all, a lecturer looks.
        """
        if self.borrowed:
            raise AssertionError(BORROWED)
        if not self.passed:
            reason = self.message.splitlines()[0].removeprefix("Not yet.").strip()
            if not self.answered:
                raise NoAnswer(reason)
            raise AssertionError(reason or "Its line is wrong for some of the data sets.")

    def __repr__(self) -> str:
        return self.message

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        html = "".join(f"<p>{escape(line)}</p>" for line in self.message.splitlines())
        if self._shown:
            from ..figures.feedback import two_lines

            case, (y0, b) = self._shown
            picture = two_lines(case.x, case.y, case.right, y0, b)
            source = f"data:image/png;base64,{picture.png_base64()}"
            html += f'<img width="851" alt="{picture.caption}" src="{source}">'
        return {"text/plain": self.message, "text/html": html}
