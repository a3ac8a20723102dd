"""The two steps of one scaling: the degrees, and the adjacency divided by them."""

from dataclasses import dataclass

import numpy as np

from gcn_viewer.core.engine import refusals
from gcn_viewer.core.engine.degree_operations import Degree, DegreePower, Normalise
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.engine.operations import Copy
from gcn_viewer.core.engine.section import Section
from gcn_viewer.core.maths.notation import (
    THIN_SPACE,
    WIDE_SPACE,
    Brackets,
    Letter,
    Link,
    Notation,
    Plain,
    Root,
    Scripts,
    Word,
    row,
    separated,
)
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.convention import Normalisation, Scaling


@dataclass(frozen=True)
class Wording:
    title: Message
    formula: str
    sentence: Message


WORDINGS: dict[Normalisation, Wording] = {
    "symmetric": Wording(
        Message("Symmetric"),
        "𝐷̃⁻¹ᐟ² 𝐴̃ 𝐷̃⁻¹ᐟ²",
        Message("Each edge is divided by the square roots of the degrees at both of its ends."),
    ),
    "row": Wording(
        Message("Row"),
        "𝐷̃⁻¹ 𝐴̃",
        Message(
            "Each row is divided by its node's degree, so a node will average what it receives."
        ),
    ),
    "column": Wording(
        Message("Column"),
        "𝐴̃ 𝐷̃⁻¹",
        Message(
            "Each column is divided by its node's degree, so a node will share out what it sends."
        ),
    ),
    "none": Wording(
        Message("None"),
        "𝐴̃",
        Message("Normalisation is off, so a node will add up what it receives, unscaled."),
    ),
}

_D = Letter("D", "tilde")
_SUM = Link(
    row(Scripts(Plain("∑"), below=Letter("j")), THIN_SPACE), Message("The sum over all nodes j")
)


@dataclass(frozen=True)
class Normalising:
    section: Section
    scaling: Scaling
    is_last: bool
    """An earlier scaling has names of its own, as in A_norm_w."""

    def run(self, A_tilde: Matrix) -> Matrix:
        return self._normalise(A_tilde, *self._factors(A_tilde))

    def _factors(self, A_tilde: Matrix) -> tuple[Matrix | None, Matrix | None]:
        tape, scaling = self.section.tape, self.scaling
        self._begin("degree", Message("Degree"), Message("Weight sums"))
        refusals.refuse_weights_without_root(tape, self.section.convention, scaling)
        by_rows = self._degree(A_tilde, of_columns=False)
        # Only on a directed graph do columns differ from rows.
        differs = scaling.right_by_columns and tape.project.edges.directed
        by_columns = self._degree(A_tilde, of_columns=True) if differs else by_rows
        refusals.refuse_unreached(tape, self.section.convention)
        refusals.refuse_zero_sums(tape, self.section.convention, scaling, by_rows)

        left = self._factor("D", by_rows) if scaling.left else None
        right = left if scaling.right else None
        if scaling.right and (differs or not left):
            right = self._factor("D_col" if left else "D", by_columns)

        degree = by_rows if scaling.left else by_columns
        formula = self._degree_formula(degree, A_tilde, of_columns=degree is not by_rows)
        layout: tuple[Matrix | str, ...] = (A_tilde, "→", by_rows, *(",", by_columns) * differs)
        if factor := left or right:
            formula = row(formula, WIDE_SPACE, WIDE_SPACE, self._factor_formula(factor, degree))
            layout += ("→", factor, *((",", right) if right and right is not factor else ()))
            self._warn_of_zeros(degree)
        sentence = self._degree_sentence(differs)
        tape.show(sentence, formula, layout, result=degree, on_edges=A_tilde, on_nodes=degree)
        return left, right

    def _degree(self, A_tilde: Matrix, *, of_columns: bool) -> Matrix:
        tape, name = self.section.tape, self._name("D_col" if of_columns else "D_tilde")
        symbol = Scripts(_D, Word("col")) if of_columns else _D
        if self.scaling.counts_edges:
            meaning = Message(
                "The number of edges that each node sends along, on the diagonal"
                if of_columns
                else "The number of edges that each node receives along, on the diagonal"
            )
            count = refusals.edge_count(tape, self.section.convention, of_senders=of_columns)
            return tape.record(name, symbol, meaning, count)
        meaning = Message(
            "Each node's column sum, on the diagonal"
            if of_columns
            else "The degree matrix: each node's row sum, on the diagonal"
        )
        return tape.record(name, symbol, meaning, Degree(A_tilde, of_columns))

    def _factor(self, stem: str, degree: Matrix) -> Matrix:
        scaling, root = self.scaling, self.scaling.exponent == -0.5
        below = Word("col") if degree.name.startswith("D_col") else None
        return self.section.tape.record(
            self._name(f"{stem}_inv_sqrt" if root else f"{stem}_inv"),
            Scripts(_D, below, Plain("−1/2" if root else "−1")),
            Message("One over the square root of each degree" if root else "One over each degree"),
            DegreePower(degree, scaling.exponent, scaling.eps, at_least_one=scaling.counts_edges),
        )

    def _degree_formula(self, degree: Matrix, A_tilde: Matrix, *, of_columns: bool) -> Notation:
        if self.scaling.counts_edges:
            edges = Message("outgoing edges" if of_columns else "incoming edges")
            return row(degree.entry("ii"), "=", Word(f"# {edges}"), Brackets(Letter("i")))
        return row(degree.entry("ii"), "=", _SUM, A_tilde.entry("ji" if of_columns else "ij"))

    def _factor_formula(self, factor: Matrix, degree: Matrix) -> Notation:
        base, eps = degree.entry("ii"), self.scaling.eps
        base = row(base, "+", Word("eps")) if eps else base
        divisor = Root(base) if self.scaling.exponent == -0.5 else Brackets(base) if eps else base
        return row(factor.entry("ii"), "=", Plain("1/"), divisor)

    def _degree_sentence(self, columns_differ: bool) -> Message:
        if self.scaling.counts_edges and columns_differ:
            return Message(
                "Degrees count edges and ignore weights: incoming ones for a receiver, "
                "outgoing ones for a sender."
            )
        if self.scaling.counts_edges:
            return Message(
                "A node's degree is the number of its edges. Their weights do not count."
            )
        if columns_differ and self.scaling.left:
            return Message("A receiver's degree is the sum of its row; a sender's, of its column.")
        if columns_differ:
            return Message("Column normalisation needs the sums of the columns, not the rows.")
        return Message("A node's degree is the total weight of its edges: the sum of its row.")

    def _normalise(self, A_tilde: Matrix, left: Matrix | None, right: Matrix | None) -> Matrix:
        tape = self.section.tape
        self._begin("normalise", Message("Normalise"), Message("Scale weights"))
        A_norm = tape.record(
            self._name("A_norm"),
            Scripts(Letter("A"), below=Word("norm" if self.is_last else "w")),
            Message("The normalised adjacency: how much each row's node takes from each column's"),
            Normalise(A_tilde, left, right) if left or right else Copy(A_tilde),
        )
        operands = [*filter(None, (left, A_tilde, right))]
        product = separated([operand.link for operand in operands], THIN_SPACE)
        layout = tuple(item for operand in operands for item in ("×", operand))[1:]
        tape.show(
            WORDINGS[self.scaling.normalisation].sentence,
            row(A_norm.link, "=", product),
            (*layout, "=", A_norm),
            result=A_norm,
            on_edges=A_norm,
        )
        return A_norm

    def _warn_of_zeros(self, degree: Matrix) -> None:
        if not (self.scaling.counts_edges or self.scaling.is_weight_norm):
            self.section.tape.warn(
                "Node {names} has degree 0, so its factor is taken as 0.",
                "Nodes {names} have degree 0, so their factors are taken as 0.",
                np.flatnonzero(degree.values.diagonal() == 0),
            )

    def _begin(self, role: str, name: Message, earlier_name: Message) -> None:
        if self.is_last:
            self.section.begin(role, name)
        else:
            self.section.begin(f"weight-{role}", earlier_name)

    def _name(self, name: str) -> str:
        return self.section.name(name if self.is_last else f"{name}_w")
