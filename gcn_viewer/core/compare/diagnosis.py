"""Why some numbers do not match a project: what the search has found, judged and put into words."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from gcn_viewer.core.arrays import taken
from gcn_viewer.core.compare.comparison import Comparison
from gcn_viewer.core.compare.observed import Observed
from gcn_viewer.core.compare.search import Fit, Match, Search
from gcn_viewer.core.compare.variant import Variant
from gcn_viewer.core.engine.matrix import made_from
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.maths.rounding import concise
from gcn_viewer.core.messages import Message, listing, phrase
from gcn_viewer.core.model.project import Project

OURS, THEIRS = Message("the project"), Message("yours")

_MOST_CAUSES, _MOST_EARLIER = 6, 12
_STRAYING = 4
"""By how many half units of its last digit a right number may be off, if rounded on the way."""
_DOUBTFUL, _WORTHLESS = 0.05, 0.5
"""How many of the variants tried may be expected to fit by chance."""


class Verdict(Enum):
    AGREES = auto()
    EXPLAINED = auto()
    SEVERAL = auto()
    TOO_FEW_DIGITS = auto()
    NO_MATCH = auto()


@dataclass(frozen=True)
class Cause:
    variant: Variant
    detail: Message
    """The first step that differs."""

    @property
    def title(self) -> Message:
        return self.variant.title


@dataclass(frozen=True)
class WrongCell:
    cell: Cell | None
    """None in a matrix that the project does not show."""
    title: Message


@dataclass(frozen=True)
class Diagnosis:
    verdict: Verdict
    sentence: Message
    causes: tuple[Cause, ...] = ()
    notes: tuple[Message, ...] = ()
    cells: tuple[WrongCell, ...] = ()

    def __str__(self) -> str:
        causes = (f"- {cause.title}\n  {cause.detail}" for cause in self.causes)
        return "\n".join(
            [
                str(self.sentence),
                *causes,
                *(f"- {each.title}" for each in self.cells),
                *map(str, self.notes),
            ]
        )


def diagnose(project: Project, observed: Observed) -> Diagnosis:
    search = Search(project, observed).run()
    if not search.matches:
        return _no_match(search)
    least = min(match.cost for match in search.matches)
    best = [match for match in search.matches if match.cost == least]
    first = best[0]
    notes = (Message("That allows for intermediate values rounded by hand."),) * (
        first.fit is not Fit.EVERY_DIGIT
    )
    if not first.variant.changes:
        return _agreement(search, first, notes)
    luck = observed.chance(first.free) * first.places * search.tried[len(first.variant.changes)]
    if luck > _WORTHLESS and (len(first.variant.changes) > 1 or first.free):
        return Diagnosis(
            Verdict.NO_MATCH,
            Message("No match: too few digits were given to tell a cause from chance."),
        )
    variants = list(dict.fromkeys(match.variant for match in best))
    if luck > _DOUBTFUL or not all(_are_equal(first, match) for match in best):
        verdict = Verdict.TOO_FEW_DIGITS
        template = phrase("Too few digits were given to tell. Your {name} could come from:")
    elif len(variants) > 1:
        verdict, template = (
            Verdict.SEVERAL,
            phrase("Several causes fit equally. Your {name} comes from any of:"),
        )
    else:
        verdict, template = Verdict.EXPLAINED, phrase("Found it. Your {name} comes from:")
    return Diagnosis(
        verdict,
        Message(template, name=first.matrix),
        _causes(search, variants),
        (*_more(variants), *notes),
    )


def _agreement(search: Search, own: Match, notes: tuple[Message, ...]) -> Diagnosis:
    def error(match: Match) -> float:
        return search.observed.misfit(match.values[None])[0]

    sentence = Message("Your numbers match the project's {name}.", name=own.matrix)
    if own.fit is Fit.CLOSE:
        sentence, notes = (
            Message(
                "Your numbers are close to the project's {name}: off by up to {error}. "
                "Rounding by hand could explain that, and so could a small slip.",
                name=own.matrix,
                error=concise(search.own_error(own.matrix), 3),
            ),
            (),
        )
    rivals = [
        match.variant
        for match in search.matches
        if match.matrix == own.matrix
        and error(match) <= max(error(own), 1)
        and len(match.variant.changes) == 1
        and match.cost <= own.cost + 1
        and not _are_equal(own, match)
    ]
    if not rivals:
        return Diagnosis(Verdict.AGREES, sentence, (), notes)
    sentence = Message(
        "{sentence} But too few digits were given to tell it from:", sentence=sentence
    )
    return Diagnosis(
        Verdict.TOO_FEW_DIGITS, sentence, _causes(search, rivals), (*_more(rivals), *notes)
    )


def _no_match(search: Search) -> Diagnosis:
    name = search.nearest_matrix
    places = (search.own, name), *((search.reordered, other) for other in search.other_names)
    for trace, place in places:
        if cells := _few_wrong_cells(search, trace, place):
            sentence = Message(
                "No convention or common slip gives these numbers, but {right} of the {count} "
                "agree with the project's. These do not:",
                right=search.observed.values.size - len(cells),
                count=search.observed.values.size,
            )
            meaning = Message("{name}: {meaning}", name=place, meaning=trace.matrix(place).meaning)
            notes = (meaning,) * (trace is not search.own) + _look_earlier(trace, place)
            return Diagnosis(Verdict.NO_MATCH, sentence, (), notes, cells)
    sentence = Message(
        "No match. None of {count:,} conventions, slips and pairs of them gives these numbers.",
        count=sum(search.tried) - 1,
    )
    if not search.refitted:
        if stop := search.own.stop:
            return Diagnosis(Verdict.NO_MATCH, sentence, notes=(stop.message,))
        notes = _largest_error(search, name), *_look_earlier(search.own, name)
        return Diagnosis(Verdict.NO_MATCH, sentence, notes=notes)
    fewest = min(len(variant.changes) for variant in search.refitted)
    variants = [variant for variant in search.refitted if len(variant.changes) == fewest]
    sentence = Message("{sentence} But other weights would fit:", sentence=sentence)
    return Diagnosis(Verdict.NO_MATCH, sentence, _causes(search, variants), _more(variants))


def _look_earlier(trace: Trace, name: str) -> tuple[Message, ...]:
    sources = {*made_from([matrix := trace.matrix(name)])} - {matrix}
    earlier = [
        step.result.name for step in trace.steps[1:] if step.result and step.result in sources
    ]
    if not earlier:
        return ()
    note = Message(
        "A slip may have been carried along from an earlier matrix. Give yours in turn, "
        "to find the first that differs: {names}.",
        names=listing(earlier[:_MOST_EARLIER], len(earlier)),
    )
    return (note,)


def _few_wrong_cells(search: Search, trace: Trace, name: str) -> tuple[WrongCell, ...]:
    """Empty unless the place of the numbers is known, and most of them are right."""
    if trace.stop:
        return ()
    observed, matrix = search.observed, trace.matrix(name)
    rows = np.arange(matrix.shape[0]) if observed.rows is None else observed.rows
    columns = np.arange(matrix.shape[1]) if observed.column is None else np.array([observed.column])
    if (len(rows), len(columns)) != observed.values.shape:
        return ()
    ours = taken(matrix.values, rows, columns)
    is_wrong = np.abs(ours - observed.values) > _STRAYING * observed.lenient
    if is_wrong.sum() > min(_MOST_CAUSES, np.count_nonzero(ours) / 2):
        return ()
    row_labels, column_labels = trace.labels(matrix)

    def wrong(down: int, across: int) -> WrongCell:
        cell = Cell(matrix, int(rows[down]), int(columns[across]))
        title = Message(
            "{name}[{row}, {column}] is {ours}, and you have {yours}",
            name=matrix.name,
            row=row_labels[cell.row],
            column=column_labels[cell.column],
            ours=concise(cell.value, max(observed.decimals or 0, 3)),
            yours=concise(float(observed.values[down, across]), 8),
        )
        return WrongCell(cell if trace is search.own else None, title)

    return tuple(wrong(*place) for place in np.argwhere(is_wrong).tolist())


def _largest_error(search: Search, name: str) -> Message:
    error = concise(search.own_error(name), 3)
    return Message(
        "They are off by up to {error} from the project's {name}.", error=error, name=name
    )


def _causes(search: Search, variants: list[Variant]) -> tuple[Cause, ...]:
    return tuple(
        Cause(
            variant,
            Comparison(
                search.own, variant.trace(search.project, search.own), OURS, THEIRS
            ).sentence,
        )
        for variant in sorted(variants, key=_oddness)[:_MOST_CAUSES]
    )


def _oddness(variant: Variant) -> tuple[int, int]:
    """Of equal causes, a plain setting comes first, and a whole library after it."""
    changes = variant.changes
    return sum(bool(each.rewrite) for each in changes), sum(
        each.topic == "convention" for each in changes
    )


def _more(variants: list[Variant]) -> tuple[Message, ...]:
    more = len(variants) - _MOST_CAUSES
    return (Message("So would {count:,} more.", count=more),) * (more > 0)


def _are_equal(one: Match, other: Match) -> bool:
    return np.allclose(one.values, other.values, rtol=1e-9, atol=1e-12)
