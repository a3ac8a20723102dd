"""Edits to edges, through the edge list or through A."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from gcn_viewer.core.arrays import Bools, Ints, dense, grouped, is_among, is_symmetric
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.graph import Edges, fresh_ids
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import ROWS, Table


def add_edges(
    project: Project, sources: Ints, targets: Ints, weights: Table | None = None
) -> Project:
    edges = project.edges
    check_limits(edges=len(edges) + len(sources))
    weights = weights or Table(np.ones((len(sources), 1)))
    longer = replace(
        edges,
        ids=np.concatenate([edges.ids, fresh_ids(edges.ids, len(sources))]),
        sources=np.concatenate([edges.sources, sources]),
        targets=np.concatenate([edges.targets, targets]),
    )
    return replace(project, edges=_reweighted(longer, edges.weights.joined(weights, ROWS)))


def connect(project: Project, source: int, target: int) -> Project:
    return connect_all(project, np.array([source]), target)


def connect_all(project: Project, sources: Ints, target: int) -> Project:
    """An edge of weight 1 from each source that is not joined to the target already."""
    edges = project.edges.take(project.edges.touching(target))
    joined = edges.sources[edges.targets == target]
    if not edges.directed:
        joined = np.append(joined, edges.targets[edges.sources == target])
    new = sources[~is_among(sources, joined)]
    return add_edges(project, new, np.full(len(new), target)) if len(new) else project


def remove_edges(project: Project, indices: Ints) -> Project:
    if not len(indices):
        return project
    kept = np.delete(np.arange(len(project.edges)), indices)
    return replace(project, edges=project.edges.take(kept))


def set_weights(project: Project, first: int, weights: Table) -> Project:
    """Writes a column of weights over the edges from `first` on."""
    edges = project.edges
    return replace(project, edges=_reweighted(edges, edges.weights.with_block(first, 0, weights)))


def set_ends(project: Project, first: int, sources: Ints, targets: Ints) -> Project:
    """Gives new ends to the edges from `first` on."""
    edges = project.edges
    span = slice(first, first + len(sources))
    if np.array_equal(edges.sources[span], sources) and np.array_equal(
        edges.targets[span], targets
    ):
        return project  # With the same arrays, the canvas keeps its picture.
    all_sources, all_targets = edges.sources.copy(), edges.targets.copy()
    all_sources[span], all_targets[span] = sources, targets
    return replace(project, edges=replace(edges, sources=all_sources, targets=all_targets))


def reverse_edges(project: Project) -> Project:
    return set_ends(project, 0, project.edges.targets, project.edges.sources)


def set_directed(project: Project, directed: bool) -> Project:
    """Edges become arrows as they were drawn; opposite arrows of equal weight become one edge."""
    edges = project.edges
    if edges.directed and not directed:
        low, high = np.sort([edges.sources, edges.targets], axis=0)
        # Within each run of equal ends and weight, the k-th arrow back answers the k-th forth.
        pairs = grouped(low * len(project.nodes) + high)[1]
        weights = np.unique(edges.weight_values, return_inverse=True)[1]
        alike = grouped(pairs * len(edges) + weights)[1]
        ranks = _ranks_within(2 * alike + (edges.sources > edges.targets))
        edges = edges.take(np.sort(grouped(alike * len(edges) + ranks)[0]))
    return replace(project, edges=replace(edges, directed=directed))


def write_adjacency(project: Project, top: int, left: int, block: Table) -> Project:
    """Writes over part of A. Zero removes an edge; on an undirected graph both cells are set.

    An edge that stays keeps its id and its place in the list. Parallel edges become one.
    """
    edges, size = project.edges, len(project.nodes)
    if not edges.directed:
        _require_symmetric(block, top, left)
    cells = sparse.coo_array(block.values)
    cells.eliminate_zeros()
    rows, columns = (axis.astype(np.int64) for axis in cells.coords)
    sources, targets = rows + top, columns + left

    def pairs(sources: Ints, targets: Ints) -> Ints:
        if not edges.directed:
            sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
        return sources * size + targets

    def inside(sources: Ints, targets: Ints) -> Bools:
        bottom, right = top + block.shape[0], left + block.shape[1]
        return (top <= sources) & (sources < bottom) & (left <= targets) & (targets < right)

    wanted, cell_of_pair = np.unique(pairs(sources, targets), return_index=True)
    covered = inside(edges.sources, edges.targets)
    if not edges.directed:
        covered |= inside(edges.targets, edges.sources)
    old = np.flatnonzero(covered)
    _, pair_of_reused, among_old = np.intersect1d(
        wanted, pairs(edges.sources[old], edges.targets[old]), return_indices=True
    )
    reused = old[among_old]
    covered[reused] = False

    typed = {
        (int(cell), 0): text
        for (row, column), text in block.typed.items()
        for cell in np.flatnonzero((rows == row) & (columns == column))
    }
    weights = Table(cells.data.reshape(-1, 1), typed)
    weight_of_edge = np.arange(len(edges))
    weight_of_edge[reused] = len(edges) + cell_of_pair[pair_of_reused]
    updated = _reweighted(edges, edges.weights.joined(weights, ROWS).take(weight_of_edge, ROWS))
    new = np.delete(cell_of_pair, pair_of_reused)
    project = remove_edges(replace(project, edges=updated), np.flatnonzero(covered))
    return add_edges(project, sources[new], targets[new], weights.take(new, ROWS))


def _ranks_within(groups: Ints) -> Ints:
    """For each item, how many of its group come before it."""
    order, counts = np.argsort(groups, kind="stable"), np.bincount(groups)
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(groups)) - (counts.cumsum() - counts)[groups[order]]
    return ranks


def _require_symmetric(block: Table, top: int, left: int) -> None:
    """Where the block holds both A[i][j] and A[j][i], they must agree."""
    start, stop = max(top, left), min(top + block.shape[0], left + block.shape[1])
    if start >= stop:
        return
    square = sparse.csr_array(block.values)[start - top : stop - top, start - left : stop - left]
    if not is_symmetric(square):
        raise InputError("These values are not symmetric. Make the graph directed first.")


def _reweighted(edges: Edges, weights: Table) -> Edges:
    weighted = edges.weighted or bool(np.any(dense(weights.values) != 1))
    return replace(edges, weights=weights, weighted=weighted)
