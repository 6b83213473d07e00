"""The choices of a picker or a question, and which of them a typed text finds."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tracker.core.base.strings import folded


class Choice(NamedTuple):
    """One thing to choose, and what that does. `detail` is shown but not searched; typing `key` finds it."""

    label: str
    choose: Callable[[], object]
    detail: str = ""
    key: str = ""


def narrowed(choices: Sequence[Choice], text: str) -> list[Choice]:
    """Return the choices whose key is the text or whose label holds it, the best match first."""
    if not (wanted := folded(text)):
        return list(choices)

    def closeness(choice: Choice) -> tuple[bool, ...]:
        label = folded(choice.label)
        is_a_word = wanted in choice.label.casefold().split()  # 6 is Orc 6 rather than Orc 16
        return choice.key == text, label == wanted, label.startswith(wanted), is_a_word

    found = (choice for choice in choices if choice.key == text or wanted in folded(choice.label))
    return sorted(found, key=closeness, reverse=True)
