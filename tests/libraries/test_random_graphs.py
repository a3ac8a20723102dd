"""New cases from the generator of the reference, through the engine, the adapters and scripts."""

import os
import subprocess
import sys
from importlib.util import find_spec

import pytest
import torch
from torch import nn

import gcn_viewer as gv
from gcn_viewer.core.edits.layers import set_convention
from gcn_viewer.core.model.convention import PRESETS
from gcn_viewer.formats.scripts.libraries import DglScript, PygScript
from library_cases import REFERENCE, assert_agrees, cases_in, is_refused, project_of

if find_spec("dgl"):
    import dgl
    from dgl.nn import GraphConv as Conv

    LIBRARY, SCRIPT = "dgl", DglScript
else:
    from torch_geometric.nn import GCNConv as Conv

    LIBRARY, SCRIPT = "pyg", PygScript

ACTIVATIONS = {
    "none": nn.Identity,
    "relu": nn.ReLU,
    "tanh": nn.Tanh,
    "sigmoid": nn.Sigmoid,
    "leaky_relu": nn.LeakyReLU,
    "elu": nn.ELU,
    "softmax": lambda: nn.Softmax(dim=1),
}


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    folder, seed = tmp_path_factory.mktemp("cases"), os.environ.get("LIBRARY_SEED", "2")
    command = [REFERENCE / "gen_gcn.py", seed, folder, "--library", LIBRARY, "--extra", "350"]
    subprocess.run([sys.executable, *command], check=True, capture_output=True)
    found = cases_in(folder)
    assert len(found) == 350 + {"pyg": 40, "dgl": 43}[LIBRARY]
    return found


@pytest.fixture(autouse=True)
def settings_that_scripts_change():
    yield
    torch.set_default_dtype(torch.float32)
    torch.set_grad_enabled(True)


def adapted(case):
    modules = []
    for layer in case["layers"]:
        conv = Conv(**layer["args"]).double()
        conv.load_state_dict({key: double(value) for key, value in layer["params"].items()})
        modules += conv, ACTIVATIONS[layer["activation"]]()
    listed, x = double(case["edges"]).reshape(-1, 3), double(case["X"])
    index, weights = listed[:, :2].T.long(), listed[:, 2] if case["use_edge_weight"] else None
    if LIBRARY == "pyg":
        return gv.from_pyg(nn.Sequential(*modules), x, index, weights)
    graph = dgl.graph(tuple(index), num_nodes=len(x))
    graph.edata["w"] = listed[:, 2].clone()
    for step in case["preprocess"]:
        if step["op"] == "EdgeWeightNorm":
            graph.edata["w"] = dgl.nn.EdgeWeightNorm(**step["args"])(graph, graph.edata["w"])
        else:
            graph = getattr(dgl, step["op"])(graph, **step["args"])
    return gv.from_dgl(
        nn.Sequential(*modules), graph, x, None if weights is None else graph.edata["w"]
    )


def double(values):
    return torch.tensor(values, dtype=torch.float64)


def test_the_engine(cases):
    for case in cases:
        assert_agrees(project_of(case), case)


def test_the_adapters(cases):
    for case in cases:
        if "error" not in case:
            assert_agrees(adapted(case), case)
        elif "0-in-degree" in case["error"]["message"]:
            with pytest.raises(gv.TraceStopped, match="no incoming edge"):
                adapted(case)


def test_the_scripts(cases):
    direct = precomputed = 0
    cases = [*cases, *cases_in(REFERENCE)]  # With those of the other library.
    for number, case in enumerate(case for case in cases if not is_refused(case)):
        own = project_of(case)
        for project in (own, set_convention(own, [*PRESETS.values()][number % 4])):
            if not (trace := gv.forward(project)).stop:
                text = SCRIPT(trace).text()
                exec(text, {})
                precomputed += "No setting of this layer" in text
                direct += "No setting of this layer" not in text
    assert min(direct, precomputed) > 100
