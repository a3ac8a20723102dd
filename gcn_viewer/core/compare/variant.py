"""A project computed in another way, by the same forward pass with a few changes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from gcn_viewer.core.edits.layers import set_convention
from gcn_viewer.core.engine.forward import run
from gcn_viewer.core.engine.matrix import Matrix, Operation
from gcn_viewer.core.engine.tape import Tape
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.maths import notation
from gcn_viewer.core.maths.notation import Notation
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.convention import LIBRARY_TITLES, PRESETS
from gcn_viewer.core.model.project import Project

PRIME = "′"

Rewrite = Callable[[Tape, str, Operation], Operation]
"""Gets each matrix's name and operation as it is recorded, and returns the one to run."""


@dataclass(frozen=True, eq=False)
class Change:
    """An edit of the project, or what no setting allows: a rewrite of its operations."""

    title: Message
    topic: str = ""
    """Two changes with one topic exclude each other."""
    edit: Callable[[Project], Project] | None = None
    rewrite: Rewrite | None = None


@dataclass(frozen=True)
class Variant:
    changes: tuple[Change, ...] = ()

    @classmethod
    def of_preset(cls, name: str) -> Variant:
        edit = partial(set_convention, convention=PRESETS[name])
        return cls((Change(LIBRARY_TITLES[PRESETS[name].library], edit=edit),))

    @classmethod
    def of_conventions_in(cls, pinned: Project) -> Variant:
        """The conventions that a project has now, whatever it is given later."""
        conventions = {layer.id: layer.convention for layer in pinned.layers}

        def edit(project: Project) -> Project:
            layers = (
                replace(layer, convention=conventions.get(layer.id, pinned.layers[-1].convention))
                for layer in project.layers
            )
            return replace(project, layers=tuple(layers))

        return cls((Change(Message("Pinned"), edit=edit),))

    @property
    def title(self) -> Message:
        title, *rest = (change.title for change in self.changes)
        for more in rest:
            title = Message("{first}, and {second}", first=title, second=more)
        return title

    def plus(self, change: Change) -> Variant:
        return Variant((*self.changes, change))

    def trace(
        self, project: Project, earlier: Trace | None = None, *, primed: bool = False
    ) -> Trace:
        """`primed` marks the name and symbol of every matrix, to show it beside the project's."""
        for change in self.changes:
            project = change.edit(project) if change.edit else project
        rewrites = [change.rewrite for change in self.changes if change.rewrite]
        return run(_VariantTape(project, earlier, rewrites, primed))


class _VariantTape(Tape):
    def __init__(
        self, project: Project, earlier: Trace | None, rewrites: list[Rewrite], primed: bool
    ) -> None:
        super().__init__(project, earlier)
        self._rewrites, self._primed = rewrites, primed

    def record(self, name: str, symbol: Notation, meaning: Message, operation: Operation) -> Matrix:
        for rewrite in self._rewrites:
            operation = rewrite(self, name, operation)
        return super().record(name, symbol, meaning, operation)

    def make(self, name: str, symbol: Notation, meaning: Message, operation: Operation) -> Matrix:
        if self._primed:
            name, symbol = name + PRIME, notation.primed(symbol)
        return super().make(name, symbol, meaning, operation)
