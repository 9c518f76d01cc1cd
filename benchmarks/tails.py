"""How often `compare` misjudges a moment, on estimators whose tails are known.

With tail index α, the moments of order below α are finite and the others are not.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from mas713 import Density, Pareto
from mas713._numerics.arrays import Array
from mas713.model import Model
from mas713.simulation.tails import finite_moments, inherited_index

Draw = Callable[[np.random.Generator, int], Array]


def reciprocal_mean(n: int) -> Draw:
    """Also the law of the MLE of a Pareto shape, up to its scale."""
    return lambda rng, size: n / rng.gamma(n, size=size)


@dataclass
class Mean:
    """The mean of n values, whose tail `compare` also judges from their model."""

    population: Model
    n: int
    values: Callable[[np.random.Generator, tuple[int, int]], Array]

    def __call__(self, rng: np.random.Generator, size: int) -> Array:
        return self.values(rng, (size, self.n)).mean(axis=1)

    def bound(self, rng: np.random.Generator, found: Array) -> float:
        x = self.values(rng, (1, self.n))[0]
        return inherited_index(
            self.population, lambda s: s.mean(1)[None], x, found[None]
        )[0]


def student_mean(degrees: int, n: int) -> Draw:
    formula = "(1 + x^2/v)^(-(v + 1)/2) / (sqrt(v)*B(v/2, 1/2))"
    model = Density(formula, (-np.inf, np.inf), {"v": (0, np.inf)}, v=degrees)
    return Mean(model, n, lambda rng, shape: rng.standard_t(degrees, shape))


def pareto_mean(shape: float, n: int) -> Draw:
    return Mean(Pareto(shape), n, lambda rng, size: 1 + rng.pareto(shape, size))


def verdict(draw: Draw, rng: np.random.Generator, replicates: int) -> int:
    found = draw(rng, replicates)
    return finite_moments(
        found, draw.bound(rng, found) if isinstance(draw, Mean) else np.inf
    )


ESTIMATORS: dict[str, tuple[float, Draw]] = {
    "Cauchy mean": (1, student_mean(1, 1)),
    "1/mean of 1 exponential": (1, reciprocal_mean(1)),
    "mean of 30 Pareto(1.5)": (1.5, pareto_mean(1.5, 30)),
    "1/mean of 2 exponentials": (2, reciprocal_mean(2)),
    "mean of 10 Student's t₂": (2, student_mean(2, 10)),
    "mean of 30 Pareto(2)": (2, pareto_mean(2, 30)),
    "1/mean of 3 exponentials": (3, reciprocal_mean(3)),
    "mean of 10 Student's t₃": (3, student_mean(3, 10)),
    "1/mean of 4 exponentials": (4, reciprocal_mean(4)),
    "mean of 10 Student's t₄": (4, student_mean(4, 10)),
    "1/mean of 5 exponentials": (5, reciprocal_mean(5)),
    "1/mean of 10 exponentials": (10, reciprocal_mean(10)),
    "one log-normal, σ = 1": (np.inf, lambda rng, size: rng.lognormal(size=size)),
    "mean of 5 exponentials": (np.inf, lambda rng, size: rng.gamma(5, 0.2, size)),
    "normal mean": (np.inf, lambda rng, size: rng.normal(size=size)),
    "maximum of 10 uniforms": (np.inf, lambda rng, size: rng.beta(10, 1, size)),
    "mean of 10 Poisson(0.01)": (np.inf, lambda rng, size: rng.poisson(0.1, size) / 10),
}


def rows(runs: int = 200) -> Iterator[list[str]]:
    """The share of runs with a wrong verdict on the moments of order 1, 2 and 4."""
    rng = np.random.default_rng(713)
    for name, (index, draw) in ESTIMATORS.items():
        row = [name, f"{index:g}".replace("inf", "∞")]
        for replicates, orders in ((10_000, (1, 2, 4)), (1_000, (2,)), (200, (2,))):
            found = np.array([verdict(draw, rng, replicates) for _ in range(runs)])
            for order in orders:
                finite = order < index
                wrong = np.mean((found >= order) != finite)
                error = f"{100 * wrong:g}% {'withheld' if finite else '**given**'}"
                row.append(error if wrong else "0")
        yield row
