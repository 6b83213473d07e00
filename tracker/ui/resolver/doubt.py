"""The resolver's notice of a critical whose words the tracker may not have understood."""

from collections.abc import Sequence

from textual.content import Content

from tracker.core.base.language import _
from tracker.core.session.resolver.doubts import Doubted
from tracker.core.session.resolver.rows import Row
from tracker.core.text.words import wound_in_words
from tracker.ui.modals.fates import FATE_KEYS
from tracker.ui.widgets.key_hints import GAP, Hint, KeyHints


def without_doubted_words(rows: Sequence[Row], doubted: Doubted | None) -> Sequence[Row]:
    """Leave the critical's words to the notice, since twice they would push the sums out of view."""
    if doubted is None:
        return rows
    words = f"{doubted.entry.text} "
    return [
        row._replace(text=row.text.replace(words, "", 1)) if row.emphasis == "warn" else row for row in rows
    ]


class DoubtNotice(KeyHints):
    def show(self, doubted: Doubted | None) -> None:
        self.display = doubted is not None
        if doubted is None:
            return
        critical, entry = doubted
        heading = (
            (_("Unconfirmed:"), "bold $text-warning")
            if critical.unconfirmed
            else (_("Remembered:"), "bold $text-success")
        )
        keys = GAP.join(Hint(key, _(label)).content for _name, key, _help, label in FATE_KEYS)
        self.update(
            Content.assemble(heading, f" {entry.text} → ", (wound_in_words(entry.wound), "bold"), "\n", keys)
        )
