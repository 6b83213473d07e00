"""The commands that change a sheet: `set`, `weapon`, `spell` and `item`.

Each turns the sheet into plain data, changes that, and reads it back with the same checks as a file gets.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve

from tracker.core.base.errors import Invalid, listing
from tracker.core.base.language import _
from tracker.core.base.strings import folded
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command, Option, Options
from tracker.core.commands.readers import hits_range
from tracker.core.engine import opponents, turns, wounds
from tracker.core.engine.dice import hits_chance
from tracker.core.engine.draft import Draft, handles
from tracker.core.engine.round.declarations import first_declaration
from tracker.core.engine.tactics.kinds import check_tactics
from tracker.core.fight.changes import Set
from tracker.core.fight.conversion import Raw
from tracker.core.fight.events import Edited
from tracker.core.fight.names import copy_names, find, matches
from tracker.core.fight.seats import TABLE
from tracker.core.fight.sheet import BOOK, Sheet
from tracker.core.fight.sheet_data import (
    new_unfit_spell_weapon,
    read_sheet_data,
    sheet_data,
    under_rules,
    with_table_defaults,
)
from tracker.core.fight.sides import known_side
from tracker.core.fight.spell_templates import OF_THE_WEAPON
from tracker.core.fight.state import Combatant
from tracker.core.tables.names import matching_name

_NOT_OF_THE_ITEM: Options = (options.RENAME, options.REMOVE, options.FORCE, options.CASTERS_POWER)


def on_known_side(sheet: Sheet, others: Sequence[Combatant]) -> Sheet:
    """Return the sheet with its side spelled as the others spell it."""
    return evolve(sheet, side=known_side(sheet.side, (other.sheet.side for other in others)))


def with_command_values(data: Raw, command: Command, allowed: Iterable[Option[Any]]) -> Raw:
    """Return the data with the command's values for the allowed options. An empty value means the default."""
    given = {option.name: command[option] for option in allowed if option in command}
    if options.RENAME in command:
        given["name"] = command[options.RENAME]
    return {name: value for name, value in (data | given).items() if value != ""}


def aliases(alias: str, count: int, others: Iterable[Combatant]) -> list[str]:
    """Return an alias for each of several, numbered so that the players can tell everyone apart."""
    if not alias.strip():
        return [""] * count
    return list(copy_names(alias.strip(), count, map(TABLE.name_of, others)))


@handles(verbs.SET)
def edit(draft: Draft) -> Edited:
    name = draft.command[options.NAME]
    is_someone = folded(name) in map(folded, draft.fight.names)
    named = draft.find_all(name) if is_someone else draft.find_side_or_combatants(name)
    if not (values := _typed_values(draft.command)):
        raise Invalid(_("Say what to change, as in: set Bera db=25"))
    before = draft.fight
    spread, chance = hits_range(values.get("hits")), hits_chance(draft.fight.setup.seed, draft.n)
    others = [other for other in before.combatants if other not in named] if values.get("alias") else []
    for combatant, alias in zip(named, aliases(values.get("alias", ""), len(named), others), strict=True):
        data = with_command_values(sheet_data(combatant.sheet, ids=True), draft.command, options.SHEET)
        data |= ({"hits": chance.randint(*spread)} if spread else {}) | ({"alias": alias} if alias else {})
        _replace_sheet(draft, combatant, data, check_tables="weapons" in values)
    opponents.follow_changes_of_side(draft, before)
    return Edited(tuple(combatant.id for combatant in named), values)


@handles(verbs.WEAPON)
@handles(verbs.SPELL)
@handles(verbs.ITEM)
def edit_item(draft: Draft) -> Edited:
    """Add, change or remove one entry of the list that the verb edits, on each named combatant's sheet."""
    command, field = draft.command, draft.command.verb.edits
    extra = [name for name in _typed_values(command) if name != options.REMOVE.name]
    if command.get(options.REMOVE) and extra:
        raise Invalid(_("Removing takes no values. Leave out {keys}.", keys=listing(extra)))
    named, item_names = draft.find_all(command[options.NAME]), set()
    for combatant in named:
        data = sheet_data(combatant.sheet, ids=True)
        names = [entry["name"] for entry in data.get(field, ())]
        item_names.add(item := _item_name(draft, field, names))
        data = with_item(data, command.but(item=item))
        check_tables = "table" in command.texts or (field == "weapons" and item not in names)
        _replace_sheet(draft, combatant, data, check_tables=check_tables)
        _follow_name(draft, draft.fight[combatant.id], item)
    values = {
        command.verb.name: command[options.ITEM] if len(item_names) > 1 else item_names.pop()
    } | _typed_values(command)
    return Edited(tuple(combatant.id for combatant in named), values)


def _follow_name(draft: Draft, combatant: Combatant, name: str) -> None:
    """Keep the declaration of a spell or an item that the command renames, and end that of a removed one."""
    command, declaration = draft.command, combatant.declaration
    if command.verb is verbs.WEAPON or getattr(declaration, command.verb.name) != name:
        return
    if command.get(options.REMOVE):
        draft.apply(Set(combatant.id, declaration=first_declaration(combatant.sheet), prepared=0))
    elif options.RENAME in command:
        renamed: Raw = {command.verb.name: command[options.RENAME]}
        draft.apply(Set(combatant.id, declaration=evolve(declaration, **renamed)))


def _item_name(draft: Draft, field: str, names: list[str]) -> str:
    """Return the full name of the weapon, spell or item that the command means.

    A name can be shortened. If the short form could just as well be a new name, the GM is asked.
    """
    command, word = draft.command, draft.command[options.ITEM]
    if options.SPELL_LIKE in command or not (matching := matches(word, names, str)):
        return word
    if folded(matching[0]) != folded(word) and not command.get(options.REMOVE):
        if field != "weapons" or "table" in command.texts:
            draft.forbid(
                _(
                    "Did you mean “{name}”? Then write it in full. Otherwise “{word}” is added as a new one.",
                    name=matching[0],
                    word=word,
                )
            )
            return word
        tables = {BOOK, *draft.sources.tables(draft.fight.setup).attack_names()}
        if matching_name(word, tables):  # a new weapon, named for its table
            return word
    return find(word, names, str, "")


def with_item(data: Raw, command: Command) -> Raw:
    """Return a sheet's data with the weapon, spell or item that the command adds, changes or removes."""
    field, name = command.verb.edits, command[options.ITEM]
    items = list(data.get(field, ()))
    if command.get(options.REMOVE):
        removed = find(name, items, _name, _("There is no “{name}” to remove."))
        return _without_weapon_of(removed, data | {field: [item for item in items if item is not removed]})
    if options.CASTERS_POWER in command:
        data = with_command_values(data, command.but(rename=None), [options.CASTERS_POWER])
    old = next((item for item in items if folded(item["name"]) == folded(name)), None)
    if options.SPELL_LIKE in command:  # a template never overwrites a spell
        return data | {field: [*items, _with_values({"name": name}, command)]}
    if command.verb is verbs.SPELL:
        data, command = _with_spells_weapon(data, command, old or {})
    if old is None:
        return data | {field: [*items, _with_values({"name": name}, command)]}
    items = list(data[field])
    old = next(item for item in items if item["name"] == old["name"])
    to_book = field == "weapons" and folded(command.texts.get("table", "")) == BOOK
    new = _with_values(with_table_defaults(old) if to_book else old, command)
    data = data | {field: [new if item is old else item for item in items]}
    if field == "weapons":  # a spell refers to its weapon by name, so it must follow a renaming
        data["spells"] = [
            spell | {"weapon": new.get("name")} if spell.get("weapon") == old["name"] else spell
            for spell in data.get("spells", ())
        ]
    return data


def _with_values(item: Raw, command: Command) -> Raw:
    if options.EFFECT_OB in command and options.SPELL_LIKE not in command:
        command = command.but(ob=command[options.EFFECT_OB], effect_ob=None)
    allowed = [option for option in command.verb.options if option not in _NOT_OF_THE_ITEM]
    return with_command_values(item, command, allowed)


def _with_spells_weapon(data: Raw, command: Command, spell: Raw) -> tuple[Raw, Command]:
    """Give a bolt's or a ball's weapon the values that are meant for it, and return the rest of the command.

    Only a command that names both the weapon and an effect, as a file does, means the effect by `ob`.
    """
    texts = command.texts
    found = matches(str(texts.get("weapon", spell.get("weapon", ""))), data.get("weapons", ()), _name)
    if len(found) == 1:
        keys = [key for key in OF_THE_WEAPON if key in texts]
        if "ob" in keys and {"weapon", "effect"} <= texts.keys():
            keys.remove("ob")
        values = {OF_THE_WEAPON[key]: texts[key] for key in keys}
        if options.RENAME in command and _name(found[0]) == spell.get("name") and "weapon" not in texts:
            values[options.RENAME.name] = command[options.RENAME]
        data = with_item(data, verbs.WEAPON(name=texts["name"], item=_name(found[0]), **values))
        command = command.but(**{key: None for key in keys if key != "failure"})  # a spell has that key too
    return data, command


def _without_weapon_of(removed: Raw, data: Raw) -> Raw:
    """Return the data without the weapon of a removed spell, unless another spell attacks with it too."""
    name = removed.get("weapon")
    if not name or any(spell.get("weapon") == name for spell in data["spells"]):
        return data
    return data | {"weapons": [weapon for weapon in data["weapons"] if _name(weapon) != name]}


def _name(entry: Raw) -> str:
    return str(entry["name"])


def _typed_values(command: Command) -> dict[str, str]:
    skipped = (options.NAME.name, options.ITEM.name, options.FORCE.name)
    return {name: text for name, text in command.texts.items() if name not in skipped}


def _replace_sheet(draft: Draft, combatant: Combatant, data: Raw, *, check_tables: bool) -> None:
    """Give the combatant a new sheet, and bring its declaration, health and turn in line with it."""
    others = [other for other in draft.fight.combatants if other.id != combatant.id]
    tables = draft.sources.tables(draft.fight.setup) if check_tables else None
    sheet = on_known_side(under_rules(draft.fight.rules, read_sheet_data(data, tables, draft.n)), others)
    if sheet.name != combatant.name and any(folded(other.name) == folded(sheet.name) for other in others):
        raise Invalid(_("Another combatant is already called “{name}”.", name=sheet.name))
    if sheet.tactics != combatant.sheet.tactics:
        check_tactics(draft.fight.rules, sheet)
    if reason := new_unfit_spell_weapon(combatant.sheet, sheet):
        draft.forbid(reason)
    draft.apply(Set(combatant.id, sheet=sheet))
    kinds = {weapon.id: weapon.kind for weapon in sheet.weapons}
    lost_weapon = any(kinds.get(weapon.id) != weapon.kind for weapon in combatant.declared_weapons)
    newly_armed = (
        bool(sheet.weapons) and not combatant.sheet.weapons and combatant.declaration.action == "hold"
    )
    if lost_weapon or newly_armed:
        draft.apply(
            Set(
                combatant.id,
                declaration=evolve(first_declaration(sheet), target=combatant.declaration.target),
            )
        )
    wounds.update_health(draft, combatant.id)
    turns.keep_turn(draft, combatant)
