"""The method of moments."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mas713._numerics import moments
from mas713._numerics.arrays import Array, Real, Rows, blocks, stacked
from mas713._numerics.equations import scattered, solutions
from mas713._numerics.surface import Ground
from mas713.errors import EstimationError, require
from mas713.family import Values
from mas713.fit import Fit, fit_model
from mas713.method import Method, Solution
from mas713.model import Model
from mas713.sample import Sample

NOT_FOUND = (
    "No {0} estimate was found: no member of the family seems to have the {0}s of "
    "this sample. Try mle, or another model."
)


def matched_orders(model: Model, x: Sample) -> list[int]:
    """The lowest moments that involve the unknowns, one for each."""
    surface, wanted = model.surface(model.known), len(model.unknown)
    if not model.has_mean:
        raise EstimationError(
            "No moment estimate exists: this distribution has no mean, so the sample "
            "mean estimates nothing. Try mle or quantile_match."
        )
    if surface.orders is None:
        probes = model.probes({} if model.states("moments") else model.known)
        orders = moments.informative_orders(model, probes)
        if len(orders) < wanted:  # The moments may exist elsewhere.
            probes = scattered(Ground.of(model, x, model.known)[0].only(slice(1)))[:, 0]
            finite = np.isfinite(moments.moments(model, probes, wanted))
            if finite.all(0).any():
                orders = moments.informative_orders(
                    model, probes[:, finite.all(0)][:, :12]
                )
        if len(orders) < wanted:
            few = "too few finite moments that depend on the unknowns"
            raise EstimationError(
                "No moment estimate was found: at the values tried, this distribution "
                f"has {few if finite.any() else 'no mean'}. Try mle or quantile_match."
            )
        surface.orders = orders
    return surface.orders


class MethodOfMoments(Method):
    key = "mom"
    title = "moment"

    def solve(self, model: Model, x: Sample) -> Solution:
        if (values := model.by_moments(x, **model.known)) is not None:
            return Solution(values)
        found = self._search(model, x, every=False)[..., 0].reshape(-1, *x.shape)
        reason = NOT_FOUND.format(self.title)
        return Solution(tuple(require(v, np.isfinite(v), reason) for v in found), True)

    def _search(self, model: Model, x: Sample, every: bool) -> Array:
        ground, _ = Ground.of(model, x, model.known)
        misfit = moments.misfit(model, ground.x, matched_orders(model, x))
        return solutions(ground, misfit, True, every)

    def rival(self, model: Model, x: Sample, solution: Solution) -> Values | None:
        if not solution.searched:
            return model.other_match(x, *solution.values)
        rivals = stacked(solution.values).reshape(len(solution.values), -1)
        for b in blocks(rivals.shape[1], 512):
            found, own = self._search(model, x.take(b), every=True), rivals[:, b, None]
            apart = (abs(found - own) > 1e-4 * abs(own) + 1e-9).any(0)
            first = np.take_along_axis(found, apart.argmax(-1)[None, :, None], -1)
            rivals[:, b] = np.where(apart.any(-1), first[..., 0], np.nan)
        return tuple(rivals.reshape(-1, *x.shape))

    def covariance_root(
        self, model: Model, x: Sample, params: Mapping[str, Real]
    ) -> Rows:
        """The delta method, with the sample moments' covariance under the fit."""
        model.moments(*model.listed(params))  # A family may say why it has none.
        columns = stacked(model.listed(params)).reshape(len(params), -1)
        slopes, covariance = moments.linearised(
            model, columns, matched_orders(model, x)
        )
        finite = np.isfinite(covariance + slopes).all((1, 2))
        solvable = np.isfinite(np.linalg.slogdet(slopes).logabsdet)
        good, identity = (finite & solvable)[:, None, None], np.eye(len(model.unknown))
        sizes, axes = np.linalg.eigh(np.where(good, covariance, identity))
        noise = axes * np.sqrt(sizes.clip(0))[:, None]
        root = np.linalg.solve(np.where(good, slopes, identity), noise)
        root = root.transpose(1, 2, 0).reshape(*identity.shape, *x.shape) / x.n**0.5
        reason = "There is no standard error: a moment that it needs is infinite"
        reason += "." if model.states("moments") else ", or too hard to integrate."
        root = require(root, finite.reshape(x.shape), reason)
        reason = "There is no standard error: the moments are flat at the estimate."
        return require(root, solvable.reshape(x.shape), reason)


METHOD_OF_MOMENTS = MethodOfMoments()


def mom(
    model: Model,
    x: Any,
    *,
    axis: int | None = None,
    counts: Any = None,
    censored: Any = None,
) -> Fit:
    """Estimate the model's unknown parameters by the method of moments.

    It matches the lowest moments that involve the unknowns, with divisor n. For a
    normal with known mean, that is the second moment about that mean. Standard errors
    come from the delta method under the fitted model. The data are as for `mle`,
    except that censored values are refused.

    >>> from mas713 import Uniform
    >>> mom(Uniform(lower=0), [1, 2, 3, 6]).params
    {'upper': 6.0}
    """
    return fit_model(METHOD_OF_MOMENTS, model, x, axis, counts, censored)
