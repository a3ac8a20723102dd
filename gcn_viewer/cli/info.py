"""gcn-viewer info: what was read, and what was assumed."""

import json
from argparse import ArgumentParser, Namespace

from gcn_viewer.cli.inputs import parser_with_inputs, read_inputs
from gcn_viewer.cli.output import note
from gcn_viewer.core.messages import tr
from gcn_viewer.formats.summary import facts, summary


def parser() -> ArgumentParser:
    parser = parser_with_inputs(
        "gcn-viewer info", tr("Report what was read and every assumption made.")
    )
    parser.add_argument("--json", action="store_true", help=tr("print one JSON object"))
    return parser


def run(options: Namespace) -> None:
    project, report = read_inputs(options)
    notes = report.lines(settled_too=True)
    if options.json:
        print(json.dumps(facts(project) | {"notes": notes}))
        return
    for title, text in summary(project):
        print(f"{title:<14}{text}")
    note(notes)
