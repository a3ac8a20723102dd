"""The strokes that all panels make: text, pens, and the marks on a cell."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from gcn_viewer.views.kit.fonts import code_font, font, prepared
from gcn_viewer.views.kit.theme import Theme

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
WRAPPED = int(Qt.TextFlag.TextWordWrap)


@lru_cache(maxsize=512)
def colour(name: str, opacity: float = 1.0) -> QColor:
    made = QColor(name)
    made.setAlphaF(opacity)
    return made


@lru_cache(maxsize=512)
def pen(name: str, width: float = 1.0, opacity: float = 1.0) -> QPen:
    made = QPen(colour(name, opacity), width)
    made.setCapStyle(Qt.PenCapStyle.RoundCap)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return made


def eased(progress: float, start: float = 0.0, end: float = 1.0) -> float:
    """From 0 to 1 while `progress` goes from `start` to `end`, slowly at both."""
    share = min(max((progress - start) / (end - start), 0.0), 1.0)
    return share * share * (3 - 2 * share)


def draw_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    ink: str,
    size: int,
    align: float = CENTRE,
    bold: bool = False,
) -> None:
    """One line, which may overflow the rectangle."""
    draw_texts(painter, [(rect, text)], ink, size, align, bold)


def draw_texts(
    painter: QPainter,
    texts: Iterable[tuple[QRectF, str]],
    ink: str,
    size: int,
    align: float = CENTRE,
    bold: bool = False,
) -> None:
    painter.setFont(font(size, bold))
    painter.setPen(colour(ink))
    for rect, text in texts:
        static, width, height = prepared(text, size, bold)
        x, y = rect.x() + align * (rect.width() - width), rect.y() + (rect.height() - height) / 2
        painter.drawStaticText(QPointF(x, y), static)


def draw_paragraph(
    painter: QPainter, rect: QRectF, text: str, ink: str, size: int, *, centred: bool = False
) -> None:
    align = Qt.AlignmentFlag.AlignCenter if centred else Qt.AlignmentFlag.AlignTop
    painter.setFont(font(size))
    painter.setPen(colour(ink))
    painter.drawText(rect, align | WRAPPED, text)


def paragraph_height(width: float, text: str, size: int) -> float:
    return QFontMetricsF(font(size)).boundingRect(QRectF(0, 0, width, 1e4), WRAPPED, text).height()


def draw_code(painter: QPainter, rect: QRectF, line: str, theme: Theme) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour(theme.hover))
    painter.drawRoundedRect(rect, 4, 4)
    painter.setFont(code_font(theme.px(12)))
    painter.setPen(colour(theme.text))
    shown = painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, int(rect.width()))
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, shown)


def draw_outline(painter: QPainter, rect: QRectF, ink: str, width: float = 2.0) -> None:
    painter.setPen(pen(ink, width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect.adjusted(1, 1, -1, -1), 3, 3)


def draw_change_mark(painter: QPainter, rect: QRectF, theme: Theme) -> None:
    """A turned-down corner, which shows on any fill and hides no digit."""
    size, corner = 0.36 * min(rect.height(), rect.width()), rect.topRight()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour(theme.link))
    painter.drawPolygon([corner, corner - QPointF(size, 0), corner + QPointF(0, size)])
