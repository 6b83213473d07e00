"""The game's fixed vocabularies, as types and as tuples of their values."""

from typing import Literal, get_args

from tracker.core.base.language import N_

Kind = Literal["melee", "thrown", "missile", "elemental"]
Grip = Literal["one-handed", "two-handed", "dagger", "natural", "unarmed"]
Quality = Literal["normal", "magic", "mithril", "holy", "slaying"]
Size = Literal["shrunk", "normal", "large", "super-large"]
Shield = Literal["none", "target", "normal", "full", "wall"]
Action = Literal["melee", "missile", "spell", "power-word", "move", "hold", "use", "pickup"]
SpellKind = Literal["ordinary", "power-word", "defence", "support"]
Rank = Literal["front", "back"]
Difficulty = Literal[
    "routine", "easy", "light", "medium", "hard", "very-hard", "extremely-hard", "sheer-folly", "absurd"
]
Position = Literal["front", "flank", "rear"]
Method = Literal["stray", "percent", "position"]
Outcome = Literal["holds", "fanatic", "withdraws", "flees", "surrenders"]

KINDS: tuple[Kind, ...] = get_args(Kind)
QUALITIES: tuple[Quality, ...] = get_args(Quality)
SIZES: tuple[Size, ...] = get_args(Size)
ACTIONS: tuple[Action, ...] = get_args(Action)
SPELL_KINDS: tuple[SpellKind, ...] = get_args(SpellKind)
POSITIONS: tuple[Position, ...] = get_args(Position)
METHODS: tuple[Method, ...] = get_args(Method)
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

# As the columns of the printed table are headed
DIFFICULTY_NAMES: dict[Difficulty, str] = {
    "routine": N_("Routine"),
    "easy": N_("Easy"),
    "light": N_("Light"),
    "medium": N_("Medium"),
    "hard": N_("Hard"),
    "very-hard": N_("Very hard"),
    "extremely-hard": N_("Extremely hard"),
    "sheer-folly": N_("Sheer folly"),
    "absurd": N_("Absurd"),
}
SEVERITIES = ("A", "B", "C", "D", "E")
ARMOUR_TYPES = range(1, 21)
