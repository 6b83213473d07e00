"""A scene that is one list, with headings and a search."""

from collections.abc import Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from tracker.base.language import N_, _
from tracker.base.strings import folded
from tracker.ui.kit.actions import action
from tracker.ui.kit.boxes import boxed
from tracker.ui.kit.entry import TextLine
from tracker.ui.kit.ink import Line, Span, cells, clickable, fit, padded, paragraph, toned
from tracker.ui.kit.layers import Scene
from tracker.ui.kit.picker import Cursor
from tracker.ui.kit.stage import Stage

T = TypeVar("T")


class Item(NamedTuple, Generic[T]):
    """Its last cell takes the room that the others leave."""

    section: str
    cells: Sequence[Span]
    subject: T


class Listing(Scene, Generic[T]):
    title = ""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.cursor = Cursor()
        self.items: list[Item[T]] = []
        self.search = TextLine()
        self.searching = False

    def widths(self, width: int) -> Sequence[int]:
        """Of all cells but the last."""
        return (min(width // 3, max((cells(each.cells[0].text) + 3 for each in self.items), default=0)),)

    def nothing(self) -> str:
        """What an empty list says."""
        return _("Nothing fits.")

    @property
    def found(self) -> list[Item[T]]:
        words = [folded(each) for each in self.search.text.split()]
        if not words:
            return self.items
        texts = (folded("".join(cell.text for cell in each.cells)) for each in self.items)
        return [
            each for each, text in zip(self.items, texts, strict=True) if all(word in text for word in words)
        ]

    @property
    def chosen(self) -> T | None:
        found = self.found
        return found[min(self.cursor.place, len(found) - 1)].subject if found else None

    @property
    def takes_text(self) -> bool:
        return self.searching

    @action("/", N_("Search"), hint=N_("Search"))
    def find(self) -> None:
        self.searching = True

    def press(self, key: str) -> None:
        if key == "escape" and (self.searching or self.search.text):
            self.search, self.searching = TextLine(), False
        elif self.searching and key == "enter":
            self.searching = False
        elif self.searching and self.search.press(key):
            self.cursor.place = 0
        else:
            super().press(key)

    def other_key(self, key: str) -> None:
        self.cursor.press(key, len(self.found))

    def status(self) -> Line:
        if self.searching:
            return [Span(_("Search") + " ", "key"), *self.search.line(40)]
        return [Span(_("Only “{words}”; esc shows all.", words=self.search.text), "notice")] * bool(
            self.search.text
        )

    def draw(self, width: int, height: int) -> list[Line]:
        found, inner, widths = self.found, width - 2, self.widths(width)
        sections = len({each.section for each in found})
        lines: list[Line] = [] if found else paragraph(self.nothing(), inner, "dim")
        shown = self.cursor.visible(len(found), height - 3 - sections)
        for place in shown:
            item = found[place]
            if place == shown.start or found[place - 1].section != item.section:
                lines.append([Span(f" {item.section}", "title")])
            first = [
                cell._replace(text=padded(cell.text, room - 1) + " ")
                for cell, room in zip(item.cells[:-1], widths, strict=False)
            ]
            row = self.cursor.row(place, [*first, item.cells[-1]], inner)
            lines.append(clickable(row, partial(self._click, place)))
        foot = [Span(f" {self.cursor.place + 1}/{len(found)} ", "dim")] * (len(shown) < len(found))
        header = toned(fit([Span(f" {self.title}", "title")], width), "bar")
        return [header, *boxed("", lines, width, height - 1, foot=foot)]

    def _click(self, place: int) -> None:
        """A click chooses, and a second one opens."""
        if place == self.cursor.place:
            self.searching = False
            self.press("enter")
        self.cursor.place = place
