"""SOURCE and INPUTS, which every command takes."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

from gcn_viewer.cli.progress import progress_line
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.convention import NORMALISATIONS, PRESETS
from gcn_viewer.core.model.layer import ACTIVATION_NAMES
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.examples import EXAMPLES
from gcn_viewer.formats.loading import answers_from
from gcn_viewer.formats.reading.delimited import SEPARATORS
from gcn_viewer.formats.reading.graph_table import KINDS as GRAPH_KINDS
from gcn_viewer.formats.reading.source import NO, YES, Report, Source, Undecided
from gcn_viewer.formats.sources import EXAMPLE_PREFIX, Request, read, source_of

FIRST_EXAMPLE = f"{EXAMPLE_PREFIX}six-node"


def parser_with_inputs(
    program: str, description: str, default_source: str | None = None
) -> ArgumentParser:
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


def read_inputs(options: Namespace) -> tuple[Project, Report]:
    with progress_line():
        return read(request_from(options), report := Report()), report
