"""Reading an encounter's file."""

from pathlib import Path

from tracker.core.base.bundled import is_example
from tracker.core.base.errors import Invalid
from tracker.core.base.files import read_text
from tracker.core.base.language import _
from tracker.core.fight.conversion import Raw, parse_keys
from tracker.core.library.combatants.bestiary import Bestiary
from tracker.core.library.example_names import translated_example


def read_encounter_data(path: Path) -> Raw:
    """Return the unchecked values of an encounter's file. An example is translated."""
    raw = parse_keys(read_text(path), path)
    if "fight" in raw and "format" in raw:
        raise Invalid(
            _("{path} is a save, not an encounter. Continue it with: overroll play {path}", path=path)
        )
    return translated_example(raw) if is_example(path) else raw


def with_the_party(raw: Raw, path: Path, bestiary: Bestiary) -> Raw:
    """Put members of the party in the place of an example's characters of the same names.

    A booking would take those for the members, so they must begin with the members' values and wounds.
    """

    def as_member(combatant: Raw) -> Raw:
        members = bestiary.ever_called(combatant["name"]) if combatant.get("player") else []
        return {"like": members[0].name, "side": combatant["side"]} if members else combatant

    return raw | {"combatant": list(map(as_member, raw["combatant"]))} if is_example(path) else raw
