"""An attack's options: where each can apply, and what it does to the stroke."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from tracker.base.errors import Invalid, listing
from tracker.base.language import _
from tracker.base.values import one_of
from tracker.commands import options, readers
from tracker.commands.names import find_all
from tracker.commands.parser import Option
from tracker.engine.attack.setup import AttackSetup, ob_before_aiming
from tracker.engine.dice import Question
from tracker.engine.draft import Draft
from tracker.fight.state import AttackPosition, Fight
from tracker.rules import closing_in
from tracker.rules.ruleset import Modifier
from tracker.rules.sums import AUTOMATIC, Part, nonzero, total
from tracker.rules.terms import Kind

# Any of these makes a shot one into melee, even with a value of 0.
INTO_MELEE = (options.TUMULT, options.STRAY, options.PARTNERS, options.PARTNER_DB, options.METHOD)


def obstacles(fight: Fight, stroke: AttackSetup) -> dict[Option[Any], str]:
    """The options that cannot apply to this stroke, each with the reason."""
    rules, kind, who = fight.rules, stroke.weapon.kind, stroke.attacker.name
    barred: list[tuple[bool, tuple[Option[Any], ...], str]] = [
        (not rules.criticals.aim, (options.AIM,), _("These rules have no aiming.")),
        (not rules.push.allowed, (options.PUSH, options.INSIGHT), _("These rules have no pushing back.")),
        (kind != "melee", (options.PUSH, options.INSIGHT), _("Only a blow in melee can push back.")),
        (kind != "melee", (options.DISTANCE, options.PACE, options.MANOEUVRE), _("Closing in is for melee.")),
        (
            kind == "melee",
            (options.RANGE, options.UNSEEN, *INTO_MELEE),
            _("That is for a shot, not for a blow in melee."),
        ),
        (kind == "elemental", (options.SUBDUE,), _("An elemental attack cannot subdue.")),
        (not stroke.attacker.sheet.ambush, (options.AMBUSH,), _("{who} has no ranks in ambush.", who=who)),
        (
            not choosable(rules.ob_modifiers, kind),
            (options.WITH,),
            _("These rules list no modifier for that."),
        ),
        (
            not choosable(rules.db_modifiers, kind),
            (options.DESPITE,),
            _("These rules list no modifier for that."),
        ),
        (
            "stray" not in rules.shooting_into_melee.methods,
            (options.STRAY,),
            _("In these rules the fumble range does not widen."),
        ),
    ]
    return {key: reason for holds, keys, reason in barred if holds for key in keys}


def choosable(modifiers: Mapping[str, Modifier], kind: Kind) -> list[str]:
    return [name for name, each in modifiers.items() if name not in AUTOMATIC and kind in each.kinds]


def with_options(draft: Draft, stroke: AttackSetup, bearing: AttackPosition, closing: int = 0) -> AttackSetup:
    """The stroke with all that the command says about it."""
    command, rules, kind = draft.command, draft.fight.rules, stroke.weapon.kind
    for key, reason in obstacles(draft.fight, stroke).items():
        if command.get(key) not in (None, False) or (key in INTO_MELEE and key in command):
            draft.forbid(reason)
    if command.get(options.INSIGHT) and command.get(options.PUSH) != "resisted":
        raise Invalid(_("Insight counts only for a foe who resists a push."))
    stroke = evolve(
        stroke,
        position=bearing.position,
        cover=bearing.cover,
        surprise=command.value(options.SURPRISE, False),
        unseen=command.value(options.UNSEEN, False),
        share=command.get(options.SHARE),
        chosen_ob=_chosen(draft, options.WITH, rules.ob_modifiers, kind),
        chosen_db=_chosen(draft, options.DESPITE, rules.db_modifiers, kind),
        ob_parts=nonzero(
            [
                *stroke.ob_parts,
                Part("range", _range_modifier(draft, stroke, bearing), basis=bearing.feet),
                Part("closing", closing, basis=command.value(options.DISTANCE, 0)),
                Part("gm", command.value(options.MOD, 0)),
            ]
        ),
        db_parts=nonzero([Part("gm", command.value(options.DB_MOD, 0))]),
        aim=command.value(options.AIM, 0),
        ambush=command.get(options.AMBUSH),
        subdue=command.value(options.SUBDUE, False),
    )
    if stroke.aim and stroke.aim > (has := max(0, total(ob_before_aiming(draft.fight, stroke)))):
        draft.forbid(_("This attack has only {ob} OB to give up for aiming.", ob=has))
    if abs(stroke.ambush or 0) > (ranks := stroke.attacker.sheet.ambush):
        draft.forbid(_("{who} can shift the roll by at most {ranks}.", who=stroke.attacker.name, ranks=ranks))
    return stroke


def bearing_of(draft: Draft, stroke: AttackSetup) -> AttackPosition:
    """As the command says, and otherwise as it was between these two the last time."""
    command, last = draft.command, stroke.attacker.bearing(stroke.target.id)
    position = last.position if not stroke.free else "rear" if stroke.free.rear else "front"
    feet, modifier = command.value(options.RANGE, readers.Distance(last.feet, last.range))
    cover = _cover(draft.fight, command[options.COVER]) if options.COVER in command else last.cover
    return AttackPosition(last.target, command.value(options.POSITION, position), cover, feet, modifier)


def _cover(fight: Fight, text: str) -> int:
    if text[-1:].isdigit():
        return readers.amount(text)
    covers = {"none": 0} | fight.rules.cover
    return covers[one_of(text, list(covers))]


def _range_modifier(draft: Draft, stroke: AttackSetup, bearing: AttackPosition) -> int:
    weapon = stroke.weapon
    if weapon.kind == "melee" and options.RANGE not in draft.command:
        return 0
    if not bearing.feet:
        return bearing.range
    if not weapon.ranges:
        if options.RANGE not in draft.command:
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


def _chosen(draft: Draft, key: Option[str], modifiers: Mapping[str, Modifier], kind: Kind) -> tuple[str, ...]:
    if not (names := draft.command.get(key)):
        return ()
    chosen = find_all(names, choosable(modifiers, kind), str, _("These rules have no modifier “{name}”."))
    for name in chosen:
        group = modifiers[name].group
        if group and len(rivals := [each for each in chosen if modifiers[each].group == group]) > 1:
            draft.forbid(_("Only one of these can count: {names}.", names=listing(rivals)))
    return tuple(chosen)


def closing_penalty(draft: Draft, stroke: AttackSetup) -> int | None:
    """None where the command gives no distance."""
    command, rules, move = draft.command, draft.fight.rules.closing_in, stroke.attacker.sheet.move
    if (feet := command.get(options.DISTANCE)) is None:
        if options.PACE in command or options.MANOEUVRE in command:
            raise Invalid(_("Closing in needs the distance too."))
        return None
    paces = {each.pace: each for each in rules.paces}
    if options.PACE in command and command[options.PACE] not in paces:
        raise Invalid(_("The paces are {paces}.", paces=listing(f"{each:g}" for each in paces)))
    if (walked := closing_in.walk_penalty(rules, move, feet) if feet else 0) is not None:
        if command.value(options.PACE, 1) != 1 or options.MANOEUVRE in command:
            draft.remark("walked")
        return walked
    manoeuvre = command.get(options.MANOEUVRE)
    if manoeuvre is None:
        question = Question(
            options.MANOEUVRE, _(options.MANOEUVRE.label), offer=str(closing_in.FULL_MANOEUVRE)
        )
        manoeuvre = options.MANOEUVRE.read(draft.desk.text(question))
        draft.command = command.but(manoeuvre=str(manoeuvre))  # so that an amendment starts from it
    pace = paces.get(command.value(options.PACE, 0)) or closing_in.cheapest_pace(rules, move, manoeuvre, feet)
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
