"""The fields of a form: what each holds, and what the typed text stands for."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from tracker.core.base.errors import Invalid, Mistake, excerpt, hint
from tracker.core.base.language import _
from tracker.core.base.strings import folded
from tracker.core.commands import options
from tracker.core.commands.command import Option
from tracker.core.library.suggestions import Suggestions
from tracker.core.rules.wound_dice import dice_in
from tracker.core.rules.wounds import parse_typed_wound
from tracker.core.text.words import wound_in_words

_LONGEST_PHRASE = 6  # how many words of a wound may be unfinished


class Field:
    """A labelled value. `choices` has the words for each value on offer.

    With `fixed`, the beginning of a choice is enough. `default` is shown faintly while the field is empty,
    `note` while it has the focus, and `group` as a heading above the first field of a group. `reading`
    gives a note on how the typed text is understood.
    """

    def __init__(
        self,
        name: str,
        label: str,
        value: str = "",
        choices: Mapping[str, str] | None = None,
        *,
        fixed: bool = False,
        note: str = "",
        default: str = "",
        group: str = "",
        reading: Callable[[str], str] | None = None,
    ) -> None:
        self.name, self.label, self.initial = name, label, value
        self.choices, self.fixed = dict(choices or {}), fixed
        self.note, self.default, self.group, self.reading = note, default, group, reading
        self.text = self.choices.get(value, value)

    @property
    def value(self) -> str:
        """The choice that the text stands for, or else the text itself."""
        text = self.text.strip()
        for value, words in self.choices.items():
            if folded(text) in (folded(words), folded(value)):
                return value
        if self.fixed and text and not text[0].isdigit() and len(begun := self.begun(text)) == 1:
            return begun[0]
        return text

    def begun(self, text: str) -> list[str]:
        """Return the values whose words begin with the text, or with what follows its last comma."""
        wanted = folded(text.rpartition(",")[2])
        return [value for value, words in self.choices.items() if folded(words).startswith(wanted)]

    def cycled(self, step: int, *, selected: bool) -> tuple[str, str]:
        """Go through the choices. Return the part of a list that stays, and the choice after it.

        An empty field is one more choice, unless it shows a default that is among them already.
        """
        words, text = list(self.choices.values()), self.text
        if (default := self.choices.get(self.default, self.default)) in words:
            text = text or default
        else:
            words.insert(0, "")
        head, comma, last = ("", "", text) if text in words else text.rpartition(",")
        if last in words:
            return head + comma, words[(words.index(last) + step) % len(words)]
        begun = self.begun("" if selected else last)
        return head + comma, self.choices[begun[0]] if begun else next(iter(self.choices.values()))

    def explain(self, mistake: Mistake) -> str:
        """Put a mistake in this field into the form's words, which are not always those of a command."""
        translated = self.fixed and any(value != words for value, words in self.choices.items())
        if translated and self.value and self.value not in self.choices:
            unknown = _("“{value}” is unknown here.", value=excerpt(self.value))
            return f"{self.label}: {unknown} {hint(self.value, self.choices.values())}"
        return f"{self.label}: {mistake.reason}"


def switch(name: str, label: str, on: bool = False, *, note: str = "") -> Field:
    """Return a field for yes or no."""
    choices = {"yes": _("yes"), "no": _("no")}
    return Field(name, label, "yes" if on else "no", choices, fixed=True, note=note, default=_("no"))


def option_field(suggestions: Suggestions, option: Option[Any], value: str = "") -> Field:
    """Return a field for an option of a command."""
    choices = suggestions.values(option)
    reading = wound_as_understood if option in (options.WOUND, options.EFFECT, options.SHORTHAND) else None
    return Field(
        option.name, _(option.label), value, choices, fixed=suggestions.are_fixed(option), reading=reading
    )


def wound_as_understood(text: str) -> str:
    """Say what the wound that is being typed does so far. A mistake is only told once it is entered."""
    words = text.split()
    for left_out in range(min(len(words), _LONGEST_PHRASE + 1)):
        begun = " ".join(words[: len(words) - left_out])
        with suppress(Invalid):
            rest = " …" if left_out else ""
            return "" if dice_in(begun) else f"→ {wound_in_words(parse_typed_wound(begun))}{rest}"
    return _("Type it as the book words it, or in shorthand.")
