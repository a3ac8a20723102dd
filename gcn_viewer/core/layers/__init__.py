"""The kinds of layer. Each file here but `kind` and `recording` is one, and defines KIND."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gcn_viewer.core.layers.kind import Kind


@cache
def kinds() -> dict[str, "Kind"]:
    modules = (import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__))
    found = [module.KIND for module in modules if hasattr(module, "KIND")]
    return {kind.name: kind for kind in sorted(found, key=lambda kind: kind.rank)}
