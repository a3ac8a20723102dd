"""GML, with what real files have and networkx refuses: raw UTF-8, repeated edges, no labels."""

import html
import re
from collections import defaultdict
from typing import NamedTuple

from gcn_viewer.core.limits import MAX_DEPTH
from gcn_viewer.formats.reading.collector import Collector
from gcn_viewer.formats.reading.listing import Listing
from gcn_viewer.formats.reading.source import Reading

BEGINNING = re.compile(r"^[ \t]*graph\s*\[", re.MULTILINE)
_ENTRY = re.compile(
    r'(?:\s+|#.*)*+(?:(?P<end>\])|(?P<key>[^\W\d][\w.-]*)\s*(?P<value>\[|"[^"]*"|[^][\s]+)|(?P<bad>\S))'
)


class _List(NamedTuple):
    key: str
    line: int
    entries: list[tuple[str, str]]


def read_gml(text: str, reading: Reading) -> Listing:
    collector, open_lists, line, counted = Collector(reading), [_List("", 1, [])], 1, 0

    def line_at(place: int) -> int:
        nonlocal line, counted
        line, counted = line + text.count("\n", counted, place), place
        return line

    for count, entry in enumerate(_ENTRY.finditer(text)):
        if count % 20_000 == 0:
            reading.progress(entry.start(), len(text))
        end, key, value, bad = entry.groups()
        if bad or (end and len(open_lists) == 1):
            raise reading.error(
                "“{text}” is out of place in GML.", line_at(entry.end()), text=bad or end
            )
        if end:
            _close(open_lists.pop(), open_lists[-1], collector)
        elif value == "[":
            open_lists.append(_List(key, line_at(entry.start("key")), []))
            if len(open_lists) > MAX_DEPTH:
                raise reading.error(
                    "Brackets nest deeper than the limit of {limit}.", line, limit=MAX_DEPTH
                )
        else:
            open_lists[-1].entries.append(
                (key, html.unescape(value[1:-1]) if value[0] == '"' else value)
            )
    if len(open_lists) > 1:
        raise reading.error("This bracket is never closed.", open_lists[-1].line)
    return collector.listing()


def _attributes(entries: list[tuple[str, str]]) -> dict[str, str]:
    """A key that comes again is a list, whose items are numbered."""
    if len(values := dict(entries)) == len(entries):
        return values
    lists = defaultdict[str, list[str]](list)
    for key, value in entries:
        lists[key] += [value] * (value != "_networkx_list_start")
    values = {}
    for key, items in lists.items():
        names = (
            "xy"
            if key == "pos"
            else [key]
            if len(items) == 1
            else [f"{key}{at}" for at in range(len(items))]
        )
        values.update(zip(names, items, strict=False))
    return values


def _close(closed: _List, parent: _List, collector: Collector) -> None:
    values = _attributes(closed.entries)
    if closed.key == "graph":
        collector.directed = values["directed"] == "1" if "directed" in values else None
    elif closed.key == "graphics" and parent.key == "node":
        parent.entries.extend(
            (axis, values[axis])
            for axis in ("x", "y")
            if axis in values and axis not in dict(parent.entries)
        )
    elif closed.key == "node" and parent.key == "graph":
        collector.add_node(values.pop("id", None), values, closed.line)
    elif closed.key == "edge" and parent.key == "graph":
        values.pop("id", None)
        directed = {"0": False, "1": True}.get(values.pop("directed", ""))
        collector.add_edge(
            values.pop("source", None), values.pop("target", None), values, closed.line, directed
        )
