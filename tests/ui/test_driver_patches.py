"""The two patches of Textual's input driver."""

from tracker.ui.driver_patches import EscapeKeepingParser, ForgivingDecoder


def test_an_escape_is_kept_when_another_key_follows_at_once():
    keys = EscapeKeepingParser().feed("\x1b\r\x1b\x1bq\x1b[A\x1bOB")
    assert [event.key for event in keys] == ["escape", "enter", "escape", "escape", "q", "up", "down"]


def test_a_byte_that_is_not_utf8_is_read_as_latin_1():
    decoder = ForgivingDecoder()
    assert [decoder.decode(data) for data in (b"J\xf6rg", b"J\xc3", b"\xb6rg")] == ["Jörg", "J", "örg"]


def test_an_escape_that_ends_one_read_is_kept_when_a_key_follows_in_the_next():
    parser = EscapeKeepingParser()
    keys = [event.key for data in ("a\x1b", "o\x1b", "[A") for event in parser.feed(data)]
    assert keys == ["a", "escape", "o", "up"]
