"""Maximum likelihood."""

from collections.abc import Mapping
from typing import Any

from mas713._numerics.arrays import Real, Rows
from mas713._numerics.search import search
from mas713.errors import EstimationError, require
from mas713.family import Values
from mas713.fit import Fit, fit_model
from mas713.information import check_regular, observed_root
from mas713.method import Method, Solution
from mas713.model import Model
from mas713.profile import stated_maximum
from mas713.sample import Sample


class MaximumLikelihood(Method):
    key = "mle"
    title = "maximum likelihood"
    uses_likelihood = True

    def solve(self, model: Model, x: Sample) -> Solution:
        """Use the family's own formulas if it has them, and search if not."""
        values = stated_maximum(model, x, model.known)
        if values is not None:
            # Censoring spoils the proof for the sinc-squared family's many peaks.
            proved = x.censored is None or not model.irregular
            return Solution(values, known_global=proved)
        found = search(model, x, model.known, near=_ignoring_censoring(model, x))
        values = tuple(require(found.params, found.ok, found.why_not))
        proved = x.censored is None and model.surface(model.known).proved
        if proved and len(model.unknown) > 1:  # An edge may have several peaks.
            proved = ~found.ok | model.in_interior(
                dict(zip(model.parameters, values, strict=True))
            )
        return Solution(values, True, proved, (*found.rival,), found.lead, found.flat)

    def rival(self, model: Model, x: Sample, solution: Solution) -> Values | None:
        if solution.searched or x.censored is not None:
            return solution.rival
        return model.other_maximum(x, *solution.values)

    def covariance_root(
        self, model: Model, x: Sample, params: Mapping[str, Real]
    ) -> Rows:
        check_regular(model, "There is no standard error or interval")
        return observed_root(model, x, params)


def _ignoring_censoring(model: Model, x: Sample) -> Values | None:
    """A start for a family whose likelihood has one peak."""
    if x.censored is None or model.states("outer_peaks"):
        return None
    try:
        return model.maximise(Sample(x.values, x.counts), **model.known)
    except EstimationError:
        return None


MAXIMUM_LIKELIHOOD = MaximumLikelihood()


def mle(
    model: Model,
    x: Any,
    *,
    axis: int | None = None,
    counts: Any = None,
    censored: Any = None,
) -> Fit:
    """Estimate the model's unknown parameters by maximum likelihood.

    `x` is a sample, a `Summary`, or an array of samples with their observations
    along `axis`. In a frequency table, `counts` says how often each value occurred.
    `censored` is True where a value is only a lower bound: the truth is that value
    or more. Standard errors come from the observed information.

    >>> from mas713 import Exponential, Gamma, Poisson
    >>> fit = mle(Gamma(), [1, 2, 3, 6])
    >>> round(fit.params["shape"], 6), round(fit.params["scale"], 6)
    (2.62099, 1.144606)
    >>> mle(Gamma(shape=2), [[1, 2], [3, 6]], axis=-1).params
    {'scale': array([0.75, 2.25])}
    >>> mle(Poisson(), [0, 1, 2], counts=[5, 2, 1]).params
    {'mean': 0.5}
    >>> mle(Exponential(), [1, 2, 3, 6], censored=[False, False, False, True]).params
    {'mean': 4.0}
    """
    return fit_model(MAXIMUM_LIKELIHOOD, model, x, axis, counts, censored)
