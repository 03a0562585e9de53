"""Name the likely mistake, by making each usual one and comparing the results."""

import math
from collections.abc import Callable, Iterator

from ..fitting.fits import best_slope
from ..fitting.moments import moments
from .cases import TOLERANCE, Answer, Case

Results = list[tuple[Case, Answer]]


def _same(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=TOLERANCE)


def _mistaken_slopes(case: Case) -> Iterator[tuple[str, list[float]]]:
    """Yield a sentence for each mistake, and the slopes that it can give on this case."""
    sx, sy = case.sigma_x, case.sigma_y
    b = case.right.slope
    m = moments(case.x, case.y)

    def roots(sigma_x: float, sigma_y: float) -> list[float]:
        """Return the best slope for these errors, and the worst."""
        slope = case.fit(sigma_x, sigma_y).slope
        return [slope, -((sigma_y / sigma_x) ** 2) / slope]

    yield "The errors are ignored: this is the orthogonal fit, for equal errors.", roots(1, 1)
    yield "This is ordinary least squares, which takes x as exact.", [case.fit(0, 1).slope]
    yield "This is ordinary least squares of x on y, with y exact.", [case.fit(1, 0).slope]
    # Dividing each by the other's error is the same as multiplying each by its own.
    yield (
        "The errors are the wrong way round, so their ratio is upside down.",
        [slope * scale for slope in roots(sy, sx) for scale in (1, sy / sx, (sy / sx) ** 2)],
    )
    yield "Variances stand where standard deviations should.", roots(sx**2, sy**2)
    yield "Standard deviations stand where variances should.", roots(sx**0.5, sy**0.5)
    yield "The ratio is upside down, and it is one of variances too.", roots(sy**2, sx**2)
    yield (
        "The ratio of the errors is wrong: upside down, and not squared.",
        roots(sy**0.5, sx**0.5),
    )
    yield "The slope is not scaled back to the original units.", [b * sx / sy, -sy / sx / b]
    yield "The slope is scaled back the wrong way round.", [b * (sx / sy) ** 2]
    yield "The slope is scaled back for only one of the variables.", [b * sx, b / sy]
    spreads = math.sqrt(m.yy / m.xx)
    yield "The data are scaled by their spread, not by their errors.", [spreads, -spreads]
    bessel = m.n / (m.n - 1)
    yield (
        "Some of your means divide by N and others by N − 1, as np.var and np.cov do.",
        [best_slope(m.xx, m.xy * factor, m.yy, sx, sy) for factor in (bessel, 1 / bessel)],
    )


def _error_ratio(case: Case) -> float:
    return case.sigma_y / case.sigma_x


def _is_other_root(case: Case, b: float) -> bool:
    """Tell whether a slope is the worst one, found before or after scaling."""
    right = case.right.slope
    squared = _error_ratio(case) ** 2
    other_roots = [-squared / right, -1 / right, -right, right / squared]
    return any(_same(b, root) for root in other_roots)


# A line is steep or shallow as it looks once the errors are made equal.
KINDS_OF_LINE: dict[str, Callable[[Case], bool]] = {
    "falling": lambda case: case.right.slope < 0,
    "rising": lambda case: case.right.slope > 0,
    "steep": lambda case: abs(case.right.slope) > _error_ratio(case),
    "shallow": lambda case: abs(case.right.slope) < _error_ratio(case),
}


def _kind_of_line(failing: list[Case], cases: list[Case]) -> str:
    """Return the word that describes the failing cases, and no others."""
    names = [case.name for case in failing]
    for kind, describes in KINDS_OF_LINE.items():
        if names == [case.name for case in cases if describes(case)]:
            return kind
    return "some"


def _wrong_root(wrong: Results, cases: list[Case]) -> str | None:
    if all(_same(b, _error_ratio(case) ** 2 / case.right.slope) for case, (_, b) in wrong):
        return "Changing the sign of c does not give the other root, which is −1/c: see 5.71."
    if not all(_is_other_root(case, b) for case, (_, b) in wrong):
        return None
    if len(wrong) == len(cases):
        return "The wrong root is taken every time: this is the worst line, not the best."
    kind = _kind_of_line([case for case, _ in wrong], cases)
    return f"The wrong root is taken for {kind} lines: look again at the sign rule, 5.71."


def _is_unscaled_intercept(case: Case, y0: float) -> bool:
    right = case.right
    sx, sy = case.sigma_x, case.sigma_y
    x_mean, y_mean = right.center
    intercepts = [right.intercept * scale for scale in (1 / sy, sx / sy, sy / sx, 1 / sx)]
    intercepts.append(y_mean - right.slope * sx / sy * x_mean)
    return any(_same(y0, intercept) for intercept in intercepts)


def _wrong_intercept(wrong: Results) -> str | None:
    if not all(_same(b, case.right.slope) for case, (_, b) in wrong):
        return None
    if all(_is_unscaled_intercept(case, y0) for case, (y0, _) in wrong):
        return "The slope is right, but the intercept is not scaled back to the original units."
    return (
        "The slope is right, but the intercept is not. Which point must the line pass through?"
    )


def _explanations(case: Case, b: float) -> list[str]:
    """Return the usual mistakes that would give this slope."""
    return [
        mistake
        for mistake, slopes in _mistaken_slopes(case)
        if any(_same(b, slope) for slope in slopes)
    ]


def _wrong_slope(results: Results) -> str | None:
    """Return the first usual mistake that explains every result."""
    first, *others = [_explanations(case, b) for case, (_, b) in results]
    for mistake in first:
        if all(mistake in explanations for explanations in others):
            return mistake
    return None


def diagnose(results: Results, used_minimizer: bool) -> str:
    """Return a sentence on what is likely wrong, or nothing if no usual mistake fits."""
    cases = [case for case, _ in results]
    wrong = [(case, answer) for case, answer in results if not case.accepts(*answer)]
    if len({answer for _, answer in results}) == 1 and not used_minimizer:
        return "It returns the same numbers whatever the data. They must be computed."
    if all(case.accepts(b, y0) for case, (y0, b) in results):
        return "The two results are swapped: return (y0, b), with the intercept first."
    if all(_same(y0, case.fit(0, 1).slope) for case, (y0, _) in results):
        return "This is y on x, which takes x as exact, and in the other order: return (y0, b)."

    mistake = _wrong_slope(results) or _wrong_root(wrong, cases) or _wrong_intercept(wrong)
    if mistake:
        return mistake
    if any(abs(b) > 100 * abs(case.right.slope) for case, (_, b) in wrong):
        return "The slope is huge. A minimizer may have run away: start it near the answer."
    if all(case.accepts(*answer, tolerance=0.03) for case, answer in wrong):
        return (
            "Close, but not close enough: a minimizer stopped early, or a number was rounded."
        )
    if used_minimizer:
        return "A minimizer may have stopped early. If it converged, check what it minimizes."
    return ""
