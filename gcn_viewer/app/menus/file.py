"""The File menu."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from gcn_viewer.app import importing
from gcn_viewer.app.commands import SEPARATOR, Command, Entry, Menu
from gcn_viewer.app.menus import export
from gcn_viewer.core.graphs.generators import GENERATORS
from gcn_viewer.core.messages import tr
from gcn_viewer.formats.examples import EXAMPLES
from gcn_viewer.formats.reading.source import Source
from gcn_viewer.formats.sources import Request

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


def menu() -> Menu:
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
            export.menu(),
            SEPARATOR,
            Command("quit", tr("&Quit"), lambda w: w.close(), ["Ctrl+Q"]),
        ],
    )
