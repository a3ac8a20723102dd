"""The Table menu, which acts on the table that is open in the inputs."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from gcn_viewer.app.commands import SEPARATOR, Command, Menu
from gcn_viewer.app.dialogs.forms import ask_seed
from gcn_viewer.core.edits.layers import remove_features, width_at, with_width
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.table import COLUMNS
from gcn_viewer.views.inputs import filling
from gcn_viewer.views.inputs.filling import FILLS, can_transpose
from gcn_viewer.views.inputs.matrix_sheets import MatrixSheet
from gcn_viewer.views.inputs.panel import FEATURES

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


def menu() -> Menu:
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
            partial(_fill, name=name),
            enabled=partial(_can_fill, name=name),
        )

    titles = (
        tr("&Features X"),
        tr("&Layers and weights"),
        tr("&Edges"),
        tr("&Matrix A"),
        tr("N&odes"),
    )
    return Menu(
        "table",
        tr("&Table"),
        [
            *(tab(index, title) for index, title in enumerate(titles)),
            SEPARATOR,
            Command(
                "add-feature",
                tr("&Add a feature"),
                _add_feature,
                ["Ctrl+Shift+F"],
                "plus",
                tr("Feature"),
            ),
            Command(
                "remove-feature",
                tr("&Remove the selected features"),
                _remove_selected_features,
                (),
                "minus",
                tr("Feature"),
                _can_change_features,
                tip=tr("Remove the features of the chosen cells, or else the last one"),
            ),
            Command(
                "rename-feature",
                tr("Re&name the feature"),
                _rename_feature,
                ["Shift+F2"],
                enabled=_can_change_features,
            ),
            SEPARATOR,
            Menu("fills", tr("F&ill"), [*map(fill, FILLS)]),
            Command(
                "transpose",
                tr("&Transpose"),
                _transpose,
                ["Ctrl+T"],
                enabled=lambda w: can_transpose(w.inputs.table.sheet),
            ),
        ],
    )


def _add_feature(window: MainWindow) -> None:
    project = window.document.project
    width = width_at(project, 0)
    window.document.edit(tr("Add feature"), partial(with_width, project, 0, width + 1))
    window.inputs.show_tab(FEATURES)
    window.inputs.features.go_to(0, width)


def _can_change_features(window: MainWindow) -> bool:
    return window.inputs.table is window.inputs.features


def _remove_selected_features(window: MainWindow) -> None:
    """If no cell of the table is chosen, the last feature goes."""
    area, project = window.inputs.features.chosen_area, window.document.project
    columns = area.columns if area else [width_at(project, 0) - 1]
    window.document.edit(tr("Remove feature"), partial(remove_features, project, np.array(columns)))


def _rename_feature(window: MainWindow) -> None:
    table = window.inputs.features
    table.rename(COLUMNS, max(table.currentIndex().column(), 0))


def _can_fill(window: MainWindow, name: str) -> bool:
    sheet = window.inputs.table.sheet
    return isinstance(sheet, filling.FILLS[name].sheets) and sheet.shape[0] > 0


def _fill(window: MainWindow, name: str) -> None:
    table = window.inputs.table
    seed = ask_seed(window) if filling.FILLS[name].seeded else 0
    if seed is not None and isinstance(table.sheet, MatrixSheet):
        project = partial(filling.filled, table.sheet, table.chosen_area, name, seed)
        window.document.edit(tr("Fill {table}", table=table.sheet.name), project)


def _transpose(window: MainWindow) -> None:
    sheet = window.inputs.table.sheet
    if project := filling.transposed(window, sheet):
        window.document.edit(tr("Transpose {table}", table=sheet.name), project)
