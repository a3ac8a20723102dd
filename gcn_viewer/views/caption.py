"""The bar that tells a lesson's current scene."""

from gcn_viewer.state.lessons import LessonPlayer
from gcn_viewer.views.kit.controls import Controls, Panel, beside, label, paragraph


class CaptionBar(Panel):
    def __init__(self, player: LessonPlayer, controls: Controls) -> None:
        super().__init__()
        self._player = player
        self.text, self._count = paragraph("", "narration"), label()
        self.chrome = [
            *(controls.button(name, icon_only=True) for name in ("previous", "next")),
            controls.button("stop-lesson"),
        ]
        row = beside(self.text, 10, self._count, *self.chrome, margins=(8, 2))
        row.setStretch(0, 1)
        self.hold(row)
        player.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        player = self._player
        self.setVisible(player.is_playing)
        self.text.setText(player.caption)
        self._count.setText(player.place)
