"""Finding one's way in a large graph: find, focus, colours and the order of the matrices."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from gcn_viewer.app.commands import SEPARATOR, Command, Entry, Menu
from gcn_viewer.app.dialogs.finding import find_node
from gcn_viewer.core.messages import plural, tr

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow

_HOPS = 1, 2, 3, 4


def entries() -> list[Entry]:
    colourings = {
        "": tr("As the &step"),
        "class": tr("&Class"),
        "degree": tr("&Degree"),
        "prediction": tr("&Prediction"),
    }
    orders = {"": tr("As in the &project"), "class": tr("&Class"), "degree": tr("&Degree")}
    return [
        Command("find", tr("Fin&d a node…"), find_node, ["Ctrl+F"], enabled=_has_nodes),
        Command(
            "focus",
            tr("Fo&cus on the node"),
            _toggle_focus,
            ["Ctrl+J"],
            "crosshair",
            tr("Focus"),
            _has_nodes,
            _is_focused,
        ),
        Menu(
            "hops",
            tr("&Reach of the focus"),
            [_choice("hops", each, str(plural("1 hop", "{count} hops", each))) for each in _HOPS],
        ),
        Menu(
            "colourings",
            tr("Colour nodes &by"),
            [
                *(_choice("colouring", *each) for each in colourings.items()),
                SEPARATOR,
                Command(
                    "colouring-column",
                    tr("The chosen c&olumn"),
                    lambda w: _view(w, colouring=_chosen_column(w)),
                    enabled=_chosen_column,
                    checked=lambda w: isinstance(w.workspace.viewpoint.colouring, tuple),
                ),
            ],
        ),
        Menu(
            "orders", tr("Order &matrices by"), [_choice("order", *each) for each in orders.items()]
        ),
    ]


def _has_nodes(window: MainWindow) -> bool:
    return len(window.document.project.nodes) > 0


def _is_focused(window: MainWindow) -> bool:
    return window.workspace.viewpoint.centre is not None


def _toggle_focus(window: MainWindow) -> None:
    """On another node than its centre, the focus moves there."""
    workspace = window.workspace
    ids, node = workspace.project.nodes.ids, workspace.selection.node
    node = node if node in ids else int(ids[0])
    is_elsewhere = workspace.selection.nodes and node != workspace.viewpoint.centre
    _view(window, centre=node if is_elsewhere or not _is_focused(window) else None)
    if _is_focused(window):
        window.stage.show_digits()


def _chosen_column(window: MainWindow) -> tuple[str, int] | None:
    cell = window.workspace.pinned.cell
    return (cell.matrix.name, cell.column) if cell and cell.matrix.axes[0].is_node else None


def _choice(setting: str, value: object, text: str) -> Command:
    return Command(
        f"{setting}-{value}",
        text,
        lambda w: _view(w, **{setting: value}),
        enabled=lambda w: value != "class" or w.document.project.nodes.class_names,
        checked=lambda w: getattr(w.workspace.viewpoint, setting) == value,
    )


def _view(window: MainWindow, **settings: Any) -> None:
    window.workspace.view_from(replace(window.workspace.viewpoint, **settings))
