"""Step through a graph convolutional network, number by number. Importing this loads no Qt."""

import warnings
from os import PathLike
from typing import TYPE_CHECKING, Literal

from gcn_viewer.core.engine import forward as _engine
from gcn_viewer.core.engine.trace import Trace, TraceStopped
from gcn_viewer.core.messages import InputError, Note
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.adapters.checking import Mismatch
from gcn_viewer.formats.adapters.dgl import from_dgl
from gcn_viewer.formats.adapters.pyg import from_pyg
from gcn_viewer.formats.classes import with_classes
from gcn_viewer.formats.loading import load
from gcn_viewer.formats.project_file import save

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMainWindow

    from gcn_viewer.core.training.outcome import Trained

__all__ = [
    "Convention",
    "InputError",
    "Mismatch",
    "Note",
    "Project",
    "Trace",
    "TraceStopped",
    "forward",
    "from_dgl",
    "from_pyg",
    "load",
    "save",
    "show",
    "train",
    "with_classes",
]


def forward(project: Project) -> Trace:
    """Computes every step. A value that is not finite ends the trace there: see `Trace.stop`."""
    trace = _engine.forward(project)
    for problem in trace.warnings:
        warnings.warn(str(problem.message), Note, stacklevel=2)
    return trace


def train(
    project: Project,
    *,
    epochs: int | None = None,
    optimiser: Literal["sgd", "adam"] | None = None,
    learning_rate: float | None = None,
    dropout: float | None = None,
    weight_decay: float | dict[str, float] | None = None,
    patience: int | None = None,
    seed: int | None = None,
) -> "Trained":
    """Trains on the nodes' classes. The result has the new `project` and its `measures`.

    What is left out comes from the project, or if it has no weights of its own, from the paper.
    """
    settings = {name: value for name, value in locals().items() if name != "project"}
    from gcn_viewer.cli.progress import progress_line
    from gcn_viewer.core.training import outcome

    with progress_line():
        trained = outcome.train(project, **settings)
    for note in trained.notes[: None if trained.has_diverged else -1]:
        warnings.warn(str(note), Note, stacklevel=2)
    return trained


def show(project: Project | str | PathLike[str]) -> "QMainWindow":
    """Opens a project, or what `load` makes of a file, in a window.

    In a script this returns when the window is closed. In IPython, Jupyter or a running
    Qt application it returns at once.
    """
    if isinstance(project, str | PathLike):
        project = load(project)
    if not isinstance(project, Project):
        raise InputError(
            "A {kind} cannot be shown. Make a project of it first, with from_pyg, from_dgl or "
            "Project.from_arrays.",
            kind=type(project).__name__,
        )
    from gcn_viewer.app.display import require_display

    require_display()
    from gcn_viewer.app.launch import launch

    return launch(project)
