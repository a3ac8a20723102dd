"""One file or pasted text, and the record of what was assumed while reading it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from gcn_viewer.core.messages import InputError, Message, tr
from gcn_viewer.core.progress import report_progress

Answer = str | tuple[str, ...]
YES, NO = "yes", "no"


@dataclass(frozen=True)
class Source:
    path: Path | None = None
    text: str = ""
    """What was pasted, if there is no path."""
    title: Message | None = None

    @property
    def name(self) -> str:
        return self.path.name if self.path else str(self.title or tr("The clipboard"))

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower() if self.path else ""


@dataclass(frozen=True)
class Choice:
    """Something that could be read in more than one way."""

    role: str
    file: str
    key: str
    title: Message
    options: Mapping[str, Message]
    chosen: Answer | None
    reason: Message | None
    open: bool
    """Whether neither the file nor the user has settled it."""

    @property
    def address(self) -> str:
        return f"{self.role}:{self.key}"

    @property
    def note(self) -> Message:
        chosen = (self.chosen,) if isinstance(self.chosen, str) else self.chosen or ()
        return Message(
            "{file}: {title}: {answer}. {reason}" if self.reason else "{file}: {title}: {answer}.",
            file=self.file,
            title=self.title,
            answer=", ".join(str(self.options[each]) for each in chosen) or Message("none"),
            reason=self.reason,
        )


class FileError(InputError):
    """An error that names its file already."""


class Undecided(FileError):
    """Reading cannot go on without the user's answer."""

    def __init__(self, choice: Choice, suggestion: str | None) -> None:
        super().__init__("{file}: {reason}", file=choice.file, reason=choice.reason)
        self.choice, self.suggestion = choice, suggestion

    @property
    def ways_on(self) -> list[str]:
        return [self.suggestion] if self.suggestion else list(self.choice.options)


@dataclass
class Report:
    choices: list[Choice] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    stretched: bool = False
    """Whether the inputs agreed only after nodes were added or dropped."""
    has_checkpoint: bool = False
    stand_ins: list[Message] = field(default_factory=list)
    """Those of the notes that are about made-up features and layers."""

    def note_stand_in(self, note: Message) -> None:
        self.notes.append(note)
        self.stand_ins.append(note)

    def forget_stand_ins(self) -> None:
        self.notes = [note for note in self.notes if note not in self.stand_ins]

    @property
    def leaves_something_open(self) -> bool:
        return self.stretched or any(choice.open for choice in self.choices)

    def reopen(self, address: str, reason: Message | None) -> None:
        """Marks a choice that was answered on the user's behalf."""
        self.choices = [
            replace(choice, reason=reason, open=True) if choice.address == address else choice
            for choice in self.choices
        ]

    def lines(self, *, settled_too: bool) -> list[str]:
        choices = (choice.note for choice in self.choices if choice.open or settled_too)
        return [*map(str, (*choices, *self.notes))]


@dataclass(frozen=True)
class Reading:
    """One source being read in one role: "graph", "features", "weights 1", …"""

    source: Source
    role: str
    answers: Mapping[str, Answer]
    """By a choice's key for every file, or by its address for one."""
    report: Report

    def answer(self, key: str) -> Answer | None:
        return self.answers.get(f"{self.role}:{key}", self.answers.get(key))

    def choose(
        self,
        key: str,
        title: Message,
        options: Mapping[str, Message],
        assumed: str | None,
        reason: Message | None = None,
        *,
        sure: bool = False,
        suggestion: str | None = None,
    ) -> str:
        """The user's answer, or what is `assumed`. With neither, `reason` says what is open."""
        (chosen,) = self._record(key, title, options, assumed, reason, sure, suggestion)
        return chosen

    def choose_many(
        self, key: str, title: Message, names: Sequence[str], assumed: Sequence[str], *, sure: bool
    ) -> tuple[str, ...]:
        return self._record(key, title, as_options(names), tuple(assumed), None, sure, None)

    def note(self, note: Message) -> None:
        self.report.notes.append(Message("{file}: {note}", file=self.source.name, note=note))

    def error(self, template: str, /, line: int | None = None, **arguments: object) -> InputError:
        return FileError(
            "{file}: {cause}" if line is None else "{file}, line {line}: {cause}",
            file=self.source.name,
            line=line,
            cause=Message(template, **arguments),
        )

    def progress(self, done: float, total: float) -> None:
        report_progress(Message("Reading {file}", file=self.source.name), done, total)

    def _record(
        self,
        key: str,
        title: Message,
        options: Mapping[str, Message],
        assumed: Answer | None,
        reason: Message | None,
        sure: bool,
        suggestion: str | None,
    ) -> tuple[str, ...]:
        given = self.answer(key)
        chosen = assumed if given is None else given
        values = (chosen,) if isinstance(chosen, str) else chosen or ()
        for value in values:
            if value not in options:
                raise self.error(
                    "{title} cannot be “{value}”. Choose from: {known}.",
                    title=title,
                    value=value,
                    known=", ".join(list(options)[:20]),
                )
        if given is not None:
            reason, sure = None, True
        choice = Choice(self.role, self.source.name, key, title, options, chosen, reason, not sure)
        if not any(
            (made.address, made.chosen) == (choice.address, chosen) for made in self.report.choices
        ):
            self.report.choices.append(choice)
        if chosen is None:
            raise Undecided(choice, suggestion)
        return values


@contextmanager
def naming_the_file(reading: Reading) -> Iterator[None]:
    try:
        yield
    except FileError:
        raise
    except InputError as error:
        raise reading.error("{cause}", cause=error) from None


def as_options(names: Sequence[str]) -> dict[str, Message]:
    """Options that are the file's own words."""
    return {name: Message("{name}", name=name) for name in names}
