"""The menus in their order."""

from gcn_viewer.app.commands import Menu
from gcn_viewer.app.menus import (
    compare,
    edit,
    file,
    graph,
    help,
    model,
    step,
    table,
    teach,
    train,
    view,
)


def menu_bar() -> list[Menu]:
    modules = file, edit, graph, table, model, step, compare, train, teach, view, help
    return [module.menu() for module in modules]
