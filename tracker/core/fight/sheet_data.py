"""Converting between a sheet and the plain data that a GM writes for it, in a file or in a command."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import attrs

from tracker.core.base.errors import Invalid, Mistake, Refusal, excerpt, hint
from tracker.core.base.language import _
from tracker.core.base.strings import check_visible, folded, slug
from tracker.core.base.values import whole_number
from tracker.core.fight.conversion import Raw, lower_keys, refusal, structure, unstructure
from tracker.core.fight.effect_names import own_values
from tracker.core.fight.names import fresh_id, matches
from tracker.core.fight.sheet import BOOK, NEUTRAL, Power, Sheet, Spell, Weapon
from tracker.core.fight.spell_templates import from_template
from tracker.core.rules.keys import keys_of
from tracker.core.rules.ruleset import Influence, Ruleset
from tracker.core.rules.wound_dice import average_wound, wound_or_all
from tracker.core.tables.builtin.registry import weapon_defaults
from tracker.core.tables.model import WeaponDefaults
from tracker.core.tables.names import matching_name
from tracker.core.tables.table_set import TableSet
from tracker.core.tables.weapon_names import with_labels

_INFLUENCE_KEYS = tuple(attrs.fields_dict(Influence))
OF_THE_RULESET = ("prepare", "failure")  # the keys of a spell for which a ruleset has a default


def read_sheet_data(data: Raw, tables: TableSet | None, record: int = 0) -> Sheet:
    """Return the sheet that the data describes, or refuse with all of its mistakes at once.

    Without `tables`, a weapon may name any table. New weapons' ids are made from the number `record`.
    """
    raw, mistakes = _with_pairs_read(lower_keys(data), Sheet), list[str]()
    for key in ("name", "side"):
        if isinstance(raw.get(key), str):
            raw[key] = " ".join(raw[key].split())
    if folded(str(raw.get("side"))) == NEUTRAL:
        raw["side"] = NEUTRAL
    weapons = raw.get("weapons", [])
    if isinstance(weapons, str):
        weapons = parse_weapon_list(weapons)
    if _is_list_of_dicts(weapons):
        weapons, spells = list(map(lower_keys, weapons)), raw.get("spells", [])
        if _is_list_of_dicts(spells):
            spells, weapons = _from_templates(map(lower_keys, spells), weapons, mistakes)
        raw["weapons"] = _read_weapons(weapons, tables, record, mistakes)
        if _is_list_of_dicts(spells):
            raw["spells"] = [_read_spell(spell, raw["weapons"], mistakes) for spell in spells]
            mistakes += duplicate_name_mistakes("spells", (spell.get("name", "") for spell in raw["spells"]))
    if (items := raw.get("items")) and _is_list_of_dicts(items):
        raw["items"] = [_read_power(lower_keys(item), "items", mistakes) for item in items]
        mistakes += duplicate_name_mistakes("items", (item.get("name", "") for item in raw["items"]))
    try:
        sheet = structure(raw, Sheet)
    except Invalid as error:
        raise refusal([*map(_as_written, error.mistakes), *mistakes]) from None
    if mistakes := [*mistakes, *_invisible_names(sheet)]:
        raise refusal(mistakes)
    return sheet


def _as_written(mistake: Mistake) -> Mistake:
    """Leave `influence` out of a mistake's path, since a GM writes its keys among the spell's own."""
    path = mistake.path
    return Mistake(mistake.reason, (*path[:2], *path[3:])) if path[2:3] == ("influence",) else mistake


def _invisible_names(sheet: Sheet) -> Iterator[Mistake]:
    names = [("name", sheet.name), ("side", sheet.side)]
    names += [("weapons", weapon.name) for weapon in sheet.weapons]
    names += [("spells", spell.name) for spell in sheet.spells]
    names += [("items", item.name) for item in sheet.items]
    for key, name in names:
        try:
            check_visible(name)
        except Invalid as error:
            yield Mistake(str(error), (key,))


def sheet_data(sheet: Sheet, *, ids: bool = False) -> Raw:
    """Return the shortest data that `read_sheet_data` reads as this sheet. `ids` keeps the weapons' ids."""
    raw = unstructure(sheet)
    names = {weapon.id: weapon.name for weapon in sheet.weapons}
    if sheet.weapons:
        raw["weapons"] = [_weapon_data(weapon, ids) for weapon in raw["weapons"]]
    if sheet.spells:
        raw["spells"] = [_power_data(spell, names) for spell in sheet.spells]
    if sheet.items:
        raw["items"] = [_power_data(item, names) for item in sheet.items]
    return raw


def _power_data(power: Power, weapon_names: dict[str, str]) -> Raw:
    """Return a spell or an item as a GM writes it: its influence among its keys, and its weapon by name."""
    raw = unstructure(power)
    data = {key: value for key, value in raw.items() if key not in ("influence", "waived", "weapon")}
    data |= {key: 0 for key in OF_THE_RULESET if key in power.waived} | own_values(power)
    if name := weapon_names.get(raw.get("weapon", "")):  # a void may have taken the weapon away
        data["weapon"] = name
    return data


def with_ruleset_values(rules: Ruleset, spell: Spell) -> Spell:
    """Return the spell with the ruleset's rounds to prepare and chance of failure, where it gives none.

    Only an ordinary spell without stars is prepared, and an elemental one fails as its weapon fumbles.
    """
    if spell.kind == "ordinary" and not (spell.stars or spell.prepare or "prepare" in spell.waived):
        spell = attrs.evolve(spell, prepare=rules.spells.prepare)
    if not (spell.weapon or spell.failure or "failure" in spell.waived):
        spell = attrs.evolve(spell, failure=rules.spells.failure)
    return spell


def under_rules(rules: Ruleset, sheet: Sheet) -> Sheet:
    """Return the sheet with the ruleset's values filled in for its spells."""
    return attrs.evolve(sheet, spells=tuple(with_ruleset_values(rules, spell) for spell in sheet.spells))


def as_typed(value: object) -> str:
    """Return a value from a sheet's data as a GM would type it in a command."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ",".join(":".join(map(str, pair.values())) for pair in value)
    return str(value)


def _with_pairs_read(raw: Raw, cls: type) -> Raw:
    """Return the data with each list that was typed as `100:0,200:-35` made into a list of tables."""
    read = dict(raw)
    for key in keys_of(cls):
        if isinstance(text := raw.get(key.name), str) and key.pair:
            pairs = (map(str.strip, pair.split(":")) for pair in text.split(",") if pair.strip())
            read[key.name] = [dict(zip(key.pair, pair, strict=False)) for pair in pairs]
    return read


def parse_weapon_list(text: str) -> list[Raw]:
    """Return the data of weapons that are listed in one line, as in `mace:60, dagger:35`."""
    return [_parse_weapon(item) for item in text.replace(";", ",").split(",") if item.strip()]


def with_table_defaults(weapon: Raw) -> Raw:
    """Return a weapon's data with its table's defaults spelled out, so that it can switch to the book."""
    return _table_defaults(weapon.get("table", "")) | weapon


def _weapon_data(raw: Raw, ids: bool) -> Raw:
    """Return a weapon's data without the values that its table supplies anyway."""
    defaults = _table_defaults(raw["table"])
    return {key: value for key, value in raw.items() if defaults.get(key) != value and (ids or key != "id")}


def _table_defaults(table: str) -> Raw:
    defaults = weapon_defaults(table) or WeaponDefaults()
    values = {key: getattr(defaults, key) for key in ("kind", "grip", "fumble", "cap", "reload")}
    return values | {"ranges": tuple(unstructure(band) for band in defaults.ranges)}


def _is_list_of_dicts(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, dict) for item in value)


def _parse_weapon(text: str) -> Raw:
    """Read one weapon written as `mace:60`, `Orcrist:broadsword:95` or `battle axe 70`."""
    *names, ob = text.split(":") if ":" in text else text.strip().rsplit(" ", 1)
    if not names:
        return {"name": ob.strip()}
    return {"name": names[0].strip(), "table": names[-1].strip(), "ob": ob}


def _read_weapons(weapons: list[Raw], tables: TableSet | None, record: int, mistakes: list[str]) -> list[Raw]:
    """Return the weapons' data with ids and their tables' defaults. Mistakes are added to the list."""
    taken_ids, complete = {str(weapon["id"]) for weapon in weapons if "id" in weapon}, []
    for raw in weapons:
        name = raw.get("name", raw.get("table", ""))
        table = slug(str(raw.get("table", name)))
        if tables:
            table = matching_name(table, tables.attack_names()) or table
        if tables and table and table != BOOK and table not in (known := tables.attack_names()):
            sentence = _(
                "There is no attack table “{table}”. Use “book” to look results up in the printed book.",
                table=excerpt(table),
            )
            advice = hint(table, with_labels(known))
            mistakes.append(Mistake(f"{sentence} {advice}", ("weapons", excerpt(name), "table")))
        weapon_id = raw.get("id") or fresh_id(str(name), record, taken_ids)
        taken_ids.add(weapon_id)
        complete.append(
            _table_defaults(table)
            | _with_pairs_read(raw, Weapon)
            | {"id": weapon_id, "name": name, "table": table or BOOK}
        )
    mistakes += duplicate_name_mistakes("weapons", (weapon["name"] for weapon in complete))
    return complete


def _from_templates(
    spells: Iterable[Raw], weapons: list[Raw], mistakes: list[str]
) -> tuple[list[Raw], list[Raw]]:
    """Return the spells with each `like` spelled out, and the weapons with those that this adds."""
    complete = []
    for spell in spells:
        try:
            data, weapons = from_template(spell, weapons)
            complete.append(data)
        except Invalid as error:
            mistakes += error.mistakes
    return complete, weapons


def _read_spell(raw: Raw, weapons: list[Raw], mistakes: list[str]) -> Raw:
    """Return a spell's data in the shape of `Spell`. Mistakes are added to the list."""
    path = ("spells", excerpt(raw.get("name", "")))
    if name := str(raw.get("weapon", "")):
        if len(found := matches(name, weapons, lambda weapon: str(weapon["name"]))) == 1:
            raw["weapon"] = found[0]["id"]
        else:
            sentence = _("“{name}” does not match exactly one weapon.", name=excerpt(name))
            if not found:
                sentence += " " + _("Add it as a weapon first, with its table and the spell's OB.")
            advice = hint(name, (str(weapon["name"]) for weapon in weapons))
            mistakes.append(Mistake(f"{sentence} {advice}", (*path, "weapon")))
    if "effect_ob" in raw:  # for a spell that attacks, a plain `ob` may have been the attack's
        raw["ob"] = raw.pop("effect_ob")
    return _read_power(raw, "spells", mistakes)


def _read_power(raw: Raw, field: str, mistakes: list[str]) -> Raw:
    """Return the data of a spell or an item with its influence in a table of its own."""
    path = (field, excerpt(raw.get("name", "")))
    if waived := [key for key in (*OF_THE_RULESET, *_INFLUENCE_KEYS) if _does_nothing(raw, key)]:
        raw["waived"] = waived
    if influence := {key: raw.pop(key) for key in _INFLUENCE_KEYS if key in raw}:
        raw["influence"] = influence
    for key, read in (("wound", average_wound), ("heal", wound_or_all)):
        try:
            read(str(raw.get(key, "")))
        except Refusal as error:
            mistakes.append(Mistake(str(error), (*path, key)))
    return raw


def _does_nothing(raw: Raw, key: str) -> bool:
    """Tell whether the key is given, with a value such as 0 or no. A faulty value is reported later."""
    if key in raw:
        with suppress(Invalid):
            if key in _INFLUENCE_KEYS:
                return structure({key: raw[key]}, Influence) == Influence()
            return whole_number(raw[key]) == 0
    return False


def unfit_spell_weapon(spell: Spell, weapon: Weapon | None) -> str:
    """Return why the spell cannot attack with this weapon, or "" if it can."""
    if weapon is None or weapon.kind == "elemental":
        return ""
    return _(
        "The spell “{spell}” needs an elemental weapon, such as a bolt or a ball. “{weapon}” is not one.",
        spell=spell.name,
        weapon=weapon.name,
    )


def new_unfit_spell_weapon(old: Sheet, new: Sheet) -> str:
    """Return why a change of the sheet leaves a spell with an unfit weapon, or "" if it does not.

    A file may hold such a spell already. That must not keep it from being opened or changed.
    """

    def reasons(sheet: Sheet) -> list[str]:
        return [unfit_spell_weapon(spell, sheet.weapon(spell.weapon)) for spell in sheet.spells]

    known = reasons(old)
    return next((reason for reason in reasons(new) if reason and reason not in known), "")


def duplicate_name_mistakes(key: str, names: Iterable[object]) -> list[str]:
    """Return a message for each name that is used more than once."""
    seen, mistakes = set(), list[str]()
    for name in map(str, names):
        if name and folded(name) in seen:
            reason = _("Two are called “{name}”. Give each its own name.", name=excerpt(name))
            mistakes.append(Mistake(reason, (key,)))
        seen.add(folded(name))
    return mistakes
