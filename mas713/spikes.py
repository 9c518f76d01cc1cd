"""The usual ways in which a likelihood grows without limit.

A gap shrinks as e⁻ᴸ, while at most one other parameter moves as a power of L. Then ℓ
tends to a + b log L + cL, and it is unbounded if c > 0. Doubling L shows c, even where ℓ
would pass the peak only far beyond the range of floats.
"""

from itertools import permutations, product

import numpy as np

from mas713._numerics.arrays import Real, quietly
from mas713.model import Model
from mas713.sample import Sample

_L = np.array([35.0, 70, 140, 280])


def _grows(model: Model, x: Sample, params: dict[str, Real], **moved: Real) -> bool:
    others = product(set(model.unknown) - set(moved), (_L**8, _L**-8))
    for aid in [{}, *({name: values} for name, values in others)]:
        if np.all(model.in_space(aid)):
            ell = model.log_likelihood(
                x.against(_L), *model.listed(params | moved | aid)
            )
            c = np.diff(ell + 0 * _L, 2) / _L[:2]
            if np.all(ell == np.inf) or 0.1 < c[0] < 1.01 * c[1] < 1.02 * c[0]:
                return True
    return False


@quietly()
def caution(model: Model, x: Sample, params: dict[str, Real], lead: Real) -> str:
    """What to say of a peak that isn't known to be the highest point."""
    if how := _spike(model, x, params):
        return f"This is only a local peak: on a narrow spike, the likelihood grows without limit {how}."
    if lead < -1e-3:
        return "The likelihood is higher still on a narrow spike, and may be unbounded there."
    return "This is the highest peak that a search found. There may be a higher one."


def _spike(model: Model, x: Sample, params: dict[str, Real]) -> str | None:
    """How ℓ can be made as large as we please, if it is in one of the usual ways."""
    if model.support.integer or x.censored is not None:
        return None
    x, ranges = x.condensed, model.parameters
    ends = {name: params[name] for name in model.support[:2] if name in ranges}
    sides = (x.minimum, "smallest", -1), (x.maximum, "largest", 1)
    for name, (value, word, outward) in zip(model.support[:2], sides, strict=True):
        if name in model.unknown and ranges[name].reaches(value):
            # Only beside 0 can floats hold so small a gap, so move the origin there.
            moved = x.with_values(x.values - value)
            along = params | {end: place - value for end, place in ends.items()}
            before, after = (
                model.log_likelihood(y, *model.listed(p))
                for y, p in ((x, params), (moved, along))
            )
            gaps = {name: outward * np.exp(-_L) * (x.maximum - x.minimum)}
            if _grows(model, x, params, **{name: value}) or (
                np.isclose(before, after) and _grows(model, moved, along, **gaps)
            ):
                return f"as {name} approaches the {word} observation"
    value = x.values[0 if x.counts is None else x.counts.argmax()]
    for scale, centre in permutations(model.unknown, 2):
        for place, (word, sign) in product(
            [value, np.log(value)], [("shrinks to 0", -1), ("grows", 1)]
        ):
            path = {scale: params[scale] * np.exp(sign * _L), centre: place}
            if np.all(model.in_space(path)) and _grows(model, x, params, **path):
                return f"as {scale} {word} with {centre} on one observation"
    return None
