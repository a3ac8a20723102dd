"""PyG and DGL scripts: the library's own layer where it can, and precomputed weights where not."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from scipy.sparse import coo_array, csr_array

from gcn_viewer.core.arrays import Array, Floats, Ints, dense, stored
from gcn_viewer.core.engine.forward import propagation
from gcn_viewer.core.engine.library_code import edge_weight_norm, looped_graph, torch_activation
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.convention import DGL_NORMS, Convention
from gcn_viewer.core.model.layer import Layer
from gcn_viewer.formats.checkpoints.state import entries_of, module_name
from gcn_viewer.formats.scripts.by_hand import tolerance
from gcn_viewer.formats.scripts.literals import (
    checked_names,
    comment,
    graph_numbers,
    numbers,
    only_for_gcn,
    python_matrix,
    require_scriptable,
    sequence,
)

_FROM_CELLS = """def from_cells(shape, rows, columns, values):
    matrix = torch.zeros(shape)
    matrix[rows, columns] = torch.tensor(values, dtype=torch.float64)
    return matrix"""


def _tensor(values: Array) -> str:
    return python_matrix(values, "torch.tensor({}, dtype=torch.float64)")


def _vector(values: Ints | Floats, kind: str) -> str:
    return f"torch.tensor({sequence(numbers(values))}, dtype=torch.{kind})"


def _ends(sources: Ints, targets: Ints) -> str:
    return f"{_vector(sources, 'long')}, {_vector(targets, 'long')}"


@dataclass(frozen=True)
class LibraryScript(ABC):
    trace: Trace

    @property
    @abstractmethod
    def imports(self) -> str: ...

    @abstractmethod
    def graph(self, suffix: str, sources: Ints, targets: Ints) -> str: ...

    @abstractmethod
    def offered(self, wanted: Convention) -> Iterator[Convention]:
        """The library's own settings that may give the same, the likeliest first."""

    @abstractmethod
    def layer(self, number: int, layer: Layer, H: str, convention: Convention | None) -> list[str]:
        """Lines that end in Z. With no convention, the layer has a graph of its own."""

    def other_kind(self, number: int, layer: Layer, H: str) -> list[str]:
        raise only_for_gcn()

    def text(self) -> str:
        require_scriptable(self.trace)
        project = self.trace.project
        sources, targets, weights = project.edges.arrows()
        inputs = [
            comment("Input. An undirected edge is listed both ways."),
            f"labels = {sequence(map(repr, project.nodes.labels))}",
            self.graph("", sources, targets),
            f"edge_weight = {_vector(weights, 'float64') if project.edges.weighted else None}",
            f"X = {_tensor(project.features.values)}",
            *graph_numbers(project, "batch = torch.tensor({}).unique(return_inverse=True)[1]"),
        ]
        layers = (self._layer(number, layer) for number, layer in enumerate(project.layers, 1))
        checks = (
            f"torch.testing.assert_close({name}, {_tensor(self.trace[name])}, rtol=1e-9, "
            f"atol={tolerance(self.trace):.0e})"
            for name in checked_names(self.trace)
        )
        ending = [
            f"output = H{len(project.layers)}",
            "print(output)",
            "",
            comment("The values that GCN Viewer shows."),
            *checks,
        ]
        body = "\n\n".join("\n".join(lines) for lines in (inputs, *layers, ending))
        opening = [
            comment("A graph convolutional network, layer by layer. Written by GCN Viewer."),
            self.imports,
            "",
            "torch.set_default_dtype(torch.float64)",
            "torch.set_grad_enabled(False)",
        ]
        return (
            "\n\n".join(["\n".join(opening), *[_FROM_CELLS] * ("from_cells(" in body), body]) + "\n"
        )

    def equivalent(self, layer: Layer) -> Convention | None:
        """A setting of the library's layer that gives the same A_norm on this graph."""
        project = self.trace.project
        if (wanted := propagation(project, layer.convention)) is None:
            return None
        offered = self.offered(layer.convention)
        return next(
            (each for each in offered if _are_close(propagation(project, each), wanted)), None
        )

    def _layer(self, number: int, layer: Layer) -> list[str]:
        project, lines = self.trace.project, [comment(f"Layer {number}")]
        H, ending = (
            f"H{number - 1}" if number > 1 else "X",
            f"H{number} = {torch_activation(layer, f'Z{number}')}",
        )
        if not layer.is_gcn:
            return [*lines, *self.other_kind(number, layer, H), ending]
        if (convention := self.equivalent(layer)) is None:
            wanted = propagation(project, layer.convention)
            assert wanted is not None
            cells = coo_array(wanted)
            lines += [
                comment(
                    "No setting of this layer gives A_norm on this graph. "
                    f"{self._reason(layer.convention)} So it gets A_norm's cells as edge weights, "
                    "and scales nothing."
                ),
                self.graph(str(number), cells.col.astype(np.int64), cells.row.astype(np.int64)),
                f"edge_weight{number} = {_vector(cells.data, 'float64')}",
            ]
        return [*lines, *self.layer(number, layer, H, convention), ending]

    @abstractmethod
    def _reason(self, wanted: Convention) -> str: ...

    def _parameters(
        self, number: int, layer: Layer, weight: str, suffix: str = ""
    ) -> Iterator[str]:
        if weight:
            yield f"W{number} = {_tensor(layer.weights.values)}"
            yield f"conv{number}.{weight}.copy_(W{number}{suffix})"
        if layer.bias:
            yield f"conv{number}.bias.copy_({_vector(dense(layer.bias.values)[0], 'float64')})"


def _pyg_name(layer: Layer) -> str:
    return layer.kind.pyg_class.format(**layer.settings).replace("_sum_", "_add_")


def _pyg_module(layer: Layer, convention: Convention | None) -> str:
    """The call that makes it. A GCN with no convention scales nothing."""
    kind = layer.kind
    if layer.is_gcn:
        convention = convention or Convention.pyg(normalize=False)
        options = {
            "improved=True": convention.loop_weight == 2,
            "add_self_loops=False": not convention.self_loops,
            "normalize=False": convention.normalisation == "none",
            'flow="target_to_source"': convention.direction == "against",
            "bias=False": not layer.bias,
        }
        return f"GCNConv({_arguments(layer, options)})"
    settings = layer.settings | {"bias": layer.bias is not None}
    usual = [
        f"{layer.inputs}, {layer.outputs}",
        *(f"{key}={each!r}" for key, each in settings.items()),
    ]
    return (
        f"{kind.pyg_class}({kind.pyg_arguments(layer) if kind.pyg_arguments else ', '.join(usual)})"
    )


def loading_advice(trace: Trace) -> Message:
    """A checkpoint records no options, so this names the modules that give our numbers with it."""
    script, modules = PygScript(trace), []
    for number, layer in enumerate(trace.project.layers, start=1):
        convention = script.equivalent(layer) if layer.is_gcn else None
        if layer.is_gcn and not (convention and layer.has_weights):
            return Message(
                "No setting of GCNConv computes layer {number} on this graph, so PyG will give "
                "other numbers with these weights. The PyG script gives the same.",
                number=number,
            )
        if layer.parameters:
            modules.append(f"{module_name(layer, number)} = {_pyg_module(layer, convention)}")
    return Message("Load it into: {modules}", modules="; ".join(modules))


class PygScript(LibraryScript):
    @property
    def imports(self) -> str:
        names = ", ".join(
            sorted(
                {_pyg_name(layer) for layer in self.trace.project.layers} | {"Linear"}
                if self._has_others
                else {"GCNConv"}
            )
        )
        modules = (
            "import torch\nimport torch.nn.functional as F\n"
            + "from torch import nn\n" * self._has_others
        )
        return f"{modules}from torch_geometric.nn import {names}"

    @property
    def _has_others(self) -> bool:
        return not all(layer.is_gcn for layer in self.trace.project.layers)

    def other_kind(self, number: int, layer: Layer, H: str) -> list[str]:
        kind = layer.kind
        if not kind.parameters:
            return [f"Z{number} = {_pyg_name(layer)}({H}, batch)"]
        entries = (
            f"    {key!r}: {_vector(values.ravel(), 'float64')}.reshape({values.shape}),"
            for key, values in entries_of(layer).items()
        )
        return [
            f"conv{number} = {_pyg_module(layer, None)}",
            f"conv{number}.load_state_dict({{",
            *entries,
            "})",
            f"Z{number} = conv{number}({H}{', edge_index' * kind.needs_nodes})",
        ]

    def graph(self, suffix: str, sources: Ints, targets: Ints) -> str:
        return f"edge_index{suffix} = torch.stack([{_ends(sources, targets)}])"

    def offered(self, wanted: Convention) -> Iterator[Convention]:
        settings = product(
            ("source_to_target", "target_to_source"),
            ((False, True, True), (True, True, True), (False, False, True), (False, False, False)),
        )
        return iter(
            sorted(
                (Convention.pyg(*options, flow) for flow, options in settings),
                key=lambda each: each != wanted,
            )
        )

    def layer(self, number: int, layer: Layer, H: str, convention: Convention | None) -> list[str]:
        own = str(number) * (convention is None)
        return [
            f"conv{number} = {_pyg_module(layer, convention)}",
            *self._parameters(number, layer, "lin.weight", ".T"),
            f"Z{number} = conv{number}({H}, edge_index{own}, edge_weight{own})",
        ]

    def _reason(self, wanted: Convention) -> str:
        if wanted.direction == "both" and self.trace.project.edges.directed:
            return "GCNConv does not symmetrise a graph."
        if wanted.normalisation in ("row", "column"):
            return "GCNConv normalises symmetrically or not at all."
        if wanted.normalisation == "none" and wanted.weight_norm == "none":
            return "GCNConv adds no loops unless it normalises."
        if wanted.counts_edges:
            return (
                "GCNConv's degrees are sums of incoming weights, and it adds no loop to a node "
                "that has one."
            )
        return (
            "GCNConv adds a loop only where there is none, of weight 1, or of 2 with edge weights."
        )


class DglScript(LibraryScript):
    imports = (
        "import dgl\nimport torch\nimport torch.nn.functional as F\n"
        "from dgl.nn import EdgeWeightNorm, GraphConv"
    )

    def graph(self, suffix: str, sources: Ints, targets: Ints) -> str:
        return f"g{suffix} = dgl.graph(({_ends(sources, targets)}), num_nodes=len(labels))"

    def offered(self, wanted: Convention) -> Iterator[Convention]:
        if (
            replace(
                wanted, library="dgl", direction="along", counts_edges=wanted.direction != "both"
            )
            == wanted
            and wanted.old_loops != "keep"
        ):
            yield wanted
        norm, loops = DGL_NORMS[wanted.normalisation], wanted.self_loops
        for own, scaling in ((norm, "none"), ("none", norm))[: 1 + (norm in ("both", "right"))]:
            yield Convention.dgl(
                own,
                not loops,
                add_self_loop=loops,
                fill_data=wanted.loop_weight,
                edge_weight_norm=scaling,
            )

    def layer(self, number: int, layer: Layer, H: str, convention: Convention | None) -> list[str]:
        g, weights = f"g{number}", f"edge_weight{number}"
        lines = [] if convention is None else self._prepared(number, convention)
        convention = convention or Convention.dgl("none", True)
        options = {
            f'norm="{DGL_NORMS[convention.normalisation]}"': True,
            "weight=False": not layer.has_weights,
            "bias=False": not layer.bias,
            "allow_zero_in_degree=True": convention.allows_unreached,
        }
        return [
            *lines,
            f"conv{number} = GraphConv({_arguments(layer, options)})",
            *self._parameters(number, layer, "weight" * layer.has_weights),
            f"Z{number} = conv{number}({g}, {H}, edge_weight={weights})",
        ]

    def _prepared(self, number: int, convention: Convention) -> list[str]:
        g, is_scaled = f"g{number}", convention.weight_norm != "none"
        if not (self.trace.project.edges.weighted or is_scaled):
            return [f"{g}, edge_weight{number} = {looped_graph(convention)}, None"]
        given = "edge_weight" if self.trace.project.edges.weighted else "torch.ones(g.num_edges())"
        weights = f'{g}.edata["w"]'
        return [
            f'g.edata["w"] = {given}',
            f"{g} = {looped_graph(convention)}",
            f"edge_weight{number} = "
            + (f"{edge_weight_norm(convention)}({g}, {weights})" if is_scaled else weights),
        ]

    def _reason(self, wanted: Convention) -> str:
        if wanted.direction != "along" and self.trace.project.edges.directed:
            return "GraphConv sends messages along the arrows only."
        if wanted.old_loops == "keep" and self.trace.project.edges.has_loops:
            return "DGL adds a loop even to a node that has one."
        return "GraphConv counts edges, and scales a sender by those that leave it."


def _arguments(layer: Layer, options: dict[str, bool]) -> str:
    return ", ".join([str(layer.inputs), str(layer.outputs), *filter(options.get, options)])


def _are_close(found: Array | None, wanted: Array) -> bool:
    if found is None:
        return False
    return bool(
        np.abs(stored(csr_array(found - wanted))).max(initial=0)
        <= 1e-13 * np.abs(stored(wanted)).max(initial=0)
    )
