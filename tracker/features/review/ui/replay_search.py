"""The form that searches and filters a replay's log."""

from collections.abc import Callable

from tracker.core.base.language import _
from tracker.core.commands import readers
from tracker.core.fight.names import find
from tracker.features.review.replay_log import Replay, ReplayFilter, topic_names
from tracker.ui.modals.form import Field, Form


def replay_search_form(replay: Replay, apply: Callable[[ReplayFilter], None]) -> Form:
    fight, current, topics = replay.history.fight, replay.filter, topic_names()
    everyone = list(fight.roster.values())
    words = Field("words", _("Words"), current.words)
    names = {combatant.name: combatant.name for combatant in everyone}
    who = Field("who", _("Who"), current.who and fight[current.who].name, names)
    kinds: dict[str, str] = {str(topic): name for topic, name in topics.items()}
    kind = Field("kind", _("Kind"), current.topic or "", kinds, fixed=True)

    def submit(_form: Form) -> None:
        unknown = _("Nobody is called “{name}”.")
        chosen = who.value and find(who.value, everyone, lambda combatant: combatant.name, unknown).id
        topic = readers.choice(tuple(topics))(kind.value) if kind.value else None
        apply(ReplayFilter(chosen, topic, words.value, current.undone))

    return Form(_("Search"), [words, who, kind], submit)
