import copy
import re
from pathlib import Path

import numpy as np
import pytest
import torch
import torch.nn.functional as F
import torch_geometric.nn as pyg
from safetensors.torch import save_file
from torch import nn
from torch_geometric.data import Data

import gcn_viewer as gv
from gcn_viewer.core.arrays import dense

INDEX = torch.tensor([[0, 1, 1, 2, 3, 0], [1, 0, 2, 3, 0, 0]])
WEIGHTS = torch.tensor([1.0, 2, 0.5, 3, 1, 2])
X = torch.linspace(-2, 2, 12).reshape(4, 3)


class Net(nn.Module):
    def __init__(self, between=F.relu, end=lambda x: x, **options):
        super().__init__()
        torch.manual_seed(0)
        self.conv1, self.conv2 = pyg.GCNConv(3, 3, **options), pyg.GCNConv(3, 2, **options)
        self.between, self.end = between, end

    def forward(self, x, edge_index, edge_weight=None):
        x = self.between(self.conv1(x, edge_index, edge_weight))
        x = F.dropout(x, training=self.training)
        return self.end(self.conv2(x, edge_index, edge_weight))


class TakesData(Net):
    def forward(self, data):
        return F.log_softmax(super().forward(data.x, data.edge_index), dim=1)


class Residual(Net):
    def forward(self, x, edge_index):
        return self.conv2(x + self.conv1(x, edge_index), edge_index)


class Doubling(pyg.GCNConv):
    def message(self, x_j, edge_weight):
        return 2 * super().message(x_j, edge_weight)


def assert_same(project, expected):
    np.testing.assert_allclose(dense(gv.forward(project).output), expected.detach(), atol=1e-5)


def activations(project):
    return [layer.activation for layer in project.layers]


@pytest.mark.parametrize(
    ("between", "name"),
    [
        (F.relu, "relu"),
        (torch.relu_, "relu"),
        (lambda x: x.relu(), "relu"),
        (nn.ReLU(inplace=True), "relu"),
        (nn.Sequential(nn.Dropout(), nn.LeakyReLU()), "leaky_relu"),
        (F.elu, "elu"),
        (torch.tanh, "tanh"),
        (lambda x: x.contiguous().view(x.size(0), -1).softmax(-1), "softmax"),
    ],
)
def test_activations_as_modules_functions_and_methods(between, name):
    model = Net(between)
    project = gv.from_pyg(model, X, INDEX, WEIGHTS)
    assert activations(project) == [name, "none"]
    assert_same(project, model.eval()(X, INDEX, WEIGHTS))


def test_a_layer_a_sequential_and_a_forward_that_takes_data():
    layer = pyg.GCNConv(3, 2, improved=True)
    assert_same(gv.from_pyg(layer, X, INDEX, WEIGHTS), layer(X, INDEX, WEIGHTS))
    chain = pyg.Sequential("x, edge_index", [(layer, "x, edge_index -> x"), nn.Tanh()])
    assert_same(gv.from_pyg(chain, X, INDEX), chain(X, INDEX))
    assert activations(gv.from_pyg(TakesData(), X, INDEX)) == ["relu", "log_softmax"]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_sparse_adjacency():
    layer, adjacency = pyg.GCNConv(3, 2), torch.sparse_coo_tensor(INDEX, WEIGHTS).coalesce()
    assert_same(gv.from_pyg(layer, X, adjacency), layer(X, adjacency))


def test_a_model_that_ignores_the_graph():
    assert_same(gv.from_pyg(model := pyg.MLP([3, 8, 2], norm=None), X, INDEX), model(X))


def test_the_model_is_left_as_it_was():
    model, x = Net(torch.relu_, cached=True), X.clone()
    model.conv2.eval()
    attributes = [dict(vars(module)) for module in model.modules()]
    state, chance = copy.deepcopy(model.state_dict()), torch.get_rng_state()
    gv.from_pyg(model, x, INDEX)
    assert [vars(module) for module in model.modules()] == attributes
    assert all(map(torch.equal, state.values(), model.state_dict().values()))
    assert torch.equal(x, X) and torch.equal(chance, torch.get_rng_state())


@pytest.mark.parametrize(
    ("model", "name"),
    [
        (Net(nn.BatchNorm1d(3)), "BatchNorm1d"),
        (Net(F.gelu), "gelu"),
        (Net(nn.LeakyReLU(0.2)), "leaky_relu with the setting 0.2"),
        (Net(lambda x: F.softmax(x, dim=0)), "softmax with the setting 0"),
        (Net(lambda x: F.dropout(x)), "dropout that stays on"),
        (Net(lambda x: x.relu().tanh()), "tanh on top of relu"),
        (Net(aggr="mean"), "aggr='mean'"),
        (Residual(), "add"),
        (pyg.SGConv(3, 2), "SGConv"),
        (pyg.GATConv((3, 3), 2), "plain GATConv"),
        (pyg.GINConv(nn.Linear(3, 2), aggr="mean"), "aggr='mean'"),
        (pyg.GINConv(pyg.MLP([3, 3, 2], act="gelu", norm=None)), "GELU"),
        (pyg.GINConv(pyg.MLP([3, 3, 2])), "BatchNorm"),
        (pyg.GINConv(nn.Sequential(nn.Linear(3, 2), nn.LeakyReLU(0.1))), "slope=0.1"),
        (pyg.GATv2Conv(3, 2), "GATv2Conv"),
        (pyg.SAGEConv(3, 2, aggr="min"), "aggr"),
        (pyg.SAGEConv(3, 2, project=True), "plain SAGEConv"),
        (pyg.GATConv(3, 2, residual=True), "plain GATConv"),
        (pyg.GINConv(nn.Sequential(nn.Linear(3, 3), nn.BatchNorm1d(3))), "BatchNorm1d"),
        (pyg.GCNConv(-1, 2), "lazy"),
    ],
)
def test_what_cannot_be_represented_is_refused_by_name(model, name):
    with pytest.raises(gv.InputError, match=name):
        gv.from_pyg(model, X, INDEX)


def test_a_mismatch_names_the_first_layer_and_the_largest_error():
    model = Net()
    model.conv2 = Doubling(3, 2)
    error = model.eval()(X, INDEX).abs().max().item() / 2
    with pytest.raises(gv.Mismatch, match=rf"Layer 2, conv2.*largest error is {error:.3g}"):
        gv.from_pyg(model, X, INDEX)


def test_of_several_results_the_longest_chain_is_taken():
    class Both(Net):
        def forward(self, x, edge_index):
            hidden = self.conv1(x, edge_index).relu()
            return {"hidden": hidden, "logits": self.conv2(hidden, edge_index)}

    model = Both()
    with pytest.warns(gv.Note, match="ends in number 2"):
        assert activations(gv.from_pyg(model, X, INDEX)) == ["relu", "none"]


def test_a_change_through_a_view_is_a_mismatch():
    def clear_a_column(x):
        x[:, 0].zero_()
        return x

    with pytest.raises(gv.Mismatch, match="Layer 2"):
        gv.from_pyg(Net(end=clear_a_column), X, INDEX)


def test_a_stale_cache_is_a_mismatch():
    model = Net(cached=True)
    model(X, INDEX[:, :2])
    with pytest.raises(gv.Mismatch, match="Layer 1"):
        gv.from_pyg(model, X, INDEX)


@pytest.mark.parametrize("kind", [torch.float64, torch.float32, torch.float16, torch.bfloat16])
def test_checkpoints_that_torch_wrote(kind, tmp_path):
    model = Net().to(kind)
    training = {
        "epoch": 3,
        "best": np.ones(2),
        "loss": torch.tensor(0.3),
        "gcn": model.state_dict(),
    }
    torch.save(training, tmp_path / "a.pt")
    torch.save(dict(model.named_parameters()), tmp_path / "b.pt")
    save_file(model.state_dict(), tmp_path / "c.safetensors")
    for name in ("a.pt", "b.pt", "c.safetensors"):
        layers = gv.load("example:six-node", weights=tmp_path / name).layers
        assert layers[1].weights.values.tolist() == model.conv2.lin.weight.T.double().tolist()


def test_a_whole_pickled_model_is_refused(tmp_path):
    torch.save(pyg.GCNConv(3, 2), tmp_path / "whole.pt")
    with pytest.raises(gv.InputError, match=r"would run .*GCNConv.*state_dict"):
        gv.load("example:six-node", weights=tmp_path / "whole.pt")


@pytest.mark.parametrize("model", [Net(), TakesData()])
def test_a_data_brings_its_classes_and_masks(model):
    mask = torch.tensor([True, False, False, True])
    data = Data(X, INDEX, y=torch.tensor([1, 0, -1, 1]), train_mask=mask, test_mask=~mask)
    nodes = gv.from_pyg(model, data).nodes
    assert (nodes.classes.tolist(), nodes.splits.tolist()) == ([1, 0, -1, 1], [1, 3, 3, 1])
    data.y = torch.tensor([0.5, 1, 2, 3])
    with pytest.warns(gv.Note, match="left out"):
        assert not gv.from_pyg(model, data).nodes.class_names


def test_the_notebook_of_the_manual(start, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/libraries.md").read_text(encoding="utf-8")
    opening, reading = re.findall(r"```python\n(.*?)```", page, re.S)
    monkeypatch.setattr(gv, "show", start)  # Which would wait for the window to close.
    path = torch.tensor([[0, 1, 1, 2, 2, 3], [1, 0, 2, 1, 3, 2]])
    exec(opening, names := {"gv": gv, "model": Net(), "data": Data(X, path)})
    user = names["window"]
    user.click(user.canvas, user.edge(1, 2))
    user.press("Del")
    exec(reading, names := names | {"window": user.window})
    assert names["changed"].loc[1].tolist() == pytest.approx([0.5, 0.5, 0, 0])


class ReadsAttributes(Net):
    def forward(self, data):
        return super().forward(data.x, data.edge_index, data.edge_attr * data.scale)


class TakesAttributes(Net):
    def forward(self, x, edge_index, batch, edge_attr=None):
        return super().forward(x, edge_index, edge_attr)


class TakesNoWeights(Net):
    def forward(self, x, edge_index):
        return super().forward(x, edge_index)


def test_a_model_gets_the_weights_of_a_data_as_it_would_from_its_user():
    data = Data(X, INDEX, edge_attr=WEIGHTS, scale=1.0)
    weighted = Net().eval()(X, INDEX, WEIGHTS)
    assert_same(gv.from_pyg(ReadsAttributes(), data), weighted)
    assert_same(gv.from_pyg(TakesAttributes(), data), weighted)
    assert_same(gv.from_pyg(Net(), Data(X, INDEX, edge_weight=WEIGHTS)), weighted)
    assert_same(gv.from_pyg(Net(), bare := Data(X, INDEX), edge_weight=WEIGHTS), weighted)
    assert data.x is X and bare.edge_weight is None


@pytest.mark.parametrize("field", ["edge_attr", "edge_weight"])
def test_weights_that_the_model_does_not_take_get_a_note(field):
    model = TakesNoWeights().eval()
    with pytest.warns(gv.Note, match="did not reach"):
        assert_same(gv.from_pyg(model, Data(X, INDEX, **{field: WEIGHTS})), model(X, INDEX))
    with pytest.raises(gv.InputError, match="takes none"):
        gv.from_pyg(model, Data(X, INDEX), edge_weight=WEIGHTS)


def test_targets_are_no_classes_and_classes_outlast_bad_masks():
    model, every = Net(), torch.ones(4, dtype=torch.bool)
    with pytest.warns(gv.Note, match="regression"):
        nodes = gv.from_pyg(model, Data(X, INDEX, y=torch.tensor([10.0, 300, 20, 5]))).nodes
    assert not nodes.class_names
    data = Data(X, INDEX, y=np.array([1, 0, 0, 1]), train_mask=every, test_mask=every)
    with pytest.warns(gv.Note, match="splits are left out"):
        assert gv.from_pyg(model, data).nodes.classes.tolist() == [1, 0, 0, 1]


class AbbreviatesWeights(Net):
    def forward(self, x, edge_index, ew=None):
        return super().forward(x, edge_index, ew)


class PassesOn(Net):
    def forward(self, x, edge_index, **rest):
        return super().forward(x, edge_index, **rest)


class NeedsWeights(Net):
    def forward(self, x, edge_index, edge_weight):
        return super().forward(x, edge_index, edge_weight)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (AbbreviatesWeights, {"edge_weight": WEIGHTS}),
        (PassesOn, {"edge_weight": WEIGHTS}),
        (NeedsWeights, {"edge_attr": WEIGHTS}),
        (NeedsWeights, {"edge_attr": WEIGHTS[:, None]}),
        (TakesAttributes, {"edge_attr": WEIGHTS, "edge_weight": 2 * WEIGHTS}),
    ],
)
def test_weights_reach_any_forward_that_has_a_place_for_them(kind, fields, recwarn):
    assert_same(gv.from_pyg(kind(), Data(X, INDEX, **fields)), Net().eval()(X, INDEX, WEIGHTS))
    assert not [each for each in recwarn if each.category is gv.Note]


@pytest.mark.parametrize("attribute", [np.ones(6), [*"abcdef"], WEIGHTS[:4], WEIGHTS * torch.nan])
def test_an_attribute_that_is_no_weight_is_passed_over(attribute):
    model = Net().eval()
    assert_same(gv.from_pyg(model, Data(X, INDEX, edge_attr=attribute)), model(X, INDEX))
