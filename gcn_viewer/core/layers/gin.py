"""The graph isomorphism network: Z = MLP((1 + ε) H + C H)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from gcn_viewer.core.arrays import Array, dense
from gcn_viewer.core.engine.activations import ACTIVATIONS, Activate
from gcn_viewer.core.engine.elementwise import Added, Shaped
from gcn_viewer.core.engine.library_code import TORCH_MODULES
from gcn_viewer.core.engine.matrix import Axes, Axis, Matrix, Operation
from gcn_viewer.core.engine.operations import MatrixProduct
from gcn_viewer.core.engine.terms import largest_terms
from gcn_viewer.core.layers.kind import BIAS, WEIGHTS, Kind, Option, Options, Parameter, Shape
from gcn_viewer.core.layers.recording import (
    AGGREGATE,
    BEFORE_ACTIVATION,
    GATHERED,
    MIXING,
    TRANSFORM,
    Recording,
)
from gcn_viewer.core.limits import MAX_WIDTH
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import ONE, Cell, Product, Role, Sum
from gcn_viewer.core.maths.notation import Brackets, Notation, Plain, called, row
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.layer import Layer


def _run(this: Recording, H: Matrix) -> Matrix:
    C = this.neighbours()

    this.begin(AGGREGATE)
    M = this.record("M", GATHERED, MatrixProduct(C, H))
    this.show(Message("Each node adds up its neighbours, so their number shows."), M, on_nodes=H)

    this.begin(("root", Message("Own features")))
    own = this.record(
        "O", Message("What the node itself contributes"), Raised(H, this.parameter("eps"))
    )
    this.show(Message("With ε, a node's own features count differently from a neighbour's."), own)

    this.begin(("add", Message("Add")))
    S = this.record("S", Message("What the MLP gets"), Added((own, M)))
    this.show(Message("The two parts are added."), S)
    if not this.layer.option("hidden"):
        return this.transform(S)

    this.begin(TRANSFORM)
    first = MatrixProduct(S, this.parameter("W"), this.parameter("b_hid"))
    U = this.show(
        MIXING,
        this.record("U", Message("The MLP's hidden features, before their activation"), first),
    )

    this.begin(("inner", Message("Activate inside")))
    activation = this.layer.option("activation")
    V = this.record("V", Message("The MLP's hidden features"), Activate(U, activation))
    this.show(ACTIVATIONS[activation].sentence, V)

    this.begin(("transform-out", Message("Transform again")))
    second = MatrixProduct(V, this.parameter("W_out"), this.bias())
    return this.show(MIXING, this.record("Z", BEFORE_ACTIVATION, second))


@dataclass(frozen=True)
class Raised(Shaped):
    source: Matrix
    eps: Matrix

    def compute(self) -> Array:
        return self.source.values * (1 + self.eps.at(0, 0))

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        factor = Sum((ONE, Cell(self.eps, 0, 0, Role.WEIGHT)))
        return Explanation((Term(Product((factor, Cell(self.source, row, column, Role.SELF)))),))

    def formula(self) -> Notation:
        return row(Brackets(row(Plain("1"), "+", self.eps.link)), self.source.link)

    def gradient(self, of: Matrix, result: Matrix, upstream: Matrix) -> Operation:
        return Inner(upstream, self.source) if of is self.eps else Raised(upstream, self.eps)

    def numpy(self) -> str:
        return "(1 + {eps}) * {source}"


@dataclass(frozen=True)
class Inner(Operation):
    """The sum of the products of all cells."""

    left: Matrix
    right: Matrix

    @property
    def axes(self) -> Axes:
        return Axis.VALUE, Axis.VALUE

    @property
    def shape(self) -> Shape:
        return 1, 1

    def compute(self) -> Array:
        return np.array([[np.vdot(dense(self.left.values), dense(self.right.values))]])

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        def term(place: int) -> Term:
            cell = divmod(place, self.left.shape[1])
            return Term(Product((Cell(self.left, *cell), Cell(self.right, *cell))))

        products = (dense(self.left.values) * dense(self.right.values)).ravel()
        return Explanation(largest_terms(used := np.flatnonzero(products), products[used], term))

    def formula(self) -> Notation:
        return called("sum", row(self.left.link, "⊙", self.right.link))


def _shapes(inputs: int, outputs: int, options: Options) -> dict[str, Shape]:
    if not (hidden := options["hidden"]):
        return {"W": (inputs, outputs), "eps": (1, 1)}
    return {"W": (inputs, hidden), "b_hid": (1, hidden), "W_out": (hidden, outputs), "eps": (1, 1)}


def _options_from(shapes: Mapping[str, Shape]) -> Options:
    return {"hidden": shapes["W"][1] if "W_out" in shapes else 0}


def _pyg_arguments(layer: Layer) -> str:
    hidden, has_bias = layer.option("hidden"), layer.bias is not None
    first = f"Linear({layer.inputs}, {hidden}), {TORCH_MODULES[layer.option('activation')]}, "
    last = f"Linear({hidden or layer.inputs}, {layer.outputs}, bias={has_bias})"
    return f"nn.Sequential({first * bool(hidden)}{last}), train_eps={layer.option('train_eps')}"


KIND = Kind(
    "gin",
    3,
    Message("GIN"),
    _run,
    {
        "W": Parameter(WEIGHTS, "nn.0.weight", takes_inputs=True),
        "b_hid": Parameter(Message("The bias of the MLP's hidden features"), "nn.0.bias", "vector"),
        "W_out": Parameter(Message("The MLP's second weights"), "nn.2.weight"),
        "b": Parameter(BIAS, "nn.2.bias", "vector"),
        "eps": Parameter(
            Message("How much more than a neighbour the node itself counts"), "eps", "vector"
        ),
    },
    "GINConv",
    {
        "hidden": Option(Message("Hidden features of the MLP"), 4, counts=range(MAX_WIDTH + 1)),
        "activation": Option(
            Message("Activation inside the MLP"),
            "relu",
            {name: each.title for name, each in ACTIVATIONS.items()},
        ),
        "train_eps": Option(Message("Train ε"), False),
    },
    _shapes,
    lambda layer: layer.parameters.get("W_out", layer.weights).shape[1],
    _options_from,
    _pyg_arguments,
    lambda layer, key: key != "eps" or layer.option("train_eps"),
)
