"""What a command is made of: a verb, and values for its arguments and options."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from attrs import frozen

from tracker.core.base.errors import Invalid, Mistake, excerpt, hint
from tracker.core.base.language import _
from tracker.core.base.strings import checked_input
from tracker.core.commands.words import OPENING_QUOTES

T = TypeVar("T")

# Whether a verb's last argument also takes the words after it, or the rest of the line exactly as typed.
Tail = Literal["", "words", "verbatim"]


@frozen(eq=False)
class Option(Generic[T]):
    """An argument or a `key=value` option of a command.

    `read` turns the typed text into a value, or raises Invalid. `label` names the option on the screen.
    `offers` is what the screen suggests: fixed choices, or a kind of name such as "combatant".
    """

    name: str
    read: Callable[[str], T]
    label: str
    offers: tuple[str, ...] | str = ()


class Verb(NamedTuple):
    """A kind of command, such as `attack`. Call it with values to get a Command.

    `places` are its arguments, of which the first `needs` are required. `keys` are its options.
    """

    name: str
    help: str
    places: tuple[Option[Any], ...] = ()
    needs: int = 0
    keys: tuple[Option[Any], ...] = ()
    tail: Tail = ""

    @property
    def usage(self) -> str:
        """The verb with its arguments, as in `attack NAME [TARGET]`."""
        arguments = [argument.name.upper() for argument in self.places]
        optional = [f"[{argument}]" for argument in arguments[self.needs :]]
        return " ".join([self.name, *arguments[: self.needs], *optional])

    def key(self, name: str) -> Option[Any]:
        """Return the option or argument of this name."""
        for option in (*self.keys, *self.places):
            if option.name == name:
                return option
        message = _("{verb} has no option “{key}”.", key=excerpt(name), verb=self.name)
        raise Invalid(f"{message} {hint(name, (option.name for option in self.keys))}")

    def __call__(self, **texts: object) -> "Command":
        return Command(self, {name: str(text) for name, text in texts.items()})


class Command:
    """A verb with its values, all checked as far as that can be done without a fight.

    `texts` holds the values as they were typed. `str` gives a line that parses to the same command.
    """

    def __init__(self, verb: Verb, texts: Mapping[str, str]) -> None:
        self.verb = verb
        self.texts = {name: checked_input(text) for name, text in texts.items()}
        self._values = {name: _read(verb.key(name), text) for name, text in self.texts.items()}
        for argument in verb.places[: verb.needs]:
            if not self.texts.get(argument.name, "").strip():
                raise Invalid(
                    _("{place} is missing. Write: {usage}", place=argument.name.upper(), usage=verb.usage)
                )

    def __contains__(self, key: Option[Any]) -> bool:
        return key.name in self._values

    def __getitem__(self, key: Option[T]) -> T:
        value: T = self._values[key.name]
        return value

    def get(self, key: Option[T]) -> T | None:
        return self._values.get(key.name)

    def value(self, key: Option[T], default: T) -> T:
        """Return the option's value, or the default if it was not given."""
        value: T = self._values.get(key.name, default)
        return value

    def given(self, keys: Iterable[Option[Any]]) -> list[Option[Any]]:
        """Return those of the options that were given."""
        return [key for key in keys if key.name in self._values] if self._values else []

    def but(self, **texts: str | None) -> "Command":
        """Return a copy with these values changed. None removes an option."""
        merged = self.texts | texts
        return Command(self.verb, {name: text for name, text in merged.items() if text is not None})

    def __str__(self) -> str:
        words, rest = [self.verb.name], dict(self.texts)
        for argument in self.verb.places:
            if argument.name not in rest:
                break
            words.append(quoted(rest.pop(argument.name)))
        return " ".join(words + [f"{name}={quoted(text)}" for name, text in rest.items()])


def _read(option: Option[T], text: str) -> T:
    try:
        return option.read(text)
    except Invalid as error:
        raise Invalid(Mistake(str(error), (option.name,))) from None


def quoted(text: str) -> str:
    """Put the text in quotes if a command would not otherwise read it as one value."""
    if text and text[0] not in OPENING_QUOTES and not re.search(r'[\s"=]', text):
        return text
    return '"' + text.replace('"', '""') + '"'
