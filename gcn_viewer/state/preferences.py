"""What is remembered from one start to the next."""

from pathlib import Path
from typing import cast

from PySide6.QtCore import QByteArray, QSettings

_MOST_RECENT_FILES = 10


class Preferences:
    def __init__(self, settings: QSettings) -> None:
        self._settings = settings

    @property
    def recent_files(self) -> list[Path]:
        return [Path(name) for name in cast("list[str]", self._settings.value("recent", [], list))]

    def remember_file(self, path: Path) -> None:
        path = path.absolute()
        files = [path, *(other for other in self.recent_files if other != path)]
        self._settings.setValue("recent", [str(file) for file in files[:_MOST_RECENT_FILES]])

    def text(self, key: str, default: str = "") -> str:
        return str(self._settings.value(key, default))

    def number(self, key: str, default: int) -> int:
        return cast("int", self._settings.value(key, default, int))

    def layout(self, key: str) -> QByteArray:
        return cast("QByteArray", self._settings.value(key, QByteArray(), QByteArray))

    def set(self, key: str, value: str | int | QByteArray) -> None:
        self._settings.setValue(key, value)
