"""Typed names, for nodes and features alike."""

from collections.abc import Sequence

from gcn_viewer.core.messages import InputError, shortened


def renamed(
    names: tuple[str, ...], labels: Sequence[str], index: int, typed: str
) -> tuple[str, ...]:
    """A blank name brings the automatic label back."""
    name = " ".join(typed.split())
    if name == labels[index]:
        return names
    if name in labels and name == str(index + 1):
        raise InputError(
            "“{name}” is taken. To renumber, use Graph → Count nodes from 1.", name=name
        )
    if name in labels:
        raise InputError("The name “{name}” is taken. Choose another.", name=shortened(name, 24))
    return (*names[:index], name, *names[index + 1 :])
