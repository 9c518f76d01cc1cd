"""What a method of estimation supplies, and how it runs on a sample or a batch."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from mas713._numerics.arrays import Real, Rows, blocks, stacked
from mas713.domain import REAL
from mas713.errors import EstimationError, require
from mas713.family import Values
from mas713.model import Model
from mas713.sample import Sample

_ALL_CENSORED = (
    "No MLE exists: every value is censored, so nothing limits how large the true "
    "values may be."
)


class Solution(NamedTuple):
    """An estimate, and what is known of it from the way that it was found."""

    values: Values
    #: Whether it came from the shared numerical route, and not the family's formulas.
    searched: bool = False
    #: Whether it is known to be the likelihood's global maximum. A search can't know.
    known_global: Real = False
    #: A second solution that the search came upon, with NaN where it found none.
    rival: Values | None = None
    #: How far its ℓ is above the next summit that the search found; 0 if not known.
    lead: Real = 0.0
    #: Whether the search found that ℓ has no curvature there.
    flat: Real = False


class Method:
    #: The function that readers call, and the words that a result uses.
    key: str
    title: str
    #: Whether an estimate needs a likelihood that is positive and finite.
    uses_likelihood = False

    def solve(self, model: Model, x: Sample) -> Solution:
        """For one sample, or for a flat batch."""
        raise NotImplementedError

    def rival(self, model: Model, x: Sample, solution: Solution) -> Values | None:
        """Another solution as good as this one, with NaN where there is none."""
        return solution.rival

    def covariance_root(
        self, model: Model, x: Sample, params: Mapping[str, Real]
    ) -> Rows:
        """A matrix S whose SSᵀ is the large-sample covariance of the estimates."""
        raise NotImplementedError

    def estimate(self, model: Model, x: Sample) -> Solution:
        """A failure raises, or is NaN in a batch."""
        if x.censored is not None and not self.uses_likelihood:
            raise EstimationError(
                f"No {self.title} estimate exists: a censored value is only a lower "
                f"bound, so the sample's {self.title}s aren't known. Try mle."
            )
        usable = require(x.inside, x.observed.n > 0, _ALL_CENSORED) == 1
        if self.uses_likelihood and not x.shape:
            model.check_inside(x, "No MLE exists")
        solution = self._solve_batch(model, x) if x.shape else self.solve(model, x)
        params = dict(zip(model.parameters, solution.values, strict=True))

        # Catch an iteration that failed, an overflow or an underflow.
        sound = usable if self.uses_likelihood else True
        for name in model.unknown:
            # A moment or quantile estimate may leave the space; `Fit` says so.
            domain = model.parameters[name] if self.uses_likelihood else REAL
            sound = sound & domain.contains(params[name])
        if x.shape:
            params = {k: np.where(sound, value, np.nan) for k, value in params.items()}
        elif not sound:
            raise EstimationError(
                f"No {self.title} estimate was found for {model!r}: its equations have "
                "no solution within the range of floating-point numbers. Check that "
                "the model suits the data, or change their units."
            )
        return solution._replace(values=tuple((params | model.known).values()))

    def _solve_batch(self, model: Model, x: Sample) -> Solution:
        """Work a block at a time, which keeps the arrays in the processor's cache."""
        samples, parts = x.values[0].size, []
        flat = x if len(x.shape) == 1 else x.take(slice(None))
        for block in blocks(samples, len(x.values)):
            some = flat if block == slice(0, samples) else flat.take(block)
            part = self.solve(model, some)
            facts = [np.zeros(some.shape), part.known_global, part.lead, part.flat]
            parts.append(stacked([*facts, *part.values, *(part.rival or ())]))
        _, proved, lead, level, *rest = np.hstack(parts).reshape(-1, *x.shape)
        k = len(model.parameters)
        values, rival = tuple(rest[:k]), tuple(rest[k:]) or None
        return Solution(values, part.searched, proved == 1, rival, lead, level == 1)
