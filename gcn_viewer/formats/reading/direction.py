"""Settles whether a listed graph is directed, and makes two opposite arrows one edge if not."""

import re

import numpy as np

from gcn_viewer.core.arrays import Floats, Ints, grouped
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.graph import Edges
from gcn_viewer.formats.reading.listing import Listing
from gcn_viewer.formats.reading.source import NO, YES, Reading

ROUNDING = 1e-6
"""Two weights that differ by less than this share are equal: float32 keeps about seven digits."""

# Each group turns the meaning round.
_MENTION = re.compile(
    r"(?<![a-z])(not (?:an? )?|non-?)?(?:(un-?)?directed|\basym|\b(sym|symmetric))\b"
    r"(?! (?:by|at|to|towards)\b)(\W{0,2}[:=]\W*(?:false|no|0)\b)?",
    re.IGNORECASE,
)
_MERGES = {"sum": Message("their sum"), "mean": Message("their mean"), "max": Message("the larger")}


def declared_in(comments: str) -> bool | None:
    """Whether comments or a title call the graph directed. Of several mentions the first counts."""
    if (mention := _MENTION.search(comments)) is None:
        return None
    return sum(map(bool, mention.groups())) % 2 == 0


def settled_edges(listing: Listing, reading: Reading) -> Edges:
    sources, targets = listing.sources, listing.targets
    weights = np.ones(len(sources)) if listing.weights is None else listing.weights
    pairs = _Pairs(sources, targets, weights, len(listing.ids))
    unequal = pairs.both_ways & ~np.isclose(pairs.up, pairs.down, rtol=ROUNDING, atol=0)
    reason = None
    if listing.declared is not None:
        directed = listing.declared
    elif listing.is_matrix:
        directed = bool((pairs.up != pairs.down)[~pairs.is_loop].any())
        reason = Message("It is not symmetric." if directed else "It is symmetric.")
    else:
        directed = bool(unequal.any())
        reason = Message(
            "Some pair has unequal weights in its two directions."
            if directed
            else "The file does not say, and no pair has unequal weights in its two directions."
        )
    options = {NO: Message("undirected"), YES: Message("directed")}
    sure = listing.declared is not None or listing.is_matrix
    ends = np.column_stack([sources, targets])
    assumed = YES if directed else NO
    if reading.choose("directed", Message("Direction"), options, assumed, reason, sure=sure) == YES:
        return Edges.listed(ends, listing.weights, directed=True)

    # Of a pair that is listed both ways, the direction that comes first stays.
    is_first_way = pairs.is_up == pairs.is_up[pairs.first][pairs.of_edge]
    kept, merged = is_first_way, listing.weights
    if unequal.any():
        edge = int(pairs.first[unequal.argmax()])
        names = {"source": listing.ids[sources[edge]], "target": listing.ids[targets[edge]]}
        reason = Message("{source} – {target} has unequal weights in its two directions.", **names)
        rule = reading.choose("merge", Message("Unequal directions become"), _MERGES, None, reason)
        up, down = pairs.up[unequal], pairs.down[unequal]
        merged = weights.copy()
        merged[pairs.first[unequal]] = {
            "sum": up + down,
            "mean": up / 2 + down / 2,
            "max": np.maximum(up, down),
        }[rule]
        kept = is_first_way & ~unequal[pairs.of_edge]
        kept[pairs.first[unequal]] = True
    return Edges.listed(ends[kept], None if merged is None else merged[kept])


class _Pairs:
    """The distinct pairs of nodes, with the total weight from the lower row up and back down."""

    def __init__(self, sources: Ints, targets: Ints, weights: Floats, nodes: int) -> None:
        keys = np.minimum(sources, targets) * nodes + np.maximum(sources, targets)
        self.first, self.of_edge = grouped(keys)
        count = len(self.first)
        self.is_up = sources <= targets
        self.is_loop = (sources == targets)[self.first]
        self.up, self.down = (
            np.bincount(self.of_edge, weights * way, count) for way in (self.is_up, ~self.is_up)
        )
        ups = np.bincount(self.of_edge, self.is_up, count)
        self.both_ways = (ups > 0) & (ups < np.bincount(self.of_edge, minlength=count))
