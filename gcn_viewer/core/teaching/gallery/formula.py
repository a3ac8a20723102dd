"""Lessons on the parts of the formula."""

from gcn_viewer.core.maths.style import Style
from gcn_viewer.core.model.convention import PRESETS, Convention
from gcn_viewer.core.model.lesson import Secret
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.teaching.authoring import PATH, Script, drawn

EXACT = Style(exact=True)
_STAR = [(0, 0), (0, -1), (1, 0), (0, 1), (-1, 0)], [(0, 1), (0, 2), (0, 3), (0, 4)]


def by_hand(project: Project) -> Project:
    lesson = Script(project, "A GCN by hand")
    lesson.say(
        "Three nodes in a row, with two features each. A says who is joined to whom.",
        "input",
        (0, 1),
    )
    lesson.say(
        "Each node gets a loop, so that it will hear itself as well as its neighbours.",
        "self-loops",
        (1, 1),
    )
    lesson.say(
        "Count each node's edges, its loop included: 2, 3 and 2.", "degree", (1, 1), style=EXACT
    )
    lesson.say(
        "Your turn. The edge from 0 to 1 joins degrees 2 and 3. "
        "What does it weigh now? Type a guess.",
        "normalise",
        (0, 1),
        style=EXACT,
        secrets=(Secret("A_norm", 0, 1),),
    )
    lesson.say("It is 1/√6: one over the root of both degrees.", "normalise", (0, 1), style=EXACT)
    lesson.say(
        "Node 1 adds up what the three nodes send it, each scaled by its coefficient.",
        "aggregate",
        (1, 0),
    )
    lesson.say(
        "Its row meets each column of W, which makes three new features of two.",
        "transform",
        (1, 0),
    )
    lesson.say("Nothing here is negative, so ReLU changes nothing.", "activate", (1, 0))
    lesson.say(
        "Layer 2 does it all again. The ends never met, and yet node 0 now depends on node 2.",
        "output",
        (0, 0),
    )
    return lesson.project


def library(project: Project) -> Project:
    lesson = Script(project, "Formula and library")
    lesson.say(
        "Six nodes and one layer. Every weight is 1, so both columns of the output are equal.",
        "output",
        (2, 0),
    )
    lesson.say("This is the paper's A_norm. Does a library compute the same?", "normalise", (2, 4))
    lesson.say(
        "On this graph PyG's GCNConv does: every difference is 0.", "output", (2, 0), beside="pyg"
    )
    lesson.use(PRESETS["dgl"])
    lesson.say(
        "So does DGL's GraphConv, once you have added the loops yourself.", "self-loops", (2, 2)
    )
    lesson.use(Convention.dgl("right"))
    lesson.say(
        "Its names mislead. norm=“right” puts the degrees on the left, and each row sums to 1.",
        "normalise",
        (2, 4),
        style=EXACT,
    )
    lesson.use(Convention.dgl(add_self_loop=False))
    lesson.say(
        "Forget add_self_loop, and DGL gives other numbers with no warning.",
        "output",
        (2, 0),
        beside="paper",
    )
    return lesson.project


def self_loops() -> Project:
    project = drawn(*PATH, [[1], [9], [1]], [[[1]]])
    lesson = Script(project, "Why self-loops")
    lesson.use(Convention("row", self_loops=False))
    lesson.say(
        "The middle node has the feature 9, and its neighbours have 1.", "input", (1, 0), matrix="X"
    )
    lesson.say(
        "With no loops, a node takes the average of its neighbours alone.", "aggregate", (1, 0)
    )
    lesson.say(
        "The middle node has forgotten its 9. The values have simply changed places.",
        "output",
        (1, 0),
    )
    lesson.use(Convention("row"))
    lesson.say("A loop makes each node one of its own neighbours.", "self-loops", (1, 1))
    lesson.say("Now its own 9 counts too: (1 + 9 + 1) / 3.", "aggregate", (1, 0), style=EXACT)
    return lesson.project


def hub() -> Project:
    lesson = Script(drawn(*_STAR, [[1]] * 5, [[[1]]] * 3), "Why normalise")
    lesson.use(Convention("none"))
    lesson.say(
        "A hub with four leaves. Every node starts with the same feature, 1.",
        "input",
        (0, 0),
        matrix="X",
    )
    lesson.say("With no normalisation the hub collects 5, and a leaf only 2.", "aggregate", (0, 0))
    lesson.say(
        "In layer 2 the hub swamps its neighbours: 5 of a leaf's 7 come from it.",
        "aggregate",
        (1, 0),
        layer=2,
    )
    lesson.say(
        "After three layers the hub is at 41, only because it has many edges.", "output", (0, 0)
    )
    lesson.use(Convention())
    lesson.say(
        "Dividing by the degrees turns the hub's voice down.", "normalise", (1, 0), style=EXACT
    )
    lesson.say("Now all the values stay between 0.8 and 1.5.", "output", (0, 0))
    return lesson.project


def symmetric() -> Project:
    lesson = Script(drawn(*_STAR, [[1]] * 5, [[[1]]]), "Symmetric is not an average")
    lesson.use(Convention("row"))
    lesson.say(
        "Every node has the feature 1. Any average of ones must be 1.", "input", (0, 0), matrix="X"
    )
    lesson.say(
        "Row normalisation is an average: each row sums to 1.", "normalise", (0, 1), style=EXACT
    )
    lesson.use(Convention())
    lesson.say(
        "With symmetric normalisation, what does the hub get? Type a guess.",
        "aggregate",
        (0, 0),
        secrets=(Secret("M1"),),
    )
    lesson.say(
        "The hub gets 1.465, and a leaf 0.816. These rows do not sum to 1.", "aggregate", (0, 0)
    )
    lesson.say(
        "In return, an edge weighs the same in both directions: 1/√10.",
        "normalise",
        (0, 1),
        style=EXACT,
    )
    return lesson.project
