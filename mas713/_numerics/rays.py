"""The highest point of one function on the set where another is 0, in a line or plane.

The set is found along rays from a centre, so it may be curved, solid or in pieces.
Several such problems are solved at once, and `which` says whose each point is.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from mas713._numerics.arrays import Array

# Distances along a ray: fine near the centre, sparse far from it.
_DISTANCES = np.sinh(np.concatenate([np.linspace(0, 5, 61), np.arange(5.5, 28, 0.75)]))
RAYS = 64
_ZOOMS = 13


class Problem(NamedTuple):
    #: From an angle and a distance, to a point.
    place: Callable[[Array, Array], Any]
    #: A function of a point, whose turning points and poles mustn't be stepped over.
    feature: Callable[[Any], Array]
    #: From a point and `which`, to the value that must be 0, and the one to raise.
    miss: Callable[[Any, Array], Array]
    height: Callable[[Any, Array], Array]
    #: For each problem, the miss that counts as 0 at a crossing or a turning point.
    tolerance: Array

    def solve(self, dimensions: int) -> tuple[Array, Array, Array]:
        """Try rays all round, then close in. Gives heights, angles and distances."""
        rays, zooms = (2, 0) if dimensions == 1 else (RAYS, _ZOOMS)
        spacing, rows = 2 * np.pi / rays, np.arange(len(self.tolerance))
        angles = np.tile(spacing * np.arange(rays), (len(rows), 1))
        for _ in range(zooms + 1):
            found = self.along(angles.ravel(), rows.repeat(angles.shape[1]))
            heights, distances, gaps = (each.reshape(angles.shape) for each in found)
            # Until a ray meets the set, follow the one that comes nearest to it.
            best = rows, np.lexsort([-gaps, heights])[:, -1]
            angle, spacing = angles[best], spacing / 4
            angles = angle[:, None] + spacing * np.arange(-4, 5)
        return heights[best], angle, distances[best]

    def along(self, angles: Array, which: Array) -> tuple[Array, Array, Array]:
        """Each ray's greatest height in the set, its distance, and the least miss."""
        grid, moved = self._grid(angles)
        miss = self.miss(self.place(angles[:, None], grid), which[:, None])
        touching = moved & (abs(miss) <= self.tolerance[which, None])
        sign = np.where(touching, 0, np.sign(miss))
        ray, node = np.nonzero(abs(np.diff(sign)) > 0)
        out = node + (sign[ray, node] == 0)  # The end that is surely off the set.
        off, on, side = grid[ray, out], grid[ray, 2 * node + 1 - out], sign[ray, out]
        for _ in range(14 if len(ray) else 0):
            trials = off + (on - off) * np.arange(1, 8)[:, None] / 8
            still = side * self.miss(self.place(angles[ray], trials), which[ray]) > 0
            passed = still.cumprod(0).sum(0)
            off, on = np.vstack([off, trials, on])[
                [passed, passed + 1], range(len(ray))
            ]
        # A change of sign across a pole or a jump is not a crossing.
        reached = self.miss(self.place(angles[ray], on), which[ray])
        met = abs(reached) <= self.tolerance[which[ray]]
        ray = np.append(ray[met], np.nonzero(sign == 0)[0])
        on = np.append(on[met], grid[sign == 0])
        heights = self.height(self.place(angles[ray], on), which[ray])
        best, distance = np.full(len(angles), -np.inf), np.full(len(angles), np.nan)
        np.fmax.at(best, ray, heights)
        chosen = (heights == best[ray]) & (heights > -np.inf)
        distance[ray[chosen]] = on[chosen]
        return best, distance, np.fmin(abs(miss), np.inf).min(-1)

    def _grid(self, angles: Array) -> tuple[Array, Array]:
        """Distances for each ray, and which of them have been moved to a special place.

        Those are the feature's turning points and poles, and the ends of its domain.
        """
        grid = np.tile(_DISTANCES, (len(angles), 1))
        values = self.feature(self.place(angles[:, None], grid))
        change = np.sign(np.diff(values))
        ending = np.isnan(values[:, 1:-1]) & ~np.isnan(values[:, :-2])
        moved = np.pad(ending | (change[:, :-1] * change[:, 1:] < 0), [(0, 0), (1, 1)])
        ray, node = np.nonzero(moved)
        low, high = grid[ray, node - 1], grid[ray, node + 1]
        upward = change[ray, np.maximum(node - 1 - ending[ray, node - 1], 0)]
        each = np.arange(len(ray))
        for _ in range(24 if len(ray) else 0):
            trials = np.linspace(low, high, 9)
            heights = upward * self.feature(self.place(angles[ray], trials))
            best = np.fmax(heights, -np.inf).argmax(axis=0)
            grid[ray, node] = trials[best, each]
            low, high = trials[np.clip([best - 1, best + 1], 0, 8), each]
        return grid, moved
