"""Bounds on what users enter, as annotations that both files and commands are checked against."""

from typing import Annotated, NamedTuple


class Between(NamedTuple):
    least: int
    most: int


class Length(NamedTuple):
    """Bounds on the number of characters in a text, or of entries in a list."""

    least: int
    most: int


MOST_COMBATANTS = 1000
MOST_COPIES = 500
LONGEST_NAME = 80
LONGEST_TEXT = 2000
HIGHEST_LEVEL = 999
MOST_EXPERIENCE = 99_999_999
HIGHEST_PORT = 65535

Bonus = Annotated[int, Between(-9999, 9999)]
Amount = Annotated[int, Between(0, 99999)]
Count = Annotated[int, Between(1, 99999)]
Experience = Annotated[int, Between(0, MOST_EXPERIENCE)]
Port = Annotated[int, Between(0, HIGHEST_PORT)]
Share = Annotated[int, Between(0, 100)]
Name = Annotated[str, Length(1, LONGEST_NAME)]
Label = Annotated[str, Length(0, LONGEST_NAME)]
Prose = Annotated[str, Length(0, LONGEST_TEXT)]
