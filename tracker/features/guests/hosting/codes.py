"""The user name and the code of each seat, and the file that keeps them."""

import re
import secrets
import unicodedata
from collections.abc import Container, Iterator
from contextlib import contextmanager
from itertools import accumulate, chain, count
from pathlib import Path

import tomli_w
from attrs import asdict, evolve, field, frozen

from tracker.core.base.errors import FileFault, Invalid, Refusal, excerpt, hint
from tracker.core.base.files import Stamp, file_error, is_file, locked, read_text, stamp, write_atomically
from tracker.core.base.language import _
from tracker.core.fight.conversion import parse_keys, structure

DISPLAY_USER = "display"
# A phone has small letters on its first keyboard. i, l and o are too like each other and the digits.
LETTERS = "abcdefghjkmnpqrstuvwxyz"
CODE_LENGTH = 10

_LONGEST_USER = 16
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "æ": "ae", "ø": "oe", "þ": "th", "ð": "d"})


@frozen
class Login:
    """What opens one seat. The display has no `character`. `campaign` is a `Campaign.key`."""

    user: str
    code: str = field(repr=False)
    character: str = ""
    campaign: str = ""

    def accepts(self, typed: str) -> bool:
        """Whether this is the code, in any letter case and with any spaces or hyphens."""
        return secrets.compare_digest(_plain(typed).encode(), _plain(self.code).encode())


@frozen
class _Contents:
    seat: tuple[Login, ...] = ()


def _plain(code: str) -> str:
    return re.sub(r"[\s-]", "", code.casefold())


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _letter in range(CODE_LENGTH))


def in_groups(code: str) -> str:
    """Return a code with a space in its middle, to be read out."""
    return f"{code[: CODE_LENGTH // 2]} {code[CODE_LENGTH // 2 :]}"


def user_name(character: str, taken: Container[str]) -> str:
    """Return as few of a name's words as tell it from the others, in plain small letters."""
    spelled = unicodedata.normalize("NFC", character).casefold().translate(_SPELLED_OUT)
    in_ascii = unicodedata.normalize("NFKD", spelled).encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9]+", in_ascii.replace("'", "")) or ["player"]
    names = [name[:_LONGEST_USER] for name in accumulate(words)]
    numbered = (f"{names[0]}{number}" for number in count(2))
    return next(name for name in chain(names, numbered) if name not in taken and name != DISPLAY_USER)


class Codes:
    """The file of all logins that a library has given out. Several processes may use it at once."""

    def __init__(self, home: Path) -> None:
        self.path = private_folder(home) / "codes.toml"
        self._logins: tuple[Login, ...] = ()
        self._stamp: Stamp = ()

    def logins(self) -> tuple[Login, ...]:
        if (now := stamp(self.path)) != self._stamp:
            self._logins, self._stamp = self._read(), now
        return self._logins

    def add(self, characters: list[tuple[str, str]]) -> None:
        """Give a login to each pair of a character and a campaign, and to the display, if it has none."""
        with self._changing() as logins:
            for pair in [("", ""), *characters]:
                if pair not in [(login.character, login.campaign) for login in logins]:
                    taken = {login.user for login in logins}
                    user = user_name(pair[0], taken) if pair[0] else DISPLAY_USER
                    logins.append(Login(user, new_code(), *pair))

    def renew(self, user: str) -> Login:
        """Give a seat a new code. A host that is running then ends the seat's connections."""
        with self._changing() as logins:
            users = [login.user for login in logins]
            if user.casefold() not in users:
                missing = _("No seat has the user name “{name}”.", name=excerpt(user))
                raise Invalid(f"{missing} {hint(user, users)}")
            place = users.index(user.casefold())
            logins[place] = evolve(logins[place], code=new_code())
        return logins[place]

    @contextmanager
    def _changing(self) -> Iterator[list[Login]]:
        with locked(private_folder(self.path.parent.parent)):
            logins = list(self._read())
            yield logins
            write_privately(self.path, tomli_w.dumps({"seat": list(map(asdict, logins))}).encode())

    def _read(self) -> tuple[Login, ...]:
        if not is_file(self.path):
            return ()
        text = read_text(self.path)
        damaged = FileFault(
            _("{path} is damaged. Delete it, and every seat gets a new code.", path=self.path)
        )
        try:
            logins = structure(parse_keys(text, self.path), _Contents, self.path).seat
        except Refusal:  # its reason might quote a code
            raise damaged from None
        too_short = any(len(_plain(login.code)) < CODE_LENGTH for login in logins)
        if too_short or len({login.user for login in logins}) < len(logins):
            raise damaged
        return logins


def private_folder(home: Path) -> Path:
    """Return the folder of the codes and the host key. Only the GM can read it, even in a shared library.

    If a copy or a backup has opened it to others, it is closed again.
    """
    folder = home / "hosting"
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
    except OSError as error:
        raise file_error(folder, error) from None
    return folder


def write_privately(path: Path, data: bytes) -> None:
    write_atomically(path, data, replace=True, mode=0o600)
