"""Every kind of layer with each of its options changed in turn, in the middle of a small model."""

from dataclasses import replace

import numpy as np

import gcn_viewer as gv
from gcn_viewer.core.edits.classes import set_classes, set_graphs, set_splits
from gcn_viewer.core.edits.layers import set_kind, set_parameter
from gcn_viewer.core.layers import kinds
from gcn_viewer.core.model.graph import TRAIN, VALIDATION, Edges
from gcn_viewer.core.model.table import Table


def other_values(option):
    if isinstance(option.default, bool):
        return [not option.default]
    if option.counts:
        return [value for value in option.counts[:2] if value != option.default]
    return [*option.choices][:5] if option.choices else [option.default / 4]


VARIETIES = [
    *((name, {}) for name in kinds()),
    *(
        (name, {key: value})
        for name, kind in kinds().items()
        for key, option in kind.options.items()
        for value in other_values(option)
        if value != option.default
    ),
    ("gat", {"heads": 2, "concat": False}),
    ("sage", {"normalize": True, "root_weight": False}),
]
NAMES = [f"{name}{''.join(f'-{k}={v}' for k, v in own.items())}" for name, own in VARIETIES]

# Three graphs, with a loop, parallel edges, a node that only sends, and an isolated one.
EDGES = [(0, 1), (1, 0), (1, 2), (1, 2), (2, 2), (3, 2), (3, 0), (2, 1), (4, 5), (5, 4)]
GRAPHS = [0, 0, 0, 0, 1, 1, 2]


def model_with(kind, options):
    """GCN, then this kind, then Linear, so that gradients pass through it. All values differ."""
    random, rows = np.random.default_rng(7), np.arange(7)
    shapes = (3, 4), (4, 4), (4, 2)
    project = gv.Project.from_arrays(
        np.zeros((7, 7)),
        random.normal(size=(7, 3)),
        [np.ones(shape) for shape in shapes],
        ["tanh", "tanh", "none"],
        "pyg",
        [np.ones(shape[1]) for shape in shapes],
    )
    project = replace(project, edges=Edges.listed(np.array(EDGES), directed=True))
    project = set_kind(set_kind(project, 2, "linear"), 1, kind, **options)
    for index, layer in enumerate(project.layers):
        for key, table in layer.parameters.items():
            project = set_parameter(project, index, key, Table(random.normal(size=table.shape)))
    project = set_graphs(set_classes(project, rows, [*"aaaabba"]), rows, np.array(GRAPHS))
    splits = [TRAIN, TRAIN, TRAIN, TRAIN, TRAIN, TRAIN, VALIDATION]
    return set_splits(project, rows, np.array(splits))
