"""How large a project may be. Sizes are checked before anything of that size is allocated."""

from gcn_viewer.core.messages import InputError, phrase

MAX_NODES = 1_000_000
MAX_EDGES = 10_000_000
MAX_VALUES = 100_000_000
MAX_WIDTH = 1_000_000
MAX_LAYERS = 64
MAX_DEPTH = 64
MAX_FILE_BYTES = 2_000_000_000


def check_limits(
    *, nodes: int = 0, edges: int = 0, values: int = 0, width: int = 0, layers: int = 0
) -> None:
    for count, limit, template in (
        (nodes, MAX_NODES, phrase("{count:,} nodes are more than the limit of {limit:,}.")),
        (edges, MAX_EDGES, phrase("{count:,} edges are more than the limit of {limit:,}.")),
        (
            values,
            MAX_VALUES,
            phrase("{count:,} values in one matrix are more than the limit of {limit:,}."),
        ),
        (width, MAX_WIDTH, phrase("{count:,} features are more than the limit of {limit:,}.")),
        (layers, MAX_LAYERS, phrase("{count:,} layers are more than the limit of {limit:,}.")),
    ):
        if count > limit:
            raise InputError(template, count=count, limit=limit)
