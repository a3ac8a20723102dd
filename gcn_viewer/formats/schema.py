"""The JSON document inside a project file. A change here needs a new VERSION and a migration."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from gcn_viewer.core.limits import MAX_LAYERS, MAX_NODES, MAX_WIDTH
from gcn_viewer.core.model.convention import Direction, Library, Normalisation, OldLoops, WeightNorm
from gcn_viewer.core.model.layer import ActivationName, Setting
from gcn_viewer.core.model.lesson import Lesson
from gcn_viewer.core.model.training import MAX_EPOCHS, Settings

VERSION = 1

# A long array is the name of a .npy file beside the document.
IntArray = list[Annotated[int, Meta(ge=-1, le=2**53)]] | str
FloatArray = list[float] | str
Shape = tuple[Annotated[int, Meta(ge=0)], Annotated[int, Meta(ge=0, le=MAX_WIDTH)]]


class Versioned(Struct):
    version: Annotated[int, Meta(ge=1)]


class _Record(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class TableRecord(_Record):
    shape: Shape
    values: FloatArray
    """Row after row; for a sparse table, the values that `columns` and `row_starts` place (CSR)."""
    columns: IntArray | None = None
    row_starts: IntArray | None = None
    typed: list[tuple[int, int, str]] = []


class NodesRecord(_Record):
    ids: IntArray
    names: Annotated[list[str], Meta(max_length=MAX_NODES)]
    classes: IntArray
    class_names: list[str] = []
    first_number: Literal[0, 1] = 0
    splits: IntArray | None = None
    graphs: IntArray | None = None


class EdgesRecord(_Record):
    ids: IntArray
    sources: IntArray
    targets: IntArray
    weights: TableRecord
    directed: bool
    weighted: bool


class ConventionRecord(_Record):
    normalisation: Normalisation
    self_loops: bool
    loop_weight: float
    library: Library = "paper"
    direction: Direction = "against"
    old_loops: OldLoops = "add"
    counts_edges: bool = False
    allows_unreached: bool = True
    weight_norm: WeightNorm = "none"
    eps: float = 0.0


class LayerRecord(_Record):
    id: Annotated[int, Meta(ge=0)]
    kind: str
    weights: TableRecord
    activation: ActivationName
    convention: ConventionRecord
    transform_first: bool
    bias: TableRecord | None = None
    has_weights: bool = True
    options: dict[str, Setting] = {}
    extras: dict[str, TableRecord] = {}
    is_made_up: bool = False


class MomentsRecord(_Record):
    layer: int
    key: str
    mean: TableRecord
    square: TableRecord


class TrainingRecord(_Record):
    settings: Settings
    epoch: Annotated[int, Meta(ge=0, le=100 * MAX_EPOCHS)]
    moments: list[MomentsRecord]
    curves: TableRecord


class ProjectRecord(_Record):
    version: int
    nodes: NodesRecord
    edges: EdgesRecord
    features: TableRecord
    feature_names: list[str]
    layers: Annotated[list[LayerRecord], Meta(max_length=MAX_LAYERS)]
    positions: FloatArray | None = None
    lesson: Lesson | None = None
    training: TrainingRecord | None = None
