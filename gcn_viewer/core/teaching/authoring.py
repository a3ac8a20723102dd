"""The few words in which the gallery's lessons are written."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gcn_viewer.core.graphs.layouts import SPACING
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.graph import Edges
from gcn_viewer.core.model.layer import ActivationName, Setting
from gcn_viewer.core.model.lesson import LayerSetting, Lesson, LessonScene
from gcn_viewer.core.model.project import Project

Rows = Sequence[Sequence[float]]
PATH = [(0, 0.7), (0.7, 0), (1.4, 0.7)], [(0, 1), (1, 2)]


def drawn(
    places: Rows,
    pairs: Sequence[tuple[int, int]],
    X: Any,
    weights: Sequence[Any],
    *,
    directed: bool = False,
    names: Sequence[str] = (),
) -> Project:
    """A project with no activations. `places` are in edge lengths."""
    project = Project.from_arrays(np.zeros((len(places),) * 2), X, weights, "none")
    return replace(
        project,
        nodes=replace(project.nodes, names=tuple(names) or project.nodes.names),
        edges=Edges.listed(np.array(pairs), directed=directed),
        positions=SPACING * np.array(places, dtype=np.float64),
    )


class Script:
    def __init__(self, project: Project, title: str) -> None:
        self._project, self._title = project, title
        self._scenes: list[LessonScene] = []
        self._settings = tuple(LayerSetting.of(layer) for layer in project.layers)

    def use(
        self,
        convention: Convention | None = None,
        activation: ActivationName | None = None,
        kind: str = "",
        **options: Setting,
    ) -> None:
        """In every layer but a readout, for the scenes that follow."""
        self._settings = tuple(
            each
            if each.kind_name == "readout"
            else LayerSetting(
                each.layer,
                convention or each.convention,
                activation or each.activation,
                kind or each.kind_name,
                tuple(options.items()) if kind else each.options,
            )
            for each in self._settings
        )

    def say(
        self,
        caption: str,
        role: str,
        cell: tuple[int, int] | None = None,
        *,
        layer: int | None = None,
        **looks: Any,
    ) -> None:
        layer = layer or int(role in ("aggregate", "transform", "activate", "scores", "attention"))
        step = self._project.layers[layer - 1].id if layer else None, role
        self._scenes.append(LessonScene(caption, step, cell, settings=self._settings, **looks))

    @property
    def project(self) -> Project:
        return replace(self._project, lesson=Lesson(self._title, tuple(self._scenes)))
