"""Try small repairs of a wrong line. The one that makes it true names the mistake."""

import contextlib
import re
from collections.abc import Iterator

import sympy

from ..algebra import Expression
from . import symbols as s
from .claims import Chain, Claim, holds, is_true, read_claim
from .equations import equation
from .examples import Example, cloud
from .goals import Goal
from .tokens import Unreadable

MEAN_OF_A_PRODUCT = (
    "The mean of a product is not the product of the means, and the same goes for sums. "
    "Multiply at each point first."
)
SIGN = "A sign is wrong."
CHAIN_RULE = (
    "A factor is lost in the chain rule. Bring down the power, and multiply by the "
    "derivative of what is inside the bracket."
)
FACTOR = "A factor is missing from one term, or one term has a factor too many."
SQUARE_ROOT = "Look at the square root. Is one missing, or should it have been squared away?"
POWER = "The power of b² + 1 is wrong in one term."
SQUARE = "A square is left over. The derivative of u² is 2u times the derivative of u."
PRIME = "A prime is missing. In this step, x and y are measured from the centroid."
UPSIDE_DOWN = "The fraction is upside down."
# Each pattern is replaced in the text of the line.
TYPING = {
    "Put brackets around the whole denominator.": (r"/([^/=]*)$", r"/(\1)"),
    "Type the covariance as xy, with no space.": (r"x'?[ *]+y'?|y'?[ *]*x'?", " xy "),
    "Write an angle in degrees with its sign, as in 90°, or use pi.": (r"\b90\b", "90°"),
}
MOST_PLACES = 20  # A repair is tried in so many places, to keep the answer quick.

Repairs = Iterator[tuple[str, list[Chain]]]


def by_repair(claim: Claim, goal: Goal, examples: list[list[Example]]) -> str | None:
    any_line = cloud(0, 5)
    for words, repaired in _Line(claim, goal).repairs():
        # A repair that makes a line true for any unknown has only emptied it.
        is_empty = goal.unknown is not None and holds(repaired, any_line)
        if is_true(repaired, examples) and not is_empty:
            return words
    return None


class _Line:
    """A wrong line, and the ways to change it."""

    def __init__(self, claim: Claim, goal: Goal) -> None:
        self.claim, self.goal = claim, goal
        self.sides = [side for chain in claim.chains for side in chain]
        if goal.is_derivative:
            self.sides = [side for side in self.sides if side != equation(goal.name)]
        self.parts = [part for side in self.sides for part in sympy.preorder_traversal(side)]
        self.sums = [part for part in self.parts if part.is_Add][:MOST_PLACES]

    def repairs(self) -> Repairs:
        """Yield a kind of mistake with each line that would be right if that had been made."""
        yield from self._means()
        yield from self._signs()
        yield from self._typing()
        yield from self._squares_and_roots()
        yield from self._factors()

    def _means(self) -> Repairs:
        merges = {part: _merged(part) for part in self.parts if _merged(part) != part}
        if merges:
            yield MEAN_OF_A_PRODUCT, self._replaced(merges)
        for part, new in merges.items():
            yield MEAN_OF_A_PRODUCT, self._replaced({part: new})

    def _signs(self) -> Repairs:
        text = self.claim.text
        for sign in list(re.finditer("[-+]", text))[:MOST_PLACES]:
            other = "+" if sign[0] == "-" else "-"
            yield from self._retyped(SIGN, text[: sign.start()] + other + text[sign.end() :])
        yield from self._one_term_times(SIGN, -1)
        for whole in self.sums:  # Perhaps a minus before a bracket reached only its first term.
            for term in whole.args:
                yield SIGN, self._replaced({whole: 2 * term - whole})

    def _typing(self) -> Repairs:
        yield PRIME, self._replaced({s.x: s.xp, s.y: s.yp, s.y0: s.y0p})
        for words, (pattern, replacement) in TYPING.items():
            yield from self._retyped(words, re.sub(pattern, replacement, self.claim.text))
        yield UPSIDE_DOWN, self._replaced({self.sides[-1]: 1 / self.sides[-1]})

    def _squares_and_roots(self) -> Repairs:
        for power in (part for part in self.parts if part.is_Pow):
            if not power.exp.is_Integer:
                yield SQUARE_ROOT, self._replaced({power: power**2})
            if power.exp == 2 and power.base.is_Add and self.goal.is_derivative:
                yield SQUARE, self._replaced({power: power.base})
        for whole in self.sums:
            yield SQUARE_ROOT, self._replaced({whole: sympy.sqrt(whole)})
        length = sympy.sqrt(s.b**2 + 1)
        yield from self._one_term_times(SQUARE_ROOT, length)
        yield from self._one_term_times(SQUARE_ROOT, 1 / length)

    def _factors(self) -> Repairs:
        of_the_chain_rule = [2, -2, s.b, 2 * s.b, s.xp, s.x, -s.x, sympy.Rational(1, 2)]
        for factor in [*of_the_chain_rule, 1 / s.sigma**2, 1 / s.sigma, s.N]:
            is_lost_there = self.goal.is_derivative and factor in of_the_chain_rule
            words = CHAIN_RULE if is_lost_there else FACTOR
            yield from self._one_term_times(words, factor)
            for total in (part for part in self.parts if isinstance(part, s.OverPoints)):
                yield words, self._replaced({total: total.func(factor * total.args[0])})
        yield from self._one_term_times(POWER, s.b**2 + 1)
        yield from self._one_term_times(POWER, 1 / (s.b**2 + 1))

    def _one_term_times(self, words: str, factor: Expression) -> Repairs:
        for side in self.sides:
            yield words, self._replaced({side: factor * side})
        for whole in self.sums:
            for term in whole.args:
                yield words, self._replaced({whole: whole - term + factor * term})

    def _retyped(self, words: str, text: str) -> Repairs:
        with contextlib.suppress(Unreadable):
            yield words, read_claim(text, self.goal).chains

    def _replaced(self, changes: dict[Expression, Expression]) -> list[Chain]:
        return [
            [side.xreplace(changes) if side in self.sides else side for side in chain]
            for chain in self.claim.chains
        ]


def _merged(part: Expression) -> Expression:
    """Turn a product of means into the mean of a product, and a square of one likewise."""
    if part.is_Pow and isinstance(part.base, s.OverPoints) and abs(part.exp) == 2:
        return part.base.func(part.base.args[0] ** 2) ** (part.exp / 2)
    means = [factor for factor in sympy.Mul.make_args(part) if isinstance(factor, s.OverPoints)]
    if len(means) != 2:
        return part
    rest = [_merged(factor) for factor in part.args if factor not in means]
    return sympy.Mul(*rest) * means[0].func(means[0].args[0] * means[1].args[0])
