"""These tests need real PyG and DGL: ./run test --libraries"""

import os
import warnings
from importlib.util import find_spec

os.environ["DGLBACKEND"] = "pytorch"

if all(map(find_spec, ("torch_geometric", "dgl"))):
    with warnings.catch_warnings(action="ignore"):  # Of their own deprecations.
        import dgl.nn  # noqa: F401
        import torch_geometric.nn  # noqa: F401
else:
    collect_ignore_glob = ["test_*.py"]
