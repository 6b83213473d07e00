"""What is being asked of a player at this moment."""

from typing import Literal, NamedTuple

from tracker.core.base.language import _, ngettext
from tracker.core.commands import options
from tracker.core.engine.draft import BY_TRACKER
from tracker.core.experience.points import experience_lines, points_of
from tracker.core.fight import order
from tracker.core.fight.parries import can_parry
from tracker.core.fight.state import Combatant
from tracker.core.session.session import Session
from tracker.core.text import sums
from tracker.core.text.status import waiting_names
from tracker.core.text.words import names, number
from tracker.features.guests.characters import Characters
from tracker.features.guests.needs import Need


class Request(NamedTuple):
    """A few words, and a sentence that goes with them. The mood is `act` while others wait for the player."""

    mood: Literal["act", "done", "wait", "barred"]
    headline: str
    detail: str = ""


def request(session: Session, characters: Characters, shown: Combatant | None) -> Request:
    """Return what the player's screen asks. `shown` is the player's character whose card is in view."""
    if characters.fight.ended:
        return Request("done", _("The fight is over."), _experience(session, characters))
    if need := characters.need(shown):
        whose = f"{need.character.name}: " if len(characters.own) > 1 else ""
        asked = _request_for(characters, need)
        return asked._replace(headline=whose + asked.headline)
    if not characters.able:
        return Request("wait", characters.why_not_declaring())
    character = shown if shown and shown in characters.able else characters.able[0]
    if characters.declaring:
        return _declaration_request(characters, character)
    waiting = waiting_names(characters.overview.waiting)
    wait = _("Wait for {who}", who=names(waiting)) if waiting else _("Wait for the GM")
    if hindrance := " ".join(filter(None, map(characters.hindrance, characters.able))):
        return Request("barred", hindrance, wait)
    return Request("wait", wait)


def _declaration_request(characters: Characters, character: Combatant) -> Request:
    whose = f"{character.name}: " if len(characters.own) > 1 else ""
    plan = whose + characters.declaration(character)
    if hindrance := characters.hindrance(character):
        return Request("barred", hindrance, _what_is_left(characters, character) or plan)
    if characters.must_name_target(character):
        return Request("act", _("Choose a target"), plan)
    undeclared = [character.name for character in characters.able if not character.turn.declared]
    if not undeclared:
        return Request("done", _("Declared. Wait for the GM"), plan)
    if len(characters.own) > 1:
        return Request("act", _("Declare for {who}", who=names(undeclared)), plan)
    return Request("act", _("Declare your action"), plan)


def _what_is_left(characters: Characters, character: Combatant) -> str:
    """Say what one who cannot attack can do instead. One who reloads or prepares is doing that."""
    if not order.hindrance(characters.fight, character):
        return ""
    if not order.hindrance(characters.fight, character, moving=True):
        return _("You can parry or move.") if can_parry(character) else _("You can only move.")
    return _("You can only parry.") if can_parry(character) else _("You can do nothing this round.")


def _request_for(characters: Characters, need: Need) -> Request:
    character, die, heard = need.character, need.die, need.heard
    if die and die.call:
        return Request("act", _("The GM asks for your die"), die.prompt)
    plan = characters.declaration(character)
    if need.asks_for_target:
        return Request("act", _("Choose a target"), need.obstacle or plan)
    if need.obstacle:
        return Request("barred", need.obstacle, plan)
    dice = {key: rolls for key, rolls in character.turn.offered.items() if not key.endswith(BY_TRACKER)}
    sent = _("The GM has your {dice}.", dice=sums.offered(dice)) if dice else ""
    if die and need.is_awaited:
        if heard is None or not heard.wanted:
            return Request("act", die.prompt, sent or plan)
        if heard.outcome == "fumble":
            return Request("act", _("A fumble! Roll for it"), sent)
        return Request("act", _("A hit! Roll the critical"), f"{heard.wanted}\n{sent}")
    if heard:
        headlines = {"hit": _("A hit. Wait for the GM"), "miss": _("A miss"), "fumble": _("A fumble")}
        return Request("done", headlines[heard.outcome], sent)
    if not sent:
        return Request("done", _("This needs no roll"), plan)
    more = _("For a critical, type its roll.") if die and die.key == options.CRIT.name else ""
    return Request("done", _("Wait for the GM"), f"{sent} {more}".strip())


def _experience(session: Session, characters: Characters) -> str:
    """Tell each character's total of experience. Its lines would name hidden foes and their levels.

    Even the total can tell the level of one who has an alias, so it waits until the GM has cleared those.
    """
    fight, seat = session.fight, session.seat
    if any(seat.is_deceived_by(combatant) and seat.sees(fight, combatant) for combatant in fight.combatants):
        return ""
    earned = experience_lines(session.history)
    totals = {
        character.name: points_of(earned[character.id])
        for character in characters.own
        if character.id in earned
    }
    return " ".join(
        ngettext(
            "{who} earns {points} experience point.",
            "{who} earns {points} experience points.",
            abs(total),
            who=name,
            points=number(total),
        )
        for name, total in totals.items()
    )
