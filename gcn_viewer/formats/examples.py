"""The bundled examples: project documents without the zip, so that they can be reviewed."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from gcn_viewer.core.arrays import Floats
from gcn_viewer.core.messages import Message, require_among
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.project_file import parse_document

LESSON_PREFIX = "lesson:"


class Example(NamedTuple):
    title: Message
    compared_with: str = ""
    """The preset that the window shows beside it."""


EXAMPLES = {
    "three-node-path": Example(Message("Three-node path: two layers by hand")),
    "six-node": Example(Message("Six nodes: one layer, no activation")),
    "negative-weights": Example(Message("Negative weights: ReLU zeroes cells")),
    "pyg-dgl-arrow": Example(Message("PyG against DGL: one arrow"), "dgl"),
    "pyg-dgl-weight": Example(Message("PyG against DGL: a weighted edge"), "dgl"),
    "pyg-dgl-loop": Example(Message("PyG against DGL: an existing loop"), "dgl"),
}


def resource(*parts: str) -> Traversable:
    return files("gcn_viewer.resources").joinpath(*parts)


def load_lesson(name: str) -> Project:
    from gcn_viewer.core.teaching.gallery import LESSONS

    require_among(name, LESSONS, Message("lesson"))
    return LESSONS[name](load_example)


def load_example(name: str) -> Project:
    if name.startswith(LESSON_PREFIX):
        return load_lesson(name.removeprefix(LESSON_PREFIX))
    require_among(name, EXAMPLES, Message("example"))
    document = resource("examples", f"{name}.json").read_bytes()
    no_arrays: dict[str, Floats] = {}
    return parse_document(document, read_array=no_arrays.__getitem__)
