import networkx as nx
import numpy as np
import pytest

import gcn_viewer as gv
from seen import classes, features, graph
from worked_examples import THREE_NODE_PATH, assert_published

X = [[1, 2.5], [3, 4], [5, 6]]


@pytest.fixture
def load(file):
    def load(table=None, edges="a,b\nb,c\n", weights=(), **more):
        tables = [file(text, f"W{number}.csv") for number, text in enumerate(weights, start=1)]
        path = file(edges, "graph.edges")
        return gv.load(path, features=table and file(table, "x.csv"), weights=tables, **more)

    return load


@pytest.mark.parametrize(
    "table",
    [
        "1,2.5\n3,4\n5,6\n",
        "1;2,5\n3;4\n5;6\n",
        "Features\n\nage height\n1 2.5\n3 4\n5 6\n",
        "0,1\n1,2.5\n3,4\n5,6\n",
        ",0,1\n0,1,2.5\n1,3,4\n2,5,6\n",
        '"","V1","V2"\n"1",1,2.5\n"2",3,4\n"3",5,6\n',
        '"V1" "V2"\n"c" 5 6\n"a" 1 2.5\n"b" 3 4\n',
        "country,2019,2020\nc,5,6\na,1,2.5\nb,3,4\n",
        "age,height,user\n5,6,c\n1,2.5,a\n3,4,b\n",
        "id,age,block\nc,5,6\na,1,2.5\nb,3,4\n",
        "   0    1\n0  1  2.5\n1  3  4.0\n2  5  6.0\n",
        "c,5,6\na,1,2.5\nb,3,4\n",
        "age,ID,height\n5,c,6\n1,a,2.5\n3,b,4\n",
        ",name,age,height\n0,c,5,6\n1,a,1,2.5\n2,b,3,4\n",
        "Id,Label,timeset,age,height,class\nc,C,,5,6,1\na,A,,1,2.5,0\nb,B,,3,4,0\n",
    ],
)
def test_ways_to_write_the_same_features(load, table):
    project = load(table)
    assert (features(project), graph(project)[0]) == (X, list("abc"))


def test_one_feature_with_decimal_commas(load):
    table = "age\n0,5\n1,5\n2,5\n"
    assert features(load(table, weights=["1,2,3"])) == [[0.5], [1.5], [2.5]]
    assert features(load("age\n0,5\n1\n2,5\n")) == [[0.5], [1], [2.5]]
    assert features(load("0,5\n1\n2,5\n", decimal="comma")) == [[0.5], [1], [2.5]]
    with pytest.raises(gv.InputError, match=r"may part two columns.*decimal='comma'"):
        load(table)


def test_an_accent_matches_however_it_is_composed(load):
    assert features(load("b,1\nRene\u0301,2\n", edges="Ren\u00e9,b\n")) == [[2], [1]]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("id,f\n2,1\n1,2\n3,3\n", (["1", "2", "3"], [[2], [1], [3]])),
        ("id,f\n30,1\n10,2\n40,3\n", (["30", "10", "40"], [[1], [2], [3]])),
    ],
)
def test_a_node_table_names_the_nodes_of_a_bare_matrix(file, table, expected):
    project = gv.load(
        file("0,1,0\n1,0,1\n0,1,0\n"), features=file(table, "x.csv"), read_as="matrix"
    )
    assert (graph(project)[0], features(project)) == expected


def test_rows_go_to_the_labels_that_are_shown_not_to_a_formats_own_ids(file, tmp_path):
    nx.write_gml(nx.Graph([(2, 0), (0, 1)]), tmp_path / "g.gml")
    project = gv.load(tmp_path / "g.gml", features=file("id,a\n0,0\n1,10\n2,20\n", "x.csv"))
    assert (graph(project)[0], features(project)) == (["2", "0", "1"], [[20], [0], [10]])


def test_a_list_in_gml_is_several_features(tmp_path):
    nx.set_node_attributes(pair := nx.path_graph(2), {0: [1, 2], 1: [3, 4]}, "feat")
    nx.write_gml(pair, tmp_path / "g.gml")
    assert features(gv.load(tmp_path / "g.gml")) == [[1, 2], [3, 4]]


def test_weights_that_begin_by_counting(load):
    table = "1,2\n3,4\n5,6\n"
    with pytest.raises(gv.InputError, match="may number the columns"):
        load(table, weights=["0,1\n2,3\n4,5\n"])
    for weights, expected in (
        ("0,1\n2,3\n4,5\n", [[0, 2, 4], [1, 3, 5]]),
        ("0,1\n2,3.0\n", [[2], [3]]),
    ):
        assert (
            load(table, weights=[weights], transpose=True).layers[0].weights.values.tolist()
            == expected
        )


def test_names_and_classes_are_kept(load):
    project = load("id,Label,age,group\n2,Bo,20,red\n1,Al,10,blue\n", edges="1 2\n")
    assert (graph(project)[0], project.feature_labels, classes(project)) == (
        ["Al", "Bo"],
        ("age",),
        ["blue", "red"],
    )


def test_a_node_table_of_words_gives_one_hot_features(load):
    assert features(load("Id,Label,role\na,a,poet\nb,b,editor\nc,c,poet\n")) == [
        [0, 1],
        [1, 0],
        [0, 1],
    ]


def test_arrays_as_features_and_weights(file, tmp_path):
    np.save(tmp_path / "x.npy", THREE_NODE_PATH["X"])
    np.savez(tmp_path / "w.npz", W2=THREE_NODE_PATH["W2"], W1=THREE_NODE_PATH["W1"])
    project = gv.load(file("0 1\n1 2\n"), features=tmp_path / "x.npy", weights=tmp_path / "w.npz")
    assert_published(gv.forward(project).output, THREE_NODE_PATH["H2"])


def test_missing_and_unknown_nodes_are_named(load):
    with pytest.raises(gv.InputError, match="no row for c, and no edge has see"):
        load("a,1\nb,2\nsee,3\n")
    assert features(load("a,1\nb,2\n", missing="zeros")) == [[1], [2], [0]]
    assert graph(load("a,1\nb,2\n", missing="drop"))[1] == [[0, 1], [1, 0]]
    with pytest.warns(gv.Note, match="No edge has d"):
        assert graph(load("d,4\na,1\nb,2\nc,3\n"))[0] == list("abcd")


def test_rows_for_numbers_that_no_edge_uses_are_isolated_nodes(load):
    assert graph(load("5\n6\n7\n8\n", edges="1 2\n2 4\n"))[0] == list("1234")


def test_a_first_column_of_numbers_may_be_labels_or_data(load):
    table, edges = "2,5\n1,6\n3,7\n", "1 2\n2 3\n"
    with pytest.raises(gv.InputError, match="row_labels=True or row_labels=False"):
        load(table, edges)
    assert (
        features(load(table, edges, ["1,1,1"]))
        == features(load(table, edges, row_labels=True))
        == [[6], [5], [7]]
    )
    assert features(load(table, edges, ["1,1,1\n1,1,1"])) == [[2, 5], [1, 6], [3, 7]]


def test_scaling_leaves_rows_that_sum_to_zero(load):
    assert features(load("1,3,0\n0,0,0\n0.1,0.2,-0.3\n", scale_features=True)) == [
        [0.25, 0.75, 0],
        [0, 0, 0],
        [0.1, 0.2, -0.3],
    ]


def test_weights_that_fit_only_transposed_are_offered_so(load):
    arguments = {"table": "1,2\n3,4\n5,6\n", "weights": ["1,2\n3,4\n5,6\n", "1\n2\n3\n"]}
    with pytest.raises(gv.InputError, match=r"W1 is 3 × 2.*fits transposed.*transpose=True"):
        load(**arguments)
    layers = load(**arguments, transpose=True).layers
    assert [layer.weights.values.tolist() for layer in layers] == [
        [[1, 3, 5], [2, 4, 6]],
        [[1], [2], [3]],
    ]


def test_labelled_weights_meet_their_features(load):
    project = load("age,size\n1,2\n3,4\n5,6\n", weights=[",h0\nsize,10\nage,20\n"])
    assert project.layers[0].weights.values.tolist() == [[20], [10]]


def test_made_up_features_fit_the_weights(load):
    assert np.shape(features(load(weights=["1\n2\n3\n4\n"]))) == (3, 4)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"table": "1,2\n3,4\n"}, "x.csv: It has 2 rows of features, and the graph has 3 nodes"),
        ({"table": "1,2\n3,inf\n5,6\n"}, "x.csv, line 2: “inf” is not a finite"),
        ({"table": "1,2\n3\n5,6\n"}, "x.csv, line 2: A value is missing"),
        (
            {"table": "1,2\n3,4\n5,6\n", "weights": [",0.1,0.3\n0.4,0.6,0.2"]},
            "line 1: A value is missing",
        ),
        ({"table": "id,p,q\na,1,NA\nb,2,NA\nc,3,4\n"}, "line 2: “NA” is not a finite"),
        ({"table": "user_id,p\n2,3\n0,1\n7,2\n", "edges": "0 1\n1 2\n"}, "no edge has 7"),
        ({"table": "a,1\nb,2\na,3\n"}, "x.csv, line 3: There is a node “a” already"),
        (
            {"table": "1\n2\n3\n", "weights": ["1,2\n3,4\n"]},
            "W1.csv: W1 is 2 × 2, but layer 1 has 1 input",
        ),
        ({"table": "1\n2\n3\n", "weights": ["1"] * 65}, "limit of 64"),
    ],
)
def test_inputs_that_do_not_fit(load, arguments, message):
    with pytest.raises(gv.InputError, match=message):
        load(**arguments)


@pytest.mark.parametrize(
    "table",
    [
        "id,f,class,split,graph\na,1,x,train,0\nb,2,y,Val,0\nc,3,-1,,1\n",
        "id,f,class,split,graph\na,1,x,ｔｒａｉｎ,0.0\nb,2,y,valid.,0.0\nc,3,−1,NA,1.0\n",
        "id,f,class,train_mask,val_mask,batch\na,1,x,True,0,0\nb,2,y,False,1.0,0\nc,3,,,0,1\n",
    ],
)
def test_splits_and_graph_numbers_are_read_and_are_no_features(load, table):
    nodes = (project := load(table)).nodes
    assert project.feature_names == ("f",)
    assert [each.tolist() for each in (nodes.classes, nodes.splits, nodes.graphs)] == [
        [0, 1, -1],
        [1, 2, 0],
        [0, 0, 1],
    ]


def test_a_misspelt_split_is_named(load):
    with pytest.raises(gv.InputError, match="“tset” in the column split"):
        load("id,f,split\na,1,train\nb,2,tset\nc,3,test\n")
