"""Bring the German catalogue up to date: `python -m tests.support.catalogue`.

It adds new messages to the .po, drops those that are gone, compiles the .mo, and lists what is left to
translate. A reworded message gets its old translation, marked fuzzy.
"""

import ast
import sys
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import tracker
from tracker.core.base.language import CATALOGUES

PO = CATALOGUES / "de" / "LC_MESSAGES" / "overroll.po"
MO = PO.with_suffix(".mo")
_TEXTS = {"_": 1, "N_": 1, "ngettext": 2}


def messages():
    """Through `ast`, since Babel's extractor misses calls within f-strings before Python 3.12."""
    for path in sorted(Path(tracker.__file__).parent.rglob("*.py")):
        calls = [each for each in ast.walk(ast.parse(path.read_bytes())) if isinstance(each, ast.Call)]
        for call in calls:
            texts = call.args[: _TEXTS.get(getattr(call.func, "id", ""), 0)]
            if texts and all(isinstance(each, ast.Constant) for each in texts):
                yield tuple(each.value for each in texts) if texts[1:] else texts[0].value


@cache
def in_source():
    return tuple(messages())


def extracted():
    template = Catalog()
    for message in in_source():
        template.add(message)
    return template


def read():
    with PO.open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text):
    return tuple(text) if isinstance(text, list | tuple) else (text,)


def untranslated(catalogue):
    return [each.id for each in catalogue if each.id and (each.fuzzy or not all(forms(each.string)))]


def compiled(catalogue):
    written = BytesIO()
    write_mo(written, catalogue)
    return written.getvalue()


def write(catalogue):
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel takes “50% of” for a printf format
    with PO.open("wb") as file:
        write_po(file, catalogue, width=0, no_location=True, sort_output=True, ignore_obsolete=True)
    MO.write_bytes(compiled(read()))


def main():
    catalogue = read()
    catalogue.update(extracted(), update_creation_date=False)
    write(catalogue)
    left = untranslated(catalogue)
    for message in left:
        print("To translate:", forms(message)[0])
    return bool(left)


if __name__ == "__main__":
    sys.exit(main())
