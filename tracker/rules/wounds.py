"""What a wound does, and the shorthand for it."""

import re
from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from attrs import evolve, fields_dict, frozen

from tracker.base.errors import Invalid, excerpt
from tracker.base.language import _
from tracker.base.strings import plain_dashes

# In the order in which they wear off.
CONDITIONS = ("down", "no_parry", "stunned", "must_parry")
AMOUNTS = ("hits", "bleed", *CONDITIONS)
STATES = ("prone", "out", "dead")

_UNITS = {"h": "hits", "bl": "bleed", "p": "must_parry", "st": "stunned", "np": "no_parry", "dn": "down"}
_TOKEN = re.compile(
    r"""(?P<state>prone|out|dead)(?![a-z])
      | \+?(?P<amount>[0-9]{1,5})\ ?(?P<unit>h|bl|st|np|dn|die|p)(?![a-z])
      | (?P<rounds>[1-9][0-9]{0,3})?\(\ *(?P<sign>[-+])\ *(?P<value>[0-9]{1,4})\ *\)""",
    re.VERBOSE,
)
_GAP = re.compile(r"[\s,]*")


@frozen
class Passing:
    """A penalty that ends by itself."""

    rounds: int
    penalty: int


@frozen
class Wound:
    """`stunned` leaves out the rounds of `no_parry`; `dies_in` is 0 without a death count."""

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

    def __bool__(self) -> bool:
        return self != UNHURT

    def __add__(self, other: "Wound") -> "Wound":
        return summed((self, other))

    @property
    def penalties(self) -> int:
        return self.penalty + sum(each.penalty for each in self.passing)

    @property
    def lethal(self) -> bool:
        return self.dead or self.dies_in > 0

    def __str__(self) -> str:
        """The shorthand, which `parse_wound` reads back."""
        stun = self.stunned and self.stunned + self.no_parry
        counted = [(stun, "st"), (self.no_parry, "np"), (self.must_parry, "p"), (self.down, "dn")]
        words = [f"+{self.hits}h"] if self.hits else []
        words += [f"{amount}{unit}" for amount, unit in (*counted, (self.bleed, "bl")) if amount]
        words += [f"({value:+})" for value in (self.penalty, self.bonus) if value]
        words += [f"{each.rounds}({each.penalty:+})" for each in self.passing]
        words += [state for state in STATES if getattr(self, state)]
        words += [f"{self.dies_in}die"] if self.dies_in else []
        return " ".join(words)


UNHURT = Wound()
_parts_of = attrgetter(*fields_dict(Wound))


def summed(wounds: Sequence[Wound]) -> Wound:
    """In one pass, since a long fight leaves many on each combatant."""
    if len(wounds) < 2:
        return wounds[0] if wounds else UNHURT
    hits, bleed, must_parry, stunned, no_parry, down, penalty, passing, bonus, prone, out, dead, dies_in = (
        zip(*map(_parts_of, wounds), strict=True)
    )
    return Wound(
        hits=sum(hits),
        bleed=sum(bleed),
        must_parry=sum(must_parry),
        stunned=sum(stunned),
        no_parry=sum(no_parry),
        down=sum(down),
        penalty=sum(penalty),
        passing=sum(passing, ()),
        bonus=sum(bonus),
        prone=any(prone),
        out=any(out),
        dead=any(dead),
        dies_in=min(filter(None, dies_in), default=0),
    )


def parse_wound(shorthand: str) -> Wound:
    """Read shorthand in any letter case and order. Nothing, `-`, `0` and `none` are no wound."""
    text = plain_dashes(shorthand).lower().strip()
    if text in ("-", "0", "none"):
        return UNHURT
    amounts = Counter[str]()
    uncounted, at = list[Wound](), _skip_gap(text, 0)
    while at < len(text):
        token = _TOKEN.match(text, at)
        if token is None or (token["rounds"] and token["sign"] == "+"):
            raise Invalid(
                _(
                    "“{word}” is no wound. Write, for example: {examples}.",
                    word=excerpt(text[at:].split()[0]),
                    examples="+5h 3bl 2p 2st 1np 2dn (-20) 3(-20) (+10) prone out dead 6die",
                )
            )
        if token["unit"] in _UNITS:
            amounts[_UNITS[token["unit"]]] += int(token["amount"])
        else:
            uncounted.append(_uncounted(token))
        at = _skip_gap(text, token.end())
    amounts["stunned"] = max(0, amounts["stunned"] - amounts["no_parry"])
    return with_amounts(summed(uncounted), amounts)


def with_amounts(wound: Wound, amounts: dict[str, int]) -> Wound:
    """The wound with some of its `AMOUNTS` replaced."""
    return evolve(wound, **amounts)  # type: ignore[arg-type]


def _skip_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _uncounted(token: re.Match[str]) -> Wound:
    if state := token["state"]:
        return Wound(prone=state == "prone", out=state == "out", dead=state == "dead")
    if token["unit"] == "die":
        rounds = int(token["amount"])
        return Wound(dies_in=rounds, dead=rounds == 0)
    value = int(token["value"])
    if token["sign"] == "+":
        return Wound(bonus=value)
    if token["rounds"] and value:
        return Wound(passing=(Passing(int(token["rounds"]), -value),))
    return Wound(penalty=-value)
