"""gcn-viewer diagnose: why some numbers do not match."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gcn_viewer.cli.inputs import parser_with_inputs, read_inputs
from gcn_viewer.cli.output import NO_MATCH, note
from gcn_viewer.cli.progress import progress_line
from gcn_viewer.core.compare.diagnosis import Verdict, diagnose
from gcn_viewer.core.messages import tr
from gcn_viewer.formats.reading.expected import read_expected
from gcn_viewer.formats.reading.source import Source


def parser() -> ArgumentParser:
    parser = parser_with_inputs(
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


def run(options: Namespace) -> int:
    project, report = read_inputs(options)
    note(report.lines(settled_too=False))
    place = options.matrix, options.node, options.column
    with progress_line():
        diagnosis = diagnose(project, read_expected(Source(options.expected), project, *place))
    print(diagnosis)
    return NO_MATCH if diagnosis.verdict is Verdict.NO_MATCH else 0
