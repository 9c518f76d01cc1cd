"""Check a reader's data against a model's support."""

from typing import Any

import numpy as np

from mas713._numerics.arrays import Array
from mas713.domain import COUNTS, Domain
from mas713.inputs import MAX_N, as_array, describe_first
from mas713.sample import Sample
from mas713.summary import Summary

_ENTRIES = {
    "counts": (COUNTS, "a whole number, 0 or more"),
    "censored": (COUNTS._replace(high=1), "True or False"),
}


def read_sample(model: Any, data: Any, axis: int | None, **more: Any) -> Sample:
    """`more` holds `counts` and `censored`, each with an entry for every value."""
    more = {name: given for name, given in more.items() if given is not None}
    support = model.support_at(model.known)
    if isinstance(data, Summary):
        if more:
            raise ValueError("A Summary has no values to be counted or censored.")
        return data.checked(support, model)
    values = np.atleast_1d(as_array(data))
    if not values.size:
        raise ValueError("The sample is empty.")
    beside = (_beside(values, given, axis, name) for name, given in more.items())
    values, *rest = np.broadcast_arrays(values, *beside)
    more = dict(zip(more, rest, strict=True))
    touches = not support.low < values.min() <= values.max() < support.high
    if touches or support.integer:
        _check_values(values, more.get("counts", 1), support, model)
    values, more = _leading(values, axis), {k: _leading(more[k], axis) for k in more}
    if "counts" in more:
        values = _counted(values, more["counts"])
    flags = more.get("censored", np.False_) * more.get("counts", 1) > 0
    sample = Sample(values, more.get("counts"), flags if flags.any() else None)
    sample.touches_an_end = touches
    return sample


def _beside(values: Array, given: Any, axis: int | None, name: str) -> Array:
    try:
        entries, (domain, kind) = np.atleast_1d(as_array(given)), _ENTRIES[name]
        if not (good := domain.contains(entries)).all():
            raise ValueError(f"{describe_first(entries, ~good)}, not {kind}.")
    except ValueError as fault:
        raise ValueError(f"In {name}: {fault}") from None
    if axis is None and entries.size == values.size == max(entries.shape):
        return entries.reshape(values.shape)
    # In a batch, one list along the last axis serves every sample.
    shared = entries.shape == values.shape[-1:] or values.shape == entries.shape[-1:]
    last = axis in (-1, max(values.ndim, entries.ndim) - 1)
    if entries.shape != values.shape and not (shared and last):
        raise ValueError(
            f"{name} needs one entry for each value, but it has shape {entries.shape} "
            f"and the data have shape {values.shape}."
        )
    return entries


def _leading(values: Array, axis: int | None) -> Array:
    """Put each sample's observations along the first axis."""
    if axis is None and values.size != max(values.shape):
        raise ValueError(
            f"The data have shape {values.shape}, so they could be several samples. "
            "Pass axis=-1 to fit each row, axis=0 to fit each column, or x.ravel() "
            "to pool them."
        )
    return values.ravel() if axis is None else np.moveaxis(values, axis, 0)


def _counted(values: Array, counts: Array) -> Array:
    """Overwrite values that never occurred, so that none is taken for an extreme."""
    totals = counts.sum(axis=0)
    if not totals.all():
        raise ValueError("The sample is empty: every count is 0.")
    if totals.max() > MAX_N:
        raise ValueError(f"The counts add up to more than the limit of {MAX_N:,}.")
    commonest = np.take_along_axis(values, counts.argmax(axis=0)[None], 0)
    return np.where(counts > 0, values, commonest)


def _check_values(values: Array, counts: Any, support: Domain, model: Any) -> None:
    good = support.reaches(values) | (counts == 0) & np.isfinite(values)
    if not good.all():
        fault = (
            f", which is outside {support}, the support of {model!r}."
            if np.isfinite(values[~good][0])
            else ". Correct or remove it; nothing is dropped for you."
        )
        raise ValueError(describe_first(values, ~good) + fault)
