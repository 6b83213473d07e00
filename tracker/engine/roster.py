"""Adding, changing and removing combatants, their weapons and their spells."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from attrs import evolve

from tracker.base.conversion import Raw
from tracker.base.errors import Invalid, listing
from tracker.base.language import N_, _, translations
from tracker.base.limits import MOST_COMBATANTS
from tracker.base.strings import folded, slug
from tracker.commands import options
from tracker.commands.names import find, matches
from tracker.commands.naming import copy_names, fresh_id, singular
from tracker.commands.parser import Command, Option
from tracker.engine import wounds as harm
from tracker.engine.draft import Draft
from tracker.engine.round import turns
from tracker.engine.round.declarations import first_declaration
from tracker.engine.sources import Template
from tracker.engine.templates import template_for
from tracker.fight.changes import Join, Set
from tracker.fight.events import Edited, Joined, Removed
from tracker.fight.sheet import BOOK, Sheet
from tracker.fight.sheet_data import in_the_book, read_sheet_data, sheet_data
from tracker.fight.state import Combatant, Fight, Injury, Turn, health_with
from tracker.rules.steps import DECLARATION
from tracker.rules.wounds import Wound
from tracker.tables.weapon_names import table_called

PARTY, FOES = N_("party"), N_("foes")
_USUAL_SIDES = (PARTY, FOES)


def new_combatants(sheet: Sheet, count: int, others: Iterable[Combatant], record: int = 0) -> list[Combatant]:
    """So many copies of a sheet, with names and ids that none of the others has."""
    everyone = list(others)
    there = [one for one in everyone if not one.removed]
    if len(there) + count > MOST_COMBATANTS:
        raise Invalid(_("A fight has at most {limit} combatants.", limit=MOST_COMBATANTS))
    sheet, ids, copies = _on_known_side(sheet, there), {one.id for one in everyone}, []
    for name in copy_names(sheet.name, count, (one.name for one in there)):
        ids.add(who := fresh_id(name, record, ids))
        copies.append(Combatant(who, evolve(sheet, name=name), first_declaration(sheet)))
    return copies


def with_carried_wounds(one: Combatant, wounds: Wound, power_spent: int, record: int = 0) -> Combatant:
    """A newcomer with what it has suffered and spent before this fight."""
    injuries = (Injury(f"{record}.1", wounds),) if wounds else ()
    return evolve(one, injuries=injuries, health=health_with(one, wounds), power_spent=power_spent)


def _on_known_side(sheet: Sheet, others: Sequence[Combatant]) -> Sheet:
    """`Orcs` and `orcs` are one side, and so are `party` and `Helden`."""
    sides = {folded(side): side for side in {one.sheet.side for one in others}}
    same = (sides.get(each) for each in _spellings(folded(sheet.side)))
    return evolve(sheet, side=next(filter(None, same), sheet.side))


@cache
def _spellings(side: str) -> list[str]:
    usual = ([folded(each) for each in translations(name)] for name in _USUAL_SIDES)
    return [side, *next((each for each in usual if side in each), [])]


def merged(raw: Raw, command: Command, keys: Iterable[Option[Any]]) -> Raw:
    """The values with those of the command; an empty one goes back to its default."""
    given = {key.name: command[key] for key in keys if key in command}
    if options.RENAME in command:
        given["name"] = command[options.RENAME]
    return {name: value for name, value in (raw | given).items() if value != ""}


def add(draft: Draft) -> Joined:
    command, fight = draft.command, draft.fight
    name, count = command[options.NEW_NAME], command.get(options.COUNT)
    number, _gap, rest = name.partition(" ")
    counted = count is None and number.isascii() and number.isdigit() and bool(rest.strip())
    if counted:
        name, count = rest.strip(), options.COUNT.read(number)
    model = template_for(draft, name, counted=counted)
    if model and options.LIKE not in command and (counted or model.sheet.player):
        name = model.sheet.name
    elif counted:
        name = singular(name, count or 1)
    raw = (sheet_data(model.sheet) if model else {}) | {"name": name, "side": FOES}
    shelf = draft.sources.tables(fight.setup) if "weapons" in command.texts else None
    sheet = read_sheet_data(merged(raw, command, options.SHEET), shelf)
    if not command.texts.get("side", "").strip():
        sheet = evolve(sheet, side=_side_for(fight, sheet.player, model))
    copies = new_combatants(sheet, count or 1, fight.roster.values(), draft.n)
    if model:
        copies = [with_carried_wounds(one, model.wounds, model.power_spent, draft.n) for one in copies]
    turn = Turn(newcomer=True)
    draft.apply(*(Join(one if fight.step == DECLARATION else evolve(one, turn=turn)) for one in copies))
    for one in copies:
        harm.update_health(draft, one.id)
    return Joined(tuple(one.id for one in copies))


def _side_for(fight: Fight, player: bool, model: Template | None) -> str:
    """Its model's, or else that of the first of its kind: a player's character, or one of the GM's."""
    if model and model.sheet.player == player and (player or model.sheet.side in fight.sides):
        return model.sheet.side
    alike = (one.sheet.side for one in fight.combatants if one.sheet.player == player)
    return next(alike, _(PARTY if player else FOES))


def remove(draft: Draft) -> Removed:
    leaving = draft.find_all(draft.command[options.NAME])
    draft.apply(*(Set(one.id, removed=True) for one in leaving))
    return Removed(tuple(one.id for one in leaving))


def edit(draft: Draft) -> Edited:
    named = draft.find_all(draft.command[options.NAME])
    if not (values := _values(draft.command)):
        raise Invalid(_("Say what to change, as in: set Bera db=25"))
    for one in named:
        raw = merged(sheet_data(one.sheet, ids=True), draft.command, options.SHEET)
        _rewrite(draft, one, raw, check_tables="weapons" in values)
    return Edited(tuple(one.id for one in named), values)


def edit_weapon(draft: Draft) -> Edited:
    return _edit_item(draft, "weapons", options.WEAPON_FIELDS)


def edit_spell(draft: Draft) -> Edited:
    return _edit_item(draft, "spells", options.SPELL_FIELDS)


def _edit_item(draft: Draft, field: str, keys: Sequence[Option[str]]) -> Edited:
    command = draft.command
    if command.get(options.REMOVE) and (
        idle := [each for each in _values(command) if each != options.REMOVE.name]
    ):
        raise Invalid(_("What is removed takes no values. Leave out {keys}.", keys=listing(idle)))
    named, items = draft.find_all(command[options.NAME]), set()
    for one in named:
        raw = sheet_data(one.sheet, ids=True)
        names = [each["name"] for each in raw.get(field, ())]
        items.add(item := _item_meant(draft, field, names))
        raw = with_item(raw, field, command.but(item=item), keys)
        check_tables = field == "weapons" and ("table" in command.texts or item not in names)
        _rewrite(draft, one, raw, check_tables=check_tables)
    values = {command.verb.name: command[options.ITEM] if len(items) > 1 else items.pop()} | _values(command)
    return Edited(tuple(one.id for one in named), values)


def _item_meant(draft: Draft, field: str, names: list[str]) -> str:
    """A beginning stands for the whole name. Where it can as well be a new name, the GM is asked."""
    command, word = draft.command, draft.command[options.ITEM]
    if not (begun := matches(word, names, str)):
        return word
    if folded(begun[0]) != folded(word) and not command.get(options.REMOVE):
        if field == "spells" or "table" in command.texts:
            draft.forbid(
                _(
                    "Did you mean “{name}”? Write it in full, or “{word}” is a new one.",
                    name=begun[0],
                    word=word,
                )
            )
            return word
        if {slug(word), table_called(slug(word))} & {
            BOOK,
            *draft.sources.tables(draft.fight.setup).attack_names(),
        }:
            return word
    return find(word, names, str, "")


def with_item(raw: Raw, field: str, command: Command, keys: Sequence[Option[str]]) -> Raw:
    """A sheet's values with one of its `weapons` or `spells` added, changed or removed."""
    items, name = list(raw.get(field, ())), command[options.ITEM]
    old = next((each for each in items if folded(each["name"]) == folded(name)), None)
    if command.get(options.REMOVE):
        old = find(name, items, lambda each: str(each["name"]), _("There is no “{name}” to remove."))
        return raw | {field: [each for each in items if each is not old]}
    printed = old and field == "weapons" and folded(command.texts.get("table", "")) == BOOK
    new = merged(in_the_book(old) if old and printed else old or {"name": name}, command, keys)
    raw = raw | {field: [new if each is old else each for each in items] if old else [*items, new]}
    if old and field == "weapons":  # spells name their weapon, so they follow its renaming
        follow = {"weapon": new.get("name")}
        raw["spells"] = [
            each | follow if each.get("weapon") == old["name"] else each for each in raw.get("spells", ())
        ]
    return raw


def _values(command: Command) -> dict[str, str]:
    skipped = (options.NAME.name, options.ITEM.name, options.FORCE.name)
    return {name: text for name, text in command.texts.items() if name not in skipped}


def _rewrite(draft: Draft, one: Combatant, raw: Raw, *, check_tables: bool) -> None:
    others = [each for each in draft.fight.combatants if each.id != one.id]
    shelf = draft.sources.tables(draft.fight.setup) if check_tables else None
    sheet = _on_known_side(read_sheet_data(raw, shelf, draft.n), others)
    if sheet.name != one.name and any(folded(each.name) == folded(sheet.name) for each in others):
        raise Invalid(_("Another is called “{name}” already.", name=sheet.name))
    draft.apply(Set(one.id, sheet=sheet))
    kinds = {weapon.id: weapon.kind for weapon in sheet.weapons}
    lost = any(kinds.get(weapon.id) != weapon.kind for weapon in one.declared_weapons)
    if lost or (sheet.weapons and not one.sheet.weapons and one.declaration.action == "hold"):
        draft.apply(Set(one.id, declaration=evolve(first_declaration(sheet), target=one.declaration.target)))
    harm.update_health(draft, one.id)
    turns.keep_turn(draft, one)
