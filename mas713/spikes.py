"""The usual ways in which a likelihood grows without limit.

A gap shrinks as e⁻ᴸ, while at most one other parameter moves as a power of L. Then ℓ
tends to a + b log L + cL, and is unbounded if c > 0. Doubling L shows c, even where ℓ
would pass the peak only far beyond the range of floats.
"""

from collections.abc import Iterator
from itertools import permutations, product

import numpy as np

from mas713._numerics.arrays import Real, quietly
from mas713.model import Model
from mas713.sample import Sample

Params = dict[str, Real]
_L = np.array([35.0, 70, 140, 280])


def _grows(model: Model, x: Sample, params: Params, moved: Params) -> bool:
    # The rise must come from one observation, and any that tie with it.
    most = 1.1 * (1 if x.counts is None else x.counts.max())
    others = product(set(model.unknown) - set(moved), (_L**8, _L**-8))
    for aid in [{}, *({name: values} for name, values in others)]:
        if np.all(model.in_space(aid)):
            ell = model.log_likelihood(
                x.against(_L), *model.listed(params | moved | aid)
            )
            c = np.diff(ell + 0 * _L, 2) / _L[:2]
            if np.all(ell == np.inf) or (
                0.1 < c[0] < most and abs(c[1] / c[0] - 1) < 0.01
            ):
                return True
    return False


def _threshold(model: Model, x: Sample, params: Params) -> Iterator[str]:
    sides = (x.minimum, "smallest", -1), (x.maximum, "largest", 1)
    for name, (value, word, outward) in zip(model.support[:2], sides, strict=True):
        if name not in model.unknown or not model.parameters[name].reaches(value):
            continue
        # Only beside 0 can floats hold so small a gap, so move the origin there.
        y, gaps = x.with_values(x.values - value), np.ptp(x.values) * np.exp(-_L)
        moved = {k: v - value * (k in model.support[:2]) for k, v in params.items()}
        same = np.isclose(
            model.log_likelihood(y, *moved.values()), model.height(x, params)
        )
        if _grows(model, x, params, {name: value}) or (
            same and _grows(model, y, moved, {name: outward * gaps})
        ):
            yield f"{name} approaches the {word} observation"


def _scale(model: Model, x: Sample, params: Params) -> Iterator[str]:
    commonest = x.values[0 if x.counts is None else x.counts.argmax()]
    places, ways = (commonest, np.log(commonest)), (("shrinks to 0", -1), ("grows", 1))
    pairs = permutations(model.unknown, 2)
    for (scale, centre), place, (word, sign) in product(pairs, places, ways):
        path = {scale: params[scale] * np.exp(sign * _L), centre: place}
        if np.all(model.in_space(path)) and _grows(model, x, params, path):
            yield f"{scale} {word} with {centre} on one observation"


@quietly()
def caution(model: Model, x: Sample, params: Params, lead: Real) -> str:
    """What to say of a peak that isn't known to be the highest point."""
    if not model.support.integer and x.censored is None:
        for look in (_threshold, _scale):
            for how in look(model, x.condensed, params):
                return f"On a spike, the likelihood grows without limit as {how}."
    if lead < -1e-3:
        return "The likelihood is higher still on a narrow spike, and may be unbounded."
    return "This is the highest peak that a search found. There may be a higher one."
