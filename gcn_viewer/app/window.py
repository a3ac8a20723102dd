"""The main window, which only wires the state, the panels and the menus together."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QWidget
from shiboken6 import delete

from gcn_viewer.app.arranging import Arranger
from gcn_viewer.app.asking import type_on_stage
from gcn_viewer.app.commands import CommandAction, CommandMenu
from gcn_viewer.app.dialogs.diagnosing import Question
from gcn_viewer.app.dialogs.waiting import wait_quietly
from gcn_viewer.app.files import Files
from gcn_viewer.app.importing import sources_in, tab_at, take
from gcn_viewer.app.language import speak
from gcn_viewer.app.lesson_editor import LessonEditor
from gcn_viewer.app.menus.bar import menu_bar
from gcn_viewer.app.presenting import Presenter
from gcn_viewer.app.toolbar import Toolbar
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.maths.style import DECIMALS, Style
from gcn_viewer.core.messages import InputError, tr
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.progress import Cancelled
from gcn_viewer.figures.pictures import HALL_SCALE, SLIDE
from gcn_viewer.formats.atomic import describe
from gcn_viewer.formats.examples import resource
from gcn_viewer.state.document import Document
from gcn_viewer.state.lessons import LessonPlayer
from gcn_viewer.state.motion import SPEEDS
from gcn_viewer.state.playback import Playback
from gcn_viewer.state.preferences import Preferences
from gcn_viewer.state.recovery import Recovery
from gcn_viewer.state.trainer import Trainer
from gcn_viewer.state.workspace import Workspace
from gcn_viewer.views.canvas.panel import CanvasPanel
from gcn_viewer.views.caption import CaptionBar
from gcn_viewer.views.inputs.panel import InputsPanel
from gcn_viewer.views.insights.panel import PLOTTED, InsightPanel
from gcn_viewer.views.kit.controls import Controls, Panel, beside, stacked
from gcn_viewer.views.kit.editor import EntryEditor
from gcn_viewer.views.kit.questions import tell
from gcn_viewer.views.kit.theme import Appearance
from gcn_viewer.views.rail import StepRail
from gcn_viewer.views.stage.view import StageView
from gcn_viewer.views.status import StatusLine
from gcn_viewer.views.worked_sum.view import SumView

# From each window size on, everything is drawn that much larger.
_SCALES = ((2300, 1300, 1.7), (1800, 980, 1.35), (1550, 860, 1.15))
_WINDOW_FRAME = QSize(0, 30)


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
        self.document.wait = wait_quietly
        self.workspace = Workspace(self.document, self)
        self.player = LessonPlayer(self.workspace)
        self.playback = Playback(self.workspace, self.player)
        self.trainer = Trainer(self.workspace)
        self.recovery = Recovery(self.document, recovery_folder)
        self.files = Files(self)
        self.presenter = Presenter(self)
        self.arranger = Arranger(self)
        self.last_question = Question()
        self._refresher = QTimer(self, singleShot=True, interval=0)
        self._refresher.timeout.connect(self.refresh)
        self._restore_preferences()
        self._build()
        self._restyle()
        self._connect()
        if not self.restoreGeometry(self.preferences.layout("geometry")):
            room = self.screen().availableSize() - _WINDOW_FRAME
            self.resize(room.boundedTo(QSize(1440, 850)))

    @property
    def project(self) -> Project:
        """With the edits made so far, for whoever has opened the window from Python."""
        return self.document.project

    def prefer(self, key: str, choice: str) -> None:
        """Takes and remembers a choice of theme, animation or language."""
        if key == "theme":
            self.appearance.choose(choice)
        elif key == "animation":
            self.workspace.motion.speed = choice
        else:
            speak(choice)
            # Later, since the menu that has led here is among what is built anew.
            QTimer.singleShot(0, self, self._rebuild)
        self.preferences.set(key, choice)

    def show_chrome(self, shown: bool) -> None:
        """Everything that serves editing rather than showing."""
        panels = self.canvas_panel, self.caption, self.insights
        for widget in (
            self.menuBar(),
            self.toolbar,
            self.rail,
            self.inputs,
            self.status,
            *self.worked_sum.buttons,
            *(each for panel in panels for each in panel.chrome),
        ):
            widget.setVisible(shown)
        if not shown:
            self._had_lesson_editor = self.lesson_editor.isVisible()
            self.lesson_editor.hide()
            self._desk_split = self.splitters["both"].saveState()
            self.splitters["both"].setSizes([3100, 6900])
        else:
            self.lesson_editor.setVisible(self._had_lesson_editor)
            self.splitters["both"].restoreState(self._desk_split)
        self.canvas.fit()
        self._rescale()

    def refresh(self) -> None:
        """Brings the title and the actions up to date."""
        if self.document.is_waiting:  # In the middle of a change, whose end asks again.
            return
        self._refresher.stop()
        self.setWindowTitle(
            tr("{name}[*] – GCN Viewer", name=self.files.name.replace("[*]", "[*][*]"))
        )
        self.setWindowModified(self.document.modified)
        self.toolbar.refresh()
        layer, layers = self.inputs.layers.layer, self.document.project.layers
        for name in ("conventions", "normalisations", "loops"):  # Which only a GCN has.
            self.controls.menus[name].setEnabled(any(each.is_gcn for each in layers))
            self.controls.menus[f"layer-{name}"].setEnabled(bool(layer and layer.is_gcn))
        is_plotting = self.workspace.outlook.insight in PLOTTED
        self.splitters["right"].setVisible(not is_plotting)
        self.insights.setVisible(is_plotting)
        for action in self.controls.actions.values():
            if isinstance(action, CommandAction) and action.command.is_at_hand:
                action.refresh()

    def _refresh_soon(self) -> None:
        """Once for all the signals of one action."""
        self._refresher.start()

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

    @property
    def is_in_use(self) -> bool:
        """Whether the user is in the middle of something that an edit would disturb."""
        return bool(
            self.document.is_waiting
            or QApplication.activeModalWidget()
            or QApplication.mouseButtons()
            or any(editor.isVisible() for editor in self._editors)
        )

    def commit_entries(self) -> None:
        for editor in self._editors:
            editor.commit()
        self.lesson_editor.commit()

    def cancel_entries(self) -> None:
        for editor in self._editors:
            editor.cancel()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.commit_entries()
        self.trainer.pause()
        if not self.files.may_discard():
            event.ignore()
            return
        self.playback.stop()
        self.arranger.cancel()
        self.recovery.close()
        self.preferences.set("geometry", self.saveGeometry())
        self._remember_splitters()
        self.closed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rescale()

    def _rescale(self) -> None:
        if self.presenter.is_presenting:
            share = min(self.width() / SLIDE.width(), self.height() / SLIDE.height())
            self.appearance.set_scale(round(HALL_SCALE * share, 2), is_for_hall=True)
            return
        fitting = (
            scale
            for width, height, scale in _SCALES
            if self.width() >= width and self.height() >= height
        )
        self.appearance.set_scale(next(fitting, 1.0))

    def _build(self) -> None:
        self.controls = Controls()
        for menu in menu_bar():
            self.menuBar().addMenu(CommandMenu(menu, self, self.controls, self))
        self._build_panels()
        for name, splitter in self.splitters.items():
            splitter.restoreState(self.preferences.layout(f"splitter-{name}"))
        self.stage.edit_requested.connect(self._type_on_stage)
        self.canvas.tool_changed.connect(self.refresh)
        self.inputs.table_changed.connect(self.refresh)
        self.lesson_editor.list.currentRowChanged.connect(self.refresh)
        # Anywhere else a letter is the start of an entry, and must not pick the eraser.
        for action in self.controls.actions.values():
            if len(action.shortcut().toString()) == 1:
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
                self.canvas.addAction(action)
        self.canvas.setFocus()

    def _rebuild(self) -> None:
        """In another language, with the same document."""
        self._remember_splitters()
        old = [
            self.takeCentralWidget(),
            *self.findChildren(CommandMenu, options=Qt.FindChildOption.FindDirectChildrenOnly),
        ]
        self.menuBar().clear()
        self._build()
        for widget in filter(None, old):
            delete(widget)
        self.document.recompute()

    def _type_on_stage(self, cell: Cell, typed: str) -> None:
        type_on_stage(self, cell, typed)

    def _await_guess(self) -> None:
        if self.workspace.outlook.secrets:
            self.stage.setFocus()

    def _remember_splitters(self) -> None:
        for name, splitter in self.splitters.items():
            self.preferences.set(f"splitter-{name}", splitter.saveState())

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
        self.insights = InsightPanel(*shared, self.trainer)
        self.caption = CaptionBar(self.player, self.controls)
        self.lesson_editor = LessonEditor(self)
        (shown := QWidget()).setLayout(stacked(right, self.insights))
        both = _splitter(Qt.Orientation.Horizontal, (left, 36), (shown, 64))
        self.splitters = {"left": left, "right": right, "both": both}
        middle = stacked(beside(both, self.lesson_editor, spacing=8), self.caption, spacing=8)
        middle.setStretch(0, 1)
        body = stacked(4, self.rail, middle, self.status, 2, spacing=0, margins=(10, 0))
        body.setStretchFactor(middle, 1)
        self.setCentralWidget(central := QWidget())
        central.setLayout(stacked(self.toolbar, body, spacing=0))
        self._editors = central.findChildren(EntryEditor)

    def _restore_preferences(self) -> None:
        preferences = self.preferences
        decimals, speed = preferences.number("decimals", 3), preferences.text("animation")
        switches = (bool(preferences.number(key, 0)) for key in ("exact", "hats"))
        self.workspace.set_style(Style(decimals if decimals in DECIMALS else 3, *switches))
        self.workspace.motion.speed = speed if speed in SPEEDS else "normal"
        try:
            speak(preferences.text("language", "system"))
        except InputError as error:
            speak("en")
            QTimer.singleShot(0, self, partial(tell, self, str(error)))
        self.document.recompute()

    def _connect(self) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        self.appearance.changed.connect(self._restyle)
        self.player.changed.connect(self._await_guess)
        for signal in (
            self.document.opened,
            self.document.edited,
            self.document.computed,
            self.document.saved,
            self.workspace.moved,
            self.playback.toggled,
            self.player.changed,
            self.trainer.changed,
            self.appearance.changed,
            application.focusChanged,
        ):
            signal.connect(self._refresh_soon)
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
