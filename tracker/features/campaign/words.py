"""The party and the entries of its journal, in words and as JSON data."""

import json
from collections.abc import Sequence

from attrs import evolve

from tracker.core.base.language import _, ngettext
from tracker.core.documents.table import NOTHING, Table
from tracker.core.fight.conversion import Raw
from tracker.core.fight.sheet import Sheet, Spell, Weapon
from tracker.core.fight.sheet_data import as_typed
from tracker.core.rules.keys import keys_of
from tracker.core.rules.rest import HOURS_A_DAY, LastingWound
from tracker.core.rules.wound_dice import wound_or_all
from tracker.core.tables.critical_text import location_label
from tracker.core.text import sums
from tracker.core.text.words import conditions, hits, names, number, term, wound_in_words
from tracker.features.campaign.journal.entries import Change, Entry, ValueChange
from tracker.features.campaign.journal.members import Member
from tracker.features.campaign.supplies import in_words, supplies_of

MOST_NAMES = 20  # in a sentence, so that it names a whole party


def points(count: int) -> str:
    """Give points with their thousands apart, as the reader's language does."""
    separator = _("1,000")[1] if abs(count) >= 10_000 else ""
    return f"{count:,}".replace(",", separator).replace("-", "−")


def duration(hours: int) -> str:
    days, rest = divmod(hours, HOURS_A_DAY)
    parts = [ngettext("{n} day", "{n} days", days)] if days else []
    return names([*parts, ngettext("{n} hour", "{n} hours", rest)] if rest else parts)


def lasting_wound(lasting: LastingWound) -> str:
    place = f"{location_label(lasting.place)}: " if lasting.place else ""
    ends = f" ({_('{time} to go', time=duration(lasting.hours_left))})" if lasting.hours_left else ""
    return f"{place}{wound_in_words(lasting.wound)}{ends}"


def cure_in_words(cure: str) -> str:
    amount = wound_or_all(cure)
    if amount is None:
        return _("all wounds")
    rest = evolve(amount, dead=False)  # “healing: dead” would read as the outcome
    return ", ".join(
        [*([_("back to life")] if amount.dead else []), *([wound_in_words(rest)] if rest else [])]
    )


def member_data(member: Member) -> Raw:
    combatant, state = member.combatant, member.state
    return {
        "name": member.name,
        "level": member.sheet.level,
        "level_earned": member.level_earned,
        "experience": state.experience,
        "next_level_at": member.next_level_at,
        "hits": member.sheet.hits,
        "hits_taken": combatant.wounds.hits,
        "bleed": combatant.wounds.bleed,
        "penalty": combatant.wounds.penalty,
        "dies_in": combatant.wounds.dies_in,
        "health": combatant.health,
        "power_points": combatant.power_left,
        "wounds": [
            {"wound": str(lasting.wound), "place": lasting.place, "hours_left": lasting.hours_left}
            for lasting in state.wounds
        ],
        "items": {item.name: item.count for item in member.sheet.items},
        "shots": {weapon.name: weapon.shots for weapon in member.sheet.weapons if weapon.shots is not None},
        "broken": [weapon.name for weapon in member.sheet.weapons if weapon.broken],
    }


def party_table(members: Sequence[Member]) -> Table:
    head = [_("Name"), _("Hits"), _("PP"), _("Level"), _("Experience"), _("To go"), _("Wounds")]
    return Table(head, list(map(_row, members)), (1, 2, 3, 4, 5))


def _row(member: Member) -> list[str]:
    combatant, sheet = member.combatant, member.sheet
    states = conditions(evolve(combatant.wounds, out=combatant.health == "unconscious"))
    return [
        member.name,
        f"{number(combatant.hits_left)}/{sheet.hits}",
        NOTHING if combatant.power_left is None else f"{number(combatant.power_left)}/{sheet.power_points}",
        str(sheet.level) if member.level_earned == sheet.level else f"{sheet.level}→{member.level_earned}",
        points(member.state.experience),
        points(member.next_level_at - member.state.experience),
        ", ".join(states),
    ]


def wound_lines(member: Member) -> list[str]:
    suggestions = {
        place: f" ({ngettext('{n} day suggested', '{n} days suggested', days)})"
        for place, days in member.suggested_days.items()
    }
    return [
        f"{place}. {lasting_wound(lasting)}{suggestions.get(place, '')}"
        for place, lasting in enumerate(member.state.wounds, 1)
    ]


def supplies_line(member: Member) -> str:
    return " · ".join(map(in_words, supplies_of(member.sheet)))


def changed_values(changes: Sequence[ValueChange]) -> str:
    """List changes to a sheet, as in `Hits 90→100, + mace`. An item that comes or goes is only named."""
    whole = {change.path[:2] for change in changes if change.path[2:] == ("name",)}
    return ", ".join(
        f"{'+' if change.after else '−'} {change.path[1]}" if change.path[:2] in whole else _changed(change)
        for change in changes
        if change.path[:2] not in whole or change.path[2] == "name"
    )


def _changed(change: ValueChange) -> str:
    owner = {"weapons": Weapon, "spells": Spell}.get(change.path[0], Sheet)
    key = next((key for key in keys_of(owner) if key.name == change.path[-1]), None)
    default = as_typed(key.default) if key and isinstance(key.default, int | str) else ""
    before, after = (
        as_typed(json.loads(text)) if text else default for text in (change.before, change.after)
    )
    label = [*change.path[1:2], _(key.label)] if key else change.path[1:2] or change.path
    old = f"{term(before)}→" if before else "= "
    return f"{' '.join(label)} {old}{term(after) or NOTHING}"


def entry_sentence(entry: Entry) -> str:
    """Say what was done. An undo or a redo is told by the entry that it is about."""
    who, count = names(entry.names, MOST_NAMES), len(entry.names)
    match entry.kind:
        case "fight":
            return _("The fight “{title}” is booked.", title=entry.title or entry.save)
        case "rest" if entry.active:
            return ngettext(
                "{who} travels or works for {time}.",
                "{who} travel or work for {time}.",
                count,
                who=who,
                time=duration(entry.hours),
            )
        case "rest":
            return ngettext(
                "{who} rests for {time}.",
                "{who} rest for {time}.",
                count,
                who=who,
                time=duration(entry.hours),
            )
        case "heal":
            return _("Healing for {who}: {cure}.", who=who, cure=_cure(entry))
        case "spell":
            return _(
                "{caster} casts {spell} on {who}: {cure}.",
                caster=entry.caster_name,
                spell=entry.spell,
                who=who,
                cure=_cure(entry),
            )
        case "use":
            return f"{item_used(entry)}: {_cure(entry)}." if entry.cure else f"{item_used(entry)}."
        case "give":
            return _("{giver} gives {who} {what}.", giver=entry.caster_name, who=who, what=_supply(entry))
        case "restock" if not entry.count:
            return _("{who}'s {weapon} is replaced.", who=who, weapon=entry.item)
        case "restock":
            sentence = _("{who} gets {what}.") if entry.count > 0 else _("{who} parts with {what}.")
            return sentence.format(who=who, what=_supply(entry))
        case "days" if entry.suggested:
            return _("The wounds of {who} will heal in the suggested days.", who=who)
        case "days" if entry.days:
            return ngettext(
                "A wound of {who} will heal in {n} day.",
                "A wound of {who} will heal in {n} days.",
                entry.days,
                who=who,
            )
        case "days":
            return _("A wound of {who} will not heal by itself.", who=who)
        case _:
            award = _("Experience for {who}: {points}", who=who, points=points(entry.points))
            return f"{award} ({entry.reason})." if entry.reason else f"{award}."


def item_used(entry: Entry) -> str:
    """Say who has used which item on whom, without a full stop."""
    is_own = entry.patients == (entry.caster,)
    sentence = _("{who} uses {item}.") if is_own else _("{who} uses {item} on {target}.")
    return sentence.format(who=entry.caster_name, item=entry.item, target=names(entry.names)).removesuffix(
        "."
    )


def _supply(entry: Entry) -> str:
    count = abs(entry.count)
    if entry.shots:
        return ngettext("{n} shot ({weapon})", "{n} shots ({weapon})", count, weapon=entry.item)
    return f"{count} × {entry.item}"


def _cure(entry: Entry) -> str:
    rolls = "; ".join(map(sums.amount, entry.amounts))
    return cure_in_words(entry.cure) + (f" ({rolls})" if rolls else "")


def level_sentences(entry: Entry) -> list[str]:
    return [
        _("{who} has reached level {level}.", who=change.name, level=change.new_level)
        for change in entry.changes
        if change.new_level
    ]


def gains(change: Change) -> str:
    """Say how many hits and power points an entry has given back, or nothing if none."""
    before, after = change.before.total, change.after.total
    parts = [hits(before.hits - after.hits)] if before.hits > after.hits else []
    if (power := change.before.power_spent - change.after.power_spent) > 0:
        parts.append(ngettext("{n} power point", "{n} power points", power))
    return _("{who} regains {what}.", who=change.name, what=names(parts)) if parts else ""


def journal_line(entry: Entry) -> str:
    source = [_("(by the player)")] if entry.by_player else []
    return " ".join(
        [f"{entry.time:%Y-%m-%d %H:%M} ", entry_sentence(entry), *source, *level_sentences(entry)]
    )
