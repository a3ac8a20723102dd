"""GraphML and GEXF, read as a stream. No entity is expanded and nothing is fetched."""

from __future__ import annotations

from dataclasses import dataclass, field
from xml.parsers import expat

from gcn_viewer.core.limits import MAX_DEPTH, check_limits
from gcn_viewer.formats.reading.collector import Collector
from gcn_viewer.formats.reading.listing import Listing
from gcn_viewer.formats.reading.source import Reading

_BATCH = 200_000
_DIRECTIONS = {
    **dict.fromkeys(("directed", "true", "1"), True),
    **dict.fromkeys(("undirected", "false", "0", "mutual"), False),
}


@dataclass
class _Owner:
    """A node or an edge whose attributes are still being read."""

    tag: str
    given: dict[str, str]
    line: int
    attributes: dict[str, str] = field(default_factory=dict)


class _Handler:
    """The two formats have the same build and hardly a tag in common, so one handler reads both."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.collector = Collector(reading)
        self.parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.EntityDeclHandler = self._refuse_entities
        self._text: list[str] = []
        parser.CharacterDataHandler = self._text.append
        self._open: list[dict[str, str]] = []
        self._owners: list[_Owner] = []
        self._names: dict[tuple[str, str], str] = {}
        self._defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
        self._declared: list[tuple[str, str]] = []
        self._class = "node"

    def _start(self, qualified: str, given: dict[str, str]) -> None:
        tag, line = qualified.rpartition(":")[2], self.parser.CurrentLineNumber
        if not self._open and tag not in ("graphml", "gexf"):
            raise self._reading.error("This XML is neither GraphML nor GEXF.", line)
        self._open.append(given)
        if len(self._open) > MAX_DEPTH:
            raise self._reading.error(
                "Elements nest deeper than the limit of {limit}.", line, limit=MAX_DEPTH
            )
        self._text.clear()
        if tag in ("node", "edge"):
            owner = _Owner(tag, given, line, dict(self._defaults[tag]))
            owner.attributes |= {name: given[name] for name in ("label", "weight") if name in given}
            self._owners.append(owner)
            if tag == "node":
                self.collector.add_node(given.get("id"), owner.attributes, line)
        elif tag == "graph" and not self._owners:
            direction = given.get("edgedefault", given.get("defaultedgetype", ""))
            self.collector.directed = _DIRECTIONS.get(direction)
        elif tag == "attributes":
            self._class = given.get("class", "node")
        elif tag in ("key", "attribute"):
            self._declare(given, given.get("for", "all") if tag == "key" else self._class)
        elif tag == "attvalue":
            self._set(given.get("for", given.get("id", "")), given.get("value", ""))
        elif tag in ("position", "Geometry") and self._owners and {"x", "y"} <= given.keys():
            # Gephi's y points up; yEd's, like ours, points down.
            y = given["y"] if tag == "Geometry" else f"-{given['y']}".removeprefix("--")
            self._owners[-1].attributes |= {"x": given["x"], "y": y}
        elif tag == "hyperedge":
            raise self._reading.error("A hyperedge has no place in an adjacency matrix.", line)

    def _end(self, qualified: str) -> None:
        tag, given = qualified.rpartition(":")[2], self._open.pop()
        text = "".join(self._text).strip()
        self._text.clear()
        if tag == "data" and text:
            self._set(given.get("key", ""), text)
        elif tag == "NodeLabel" and text and self._owners:
            self._owners[-1].attributes.setdefault("label", text)
        elif tag == "default":
            for kind, name in self._declared:
                self._defaults[kind][name] = text
        elif tag in ("node", "edge"):
            owner = self._owners.pop()
            if tag == "edge":
                directed = _DIRECTIONS.get(given.get("directed", given.get("type", "")).lower())
                self.collector.add_edge(
                    given.get("source"), given.get("target"), owner.attributes, owner.line, directed
                )

    def _declare(self, given: dict[str, str], kind: str) -> None:
        key = given.get("id", "")
        name = given.get("attr.name", given.get("title", key))
        self._declared = [(each, name) for each in self._defaults if kind in (each, "all")]
        self._names |= {(each, key): name for each, _ in self._declared}

    def _set(self, key: str, value: str) -> None:
        if self._owners:
            owner = self._owners[-1]
            owner.attributes[self._names.get((owner.tag, key), key)] = value

    def _refuse_entities(self, *_: object) -> None:
        raise self._reading.error(
            "It declares an XML entity, and none is expanded.", self.parser.CurrentLineNumber
        )


def read_xml_graph(text: str, reading: Reading) -> Listing:
    # Counted first, since parsing that many would take seconds.
    check_limits(nodes=text.count("<node "))
    handler = _Handler(reading)
    start = text.index("<")
    try:
        for place in range(start, len(text), _BATCH):
            reading.progress(place, len(text))
            handler.parser.Parse(text[place : place + _BATCH].encode(), place + _BATCH >= len(text))
    except expat.ExpatError as error:
        raise reading.error(
            "The XML is damaged: {cause}.", error.lineno, cause=expat.ErrorString(error.code)
        ) from None
    return handler.collector.listing()
