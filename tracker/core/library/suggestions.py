"""The values that a command's option can take in a fight, for fields, lists and completion."""

from collections.abc import Iterable
from typing import Any

from tracker.core.commands import options
from tracker.core.commands.command import Option
from tracker.core.engine.attack import situation
from tracker.core.fight import side_morale
from tracker.core.fight.effect_names import effect_label
from tracker.core.fight.names import matches
from tracker.core.fight.sheet import BOOK
from tracker.core.fight.spell_templates import SPELL_TEMPLATES
from tracker.core.fight.state import Fight
from tracker.core.fight.targeting import purpose_of, rank_targets
from tracker.core.library.library import Library
from tracker.core.library.rulesets import ruleset_files
from tracker.core.rules.ruleset import Modifier
from tracker.core.rules.terms import KINDS
from tracker.core.text.words import term

_LIKELY_FOES = 8


class Suggestions:
    """Suggests values for a command's options.

    `name` is the command's subject, whose weapons, spells and likely targets are suggested. `spell` is
    what it casts, which decides whether friends or foes are likely.
    """

    def __init__(self, fight: Fight, library: Library, name: str = "", spell: str = "") -> None:
        self.fight, self.library = fight, library
        found = matches(name, fight.combatants, lambda combatant: combatant.name)
        self.subject = found[0] if len(found) == 1 else None
        self.purpose = purpose_of(self.subject.sheet.spell(spell) if self.subject and spell else None)

    def values(self, option: Option[Any]) -> dict[str, str]:
        """Return each value as a command takes it, with its name in the reader's language."""
        if isinstance(option.suggests, tuple):
            return {value: term(value) for value in option.suggests}
        if option.suggests == "tactics":
            return {kind: term(kind) for kind in self.fight.rules.tactics}
        if option.suggests == "cover":
            return {value: term(value) for value in ("none", *self.fight.rules.cover)}
        return {name: name for name in self._names(option.suggests)}

    @staticmethod
    def are_fixed(option: Option[Any]) -> bool:
        """Tell whether the option's values are words of the game, and not names that users have chosen."""
        if option is options.SEVERITY:  # several criticals take a list of them, which has to be typed
            return False
        return isinstance(option.suggests, tuple) or option.suggests in ("cover", "tactics")

    def _names(self, kind: str) -> Iterable[str]:
        fight, rules, subject = self.fight, self.fight.rules, self.subject
        match kind:
            case "combatant":
                return (combatant.name for combatant in rank_targets(fight, subject, self.purpose))
            case "checker":
                able = [
                    combatant for combatant in fight.combatants if side_morale.can_check(fight, combatant)
                ]
                return [*(checker.sheet.side for checker in able), *(checker.name for checker in able)]
            case "side-or-combatant":
                return [*fight.sides, *fight.names]
            case "encounter":
                return (path.stem for path in self.library.encounter_files())
            case "weapon":
                return (weapon.name for weapon in subject.sheet.weapons) if subject else ()
            case "foes-weapon":
                foes = rank_targets(fight, subject)[:_LIKELY_FOES]
                return (weapon.name for foe in foes for weapon in foe.sheet.weapons)
            case "spell":
                return (spell.name for spell in subject.sheet.spells) if subject else ()
            case "item":
                return (item.name for item in subject.sheet.items if item.count) if subject else ()
            case "resistance":
                resisting = fight.combatants
                return (bonus.name for combatant in resisting for bonus in combatant.sheet.resistances)
            case "skill":
                return (skill.name for skill in subject.sheet.skills) if subject else ()
            case "spell-template":
                return SPELL_TEMPLATES
            case "effect":
                return map(effect_label, rules.effects)
            case "ob-modifier":
                return _choosable(rules.ob_modifiers)
            case "db-modifier":
                return _choosable(rules.db_modifiers)
            case "pace":
                return (f"{pace.pace:g}" for pace in rules.closing_in.paces)
            case "side":
                return fight.sides
            case "creature":
                return (sheet.name for sheet in self.library.creatures())
            case "ruleset":
                return ruleset_files(self.library.rulesets)
            case "table":
                return (*self.library.tables(fight.setup).attack_names(), BOOK)
        raise ValueError(kind)


def _choosable(modifiers: dict[str, Modifier]) -> list[str]:
    return [name for kind in KINDS for name in situation.choosable_modifiers(modifiers, kind)]
