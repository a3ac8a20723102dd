"""Every kind of layer goes out to real PyG and comes back."""

import pytest
import torch
import torch.nn.functional as F
import torch_geometric.nn as pyg
from numpy.testing import assert_allclose
from safetensors.torch import load_file
from torch import nn
from varieties import EDGES, GRAPHS, NAMES, VARIETIES, model_with

import gcn_viewer as gv
from gcn_viewer.cli import main
from gcn_viewer.formats.scripts.libraries import PygScript

INDEX, BATCH = torch.tensor(EDGES).T, torch.tensor(GRAPHS)
X = torch.linspace(-2, 2, 21).reshape(7, 3).sin()


class Mixed(nn.Module):
    def __init__(self, pool):
        super().__init__()
        torch.manual_seed(0)
        self.conv1 = pyg.GATConv(3, 2, heads=2, negative_slope=0.1, dropout=0.5)
        self.conv2 = pyg.SAGEConv(4, 3, aggr="max", normalize=True)
        self.conv3 = pyg.GINConv(nn.Sequential(nn.Linear(3, 5), nn.Tanh(), nn.Linear(5, 3)), 0.3)
        self.conv4 = pyg.GINConv(pyg.MLP([3, 4, 3], norm=None), train_eps=True)
        self.lin, self.pool = nn.Linear(3, 2), pool

    def forward(self, x, edge_index, batch):
        for conv in (self.conv1, self.conv2, self.conv3, self.conv4):
            x = F.elu(conv(x, edge_index))
        return self.lin(self.pool(x, batch))


@pytest.mark.parametrize("pool", [pyg.global_add_pool, pyg.global_mean_pool, pyg.global_max_pool])
def test_a_model_that_mixes_all_kinds(pool):
    project = gv.from_pyg(model := Mixed(pool), X, INDEX, batch=BATCH)
    assert [each.kind_name for each in project.layers] == [
        *("gat", "sage", "gin", "gin", "readout", "linear")
    ]
    assert_allclose(gv.forward(project).output, model.eval()(X, INDEX, BATCH).detach(), atol=1e-5)


@pytest.mark.parametrize("variety", VARIETIES, ids=NAMES)
def test_the_script_gives_the_same_output(variety):
    trace = gv.forward(model_with(*variety))
    exec(PygScript(trace).text(), names := {})
    assert_allclose(names["output"].detach(), trace.output, atol=1e-10)


@pytest.mark.parametrize(
    ("variety", "middle"),
    [
        (("gcn", {}), pyg.GCNConv(4, 4)),
        (("sage", {}), pyg.SAGEConv(4, 4)),
        (("gat", {"heads": 2}), pyg.GATConv(4, 2, heads=2)),
        (("gin", {}), pyg.GINConv(nn.Sequential(nn.Linear(4, 4), nn.ReLU(), nn.Linear(4, 4)))),
    ],
)
def test_pyg_loads_trained_weights_and_so_do_we(variety, middle, tmp_path):
    project = gv.train(model_with(*variety), epochs=5).project
    gv.save(project, source := tmp_path / "trained.gcnv")
    main(["export", str(source), "--format", "checkpoint", "--out", str(tmp_path)])
    (checkpoint,) = tmp_path.glob("*.safetensors")
    modules = {"conv1": pyg.GCNConv(3, 4), "conv2": middle, "lin3": nn.Linear(4, 2)}
    model = nn.ModuleDict(modules).double()
    model.load_state_dict(load_file(checkpoint))
    first = model.conv1(torch.tensor(project.features.values), INDEX).tanh()
    expected = model.lin3(model.conv2(first, INDEX).tanh()).detach()
    assert_allclose(gv.forward(project).output, expected, atol=1e-10)
    again = gv.load(source, weights=checkpoint, activation=["tanh", "tanh", "none"])
    assert_allclose(gv.forward(again).output, expected, atol=1e-10)
