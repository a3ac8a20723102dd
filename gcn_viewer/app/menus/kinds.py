"""A layer's kind, its options and its parameters, listed from what the kind declares."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from gcn_viewer.app.commands import SEPARATOR, Command, Entry
from gcn_viewer.app.dialogs.forms import ask_count, ask_number
from gcn_viewer.core.edits.layers import set_kind
from gcn_viewer.core.layers import kinds
from gcn_viewer.core.layers.kind import Option
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.layer import Layer, Setting

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


def kind_commands(window: MainWindow) -> Iterator[Entry]:
    """The kinds, and below them the options of the one in use."""
    if (layer := window.inputs.layers.layer) is None:
        return
    for name, kind in kinds().items():
        yield _choice(str(kind.title), name == layer.kind_name, name)
    for name, option in layer.kind.options.items():
        yield SEPARATOR
        yield from _option_commands(layer, name, option)


def parameter_commands(window: MainWindow) -> Iterator[Entry]:
    page = window.inputs.layers

    def command(key: str) -> Command:
        return Command(
            "", key, lambda _: page.show_layer(page.index, key), checked=lambda _: page.key == key
        )

    return (command(key) for key in (page.layer.parameters if page.layer else ()) if key != "b")


def _option_commands(layer: Layer, name: str, option: Option) -> Iterator[Entry]:
    value, kind = layer.option(name), layer.kind_name
    if isinstance(value, bool):
        yield _choice(str(option.title), value, kind, **{name: not value})
    elif option.choices:
        for choice, title in option.choices.items():
            text = tr("{option}: {value}", option=option.title, value=title)
            yield _choice(text, choice == value, kind, **{name: choice})
    else:
        text = tr("{option}: {value}…", option=option.title, value=shortest(float(value)))
        yield Command("", text, partial(_ask, layer=layer, name=name, option=option))


def _choice(text: str, is_checked: bool, kind: str, **options: Setting) -> Command:
    return Command("", text, lambda w: _set(w, kind, options), checked=lambda _: is_checked)


def _ask(window: MainWindow, layer: Layer, name: str, option: Option) -> None:
    title, value = str(option.title), layer.option(name)
    given = (
        ask_count(window, title, value, option.counts)
        if option.counts
        else ask_number(window, title, value)
    )
    if given is not None:
        _set(window, layer.kind_name, {name: given})


def _set(window: MainWindow, kind: str, options: dict[str, Setting]) -> None:
    change = partial(set_kind, window.document.project, window.inputs.layers.index, kind, **options)
    window.document.edit(tr("Change an option" if options else "Change the kind of layer"), change)
