"""The game's terms in the reader's language."""

from collections.abc import Callable, Iterator

from tracker.core.base.language import N_, _, ngettext
from tracker.core.rules import steps
from tracker.core.rules.terms import DIFFICULTY_NAMES
from tracker.core.rules.wounds import Wound

Namer = Callable[[str], str]  # gives a combatant's name for its id

_TERMS = {
    # actions
    "melee": N_("melee"),
    "missile": N_("missile"),
    "spell": N_("spell"),
    "power-word": N_("power word"),
    "move": N_("move"),
    "hold": N_("hold"),
    "use": N_("use an item"),
    "pickup": N_("pick up a weapon"),
    # status
    "active": N_("active"),
    "withdrawing": N_("withdrawing"),
    "fleeing": N_("fleeing"),
    "fled": N_("fled"),
    "surrendered": N_("surrendered"),
    "unconscious": N_("unconscious"),
    "dead": N_("dead"),
    # how a foe looks
    "unhurt": N_("unhurt"),
    "scratched": N_("scratched"),
    "wounded": N_("wounded"),
    "badly-wounded": N_("badly wounded"),
    "near-collapse": N_("near collapse"),
    "falling": N_("falling"),
    "prone": N_("prone"),
    "bleeding": N_("bleeding"),
    # morale
    "holds": N_("holds"),
    "fanatic": N_("fanatic"),
    "withdraws": N_("withdraws"),
    "flees": N_("flees"),
    "surrenders": N_("surrenders"),
    # what keeps someone from acting
    "absent": N_("not here yet"),
    "out": N_("out"),
    "down": N_("down"),
    "helpless": N_("cannot act"),
    "surprised": N_("surprised"),
    "lost": N_("stopped"),
    "running": N_("running"),
    "stunned": N_("stunned"),
    "must-parry": N_("must parry"),
    "no-parry": N_("no parry"),
    "reloading": N_("reloading"),
    "preparing": N_("preparing"),
    # tactics
    "brute": N_("brute"),
    "soldier": N_("soldier"),
    "pack": N_("pack"),
    "skirmisher": N_("skirmisher"),
    "caster": N_("caster"),
    # the choices of commands
    "yes": N_("yes"),
    "no": N_("no"),
    "none": N_("none"),
    "front": N_("front"),
    "back": N_("back rank"),
    **{str(difficulty): name for difficulty, name in DIFFICULTY_NAMES.items()},
    "flank": N_("flank"),
    "rear": N_("rear"),
    "half-soft": N_("half, soft"),
    "full-soft": N_("full, soft"),
    "half-hard": N_("half, hard"),
    "full-hard": N_("full, hard"),
    "free": N_("gives way"),
    "resisted": N_("resists"),
    "stray": N_("wider fumble range"),
    "percent": N_("percent"),
    "position": N_("position"),
    "ordinary": N_("ordinary"),
    "defence": N_("defence"),
    "support": N_("supports combat"),
    "thrown": N_("thrown"),
    "elemental": N_("elemental"),
    "one-handed": N_("one-handed"),
    "two-handed": N_("two-handed"),
    "dagger": N_("dagger"),
    "natural": N_("natural"),
    "unarmed": N_("unarmed"),
    "shrunk": N_("shrunk"),
    "normal": N_("normal"),
    "large": N_("large"),
    "super-large": N_("super-large"),
    "target": N_("target shield"),
    "full": N_("full shield"),
    "wall": N_("wall shield"),
    "magic": N_("magic"),
    "mithril": N_("mithril"),
    "holy": N_("holy"),
    "slaying": N_("slaying"),
}
_OUTCOMES_OF_SEVERAL = {
    "holds": N_("all hold"),
    "withdraws": N_("all withdraw"),
    "flees": N_("all flee"),
    "surrenders": N_("all surrender"),
}
_GROUPS = {1: N_("Power words"), 2: N_("Melee, quick spells"), 3: N_("Missiles"), 4: N_("Spells")}
_PHASES = {"declaration": N_("Declaration"), "conflict": N_("Conflicts"), "movement": N_("Movement")}


def term(key: str) -> str:
    """Translate a game term. A word that is not one, such as a user's own, is returned unchanged."""
    return _(_TERMS[key]) if key in _TERMS else key


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def number(value: int) -> str:
    return str(value).replace("-", "−")


def group_name(group: int) -> str:
    return _(_GROUPS[group]) if group else _(_PHASES["movement"])


def step_name(step: int) -> str:
    if (phase := steps.phase_of(step)) != "combat":
        return _(_PHASES[phase])
    if steps.with_initiative(step):
        return _("Group {group}, with initiative", group=steps.group_of(step))
    return _("Group {group}", group=steps.group_of(step))


def morale_outcome(outcome: str, count: int) -> str:
    """Name a morale check's outcome, in the plural if several share it."""
    return (
        _(_OUTCOMES_OF_SEVERAL[outcome]) if count > 1 and outcome in _OUTCOMES_OF_SEVERAL else term(outcome)
    )


def hits(count: int) -> str:
    return ngettext("{count} hit", "{count} hits", abs(count), count=number(count))


def conditions(wound: Wound) -> list[str]:
    """List everything that a wound does apart from hits, the worst first, each with its rounds."""
    return list(_conditions(wound))


def _conditions(wound: Wound) -> Iterator[str]:
    if wound.dead:
        yield term("dead")
    if wound.dies_in:  # it has a plural because other languages must name the rounds
        yield ngettext("dies in {n}", "dies in {n}", wound.dies_in)
    if wound.out:
        yield term("unconscious")
    counted = (
        (wound.down, N_("down {n}")),
        (wound.no_parry, N_("no parry {n}")),
        (wound.stunned, N_("stunned {n}")),
        (wound.must_parry, N_("must parry {n}")),
        (wound.bleed, N_("bleeds {n}")),
    )
    yield from (_(label, n=count) for count, label in counted if count)
    if wound.prone:
        yield term("prone")
    if wound.breaks or wound.drops:
        yield _("weapon breaks") if wound.breaks else _("drops the weapon")
    if wound.penalty:
        yield signed(wound.penalty)
    for timed in wound.passing:
        penalty = signed(timed.penalty)
        yield ngettext("{penalty} for {n} round", "{penalty} for {n} rounds", timed.rounds, penalty=penalty)
    if wound.bonus:
        yield _("{bonus} for the attacker", bonus=signed(wound.bonus))


def wound_in_words(wound: Wound) -> str:
    return ", ".join([*([hits(wound.hits)] if wound.hits else []), *conditions(wound)]) or _("no effect")


def names(words: list[str], most: int = 6) -> str:
    """Join names as in “A, B and C”. A list of more than `most` is cut short."""
    if len(words) > most:
        return _("{names} and {n} more", names=", ".join(words[: most - 1]), n=len(words) - most + 1)
    if len(words) > 1:
        return _("{names} and {last}", names=", ".join(words[:-1]), last=words[-1])
    return "".join(words)
