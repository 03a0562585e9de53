"""Read a line of algebra as a student types it. A space multiplies, and ^ is a power."""

from typing import NamedTuple

import sympy

from ..algebra import Expression
from . import symbols
from .tokens import FUNCTIONS, NAMES, Unreadable, in_one_spelling, tokens

CLOSING = {"(": ")", "[": "]", "{": "}"}
TRIGONOMETRY = {
    "sin": sympy.sin,
    "cos": sympy.cos,
    "tan": sympy.tan,
    "cot": sympy.cot,
    "arctan": sympy.atan,
}
DEEPEST, LARGEST_POWER, LARGEST_NUMBER = 12, 9, 10**30


class Side(NamedTuple):
    """Some algebra: its meaning, how it looks as it was typed, and how many names it has."""

    value: Expression
    latex: str
    size: int = 0
    inside: str = ""  # If it is in brackets, this is how it looks without them.

    @property
    def bare(self) -> str:
        return self.inside or self.latex

    @property
    def has_a_derivative(self) -> bool:
        return r"\partial" in self.latex


def read(line: str) -> list[Side]:
    """Return what stands between a line's equals signs.

    Examples
    --------
    >>> [side.latex for side in read("tan 2θ = 2xy/(xx − yy)")][0]
    '\\\\tan 2\\\\,\\\\theta'
    """
    words = tokens(in_one_spelling(line))
    _require_paired_brackets(words)
    return _Reader(words).sides()


def _require_paired_brackets(words: list[str]) -> None:
    waiting = []
    for word in words:
        if word in CLOSING:
            waiting.append(CLOSING[word])
        elif word in CLOSING.values() and (not waiting or waiting.pop() != word):
            raise Unreadable(f"The closing bracket {word} has no opening bracket.")
        if len(waiting) > DEEPEST:
            raise Unreadable("There are too many brackets within brackets.")
    if waiting:
        raise Unreadable("A bracket is opened and never closed.")


class _Reader:
    """Each method reads one level: sides hold sums, which hold products, which hold powers."""

    def __init__(self, words: list[str]) -> None:
        self._words = [*words, ""]
        self._over_the_points = False

    @property
    def _next(self) -> str:
        return self._words[0]

    def _take(self) -> str:
        return self._words.pop(0)

    def sides(self) -> list[Side]:
        sides = [self._sum()]
        while self._next == "=":
            self._take()
            sides.append(self._sum())
        if self._next:
            raise Unreadable(f"I did not expect “{self._next}” there.")
        return sides

    def _sum(self) -> Side:
        whole = self._product()
        while self._next in ("+", "-"):
            sign = self._take()
            term = self._product()
            value = whole.value + term.value if sign == "+" else whole.value - term.value
            whole = Side(value, f"{whole.latex} {sign} {term.latex}", whole.size + term.size)
        return whole

    def _product(self) -> Side:
        if self._next == "+":
            self._take()
        if self._next == "-":
            self._take()
            return _negative(self._product())
        whole = self._power()
        while self._next not in ("", "+", "-", "=", "^", "°", *CLOSING.values()):
            sign = self._take() if self._next in ("*", "/") else ""
            factor = self._signed_power()
            size = whole.size + factor.size
            if sign == "/":
                fraction = rf"\frac{{{whole.bare}}}{{{factor.bare}}}"
                whole = Side(whole.value / factor.value, fraction, size)
            else:
                gap = r" \cdot " if factor.latex[0] in "-.0123456789" else r"\,"
                whole = Side(whole.value * factor.value, whole.latex + gap + factor.latex, size)
        return whole

    def _signed_power(self) -> Side:
        if self._next == "-":
            self._take()
            return _negative(self._power())
        return self._power()

    def _power(self) -> Side:
        base = self._atom()
        if self._next == "°":
            self._take()
            return Side(base.value * sympy.pi / 180, rf"{base.latex}^\circ")
        if self._next != "^":
            return base
        exponent = self._exponent()
        value = base.value**exponent.value
        if any(max(abs(n.p), n.q) > LARGEST_NUMBER for n in value.atoms(sympy.Rational)):
            raise Unreadable("A number in it is too large.")
        return Side(value, f"{{{base.latex}}}^{{{exponent.bare}}}", base.size)

    def _exponent(self) -> Side:
        self._take()
        is_negative = self._next == "-"
        if is_negative:
            self._take()
        exponent = self._atom()
        if not exponent.value.is_Rational or abs(exponent.value) > LARGEST_POWER:
            raise Unreadable("A power must be a small number, as in b^2.")
        return _negative(exponent) if is_negative else exponent

    def _atom(self) -> Side:
        word = self._take()
        if word in CLOSING:
            inside = self._sum()
            if self._take() != CLOSING[word]:
                raise Unreadable("An equals sign or a power is out of place in a bracket.")
            return Side(
                inside.value, rf"\left({inside.latex}\right)", inside.size, inside.latex
            )
        if word in FUNCTIONS:
            return self._function(word)
        if word == "∂":
            return self._derivative()
        if word in ("xx", "xy", "yy") and self._over_the_points:
            # Under a bar, xy can only be meant as x times y.
            return Side(NAMES[word[0]][0] * NAMES[word[1]][0], rf"{word[0]}\,{word[1]}", 2)
        if word in NAMES:
            return Side(*NAMES[word], 1)
        if word == "pi":
            return Side(sympy.pi, r"\pi")
        if word[-1:].isdigit():
            return Side(sympy.Rational(word), word)
        where = f"before “{word}”" if word else "at the end of the line"
        raise Unreadable(f"Something is missing {where}.")

    def _derivative(self) -> Side:
        """Read d/db and the product after it."""
        name = self._take()
        if name not in ("b", "y0", "y0'"):
            raise Unreadable("Write a derivative as in d/db (b^2 + 1).")
        symbol, letter = NAMES[name]
        inside = self._product()
        latex = rf"\frac{{\partial}}{{\partial {letter}}}\,{inside.latex}"
        return Side(inside.value.diff(symbol), latex, inside.size)

    def _function(self, name: str) -> Side:
        if name in TRIGONOMETRY:
            return self._trigonometry(name)
        if self._next not in CLOSING:
            raise Unreadable(f"Put brackets after {name}, as in {name}(b x).")
        if name == "sqrt":
            inside = self._atom()
            return Side(sympy.sqrt(inside.value), rf"\sqrt{{{inside.bare}}}", inside.size)

        was_over_the_points, self._over_the_points = self._over_the_points, True
        inside = self._atom()
        self._over_the_points = was_over_the_points
        if name == "mean":
            return Side(symbols.mean(inside.value), rf"\overline{{{inside.bare}}}", 1)
        return Side(symbols.total(inside.value), rf"\sum\left[{inside.bare}\right]", 1)

    def _trigonometry(self, name: str) -> Side:
        """Read sin(2 theta), and also sin 2 theta and sin^2 theta, as books print them."""
        exponent = self._exponent() if self._next == "^" else None
        if self._next in FUNCTIONS:
            raise Unreadable(f"Put brackets after {name}, as in {name}(theta).")
        angle = self._atom()
        if not angle.inside and angle.value.is_Rational and self._next in NAMES:
            letter = self._atom()
            angle = Side(angle.value * letter.value, rf"{angle.latex}\,{letter.latex}", 1)
        value = TRIGONOMETRY[name](angle.value)
        if exponent is None:
            return Side(value, rf"\{name} {angle.latex}", angle.size)
        latex = rf"\{name}^{{{exponent.bare}}} {angle.latex}"
        return Side(value**exponent.value, latex, angle.size)


def _negative(side: Side) -> Side:
    return Side(-side.value, f"-{side.latex}", side.size)
