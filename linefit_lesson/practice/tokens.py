"""Split a typed line into numbers, names and signs, however each is spelled."""

import re

from . import symbols as s

# Each name has its meaning, and how it is typeset.
NAMES = {
    "b": (s.b, "b"),
    "x": (s.x, "x"),
    "y": (s.y, "y"),
    "x'": (s.xp, "x'"),
    "y'": (s.yp, "y'"),
    "x''": (s.xpp, "x''"),
    "y''": (s.ypp, "y''"),
    "y0": (s.y0, "y_0"),
    "y0'": (s.y0p, "y_0'"),
    "xx": (s.xx, r"\overline{x'^2}"),
    "xy": (s.xy, r"\overline{x'y'}"),
    "yy": (s.yy, r"\overline{y'^2}"),
    "xbar": (s.mean(s.x), r"\overline{x}"),
    "ybar": (s.mean(s.y), r"\overline{y}"),
    "theta": (s.theta, r"\theta"),
    "sigma": (s.sigma, r"\sigma"),
    "chi2": (s.chi2, r"\chi^2"),
    "N": (s.N, "N"),
    "D": (s.D, "D"),
    "d": (s.d, "d"),
    "r": (s.r, "r"),
    "alpha": (s.alpha, r"\alpha"),
}
FUNCTIONS = ["sin", "cos", "tan", "cot", "arctan", "sqrt", "sum", "mean"]
# These patterns are replaced in turn, to leave one spelling of each thing.
SPELLINGS = {
    r"np\.|sympy\.|math\.|_?ᵢ|_i(?![a-z])|(?<=[xy])i(?![a-z])": "",
    "[′’‘`´]": "'",
    '[″”“"]': "''",
    "[−–—]": "-",
    "[×·⋅∗]": "*",
    "÷": "/",
    r"\+/?-": "±",
    r"\*\*": "^",
    "==": "=",
    "²": "^2 ",
    "³": "^3 ",
    "⁴": "^4 ",
    "½": "(1/2)",
    r"y'?(_0|₀)'|y'(_?0|₀)|y0p": "y0'",
    "y(_0|₀)": "y0",
    "([xy])pp": r"\1''",
    "([xy])p": r"\1'",
    "x[\u0304\u0305]": " xbar ",
    "y[\u0304\u0305]|ȳ": " ybar ",
    r"(chi|χ)\^?2": "chi2",
    r"(chi2|D) *\((y0'?, *b|b, *y0'?)\)": r"\1",
    "b_?[12₁₂] *=": "b =",
    r"[d∂] */ *[d∂] *(?=b|y0)": " ∂",
    "α": " alpha ",
    "[θϑ]": " theta ",
    "σ": " sigma ",
    "π": " pi ",
    "√": " sqrt ",
    "[Σ∑]": " sum ",
    r"\batan": "arctan",
    r"\bn\b": "N",
    "S(xx|xy|yy)": r"\1",
}
WORDS = sorted([*NAMES, *FUNCTIONS, "pi"], key=len, reverse=True)
TOKEN = re.compile(
    rf"\s*({'|'.join(WORDS)}|\d{{1,9}}(?:\.\d{{1,9}})?|\.\d{{1,9}}|[-+*/^=°∂()\[\]{{}}])"
)
# In a Python string, the \f of \frac and the \t of \theta turn into other characters.
LATEX = re.compile(r"[\\$\a\b\f\v]|\t(heta|an|imes|ext|frac)|\right")


class Unreadable(ValueError):
    """A line that we cannot read. The message tells the student why."""


def in_one_spelling(line: str) -> str:
    for pattern, replacement in SPELLINGS.items():
        line = re.sub(pattern, replacement, line)
    return line


def tokens(line: str) -> list[str]:
    """Split a line that is in one spelling. Names may be run together, as in bx."""
    line = line.strip()
    found = []
    position = 0
    while position < len(line):
        match = TOKEN.match(line, position)
        if not match:
            raise Unreadable(_unknown(line, position))
        found.append(match[1])
        position = match.end()
    return found


def _unknown(line: str, position: int) -> str:
    position += len(line[position:]) - len(line[position:].lstrip())
    if line[position] == "'":
        return "A prime can follow only x, y or y0. Put a space in a product, as in x y'."
    for word in re.finditer(r"\w+", line):
        if word.start() <= position < word.end():
            return (
                f"I do not know “{word[0][:20]}”. The letters here are b, y0, x, y, their "
                "primes, theta, sigma and N, with the means xx, xy and yy. "
                "Start a note with #."
            )
    return f"I cannot read the sign “{line[position]}”."
