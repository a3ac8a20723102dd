"""The two bundled fonts: Inter for words and tables, STIX Two Math for formulas."""

from functools import cache, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QStaticText, QTextLayout, QTransform

from gcn_viewer.formats.examples import resource

FONT_FILES = {
    "Inter-Regular.otf": ("Inter", 400),
    "Inter-SemiBold.otf": ("Inter", 600),
    "STIXTwoMath-Regular.ttf": ("STIX Two Math", 400),
}
# Named, because the system's own fallback may draw kanji in their Chinese forms.
JAPANESE_FAMILIES = "Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic UI"


@cache
def load_fonts() -> None:
    for name in FONT_FILES:
        QFontDatabase.addApplicationFont(str(resource("fonts", name)))


@cache
def font(size: int, bold: bool = False, family: str = "Inter") -> QFont:
    chosen = QFont([family, *JAPANESE_FAMILIES])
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


def undrawable(text: str) -> list[str]:
    """The characters that no installed font has."""

    def is_missing(character: str) -> bool:
        layout = QTextLayout(character, font(20))
        layout.beginLayout()
        layout.createLine()
        layout.endLayout()
        return any(0 in run.glyphIndexes() for run in layout.glyphRuns())

    return [
        each
        for each in dict.fromkeys(text)
        if each.isprintable() and not each.isascii() and is_missing(each)
    ]


def elided(text: str, width: float, size: int, bold: bool = False) -> str:
    if text_width(text, size, bold) <= width:
        return text
    return QFontMetricsF(font(size, bold)).elidedText(text, Qt.TextElideMode.ElideRight, width)
