"""Every sentence that users read passes through here, as a whole template with arguments."""

import gettext
import locale
import os
import re
from collections.abc import Collection, Sequence
from importlib.resources import files

LANGUAGES = {"en": "English", "ja": "日本語"}

_catalogue = gettext.NullTranslations()


def use_language(code: str) -> None:
    global _catalogue
    folder = str(files("gcn_viewer.resources") / "locale")
    _catalogue = gettext.translation("gcn_viewer", folder, [code], fallback=code == "en")


def system_language() -> str:
    """By the variables that gettext reads, or where none is set by the system's locale."""
    given = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, given), None) or locale.getlocale()[0] or ""
    return "ja" if name.lower().startswith("ja") else "en"


def language() -> str:
    return _catalogue.info().get("language", "en")


def translated(text: str) -> str:
    return text and _catalogue.gettext(text)


def phrase(text: str) -> str:
    """Marks a sentence for translation that is passed on before it becomes a Message."""
    return text


class Message:
    """A sentence that is put into words only when it is shown."""

    __slots__ = ("arguments", "template")

    def __init__(self, template: str, /, **arguments: object) -> None:
        self.template = template
        self.arguments = arguments

    def __str__(self) -> str:
        return translated(self.template).format(**self.arguments)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


def tr(template: str, /, **arguments: object) -> str:
    """The words of a sentence that is shown at once."""
    return str(Message(template, **arguments))


def plural(one: str, many: str, count: int, /, **arguments: object) -> Message:
    return Message(one if count == 1 else many, count=count, **arguments)


def listing(first: Sequence[str], total: int) -> Message:
    """Names in running text. `first` holds as many of the `total` as are worth reading."""
    if total > len(first):
        rest = total - len(first)
        return Message("{names} and {rest:,} more", names=", ".join(first), rest=rest)
    if total == 1:
        return Message("{name}", name=first[0])
    return Message("{names} and {last}", names=", ".join(first[:-1]), last=first[-1])


def some_of(names: Sequence[str]) -> Message:
    return listing([shortened(name, 40) for name in names[:5]], len(names))


def natural_key(name: str) -> str:
    """Sorts W10 after W2."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


class Note(UserWarning):
    """Something that was assumed, or that may surprise. The window shows it; the API warns."""


class InputError(ValueError):
    """Something given by the user cannot be used. The message names the cause."""

    def __init__(self, template: str, /, **arguments: object) -> None:
        super().__init__(Message(template, **arguments))

    def __reduce__(self) -> tuple[object, ...]:
        # Worker processes send errors back pickled, and the words are no longer a template.
        return InputError, (str(self).replace("{", "{{").replace("}", "}}"),)


def require_among(name: str, known: Collection[str], what: Message | str) -> None:
    if name not in known:
        raise InputError(
            "There is no {what} “{name}”. Choose from: {known}.",
            what=what,
            name=name,
            known=", ".join(known),
        )
