"""The bundled examples: project documents without the zip, so that they can be reviewed."""

from importlib.resources import files
from importlib.resources.abc import Traversable

from gcn_viewer.core.arrays import Floats
from gcn_viewer.core.messages import InputError, Message
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.project_file import parse_document

EXAMPLES = {
    "three-node-path": Message("Three-node path: two layers by hand"),
    "six-node": Message("Six nodes: one layer, no activation"),
    "negative-weights": Message("Negative weights: ReLU zeroes cells"),
}


def resource(*parts: str) -> Traversable:
    return files("gcn_viewer.resources").joinpath(*parts)


def load_example(name: str) -> Project:
    if name not in EXAMPLES:
        raise InputError(
            "There is no example “{name}”. Choose from: {known}.",
            name=name,
            known=", ".join(EXAMPLES),
        )
    document = resource("examples", f"{name}.json").read_bytes()
    no_arrays: dict[str, Floats] = {}
    return parse_document(document, read_array=no_arrays.__getitem__)
