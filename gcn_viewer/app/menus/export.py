"""The Export menu."""

from __future__ import annotations

from functools import partial

from gcn_viewer.app import exporting, figure_export
from gcn_viewer.app.commands import SEPARATOR, Command, Entry, Menu
from gcn_viewer.core.messages import phrase, tr
from gcn_viewer.formats.writing.catalogue import FORMATS

_EXPORTS = {
    "matrices": phrase("All matrices: {kind}…"),
    "graph": phrase("The graph: {kind}…"),
    "weights": phrase("The weights: {kind}…"),
    "script": phrase("A script: {kind}…"),
}


def menu() -> Menu:
    def export_as(name: str) -> Command:
        form = FORMATS[name]
        text = tr(_EXPORTS[form.holds], kind=form.title)
        run = partial(exporting.export_whole, form=form)
        return Command(
            f"export-{name}",
            text,
            run,
            enabled=lambda w: form.holds == "graph" or not w.document.trace.stop,
        )

    exports: list[Entry] = [
        Command(
            "export-all",
            tr("&All matrices as CSV files…"),
            exporting.export_all,
            ["Ctrl+E"],
            enabled=lambda w: not w.document.trace.stop,
        ),
        *map(export_as, ("xlsx", "npz", "latex")),
        SEPARATOR,
        Command(
            "export-matrix",
            exporting.chosen_title,
            exporting.export_chosen,
            ["Ctrl+Shift+E"],
            enabled=exporting.chosen_matrix,
        ),
        Menu("export-one", tr("&One matrix"), exporting.matrix_commands),
        SEPARATOR,
        *map(export_as, ("edges", "graphml", "checkpoint")),
        SEPARATOR,
        *map(export_as, ("numpy", "pyg", "dgl", "julia")),
        SEPARATOR,
        Menu(
            "export-picture",
            tr("A &picture of"),
            [
                Command(
                    "export-step",
                    tr("This &step…"),
                    partial(figure_export.export_picture, part="slide"),
                ),
                Command(
                    "export-canvas",
                    tr("The &graph…"),
                    partial(figure_export.export_picture, part="canvas"),
                ),
                Command(
                    "export-matrix-picture",
                    tr("This &matrix…"),
                    partial(figure_export.export_picture, part="matrix"),
                    enabled=lambda w: w.workspace.pinned.cell,
                ),
            ],
        ),
        Command(
            "export-slides",
            tr("Every step as &slides or a GIF…"),
            partial(figure_export.export_slides, of_lesson=False),
        ),
        Command(
            "export-lesson",
            tr("The l&esson as slides or a GIF…"),
            partial(figure_export.export_slides, of_lesson=True),
            enabled=lambda w: w.player.scenes,
        ),
        Command("export-worksheet", tr("A &worksheet…"), figure_export.export_worksheet),
        SEPARATOR,
        Command(
            "export-labels",
            tr("With row and column &labels"),
            exporting.toggle_labels,
            checked=exporting.is_labelled,
        ),
    ]
    return Menu("export", tr("&Export"), exports)
