"""Sets notation in boxes that remember which part stands for what.

A formula library gives one flat picture in tens of milliseconds. Here each factor must be
coloured, pointed at and clicked, and a whole sum set anew within a frame.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.maths.notation import (
    Brackets,
    Fraction,
    Letter,
    Link,
    Notation,
    Operator,
    Plain,
    Root,
    Row,
    Scripts,
    Word,
)
from gcn_viewer.views.kit.drawing import colour, pen
from gcn_viewer.views.kit.fonts import font, text_width
from gcn_viewer.views.kit.theme import Theme

_FAMILY = "STIX Two Math"
# In parts of the font size.
_ASCENT, _DESCENT, _AXIS, _RULE, _SCRIPT = 0.72, 0.2, 0.26, 0.055, 0.72

_ITALICS = (
    {ord("A") + place: 0x1D434 + place for place in range(26)}
    | {ord("a") + place: 0x1D44E + place for place in range(26)}
    | {ord("h"): 0x210E}  # The one gap in Unicode's italic alphabet.
    | {ord("α") + place: 0x1D6FC + place for place in range(25)}
)


class Box(NamedTuple):
    """Its origin is the left end of its baseline."""

    width: float
    ascent: float
    descent: float
    children: tuple[tuple[float, float, Box], ...] = ()
    text: str = ""
    size: int = 0
    stroke: tuple[tuple[float, float], ...] = ()
    stretch: float = 1.0
    link: Link | None = None

    @property
    def height(self) -> float:
        return self.ascent + self.descent

    def paint(self, painter: QPainter, x: float, y: float, ink: str, theme: Theme) -> None:
        if self.link and isinstance(self.link.target, Cell):
            ink = theme.colour_of(self.link.target.role)
        if self.text:
            painter.setFont(font(self.size, False, _FAMILY))
            painter.setPen(colour(ink))
            if self.stretch == 1:
                painter.drawText(QPointF(x, y), self.text)
            else:
                self._paint_stretched(painter, x, y)
        if self.stroke:
            painter.setPen(pen(ink, _RULE * self.size))
            painter.drawPolyline([QPointF(x + across, y + down) for across, down in self.stroke])
        for across, down, child in self.children:
            child.paint(painter, x + across, y + down, ink, theme)

    def links(self, x: float, y: float) -> Iterator[tuple[QRectF, Link]]:
        if self.link:
            yield QRectF(x, y - self.ascent, self.width, self.height), self.link
            return
        for across, down, child in self.children:
            yield from child.links(x + across, y + down)

    def _paint_stretched(self, painter: QPainter, x: float, y: float) -> None:
        painter.save()
        painter.translate(x, y + self.descent)
        painter.scale(1, self.stretch)
        painter.drawText(QPointF(0, -_DESCENT * self.size), self.text)
        painter.restore()


def typeset(notation: Notation, size: int) -> Box:
    match notation:
        case Letter(text, accent):
            letter = _glyphs(text.translate(_ITALICS), size, trailing=0.04 * size)
            return _accented(letter, "˜" if accent == "tilde" else "ˆ", size) if accent else letter
        case Plain(text) | Word(text):
            return _glyphs(text, size)
        case Operator(text):
            sign, space = _glyphs(text, size), (0.16 if text == "·" else 0.28) * size
            return Box(sign.width + 2 * space, sign.ascent, sign.descent, ((space, 0, sign),))
        case Row(items):
            return _in_a_row([typeset(item, size) for item in items])
        case Scripts():
            return _with_scripts(notation, size)
        case Fraction(numerator, denominator):
            return _fraction(typeset(numerator, size), typeset(denominator, size), size)
        case Root(body):
            return _root(typeset(body, size), size)
        case Brackets(body):
            return _bracketed(typeset(body, size), size)
        case Link(body):
            box = typeset(body, size)
            return Box(box.width, box.ascent, box.descent, ((0, 0, box),), link=notation)


@lru_cache(maxsize=4096)
def _glyphs(text: str, size: int, trailing: float = 0.0) -> Box:
    width = text_width(text, size, False, _FAMILY) + trailing
    return Box(width, _ASCENT * size, _DESCENT * size, text=text, size=size)


def _group(width: float, *children: tuple[float, float, Box]) -> Box:
    ascent = max((child.ascent - down for _, down, child in children), default=0.0)
    descent = max((child.descent + down for _, down, child in children), default=0.0)
    return Box(width, ascent, descent, children)


def _in_a_row(boxes: list[Box]) -> Box:
    children, x = [], 0.0
    for box in boxes:
        children.append((x, 0.0, box))
        x += box.width
    return _group(x, *children)


def _accented(letter: Box, sign: str, size: int) -> Box:
    accent = _glyphs(sign, size)
    across = (letter.width - accent.width) / 2 + 0.1 * size
    return _group(letter.width, (0, 0, letter), (across, -0.2 * size, accent))


def _with_scripts(notation: Scripts, size: int) -> Box:
    base, small = typeset(notation.base, size), round(_SCRIPT * size)
    scripts = [
        (base.width, shift, typeset(script, small))
        for script, shift in ((notation.below, 0.22 * size), (notation.above, -0.42 * size))
        if script
    ]
    width = base.width + max(script.width for *_, script in scripts) + 0.04 * size
    return _group(width, (0, 0, base), *scripts)


def _fraction(numerator: Box, denominator: Box, size: int) -> Box:
    width = max(numerator.width, denominator.width) + 0.3 * size
    axis, inset = -_AXIS * size, 0.06 * size
    bar = Box(width, 0, 0, size=size, stroke=((inset, axis), (width - inset, axis)))
    return _group(
        width,
        ((width - numerator.width) / 2, axis - 0.06 * size - numerator.descent, numerator),
        (0, 0, bar),
        ((width - denominator.width) / 2, axis + 0.16 * size + denominator.ascent, denominator),
    )


def _root(body: Box, size: int) -> Box:
    top, bottom, lead = -body.ascent - 0.1 * size, body.descent - 0.08 * size, 0.62 * size
    width = lead + body.width + 0.1 * size
    hook = bottom - 0.48 * size
    stroke = (
        (0.04 * size, hook + 0.08 * size),
        (0.15 * size, hook),
        (0.32 * size, bottom),
        (0.56 * size, top),
        (width, top),
    )
    return _group(
        width, (0, 0, Box(width, -top, bottom, size=size, stroke=stroke)), (lead, 0, body)
    )


def _bracketed(body: Box, size: int) -> Box:
    def bracket(text: str) -> Box:
        plain = _glyphs(text, size)
        if body.height < 1.4 * plain.height:
            return plain
        stretch = body.height / plain.height
        return Box(plain.width, body.ascent, body.descent, text=text, size=size, stretch=stretch)

    return _in_a_row([bracket("("), body, bracket(")")])
