"""gcn-viewer export: matrices, the graph, weights or a script."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gcn_viewer.cli.inputs import parser_with_inputs, read_inputs
from gcn_viewer.cli.output import note
from gcn_viewer.cli.progress import progress_line
from gcn_viewer.core.engine.forward import forward
from gcn_viewer.core.messages import InputError, tr
from gcn_viewer.core.training.backward import epoch_of
from gcn_viewer.formats.matrix_text import is_too_large_in_full
from gcn_viewer.formats.writing.catalogue import CSV, FORMATS, format_by_suffix
from gcn_viewer.formats.writing.export import export_file, export_folder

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


def parser() -> ArgumentParser:
    parser = parser_with_inputs(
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
    add("--format", choices=FORMATS, help=tr("if the suffix of PATH does not say it"))
    add("--matrix", nargs="+", action="extend", metavar="NAME", help=tr("only these, as in A_norm"))
    add("--no-labels", action="store_true", help=tr("numbers alone, for numpy.loadtxt"))
    add("--force", action="store_true", help=tr("replace or remove files that are in the way"))
    return parser


def run(options: Namespace) -> None:
    project, report = read_inputs(options)
    trace, out = forward(project), options.out
    if any(name.startswith(("grad_", "new_", "loss")) for name in options.matrix or ()):
        trace = epoch_of(project, trace)
    note([*report.lines(settled_too=False), *(str(each.message) for each in trace.warnings)])
    is_file = not out.is_dir() and format_by_suffix(out.suffix)
    if not (is_file or options.format or out.is_dir()) and out.suffix.lower() in _NOT_WRITTEN:
        raise InputError(
            "{suffix} files are not written. Choose --format from: {known}.",
            suffix=out.suffix,
            known=", ".join(FORMATS),
        )
    form = FORMATS[options.format] if options.format else is_file or CSV
    settings = {"labelled": not options.no_labels, "force": options.force, "only": options.matrix}
    with progress_line():
        if form is CSV and not is_file:
            written = export_folder(trace, out, **settings)
        else:
            written = [out if out.suffix and not out.is_dir() else out / form.default_name]
            export_file(trace, written[0], form, **settings)
    names = (options.matrix or trace) if form.holds == "matrices" else []
    if large := [name for name in names if is_too_large_in_full(trace.matrix(name))]:
        note([tr("Written as row, column, value: {names}.", names=", ".join(large))])
    if form.advice:
        note([str(form.advice(trace))])
    print(*written, sep="\n")
