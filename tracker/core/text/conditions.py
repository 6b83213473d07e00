"""A combatant's conditions as short labels, such as “stunned 2”."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from tracker.core.base.language import _
from tracker.core.fight import order
from tracker.core.fight.effect_names import effect_label
from tracker.core.fight.sheet import Weapon
from tracker.core.fight.state import Combatant, Effect, Fight, health_with
from tracker.core.rules.wounds import UNHURT, Wound
from tracker.core.text import words
from tracker.core.text.descriptions import weapon_state
from tracker.core.text.words import term

Tone = Literal["harm", "pending", "boon", "plain"]


class Tag(NamedTuple):
    """A label on a combatant's card. `tone` decides its colour, and `short` has wordings for less room.

    Those are words too, since a GM cannot read shorthand at a glance.
    """

    text: str
    tone: Tone
    short: tuple[str, ...] = ()


def tags(fight: Fight, combatant: Combatant) -> list[Tag]:
    """Return labels for the status, pending wounds, conditions and effects, the gravest first."""
    status = [] if combatant.status == "active" else [term(combatant.status)]
    found = [Tag(text, "harm") for text in status]
    if coming := pending(combatant):
        (gravest,) = _without_numbers(_pending_wound(combatant)).get(coming[0], coming[:1])
        brief = (f"◷ {', '.join(coming)}", f"◷ {gravest}")
        found.append(Tag(_("after this step: {wound}", wound=", ".join(coming)), "pending", brief))
    if combatant.health == "dead":
        return found
    bare = _without_numbers(combatant.held)
    found += [
        Tag(text, "harm", bare.get(text, ()))
        for text in words.conditions(combatant.held)
        if text not in status
    ]
    if combatant.fighting:
        lost = (weapon for weapon in combatant.sheet.weapons if not weapon.usable)
        found += [_weapon_tag(weapon, "harm") for weapon in lost]
    found += [Tag(_with_rounds_left(effect, fight.round), "boon") for effect in combatant.effects]
    if combatant.bonus and combatant.fighting:
        bonus = words.signed(combatant.bonus)
        found.append(Tag(_("{bonus} on the next attack", bonus=bonus), "plain", (f"{_('OB')}{bonus}",)))
    return found + [Tag(text, "plain") for text in _circumstances(fight, combatant)]


def supplies(combatant: Combatant) -> list[Tag]:
    """Return labels for the shots and the items that are left."""
    sheet = combatant.sheet
    shots = [_weapon_tag(weapon, "plain") for weapon in sheet.weapons if weapon.usable and weapon.shots]
    return shots + [Tag(f"{item.count} × {item.name}", "plain") for item in sheet.items if item.count]


def _weapon_tag(weapon: Weapon, tone: Tone) -> Tag:
    state = weapon_state(weapon)[0]
    return Tag(f"{weapon.name}: {state}", tone, (state,))


def _circumstances(fight: Fight, combatant: Combatant) -> Iterator[str]:
    sheet, turn = combatant.sheet, combatant.turn
    if not fight.arrived(combatant):
        yield _("arrives in round {n}", n=sheet.arrives)
    if turn.surprised:
        yield term("surprised")
    if turn.lost_actions:
        yield term("lost")
    if turn.running and combatant.fighting:
        yield term("running")
    if turn.changed_from:
        yield _("changed action")
    if combatant.deliveries:
        yield _("a spell at the round's end")
    for weapon in sheet.weapons:
        if order.reloading(fight, combatant, weapon):
            yield _("reloads until round {n}", n=combatant.loaded_in[weapon.id])
    if order.preparing(combatant) and (spell := sheet.spell(combatant.declaration.spell)):
        yield _("prepares {done}/{needed}", done=combatant.prepared, needed=spell.prepare)
    if combatant.morale.fanatic:
        yield term("fanatic")
    if sheet.cornered and combatant.fighting:
        yield _("cornered")
    if sheet.no_quarter and combatant.fighting:
        yield _("expects no quarter")
    if sheet.haste > 1:
        yield _("haste ×{n}", n=sheet.haste)
    if sheet.hidden:
        yield _("hidden")


def _with_rounds_left(effect: Effect, round_now: int) -> str:
    """Name the effect with the rounds that it has left, counting the current one."""
    label = effect_label(effect.label)
    return label if effect.until is None else f"{label} {effect.until - round_now + 1}"


def _without_numbers(wound: Wound) -> dict[str, tuple[str]]:
    """Return the bare word, such as “stunned”, for each label of the wound that has a number."""
    parts = {
        "down": Wound(down=wound.down),
        "no-parry": Wound(no_parry=wound.no_parry),
        "stunned": Wound(stunned=wound.stunned),
        "must-parry": Wound(must_parry=wound.must_parry),
        "bleeding": Wound(bleed=wound.bleed),
    }
    return {words.conditions(part)[0]: (term(word),) for word, part in parts.items() if part} if wound else {}


def _pending_wound(combatant: Combatant) -> Wound:
    return sum((injury.wound for injury in combatant.injuries if injury.pending), UNHURT)


def pending(combatant: Combatant) -> list[str]:
    """Return labels for what will take hold when the step ends. Mere hits need none: they show at once."""
    coming = _pending_wound(combatant)
    if not coming:
        return []
    health = health_with(combatant, combatant.wounds)
    if health == "dead":
        return [term(health)] if health != combatant.health else []
    falls = [term(health)] if health != combatant.health and not coming.out else []
    return [*falls, *words.conditions(coming)]


def describe_change(before: Combatant, after: Combatant) -> str:
    """Describe new wounds and lost weapons, as in `96 → 67 hits, stunned 2, mace: dropped`, or return ""."""
    had = {weapon.id for weapon in before.sheet.weapons if weapon.usable}
    lost = [
        _weapon_tag(weapon, "harm").text
        for weapon in after.sheet.weapons
        if weapon.id in had and not weapon.usable
    ]
    return ", ".join([*_wound_change(before, after), *lost])


def _wound_change(before: Combatant, after: Combatant) -> list[str]:
    if (before.wounds, before.health) == (after.wounds, after.health):
        return []
    was, now = before.hits_left, after.hits_left
    hits = (
        f"{words.number(was)} → {words.hits(now)}" if was != now else _("still {hits}", hits=words.hits(now))
    )
    health = health_with(after, after.wounds)
    state = [] if health == "conscious" else [term(health)]
    if health != "dead":
        state += words.conditions(after.wounds)
    return [hits, *dict.fromkeys(state)]


def looks_in_words(looks: Iterable[str]) -> str:
    """Describe how a foe looks to the players, as in “wounded, bleeding”."""
    return ", ".join(map(term, looks))
