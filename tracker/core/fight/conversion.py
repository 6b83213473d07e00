"""Converting between TOML's plain data and our classes, with strict checks and every mistake reported."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import attrs
import cattrs
import tomli
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from tracker.core.base import values
from tracker.core.base.errors import Invalid, Mistake, Refusal, excerpt, hint
from tracker.core.base.language import _
from tracker.core.base.limits import Between
from tracker.core.base.strings import normal_key, printable
from tracker.core.rules.wounds import Wound, parse_typed_wound

T = TypeVar("T")
Raw = dict[str, Any]
_Hook = Callable[[Any, Any], Any]

_MOST_MISTAKES = 40


def parse_toml(text: str, source: object) -> Raw:
    """Parse TOML. A refusal names the source, quotes the line and says how to fix it."""
    try:
        return tomli.loads(text)
    except (ValueError, RecursionError) as error:
        message = _("{source} is not valid TOML: {reason}", source=source, reason=error)
        if isinstance(error, tomli.TOMLDecodeError):
            message += _advice(text, error)
        raise Invalid(message) from None


def _advice(text: str, error: tomli.TOMLDecodeError) -> str:
    """Return the faulty line, and advice on what people most often get wrong in such a line."""
    line = text.split("\n")[error.lineno - 1].strip(" \t")
    if any(quote in line for quote in "“”„‘’") and '"' not in line:
        advice = _('Use straight quotes, as in "Bera".')
    elif not text[error.pos : error.pos + 1].isprintable() and not text[error.pos].isascii():
        advice = _("The line contains an invisible character, such as a no-break space. Type it again.")
    elif line.startswith("```"):
        advice = _("Delete the lines of backticks. They only frame the text where it was copied from.")
    elif "\\" in line:
        advice = _("Write / in a path, and not a backslash.")
    elif error.msg == "Invalid value":
        advice = _('Put text in quotes, as in "Bera". For yes and no, write true and false.')
    else:
        advice = ""
    return "".join(f"\n  {part}" for part in (excerpt(line), advice) if part)


def parse_keys(text: str, source: object) -> Raw:
    """Parse a TOML file that a person has typed, and normalise its top-level keys."""
    raw = parse_toml(text, source)
    try:
        return lower_keys(raw)
    except Invalid as error:
        raise refusal(error.mistakes, source) from None


def refusal(mistakes: Sequence[str], source: object = "") -> Invalid:
    """Return one refusal for all these mistakes, each prefixed with the file that has it."""
    lines = [f"{source}: {mistake}" if source else mistake for mistake in mistakes[:_MOST_MISTAKES]]
    if len(mistakes) > _MOST_MISTAKES:
        lines.append(_("… and {count} more.", count=len(mistakes) - _MOST_MISTAKES))
    return Invalid(*lines)


def unknown_key(key: str, known: list[str]) -> str:
    return _("Unknown key “{key}”.", key=excerpt(key)) + " " + hint(key, known)


def lower_keys(raw: Mapping[str, Any]) -> Raw:
    """Normalise a table's keys, and refuse two that turn out to be the same."""
    lowered: Raw = {}
    for key, value in raw.items():
        if (name := normal_key(key)) in lowered:
            raise Invalid(_("The key “{key}” is given twice.", key=excerpt(name)))
        lowered[name] = value
    return lowered


class StrictConverter:
    """Converts with cattrs, guesses no value, omits defaults, and puts the errors into words.

    `fields_of` gives a class's keys, each with the name of the field that it holds. `configure` registers
    further hooks with a cattrs converter.
    """

    def __init__(
        self,
        fields_of: Callable[[type], Mapping[str, str]],
        configure: Callable[[cattrs.Converter], None] = lambda _converter: None,
    ) -> None:
        self._fields_of, self._configure = fields_of, configure
        # Detailed validation takes longer to generate, and only faulty data needs it.
        self._quick = self._converter(detailed=False)
        self._detailed = self._converter(detailed=True)

    def structure(self, raw: object, shape: type[T], source: object = "") -> T:
        """Return the data as an instance of the class, or refuse it with all its mistakes."""
        with suppress(Exception):  # the detailed converter meets the same error, and says where
            return self._quick.structure(raw, shape)
        try:
            return self._detailed.structure(raw, shape)
        except (cattrs.BaseValidationError, Refusal) as error:
            raise refusal(list(self._mistakes(error, raw, ())), source) from None

    def unstructure(self, value: object) -> Raw:
        """Return an instance as plain data, without the values that equal their defaults."""
        raw: Raw = self._quick.unstructure(value)
        return raw

    def _converter(self, *, detailed: bool) -> cattrs.Converter:
        converter = cattrs.Converter(
            detailed_validation=detailed, forbid_extra_keys=True, unstruct_collection_overrides={tuple: tuple}
        )
        converter.register_structure_hook(str, _text)
        converter.register_structure_hook(int, lambda value, _type: values.whole_number(value))
        converter.register_structure_hook(float, lambda value, _type: values.decimal(value))
        converter.register_structure_hook(bool, lambda value, _type: values.yes_or_no(value))
        converter.register_structure_hook(datetime, _time)
        converter.register_structure_hook(Wound, lambda value, _type: _wound(str(value)))
        converter.register_unstructure_hook(Wound, str)
        converter.register_structure_hook_factory(_has_origin(Literal), _choice_hook)
        converter.register_structure_hook_factory(_has_origin(Annotated), _bounded_hook)
        converter.register_structure_hook_factory(_has_origin(dict), _mapping_hook)
        converter.register_structure_hook_factory(lambda cls: get_args(cls)[1:] == (...,), _list_hook)
        converter.register_structure_hook_factory(attrs.has, self._class_hook)
        converter.register_unstructure_hook_factory(attrs.has, self._class_unstructure_hook)
        self._configure(converter)
        return converter

    def _class_hook(self, cls: type, converter: cattrs.BaseConverter) -> _Hook:
        keys = self._fields_of(cls).keys()
        # Generating a class's function takes a millisecond, so it waits until the class is met in the data.
        reader: Callable[[], _Hook] = cache(
            lambda: make_dict_structure_fn(cls, converter, **self._overrides(cls))
        )

        def hook(raw: object, _type: type) -> object:
            table = _table(raw)
            return reader()(table if table.keys() <= keys else lower_keys(table), cls)

        return hook

    def _class_unstructure_hook(self, cls: type, converter: cattrs.BaseConverter) -> Callable[[Any], Raw]:
        writer: Callable[[], Callable[[Any], Raw]] = cache(
            lambda: make_dict_unstructure_fn(cls, converter, **self._overrides(cls))
        )
        return lambda value: writer()(value)

    def _overrides(self, cls: type) -> dict[str, Any]:
        fields = self._fields_of(cls)
        return {field: override(rename=key, omit_if_default=True) for key, field in fields.items()}

    def _mistakes(self, error: Exception, raw: Any, path: tuple[str, ...]) -> Iterator[Mistake]:
        """Walk cattrs's exception groups beside the data, and yield each mistake with its path."""
        if isinstance(error, cattrs.ClassValidationError):
            table = lower_keys(raw)
            keys = {field: key for key, field in self._fields_of(error.cl).items()}
            in_fields, others = error.group_exceptions()
            for other in others:
                yield from self._mistakes(other, table, path)
            for cause, field in in_fields:
                key = keys[field.name]
                if key in table:
                    yield from self._mistakes(cause, table[key], (*path, key))
                else:
                    yield Mistake(_("This is missing."), (*path, key))
        elif isinstance(error, cattrs.IterableValidationError):
            in_entries, others = error.group_exceptions()
            for other in others:
                yield from self._mistakes(other, raw, path)
            for cause, entry in in_entries:
                yield from self._mistakes(cause, raw[entry.index], (*path, _entry_name(raw, entry.index)))
        elif isinstance(error, cattrs.ForbiddenExtraKeysError):
            known = list(self._fields_of(error.cl))
            yield from (Mistake(unknown_key(key, known), path) for key in raw if key in error.extra_fields)
        else:
            yield Mistake(str(error), path)


def _entry_name(entries: Any, index: int | str) -> str:
    """Return what a person calls an entry: its key, its name, or its place counted from 1."""
    if isinstance(index, str):
        return excerpt(index)
    name = entries[index].get("name") if isinstance(entries[index], dict) else None
    return excerpt(name or index + 1)


def _text(value: object, _type: type) -> str:
    if not isinstance(value, str):
        raise Invalid(_("{value} is not a text. Put it in quotes.", value=excerpt(value)))
    return printable(value)


def _time(value: object, _type: type) -> datetime:
    if not isinstance(value, datetime):
        raise Invalid(_("“{value}” is not a date and time.", value=excerpt(value)))
    return value if value.tzinfo else value.astimezone()


_wound = lru_cache(maxsize=4096)(parse_typed_wound)  # a save repeats the same few wounds


def _table(value: object) -> Raw:
    if not isinstance(value, dict):
        raise Invalid(_("“{value}” is not a table of keys and values.", value=excerpt(value)))
    return value


def _has_origin(origin: object) -> Callable[[Any], bool]:
    return lambda annotation: get_origin(annotation) is origin


def _choice_hook(literal: Any) -> _Hook:
    choices = get_args(literal)
    return lambda value, _type: value if value in choices else values.one_of(value, choices)


def _bounded_hook(annotated: Any, converter: cattrs.BaseConverter) -> _Hook:
    inner, bounds = get_args(annotated)
    read = converter.get_structure_hook(inner)

    def hook(raw: object, _type: object) -> object:
        value = read(raw, inner)
        if isinstance(bounds, Between):
            values.check_bounds(value, bounds.least, bounds.most)
        elif not bounds.least <= (length := len(value)) <= bounds.most:
            raise Invalid(
                _("Its length is {length}, and must be {least} to {most}.", length=length, **bounds._asdict())
            )
        return value

    return hook


def _mapping_hook(mapping: Any, converter: cattrs.BaseConverter) -> _Hook:
    read = mapping_structure_factory(mapping, converter)
    return lambda raw, _type: read(_table(raw), mapping)


def _list_hook(entries: Any, converter: cattrs.BaseConverter) -> _Hook:
    read = homogenous_tuple_structure_factory(entries, converter)

    def hook(raw: object, _type: object) -> object:
        if not isinstance(raw, list | tuple):  # cattrs would take a text for a list of letters
            raise Invalid(_("“{value}” is not a list. Put it in square brackets.", value=excerpt(raw)))
        return read(raw, entries)

    return hook


# In the files that users write, the keys are the names of the fields.
_USERS_FILES = StrictConverter(lambda cls: {name: name for name in attrs.fields_dict(cls)})
structure = _USERS_FILES.structure
unstructure = _USERS_FILES.unstructure
