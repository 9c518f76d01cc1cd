"""A model's moments and their slopes: from its formulas, or by quadrature.

"Moments" here are the mean and then the central moments, a row for each order, in a
given unit. `params` has a row for each parameter and a column for each distribution.
"""

from typing import TYPE_CHECKING

import numpy as np
from scipy import special

from mas713._numerics.arrays import Array, Real, blocks, stacked
from mas713._numerics.box import stretch
from mas713._numerics.derivatives import derivative
from mas713._numerics.equations import Misfit
from mas713.sample import Sample

if TYPE_CHECKING:
    from mas713.model import Model

MAX_ORDER = 6


def _stated(model: "Model", params: Array, top: int, unit: Real) -> Array | None:
    stated = model.moments(*params)
    if stated is None or top > sum(each is not None for each in stated):
        return None
    mean, sd, skewness, excess_kurtosis = stated
    shapes = [1, skewness, excess_kurtosis + 3 if top > 3 else None][: top - 1]
    central = (shape * (sd / unit) ** j for j, shape in enumerate(shapes, 2))
    return stacked([mean / unit, *central, params[0]])[:-1]


def _integrated(model: "Model", params: Array, top: int) -> Array:
    found = np.empty((top, params.shape[1]))
    for block in blocks(params.shape[1], 1024):
        law = model.integrand.law(params[:, block], brief=True)
        found[0, block] = law.expect(law.points)
        power = deviation = law.points - found[0, block, None]
        for order in range(1, top):
            power = power * deviation
            found[order, block] = law.expect(power)
        # The columns share a limit on the number of terms, so give the widest more.
        wide, most = np.arange(params.shape[1])[block][law.cramped], len(law.mass) // 4
        for start in range(0, len(wide), most) if most else ():
            some = wide[start : start + most]
            found[:, some] = _integrated(model, params[:, some], top)
    return np.where(np.isinf(found).cumsum(0), np.inf, found)


def _continued(model: "Model", params: Array, top: int) -> Array:
    """Where a formula needs a whole number, continue a moment as a parabola."""
    direct = _integrated(model, params, top)
    for i, name in enumerate(model.parameters):
        if name in model.whole and (part := np.nan_to_num(params[i] % 1)).any():
            step = np.eye(len(params))[:, [i]]
            nodes = (np.where(step, np.floor(params) + j, params) for j in range(3))
            a, b, c = (_continued(model, node, top) for node in nodes)
            curve = a + part * (b - a) + part * (part - 1) / 2 * (a - 2 * b + c)
            named = dict(zip(model.parameters, params, strict=True))
            ends = stacked(model.support_at(named)[:2])
            ragged = model.support.integer & (np.nan_to_num(ends % 1) != 0).any(0)
            return np.where(np.isfinite(direct[0]) & ~ragged, direct, curve)
    return direct


def moments(model: "Model", params: Array, top: int, unit: Real = 1.0) -> Array:
    stated = _stated(model, params, top, unit)
    if stated is not None:
        return stated
    return _continued(model, params, top) / unit ** np.arange(1, top + 1)[:, None]


def spread(model: "Model", params: Array) -> Array:
    """A unit for the moments: the sd, if that is finite."""
    if (stated := model.moments(*params)) is not None:
        return stated.sd + np.zeros(params.shape[1])
    mean, variance = moments(model, params, 2)
    return np.where(np.isfinite(variance), variance**0.5, abs(mean) + 1)


def slopes(model: "Model", params: Array, top: int, unit: Array) -> Array:
    """Derivatives of the moments; the axes are order, unknown and distribution."""
    axes = np.eye(len(params))[model.surface(model.known).places, :, None]
    if _stated(model, params, top, unit) is not None:
        # A step along the imaginary axis differentiates with no subtraction.
        steps = axes * 1e-10 * np.where(params == 0, 1, abs(params))
        moved = (
            moments(model, params + 1j * s, top, unit).imag / s.sum(0) for s in steps
        )
        return np.stack([*moved], 1)
    box = np.array([d[:2] for d in model.parameters.values()], float).T[..., None]
    size = np.where(np.isfinite(box).any(0), abs(stretch(params, box)[0]), unit)
    size = np.fmin(size, abs(params) + np.fmin(unit, 1 / unit))
    size[np.isin([*model.parameters], model.whole)] = 1

    def along(axis: Array) -> Array:
        step = (axis * size).sum(0) / 2**10
        return derivative(lambda h: moments(model, params + axis * h, top, unit), step)

    return np.stack([*map(along, axes)], 1)


def informative_orders(model: "Model", probes: Array) -> list[int]:
    """The lowest moments that each say something new about the unknowns."""
    unit = spread(model, probes)
    for top in (2, MAX_ORDER):
        rates, orders = slopes(model, probes, top, unit), list[int]()
        for order in range(1, top + 1):
            rows = rates[[j - 1 for j in (*orders, order)]].transpose(2, 0, 1)
            rows = rows[np.isfinite(rows).all((1, 2))]
            if len(rows) and np.median(np.linalg.svdvals(rows)[:, -1]) > 1e-5:
                orders.append(order)
            if len(orders) == len(model.unknown):
                return orders
    return orders


def misfit(model: "Model", x: Sample, orders: list[int]) -> Misfit:
    """Moments are about the sample mean, or the model's if that is already known."""
    mean, top = x.mean, max(orders)
    about = [x.average((x.values - mean) ** j) for j in range(top + 2)]
    scale = np.where(about[2] > 0, about[2] ** 0.5, np.where(mean, abs(mean), 1))

    def gaps(rows: Array, params: Array) -> Array:
        exact, found = moments(model, params, top), []
        shift = (mean[rows] - exact[0]) * (1 not in orders)
        for j in orders:
            seen = sum(
                special.comb(j, i) * about[i][rows] * shift ** (j - i)
                for i in range(j + 1)
            )
            gap = (exact[j - 1] - (mean[rows] if j == 1 else seen)) / scale[rows] ** j
            found.append(np.arcsinh(gap) if j % 2 else np.log(exact[j - 1] / seen))
        return np.array(found)

    return gaps


def linearised(model: "Model", params: Array, orders: list[int]) -> tuple[Array, Array]:
    """The slopes and covariance of the matched moments: a matrix for each column.

    Moments are about the fitted mean, held fixed, and in units of the fitted sd.
    """
    top, j, sd = max(orders), np.array(orders), spread(model, params)
    central = np.vstack([np.ones(params.shape[1]), moments(model, params, 2 * top, sd)])
    central[1] = 0
    own = slopes(model, params, top, sd)
    rates = own[j - 1] + ((j * (j > 1))[:, None] * central[j - 1])[:, None] * own[0]
    covariance = central[j + j[:, None]] - central[j] * central[j][:, None]
    return rates.transpose(2, 0, 1), covariance.transpose(2, 0, 1)
