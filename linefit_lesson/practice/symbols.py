"""The lesson's symbols, for SymPy. In these names, p stands for a prime."""

from typing import Any

import sympy

from .. import algebra
from ..algebra import Expression

x, y, xp, yp, xpp, ypp = algebra.readings("x y x' y' x'' y''")
b, y0, y0p, theta, sigma, N = sympy.symbols("b y_0 y'_0 theta sigma N", real=True)
d, r, alpha = algebra.readings("d r alpha")
D, chi2 = sympy.symbols("D chi^2", real=True)


class OverPoints(sympy.Function):  # type: ignore[misc]
    """A mean or a sum. It stays whole until `doit`, so that we can still substitute in it."""

    def _eval_derivative(self, symbol: Expression) -> Expression:
        inside = self.args[0].diff(symbol)
        return self.func(inside) if inside != 0 else inside


class mean(OverPoints):
    """The mean over the points."""

    def doit(self, **_: Any) -> Expression:
        return algebra.mean(self.args[0].doit())

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        bar = rf"\overline{{{printer._print(self.args[0])}}}"
        return f"{bar}^{{{exp}}}" if exp else bar


class total(OverPoints):
    """The sum over the points."""

    def doit(self, **_: Any) -> Expression:
        return N * algebra.mean(self.args[0].doit())

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        whole = rf"\sum \left[{printer._print(self.args[0])}\right]"
        return rf"\left({whole}\right)^{{{exp}}}" if exp else whole


xx, xy, yy = mean(xp**2), mean(xp * yp), mean(yp**2)
