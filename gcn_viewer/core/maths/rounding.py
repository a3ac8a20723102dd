"""Numbers as text. Rounding is for display only."""

import math

import numpy as np

from gcn_viewer.core.arrays import Floats

HIDDEN = "?"
"""How NaN is written, which only ever stands for a value that has been hidden."""

_TOO_LONG_FOR_DIGITS = 1e6


def shortest(value: float) -> str:
    """The shortest decimal that reads back as this value."""
    return HIDDEN if math.isnan(value) else repr(float(value) + 0.0).removesuffix(".0")


def rounded(value: float, decimals: int) -> str:
    """A bare 0 is exactly zero; 0.000 is merely small."""
    if value == 0 or math.isnan(value):
        return shortest(value)
    if abs(value) >= _TOO_LONG_FOR_DIGITS:
        text = f"{value:.{max(decimals, 2)}e}".replace("e+0", "e").replace("e+", "e")
    else:
        text = f"{value:z.{decimals}f}"
    return text.replace("-", "−")


def decimals_needed(values: Floats, most: int) -> int:
    """How many decimals show all the values in full, or `most` if no fewer do."""
    small = values[np.abs(values) < _TOO_LONG_FOR_DIGITS]
    for decimals in range(most):
        # The tolerance lets 0.1 + 0.2 count as 0.3.
        if (np.abs(small.round(decimals) - small) <= 1e-14 * np.abs(small)).all():
            return decimals
    return most


def concise(value: float, digits: int) -> str:
    """A number on its own, to calculate with: small ones keep their significant digits."""
    if math.isnan(value):
        return HIDDEN
    short = repr(float(f"{value:.14g}") + 0.0).removesuffix(".0")  # So 0.1 + 0.2 counts as 0.3.
    if abs(value) >= _TOO_LONG_FOR_DIGITS:
        return (
            short.replace("-", "−")
            if len(short) <= 10 and "e" not in short
            else rounded(value, digits)
        )
    if 0 < abs(value) < 1e-4:
        mantissa, exponent = f"{value:.{max(digits - 1, 1)}e}".split("e")
        return f"{mantissa.rstrip('0').removesuffix('.')}e{int(exponent)}".replace("-", "−")
    decimals = digits + max(0, -math.floor(math.log10(abs(value) or 1)) - 1)
    is_exact = len(short.partition(".")[2]) <= decimals
    return short.replace("-", "−") if is_exact else rounded(value, decimals)
