"""For each line of input, times 200 epochs of PyG, without and with validation."""

import sys
import timeit
import warnings
from functools import partial

import numpy as np
import torch
import torch.nn.functional as F
from scipy import sparse
from torch_geometric.nn import GCNConv

warnings.simplefilter("ignore")
torch.set_default_dtype(torch.float64)
folder = sys.argv[1]
given = {name: torch.from_numpy(each) for name, each in np.load(f"{folder}/given.npz").items()}
dense = torch.from_numpy(sparse.load_npz(f"{folder}/X.npz").toarray())
edge_index, y = given["edge_index"], given["classes"]
trained, validated = (torch.where(given["splits"] == split)[0] for split in (1, 2))


def train(X: torch.Tensor, dropout: float, validates: bool) -> torch.Tensor:
    first, second = (GCNConv(*given[W].shape, bias=False, cached=True) for W in ("W1", "W2"))
    first.lin.weight.data, second.lin.weight.data = given["W1"].T.clone(), given["W2"].T.clone()
    groups = [{"params": first.parameters(), "weight_decay": 5e-4}, {"params": second.parameters()}]
    optimiser = torch.optim.Adam(groups, lr=0.01)

    def forward(rate: float) -> torch.Tensor:
        x = X.clone()
        F.dropout(x.values(), rate, inplace=True)
        return second(F.dropout(first(x, edge_index).relu(), rate), edge_index)

    for _ in range(200):
        optimiser.zero_grad()
        F.cross_entropy(forward(dropout)[trained], y[trained]).backward()
        optimiser.step()
        if validates:
            with torch.no_grad():
                F.cross_entropy(forward(0)[validated], y[validated]).item()
    return forward(0).detach()


forms = dense.to_sparse_csr(), dense.to_sparse_coo()
np.save(f"{folder}/output.npy", train(forms[0], 0, False).numpy())
for _ in sys.stdin:
    for validates in (False, True):
        runs = (timeit.timeit(partial(train, X, 0.5, validates), number=1) for X in forms)
        print(1000 * min(runs), end=" ")
    print(flush=True)
