"""From A to A_norm: self-loops, degree, normalisation."""

from dataclasses import dataclass

import numpy as np

from gcn_viewer.core.engine.graph_operations import (
    AddLoops,
    Degree,
    Identity,
    InverseDegree,
    Normalise,
)
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.engine.operations import Copy
from gcn_viewer.core.engine.tape import Tape
from gcn_viewer.core.engine.trace import Heading
from gcn_viewer.core.maths.notation import (
    COMMA,
    THIN_SPACE,
    WIDE_SPACE,
    Letter,
    Link,
    Notation,
    Plain,
    Root,
    Scripts,
    Word,
    numeral,
    row,
    separated,
)
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.core.messages import Message, listing, plural
from gcn_viewer.core.model.convention import Convention, Normalisation


@dataclass(frozen=True)
class Scaling:
    """A normalisation: on which sides of Ã the inverse degrees stand."""

    title: Message
    formula: str
    sentence: Message
    left: bool = False
    right: bool = False


SCALINGS: dict[Normalisation, Scaling] = {
    "symmetric": Scaling(
        Message("Symmetric"),
        "𝐷̃⁻¹ᐟ² 𝐴̃ 𝐷̃⁻¹ᐟ²",
        Message("Each edge is divided by the square roots of the degrees at both of its ends."),
        left=True,
        right=True,
    ),
    "row": Scaling(
        Message("Row"),
        "𝐷̃⁻¹ 𝐴̃",
        Message("Each row is divided by its sum, so a node will average what it receives."),
        left=True,
    ),
    "column": Scaling(
        Message("Column"),
        "𝐴̃ 𝐷̃⁻¹",
        Message("Each column is divided by its sum, so a node will share out what it sends."),
        right=True,
    ),
    "none": Scaling(
        Message("None"),
        "𝐴̃",
        Message("Normalisation is off, so a node will add up what it receives, unscaled."),
    ),
}


@dataclass(frozen=True)
class Preparation:
    """The three steps that all layers with one convention share."""

    tape: Tape
    convention: Convention
    layer_number: int
    """The first layer with this convention. After layer 1 it marks the names, as in A_norm_2."""

    def run(self, A: Matrix) -> Matrix:
        A_tilde = self._self_loops(A)
        degree, factor = self._degree(A_tilde)
        return self._normalise(A_tilde, degree, factor)

    @property
    def _scaling(self) -> Scaling:
        return SCALINGS[self.convention.normalisation]

    def _self_loops(self, A: Matrix) -> Matrix:
        tape, weight = self.tape, self.convention.loop_weight
        self._begin("self-loops", Message("Self-loops"))
        identity = self._name("A_tilde"), Letter("A", tilde=True)
        meaning = Message("The adjacency matrix after the self-loop step")
        if not self.convention.self_loops:
            A_tilde = tape.record(*identity, meaning, Copy(A))
            sentence = Message("Self-loops are off, so a node hears only its neighbours.")
            formula = row(A_tilde.link, "=", A.link)
            tape.show(sentence, formula, (A, "=", A_tilde), result=A_tilde, on_edges=A_tilde)
            return A_tilde
        multiple = Plain("") if weight == 1 else numeral(shortest(float(weight)))
        loops = tape.make(
            self._name("I"),
            row(multiple, Letter("I")),
            Message("The new self-loops: one weight on the diagonal for each node"),
            Identity(A.shape[0], weight),
        )
        A_tilde = tape.record(*identity, meaning, AddLoops(A, loops))
        tape.show(
            Message("Every node gets an edge to itself, so that it will keep its own features."),
            row(A_tilde.link, "=", A.link, "+", loops.link),
            (A, "+", loops, "=", A_tilde),
            result=A_tilde,
            on_edges=A_tilde,
        )
        return A_tilde

    def _degree(self, A_tilde: Matrix) -> tuple[Matrix, Matrix | None]:
        tape, scaling = self.tape, self._scaling
        self._begin("degree", Message("Degree"))
        letter, below = Letter("D", tilde=True), None
        meaning = Message("The degree matrix: each node's row sum, on the diagonal")
        degree = tape.record(self._name("D_tilde"), letter, meaning, Degree(A_tilde))
        sentence = Message("A node's degree is the total weight of its edges: the sum of its row.")
        layout: tuple[Matrix | str, ...] = (A_tilde, "→", degree)
        # Only on a directed graph do column sums differ from row sums.
        of_columns = scaling.right and not scaling.left and tape.project.edges.directed
        if of_columns:
            below = Word("col")
            meaning = Message("Each node's column sum, on the diagonal")
            operation = Degree(A_tilde, of_columns=True)
            degree = tape.record(self._name("D_col"), Scripts(letter, below), meaning, operation)
            sentence = Message("Column normalisation needs the sums of the columns, not the rows.")
            layout += (",", degree)
        formula = row(
            _entry(degree, "ii"), "=", _SUM, _entry(A_tilde, "ji" if of_columns else "ij")
        )
        factor = None
        if scaling.left or scaling.right:
            root = scaling.left and scaling.right
            factor = tape.record(
                self._name("D_inv_sqrt" if root else "D_inv"),
                Scripts(letter, below, Plain("−1/2" if root else "−1")),
                Message(
                    "One over the square root of each degree" if root else "One over each degree"
                ),
                InverseDegree(degree, root),
            )
            layout += ("→", factor)
            inverse = row(Plain("1/"), _under_root(_entry(degree, "ii"), root))
            formula = row(formula, WIDE_SPACE, WIDE_SPACE, _entry(factor, "ii"), "=", inverse)
            self._warn_of_zeros(degree)
        tape.show(sentence, formula, layout, result=degree, on_edges=A_tilde, on_nodes=degree)
        return degree, factor

    def _normalise(self, A_tilde: Matrix, degree: Matrix, factor: Matrix | None) -> Matrix:
        left, right = self._scaling.left, self._scaling.right
        self._begin("normalise", Message("Normalise"))
        A_norm = self.tape.record(
            self._name("A_norm"),
            Scripts(Letter("A"), below=Word("norm")),
            Message("The normalised adjacency: how much each row's node takes from each column's"),
            Normalise(A_tilde, degree, factor, left, right) if factor else Copy(A_tilde),
        )
        operands = [factor] * left + [A_tilde] + [factor] * right if factor else [A_tilde]
        product = separated([operand.link for operand in operands], THIN_SPACE)
        layout = tuple(item for operand in operands for item in ("×", operand))[1:]
        self.tape.show(
            self._scaling.sentence,
            row(A_norm.link, "=", product),
            (*layout, "=", A_norm),
            result=A_norm,
            on_edges=A_norm,
        )
        return A_norm

    def _warn_of_zeros(self, degree: Matrix) -> None:
        zeros = np.flatnonzero(degree.values.diagonal() == 0).tolist()
        if zeros:
            labels = self.tape.project.nodes.labels
            message = plural(
                "Node {names} has degree 0, so its factor is taken as 0.",
                "Nodes {names} have degree 0, so their factors are taken as 0.",
                len(zeros),
                names=listing([labels[node] for node in zeros[:5]], len(zeros)),
            )
            self.tape.warn(message, tuple(zeros))

    def _begin(self, role: str, name: Message) -> None:
        number = self.layer_number
        if number == 1:
            self.tape.begin(Heading((None, role), name, name, Message("Prepare the graph")))
            return
        self.tape.begin(
            Heading(
                (self.tape.project.layers[number - 1].id, role),
                name,
                Message("{step} for layer {number}", step=name, number=number),
                Message("Prepare for layer {number}", number=number),
            )
        )

    def _name(self, name: str) -> str:
        return name if self.layer_number == 1 else f"{name}_{self.layer_number}"


_SUM = Link(
    row(Scripts(Plain("∑"), below=Letter("j")), THIN_SPACE), Message("The sum over all nodes j")
)


def _entry(matrix: Matrix, indices: str) -> Notation:
    return row(matrix.link, Plain("["), separated([*map(Letter, indices)], COMMA), Plain("]"))


def _under_root(body: Notation, root: bool) -> Notation:
    return Root(body) if root else body
