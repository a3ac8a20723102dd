"""A sheet is one editable table of a project: what its cells say, and what writing to them does."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from gcn_viewer.core.engine.matrix import Axis
from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import Along

Shape = tuple[int, int]
Cells = Sequence[Sequence[str]]


class Area(NamedTuple):
    rows: range
    columns: range

    @classmethod
    def whole(cls, shape: Shape) -> Area:
        return cls(range(shape[0]), range(shape[1]))

    @property
    def shape(self) -> Shape:
        return len(self.rows), len(self.columns)


@dataclass(frozen=True, eq=False)
class Sheet(ABC):
    project: Project

    @property
    @abstractmethod
    def name(self) -> str:
        """The name of its matrix in the trace, or else a title."""

    @property
    @abstractmethod
    def shape(self) -> Shape: ...

    @abstractmethod
    def labels(self, along: Along) -> Sequence[str]: ...

    @abstractmethod
    def text(self, row: int, column: int) -> str:
        """The cell as it was typed."""

    @abstractmethod
    def plain(self, row: int, column: int) -> str:
        """The cell as a spreadsheet should get it, which would take 1/3 for a date."""

    @abstractmethod
    def written(self, top: int, left: int, cells: Cells) -> Project:
        """The project with these entries in it. They must fit."""

    @abstractmethod
    def cleared(self, area: Area) -> Project: ...

    def is_text(self, column: int) -> bool:
        return False

    def axis(self, along: Along) -> Axis | None:
        return None

    def renamed(self, along: Along, index: int, name: str) -> Project:
        raise InputError("Only nodes and input features have names.")

    def holding(self, project: Project) -> Self:
        return replace(self, project=project)
