"""Let SymPy check one step of a derivation."""

from dataclasses import dataclass
from typing import Any

import sympy

Expression = Any  # SymPy has no type annotations


class Reading(sympy.Symbol):  # type: ignore[misc]
    """A symbol, like x, that has a different value at each point."""


class Mean(sympy.Symbol):  # type: ignore[misc]
    """A mean over the points. It is named mean(…), and typeset with a bar."""


class StepError(AssertionError):
    """A step that does not hold."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # in a notebook, a tour of this file would only distract


def readings(names: str) -> Any:
    """Return symbols that differ from point to point, and that `mean` averages over."""
    return sympy.symbols(names, cls=Reading, real=True)


def mean(expression: Expression) -> Expression:
    """Average over the points: sums split, constants come out, and the rest gets a bar.

    Examples
    --------
    >>> x, y = readings("x y")
    >>> print(mean(3 * x * y + 1))
    3*mean(x y) + 1
    """
    expression = sympy.sympify(expression)
    varying = sorted(expression.atoms(Reading), key=str)
    if not varying:
        return expression
    total = sympy.S.Zero
    for powers, constant in sympy.Poly(expression, *varying).terms():
        product = sympy.prod(r**power for r, power in zip(varying, powers, strict=True))
        bar = Mean(f"mean({sympy.latex(product)})", real=True)
        total += constant * (bar if any(powers) else 1)
    return total


def left_over(computed: Expression, claimed: Expression) -> Expression:
    """Return the difference of two expressions, simplified: zero if they are equal."""
    difference = sympy.factor(sympy.expand_trig(sympy.sympify(computed - claimed)))
    return difference and sympy.simplify(difference)


@dataclass(frozen=True, repr=False)
class Step:
    """A step that has been checked."""

    claimed: Expression

    def __repr__(self) -> str:
        return "The step holds."

    def _repr_markdown_(self) -> str:
        means = sympy.sympify(self.claimed).atoms(Mean)
        bars = {m: rf"\overline{{{m.name.removeprefix('mean(')[:-1]}}}" for m in means}
        # Without a space, the bars of two means would run together and look like one.
        latex = sympy.latex(self.claimed, symbol_names=bars, mul_symbol=r"\;")
        return rf"✓ The step holds. Both sides equal $\displaystyle {latex}$"


def check_step(computed: Expression, claimed: Expression) -> Step:
    """Show that what SymPy computed equals what the text claims, or fail with what is left.

    Examples
    --------
    >>> b = sympy.symbols("b")
    >>> check_step((b**2).diff(b), 2 * b)
    The step holds.
    >>> check_step((b**2).diff(b), b)
    Traceback (most recent call last):
    linefit_lesson.algebra.StepError: The step does not hold. Left over: b
    """
    rest = left_over(sympy.sympify(computed).doit(), sympy.sympify(claimed).doit())
    if rest != 0:
        raise StepError(f"The step does not hold. Left over: {rest}")
    return Step(claimed)
