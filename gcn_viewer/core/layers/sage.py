"""GraphSAGE: Z = aggregate(neighbours) W + b + H W_root, perhaps scaled to length 1."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gcn_viewer.core.arrays import Array, Floats, dense, row_of
from gcn_viewer.core.engine.elementwise import Added, Shaped
from gcn_viewer.core.engine.matrix import Matrix, Operation
from gcn_viewer.core.engine.neighbours import AGGREGATIONS, aggregation
from gcn_viewer.core.engine.operations import MatrixProduct
from gcn_viewer.core.engine.terms import sum_of_products
from gcn_viewer.core.layers.kind import BIAS, WEIGHTS, Kind, Option, Options, Parameter, Shape
from gcn_viewer.core.layers.recording import (
    AGGREGATE,
    BEFORE_ACTIVATION,
    GATHERED,
    MIXING,
    TRANSFORM,
    Recording,
)
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import Cell, Negation, Number, Product, Quotient, Role
from gcn_viewer.core.maths.notation import Notation, Plain, called, row
from gcn_viewer.core.messages import Message

_SHORTEST = 1e-12
"""PyTorch divides by no less."""


def _run(this: Recording, H: Matrix) -> Matrix:
    aggr, has_root, is_scaled = map(this.layer.option, ("aggr", "root_weight", "normalize"))
    C = this.neighbours()

    this.begin(AGGREGATE)
    M = this.record("M", GATHERED, aggregation(aggr, C, H))
    this.show(Message("Each node sums up its neighbours, and leaves itself out."), M, on_nodes=H)

    this.begin(TRANSFORM)
    product = MatrixProduct(M, this.parameter("W"), this.bias())
    meaning = Message("What the neighbours contribute")
    Z = this.show(MIXING, this.record("N" if has_root or is_scaled else "Z", meaning, product))

    if has_root:
        this.begin(("root", Message("Own features")))
        own = MatrixProduct(H, this.parameter("W_root"))
        R = this.record("O", Message("What the node itself contributes"), own)
        this.show(Message("A node's own features have weights of their own."), R)
        this.begin(("add", Message("Add")))
        Z = this.record("S" if is_scaled else "Z", BEFORE_ACTIVATION, Added((Z, R)))
        this.show(Message("The two parts are added."), Z)

    if is_scaled:
        this.begin(("unit", Message("Unit length")))
        Z = this.record("Z", BEFORE_ACTIVATION, UnitRows(Z))
        this.show(Message("Each row is divided by its length."), Z)
    return Z


def _lengths(values: Floats) -> Floats:
    lengths: Floats = np.hypot.reduce(values, axis=-1, keepdims=True, initial=0)
    return np.maximum(lengths, _SHORTEST)


@dataclass(frozen=True)
class UnitRows(Shaped):
    source: Matrix

    def compute(self) -> Array:
        return (values := dense(self.source.values)) / _lengths(values)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        length = Number(_lengths(row_of(self.source.values, row)).item())
        term = Term(Quotient(Cell(self.source, row, column, Role.SELF), length))
        return Explanation((term,), Message("The divisor is the root of the row's sum of squares."))

    def formula(self) -> Notation:
        return row(self.source.link, Plain("/"), called("length", self.source.link))

    def gradient(self, of: Matrix, result: Matrix, upstream: Matrix) -> Operation:
        return AcrossRows(upstream, result, of)

    def numpy(self) -> str:
        return "{source} / np.maximum(np.linalg.norm({source}, axis=1, keepdims=True), 1e-12)"


@dataclass(frozen=True)
class AcrossRows(Shaped):
    """Only the part of a gradient across the row counts, since its length is divided out."""

    upstream: Matrix
    unit: Matrix
    source: Matrix

    def compute(self) -> Array:
        G, U = dense(self.upstream.values), dense(self.unit.values)
        across: Floats = G - U * (G * U).sum(axis=1, keepdims=True)
        return across / _lengths(dense(self.source.values))

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        length = Number(_lengths(row_of(self.source.values, row)).item())
        along = Product(
            (Cell(self.unit, row, column), sum_of_products(self.upstream, self.unit, row))
        )
        parts = Cell(self.upstream, row, column, Role.SELF), Negation(along)
        note = Message("Growing along the row changes nothing, so that part is taken away.")
        return Explanation(tuple(Term(Quotient(part, length)) for part in parts), note)

    def formula(self) -> Notation:
        across = called("across", self.upstream.link, self.unit.link)
        return row(across, Plain("/"), called("length", self.source.link))


def _shapes(inputs: int, outputs: int, options: Options) -> dict[str, Shape]:
    return dict.fromkeys(("W", "W_root") if options["root_weight"] else ("W",), (inputs, outputs))


KIND = Kind(
    "sage",
    1,
    Message("GraphSAGE"),
    _run,
    {
        "W": Parameter(WEIGHTS, "lin_l.weight", takes_inputs=True),
        "b": Parameter(BIAS, "lin_l.bias", "vector"),
        "W_root": Parameter(
            Message("The weights for a node's own features"), "lin_r.weight", takes_inputs=True
        ),
    },
    "SAGEConv",
    {
        "aggr": Option(Message("Aggregation"), "mean", AGGREGATIONS),
        "root_weight": Option(Message("Weights for the node itself"), True),
        "normalize": Option(Message("Rows of length 1"), False),
    },
    _shapes,
    options_from=lambda shapes: {"root_weight": "W_root" in shapes},
)
