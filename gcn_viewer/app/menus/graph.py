"""The Graph menu: tools, nodes and edges, and layouts."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from gcn_viewer.app.commands import SEPARATOR, TICK_BOX, Command, Menu
from gcn_viewer.app.menus.edit import has_selection
from gcn_viewer.core.edits.edges import set_directed
from gcn_viewer.core.graphs import layouts
from gcn_viewer.core.messages import tr
from gcn_viewer.views.canvas.gestures import Tool

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


def menu() -> Menu:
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
                _connect_title,
                lambda w: w.canvas.editing.connect_selected(),
                ["C"],
                enabled=lambda w: w.workspace.selection.nodes,
            ),
            Command(
                "rename",
                _rename_title,
                lambda w: w.canvas.edit_selected(),
                ["F2"],
                enabled=has_selection,
            ),
            Command(
                "directed",
                tr("D&irected"),
                _toggle_directed,
                ["Ctrl+D"],
                TICK_BOX,
                checked=lambda w: w.document.project.edges.directed,
            ),
            Command(
                "count-from-1",
                tr("C&ount nodes from 1"),
                _toggle_counting,
                checked=lambda w: w.document.project.nodes.first_number,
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


def _connect_title(window: MainWindow) -> str:
    alone = len(window.workspace.selection.nodes) == 1
    return tr("&Connect the node to itself") if alone else tr("&Connect the selected nodes")


def _rename_title(window: MainWindow) -> str:
    selection = window.workspace.selection
    return (
        tr("Set the edge's &weight")
        if selection.edges and not selection.nodes
        else tr("&Rename the node")
    )


def _toggle_directed(window: MainWindow) -> None:
    project = window.document.project
    name = tr("Make undirected") if project.edges.directed else tr("Make directed")
    window.document.edit(name, partial(set_directed, project, not project.edges.directed))


def _toggle_counting(window: MainWindow) -> None:
    """An edit of the project, since the numbers are the nodes' labels in exports too."""
    project = window.document.project
    nodes = replace(project.nodes, first_number=1 - project.nodes.first_number)
    window.document.edit(tr("Renumber the nodes"), replace(project, nodes=nodes))
