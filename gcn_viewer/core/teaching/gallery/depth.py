"""Lessons on what happens when layers are stacked."""

from dataclasses import replace

import numpy as np

from gcn_viewer.core.edits.fills import glorot, identity
from gcn_viewer.core.graphs import generators
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.layer import Layer
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.teaching.authoring import Script, drawn

KARATE_SEED = 2


def two_hops() -> Project:
    places, pairs = (
        [(0, 0), (1, 0.7), (0, 1.4), (1, 2.1), (0, 2.8)],
        [(0, 1), (1, 2), (2, 3), (3, 4)],
    )
    lesson = Script(
        drawn(places, pairs, [[1], [0], [0], [0], [0]], [[[1]]] * 2), "Two layers see two hops"
    )
    lesson.say(
        "Five nodes in a row. Only node 0 has anything to tell.", "input", (0, 0), matrix="X"
    )
    lesson.say("After one layer, the news has reached node 1 and no further.", "activate", (1, 0))
    lesson.say("In layer 2, node 1 passes it on to node 2.", "aggregate", (2, 0), layer=2)
    lesson.say(
        "Seen from node 0: after two layers it has heard from the nodes up to two hops away.",
        "reach",
        (2, 0),
        insight="reach",
        focus=0,
        depth=2,
    )
    lesson.say(
        "Node 3 is three hops away. No weights could make node 0 hear it in two layers.",
        "reach",
        (3, 0),
        insight="reach",
        focus=0,
        depth=2,
    )
    return lesson.project


def collapse() -> Project:
    project = drawn(
        [(0, 0.6), (0.8, 0), (1.6, 0.6), (0, 1.5), (1.6, 1.5)],
        [(0, 1), (1, 2)],
        [[2, 0], [0, 0], [0, 4], [1, 0], [0, 1]],
        [[[1, -1], [2, 1]], [[1, 2], [1, 0]]],
        names=["a", "b", "c", "p", "q"],
    )
    lesson = Script(project, "Two layers collapse into one")
    lesson.say(
        "Nodes p and q have no edges, and the features (1, 0) and (0, 1). "
        "They show what the weights alone do.",
        "input",
        (3, 0),
        matrix="X",
    )
    lesson.say(
        "With no activation, layer 1 turns p and q into the two rows of its W.", "transform", (3, 1)
    )
    lesson.say(
        "After layer 2 they are the rows of one matrix, the product of both: (0, 2) and (3, 4).",
        "transform",
        (4, 0),
        layer=2,
    )
    lesson.say(
        "Every other node gets the same: aggregate twice, then multiply by that one matrix.",
        "output",
        (1, 0),
    )
    lesson.use(activation="relu")
    lesson.say(
        "ReLU breaks the chain. It zeroes the −1 of p, which no matrix does for every input.",
        "activate",
        (3, 1),
    )
    lesson.say(
        "Now p ends at (1, 2) and not at (0, 2). The second layer has something to add.",
        "output",
        (3, 0),
    )
    return lesson.project


def over_smoothing() -> Project:
    places = [(0, 0), (1, 0), (0.5, 0.8), (0.5, 1.8), (0, 2.6), (1, 2.6)]
    pairs = [(0, 1), (0, 2), (1, 2), (2, 3), (3, 4), (3, 5), (4, 5)]
    X = [[1, 0], [0.6, 0.1], [0.8, 0.4], [0.3, 0.7], [0.1, 0.9], [0, 0.5]]
    project = drawn(places, pairs, X, [np.eye(2)])
    nodes = replace(project.nodes, classes=np.repeat([0, 1], 3), class_names=("A", "B"))
    lesson = Script(replace(project, nodes=nodes), "Over-smoothing")
    lesson.use(Convention("row"))
    lesson.say(
        "Two triangles joined by one edge. Their features tell them apart.",
        "input",
        insight="embedding",
    )
    lesson.say(
        "One layer pulls each triangle together, which helps.",
        "output",
        insight="embedding",
    )
    lesson.say(
        "Each further average pulls all the nodes closer. With no normalisation they fly apart.",
        "output",
        insight="smoothing",
        depth=4,
    )
    lesson.say(
        "The eigenvalues say why. Only one is 1, and every other part shrinks with each layer.",
        "output",
        insight="smoothing",
        depth=12,
    )
    lesson.say(
        "By depth 32, under a hundredth of the distance is left. "
        "Symmetric normalisation keeps little but the degrees.",
        "output",
        insight="smoothing",
        depth=32,
    )
    return lesson.project


def karate_club() -> Project:
    club, shapes = generators.karate_club(), ((34, 4), (4, 4), (4, 2))
    layers = (
        Layer(number, glorot(shape, 3 * KARATE_SEED + number, shape), activation="tanh")
        for number, shape in enumerate(shapes, start=1)
    )
    project = replace(
        club, features=identity((34, 34)), feature_names=("",) * 34, layers=tuple(layers)
    )
    lesson = Script(project, "The karate club, untrained")
    lesson.say(
        "Zachary's karate club split in two. The colours show which side each member took.", "input"
    )
    lesson.say(
        "The features say only who is who: each member has a column of their own.",
        "input",
        (0, 0),
        matrix="X",
    )
    lesson.say(
        "The weights are random, and nothing is trained. This is the result of one layer.",
        "activate",
        insight="embedding",
    )
    lesson.say(
        "After three layers, one straight line separates the two sides.",
        "output",
        insight="embedding",
    )
    lesson.say(
        "The graph did that: a member hears mostly from their own side. "
        "Not all random weights do so well.",
        "reach",
        (16, 0),
        insight="reach",
        focus=16,
        depth=3,
    )
    return lesson.project
