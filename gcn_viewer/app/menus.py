"""The action table: everything that the window can do, in the order of its menus."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from gcn_viewer.app import (
    compare_menu,
    editing,
    exporting,
    figure_export,
    importing,
    model_menu,
    navigation,
    teach_menu,
    train_menu,
    view_menu,
)
from gcn_viewer.app.commands import SEPARATOR, TICK_BOX, Command, Entry, Menu
from gcn_viewer.app.dialogs import show_about, show_keys
from gcn_viewer.core.graphs import layouts
from gcn_viewer.core.graphs.generators import GENERATORS
from gcn_viewer.core.messages import phrase, tr
from gcn_viewer.formats.examples import EXAMPLES
from gcn_viewer.formats.reading.source import Source
from gcn_viewer.formats.sources import Request
from gcn_viewer.formats.writing.kinds import KINDS
from gcn_viewer.views.canvas.gestures import Tool
from gcn_viewer.views.inputs.filling import FILLS, can_transpose

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow

_EXPORTS = {
    "matrices": phrase("All matrices: {kind}…"),
    "graph": phrase("The graph: {kind}…"),
    "weights": phrase("The weights: {kind}…"),
    "script": phrase("A script: {kind}…"),
}


def menu_bar() -> list[Menu]:
    return [
        _file(),
        _edit(),
        _graph(),
        _table(),
        model_menu.menu(),
        _step(),
        compare_menu.menu(),
        train_menu.menu(),
        teach_menu.menu(),
        view_menu.menu(),
        _help(),
    ]


def _file() -> Menu:
    def new(name: str) -> Command:
        generator = GENERATORS[name]
        text = tr("{graph}…" if generator.parameters else "{graph}", graph=generator.title)
        keys = ["Ctrl+N"] if name == "empty" else []
        return Command(f"new-{name}", text, lambda w: w.files.new(name), keys)

    def example(name: str) -> Command:
        return Command(
            f"example-{name}", str(EXAMPLES[name].title), lambda w: w.files.open(Request(name))
        )

    def recent(window: MainWindow) -> Iterator[Entry]:
        paths = window.preferences.recent_files
        for path in paths:
            yield Command(
                "",
                str(path).replace("&", "&&"),
                partial(lambda path, w: w.files.open(Request(Source(path))), path),
            )
        if not paths:
            yield Command("", tr("No recent files"), lambda w: None, enabled=lambda w: False)

    def export_as(name: str) -> Command:
        kind = KINDS[name]
        text = tr(_EXPORTS[kind.holds], kind=kind.title)
        run = partial(exporting.export_whole, kind=kind)
        return Command(
            f"export-{name}",
            text,
            run,
            enabled=lambda w: kind.holds == "graph" or not w.document.trace.stop,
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
    return Menu(
        "file",
        tr("&File"),
        [
            Menu("new", tr("&New graph"), [*map(new, GENERATORS)]),
            Menu("examples", tr("E&xamples"), [*map(example, EXAMPLES)]),
            Command(
                "open",
                tr("&Open…"),
                lambda w: w.files.choose_and_open(),
                ["Ctrl+O"],
                "folder-open",
                tr("Open"),
            ),
            Menu("recent", tr("Open &recent"), recent),
            Command(
                "import-features",
                tr("Import &features…"),
                importing.import_features,
                short=tr("Import…"),
                enabled=lambda w: len(w.document.project.nodes),
            ),
            Command(
                "import-weights",
                tr("Import &weights…"),
                importing.import_weights,
                short=tr("Import…"),
            ),
            SEPARATOR,
            Command("save", tr("&Save"), lambda w: w.files.save(), ["Ctrl+S"], "floppy-disk"),
            Command("save-as", tr("Save &as…"), lambda w: w.files.save_as(), ["Ctrl+Shift+S"]),
            Menu("export", tr("&Export"), exports),
            SEPARATOR,
            Command("quit", tr("&Quit"), lambda w: w.close(), ["Ctrl+Q"]),
        ],
    )


def _edit() -> Menu:
    return Menu(
        "edit",
        tr("&Edit"),
        [
            Command(
                "undo",
                editing.undo_title,
                lambda w: w.document.undo(),
                ["Ctrl+Z"],
                "arrow-u-up-left",
                tr("Undo"),
                lambda w: w.document.history.undo_name,
            ),
            Command(
                "redo",
                editing.redo_title,
                lambda w: w.document.redo(),
                ["Ctrl+Shift+Z", "Ctrl+Y"],
                "arrow-u-up-right",
                tr("Redo"),
                lambda w: w.document.history.redo_name,
            ),
            SEPARATOR,
            Command("cut", tr("Cu&t"), editing.cut, ["Ctrl+X"], enabled=editing.focused_table),
            Command("copy", tr("&Copy"), editing.copy, ["Ctrl+C"]),
            Command("paste", tr("&Paste"), editing.paste, ["Ctrl+V"]),
            Command(
                "delete",
                tr("&Delete"),
                editing.delete,
                ["Del", "Backspace"],
                enabled=editing.can_delete,
            ),
            SEPARATOR,
            Command("select-all", tr("Select &all"), editing.select_all, ["Ctrl+A"]),
            Command("deselect", tr("C&lear the selection"), navigation.escape, ["Esc"]),
            SEPARATOR,
            Command(
                "copy-matrix",
                tr("Copy the &matrix"),
                partial(exporting.copy_chosen, labelled=False),
                ["Ctrl+Shift+C"],
                enabled=exporting.chosen_matrix,
            ),
            Command(
                "copy-labelled",
                tr("Copy the matrix with la&bels"),
                partial(exporting.copy_chosen, labelled=True),
                ["Ctrl+Shift+B"],
                enabled=exporting.chosen_matrix,
            ),
            Command(
                "copy-matrix-latex",
                tr("Copy the matrix as LaT&eX"),
                exporting.copy_matrix_latex,
                ["Ctrl+Shift+M"],
                enabled=exporting.chosen_matrix,
            ),
            Command("copy-image", tr("Copy as &image"), figure_export.copy_image, ["Ctrl+Shift+I"]),
            Command(
                "copy-latex",
                tr("Copy the sum as LaTe&X"),
                exporting.copy_latex,
                ["Ctrl+Shift+L"],
                short=tr("Copy as LaTeX"),
                enabled=lambda w: w.workspace.pinned.cell,
            ),
        ],
    )


def _graph() -> Menu:
    def tool(chosen: Tool, text: str, key: str, icon: str) -> Command:
        return Command(
            chosen.name.lower(),
            text,
            lambda w: w.canvas.use(chosen),
            [key],
            icon,
            checked=lambda w: w.canvas.tool is chosen,
        )

    def layout(place: layouts.Layout, text: str) -> Command:
        return Command(
            f"layout-{place.__name__}",
            text,
            lambda w: w.arranger.start(place),
            enabled=lambda w: not w.workspace.pinned.focus,
        )

    return Menu(
        "graph",
        tr("&Graph"),
        [
            tool(Tool.SELECT, tr("&Select"), "S", "cursor"),
            tool(Tool.DRAW, tr("&Draw"), "D", "pencil-simple"),
            tool(Tool.ERASE, tr("&Erase"), "E", "eraser"),
            tool(Tool.PAN, tr("&Pan"), "H", "hand"),
            SEPARATOR,
            Command("add-node", tr("Add a &node"), lambda w: w.canvas.add_node(), ["N"]),
            Command(
                "connect",
                editing.connect_title,
                lambda w: w.canvas.editing.connect_selected(),
                ["C"],
                enabled=lambda w: w.workspace.selection.nodes,
            ),
            Command(
                "rename",
                editing.rename_title,
                lambda w: w.canvas.edit_selected(),
                ["F2"],
                enabled=editing.has_selection,
            ),
            Command(
                "directed",
                tr("D&irected"),
                editing.toggle_directed,
                ["Ctrl+D"],
                TICK_BOX,
                checked=lambda w: w.document.project.edges.directed,
            ),
            SEPARATOR,
            Menu(
                "layouts",
                tr("&Layout"),
                [
                    layout(layouts.spring, tr("&Spring")),
                    layout(layouts.circle, tr("&Circle")),
                    layout(layouts.grid, tr("&Grid")),
                    SEPARATOR,
                    Command(
                        "stop-layout",
                        tr("S&top laying out"),
                        lambda w: w.arranger.cancel(),
                        short=tr("Cancel"),
                        enabled=lambda w: w.arranger.is_busy,
                    ),
                ],
            ),
        ],
    )


def _table() -> Menu:
    def tab(index: int, text: str) -> Command:
        return Command(
            f"tab-{index}",
            text,
            lambda w: w.inputs.show_tab(index),
            [f"Ctrl+{index + 1}"],
            enabled=lambda w: w.inputs.tabs.isTabEnabled(index),
        )

    def fill(name: str) -> Command:
        text = tr("{fill}…" if FILLS[name].seeded else "{fill}", fill=FILLS[name].title)
        return Command(
            f"fill-{name}",
            text,
            partial(editing.fill, name=name),
            enabled=partial(editing.can_fill, name=name),
        )

    titles = tr("&Features X"), tr("&Layers"), tr("&Edges"), tr("&Matrix A"), tr("N&odes")
    return Menu(
        "table",
        tr("&Table"),
        [
            *(tab(index, title) for index, title in enumerate(titles)),
            SEPARATOR,
            Command(
                "add-feature",
                tr("&Add a feature"),
                editing.add_feature,
                ["Ctrl+Shift+F"],
                "plus",
                tr("Feature"),
            ),
            Command(
                "remove-feature",
                tr("&Remove the selected features"),
                editing.remove_selected_features,
                (),
                "minus",
                tr("Feature"),
                editing.can_change_features,
                tip=tr("Remove the features of the chosen cells, or else the last one"),
            ),
            Command(
                "rename-feature",
                tr("Re&name the feature"),
                editing.rename_feature,
                ["Shift+F2"],
                enabled=editing.can_change_features,
            ),
            SEPARATOR,
            Menu("fills", tr("F&ill"), [*map(fill, FILLS)]),
            Command(
                "transpose",
                tr("&Transpose"),
                editing.transpose,
                ["Ctrl+T"],
                enabled=lambda w: can_transpose(w.inputs.table.sheet),
            ),
        ],
    )


def _step() -> Menu:
    return Menu(
        "step",
        tr("&Step"),
        [
            Command(
                "previous",
                tr("&Previous step"),
                partial(navigation.step_by, count=-1),
                ["PgUp"],
                "caret-left",
                keeps_keys=True,
                enabled=partial(navigation.can_step, count=-1),
            ),
            Command(
                "next",
                tr("&Next step"),
                partial(navigation.step_by, count=1),
                ["PgDown"],
                "caret-right",
                keeps_keys=True,
                enabled=partial(navigation.can_step, count=1),
            ),
            Command(
                "play",
                lambda w: tr("P&ause") if w.playback.playing else tr("Pl&ay"),
                lambda w: w.playback.toggle(),
                ["Ctrl+P"],
                lambda w: "pause" if w.playback.playing else "play",
                tr("Play or pause"),
            ),
            Command(
                "cell-by-cell",
                tr("Play &cell by cell"),
                navigation.toggle_cell_by_cell,
                checked=lambda w: w.playback.cell_by_cell,
            ),
            Menu("steps", tr("&Go to"), navigation.step_commands),
            SEPARATOR,
            Command(
                "back",
                tr("&Back from the factor"),
                lambda w: w.workspace.go_back(),
                ["Alt+Left"],
                "arrow-left",
                tr("Back"),
                lambda w: w.workspace.can_go_back,
            ),
            Command(
                "problem",
                tr("Show the p&roblem"),
                lambda w: w.status.show_next_problem(),
                ["F8"],
                enabled=lambda w: w.workspace.trace.problems,
            ),
            Command(
                "mistake",
                tr("Next &misclassified node"),
                navigation.show_next_mistake,
                ["F9"],
                short=navigation.accuracy_title,
                enabled=navigation.has_mistakes,
                tip=tr(
                    "Over all nodes that have a class. Click for the next misclassified one (F9)."
                ),
            ),
        ],
    )


def _help() -> Menu:
    return Menu(
        "help",
        tr("&Help"),
        [
            Command("keys", tr("&Mouse and keys"), show_keys, ["F1"]),
            Command("about", tr("&About GCN Viewer"), show_about),
        ],
    )
