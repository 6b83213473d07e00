"""Commands, and their written form: `verb NAME… key=value…`."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from tracker.base.errors import Invalid, excerpt, hint
from tracker.base.language import _
from tracker.base.strings import checked_input

T = TypeVar("T")

# Whether a verb's last place also takes the words after it, or the whole rest of the line as it stands.
Tail = Literal["", "words", "verbatim"]

LONGEST_COMMAND = 20_000

# Within quotes, two quotes stand for one.
_WORD = re.compile(r'(?:(?P<key>[A-Za-z_-]+)=)?(?P<value>(?:"(?:[^"]|"")*+"|[^\s"])*+)')
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


class Option(Generic[T]):
    """Something that a command can be told. `offers` is its fixed choices, or what kind of name it takes."""

    def __init__(self, name: str, read: Callable[[str], T], label: str, offers: tuple[str, ...] | str = ()):
        self.name = name
        self.read = read
        self.label = label
        self.offers = offers


class Verb(NamedTuple):
    """`places` are given without their key, and the first `needs` of them must be."""

    name: str
    help: str
    places: tuple[Option[Any], ...] = ()
    needs: int = 0
    keys: tuple[Option[Any], ...] = ()
    tail: Tail = ""

    @property
    def usage(self) -> str:
        places = [each.name.upper() for each in self.places]
        return " ".join([self.name, *places[: self.needs], *(f"[{each}]" for each in places[self.needs :])])

    def key(self, name: str) -> Option[Any]:
        for key in (*self.keys, *self.places):
            if key.name == name:
                return key
        sentence = _("“{key}” is no key of {verb}.", key=excerpt(name), verb=self.name)
        raise Invalid(f"{sentence} {hint(name, (each.name for each in self.keys))}")

    def __call__(self, **texts: object) -> "Command":
        return Command(self, {name: str(text) for name, text in texts.items()})


class Command:
    """A verb with its values, all checked as far as that can be done without a fight."""

    def __init__(self, verb: Verb, texts: Mapping[str, str]) -> None:
        self.verb = verb
        self.texts = {name: checked_input(text) for name, text in texts.items()}
        self._values = {name: _read(verb.key(name), text) for name, text in self.texts.items()}
        for place in verb.places[: verb.needs]:
            if not self.texts.get(place.name, "").strip():
                raise Invalid(
                    _("{place} is missing. Write: {usage}", place=place.name.upper(), usage=verb.usage)
                )

    def __contains__(self, key: Option[Any]) -> bool:
        return key.name in self._values

    def __getitem__(self, key: Option[T]) -> T:
        value: T = self._values[key.name]
        return value

    def get(self, key: Option[T]) -> T | None:
        return self._values.get(key.name)

    def value(self, key: Option[T], default: T) -> T:
        return self[key] if key in self else default

    def but(self, **texts: str | None) -> "Command":
        """This command with other values; None takes a key away."""
        merged = self.texts | texts
        return Command(self.verb, {name: text for name, text in merged.items() if text is not None})

    def __str__(self) -> str:
        words, rest = [self.verb.name], dict(self.texts)
        for place in self.verb.places:
            if place.name not in rest:
                break
            words.append(quoted(rest.pop(place.name)))
        return " ".join(words + [f"{name}={quoted(text)}" for name, text in rest.items()])


def _read(key: Option[T], text: str) -> T:
    try:
        return key.read(text)
    except Invalid as mistake:
        raise Invalid(f"{key.name}: {mistake}") from None


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if re.search(r'[\s"=]', text) or not text else text


class Word(NamedTuple):
    """`key` is empty for a word that has only a value."""

    key: str
    value: str
    start: int


def words_of(line: str) -> list[Word]:
    words, at = [], 0
    while at < len(line):
        if line[at].isspace():
            at += 1
            continue
        found = _WORD.match(line, at)
        if found is None or line.startswith('"', found.end()):
            raise Invalid(_("A double quote is opened and never closed."))
        value = _QUOTED.sub(lambda inner: inner[1].replace('""', '"'), found["value"])
        words.append(Word((found["key"] or "").lower().replace("-", "_"), value, at))
        at = found.end()
    return words


def _placed(verb: Verb, values: list[str]) -> dict[str, str]:
    """A place's key was never typed, so a mistake there is answered with the usage."""
    texts = {place.name: checked_input(value) for place, value in zip(verb.places, values, strict=False)}
    for name, text in texts.items():
        try:
            verb.key(name).read(text)
        except Invalid as mistake:
            raise Invalid(_("{mistake} Write: {usage}", mistake=mistake, usage=verb.usage)) from None
    return texts


def parse(line: str, verbs: Mapping[str, Verb]) -> Command:
    if len(line) > LONGEST_COMMAND:
        raise Invalid(_("A command has at most {limit} letters.", limit=LONGEST_COMMAND))
    name, _gap, rest = " ".join(line.strip().split("\t")).partition(" ")
    verb = verbs.get(name.lower())
    if verb is None:
        raise Invalid(_("“{verb}” is no command.", verb=excerpt(name)) + " " + hint(name, verbs))
    if verb.tail == "verbatim":
        pieces = rest.strip().split(None, len(verb.places) - 1)
        if pieces and (inner := _QUOTED.fullmatch(pieces[-1])):
            pieces[-1] = inner[1].replace('""', '"')
        return Command(verb, _placed(verb, pieces))
    words = words_of(rest)
    values = [word.value for word in words if not word.key]
    last = len(verb.places) - 1
    if verb.tail and len(values) > last:
        values[last:] = [" ".join(values[last:])]
    if len(values) > len(verb.places):
        raise Invalid(
            _(
                "“{word}” is one word too many. Write: {usage}, and put a name with spaces in quotes.",
                word=excerpt(values[len(verb.places)]),
                usage=verb.usage,
            )
        )
    texts = _placed(verb, values)
    for word in words:
        if word.key in texts:
            raise Invalid(_("The key “{key}” is given twice.", key=word.key))
        if word.key:
            texts[word.key] = word.value
    return Command(verb, texts)
