import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file

import gcn_viewer as gv

CORA = Path(__file__).parents[3] / "shared" / "data" / "cora"
needs_cora = pytest.mark.skipif(not CORA.exists(), reason="The public data is not here")
W1, W2 = np.arange(12.0).reshape(3, 4), np.arange(8.0).reshape(4, 2)


@pytest.fixture
def load(tmp_path):
    def load(tensors, suffix=".npz", **more):
        path = tmp_path / f"model{suffix}"
        tensors = {name: np.ascontiguousarray(values) for name, values in tensors.items()}
        np.savez(path, **tensors) if suffix == ".npz" else save_file(tensors, path)
        return gv.load("example:six-node", weights=path, **more)

    return load


def settings(project):
    return [
        (each.weights.values.tolist(), each.activation, each.convention.library)
        for each in project.layers
    ]


def test_pyg_keys_select_the_layout_and_the_convention(load):
    tensors = {"b.bias": np.ones(4), "b.lin.weight": W1.T, "a.lin.weight": W2.T}
    with pytest.warns(
        gv.Note, match="defaults of PyG, ReLU between the layers, none after the last"
    ):
        project = load(tensors)
    assert settings(project) == [(W1.tolist(), "relu", "pyg"), (W2.tolist(), "none", "pyg")]
    assert project.layers[0].bias.values.tolist() == [[1, 1, 1, 1]]
    assert settings(load(tensors, convention="paper", activation="tanh"))[1] == (
        W2.tolist(),
        "tanh",
        "paper",
    )


@pytest.mark.parametrize("head", ["head", "lin"])
@pytest.mark.parametrize("model", ["", "model."])
def test_a_linear_head_is_no_convolution(load, model, head):
    project = load({f"{model}conv.lin.weight": W1.T, f"{model}{head}.weight": W2.T})
    assert [layer.kind_name for layer in project.layers] == ["gcn", "linear"]
    assert project.layers[1].weights.values.tolist() == W2.tolist()


def test_keys_that_fit_two_libraries_are_asked_about(load):
    tensors = {"conv10.weight": W2, "conv2.weight": W1}
    with pytest.raises(gv.InputError, match="convention='dgl' or convention='pygcn'"):
        load(tensors, ".safetensors")
    assert settings(load(tensors, ".safetensors", convention="dgl")) == [
        (W1.tolist(), "relu", "dgl"),
        (W2.tolist(), "none", "dgl"),
    ]


def test_home_made_layers_keep_the_layout_of_linear(load):
    square = {"gc1.linear.weight": W1[:, :3]}
    assert settings(load(square, convention="paper"))[0][0] == W1[:, :3].T.tolist()
    assert settings(load(square, convention="paper", transpose=False))[0][0] == W1[:, :3].tolist()
    chained = load({"a.weight": W1.T, "b.weight": W2.T}, convention="paper")
    assert settings(chained)[1][0] == W2.tolist()


@pytest.mark.parametrize(
    ("tensors", "message"),
    [
        (
            {"a.lin.weight": W2.T, "b.lin.weight": W1.T},
            "b takes 3 features, but a before it gives 2",
        ),
        ({"a.lin.weight": W2.T}, "W1 is 4 × 2 but its input X is 6 × 3"),
        ({"a.lin_rel.weight": W1.T}, "PyG's GraphConv"),
        ({"a.lin.weight": W1.T, "a.lin.bias": np.ones(4)}, "SGConv"),
        ({"a.lin.weight": W1.T, "norm.running_mean": np.ones(4)}, "BatchNorm"),
        ({"a.lin.weight": W1.T, "b.kernel": W2}, "does not fit the keys of the other layers"),
        ({"a.lin.weight": np.full((4, 3), np.nan)}, "not a finite number"),
    ],
)
def test_what_does_not_fit_is_refused_by_name(load, tensors, message):
    with pytest.raises(gv.InputError, match=rf"model\.npz: .*{message}"):
        load(tensors)


def test_no_code_in_a_pt_file_is_run(tmp_path):
    class Touching:
        def __reduce__(self):
            return open, (str(tmp_path / "touched"), "w")

    with zipfile.ZipFile(tmp_path / "model.pt", "w") as archive:
        archive.writestr("model/data.pkl", pickle.dumps({"a.weight": Touching()}, protocol=2))
    with pytest.raises(gv.InputError, match=r"would run _?io\.open"):
        gv.load("example:six-node", weights=tmp_path / "model.pt")
    assert not (tmp_path / "touched").exists()


@needs_cora
@pytest.mark.parametrize("name", ["cora-gcn.pt", "cora-gcn.safetensors"])
def test_cora_gives_the_logits_of_pyg(name, tmp_path):
    arguments = [CORA / "cora-planetoid.npz", "--scale-features", "--weights", CORA / name]
    command = [sys.executable, "-m", "gcn_viewer", "export", *arguments, "--matrix", "output"]
    done = subprocess.run(
        [*command, "--no-labels", "--out", tmp_path], capture_output=True, text=True
    )
    assert "The accuracy is 8" in done.stderr
    found, expected = (
        np.loadtxt(path, delimiter=",")
        for path in (tmp_path / "output.csv", CORA / "cora-gcn-logits.csv")
    )
    np.testing.assert_allclose(found, expected, atol=1e-4, rtol=0)


@needs_cora
def test_another_numbering_of_the_classes_is_noticed():
    with pytest.warns(gv.Note, match=r"in another order, the accuracy would be 8\d"):
        gv.load(CORA / "cora.cites", weights=CORA / "cora-gcn.pt", scale_features=True)
