"""`check_equation`, on answers as students type them. None is copied from the package."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linefit_lesson.practice import check_equation
from linefit_lesson.practice.equations import EQUATIONS
from linefit_lesson.practice.goals import GOALS

RIGHT = {
    "21.52": ["D = Σ((y_i − y0 − b x_i)²)"],
    "dD/dy0": ["2 sum(y0 + bx - y)", "dD/dy0 = -2N (ybar - b xbar - y0) = 0"],
    "dD/db": [
        "sum(2 (y - b x - y0) (-x))",
        "-2 (sum(xy) - b sum(x^2) - y0 sum(x))",
        "dD/db = d/db sum((y - b x - y0)^2)\n-2 sum(x(y-bx-y0)) = 0\nsum(x(y-bx-y0)) = 0",
    ],
    "least-squares intercept": ["sum(y) - b sum(x) - N y0 = 0\ny0 = (sum(y) - b sum(x))/N"],
    "least-squares slope": [
        "mean(x' y') / mean(x'^2)",
        "mean(xy) - b mean(x^2) - (ȳ - b x̄) x̄ = 0\nb = (mean(xy) - x̄ ȳ)/(mean(x²) - x̄²)",
    ],
    "5.58": [
        "d = x b/sqrt(b^2+1) - (y - y0)/sqrt(b^2+1)\n  = (b*x + y_0 - y) / np.sqrt(1 + b**2)",
        "(bx−y+y₀)/√(b²+1)",
        "(xi b - yi + y0) (b^2 + 1)^(-1/2)",
    ],
    "5.59": [
        "χ² = sum(d²/σ²)\nχ² = 1/(σ² (b²+1)) Σ[(y - y0 - bx)^2]",
        "chi2(y0, b) = sum((xb-y+y0)^2/(b^2+1))/sigma^2",
    ],
    "5.60": [
        "x b - y + y0 = x' b - y' + y0'\nchi^2 = sum((xp*b - yp + y0p)**2)/(sigma**2*(1+b**2))",
        "N (b^2 xx - 2 b xy + yy + y0′^2) / (σ^2 (b^2 + 1))",
    ],
    "5.61": ["∂χ²/∂y0' = 2/σ^2 sum((x'b - y' + y0')/(b^2+1)) = 0", "2 N y0'/sigma^2/(b^2+1)"],
    "5.62": [
        "b mean(x') - mean(y') + y0' = 0\nso y0' = 0",
        "N y0' = sum(y') - b sum(x')",
        "y0' = mean(y') - b mean(x') = 0",
    ],
    "5.63": [
        "chi2 = sum((x' b - y')^2/(b^2+1))/sigma^2\n"
        "sum((2 (x'b - y') x' (b^2+1) - 2b (x'b - y')^2) / (b^2+1)^2) / sigma^2",
        "d/db (x'b-y')^2 = 2(x'b-y')x'\n∂/∂b 1/(b²+1) = -2b/(b²+1)²\n"
        "d/db chi2 = 2N/σ² ((b xx - xy)/(b²+1) - b (b² xx - 2b xy + yy)/(b²+1)²)",
    ],
    "5.64": [
        "sum((b^2+1)(x'b - y')x' - b(x'b - y')^2) = 0\n"
        "(1 + b^2)(b mean(x'^2) - mean(x'y')) = b (b^2 mean(x'^2) - 2b mean(x'y') + mean(y'^2))"
    ],
    "5.65": [
        "xy b^2 + (xx - yy) b - xy = 0",
        "b^3 xx - b^2 xy + b xx - xy - b^3 xx + 2 b^2 xy - b yy = 0  # expand\n"
        "b xx - b yy + b^2 xy = xy.",
        "b/(1 - b²) = xy/(xx − yy)",
        "b (sum(x'^2) - sum(y'^2)) + (b^2 - 1) sum(x' y')",
    ],
    "best root": [
        "b = 2xy / (xx - yy + sqrt((xx - yy)^2 + 4xy^2))",
        "b = (yy-xx±sqrt((yy-xx)^2+4xy^2))/(2xy)\nb = (yy-xx+sqrt((yy-xx)^2+4xy^2))/(2xy)",
    ],
    "5.66": [
        "x″ = y′ sin θ + x′ cos θ",
        "xpp = xp*cos(theta) + yp*sin(theta)",
        "x'' = r cos(α - θ)\n= x' cos θ + y' sin θ",
    ],
    "5.67": ["y'cosθ - x'sinθ"],
    "5.68": [
        "x''y'' = (x'cos θ + y' sin θ)(y' cos θ - x' sin θ)\n"
        "= (y'^2 - x'^2) sin(θ) cos(θ) + x'y' (cos(θ)^2 - sin(θ)^2)",
        "x'y'cos²θ − x'²sinθcosθ + y'²sinθcosθ − x'y'sin²θ",
    ],
    "5.69": [
        "mean(x''y'') = ½ (yy - xx) sin 2θ + xy cos 2θ = 0",
        "2xy cos(2θ) = (xx-yy) sin(2θ)",
    ],
    "5.70": ["sin 2θ / cos 2θ = xy / ((xx - yy)/2)\ntan(2*theta) = -2xy/(yy - xx)"],
    "5.71": [
        "b = -cot θ, b = sin θ/cos θ",
        "tan(theta) or tan(theta + 90°)",
        "b1 = tan θ and b2 = -1/tan θ",
    ],
    "5.72": ["tan 2θ = 2(mean(xy) − x̄ȳ)/[mean(x²) − x̄² − mean(y²) + ȳ²]"],
    "5.73": ["y0 + mean(x) b - mean(y) = 0\ny0 = ybar - b*xbar", "mean(y - b x) = y0"],
}
WRONG = [
    ("dD/db", "-2 sum(y - b x - y0)", "chain rule"),
    ("dD/db", "2 sum(y - b x - y0)", "chain rule"),
    ("dD/db", "-sum(x (y - b x - y0))", "chain rule"),
    ("dD/db", "2 sum(x (y - b x - y0))", "A sign"),
    ("dD/db", "-2 x (y - b x - y0)", "sum( )"),
    ("dD/db", "-2 (sum(x) sum(y) - b sum(x^2) - y0 sum(x))", "product of the means"),
    ("least-squares slope", "b = mean(x') mean(y') / mean(x')^2", "product of the means"),
    ("5.58", "(y - x b - y0) / sqrt(b^2 + 1)", "A sign"),
    ("5.58", "(x b - y - y0) / sqrt(b^2 + 1)", "A sign"),
    ("5.58", "(x b - y + y0) / (b^2 + 1)", "square root"),
    ("5.58", "x b - y + y0", "square root"),
    ("5.58", "x b / sqrt(b^2 + 1) - (y - y0) / sqrt(b^2 - 1)", "misprint"),
    ("5.58", "(x b - y + y0)) / sqrt(b^2 + 1)", "no opening bracket"),
    ("5.59", "sum((x b - y + y0)^2 / sqrt(b^2 + 1)) / sigma^2", "square root"),
    ("5.59", "sum((x - y + y0)^2 / (b^2 + 1)) / sigma^2", "misprint"),
    ("5.59", "sum((x b - y + y0)^2 / (b^2 + 1))", "factor is missing"),
    ("5.59", "chi2 = sum(d^2) / sigma^2", "still has d"),
    ("5.60", "sum((x b - y + y0)^2) / (b^2 + 1) / sigma^2", "still has x"),
    ("5.61", "sum((x' b - y' + y0') / (b^2 + 1)) / sigma^2", "chain rule"),
    ("5.62", "y0' + mean(y') - b mean(x') = 0", "misprint"),
    ("5.62", "sum(x' b - y' + y0') = 0", "split each sum"),
    ("5.60", "sum((x' b - y' - y0')^2/(b^2+1))/sigma^2", "only because the means"),
    ("5.61", "2/sigma^2 sum((x' - y' + y0')/(b^2+1))", "only because the means"),
    ("5.61", "2/sigma^2 sum((x' b + y' + y0')/(b^2+1))", "only because the means"),
    ("5.62", "b mean(x') - mean(y') + N y0' = 0", "only because the means"),
    ("5.62", "y0' = mean(y') + b mean(x')", "only because the means"),
    ("dD/db", "d/db sum((y - b x - y0)^2)", "still to be worked out"),
    ("dD/db", "-2 sum(x (y - b x - y0)^2)", "A square is left over"),
    ("5.63", "d/db (x'b-y')^2 = 2(x'b-y')", "chain rule"),
    ("5.66", "x cos θ + y sin θ", "A prime is missing"),
    ("5.66", "r cos(α - θ)", "still has r"),
    ("5.70", "tan 2θ = (xx - yy) / (2 xy)", "upside down"),
    ("5.71", "b = tan θ or b = tan(θ + 90)", "90°"),
    ("best root", "(yy-xx+sqrt((yy-xx)^2+4xy^2))/2xy", "whole denominator"),
    ("5.63", "2/sigma^2 sum((x' b - y') x' / (b^2 + 1))", "product rule"),
    ("5.63", "2/σ² sum((x'b - y')/(b²+1) - (x'b - y')² b/(b²+1)²)", "chain rule"),
    ("5.63", "2/σ² sum((x'b - y')x'/(b²+1) - (x'b - y')²/(b²+1)²)", "chain rule"),
    ("5.63", "2/σ² sum((x'b - y')x'/(b²+1) + (x'b - y')² b/(b²+1)²)", "A sign"),
    ("5.63", "2/σ² sum((x'b - y')x'/(b²+1) - (x'b - y')² b/(b²+1))", "power of b² + 1"),
    ("5.64", "(b^2+1)(xx b - xy) - b (xx b^2 - xy b + yy) = 0", "factor is missing"),
    ("5.64", "(b^2+1)(xx b - xy) = 0", "product rule"),
    ("5.65", "b (xx - yy) + (b^2 - 1) mean(x') mean(y') = 0", "product of the means"),
    ("5.65", "b (xx - yy) + (b^2 + 1) xy = 0", "A sign"),
    ("5.65", "b (xx - yy) + (b^2 - 1) x y = 0", "with no space"),
    ("5.65", "b xx = 7 yy", "Compare how it was read"),
    ("5.65", "(xx b - xy)(1 + b²) = b (yy - 2 b xy + b² xx)", "simpler"),
    ("5.65", "y0' = 0", "holds for any b"),
    ("5.65", "b = 0", "The notes say"),
    ("best root", "(yy - xx - sqrt((yy - xx)^2 + 4 xy^2)) / (2 xy)", "wrong root"),
    ("best root", "(yy - xx ± sqrt((yy - xx)^2 + 4 xy^2)) / (2 xy)", "Only one of these"),
    ("best root", "(yy - xx + ((yy - xx)^2 + 4 xy^2)) / (2 xy)", "does not follow"),
    ("5.67", "x' sin θ + y' cos θ", "A sign"),
    ("5.68", "(x'cos θ + y' sin θ)(y' cos θ - x' sin θ)", "Multiply out"),
    ("5.69", "(yy - xx) sin 2θ + xy cos 2θ = 0", "factor is missing"),
    ("5.69", "mean(x'' y'') = 0", "still has x''"),
    ("5.70", "tan 2θ = 2 xy/xx - yy", "brackets"),
    ("5.70", "2xy cos 2θ = (xx - yy) sin 2θ", "not yet solved for tan 2θ"),
    ("5.70", "θ = arctan(2 xy/(xx - yy))/2", "only one of the two"),
    ("5.71", "b = tan θ", "wrong root"),
    ("5.71", "b = tan θ or b = 1/tan θ", "A sign"),
    ("5.72", "2 (mean(xy) - x̄ȳ) / ((mean(x²) - x̄²) (mean(y²) - ȳ²))", "misprint"),
    ("5.72", "tan 2θ = 2 xy / (xx - yy)", "5.70 again"),
    ("5.73", "y0 = mean(y) + b mean(x)", "A sign"),
]


def test_every_equation_has_a_goal_and_a_test():
    assert RIGHT.keys() == GOALS.keys() == EQUATIONS.keys() >= {f"5.{n}" for n in range(58, 74)}


@pytest.mark.parametrize(
    ("step", "typed"), [(step, t) for step in RIGHT for t in [*RIGHT[step], EQUATIONS[step]]]
)
def test_any_right_form_passes(step, typed):
    report = check_equation(step, typed)
    assert report.passed, report


@pytest.mark.parametrize(("step", "typed", "words"), WRONG)
def test_a_mistake_is_named(step, typed, words):
    report = check_equation(step, typed)
    assert not report.passed and words in str(report), report


@pytest.mark.parametrize("step", GOALS)
def test_no_earlier_step_passes_and_nor_does_an_empty_truth(step):
    earlier = list(EQUATIONS)[: list(EQUATIONS).index(step)][-4:]
    for typed in ["0 = 0", "0", "b = b", "chi2 = chi2", *(EQUATIONS[name] for name in earlier)]:
        assert not check_equation(step, typed).passed, typed


def test_the_first_wrong_line_is_marked_and_shown_as_it_was_read():
    working = """
    (b^2 + 1)(xx b - xy) - b (xx b^2 - 2 xy b + yy) = 0
    b^3 xx - b^2 xy + b xx - xy - b^3 xx - 2 b^2 xy - b yy = 0
    b (xx - yy) - (3 b^2 + 1) xy = 0
    """
    report = check_equation("5.65", working)
    assert str(report) == "Not yet. Line 2 does not follow. A sign is wrong."
    assert [line.mark for line in report.lines] == ["✓", "✗"]
    shown = check_equation(5.70, "2 xy/xx - yy")._repr_mimebundle_()["text/markdown"]
    assert r"\frac{2\,\overline{x'y'}}{\overline{x'^2}} - \overline{y'^2}" in shown


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (" \n ", "To do"),
        ("...", "To do"),
        ("b (xx - yy = 0", "never closed"),
        ("m (xx - yy) = 0", "I do not know “m”"),
        ("slope^2 = 1", "I do not know “slope”"),
        ("\frac{b}{2}", "LaTeX"),
        ("\tan 2\theta", "LaTeX"),
        (r"$\overline{x}$", "LaTeX"),
        ("use the chain rule", "Start a note with #"),
        ("mean(x, y)", "comma"),
        ("b +", "missing at the end"),
        ("b = = 1", "missing before"),
        ("mean x", "Put brackets after mean"),
        ("b^x", "small number"),
        ("b < 1", "cannot read the sign"),
        ("0,5 b", "with a point"),
        ("((((((9^9)^9)^9)^9)^9)^9)^9", "too large"),
        ("b +" * 200, "I can read up to"),
        (None, "between quotes"),
    ],
)
def test_what_cannot_be_read_gets_a_plain_sentence(typed, words):
    assert words in str(check_equation("5.65", typed))


PIECES = [
    *"bxyd'()[]+-*/^=,01 2²±°",
    "xx",
    "xy",
    "y0",
    "θ",
    "d/db",
    "∂",
    "sin",
    "sqrt",
    "mean(",
    "sum(",
    "\n",
]


@given(st.sampled_from(list(GOALS)), st.lists(st.sampled_from(PIECES), max_size=12))
def test_no_jumble_raises(step, pieces):
    report = check_equation(step, "".join(pieces))
    assert str(report).startswith(("Not yet.", "To do", "Passed."))


def test_what_was_typed_cannot_act_as_markup():
    shown = check_equation("5.65", "0 = 0\n<b")._repr_mimebundle_()["text/markdown"]
    assert "<" not in shown and "cannot read the sign" in shown
