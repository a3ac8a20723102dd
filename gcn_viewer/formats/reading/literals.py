"""Matrices as code writes or prints them: NumPy, torch, Julia and MATLAB. Nothing is evaluated."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from gcn_viewer.core.limits import MAX_DEPTH
from gcn_viewer.core.messages import shortened
from gcn_viewer.formats.reading.grid import Grid
from gcn_viewer.formats.reading.listing import weight_among
from gcn_viewer.formats.reading.numbers import ELLIPSIS, SHORTENED
from gcn_viewer.formats.reading.source import Reading

_STRING = r"""(?<![\w\])])'[^'\n]*'|"[^"\n]*\""""
_NOISE = re.compile(
    rf"(?P<kept>{_STRING})|[#%].*"
    r"|^[ \t]*(?:import |from \S+ import |using |print\().*"
    r"|^[^][(\n]* [^][(\n]*:[ \t]*$"
    r"|^(?:>>>|julia>|>>|In \[\d*\]:|Out ?\[\d*\]:|\.\.\.:|\.\.\.(?= +[][\w-]))"
    r"|^[^\W\d]\w*\s*\Z",
    re.MULTILINE,
)
_MAKERS = (
    r"(?:\w+\.)*"
    r"(?:array|asarray|matrix|mat|\w*[tT]ensor|Parameter|from_numpy|constant|Array|\w*Edge\w*View)"
)
_OPENING = re.compile(
    rf"[\s;]*(?:(?:const +)?(?P<name>[^\W\d][\w.]*) *[=:]\s*)?(?P<calls>(?:{_MAKERS}\(\s*)*)"
    r"(?:Float\d+|Int\d*|Bool|Any)?(?=[\[(])"
)
_KEYWORDS = r"(?:\s*,\s*(?:\w+\s*=\s*)?(?:<[^>]*>|[\w.]+|'[^']*'|\"[^\"]*\"))*\s*,?\s*\)"
_SUFFIX = re.compile(
    r"(?P<transpose>\.T\b|\.t\(\)|\.transpose\(\)|\.?')"
    r"|\.(?:float|double|long|contiguous|astype|to)\((?:(?:\w+\.)?(?:float|double)\d*)?\)"
)
_STATEMENT_END = re.compile(r"[ \t]*(?:[;\n]|$)")
_TOKEN = re.compile(rf"{_STRING}|\{{[^{{}}]*\}}|[][(),;\n]|[^][(),;\n'\"{{]+|.")
_JULIA_HEADER = re.compile(r"^[ \t]*(\d+)(?:×(\d+)|-element) [\w.]+[{(].*:[ \t]*$", re.MULTILINE)
_LOOKS_LIKE_CODE = re.compile(
    r"\s*(?:[^\W\d][\w.]* *[=:]\s*)?(?:[\d.]+ *\* *)?(?:[\w.]+\(\s*)*\w*(?:\[|\(\s*\()"
)
_R_COLUMNS = re.compile(r"^ +(\[,\d+\] *)+$", re.MULTILINE)
_ONE_TUPLE_A_LINE = re.compile(r"(?:\s*\([^()\n]*,[^()\n]*\),?){2,}+\s*")
_NESTED = re.compile(r"\[\s*\[")
_FROM_TORCH = "Parameter containing"
_TO_ENTRY = (
    (re.compile(r"\bnp\.(?:u?int\d*|float\d*|str_)\('?([^()']*)'?\)"), r"\1"),
    (re.compile(r"\b(?:np|numpy|math|torch)\.(?:float\d*|int\d*)?"), ""),
    (re.compile(r"//"), "/"),
    (re.compile(r"(?<=\d)f(?=-?\d)"), "e"),
    (re.compile(r"^[Tt]rue$"), "1"),
    (re.compile(r"^(?:[Ff]alse|⋅)$"), "0"),
)


@dataclass
class _Bracket:
    """What stands between a pair of brackets: rows of text, or more brackets."""

    opener: str
    line: int
    text: list[tuple[int, str]] = field(default_factory=list)
    inner: list[_Bracket] = field(default_factory=list)


def read_literals(text: str, reading: Reading) -> dict[str, Grid] | None:
    """Each matrix by the name it was assigned to, or None if the text is not code."""
    if header := _JULIA_HEADER.search(text[:10_000]):
        return {"": _printed_by_julia(text, header, reading)}
    if _R_COLUMNS.search(text[:10_000]):
        return {"": _printed_by_r(text, reading)}
    if _ONE_TUPLE_A_LINE.fullmatch(text):
        text = f"[{text}]"
    if not _LOOKS_LIKE_CODE.match(_without_noise(text[:10_000])):
        return None
    code, grids, place, line = _without_noise(text).rstrip("; \t\n"), dict[str, Grid](), 0, 1
    if not _NESTED.search(code):  # MATLAB continues a line with three dots, and NumPy nests.
        code = re.sub(r"\.\.\.[ \t]*\n", " ", code) if ";" in code else code
    elif "//" in code:  # A fraction in Julia, but in Python it rounds down.
        raise _computed(code, code.index("//"), reading)
    if found := ELLIPSIS.search(code):
        raise reading.error(SHORTENED, code.count("\n", 0, found.start()) + 1)
    while place < len(code):
        if (opening := _OPENING.match(code, place)) is None:
            raise _computed(code, place, reading)
        line += code.count("\n", place, opening.end())
        bracket, end = _parse(code, opening.end(), line, reading)
        grid, end = _with_suffixes(_grid(bracket, reading), code, end, opening["calls"].count("("))
        if not _STATEMENT_END.match(code, end):
            raise _computed(code, end, reading)
        grid = replace(grid, comments=_FROM_TORCH * (_FROM_TORCH in text[:10_000]))
        add_named(grids, opening["name"] or (str(len(grids) + 1) if grids else ""), grid, reading)
        line += code.count("\n", opening.end(), end)
        place = end
    return grids


def add_named(grids: dict[str, Grid], name: str, grid: Grid, reading: Reading) -> None:
    if grids.setdefault(name, grid) is not grid:
        raise reading.error("{name} is given a second time.", grid.line(0), name=name)


def rectangular(rows: list[tuple[int, list[str]]], reading: Reading) -> Grid:
    """The grid of a literal, from each row's line and cells."""
    if not rows or not rows[0][1]:
        raise reading.error("The matrix is empty.")
    for line, cells in rows:
        if len(cells) != len(rows[0][1]):
            raise reading.error(
                "This row has {found} values, and the first has {first}.",
                line,
                found=len(cells),
                first=len(rows[0][1]),
            )
    grid = Grid.of((cells for _, cells in rows), [line for line, _ in rows], reading)
    return replace(grid, literal="array")


def _without_noise(text: str) -> str:
    return _NOISE.sub(lambda noise: noise["kept"] or "", text)


def _computed(code: str, place: int, reading: Reading) -> Exception:
    rest = code[place:].lstrip()
    return reading.error(
        "“{text}” would have to be run, and nothing is. Paste the values themselves.",
        code.count("\n", 0, len(code) - len(rest)) + 1,
        text=shortened(rest.partition("\n")[0], 30),
    )


def _with_suffixes(grid: Grid, code: str, place: int, calls: int) -> tuple[Grid, int]:
    while True:
        if suffix := _SUFFIX.match(code, place):
            if suffix["transpose"]:
                grid = replace(grid, cells=grid.cells.T, lines=grid.lines[:1].repeat(grid.shape[1]))
            place = suffix.end()
        elif calls and (closing := re.compile(_KEYWORDS).match(code, place)):
            place, calls = closing.end(), calls - 1
        else:
            return grid, place


def _parse(code: str, start: int, line: int, reading: Reading) -> tuple[_Bracket, int]:
    open_brackets: list[_Bracket] = []
    in_call, previous = 0, ""
    for count, token in enumerate(_TOKEN.finditer(code, start)):
        text = token[0]
        if count % 50_000 == 0:
            reading.progress(token.start(), len(code))
        # A round bracket after a name or a sign belongs to a value, as in 1/sqrt(2).
        if text == "(" and (
            in_call or previous not in ("", "[", "(", ",") or _holds_values(open_brackets)
        ):
            in_call += 1
        elif text == ")" and in_call:
            in_call -= 1
        elif text in "[(":
            open_brackets.append(_Bracket(text, line))
            if len(open_brackets) > MAX_DEPTH:
                raise reading.error(
                    "Brackets nest deeper than the limit of {limit}.", line, limit=MAX_DEPTH
                )
            previous = text
            continue
        elif text in "])":
            closed = open_brackets.pop()
            if not open_brackets:
                return closed, token.end()
            open_brackets[-1].inner.append(closed)
            previous = ","
            continue
        open_brackets[-1].text.append((line, text.replace(" ", "") if in_call else text))
        line += text.count("\n")
        previous = text.strip() or previous
    raise reading.error("This bracket is never closed.", open_brackets[-1].line)


def _holds_values(open_brackets: list[_Bracket]) -> bool:
    return bool(open_brackets and not open_brackets[-1].inner) and (
        len(open_brackets) > 1 or any(text.strip() for _, text in open_brackets[-1].text[:8])
    )


def _grid(bracket: _Bracket, reading: Reading) -> Grid:
    while len(bracket.inner) == 1 and bracket.inner[0].inner:
        bracket = bracket.inner[0]  # A batch of one.
    if not bracket.inner:
        return rectangular(list(_rows_of_text(bracket)), reading)
    if any(text.strip(",; \t\n") for _, text in bracket.text) or any(
        row.inner for row in bracket.inner
    ):
        raise reading.error("This is not a matrix of rows and columns.", bracket.line)
    rows = [(row.line, _cells([text for _, text in row.text])) for row in bracket.inner]
    return replace(
        rectangular(rows, reading), literal="tuples" if bracket.inner[0].opener == "(" else "array"
    )


def _rows_of_text(bracket: _Bracket) -> Iterator[tuple[int, list[str]]]:
    """Rows end at a semicolon or with their line, unless a comma carries them on."""
    tokens: list[str] = []
    for line, text in [*bracket.text, (bracket.text[-1][0] if bracket.text else 0, ";")]:
        if text == ";" or (text == "\n" and "".join(tokens[-2:]).strip()[-1:] != ","):
            if cells := _cells(tokens):
                yield line, cells
            tokens = []
        else:
            tokens.append(text)


def _cells(tokens: list[str]) -> list[str]:
    if "," not in tokens:
        return [*map(_as_entry, "".join(tokens).split())]
    cells = [""]
    for token in tokens:
        if token == ",":
            cells.append("")
        else:
            cells[-1] += token
    return [_as_entry(cell.strip()) for cell in (cells if cells[-1].strip() else cells[:-1])]


def _as_entry(text: str) -> str:
    if text[-1:].isdigit() and text.lstrip("-").replace(".", "", 1).isdigit():
        return text
    if text[:1] in ("'", '"'):
        return text[1:-1]
    if text.startswith("{"):  # An edge's attributes, as networkx prints them.
        text = weight_among(text) or "1"
    for pattern, replacement in _TO_ENTRY:
        text = pattern.sub(replacement, text)
    return text


def _printed_by_r(text: str, reading: Reading) -> Grid:
    """R prints a wide matrix in blocks of columns, each with all the rows."""
    rows: dict[str, tuple[int, list[str]]] = {}
    for line, printed in enumerate(text.split("\n"), start=1):
        if "omitted" in printed:
            raise reading.error(SHORTENED, line)
        if found := re.match(r" *\[(\d+),\](.*)", printed):
            rows.setdefault(found[1], (line, []))[1].extend(found[2].split())
    return rectangular([*rows.values()], reading)


def _printed_by_julia(text: str, header: re.Match[str], reading: Reading) -> Grid:
    first = text.count("\n", 0, header.end()) + 1
    numbered = enumerate(text[header.end() :].split("\n"), start=first)
    rows = [(line, [*map(_as_entry, row.split())]) for line, row in numbered if row.strip()]
    for line, cells in rows:
        if any(map(ELLIPSIS.search, cells)):
            raise reading.error(SHORTENED, line)
    grid = rectangular([row for row in rows if row[1][0] != "julia>"], reading)
    if grid.shape != (int(header[1]), int(header[2] or 1)):
        raise reading.error("The values do not have the shape that this line states.", first)
    return grid
