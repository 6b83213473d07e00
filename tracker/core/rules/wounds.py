"""What a wound does, and how it is written: in our shorthand, with other books' signs, or in a hurry."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from attrs import evolve, frozen

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.language import _
from tracker.core.base.strings import plain_dashes
from tracker.core.rules.wound_words import in_shorthand

# In the order in which they wear off.
CONDITIONS = ("down", "no_parry", "stunned", "must_parry")
AMOUNTS = ("hits", "bleed", *CONDITIONS)
STATES = ("prone", "out", "dead")

_UNITS = {"h": "hits", "bl": "bleed", "p": "must_parry", "st": "stunned", "np": "no_parry", "dn": "down"}
_TOKEN = re.compile(
    r"""(?P<state>prone|out|dead|drop|break)(?![a-z])
      | \+?(?P<amount>[0-9]{1,5})\ ?(?P<unit>h|bl|st|np|dn|die|p)(?![a-z])
      | (?P<rounds>[1-9][0-9]{0,3})?\(\ *(?P<sign>[-+])\ *(?P<value>[0-9]{1,4})\ *\)""",
    re.VERBOSE,
)
_GAP = re.compile(r"[\s,]*")


@frozen
class Passing:
    """A penalty that ends by itself after so many rounds."""

    rounds: int
    penalty: int


@frozen
class Wound:
    """The effects of a hit, or the sum of several.

    `bleed` is in hits per round, and the four `CONDITIONS` are in rounds; `stunned` leaves out the rounds
    of `no_parry`. `penalty` is negative and lasts until it is healed. `dies_in` counts the rounds until
    death, and is 0 if the wound does not kill that way. `drops` and `breaks` are about the victim's weapon.
    """

    hits: int = 0
    bleed: int = 0
    must_parry: int = 0
    stunned: int = 0
    no_parry: int = 0
    down: int = 0
    penalty: int = 0
    passing: tuple[Passing, ...] = ()
    bonus: int = 0
    prone: bool = False
    out: bool = False
    dead: bool = False
    dies_in: int = 0
    drops: bool = False
    breaks: bool = False

    def __bool__(self) -> bool:
        return self.hits != 0 or self != UNHURT

    def __add__(self, other: "Wound") -> "Wound":
        return summed((self, other))

    @property
    def penalties(self) -> int:
        """The lasting penalty and the temporary ones together."""
        return (
            sum([temporary.penalty for temporary in self.passing], self.penalty)
            if self.passing
            else self.penalty
        )

    @property
    def lethal(self) -> bool:
        return self.dead or self.dies_in > 0

    def __str__(self) -> str:
        """Return the shorthand, which `parse_wound` reads back."""
        stun = self.stunned + self.no_parry if self.stunned else 0
        counted = [(stun, "st"), (self.no_parry, "np"), (self.must_parry, "p"), (self.down, "dn")]
        words = [f"+{self.hits}h"] if self.hits else []
        words += [f"{amount}{unit}" for amount, unit in (*counted, (self.bleed, "bl")) if amount]
        words += [f"({value:+})" for value in (self.penalty, self.bonus) if value]
        words += [f"{temporary.rounds}({temporary.penalty:+})" for temporary in self.passing]
        words += [state for state in STATES if getattr(self, state)]
        words += [f"{self.dies_in}die"] if self.dies_in else []
        words += [word for word, applies in (("drop", self.drops), ("break", self.breaks)) if applies]
        return " ".join(words)


UNHURT = Wound()


# The same sums come up again and again, and finding one is quicker than making it.
_known_wound = lru_cache(maxsize=4096)(Wound)


def only_hits(hits: int) -> Wound:
    return _known_wound(hits)


def summed(wounds: Sequence[Wound]) -> Wound:
    """Return one wound with the effects of all. The shortest death count wins."""
    if len(wounds) < 2:
        return wounds[0] if wounds else UNHURT
    hits = bleed = must_parry = stunned = no_parry = down = penalty = bonus = dies_in = 0
    prone = out = dead = drops = breaks = False
    passing: tuple[Passing, ...] = ()
    for wound in wounds:  # one pass, since this runs whenever a combatant changes
        hits += wound.hits
        bleed += wound.bleed
        must_parry += wound.must_parry
        stunned += wound.stunned
        no_parry += wound.no_parry
        down += wound.down
        penalty += wound.penalty
        passing += wound.passing
        bonus += wound.bonus
        prone, out, dead = prone or wound.prone, out or wound.out, dead or wound.dead
        drops, breaks = drops or wound.drops, breaks or wound.breaks
        if wound.dies_in:
            dies_in = min(dies_in or wound.dies_in, wound.dies_in)
    return _known_wound(
        hits, bleed, must_parry, stunned, no_parry, down, penalty, passing, bonus, prone, out, dead, dies_in,
        drops, breaks,
    )  # fmt: skip


def parse_wound(shorthand: str) -> Wound:
    """Read shorthand in any letter case and order. Nothing, `-`, `0` and `none` are no wound."""
    text = plain_dashes(shorthand).lower().strip()
    if text in ("-", "0", "none"):
        return UNHURT
    amounts = Counter[str]()
    other_effects, position = list[Wound](), _skip_gap(text, 0)
    while position < len(text):
        token = _TOKEN.match(text, position)
        if token is None or (token["rounds"] and token["sign"] == "+"):
            raise Invalid(
                _(
                    "“{word}” is not a wound. Write, for example: {examples}.",
                    word=excerpt(text[position:].split()[0]),
                    examples="+5h 3bl 2p 2st 1np 2dn (-20) 3(-20) (+10) prone out dead 6die drop break",
                )
            )
        if token["unit"] in _UNITS:
            amounts[_UNITS[token["unit"]]] += int(token["amount"])
        else:
            other_effects.append(_other_effect(token))
        position = _skip_gap(text, token.end())
    amounts["stunned"] = max(0, amounts["stunned"] - amounts["no_parry"])
    return with_amounts(summed(other_effects), amounts)


def with_amounts(wound: Wound, amounts: dict[str, int]) -> Wound:
    """Return the wound with some of its `AMOUNTS` replaced."""
    return evolve(wound, **amounts)  # type: ignore[arg-type]


def _skip_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _other_effect(token: re.Match[str]) -> Wound:
    """Return the wound for a token that is not one of the `AMOUNTS`."""
    if state := token["state"]:
        return Wound(
            prone=state == "prone",
            out=state == "out",
            dead=state == "dead",
            drops=state == "drop",
            breaks=state == "break",
        )
    if token["unit"] == "die":
        rounds = int(token["amount"])
        return Wound(dies_in=rounds, dead=rounds == 0)
    value = int(token["value"])
    if token["sign"] == "+":
        return Wound(bonus=value)
    if token["rounds"] and value:
        return Wound(passing=(Passing(int(token["rounds"]), -value),))
    return Wound(penalty=-value)


# The signs of other books, and what a GM types in a hurry

_SIGNS = {
    sign: unit for unit, signs in {"st": "∑Σ*", "np": "∏Π@", "p": "πxX", "bl": "∫!"}.items() for sign in signs
}
# Written as one sign, these share their number: `3∑∏` is three rounds stunned and unable to parry.
_STUNNED_WITHOUT_PARRY = re.compile("[∑Σ*][∏Π@]")
# The penalty in `2π(-15)` lasts for those two rounds.
_PARRY_WITH_PENALTY = re.compile(r"(?<![a-zA-Z])([0-9]*)[πxX](?=\( *-)")
_EXCLAMATION = re.compile("(?<=[a-z]{4})!")  # after a word, it is no sign for bleeding
_WORDS = re.compile("[a-z]{2}")
# An x before other letters is part of a word.
_SIGN = re.compile(rf"(?:(?<![+0-9])([0-9]+) ?)?(?![xX][a-wyzA-WYZ])([{''.join(_SIGNS)}])")
# A number on its own: not in brackets, not after a loose dash, and not before its unit.
_BARE_NUMBER = re.compile(
    r"(?<![^\s,])(?<!- )([-+]?[0-9]{1,5})(?![^\s,])(?! *\)| (?:h|bl|st|np|dn|die|p)\b)", re.IGNORECASE
)
_HITS = re.compile(r"[0-9] ?h", re.IGNORECASE)


def parse_any_shorthand(text: str) -> Wound:
    """Read our shorthand, or the signs and words of the books: `+3 hits – 2∑ ∏` is `+3h 2st 1np`."""
    return parse_wound(_spelled_out(text).replace(" - ", " "))


@lru_cache  # tactics weigh each spell's wound in every round
def parse_typed_wound(text: str) -> Wound:
    """Like `parse_any_shorthand`, but `15` is also `15h`, and `-10` is `(-10)`.

    A table's cells are not read so, because there a number may be part of the text.
    """
    spelled = _spelled_out(text)
    bare_hits = [number for number in _BARE_NUMBER.findall(spelled) if not number.startswith("-")]
    with_units = _BARE_NUMBER.sub(_with_unit, spelled)
    # In `wound Orc 3 +5h` the 3 is the rest of a mistaken name.
    if bare_hits and len(_HITS.findall(with_units)) > 1:
        raise Invalid(_("“{text}” gives the hits twice. Give one number for them.", text=excerpt(text)))
    return parse_wound(with_units.replace(" - ", " "))


def _spelled_out(text: str) -> str:
    """Return the text with shorthand in the place of the books' signs and words."""
    joined = _STUNNED_WITHOUT_PARRY.sub("@", _EXCLAMATION.sub(" ", plain_dashes(text)).strip())
    joined = _PARRY_WITH_PENALTY.sub(lambda match: f"{match[0]} {match[1] or 1}", joined)
    spelled = _SIGN.sub(lambda match: f" {match[1] or 1}{_SIGNS[match[2]]} ", joined)
    return in_shorthand(spelled) if _WORDS.search(_TOKEN.sub("", spelled.lower())) else spelled


def _with_unit(number: re.Match[str]) -> str:
    return f"({number[0]})" if number[0].startswith("-") else f"{number[0]}h"
