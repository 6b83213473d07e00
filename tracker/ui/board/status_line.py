"""The GM's status line: what needs attention, and who has yet to act."""

from collections.abc import Callable

from textual.content import Content

from tracker.core.base.language import _
from tracker.core.fight.sides import is_party_beaten
from tracker.core.session.overview import Overview
from tracker.core.text.status import waiting_sentence
from tracker.core.text.words import names
from tracker.ui.board.models.declarations import is_declaring
from tracker.ui.board.models.reminders import reminders

KeyFor = Callable[[str], str]


def status_line(overview: Overview, key_for: KeyFor) -> Content:
    """Put the most urgent first, since a narrow screen cuts off the end."""
    sentences = _sentences(overview, key_for)
    parts = [Content.styled(sentence, "bold $text-warning") for sentence in sentences]
    if overview.waiting or not (sentences and is_declaring(overview.fight)):
        parts.append(Content(waiting_sentence(overview.fight, overview.waiting)))
    return Content(" ").join(parts)


def _sentences(overview: Overview, key_for: KeyFor) -> list[str]:
    due, sentences = reminders(overview), []
    if due.sent_dice:
        sentences.append(_("Dice from {who}.", who=names(due.sent_dice)))
    if due.decided and is_party_beaten(overview.fight):
        sentences.append(_("The party is beaten; {key} ends the fight.", key=key_for("end-fight")))
    elif due.decided:
        sentences.append(_("No foe fights on; {key} ends the fight.", key=key_for("end-fight")))
    if due.morale_due:
        sentences.append(_("Morale: {who} ({key}).", who=names(due.morale_due), key=key_for("morale")))
    if due.without_target:
        sentences.append(_("Without a target: {who}.", who=names(due.without_target)))
    if due.declared:
        sentences.append(_("Declared: {who}.", who=names(due.declared)))
    return sentences
