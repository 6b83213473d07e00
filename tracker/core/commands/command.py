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


@frozen(eq=False)
class Option(Generic[T]):
    """An argument or a `key=value` option of a command."""

    name: str
    read: Callable[[str], T]  # turns the typed text into a value, or raises Invalid
    label: str  # its name on the screen
    suggests: tuple[str, ...] | str = ()  # fixed choices, or a kind of name such as "combatant"
    # What the tracker rolls or asks for when the option is left out: dice, or a lookup in the printed book.
    answers: Literal["", "dice", "lookup"] = ""


Options = tuple[Option[Any], ...]


class Offer(NamedTuple):
    """Options that the resolver asks for together when their letter is pressed.

    `topic` names the rule that explains them. An offer without a letter is only in the list of all offers.
    """

    letter: str
    label: str
    options: Options
    topic: str = ""


@frozen(eq=False)
class Verb:
    """A kind of command, such as `attack`. Call it with values to get a Command.

    The engine, the resolver and the forms learn from these fields how to treat the verb.
    """

    name: str
    help: str
    arguments: Options = ()
    required: int = 0  # how many of the arguments must be given
    options: Options = ()
    # Whether the last argument also takes the words after it, or the rest of the line exactly as typed.
    tail: Literal["", "words", "verbatim"] = ""

    amendable: bool = False  # its record can be edited, which decides the command anew with the same dice
    after_the_end: bool = False  # it is allowed once the fight has ended
    player_options: Options = ()  # if there are any, a player may give the command with just these
    # Whether tactics look again at their plans afterwards. "usually" is during the declaration, and later
    # if someone has left the fight. "never" is for what they do not go by, and the GM's word on a plan.
    replans: Literal["never", "usually", "always"] = "usually"
    edits: str = ""  # the sheet's list, such as "weapons", of which it adds, changes or removes an entry

    title: str = ""  # the resolver's heading if `help` will not do, with `{name}` for an argument
    topic: str = ""  # the rule with which the resolver explains it, if that is not the verb's name
    offers: tuple[Offer, ...] = ()  # the options that have a letter in the resolver

    @property
    def usage(self) -> str:
        """The verb with its arguments, as in `attack NAME [TARGET]`."""
        names = [argument.name.upper() for argument in self.arguments]
        return " ".join(
            [self.name, *names[: self.required], *(f"[{name}]" for name in names[self.required :])]
        )

    def option(self, name: str) -> Option[Any]:
        """Return the option or argument of this name."""
        for option in (*self.options, *self.arguments):
            if option.name == name:
                return option
        message = _("{verb} has no option “{key}”.", key=excerpt(name), verb=self.name)
        raise Invalid(f"{message} {hint(name, (option.name for option in self.options))}")

    def __call__(self, **texts: object) -> "Command":
        return Command(self, {name: str(text) for name, text in texts.items()})


class Command:
    """A verb with its values, all checked as far as that can be done without a fight.

    `options` are the arguments and options that were given, and `texts` their values as they were typed.
    `str` gives a line that parses to the same command.
    """

    def __init__(self, verb: Verb, texts: Mapping[str, str]) -> None:
        self.verb = verb
        self.texts = {name: checked_input(text) for name, text in texts.items()}
        self.options = [verb.option(name) for name in texts]
        self._values = {option.name: _read(option, self.texts[option.name]) for option in self.options}
        for argument in verb.arguments[: verb.required]:
            if not self.texts.get(argument.name, "").strip():
                raise Invalid(
                    _("{place} is missing. Write: {usage}", place=argument.name.upper(), usage=verb.usage)
                )

    def __contains__(self, option: Option[Any]) -> bool:
        return option.name in self._values

    def __getitem__(self, option: Option[T]) -> T:
        value: T = self._values[option.name]
        return value

    def get(self, option: Option[T]) -> T | None:
        return self._values.get(option.name)

    def value(self, option: Option[T], default: T) -> T:
        """Return the option's value, or the default if it was not given."""
        value: T = self._values.get(option.name, default)
        return value

    def given(self, options: Iterable[Option[Any]]) -> list[Option[Any]]:
        """Return those of the options that were given."""
        return [option for option in options if option.name in self._values]

    def but(self, **texts: str | None) -> "Command":
        """Return a copy with these values changed. None removes an option."""
        merged = self.texts | texts
        return Command(self.verb, {name: text for name, text in merged.items() if text is not None})

    def __str__(self) -> str:
        words, rest = [self.verb.name], dict(self.texts)
        for argument in self.verb.arguments:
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
