"""The strokes that all panels make: text, pens, and the marks on a cell."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gcn_viewer.views.kit.fonts import font
from gcn_viewer.views.kit.theme import Theme

_Align = Qt.AlignmentFlag
CENTRE = int(_Align.AlignCenter)
LEFT = int(_Align.AlignLeft | _Align.AlignVCenter)
RIGHT = int(_Align.AlignRight | _Align.AlignVCenter)
WRAPPED = int(Qt.TextFlag.TextWordWrap)
TOP_LEFT = int(_Align.AlignLeft | _Align.AlignTop)
_UNCLIPPED = int(Qt.TextFlag.TextDontClip)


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


def draw_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    ink: str,
    size: int,
    align: int = CENTRE,
    bold: bool = False,
) -> None:
    painter.setFont(font(size, bold))
    painter.setPen(colour(ink))
    painter.drawText(rect, align | _UNCLIPPED, text)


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
