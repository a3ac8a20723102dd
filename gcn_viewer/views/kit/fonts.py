"""The two bundled fonts: Inter for words and tables, STIX Two Math for formulas."""

from functools import cache, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QStaticText, QTransform

from gcn_viewer.formats.examples import resource


@cache
def load_fonts() -> None:
    for name in ("Inter-Regular.otf", "Inter-SemiBold.otf", "STIXTwoMath-Regular.ttf"):
        QFontDatabase.addApplicationFont(str(resource("fonts", name)))


@cache
def font(size: int, bold: bool = False, family: str = "Inter") -> QFont:
    chosen = QFont(family)
    chosen.setPixelSize(max(size, 1))
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    # Unhinted widths hold at every scale, so one layout serves screens and figures.
    chosen.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return chosen


@lru_cache(maxsize=8192)
def text_width(text: str, size: int, bold: bool = False, family: str = "Inter") -> float:
    return QFontMetricsF(font(size, bold, family)).horizontalAdvance(text)


@lru_cache(maxsize=8192)
def prepared(text: str, size: int, bold: bool) -> tuple[QStaticText, float, float]:
    """A line that is laid out once rather than in every frame, with its width and height."""
    static = QStaticText(text)
    static.setTextFormat(Qt.TextFormat.PlainText)
    static.prepare(QTransform(), font(size, bold))
    return static, static.size().width(), static.size().height()


@cache
def code_font(size: int) -> QFont:
    chosen = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    chosen.setPixelSize(size)
    return chosen


def code_width(text: str, size: int) -> float:
    return QFontMetricsF(code_font(size)).horizontalAdvance(text)


def elided(text: str, width: float, size: int, bold: bool = False) -> str:
    if text_width(text, size, bold) <= width:
        return text
    return QFontMetricsF(font(size, bold)).elidedText(text, Qt.TextElideMode.ElideRight, width)
