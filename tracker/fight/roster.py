"""Adding, changing and removing combatants, their weapons and their spells."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from attrs import evolve

from tracker.base.errors import Invalid, listing
from tracker.base.language import N_, _, translations
from tracker.base.letters import folded, slug
from tracker.base.limits import MOST_COMBATANTS
from tracker.base.shapes import Raw
from tracker.fight import harm, turns
from tracker.fight import keys as k
from tracker.fight.changes import Join, Set
from tracker.fight.commands import Command, Key
from tracker.fight.declaring import first_declaration
from tracker.fight.draft import Draft
from tracker.fight.events import Edited, Joined, Removed
from tracker.fight.models import model_for
from tracker.fight.naming import copy_names, find, fresh_id, matches, singular
from tracker.fight.sheet import BOOK, Sheet
from tracker.fight.sheet_values import in_the_book, sheet_from, written
from tracker.fight.sources import Model
from tracker.fight.state import Combatant, Fight, Injury, Turn, health_with
from tracker.rules.steps import DECLARATION
from tracker.rules.wounds import Wound
from tracker.tables.labels import table_called

PARTY, FOES = N_("party"), N_("foes")
_USUAL_SIDES = (PARTY, FOES)


def enlisted(sheet: Sheet, count: int, others: Iterable[Combatant], record: int = 0) -> list[Combatant]:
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


def worn(one: Combatant, wounds: Wound, power_spent: int, record: int = 0) -> Combatant:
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


def merged(raw: Raw, command: Command, keys: Iterable[Key[Any]]) -> Raw:
    """The values with those of the command; an empty one goes back to its default."""
    given = {key.name: command[key] for key in keys if key in command}
    if k.RENAME in command:
        given["name"] = command[k.RENAME]
    return {name: value for name, value in (raw | given).items() if value != ""}


def add(draft: Draft) -> Joined:
    command, fight = draft.command, draft.fight
    name, count = command[k.NEW_NAME], command.get(k.COUNT)
    number, _gap, rest = name.partition(" ")
    counted = count is None and number.isascii() and number.isdigit() and bool(rest.strip())
    if counted:
        name, count = rest.strip(), k.COUNT.read(number)
    model = model_for(draft, name, counted=counted)
    if model and k.LIKE not in command and (counted or model.sheet.player):
        name = model.sheet.name
    elif counted:
        name = singular(name, count or 1)
    raw = (written(model.sheet) if model else {}) | {"name": name, "side": FOES}
    shelf = draft.sources.tables(fight.setup) if "weapons" in command.texts else None
    sheet = sheet_from(merged(raw, command, k.SHEET), shelf)
    if not command.texts.get("side", "").strip():
        sheet = evolve(sheet, side=_side_for(fight, sheet.player, model))
    copies = enlisted(sheet, count or 1, fight.roster.values(), draft.n)
    if model:
        copies = [worn(one, model.wounds, model.power_spent, draft.n) for one in copies]
    turn = Turn(newcomer=True)
    draft.apply(*(Join(one if fight.step == DECLARATION else evolve(one, turn=turn)) for one in copies))
    for one in copies:
        harm.settle(draft, one.id)
    return Joined(tuple(one.id for one in copies))


def _side_for(fight: Fight, player: bool, model: Model | None) -> str:
    """Its model's, or else that of the first of its kind: a player's character, or one of the GM's."""
    if model and model.sheet.player == player and (player or model.sheet.side in fight.sides):
        return model.sheet.side
    alike = (one.sheet.side for one in fight.combatants if one.sheet.player == player)
    return next(alike, _(PARTY if player else FOES))


def remove(draft: Draft) -> Removed:
    leaving = draft.several(draft.command[k.NAME])
    draft.apply(*(Set(one.id, removed=True) for one in leaving))
    return Removed(tuple(one.id for one in leaving))


def edit(draft: Draft) -> Edited:
    named = draft.several(draft.command[k.NAME])
    if not (values := _values(draft.command)):
        raise Invalid(_("Say what to change, as in: set Bera db=25"))
    for one in named:
        raw = merged(written(one.sheet, ids=True), draft.command, k.SHEET)
        _rewrite(draft, one, raw, check_tables="weapons" in values)
    return Edited(tuple(one.id for one in named), values)


def edit_weapon(draft: Draft) -> Edited:
    return _edit_item(draft, "weapons", k.WEAPON_FIELDS)


def edit_spell(draft: Draft) -> Edited:
    return _edit_item(draft, "spells", k.SPELL_FIELDS)


def _edit_item(draft: Draft, field: str, keys: Sequence[Key[str]]) -> Edited:
    command = draft.command
    if command.get(k.REMOVE) and (idle := [each for each in _values(command) if each != k.REMOVE.name]):
        raise Invalid(_("What is removed takes no values. Leave out {keys}.", keys=listing(idle)))
    named, items = draft.several(command[k.NAME]), set()
    for one in named:
        raw = written(one.sheet, ids=True)
        names = [each["name"] for each in raw.get(field, ())]
        items.add(item := _item_meant(draft, field, names))
        raw = with_item(raw, field, command.but(item=item), keys)
        check_tables = field == "weapons" and ("table" in command.texts or item not in names)
        _rewrite(draft, one, raw, check_tables=check_tables)
    values = {command.verb.name: command[k.ITEM] if len(items) > 1 else items.pop()} | _values(command)
    return Edited(tuple(one.id for one in named), values)


def _item_meant(draft: Draft, field: str, names: list[str]) -> str:
    """A beginning stands for the whole name. Where it can as well be a new name, the GM is asked."""
    command, word = draft.command, draft.command[k.ITEM]
    if not (begun := matches(word, names, str)):
        return word
    if folded(begun[0]) != folded(word) and not command.get(k.REMOVE):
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


def with_item(raw: Raw, field: str, command: Command, keys: Sequence[Key[str]]) -> Raw:
    """A sheet's values with one of its `weapons` or `spells` added, changed or removed."""
    items, name = list(raw.get(field, ())), command[k.ITEM]
    old = next((each for each in items if folded(each["name"]) == folded(name)), None)
    if command.get(k.REMOVE):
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
    skipped = (k.NAME.name, k.ITEM.name, k.FORCE.name)
    return {name: text for name, text in command.texts.items() if name not in skipped}


def _rewrite(draft: Draft, one: Combatant, raw: Raw, *, check_tables: bool) -> None:
    others = [each for each in draft.fight.combatants if each.id != one.id]
    shelf = draft.sources.tables(draft.fight.setup) if check_tables else None
    sheet = _on_known_side(sheet_from(raw, shelf, draft.n), others)
    if sheet.name != one.name and any(folded(each.name) == folded(sheet.name) for each in others):
        raise Invalid(_("Another is called “{name}” already.", name=sheet.name))
    draft.apply(Set(one.id, sheet=sheet))
    kinds = {weapon.id: weapon.kind for weapon in sheet.weapons}
    lost = any(kinds.get(weapon.id) != weapon.kind for weapon in one.declared_weapons)
    if lost or (sheet.weapons and not one.sheet.weapons and one.declaration.action == "hold"):
        draft.apply(Set(one.id, declaration=evolve(first_declaration(sheet), target=one.declaration.target)))
    harm.settle(draft, one.id)
    turns.keep_turn(draft, one)
