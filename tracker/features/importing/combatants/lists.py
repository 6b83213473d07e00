"""Splitting a cell that lists skills, resistances, herbs or spells."""

import re
from typing import NamedTuple

from tracker.core.base.language import translations
from tracker.core.base.strings import bare, plain_dashes
from tracker.core.fight.spell_templates import SPELL_TEMPLATES
from tracker.features.importing.combatants.cell_values import is_empty, plain_number
from tracker.features.importing.combatants.columns import ONE_OF_A_LIST

_NUMBER = r"(?P<number>[-+]?[0-9]{1,9})"
_FORMS = (
    re.compile(rf"(?P<name>){_NUMBER}"),
    re.compile(rf"(?P<name>.+?)(?:[ :=]+[x×(]?|(?=[-+])){_NUMBER}\)?"),  # running 30, mirenna x2
    re.compile(rf"{_NUMBER} ?[x×]? (?P<name>.+)"),  # 2 mirenna
)
_LEVEL = re.compile(r" *(?:\(|\(?\b(?:level|lvl|stufe)\W*)([0-9]+)(?:\)|$|(?= ))", re.IGNORECASE)
_REALMS = {"ess": "essence", "chan": "channeling", "ment": "mentalism", "arc": "arcane"}


class Entry(NamedTuple):
    """Its `number` is a bonus or a count, and may be missing. Only a spell has a `level`."""

    text: str
    name: str
    number: str = ""
    level: str = ""


def entries_in(key: str, heading: str, cell: str) -> list[Entry]:
    """A bare number has its name in the heading, as under `RR poison`."""
    named = key in ONE_OF_A_LIST and ONE_OF_A_LIST[key].fullmatch(heading)
    name = (named[1] or named[2]) if named else ""
    parts = [part.strip() for part in re.split(r"[,;](?![^(]*\))", plain_number(key, plain_dashes(cell)))]
    return [_entry(key, part, _REALMS.get(bare(name), name)) for part in parts if not is_empty(part)]


def kind_of_spell(name: str) -> str:
    """Return the built-in kind that a name such as `Sleep V` is of, if any."""
    word = bare(re.sub(r" [IVX]+$", "", name))
    kinds = (kind for kind, one in SPELL_TEMPLATES.items() if word in map(bare, translations(one.label)))
    return next((kind for kind in kinds if not SPELL_TEMPLATES[kind].attacks), "")


def _entry(key: str, text: str, name: str) -> Entry:
    level = _LEVEL.search(text) if key == "spells" else None
    rest = text.replace(level[0], "") if level else text
    match = next(filter(None, (form.fullmatch(rest) for form in _FORMS)), None)
    name, number = (match["name"] or name, match["number"]) if match else (rest, "")
    return Entry(text, name, number, level[1] if level else "")
