"""CSV, TSV and plain text as a grid, without its comments."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat

import numpy as np

from gcn_viewer.core.limits import MAX_EDGES, MAX_NODES
from gcn_viewer.core.messages import Message, shortened
from gcn_viewer.formats.reading.grid import Grid
from gcn_viewer.formats.reading.headers import end_columns
from gcn_viewer.formats.reading.listing import weight_among
from gcn_viewer.formats.reading.numbers import choose_decimal_mark
from gcn_viewer.formats.reading.source import Reading

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
_TITLES = {
    "tab": Message("tab"),
    "semicolon": Message("semicolon"),
    "comma": Message("comma"),
    "bar": Message("bar"),
    "space": Message("space"),
}

_COMMENT_MARKS = ("#", "%", "//")
_SPREADSHEET_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)")
_TRAILING_COMMENT = re.compile(
    r"^([-+.\deE]+[,; \t][-+.,;\deE \t]*\d)[ \t]+#.*|^([^,;\t\"\n]*?) # [^,;\t\n]*$", re.MULTILINE
)
_NETWORKX_DATA = re.compile(r"[ \t,]\{[^{}\n]*\}$", re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"^[ :-]*\|[ |:-]*--[ |:-]*$", re.MULTILINE)
_QUOTED = re.compile(r'"[^"]*"')
_NUMBERS_APART = re.compile(r"([^,\s]+\s+[^,\s]+|[-+\d.,eE]*\d)(\s+[-+\d.,eE]*\d)+")
_ONE_NUMBER = re.compile(r"-?\d+(,\d+)?")
_SAMPLE = 200


def read_delimited(text: str, reading: Reading) -> Grid:
    _check_length(text, reading)
    if " #" in text or "\t#" in text:
        text = _TRAILING_COMMENT.sub(r"\1\2", text)
    if text.rstrip().endswith("}"):
        text = _with_networkx_weights(text)
    text = _MARKDOWN_RULE.sub("", text[:10_000], count=1) + text[10_000:]
    lines = text.split("\n")
    if re.fullmatch(r"sep=.", lines[0]):  # A hint for Excel.
        lines[0] = ""
    marked = [
        index
        for index, line in enumerate(lines if any(mark in text for mark in _COMMENT_MARKS) else ())
        if line.lstrip().startswith(_COMMENT_MARKS) and not _SPREADSHEET_ERROR.match(line)
    ]
    separator = _separator(lines, set(marked), reading)
    comments = _comments_among(marked, lines, separator, reading)
    remarks = "\n".join(lines[index] for index in comments[:50])
    for index in comments:
        lines[index] = ""
    if separator == " " and "\t" in text:
        lines = [line.replace("\t", " ") for line in lines]
    numbers = np.arange(1, len(lines) + 1)
    if '"' in text:
        grid = Grid.of(_rows(lines, separator, reading), numbers, reading)
    else:
        grid = Grid.of_plain_lines(lines, separator, numbers, reading)
    return replace(
        grid,
        comments=remarks,
        spaced=separator == " ",
        quotes_first_column=next(filter(None, reversed(lines)), "").startswith('"'),
    )


def _check_length(text: str, reading: Reading) -> None:
    if (rows := text.count("\n")) > MAX_EDGES:
        rows -= sum(text.count(f"\n{start}") for start in ("\n", *_COMMENT_MARKS))
        rows -= not text[0].isdigit()
        # An exported edge list may name its nodes first.
        if rows > MAX_EDGES + MAX_NODES * text.startswith("Source,Target,Type"):
            raise reading.error(
                "{count:,} rows are more than the limit of {limit:,} edges.",
                count=rows,
                limit=MAX_EDGES,
            )


def _with_networkx_weights(text: str) -> str:
    """Each edge's attributes become its weight, under a header that says so."""
    if not any(map(weight_among, _NETWORKX_DATA.findall(text))):
        return _NETWORKX_DATA.sub("", text) + "\n# source target"
    weighted = _NETWORKX_DATA.sub(lambda data: data[0][0] + (weight_among(data[0]) or "1"), text)
    return weighted + "\n# source target weight"


def _rows(lines: list[str], separator: str, reading: Reading) -> Iterator[list[str]]:
    """One row for every line, so that rows keep their line numbers."""
    ended = (f"{line.strip(' ')}\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=False)
    done = 0
    try:
        for row in reader:
            if (
                reader.line_num - done > 1
                and reader.line_num == len(lines)
                and row[-1].endswith("\n")
            ):
                raise csv.Error
            yield row
            yield from repeat([], reader.line_num - done - 1)
            done = reader.line_num
    except csv.Error:
        raise reading.error("A quotation mark is never closed.", done + 1) from None


def _separator(lines: list[str], marked: set[int], reading: Reading) -> str:
    """The first of SEPARATORS that most lines have, but a comma inside a number is no separator.

    That needs to know about numbers: general detectors split `0 1 0,5` at the comma.
    """
    step = max(1, len(lines) // _SAMPLE)
    sampled = [index for index in range(0, len(lines), step) if lines[index].strip()]
    plain = [index for index in sampled if index not in marked] or sampled
    sample = [_QUOTED.sub("q", lines[index][:2000]).strip(" ") for index in plain]
    counts = {name: sum(sign in line for line in sample) for name, sign in SEPARATORS.items()}
    if (
        2 * sum("," in line and bool(_NUMBERS_APART.fullmatch(line)) for line in sample)
        > counts["comma"]
    ):
        counts["comma"] = 0
    # Tabs between some numbers and spaces between others are all just white space.
    if any(
        "\t" in line and " " in line and _NUMBERS_APART.fullmatch(line.strip()) for line in sample
    ):
        counts["tab"], counts["space"] = 0, len(sample)
    if counts["comma"] and reading.role != "graph" and _is_one_column(sample, reading):
        counts["comma"] = 0
    for name, sign in SEPARATORS.items():  # A header is surer than the cells, which may be lists.
        if sign != " " and counts[name] == len(sample) and end_columns(sample[0].split(sign)):
            counts = {name: 1}
            break
    most = max(counts.values())
    found = next(name for name, count in counts.items() if 2 * count > most) if most else "space"
    return SEPARATORS[reading.choose("separator", Message("Separator"), _TITLES, found, sure=True)]


def _is_one_column(sample: list[str], reading: Reading) -> bool:
    """Whether lines such as `0,5` are one number each. Only a line with no comma suggests it."""
    first, *rest = sample
    if all("," in line for line in sample) or not all(map(_ONE_NUMBER.fullmatch, rest)):
        return reading.answer("decimal") == "comma" and all(map(_ONE_NUMBER.fullmatch, sample))
    if " " in first or ("," in first and not _ONE_NUMBER.fullmatch(first)):
        return False
    doubt = Message("The commas may part two columns, or mark the decimals of one.")
    # With no header, a row that lacks a value is the likelier story.
    return choose_decimal_mark(reading, "." if _ONE_NUMBER.fullmatch(first) else None, doubt) == ","


def _comments_among(
    marked: list[int], lines: list[str], separator: str, reading: Reading
) -> list[int]:
    """The marked lines, less those that begin with a label such as a hashtag."""
    tag = re.compile(rf"[#%]\w[^{separator}]*[{separator}]\S")
    tagged = [index for index in marked if tag.match(lines[index])]
    if not tagged:
        return marked
    plain = sorted({index for index, line in enumerate(lines) if line.strip()} - set(marked))
    widths = {lines[index].count(separator) for index in plain[-5:] or tagged[-1:]}
    tagged = [index for index in tagged if lines[index].count(separator) in widths]
    later_cells = {
        cell.strip('" ')
        for line in lines
        for cell in line.split(separator)[1:]
        if "#" in cell or "%" in cell
    }
    recurs = any(lines[index].split(separator)[0] in later_cells for index in tagged)
    are_data = recurs or len(tagged) > max(len(plain), 1)
    if not tagged or (not are_data and plain and tagged[-1] < plain[0]):
        return marked
    reason = Message(
        "Line {line}, “{text}”, has the shape of a row.",
        line=tagged[-1] + 1,
        text=shortened(lines[tagged[-1]], 30),
    )
    options = {"comments": Message("comments"), "data": Message("data")}
    title, assumed = Message("Rows that begin with # or %"), "data" if are_data else "comments"
    if reading.choose("marked_rows", title, options, assumed, reason, sure=recurs) == "data":
        return sorted(set(marked) - set(tagged))
    return marked
