"""Typed two-parameter models: batches, long samples and tied counts, against iminuit.

iminuit gets a NumPy cost function, moment estimates to start from, and its quickest
strategy. Neither side computes standard errors. A model is compiled on its first
fit, which the best of several timings leaves out.
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from typing import Any, NamedTuple

import numpy as np
from iminuit import Minuit
from scipy import special

from benchmarks.timing import Job
from mas713 import Density, MassFunction, Poisson, mle
from mas713._numerics.arrays import Array

SAMPLES, SIZE, LONG = 2000, 50, 10**5
REAL, POSITIVE = (-inf, inf), (0, inf)


class Case(NamedTuple):
    formula: str
    support: tuple[float, float]
    parameters: dict[str, tuple[float, float]]
    truth: tuple[float, float]
    cost: Callable[[Array, float, float], float]
    start: Callable[[Array], tuple[float, float]]


def _gumbel(x: Array, m: float, s: float) -> float:
    z = (x - m) / s
    return len(x) * np.log(s) + (z + np.exp(-z)).sum()


def _logistic(x: Array, m: float, s: float) -> float:
    z = (x - m) / s
    return len(x) * np.log(s) + (z + 2 * np.log1p(np.exp(-z))).sum()


def _inverse_gaussian(x: Array, m: float, k: float) -> float:
    return k * ((x - m) ** 2 / x).sum() / (2 * m * m) - len(x) * np.log(k) / 2


def _log_logistic(x: Array, a: float, b: float) -> float:
    z = b * np.log(x / a)
    return (2 * np.log1p(np.exp(z)) - z).sum() - len(x) * np.log(b)


CASES = {
    "Gumbel": Case(
        "exp(-(x - m)/s - exp(-(x - m)/s))/s",
        REAL,
        {"m": REAL, "s": POSITIVE},
        (1, 2),
        _gumbel,
        lambda x: (x.mean() - 0.45 * x.std(), 0.78 * x.std()),
    ),
    "logistic": Case(
        "exp(-(x - m)/s) / (s*(1 + exp(-(x - m)/s))^2)",
        REAL,
        {"m": REAL, "s": POSITIVE},
        (1, 2),
        _logistic,
        lambda x: (x.mean(), 0.55 * x.std()),
    ),
    "inverse Gaussian": Case(
        "sqrt(k/(2*pi*x^3)) * exp(-k*(x - m)^2/(2*m^2*x))",
        POSITIVE,
        {"m": POSITIVE, "k": POSITIVE},
        (2, 3),
        _inverse_gaussian,
        lambda x: (x.mean(), x.mean() ** 3 / x.var()),
    ),
    "log-logistic": Case(
        "(b/a) * (x/a)^(b - 1) / (1 + (x/a)^b)^2",
        POSITIVE,
        {"a": POSITIVE, "b": POSITIVE},
        (2, 3),
        _log_logistic,
        lambda x: (np.exp(np.log(x).mean()), 1.81 / np.log(x).std()),
    ),
}


def _zero_inflated(x: Array, w: float, t: float) -> float:
    poisson = np.exp(x * np.log(t) - t - special.gammaln(x + 1))
    return -np.log(w * (x == 0) + (1 - w) * poisson).sum()


ZERO_INFLATED = Case(
    "w*0^x + (1 - w)*exp(-t)*t^x/x!",
    POSITIVE,
    {"w": (0, 1), "t": POSITIVE},
    (0.25, 3),
    _zero_inflated,
    lambda x: (np.mean(x == 0), x[x > 0].mean()),
)


def _minuit(case: Case, x: Array) -> Minuit:
    minuit = Minuit(partial(case.cost, x), *case.start(x), name=("u", "v"))
    minuit.errordef, minuit.strategy = Minuit.LIKELIHOOD, 0
    minuit.limits = list(case.parameters.values())
    return minuit.migrad()


def _one_by_one(case: Case, samples: Array) -> list[Any]:
    return [tuple(_minuit(case, x).values) for x in samples]


def jobs() -> Iterator[Job]:
    for name, case in CASES.items():
        model = Density(case.formula, case.support, case.parameters)
        truth = model.given(**dict(zip(case.parameters, case.truth, strict=True)))
        samples, x = truth.sample((SAMPLES, SIZE), rng=0), truth.sample(LONG, rng=0)
        yield Job(
            f"typed {name}, {SAMPLES:,} samples of {SIZE}",
            "iminuit",
            partial(mle, model, samples, axis=-1),
            partial(_one_by_one, case, samples),
        )
        fits = partial(mle, model, x), partial(_minuit, case, x)
        yield Job("the same, one sample of 10⁵", "iminuit", *fits)
        yield Job(
            "the same, an interval",
            "iminuit's minos",
            partial(fits[0]().interval, model.unknown[1]),
            partial(fits[1]().minos, "v", cl=0.95),
        )
    case = ZERO_INFLATED
    counts = Poisson(3).sample(20_000, rng=0) * (np.arange(20_000) % 4 > 0)
    inflated = MassFunction(case.formula, case.support, case.parameters)
    yield Job(
        "typed zero-inflated Poisson, 20,000 counts",
        "iminuit",
        partial(mle, inflated, counts),
        partial(_minuit, case, counts),
    )
