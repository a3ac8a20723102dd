"""The contract of every kind of layer, and what real PyG has computed for each."""

import runpy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from varieties import NAMES, VARIETIES, model_with

import gcn_viewer as gv
from gcn_viewer.cli import main
from gcn_viewer.core.arrays import dense
from gcn_viewer.core.edits.classes import set_graphs
from gcn_viewer.core.edits.layers import add_layer, change_convention, set_kind, set_parameter
from gcn_viewer.core.layers import kinds
from gcn_viewer.core.model.table import Table
from gcn_viewer.core.training.backward import epoch_of, trained_parameters
from gcn_viewer.core.training.outcome import with_settings
from gcn_viewer.formats.checkpoints.state import layer_from
from gcn_viewer.formats.scripts.libraries import loading_advice
from gcn_viewer.formats.writing.catalogue import FORMATS
from gcn_viewer.formats.writing.export import export_file, export_folder
from library_cases import REFERENCE, cases_in, edges_of
from strategies import contents

BY_CLASS = {kind.pyg_class: kind for kind in kinds().values()}
CASES = [case for case in cases_in(REFERENCE, "families") if case["layers"][0]["type"] in BY_CLASS]


@pytest.fixture(params=VARIETIES, ids=NAMES)
def model(request):
    return model_with(*request.param)


def close(found, expected):
    np.testing.assert_allclose(dense(found), expected, rtol=1e-10, atol=1e-12)


def test_gradients_match_finite_differences(model):
    trace = epoch_of(model := with_settings(model, dropout=0.25))
    for name, layer, key in trained_parameters(model):

        def loss(cell, shift, layer=layer, key=key):
            values = layer.parameters[key].values.copy()
            values[cell] += shift
            moved = set_parameter(model, model.layers.index(layer), key, Table(values))
            return epoch_of(moved)["loss"].item()

        for cell in [*np.ndindex(trace[name].shape)][::3]:
            slope = (loss(cell, 1e-6) - loss(cell, -1e-6)) / 2e-6
            assert trace[f"grad_{name}"][cell] == pytest.approx(slope, abs=1e-7), (name, cell)


def test_renumbering_permutes_the_output_and_leaves_a_readout_alone(model):
    order = np.array([4, 2, 6, 0, 5, 3, 1])
    place, edges = np.argsort(order), model.edges
    renumbered = replace(
        set_graphs(model, np.arange(7), model.nodes.graphs[order]),
        edges=replace(edges, sources=place[edges.sources], targets=place[edges.targets]),
        features=Table(model.features.values[order]),
    )
    before = gv.forward(model).output
    close(gv.forward(renumbered).output, before if len(before) == 3 else before[order])


def test_saving_changes_nothing(model, tmp_path):
    gv.save(trained := gv.train(model, epochs=3, dropout=0.5).project, tmp_path / "model.gcnv")
    loaded = gv.load(tmp_path / "model.gcnv")
    assert contents(loaded) == contents(trained)
    assert contents(gv.train(loaded).project) == contents(gv.train(trained).project)


def test_training_lowers_the_loss(model):
    curves = gv.train(model, epochs=30).project.training.curves
    assert curves[-1, 0] < 0.9 * curves[0, 0]


def test_the_numpy_script_and_the_csv_files_give_the_output(model, tmp_path):
    gv.save(model, source := tmp_path / "model.gcnv")
    for kind in ("numpy", "csv"):
        main(["export", str(source), "--format", kind, "--no-labels", "--out", str(tmp_path)])
    (script,) = tmp_path.glob("*.py")
    close(runpy.run_path(str(script))["output"], expected := gv.forward(model).output)
    close(np.loadtxt(tmp_path / "output.csv", delimiter=","), expected)


def test_every_matrix_of_an_epoch_exports_with_labels_and_gives_way_to_the_next(model, tmp_path):
    export_file(trace := epoch_of(model), tmp_path / "all.xlsx", FORMATS["xlsx"])
    export_folder(trace, tmp_path)
    assert len(pd.read_csv(tmp_path / "output.csv", index_col=0)) == len(trace.output)
    written = export_folder(gv.forward(gv.load("example:six-node")), tmp_path)
    assert {*tmp_path.glob("*.csv")} == {*written}


def test_our_checkpoint_of_linear_layers_is_read_as_such(tmp_path, capsys):
    gv.save(model := set_kind(model_with("linear", {}), 0, "linear"), source := tmp_path / "a.gcnv")
    main(["export", str(source), "--out", str(weights := tmp_path / "a.safetensors")])
    assert "lin1 = Linear(3, 4, bias=True)" in capsys.readouterr().err
    loaded = gv.load(source, weights=weights, activation=["tanh", "tanh", "none"])
    close(gv.forward(loaded).output, gv.forward(model).output)


def test_a_checkpoint_comes_with_the_settings_that_pyg_needs():
    project = gv.Project.from_arrays([[0, 1], [0, 0]], [[1], [2]], [[[1]]])
    assert 'flow="target_to_source", bias=False' in str(loading_advice(gv.forward(project)))
    by_row = change_convention(project, normalisation="row")
    assert "No setting of GCNConv" in str(loading_advice(gv.forward(by_row)))


def test_graphml_keeps_splits_and_graph_numbers(tmp_path):
    export_file(
        gv.forward(model := model_with("gcn", {})), tmp_path / "g.graphml", FORMATS["graphml"]
    )
    assert contents(gv.load(tmp_path / "g.graphml"))[0][2:] == contents(model)[0][2:]


def project_of(case):
    layers = []
    for number, given in enumerate(case["layers"], start=1):
        kind = BY_CLASS[given["type"]]
        options = {name: value for name, value in given["args"].items() if name in kind.options}
        entries = {key: np.array(values) for key, values in given["params"].items()}
        layer = layer_from(kind, entries, number, "conv", **options)
        layers.append(replace(layer, activation=given["activation"]))
    size = case["num_nodes"]
    project = gv.Project.from_arrays(np.zeros((size, size)), case["X"], [])
    project = replace(project, edges=edges_of(case), layers=tuple(layers))
    return set_graphs(project, np.arange(size), np.array(case["batch"]))


def test_every_case_of_the_three_kinds_is_checked():
    assert len(CASES) == 20


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_layers_attention_and_readouts_agree_with_pyg(case):
    trace = gv.forward(project := project_of(case))
    for number, layer in enumerate(case["layers"], start=1):
        close(trace[f"Z{number}"], layer["pre_activation"])
        close(trace[f"H{number}"], layer["output"])
        if attention := layer.get("attention"):
            heads, (sources, targets) = (
                np.transpose(attention["alpha"]),
                np.array(attention["edges"]).T,
            )
            for head, shares in enumerate(heads, start=1):
                np.add.at(expected := np.zeros(trace["A"].shape), (targets, sources), shares)
                close(
                    trace[f"alpha_{head}_{number}" if len(heads) > 1 else f"alpha{number}"],
                    expected,
                )
    for name, aggr in (("mean", "mean"), ("add", "sum"), ("max", "max")):
        pooled = set_kind(add_layer(project), len(project.layers), "readout", aggr=aggr)
        close(gv.forward(pooled)[f"Z{len(pooled.layers)}"], case["pool"][f"global_{name}_pool"])


def test_only_linear_layers_follow_a_readout():
    trace = gv.forward(set_kind(model_with("readout", {}), 2, "gcn"))
    assert "only Linear layers can follow" in str(trace.stop.message)
