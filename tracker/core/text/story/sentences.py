"""A story's sentences for blows and for those who arrive, fall, run or give up, and how grave a blow is."""

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from tracker.core.base.language import N_, _, ngettext
from tracker.core.base.strings import printable
from tracker.core.fight import events
from tracker.core.rules.terms import SEVERITIES
from tracker.core.tables.critical_text import HARMS
from tracker.core.text import words
from tracker.core.text.story.happenings import FALLEN, Blow, Change, Round

# In German these are accusatives, and the strokes below are datives that follow “mit”.
_PARTS = {
    "head": N_("the head"),
    "face": N_("the face"),
    "neck": N_("the neck"),
    "shoulder": N_("the shoulder"),
    "upper-arm": N_("the upper arm"),
    "forearm": N_("the forearm"),
    "hand": N_("the hand"),
    "chest": N_("the chest"),
    "back": N_("the back"),
    "ribs": N_("the ribs"),
    "belly": N_("the belly"),
    "hip": N_("the hip"),
    "thigh": N_("the thigh"),
    "knee": N_("the knee"),
    "shin": N_("the shin"),
    "foot": N_("the foot"),
}
_STROKES = {
    "slash": N_("a cut to {part}"),
    "puncture": N_("a stab to {part}"),
    "heat": N_("a burst of fire to {part}"),
    "cold": N_("a blast of cold to {part}"),
    "electricity": N_("a shock to {part}"),
    "grapple": N_("a hold on {part}"),
    "unbalance": N_("a shove to {part}"),
}
# A player is not told what a wound does to a foe, but these words show that it did little.
_SLIGHT_HARMS = frozenset((
    "graze", "shallow-cut", "scratch", "shallow-stab", "glancing-blow", "bruise", "slipping-grip", "nudge",
    "nip", "singed", "chill", "tingle", "twinge",
))  # fmt: skip
_MOST_NAMES = 8
_SHORTEST_RANGE = 3
_NUMBERED = re.compile(r"(.+) ([0-9]+)")

ARRIVES = "arrives"
_LEAVING = ("withdrawing", "fleeing")


class Consequence(IntEnum):
    """The worst that a wound does short of felling its victim."""

    NONE = 0
    BLEEDS = 1
    STUNS = 2
    DOWNS = 3
    MORTAL = 4


def consequence_of(blow: Blow) -> Consequence:
    if not (wound := blow.wound):
        return Consequence.NONE
    consequences = {
        Consequence.MORTAL: wound.dies_in,
        Consequence.DOWNS: wound.down or wound.prone,
        Consequence.STUNS: wound.stunned or wound.no_parry,
        Consequence.BLEEDS: wound.bleed,
    }
    return next((consequence for consequence, present in consequences.items() if present), Consequence.NONE)


def gravity(blow: Blow) -> tuple[Consequence, bool, int, int]:
    """Return a key by which the blows most worth telling come last. Bleeding is too common to count."""
    hits = blow.wound.hits if blow.wound else 0
    return max(consequence_of(blow), Consequence.BLEEDS), not _looks_slight(blow), force(blow), hits


def is_slight(blow: Blow) -> bool:
    """Return whether a blow did too little for a sentence of its own in a busy round."""
    return _looks_slight(blow) and not consequence_of(blow)


def _looks_slight(blow: Blow) -> bool:
    critical = _worst_critical(blow)
    return critical is None or bool(critical.entry and critical.entry.harm in _SLIGHT_HARMS)


def force(blow: Blow) -> int:
    """Return how hard a blow hit, judged by what anyone can see: 1, and 1 to 5 more for a critical."""
    critical = _worst_critical(blow)
    return 2 + _severity(critical) if critical else 1


def severities(blow: Blow) -> list[str]:
    return [critical.severity for critical in blow.criticals if critical.severity]


def blow_sentence(blow: Blow, names: Mapping[str, str]) -> str:
    """Tell a blow that hit and did not fell its victim."""
    who, target, consequence = names.get(blow.by, ""), names[blow.target], consequence_of(blow)
    part, harm = _part(blow), harm_of(blow)
    if not who:
        hazard = blow.hazard not in ("", "?")
        sentence = _("{who} is hurt: {hazard}.") if hazard else _("{who} is hurt.")
        told = _with_details(sentence.format(who=target, hazard=blow.hazard), blow)
        return f"{told} {consequence_sentence(consequence, [target])}".strip()
    if consequence:
        sentence = {
            Consequence.MORTAL: _("{who} mortally wounds {target}{how}."),
            Consequence.DOWNS: _("{who} knocks {target} down{how}."),
            Consequence.STUNS: _("{who} sends {target} reeling{how}."),
            Consequence.BLEEDS: _("{who} draws blood from {target}{how}."),
        }[consequence]
    elif part and harm and not blow.spell:
        sentence = _("{who} hits {target} in {part}: {harm}.")
    else:
        sentence = _("{who} hits {target}{how}.") if blow.kind else _("{who} wounds {target}{how}.")
    return _with_details(
        sentence.format(who=who, target=target, how=_means(blow), part=part, harm=harm), blow
    )


def consequence_sentence(consequence: Consequence, names: list[str]) -> str:
    n, who = len(names), listed(names)
    return {
        Consequence.MORTAL: ngettext("{who} takes a mortal wound.", "{who} take mortal wounds.", n, who=who),
        Consequence.DOWNS: ngettext("{who} is knocked down.", "{who} are knocked down.", n, who=who),
        Consequence.STUNS: ngettext("{who} is left reeling.", "{who} are left reeling.", n, who=who),
    }.get(consequence, "")


def _means(blow: Blow) -> str:
    """Return words such as “ with a cut to the neck”, with the space before them, or nothing."""
    if blow.spell:
        means = blow.spell.name or _("sorcery")
    elif (part := _part(blow)) and (critical := _worst_critical(blow)):
        shot = blow.kind == "missile" and critical.table not in ("heat", "cold", "electricity")
        stroke = N_("a shot to {part}") if shot else _STROKES.get(critical.table, N_("a blow to {part}"))
        means = _(stroke, part=part)
    else:
        return ""
    return " " + _("with {means}", means=means)


def _with_details(sentence: str, blow: Blow) -> str:
    """Add the severities, or else the hits, and then what the group's own table says of the criticals."""
    hits = blow.wound.hits if blow.wound else 0
    if figures := ", ".join(severities(blow)) or (words.hits(hits) if hits else ""):
        sentence = f"{sentence.removesuffix('.')} ({figures})."
    return " ".join([sentence, *own_texts(blow.criticals)])


def own_texts(criticals: tuple[events.Critical, ...]) -> list[str]:
    texts = [printable(critical.entry.text) for critical in criticals if critical.entry]
    return [text if text.endswith((".", "!", "?")) else f"{text}." for text in texts if text]


def harm_of(blow: Blow) -> str:
    """Return words such as “a deep cut” for a critical or a fumble from a built-in table."""
    entry = critical.entry if (critical := _worst_critical(blow)) else None
    return _(HARMS[entry.harm]) if entry and not entry.text and entry.harm in HARMS else ""


def _part(blow: Blow) -> str:
    entry = critical.entry if (critical := _worst_critical(blow)) else None
    return _(_PARTS.get(entry.location, "")) if entry else ""


def _worst_critical(blow: Blow) -> events.Critical | None:
    return max(blow.criticals, key=_severity, default=None)


def _severity(critical: events.Critical) -> int:
    return SEVERITIES.index(critical.severity) if critical.severity in SEVERITIES else 0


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
        means = "" if brief or (n > 1 and not first.blow.spell) else _means(first.blow)
        sentence = _("{who} kills {target}{how}.") if dead else _("{who} fells {target}{how}.")
        sentence = sentence.format(who=by, target=who, how=means)
    else:
        sentence = _plain_sentence(group.status, n, who)
        if first.blow.hazard not in ("", "?") and not brief:
            sentence = f"{sentence.removesuffix('.')}: {first.blow.hazard}."
    if brief or n > 1:
        return sentence
    sentence = _with_details(sentence, first.blow)
    if not dead and consequence_of(first.blow) == Consequence.MORTAL:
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


def listed(names: Iterable[str], most: int = _MOST_NAMES) -> str:
    """Join names as in “Chief, Orc 1 to 6 and Troll”."""
    names = list(names)
    short = list(_with_ranges(names))
    # A list that is cut short says how many more there are, and there a range would count as one.
    return words.names(short if len(short) <= most else names, most)


def _with_ranges(names: list[str]) -> Iterator[str]:
    def series(placed: tuple[int, str]) -> tuple[str, int]:
        """Return a key that stays the same while the numbers count up."""
        place, name = placed
        match = _NUMBERED.fullmatch(name)
        return (match[1], int(match[2]) - place) if match else ("", place)

    for _key, group in groupby(enumerate(names), series):
        run = [name for _place, name in group]
        if len(run) >= _SHORTEST_RANGE:
            yield _("{first} to {last}", first=run[0], last=run[-1].rpartition(" ")[2])
        else:
            yield from run
