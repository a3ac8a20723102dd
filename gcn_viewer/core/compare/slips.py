"""The conventions and the common slips that a diagnosis tries, in the order of the computation."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from gcn_viewer.core.compare import rewrites
from gcn_viewer.core.compare.variant import Change
from gcn_viewer.core.edits.layers import (
    change_convention,
    map_conventions,
    scale_features,
    set_convention,
)
from gcn_viewer.core.engine.activations import ACTIVATIONS
from gcn_viewer.core.messages import Message, phrase
from gcn_viewer.core.model.convention import PRESETS, Convention, Normalisation
from gcn_viewer.core.model.graph import Edges
from gcn_viewer.core.model.layer import ActivationName, Layer
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import Table

PROPAGATION_TOPICS = (
    "convention",
    "edges",
    "edge weights",
    "features",
    "loops",
    "norm",
    "degrees",
    "factor",
    "A_norm",
)
"""The topics of all changes that come before the weights."""

_CONVENTIONS = (
    (Message("the paper's convention"), PRESETS["paper"]),
    (Message("PyG's convention (pyg)"), PRESETS["pyg"]),
    (Message("DGL's convention (dgl)"), Convention.dgl(allow_zero_in_degree=True)),
    (Message("pygcn's convention (pygcn)"), PRESETS["pygcn"]),
    (Message("PyG with flow=“target_to_source”"), Convention.pyg(flow="target_to_source")),
    (Message("DGL with EdgeWeightNorm"), Convention.dgl("none", True, edge_weight_norm="both")),
)
_NORMALISATIONS: dict[Normalisation, Message] = {
    "row": Message("row normalisation, D̃⁻¹ Ã"),
    "column": Message("column normalisation, Ã D̃⁻¹"),
    "none": Message("no normalisation"),
    "symmetric": Message("symmetric normalisation"),
}
_MOST_LAYERS_TRIED_ALONE = 4


def slips_for(project: Project) -> list[Change]:
    if not project.layers:
        return []
    return [
        *_conventions(project),
        *_inputs(project),
        *_preparation(project),
        *_weights(project),
        *_activations(project),
    ]


def go_together(project: Project, first: Change, second: Change) -> bool:
    if first.topic == "convention" and _is_plain(project.edges):
        return second.topic == "edges"
    return first.topic != second.topic


def _is_plain(edges: Edges) -> bool:
    """On such a graph the libraries compute what the paper does."""
    return not (edges.directed or edges.weighted or edges.has_loops)


def _conventions(project: Project) -> Iterator[Change]:
    for title, convention in _CONVENTIONS[: 4 if _is_plain(project.edges) else None]:
        if {layer.convention for layer in project.layers} != {convention}:
            yield Change(title, "convention", partial(set_convention, convention=convention))


def _inputs(project: Project) -> Iterator[Change]:
    def graph(title: str, change: Callable[[Edges], Edges], topic: str = "edges") -> Change:
        return Change(
            Message(title), topic, lambda given: replace(given, edges=change(given.edges))
        )

    edges = project.edges
    if len(edges):
        yield graph(
            phrase("A left empty: the edges were never written into it"),
            lambda edges: edges.take(np.arange(0)),
        )
    if edges.directed:
        yield graph(phrase("A transposed: messages flow the other way"), _reversed)
        yield graph(phrase("edges taken both ways"), lambda edges: replace(edges, directed=False))
    elif len(edges):
        yield graph(
            phrase("edges one way only, as listed"), lambda edges: replace(edges, directed=True)
        )
        yield graph(phrase("edges one way only, against the list"), _reversed)
        if len(np.unique(np.sign(edges.sources - edges.targets))) > 1:
            yield graph(phrase("edges one way only, above the diagonal"), _upwards)
            yield graph(
                phrase("edges one way only, below the diagonal"),
                lambda edges: _reversed(_upwards(edges)),
            )
    if edges.weighted:
        yield graph(phrase("edge weights ignored"), _unweighted, "edge weights")
    yield Change(Message("features scaled by row, to sum to 1"), "features", scale_features)


def _preparation(project: Project) -> Iterator[Change]:
    conventions = {layer.convention for layer in project.layers}
    if any(convention.self_loops for convention in conventions):
        no_loops = partial(change_convention, self_loops=False, allows_unreached=True)
        yield Change(Message("no self-loops"), "loops", no_loops)
        yield Change(
            Message("self-loops added twice, as with improved=True"), "loops", _loops_twice
        )
        yield Change(
            Message("self-loops added after normalising"),
            "loops",
            no_loops,
            rewrites.loops_afterwards,
        )
    else:
        yield Change(
            Message("self-loops added"), "loops", partial(change_convention, self_loops=True)
        )
    if not all(convention.allows_unreached or convention.self_loops for convention in conventions):
        allowing = partial(change_convention, allows_unreached=True)
        yield Change(Message("allow_zero_in_degree=True"), "degrees", allowing)
    for name, title in _NORMALISATIONS.items():
        if {convention.normalisation for convention in conventions} != {name}:
            yield Change(
                title,
                "norm",
                partial(map_conventions, change=partial(Convention.normalised, normalisation=name)),
            )
    yield Change(
        Message("degrees from A rather than Ã"), "degrees", rewrite=rewrites.degrees_without_loops
    )
    if project.edges.directed:
        yield Change(
            Message("degrees from columns rather than rows"),
            "degrees",
            rewrite=rewrites.degrees_across,
        )
    for exponent, power in ((-1.0, "D̃⁻¹"), (0.5, "D̃^½"), (1.0, "D̃")):
        title = Message("{power} in place of D̃^-½", power=power)
        yield Change(title, "factor", rewrite=partial(rewrites.other_power, exponent))
    for times, text in (
        (2, phrase("twice")),
        (3, phrase("three times")),
        (4, phrase("four times")),
    ):
        title = Message("normalised more than once: scaled by D̃^-½ {times}", times=Message(text))
        yield Change(title, "A_norm", rewrite=partial(rewrites.scaled_again, times - 1))
    for text, rewrite in (
        (phrase("normalised more than once, with new degrees"), rewrites.normalised_afresh),
        (phrase("an elementwise product in D̃^-½ Ã D̃^-½"), rewrites.elementwise_scaling),
        (phrase("the normalised Laplacian, I − A_norm, for A_norm"), rewrites.normalised_laplacian),
        (phrase("the Laplacian, D − A, for A_norm"), rewrites.laplacian),
    ):
        yield Change(Message(text), "A_norm", rewrite=rewrite)


def _weights(project: Project) -> Iterator[Change]:
    nodes, layers = len(project.nodes), project.layers
    if any(nodes in (layer.inputs, layer.outputs) for layer in layers):
        title = Message("an elementwise product in place of the matrix product with A_norm")
        yield Change(title, "aggregate", rewrite=partial(rewrites.elementwise_product, True))
    if any(layer.inputs in (1, nodes) for layer in layers):
        title = Message("an elementwise product in place of the matrix product with W")
        yield Change(title, "weights", rewrite=partial(rewrites.elementwise_product, False))
    yield from _in_layers(
        project,
        "weights",
        (phrase("W transposed"), phrase("W{number} transposed")),
        lambda layer: layer.has_weights and 1 < layer.inputs == layer.weights.shape[1],
        lambda layer: {"weights": layer.weights.transposed()},
    )
    titles = phrase("a missing bias"), phrase("a missing bias in layer {number}")
    yield from _in_layers(
        project, "bias", titles, lambda layer: bool(layer.bias), lambda _: {"bias": None}
    )
    if any(layer.bias for layer in layers):
        yield Change(
            Message("the bias added before aggregating"), "bias", rewrite=rewrites.bias_first
        )


def _activations(project: Project) -> Iterator[Change]:
    def is_active(layer: Layer) -> bool:
        return layer.activation != "none"

    def put(name: ActivationName) -> Callable[[Layer], dict[str, Any]]:
        return lambda _: {"activation": name}

    titles = phrase("a missing activation"), phrase("a missing activation in layer {number}")
    yield from _in_layers(project, "activation", titles, is_active, put("none"))
    present = {layer.activation for layer in project.layers}
    for name, activation in ACTIVATIONS.items():
        if name == "none":
            continue
        titles = (
            phrase("an extra activation, {name}"),
            phrase("an extra activation, {name}, in layer {number}"),
        )
        yield from _in_layers(
            project,
            "extra",
            titles,
            lambda layer: not is_active(layer),
            put(name),
            name=activation.title,
        )
        if name.endswith("softmax") and is_active(project.layers[-1]):
            title = Message("an extra activation, {name}, at the end", name=activation.title)
            yield Change(title, "extra", rewrite=partial(rewrites.activation_at_the_end, name))
        elif present - {"none", name}:
            title = Message("{name} as the activation", name=activation.title)
            yield Change(
                title, "activation", partial(_changed, applies=is_active, settings=put(name))
            )


def _in_layers(
    project: Project,
    topic: str,
    titles: tuple[str, str],
    applies: Callable[[Layer], bool],
    settings: Callable[[Layer], dict[str, Any]],
    **words: object,
) -> Iterator[Change]:
    """The slip in every layer that it applies to, and in each of the last few alone."""

    def is_the_one(only: int, layer: Layer) -> bool:
        return layer.id == only and applies(layer)

    numbered = [
        (number, layer.id) for number, layer in enumerate(project.layers, 1) if applies(layer)
    ]
    if len(numbered) > 1 or len(numbered) == len(project.layers):
        yield Change(
            Message(titles[0], **words),
            topic,
            partial(_changed, applies=applies, settings=settings),
        )
    for number, only in numbered[-_MOST_LAYERS_TRIED_ALONE:] if len(project.layers) > 1 else ():
        edit = partial(
            _changed,
            applies=partial(is_the_one, only),
            settings=settings,
        )
        yield Change(Message(titles[1], number=number, **words), topic, edit)


def _changed(
    project: Project, applies: Callable[[Layer], bool], settings: Callable[[Layer], dict[str, Any]]
) -> Project:
    layers = (
        replace(layer, **settings(layer)) if applies(layer) else layer for layer in project.layers
    )
    return replace(project, layers=tuple(layers))


def _reversed(edges: Edges) -> Edges:
    return replace(edges, sources=edges.targets, targets=edges.sources, directed=True)


def _upwards(edges: Edges) -> Edges:
    low, high = np.sort([edges.sources, edges.targets], axis=0)
    return replace(edges, sources=low, targets=high, directed=True)


def _unweighted(edges: Edges) -> Edges:
    return replace(edges, weights=Table(np.ones((len(edges), 1))), weighted=False)


def _loops_twice(project: Project) -> Project:
    if not any(layer.convention.counts_edges for layer in project.layers):
        return map_conventions(
            project, lambda each: replace(each, loop_weight=2 * each.loop_weight)
        )
    # Where edges are counted, two loops are not the same as one of twice the weight.
    edges, nodes = project.edges, np.arange(len(project.nodes))
    ends = np.column_stack(
        [np.concatenate([side, nodes]) for side in (edges.sources, edges.targets)]
    )
    weights = np.concatenate([edges.weight_values, np.ones(len(nodes))]) if edges.weighted else None
    return replace(project, edges=Edges.listed(ends, weights, directed=edges.directed))
