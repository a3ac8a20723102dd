"""Z = H W + b, which ignores the graph: the baseline, and the head of a classifier."""

from gcn_viewer.core.layers.kind import BIAS, WEIGHTS, Kind, Parameter
from gcn_viewer.core.layers.recording import Recording
from gcn_viewer.core.messages import Message

KIND = Kind(
    "linear",
    4,
    Message("Linear"),
    Recording.transform,
    {"W": Parameter(WEIGHTS, "weight", takes_inputs=True), "b": Parameter(BIAS, "bias", "vector")},
    "Linear",
    needs_nodes=False,
)
