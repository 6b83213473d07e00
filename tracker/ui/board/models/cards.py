"""What a combatant's card says, as plain data. A card is only drawn anew if this differs."""

from typing import NamedTuple

from tracker.core.base.language import _
from tracker.core.fight import parries, side_morale
from tracker.core.fight.state import Combatant, Parry
from tracker.core.rules.morale import Chances
from tracker.core.rules.sums import total
from tracker.core.session.overview import Overview
from tracker.core.session.sliders import slider_count
from tracker.core.text.conditions import Tag, supplies, tags
from tracker.core.text.descriptions import reason_in_words
from tracker.core.text.places import place_in_words
from tracker.core.text.words import term


class Hits(NamedTuple):
    """A combatant's hits: those that are left, those lost in this step, and all that it has when unhurt."""

    left: int
    fresh: int
    whole: int


class Slider(NamedTuple):
    """One parry, and the whole DB against the foe that it meets."""

    points: int
    most: int
    db: int
    unsure: bool  # the DB depends on a weapon that the seat may not see
    against: str  # the foe's name, and its weapon if the parry names one
    usable: bool


class Morale(NamedTuple):
    """How a check would go now, and how many of the allowed checks are made."""

    chances: Chances
    checks: int
    most_checks: int
    due: bool


class CardData(NamedTuple):
    """Everything on a card. What the seat may not see, or what does not apply, is None or empty."""

    id: str
    name: str
    party: bool  # it is in the players' camp
    leader: bool
    initiative: bool
    out: bool  # it takes no part now, so its card is small
    target: str  # the target's name
    badges: tuple[Tag, ...]
    looks: str | None = None  # how a foe looks whose numbers are secret
    hits: Hits | None = None
    at: int | None = None
    db: int | None = None
    ob: int | None = None
    weapon: str = ""
    sliders: tuple[Slider, ...] = ()
    morale: Morale | None = None
    power: tuple[int, int] | None = None  # the power points left, and all of them
    fearless: bool = False
    plan: str = ""  # its tactics and their reason, if the tracker plays it
    alias: str = ""
    supplies: tuple[Tag, ...] = ()  # its shots and items
    place: str = ""  # its rank and its distance from the nearest foe, as far as those say anything


def card_data(overview: Overview, combatant: Combatant) -> CardData:
    """Return the combatant's card. Its OB and DB are those that the next attack would use."""
    fight, sheet = overview.fight, combatant.sheet
    target = overview.target_of(combatant)
    card = CardData(
        id=combatant.id,
        name=combatant.name,
        party=sheet.side in overview.party_sides,
        leader=sheet.leader,
        initiative=combatant.initiative and combatant.fighting,
        out=not fight.engaged(combatant),
        target=fight[target].name if target else "",
        badges=tuple(tags(fight, combatant)),
    )
    if combatant.id in overview.veiled:
        return card._replace(looks=overview.veiled[combatant.id])
    hits = Hits(combatant.hits_left, combatant.wounds.hits - combatant.held.hits, sheet.hits)
    if card.out:
        can_recover = combatant.health == "unconscious" or (sheet.player and combatant.health != "dead")
        return card._replace(hits=hits if can_recover else None)
    ob, power = overview.ob(combatant), combatant.power_left
    shown = parries.sliders(fight, combatant)[: slider_count(overview, combatant)]
    sliders = tuple(_slider(overview, combatant, parry, main=not place) for place, parry in enumerate(shown))
    return card._replace(
        hits=hits,
        at=sheet.at,
        db=sliders[0].db if sliders else total(overview.db(combatant)),
        ob=None if ob is None else total(ob),
        weapon=combatant.weapon.name if combatant.weapon else "",
        sliders=sliders,
        morale=_morale(overview, combatant),
        power=None if power is None else (power, sheet.power_points or 0),
        plan=_plan(overview, combatant),
        alias=sheet.alias,
        supplies=tuple(supplies(combatant)),
        place=place_in_words(overview.battle_line, combatant),
        fearless=sheet.fearless and overview.shows_morale,
    )


def _plan(overview: Overview, combatant: Combatant) -> str:
    if not overview.fight.plays_itself(combatant):
        return ""
    reason = reason_in_words(combatant.reason) or _("as you declared")
    return f"{term(overview.tactics_of(combatant))}: {reason}"


def _slider(overview: Overview, combatant: Combatant, parry: Parry, *, main: bool) -> Slider:
    fight = overview.fight
    points = parries.effective_points(fight, combatant, parry)
    foe = parries.parried_foe(fight, combatant, parry)
    against = fight[foe].name if foe else ""
    if foe and (weapon := fight[foe].sheet.weapon(parry.weapon)):
        against += f" ({weapon.name})"
    usable = parries.can_parry(combatant)
    return Slider(
        points=points,
        most=parries.max_points(fight, combatant, parry),
        db=total(overview.db(combatant, None if main and not points else parry)),
        unsure=usable and points > 0 and foe in overview.veiled,
        against=against,
        usable=usable,
    )


def _morale(overview: Overview, combatant: Combatant) -> Morale | None:
    fight, side = overview.fight, overview.morale.get(combatant.sheet.side)
    if side is None or not side_morale.can_check(fight, combatant):
        return None
    return Morale(
        chances=side_morale.chances_of(fight, combatant, side),
        checks=combatant.morale.checks,
        most_checks=fight.rules.morale.checks,
        due=any(alarm not in combatant.morale.faced for alarm in side.alarms),
    )
