"""Where SOURCE and INPUTS become a Project, for the window, the command line and the API alike."""

from collections.abc import Sequence
from dataclasses import asdict
from os import PathLike, fspath
from pathlib import Path

from gcn_viewer.core.edits.layers import change_convention, change_layer
from gcn_viewer.core.model.convention import Normalisation, preset
from gcn_viewer.core.model.conversion import per_layer
from gcn_viewer.core.model.layer import ActivationName
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.examples import load_example
from gcn_viewer.formats.project_file import read_project

EXAMPLE_PREFIX = "example:"


def load(source: str | PathLike[str]) -> Project:
    """Opens a project file, or `example:NAME`."""
    path = path_of(source)
    return read_project(path) if path else load_example(fspath(source).removeprefix(EXAMPLE_PREFIX))


def path_of(source: str | PathLike[str]) -> Path | None:
    is_example = isinstance(source, str) and source.startswith(EXAMPLE_PREFIX)
    return None if is_example else Path(source)


def with_inputs(
    project: Project,
    convention: str | None,
    norm: Normalisation | None,
    activations: Sequence[ActivationName] | None,
) -> Project:
    """The project with the settings that were given in place of its own."""
    if convention:
        project = change_convention(project, **asdict(preset(convention)))
    if norm:
        project = change_convention(project, normalisation=norm)
    if activations:
        count = len(project.layers)
        names = [activations[0]] * count if len(activations) == 1 else activations
        for index, name in enumerate(per_layer(names, count, "--activation")):
            project = change_layer(project, index, activation=name)
    return project
