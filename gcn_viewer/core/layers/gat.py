"""Graph attention: in each head, Z = α (H W), where α is a softmax over each node's edges."""

from collections.abc import Mapping

from gcn_viewer.core.engine.attention import EdgeScores, EdgeSoftmax
from gcn_viewer.core.engine.elementwise import Added, Columns, Joined
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.engine.operations import MatrixProduct
from gcn_viewer.core.layers.kind import BIAS, WEIGHTS, Kind, Option, Options, Parameter, Shape
from gcn_viewer.core.layers.recording import BEFORE_ACTIVATION, GATHERED, Recording, Role
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.layer import Layer


def _run(this: Recording, H: Matrix) -> Matrix:
    C = this.neighbours(with_loops=this.layer.option("add_self_loops"))
    T = this.transform(H, into="T")
    a_dst, a_src = this.parameter("a_dst"), this.parameter("a_src")
    if (count := this.layer.option("heads")) == 1:
        return _head(this, C, T, a_dst, a_src, "")

    heads, width = [], T.shape[1] // count
    for head in range(count):
        this.begin(_role("head", Message("Columns"), mark := str(head + 1)))
        meaning = Message("This head's columns")
        own = this.record(f"T_{mark}", meaning, Columns(T, head * width, (head + 1) * width))
        vectors = (
            this.record(f"a_{end}{mark}", meaning, Columns(whole, head, head + 1))
            for end, whole in (("dst", a_dst), ("src", a_src))
        )
        this.show(Message("Each head works on columns of its own."), own)
        heads.append(_head(this, C, own, next(vectors), next(vectors), mark))

    this.begin(("heads", Message("Heads")))
    is_joined, bias = this.layer.option("concat"), this.bias()
    combined = Joined(tuple(heads)) if is_joined else Added(tuple(heads), divisor=count)
    Z = this.record("J" if bias else "Z", BEFORE_ACTIVATION, combined)
    this.show(
        Message("The heads stand side by side." if is_joined else "The heads are averaged."), Z
    )
    if bias:
        this.begin(("add", Message("Add")))
        Z = this.show(
            Message("The bias is added last."),
            this.record("Z", BEFORE_ACTIVATION, Added((Z, bias))),
        )
    return Z


def _head(this: Recording, C: Matrix, T: Matrix, a_dst: Matrix, a_src: Matrix, mark: str) -> Matrix:
    """`mark` numbers the head, if there are several."""
    suffix, this.graph = mark and f"_{mark}", C

    this.begin(_role("receiving", Message("As receiver"), mark))
    meaning = Message("Each node's part in the scores of its edges")
    receiving = this.record(f"s_dst{mark}", meaning, MatrixProduct(T, a_dst))
    this.show(Message("Each node gets one number for when it receives."), receiving)

    this.begin(_role("sending", Message("As sender"), mark))
    sending = this.record(f"s_src{mark}", meaning, MatrixProduct(T, a_src))
    this.show(Message("Each node gets another for when it sends."), sending)

    this.begin(_role("scores", Message("Scores"), mark))
    scores = EdgeScores(receiving, sending, C, this.layer.option("negative_slope"))
    E = this.record(f"E{suffix}", Message("The score of each edge"), scores)
    this.show(Message("An edge scores the sum of its two ends, shrunk if that is negative."), E)

    this.begin(_role("attention", Message("Attention"), mark))
    meaning = Message("How much each row's node attends to each column's")
    alpha = this.record(f"alpha{suffix}", meaning, EdgeSoftmax(E, C))
    this.show(Message("The scores of each node's edges become shares that add up to 1."), alpha)

    this.begin(_role("aggregate", Message("Aggregate"), mark))
    product = MatrixProduct(alpha, T, None if mark else this.bias())
    M = this.record(f"M{suffix}" if mark else "Z", GATHERED, product)
    return this.show(
        Message("Each node takes a sum that is weighted by its attention."), M, on_nodes=T
    )


def _role(key: str, name: Message, mark: str) -> Role:
    return (
        (f"{key}-{mark}", Message("{step} {head}", step=name, head=mark)) if mark else (key, name)
    )


def _shapes(inputs: int, outputs: int, options: Options) -> dict[str, Shape]:
    heads = options["heads"]
    channels = max(1, outputs // heads) if options["concat"] else outputs
    return {"W": (inputs, heads * channels), "a_dst": (channels, heads), "a_src": (channels, heads)}


def _outputs(layer: Layer) -> int:
    return layer.weights.shape[1] // (1 if layer.option("concat") else int(layer.option("heads")))


def _options_from(shapes: Mapping[str, Shape]) -> Options:
    return {
        "heads": shapes["a_src"][1],
        "concat": shapes.get("b", shapes["W"])[1] == shapes["W"][1],
    }


def _pyg_arguments(layer: Layer) -> str:
    options = ", ".join(f"{name}={layer.option(name)!r}" for name in KIND.options)
    channels = layer.parameters["a_src"].shape[0]
    return f"{layer.inputs}, {channels}, {options}, bias={layer.bias is not None}"


KIND = Kind(
    "gat",
    2,
    Message("GAT"),
    _run,
    {
        "W": Parameter(WEIGHTS, "lin.weight", takes_inputs=True),
        "a_dst": Parameter(
            Message("The weights for a node as receiver: a column for each head"),
            "att_dst",
            "heads",
        ),
        "a_src": Parameter(
            Message("The weights for a node as sender: a column for each head"), "att_src", "heads"
        ),
        "b": Parameter(BIAS, "bias", "vector"),
    },
    "GATConv",
    {
        "heads": Option(Message("Heads"), 1, counts=range(1, 33)),
        "concat": Option(Message("Join the heads, not average them"), True),
        "negative_slope": Option(Message("Slope for negative scores"), 0.2),
        "add_self_loops": Option(Message("Self-loops"), True),
    },
    _shapes,
    _outputs,
    _options_from,
    _pyg_arguments,
)
