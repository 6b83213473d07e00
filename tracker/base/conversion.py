"""The one converter between TOML's plain data and our classes. It reports every mistake at once.

Its readers are closures, because compiling a function for each class would take a fifth of the start.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import attrs
import tomli

from tracker.base import values
from tracker.base.errors import Invalid, Refusal, excerpt, hint
from tracker.base.language import _
from tracker.base.limits import Between, Length
from tracker.base.strings import plain_dashes, printable

T = TypeVar("T")
Raw = dict[str, Any]
Reader = Callable[[Any], Any]

_MOST_MISTAKES = 40

# For each mistake, the keys that lead to it and its reason.
_Found = list[tuple[tuple[str, ...], str]]


class _Mistakes(Exception):
    def __init__(self, found: _Found) -> None:
        self.found = found


_FAILURES = (Refusal, _Mistakes)


def parse_toml(text: str, source: object) -> Raw:
    try:
        return tomli.loads(text)
    except (ValueError, RecursionError) as error:
        message = _("{source} is not valid TOML: {reason}", source=source, reason=error)
        if isinstance(error, tomli.TOMLDecodeError):
            message += _advice(text, error)
        raise Invalid(message) from None


def _advice(text: str, error: tomli.TOMLDecodeError) -> str:
    """The line itself, and the cure for what people most often get wrong in it."""
    line = text.split("\n")[error.lineno - 1].strip(" \t")
    if any(quote in line for quote in "“”„‘’") and '"' not in line:
        cure = _('Use straight quotes, as in "Bera".')
    elif not text[error.pos : error.pos + 1].isprintable() and not text[error.pos].isascii():
        cure = _("The line holds an invisible character, such as a no-break space. Type it anew.")
    elif line.startswith("```"):
        cure = _("Delete the lines of backticks. They only frame the text where it was copied from.")
    elif "\\" in line:
        cure = _("Write / in a path, and not a backslash.")
    elif error.msg == "Invalid value":
        cure = _('A text stands in quotes, as in "Bera"; yes and no are true and false.')
    else:
        cure = ""
    return "".join(f"\n  {each}" for each in (excerpt(line), cure) if each)


def parse_keys(text: str, source: object) -> Raw:
    """A file that a person has typed, with its top keys in lower case."""
    raw = parse_toml(text, source)
    try:
        return lower_keys(raw)
    except Invalid as mistake:
        raise refusal(mistake.mistakes, source) from None


def structure(raw: object, shape: type[T], source: object = "") -> T:
    """The data as that class, or a refusal with a line for each mistake."""
    try:
        value: T = reader_of(shape)(raw)  # type: ignore[arg-type]
    except _FAILURES as error:
        lines = [f"{'.'.join(path)}: {reason}" if path else reason for path, reason in _within(error)]
        raise refusal(lines, source) from None
    return value


def unstructure(value: object) -> Raw:
    """An instance as data, without the values that are their defaults."""
    raw: Raw = _written(value)
    return raw


def refusal(mistakes: Sequence[str], source: object = "") -> Invalid:
    lines = [f"{source}: {each}" if source else each for each in mistakes[:_MOST_MISTAKES]]
    if len(mistakes) > _MOST_MISTAKES:
        lines.append(_("… and {count} more.", count=len(mistakes) - _MOST_MISTAKES))
    return Invalid(*lines)


def unknown_key(key: str, known: list[str]) -> str:
    return _("“{key}” is no key here.", key=excerpt(key)) + " " + hint(key, known)


def normal_key(key: str) -> str:
    """Keys as people type them: `Morale Bonus` and `morale-bonus` are `morale_bonus`."""
    return "_".join(plain_dashes(key).lower().replace("-", " ").split())


def lower_keys(raw: Mapping[str, Any]) -> Raw:
    lowered: Raw = {}
    for key, value in raw.items():
        if (name := normal_key(key)) in lowered:
            raise Invalid(_("The key “{key}” is given twice.", key=excerpt(name)))
        lowered[name] = value
    return lowered


def teach(shape: Any, read: Reader, write: Callable[[Any], object] | None = None) -> None:
    """Give a class, or a union of classes, a form of its own."""
    _READERS[shape] = read
    reader_of.cache_clear()
    if write:
        _WRITERS.update(dict.fromkeys(get_args(shape) or [shape], write))


def changed_fields(value: Any) -> Raw:
    """As `plain`, but without the form that its own class was taught."""
    return {
        name: _written(held)
        for name, default in _defaults(type(value))  # type: ignore[arg-type]
        if (held := getattr(value, name)) != default
    }


@cache
def reader_of(shape: Any) -> Reader:
    """For use within a reader that is taught; `shaped` puts its failures into words."""
    origin, inner = get_origin(shape), get_args(shape)
    if shape in _READERS:
        return _READERS[shape]
    if origin is Literal:
        return lambda value: value if value in inner else values.one_of(value, inner)
    if origin is Annotated:
        return _bounded_reader(reader_of(inner[0]), inner[1])
    if origin is tuple and inner[-1] is Ellipsis:
        return _list_reader(reader_of(inner[0]))
    if origin is tuple:
        return partial(_row, [reader_of(each) for each in inner])
    if origin is dict:
        return partial(_mapping, *map(reader_of, inner))
    if inner[1:] == (type(None),):
        read = reader_of(inner[0])
        return lambda value: None if value is None else read(value)
    return _class_reader(shape)


def _within(error: Exception, *path: str) -> _Found:
    if isinstance(error, _Mistakes):
        return [((*path, *further), reason) for further, reason in error.found]
    return [(path, str(error))]


def _text(value: object) -> str:
    if type(value) is str and value.isprintable():  # nothing harmful is, and a save has many texts
        return value
    if not isinstance(value, str):
        raise Invalid(_("{value} is not a text. Put it in quotes.", value=excerpt(value)))
    return printable(value)


def _table(value: object) -> Raw:
    if not isinstance(value, dict):
        raise Invalid(_("“{value}” is not a table of keys and values.", value=excerpt(value)))
    return value


def _no_list(value: object) -> Invalid:
    return Invalid(_("“{value}” is not a list. Put it in square brackets.", value=excerpt(value)))


def _bounded_reader(read: Reader, bounds: Between | Length) -> Reader:
    least, most = bounds

    def read_number(raw: object) -> object:
        if not least <= (value := read(raw)) <= most:
            values.within(value, least, most)
        return value

    def read_sized(raw: object) -> object:
        if not least <= (length := len(value := read(raw))) <= most:
            raise Invalid(
                _("Its length is {length}, and must be {least} to {most}.", length=length, **bounds._asdict())
            )
        return value

    return read_number if isinstance(bounds, Between) else read_sized


def _list_reader(read: Reader) -> Reader:
    def read_list(raw: object) -> tuple[Any, ...]:
        if not isinstance(raw, (list, tuple)):
            raise _no_list(raw)
        try:
            return tuple([read(each) for each in raw])
        except _FAILURES:
            return _entries([read] * len(raw), raw)

    return read_list


def _row(readers: list[Reader], raw: object) -> tuple[Any, ...]:
    """A list of a fixed length."""
    if not isinstance(raw, (list, tuple)):
        raise _no_list(raw)
    entries = _entries(readers, raw)
    _bounded_reader(tuple, Length(len(readers), len(readers)))(raw)
    return entries


def _entries(readers: Iterable[Reader], raw: Iterable[Any]) -> tuple[Any, ...]:
    """An entry goes by its name where it has one."""
    entries: list[Any] = []
    found: _Found = []
    for read, each in zip(readers, raw, strict=False):
        try:
            entries.append(read(each))
        except _FAILURES as error:
            entries.append(None)
            found += _within(error, excerpt((isinstance(each, dict) and each.get("name")) or len(entries)))
    if found:
        raise _Mistakes(found)
    return tuple(entries)


def _mapping(read_key: Reader, read_value: Reader, raw: object) -> dict[Any, Any]:
    table = {}
    found: _Found = []
    for key, each in _table(raw).items():
        try:
            table[read_key(key)] = read_value(each)
        except _FAILURES as error:
            found += _within(error, excerpt(key))
    if found:
        raise _Mistakes(found)
    return table


def _class_reader(shape: Any) -> Reader:
    fields = attrs.fields(shape)
    readers = {each.name: reader_of(each.type) for each in fields}
    places = {each.name: (place, readers[each.name]) for place, each in enumerate(fields)}
    required = frozenset(each.name for each in fields if each.default is attrs.NOTHING)
    # Given NOTHING, a class calls the field's factory.
    blank = [attrs.NOTHING if hasattr(each.default, "factory") else each.default for each in fields]

    def read(raw: Any) -> object:
        """Most data is sound, so mistakes are looked for only once there is one."""
        if type(raw) is dict and raw.keys() >= required:
            arguments = blank.copy()  # by place, since keywords that are not interned are slow to match
            try:
                for key, value in raw.items():
                    place, read_field = places[key]
                    arguments[place] = read_field(value)
            except (*_FAILURES, KeyError):
                pass
            else:
                return shape(*arguments)
        return _read_with_care(shape, readers, _table(raw))

    return read


def _read_with_care(shape: Any, readers: dict[str, Reader], table: Raw) -> object:
    if not table.keys() <= readers.keys():
        table = lower_keys(table)
    found: _Found = [((), unknown_key(key, list(readers))) for key in table if key not in readers]
    fields = {}
    for name, default in _defaults(shape):
        if name in table:
            try:
                fields[name] = readers[name](table[name])
            except _FAILURES as error:
                found += _within(error, name)
        elif default is attrs.NOTHING:
            found.append(((name,), _("This is missing.")))
    if found:
        raise _Mistakes(found)
    return shape(**fields)


@cache
def _defaults(shape: Any) -> list[tuple[str, object]]:
    return [
        (each.name, each.default.factory() if hasattr(each.default, "factory") else each.default)
        for each in attrs.fields(shape)
    ]


def _written(value: Any) -> Any:
    if write := _WRITERS.get(type(value)):
        return write(value)
    return changed_fields(value) if attrs.has(type(value)) else value


_READERS: dict[Any, Reader] = {str: _text, int: values.whole, bool: values.truth, float: values.decimal}
_WRITERS: dict[type, Callable[[Any], object]] = {
    **dict.fromkeys((str, int, bool), lambda value: value),
    **dict.fromkeys((tuple, list), lambda entries: tuple(map(_written, entries))),
    dict: lambda table: {key: _written(each) for key, each in table.items()},
}
