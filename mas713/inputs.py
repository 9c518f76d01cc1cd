"""Turn what a reader passes into numbers, or say what is wrong with it."""

import difflib
import math
import reprlib
import sys
from collections.abc import Collection, Iterator, KeysView, Mapping, Set, ValuesView
from decimal import Decimal
from numbers import Real as RealNumber
from typing import Any

import numpy as np

from mas713._numerics.arrays import Array

MAX_VALUES = 10**9
# The greatest sample size that counts, a summary or a bound may have.
MAX_N = 10**15


def _is_number(value: Any) -> bool:
    return isinstance(value, RealNumber | Decimal | np.bool_)


def as_number(value: Any, name: str) -> float:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value[()]
    huge = isinstance(value, int) and abs(value) > sys.float_info.max
    if huge or not _is_number(value) or not math.isfinite(value):
        raise ValueError(
            f"{name} must be one finite number, not {reprlib.repr(value)}."
        )
    return float(value)


def as_count(value: Any, name: str, limit: int) -> int:
    number = as_number(value, name)
    if number < 1 or not number.is_integer():
        raise ValueError(f"{name} must be a whole number, at least 1, not {value}.")
    if number > limit:
        raise ValueError(f"{name} = {int(number):,} is past the limit of {limit:,}.")
    return int(number)


def as_level(value: Any, name: str = "level") -> float:
    number = as_number(value, name)
    if not 0 < number < 1:
        advice = (
            f" For {number:g}%, write {number / 100:g}." if 1 < number < 100 else ""
        )
        raise ValueError(
            f"{name} must lie strictly between 0 and 1, not {value}.{advice}"
        )
    return number


def unknown_name(name: Any, choices: Collection[str], owner: str, kind: str) -> str:
    """The message for a misspelt name."""
    close = difflib.get_close_matches(str(name).lower(), choices, n=1)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    return f"{owner} has no {kind} {name!r}; it has {', '.join(choices)}.{guess}"


def describe_first(values: Array, bad: Array) -> str:
    """Name the first offending value and its position."""
    position = tuple(int(i) for i in np.argwhere(bad)[0])
    value = values[position]
    shown = reprlib.repr(value.item() if isinstance(value, np.generic) else value)
    index = position[0] if len(position) == 1 else position
    return f"The value at index {index} is {'NaN' if shown == 'nan' else shown}"


def as_array(data: Any) -> Array:
    """A float copy of the data, which may still hold NaN or infinity."""
    if isinstance(data, Iterator | KeysView | ValuesView):
        data = list(data)
    if isinstance(data, str | bytes | Mapping | Set):
        raise ValueError(
            f"The data must be a list or array of numbers, not {reprlib.repr(data)}."
        )
    if isinstance(data, range | np.ndarray):
        size = len(data) if isinstance(data, range) else data.size
        if size > MAX_VALUES:
            raise ValueError(f"{size:,} values are past the limit of {MAX_VALUES:,}.")
    try:
        values = np.asarray(data)
    except ValueError:
        raise ValueError(
            "The data aren't rectangular: the samples of a batch need one length."
        ) from None
    if values.ndim > 1 and isinstance(data, list | tuple):
        data = np.ma.asarray(data) if any(map(np.ma.is_masked, data)) else data
    if np.ma.is_masked(data):
        first = describe_first(data.data, np.ma.getmaskarray(data))
        raise ValueError(
            f"{first}, and is masked. To leave masked values out, pass x.compressed()."
        )
    if values.dtype.kind not in "fiub":
        # As objects, the numbers in a mixed list stay numbers, so the culprit shows.
        dated = values.dtype.kind in "mM"
        values = np.atleast_1d(values if dated else np.asarray(data, dtype=object))
        bad = ~np.vectorize(_is_number, otypes=[bool])(values) | dated
        if bad.any():
            raise ValueError(
                f"{describe_first(values, bad)}, which is not a real number. "
                "Convert or remove it; nothing is dropped for you."
            )
    try:
        return values.astype(float, order="C")
    except OverflowError:
        first = describe_first(values, abs(values) > sys.float_info.max)
        raise ValueError(f"{first}, too large for a float. Change the units.") from None
