"""The two patches of Textual's input driver for Unix. Neither fault has a public cure."""

import codecs
import re
from collections.abc import Iterable

from textual.drivers import linux_driver
from textual.message import Message

_ESCAPE = "\x1b"
_LONE_ESCAPE = re.compile("\x1b(?=[^[O])")
_UNAMBIGUOUS_ESCAPE = "\x1b[27u"
_AS_LATIN_1 = "overroll-latin-1"


class EscapeKeepingParser(linux_driver.XTermParser):  # type: ignore[name-defined,misc]
    """Keeps an Esc that another key follows at once. Textual drops it, and a cancelled attack is applied."""

    _held = ""  # an Esc that ended the last read, while the parser waits for what follows it

    def feed(self, data: str) -> Iterable[Message]:
        held, self._held = self._held, _ESCAPE if data.endswith(_ESCAPE) else ""
        unambiguous = _LONE_ESCAPE.sub(_UNAMBIGUOUS_ESCAPE, held + data)
        messages: Iterable[Message] = super().feed(unambiguous.removeprefix(held))
        return messages

    def tick(self) -> Iterable[Message]:
        messages: list[Message] = list(super().tick())
        if messages:
            self._held = ""
        return messages


class ForgivingDecoder(codecs.BufferedIncrementalDecoder):
    """Reads a byte that is not UTF-8 as Latin-1. With Textual's decoder it would end the input thread."""

    def _buffer_decode(self, input: bytes, errors: str, final: bool) -> tuple[str, int]:  # type: ignore[override]
        return codecs.utf_8_decode(input, _AS_LATIN_1, final)


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


codecs.register_error(_AS_LATIN_1, _as_latin_1)


def patch_driver() -> None:
    linux_driver.XTermParser = EscapeKeepingParser  # type: ignore[attr-defined]
    linux_driver.getincrementaldecoder = lambda _encoding: ForgivingDecoder  # type: ignore[attr-defined]
