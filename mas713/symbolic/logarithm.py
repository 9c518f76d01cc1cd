"""The logarithm of a density, as a sum of simple terms."""

from collections.abc import Callable

import sympy
from sympy import Add, Expr, log, loggamma

from mas713.symbolic.functions import (
    PIECEWISE,
    Log1mExp,
    Log1p,
    LogAddExp,
    LogBessel,
    LogErfGap,
)

# 1 or −1 for an expression that keeps one sign over the model, and otherwise 0.
SignOf = Callable[[Expr], int]
# A sum of terms c(θ) g(x, θ), as {g: c}.
Terms = dict[Expr, Expr]


def log_of(value: Expr, sign: SignOf) -> Expr:
    """log |value|, with products and powers taken apart."""
    args = value.args
    if value.is_Mul:
        return Add(*(log_of(factor, sign) for factor in args))
    if value.is_Pow and value.base != 0:
        return Add(*(value.exp * t for t in Add.make_args(log_of(value.base, sign))))
    if value.is_Add and value.primitive()[0] != 1:
        return Add(*(log_of(factor, sign) for factor in value.primitive()))
    match value.func:
        case sympy.exp:
            return args[0]
        case sympy.gamma if sign(args[0]) > 0:
            return loggamma(args[0])
        case sympy.factorial:
            return loggamma(args[0] + 1)
        case sympy.beta:
            return loggamma(args[0]) + loggamma(args[1]) - loggamma(args[0] + args[1])
        case sympy.binomial if sign(args[0] + 1) > 0:
            top, k = args
            return loggamma(top + 1) - loggamma(k + 1) - loggamma(top - k + 1)
        case sympy.sech:
            return -log(sympy.cosh(args[0]))
    return log(sign(value) * value if sign(value) else abs(value))


def stabilised(logarithm: Expr, sign: SignOf) -> Expr:
    """The same function, in a form that neither overflows nor loses digits."""

    def careful_log(value: Expr) -> Expr:
        if value.func is sympy.cosh:
            return LogAddExp(value.args[0], -value.args[0]) - log(2)
        if value.func is sympy.besseli and sign(value.args[1]) > 0:
            return LogBessel(*value.args)
        if ends := _erf_ends(value):
            return LogErfGap(*ends)
        modulus = value.func is sympy.Abs and len(Add.make_args(value.args[0])) == 2
        if not (modulus or value.is_Add):
            return log(value)
        terms = sorted(
            (value.args[0] if modulus else value).args, key=sign, reverse=True
        )
        if _is_exponential(value) and all(map(sign, terms)) and sign(terms[0]) > 0:
            first, *others = (log_of(term, sign) for term in terms)
            for term, other in zip(terms[1:], others, strict=True):
                if sign(term) > 0:
                    first = LogAddExp(first, other)
                else:
                    first += Log1mExp(other - first)
            return first
        return Log1p(value - 1) if 1 in terms and not modulus else log(value)

    result = logarithm.replace(log, careful_log)
    for function, replacement in PIECEWISE.items():
        result = result.replace(function, replacement)
    return result


def _erf_ends(value: Expr) -> tuple[Expr, Expr] | None:
    """u and v, if the value is erf v − erf u. With 1 = erf ∞, that covers Φ."""
    ends = []
    for term in Add.make_args(value.replace(sympy.erfc, lambda u: 1 - sympy.erf(u))):
        factor, rest = term.as_coeff_Mul()
        if abs(factor) != 1 or not (rest == 1 or rest.func is sympy.erf):
            return None
        ends.append(factor * (sympy.oo if rest == 1 else rest.args[0]))
    return (-ends[0], ends[1]) if len(ends) == 2 else None


def _is_exponential(value: Expr) -> bool:
    return value.has(sympy.exp) or any(
        not power.exp.is_number for power in value.atoms(sympy.Pow)
    )


def split(expression: Expr, x: sympy.Symbol) -> Terms:
    """Take out of each term the factors that are free of x."""
    terms: Terms = {}
    for term in Add.make_args(expression):
        factor, part = term.as_independent(x, as_Add=False)
        if factor != 0:
            terms[part] = terms.get(part, sympy.S.Zero) + factor
    return terms
