"""SciPy's distributions as a student would type them, and a search that uses SciPy."""

import re
from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np
from scipy import optimize, stats

from mas713 import Density, MassFunction

P, R, UNIT = (0, inf), (-inf, inf), (0, 1)
RANGES = {"m": R, "d": R, "p": UNIT, "e": (1, inf)}


class Law(NamedTuple):
    """A formula in z = (x − m)/s, and true values, with the shapes in SciPy's order.

    A law with no m or no s in `truth` has no location or no scale.
    """

    formula: str
    support: tuple
    truth: dict


def law(formula, support, **truth):
    return Law(formula, support, truth)


ON = ("m", inf)
# fmt: off
LAWS = {
    "norm": law("exp(-z^2/2)/sqrt(2*pi)", R, m=3, s=2),
    "cauchy": law("1/(pi*(1 + z^2))", R, m=3, s=2),
    "logistic": law("exp(-z)/(1 + exp(-z))^2", R, m=3, s=2),
    "laplace": law("exp(-abs(z))/2", R, m=3, s=2),
    "gumbel_r": law("exp(-z - exp(-z))", R, m=3, s=2),
    "gumbel_l": law("exp(z)*exp(-exp(z))", R, m=3, s=2),
    "hypsecant": law("1/(pi*cosh(z))", R, m=3, s=2),
    "moyal": law("exp(-(z + exp(-z))/2)/sqrt(2*pi)", R, m=3, s=2),
    "t": law("gamma((a + 1)/2)/(sqrt(a*pi)*gamma(a/2))*(1 + z^2/a)^(-(a + 1)/2)", R,
             a=3, m=3, s=2),
    "skewnorm": law("2*exp(-z^2/2)/sqrt(2*pi)*Phi(d*z)", R, d=2, m=3, s=2),
    "gennorm": law("a/(2*gamma(1/a))*exp(-abs(z)^a)", R, a=1.7, m=3, s=2),
    "genlogistic": law("a*exp(-z)/(1 + exp(-z))^(a + 1)", R, a=2, m=3, s=2),
    "loggamma": law("exp(a*z - exp(z))/gamma(a)", R, a=1.5, m=3, s=2),
    "laplace_asymmetric": law("exp(-max(a*z, -z/a))/(a + 1/a)", R, a=1.5, m=3, s=2),
    "expon": law("exp(-z)", ON, m=3, s=2),
    "halfnorm": law("sqrt(2/pi)*exp(-z^2/2)", ON, m=3, s=2),
    "halfcauchy": law("2/(pi*(1 + z^2))", ON, m=3, s=2),
    "halflogistic": law("2*exp(-z)/(1 + exp(-z))^2", ON, m=3, s=2),
    "rayleigh": law("z*exp(-z^2/2)", ON, m=3, s=2),
    "maxwell": law("sqrt(2/pi)*z^2*exp(-z^2/2)", ON, m=3, s=2),
    "levy": law("exp(-1/(2*z))/sqrt(2*pi*z^3)", ON, m=3, s=2),
    "gamma": law("z^(a - 1)*exp(-z)/gamma(a)", ON, a=4, m=3, s=2),
    "weibull_min": law("a*z^(a - 1)*exp(-z^a)", ON, a=2.5, m=3, s=2),
    "weibull_max": law("a*(-z)^(a - 1)*exp(-(-z)^a)", (-inf, "m"), a=2.5, m=3, s=2),
    "lognorm": law("exp(-log(z)^2/(2*a^2))/(a*z*sqrt(2*pi))", ON, a=0.6, m=3, s=2),
    "invgauss": law("exp(-(z - a)^2/(2*z*a^2))/sqrt(2*pi*z^3)", ON, a=0.5, m=3, s=2),
    "fisk": law("a*z^(a - 1)/(1 + z^a)^2", ON, a=3, m=3, s=2),
    "uniform": law("1", ("m", "m + s"), m=3, s=2),
    "semicircular": law("2*sqrt(1 - z^2)/pi", ("m - s", "m + s"), m=3, s=2),
    "cosine": law("(1 + cos(z))/(2*pi)", ("m - pi*s", "m + pi*s"), m=3, s=2),
    "triang": law("2*min(z/p, (1 - z)/(1 - p))", ("m", "m + s"), p=0.3, m=3, s=2),
    "invgamma": law("z^(-a - 1)*exp(-1/z)/gamma(a)", P, a=3, s=2),
    "invweibull": law("a*z^(-a - 1)*exp(-z^(-a))", P, a=3, s=2),
    "nakagami": law("2*a^a/gamma(a)*z^(2*a - 1)*exp(-a*z^2)", P, a=2, s=2),
    "lomax": law("a/(1 + z)^(a + 1)", P, a=2, s=2),
    "gompertz": law("a*exp(z)*exp(-a*(exp(z) - 1))", P, a=0.5, s=2),
    "fatiguelife": law("(z + 1)/(2*a*sqrt(2*pi*z^3))*exp(-(z - 1)^2/(2*z*a^2))", P,
                       a=0.7, s=2),
    "burr12": law("a*b*z^(a - 1)/(1 + z^a)^(b + 1)", P, a=3, b=1.5, s=2),
    "rice": law("z*exp(-(z^2 + a^2)/2)*besseli(0, a*z)", P, a=2.5, s=2),
    "foldnorm": law("sqrt(2/pi)*cosh(a*z)*exp(-(z^2 + a^2)/2)", P, a=1.8, s=2),
    "pareto": law("a/z^(a + 1)", ("s", inf), a=2.5, s=2),
    "powerlaw": law("a*z^(a - 1)", (0, "s"), a=2.5, s=2),
    "beta": law("x^(a - 1)*(1 - x)^(b - 1)/B(a, b)", UNIT, a=2, b=0.7),
    "betaprime": law("x^(a - 1)*(1 + x)^(-a - b)/B(a, b)", P, a=2, b=3),
    "vonmises_line": law("exp(a*cos(x))/(2*pi*besseli(0, a))", ("-pi", "pi"), a=2),
    "nbinom": law("gamma(x + a)/(gamma(a)*x!)*p^a*(1 - p)^x", P, a=2, p=0.3),
    "logser": law("-p^x/(x*log(1 - p))", (1, inf), p=0.7),
    "zipf": law("x^(-e)/zeta(e)", (1, inf), e=2.5),
    "yulesimon": law("a*B(x, a + 1)", (1, inf), a=2.5),
}
# fmt: on


@cache
def typed(name):
    formula, support, truth = LAWS[name]
    if "s" in truth:
        z = "((x - m)/s)" if "m" in truth else "(x/s)"
        formula = re.sub(r"\bz\b", z, formula) + "/s"
    counts = isinstance(getattr(stats, name), stats.rv_discrete)
    kind = MassFunction if counts else Density
    return kind(formula, support, {key: RANGES.get(key, P) for key in truth})


def _call(name, method, values, *first, **rest):
    named = dict(zip(LAWS[name].truth, values, strict=True))
    rest |= {
        new: named.pop(old)
        for old, new in (("m", "loc"), ("s", "scale"))
        if old in named
    }
    return getattr(getattr(stats, name), method)(*first, *named.values(), **rest)


def draw(name, size, seed):
    truth = LAWS[name].truth.values()
    return _call(name, "rvs", truth, size=size, random_state=seed).astype(float)


def loglik(name, x, values):
    """By SciPy, at columns of parameter values."""
    method = "logpdf" if hasattr(getattr(stats, name), "logpdf") else "logpmf"
    with np.errstate(all="ignore"):
        total = _call(name, method, values, x[:, None]).sum(0)
    return np.where(total == total, total, -inf)


def brute_force(name, x, reach):
    """The greatest ℓ in a box about the truth, and whether it is clear of the sides.

    A shape or a scale may be e^reach times its true value, or as many times less.
    """
    truth = LAWS[name].truth
    moves = {
        P: lambda value, u: value * np.exp(u),
        (1, inf): lambda value, u: 1 + (value - 1) * np.exp(u),
        R: lambda value, u: value + 2 * np.sinh(u),
        UNIT: lambda value, u: 1 / (1 + (1 / value - 1) * np.exp(-u)),
    }

    def cost(points):
        pairs = zip(truth.items(), points, strict=True)
        values = [moves[RANGES.get(key, P)](value, u) for (key, value), u in pairs]
        return np.minimum(-loglik(name, x, values), 1e100)

    best = optimize.differential_evolution(
        cost,
        [(-reach, reach)] * len(truth),
        x0=np.zeros(len(truth)),
        recombination=0.95,
        tol=1e-9,
        maxiter=150,
        polish=False,
        updating="deferred",
        vectorized=True,
        rng=0,
    )
    return -best.fun, abs(best.x).max() < 0.9 * reach
