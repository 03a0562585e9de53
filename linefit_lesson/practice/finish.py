"""Tell whether a true line is the one that a step asks for. 0 = 0 is true too."""

import numpy as np
import sympy

from ..algebra import Expression, Reading
from . import symbols as s
from .claims import Claim, holds
from .equations import equation, sides
from .examples import Example, changed, off_center, value
from .goals import Goal, with_slope

# These stand for whole formulas, so they cannot be part of an answer.
SHORTHAND = s.d, s.chi2, s.D, s.xpp, s.ypp, s.r, s.alpha
AS_TYPED = {s.y0: "y0", s.y0p: "y0'", s.chi2: "chi2"}


def is_the_step_before(claim: Claim, goal: Goal) -> bool:
    if not goal.before:
        return False
    formulas = [side.value for side in claim.typed[0] if side.value != 0]
    return bool(formulas) and formulas[-1] == equation(goal.before)


def what_is_left(claim: Claim, goal: Goal, examples: list[list[Example]]) -> str | None:
    """Say what a true last line still lacks, or return None if the step is done."""
    solutions = [example for found in examples for example in found]
    if claim.typed[0][-1].has_a_derivative:
        return "the derivative is still to be worked out"
    if goal.unknown is None:
        formulas = claim.chains[0][-1:]
        answers = [[*formulas, equation(goal.name)]]
        if not all(holds(answers, example) for example in solutions):
            return "it is not what this step asks for"
    else:
        # In y0' = mean(y') - b mean(x') = 0, the answer is the first side and the last.
        answers = [[c[0], c[-1]] if c[0] == s.y0p else c[-2:] for c in claim.chains]
        if all(holds(answers, _off_the_solution(e, goal)) for e in solutions):
            return f"it holds for any {_name(goal.unknown)}, so it does not yet fix one"
        found = [_formulas(chain, goal) for chain in claim.chains]
        if not all(found):
            return f"it is not yet solved for {_left_side(goal)}"
        formulas = [formula for some in found for formula in some]

    typed = formulas[0] if goal.unknown is None else answers[0][0] - answers[0][1]
    example = solutions[0]
    if _keeps_the_zero_means(typed, example) and not holds(answers, off_center(example)):
        return "only because the means of x′ and y′ are zero. Check each sign and factor"
    for symbol in (*SHORTHAND, *goal.gone):
        if any(formula.has(symbol) for formula in formulas):
            return f"it still has {_name(symbol)} in it"
    if goal.multiplied_out and any(map(_has_brackets_to_clear, formulas)):
        return "it still has brackets with x or y in them. Multiply out, and split each sum"
    if sum(side.size for side in claim.typed[0][-2:]) > goal.most_names:
        return "it can be made simpler: multiply out, and see what cancels"
    return None


def _keeps_the_zero_means(formula: Expression, example: Example) -> bool:
    """Tell whether the mean of x′ or y′ stands beside y0′. Then their signs would matter."""
    shifted = off_center(example)
    mirrored = shifted | {s.xp: -shifted[s.xp], s.yp: -shifted[s.yp]}
    matters = not np.allclose(value(formula, shifted), value(formula, mirrored))
    return bool(formula.has(s.y0p) and matters)


def _off_the_solution(example: Example, goal: Goal) -> Example:
    wrong = example[goal.unknown] + 0.3
    return (
        with_slope(example, wrong)
        if goal.unknown == s.b
        else changed(example, goal.unknown, wrong)
    )


def _formulas(chain: list[Expression], goal: Goal) -> list[Expression]:
    """Return the sides that are the answer, or none if it is not solved as it should be."""
    if goal.left is None:
        return chain[-2:]
    if goal.left not in chain:
        return []
    others = [side for side in chain if side != goal.left]
    return [] if not others or others[-1].has(goal.left) else others[-1:]


def _has_brackets_to_clear(formula: Expression) -> bool:
    """Find a sum under a bar, or two brackets of readings that are multiplied together."""
    for part in sympy.preorder_traversal(formula):
        if isinstance(part, s.OverPoints) and part.args[0].has(sympy.Add):
            return True
        if part.is_Mul and sum(map(_is_a_sum_of_readings, part.args)) > 1:
            return True
    return False


def _is_a_sum_of_readings(part: Expression) -> bool:
    return bool(part.is_Add and part.atoms(Reading) and not part.has(s.OverPoints))


def _name(symbol: Expression) -> str:
    return AS_TYPED.get(symbol, str(symbol))


def _left_side(goal: Goal) -> str:
    left = sides(goal.name)[0].value
    return "tan 2θ" if left.has(s.theta) else _name(left)
