"""Bringing data into the window: chosen, dropped or pasted, and previewed if anything is open."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QPoint

from gcn_viewer.app.dialogs.paths import choose_data, in_natural_order
from gcn_viewer.app.dialogs.preview import Preview
from gcn_viewer.app.dialogs.waiting import wait_for
from gcn_viewer.core.graphs.layouts import laid_out
from gcn_viewer.core.messages import InputError, tr
from gcn_viewer.formats.project_file import is_project_file
from gcn_viewer.formats.reading.source import Source
from gcn_viewer.formats.sources import Outcome, Request
from gcn_viewer.views.inputs.panel import FEATURES, LAYERS
from gcn_viewer.views.kit.questions import run_dialog

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow

_WEIGHTS_NAME = re.compile(r"(^|[\W_])(w|weights?)[\W_]?\d*$", re.IGNORECASE)
_FEATURES_NAME = re.compile(
    r"(^|[\W_])(x|feat\w*|nodes?|nodelist|attr\w*|vertices)($|[\W_])", re.IGNORECASE
)


def confirmed(window: MainWindow, given: Request | Outcome) -> Outcome | None:
    """An outcome with a project, once the user has seen whatever was left open."""
    outcome = given if isinstance(given, Outcome) else wait_for(window, partial(Outcome.of, given))
    if outcome.error and not outcome.report.choices:
        raise outcome.error
    if outcome.error or outcome.report.leaves_something_open:
        preview = Preview(window, outcome)
        if not run_dialog(preview):
            return None
        outcome = preview.outcome
    return outcome


def show_notes(window: MainWindow, outcome: Outcome) -> None:
    window.status.show_notice("\n".join(map(str, outcome.report.notes)))


def request_for(paths: Sequence[Path]) -> Request:
    """Tells a graph, its features and its weights apart by the names of their files."""
    if len(paths) == 1:
        return Request(Source(paths[0]))
    weights = [path for path in paths if _WEIGHTS_NAME.search(path.stem)]
    features = [
        path
        for path in paths
        if path not in weights and (_FEATURES_NAME.search(path.stem) or path.suffix == ".content")
    ]
    graphs = [path for path in paths if path not in weights and path not in features]
    if len(graphs) != 1 or len(features) > 1:
        raise InputError(
            "It is not clear which of these files is the graph. Open that one first, "
            "then import the features and the weights from their tables."
        )
    return Request(
        Source(graphs[0]), Source(features[0]) if features else None, tuple(map(Source, weights))
    )


def import_features(window: MainWindow, source: Source | None = None) -> None:
    sources = (
        [source]
        if source
        else [*map(Source, choose_data(window, tr("Import features"), several=False))]
    )
    if sources:
        _edit(window, tr("Import features"), Request(window.document.project, features=sources[0]))


def import_weights(window: MainWindow, sources: Sequence[Source] = ()) -> None:
    """Into the layer that is being edited, and further files into the layers after it."""
    sources = sources or [*map(Source, choose_data(window, tr("Import weights"), several=True))]
    if sources:
        request = Request(
            window.document.project, weights=tuple(sources), first_layer=window.inputs.layers.index
        )
        _edit(window, tr("Import weights"), request)


def sources_in(content: QMimeData) -> list[Source]:
    paths = in_natural_order(
        [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
    )
    return [*map(Source, paths)] or [Source(text=content.text())]


def take(window: MainWindow, sources: Sequence[Source], tab: int | None) -> None:
    """On the features or the layers, files or text are that; anywhere else they are a graph."""
    paths = [source.path for source in sources if source.path]
    if any(map(is_project_file, paths)):
        window.files.open(request_for(paths))
    elif tab == FEATURES and len(sources) == 1 and len(window.document.project.nodes):
        import_features(window, sources[0])
    elif tab == LAYERS:
        import_weights(window, sources)
    elif paths:
        window.files.open(request_for(paths))
    else:
        _edit(window, tr("Paste graph"), Request(sources[0], keep=window.document.project))
        window.canvas.fit()


def tab_at(window: MainWindow, point: QPoint) -> int | None:
    inputs = window.inputs
    return (
        inputs.tabs.currentIndex()
        if inputs.rect().contains(inputs.mapFrom(window, point))
        else None
    )


def _edit(window: MainWindow, name: str, request: Request) -> None:
    if (outcome := confirmed(window, request)) and outcome.project:
        window.document.edit(name, wait_for(window, partial(laid_out, outcome.project)))
        show_notes(window, outcome)
