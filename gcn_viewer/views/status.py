"""The status line: counts, problems that lead to their cause, and passing notices."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.messages import Message, plural, shortened, tr
from gcn_viewer.core.teaching.blame import strongest_pull
from gcn_viewer.state.workspace import Workspace
from gcn_viewer.views.kit.controls import Controls, beside, label, tool_button
from gcn_viewer.views.kit.painted import as_tooltip

NOTICE_MS = 8000


class StatusLine(QWidget):
    def __init__(self, workspace: Workspace, controls: Controls) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._workspace = workspace
        self._next_problem = 0
        self._node, self._is_explaining = workspace.selection.node, False
        self.counts = label()
        self.problem = tool_button("problem")
        self.problem.clicked.connect(self.show_next_problem)
        self.accuracy = controls.button("mistake", kind="status")
        self.notice = label(kind="notice")
        self.notice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._expiry = QTimer(self, singleShot=True, interval=NOTICE_MS)
        self._expiry.timeout.connect(self.notice.clear)
        self._doing, self.bar = label(), QProgressBar(maximum=1000, textVisible=False)
        self.bar.setFixedSize(140, 8)
        self._progress = QWidget()
        self._progress.setLayout(
            beside(self._doing, self.bar, controls.button("stop-layout", kind="status"))
        )
        self._progress.hide()
        layout = beside(
            self.counts,
            self.problem,
            self.accuracy,
            12,
            self.notice,
            self._progress,
            margins=(4, 3),
        )
        layout.setStretchFactor(self.notice, 1)
        self.setLayout(layout)
        document = workspace.document
        document.opened.connect(self.notice.clear)
        workspace.moved.connect(self._follow)
        workspace.moved.connect(self._follow_node)
        document.edited.connect(self._follow)
        document.edited.connect(self._tell_new_predictions)
        document.computed.connect(self._tell_new_predictions)
        document.noticed.connect(self.show_notice)
        self._follow()

    def show_notice(self, text: str) -> None:
        shown = text.replace("\n", " ")
        self.notice.setText(
            self.notice.fontMetrics().elidedText(
                shown, Qt.TextElideMode.ElideRight, self.notice.width()
            )
        )
        self.notice.setToolTip(as_tooltip(text))
        self._expiry.start()
        self._is_explaining = False

    def explain_mistake(self) -> None:
        """Says why, if the one selected node is given a wrong class."""
        scene = self._workspace.pinned
        trace, nodes = self._workspace.document.trace, scene.selected_nodes
        accuracy = scene.trace.accuracy and trace.accuracy  # The shown trace may hide it.
        if accuracy and len(nodes) == 1 and accuracy.is_wrong[node := int(nodes[0])]:
            sentences = accuracy.about(node), strongest_pull(trace, node)
            self.show_notice("\n".join(map(str, filter(None, sentences))))
            self._is_explaining = True
            self._expiry.stop()
        elif self._is_explaining:
            self.notice.clear()

    def show_progress(self, progress: tuple[Message, float] | None) -> None:
        self._progress.setVisible(progress is not None)
        if progress:
            self._doing.setText(tr("{doing}…", doing=progress[0]))
            self.bar.setValue(round(1000 * progress[1]))

    def show_next_problem(self) -> None:
        problems = self._workspace.trace.problems
        self._workspace.show_problem(problems[self._next_problem % len(problems)])
        self._next_problem += 1

    def _follow_node(self) -> None:
        node, is_hidden = self._workspace.selection.node, not self._workspace.trace.accuracy
        if node != self._node or (self._is_explaining and is_hidden):
            self._node = node
            self.explain_mistake()

    def _tell_new_predictions(self, before: Trace) -> None:
        if self._is_explaining:
            self.explain_mistake()
        now, then = self._workspace.document.trace, before.project
        is_comparable = now.project.nodes is then.nodes and now.project.training is then.training
        if (
            not (is_comparable and now.accuracy and before.accuracy)
            or self._workspace.outlook.secrets
        ):
            return
        if changes := now.accuracy.changes_since(before.accuracy):
            self.show_notice(str(changes))
        elif now.project.edges is not then.edges:
            self.show_notice(tr("No prediction has changed."))

    def _follow(self) -> None:
        trace = self._workspace.trace
        nodes, edges, problems = trace.project.nodes, trace.project.edges, trace.problems
        counts = (
            plural("1 node", "{count:,} nodes", len(nodes)),
            plural("1 edge", "{count:,} edges", len(edges)),
            tr("directed") if edges.directed else tr("undirected"),
            plural("1 problem", "{count} problems", len(problems))
            if problems
            else tr("Updating…" if trace.is_pending else "no problems"),
        )
        self.counts.setText(" · ".join(map(str, counts)))
        self.problem.setVisible(bool(problems))
        self.accuracy.setVisible(trace.accuracy is not None)
        if problems:
            self.problem.setText(shortened(str(problems[0].message), 100).replace("&", "&&"))
            self.problem.setToolTip(as_tooltip("\n".join(str(each.message) for each in problems)))
