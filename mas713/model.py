"""A model: a family of distributions with some of its parameters known."""

import copy
import math
from collections.abc import Mapping
from functools import reduce
from operator import and_
from typing import Any, Self

import numpy as np

from mas713._numerics.arrays import Array, Real, plain, quietly, where
from mas713._numerics.surface import Surface
from mas713.errors import EstimationError
from mas713.family import Family
from mas713.inputs import (
    MAX_VALUES,
    as_array,
    as_count,
    as_number,
    describe_first,
    unknown_name,
)
from mas713.reading import read_sample
from mas713.sample import Sample

Seed = int | np.random.Generator | None


class Model(Family):
    """Parameters that are given are known; those left out are to be estimated.

    >>> from mas713 import Gamma
    >>> Gamma(scale=2).unknown
    ('shape',)
    >>> round(Gamma(shape=1, scale=2).cdf(2), 4)
    0.6321
    """

    def __init__(self, *values: Any, **named: Any) -> None:
        leading = dict(zip(self.parameters, values, strict=False))
        if len(values) > len(leading) or leading.keys() & named.keys():
            names = ", ".join(self.parameters)
            raise ValueError(f"{self.name} takes {names}, each just once.")
        self._surfaces: dict[Any, Surface] = {}
        self._fix(leading | named)

    def given(self, **values: Any) -> Self:
        """A copy of the model in which these parameters are known too."""
        model = copy.copy(self)
        model._fix(self.known | values)
        return model

    def _fix(self, values: Mapping[str, Any]) -> None:
        self.known = self._read({k: v for k, v in values.items() if v is not None})
        self.unknown = tuple(k for k in self.parameters if k not in self.known)
        for name in set(self.must_be_known) - set(self.known):
            raise ValueError(f"{name} must be known: write {self.name}({name}=...).")

    @property
    def name(self) -> str:
        return type(self).__name__

    def __repr__(self) -> str:
        names = (name for name in self.parameters if name in self.known)
        known = ", ".join(f"{name}={self.known[name]:.12g}" for name in names)
        return f"{self.name}({known})"

    def check_name(self, name: Any) -> None:
        if name not in self.parameters:
            message = unknown_name(name, self.parameters, self.name, "parameter")
            for names, advice in self.translations.items():
                message += f" Write {advice}." * (name in names.split())
            raise ValueError(message)

    def check_unknown(self, name: Any) -> None:
        self.check_name(name)
        if name in self.known:
            raise ValueError(f"{name} is known in {self!r}, so it isn't estimated.")

    def _read(self, given: Mapping[str, Any]) -> dict[str, Real]:
        values = {}
        for name, value in given.items():
            self.check_name(name)
            values[name] = np.float64(as_number(value, name))
            if not (domain := self.parameters[name]).contains(values[name]):
                raise ValueError(f"{name} must lie in {domain}, not {value}.")
        self.check(values)
        return values

    def complete(self, at: Mapping[str, Any] | None) -> dict[str, Real]:
        """Every parameter's value: the known ones, and the others from `at`."""
        example = "{" + ", ".join(f'"{name}": ...' for name in self.unknown) + "}"
        if not isinstance(at, Mapping | None):
            raise ValueError(f"Give the parameters by name: at={example}.")
        given = self._read(at or {})
        for name in given.keys() & self.known.keys():
            if given[name] != self.known[name]:
                raise ValueError(
                    f"{self!r} already fixes {name}; leave it out of `at`."
                )
        self.check(given | self.known)
        return self._in_order(given, f"at={example}")

    def _in_order(self, given: Mapping[str, Real], advice: str = "") -> dict[str, Real]:
        values = {**self.known, **given}
        if missing := [name for name in self.parameters if name not in values]:
            advice = advice or ", ".join(f"{name}=..." for name in missing)
            names = " and ".join(missing)
            raise ValueError(f"{self!r} needs a value for {names}: give {advice}.")
        return {name: values[name] for name in self.parameters}

    def listed(self, params: Mapping[str, Real]) -> list[Real]:
        """The values in the order that formulas take them; NaN for any left out."""
        return [params.get(name, np.nan) for name in self.parameters]

    def in_space(self, params: Mapping[str, Real]) -> Real:
        """Whether parameter values lie in the parameter space."""
        inside = (self.parameters[k].contains(value) for k, value in params.items())
        return reduce(and_, inside, np.True_)

    def in_interior(self, params: Mapping[str, Real]) -> Real:
        """Whether the unknown parameters keep off the edge of the parameter space."""
        inside = (self.parameters[k].interior(params[k]) for k in self.unknown)
        return reduce(and_, inside, np.True_)

    def read(
        self, data: Any, axis: int | None = None, counts: Any = None, flags: Any = None
    ) -> Sample:
        """Check data against the support, and arrange them as a `Sample`."""
        x = read_sample(self, data, axis, counts=counts, censored=flags)
        if x.has_values and (bad := self.on_open_end(x)) is not None:
            x.inside = ~(bad if x.censored is None else bad & ~x.censored).any(axis=0)
        return x

    def on_open_end(self, x: Sample) -> Array | None:
        """Which values are at an end where the density is 0 or infinite, if any are."""
        support = self.support_at(self.known)
        if support.closed or support.integer or not x.touches_an_end:
            return None
        return ~support.interior(x.values)

    def check_inside(self, x: Sample, consequence: str) -> None:
        """Refuse one sample that touches an open end of the support."""
        if not x.inside:
            bad = np.asarray(self.on_open_end(x)) & (x.counts is None or x.counts > 0)
            first = describe_first(x.values, bad & (x.censored is None or ~x.censored))
            raise EstimationError(f"{consequence}. {first}, {self._at_an_end()}")

    def _at_an_end(self) -> str:
        return (
            f"just outside the support {self.support_at(self.known)}, where the "
            "density is 0 or infinite. If the value was rounded, record it more "
            "finely; otherwise try mom, or a model that allows it."
        )

    def height(self, x: Sample, params: Mapping[str, Real]) -> Real:
        """ℓ = Σ log f(xᵢ) over observed values + Σ log P(X ≥ xᵢ) over censored ones.

        It is −∞ outside the parameter space.
        """
        values = self.listed(params)
        x = x.against(*values)
        total = self.accurately(self.log_likelihood, x.observed, *values)
        if x.censored is not None:
            total = total + x.bounds.total_of(self.log_tail, *values)
        return where(self.in_space(params), total, np.float64(-np.inf))

    def log_tail(self, x: Array, *params: Real) -> Real:
        """log P(X ≥ x), which for a count is log P(X > x − 1)."""
        return self.log_S(x - 1 if self.support.integer else x, *params)

    def surface(self, known: Mapping[str, Real]) -> Surface:
        """ℓ as the search sees it, when these parameters are held fixed."""
        unknown = tuple(name for name in self.parameters if name not in known)
        key = unknown, tuple(self.known.items())
        if key not in self._surfaces:
            self._surfaces[key] = self._new_surface(unknown)
        return self._surfaces[key]

    def _new_surface(self, unknown: tuple[str, ...]) -> Surface:
        return Surface(self, unknown)

    def probes(self, known: Mapping[str, Real]) -> Array:
        """Typical parameter values, as columns."""
        return np.array(self.listed({**self.example, **known}), float)[:, None]

    def loglik(self, x: Any, /, **params: Any) -> Real:
        """The log-likelihood of one sample, at values or at whole grids of them.

        It takes `counts` and `censored` too, as `mle` does.

        >>> from mas713 import Exponential
        >>> Exponential().loglik([1, 2, 3, 6], mean=[2, 3, 4]).round(3)
        array([-8.773, -8.394, -8.545])
        """
        counts, censored = (
            None if name in self.parameters else params.pop(name, None)
            for name in ("counts", "censored")
        )
        for name in params:
            self.check_name(name)
        # A value given here takes the place of a known one, which may fix the support.
        freed = {k: params[k] if k in self.must_be_known else None for k in params}
        model = self.given(**freed)
        with quietly():
            sample = model.read(x, None, counts, censored)
            model.check_inside(sample, "The likelihood is 0 or infinite")
            values = model._in_order({k: as_array(v)[()] for k, v in params.items()})
            return plain(model.height(sample, values))

    def logpdf(self, x: Any) -> Real:
        """The log of the density, or of the mass function."""
        points = as_array(x)
        with quietly():
            value = self.log_f(points, *self._in_order({}).values())
        return plain(np.where(np.isnan(points), np.nan, value))

    def pdf(self, x: Any) -> Real:
        """The density, or the mass function of a discrete model."""
        with quietly():
            return plain(np.exp(self.logpdf(x)))

    def cdf(self, x: Any) -> Real:
        """P(X ≤ x)."""
        return self._computed("cdf", self.F, as_array(x))

    def quantile(self, level: Any) -> Real:
        """The least x with P(X ≤ x) ≥ level."""
        levels = as_array(level)
        if not ((levels > 0) & (levels < 1)).all():
            raise ValueError(f"A level must lie strictly between 0 and 1, not {level}.")
        return self._computed("quantile", self.inverse, levels[()])

    def _computed(self, what: str, formula: Any, inputs: Any, *more: Any) -> Real:
        with quietly():
            found = formula(inputs, *more, *self._in_order({}).values())
        if np.isnan(found).any() and not (what == "cdf" and np.isnan(inputs).any()):
            raise ValueError(
                f"The {what} of {self!r} can't be computed accurately: too much of "
                "its probability is far out in a tail or hard against an end."
            )
        return plain(found)

    def sample(self, size: int | tuple[int, ...], rng: Seed = None) -> Array:
        """Draw n values, or an array of shape (replicates, n). `rng` is a seed."""
        sizes = size if isinstance(size, tuple | list) else (size,)
        shape = tuple(as_count(length, "size", MAX_VALUES) for length in sizes)
        as_count(math.prod(shape), "size", MAX_VALUES)
        drawn = self._computed("quantile", self.draw, np.random.default_rng(rng), shape)
        if drawn.max() == np.inf:
            raise ValueError(f"Some draws from {self!r} are too large for a float.")
        return np.asarray(drawn, dtype=float)


def check_model(model: Any, caller: str) -> None:
    """Catch a class passed for an instance, and swapped arguments."""
    if isinstance(model, Model):
        if not model.unknown:
            raise ValueError(
                f"Every parameter of {model!r} is known, so there is nothing to "
                "estimate. Leave the unknown ones out of the model; crlb, "
                "fisher_information and compare take their values as at={...}."
            )
    elif isinstance(model, type) and issubclass(model, Model):
        name = model.__name__
        raise TypeError(
            f"{name} is a class: write {caller}({name}(), ...), with brackets."
        )
    else:
        raise TypeError(
            f"The model comes first: write {caller}(Gamma(), ...), say. "
            f"The first argument here is of type {type(model).__name__}."
        )
