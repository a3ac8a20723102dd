"""The command line. Each command is a module with a `parser` and a `run`."""

import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from gcn_viewer.app.display import NoDisplay
from gcn_viewer.cli.inputs import flags_for
from gcn_viewer.cli.output import INTERRUPTED, fail
from gcn_viewer.core.messages import InputError, system_language, tr, use_language
from gcn_viewer.formats.atomic import describe
from gcn_viewer.formats.reading.source import Undecided
from gcn_viewer.formats.writing.export import ExportConflict

_COMMANDS = "export", "info", "diagnose", "render", "train"


def main(words: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if words is None else words)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Names may not fit the code page.
    use_language(system_language())
    name = words.pop(0) if words and words[0] in _COMMANDS else "window"
    command = import_module(f"{__name__}.{name}")
    try:
        return command.run(command.parser().parse_args(words)) or 0
    except ExportConflict as conflict:
        return fail(
            tr(
                "Nothing was exported. These files were not written by an export, or have "
                "changed since:\n{files}\nPass --force to go ahead, or choose another folder.",
                files=conflict,
            )
        )
    except Undecided as undecided:
        return fail(tr("{cause} Pass {flags}.", cause=undecided, flags=flags_for(undecided)))
    except (InputError, NoDisplay) as error:
        return fail(str(error))
    except OSError as error:
        return fail(describe(error))
    except KeyboardInterrupt:
        return INTERRUPTED
