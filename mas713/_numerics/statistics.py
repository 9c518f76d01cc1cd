"""Statistics that are small differences when the data hardly vary."""

import numpy as np

from mas713._numerics.arrays import Real, patch
from mas713._numerics.special import log_ratio, x_minus_log1p
from mas713.sample import Sample


def log_mean_minus_mean_log(x: Sample) -> Real:
    """log(mean) − mean(log x), which is positive unless the data are constant."""

    def careful() -> Real:
        centre = x.mean + x.mean_minus(x.mean)
        relative = (x.values - centre) / centre
        drift = x.average(relative)
        each = x_minus_log1p(relative, log_ratio(x.values, centre))
        return x.average(each) - x_minus_log1p(drift, np.log1p(drift))

    rough = np.log(x.mean) - x.mean_log
    return patch(rough, x.has_values & (rough < 1e-4 * (1 + abs(x.mean_log))), careful)


def one_minus_geometric_means(x: Sample) -> Real:
    """1 − G − H for the geometric means of x and 1 − x, to four digits or so."""
    logs = x.mean_log, x.mean_log_complement
    rough = -np.expm1(np.logaddexp(*logs))
    close = x.has_values & (rough < 1e-9 * logs[0] * logs[1])
    return patch(rough, close, lambda: (x.sd / x.mean) * (x.sd / (1 - x.mean)) / 2)


def pq_minus_variance(x: Sample) -> Real:
    """With p the mean and q = 1 − p. It is also the mean of x(1 − x)."""
    most = -x.mean * x.mean_minus(1)
    close = x.has_values & (x.variance > 0.999 * most)
    return patch(most - x.variance, close, lambda: x.average(x.values * (1 - x.values)))
