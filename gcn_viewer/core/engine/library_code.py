"""What each step is called in a library's code, to show beside its formula."""

from gcn_viewer.core.model.convention import DGL_NORMS, Convention
from gcn_viewer.core.model.layer import ActivationName, Layer

_TORCH_ACTIVATIONS = {
    "relu": "F.relu({})",
    "leaky_relu": "F.leaky_relu({})",
    "elu": "F.elu({})",
    "tanh": "torch.tanh({})",
    "sigmoid": "torch.sigmoid({})",
    "softmax": "F.softmax({}, dim=1)",
    "log_softmax": "F.log_softmax({}, dim=1)",
    "none": "{}",
}


TORCH_MODULES: dict[ActivationName, str] = {
    "relu": "nn.ReLU()",
    "leaky_relu": "nn.LeakyReLU()",
    "elu": "nn.ELU()",
    "tanh": "nn.Tanh()",
    "sigmoid": "nn.Sigmoid()",
    "softmax": "nn.Softmax(dim=1)",
    "log_softmax": "nn.LogSoftmax(dim=1)",
    "none": "nn.Identity()",
}


def preparation_code(convention: Convention, role: str) -> str:
    lines = {"pyg": _pyg, "dgl": _dgl, "pygcn": _pygcn}.get(convention.library)
    return lines(convention).get(role, "") if lines else ""


def layer_code(layer: Layer, role: str) -> str:
    library = layer.convention.library if layer.is_gcn else "paper"
    if role == "activate":
        is_torch = library != "paper" and layer.activation != "none"
        return torch_activation(layer, "x") if is_torch else ""
    aggregate, transform = {
        "paper": ("", ""),
        "pyg": ("self.propagate(edge_index, x=x, edge_weight=edge_weight)", "self.lin(x)"),
        "dgl": (
            'graph.update_all(fn.u_mul_e("h", "w", "m"), fn.sum("m", "h"))',
            "torch.matmul(h, self.weight)",
        ),
        "pygcn": ("torch.spmm(adj, x)", "torch.mm(x, self.weight)"),
    }[library]
    return aggregate if role == "aggregate" else transform


def torch_activation(layer: Layer, operand: str) -> str:
    return _TORCH_ACTIVATIONS[layer.activation].format(operand)


def _pyg(convention: Convention) -> dict[str, str]:
    fill, end = float(convention.loop_weight), "col" if convention.direction == "along" else "row"
    lines = {
        "transpose": 'GCNConv(…, flow="source_to_target")',
        "self-loops": f"add_remaining_self_loops(edge_index, edge_weight, {fill})",
        "degree": f'deg = scatter(edge_weight, {end}, reduce="sum")',
        "normalise": "deg_inv_sqrt[row] * edge_weight * deg_inv_sqrt[col]",
    }
    if not convention.self_loops:
        lines["self-loops"] = "GCNConv(…, add_self_loops=False)"
    if convention.normalisation != "symmetric":
        own = "" if convention.normalisation == "none" else "  # on weights that you have scaled"
        lines["degree"] = lines["normalise"] = f"GCNConv(…, normalize=False){own}"
    return lines


def looped_graph(convention: Convention) -> str:
    """DGL's graph g after the self-loop step."""
    graph = "dgl.remove_self_loop(g)" if convention.old_loops == "remove" else "g"
    fill = f", fill_data={convention.loop_weight}" * (convention.loop_weight != 1)
    return f"dgl.add_self_loop({graph}{fill})" if convention.self_loops else graph


def _dgl(convention: Convention) -> dict[str, str]:
    graph = looped_graph(convention)
    degrees = {"row": "g.in_degrees()", "column": "g.out_degrees()", "none": "g.in_degrees()"}
    lines = {
        "transpose": "g.update_all(…)  # from source to destination",
        "self-loops": "# GraphConv adds no loops itself" if graph == "g" else f"g = {graph}",
        "degree": degrees.get(convention.normalisation, "g.in_degrees(), g.out_degrees()"),
        "normalise": f'GraphConv(…, norm="{DGL_NORMS[convention.normalisation]}")',
    }
    if convention.weight_norm != "none":
        prefix = "weight-" * (len(convention.scalings) > 1)
        call = f"{edge_weight_norm(convention)}(g, edge_weight)"
        lines |= {f"{prefix}degree": call, f"{prefix}normalise": call}
    return lines


def edge_weight_norm(convention: Convention) -> str:
    eps = f", eps={convention.eps}" * bool(convention.eps)
    return f'EdgeWeightNorm("{DGL_NORMS[convention.weight_norm]}"{eps})'


def _pygcn(convention: Convention) -> dict[str, str]:
    lines = {"symmetrise": "adj.maximum(adj.T)"}
    if convention.self_loops and convention.loop_weight == 1:
        lines["self-loops"] = "adj + sp.eye(n)"
    if convention.normalisation == "row":
        lines |= {"degree": "adj.sum(1)", "normalise": "adj = normalize(adj)"}
    return lines
