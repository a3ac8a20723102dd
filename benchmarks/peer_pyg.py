"""Times PyG on a saved graph. Runs in the environment of the peers, and prints milliseconds."""

import sys
import timeit
import warnings

import numpy as np
import torch
from scipy import sparse
from torch_geometric.nn import GCNConv

warnings.simplefilter("ignore")
torch.set_default_dtype(torch.float64)
folder = sys.argv[1]
given, X = np.load(f"{folder}/given.npz"), sparse.load_npz(f"{folder}/X.npz")
edge_index = torch.from_numpy(given["edge_index"])
first, second = layers = [GCNConv(*given[name].shape, bias=False) for name in ("W1", "W2")]
for layer, name in zip(layers, ("W1", "W2"), strict=True):
    layer.lin.weight.data = torch.from_numpy(given[name].T.copy())


@torch.no_grad()
def forward(x: torch.Tensor) -> torch.Tensor:
    return second(first(x, edge_index).relu(), edge_index)


dense = torch.from_numpy(X.toarray())
forms = [dense, dense.to_sparse_csr()] if X.nnz < dense.numel() / 2 else [dense]
np.save(f"{folder}/output.npy", forward(dense).numpy())
repeats = 5 if X.shape[0] > 50_000 else 30
print(
    1000 * min(min(timeit.repeat(lambda x=x: forward(x), repeat=repeats, number=1)) for x in forms)
)
