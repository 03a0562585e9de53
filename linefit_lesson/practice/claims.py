"""What a typed line claims, and whether that is true."""

import re
from typing import NamedTuple

from ..algebra import Expression
from .equations import equation
from .examples import Example, are_equal
from .goals import Goal
from .notation import Side, read
from .tokens import Unreadable, in_one_spelling

# This is a left side that only names the derivative, as dD/db and d/db chi2 do.
DERIVATIVE = re.compile(r"^([d∂][ (]*(D|chi2|S)[ )]*/[^=]*|∂(b|y0'?)[ (]*(D|chi2)[ )]*)=")
LEAD_IN = re.compile(r"(?i)^\s*(so\b|then\b|hence\b|therefore\b|=>|->|[⇒→∴])[\s,]*")

Chain = list[Expression]  # These are claimed to be all equal.


class Claim(NamedTuple):
    """A line as text, as sides, and as chains of which at least one is claimed to hold."""

    text: str
    typed: list[list[Side]]
    chains: list[Chain]

    def latex(self) -> str:
        alternatives = [" = ".join(side.latex for side in sides) for sides in self.typed]
        return r" \quad\text{or}\quad ".join(alternatives)


def read_claim(line: str, goal: Goal) -> Claim:
    """Read a line. A formula with no left side is taken as one for the goal."""
    line = in_one_spelling(LEAD_IN.sub("", line)).strip().rstrip(".,;")
    if goal.is_derivative:
        line = DERIVATIVE.sub("", line)
    line = line.removeprefix("=")
    if re.search(r"\d,\d", line):
        raise Unreadable("Write a decimal with a point, as in 0.5.")
    if re.search(r"\([^()]*[,;]", line):
        raise Unreadable("A comma cannot stand inside brackets. A space multiplies.")
    texts = re.split(r"\bor\b|\band\b|[,;]", line)
    if "±" in line:
        texts = [text.replace("±", sign) for text in texts for sign in "+-"]
    typed = [read(text) for text in texts if text.strip()] or [read("")]
    return Claim(line, typed, [_chain([side.value for side in sides], goal) for sides in typed])


def _chain(values: Chain, goal: Goal) -> Chain:
    if goal.is_derivative and len(values) > 1 and values[-1] == 0 != values[0]:
        values = values[:-1]  # The derivative is being set to zero, which is the next step.
    if len(values) > 1:
        return values
    if goal.left is None:
        return [values[0], 0 * values[0]]
    return [equation(goal.name) if goal.is_derivative else goal.left, values[0]]


def holds(chains: list[Chain], example: Example) -> bool:
    return any(are_equal(chain, example) for chain in chains)


def is_true(chains: list[Chain], examples: list[list[Example]]) -> bool:
    """Tell whether every solution is covered, and every alternative covers some solution."""
    every = [example for solutions in examples for example in solutions]
    if not all(holds(chains, example) for example in every):
        return False
    return all(any(are_equal(chain, example) for example in every) for chain in chains)
