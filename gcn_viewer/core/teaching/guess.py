"""Whether a guess from the room is right, as far as its digits go."""

import math
import re

from gcn_viewer.core.maths.entry import parse_entry

_FEWEST_DECIMALS = 2


def is_right(guess: str, value: float) -> bool:
    """A decimal may be rounded, to two places or more. A fraction or a root must be exact."""
    entry = parse_entry(guess)
    if math.isclose(entry.value, value, rel_tol=1e-9, abs_tol=1e-12):
        return True
    if not entry.is_decimal:
        return False
    decimals = len(re.sub(r"^[^.]*\.?|\D.*", "", entry.text))
    return abs(entry.value - value) <= 0.5001 * 10.0 ** -max(decimals, _FEWEST_DECIMALS)
