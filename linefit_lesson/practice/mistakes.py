"""Name the mistake in a line, without giving the right one away.

Some mistakes are known by their result. `repairs.py` finds the others.
"""

import numpy as np

from ..algebra import Expression, Reading
from . import symbols as s
from .claims import Chain, Claim, holds, read_claim
from .equations import equation
from .examples import Example, changed, cloud, off_center, value
from .goals import Goal, both_roots
from .repairs import MEAN_OF_A_PRODUCT, by_repair

MISPRINT = "The notes have this misprint too."
WRONG_ROOT_OF_B = (
    f"One square root is wrong: B would not have a length of 1. Use Pythagoras. {MISPRINT}"
)
NO_SLOPE = (
    f"The slope is missing from the numerator, so a perfect fit would not score 0. {MISPRINT}"
)
PRODUCT_RULE = (
    "The product rule's second term is left out. The denominator contains b too, so it has "
    "a derivative. Without that term, you get ordinary least squares."
)
ZERO_SLOPE = (
    "The notes say that b = 0 if the covariance is zero. That is a special case, and even "
    "then it is the best line only if the cloud is wider than it is tall."
)
KNOWN = {
    "least-squares slope": {"mean(x') mean(y') / mean(x')^2": MEAN_OF_A_PRODUCT},
    "5.58": {
        "x b / sqrt(b^2 + 1) - (y - y0) / sqrt(b^2 - 1)": WRONG_ROOT_OF_B,
        "(x b - y + y0) / sqrt(b^2 - 1)": WRONG_ROOT_OF_B,
    },
    "5.59": {"sum((x - y + y0)^2 / (b^2 + 1)) / sigma^2": NO_SLOPE},
    "5.60": {"sum((x' - y' + y0')^2 / (b^2 + 1)) / sigma^2": NO_SLOPE},
    "5.62": {
        "y0' + mean(y') - b mean(x') = 0": "Both means have the wrong sign. That does no harm, "
        f"as both are zero, but it does not follow from 5.61. {MISPRINT}"
    },
    "5.63": {"2 / sigma^2 sum((x' b - y') x' / (b^2 + 1))": PRODUCT_RULE},
    "5.64": {"xx b - xy = 0": PRODUCT_RULE},
    "5.65": {"xx b - xy = 0": PRODUCT_RULE},
    "5.72": {
        "2 xy / (xx yy)": "The two variances are multiplied. Think of the units: a tangent has "
        f"none. {MISPRINT}"
    },
}


def known_mistake(chains: list[Chain], goal: Goal) -> str | None:
    """Return the words for a line that is one of the well-known wrong ones."""
    if chains == [[s.b, 0]] and goal.unknown == s.b and goal.name != "least-squares slope":
        return ZERO_SLOPE
    if goal.name not in KNOWN:
        return None
    clouds = [cloud(seed, 6) for seed in range(3)]
    if goal.unknown is None:
        clouds = [goal.solutions(example)[0] for example in clouds]
    else:  # A condition may be multiplied by any function of b or θ, so keep those the same.
        for symbol in s.b, s.theta:
            clouds = [changed(example, symbol, clouds[0][symbol]) for example in clouds]
    shifted = [off_center(example) for example in clouds]
    for text, words in KNOWN[goal.name].items():
        (wrong,) = read_claim(text, goal).chains
        # With the true primes, this misprint cannot be told from the right line.
        trials = [shifted] if goal.name == "5.62" else [clouds, shifted]
        if any(_is_multiple(chains[0], wrong, goal, examples) for examples in trials):
            return words
    return None


def _is_multiple(chain: Chain, wrong: Chain, goal: Goal, examples: list[Example]) -> bool:
    """Tell whether two lines differ only by a factor that does not depend on the points."""

    def formula(sides: Chain) -> Expression:
        return sides[-1] - sides[-2] if goal.unknown is not None else sides[-1]

    with np.errstate(all="ignore"):
        ratios = np.hstack(
            [value(formula(chain), e) / value(formula(wrong), e) for e in examples]
        )
    return bool(1e-9 < abs(ratios[0]) < np.inf and np.allclose(ratios, ratios[0], atol=0))


def diagnose(claim: Claim, goal: Goal, examples: list[list[Example]]) -> str:
    """Say what is likely wrong with a line that is not true."""
    chains = claim.chains
    return (
        _wrong_root(chains, goal, examples)
        or by_repair(claim, goal, examples)
        or _missing_sum(chains, goal)
        or "Compare how it was read with what you meant, above all the brackets. If that is "
        "right, take a smaller step, and write each on a line of its own."
    )


def _wrong_root(chains: list[Chain], goal: Goal, examples: list[list[Example]]) -> str | None:
    if goal.name == "best root":
        best, worst = zip(*(both_roots(solutions[0]) for solutions in examples), strict=True)
        if all(holds(chains, example) for example in best):
            return "Only one of these is the best line. Keep that one."
        if all(holds(chains, example) for example in worst):
            return "That is the wrong root: the worst line. The best has the sign of xy."
    is_partial = all(any(holds(chains, e) for e in solutions) for solutions in examples)
    if is_partial and len(chains) == 1 and len(examples[0]) > 1:
        words = "That is true for only one of the two solutions, and it may be the wrong root."
        both = "Give both on one line, joined by “or”."
        return f"{words} {both}" if goal.name == "5.71" else words
    return None


def _missing_sum(chains: list[Chain], goal: Goal) -> str | None:
    def varies(expression: Expression) -> bool:
        outside = expression.replace(lambda e: isinstance(e, s.OverPoints), lambda _: s.N)
        return bool(outside.atoms(Reading))

    if varies(chains[0][-1]) and not varies(equation(goal.name)):
        return "It has a different value at each point. Is a sum( ) or a mean( ) missing?"
    return None
