"""One layer's part of the tape: names that carry its number, and the steps that kinds share."""

from dataclasses import dataclass

from gcn_viewer.core.engine.activations import ACTIVATIONS, Activate
from gcn_viewer.core.engine.matrix import NODE_BY_NODE, Axis, Matrix, Operation
from gcn_viewer.core.engine.neighbours import Counts
from gcn_viewer.core.engine.operations import Given, MatrixProduct
from gcn_viewer.core.engine.tape import Tape
from gcn_viewer.core.engine.trace import Heading, parameter_axes
from gcn_viewer.core.maths.notation import Letter, Notation, of_layer
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.layer import Layer

AGGREGATE, TRANSFORM = ("aggregate", Message("Aggregate")), ("transform", Message("Transform"))
GATHERED = Message("What each node has gathered in this layer")
TRANSFORMED = Message("Each node's features times this layer's weights, before they are gathered")
BEFORE_ACTIVATION = Message("The features in this layer, before the activation")
MIXING = Message("Every node mixes its features into new ones, all with the same weights.")

Role = tuple[str, Message]
"""A step's key within its layer, and its name."""


@dataclass
class Recording:
    tape: Tape
    layer: Layer
    number: int
    graph: Matrix
    """What the edges stand for in the steps from here on."""
    whole: Notation | None = None
    """All before the activation as one formula, if that is short."""

    def begin(self, role: Role, code: str = "") -> None:
        layer, number, (key, name) = self.layer, self.number, role
        title = Message("Layer {number} · {step}", number=number, step=name)
        self.tape.begin(Heading((layer.id, key), name, title, layer.title(number), code))

    def record(self, key: str, meaning: Message, operation: Operation) -> Matrix:
        """W_root becomes W_root1, and is written with a subscript."""
        letter, _, below = key.partition("_")
        symbol = of_layer(Letter(_GREEK.get(letter, letter)), self.number, below)
        name = f"{key}_{self.number}" if key[-1].isdigit() else f"{key}{self.number}"
        return self.tape.record(name, symbol, meaning, operation)

    def parameter(self, key: str) -> Matrix:
        axes = parameter_axes(self.layer, key, is_first=self.number == 1)
        meaning = self.layer.kind.parameters[key].meaning
        return self.record(key, meaning, Given(self.layer.parameters[key], axes))

    def bias(self) -> Matrix | None:
        return self.parameter("b") if self.layer.bias else None

    def show(self, sentence: Message, result: Matrix, on_nodes: Matrix | None = None) -> Matrix:
        """The step that has made `result`, written as its operation writes itself."""
        if result.axes == NODE_BY_NODE:
            self.graph = result
        elif result.axes[0].is_node:
            on_nodes = on_nodes or result
        self.tape.show_made(sentence, result, self.graph, on_nodes)
        return result

    def neighbours(self, *, with_loops: bool = False) -> Matrix:
        project = self.tape.project
        self.begin(("neighbours", Message("Neighbours")))
        meaning = Message("How many edges lead from each column's node to each row's")
        counts = self.record("C", meaning, Counts(project.edges, len(project.nodes), with_loops))
        sentence = Message(
            "Each row counts the edges that arrive at a node, with exactly one loop. "
            "Their weights are not used."
            if with_loops
            else "Each row counts the edges that arrive at a node. Their weights are not used."
        )
        return self.show(sentence, counts)

    def transform(self, H: Matrix, into: str = "Z", code: str = "") -> Matrix:
        self.begin(TRANSFORM, code)
        product = MatrixProduct(H, self.parameter("W"), self.bias() if into == "Z" else None)
        meaning = BEFORE_ACTIVATION if into == "Z" else TRANSFORMED
        sentence = (
            MIXING if H.axes[0] is Axis.NODE else Message("Each graph's row meets the weights.")
        )
        return self.show(sentence, self.record(into, meaning, product))

    def activate(self, Z: Matrix, code: str) -> Matrix:
        self.begin(("activate", Message("Activate")), code)
        activation = self.layer.activation
        H = self.record("H", Message("The features after this layer"), Activate(Z, activation))
        return self.show(ACTIVATIONS[activation].sentence, H)


_GREEK = {"alpha": "α", "eps": "ε"}
