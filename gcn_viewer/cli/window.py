"""gcn-viewer: opens the window."""

from argparse import ArgumentParser, Namespace

from gcn_viewer.app.display import require_display
from gcn_viewer.cli.inputs import FIRST_EXAMPLE, parser_with_inputs, request_from
from gcn_viewer.cli.progress import progress_line
from gcn_viewer.core.messages import tr
from gcn_viewer.formats.reading.source import Undecided
from gcn_viewer.formats.sources import Outcome


def parser() -> ArgumentParser:
    parser = parser_with_inputs(
        "gcn-viewer",
        tr("Draw a graph and step through a graph convolutional network."),
        FIRST_EXAMPLE,
    )
    parser.epilog = tr(
        "Without a window: gcn-viewer export | info | diagnose | render | train --help"
    )
    return parser


def run(options: Namespace) -> None:
    with progress_line():
        outcome = Outcome.of(request_from(options))
    # What is only undecided is asked in the window.
    if outcome.error and not isinstance(outcome.error, Undecided):
        raise outcome.error
    require_display()
    from gcn_viewer.app.launch import launch

    launch(outcome)
