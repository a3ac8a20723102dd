"""One graph convolution: H' = σ(A_norm H W + b)."""

from dataclasses import dataclass

from gcn_viewer.core.engine.activations import ACTIVATIONS, Activate
from gcn_viewer.core.engine.library_code import layer_code
from gcn_viewer.core.engine.matrix import Axis, Matrix
from gcn_viewer.core.engine.operations import Given, MatrixProduct
from gcn_viewer.core.engine.tape import Tape
from gcn_viewer.core.engine.trace import Heading
from gcn_viewer.core.maths.notation import (
    THIN_SPACE,
    Brackets,
    Link,
    Notation,
    Word,
    of_layer,
    row,
    separated,
)
from gcn_viewer.core.messages import Message, phrase
from gcn_viewer.core.model.layer import Layer

_MEANINGS = {
    "W": phrase("The weights of layer {number}: one row per input feature, one column per output"),
    "b": phrase("The bias of layer {number}, added to every node's row"),
    "M": phrase("What each node has gathered in layer {number}"),
    "T": phrase(
        "Each node's features times the weights of layer {number}, before they are gathered"
    ),
    "Z": phrase("Each node's features in layer {number}, before the activation"),
    "H": phrase("Each node's features after layer {number}"),
}


@dataclass(frozen=True)
class Convolution:
    tape: Tape
    layer: Layer
    number: int
    A_norm: Matrix

    def run(self, H: Matrix) -> tuple[Matrix, Notation]:
        """The layer's result, and the whole layer as one formula."""
        if not self.layer.has_weights:
            Z = self._aggregate(H, into="Z")
        elif self.layer.transform_first:
            Z = self._aggregate(self._transform(H, into="T"), into="Z")
        else:
            Z = self._transform(self._aggregate(H, into="M"), into="Z")
        result = self._activate(Z)
        W, b = (self.tape.matrices.get(f"{letter}{self.number}") for letter in "Wb")
        whole = separated([factor.link for factor in (self.A_norm, H, W) if factor], THIN_SPACE)
        return result, row(result.link, "=", self._applied(row(whole, "+", b.link) if b else whole))

    def _aggregate(self, H: Matrix, into: str) -> Matrix:
        self._begin("aggregate", Message("Aggregate"))
        convention = self.layer.convention
        loops = convention.self_loops
        directed = self.tape.project.edges.directed and convention.direction != "both"
        if directed and convention.direction == "along":
            sentence = phrase("Each node takes a weighted sum of what reaches it along the arrows.")
        elif directed and loops:
            sentence = phrase(
                "Each node takes a weighted sum of itself and the nodes that it points to."
            )
        elif directed:
            sentence = phrase(
                "Each node takes a weighted sum of the features of every node it points to."
            )
        elif loops:
            sentence = phrase(
                "Each node takes a weighted sum of its own and its neighbours’ features."
            )
        else:
            sentence = phrase("Each node takes a weighted sum of its neighbours’ features.")
        return self._multiply(self.A_norm, H, into, Message(sentence))

    def _transform(self, H: Matrix, into: str) -> Matrix:
        self._begin("transform", Message("Transform"))
        W = self._record("W", Given(self.layer.weights, (H.axes[1], Axis.CHANNEL)))
        sentence = Message(
            "Every node mixes its features into new ones, all with the same weights."
        )
        return self._multiply(H, W, into, sentence)

    def _multiply(self, left: Matrix, right: Matrix, into: str, sentence: Message) -> Matrix:
        formula: Notation = row(left.link, THIN_SPACE, right.link)
        layout: tuple[Matrix | str, ...] = (left, "×", right)
        b = None
        if into == "Z" and self.layer.bias is not None:
            b = self._record("b", Given(self.layer.bias, (Axis.SINGLE, Axis.CHANNEL)))
            formula, layout = row(formula, "+", b.link), (*layout, "+", b)
        product = self._record(into, MatrixProduct(left, right, b))
        self.tape.show(
            sentence,
            row(product.link, "=", formula),
            (*layout, "=", product),
            result=product,
            on_edges=self.A_norm,
            # While messages travel, the nodes show what they send.
            on_nodes=right if left is self.A_norm else product,
        )
        return product

    def _activate(self, Z: Matrix) -> Matrix:
        self._begin("activate", Message("Activate"))
        activation = ACTIVATIONS[self.layer.activation]
        H = self._record("H", Activate(Z, self.layer.activation))
        self.tape.show(
            activation.sentence,
            row(H.link, "=", self._applied(Z.link)),
            (Z, "→", H),
            result=H,
            on_edges=self.A_norm,
            on_nodes=H,
        )
        return H

    def _applied(self, operand: Notation) -> Notation:
        if self.layer.activation == "none":
            return operand
        activation = ACTIVATIONS[self.layer.activation]
        return row(Link(Word(str(activation.title)), activation.sentence), Brackets(operand))

    def _record(self, letter: str, operation: Given | MatrixProduct | Activate) -> Matrix:
        meaning = Message(_MEANINGS[letter], number=self.number)
        symbol = of_layer(letter, self.number)
        return self.tape.record(f"{letter}{self.number}", symbol, meaning, operation)

    def _begin(self, role: str, name: Message) -> None:
        layer, number = self.layer, self.number
        title = Message("Layer {number} · {step}", number=number, step=name)
        group = Message(
            "Layer {number}   {inputs} → {outputs}",
            number=number,
            inputs=layer.inputs,
            outputs=layer.outputs,
        )
        self.tape.begin(Heading((layer.id, role), name, title, group, layer_code(layer, role)))
