"""How numbers and symbols are written. None of it changes a value."""

from dataclasses import dataclass

from gcn_viewer.core.maths.notation import Notation, with_hats

DECIMALS = (1, 2, 3, 4, 5, 6, 8)


@dataclass(frozen=True)
class Style:
    decimals: int = 3
    exact: bool = False
    hats: bool = False
    """Â and D̂, as some texts write them, for Ã and D̃."""

    def __post_init__(self) -> None:
        if self.decimals not in DECIMALS:
            raise ValueError(self.decimals)

    def written(self, notation: Notation) -> Notation:
        return with_hats(notation) if self.hats else notation
