"""What is being asked of a player at this moment."""

from typing import Literal, NamedTuple

from tracker.core.base.language import _, ngettext
from tracker.core.commands import options
from tracker.core.experience.points import experience_lines, points_of
from tracker.core.fight.state import Combatant
from tracker.core.fight.targeting import CASTING
from tracker.core.rules.wound_dice import dice_in
from tracker.core.session.session import Session
from tracker.core.text import sums
from tracker.core.text.status import waiting_names
from tracker.core.text.words import names, number
from tracker.features.guests.announcements import Announcement, announcement
from tracker.features.guests.characters import Characters, spell_without_attack


class Request(NamedTuple):
    """A few words, and a sentence that goes with them. The mood is `act` while others wait for the player."""

    mood: Literal["act", "done", "wait"]
    headline: str
    detail: str = ""


def request(session: Session, shown: Combatant | None) -> Request:
    """Return what the player's screen asks. `shown` is the player's character whose card is in view."""
    overview = session.overview()
    characters = Characters(overview, session.seat)
    if overview.fight.ended:
        return Request("done", _("The fight is over."), _experience(session, characters))
    if not characters.able:
        return Request("wait", characters.why_not_declaring())
    if characters.to_act:
        roller = characters.roller(shown)
        whose = f"{roller.name}: " if len(characters.own) > 1 else ""
        asked = _dice_request(characters, roller, announcement(session, roller.id))
        return asked._replace(headline=whose + asked.headline)
    if characters.declaring:
        return _declaration_request(characters, shown if shown in characters.able else characters.able[0])
    waiting = overview.waiting
    if own := next(
        (slot.combatant for slot in waiting if slot.combatant.id in session.seat.characters), None
    ):
        return _request_without_dice(characters, own)
    return Request(
        "wait", _("Wait for {who}", who=names(waiting_names(waiting))) if waiting else _("Wait for the GM")
    )


def _request_without_dice(characters: Characters, character: Combatant) -> Request:
    if not spell_without_attack(character):
        return Request("act", _("Tell the GM how you move"))
    if spoken := _dice_to_say(character):
        return Request("act", spoken, characters.declaration(character))
    return Request("done", _("Your spell needs no roll"), characters.declaration(character))


def _dice_to_say(caster: Combatant) -> str:
    """Ask for the dice of a spell's healing or wound aloud, since a player can send only d100s."""
    spell = spell_without_attack(caster)
    dice = [str(each.thrown) for each in (*dice_in(spell.heal), *dice_in(spell.wound))] if spell else []
    return _("Roll {dice}, and tell the GM", dice=names(dice)) if dice else ""


def _declaration_request(characters: Characters, character: Combatant) -> Request:
    plan = characters.declaration(character)
    undeclared = [character.name for character in characters.able if not character.turn.declared]
    if not undeclared:
        return Request("done", _("Declared. Wait for the GM"), plan)
    if len(characters.own) > 1:
        return Request("act", _("Declare for {who}", who=names(undeclared)), f"{character.name}: {plan}")
    return Request("act", _("Declare your action"), plan)


def _dice_request(characters: Characters, roller: Combatant, heard: Announcement | None) -> Request:
    if not (dice := roller.turn.offered):
        casts = roller.declaration.action in CASTING and not roller.turn.free_strikes
        headline = _("Roll d100 for your spell") if casts else _("Roll your attack")
        return Request("act", headline, characters.declaration(roller))
    sent = _("The GM has your {dice}.", dice=sums.offered(dice))
    if spoken := _dice_to_say(roller):
        return Request("act", spoken, sent)
    if heard is None:
        may_follow = options.CRIT.name not in dice and not spell_without_attack(roller)
        more = _("For a critical, type its roll.") if may_follow else ""
        return Request("done", _("Wait for the GM"), f"{sent} {more}".strip())
    if heard.wanted and heard.outcome == "fumble":
        return Request("act", _("A fumble! Roll for it"), sent)
    if heard.wanted:
        return Request("act", _("A hit! Roll the critical"), f"{heard.wanted}\n{sent}")
    headlines = {"hit": _("A hit. Wait for the GM"), "miss": _("A miss"), "fumble": _("A fumble")}
    return Request("done", headlines[heard.outcome], sent)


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
