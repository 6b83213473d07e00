"""What a command's key can be given in this fight, for fields, pickers and completion."""

from collections.abc import Iterable
from typing import Any

from tracker.base.language import _
from tracker.commands.names import matches
from tracker.commands.parser import Option
from tracker.engine.attack import situation
from tracker.fight import side_morale
from tracker.fight.effect_names import preset_label
from tracker.fight.sheet import BOOK
from tracker.fight.state import Combatant, Fight, health_with
from tracker.library.library import Library
from tracker.library.rulesets import ruleset_files
from tracker.rules.ruleset import Modifier
from tracker.rules.terms import KINDS
from tracker.text.words import term
from tracker.ui.kit.form import Field


class Offers:
    """`name` is the command's subject, whose weapons and spells are meant."""

    def __init__(self, fight: Fight, library: Library, name: str = "") -> None:
        self.fight, self.library = fight, library
        found = matches(name, list(fight.combatants), lambda each: each.name)
        self.one = found[0] if len(found) == 1 else None

    def of(self, key: Option[Any]) -> dict[str, str]:
        """Each value with its words."""
        if isinstance(key.offers, tuple):
            return {each: term(each) for each in key.offers}
        if key.offers == "cover":
            return {each: term(each) for each in ("none", *self.fight.rules.cover)}
        return {each: each for each in self._names(key.offers)}

    def field(self, key: Option[Any], value: str = "") -> Field:
        return Field(
            key.name,
            _(key.label),
            value,
            self.of(key),
            closed=isinstance(key.offers, tuple) or key.offers == "cover",
        )

    def _names(self, kind: str) -> Iterable[str]:
        fight, rules, one = self.fight, self.fight.rules, self.one
        match kind:
            case "combatant":
                return (each.name for each in by_likelihood(fight, one))
            case "checker":
                able = [each for each in fight.combatants if side_morale.can_check(fight, each)]
                return [*(each.sheet.side for each in able), *(each.name for each in able)]
            case "weapon":
                return (each.name for each in one.sheet.weapons) if one else ()
            case "foes-weapon":
                return (
                    weapon.name for each in by_likelihood(fight, one)[:8] for weapon in each.sheet.weapons
                )
            case "spell":
                return (each.name for each in one.sheet.spells) if one else ()
            case "effect":
                return map(preset_label, rules.effects)
            case "ob-modifier":
                return _listed(rules.ob_modifiers)
            case "db-modifier":
                return _listed(rules.db_modifiers)
            case "pace":
                return (f"{each.pace:g}" for each in rules.closing_in.paces)
            case "side":
                return fight.sides
            case "creature":
                return (each.name for each in self.library.creatures())
            case "ruleset":
                return ruleset_files(self.library.rulesets)
            case "table":
                return (*self.library.tables(fight.setup).attack_names(), BOOK)
        raise ValueError(kind)


def _listed(modifiers: dict[str, Modifier]) -> list[str]:
    return [name for kind in KINDS for name in situation.choosable(modifiers, kind)]


def by_likelihood(fight: Fight, one: Combatant | None) -> list[Combatant]:
    """Everyone, the likeliest target of this one first: foes still standing, and of them its attackers."""
    if one is None:
        return list(fight.combatants)

    def rank(other: Combatant) -> tuple[bool, ...]:
        falling = health_with(other, other.wounds) != "conscious"
        friend = other.sheet.side == one.sheet.side
        gone = not (fight.engaged(other) or other.status == "fleeing")
        return gone, friend, falling or not other.fighting, other.declaration.target != one.id

    return sorted(fight.combatants, key=rank)
