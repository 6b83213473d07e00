"""Dice in the shorthand of a wound or a healing, as in `3d10`, `2W10+5` or `1d5bl`."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import Annotated

from attrs import frozen

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.language import _
from tracker.core.base.limits import Between, Length
from tracker.core.base.strings import plain_dashes
from tracker.core.rules.wounds import Wound, parse_typed_wound

MOST_DICE = 100
MOST_SIDES = 100
MOST_ADDED = 999
MOST_ROLLS = 5  # in one shorthand

# A sign with a space only before it begins the next part of the wound, as in `2d10 -20`.
_DICE = re.compile(
    r"""(?<![a-z0-9])(?P<count>[0-9]{0,9})[dw](?P<sides>[0-9]{1,9})(?![0-9])
        (?P<added>(?:[-+]|\ [-+]\ )[0-9]{1,9}(?![0-9]|[dw][0-9]))?""",
    re.VERBOSE | re.IGNORECASE,
)


@frozen
class Dice:
    """So many dice with so many sides each, and a number that is added to their sum."""

    count: Annotated[int, Between(1, MOST_DICE)]
    sides: Annotated[int, Between(2, MOST_SIDES)]
    added: Annotated[int, Between(-MOST_ADDED, MOST_ADDED)] = 0

    @property
    def thrown(self) -> "Dice":
        """The dice alone."""
        return Dice(self.count, self.sides)

    def amount(self, shown: int) -> int:
        """Return what the dice come to if they show this sum. It is at least 1, since `0die` would kill."""
        return max(1, shown + self.added)

    def roll(self, chance: Random) -> tuple[int, ...]:
        return tuple(chance.randint(1, self.sides) for _die in range(self.count))

    def __str__(self) -> str:
        """Return the dice as the reader's language writes them."""
        return _("{count}d{sides}", count=self.count, sides=self.sides) + (
            f"{self.added:+}" if self.added else ""
        )


@frozen
class AmountRoll:
    """Dice as they fell. `shown` has each die or just their sum, and `auto` says that the tracker rolled."""

    dice: Dice
    shown: Annotated[tuple[int, ...], Length(1, MOST_DICE)]
    auto: bool = False

    @property
    def amount(self) -> int:
        return self.dice.amount(sum(self.shown))


def dice_in(shorthand: str) -> list[Dice]:
    """Return the dice that the shorthand names, in its order."""
    found = list(_DICE.finditer(plain_dashes(shorthand)))
    if len(found) > MOST_ROLLS:
        raise Invalid(_("A wound or a healing can have dice in at most {limit} places.", limit=MOST_ROLLS))
    return list(map(_read_dice, found))


def _read_dice(found: re.Match[str]) -> Dice:
    added = int((found["added"] or "0").replace(" ", ""))
    dice = Dice(int(found["count"] or 1), int(found["sides"]), added)
    if not (1 <= dice.count <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES and abs(added) <= MOST_ADDED):
        raise Invalid(
            _(
                "“{dice}” cannot be rolled. Use 1 to {count} dice of 2 to {sides} sides, "
                "and add at most {added}.",
                dice=excerpt(found[0]),
                count=MOST_DICE,
                sides=MOST_SIDES,
                added=MOST_ADDED,
            )
        )
    return dice


def with_amounts_rolled(shorthand: str, rolls: Iterable[AmountRoll]) -> str:
    """Return the shorthand with what each roll came to in the place of its dice."""
    amounts = (str(roll.amount) for roll in rolls)
    return _DICE.sub(lambda _dice: next(amounts), plain_dashes(shorthand))


@lru_cache  # tactics weigh each spell in every round
def average_wound(shorthand: str) -> Wound:
    """Read shorthand that may have dice, and count those at their average. No roll can make it unreadable."""
    if not (named := dice_in(shorthand)):
        return parse_typed_wound(shorthand)
    highest = (AmountRoll(dice, (dice.count * dice.sides,)) for dice in named)
    average = (AmountRoll(dice, (dice.count * (dice.sides + 1) // 2,)) for dice in named)
    try:
        parse_typed_wound(with_amounts_rolled(shorthand, highest))
        return parse_typed_wound(with_amounts_rolled(shorthand, average))
    except Invalid:  # its message would quote numbers that nobody has typed
        raise Invalid(
            _(
                "“{text}” is not a wound. Write dice as in: 3d10, 2d10+5 1d5bl, 1d3st",
                text=excerpt(shorthand),
            )
        ) from None


def as_they_fell(dice: Dice, typed: Sequence[int]) -> tuple[int, ...]:
    """Check the typed sum of the dice, or each of them. On a d10 or a d100, 0 is the highest face."""
    least, most = dice.count, dice.count * dice.sides
    if len(typed) == dice.count:
        faces = tuple(dice.sides if face == 0 and dice.sides in (10, 100) else face for face in typed)
        if all(1 <= face <= dice.sides for face in faces):
            return faces
    elif len(typed) == 1 and least <= typed[0] <= most:
        return tuple(typed)
    raise Invalid(
        _(
            "{dice} cannot show {typed}. Give the sum, from {least} to {most}, or each die.",
            dice=dice.thrown,
            typed=excerpt(",".join(map(str, typed))),
            least=least,
            most=most,
        )
    )


def wound_or_all(text: str) -> Wound | None:
    """Read a wound in shorthand, or return None for `all`. Dice count at their average."""
    return None if text.strip().lower() in ("all", "alles") else average_wound(text)


def asking_for(dice: Dice) -> str:
    """Name the dice for a question, which must not leave open whether to add their number."""
    if not dice.added:
        return str(dice)
    return _("{dice} without the {added}", dice=dice.thrown, added=f"{dice.added:+}")
