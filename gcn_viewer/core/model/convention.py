"""How a layer turns A into the matrix that it multiplies by."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

from gcn_viewer.core.messages import InputError

Normalisation = Literal["symmetric", "row", "column", "none"]
NORMALISATIONS: tuple[Normalisation, ...] = get_args(Normalisation)


@dataclass(frozen=True)
class Convention:
    """The defaults are those of Kipf and Welling's paper."""

    normalisation: Normalisation = "symmetric"
    self_loops: bool = True
    loop_weight: float = 1.0

    def __post_init__(self) -> None:
        if self.normalisation not in NORMALISATIONS:
            raise InputError(
                "There is no normalisation “{name}”. Choose from: {known}.",
                name=self.normalisation,
                known=", ".join(NORMALISATIONS),
            )
        if not math.isfinite(self.loop_weight):
            raise InputError("The weight of the self-loops must be a finite number.")


PRESETS = {"paper": Convention()}


def preset(name: str) -> Convention:
    if name not in PRESETS:
        raise InputError(
            "There is no convention “{name}”. Choose from: {known}.",
            name=name,
            known=", ".join(PRESETS),
        )
    return PRESETS[name]
