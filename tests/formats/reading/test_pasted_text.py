import pytest

import gcn_viewer as gv
from gcn_viewer.core.model.table import Table
from gcn_viewer.formats.reading.pasting import pasted_cells
from seen import features, graph
from worked_examples import THREE_NODE_PATH, assert_published


def values(text):
    return Table.from_entries(pasted_cells(text, as_edges=False)).values.tolist()


@pytest.mark.parametrize(
    "text",
    [
        "X = np.array([\n    [1, 0, -0.5],  # node [0], first\n    [2, 1 / 4, 3],  # it's "
        "last\n], dtype=np.float32)",
        "import numpy as np\n>>> np.array([[1., 0., -.5],\n       [2., np.sqrt(1 / 16), 3e0]])",
        "[[ 1.    0.   -0.5 ]\n [ 2.    0.25\n   3.  ]]",
        "Out[3]: array([[ 1.  ,  0.  , -0.5 ],\n       [ 2.  ,  0.25,  3.  ]], dtype=float32)",
        "Parameter containing:\ntensor([[ 1.0000,  0.0000, -0.5000],\n        [ 2.0000,  "
        "0.2500,  3.0000]], requires_grad=True)",
        "tensor([[1, 0, -0.5],\n [2, 0.25, 3]], device='cuda:0',\n grad_fn=<AddBackward0>)",
        "torch.tensor([[1, 2], [0, 0.25], [-0.5, 3]], dtype=torch.float).t().contiguous()",
        "W = [1 0 -0.5; 2 1//4 3]",
        "W = Float32[1 0 -0.5f0\n     2 0.25 3]  # Julia",
        "W = [1, 0, -0.5; % first\n 2, 0.25, 3];",
        "[1 2; 0 0.25; -0.5 3]'",
        "julia> W\n2×3 SparseMatrixCSC{Float64, Int64} with 5 stored entries:\n 1.0   ⋅    "
        "-0.5\n 2.0  0.25   3.0",
        "ans =\n\n    1.0000         0   -0.5000\n    2.0000    0.2500    3.0000\n",
        "$$ W = \\begin{pmatrix} 1 & 0 & -\\frac{1}{2} \\\\ 2 & \\frac{1}{\\sqrt{16}} & 3 "
        "\\end{pmatrix} $$",
        "\\[\\begin{bmatrix}\n\\phantom{-}1 & 0 & -\\tfrac12 \\\\[2pt] % first\n\\sqrt4 & "
        "0.25 & \\frac{3\\sqrt{4}}{2} \\\\\n\\end{bmatrix}\\]",
        "1,0,-0.5\n2,0.25,3",
        "W = [1 0 ...\n -0.5; 2 0.25 3];",
        ">>> np.array([[1, 0, -0.5],\n...           [2, 0.25, 3]])",
        "Feature matrix X:\n[[1 0 -0.5]\n [2 0.25 3]]",
        "X = np.array([[np.int64(1), 0, np.float64(-0.5)], [2, 0.25, 3]])\nX",
        "     [,1] [,2]\n[1,]    1 0.00\n[2,]    2 0.25\n     [,3]\n[1,] -0.5\n[2,]  3.0\n",
        "1\t\t-0,5\r\n2\t0,25\t3\r\n".replace("\t\t", "\t0\t"),
        "1\t\t-0.5\r\n2\t1/4\t3\r\n",
    ],
)
def test_the_same_matrix_from_anywhere(text):
    assert values(text) == [[1, 0, -0.5], [2, 0.25, 3]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tensor([[1, 2,  ..., 9],\n [3, 4,  ..., 9]])", "shortened"),
        ("[[1 2]\n ...\n [3 4]]", "line 2: The values are shortened"),
        ("40×2 Matrix{Int64}:\n 1  2\n ⋮\n 3  4", "shortened"),
        ("\\begin{pmatrix} 1 & \\cdots & 2 \\end{pmatrix}", "shortened"),
        ("np.array([[1, 2], [3, 4]]) / 2", "would have to be run"),
        ("2 * np.array([[1, 2], [3, 4]])", "would have to be run"),
        ("np.diag([1, 2])", "would have to be run"),
        ("[[1, __import__('os')], [3, 4]]", "not a"),
        ("\\frac{1}{2}\\begin{pmatrix} 1 & 2 \\end{pmatrix}", "nothing is evaluated"),
        ("\\begin{pmatrix} 1\\frac{1}{2} & 2 \\end{pmatrix}", "not a number"),
        ("   1.0e+03 *\n\n  1.0 2.0 3.0 4.0\n  3.0 4.0 5.0 6.0", "MATLAB has scaled"),
        ("\\begin{pmatrix} 1\\frac12 & 2 \\end{pmatrix}", "not a number"),
        ("\\begin{pmatrix} 1 & 2 \\end{pmatrix} \\times 10^{-3}", "nothing is evaluated"),
        ("A = [0 1; 1 0]\nW = \\begin{pmatrix} 5 & 1 \\end{pmatrix}", "are mixed"),
        ("np.array([[7//2, 1]])", "would have to be run"),
        ("W = [[1, 2]]\nW = [[3, 4]]", "line 2: W is given a second time"),
        ("[[1, 2],\n [3]]", "line 2: This row has 1 values"),
        ("[[1, 2], [3, 4]", "never closed"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_reason(text, message):
    with pytest.raises(gv.InputError, match=message):
        values(text)


@pytest.mark.parametrize(
    "text",
    [
        "[(0, 1), (1, 2)]",
        "edges = [[0, 1], [1, 2]]",
        "edge_index = torch.tensor([[0, 1, 1, 2],\n [1, 0, 2, 1]], dtype=torch.long)",
        "[(0, 1, {'weight': 1}), (1, 2, {})]",
        "A = [0 1 0; 1 0 1; 0 1 0]",
        "\\begin{bmatrix}0&1&0\\\\1&0&1\\\\0&1&0\\end{bmatrix}",
    ],
)
def test_graphs_as_code(file, text):
    assert graph(gv.load(file(text, "graph.txt"))) == (list("012"), THREE_NODE_PATH["A"], False)


def test_a_tilde_makes_another_matrix(file):
    text = r"A = \begin{pmatrix}0&1\\1&0\end{pmatrix}, "
    text += r"\tilde{A} = \begin{pmatrix}1&1\\1&1\end{pmatrix}"
    assert graph(gv.load(file(text)))[1] == [[0, 1], [1, 0]]


def test_named_nodes_in_a_list_of_pairs(file):
    assert graph(gv.load(file("[('C#', 'a, b'), ('a, b', \"x\")]")))[0] == ["C#", "a, b", "x"]


def test_a_whole_example_in_one_text(file):
    text = "\n".join(
        f"{name} = np.array({THREE_NODE_PATH[name]})" for name in ("A", "X", "W1", "W2")
    )
    project = gv.load(file(text, "example.py"))
    assert features(project) == THREE_NODE_PATH["X"]
    assert_published(gv.forward(project).output, THREE_NODE_PATH["H2"])
