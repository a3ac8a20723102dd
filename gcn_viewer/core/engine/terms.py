"""Pieces that many explanations are made of."""

from collections.abc import Callable, Sequence

import numpy as np

from gcn_viewer.core.arrays import Floats, Ints, row_of
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.maths.explanation import Term
from gcn_viewer.core.maths.expression import Cell, Expression, Number, Product, Role, Sum
from gcn_viewer.core.messages import Message

MOST_TERMS = 100
_MOST_INNER_TERMS = 3


def sender(node: int, other: int, nodes: Sequence[str]) -> tuple[Message, Role]:
    """The caption and role of what `node` gets from `other`."""
    if other == node:
        return Message("from itself"), Role.SELF
    return Message("from neighbour {node}", node=nodes[other]), Role.NEIGHBOUR


def largest_terms(indices: Ints, values: Floats, term: Callable[[int], Term]) -> tuple[Term, ...]:
    """A term for each index; of very many, the largest and one total for the rest."""
    if len(indices) <= MOST_TERMS:
        return tuple(map(term, indices.tolist()))
    ranked = np.argpartition(-np.abs(values), MOST_TERMS - 1)
    kept, rest = np.sort(ranked[: MOST_TERMS - 1]), ranked[MOST_TERMS - 1 :]
    return *map(term, indices[kept].tolist()), Term.total(float(values[rest].sum()), len(rest))


def sum_of_products(first: Matrix, second: Matrix, row: int) -> Expression:
    """Along one row of both, for use inside a term: written out if it is short."""
    products = row_of(first.values, row) * row_of(second.values, row)
    if not 1 < len(used := np.flatnonzero(products).tolist()) <= _MOST_INNER_TERMS:
        return Number(float(products.sum()))
    return Sum(tuple(Product((Cell(first, row, each), Cell(second, row, each))) for each in used))
