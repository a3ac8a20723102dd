"""Where a library would raise or give NaN, the trace stops, with the nodes and the remedy."""

import numpy as np

from gcn_viewer.core.engine.degree_operations import EdgeCount
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.engine.tape import Tape
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.convention import Convention, Scaling


def edge_count(tape: Tape, convention: Convention, *, of_senders: bool = False) -> EdgeCount:
    """The edges along which each node receives, or sends, after the self-loop step."""
    project, rule = tape.project, convention.old_loops
    return EdgeCount(
        project.edges,
        len(project.nodes),
        incoming=(convention.direction == "along") != of_senders,
        with_old_loops=rule == "add" or (rule == "keep" and not convention.self_loops),
        with_new_loops=convention.self_loops,
    )


def refuse_loops_without_normalisation(tape: Tape, convention: Convention) -> None:
    if convention.library == "pyg" and convention.self_loops and convention.normalisation == "none":
        tape.stop(
            Message(
                "PyG refuses add_self_loops=True with normalize=False. "
                "Switch the self-loops off, or the normalisation on."
            )
        )


def refuse_unreached(tape: Tape, convention: Convention) -> None:
    if not convention.allows_unreached and not convention.self_loops:
        tape.stop_for(
            "Node {names} has no incoming edge, so DGL raises an error. "
            "Add self-loops, or set allow_zero_in_degree.",
            "Nodes {names} have no incoming edge, so DGL raises an error. "
            "Add self-loops, or set allow_zero_in_degree.",
            np.flatnonzero(edge_count(tape, convention).compute().diagonal() == 0),
        )


def refuse_weights_without_root(tape: Tape, convention: Convention, scaling: Scaling) -> None:
    if not (scaling.is_weight_norm and scaling.right):
        return
    sources, targets, weights = tape.project.edges.arrows()
    is_bad = (weights <= 0) & ((sources != targets) | (convention.old_loops != "remove"))
    has_bad_loops = convention.self_loops and convention.loop_weight <= 0
    tape.stop_for(
        "An edge at node {names} weighs 0 or less, which EdgeWeightNorm refuses with "
        "norm=“both”. Make every weight positive, or use norm=“right”.",
        "Edges at nodes {names} weigh 0 or less, which EdgeWeightNorm refuses with "
        "norm=“both”. Make every weight positive, or use norm=“right”.",
        np.arange(len(tape.project.nodes)) if has_bad_loops else np.unique(targets[is_bad]),
    )


def refuse_zero_sums(tape: Tape, convention: Convention, scaling: Scaling, sums: Matrix) -> None:
    if scaling.is_weight_norm:
        is_reached = edge_count(tape, convention).compute().diagonal() > 0
        tape.stop_for(
            "The weights into node {names} add up to 0, so EdgeWeightNorm divides by zero. "
            "Change a weight, or set eps.",
            "The weights into nodes {names} add up to 0, so EdgeWeightNorm divides by zero. "
            "Change a weight, or set eps.",
            np.flatnonzero(is_reached & (sums.values.diagonal() + scaling.eps == 0)),
        )
