"""The command line: arguments in, an exit code out."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from io import TextIOWrapper
from pathlib import Path

from gcn_viewer.app.display import NoDisplay, require_display
from gcn_viewer.core.engine.forward import forward
from gcn_viewer.core.messages import InputError, tr
from gcn_viewer.core.model.convention import NORMALISATIONS, PRESETS
from gcn_viewer.core.model.layer import ACTIVATION_NAMES
from gcn_viewer.formats.atomic import describe
from gcn_viewer.formats.examples import EXAMPLES
from gcn_viewer.formats.export import ExportConflict, export_folder
from gcn_viewer.formats.sources import EXAMPLE_PREFIX, load, path_of, with_inputs

BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Paths may not fit the code page.
    try:
        if words[:1] == ["export"]:
            _export(_export_parser().parse_args(words[1:]))
        else:
            _open_window(_window_parser().parse_args(words))
    except ExportConflict as conflict:
        return _fail(
            tr(
                "Nothing was exported. These files were not written by an export, or have "
                "changed since:\n{files}\nPass --force to go ahead, or choose another folder.",
                files=conflict,
            )
        )
    except (InputError, NoDisplay) as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(describe(error))
    return 0


def _export(options: Namespace) -> None:
    trace = forward(
        with_inputs(load(options.source), options.convention, options.norm, options.activation)
    )
    for warning in trace.warnings:
        print(tr("Note: {note}", note=warning.message), file=sys.stderr)
    written = export_folder(
        trace, options.out, labelled=not options.no_labels, force=options.force, only=options.matrix
    )
    print(*written, sep="\n")


def _open_window(options: Namespace) -> None:
    source = options.source or f"{EXAMPLE_PREFIX}six-node"
    saved = load(source)
    project = with_inputs(saved, options.convention, options.norm, options.activation)
    require_display()
    from gcn_viewer.app.launch import launch

    launch(project, source=source, modified=project != saved and path_of(source) is not None)


def _window_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="gcn-viewer",
        description=tr("Draw a graph and step through a graph convolutional network."),
        epilog=tr("To write CSV files without a window, see: gcn-viewer export --help"),
    )
    _add_inputs(parser, source_optional=True)
    return parser


def _export_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="gcn-viewer export",
        description=tr("Write the matrices of every step as CSV files. Needs no display."),
    )
    _add_inputs(parser, source_optional=False)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help=tr("the folder to write into"))
    add("--matrix", nargs="+", action="extend", metavar="NAME", help=tr("only these, as in A_norm"))
    add("--no-labels", action="store_true", help=tr("numbers alone, for numpy.loadtxt"))
    add("--force", action="store_true", help=tr("replace or remove files that are in the way"))
    return parser


def _add_inputs(parser: ArgumentParser, *, source_optional: bool) -> None:
    examples = ", ".join(EXAMPLE_PREFIX + name for name in EXAMPLES)
    parser.add_argument(
        "source",
        nargs="?" if source_optional else None,
        metavar="SOURCE",
        help=tr("a project file (.gcnv), or one of: {examples}", examples=examples),
    )
    parser.add_argument("--convention", choices=PRESETS, help=tr("convention of every layer"))
    parser.add_argument("--norm", choices=NORMALISATIONS, help=tr("normalisation of every layer"))
    parser.add_argument(
        "--activation",
        nargs="+",
        choices=ACTIVATION_NAMES,
        metavar="NAME",
        help=tr("one for all layers, or one each: {names}", names=", ".join(ACTIVATION_NAMES)),
    )


def _fail(message: str) -> int:
    print(f"gcn-viewer: {message}", file=sys.stderr)
    return BAD_INPUT
