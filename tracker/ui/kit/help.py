"""The help and the palette, both made from a scene's actions."""

from functools import partial

from tracker.base.language import _
from tracker.ui.kit.actions import Action, shown
from tracker.ui.kit.boxes import beside, block
from tracker.ui.kit.ink import Line, Span, cells, padded, paragraph, wrapped
from tracker.ui.kit.layers import Layer, Scene
from tracker.ui.kit.pager import Pager
from tracker.ui.kit.picker import Choice, Picker
from tracker.ui.kit.stage import Stage


def keys_of(action: Action) -> str:
    return " ".join(map(shown, action.keys))


class Help(Pager):
    def __init__(self, stage: Stage, scene: Layer) -> None:
        super().__init__(stage, _("Keys"), self._page, width=118)
        self.scene = scene

    def _page(self, width: int) -> list[Line]:
        actions = [each for each in self.scene.known_actions() if each.keys]
        keys = max(cells(keys_of(each)) for each in actions) + 2
        room = width // 2 if width > 100 else width
        lines = [
            [Span(padded("" if place else keys_of(each), keys), "key"), Span(row)]
            for each in actions
            for place, row in enumerate(wrapped(each.words, room - keys - 1))
        ]
        if room < width:
            half = (len(lines) + 1) // 2
            lines = beside(block(lines[:half], room, half), block(lines[half:], room, half))
        return [
            *lines,
            *(line for each in self.scene.remarks() for line in [[], *paragraph(each, width, "dim")]),
        ]


def palette(stage: Stage, scene: Scene) -> None:
    choices = [Choice(each.words, partial(scene.run, each), key=keys_of(each)) for each in scene.actions()]
    stage.open(Picker(stage, _("What do you want to do?"), choices))
