"""The arguments of each command."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

from gcn_viewer.core.maths.style import DECIMALS
from gcn_viewer.core.messages import LANGUAGES, tr
from gcn_viewer.core.model.convention import NORMALISATIONS, PRESETS
from gcn_viewer.core.model.layer import ACTIVATION_NAMES
from gcn_viewer.formats.examples import EXAMPLES
from gcn_viewer.formats.loading import answers_from
from gcn_viewer.formats.reading.delimited import SEPARATORS
from gcn_viewer.formats.reading.graph_table import KINDS as GRAPH_KINDS
from gcn_viewer.formats.reading.source import NO, YES, Source, Undecided
from gcn_viewer.formats.sources import EXAMPLE_PREFIX, Request, source_of
from gcn_viewer.formats.writing.kinds import KINDS

_FIRST_EXAMPLE = f"{EXAMPLE_PREFIX}six-node"


def window_parser() -> ArgumentParser:
    parser = _parser(
        "gcn-viewer",
        tr("Draw a graph and step through a graph convolutional network."),
        _FIRST_EXAMPLE,
    )
    parser.epilog = tr(
        "Without a window: gcn-viewer export | info | diagnose | render | train --help"
    )
    return parser


def info_parser() -> ArgumentParser:
    parser = _parser("gcn-viewer info", tr("Report what was read and every assumption made."))
    parser.add_argument("--json", action="store_true", help=tr("print one JSON object"))
    return parser


def export_parser() -> ArgumentParser:
    parser = _parser(
        "gcn-viewer export", tr("Write the matrices of every step, the graph, or a script.")
    )
    add = parser.add_argument
    add(
        "--out",
        type=Path,
        required=True,
        metavar="PATH",
        help=tr("a folder for CSV files, or a file"),
    )
    add("--format", choices=KINDS, help=tr("if the suffix of PATH does not say it"))
    add("--matrix", nargs="+", action="extend", metavar="NAME", help=tr("only these, as in A_norm"))
    add("--no-labels", action="store_true", help=tr("numbers alone, for numpy.loadtxt"))
    add("--force", action="store_true", help=tr("replace or remove files that are in the way"))
    return parser


def diagnose_parser() -> ArgumentParser:
    parser = _parser(
        "gcn-viewer diagnose", tr("Find the convention or slip that gives your numbers.")
    )
    add = parser.add_argument
    add(
        "--expected",
        type=Path,
        required=True,
        metavar="FILE",
        help=tr("a matrix, a row, a column or a cell"),
    )
    add(
        "--matrix",
        metavar="NAME",
        help=tr("what they are, as in A_norm; else the output or any that fits"),
    )
    add("--node", metavar="LABEL", help=tr("whose row they are"))
    add("--column", type=int, metavar="N", help=tr("which column they are, counted from 0"))
    return parser


def render_parser() -> ArgumentParser:
    parser = _parser(
        "gcn-viewer render",
        tr("Draw a picture, slides, an animation or a worksheet."),
        _FIRST_EXAMPLE,
    )
    add = parser.add_argument
    add(
        "--out",
        type=Path,
        required=True,
        metavar="FILE",
        help=tr(".pdf, .svg, .png or .gif; for a worksheet .pdf or .tex"),
    )
    add(
        "--step",
        type=int,
        metavar="N",
        help=tr("counted from 1; else all, or for a single picture the last"),
    )
    add(
        "--part",
        default="slide",
        metavar="NAME",
        help=tr("slide, canvas, or a matrix such as A_norm"),
    )
    add("--scale", type=float, help=tr("of a PNG (2) or a GIF (0.75)"))
    add("--no-lesson", action="store_true", help=tr("the steps, although the project has a lesson"))
    add("--worksheet", action="store_true", help=tr("exercises and their answers"))
    add("--seed", type=int, default=1, metavar="N", help=tr("of the worksheet"))
    add("--decimals", type=int, choices=DECIMALS, help=tr("of each number"))
    add("--exact", action="store_true", help=tr("fractions and roots"))
    add("--hats", action="store_true", help=tr("hats for tildes"))
    add("--dark", action="store_true", help=tr("light on dark"))
    add("--language", choices=LANGUAGES, help=tr("else the system's"))
    return parser


def train_parser() -> ArgumentParser:
    parser = _parser("gcn-viewer train", tr("Train on the nodes' classes, and save the result."))
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="PROJECT", help=tr("the .gcnv file to write"))
    add("--json", action="store_true", help=tr("print one JSON object"))
    add("--seed", type=int, metavar="N", help=tr("of new weights, dropout and a drawn split"))
    add("--epochs", type=int, metavar="N")
    add("--optimiser", choices=("sgd", "adam"))
    add("--learning-rate", type=float, metavar="RATE")
    add("--dropout", type=float, metavar="SHARE")
    add("--weight-decay", type=float, metavar="RATE", help=tr("of every parameter"))
    add(
        "--patience",
        type=int,
        metavar="N",
        help=tr("stop after N epochs with no lower validation loss"),
    )
    return parser


def request_from(options: Namespace) -> Request:
    return Request(
        source_of(options.source),
        Source(options.features) if options.features else None,
        tuple(map(Source, options.weights)),
        options.scale_features,
        options.convention,
        options.norm,
        tuple(options.activation),
        answers_from(vars(options)),
    )


def flags_for(undecided: Undecided) -> str:
    name = undecided.choice.key.removeprefix("read_").replace("_", "-")
    switches = {YES: f"--{name}", NO: f"--no-{name}"}
    return tr(" or ").join(switches.get(way, f"--{name} {way}") for way in undecided.ways_on)


def _parser(program: str, description: str, default_source: str | None = None) -> ArgumentParser:
    parser = ArgumentParser(prog=program, description=description)
    examples = ", ".join(EXAMPLE_PREFIX + name for name in EXAMPLES)
    parser.add_argument(
        "source",
        nargs="?" if default_source else None,
        default=default_source,
        metavar="SOURCE",
        help=tr(
            "a project (.gcnv), a graph file, lesson:NAME, or one of: {examples}", examples=examples
        ),
    )

    add = parser.add_argument_group(tr("inputs")).add_argument
    add("--features", type=Path, metavar="FILE", help=tr("one row per node"))
    add(
        "--weights",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help=tr("one file per layer"),
    )
    add(
        "--activation",
        nargs="+",
        default=[],
        choices=ACTIVATION_NAMES,
        metavar="NAME",
        help=tr("one for all layers, or one each: {names}", names=", ".join(ACTIVATION_NAMES)),
    )
    add("--scale-features", action="store_true", help=tr("scale each row to sum to 1"))
    add("--convention", choices=PRESETS, help=tr("convention of every layer"))
    add("--norm", choices=NORMALISATIONS, help=tr("normalisation of every layer"))

    add = parser.add_argument_group(tr("what a file may leave open")).add_argument
    add("--directed", action="store_const", const=True, help=tr("each edge is an arrow"))
    add(
        "--undirected",
        dest="directed",
        action="store_const",
        const=False,
        help=tr("each edge leads both ways"),
    )
    add("--merge", choices=("sum", "mean", "max"), help=tr("for two directions of unequal weight"))
    add("--as", dest="read_as", choices=GRAPH_KINDS, help=tr("what kind of table the graph is"))
    add(
        "--header",
        action=BooleanOptionalAction,
        help=tr("whether an edge list's first row is a header"),
    )
    add(
        "--row-labels",
        action=BooleanOptionalAction,
        help=tr("whether a first column of numbers is labels"),
    )
    add("--source-column", metavar="NAME", help=tr("where an edge begins"))
    add("--target-column", metavar="NAME", help=tr("where an edge ends"))
    add("--marked-rows", choices=("comments", "data"), help=tr("rows that begin with # or %%"))
    add("--weight-column", metavar="NAME", help=tr("the edges' weights, or none"))
    add(
        "--attributes",
        nargs="*",
        metavar="NAME",
        help=tr("the node attributes that become features"),
    )
    add("--classes", metavar="NAME", help=tr("the node attribute that is the class, or none"))
    add("--missing", choices=("zeros", "drop"), help=tr("for nodes with no row of features"))
    add(
        "--transpose",
        action=BooleanOptionalAction,
        help=tr("whether weights are stored outputs × inputs"),
    )
    add("--table", metavar="NAME", help=tr("the sheet or array to read, of several"))
    add("--encoding", metavar="NAME", help=tr("as Python names it, such as cp932"))
    add("--separator", choices=SEPARATORS, help=tr("between the cells of a row"))
    add("--decimal", choices=("point", "comma"), help=tr("the decimal mark"))
    return parser
