"""The mistakes that students make most often, each named without giving the answer."""

MISTAKES = {
    "divisor-n-minus-1": (
        "This divides by n − 1. The MLE doesn't, and nor does the method of moments."
    ),
    "sd-for-variance": (
        "This confuses a standard deviation with a variance. Which is needed here?"
    ),
    "raw-second-moment": (
        "This takes the raw second moment for the variance, which is measured about "
        "the mean."
    ),
    "rate-for-mean": (
        "This mixes up the rate and the mean. Look at where the parameter sits in "
        "the density."
    ),
    "quantile-inverted": (
        "The relation between the quantile and the parameter is used the wrong way "
        "round. Solve the equation for the quantile again."
    ),
    "mom-for-mle": (
        "This is what the method of moments gives. It doesn't maximise the likelihood."
    ),
    "support-indicator": (
        "The condition that every observation lies in the support is dropped or "
        "reversed. For which parameter values is the likelihood zero?"
    ),
    "lost-minus-sign": "A minus sign has been lost or gained along the way.",
    "base-10-log": "This uses base-10 logarithms. Here log is the natural logarithm.",
    "log-of-mean": (
        "This takes the log of the mean where the mean of the logs is needed."
    ),
    "parameter-as-mean": (
        "This sets the parameter itself equal to the sample mean, but the parameter "
        "is not the model's mean."
    ),
    "maximum-for-maximiser": (
        "This is the height of the peak. The estimate is where the peak is."
    ),
    "gamma-rate-for-scale": (
        "This treats the gamma's second parameter as a rate. In this book it is a "
        "scale."
    ),
    "dropped-normaliser": (
        "A factor of the density has been dropped as a constant, but it depends on "
        "the parameter."
    ),
    "one-observation-information": (
        "This mixes up the information in one observation with that in the whole "
        "sample."
    ),
    "information-not-inverted": (
        "This is the information itself. More information should mean a smaller "
        "variance."
    ),
    "crlb-moving-support": (
        "This applies the Cramér–Rao bound, which doesn't hold when the support "
        "depends on the parameter."
    ),
    "unbiasedness-not-invariant": (
        "This passes an expectation through a non-linear function. Unbiasedness "
        "doesn't survive such a transformation."
    ),
    "mse-without-bias": "This is the variance alone. The estimator is also biased.",
    "interpolated-median": (
        "This interpolates between two observations. Here a sample quantile is a "
        "single order statistic."
    ),
}


def describe(mistake: str) -> tuple[str | None, str]:
    """Return the catalogue name, if any, and the message for a mistake.

    A mistake is a catalogue name, a name with a further sentence after a colon, or
    a sentence of the exercise's own.

    >>> describe("lost-minus-sign: Is log x positive here?")[1]
    'A minus sign has been lost or gained along the way. Is log x positive here?'
    """
    name, _, further = mistake.partition(":")
    if name in MISTAKES:
        return name, MISTAKES[name] + further
    if "-" in name and " " not in name:
        raise ValueError(f"No mistake is named {name!r}. Known: {', '.join(MISTAKES)}")
    return None, mistake
