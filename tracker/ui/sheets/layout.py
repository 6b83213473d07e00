"""How the forms for a combatant, a weapon and a spell are laid out: their groups, notes and defaults."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import attrs

from tracker.core.base.language import N_, _
from tracker.core.commands import options
from tracker.core.commands.command import Option
from tracker.core.fight.conversion import Raw
from tracker.core.fight.sheet import Sheet, Spell, Weapon
from tracker.core.fight.sheet_data import as_typed, with_table_defaults
from tracker.core.rules.ruleset import Influence
from tracker.core.session.suggestions import Suggestions
from tracker.core.text.words import term
from tracker.ui.modals.fields import Field, option_field


class Layout(NamedTuple):
    """`groups` has, under each heading, the names of its fields with a note on what each means.

    A field's default is that in one of the `classes`, unless `described_defaults` has words for it.
    """

    groups: Mapping[str, Mapping[str, str]]
    classes: Sequence[type]
    described_defaults: Mapping[str, str]

    def fields(self, suggestions: Suggestions, wanted: Sequence[Option[Any]], data: Raw) -> list[Field]:
        """Return a field for each of the `wanted` options, in this layout's order, filled from `data`."""
        by_name = {option.name: option for option in wanted}
        defaults, fields = self._defaults(data), []
        for heading, notes in self.groups.items():
            for name, note in notes.items():
                if option := by_name.get(name):
                    field = option_field(suggestions, option, as_typed(data.get(name, "")))
                    field.group, field.default = _(heading), defaults.get(name, "")
                    field.note = _(note) if note else ""
                    fields.append(field)
        return fields

    def _defaults(self, data: Raw) -> dict[str, str]:
        defaults = {
            field.name: term(as_typed(field.default))
            for cls in self.classes
            for field in attrs.fields(cls)
            if isinstance(field.default, int | str)
        }
        defaults |= {name: _(words) for name, words in self.described_defaults.items()}
        if table := data.get("table"):
            supplied = with_table_defaults({"table": table})
            defaults |= {name: term(as_typed(value)) for name, value in supplied.items() if name != "table"}
        return defaults


_NAMES = {options.NEW_NAME.name: "", options.RENAME.name: "", options.ITEM.name: ""}
_HASTE = N_("2 for double and 3 for triple haste")

COMBATANT = Layout(
    {
        N_("Essentials"): {
            **_NAMES,
            "level": N_("Counts for morale and for resistance rolls"),
            "hits": N_("The hits that make it unconscious; 40-60 gives each copy its own"),
            "at": N_("Armour type, from 1 to 20"),
            "db": N_("Defensive bonus, without shield or parry"),
            "weapons": N_("Each with its OB: broadsword 90, Orcrist:broadsword:95"),
            "side": N_("Those of the same side fight together"),
            "player": N_("A player's character belongs to the party"),
            "count": N_("Several are numbered"),
        },
        N_("Defence"): {
            "shield": "",
            "db_melee": N_("Replaces the DB against that kind of attack"),
            "db_missile": N_("Replaces the DB against that kind of attack"),
            "db_elemental": N_("Replaces the DB against that kind of attack"),
            "constitution": N_("How many hits past its total it takes before it starts dying"),
            "immune_stun": "",
            "immune_bleed": "",
        },
        N_("Movement and size"): {
            "size": "",
            "move": N_("Feet a round"),
            "haste": _HASTE,
            "ambush": N_("Its ranks in the ambush skill"),
        },
        N_("Magic"): {
            "power_points": N_("Spells are added in the list of its values and weapons"),
            "resistance": N_("Added to its resistance rolls"),
        },
        N_("Morale"): {
            "leader": N_("Its side checks morale when it is out"),
            "fearless": N_("It never checks morale"),
            "cornered": N_("It surrenders instead of fleeing"),
            "no_quarter": N_("It expects no mercy, and never surrenders"),
            "morale": N_("Replaces the score that comes from its level"),
            "morale_bonus": N_("Added to the score that comes from its level"),
        },
        N_("Tactics"): {
            "tactics": N_("How the tracker declares for it"),
            "auto": N_("The tracker plays it, as for a player who is away"),
        },
        N_("Experience"): {"experience": N_("A player character's total so far")},
        N_("Secrets"): {
            "alias": N_("The name that the players see, until you clear it"),
            "hidden": N_("The players do not see it"),
            "arrives": N_("The round in which it joins the fight"),
            "notes": N_("For the GM"),
        },
    },
    [Sheet],
    {
        "name": N_("required"),
        "hits": N_("required"),
        "db_melee": N_("as the DB"),
        "db_missile": N_("as the DB"),
        "db_elemental": N_("as the DB"),
        "constitution": N_("by the ruleset"),
        "power_points": N_("not counted"),
        "morale": N_("by its level"),
        "tactics": N_("whichever fit"),
        "experience": N_("the least of its level"),
    },
)

WEAPON = Layout(
    {
        N_("Essentials"): {
            **_NAMES,
            "table": N_("An attack table, or “book” for a printed one"),
            "ob": N_("Offensive bonus, before any parry"),
        },
        N_("Handling"): {
            "kind": "",
            "grip": "",
            "fumble": N_("The highest natural roll that fumbles"),
            "cap": N_("A higher total is read as this one"),
            "quality": "",
            "direction": N_("Where its blows come from, which matters for parrying"),
            "reload": N_("The rounds between two shots"),
            "ranges": N_("Each band's distance in feet, and its modifier"),
        },
        N_("No longer needed"): {"remove": ""},
    },
    [Weapon],
    {"table": N_("as the name"), "ob": N_("required"), "remove": N_("no")}
    | dict.fromkeys(("kind", "grip", "fumble", "cap", "reload", "ranges"), N_("by its table")),
)

SPELL = Layout(
    {
        N_("Essentials"): {
            **_NAMES,
            "level": N_("Also its cost, unless you give power points"),
            "stars": N_("Stars and kind decide its action group"),
            "kind": "",
        },
        N_("Casting"): {
            "prepare": N_("The rounds before it can be cast"),
            "points": N_("What casting it costs"),
            "failure": N_("The highest roll that fails"),
        },
        N_("On the targets"): {
            "weapon": N_("For an elemental attack, one of the caster's weapons"),
            "resistible": N_("Whether the targets make a resistance roll"),
            "wound": N_("The wound that it inflicts, as in 10h 2st or 2d10"),
            "heal": N_("What it heals, as in 10h 2bl, 3d10 or “all”"),
        },
        N_("Lasting effect"): {
            "effect": N_("The effect's name; the fields below say what it does"),
            "rounds": N_("How long the effect lasts"),
            "sustained": "",
            "ob": N_("Added to the target's OB"),
            "db": N_("Added to the target's DB"),
            "haste": _HASTE,
            "size": N_("From -3 to 3"),
            "hits": N_("A negative number takes hits away"),
            "helpless": "",
        },
        N_("No longer needed"): {"remove": ""},
    },
    [Spell, Influence],
    {"points": N_("as the level"), "remove": N_("no")},
)
