import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from varieties import NAMES, VARIETIES, model_with

import gcn_viewer as gv
from gcn_viewer.cli import main
from gcn_viewer.core.arrays import compact
from gcn_viewer.core.edits.classes import set_classes, set_splits
from gcn_viewer.core.edits.layers import add_layer, change_layer, set_kind, with_width
from gcn_viewer.core.edits.nodes import add_nodes
from gcn_viewer.core.graphs.generators import karate_club
from gcn_viewer.core.model.graph import TEST, TRAIN, VALIDATION
from gcn_viewer.core.model.lesson import Secret
from gcn_viewer.core.model.table import Table
from gcn_viewer.core.teaching.veil import veiled
from gcn_viewer.core.training import run
from gcn_viewer.core.training.backward import epoch_of, trained_parameters
from gcn_viewer.core.training.outcome import with_settings
from library_cases import REFERENCE, cases_in, project_of
from strategies import contents

CORA = Path(__file__).parents[3] / "shared" / "data" / "cora" / "cora-planetoid.npz"
each_case = pytest.mark.parametrize(
    "case", cases_in(REFERENCE, "training"), ids=lambda case: case["name"]
)


def close(found, expected):
    np.testing.assert_allclose(found, expected, rtol=1e-10, atol=1e-12)


def labelled(case):
    project, classes = project_of(case), np.array(case["labels"])
    names = tuple(map(str, range(project.layers[-1].outputs)))
    splits = TRAIN * np.array(case["train_mask"], dtype=np.int64)
    nodes = replace(project.nodes, classes=classes, class_names=names, splits=splits)
    return replace(project, nodes=nodes)


def assert_holds(trace, prefix, layers):
    for number, entries in enumerate(layers, start=1):
        close(trace[f"{prefix}W{number}"].T, entries["lin.weight"])
        if "bias" in entries:
            close(trace[f"{prefix}b{number}"][0], entries["bias"])


def weights(project):
    return [each.values.tolist() for layer in project.layers for each in layer.parameters.values()]


@each_case
def test_the_loss_and_its_gradients_agree_with_pyg(case):
    trace = epoch_of(labelled(case))
    close(trace["loss"].item(), case["loss"])
    assert_holds(trace, "grad_", [layer["grads"] for layer in case["layers"]])


@each_case
def test_twenty_steps_of_each_optimiser_agree_with_pyg(case):
    for expected in case["runs"]:
        trained = gv.train(
            labelled(case),
            epochs=20,
            optimiser=expected["optimizer"].lower(),
            learning_rate=expected["args"]["lr"],
            weight_decay=expected["args"].get("weight_decay", 0),
        ).project
        close(trained.training.curves[:, 0], [*expected["losses"], expected["final_loss"]])
        assert_holds(gv.forward(trained), "", expected["final_params"])


@pytest.mark.parametrize("dropout", [0, 0.5])
@pytest.mark.parametrize("variety", VARIETIES, ids=NAMES)
def test_a_run_makes_the_very_updates_that_the_steps_show(variety, dropout):
    """With sparse features and few scored nodes, so that the run leaves much out."""
    wide = with_width(model_with(*variety), 0, 70)
    wide = change_layer(
        replace(wide, features=Table(compact(wide.features.values))), 0, transform_first=True
    )
    few = set_splits(wide, np.arange(7), np.array([0, 0, 0, VALIDATION, TRAIN, 0, 0]))
    project = start = with_settings(few, dropout=dropout)
    for _ in range(3):
        shown, trained = epoch_of(project), gv.train(project, epochs=1)
        project = trained.project
        for name, *_ in trained_parameters(project):
            close(gv.forward(project)[name], shown[f"new_{name}"])
        close(project.training.curves[-1, 0], trained.measures["train_loss"])
    assert weights(gv.train(start, epochs=3).project) == weights(project)


def test_classes_of_validation_and_test_nodes_never_reach_the_weights():
    others = np.array([1, 2, 6])
    project = set_splits(model_with("gat", {}), others, np.array([VALIDATION, TEST, TEST]))
    relabelled = set_classes(project, others, ["b"] * 3)
    assert weights(gv.train(relabelled).project) == weights(gv.train(project).project)


def test_a_graph_whose_nodes_disagree_is_not_trained_on():
    project, one = model_with("readout", {}), np.array([2])
    for mixed in (set_classes(project, one, ["b"]), set_splits(project, one, TEST)):
        with pytest.raises(gv.TraceStopped, match="Node 2 differs"):
            gv.train(mixed)


def test_a_node_without_a_class_is_not_trained_on_even_if_marked():
    project, one = model_with("gcn", {}), np.array([1])
    unlabelled, unmarked = set_classes(project, one, ["-1"]), set_splits(project, one, TEST)
    assert epoch_of(unlabelled)["loss"] == epoch_of(unmarked)["loss"] != epoch_of(project)["loss"]


def test_dropout_acts_in_training_alone_and_follows_the_seed():
    plain = model_with("gcn", {})
    project = with_settings(plain, dropout=0.5)
    assert gv.forward(project).output.tolist() == gv.forward(plain).output.tolist()
    mask = epoch_of(project)["K1"]
    assert set(mask.flat) == {0, 2}
    assert (epoch_of(project)["K1"] == mask).all()
    assert (epoch_of(with_settings(project, seed=1))["K1"] != mask).any()
    assert (epoch_of(gv.train(project, epochs=1).project)["K1"] != mask).any()


def test_dropout_drops_its_share():
    wide = gv.Project.from_arrays(np.zeros((200, 200)), np.ones((200, 500)), [np.ones((500, 2))])
    mask = epoch_of(with_settings(wide, dropout=0.2))["K1"]
    assert ((mask == 0).mean(), mask.mean()) == pytest.approx((0.2, 1), abs=0.01)


def test_a_run_that_diverges_says_why_and_keeps_the_last_finite_weights():
    with pytest.warns(gv.Note, match="diverged in epoch .* lower learning rate"):
        trained = gv.train(
            model_with("gcn", {}), optimiser="sgd", learning_rate=1e30, weight_decay=1
        )
    assert trained.has_diverged and 0 < trained.project.training.epoch < 200
    assert np.isfinite(gv.forward(trained.project).output).all()


def test_early_stopping_returns_to_the_lowest_validation_loss():
    project = set_classes(model_with("linear", {}), np.array([6]), ["b"])
    training = gv.train(project, patience=5).project.training
    assert training.epoch == training.curves[:, 1].argmin() == len(training.curves) - 6 < 195


def test_earlier_epochs_are_thinned_out_within_the_memory_cap(monkeypatch):
    monkeypatch.setattr(run, "MEMORY_CAP", 20_000)
    (whole := run.Run(project := model_with("gcn", {}))).advance(200)
    assert sum(each.nbytes for state in whole.kept.values() for each in state.values()) <= 20_000
    earlier = whole.at(100)
    assert abs(earlier.training.epoch - 100) <= 16
    assert weights(earlier) == weights(gv.train(project, epochs=earlier.training.epoch).project)


def test_a_graph_with_made_up_weights_gets_the_set_up_of_the_paper():
    with pytest.warns(gv.Note) as notes:
        project = gv.train(karate_club(), epochs=0).project
    assert "Kipf and Welling" in str(notes[1].message)
    assert [(each.weights.shape[1], each.bias, each.activation) for each in project.layers] == [
        (16, None, "relu"),
        (2, None, "none"),
    ]
    settings = project.training.settings
    assert (settings.optimiser, settings.learning_rate, settings.dropout) == ("adam", 0.01, 0.5)
    assert settings.weight_decay == ((project.layers[0].id, "W", 5e-4),)


def test_a_graph_with_made_up_features_is_learnt_from_its_edges():
    grown = add_nodes(karate_club(), np.zeros((1, 2)))
    assert gv.train(grown).measures["test_accuracy"] > 0.8
    typed = replace(grown, features=grown.features.with_block(0, 0, Table(np.ones((1, 1)))))
    assert gv.train(typed, epochs=0).project.features.shape == (35, 2)


def test_the_set_up_keeps_what_the_user_has_chosen():
    club = with_settings(set_kind(karate_club(), 0, "gat", heads=2), optimiser="sgd", epochs=3)
    project = gv.train(club).project
    assert [(each.kind_name, each.outputs) for each in project.layers] == [("gat", 16), ("gat", 2)]
    assert (project.training.settings.optimiser, project.training.epoch) == ("sgd", 3)
    deep = gv.train(with_width(add_layer(add_layer(club)), 3, 6)).project
    assert (len(deep.layers), deep.layers[2].outputs, deep.layers[2].activation) == (3, 2, "none")


def test_numpy_numbers_are_settings_too(tmp_path):
    trained = gv.train(model_with("gcn", {}), seed=np.int64(3), epochs=1e1, dropout=np.float32(0.5))
    gv.save(trained.project, tmp_path / "a.gcnv")
    assert gv.load(tmp_path / "a.gcnv").training.epoch == 10


def test_classes_that_are_numbers_take_the_columns_in_order():
    nodes = set_classes(gv.load("example:six-node"), np.arange(3), ["10", "9", "0"]).nodes
    assert (nodes.class_names, nodes.classes[:4].tolist()) == (("0", "9", "10"), [2, 1, 0, -1])


def test_hiding_the_shares_hides_the_loss():
    assert veiled(epoch_of(model_with("gcn", {})), (Secret("P"),)).matrix("loss").has_hidden


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"dropout": 1}, "below 1"),
        ({"learning_rate": float("nan")}, "above 0"),
        ({"optimiser": "adamw"}, "not “adamw”"),
        ({"weight_decay": {"W9": 1}}, "no parameter W9"),
        ({"epochs": -1}, "cannot be negative"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(gv.InputError, match=message):
        gv.train(model_with("gcn", {}), **settings)


def test_a_graph_without_classes_is_refused():
    with pytest.raises(gv.InputError, match="needs nodes that have a class"):
        gv.train(gv.load("example:six-node"))


def test_the_command_does_what_the_function_does(tmp_path, capsys):
    gv.save(project := model_with("sage", {}), source := tmp_path / "start.gcnv")
    out = tmp_path / "trained.gcnv"
    assert (
        main(["train", str(source), "--out", str(out), "--seed=3", "--dropout=.5", "--json"]) == 0
    )
    expected = gv.train(project, seed=3, dropout=0.5)
    assert json.loads(capsys.readouterr().out) == expected.measures | {"diverged": False}
    assert contents(gv.load(out)) == contents(expected.project)


@pytest.mark.skipif(not CORA.exists(), reason="The public data is not here")
def test_cora_reaches_the_accuracy_of_the_paper():
    cora = gv.load(CORA)
    assert np.bincount(cora.nodes.splits)[[TRAIN, VALIDATION, TEST]].tolist() == [140, 500, 1000]
    accuracies = [gv.train(cora, seed=seed).measures["test_accuracy"] for seed in range(10)]
    assert np.mean(accuracies) == pytest.approx(0.815, abs=0.01)
