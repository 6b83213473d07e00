"""An attack's options: where each can apply, and what it does to the stroke."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from tracker.base.errors import Invalid, listing
from tracker.base.language import _
from tracker.base.values import one_of
from tracker.fight import keys as k
from tracker.fight import readers
from tracker.fight.commands import Key
from tracker.fight.desk import Question
from tracker.fight.draft import Draft
from tracker.fight.naming import find_all
from tracker.fight.state import Bearing, Fight
from tracker.fight.stroke import Stroke, before_aiming
from tracker.rules import closing_in
from tracker.rules.ruleset import Modifier
from tracker.rules.sums import AUTOMATIC, Part, nonzero, total
from tracker.rules.terms import Kind

# Any of these makes a shot one into melee, even with a value of 0.
INTO_MELEE = (k.TUMULT, k.STRAY, k.PARTNERS, k.PARTNER_DB, k.METHOD)


def obstacles(fight: Fight, stroke: Stroke) -> dict[Key[Any], str]:
    """The options that cannot apply to this stroke, each with the reason."""
    rules, kind, who = fight.rules, stroke.weapon.kind, stroke.attacker.name
    barred: list[tuple[bool, tuple[Key[Any], ...], str]] = [
        (not rules.criticals.aim, (k.AIM,), _("These rules have no aiming.")),
        (not rules.push.allowed, (k.PUSH, k.INSIGHT), _("These rules have no pushing back.")),
        (kind != "melee", (k.PUSH, k.INSIGHT), _("Only a blow in melee can push back.")),
        (kind != "melee", (k.DISTANCE, k.PACE, k.MANOEUVRE), _("Closing in is for melee.")),
        (
            kind == "melee",
            (k.RANGE, k.UNSEEN, *INTO_MELEE),
            _("That is for a shot, not for a blow in melee."),
        ),
        (kind == "elemental", (k.SUBDUE,), _("An elemental attack cannot subdue.")),
        (not stroke.attacker.sheet.ambush, (k.AMBUSH,), _("{who} has no ranks in ambush.", who=who)),
        (not choosable(rules.ob_modifiers, kind), (k.WITH,), _("These rules list no modifier for that.")),
        (not choosable(rules.db_modifiers, kind), (k.DESPITE,), _("These rules list no modifier for that.")),
        (
            "stray" not in rules.shooting_into_melee.methods,
            (k.STRAY,),
            _("In these rules the fumble range does not widen."),
        ),
    ]
    return {key: reason for holds, keys, reason in barred if holds for key in keys}


def choosable(modifiers: Mapping[str, Modifier], kind: Kind) -> list[str]:
    return [name for name, each in modifiers.items() if name not in AUTOMATIC and kind in each.kinds]


def with_options(draft: Draft, stroke: Stroke, bearing: Bearing, closing: int = 0) -> Stroke:
    """The stroke with all that the command says about it."""
    command, rules, kind = draft.command, draft.fight.rules, stroke.weapon.kind
    for key, reason in obstacles(draft.fight, stroke).items():
        if command.get(key) not in (None, False) or (key in INTO_MELEE and key in command):
            draft.forbid(reason)
    if command.get(k.INSIGHT) and command.get(k.PUSH) != "resisted":
        raise Invalid(_("Insight counts only for a foe who resists a push."))
    stroke = evolve(
        stroke,
        position=bearing.position,
        cover=bearing.cover,
        surprise=command.value(k.SURPRISE, False),
        unseen=command.value(k.UNSEEN, False),
        share=command.get(k.SHARE),
        chosen_ob=_chosen(draft, k.WITH, rules.ob_modifiers, kind),
        chosen_db=_chosen(draft, k.DESPITE, rules.db_modifiers, kind),
        ob_parts=nonzero(
            [
                *stroke.ob_parts,
                Part("range", _range_modifier(draft, stroke, bearing), basis=bearing.feet),
                Part("closing", closing, basis=command.value(k.DISTANCE, 0)),
                Part("gm", command.value(k.MOD, 0)),
            ]
        ),
        db_parts=nonzero([Part("gm", command.value(k.DB_MOD, 0))]),
        aim=command.value(k.AIM, 0),
        ambush=command.get(k.AMBUSH),
        subdue=command.value(k.SUBDUE, False),
    )
    if stroke.aim and stroke.aim > (has := max(0, total(before_aiming(draft.fight, stroke)))):
        draft.forbid(_("This attack has only {ob} OB to give up for aiming.", ob=has))
    if abs(stroke.ambush or 0) > (ranks := stroke.attacker.sheet.ambush):
        draft.forbid(_("{who} can shift the roll by at most {ranks}.", who=stroke.attacker.name, ranks=ranks))
    return stroke


def bearing_of(draft: Draft, stroke: Stroke) -> Bearing:
    """As the command says, and otherwise as it was between these two the last time."""
    command, last = draft.command, stroke.attacker.bearing(stroke.target.id)
    position = last.position if not stroke.free else "rear" if stroke.free.rear else "front"
    feet, modifier = command.value(k.RANGE, readers.Distance(last.feet, last.range))
    cover = _cover(draft.fight, command[k.COVER]) if k.COVER in command else last.cover
    return Bearing(last.target, command.value(k.POSITION, position), cover, feet, modifier)


def _cover(fight: Fight, text: str) -> int:
    if text[-1:].isdigit():
        return readers.amount(text)
    covers = {"none": 0} | fight.rules.cover
    return covers[one_of(text, list(covers))]


def _range_modifier(draft: Draft, stroke: Stroke, bearing: Bearing) -> int:
    weapon = stroke.weapon
    if weapon.kind == "melee" and k.RANGE not in draft.command:
        return 0
    if not bearing.feet:
        return bearing.range
    if not weapon.ranges:
        if k.RANGE not in draft.command:
            return 0
        raise Invalid(
            _(
                "The {weapon} has no range bands. Give the modifier with its sign, as in -20.",
                weapon=weapon.name,
            )
        )
    bands = sorted(weapon.ranges, key=lambda band: band.feet)
    if bearing.feet > bands[-1].feet:
        draft.forbid(_("The {weapon} reaches only {feet} feet.", weapon=weapon.name, feet=bands[-1].feet))
    return next((band for band in bands if bearing.feet <= band.feet), bands[-1]).modifier


def _chosen(draft: Draft, key: Key[str], modifiers: Mapping[str, Modifier], kind: Kind) -> tuple[str, ...]:
    if not (names := draft.command.get(key)):
        return ()
    chosen = find_all(names, choosable(modifiers, kind), str, _("These rules have no modifier “{name}”."))
    for name in chosen:
        group = modifiers[name].group
        if group and len(rivals := [each for each in chosen if modifiers[each].group == group]) > 1:
            draft.forbid(_("Only one of these can count: {names}.", names=listing(rivals)))
    return tuple(chosen)


def closing_penalty(draft: Draft, stroke: Stroke) -> int | None:
    """None where the command gives no distance."""
    command, rules, move = draft.command, draft.fight.rules.closing_in, stroke.attacker.sheet.move
    if (feet := command.get(k.DISTANCE)) is None:
        if k.PACE in command or k.MANOEUVRE in command:
            raise Invalid(_("Closing in needs the distance too."))
        return None
    paces = {each.pace: each for each in rules.paces}
    if k.PACE in command and command[k.PACE] not in paces:
        raise Invalid(_("The paces are {paces}.", paces=listing(f"{each:g}" for each in paces)))
    if (walked := closing_in.walk_penalty(rules, move, feet) if feet else 0) is not None:
        if command.value(k.PACE, 1) != 1 or k.MANOEUVRE in command:
            draft.remark("walked")
        return walked
    manoeuvre = command.get(k.MANOEUVRE)
    if manoeuvre is None:
        question = Question(k.MANOEUVRE, _(k.MANOEUVRE.label), offer=str(closing_in.FULL_MANOEUVRE))
        manoeuvre = k.MANOEUVRE.read(draft.desk.text(question))
        draft.command = command.but(manoeuvre=str(manoeuvre))  # so that an amendment starts from it
    pace = paces.get(command.value(k.PACE, 0)) or closing_in.cheapest_pace(rules, move, manoeuvre, feet)
    if feet > (reach := closing_in.reach(pace, move, manoeuvre)):
        draft.forbid(
            _(
                "At pace ×{pace:g}, {who} gets only {reach} feet, so there is no attack this round.",
                pace=pace.pace,
                who=stroke.attacker.name,
                reach=int(reach),
            )
        )
    return closing_in.pace_penalty(pace, move, manoeuvre, feet)
