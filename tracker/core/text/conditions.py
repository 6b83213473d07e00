"""A combatant's conditions as short labels, such as “stunned 2”."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from tracker.core.base.language import _
from tracker.core.fight import order
from tracker.core.fight.effect_names import effect_label
from tracker.core.fight.state import Combatant, Effect, Fight, health_with
from tracker.core.rules.wounds import UNHURT, Wound
from tracker.core.text import words
from tracker.core.text.words import term


class Tag(NamedTuple):
    """A label on a combatant's card. `tone` decides its colour, and `short` has wordings for less room."""

    text: str
    tone: Literal["harm", "pending", "boon", "plain"]
    short: tuple[str, ...] = ()


def tags(fight: Fight, combatant: Combatant) -> list[Tag]:
    """Return the labels for the combatant's status, conditions, pending wounds and timed effects."""
    status = [] if combatant.status == "active" else [term(combatant.status)]
    found = [Tag(text, "harm") for text in status]
    if coming := pending(combatant):
        shorthand = _shorthand(_pending_wound(combatant))
        brief = " ".join(shorthand.get(label, (label,))[0] for label in coming)
        full, shorter = (_("after this step: {wound}", wound=wound) for wound in (", ".join(coming), brief))
        found.append(Tag(full, "pending", (shorter, f"◷ {brief}")))
    if combatant.health == "dead":
        return found
    if held := [text for text in words.conditions(combatant.held) if text not in status]:
        shorthand = _shorthand(combatant.held)
        found += [Tag(text, "harm", shorthand.get(text, ())) for text in held]
    found += [Tag(_with_rounds_left(effect, fight.round), "boon") for effect in combatant.effects]
    if combatant.bonus and combatant.fighting:
        bonus = words.signed(combatant.bonus)
        found.append(Tag(_("{bonus} on the next attack", bonus=bonus), "plain", (f"{_('OB')}{bonus}",)))
    return found + [Tag(text, "plain") for text in _circumstances(fight, combatant)]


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


def _shorthand(wound: Wound) -> dict[str, tuple[str, ...]]:
    """Return the shorthand that a GM would type, such as `2st`, for each label of the wound that has one."""
    parts = (
        Wound(dies_in=wound.dies_in),
        Wound(down=wound.down),
        Wound(no_parry=wound.no_parry),
        Wound(stunned=wound.stunned),
        Wound(must_parry=wound.must_parry),
        Wound(bleed=wound.bleed),
        *(Wound(passing=(timed,)) for timed in wound.passing),
    )
    return {words.conditions(part)[0]: (str(part),) for part in parts if part}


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


def describe_wound_change(before: Combatant, after: Combatant) -> str:
    """Describe a change of wounds, pending ones included, as in `96 → 67 hits, stunned 2`, or return ""."""
    if (before.wounds, before.health) == (after.wounds, after.health):
        return ""
    was, now = before.hits_left, after.hits_left
    hits = (
        f"{words.number(was)} → {words.hits(now)}" if was != now else _("still {hits}", hits=words.hits(now))
    )
    health = health_with(after, after.wounds)
    state = [] if health == "conscious" else [term(health)]
    if health != "dead":
        state += words.conditions(after.wounds)
    return ", ".join([hits, *dict.fromkeys(state)])


def looks_in_words(looks: Iterable[str]) -> str:
    """Describe how a foe looks to the players, as in “wounded, bleeding”."""
    return ", ".join(map(term, looks))
