"""The last blow on the table's display: what came of it in large letters, and beside that the whole of it."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.language import _
from tracker.features.guests.last_blow import Blow
from tracker.features.guests.ui.headline import Headline


class LastBlow(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self.border_title = _("The last blow")
        self._verdict, self._names, self._story = Headline(id="verdict"), Headline(id="names"), Static()
        self._blow: Blow | None = None

    def compose(self) -> ComposeResult:
        yield self._verdict
        with Vertical():
            yield self._names
            yield self._story

    def show(self, blow: Blow | None) -> None:
        self.display = blow is not None
        if blow and blow != self._blow:
            self._blow = blow
            self._verdict.texts = blow.verdicts
            self._verdict.set_classes(f"-{blow.weight}")
            self._names.texts = (" > ".join(blow.names),)
            first, *rest = blow.sentences
            self._story.update(
                Content("\n").join([Content.styled(first, "bold"), *map(Content, rest)]), layout=False
            )
