"""Lessons on training, and on other layers than the GCN."""

from dataclasses import replace

import numpy as np

from gcn_viewer.core.edits.classes import number_components, set_classes, set_splits
from gcn_viewer.core.edits.fills import glorot, identity
from gcn_viewer.core.edits.layers import set_kind, set_parameter
from gcn_viewer.core.graphs import generators
from gcn_viewer.core.maths.style import Style
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.graph import TRAIN, VALIDATION
from gcn_viewer.core.model.layer import Layer
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import Table
from gcn_viewer.core.model.training import Settings, Training
from gcn_viewer.core.teaching.authoring import PATH, Script, drawn


def backpropagation() -> Project:
    project = drawn(*PATH, [[4], [0], [2]], [[[0, 0]]])
    project = set_splits(set_classes(project, np.array([0]), ["A"]), np.array([0]), TRAIN)
    project = set_classes(project, np.array([2]), ["B"])
    layer = replace(project.layers[0], transform_first=True)
    lesson = Script(
        replace(project, layers=(layer,), training=Training(Settings("sgd", 0.5))),
        "Backpropagation by hand",
    )
    lesson.use(Convention("row"))
    exact = Style(exact=True)
    lesson.say(
        "Only node 0 is trained on. It is of class A, and both weights start at 0.",
        "output",
        (0, 0),
        learning=True,
        style=exact,
    )
    lesson.say(
        "With equal outputs, softmax gives each class one half.",
        "softmax",
        (0, 0),
        learning=True,
        style=exact,
    )
    lesson.say("The right class got 1/2, so the loss is ln 2.", "loss", (0, 0), learning=True)
    lesson.say(
        "The gradient begins as the miss: 1/2 − 1 for class A.",
        "grad_output",
        (0, 0),
        learning=True,
        style=exact,
    )
    lesson.say(
        "It flows back along the edges. Node 1 has no class, and yet gets half of it.",
        "grad_T1",
        (1, 0),
        layer=1,
        learning=True,
        style=exact,
    )
    lesson.say(
        "Each node adds its feature times its gradient: 4 × −1/4 makes −1.",
        "grad_W1",
        (0, 0),
        layer=1,
        learning=True,
        style=exact,
    )
    lesson.say(
        "A step of 0.5 against the gradient makes the weights 0.5 and −0.5.",
        "new_W",
        (0, 0),
        layer=1,
        learning=True,
    )
    lesson.say(
        "After that one update, the loss has fallen from 0.693 to 0.127.",
        "loss",
        (0, 0),
        learning=True,
        epochs=1,
    )
    return lesson.project


def _club() -> Project:
    """The two leaders are trained on, and everyone else shows how well that has worked."""
    club, shapes = generators.karate_club(), ((34, 4), (4, 2))
    club = set_splits(set_splits(club, np.arange(34), VALIDATION), np.array([0, 33]), TRAIN)
    layers = (
        Layer(
            number,
            glorot(shape, 8 + number, shape),
            activation="tanh" if number == 1 else "none",
            transform_first=True,
        )
        for number, shape in enumerate(shapes, start=1)
    )
    return replace(
        club, features=identity((34, 34)), feature_names=("",) * 34, layers=tuple(layers)
    )


def one_label() -> Project:
    lesson = Script(_club(), "The karate club, learnt")
    lesson.say(
        "Training sees two members only: the teacher and the officer, in double rings.", "input"
    )
    lesson.say(
        "With random weights, just half of the members are on the right side.",
        "output",
        insight="embedding",
    )
    lesson.say(
        "Within ten epochs both leaders are right, and their friends move with them.",
        "output",
        insight="training",
        epochs=10,
    )
    lesson.say(
        "After 100 epochs, 30 of the other 32 are right, though none was trained on.",
        "output",
        insight="training",
        epochs=100,
    )
    return lesson.project


def against_linear() -> Project:
    lesson = Script(_club(), "GCN against Linear")
    lesson.use(kind="linear")
    lesson.say(
        "Linear layers ignore the edges. Each member's feature picks one row of W.",
        "transform",
        (0, 0),
    )
    lesson.say(
        "So only the rows of the two leaders get a gradient. The other 32 never change.",
        "grad_W1",
        (1, 0),
        layer=1,
        learning=True,
    )
    lesson.say(
        "Linear learns both leaders, and guesses the rest: 19 of 32 are right.",
        "output",
        insight="training",
        epochs=100,
    )
    lesson.use(kind="gcn")
    lesson.say(
        "In a GCN with the same weights, the gradient reaches the leaders' friends too.",
        "grad_W1",
        (1, 0),
        layer=1,
        learning=True,
    )
    lesson.say(
        "The same data and the same epochs now get 30 of 32 right.",
        "output",
        insight="training",
        epochs=100,
    )
    return lesson.project


def sum_against_mean() -> Project:
    places = [(0, 0), (0, 0.9), (1, 0.9), (2, 0.9), (1.5, 0)]
    project = number_components(
        drawn(places, [(0, 1), (2, 3), (3, 4), (4, 2)], [[1]] * 5, [[[1]], [[1]]])
    )
    lesson = Script(
        set_kind(set_kind(project, 0, "gin", hidden=0), 1, "readout"), "What a mean cannot count"
    )
    lesson.use(kind="sage", root_weight=False)
    lesson.say(
        "Two graphs, a pair and a triangle, with the feature 1 on every node.",
        "input",
        (0, 0),
        matrix="X",
    )
    lesson.say("A mean of ones is 1, whether a node has one neighbour or two.", "aggregate", (2, 0))
    lesson.say(
        "So both graphs read out the same, and no later layer can part them.",
        "readout",
        (1, 0),
        layer=2,
    )
    lesson.use(kind="gin", hidden=0)
    lesson.say(
        "GIN adds the neighbours up. The pair's nodes get 1, and the triangle's get 2.",
        "aggregate",
        (2, 0),
    )
    lesson.say(
        "With the node itself added, the graphs read out 2 and 3.", "readout", (1, 0), layer=2
    )
    return lesson.project


def attention() -> Project:
    places, pairs = [(1.5, 0.55), (0, 0), (0, 1.1), (3, 0.55)], [(0, 1), (0, 2), (0, 3)]
    project = set_kind(drawn(places, pairs, [[0], [0], [1], [3]], [[[1]]]), 0, "gat")
    for key, value in (("a_dst", 0.0), ("a_src", 1.0)):
        project = set_parameter(project, 0, key, Table(np.array([[value]])))
    lesson = Script(project, "Where attention goes")
    lesson.say(
        "Node 0 has three neighbours, with the features 0, 1 and 3.", "input", (3, 0), matrix="X"
    )
    lesson.say(
        "With these weights, an edge's score is simply its sender's feature.", "scores", (0, 3)
    )
    lesson.say(
        "Softmax turns scores into shares. Node 3 gets 81 % of node 0's attention.",
        "attention",
        (0, 3),
    )
    lesson.say("Attention is not mutual: node 3 gives node 0 under 5 %.", "attention", (3, 0))
    lesson.say(
        "Node 0 ends at 2.539, near its loudest neighbour. A plain mean would give 1.",
        "aggregate",
        (0, 0),
    )
    return lesson.project
