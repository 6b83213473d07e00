"""Between a sheet and the plain values that a GM writes for it, in a file or in a command."""

from collections.abc import Iterable

import attrs

from tracker.base.conversion import Raw, lower_keys, refusal, structure, unstructure
from tracker.base.errors import Invalid, Refusal, excerpt, hint
from tracker.base.language import _
from tracker.base.strings import folded, slug
from tracker.commands.names import matches
from tracker.commands.naming import fresh_id
from tracker.commands.readers import wound_or_all
from tracker.fight.sheet import BOOK, NEUTRAL, Sheet
from tracker.rules.ruleset import Influence
from tracker.rules.wounds import parse_wound
from tracker.tables.builtin.registry import weapon_defaults
from tracker.tables.model import WeaponDefaults
from tracker.tables.table_set import TableSet
from tracker.tables.weapon_names import table_called

_INFLUENCE = tuple(attrs.fields_dict(Influence))


def read_sheet_data(written: Raw, shelf: TableSet | None, record: int = 0) -> Sheet:
    """Refuses with a line for each mistake. Without a shelf, a weapon may name any table."""
    raw, mistakes = lower_keys(written), list[str]()
    for key in ("name", "side"):
        if isinstance(raw.get(key), str):
            raw[key] = " ".join(raw[key].split())
    if folded(str(raw.get("side"))) == NEUTRAL:
        raw["side"] = NEUTRAL
    weapons = raw.get("weapons", [])
    if isinstance(weapons, str):
        weapons = brief_weapons(weapons)
    if _are_tables(weapons):
        raw["weapons"] = _weapons([lower_keys(each) for each in weapons], shelf, record, mistakes)
        if _are_tables(spells := raw.get("spells", [])):
            raw["spells"] = [_spell(lower_keys(each), raw["weapons"], mistakes) for each in spells]
            mistakes += twin_names("spells", (each.get("name", "") for each in raw["spells"]))
    try:
        sheet = structure(raw, Sheet)
    except Invalid as error:
        raise refusal(str(error).splitlines() + mistakes) from None
    if mistakes:
        raise refusal(mistakes)
    return sheet


def sheet_data(sheet: Sheet, *, ids: bool = False) -> Raw:
    """The shortest values from which `sheet_from` makes this sheet. `ids` keeps those of the weapons."""
    raw = unstructure(sheet)
    names = {weapon.id: weapon.name for weapon in sheet.weapons}
    if sheet.weapons:
        raw["weapons"] = [_written_weapon(each, ids) for each in raw["weapons"]]
    if sheet.spells:
        raw["spells"] = [each | each.pop("influence", {}) for each in map(dict, raw["spells"])]
        for spell in raw["spells"]:
            spell.pop("influence", None)
            if weapon := names.get(spell.pop("weapon", "")):  # a void may have taken it away
                spell["weapon"] = weapon
    return raw


def as_typed(value: object) -> str:
    """One of a sheet's written values as a GM would type it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ",".join(f"{band['feet']}:{band['modifier']}" for band in value)
    return str(value)


def brief_weapons(text: str) -> list[Raw]:
    return [_brief_weapon(each) for each in text.replace(";", ",").split(",") if each.strip()]


def in_the_book(weapon: Raw) -> Raw:
    """A weapon that is to be read in print keeps what its table said of it."""
    return _defaults(weapon.get("table", "")) | weapon


def _written_weapon(raw: Raw, ids: bool) -> Raw:
    defaults = _defaults(raw["table"])
    return {key: value for key, value in raw.items() if defaults.get(key) != value and (ids or key != "id")}


def _defaults(table: str) -> Raw:
    defaults = weapon_defaults(table) or WeaponDefaults()
    values = {key: getattr(defaults, key) for key in ("kind", "grip", "fumble", "cap", "reload")}
    return values | {"ranges": tuple(unstructure(band) for band in defaults.ranges)}


def _are_tables(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(each, dict) for each in value)


def _brief_weapon(text: str) -> Raw:
    """`mace:60`, `Orcrist:broadsword:95`, or `battle axe 70`."""
    *names, ob = text.split(":") if ":" in text else text.strip().rsplit(" ", 1)
    if not names:
        return {"name": ob.strip()}
    return {"name": names[0].strip(), "table": names[-1].strip(), "ob": ob}


def _weapons(weapons: list[Raw], shelf: TableSet | None, record: int, mistakes: list[str]) -> list[Raw]:
    ids, filled = {str(each["id"]) for each in weapons if "id" in each}, []
    for raw in weapons:
        name = raw.get("name", raw.get("table", ""))
        table = slug(str(raw.get("table", name)))
        if shelf and table not in shelf.attack_names():
            table = table_called(table)
        if shelf and table and table != BOOK and table not in (known := shelf.attack_names()):
            sentence = _(
                "There is no attack table “{table}”; “book” reads it in print.", table=excerpt(table)
            )
            mistakes.append(f"weapons.{excerpt(name)}.table: {sentence} {hint(table, known)}")
        if isinstance(ranges := raw.get("ranges"), str):
            bands = (each.split(":") for each in ranges.split(",") if each.strip())
            raw["ranges"] = [dict(zip(("feet", "modifier"), band, strict=False)) for band in bands]
        ids.add(weapon_id := raw.get("id") or fresh_id(str(name), record, ids))
        filled.append(_defaults(table) | raw | {"id": weapon_id, "name": name, "table": table or BOOK})
    mistakes += twin_names("weapons", (each["name"] for each in filled))
    return filled


def _spell(raw: Raw, weapons: list[Raw], mistakes: list[str]) -> Raw:
    where = f"spells.{excerpt(raw.get('name', ''))}"
    if influence := {key: raw.pop(key) for key in _INFLUENCE if key in raw}:
        raw["influence"] = influence
    if name := str(raw.get("weapon", "")):
        if len(found := matches(name, weapons, lambda each: str(each["name"]))) == 1:
            raw["weapon"] = found[0]["id"]
        else:
            sentence = _("No one weapon is called “{name}”.", name=excerpt(name))
            if not found:
                sentence += " " + _("Add it as a weapon first, with its table and the spell's OB.")
            mistakes.append(
                f"{where}.weapon: {sentence} {hint(name, (str(each['name']) for each in weapons))}"
            )
    for key, read in (("wound", parse_wound), ("heal", wound_or_all)):
        try:
            read(str(raw.get(key, "")))
        except Refusal as mistake:
            mistakes.append(f"{where}.{key}: {mistake}")
    return raw


def twin_names(key: str, names: Iterable[object]) -> list[str]:
    """A mistake for each name that comes again."""
    seen, twins = set(), []
    for name in map(str, names):
        if name and folded(name) in seen:
            twins.append(
                f"{key}: " + _("Two are called “{name}”. Give each its own name.", name=excerpt(name))
            )
        seen.add(folded(name))
    return twins
