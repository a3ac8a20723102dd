"""Node-link JSON, as networkx, D3 and Cytoscape write it."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, repeat
from typing import Any

from gcn_viewer.core.limits import MAX_DEPTH
from gcn_viewer.formats.reading.collector import Collector
from gcn_viewer.formats.reading.listing import Listing, in_order
from gcn_viewer.formats.reading.source import Reading

BEGINNING = re.compile(r"\s*(?:(?:var |let |const )?\w+\s*=\s*)?(?=\{|\[\s*\{)")
_STRING = re.compile(r'"(?:[^"\\]+|\\.)*+"')
_ENDS = {"source": "source", "from": "source", "target": "target", "to": "target"}
_NESTED = "data", "attributes", "position"


def read_node_link(text: str, start: int, reading: Reading) -> Listing:
    document = _parsed(text, start, reading)
    document = {"links": document} if isinstance(document, list) else document
    graph = document["elements"] if isinstance(document.get("elements"), dict) else document
    nodes, links = graph.get("nodes", []), graph.get("links", graph.get("edges"))
    if not isinstance(nodes, list) or not isinstance(links, list):
        raise reading.error("Node-link JSON needs the lists “nodes”, and “links” or “edges”.", 1)
    collector = Collector(reading)
    collector.directed = (
        document["directed"] if isinstance(document.get("directed"), bool) else None
    )
    links = [
        {_ENDS.get(name.lower(), name): value for name, value in _flattened(link).items()}
        for link in links
    ]
    ends = [link[end] for link in links for end in ("source", "target") if end in link]
    records = [*map(_flattened, nodes or in_order([*dict.fromkeys(ends)]))]
    id_key = next(
        (key for key in ("id", "key", "name") if all(key in node for node in records)), None
    )
    ids = [node[id_key] for node in records] if id_key else []
    known = set(ids)
    # D3 refers to nodes by their place in the list.
    by_place = not known.issuperset(ends) and (id_key != "id" or not any(map(str.isdigit, ids)))
    by_place &= all(map(str.isdigit, ends))
    for place, (node, line) in enumerate(
        zip(records, _lines(text, id_key or "name"), strict=False)
    ):
        if by_place and id_key:
            node.setdefault("label", node.pop(id_key))
        collector.add_node(node.pop(id_key) if id_key and not by_place else str(place), node, line)
    for done, (link, line) in enumerate(zip(links, _lines(text, "source"), strict=False)):
        if done % 20_000 == 0:
            reading.progress(done, len(links))
        source, target = link.pop("source", None), link.pop("target", None)
        collector.add_edge(
            source, target, {name: link[name] for name in link if name not in ("id", "key")}, line
        )
    return replace(collector.listing(), has_node_list=bool(nodes))


def _parsed(text: str, start: int, reading: Reading) -> Any:
    brackets = re.sub(r"[^][{}]+", "", _STRING.sub("", text))
    if max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets)) > MAX_DEPTH:
        raise reading.error("Brackets nest deeper than the limit of {limit}.", limit=MAX_DEPTH)
    # Numbers stay text: they are ids as often as values, and are checked where they are used.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)
    try:
        document, end = decoder.raw_decode(text, start)
        if text[end:].strip("; \t\n"):
            raise json.JSONDecodeError("Extra data", text, end)
    except json.JSONDecodeError as error:
        raise reading.error(
            "The JSON is damaged: {cause}.", error.lineno, cause=error.msg
        ) from None
    return document


def _flattened(record: Any) -> dict[str, str]:
    if isinstance(record, list):
        return dict(zip(("source", "target", "weight"), map(str, record), strict=False))
    if not isinstance(record, dict):
        return {"id": str(record)}
    flat: dict[str, str] = {}
    for name, value in record.items():
        if isinstance(value, str):
            flat[name] = value
        elif isinstance(value, dict):
            inner = _flattened(value)
            flat |= inner if name in _NESTED else {name: inner["id"]} if "id" in inner else {}
        elif isinstance(value, list) and name in ("id", "source", "target"):
            flat[name] = f"({', '.join(map(str, value))})"  # A tuple, as a grid's nodes are.
        elif isinstance(value, list) and name == "pos" and len(value) == 2:
            flat |= {"x": str(value[0]), "y": str(value[1])}
        elif isinstance(value, list):
            flat |= {f"{name}{index}": str(item) for index, item in enumerate(value)}
        elif value is None:
            flat[name] = "null" if name == "weight" else ""  # A blank weight would count as 1.
        else:
            flat[name] = str(value)
    return flat


def _lines(text: str, key: str) -> Iterator[int]:
    """The line of each use of a key, since JSON parsers do not say where a value stood."""
    line, counted = 1, 0
    for use in re.finditer(rf'"{key}"\s*:', text):
        line, counted = line + text.count("\n", counted, use.start()), use.start()
        yield line
    yield from repeat(line)
