"""The one converter between TOML's plain data and our classes. It reports every mistake at once."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import attrs
import cattrs
import tomli
from cattrs.cols import mapping_structure_factory
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from tracker.base import values
from tracker.base.errors import Invalid, Refusal, excerpt, hint
from tracker.base.language import _
from tracker.base.letters import harmless, plain_dashes
from tracker.base.limits import Between

T = TypeVar("T")
Raw = dict[str, Any]
Hook = Callable[[Any, Any], Any]

_MOST_MISTAKES = 40

converter = cattrs.Converter()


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
        raise refusal([str(mistake)], source) from None


def shaped(raw: object, shape: type[T], source: object = "") -> T:
    """The data as that class, or a refusal with a line for each mistake."""
    try:
        return converter.structure(raw, shape)
    except (Refusal, cattrs.BaseValidationError) as error:
        raise refusal(list(_mistakes(error, raw, ())), source) from None


def plain(value: object) -> Raw:
    """An instance as data, without the values that are their defaults."""
    raw: Raw = converter.unstructure(value)
    return raw


def refusal(mistakes: list[str], source: object = "") -> Invalid:
    lines = [f"{source}: {each}" if source else each for each in mistakes[:_MOST_MISTAKES]]
    if len(mistakes) > _MOST_MISTAKES:
        lines.append(_("… and {count} more.", count=len(mistakes) - _MOST_MISTAKES))
    return Invalid("\n".join(lines))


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


def _mistakes(error: BaseException, raw: Any, path: tuple[str, ...]) -> Iterator[str]:
    for note in getattr(error, "__notes__", ()):
        if isinstance(note, cattrs.AttributeValidationNote):
            raw, path = raw.get(note.name) if isinstance(raw, dict) else None, (*path, note.name)
        elif isinstance(note, cattrs.IterableValidationNote):
            raw, path = _entry(raw, note.index, path)
    if isinstance(error, BaseExceptionGroup):
        for each in error.exceptions:
            yield from _mistakes(each, raw, path)
    else:
        reason = _("This is missing.") if isinstance(error, KeyError) else str(error)
        yield f"{'.'.join(path)}: {reason}" if path else reason


def _entry(raw: Any, index: Any, path: tuple[str, ...]) -> tuple[Any, tuple[str, ...]]:
    """An entry of a list goes by its name where it has one."""
    if not isinstance(index, int):
        return raw.get(index) if isinstance(raw, dict) else None, (*path, excerpt(index))
    entry = raw[index] if isinstance(raw, list | tuple) else None
    name = entry.get("name") if isinstance(entry, dict) else None
    return entry, (*path, excerpt(name or index + 1))


def _text(value: object, _type: object) -> str:
    if not isinstance(value, str):
        raise Invalid(_("{value} is not a text. Put it in quotes.", value=excerpt(value)))
    return harmless(value)


def _table(value: object) -> Raw:
    if not isinstance(value, dict):
        raise Invalid(_("“{value}” is not a table of keys and values.", value=excerpt(value)))
    return value


def _literal(shape: Any) -> Hook:
    choices = get_args(shape)
    return lambda value, _type: value if value in choices else values.one_of(value, choices)


def _bounded(shape: Any) -> Hook:
    inner, bounds = get_args(shape)
    read = converter.get_structure_hook(inner)

    def hook(raw: object, _type: object) -> object:
        value = read(raw, inner)
        if isinstance(bounds, Between):
            values.within(value, *bounds)
        elif not bounds.least <= len(value) <= bounds.most:
            raise Invalid(
                _(
                    "Its length is {length}, and must be {least} to {most}.",
                    length=len(value),
                    **bounds._asdict(),
                )
            )
        return value

    return hook


# cattrs would take any iterable for a list, a string included.
_plain_tuple = converter.get_structure_hook(tuple[Any, ...])


def _tuple(value: object, shape: Any) -> object:
    if not isinstance(value, list | tuple):
        raise Invalid(_("“{value}” is not a list. Put it in square brackets.", value=excerpt(value)))
    return _plain_tuple(value, shape)


def _mapping(shape: Any) -> Hook:
    read: Hook = mapping_structure_factory(shape, converter)  # the converter's own would displace this hook
    return lambda value, _type: read(_table(value), shape)


def _reading(shape: Any) -> Hook:
    """cattrs compiles a function for each class. Doing so on first use keeps the start quick."""
    compiled = cache(lambda: make_dict_structure_fn(shape, converter))
    known = [each.name for each in attrs.fields(shape)]
    known_set = frozenset(known)

    def hook(raw: object, _type: object) -> object:
        if known_set.issuperset(table := _table(raw)):
            return compiled()(table, shape)
        table = lower_keys(table)
        errors: list[Exception] = [Invalid(unknown_key(key, known)) for key in table if key not in known]
        try:
            value = compiled()(table, shape)
        except cattrs.ClassValidationError as error:
            errors += error.exceptions
        if errors:
            raise cattrs.ClassValidationError(shape.__name__, errors, shape)
        return value

    return hook


def _writing(shape: Any) -> Callable[[Any], Any]:
    compiled = cache(lambda: make_dict_unstructure_fn(shape, converter, _cattrs_omit_if_default=True))
    return lambda value: compiled()(value)


def _made_of(origin: object) -> Callable[[object], bool]:
    return lambda shape: get_origin(shape) is origin


converter.register_structure_hook(str, _text)
converter.register_structure_hook(int, lambda value, _type: values.whole(value))
converter.register_structure_hook(bool, lambda value, _type: values.truth(value))
converter.register_structure_hook(float, lambda value, _type: values.decimal(value))
converter.register_structure_hook_func(_made_of(tuple), _tuple)
converter.register_structure_hook_factory(attrs.has, _reading)
converter.register_structure_hook_factory(_made_of(dict), _mapping)
converter.register_structure_hook_factory(_made_of(Literal), _literal)
converter.register_structure_hook_factory(_made_of(Annotated), _bounded)
converter.register_unstructure_hook_factory(attrs.has, _writing)
