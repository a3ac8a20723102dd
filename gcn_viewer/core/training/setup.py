"""Makes a project ready to train: a split, and for want of a model, Kipf and Welling's."""

from dataclasses import replace

import numpy as np

from gcn_viewer.core.arrays import Ints, stored
from gcn_viewer.core.edits.fills import constant, glorot, identity, starter_features
from gcn_viewer.core.edits.layers import (
    add_layer,
    change_layer,
    scale_features,
    set_kind,
    with_width,
)
from gcn_viewer.core.messages import InputError, Message
from gcn_viewer.core.model.graph import NO_CLASS, TEST, TRAIN, VALIDATION, Nodes
from gcn_viewer.core.model.layer import Layer
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import Table
from gcn_viewer.core.model.training import Training

_HIDDEN = 16
_PER_CLASS, _MOST_VALIDATED, _MOST_TESTED = 20, 500, 1000

PAPERS_SETUP = Message(
    "The set-up is Kipf and Welling's: rows of X that sum to 1 unless a value is negative, "
    "16 hidden features, Glorot weights, no bias, dropout 0.5, and Adam at 0.01 with weight decay "
    "5e-4 on the first layer, except where you have chosen otherwise."
)
_ONE_HOT = Message("The features were made up, so each node gets one of its own instead.")
_OWN_LAYERS = Message(
    "Your layers get Glorot weights, and the last one gets a column for each class and no "
    "activation."
)
DRAWN_SPLIT = Message(
    "No node was marked, so the seed chooses: up to 20 of each class for training, "
    "and of the others up to 500 for validation and 1,000 for testing."
)


def has_own_weights(project: Project) -> bool:
    return not all(layer.is_made_up for layer in project.layers)


def with_fresh_model(project: Project) -> tuple[Project, list[Message]]:
    """In place of made-up weights and features. Layers that the user has stacked up stay."""
    _require_classes(nodes := project.nodes)
    notes, width = [], project.features.shape[1]
    made_up = starter_features(nodes.ids, width)
    if np.array_equal(stored(project.features.values), stored(made_up.values)):
        one_hot = identity((len(nodes), len(nodes)))
        bare = replace(project, features=constant((len(nodes), width), 0))
        project = replace(with_width(bare, 0, len(nodes)), features=one_hot)
        notes.append(_ONE_HOT)
    if len(project.layers) < 2:
        return as_in_the_paper(project), [*notes, PAPERS_SETUP]
    last = len(project.layers) - 1
    project = with_width(project, last + 1, len(nodes.class_names))
    return afresh(change_layer(project, last, activation="none")), [*notes, _OWN_LAYERS]


def as_in_the_paper(project: Project) -> Project:
    """The first layer's kind, convention and activation stay, and so do changed settings."""
    _require_classes(project.nodes)
    if project.features.values.min() >= 0:
        project = scale_features(project)
    like = (project.layers or add_layer(project).layers)[0]
    inputs, classes = project.features.shape[1], len(project.nodes.class_names)
    layers = (
        Layer(
            1,
            constant((inputs, _HIDDEN), 1),
            None,
            like.activation,
            like.convention,
            inputs > _HIDDEN,
        ),
        Layer(2, constant((_HIDDEN, classes), 1), None, "none", like.convention, classes < _HIDDEN),
    )
    own = project.training.settings
    settings = replace(
        own, dropout=own.dropout or 0.5, weight_decay=own.weight_decay or ((1, "W", 5e-4),)
    )
    project = replace(project, layers=layers, training=Training(settings))
    if like.kind.parameters:
        project = set_kind(
            set_kind(project, 0, like.kind_name, **dict(like.options)), 1, like.kind_name
        )
    return afresh(project)


def afresh(project: Project) -> Project:
    """With Glorot weights from the seed, biases of 0, and no epoch behind it."""
    seeds = iter(
        np.random.SeedSequence(project.training.settings.seed).generate_state(1000).tolist()
    )

    def renewed(layer: Layer) -> Layer:
        for key, table in layer.parameters.items():
            if layer.kind.is_trained(layer, key):
                is_bias = layer.kind.parameters[key].layout == "vector"
                shape = table.shape
                layer = layer.with_parameter(
                    key, Table(np.zeros(shape)) if is_bias else glorot(shape, next(seeds), shape)
                )
        return layer

    return replace(
        project,
        layers=tuple(map(renewed, project.layers)),
        training=Training(project.training.settings),
    )


def with_split(project: Project) -> Project:
    """The project itself if any node is marked. With a readout, whole graphs are drawn."""
    nodes = project.nodes
    _require_classes(nodes)
    if nodes.splits.any():
        return project
    of_graphs = project.has_readout
    _, firsts, owners = np.unique(
        nodes.graphs if of_graphs else nodes.ids, return_index=True, return_inverse=True
    )
    splits = _drawn(nodes.classes[firsts], project.training.settings.seed)
    return replace(project, nodes=replace(nodes, splits=splits[owners]))


def _drawn(classes: Ints, seed: int) -> Ints:
    order, splits = np.random.default_rng(seed).permutation(len(classes)), np.zeros_like(classes)
    order = order[classes[order] != NO_CLASS]
    for group in np.unique(classes[order]):
        members = order[classes[order] == group]
        splits[members[: min(_PER_CLASS, -(-len(members) // 2))]] = TRAIN
    rest = order[splits[order] == 0]
    validated = min(_MOST_VALIDATED, len(rest) // 3)
    splits[rest[:validated]], splits[rest[validated:][:_MOST_TESTED]] = VALIDATION, TEST
    return splits


def _require_classes(nodes: Nodes) -> None:
    if (nodes.classes == NO_CLASS).all():
        raise InputError("Training needs nodes that have a class, and these have none.")
