"""Which nodes a file marks for training, validation and testing, and which graph each is in."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from gcn_viewer.core.arrays import Ints
from gcn_viewer.core.messages import InputError, shortened
from gcn_viewer.core.model.graph import TEST, TRAIN, UNUSED, VALIDATION
from gcn_viewer.formats.reading.grid import Cells
from gcn_viewer.formats.reading.headers import keyword

_WORDS = {
    TRAIN: ("train", "training"),
    VALIDATION: ("val", "valid", "validation"),
    TEST: ("test", "testing"),
}
SPLIT_OF = dict.fromkeys(("", "none", "na", "unused", "unlabeled", "unlabelled"), UNUSED) | {
    word: split for split, words in _WORDS.items() for word in words
}
MASK_NAMES = {
    split: [form.format(word) for word in words for form in ("{}mask", "{}idx", "idx{}", "{}index")]
    for split, words in _WORDS.items()
}
MEMBERSHIP_NAMES = "batch", "graphid", "graphindicator", "graphnumber"
_TRUTHS = {"1": 1, "true": 1, "yes": 1, "0": 0, "false": 0, "no": 0, "": 0}


def splits_of(marked: Mapping[int, Any], nodes: int) -> Ints | None:
    """Each is a mask or a list of rows. Of several masks side by side, the first counts."""
    splits = np.zeros(nodes, dtype=np.int64)
    for split, given in marked.items():
        if not isinstance(given, np.ndarray) or given.dtype.kind not in "biuf":
            continue
        values = given[:, 0] if given.ndim == 2 and len(given) == nodes else given.ravel()
        is_mask = len(values) == nodes and np.isin(values, (0, 1)).all()
        rows = np.flatnonzero(values) if is_mask else values.astype(np.int64)
        if not ((rows >= 0) & (rows < nodes)).all() or splits[rows].any():
            raise InputError(
                "The masks for training, validation and testing overlap, or name nodes that are "
                "not there."
            )
        splits[rows] = split
    return splits if splits.any() else None


def splits_among(columns: dict[str, int], cells: Cells) -> Ints | None:
    """Takes the columns that it uses out of `columns`, so that they become no features."""
    marked = {}
    for name, index in [*columns.items()]:
        split = next((split for split, names in MASK_NAMES.items() if keyword(name) in names), None)
        if not split and keyword(name) not in ("split", "set"):
            continue
        known = _TRUTHS if split else SPLIT_OF
        words = {text: keyword(text.removesuffix(".0")) for text in set(cells[:, index].tolist())}
        odd = [text for text, word in words.items() if word not in known]
        if odd and any(word and word in known for word in words.values()) and not split:
            raise InputError(
                "“{text}” in the column {name} is no split. Write train, val or test, or nothing.",
                text=shortened(min(odd), 24),
                name=name,
            )
        if not odd:
            del columns[name]
            values = np.array([known[words[text]] for text in cells[:, index].tolist()])
            if not split:
                return values
            marked[split] = values
    return splits_of(marked, len(cells))


def graphs_among(columns: dict[str, int], cells: Cells) -> Ints | None:
    for name, index in columns.items():
        if keyword(name) in (*MEMBERSHIP_NAMES, "graph"):
            texts = [text.removesuffix(".0") for text in cells[:, index].tolist()]
            if all(text.isascii() and text.isdigit() and len(text) < 10 for text in texts):
                del columns[name]
                return np.array(texts, dtype=np.int64)
    return None
