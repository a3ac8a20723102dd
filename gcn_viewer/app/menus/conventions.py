"""The commands that change a convention, for all layers or for the one being edited."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from gcn_viewer.app.commands import SEPARATOR, Command, Entry
from gcn_viewer.app.dialogs.forms import ask_number
from gcn_viewer.core.edits.layers import map_conventions
from gcn_viewer.core.engine.normalising import WORDINGS
from gcn_viewer.core.maths.rounding import concise, shortest
from gcn_viewer.core.messages import phrase, tr
from gcn_viewer.core.model.convention import (
    DGL_NORMS,
    LIBRARY_TITLES,
    PRESETS,
    Convention,
    Normalisation,
)
from gcn_viewer.core.model.project import Project

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow

_Change = Callable[[Convention], Convention]

PRESET_TEXTS = {
    "paper": phrase("Paper: Kipf and Welling's formula"),
    "pyg": phrase("PyG: GCNConv"),
    "dgl": phrase("DGL: add_self_loop, then GraphConv"),
    "pygcn": phrase("pygcn: symmetrised, normalised by row"),
}


def convention_title(project: Project) -> str:
    return _agreed(project, lambda each: str(LIBRARY_TITLES[each.library]))


def normalisation_title(project: Project) -> str:
    def title(convention: Convention) -> str:
        name = convention.normalisation
        if convention.library == "dgl" and name != "none":
            return tr("{title} ({name})", title=WORDINGS[name].title, name=DGL_NORMS[name])
        return str(WORDINGS[name].title)

    return _agreed(project, title)


def loops_title(project: Project) -> str:
    def title(convention: Convention) -> str:
        if not convention.self_loops:
            return tr("Off")
        weight = convention.loop_weight
        return tr("On") if weight == 1 else tr("Weight {weight}", weight=concise(weight, 3))

    return _agreed(project, title)


def _agreed(project: Project, title: Callable[[Convention], str]) -> str:
    titles = {title(layer.convention) for layer in project.layers}
    return tr("Mixed") if len(titles) > 1 else next(iter(titles), "–")


class Scope:
    def __init__(self, *, all_layers: bool) -> None:
        self._all_layers = all_layers
        self._prefix = "" if all_layers else "layer-"

    def conventions(self, window: MainWindow) -> Iterator[Entry]:
        """The presets, and then the options of the library in use, under its own names."""
        for name, text in PRESET_TEXTS.items():
            yield self._preset(name, tr(text))
        libraries = {convention.library for convention in self._current(window)}
        if len(libraries) == 1:
            yield SEPARATOR
            yield from {"pyg": self._pyg, "dgl": self._dgl}.get(libraries.pop(), self._directions)()

    def normalisations(self) -> list[Entry]:
        def command(name: Normalisation) -> Command:
            wording = WORDINGS[name]
            tip = tr(
                "{sentence}\nDGL calls this norm=“{name}”.",
                sentence=wording.sentence,
                name=DGL_NORMS[name],
            )
            choice = self._choice(
                f"{wording.title}\t{wording.formula}", tr("Change normalisation"), _normalised(name)
            )
            return replace(choice, id=f"{self._prefix}norm-{name}", tip=tip)

        return [*map(command, WORDINGS)]

    def loops(self) -> list[Entry]:
        on = self._choice(tr("O&n"), tr("Switch self-loops on"), _with(self_loops=True))
        off = self._choice(tr("O&ff"), tr("Switch self-loops off"), _with(self_loops=False))
        return [
            replace(on, id=f"{self._prefix}loops-on"),
            replace(off, id=f"{self._prefix}loops-off"),
            SEPARATOR,
            Command(
                f"{self._prefix}loop-weight",
                tr("&Weight…"),
                self._ask_weight,
                enabled=self._current,
            ),
        ]

    def _directions(self) -> Iterator[Entry]:
        for direction, text in (
            ("against", tr("Messages go against the arrows")),
            ("along", tr("Messages follow the arrows")),
            ("both", tr("Messages go both ways")),
        ):
            yield self._choice(text, tr("Change the flow of messages"), _with(direction=direction))

    def _pyg(self) -> Iterator[Entry]:
        yield self._switch("improved", _with(loop_weight=2), _with(loop_weight=1))
        yield self._switch("add_self_loops", _with(self_loops=True), _with(self_loops=False))
        yield self._switch("normalize", _normalised("symmetric"), _normalised("none"))
        yield self._switch(
            'flow="target_to_source"', _with(direction="against"), _with(direction="along")
        )

    def _dgl(self) -> Iterator[Entry]:
        edit = tr("Change an option")
        yield self._switch("remove_self_loop", _with(old_loops="remove"), _with(old_loops="add"))
        yield self._switch("add_self_loop", _with(self_loops=True), _with(self_loops=False))
        yield SEPARATOR
        for name in ("symmetric", "row"):
            text = f'EdgeWeightNorm("{DGL_NORMS[name]}")'
            yield self._switch(text, _with(weight_norm=name), _with(weight_norm="none"))
        yield Command(
            "",
            self._eps_title,
            self._ask_eps,
            enabled=lambda w: any(each.weight_norm != "none" for each in self._current(w)),
        )
        yield SEPARATOR
        for ours, theirs in DGL_NORMS.items():
            yield self._choice(
                f'norm="{theirs}"\t{WORDINGS[ours].formula}', edit, _normalised(ours)
            )
        yield self._switch(
            "allow_zero_in_degree", _with(allows_unreached=True), _with(allows_unreached=False)
        )

    def _preset(self, name: str, text: str) -> Command:
        choice = self._choice(text, tr("Change convention"), lambda _: PRESETS[name])
        return replace(
            choice, checked=lambda w: {each.library for each in self._current(w)} == {name}
        )

    def _choice(self, text: str, edit: str, change: _Change) -> Command:
        run = partial(self._apply, edit=edit, change=change)
        return Command("", text, run, enabled=self._current, checked=partial(self._holds, change))

    def _switch(self, text: str, on: _Change, off: _Change) -> Command:
        def run(window: MainWindow) -> None:
            self._apply(window, tr("Change an option"), off if self._holds(on, window) else on)

        return Command("", text, run, checked=partial(self._holds, on))

    def _holds(self, change: _Change, window: MainWindow) -> bool:
        current = self._current(window)
        return bool(current) and all(change(each) == each for each in current)

    def _ask_weight(self, window: MainWindow) -> None:
        current = self._current(window)[0].loop_weight
        if (weight := ask_number(window, tr("Weight of each self-loop"), current)) is not None:
            self._apply(
                window, tr("Set self-loop weight"), _with(self_loops=True, loop_weight=weight)
            )

    def _eps_title(self, window: MainWindow) -> str:
        return f"eps={shortest(self._current(window)[0].eps)}…"

    def _ask_eps(self, window: MainWindow) -> None:
        current = self._current(window)[0].eps
        if (eps := ask_number(window, tr("Added to each sum of weights"), current)) is not None:
            self._apply(window, tr("Change an option"), _with(eps=eps))

    def _apply(self, window: MainWindow, edit: str, change: _Change) -> None:
        project = map_conventions(window.document.project, change, self._indices(window))
        window.document.edit(edit, project)

    def _indices(self, window: MainWindow) -> Sequence[int]:
        if self._all_layers or not window.inputs.layers.layer:
            return range(len(window.document.project.layers))
        return [window.inputs.layers.index]

    def _current(self, window: MainWindow) -> list[Convention]:
        return [window.document.project.layers[index].convention for index in self._indices(window)]


def _with(**settings: Any) -> _Change:
    return partial(replace, **settings)


def _normalised(name: Normalisation) -> _Change:
    return partial(Convention.normalised, normalisation=name)
