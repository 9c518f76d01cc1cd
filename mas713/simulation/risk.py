"""The outcome of a simulation: each estimator's risk, with Monte Carlo errors."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from mas713._numerics.arrays import Array, quietly
from mas713.display import Table, Tabular
from mas713.errors import require
from mas713.inputs import unknown_name
from mas713.sample import Sample
from mas713.simulation.tails import finite_moments


class Risk:
    """One estimator of one quantity, over the replicates that gave an estimate.

    It has `bias`, `variance` and `mse`, and `median_absolute_error`; their Monte Carlo
    standard errors `bias_se` and so on; the number `failed`; and `estimates`, with NaN
    for each failure. The variance has divisor "replicates", so mse = variance + bias².

    Where the estimates have so heavy a tail that a figure may be infinite, asking for
    it raises `EstimationError`. A standard error that may be infinite is `inf`.
    """

    def __init__(self, estimates: Array, truth: float, index: float = np.inf) -> None:
        self.estimates, self.truth = estimates, truth
        errors = estimates[~np.isnan(estimates)] - truth
        self.failed = estimates.size - errors.size
        with quietly():
            self._finite = finite_moments(errors, index)
            self._bias, self.bias_se = self._average(errors, 1)
            self._variance, self.variance_se = self._average(errors - self._bias, 2)
            self._mse, self.mse_se = self._average(errors, 2)
            self.median_absolute_error, self.median_absolute_error_se = _median(errors)

    def _average(self, errors: Array, power: int) -> tuple[float, float]:
        if errors.size < 2:
            return np.nan, np.nan
        sample = Sample(errors**power)
        error = float(sample.sd / (errors.size - 1) ** 0.5)
        return float(sample.mean), error if self._finite >= 2 * power else np.inf

    def _if_finite(self, value: float, order: int) -> float:
        reason = (
            "This figure may be infinite: the estimates have a heavy tail. Use "
            "median_absolute_error, or more replicates if you expect it to be finite."
        )
        return require(value, self._finite >= order, reason)

    bias = property(lambda self: self._if_finite(self._bias, 1))
    variance = property(lambda self: self._if_finite(self._variance, 2))
    mse = property(lambda self: self._if_finite(self._mse, 2))

    def cells(self) -> list[str]:
        finite, doubt = self._finite, "may be infinite"
        return [
            _with_error(self.bias, self.bias_se) if finite >= 1 else "may not exist",
            _with_error(self.variance, self.variance_se) if finite >= 2 else doubt,
            _with_error(self.mse, self.mse_se) if finite >= 2 else doubt,
            _with_error(self.median_absolute_error, self.median_absolute_error_se),
        ]

    def __repr__(self) -> str:
        return "bias {}, variance {}, MSE {}, median |error| {}".format(*self.cells())


def _median(errors: Array) -> tuple[float, float]:
    """The median of |error|, and half the gap between the ranks R/2 ± √R/2."""
    if errors.size < 2:
        return np.nan, np.nan
    levels = 0.5 + np.array([-0.5, 0, 0.5]) / errors.size**0.5
    low, median, high = np.quantile(abs(errors), levels, method="inverted_cdf")
    return float(median), float(high - low) / 2


def _with_error(value: float, error: float) -> str:
    """Show no more digits than the Monte Carlo error supports."""
    if np.isnan(value):
        return "none"
    if not np.isfinite(error):
        return f"{value:.3g} ± ?"
    if not 1e-8 < error < 1e6:
        return f"{value:.3g} ± {error:.2g}"
    places = max(0, 1 - int(np.floor(np.log10(error))))
    return f"{value:z.{places}f} ± {error:.{places}f}"


class Comparison(Tabular):
    """What `compare` returns.

    `result["MLE"]` is that estimator's `Risk`; with several unknowns, write
    `result["MLE", "shape"]`. `bound` maps each quantity to its Cramér–Rao bound, and
    is empty where `why_no_bound` gives a reason.
    """

    def __init__(
        self,
        title: str,
        risks: Mapping[tuple[str, str], Risk],
        bound: Mapping[str, float],
        why_no_bound: str | None,
    ) -> None:
        self._title, self._risks = title, risks
        self.bound, self.why_no_bound = bound, why_no_bound
        self.names = list(dict.fromkeys(name for name, _ in risks))
        self.quantities = list(dict.fromkeys(quantity for _, quantity in risks))

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __getitem__(self, key: str | tuple[str, str]) -> Risk:
        if not isinstance(key, tuple):
            if len(self.quantities) > 1:
                raise KeyError(
                    f"Name the parameter too: [{key!r}, {self.quantities[0]!r}]."
                )
            key = key, self.quantities[0]
        for part, choices in zip(key, (self.names, self.quantities), strict=True):
            if part not in choices:
                raise KeyError(unknown_name(part, choices, "The comparison", "entry"))
        return self._risks[key]

    def table(self) -> Table:
        heavy = any(risk._finite < 4 for risk in self._risks.values())
        header = ["estimator", "bias", "variance", "MSE", "median |error|"][: 4 + heavy]
        rows = []
        for quantity in self.quantities:
            suffix = f" ({quantity})" if len(self.quantities) > 1 else ""
            rows += [[name + suffix, *self[name, quantity].cells()] for name in self]
            if self.bound:
                bound = f"{self.bound[quantity]:.4g}"
                rows.append([f"Cramér–Rao bound{suffix}", "", bound, "", ""])
        notes = [self.why_no_bound] if self.why_no_bound else []
        for name in self:
            risk = self[name, self.quantities[0]]
            if risk.failed:
                notes.append(
                    f"{name} failed on {risk.failed:,} of {risk.estimates.size:,} "
                    "samples; its row describes the rest."
                )
        if heavy:
            notes.append(
                "Some estimates have a heavy tail, so an average of them, or its Monte "
                "Carlo error (± ?), may never settle. The median error does."
            )
        return Table(self._title, header, [row[: len(header)] for row in rows], notes)

    def plot(self, ax: Any = None, of: str | None = None) -> Any:
        """Draw each estimator's sampling distribution, for one quantity or for all."""
        from mas713.plots.estimates import plot_comparison

        return plot_comparison(self, ax, of)
