"""These tests need real PyG or DGL: ./run test --libraries"""

import os
import warnings
from importlib import import_module
from importlib.util import find_spec

os.environ["DGLBACKEND"] = "pytorch"

collect_ignore_glob = [] if find_spec("torch") else ["test_*.py"]
for library, package in {"pyg": "torch_geometric", "dgl": "dgl"}.items():
    if find_spec(package):
        with warnings.catch_warnings(action="ignore"):  # Of its own deprecations.
            import_module(f"{package}.nn")
    else:
        collect_ignore_glob.append(f"test_*{library}*.py")
