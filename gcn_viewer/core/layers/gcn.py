"""Kipf and Welling's graph convolution: Z = A_norm H W + b."""

from gcn_viewer.core.engine.library_code import layer_code
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.engine.operations import MatrixProduct
from gcn_viewer.core.engine.preparation import prepared
from gcn_viewer.core.layers.kind import BIAS, WEIGHTS, Kind, Parameter
from gcn_viewer.core.layers.recording import AGGREGATE, BEFORE_ACTIVATION, GATHERED, Recording
from gcn_viewer.core.maths.notation import THIN_SPACE, row, separated
from gcn_viewer.core.messages import Message


def _run(this: Recording, H: Matrix) -> Matrix:
    layer, code = this.layer, layer_code(this.layer, "transform")
    this.graph = A_norm = prepared(this.tape, layer.convention, this.number)
    if not layer.has_weights:
        Z = _aggregate(this, H, into="Z")
    elif layer.transform_first:
        Z = _aggregate(this, this.transform(H, "T", code), into="Z")
    else:
        Z = this.transform(_aggregate(this, H, into="M"), "Z", code)
    W, b = (this.tape.matrices.get(f"{letter}{this.number}") for letter in "Wb")
    product = separated([factor.link for factor in (A_norm, H, W) if factor], THIN_SPACE)
    this.whole = row(product, "+", b.link) if b else product
    return Z


def _aggregate(this: Recording, H: Matrix, into: str) -> Matrix:
    this.begin(AGGREGATE, layer_code(this.layer, "aggregate"))
    product = MatrixProduct(this.graph, H, this.bias() if into == "Z" else None)
    result = this.record(into, BEFORE_ACTIVATION if into == "Z" else GATHERED, product)
    # While messages travel, the nodes show what they send.
    return this.show(_sentence(this), result, on_nodes=H)


def _sentence(this: Recording) -> Message:
    convention = this.layer.convention
    if not this.tape.project.edges.directed or convention.direction == "both":
        return Message(
            "Each node takes a weighted sum of its own and its neighbours’ features."
            if convention.self_loops
            else "Each node takes a weighted sum of its neighbours’ features."
        )
    if convention.direction == "along":
        return Message("Each node takes a weighted sum of what reaches it along the arrows.")
    return Message(
        "Each node takes a weighted sum of itself and the nodes that it points to."
        if convention.self_loops
        else "Each node takes a weighted sum of the features of every node it points to."
    )


KIND = Kind(
    "gcn",
    0,
    Message("GCN"),
    _run,
    {
        "W": Parameter(WEIGHTS, "lin.weight", takes_inputs=True),
        "b": Parameter(BIAS, "bias", "vector"),
    },
    "GCNConv",
)
