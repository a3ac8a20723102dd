"""The numbers behind the plots: principal components, smoothing with depth, and eigenvalues."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Array, Floats, dense
from gcn_viewer.core.engine.forward import propagation
from gcn_viewer.core.model.convention import NORMALISATIONS, Normalisation
from gcn_viewer.core.model.project import Project

DEEPEST = 32
MOST_NODES_WITH_ALL_EIGENVALUES = 400
_LEADING_EIGENVALUES = 20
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
        H, distances = start, []
        with np.errstate(all="ignore"):
            for _ in range(DEEPEST + 1):
                distances.append(np.sqrt(2 * H.var(axis=0).sum()))
                H = np.asarray(A_norm @ H)
        found[name] = np.where(np.isfinite(distances), distances, np.inf)
    return found


def eigenvalues(A_norm: Array) -> Floats:
    """Largest in size first; of a large graph the leading ones. Complex ones give their size."""
    size = A_norm.shape[0]
    values: Any
    if size <= MOST_NODES_WITH_ALL_EIGENVALUES:
        values = np.linalg.eigvals(dense(A_norm))
    else:
        from scipy.sparse.linalg import ArpackNoConvergence, eigs

        start = np.random.default_rng(0).uniform(size=(size,))
        try:
            values = eigs(
                csr_array(A_norm),
                _LEADING_EIGENVALUES,
                v0=start,
                tol=1e-3,
                maxiter=30,
                return_eigenvectors=False,
            )
        except ArpackNoConvergence as partial:
            values = partial.eigenvalues
    real = np.where(np.abs(values.imag) < 1e-9, values.real, np.abs(values))
    return np.asarray(real[np.lexsort([-real, -np.abs(real).round(9)])], dtype=np.float64)


def _narrowed(values: Array) -> Floats:
    """Wide values along their leading directions, which a few rounds of power iteration find."""
    if values.shape[1] <= MOST_COLUMNS:
        return dense(values)
    basis = np.random.default_rng(0).normal(size=(values.shape[1], MOST_COLUMNS))
    for _ in range(4):
        basis = np.linalg.qr(np.asarray(values.T @ np.linalg.qr(np.asarray(values @ basis))[0]))[0]
    return np.pad(np.asarray(values @ basis), ((0, 0), (0, MOST_COLUMNS - basis.shape[1])))
