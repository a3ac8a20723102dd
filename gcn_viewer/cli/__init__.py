"""The command line: arguments in, an exit code out."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from io import TextIOWrapper

from gcn_viewer.app.display import NoDisplay, require_display, require_libraries
from gcn_viewer.cli import arguments
from gcn_viewer.cli.progress import progress_line
from gcn_viewer.core.compare.diagnosis import Verdict, diagnose
from gcn_viewer.core.engine.forward import forward
from gcn_viewer.core.messages import InputError, system_language, tr, use_language
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.training.backward import epoch_of
from gcn_viewer.formats.atomic import describe
from gcn_viewer.formats.matrix_text import is_too_large_in_full
from gcn_viewer.formats.reading.expected import read_expected
from gcn_viewer.formats.reading.source import Report, Source, Undecided
from gcn_viewer.formats.sources import Outcome, read
from gcn_viewer.formats.summary import facts, summary
from gcn_viewer.formats.writing.export import ExportConflict, export_file, export_folder
from gcn_viewer.formats.writing.kinds import CSV, KINDS, kind_by_suffix

NO_MATCH = 1
BAD_INPUT = 2
INTERRUPTED = 130

# Any other suffix may be part of a folder's name.
_NOT_WRITTEN = (
    ".tsv",
    ".txt",
    ".npy",
    ".xls",
    ".json",
    ".gexf",
    ".gml",
    ".mtx",
    ".pt",
    ".pth",
    ".pdf",
    ".png",
    ".svg",
)


def main(words: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if words is None else words)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Names may not fit the code page.
    use_language(system_language())
    try:
        if words[:1] == ["export"]:
            _export(arguments.export_parser().parse_args(words[1:]))
        elif words[:1] == ["info"]:
            _info(arguments.info_parser().parse_args(words[1:]))
        elif words[:1] == ["diagnose"]:
            return _diagnose(arguments.diagnose_parser().parse_args(words[1:]))
        elif words[:1] == ["train"]:
            return _train(arguments.train_parser().parse_args(words[1:]))
        elif words[:1] == ["render"]:
            _render(arguments.render_parser().parse_args(words[1:]))
        else:
            _open_window(arguments.window_parser().parse_args(words))
    except ExportConflict as conflict:
        return _fail(
            tr(
                "Nothing was exported. These files were not written by an export, or have "
                "changed since:\n{files}\nPass --force to go ahead, or choose another folder.",
                files=conflict,
            )
        )
    except Undecided as undecided:
        return _fail(
            tr("{cause} Pass {flags}.", cause=undecided, flags=arguments.flags_for(undecided))
        )
    except (InputError, NoDisplay) as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(describe(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _read(options: Namespace) -> tuple[Project, Report]:
    with progress_line():
        return read(arguments.request_from(options), report := Report()), report


def _info(options: Namespace) -> None:
    project, report = _read(options)
    notes = report.lines(settled_too=True)
    if options.json:
        print(json.dumps(facts(project) | {"notes": notes}))
        return
    for title, text in summary(project):
        print(f"{title:<14}{text}")
    _note(notes)


def _export(options: Namespace) -> None:
    project, report = _read(options)
    trace, out = forward(project), options.out
    if any(name.startswith(("grad_", "new_", "loss")) for name in options.matrix or ()):
        trace = epoch_of(project, trace)
    _note([*report.lines(settled_too=False), *(str(each.message) for each in trace.warnings)])
    is_file = not out.is_dir() and kind_by_suffix(out.suffix)
    if not (is_file or options.format or out.is_dir()) and out.suffix.lower() in _NOT_WRITTEN:
        raise InputError(
            "{suffix} files are not written. Choose --format from: {known}.",
            suffix=out.suffix,
            known=", ".join(KINDS),
        )
    kind = KINDS[options.format] if options.format else is_file or CSV
    settings = {"labelled": not options.no_labels, "force": options.force, "only": options.matrix}
    with progress_line():
        if kind is CSV and not is_file:
            written = export_folder(trace, out, **settings)
        else:
            written = [out if out.suffix and not out.is_dir() else out / kind.default_name]
            export_file(trace, written[0], kind, **settings)
    names = (options.matrix or trace) if kind.holds == "matrices" else []
    if large := [name for name in names if is_too_large_in_full(trace.matrix(name))]:
        _note([tr("Written as row, column, value: {names}.", names=", ".join(large))])
    if kind.advice:
        _note([str(kind.advice(trace))])
    print(*written, sep="\n")


def _diagnose(options: Namespace) -> int:
    project, report = _read(options)
    _note(report.lines(settled_too=False))
    place = options.matrix, options.node, options.column
    with progress_line():
        diagnosis = diagnose(project, read_expected(Source(options.expected), project, *place))
    print(diagnosis)
    return NO_MATCH if diagnosis.verdict is Verdict.NO_MATCH else 0


def _train(options: Namespace) -> int:
    from gcn_viewer.cli.train import trained

    project, report = _read(options)
    _note(report.lines(settled_too=False))
    result = trained(project, options)
    _note([*map(str, result.notes)])
    return BAD_INPUT if result.has_diverged else 0


def _render(options: Namespace) -> None:
    if options.language:
        use_language(options.language)
    project, report = _read(options)
    _note(report.lines(settled_too=False))
    require_libraries()
    from gcn_viewer.cli.render import render

    with progress_line():
        render(project, options)
    print(options.out)


def _open_window(options: Namespace) -> None:
    with progress_line():
        outcome = Outcome.of(arguments.request_from(options))
    # What is only undecided is asked in the window.
    if outcome.error and not isinstance(outcome.error, Undecided):
        raise outcome.error
    require_display()
    from gcn_viewer.app.launch import launch

    launch(outcome)


def _note(notes: Sequence[str]) -> None:
    for note in notes:
        print(tr("Note: {note}", note=note), file=sys.stderr)


def _fail(message: str) -> int:
    print(f"gcn-viewer: {message}", file=sys.stderr)
    return BAD_INPUT
