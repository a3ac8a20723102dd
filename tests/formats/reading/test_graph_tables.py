import pytest

import gcn_viewer as gv
from seen import features, graph

A = [[0, 0.5, 0, 0], [0.5, 0, 2, 0], [0, 2, 0, 1.5], [0, 0, 1.5, 0]]
EDGES = "source,target,weight\na,b,0.5\nb,c,2\nc,d,1.5\n"
MATRIX = ",a,b,c,d\na,0,0.5,0,0\nb,0.5,0,2,0\nc,0,2,0,1.5\nd,0,0,1.5,0\n"
SPELLINGS = {
    "clean": lambda text: text,
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces": lambda text: text.replace(",", "  "),
    "space after commas": lambda text: text.replace(",", ", "),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": lambda text: text.replace(",", " ").replace(".", ","),
    "quoted decimal commas": lambda text: text.replace("0.5", '"0,5"').replace("1.5", '"1,5"'),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte order mark": lambda text: "\ufeff" + text,
    "comments": lambda text: (
        "# made by hand, twice\n% more\n" + text.replace("\nb", "\n# a remark\nb")
    ),
    "title": lambda text: "My little graph\n\n" + text,
    "title with details": lambda text: "Friends, 2020,,\nExported:,yesterday\n" + text,
    "empty rows": lambda text: text.replace("\nb", "\n\n,,\nb") + "\n ,,\n",
    "trailing separators": lambda text: text.replace("\n", ",\n"),
    "code fence": lambda text: f"```csv\n{text}```\n",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("text", [EDGES, MATRIX], ids=["edges", "matrix"])
def test_files_as_people_save_them(file, text, spelling):
    assert graph(gv.load(file(SPELLINGS[spelling](text)))) == (list("abcd"), A, False)


@pytest.mark.parametrize(
    "text",
    [
        "a,b,0.5\nb,c,2\nc,d,1.5\n",
        "FROM,To,Value\na,b,0.5\nb,c,2\nc,d,1.5\n",
        "Weight,Target,Source\n0.5,b,a\n2,c,b\n1.5,d,c\n",
        "one,other,weight\na,b,0.5\nb,c,2\nc,d,1.5\n",
        "source,target,year,weight,note\na,b,2020,0.5,x\nb,c,2021,2,\nc,d,2022,1.5,y z\n",
        '"","from","to","weight"\n"1","a","b",0.5\n"2","b","c",2\n"3","c","d",1.5\n',
        '"V1" "V2" "V3"\n"1" "a" "b" 0.5\n"2" "b" "c" 2\n"3" "c" "d" 1.5\n',
        "a b {'weight': 0.5}\nb c {'color': 'red', 'weight': 2}\nc d {'weight': 1.5}\n",
        "a b 0.5 # first\nb c 2\nc d 3/2\n",
        "a,b,0.5\nb,a,0.50000001\nb,c,2\nc,d,1.5\nd,c,1.5\n",
        "a,b,c,d\n0,0.5,0,0\n0.5,0,2,0\n0,2,0,1.5\n0,0,1.5,0\n",
        MATRIX.replace("\n", ",fine\n"),
        ",u,v,weight\n0,a,b,0.5\n2,b,c,2\n5,c,d,1.5\n",
        ",0,1,2\n0,a,b,0.5\n1,b,c,2\n2,c,d,1.5\n",
        "0,1,2\na,b,0.5\nb,c,2\nc,d,1.5\n",
        '"from" "to" "weight"\n"1" "a" "b" 0.5\n"3" "b" "c" 2\n"4" "c" "d" 1.5\n',
        "edge_id,node1,node2,weight\n7,a,b,0.5\n8,b,c,2\n9,c,d,1.5\n",
        "start,end,source,target,w\n1,2,a,b,0.5\n1,2,b,c,2\n1,2,c,d,1.5\n",
        "source,target,weight,tags\na,b,0.5,x;y\nb,c,2,y;z\nc,d,1.5,z;x\n",
        "a b {'value': 0.5}\nb c {'value': 2}\nc d {'value': 1.5}\n",
        "a -- b 0.5\nb -- c 2\nc -- d 1.5\n",
        "('a', 'b', 0.5)\n('b', 'c', 2)\n('c', 'd', 1.5)\n",
        "| from | to | weight |\n|---|---|--:|\n| a | b | 0.5 |\n| b | c | 2 |\n| c | d | 1.5 |\n",
        '[{"from":"a","to":"b","w":0.5},{"from":"b","to":"c","w":2},{"from":"c","to":"d","w":1.5}]',
        ",d,a,b,c\na,0,0,0.5,0\nb,0,0.5,0,2\nc,1.5,0,2,0\nd,0,0,0,1.5\n",
    ],
)
def test_other_ways_to_write_the_same_graph(file, text):
    assert graph(gv.load(file(text))) == (list("abcd"), A, False)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["東京", "大阪", "京都"], "cp932"),
        (["北京", "上海", "广州"], "gbk"),
        (["東京", "Zoë", "c"], "utf-16"),
        (["René", "Zoë", "José"], "cp1252"),
        (["東京", "b", "c"], "utf-8-sig"),
        (["Duë Mônî-Roçvâtö", "René", "c"], "utf-8"),
        (["Ðåþé×Çñ", "−", "Дома"], "utf-8"),
    ],
)
def test_encodings(file, names, encoding):
    path = file("{0},{1}\n{1},{2}\n".format(*names), encoding=encoding)
    assert graph(gv.load(path))[0] == names


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("source,target\nb,a\n", ["b", "a"]),
        ("person_a,person_b\nx,y\ny,z\n", ["x", "y", "z"]),
        ("left,right\n1,2\n2,3\n3,1\n", ["1", "2", "3"]),
        ("C#,Java\nF# , C#\n", ["C#", "Java", "F#"]),
        ("C# Java\nJava C++\n", ["C#", "Java", "C++"]),
        ("#py,#ml\n#ml,#gnn\n", ["#py", "#ml", "#gnn"]),
        ("#1,2\n2,3\n3,4\n4,2\n", ["2", "3", "4"]),
        ("NA,null\nnull,None\nNone,nan\n", ["NA", "null", "None", "nan"]),
        ("007,7\n7,8\n8,007\n", ["007", "7", "8"]),
        ("10,2\n2,30\n30,10\n", ["2", "10", "30"]),
        ("1.0,2.0\n2.0,3.0\n3.0,1.0\n", ["1", "2", "3"]),
        ("1,x\n2,x\n3,y\n", ["1", "x", "2", "3", "y"]),
        ("New York,Los Angeles\nSan Jose,New York\n", ["New York", "Los Angeles", "San Jose"]),
        ('"Doe, J",b\nb,"say ""hi"""\n', ["Doe, J", "b", 'say "hi"']),
        ("source,target\na,b\nalone,\n", ["a", "b", "alone"]),
        ("source,target\n#1,#2\n#2,#3\n#3,#1\n", ["#1", "#2", "#3"]),
        (",source,target\n0,a,b\n2,b,c\n5,c,d\n", ["a", "b", "c", "d"]),
        (",0,1\n0,5,6\n1,6,7\n2,7,8\n", ["5", "6", "7", "8"]),
        ("0 1 {}\n1 2 {}\n2 3 {}\n", ["0", "1", "2", "3"]),
        ("10,20,30,40\n0,1,0,0\n1,0,1,0\n0,1,0,1\n0,0,1,0\n", ["10", "20", "30", "40"]),
        ("node,start,mid,end\nstart,0,1,0\nmid,0,0,1\nend,0,0,0\n", ["start", "mid", "end"]),
        ("9\n0 1\n1 2\n2 0\n", ["0", "1", "2", "9"]),
    ],
)
def test_labels_and_their_order(file, text, labels):
    assert graph(gv.load(file(text)))[0] == labels


def test_an_extra_column_is_no_weight(file):
    assert graph(gv.load(file("source,target,year\na,b,2020\n")))[1] == [[0, 1], [1, 0]]
    assert graph(gv.load(file("source,target,year\na,b,2020\n"), weight_column="year"))[1][0] == [
        0,
        2020,
    ]


@pytest.mark.parametrize(
    ("text", "A", "directed"),
    [
        ("a,b,1\nb,a,2\n", [[0, 1], [2, 0]], True),
        ("a,b\nb,a\n", [[0, 1], [1, 0]], False),
        ("a,b\na,b\n", [[0, 2], [2, 0]], False),
        ("# Directed graph\na b\n", [[0, 1], [0, 0]], True),
        ("# directed, not undirected\na b\n", [[0, 1], [0, 0]], True),
        ("# undirected: false\na b\n", [[0, 1], [0, 0]], True),
        ("# non-directed graph\na b\n", [[0, 1], [1, 0]], False),
        ('# "directed": false\na b\n', [[0, 1], [1, 0]], False),
        ("# Directed by Varda\na b\n", [[0, 1], [1, 0]], False),
        ("a -> b\n", [[0, 1], [0, 0]], True),
        ("# directed\n,a,b\na,0,1\nb,1,0\n", [[0, 1], [1, 0]], True),
        ("# undirected\n,a,b\na,0,1\nb,0,0\n", [[0, 1], [1, 0]], False),
        ("Source,Target,Type\na,b,\nb,b,Directed\n", [[0, 1], [0, 1]], True),
        ("% asym unweighted\n1 2 99\n", [[0, 1], [0, 0]], True),
        ("Source,Target,Type\na,b,Directed\n", [[0, 1], [0, 0]], True),
        ("Source,Target,Type\na,b,Undirected\nb,b,Directed\n", [[0, 1], [1, 1]], True),
        (",a,b\na,0,1\nb,0,0\n", [[0, 1], [0, 0]], True),
        ("0,1,1,0\n1,0,0,0\n", [[1, 1], [2, 0]], True),
    ],
)
def test_direction(file, text, A, directed):
    assert graph(gv.load(file(text)))[1:] == (A, directed)


@pytest.mark.parametrize(("merge", "weight"), [("sum", 4), ("mean", 2), ("max", 3)])
def test_unequal_directions_need_a_choice(file, merge, weight):
    path = file("# undirected\na,b,1\nb,a,3\n")
    with pytest.raises(gv.InputError, match=r"a – b has unequal.*merge='sum'"):
        gv.load(path)
    assert graph(gv.load(path, merge=merge))[1] == [[0, weight], [weight, 0]]


def test_two_readings_are_settled_by_the_other_inputs_or_asked(file):
    path = file("0,1,2\n1,2,3\n2,3,4\n")
    with pytest.raises(gv.InputError, match="read_as='edges' or read_as='matrix'"):
        gv.load(path)
    assert graph(gv.load(path, features=file("5\n6\n7\n", "x.csv")))[1] == [
        [0, 1, 2],
        [1, 2, 3],
        [2, 3, 4],
    ]
    as_edges = gv.load(path, features=file("5\n6\n7\n8\n", "x.csv"))
    assert (graph(as_edges)[1][1], features(as_edges)) == ([2, 0, 3, 0], [[5], [6], [7], [8]])


def test_a_doubtful_first_row_is_asked_about(file):
    path = file("gene,disease\na,b\nb,c\nc,a\n")
    with pytest.raises(gv.InputError, match="header=True or header=False"):
        gv.load(path)
    assert graph(gv.load(path, header=True))[0] == list("abc")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("# only a remark\n", "no values"),
        ("source,target\n", "line 1: It has a header and no edges"),
        (EDGES.replace("2", "nan"), "line 3: “nan” is not a finite number"),
        (EDGES.replace("2", "1e999"), "line 3: “1e999” is not a finite"),
        (EDGES.replace("2", "two"), "line 3: “two” is not a finite"),
        (EDGES.replace("2", "1_0"), "line 3: “1_0” is not a finite"),
        (EDGES.replace("2", ""), "line 3: A value is missing"),
        ("a,b,NA\nb,c,2\nc,d,3\nd,a,4\n", "line 1: “NA” is not a finite"),
        ("source,target,value\na,b,NA\nb,c,NA\nc,d,3\n", "line 2: “NA” is not a finite"),
        (EDGES + "Total,,4\n", "line 5: An edge needs a node at each end"),
        (EDGES.replace("b,c", '"b,c'), "line 3: A quotation mark"),
        ("a;b;1,200\nb;c;3\n", "decimals or thousands"),
        (MATRIX.replace("d,0,0", "d,0,x"), "line 5: “x”"),
        (MATRIX.replace("\nd,", "\ne,"), "name different nodes: e and d"),
        (MATRIX + "Total,0.5,2.5,3.5,1.5\n", "name different nodes: Total"),
        (",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\nd,0,0,1\n", "name different nodes: d"),
        (",a,b,c,d\n", "1 × 4 is neither"),
        ("#N/A,1,0,0\n1,0,1,0\n0,1,0,1\n0,0,1,0\n", "line 1: “#N/A” is not a finite"),
        ("1 2 3 4\n2 1\n3 1 4\n4 1 3\n", "Adjacency lists are not read"),
        ("0,1,0,1,1\n1,0,1,0,0\n0,1,0,0,1\n1,0,0,0,0\n", "4 × 5 is neither"),
        ("0.5,0.25\n0.1,0.7\n0.3,0.2\n", "3 × 2 is neither"),
        ("*Vertices 2\n*Edges\n1 2\n", "Pajek"),
        (b"\x80\x04pickle", "none is run"),
        (b"a\x00,\x00b\x00", "not text"),
    ],
)
def test_bad_input_names_the_file_the_line_and_the_cause(file, text, message):
    with pytest.raises(gv.InputError, match=rf"graph\.csv.*{message}"):
        gv.load(file(text))


def test_a_row_that_may_be_a_comment_is_reported(file):
    path = file("source,target\n#ai,ml\nml,data\ndata,py\n")
    with pytest.warns(gv.Note, match="Line 2, “#ai,ml”, has the shape of a row"):
        assert graph(gv.load(path))[0] == ["ml", "data", "py"]
    assert graph(gv.load(path, marked_rows="data"))[0] == ["#ai", "ml", "data", "py"]


def test_the_ends_can_be_chosen(file):
    path = file("year,who,whom\n2020,a,b\n2021,b,c\n")
    assert graph(gv.load(path, source_column="who", target_column="whom"))[0] == list("abc")


def test_too_many_rows_are_refused_before_they_are_read(file):
    with pytest.raises(gv.InputError, match="10,000,001 rows are more than the limit"):
        gv.load(file("1 2\n" * 10_000_001))


def test_what_is_made_up_is_said(file):
    with pytest.warns(
        gv.Note, match=r"(?s)undirected.*No features were given.*No weights were given"
    ):
        assert gv.forward(gv.load(file(EDGES))).output.any()
