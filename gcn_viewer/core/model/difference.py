"""The reversible difference between two frozen values, found without knowing what they mean."""

from __future__ import annotations

import sys
from dataclasses import dataclass, fields, is_dataclass, replace
from operator import eq
from typing import Any

import numpy as np
from scipy import sparse

from gcn_viewer.core.arrays import Bools


@dataclass(frozen=True)
class Swap:
    """A value that is replaced whole."""

    before: Any
    after: Any

    def apply(self, _: Any, *, forwards: bool) -> Any:
        return self.after if forwards else self.before


@dataclass(frozen=True)
class Splice:
    """A run of rows that is replaced in a tuple or an array; the rest is not kept."""

    start: int
    before: Any
    after: Any

    def apply(self, rows: Any, *, forwards: bool) -> Any:
        old, new = (self.before, self.after) if forwards else (self.after, self.before)
        head, tail = rows[: self.start], rows[self.start + _length(old) :]
        if isinstance(rows, tuple):
            return head + new + tail
        if isinstance(rows, np.ndarray):
            return np.concatenate([head, new, tail])
        return sparse.vstack([head, new, tail], format="csr")


@dataclass(frozen=True)
class Parts:
    """Differences inside a dataclass by field name, or inside a tuple of them by index."""

    parts: dict[Any, Difference]

    def apply(self, whole: Any, *, forwards: bool) -> Any:
        if isinstance(whole, tuple):
            return tuple(
                self.parts[index].apply(item, forwards=forwards) if index in self.parts else item
                for index, item in enumerate(whole)
            )
        changed = {
            name: part.apply(getattr(whole, name), forwards=forwards)
            for name, part in self.parts.items()
        }
        return replace(whole, **changed)


Difference = Swap | Splice | Parts


def difference(before: Any, after: Any) -> Difference | None:
    """What turns `before` into `after` and back again; None if they are equal."""
    if before is after:
        return None
    if type(before) is not type(after) and (_is_array(before) or _is_array(after)):
        return Swap(before, after)
    # One that compares by value, such as a convention, is only valid as a whole.
    if is_dataclass(before) and type(before) is type(after) and not _is_value(before):
        names = [field.name for field in fields(before)]
        return _parts({name: (getattr(before, name), getattr(after, name)) for name in names})
    if isinstance(before, tuple):
        if len(before) == len(after) and before and is_dataclass(before[0]):
            return _parts(dict(enumerate(zip(before, after, strict=True))))
        return _splice(before, after)
    if _is_array(before):
        same_rows = before.shape[1:] == after.shape[1:]
        return _splice(before, after) if same_rows else Swap(before, after)
    return None if before == after else Swap(before, after)


def bytes_held(value: Any) -> int:
    """Roughly how much memory a difference, or anything inside one, keeps alive."""
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, sparse.csr_array):
        return sum(map(bytes_held, (value.data, value.indices, value.indptr)))
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    if isinstance(value, dict):
        value = tuple(value.values())
    return sys.getsizeof(value) + (sum(map(bytes_held, value)) if isinstance(value, tuple) else 0)


def _parts(pairs: dict[Any, tuple[Any, Any]]) -> Parts | None:
    parts = {key: part for key, pair in pairs.items() if (part := difference(*pair))}
    return Parts(parts) if parts else None


def _splice(before: Any, after: Any) -> Splice | None:
    old, new = _length(before), _length(after)
    shared = min(old, new)
    equal = _equal_rows(before[:shared], after[:shared])
    if (start := _leading(equal)) == old == new:
        return None
    rest = shared - start
    ends = equal[start:] if old == new else _equal_rows(before[old - rest :], after[new - rest :])
    tail = _leading(ends[::-1])
    return Splice(start, _owned(before[start : old - tail]), _owned(after[start : new - tail]))


def _equal_rows(first: Any, second: Any) -> Bools:
    if isinstance(first, tuple):
        return np.fromiter(map(eq, first, second), bool, len(first))
    if isinstance(first, np.ndarray):
        return np.asarray((first == second).all(axis=tuple(range(1, first.ndim))))
    return np.asarray(np.diff((first != second).indptr) == 0)


def _leading(flags: Bools) -> int:
    return len(flags) if flags.all() else int(flags.argmin())


def _owned(rows: Any) -> Any:
    # A slice of an array would keep the whole array alive.
    return rows.copy() if isinstance(rows, np.ndarray) else rows


def _length(rows: Any) -> int:
    return len(rows) if isinstance(rows, tuple) else int(rows.shape[0])


def _is_value(record: Any) -> bool:
    return bool(record.__dataclass_params__.eq)


def _is_array(value: Any) -> bool:
    return isinstance(value, np.ndarray | sparse.csr_array)
