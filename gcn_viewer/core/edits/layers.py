"""Edits to features and layers. Each keeps the shapes consistent and the typed values in place.

A *boundary* is where one width meets the next: boundary 0 is the columns of X and the rows of W1,
boundary 1 the columns of W1 and the rows of W2, and so on.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Ints, compact
from gcn_viewer.core.edits.fills import constant, starter_weights
from gcn_viewer.core.edits.names import renamed
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.layer import Layer
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import COLUMNS, ROWS, Along, Table

_WIDEST_NEW_LAYER = 16


def width_at(project: Project, boundary: int) -> int:
    return project.layers[boundary - 1].outputs if boundary else project.features.shape[1]


def with_width(project: Project, boundary: int, width: int) -> Project:
    """Adds features at the end, or removes the last ones."""
    check_limits(width=width)
    kept = min(width, width_at(project, boundary))
    return _reshaped(project, boundary, np.arange(kept), added=width - kept)


def remove_features(project: Project, boundary: int, columns: Ints) -> Project:
    kept = np.delete(np.arange(width_at(project, boundary)), columns)
    if not len(kept):
        raise InputError("At least one feature must stay.")
    return _reshaped(project, boundary, kept, added=0)


def rename_feature(project: Project, column: int, name: str) -> Project:
    names = renamed(project.feature_names, project.feature_labels, column, name)
    return replace(project, feature_names=names)


def scale_features(project: Project) -> Project:
    """Each row of X divided by its sum. A row that sums to zero, up to rounding, is left alone."""
    cells = csr_array(project.features.values, copy=True)
    rows = np.repeat(np.arange(cells.shape[0]), np.diff(cells.indptr))
    sums = np.bincount(rows, cells.data, cells.shape[0])
    errors = np.bincount(rows, np.abs(cells.data) * np.finfo(np.float64).eps, cells.shape[0])
    if not np.isfinite(sums).all():
        raise InputError("A row of features adds up to more than 1.8e308, and cannot be scaled.")
    cells.data /= np.where(np.abs(sums) <= errors, 1.0, sums)[rows]
    return replace(project, features=Table(compact(cells)))


def add_layer(project: Project) -> Project:
    """A last layer that keeps the width and the convention of the one before."""
    layers = project.layers
    layer_id = max((layer.id for layer in layers), default=0) + 1
    width = width_at(project, len(layers))
    weights = starter_weights((width, min(width, _WIDEST_NEW_LAYER)), seed=layer_id)
    convention = layers[-1].convention if layers else Convention()
    return replace(project, layers=(*layers, Layer(layer_id, weights, convention=convention)))


def remove_layer(project: Project, index: int) -> Project:
    """The next layer gains or loses rows of weights to fit its new input."""
    later = list(project.layers[index + 1 :])
    if later:
        width = width_at(project, index)
        kept = min(width, later[0].inputs)
        later[0] = _with_inputs(later[0], np.arange(kept), added=width - kept)
    return replace(project, layers=(*project.layers[:index], *later))


def change_layer(project: Project, index: int, **settings: Any) -> Project:
    layers = list(project.layers)
    layers[index] = replace(layers[index], **settings)
    return replace(project, layers=tuple(layers))


def set_bias(project: Project, index: int, present: bool) -> Project:
    layer = project.layers[index]
    bias = layer.bias or Table(np.zeros((1, layer.outputs)))
    return change_layer(project, index, bias=bias if present else None)


def change_convention(
    project: Project, indices: Iterable[int] | None = None, **settings: Any
) -> Project:
    """Changes the given layers, or all of them."""
    for index in range(len(project.layers)) if indices is None else indices:
        convention = replace(project.layers[index].convention, **settings)
        project = change_layer(project, index, convention=convention)
    return project


def _reshaped(project: Project, boundary: int, kept: Ints, added: int) -> Project:
    if not added and len(kept) == width_at(project, boundary):
        return project
    layers = list(project.layers)
    if boundary < len(layers):
        layers[boundary] = _with_inputs(layers[boundary], kept, added)
    if boundary:
        layers[boundary - 1] = _with_outputs(layers[boundary - 1], kept, added)
        return replace(project, layers=tuple(layers))
    # A new feature starts at zero, so no result changes until it is filled in.
    features = _spliced(project.features, kept, constant((len(project.nodes), added), 0), COLUMNS)
    names = tuple(project.feature_names[column] for column in kept.tolist()) + ("",) * added
    return replace(project, features=features, feature_names=names, layers=tuple(layers))


def _with_inputs(layer: Layer, kept: Ints, added: int) -> Layer:
    rows = starter_weights((added, layer.outputs), seed=100 * layer.id + len(kept))
    return replace(layer, weights=_spliced(layer.weights, kept, rows, ROWS))


def _with_outputs(layer: Layer, kept: Ints, added: int) -> Layer:
    columns = starter_weights((layer.inputs, added), seed=10_000 * layer.id + len(kept))
    bias = layer.bias and _spliced(layer.bias, kept, constant((1, added), 0), COLUMNS)
    return replace(layer, weights=_spliced(layer.weights, kept, columns, COLUMNS), bias=bias)


def _spliced(table: Table, kept: Ints, added: Table, along: Along) -> Table:
    return table.take(kept, along).joined(added, along)
