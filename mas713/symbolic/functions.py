"""Functions that SymPy lacks, and the way from an expression to NumPy code."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import sympy
from scipy import special


def _function(
    name: str, numerical: Callable[..., Any], *slopes: Callable[..., Any]
) -> Any:
    members = {
        "_imp_": staticmethod(numerical),
        "fdiff": lambda self, argindex=1: sympy.S(slopes[argindex - 1](*self.args)),
    }
    return type(sympy.Function)(name, (sympy.Function,), members)


# These keep their digits where log(1 + u), log(eᵘ + eᵛ) and log|1 − eᵘ| would not.
Log1p = _function("Log1p", np.log1p, lambda u: 1 / (1 + u))
Logistic: Any = _function(
    "Logistic", lambda u: 1 / (1 + np.exp(-u)), lambda u: Logistic(u) * Logistic(-u)
)
LogAddExp = _function(
    "LogAddExp",
    lambda u, v: np.maximum(u, v) + np.log1p(np.exp(-abs(u - v))),
    lambda u, v: Logistic(u - v),
    lambda u, v: Logistic(v - u),
)
Odds: Any = _function(
    "Odds", lambda u: 1 / np.expm1(-u), lambda u: Odds(u) * (1 + Odds(u))
)
Log1mExp = _function(
    "Log1mExp",
    lambda u: np.maximum(u, 0) + np.log(-np.expm1(-abs(u))),
    lambda u: -Odds(u),
)


def _log_normal_mass(low: Any, high: Any) -> Any:
    """By symmetry, work in the lower tail, where Φ keeps its digits."""
    less, more = map(special.log_ndtr, (np.minimum(low, -high), np.minimum(high, -low)))
    return more + np.log(-np.expm1(less - more))


# log(erf v − erf u), which is −∞ in floats once both are far out in one tail.
LogErfGap: Any = _function(
    "LogErfGap",
    lambda u, v: np.log(2) + _log_normal_mass(u * 2**0.5, v * 2**0.5),
    lambda u, v: -sympy.exp(-(u**2) - LogErfGap(u, v)) * 2 / sympy.sqrt(sympy.pi),
    lambda u, v: sympy.exp(-(v**2) - LogErfGap(u, v)) * 2 / sympy.sqrt(sympy.pi),
)

LogBessel: Any = _function(
    "LogBessel",
    lambda v, u: np.log(special.ive(v, u)) + abs(u),
    lambda v, u: sympy.nan,
    lambda v, u: sympy.exp(LogBessel(v + 1, u) - LogBessel(v, u)) + v / u,
)

# These have the derivative that holds away from their corners and jumps.
Sign = _function("Sign", np.sign, lambda u: 0)
Modulus = _function("Modulus", np.abs, Sign)
PIECEWISE = {
    sympy.Abs: Modulus,
    sympy.sign: Sign,
    sympy.floor: _function("Floor", np.floor, lambda u: 0),
    sympy.ceiling: _function("Ceiling", np.ceil, lambda u: 0),
}


class Is(sympy.Function):
    """1 if its two arguments are equal, and 0 if not."""

    is_integer = is_nonnegative = True
    _imp_ = staticmethod(lambda a, b: np.equal(a, b) * 1.0)

    @classmethod
    def eval(cls, a: sympy.Expr, b: sympy.Expr) -> sympy.Expr | None:
        return sympy.S(int(a == b)) if a.is_number and b.is_number else None

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        return r"\mathrm{{I}}\{{{} = {}\}}".format(*map(printer._print, self.args))


def slope(expression: sympy.Expr, symbol: sympy.Symbol) -> sympy.Expr:
    """The derivative, away from any corners."""
    return expression.diff(symbol).replace(sympy.DiracDelta, lambda *_: sympy.S.Zero)


def _polygamma(order: int, value: Any) -> Any:
    """SciPy's own works out both branches."""
    if order == 0:
        return special.psi(value)
    return (
        (-1) ** (order + 1) * special.gamma(order + 1) * special.zeta(order + 1, value)
    )


def _rounded(expression: sympy.Expr) -> sympy.Expr:
    """NumPy has no type for a whole number as large as 21!."""
    if not any(max(abs(r.p), r.q) >> 62 for r in expression.atoms(sympy.Rational)):
        return expression
    if expression.is_number:
        return expression.evalf(20)
    return expression.func(*map(_rounded, expression.args))


def numerical(symbols: Sequence[sympy.Symbol], expression: Any) -> Callable[..., Any]:
    """A NumPy function for an expression, or for a list of them."""
    # Plain names, since a parameter may be called `lambda` or `gamma`.
    plain = {s: sympy.Symbol(f"_{i}", real=True) for i, s in enumerate(symbols)}
    if isinstance(expression, list):
        renamed: Any = [_rounded(sympy.S(each).xreplace(plain)) for each in expression]
    else:
        renamed = _rounded(expression.xreplace(plain))
    own = {"polygamma": _polygamma, "binomial": special.binom}
    return sympy.lambdify(
        list(plain.values()),
        renamed,
        [own, "scipy", "numpy"],
        cse=renamed != [],
        docstring_limit=0,
    )
