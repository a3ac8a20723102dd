"""The main window, which only wires the state, the panels and the menus together."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QWidget

from gcn_viewer.app.commands import CommandAction, CommandMenu
from gcn_viewer.app.diagnosing import Question
from gcn_viewer.app.files import Files
from gcn_viewer.app.importing import sources_in, tab_at, take
from gcn_viewer.app.menus import DECIMALS, menu_bar
from gcn_viewer.app.toolbar import Toolbar
from gcn_viewer.core.messages import InputError, tr
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.progress import Cancelled
from gcn_viewer.formats.atomic import describe
from gcn_viewer.formats.examples import resource
from gcn_viewer.state.document import Document
from gcn_viewer.state.playback import Playback
from gcn_viewer.state.preferences import Preferences
from gcn_viewer.state.recovery import Recovery
from gcn_viewer.state.workspace import Workspace
from gcn_viewer.views.canvas.panel import CanvasPanel
from gcn_viewer.views.inputs.panel import InputsPanel
from gcn_viewer.views.kit.controls import Controls, Panel, stacked
from gcn_viewer.views.kit.editor import EntryEditor
from gcn_viewer.views.kit.questions import tell
from gcn_viewer.views.kit.theme import Appearance
from gcn_viewer.views.rail import StepRail
from gcn_viewer.views.stage.view import StageView
from gcn_viewer.views.status import StatusLine
from gcn_viewer.views.worked_sum.view import SumView

# From each window size on, everything is drawn that much larger.
_SCALES = ((2300, 1300, 1.7), (1800, 980, 1.35), (1550, 860, 1.15))


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self, project: Project, settings: QSettings, recovery_folder: Path) -> None:
        super().__init__()
        self.setWindowIcon(QIcon(str(resource("icon.svg"))))
        # Stated, because the layout's own minimum grows with the scale and would resist shrinking.
        self.setMinimumSize(1000, 600)
        self.setAcceptDrops(True)
        self.preferences = Preferences(settings)
        self.appearance = Appearance(self.preferences.text("theme", "system"), self)
        self.document = Document(project, self)
        self.workspace = Workspace(self.document, self)
        self.playback = Playback(self.workspace)
        self.recovery = Recovery(self.document, recovery_folder)
        self.files = Files(self)
        self.controls = Controls()
        self.last_question = Question()
        for menu in menu_bar():
            self.menuBar().addMenu(CommandMenu(menu, self, self.controls, self))
        self._build_panels()
        self._restyle()
        self._restore_preferences()
        self._connect()
        self.canvas.setFocus()

    def refresh(self) -> None:
        """Brings the title and the actions up to date."""
        self.setWindowTitle(
            tr("{name}[*] – GCN Viewer", name=self.files.name.replace("[*]", "[*][*]"))
        )
        self.setWindowModified(self.document.modified)
        self.toolbar.refresh()
        for action in self.controls.actions.values():
            if isinstance(action, CommandAction) and action.command.is_at_hand:
                action.refresh()

    def attempt(self, work: Callable[[], object]) -> None:
        """Does what the user has asked for, or says why it cannot be done."""
        self.commit_entries()
        try:
            work()
        except Cancelled:
            self.status.show_notice(tr("Cancelled"))
        except InputError as error:
            tell(self, str(error))
        except OSError as error:
            tell(self, describe(error))
        self.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        sources, tab = sources_in(event.mimeData()), tab_at(self, event.position().toPoint())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # Later, so that the program it came from does not wait for our dialogs.
        QTimer.singleShot(0, self, partial(self.attempt, partial(take, self, sources, tab)))

    def commit_entries(self) -> None:
        for editor in self._editors:
            editor.commit()

    def cancel_entries(self) -> None:
        for editor in self._editors:
            editor.cancel()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.commit_entries()
        if not self.files.may_discard():
            event.ignore()
            return
        self.playback.stop()
        self.recovery.close()
        self.preferences.set("geometry", self.saveGeometry())
        for name, splitter in self.splitters.items():
            self.preferences.set(f"splitter-{name}", splitter.saveState())
        self.closed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        fitting = (
            scale
            for width, height, scale in _SCALES
            if self.width() >= width and self.height() >= height
        )
        self.appearance.set_scale(next(fitting, 1.0))

    def _build_panels(self) -> None:
        shared = self.workspace, self.appearance, self.controls
        self.toolbar = Toolbar(self.workspace, self.controls)
        self.rail = StepRail(self.workspace, self.controls)
        self.canvas_panel = CanvasPanel(*shared)
        self.canvas = self.canvas_panel.view
        self.inputs = InputsPanel(*shared)
        self.stage = StageView(*shared)
        self.worked_sum = SumView(*shared)
        self.status = StatusLine(self.workspace, self.controls)
        left = _splitter(Qt.Orientation.Vertical, (self.canvas_panel, 62), (self.inputs, 38))
        right = _splitter(
            Qt.Orientation.Vertical, (Panel(self.stage), 64), (Panel(self.worked_sum), 36)
        )
        both = _splitter(Qt.Orientation.Horizontal, (left, 36), (right, 64))
        self.splitters = {"left": left, "right": right, "both": both}
        body = stacked(2, self.rail, both, self.status, spacing=0, margins=(10, 0))
        body.setStretchFactor(both, 1)
        self.setCentralWidget(central := QWidget())
        central.setLayout(stacked(self.toolbar, body, spacing=2))
        self._editors = self.findChildren(EntryEditor)

    def _restore_preferences(self) -> None:
        decimals = self.preferences.number("decimals", self.workspace.decimals)
        if decimals in DECIMALS:
            self.workspace.set_decimals(decimals)
        if not self.restoreGeometry(self.preferences.layout("geometry")):
            self.resize(self.screen().availableSize().boundedTo(QSize(1440, 850)))
        for name, splitter in self.splitters.items():
            splitter.restoreState(self.preferences.layout(f"splitter-{name}"))

    def _connect(self) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        self.stage.edit_requested.connect(self.inputs.edit_cell)
        self.appearance.changed.connect(self._restyle)
        # Anywhere else a letter is the start of an entry, and must not pick the eraser.
        for action in self.controls.actions.values():
            if len(action.shortcut().toString()) == 1:
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
                self.canvas.addAction(action)
        for signal in (
            self.document.opened,
            self.document.edited,
            self.document.saved,
            self.workspace.moved,
            self.playback.toggled,
            self.canvas.tool_changed,
            self.inputs.table_changed,
            self.appearance.changed,
            application.focusChanged,
        ):
            signal.connect(self.refresh)
        self.refresh()

    def _restyle(self) -> None:
        self.setStyleSheet(self.appearance.theme.style_sheet())


def _splitter(orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=8)
    for index, (widget, _) in enumerate(parts):
        splitter.addWidget(widget)
        splitter.setStretchFactor(index, 1)
    # Far more than any screen, so the shares hold whatever the minimum sizes are.
    splitter.setSizes([100 * share for _, share in parts])
    return splitter
