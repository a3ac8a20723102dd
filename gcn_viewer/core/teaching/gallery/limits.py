"""Lessons on what a GCN depends on, and what it cannot see."""

import numpy as np

from gcn_viewer.core.graphs.layouts import SPACING, ring
from gcn_viewer.core.maths.style import Style
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.teaching.authoring import PATH, Script, drawn


def shared_weights() -> Project:
    project = drawn(
        [(0, 0), (1, 0), (0, 1.1), (1, 1.1), (1, 2.1), (0, 2.1)],
        [(0, 1), (2, 3), (3, 4), (4, 5), (5, 2)],
        [[1, 0], [3, 2], [3, 0], [0, 3], [0, 0], [3, 0]],
        [[[1, 0, 2], [1, 1, -1]]],
    )
    lesson = Script(project, "W does not count the nodes")
    lesson.say(
        "Two separate graphs, one of two nodes and one of four. A grows with them.",
        "input",
        (0, 1),
    )
    lesson.say("Aggregating gives node 0, in the small graph, the row (2, 1).", "aggregate", (0, 0))
    lesson.say(
        "W is 2 × 3: features in, by features out. It has no row for any node.", "transform", (0, 0)
    )
    lesson.say(
        "Node 2, in the large graph, has also gathered (2, 1). "
        "The same W gives it the same result.",
        "transform",
        (2, 0),
    )
    lesson.say(
        "Click the graph and press N to add a node. A and X grow, and W stays as it is.",
        "transform",
        (2, 2),
    )
    return lesson.project


def twins() -> Project:
    places = np.vstack([ring(3) * 0.8, ring(4) + np.array([0, 230])]) / SPACING
    pairs = [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 6), (6, 3)]
    lesson = Script(
        drawn(places.tolist(), pairs, [[1]] * 7, [[[2, 1]], [[1], [3]]]), "Nodes that look alike"
    )
    lesson.say(
        "A triangle and a square, with the same feature on every node. "
        "Can a GCN tell which is which?",
        "input",
        (0, 0),
        matrix="X",
    )
    lesson.say("Every node has two neighbours, so every degree is 3.", "degree", (0, 0))
    lesson.say(
        "A node of the triangle gathers three thirds of the same value.",
        "aggregate",
        (0, 0),
        style=Style(exact=True),
    )
    lesson.say(
        "So does a node of the square. No message says whether two neighbours are joined.",
        "aggregate",
        (3, 0),
        style=Style(exact=True),
    )
    lesson.say(
        "All seven end alike, for any weights and any depth. Change one feature to break the tie.",
        "output",
        (3, 0),
    )
    return lesson.project


def directions() -> Project:
    project = drawn(*PATH, [[0], [6], [0]], [[[1]]], directed=True)
    lesson = Script(project, "Which way messages flow")
    lesson.use(Convention("row"))
    lesson.say(
        "The arrows lead from 0 to 1 to 2, and only node 1 has a value. In A, a row is a source.",
        "input",
        (0, 1),
    )
    lesson.say(
        "Taken as written, the formula lets a node gather from those it points to. Node 0 gets 3.",
        "aggregate",
        (0, 0),
    )
    lesson.use(Convention.dgl("right"))
    lesson.say(
        "PyG and DGL send messages along the arrows. In effect they transpose A first.",
        "transpose",
        (1, 0),
    )
    lesson.say("Now it is node 2 that gets 3, and node 0 gets nothing.", "aggregate", (2, 0))
    lesson.use(Convention("row", library="pygcn", direction="both"))
    lesson.say(
        "pygcn drops the directions, and both ends get 3. Check which of the three your code does.",
        "output",
        (0, 0),
    )
    return lesson.project
