"""Finds every sentence in the source that users may read."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "gcn_viewer"

# Which arguments of each function are templates.
_TEMPLATES = {
    **dict.fromkeys(("tr", "phrase", "Message", "error", "say"), slice(1)),
    **dict.fromkeys(("InputError", "FileError", "HoldsObjects", "Mismatch"), slice(1)),
    **dict.fromkeys(("TraceStopped", "__init__"), slice(1)),
    **dict.fromkeys(("plural", "warn", "stop_for"), slice(2)),
    "Script": slice(1, 2),
}


def sentences() -> Iterator[tuple[str, str]]:
    """Each template that has words besides its placeholders, with the file that holds it."""
    for path in sorted(SOURCE.rglob("*.py")):
        for text in templates_in(ast.parse(path.read_text(encoding="utf-8"))):
            if re.search("[A-Za-z]", re.sub(r"\{.*?\}", "", text.value)):
                yield text.value, path.relative_to(SOURCE).as_posix()


def templates_in(tree: ast.AST) -> list[ast.Constant]:
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    found = (
        text
        for call in calls
        for argument in call.args[_TEMPLATES.get(_name(call.func), slice(0))]
        for text in _literals(argument)
    )
    return sorted(found, key=lambda text: text.lineno)


def _name(function: ast.expr) -> str:
    return getattr(function, "id", None) or getattr(function, "attr", "")


def _literals(node: ast.expr) -> Iterator[ast.Constant]:
    match node:
        case ast.Constant(str()):
            yield node
        case ast.IfExp(_, one, other):
            yield from (*_literals(one), *_literals(other))
