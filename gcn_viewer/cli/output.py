"""What a command says besides its result: notes on stderr, and its exit code."""

import sys
from collections.abc import Sequence

from gcn_viewer.core.messages import tr

NO_MATCH, BAD_INPUT, INTERRUPTED = 1, 2, 130


def note(notes: Sequence[str]) -> None:
    for each in notes:
        print(tr("Note: {note}", note=each), file=sys.stderr)


def fail(message: str) -> int:
    print(f"gcn-viewer: {message}", file=sys.stderr)
    return BAD_INPUT
