"""The projects that are timed: real graphs, and generated ones of awkward shapes."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import sparse

import gcn_viewer as gv
from gcn_viewer.core.edits.fills import glorot
from gcn_viewer.core.model.graph import Edges

DATA = Path(__file__).parents[2] / "shared" / "data" / "cora"
CORA, _PUBMED = DATA / "cora-planetoid.npz", DATA / "pubmed_graph_labels.npz"
_HIDDEN = 16


def sizes() -> dict[str, Callable[[], gv.Project]]:
    """Cora and PubMed only where their files are."""
    real = {"Cora": cora, "PubMed": pubmed} if CORA.exists() else {}
    return {"six-node": six_node, **real, "170,000 nodes": lambda: heavy_tailed(170_000)}


def six_node() -> gv.Project:
    example = gv.load("example:six-node")
    return replace(_model(example.edges, example.features.values, 2), positions=example.positions)


def cora() -> gv.Project:
    read = gv.load(CORA)
    return replace(_model(read.edges, read.features.values, 7), nodes=read.nodes)


def pubmed() -> gv.Project:
    read = gv.load(_PUBMED)
    X = sparse.random_array((len(read.nodes), 500), density=0.1, rng=np.random.default_rng(0))
    return replace(_model(read.edges, X, 3), nodes=read.nodes)


def heavy_tailed(nodes: int, layers: int = 2) -> gv.Project:
    """About seven edges to a node, with degrees that follow a power law, and 128 features."""
    chance, count = np.random.default_rng(0), nodes * 120 // 17
    appeal = chance.permutation(np.arange(1, nodes + 1) ** -0.7)
    ends = np.sort(chance.choice(nodes, (count * 11 // 10, 2), p=appeal / appeal.sum()))
    keys = np.unique(ends[ends[:, 0] != ends[:, 1]] @ [nodes, 1])
    pairs = np.column_stack(np.divmod(chance.permutation(keys)[:count], nodes))
    return _model(Edges.listed(pairs), chance.normal(size=(nodes, 128)), 40, layers)


def shapes(size: int) -> dict[str, gv.Project]:
    """Each has about `size` edges, or if it has few of those, nodes."""
    chance = np.random.default_rng(1)

    def plain(nodes: int, pairs: np.ndarray, layers: int = 2) -> gv.Project:
        return _model(Edges.listed(pairs), chance.normal(size=(nodes, 8)), 4, layers)

    side, leaves = round((2.1 * size) ** 0.5), np.arange(1, size)
    all_pairs = np.column_stack(np.triu_indices(side, 1))
    return {
        "star": plain(size, np.column_stack([0 * leaves, leaves])),
        "near-complete": plain(side, all_pairs[chance.random(len(all_pairs)) < 0.95]),
        "isolated": plain(size, chance.integers(size, size=(size // 50, 2))),
        "32 layers": plain(size // 5, chance.integers(size // 5, size=(size, 2)), 32),
    }


def _model(edges: Edges, X: object, classes: int, layers: int = 2) -> gv.Project:
    nodes, inputs = X.shape
    widths = [inputs, *[_HIDDEN] * (layers - 1), classes]
    weights = [glorot(shape, seed, shape).values for seed, shape in enumerate(pairwise(widths))]
    activations = [*["relu"] * (layers - 1), "none"]
    bare = gv.Project.from_arrays(sparse.csr_array((nodes, nodes)), X, weights, activations)
    return replace(bare, edges=edges)
