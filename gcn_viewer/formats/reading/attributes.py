"""What the columns of a node table become: features, classes, names and positions."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from gcn_viewer.core.arrays import Array, Floats, Ints
from gcn_viewer.core.messages import Message, some_of
from gcn_viewer.core.model.graph import NO_CLASS
from gcn_viewer.formats.reading.edge_table import canonical
from gcn_viewer.formats.reading.grid import Cells
from gcn_viewer.formats.reading.headers import keyword
from gcn_viewer.formats.reading.labelled import labels_in
from gcn_viewer.formats.reading.listing import NONE, NodeTable, in_order
from gcn_viewer.formats.reading.numbers import is_number, is_numeric, numbers_in
from gcn_viewer.formats.reading.source import Reading, as_options
from gcn_viewer.formats.reading.splits import graphs_among, splits_among

_CLASS_NAMES = (
    *("class", "classes", "classlabel", "category", "club", "faction", "community", "group"),
    *("cluster", "modularityclass", "partition", "block", "gt", "クラス", "类别"),
)
_DRAWING = {"x", "y", "z", "r", "g", "b", "size", "color", "colour", "id", "index", "vx", "vy"}
_MOST_CATEGORIES = 100


@dataclass(frozen=True)
class NodeFacts:
    features: Array | None = None
    feature_names: tuple[str, ...] = ()
    classes: Ints | None = None
    class_names: tuple[str, ...] = ()
    labels: list[str] | None = None
    positions: Floats | None = None
    splits: Ints | None = None
    graphs: Ints | None = None

    def over(self, other: "NodeFacts") -> "NodeFacts":
        """These facts, completed by those of `other`."""
        featured = other if self.features is None else self
        classed = other if self.classes is None else self
        positions = other.positions if self.positions is None else self.positions
        return NodeFacts(
            featured.features,
            featured.feature_names,
            classed.classes,
            classed.class_names,
            self.labels or other.labels,
            positions,
            other.splits if self.splits is None else self.splits,
            other.graphs if self.graphs is None else self.graphs,
        )

    def take(self, rows: Ints) -> "NodeFacts":
        """The facts of these rows, where −1 is a node with no features and no class."""
        known = rows >= 0
        features = self.features
        if features is not None:
            if not known.all():
                zeros = sparse.csr_array((1, features.shape[1]))
                features = sparse.vstack([sparse.csr_array(features), zeros], format="csr")
            features = features[rows]
        classes = None if self.classes is None else np.where(known, self.classes[rows], NO_CLASS)
        labels = (
            [self.labels[row] for row in rows.tolist()] if self.labels and known.all() else None
        )
        splits, graphs = (
            None if each is None else each[rows] * known for each in (self.splits, self.graphs)
        )
        return NodeFacts(
            features, self.feature_names, classes, self.class_names, labels, None, splits, graphs
        )


def facts_in(table: NodeTable, reading: Reading, *, as_features: bool | None) -> NodeFacts:
    """`as_features` is True for a table given as the features, and None if they are not wanted."""
    cells = table.grid.cells
    columns = {name: index for index, name in enumerate(table.names) if cells[:, index].any()}
    numeric = [name for name, index in columns.items() if is_numeric(cells[:, index])]
    by_keyword = {keyword(name): name for name in reversed(columns)}
    facts = NodeFacts()

    for name in filter(None, map(by_keyword.get, ("label", "name"))):
        labels = labels_in(cells[:, columns[name]])
        if (
            all(labels)
            and len(set(labels)) == len(labels)
            and not (as_features and name in numeric)
        ):
            facts = replace(facts, labels=labels)
            del columns[name]
            break
    if not as_features and {"x", "y"} <= {keyword(name) for name in numeric}:
        places = table.grid.columns([columns[by_keyword["x"]], columns[by_keyword["y"]]])
        if places.cells.all():
            facts = replace(facts, positions=numbers_in(places, reading))

    splits, graphs = (take_from(columns, cells) for take_from in (splits_among, graphs_among))
    facts, numbers = replace(facts, splits=splits, graphs=graphs), set(numeric)
    categories = [
        name
        for name, index in columns.items()
        if name not in numbers and len(set(cells[:, index].tolist())) <= _MOST_CATEGORIES
    ]
    if class_name := _choose_classes(table, columns, categories, as_features, reading):
        classes, class_names = classes_of(cells[:, columns[class_name]])
        facts = replace(facts, classes=classes, class_names=class_names)

    offered = [name for name in columns if name in numbers or name in categories]
    if as_features is None or not offered:
        return facts
    assumed = [name for name in offered if name in numbers and name != class_name]
    if not as_features:
        assumed = [
            name
            for name in assumed
            if keyword(name) not in _DRAWING and cells[:, columns[name]].all()
        ]
    elif not assumed:
        assumed = categories
    sure = (
        bool(as_features)
        and set(assumed) | {class_name} >= set(offered)
        and set(assumed) <= numbers
    )
    sure |= not as_features and all(
        name == class_name or keyword(name) in _DRAWING for name in offered
    )
    chosen = reading.choose_many("attributes", Message("Features"), offered, assumed, sure=sure)
    if not chosen:
        return facts
    features, names = _features(table, {name: columns[name] for name in chosen}, numbers, reading)
    return replace(facts, features=features, feature_names=names)


def classes_of(column: Cells) -> tuple[Ints, tuple[str, ...]]:
    """A blank, or −1, is a node with no class."""
    texts = canonical(column.tolist())
    names = in_order(sorted(set(texts) - {"", "-1", "−1", "-1.0"}))
    numbers = {name: number for number, name in enumerate(names)}
    return np.array([numbers.get(text, NO_CLASS) for text in texts], dtype=np.int64), tuple(names)


def _choose_classes(
    table: NodeTable,
    columns: dict[str, int],
    categories: list[str],
    as_features: bool | None,
    reading: Reading,
) -> str | None:
    def splits(name: str) -> bool:
        distinct = set(table.grid.cells[:, columns[name]].tolist())
        return 1 < len(distinct) <= min(
            _MOST_CATEGORIES, len(table.grid.cells) - 1
        ) and is_discrete(name)

    def is_discrete(name: str) -> bool:
        distinct = set(table.grid.cells[:, columns[name]].tolist())
        return not any("." in text.removesuffix(".0") for text in distinct if is_number(text))

    # In a graph file "value" is by custom the class; in a table of features it is a feature.
    wanted = (*_CLASS_NAMES, "label", *(() if as_features else ("value",)))
    keywords = {name: keyword(name) for name in columns}
    named = [
        name
        for known in wanted
        for name in columns
        if keywords[name] == known
        and (is_discrete(name) if known in _CLASS_NAMES else splits(name))
    ]
    offered = list(dict.fromkeys([*named, *filter(splits, categories)]))
    if isinstance(given := reading.answer("classes"), str) and given in columns:
        offered.append(given)
    if not offered:
        return None
    assumed = offered[0] if named or len(offered) == 1 else NONE
    options = as_options(offered) | {NONE: Message("none")}
    # Among features, a column of numbers may be one of them, whatever it is called.
    sure = len(offered) == 1 and (offered[0] in categories or not as_features)
    chosen = reading.choose("classes", Message("Classes"), options, assumed, sure=sure)
    return None if chosen == NONE else chosen


def _features(
    table: NodeTable, columns: dict[str, int], numeric: set[str], reading: Reading
) -> tuple[Array, tuple[str, ...]]:
    names = [name for name in columns if name in numeric]
    blocks = [numbers_in(table.grid.columns([columns[name] for name in names]), reading)]
    if worded := [name for name in columns if name not in numeric]:
        reading.note(
            Message("Each value of {names} becomes a feature of 0 or 1.", names=some_of(worded))
        )
    for name in worded:
        classes, values = classes_of(table.grid.cells[:, columns[name]])
        blocks.append((classes[:, None] == np.arange(len(values))) * 1.0)
        names += [f"{name}: {value}" for value in values]
    return np.hstack(blocks), tuple(names)
