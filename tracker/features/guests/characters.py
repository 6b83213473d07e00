"""A player's own characters, and what the player can do with them now."""

from tracker.core.base.language import _
from tracker.core.engine.players import takes_dice
from tracker.core.fight.order import absence_reason
from tracker.core.fight.seats import Seat
from tracker.core.fight.sheet import Spell
from tracker.core.fight.state import Combatant
from tracker.core.fight.targeting import CASTING
from tracker.core.rules.steps import DECLARATION
from tracker.core.session.overview import Overview
from tracker.core.text import descriptions, words


class Characters:
    """Those of a seat's characters who are in its view: all of them, those `able` to fight, and `to_act`."""

    def __init__(self, overview: Overview, seat: Seat) -> None:
        self.fight = fight = overview.fight
        self.own = [combatant for who, combatant in fight.roster.items() if who in seat.characters]
        self.able = [character for character in self.own if fight.engaged(character)]
        self.to_act = [
            slot.combatant
            for slot in overview.waiting
            if slot.combatant.id in seat.characters
            and takes_dice(slot)
            and not _casts_unrolled(slot.combatant)
        ]

    @property
    def declaring(self) -> bool:
        return self.fight.step == DECLARATION and not self.fight.ended and bool(self.able)

    def roller(self, chosen: Combatant | None) -> Combatant:
        """Return whose dice come next: first one who has yet to roll, and then the chosen one."""
        chosen_id = chosen.id if chosen else ""
        return min(
            self.to_act, key=lambda character: (bool(character.turn.offered), character.id != chosen_id)
        )

    def why_not_declaring(self) -> str:
        if self.fight.ended:
            return _("The fight is over.")
        if not self.own:
            return _("Your character is not in this fight.")
        if not self.able:
            return absence_reason(self.own[0])
        return _("The declaration is over. Ask the GM for a change.")

    def declaration(self, character: Combatant) -> str:
        """Describe what the character has declared."""
        return descriptions.plan_in_words(
            character.declaration, character.sheet, lambda who: self.fight[who].name, character.turn.intent
        )


def spell_without_attack(character: Combatant) -> Spell | None:
    """Return the spell that the character is about to cast, unless it attacks as a weapon does."""
    declared = character.declaration
    if declared.action not in CASTING or character.turn.free_strikes:
        return None
    spell = character.sheet.spell(declared.spell)
    return spell if spell and not spell.weapon else None


def _casts_unrolled(character: Combatant) -> bool:
    spell = spell_without_attack(character)
    return spell is not None and not spell.failure


def details_of(character: Combatant) -> list[tuple[str, str]]:
    """Return a character's weapons, spells, wounds and effects, each as a label and a description."""
    sheet = character.sheet
    return [
        *((weapon.name, descriptions.weapon_in_brief(weapon)) for weapon in sheet.weapons),
        *((spell.name, descriptions.spell_in_brief(spell)) for spell in sheet.spells),
        *((_("Wound"), words.wound_in_words(injury.wound)) for injury in character.open_injuries),
        *((_("Effect"), descriptions.effect_in_full(effect)) for effect in character.effects),
    ]
