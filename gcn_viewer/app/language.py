"""The language of the window: the system's, unless the user has chosen one."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from gcn_viewer.core.messages import LANGUAGES, use_language
from gcn_viewer.figures.files import require_fonts


def speak(choice: str) -> None:
    """Raises, and changes nothing, if no font can draw that language."""
    preferred = (name[:2] for name in QLocale.system().uiLanguages())
    code = next((each for each in (choice, *preferred) if each in LANGUAGES), "en")
    require_fonts(LANGUAGES[code])
    use_language(code)
    # For the buttons and file dialogs that are Qt's own.
    _qt_translator().load(
        f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    )


@cache
def _qt_translator() -> QTranslator:
    translator = QTranslator(QCoreApplication.instance())
    QCoreApplication.installTranslator(translator)
    return translator
