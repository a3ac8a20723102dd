"""Phosphor icons, from the font that qtawesome installs.

Importing qtawesome itself, with all its other fonts, would add a quarter to the start-up.
"""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QIcon, QPainter, QPixmap

from gcn_viewer.views.kit.theme import Theme

_SIZE = 64


@cache
def icon(name: str, theme: Theme) -> QIcon:
    made, (font, glyphs) = QIcon(), _phosphor()
    for ink, mode, state in (
        (theme.text, QIcon.Mode.Normal, QIcon.State.Off),
        (theme.on_accent, QIcon.Mode.Normal, QIcon.State.On),
        (theme.line, QIcon.Mode.Disabled, QIcon.State.Off),
    ):
        picture = QPixmap(_SIZE, _SIZE)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setFont(font)
            painter.setPen(ink)
            painter.drawText(
                picture.rect(), Qt.AlignmentFlag.AlignCenter, chr(int(glyphs[name], 16))
            )
        made.addPixmap(picture, mode, state)
    return made


@cache
def _phosphor() -> tuple[QFont, dict[str, str]]:
    package = find_spec("qtawesome")
    assert package and package.origin
    folder = Path(package.origin).with_name("fonts")
    (file,), (names,) = folder.glob("phosphor*.ttf"), folder.glob("phosphor*.json")
    font = QFont(QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(file))))
    font.setPixelSize(_SIZE * 7 // 8)
    return font, json.loads(names.read_bytes())
