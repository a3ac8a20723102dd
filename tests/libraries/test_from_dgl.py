import dgl
import numpy as np
import pytest
import torch
from torch import nn

import gcn_viewer as gv

EDGES = [0, 1, 1, 2, 3, 0], [1, 0, 2, 3, 0, 0]
X = torch.linspace(-2, 2, 12).reshape(4, 3)


class DglNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.ModuleList(
            [dgl.nn.GraphConv(3, 4, activation=nn.ELU()), dgl.nn.GraphConv(4, 2, "right")]
        )

    def forward(self, g, features):
        g = dgl.add_self_loop(g)
        return self.layers[1](g, self.layers[0](g, features)).sigmoid()


def test_a_dgl_model_that_adds_its_own_loops():
    model, graph = DglNet(), dgl.graph(EDGES)
    with pytest.warns(gv.Note, match="changes the graph"):
        project = gv.from_dgl(model, graph, X)
    assert [layer.activation for layer in project.layers] == ["elu", "sigmoid"]
    np.testing.assert_allclose(gv.forward(project).output, model(graph, X).detach(), atol=1e-5)


def test_a_dgl_graph_brings_its_classes_and_masks():
    graph = dgl.add_self_loop(dgl.graph(EDGES))
    graph.ndata.update(label=torch.tensor([1, 0, 0, 1]), val_mask=torch.arange(4) < 1)
    nodes = gv.from_dgl(dgl.nn.GraphConv(3, 2), graph, X).nodes
    assert (nodes.classes.tolist(), nodes.splits.tolist()) == ([1, 0, 0, 1], [2, 0, 0, 0])
