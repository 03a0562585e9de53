"""Check a student's own algebra, line by line."""

from .claims import Claim, is_true, read_claim
from .examples import Example
from .finish import is_the_step_before, what_is_left
from .goals import GOALS, Goal
from .mistakes import diagnose, known_mistake
from .report import Line, Report, not_yet
from .tokens import LATEX, Unreadable

MOST_LINES, LONGEST_LINE = 20, 300


def check_equation(step: str, working: str) -> Report:
    """Check one step of the derivation, and mark the first line that does not follow.

    Parameters
    ----------
    step : str
        An equation's number, from "5.58" to "5.73". The solution of 5.65 is "best root".
        Notebook 02 has "21.52", "dD/dy0", "dD/db", "least-squares intercept" and
        "least-squares slope".
    working : str
        The equation, or several lines that end with it. For a derivative, give the right side.

    Examples
    --------
    >>> check_equation("5.65", "b (xx - yy) + (b^2 - 1) xy = 0").passed
    True
    >>> check_equation("5.65", "b (xx + yy) + (b^2 - 1) xy = 0")
    Not yet. Line 1 does not follow. A sign is wrong.
    """
    name = f"{step:.2f}" if isinstance(step, float) else str(step).strip()
    if name not in GOALS:
        return not_yet(f"There is no step “{name[:30]}”. The steps are: {', '.join(GOALS)}.")
    if not isinstance(working, str):
        return not_yet("Put your answer between quotes, so that it is text.")
    if LATEX.search(working):
        return not_yet(
            "This looks like LaTeX. Type it as you would for a calculator, with no backslash "
            "or dollar sign: (x + 1) / sqrt(b^2), sin(2 theta), mean(x y)."
        )
    without_comments = (line.partition("#")[0] for line in working.splitlines())
    texts = [text for text in without_comments if text.strip(" \t.…")]
    if not texts:
        return Report(False, "To do: type your answer between the quotes, and run this cell.")
    if len(texts) > MOST_LINES or max(map(len, texts)) > LONGEST_LINE:
        return not_yet(
            f"I can read up to {MOST_LINES} lines, of {LONGEST_LINE} characters each."
        )
    return _check(texts, GOALS[name])


def _check(texts: list[str], goal: Goal) -> Report:
    examples = goal.examples()
    lines: tuple[Line, ...] = ()
    left = None
    for number, text in enumerate(texts, 1):
        try:
            claim = read_claim(text, goal)
        except Unreadable as problem:
            return not_yet(f"I cannot read line {number}. {problem}", lines)
        if lines and not left and goal.is_derivative and claim.typed[0][-1].value == 0:
            break  # The derivative is found, and the working goes on to the next step.
        is_on_the_way = number < len(texts) and _belongs_to_the_step_before(claim, goal)
        mistake = None if is_on_the_way else _mistake(claim, goal, examples)
        if mistake:
            lines += (Line(claim.latex(), "✗"),)
            return not_yet(f"Line {number} does not follow. {mistake}", lines)
        lines += (Line(claim.latex(), "✓"),)
        left = _why_unfinished(claim, goal, examples)

    if left:
        return not_yet(left, lines)
    title = goal.name if goal.name[0] in "25d" else f"the {goal.name}"
    return Report(True, f"Passed. You have derived {title}.", lines)


def _belongs_to_the_step_before(claim: Claim, goal: Goal) -> bool:
    """Working may start from the step before, which need not hold for this step's solutions."""
    if not goal.before:
        return False
    is_true_there = is_true(claim.chains, GOALS[goal.before].examples())
    return is_true_there or is_the_step_before(claim, goal)


def _why_unfinished(claim: Claim, goal: Goal, examples: list[list[Example]]) -> str | None:
    if is_the_step_before(claim, goal):
        return f"That is {goal.before} again. Take it one step further."
    left = what_is_left(claim, goal, examples)
    return f"Your last line is true, but {left}." if left else None


def _mistake(claim: Claim, goal: Goal, examples: list[list[Example]]) -> str | None:
    known = known_mistake(claim.chains, goal)
    if known or is_true(claim.chains, examples):
        return known
    if is_the_step_before(claim, goal):
        return f"It is {goal.before} again. Take it one step further."
    return diagnose(claim, goal, examples)
