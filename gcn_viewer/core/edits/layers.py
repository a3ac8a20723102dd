"""Edits to features and layers. Each keeps the shapes consistent and the typed values in place.

A *boundary* is where one width meets the next: boundary 0 is the columns of X and the rows of W1,
boundary 1 the columns of W1 and the rows of W2, and so on.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Ints, compact
from gcn_viewer.core.edits.fills import constant, starter_weights
from gcn_viewer.core.edits.kinds import fitted, of_kind
from gcn_viewer.core.edits.names import renamed
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.layer import Layer, Setting, identity
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import COLUMNS, ROWS, Along, Table

_WIDEST_NEW_LAYER = 16


def width_at(project: Project, boundary: int) -> int:
    return project.layers[boundary - 1].outputs if boundary else project.features.shape[1]


def with_width(project: Project, boundary: int, width: int) -> Project:
    """Adds features at the end, or removes the last ones."""
    check_limits(width=width)
    if width == (old := width_at(project, boundary)):
        return project
    # A layer without weights has the same features on both sides.
    while boundary and not project.layers[boundary - 1].has_weights:
        boundary -= 1
    if not boundary:
        return _with_columns(project, np.arange(min(width, old)), added=max(width - old, 0))
    layer = project.layers[boundary - 1]
    # Joined heads grow together, so the next width that they can have may be a little further.
    options = (fitted(layer, wanted) for wanted in count(width))
    return _with_layer(
        project,
        boundary - 1,
        next(each for each in options if width < old or each.outputs >= width),
    )


def remove_features(project: Project, columns: Ints) -> Project:
    kept = np.delete(np.arange(width_at(project, 0)), columns)
    if not len(kept):
        raise InputError("At least one feature must stay.")
    return _with_columns(project, kept, added=0)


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
    """A last layer that keeps the width, the kind and the convention of the one before."""
    layers = project.layers
    layer_id = max((layer.id for layer in layers), default=0) + 1
    width = width_at(project, len(layers))
    weights = starter_weights((width, min(width, _WIDEST_NEW_LAYER)), seed=layer_id)
    convention = layers[-1].convention if layers else Convention()
    layer = Layer(layer_id, weights, convention=convention, is_made_up=True)
    if layers:
        name, options = (
            ("linear", {})
            if project.has_readout
            else (layers[-1].kind_name, dict(layers[-1].options))
        )
        layer = of_kind(layer, name, options)
    return replace(project, layers=(*layers, layer))


def remove_layer(project: Project, index: int) -> Project:
    """The next layer gains or loses rows of weights to fit its new input."""
    width = width_at(project, index)
    kept = min(width, project.layers[index].outputs)
    later = _fed(project.layers[index + 1 :], np.arange(kept), added=width - kept)
    return replace(project, layers=(*project.layers[:index], *later))


def change_layer(project: Project, index: int, **settings: Any) -> Project:
    layers = list(project.layers)
    layers[index] = replace(layers[index], **settings)
    return replace(project, layers=tuple(layers))


def set_parameter(project: Project, index: int, key: str, table: Table) -> Project:
    return _with_layer(project, index, project.layers[index].with_parameter(key, table))


def set_kind(project: Project, index: int, name: str, **options: Setting) -> Project:
    """Of a layer that is of this kind already, only the given options change."""
    return _with_layer(project, index, of_kind(project.layers[index], name, options))


def set_bias(project: Project, index: int, present: bool) -> Project:
    layer = project.layers[index]
    bias = layer.bias or Table(np.zeros((1, layer.outputs)))
    return change_layer(project, index, bias=bias if present else None)


def set_has_weights(project: Project, index: int, present: bool) -> Project:
    """A layer that loses its weights keeps the width of its input."""
    if present:
        return change_layer(project, index, has_weights=True)
    layer = replace(project.layers[index], has_weights=False)
    return _with_layer(project, index, fitted(layer, layer.inputs))


def change_convention(
    project: Project, indices: Iterable[int] | None = None, **settings: Any
) -> Project:
    """Changes the given layers, or all of them."""
    return map_conventions(project, partial(replace, **settings), indices)


def set_convention(project: Project, convention: Convention) -> Project:
    return map_conventions(project, lambda _: convention)


def map_conventions(
    project: Project,
    change: Callable[[Convention], Convention],
    indices: Iterable[int] | None = None,
) -> Project:
    layers = list(project.layers)
    for index in range(len(layers)) if indices is None else indices:
        layers[index] = replace(layers[index], convention=change(layers[index].convention))
    return replace(project, layers=tuple(layers))


def _with_columns(project: Project, kept: Ints, added: int) -> Project:
    # A new feature starts at zero, so no result changes until it is filled in.
    features = _spliced(project.features, kept, constant((len(project.nodes), added), 0), COLUMNS)
    names = tuple(project.feature_names[column] for column in kept.tolist()) + ("",) * added
    layers = _fed(project.layers, kept, added)
    return replace(project, features=features, feature_names=names, layers=layers)


def _with_layer(project: Project, index: int, layer: Layer) -> Project:
    """The layers after it gain or lose rows of weights to fit its outputs."""
    kept = min(layer.outputs, project.layers[index].outputs)
    later = _fed(project.layers[index + 1 :], np.arange(kept), added=layer.outputs - kept)
    return replace(project, layers=(*project.layers[:index], layer, *later))


def _fed(layers: tuple[Layer, ...], kept: Ints, added: int) -> tuple[Layer, ...]:
    """The layers, once the features that go into the first have changed."""
    if not layers or (not added and len(kept) == layers[0].inputs):
        return layers
    first = layers[0]
    if not first.has_weights:
        bias = first.bias and _spliced(first.bias, kept, constant((1, added), 0), COLUMNS)
        first = replace(first, weights=identity(len(kept) + added), bias=bias)
        return first, *_fed(layers[1:], kept, added)
    for key, table in first.parameters.items():
        if first.kind.parameters[key].takes_inputs:
            rows = starter_weights((added, table.shape[1]), seed=100 * first.id + len(kept))
            first = first.with_parameter(key, _spliced(table, kept, rows, ROWS))
    return replace(first, is_made_up=layers[0].is_made_up), *layers[1:]


def _spliced(table: Table, kept: Ints, added: Table, along: Along) -> Table:
    return table.take(kept, along).joined(added, along)
