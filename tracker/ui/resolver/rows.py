"""The resolver's work: a row to each sum, die and result, with the totals in a column."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import OptionList

from tracker.core.session.resolver.rows import Emphasis, WorkRow

_STYLES: dict[Emphasis, str] = {
    "": "",
    "dim": "$text-muted",
    "result": "bold $text-accent",
    "change": "bold",
    "notice": "italic $pending",
    "warn": "$text-warning",
    "harm": "bold $text-error",
}
_SIGNED_NUMBER = r"[+−]?\d+"
_MARK_WIDTH = 2
_TOTAL_WIDTH = 6
_BAR_WIDTH = 12


class WorkRows(OptionList, can_focus=False):
    """The rows of the work. The focus stays in the prompt, so the modal's keys choose among them."""

    def __init__(self) -> None:
        super().__init__(markup=False)
        self._rows: Sequence[WorkRow] = ()
        self._label_width = 0
        self._laid_out_for = 0
        self._from_top = False
        self._marked: int | None = None

    @property
    def chosen(self) -> WorkRow | None:
        return None if self.highlighted is None else self._rows[self.highlighted]

    def show(self, rows: Sequence[WorkRow], label_width: int, *, from_top: bool = False) -> None:
        """Show these rows, with none chosen and the last in view, or else the first."""
        self._from_top = from_top
        self._rows, self._label_width, self._marked = rows, label_width, None
        self._lay_out()

    def step(self, direction: int) -> None:
        """Choose the next row up or down. Between the last and the first, none is chosen."""
        places = [None, *range(len(self._rows))]
        self.highlighted = places[(places.index(self.highlighted) + direction) % len(places)]

    def on_resize(self) -> None:
        if self.scrollable_content_region.width != self._laid_out_for:
            highlighted = self.highlighted
            self._lay_out()
            self.highlighted = highlighted

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        self.refresh_bindings()
        unmarked, self._marked = self._marked, highlighted
        for place in (unmarked, highlighted):
            if place is not None and place < self.option_count:
                self.replace_option_prompt_at_index(place, self._content(place))

    def _lay_out(self) -> None:
        self._laid_out_for, self._marked = self.scrollable_content_region.width, None
        first_change = next((row for row in self._rows[1:] if row.emphasis == "change"), None)
        contents: list[Content | None] = []
        for place, row in enumerate(self._rows):
            if row is first_change:
                contents.append(None)  # a line between the work and what comes of it
            contents.append(self._content(place))
        self.set_options(contents)
        self.call_after_refresh(self._scroll_into_place)

    def _scroll_into_place(self) -> None:
        if self.highlighted is None:
            self.scroll_to(y=0 if self._from_top else self.max_scroll_y, animate=False, immediate=True)

    def _content(self, place: int) -> Content:
        row = self._rows[place]
        label = Content.styled(row.label, "bold" if row.emphasis == "change" else "$text-muted")
        text = _styled_text(row)
        if label.cell_length >= self._label_width:
            label, text = Content(), Content.assemble(label, " ", text) if row.label else text
        indent = _MARK_WIDTH + self._label_width
        width = max(_TOTAL_WIDTH, self._laid_out_for - indent - (_TOTAL_WIDTH if row.total else 0))
        if row.hits_left and text.cell_length + _BAR_WIDTH < width:
            text = text.truncate(width - _BAR_WIDTH, pad=True) + _hit_bar(*row.hits_left)
        first, *rest = text.wrap(width)
        head = Content.assemble(
            ("▶ " if place == self._marked else "  ", "$text-accent"),
            label.truncate(self._label_width, pad=True),
            first.truncate(width, pad=True),
            (row.total.rjust(_TOTAL_WIDTH) if row.total else "", "bold"),
        )
        return Content("\n").join([head, *(line.pad_left(indent) for line in rest)])


def _hit_bar(before: float, after: float) -> Content:
    """Show the hits that are kept, those that are lost or healed now, and those that are missing."""
    kept, most = sorted(round(share * _BAR_WIDTH) for share in (before, after))
    return Content.assemble(
        ("■" * kept, "$success"),
        ("▪" * (most - kept), "$error" if after < before else "$boon"),
        ("□" * (_BAR_WIDTH - most), "$text-disabled"),
    )


def _styled_text(row: WorkRow) -> Content:
    """Return the row's text in its style. In a sum, the numbers stand out from their reasons."""
    if row.total:
        return Content.styled(row.text, "$text-muted").highlight_regex(_SIGNED_NUMBER, style="$text")
    return Content.styled(row.text, _STYLES[row.emphasis])
