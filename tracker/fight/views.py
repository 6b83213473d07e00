"""A fight as a player or the table's display may see it.

It is built up from what is known to be no secret, so whatever is added to the state later stays out.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from attrs import evolve

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.base.limits import MOST_COMBATANTS
from tracker.base.strings import folded, slug
from tracker.commands.names import find_all
from tracker.fight import order
from tracker.fight.seats import TABLE, Seat
from tracker.fight.sheet import Sheet
from tracker.fight.state import Combatant, Fight, Health, MoraleState, Setup, Standing
from tracker.rules.steps import DECLARATION, MOVEMENT

# How a foe looks: by the share of its hits that it has lost, and by what anyone can see it suffer.
Look = Literal[
    "unhurt", "scratched", "wounded", "badly-wounded", "near-collapse", "stunned", "down", "prone", "bleeding"
]
_BY_QUARTER: tuple[Look, ...] = ("scratched", "wounded", "badly-wounded", "near-collapse")


class View(NamedTuple):
    """Those in `veiled` are only shells in `fight`: a name, a side and a status."""

    fight: Fight
    veiled: dict[str, tuple[Look, ...]]


def seat_of(fight: Fight, names: str) -> Seat:
    """The seat of a player with these characters. It can be any who is openly on the players' side."""
    if not names.strip():
        raise Invalid(_("Name the player's character."))
    seen = [one for one in fight.combatants if TABLE.sees(fight, one)]
    sides = {one.sheet.side for one in seen if one.sheet.player}
    playable = {one.name: one for one in seen if one.sheet.side in sides}
    heroes = [one for one in fight.combatants if one.sheet.player]
    for name in map(str.strip, (names, *names.split(","))):
        # Only in full, so that no hint or pattern gives away one who is hidden. An id outlasts a rename.
        now = [one for one in (*heroes, *playable.values()) if folded(one.name) == folded(name)]
        if found := now or [one for one in heroes if "*" not in name and one.id.split("#")[0] == slug(name)]:
            playable[found[0].name if now else name] = found[0]
    named = find_all(names, list(playable), str, _("No character is called “{name}”."))
    return Seat("player", tuple(dict.fromkeys(playable[name].id for name in named)))


class Sight:
    """Whom a seat sees in one state, and whose numbers."""

    def __init__(self, fight: Fight, seat: Seat) -> None:
        self.fight, self.seat = fight, seat
        if seat.role == "player":
            sides = {fight[who].sheet.side for who in seat.characters if who in fight.roster}
        else:
            sides = {one.sheet.side for one in fight.combatants if one.sheet.player and self.sees(one.id)}
        # A display that players of two sides look at may show the numbers of neither.
        self._sides = sides if seat.role == "player" or len(sides) == 1 else set()

    def sees(self, who: str) -> bool:
        one = self.fight.roster.get(who)
        return one is not None and not one.removed and self.seat.sees(self.fight, one)

    def knows(self, who: str) -> bool:
        if not self.sees(who):
            return False
        sheet = self.fight[who].sheet
        return who in self.seat.characters or (sheet.player and sheet.side in self._sides)

    def seen(self, who: str) -> str:
        """The id, or nobody's."""
        return who if self.sees(who) else ""


def view_of(fight: Fight, seat: Seat) -> View:
    sight = Sight(fight, seat)
    seen = [one for one in fight.combatants if seat.sees(fight, one)]
    veiled = {one.id: looks_of(one) for one in seen if not sight.knows(one.id)}
    roster = {one.id: _shell(one) if one.id in veiled else _known(one, sight) for one in seen}
    visible = Fight(Setup(fight.setup.title), fight.rules, roster, fight.round, fight.step, fight.ended)
    return View(evolve(visible, step=_step(visible)), veiled)


def looks_of(one: Combatant) -> tuple[Look, ...]:
    if one.health != "conscious" or one.status == "fled":
        return ()
    wounds = one.wounds
    health = _BY_QUARTER[min(3, wounds.hits * 4 // one.sheet.hits)] if wounds.hits else "unhurt"
    signs: tuple[tuple[object, Look], ...] = (
        (one.helpless, "down"),
        (wounds.stunned or wounds.no_parry, "stunned"),
        (wounds.prone, "prone"),
        (wounds.bleed, "bleeding"),
    )
    return (health, *(look for present, look in signs if present))


def _step(visible: Fight) -> int:
    """A step in which only foes act would give their declarations away, so all such steps look alike."""
    if visible.step == DECLARATION:
        return DECLARATION
    steps = {slot.step for slot in order.order(visible)}
    if visible.step < MOVEMENT:
        return visible.step if MOVEMENT in steps else MOVEMENT
    earlier = (step for step in steps if step <= visible.step)
    return min(visible.step, max(earlier, default=MOVEMENT - 1) + 1)


def _shell(one: Combatant) -> Combatant:
    """No declaration even once it has acted, since that carries over. The log tells what it did."""
    return _shell_of(one.id, one.name, one.sheet.side, one.health, one.nerve.standing)


@lru_cache(maxsize=2 * MOST_COMBATANTS)
def _shell_of(who: str, name: str, side: str, health: Health, standing: Standing) -> Combatant:
    """The same object from state to state, which makes comparing two views quick."""
    return Combatant(who, Sheet(name, side, hits=1), health=health, nerve=MoraleState(standing))


def _known(one: Combatant, sight: Sight) -> Combatant:
    turn = one.turn
    return Combatant(
        one.id,
        _sheet(one.sheet),
        evolve(one.declaration, target=sight.seen(one.declaration.target)),
        tuple(each for each in one.parries if not each.against or sight.sees(each.against)),
        one.initiative,
        tuple(evolve(each, by=sight.seen(each.by)) for each in one.injuries),
        one.health,
        one.effects,
        nerve=MoraleState(one.nerve.standing),
        loaded_in=one.loaded_in,
        bonus=one.bonus,
        power_spent=one.power_spent,
        prepared=one.prepared,
        turn=evolve(
            turn,
            deeds=tuple(evolve(each, target=sight.seen(each.target)) for each in turn.deeds),
            free_strikes=tuple(each for each in turn.free_strikes if sight.sees(each.target)),
            parry_foe=sight.seen(turn.parry_foe),
        ),
    )


_CHARACTER_SHEET = (
    *("name", "side", "hits", "at", "db", "db_melee", "db_missile", "db_elemental", "shield", "constitution"),
    *("move", "size", "level", "ambush", "haste", "resistance", "power_points"),
    *("immune_stun", "immune_bleed"),
    *("player", "arrives", "weapons", "spells"),
)


def _sheet(sheet: Sheet) -> Sheet:
    return Sheet(**{name: getattr(sheet, name) for name in _CHARACTER_SHEET})
