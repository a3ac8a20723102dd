"""Cases that real PyG and DGL have computed, as projects, and the check that we agree with them."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

import gcn_viewer as gv
from gcn_viewer.core.arrays import dense
from gcn_viewer.core.model.graph import Edges

REFERENCE = Path(__file__).parent / "reference"
_SIZES = "in_channels", "out_channels", "in_feats", "out_feats", "bias", "weight"


def cases_in(folder, name="gcn"):
    return [*map(json.loads, (folder / f"{name}.jsonl").read_text(encoding="utf-8").splitlines())]


def convention_of(case):
    options = {key: value for key, value in case["layers"][0]["args"].items() if key not in _SIZES}
    if case["library"] != "dgl":
        return gv.Convention.pyg(**options)
    calls = {step["op"]: step["args"] for step in case["preprocess"]}
    scaling = calls.get("EdgeWeightNorm", {})
    return gv.Convention.dgl(
        **options,
        remove_self_loop="remove_self_loop" in calls,
        add_self_loop="add_self_loop" in calls,
        fill_data=calls.get("add_self_loop", {}).get("fill_data", 1),
        edge_weight_norm=scaling.get("norm", "none"),
        eps=scaling.get("eps", 0),
    )


def project_of(case):
    weights, biases = [], []
    for layer in case["layers"]:
        # A layer that the library refused to make has no parameters.
        given = layer.get("params", {})
        weights.append(
            np.transpose(given["lin.weight"]) if "lin.weight" in given else given.get("weight")
        )
        biases.append(given.get("bias"))
    size, activations = case["num_nodes"], [layer["activation"] for layer in case["layers"]]
    project = gv.Project.from_arrays(
        np.zeros((size, size)), case["X"], weights, activations, convention_of(case), biases
    )
    return replace(project, edges=edges_of(case))


def edges_of(case):
    listed = np.array(case["edges"]).reshape(-1, 3)
    weights = listed[:, 2] if case["use_edge_weight"] else None
    return Edges.listed(listed[:, :2], weights, directed=True)


def is_refused(case):
    return "error" in case or any(None in row for row in case["propagation"])


def assert_agrees(project, case):
    trace = gv.forward(project)
    if is_refused(case):
        assert trace.stop and "output" not in trace
        return
    expected = {"A_norm": case["propagation"]}
    for number, layer in enumerate(case["layers"], start=1):
        expected |= {f"Z{number}": layer["pre_activation"], f"H{number}": layer["output"]}
    for name, values in expected.items():
        np.testing.assert_allclose(dense(trace[name]), values, 1e-10, 1e-12, err_msg=name)
