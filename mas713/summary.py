"""A sample of which only some statistics are known."""

import copy
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np

from mas713._numerics.arrays import Array, Real, quietly
from mas713._numerics.digits import lengthened
from mas713.domain import Domain
from mas713.errors import EstimationError
from mas713.inputs import MAX_N, as_count, as_number, unknown_name
from mas713.sample import Sample

STATISTICS = (
    *("mean", "variance", "mean_log", "variance_log", "mean_log_complement"),
    *("minimum", "maximum", "fraction_low"),
)


class Summary(Sample):
    """Statistics that stand in for the data in `mle` and `mom`.

    Give the sample size `n` and any of `mean`, `variance` (divisor n), `mean_log`
    and `variance_log` (those of log x), `mean_log_complement` (the mean of
    log(1 − x)), `minimum`, `maximum` and `fraction_low` (the fraction of values at
    most 1, for the four-point model).

    >>> from mas713 import Normal, Summary, mle
    >>> mle(Normal(), Summary(n=4, mean=3, variance=3.5)).params
    {'mean': 3.0, 'variance': 3.5}
    """

    shape, counts, censored, has_values = (), None, None, False
    _for_ratios = False

    def __init__(self, n: int, **statistics: float) -> None:
        self.n = as_count(n, "n", MAX_N)
        for name in statistics.keys() - STATISTICS:
            raise ValueError(unknown_name(name, STATISTICS, "A summary", "statistic"))
        self.given = {k: as_number(value, k) for k, value in statistics.items()}
        vars(self).update({k: np.float64(value) for k, value in self.given.items()})
        with quietly():
            self._check_possible()

    @property
    def values(self) -> Any:  # type: ignore[override]
        raise EstimationError(
            f"This needs more than {self!r} holds. Add the statistics that the model "
            "names in `.sufficient` (for moments: the mean and variance), or pass the "
            "data themselves."
        )

    def statistic(self, name: str, function: Callable[[Array], Array]) -> Real:
        if name in self.given or self._for_ratios:
            return vars(self).get(name, 0.0)
        return self.values

    def totals(self, function: Callable[..., Any], *params: Real) -> Real:
        return self.values

    def against(self, *params: Real) -> Sample:
        return self

    def for_ratios(self) -> Sample:
        """Put 0 for whatever is missing.

        If an MLE was found then what was given is sufficient, so whatever else the
        likelihood mentions cancels from its ratios.
        """
        filled = copy.copy(self)
        vars(filled).update(dict.fromkeys(STATISTICS, 0.0) | vars(self))
        filled._for_ratios = True
        return filled

    @property
    def in_extra_digits(self) -> Sample:
        exact, own = copy.copy(self), vars(self)
        vars(exact).update({k: lengthened(own[k]) for k in STATISTICS if k in own})
        return exact

    def _places(self) -> dict[str, Real]:
        """Statistics that lie among the values, with NaN for any that isn't given."""
        value = defaultdict(lambda: np.nan, self.given)
        return {name: value[name] for name in ("mean", "minimum", "maximum")} | {
            "exp(mean_log)": np.exp(value["mean_log"]),
            "1 − exp(mean_log_complement)": -np.expm1(value["mean_log_complement"]),
        }

    def checked(self, support: Domain, model: Any) -> Sample:
        for name, value in self._places().items():
            outside = value < support.low or value > support.high
            if name in ("minimum", "maximum") and name in self.given:
                outside = not support.contains(value)
            if outside:
                place = f"outside {support}, the support of {model!r}"
                raise ValueError(f"{name} = {value:g} is {place}.")
        return self

    def _check_possible(self) -> None:
        value = defaultdict(lambda: np.nan, self.given)
        mean, low, high, geometric, _ = places = np.array([*self._places().values()])
        variance = value["variance"]
        spreads = [self.n - 1, high - low, variance, value["variance_log"]]
        differ = (places[:, None] - places > 1e-9 * abs(places)).any()
        room = 1.001 * (high - mean) * (mean - low)
        impossible = {
            "one value has no variance": self.n == 1 and variance > 0,
            "the variance is too great for the range": variance > room,
            "the variance is negative": variance < 0,
            "variance_log is negative": value["variance_log"] < 0,
            "the minimum exceeds the maximum": low > high,
            "the mean is below the minimum": mean < low,
            "the mean is above the maximum": mean > high,
            "fraction_low is outside [0, 1]": abs(value["fraction_low"] - 0.5) > 0.5,
            "exp(mean_log) exceeds the mean": geometric * (1 - 1e-12) > mean,
            "exp(mean_log) + exp(mean_log_complement) exceeds 1": (
                np.logaddexp(value["mean_log"], value["mean_log_complement"]) > 1e-12
            ),
            "exp(mean_log) is outside the range": (
                geometric * (1 + 1e-9) < low or geometric * (1 - 1e-9) > high
            ),
            "some say that the values are all equal, and others that they differ": (
                0 in spreads and (differ or np.nanmax([0, *spreads[1:]]) > 0)
            ),
        }
        for reason, holds in impossible.items():
            if holds:
                raise ValueError(f"No sample has these statistics: {reason}.")

    def __repr__(self) -> str:
        listed = "".join(f", {name}={value:.6g}" for name, value in self.given.items())
        return f"Summary(n={self.n}{listed})"
