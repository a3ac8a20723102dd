"""Classes and splits from Python's arrays and tensors."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.graph import NO_CLASS, TEST, TRAIN, VALIDATION
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.reading.attributes import classes_of
from gcn_viewer.formats.reading.splits import splits_of


def with_classes(
    project: Project, classes: Any, train: Any = None, validation: Any = None, test: Any = None
) -> Project:
    """The project with a class for each node: the number of an output's column, or a name.

    Each split is a mask, or a list of rows. Class −1, None or NaN is none.
    """
    nodes = project.nodes
    # Among names, NumPy would make a name of NaN too.
    given = np.array(classes, object) if isinstance(classes, list | tuple) else as_array(classes)
    if given.shape not in ((len(nodes),), (len(nodes), 1)):
        raise InputError("The classes must be one for each of {count:,} nodes.", count=len(nodes))
    if given.dtype.kind in "fO":
        given = np.array(
            [NO_CLASS if _is_missing(each) else each for each in given.ravel().tolist()]
        )
    if given.dtype.kind == "f" and (given % 1 != 0).any():
        raise InputError("A class is a whole number or a name.")
    if given.dtype.kind in "biuf":
        numbers = np.maximum(given.ravel().astype(np.int64), NO_CLASS)
        check_limits(width=(count := int(numbers.max(initial=NO_CLASS)) + 1))
        names = tuple(map(str, range(count)))
    else:
        numbers, names = classes_of(np.array([*map(str, given.flat)], dtype=object))
    masks = {TRAIN: train, VALIDATION: validation, TEST: test}
    marked = {split: as_array(each) for split, each in masks.items() if each is not None}
    splits = splits_of(marked, len(nodes))
    nodes = replace(nodes, splits=nodes.splits if splits is None else splits)
    return replace(project, nodes=replace(nodes, classes=numbers, class_names=names))


def _is_missing(value: object) -> bool:
    """As Python, NumPy and pandas have it."""
    return not isinstance(value, str) and str(value) in ("None", "nan", "<NA>")


def as_array(given: Any) -> NDArray[Any]:
    return np.asarray(given.detach().cpu() if hasattr(given, "detach") else given)
