"""The experience that each player character has earned in a fight, line by line.

The lines use the fight's latest rules and levels, so that correcting either corrects the points.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from tracker.core.base.errors import Invalid, excerpt, hint
from tracker.core.base.language import _
from tracker.core.experience.credit import credits_for_fallen, credits_for_helpless
from tracker.core.experience.effective_log import EffectiveRecord, StruckFoes, as_they_joined, effective_log
from tracker.core.fight import events
from tracker.core.fight.history import History
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.fight.state import Combatant, Fight
from tracker.core.rules import experience
from tracker.core.rules.ruleset import Ruleset

Kind = Literal["hits_taken", "critical_taken", "critical_given", "kill", "rout", "spell", "award", "scale"]
KINDS: tuple[Kind, ...] = get_args(Kind)

_ROUTED = ("fleeing", "fled", "surrendered")


class ExperienceLine(NamedTuple):
    """One reason for points. A fact that its kind does not have is empty or 0.

    `key` names the line among those of one character in one fight, and no correction of another record
    changes it. `worked_out` is what the rule gives, and `overruled` what the GM has put in its place.
    """

    key: str
    kind: Kind
    worked_out: int
    rules: Ruleset
    overruled: int | None = None
    reason: str = ""  # the GM's, for an award or for overruling
    foe: str = ""  # its name; for a critical taken, that of whoever dealt it
    foe_level: int = 0
    state: experience.FoeState = "able"  # of the foe, when it was struck
    fate: str = ""  # of the foe: its status in the end, or "helpless"
    severity: str = ""
    hits: int = 0
    level: int = 0  # the character's own
    spell: str = ""
    spell_level: int = 0
    shared_by: int = 0  # the number of characters who share a rout
    percent: int = 0  # the fight's scale, which applies to the `subtotal` of the other lines
    subtotal: int = 0

    @property
    def points(self) -> int:
        """The points that count."""
        return self.worked_out if self.overruled is None else self.overruled


_Earned = Iterator[tuple[str, ExperienceLine]]  # each line with the id of whoever earned it


def points_of(lines: Iterable[ExperienceLine]) -> int:
    """Return the sum of the lines, which a negative award can take below 0."""
    return sum(line.points for line in lines)


def experience_lines(history: History) -> dict[str, list[ExperienceLine]]:
    """Return the lines of each player character by its id. One who was removed is listed if it has any."""
    fight = history.fight
    log = sorted(effective_log(history), key=lambda entry: entry.place)
    earned: dict[str, list[ExperienceLine]] = {
        who: [] for who, one in fight.roster.items() if one.sheet.player
    }
    for who, line in (
        *_hits_taken(history),
        *_spells_and_criticals(history, log),
        *_foes_beaten(history),
        *_awards(fight, log),
    ):
        if who in earned:
            earned[who].append(line)
    overrulings = {
        (who, entry.event.line): entry.event
        for entry in log
        if isinstance(entry.event, events.Awarded) and entry.event.line
        for who in entry.event.who
    }

    def as_counted(who: str, line: ExperienceLine) -> ExperienceLine:
        award = overrulings.get((who, line.key))
        return line._replace(overruled=award.points, reason=award.reason or line.reason) if award else line

    counted = {}
    for who, lines in earned.items():
        if lines or not fight[who].removed:
            counted[who] = [as_counted(who, line) for line in _with_distinct_keys(lines)]
            counted[who] += [as_counted(who, line) for line in _scale(fight, points_of(counted[who]))]
    return counted


def check_overruled_line(history: History, award: events.Awarded) -> None:
    """Refuse an award that is to replace a line which one of its characters does not have."""
    lines = experience_lines(history)
    for who in award.who:
        if award.line not in (keys := [line.key for line in lines.get(who, ())]):
            name, key = history.fight[who].name, excerpt(award.line)
            sentence = _("{who} has no line of experience called “{key}”.", who=name, key=key)
            raise Invalid(f"{sentence} {hint(award.line, keys)}".strip())


def _with_distinct_keys(lines: Iterable[ExperienceLine]) -> Iterator[ExperienceLine]:
    """Number the further criticals of one record between the same two combatants."""
    seen = Counter[str]()
    for line in lines:
        seen[line.key] += 1
        yield line._replace(key=f"{line.key}+{seen[line.key]}") if seen[line.key] > 1 else line


def _are_foes(one: Combatant, other: Combatant) -> bool:
    sides = {one.sheet.side, other.sheet.side}
    return len(sides) == 2 and NEUTRAL not in sides


def _hits_taken(history: History) -> _Earned:
    """Read the hits from the injuries, which follow every correction and know what has been healed."""

    def hits_ever(combatant: Combatant) -> int:
        delayed = (spell.injury for spell in combatant.deliveries if spell.injury)
        return sum(injury.wound.hits + injury.healed for injury in (*combatant.injuries, *delayed))

    fight = history.fight
    for who, newcomer in as_they_joined(history).items():
        if (hits := hits_ever(fight[who]) - hits_ever(newcomer)) > 0:
            points = experience.for_hits_taken(hits, fight.rules)
            yield who, ExperienceLine("hits", "hits_taken", points, fight.rules, hits=hits)


def _spells_and_criticals(history: History, log: Sequence[EffectiveRecord]) -> _Earned:
    fight, struck = history.fight, StruckFoes(history, log)
    for entry in log:
        if event := entry.event:
            yield from _spell(fight, entry.place, event)
            yield from _criticals_given(fight, entry, event, struck)
            yield from _criticals_taken(fight, entry.place, event)


def _spell(fight: Fight, place: int, event: events.Event) -> _Earned:
    if isinstance(event, events.Cast) and not (event.failure or isinstance(event, events.Used)):
        level = fight[event.who].sheet.level
        points = experience.for_spell(level, event.level, fight.rules)
        line = ExperienceLine(f"spell{place}", "spell", points, fight.rules, level=level)
        yield event.who, line._replace(spell=event.spell, spell_level=event.level)


def _criticals_given(
    fight: Fight, entry: EffectiveRecord, event: events.Event, struck: StruckFoes
) -> _Earned:
    then = entry.at_its_place
    for blow in events.attacks_of(event):
        foe, key = fight[blow.target], f"given{entry.place}-{blow.target}"
        if fight[blow.attacker].sheet.player and _are_foes(then[blow.attacker], then[foe.id]):
            for severity in _severities(blow.criticals):
                state = struck.state(foe.id, entry)
                points = experience.for_critical_given(severity, foe.sheet.level, state, fight.rules)
                line = ExperienceLine(
                    key, "critical_given", points, fight.rules, severity=severity, state=state
                )
                yield blow.attacker, line._replace(foe=foe.name, foe_level=foe.sheet.level)


def _criticals_taken(fight: Fight, place: int, event: events.Event) -> _Earned:
    taken = [(events.victim_of(blow), blow.attacker, blow.criticals) for blow in events.attacks_of(event)]
    taken += [(wound.who, "", wound.criticals) for wound in events.wounds_of(event)]
    for who, by, criticals in taken:
        key, dealer = (f"taken{place}-{by}", fight[by].name) if by else (f"taken{place}", "")
        for severity in _severities(criticals):
            points = experience.for_critical_taken(severity, fight.rules)
            yield (
                who,
                ExperienceLine(key, "critical_taken", points, fight.rules, severity=severity, foe=dealer),
            )


def _severities(criticals: Iterable[events.Critical]) -> list[str]:
    return [critical.severity for critical in criticals if critical.severity]


def _foes_beaten(history: History) -> _Earned:
    fight = history.fight
    credits = credits_for_fallen(history) | credits_for_helpless(history)
    present = [one for one in fight.combatants if one.sheet.player and fight.arrived(one)]
    for foe in fight.roster.values():
        if by := credits.get(foe.id):
            if _are_foes(fight[by], foe):
                points = experience.for_kill(fight[by].sheet.level, foe.sheet.level, fight.rules)
                fate = "helpless" if foe.health == "conscious" else foe.health
                yield by, _for_beating(fight, fight[by], foe, "kill", points)._replace(fate=fate)
        elif foe.status in _ROUTED:
            sharing = [one for one in present if _are_foes(one, foe)]
            for one in sharing:
                points = experience.for_rout(one.sheet.level, foe.sheet.level, len(sharing), fight.rules)
                line = _for_beating(fight, one, foe, "rout", points)
                yield one.id, line._replace(fate=foe.status, shared_by=len(sharing))


def _for_beating(fight: Fight, winner: Combatant, foe: Combatant, kind: Kind, points: int) -> ExperienceLine:
    line = ExperienceLine(f"{kind}-{foe.id}", kind, points, fight.rules, level=winner.sheet.level)
    return line._replace(foe=foe.name, foe_level=foe.sheet.level)


def _awards(fight: Fight, log: Sequence[EffectiveRecord]) -> _Earned:
    for entry in log:
        if isinstance(award := entry.event, events.Awarded) and not award.line:
            line = ExperienceLine(
                f"award{entry.place}", "award", award.points, fight.rules, reason=award.reason
            )
            yield from ((who, line) for who in award.who)


def _scale(fight: Fight, subtotal: int) -> Iterator[ExperienceLine]:
    if (percent := fight.setup.experience) != 100:
        change = subtotal * percent // 100 - subtotal
        yield ExperienceLine("scale", "scale", change, fight.rules, percent=percent, subtotal=subtotal)
