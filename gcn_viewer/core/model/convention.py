"""How a layer turns A into the matrix that it multiplies by."""

from __future__ import annotations

import math
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, get_args

from gcn_viewer.core.messages import InputError, Message, require_among

Normalisation = Literal["symmetric", "row", "column", "none"]
WeightNorm = Literal["symmetric", "row", "none"]
Library = Literal["paper", "pyg", "dgl", "pygcn"]
Direction = Literal["against", "along", "both"]
OldLoops = Literal["add", "keep", "remove"]

NORMALISATIONS: tuple[Normalisation, ...] = get_args(Normalisation)
DGL_NORMS: dict[Normalisation, str] = {
    "symmetric": "both",
    "row": "right",
    "column": "left",
    "none": "none",
}
LIBRARY_TITLES: dict[Library, Message] = {
    "paper": Message("Paper"),
    "pyg": Message("PyG"),
    "dgl": Message("DGL"),
    "pygcn": Message("pygcn"),
}


@dataclass(frozen=True)
class Scaling:
    """One normalisation: a power of the degrees on the left of Ã, on its right, or on both."""

    normalisation: Normalisation
    counts_edges: bool = False
    is_weight_norm: bool = False
    eps: float = 0.0

    @property
    def left(self) -> bool:
        return self.normalisation in ("symmetric", "row")

    @property
    def right(self) -> bool:
        return self.normalisation in ("symmetric", "column")

    @property
    def right_by_columns(self) -> bool:
        """Whether a sender is scaled by what it sends. The paper and PyG take what it receives."""
        return self.right and (not self.left or self.counts_edges or self.is_weight_norm)

    @property
    def exponent(self) -> float:
        return -0.5 if self.left and self.right else -1.0


@dataclass(frozen=True)
class Convention:
    """The defaults are those of Kipf and Welling's paper."""

    normalisation: Normalisation = "symmetric"
    self_loops: bool = True
    loop_weight: float = 1.0
    library: Library = "paper"
    """Whose names, code and refusals the steps show."""
    direction: Direction = "against"
    """How messages travel, relative to the arrows. "both" takes the larger of A and Aᵀ."""
    old_loops: OldLoops = "add"
    """Whether a loop in the graph is added to the new one, kept in its stead, or removed."""
    counts_edges: bool = False
    """Whether degrees count edges rather than add up their weights."""
    allows_unreached: bool = True
    """Whether a node may have no incoming edge."""
    weight_norm: WeightNorm = "none"
    """DGL's EdgeWeightNorm, which comes before the normalisation."""
    eps: float = 0.0

    def __post_init__(self) -> None:
        require_among(self.normalisation, NORMALISATIONS, "normalisation")
        require_among(self.weight_norm, get_args(WeightNorm), "weight_norm")
        require_among(self.library, get_args(Library), "library")
        require_among(self.direction, get_args(Direction), "direction")
        require_among(self.old_loops, get_args(OldLoops), "old_loops")
        for field in fields(self):  # NumPy's scalars, or 0 for False, could not be saved.
            plain: Any = type(field.default)
            object.__setattr__(self, field.name, plain(getattr(self, field.name)))
        if not math.isfinite(self.loop_weight):
            raise InputError("The weight of the self-loops must be a finite number.")
        if not 0 <= self.eps < math.inf:
            raise InputError("eps must be a finite number, and not negative.")
        if self.counts_edges and self.direction == "both":
            raise InputError("Edges cannot be counted once the graph is symmetrised.")

    @classmethod
    def pyg(
        cls,
        improved: bool = False,
        add_self_loops: bool | None = None,
        normalize: bool = True,
        flow: str = "source_to_target",
    ) -> Convention:
        """PyG's GCNConv with these arguments."""
        require_among(flow, ("source_to_target", "target_to_source"), "flow")
        return cls(
            "symmetric" if normalize else "none",
            normalize if add_self_loops is None else add_self_loops,
            2.0 if improved else 1.0,
            library="pyg",
            direction="along" if flow == "source_to_target" else "against",
            old_loops="keep",
        )

    @classmethod
    def dgl(
        cls,
        norm: str = "both",
        allow_zero_in_degree: bool = False,
        *,
        remove_self_loop: bool = False,
        add_self_loop: bool = True,
        fill_data: float = 1.0,
        edge_weight_norm: str = "none",
        eps: float = 0.0,
    ) -> Convention:
        """DGL's GraphConv, after the calls on the graph that the keywords name, in their order."""
        require_among(norm, DGL_NORMS.values(), "norm")
        weight_norms: dict[str, WeightNorm] = {"both": "symmetric", "right": "row", "none": "none"}
        require_among(edge_weight_norm, weight_norms, "edge_weight_norm")
        return cls(
            next(ours for ours, theirs in DGL_NORMS.items() if theirs == norm),
            add_self_loop,
            fill_data,
            library="dgl",
            direction="along",
            old_loops="remove" if remove_self_loop else "add",
            counts_edges=True,
            allows_unreached=allow_zero_in_degree,
            weight_norm=weight_norms[edge_weight_norm],
            eps=eps,
        )

    @property
    def scalings(self) -> tuple[Scaling, ...]:
        own = Scaling(self.normalisation, self.counts_edges)
        if self.weight_norm == "none":
            return (own,)
        first = Scaling(self.weight_norm, is_weight_norm=True, eps=self.eps)
        return (first,) if self.normalisation == "none" else (first, own)

    def new_loop_weight(self, *, weighted: bool) -> float:
        """PyG and DGL keep a loop's weight among the edge weights, so with none given it is 1."""
        has_place = weighted or self.library not in ("pyg", "dgl") or self.weight_norm != "none"
        return self.loop_weight if has_place else 1.0

    def normalised(self, normalisation: Normalisation) -> Convention:
        """In PyG the self-loops come and go with the normalisation."""
        is_switched = (normalisation == "none") != (self.normalisation == "none")
        if self.library == "pyg" and is_switched:
            return replace(self, normalisation=normalisation, self_loops=normalisation != "none")
        return replace(self, normalisation=normalisation)


PRESETS: dict[str, Convention] = {
    "paper": Convention(),
    "pyg": Convention.pyg(),
    "dgl": Convention.dgl(),
    "pygcn": Convention("row", library="pygcn", direction="both"),
}


def preset(name: str) -> Convention:
    require_among(name, PRESETS, "convention")
    return PRESETS[name]
