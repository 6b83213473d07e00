"""A combatant's conditions as short labels, such as “stunned 2”."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from tracker.core.base.language import _
from tracker.core.fight import order
from tracker.core.fight.state import Combatant, Fight, health_with
from tracker.core.rules.wounds import UNHURT, Wound
from tracker.core.text import descriptions, words
from tracker.core.text.words import term


class Tag(NamedTuple):
    """A label on a combatant's card. The tone decides its colour, and `short` has ever shorter wordings."""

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
    short = _shorthand(combatant.held)
    found += [
        Tag(text, "harm", short.get(text, ()))
        for text in words.conditions(combatant.held)
        if text not in status
    ]
    found += [Tag(descriptions.effect_in_brief(effect, fight.round), "boon") for effect in combatant.effects]
    if combatant.bonus and combatant.fighting:
        bonus = words.signed(combatant.bonus)
        found.append(Tag(_("{bonus} on the next attack", bonus=bonus), "plain", (f"{_('OB')}{bonus}",)))
    reloading = [weapon for weapon in combatant.sheet.weapons if order.reloading(fight, combatant, weapon)]
    spell = combatant.sheet.spell(combatant.declaration.spell)
    plain = [
        (not fight.arrived(combatant), _("arrives in round {n}", n=combatant.sheet.arrives)),
        (combatant.turn.surprised, term("surprised")),
        (combatant.turn.lost_actions, term("lost")),
        (combatant.turn.running and combatant.fighting, term("running")),
        (combatant.turn.changed_from, _("changed action")),
        (combatant.deliveries, _("a spell at the round's end")),
        *((True, _("reloads until round {n}", n=combatant.loaded_in[weapon.id])) for weapon in reloading),
        (
            order.preparing(combatant),
            _("prepares {done}/{needed}", done=combatant.prepared, needed=spell and spell.prepare),
        ),
        (combatant.morale.fanatic, term("fanatic")),
        (combatant.sheet.cornered and combatant.fighting, _("cornered")),
        (combatant.sheet.no_quarter and combatant.fighting, _("expects no quarter")),
        (combatant.sheet.haste > 1, _("haste ×{n}", n=combatant.sheet.haste)),
        (combatant.sheet.hidden, _("hidden")),
    ]
    return found + [Tag(text, "plain") for present, text in plain if present]


def _shorthand(wound: Wound) -> dict[str, tuple[str, ...]]:
    """Return the shorthand that a GM would type, such as `2st`, for each label of the wound that has one."""
    parts = (
        Wound(dies_in=wound.dies_in),
        Wound(down=wound.down),
        Wound(no_parry=wound.no_parry),
        Wound(stunned=wound.stunned),
        Wound(must_parry=wound.must_parry),
        Wound(bleed=wound.bleed),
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
    was, now = (combatant.sheet.hits - combatant.wounds.hits for combatant in (before, after))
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
