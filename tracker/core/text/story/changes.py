"""Sentences for those who arrive, fall, run or give up."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tracker.core.base.language import _, ngettext
from tracker.core.text.story.blows import Effect, effect_of, how, with_details
from tracker.core.text.story.happenings import FALLEN, Change, Round
from tracker.core.text.story.phrases import listed

ARRIVES = "arrives"
_LEAVING = ("withdrawing", "fleeing")


class Group(NamedTuple):
    """Changes that are told in one sentence."""

    status: str
    changes: list[Change]

    @property
    def place(self) -> int:
        # Those who come with a new round do so in the last record of the round before.
        return self.changes[0].place


def groups_of(changes: Iterable[Change]) -> list[Group]:
    """Group a round's changes that are alike and have the same cause, in the order in which they came."""
    groups: dict[object, Group] = {}
    for change in sorted(_lasting(list(changes)), key=_order):
        status = ARRIVES if change.was == "absent" else change.now
        # Only a first change is grouped with others, so that nobody's changes are told out of order.
        again = any(other.who == change.who for group in groups.values() for other in group.changes)
        key = (status, change.by, change.blow and change.blow.place, again and change.place)
        groups.setdefault(key, Group(status, [])).changes.append(change)
    return list(groups.values())


def _order(change: Change) -> tuple[int, int]:
    return change.place, change.blow.place if change.blow else change.place


def _lasting(changes: list[Change]) -> Iterator[Change]:
    """Leave out that someone runs, if it gets away or gives up in the same round."""
    gone = {change.who for change in changes if change.now in ("fled", "surrendered")}
    return (change for change in changes if not (change.now in _LEAVING and change.who in gone))


def group_sentence(group: Group, round_: Round, *, brief: bool = False) -> str:
    """Tell a group's change. A `brief` sentence leaves out the kind of blow and its figures."""
    first = group.changes[0]
    names, by = round_.names_of(change.who for change in group.changes), round_.names.get(first.by, "")
    n, who, dead = len(names), listed(names), group.status == "dead"
    if group.status not in FALLEN or not (by or first.blow):
        return _plain_sentence(group.status, n, who)
    if not first.blow:
        if dead:
            return ngettext(
                "{who} dies of the wounds that {by} dealt.",
                "{who} die of the wounds that {by} dealt.",
                n,
                who=who,
                by=by,
            )
        return ngettext(
            "{who} collapses from the wounds that {by} dealt.",
            "{who} collapse from the wounds that {by} dealt.",
            n,
            who=who,
            by=by,
        )
    if by:
        means = "" if brief or (n > 1 and not first.blow.spell) else how(first.blow)
        sentence = _("{who} kills {target}{how}.") if dead else _("{who} fells {target}{how}.")
        sentence = sentence.format(who=by, target=who, how=means)
    else:
        sentence = _plain_sentence(group.status, n, who)
        if first.blow.hazard not in ("", "?") and not brief:
            sentence = f"{sentence.removesuffix('.')}: {first.blow.hazard}."
    if brief or n > 1:
        return sentence
    sentence = with_details(sentence, first.blow)
    if not dead and effect_of(first.blow) == Effect.MORTAL:
        return f"{sentence} {_('The wound is mortal.')}"
    return sentence


def _plain_sentence(status: str, n: int, who: str) -> str:
    return {
        ARRIVES: ngettext("{who} arrives.", "{who} arrive.", n, who=who),
        "active": ngettext("{who} is back in the fight.", "{who} are back in the fight.", n, who=who),
        "withdrawing": ngettext("{who} falls back.", "{who} fall back.", n, who=who),
        "fleeing": ngettext("{who} flees.", "{who} flee.", n, who=who),
        "fled": ngettext("{who} gets away.", "{who} get away.", n, who=who),
        "surrendered": ngettext("{who} surrenders.", "{who} surrender.", n, who=who),
        "unconscious": ngettext("{who} falls unconscious.", "{who} fall unconscious.", n, who=who),
        "dead": ngettext("{who} dies.", "{who} die.", n, who=who),
    }[status]
