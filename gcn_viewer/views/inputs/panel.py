"""The inputs: features, layers, edges, A and nodes, a tab each. They can be edited at any step."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabBar, QWidget

from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.messages import tr
from gcn_viewer.state.workspace import Workspace
from gcn_viewer.views.inputs.edge_sheet import EdgeSheet
from gcn_viewer.views.inputs.layer_page import LayerPage
from gcn_viewer.views.inputs.matrix_sheets import (
    AdjacencySheet,
    BiasSheet,
    FeatureSheet,
    WeightSheet,
)
from gcn_viewer.views.inputs.node_sheet import NodeSheet
from gcn_viewer.views.inputs.sheet import Sheet
from gcn_viewer.views.inputs.table import SheetTable
from gcn_viewer.views.kit.controls import Controls, Panel, beside, paragraph
from gcn_viewer.views.kit.theme import Appearance

FEATURES, LAYERS, EDGES, ADJACENCY, NODES = range(5)


class InputsPanel(Panel):
    table_changed = Signal()

    def __init__(self, workspace: Workspace, appearance: Appearance, controls: Controls) -> None:
        super().__init__()
        self._workspace = workspace
        project, shared = workspace.project, (workspace, appearance, controls)
        self.features = SheetTable(tr("Features X"), FeatureSheet(project), *shared)
        self.layers = LayerPage(*shared)
        self.edges = SheetTable(tr("Edges"), EdgeSheet(project), *shared)
        self.adjacency = SheetTable(tr("Matrix A"), AdjacencySheet(project), *shared)
        self.nodes = SheetTable(tr("Nodes"), NodeSheet(project), *shared)

        def page(table: SheetTable, *buttons: str) -> QWidget:
            made = QWidget()
            made.setLayout(beside(table, controls.side_buttons(*buttons)))
            return made

        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        self.tabs.setAccessibleName(tr("Inputs"))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._pages = QStackedWidget()
        # A hidden page keeps an outdated minimum width, which would squeeze the stage.
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        for title, content in (
            (
                tr("Features X"),
                page(self.features, "add-feature", "remove-feature", "fills", "import-features"),
            ),
            (tr("Layers and weights"), self.layers),
            (tr("Edges"), page(self.edges, "directed", "transpose")),
            (tr("Matrix A"), page(self.adjacency, "directed", "fills", "transpose")),
            (tr("Nodes"), page(self.nodes, "classes", "splits", "components")),
        ):
            self.tabs.addTab(title)
            self._pages.addWidget(content)
        self._cover = paragraph(tr("The inputs are covered while any of them is hidden."), "muted")
        self._cover.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hold(self.tabs, self._pages, self._cover)
        workspace.moved.connect(self._cover_secrets)
        self.tabs.currentChanged.connect(self._turn_page)
        self.layers.layer_changed.connect(self.table_changed)
        workspace.document.opened.connect(self._refresh)
        workspace.document.edited.connect(self._refresh)
        workspace.document.computed.connect(self._take_values)
        self._refresh()

    @property
    def table(self) -> SheetTable:
        """The table that the Table menu and Paste act on."""
        return (self.features, self.layers.table, self.edges, self.adjacency, self.nodes)[
            self.tabs.currentIndex()
        ]

    def show_tab(self, tab: int) -> None:
        self.tabs.setTabVisible(tab, True)
        self.tabs.setCurrentIndex(tab)
        self.table.setFocus()

    def reveal(self, cell: Cell) -> SheetTable | None:
        """Brings the focus to a cell that was chosen elsewhere, if it is an input."""
        name = cell.matrix.name
        if name in ("X", "A"):
            tab, table = (FEATURES, self.features) if name == "X" else (ADJACENCY, self.adjacency)
        elif found := self._workspace.project.parameter_named(name):
            self.layers.show_layer(*found)
            tab, table = LAYERS, self.layers.bias if found[1] == "b" else self.layers.weights
        else:
            return None
        self.tabs.setCurrentIndex(tab)
        table.setFocus()
        table.go_to(cell.row, cell.column)
        return table

    def edit_cell(self, cell: Cell, typed: str) -> None:
        if table := self.reveal(cell):
            if typed:
                table.type_over(typed)
            else:
                table.edit_cell()

    def sheet_of(self, matrix: Matrix) -> Sheet | None:
        """The sheet that edits a matrix of the trace, if it is an input."""
        project, name = self._workspace.project, matrix.name
        if name in ("X", "A"):
            return FeatureSheet(project) if name == "X" else AdjacencySheet(project)
        if found := project.parameter_named(name):
            return BiasSheet(project, found[0]) if found[1] == "b" else WeightSheet(project, *found)
        return None

    def _cover_secrets(self) -> None:
        names = {secret.matrix for secret in self._workspace.outlook.secrets}
        is_secret = any(
            name in names and matrix.is_input and (matrix.has_hidden or matrix.is_pending)
            for name, matrix in self._workspace.trace.matrices.items()
        )
        self._pages.setVisible(not is_secret)
        self._cover.setVisible(is_secret)

    def _turn_page(self, tab: int) -> None:
        self._pages.setCurrentIndex(tab)
        self.table_changed.emit()

    def _take_values(self) -> None:
        """A half-typed edge stays."""
        edges = self.edges.sheet.holding(self._workspace.project)
        self._refresh()
        self.edges.show_sheet(edges)

    def _refresh(self) -> None:
        project = self._workspace.project
        self.nodes.show_sheet(NodeSheet(project))
        self.features.show_sheet(FeatureSheet(project))
        self.edges.show_sheet(EdgeSheet(project))
        self.adjacency.show_sheet(AdjacencySheet(project))
        self.tabs.setTabEnabled(LAYERS, bool(project.layers))
        is_wanted = (
            project.nodes.class_names or project.has_readout or self.tabs.currentIndex() == NODES
        )
        self.tabs.setTabVisible(NODES, bool(is_wanted))
        self.layers.refresh()
        self._cover_secrets()
