"""Matrices in LaTeX, with fractions and roots rewritten as a cell would take them."""

import re

from gcn_viewer.core.limits import MAX_DEPTH
from gcn_viewer.formats.reading.grid import Grid
from gcn_viewer.formats.reading.literals import add_named, rectangular
from gcn_viewer.formats.reading.numbers import ELLIPSIS, SHORTENED
from gcn_viewer.formats.reading.source import Reading

_BEGIN = re.compile(
    r"\\begin\{(?:[pbBvV]?(?:small)?matrix\*?\}(?:\[[lcr]\])?|array\}\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\})"
)
_END = re.compile(r"\\end\{(?:\w*matrix\*?|array)\}")
_DECORATION = re.compile(
    r"\\(?:left|right)[][().|]|\\(?:begin|end)\{(?:equation|align|gather)\w*\*?\}|\\h?phantom\{[^{}]*\}"
    r"|\\(?:hline|q?quad|displaystyle)|(?<!\\)\\[][(),;:! ]|[$~]"
)
_OPERATION = re.compile(r"\s*([-+*/^']|\\(times|cdot|odot)\b)")
_NAME = re.compile(
    r"(?<![\w{\\^])(?<!tilde )(?<!hat )"
    r"(?:\\math\w+\{)?([A-Za-z])\}?(?:[_^]\{?\(?(\d+)\)?\}?)?[\s&]*=[\s&]*$"
)
_REWRITES = (
    (re.compile(r"\\sqrt\s*(\d)"), r"\\sqrt{\1}"),
    (re.compile(r"\\[dt]?frac\s*(\d)\s*(\d)"), r"\\frac{\1}{\2}"),
    (re.compile(r"([\d)])\s*(?=\\sqrt|\\pi)"), r"\1*"),
    (re.compile(r"\\sqrt\s*\{([^{}]*)\}"), r"sqrt(\1)"),
    (
        re.compile(
            r"(?<![\d.])(?<![\d.] )\\[dt]?frac\s*\{([\d.]+)\}\s*\{([\d.]+|sqrt\([\d.]+\))\}"
        ),
        r"\1/\2",
    ),
    (re.compile(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}"), r"((\1)/(\2))"),
    (re.compile(r"\^\s*\{([^{}]*)\}"), r"^(\1)"),
    (re.compile(r"\\(?:mathbf|mathrm|text)\{([^{}]*)\}"), r"\1"),
    (re.compile(r"\\(?:cdot|times)"), "*"),
    (re.compile(r"\\pi"), "pi"),
)


def read_latex(text: str, reading: Reading) -> dict[str, Grid] | None:
    """Each matrix by the letter that it is set equal to, or None if the text has none."""
    if "\\begin{" not in text:
        return None
    text = _DECORATION.sub("", re.sub(r"(?<!\\)%.*", "", text))
    grids, place, line = dict[str, Grid](), 0, 1
    while begin := _BEGIN.search(text, place):
        before = text[place : begin.start()]
        line += before.count("\n")
        if (end := _END.search(text, begin.end())) is None:
            raise reading.error("This matrix has no \\end.", line)
        is_operand = before.rstrip()[-1:] not in ("", "=", "&", ",", ":", "\\")
        if is_operand or _OPERATION.match(text, end.end()):
            raise reading.error("Something is done to this matrix, and nothing is evaluated.", line)
        if re.search(r"=\s*[\w.(]*\[[-\d[]", before):
            raise reading.error("Code and LaTeX are mixed. Paste them one after the other.", line)
        name, body = _NAME.search(before[-60:]), text[begin.end() : end.start()]
        key = "".join(name.groups("")) if name else str(len(grids) + 1)
        add_named(grids, key, _grid(body, line, reading), reading)
        line += body.count("\n")
        place = end.end()
    return grids or None


def _grid(body: str, line: int, reading: Reading) -> Grid:
    rows = []
    for row in re.split(r"\\\\(?:\[[^]]*\])?", body):
        start = line + row[: len(row) - len(row.lstrip())].count("\n")
        if ELLIPSIS.search(row):
            raise reading.error(SHORTENED, start)
        if row.strip():
            rows.append((start, [*map(_as_entry, row.split("&"))]))
        line += row.count("\n")
    return rectangular(rows, reading)


def _as_entry(cell: str) -> str:
    for _ in range(MAX_DEPTH):
        before = cell
        for pattern, replacement in _REWRITES if "\\" in cell or "{" in cell else ():
            cell = pattern.sub(replacement, cell)
        if cell == before:
            break
    return cell.strip()
