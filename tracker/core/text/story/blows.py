"""How grave a blow is, and the sentence for one that is worth telling."""

from collections.abc import Mapping
from enum import IntEnum

from tracker.core.base.language import N_, _, ngettext
from tracker.core.base.strings import printable
from tracker.core.fight import events
from tracker.core.rules.terms import SEVERITIES
from tracker.core.tables.critical_text import HARMS
from tracker.core.text import words
from tracker.core.text.story.happenings import Blow
from tracker.core.text.story.phrases import listed

# In German these are accusatives, and the strokes below are datives that follow “mit”.
_PARTS = {
    "head": N_("the head"),
    "face": N_("the face"),
    "neck": N_("the neck"),
    "shoulder": N_("the shoulder"),
    "upper-arm": N_("the upper arm"),
    "forearm": N_("the forearm"),
    "hand": N_("the hand"),
    "chest": N_("the chest"),
    "back": N_("the back"),
    "ribs": N_("the ribs"),
    "belly": N_("the belly"),
    "hip": N_("the hip"),
    "thigh": N_("the thigh"),
    "knee": N_("the knee"),
    "shin": N_("the shin"),
    "foot": N_("the foot"),
}
_STROKES = {
    "slash": N_("a cut to {part}"),
    "puncture": N_("a stab to {part}"),
    "heat": N_("a burst of fire to {part}"),
    "cold": N_("a blast of cold to {part}"),
    "electricity": N_("a shock to {part}"),
    "grapple": N_("a hold on {part}"),
    "unbalance": N_("a shove to {part}"),
}
# A player is not told what a wound does to a foe, but these words show that it did little.
_SLIGHT_HARMS = frozenset((
    "graze", "shallow-cut", "scratch", "shallow-stab", "glancing-blow", "bruise", "slipping-grip", "nudge",
    "nip", "singed", "chill", "tingle", "twinge",
))  # fmt: skip


class Effect(IntEnum):
    """The worst that a wound does short of felling its victim."""

    NONE = 0
    BLEEDS = 1
    STUNS = 2
    DOWNS = 3
    MORTAL = 4


def effect_of(blow: Blow) -> Effect:
    if not (wound := blow.wound):
        return Effect.NONE
    effects = {
        Effect.MORTAL: wound.dies_in,
        Effect.DOWNS: wound.down or wound.prone,
        Effect.STUNS: wound.stunned or wound.no_parry,
        Effect.BLEEDS: wound.bleed,
    }
    return next((effect for effect, present in effects.items() if present), Effect.NONE)


def gravity(blow: Blow) -> tuple[Effect, bool, int, int]:
    """Return a key by which the blows most worth telling come last. Bleeding is too common to count."""
    hits = blow.wound.hits if blow.wound else 0
    return max(effect_of(blow), Effect.BLEEDS), not _looks_slight(blow), force(blow), hits


def is_slight(blow: Blow) -> bool:
    """Return whether a blow did too little for a sentence of its own in a busy round."""
    return _looks_slight(blow) and not effect_of(blow)


def _looks_slight(blow: Blow) -> bool:
    critical = _worst_critical(blow)
    return critical is None or bool(critical.entry and critical.entry.harm in _SLIGHT_HARMS)


def force(blow: Blow) -> int:
    """Return how hard a blow hit, judged by what anyone can see: 1, and 1 to 5 more for a critical."""
    critical = _worst_critical(blow)
    return 2 + _severity(critical) if critical else 1


def severities(blow: Blow) -> list[str]:
    return [critical.severity for critical in blow.criticals if critical.severity]


def blow_sentence(blow: Blow, names: Mapping[str, str]) -> str:
    """Tell a blow that hit and did not fell its victim."""
    who, target, effect = names.get(blow.by, ""), names[blow.target], effect_of(blow)
    part, harm = _part(blow), harm_of(blow)
    if not who:
        hazard = blow.hazard not in ("", "?")
        sentence = _("{who} is hurt: {hazard}.") if hazard else _("{who} is hurt.")
        told = with_details(sentence.format(who=target, hazard=blow.hazard), blow)
        return f"{told} {effect_sentence(effect, [target])}".strip()
    if effect:
        sentence = {
            Effect.MORTAL: _("{who} mortally wounds {target}{how}."),
            Effect.DOWNS: _("{who} knocks {target} down{how}."),
            Effect.STUNS: _("{who} sends {target} reeling{how}."),
            Effect.BLEEDS: _("{who} draws blood from {target}{how}."),
        }[effect]
    elif part and harm and not blow.spell:
        sentence = _("{who} hits {target} in {part}: {harm}.")
    else:
        sentence = _("{who} hits {target}{how}.") if blow.kind else _("{who} wounds {target}{how}.")
    return with_details(sentence.format(who=who, target=target, how=how(blow), part=part, harm=harm), blow)


def effect_sentence(effect: Effect, names: list[str]) -> str:
    n, who = len(names), listed(names)
    return {
        Effect.MORTAL: ngettext("{who} takes a mortal wound.", "{who} take mortal wounds.", n, who=who),
        Effect.DOWNS: ngettext("{who} is knocked down.", "{who} are knocked down.", n, who=who),
        Effect.STUNS: ngettext("{who} is left reeling.", "{who} are left reeling.", n, who=who),
    }.get(effect, "")


def how(blow: Blow) -> str:
    """Return words such as “ with a cut to the neck”, with the space before them, or nothing."""
    if blow.spell:
        means = blow.spell.name or _("sorcery")
    elif (part := _part(blow)) and (critical := _worst_critical(blow)):
        shot = blow.kind == "missile" and critical.table not in ("heat", "cold", "electricity")
        stroke = N_("a shot to {part}") if shot else _STROKES.get(critical.table, N_("a blow to {part}"))
        means = _(stroke, part=part)
    else:
        return ""
    return " " + _("with {means}", means=means)


def with_details(sentence: str, blow: Blow) -> str:
    """Add the severities, or else the hits, and then what the group's own table says of the criticals."""
    hits = blow.wound.hits if blow.wound else 0
    if figures := ", ".join(severities(blow)) or (words.hits(hits) if hits else ""):
        sentence = f"{sentence.removesuffix('.')} ({figures})."
    return " ".join([sentence, *own_texts(blow.criticals)])


def own_texts(criticals: tuple[events.Critical, ...]) -> list[str]:
    texts = [printable(critical.entry.text) for critical in criticals if critical.entry]
    return [text if text.endswith((".", "!", "?")) else f"{text}." for text in texts if text]


def harm_of(blow: Blow) -> str:
    """Return words such as “a deep cut” for a critical or a fumble from a built-in table."""
    entry = critical.entry if (critical := _worst_critical(blow)) else None
    return _(HARMS[entry.harm]) if entry and not entry.text and entry.harm in HARMS else ""


def _part(blow: Blow) -> str:
    entry = critical.entry if (critical := _worst_critical(blow)) else None
    return _(_PARTS.get(entry.location, "")) if entry else ""


def _worst_critical(blow: Blow) -> events.Critical | None:
    return max(blow.criticals, key=_severity, default=None)


def _severity(critical: events.Critical) -> int:
    return SEVERITIES.index(critical.severity) if critical.severity in SEVERITIES else 0
