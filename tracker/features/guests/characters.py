"""A player's own characters, and what the player can do with them now."""

from collections.abc import Sequence

from attrs import evolve

from tracker.core.base.language import _
from tracker.core.engine.players import why_no_change
from tracker.core.fight import order
from tracker.core.fight.sheet import NamedBonus
from tracker.core.fight.state import Combatant, health_with
from tracker.core.rules.steps import DECLARATION
from tracker.core.session.session import Session
from tracker.core.text import descriptions, words
from tracker.core.text.status import lost_action_sentences
from tracker.features.guests.calls import Call
from tracker.features.guests.needs import Need, lacks_seen_target, needs_of, standing_foes


class Characters:
    """Those of a seat's characters who are in its view: all of them, and those `able` to fight.

    `needs` has what each needs from the player now, for its own action or for one of the `calls`.
    """

    def __init__(self, session: Session, calls: Sequence[Call] = ()) -> None:
        self.overview = overview = session.overview()
        self.fight = fight = overview.fight
        self.own = [combatant for who, combatant in fight.roster.items() if who in session.seat.characters]
        self.able = [character for character in self.own if fight.engaged(character)]
        self.needs = needs_of(session, calls)

    @property
    def declaring(self) -> bool:
        return self.fight.step == DECLARATION and not self.fight.ended and bool(self.able)

    def may_declare(self, character: Combatant | None) -> bool:
        """Tell whether the character's action can be chosen now, which in mid-round is a change of action."""
        if self.fight.ended or character is None or character not in self.able:
            return self.declaring
        return self.declaring or not self._why_no_change(character)

    def _why_no_change(self, character: Combatant) -> str:
        is_blocked = any(need.asks_for_target and need.character is character for need in self.needs)
        return why_no_change(self.fight, character, is_blocked=is_blocked)

    def need(self, chosen: Combatant | None) -> Need | None:
        """Return what comes next: the GM's call, then what else is awaited, the chosen character's first."""
        return min(
            self.needs,
            key=lambda need: (
                not (need.die and need.die.call),
                not need.is_awaited,
                chosen is None or need.character.id != chosen.id,
            ),
            default=None,
        )

    def must_name_target(self, character: Combatant) -> bool:
        """Tell whether the declaration lacks a target, although there is a foe to be one."""
        return lacks_seen_target(self.overview, character) and bool(standing_foes(self.overview, character))

    def hindrance(self, character: Combatant) -> str:
        """Say what keeps the character from its action in this round, or will when the step ends."""
        fight = self.fight
        if self.declaring:
            now = order.action_hindrance(fight, character)
            return order.hindrance_reason(character, now) if now else _what_is_missing(character)
        if not (slots := [slot for slot in order.slots_of(fight, character) if slot.left]):
            return ""
        injuries = tuple(evolve(injury, pending=False) for injury in character.injuries)
        effects = tuple(evolve(effect, pending=False) for effect in character.effects)
        health = health_with(character, character.wounds)
        later = evolve(character, injuries=injuries, effects=effects, health=health)
        slot = slots[-1]
        hindrance = slot.hindrance or (
            order.action_hindrance(fight, later) if slot.step > fight.step else None
        )
        if hindrance in ("reloading", "preparing"):  # these use the action, and do not lose it
            return order.hindrance_reason(character, hindrance)
        if hindrance:
            return lost_action_sentences([slot._replace(hindrance=hindrance)])[0]
        return _("{who}'s turn has passed.", who=character.name) if slot.step < fight.step else ""

    def why_not_declaring(self) -> str:
        if self.fight.ended:
            return _("The fight is over.")
        if not self.own:
            return _("Your character is not in this fight.")
        if not self.able:
            return order.absence_reason(self.own[0])
        return self._why_no_change(self.able[0]) or _("The declaration is over.")

    def declaration(self, character: Combatant) -> str:
        """Describe what the character has declared."""
        return descriptions.plan_in_words(
            character.declaration, character.sheet, lambda who: self.fight[who].name, character.turn.intent
        )


def _what_is_missing(character: Combatant) -> str:
    """Say why a declaration that has carried over from the last round cannot be paid for any more."""
    if (spell := character.sheet.spell(character.declaration.spell)) and not character.can_pay_for(spell):
        return _("{who} has too few power points for {spell}.", who=character.name, spell=spell.name)
    return ""


def details_of(character: Combatant) -> list[tuple[str, str]]:
    """Return a character's things, skills, wounds and effects, each as a label and a description."""
    sheet = character.sheet
    bonuses = ((_("Skills"), sheet.skills), (_("Resistances"), sheet.resistances))
    return [
        *((weapon.name, descriptions.weapon_in_brief(weapon)) for weapon in sheet.arms),
        *((spell.name, descriptions.spell_in_brief(spell, sheet)) for spell in sheet.spells),
        *((item.name, descriptions.item_in_brief(item)) for item in sheet.items),
        *((label, _bonuses(listed)) for label, listed in bonuses if listed),
        *((_("Wound"), words.wound_in_words(injury.wound)) for injury in character.open_injuries),
        *((_("Effect"), descriptions.effect_in_full(effect)) for effect in character.effects),
    ]


def _bonuses(bonuses: Sequence[NamedBonus]) -> str:
    return ", ".join(f"{each.name} {words.signed(each.bonus)}" for each in bonuses)
