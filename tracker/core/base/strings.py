"""Keeps users' text from controlling the terminal, and compares it as a person would."""

import re
import unicodedata
from functools import lru_cache

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _

# Control characters, bidi overrides, and the surrogates that stand for undecodable bytes.
_HARMFUL = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Characters that take no room or look like a space, although they are none.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200d\u2060-\u2064\u2800\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\U000e0000-\U000e0fff]"
)
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−﹣－", "-"))

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def printable(text: str) -> str:
    """Return the text with every character that could control a terminal replaced."""
    return _HARMFUL.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def printable_lines(text: str) -> str:
    """Like `printable`, but keep the line breaks."""
    return "\n".join(map(printable, text.split("\n")))


def checked_input(text: str) -> str:
    """Return typed text in normal form, or refuse it if it could control a terminal."""
    if found := _HARMFUL.search(text):
        code = f"U+{ord(found[0]):04X}"
        raise Invalid(_("The text contains the control character {code}. Remove it.", code=code))
    return unicodedata.normalize("NFC", text)


def check_visible(name: str) -> None:
    """Refuse a name that has characters, but none that can be seen."""
    categories = map(unicodedata.category, _INVISIBLE.sub("", name))
    if name.strip() and all(category[0] in "ZM" or category in ("Cc", "Cf") for category in categories):
        raise Invalid(_("This name is invisible. Give one that can be read."))


def plain_dashes(text: str) -> str:
    """Replace every kind of dash with the minus that a word processor or spreadsheet took away."""
    return text.translate(_DASHES)


@lru_cache(maxsize=4096)  # a command compares with everyone's name
def folded(name: str) -> str:
    """Return a name without letter case, spaces and invisible signs, so that `orc2` matches `Orc 2`."""
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFC", name))
    return "".join(visible.casefold().replace("’", "'").split())


def bare(text: str) -> str:
    """Return only the letters and digits, so that `hitPoints` is `Hit Points` and `Rüstung` is `RUESTUNG`."""
    spelled_out = unicodedata.normalize("NFC", text).casefold().translate(_UMLAUTS)
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", spelled_out))  # this drops other accents


def normal_key(key: str) -> str:
    """Return a typed key as the program spells it: `Morale Bonus` and `morale-bonus` are `morale_bonus`."""
    return "_".join(plain_dashes(key).lower().replace("-", " ").split())


def alphabetical(name: str) -> str:
    """Return a sort key under which Änne stands among the As."""
    return unicodedata.normalize("NFD", name.casefold())


def slug(name: str) -> str:
    """Turn a name into an id or a file name: lower-case words with hyphens between."""
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).lower()))


def file_stem(name: str, otherwise: str) -> str:
    """Return a file's name for this name, or `otherwise` if it has neither letters nor digits."""
    return slug(name)[:60] or otherwise
