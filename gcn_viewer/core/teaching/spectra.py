"""The numbers behind the plots: principal components, smoothing with depth, and eigenvalues."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Array, Floats, dense
from gcn_viewer.core.engine.forward import propagation
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.convention import NORMALISATIONS, Normalisation
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.parallel import product
from gcn_viewer.core.progress import report_progress

DEEPEST = 32
LARGEST_SPECTRUM = 3_000
MOST_COLUMNS = 32


def in_the_plane(values: Array) -> Floats:
    """(nodes, 2): the columns as they are, or of more than two the principal components."""
    if (columns := values.shape[1]) <= 2:
        return np.pad(dense(values), ((0, 0), (0, 2 - columns)))
    narrow = _narrowed(values)
    centred = narrow - narrow.mean(axis=0)
    scale = np.abs(centred).max() or 1.0
    axes = np.linalg.eigh((centred / scale).T @ (centred / scale))[1][:, :-3:-1]
    # The sign of an axis is arbitrary, and must not flip with every edit.
    points: Floats = centred @ (axes * np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]]))
    return points


def spreads(project: Project) -> dict[Normalisation, Floats]:
    """For each normalisation, how far apart the nodes are after 0, 1, 2, … aggregations of X.

    That is the root mean square distance between two rows. It is infinite once they overflow.
    """
    found, start = {}, _narrowed(project.features.values)
    for name in NORMALISATIONS:
        convention = replace(project.layers[0].convention, normalisation=name)
        if (A_norm := propagation(project, convention)) is None:
            continue
        H, distances = start, list[float]()
        with np.errstate(all="ignore"):
            for _ in range(DEEPEST + 1):
                report_progress(Message("Working"), len(distances), DEEPEST)
                distances.append(np.sqrt(2 * H.var(axis=0).sum()))
                H = dense(product(A_norm, H))
        found[name] = np.where(np.isfinite(distances), distances, np.inf)
    return found


def eigenvalues(A_norm: Array) -> Floats | None:
    """All of them, largest in size first, or None if that would take too long.

    Complex ones give their size. Iterative methods are no way out: they miss repeated ones.
    """
    from scipy.sparse.csgraph import connected_components

    graph = csr_array(A_norm, copy=True)
    graph.eliminate_zeros()
    # In this order the matrix is block triangular, so its eigenvalues are those of the blocks.
    parts = connected_components(graph, connection="strong")[1]
    sizes = np.bincount(parts)
    if (sizes.astype(np.float64) ** 3).sum() > LARGEST_SPECTRUM**3:
        return None
    members = np.split(np.argsort(parts, kind="stable"), sizes.cumsum()[:-1])
    blocks = (dense(graph[each][:, each]) for each in members if len(each) > 1)
    values = np.concatenate([graph.diagonal()[sizes[parts] == 1], *map(_of_block, blocks)])
    real = np.where(np.abs(values.imag) < 1e-9, values.real, np.abs(values))
    return np.asarray(real[np.lexsort([-real, -np.abs(real).round(9)])], dtype=np.float64)


def _of_block(block: Floats) -> NDArray[Any]:
    is_symmetric = np.allclose(block, block.T, rtol=1e-12, atol=0)
    return np.linalg.eigvalsh(block) if is_symmetric else np.linalg.eigvals(block)


def _narrowed(values: Array) -> Floats:
    """Wide values along their leading directions, which a few rounds of power iteration find."""
    if values.shape[1] <= MOST_COLUMNS:
        return dense(values)
    basis = np.random.default_rng(0).normal(size=(values.shape[1], MOST_COLUMNS))
    scale = max(-values.min(), values.max()) or 1.0  # So that the squares cannot overflow.
    for _ in range(4):
        basis = np.linalg.qr(np.asarray(values.T @ (values @ (basis / scale) / scale)))[0]
    return np.pad(np.asarray(values @ basis), ((0, 0), (0, MOST_COLUMNS - basis.shape[1])))
