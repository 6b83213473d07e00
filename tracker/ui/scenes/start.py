"""The start screen: go on with a fight, or begin one."""

from functools import partial

from tracker.base.language import N_, _
from tracker.store.library import Library
from tracker.ui.kit.actions import action
from tracker.ui.kit.boxes import boxed
from tracker.ui.kit.ink import Line, Span, clickable, fit, padded, toned
from tracker.ui.kit.layers import Scene
from tracker.ui.kit.picker import Choice, Cursor
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes.opening import begin, play


class Start(Scene):
    away = False

    def __init__(self, stage: Stage, library: Library) -> None:
        super().__init__(stage)
        self.cursor = Cursor()
        self.choices = [
            *(
                Choice(path.stem, partial(play, stage, library, path), _("go on"))
                for path in library.saved_fights()
            ),
            *(
                Choice(path.stem, partial(begin, stage, library, path), _("begin"))
                for path in library.encounter_files()
            ),
            Choice(_("An empty fight"), partial(begin, stage, library, None), _("begin")),
        ]

    @action("enter", N_("Open it"), hint=N_("Open"))
    def open(self) -> None:
        self.choices[self.cursor.place].choose()

    def other_key(self, key: str) -> None:
        self.cursor.press(key, len(self.choices))

    def draw(self, width: int, height: int) -> list[Line]:
        lines = []
        for place in self.cursor.visible(len(self.choices), height - 3):
            choice = self.choices[place]
            line = [Span(padded(choice.detail, 10), "dim"), Span(choice.label)]
            lines.append(clickable(self.cursor.row(place, line, width - 2), choice.choose))
        return [
            toned(fit([Span(" Overroll", "title")], width), "bar"),
            *boxed(_("Fights"), lines, width, height - 1),
        ]
