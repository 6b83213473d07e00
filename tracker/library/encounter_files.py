"""Reading an encounter's file."""

from pathlib import Path

from tracker.base.bundled import is_example
from tracker.base.errors import Invalid
from tracker.base.files import read_text
from tracker.base.language import _
from tracker.fight.conversion import Raw, parse_keys
from tracker.library.example_names import translated_example


def read_encounter_data(path: Path) -> Raw:
    """Return the unchecked values of an encounter's file. An example is translated."""
    raw = parse_keys(read_text(path), path)
    if "fight" in raw and "format" in raw:
        raise Invalid(
            _("{path} is a save, not an encounter. Continue it with: overroll play {path}", path=path)
        )
    return translated_example(raw) if is_example(path) else raw
