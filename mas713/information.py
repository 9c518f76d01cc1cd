"""Fisher information, and its inverse: the Cramér–Rao bound and the MLE's errors.

An inverse is held as a root S, with SSᵀ = I⁻¹. The length of a row of S is then a
standard error, which stays within the range of floats where its square would not.
"""

from collections.abc import Callable, Mapping
from typing import Any, overload

import numpy as np

from mas713._numerics.arrays import Array, Real, Rows, blocks, matrix, quietly, stacked
from mas713._numerics.matrices import exact_inverse_root, inverse_root, length
from mas713._numerics.surface import Ground
from mas713.delta import by_name, delta_se
from mas713.errors import EstimationError, require
from mas713.inputs import MAX_N, as_count
from mas713.model import Model, check_model
from mas713.sample import Sample

At = Mapping[str, float] | None

NO_CURVATURE = (
    "There is no standard error or bound: the log-likelihood has no curvature in "
    "some direction, so the information matrix can't be inverted."
)


def fisher_information(model: Model, at: At = None, *, n: int) -> Array:
    """The information in `n` observations, as a matrix over the unknown parameters.

    >>> from mas713 import Normal
    >>> fisher_information(Normal(), at={"mean": 0, "variance": 4}, n=8)
    array([[2.  , 0.  ],
           [0.  , 0.25]])
    """
    check_model(model, "fisher_information")
    n, params = as_count(n, "n", MAX_N), model.complete(at)
    _check_bound(model, params)
    with quietly():
        return n * matrix(_expected(model, *model.listed(params)))


@overload
def crlb(model: Model, at: At = None, *, n: int) -> dict[str, float]: ...
@overload
def crlb(model: Model, at: At = None, *, n: int, target: Any) -> float: ...
def crlb(
    model: Model, at: At = None, *, n: int, target: Callable[..., Real] | None = None
) -> dict[str, float] | float:
    """The least variance of an unbiased estimator of each unknown parameter.

    With several unknowns, these are the diagonal of the inverse information matrix.
    Give a function g of the parameters as `target` for the one bound g′ I⁻¹ g′ᵀ.

    >>> from mas713 import Normal
    >>> round(crlb(Normal(variance=4), at={"mean": 0}, n=25)["mean"], 12)
    0.16
    >>> from mas713 import Poisson
    >>> round(crlb(Poisson(), {"mean": 3}, n=10, target=lambda mean: mean**2), 9)
    10.8
    """
    check_model(model, "crlb")
    n, params = as_count(n, "n", MAX_N), model.complete(at)
    _check_bound(model, params)
    with quietly():
        root = _expected_root(model, params, n)
        if target is not None:
            return float(delta_se(model, by_name(model, target), params, root) ** 2)
        rows = zip(model.unknown, root, strict=True)
        return {name: float(length(row) ** 2) for name, row in rows}


def check_regular(model: Model, consequence: str) -> None:
    if model.irregular:
        raise EstimationError(
            f"{consequence}: {model!r} isn't regular, because {model.irregular}."
        )


def _check_bound(model: Model, params: Mapping[str, Real]) -> None:
    check_regular(model, "The Cramér–Rao bound doesn't apply")
    for name in model.unknown:
        if not model.parameters[name].interior(params[name]):
            raise EstimationError(
                f"The Cramér–Rao bound doesn't apply: {name} = {params[name]:g} is on "
                "the edge of the parameter space."
            )


def _of_unknowns(model: Model, rows: Rows) -> Rows:
    places = model.surface(model.known).places
    return [[rows[i][j] for j in places] for i in places]


def _expected(model: Model, *params: Real) -> Any:
    """The information in one observation: the covariance of its score."""
    if (stated := model.information(*params)) is not None:
        return _of_unknowns(model, stated)
    surface, k, columns = (
        model.surface(model.known),
        len(model.unknown),
        stacked(params),
    )
    shape, columns = columns.shape[1:], columns.reshape(len(params), -1)
    if any(located := model.integrand.locations):  # At 0, a corner isn't blurred.
        columns[located] *= 0
    rows = np.empty((k, k, columns.shape[1]))
    for block in blocks(columns.shape[1], 1024):
        law = model.integrand.law(columns[:, block])
        scores = surface.density_scores(law.points.T, law.weights.T, columns[:, block])
        rows[..., block] = [[law.expect((a * b).T) for a in scores] for b in scores]
        # Where the density jumps at a point that moves, the score's mean isn't 0.
        means = np.array([law.expect(score.T) for score in scores])
        rows[..., block][:, means**2 > 1e-4 * rows[range(k), range(k), block]] = np.inf
    rows = rows.reshape(k, k, *shape)
    reason = "The Fisher information is infinite here, or too hard to integrate."
    return require(rows, np.isfinite(rows).all((0, 1)), reason)


def _expected_root(model: Model, params: Mapping[str, Real], n: Real) -> Rows:
    values = model.listed(params)
    if not model.states("information"):
        return _root(_expected(model, *values), values, n)
    root = exact_inverse_root(lambda *values: _expected(model, *values), values)
    return [[entry / n**0.5 for entry in row] for row in root]


def observed_root(model: Model, x: Sample, params: Mapping[str, Real]) -> Rows:
    """The inverse of the observed information, −ℓ″ at the MLE."""
    values, has_corners = model.listed(params), model.surface(model.known).has_corners
    if x.censored is None:
        if (stated := model.observed_information(x, *values)) is not None:
            return _root(_of_unknowns(model, stated), values, x.n)
        # In an exponential family the two are equal, and a corner has no curvature.
        if model.sufficient or has_corners:
            return _expected_root(model, params, x.n)
    ground, shape = Ground.of(model, x, model.known)
    surface, data = ground.surface, ground.x
    columns = stacked(values).reshape(len(values), -1)
    if has_corners:  # Use the covariance of the observations' own scores.

        def terms(*p: Real) -> Real:
            tails = model.log_tail(data.values, *p)
            return np.where(data.censored == 1, tails, model.log_f(data.values, *p))

        scores = surface.scores(terms, data.average, columns)
        rows = np.array([[data.average(a * b) for a in scores] for b in scores])
    else:
        rows = -ground.slopes(ground.rows, columns[surface.places])[-1]
    return _root(rows.reshape(*rows.shape[:2], *shape), values, x.n)


def _root(information: Any, params: list[Real], n: Real) -> Rows:
    root, firmness = inverse_root(information)
    reason = NO_CURVATURE
    if any(np.any((abs(np.log10(abs(p))) > 100) & (p != 0)) for p in params):
        reason = (
            "There is no standard error or bound: the information is beyond the range "
            "of floating-point numbers. Change the units of the data."
        )
    scale = require(n**-0.5, firmness > 1e-10, reason)
    return [[entry * scale for entry in row] for row in root]
