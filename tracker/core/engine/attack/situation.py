"""An attack's options: when each can apply, and what it does to the attack."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from tracker.core.base.errors import Invalid, listing
from tracker.core.base.language import _
from tracker.core.base.values import one_of
from tracker.core.commands import options, readers
from tracker.core.commands.command import Option
from tracker.core.engine.attack.setup import (
    AttackSetup,
    in_position,
    ob_to_aim_with,
    remembered_position,
)
from tracker.core.engine.draft import Draft
from tracker.core.fight.names import find_all
from tracker.core.fight.places import out_of_range
from tracker.core.fight.sheet import Weapon
from tracker.core.fight.state import AttackPosition, Fight
from tracker.core.rules.ruleset import Modifier
from tracker.core.rules.sums import AUTOMATIC, Part, Sum, nonzero
from tracker.core.rules.terms import Kind


def inapplicable_options(fight: Fight, attack: AttackSetup) -> dict[Option[Any], str]:
    """Return the options that cannot apply to this attack, each with the reason."""
    rules, kind = fight.rules, attack.weapon.kind
    reasons: dict[Option[Any], str] = {}

    def bar(reason: str, *barred: Option[Any]) -> None:
        reasons.update(dict.fromkeys(barred, reason))

    if not rules.criticals.aim:
        bar(_("These rules have no aiming."), options.AIM)
    if not rules.push.allowed:
        bar(_("These rules have no pushing back."), options.PUSH, options.INSIGHT)
    if kind == "melee":
        bar(
            _("That is for a shot, not for a blow in melee."),
            options.RANGE,
            options.UNSEEN,
            *options.INTO_MELEE,
        )
    else:
        bar(_("Only a blow in melee can push back."), options.PUSH, options.INSIGHT)
        bar(_("Closing in is for melee."), *options.CLOSING_IN, options.MOVE_ROLL)
    if kind == "elemental":
        bar(_("An elemental attack cannot subdue."), options.SUBDUE)
    if not attack.attacker.sheet.ambush:
        bar(_("{who} has no ranks in ambush.", who=attack.attacker.name), options.AMBUSH)
    for option, modifiers in ((options.WITH, rules.ob_modifiers), (options.DESPITE, rules.db_modifiers)):
        if not choosable_modifiers(modifiers, kind):
            bar(_("These rules list no modifier for that."), option)
    if "stray" not in rules.shooting_into_melee.methods:
        bar(_("In these rules the fumble range does not widen."), options.STRAY)
    return reasons


def choosable_modifiers(modifiers: Mapping[str, Modifier], kind: Kind) -> list[str]:
    """Return the names of the modifiers that the GM can choose for this kind of attack."""
    return [name for name, modifier in modifiers.items() if name not in AUTOMATIC and kind in modifier.kinds]


def with_options(
    draft: Draft, attack: AttackSetup, position: AttackPosition, closing: Sum = ()
) -> AttackSetup:
    """Return the attack with the command's options applied, refusing those that the rules do not allow."""
    command, rules, kind = draft.command, draft.fight.rules, attack.weapon.kind
    for option, reason in inapplicable_options(draft.fight, attack).items():
        if command.get(option) not in (None, False, (0,), "no") or (
            option in options.INTO_MELEE and option in command
        ):
            draft.forbid(reason)
    attack = in_position(attack, position, closing, range_given=options.RANGE in command)
    attack = evolve(
        attack,
        surprise=command.value(options.SURPRISE, False),
        unseen=command.value(options.UNSEEN, False),
        parry_share=command.get(options.SHARE),
        chosen_ob=_chosen_modifiers(draft, options.WITH, rules.ob_modifiers, kind),
        chosen_db=_chosen_modifiers(draft, options.DESPITE, rules.db_modifiers, kind),
        ob_parts=attack.ob_parts + nonzero([Part("gm", command.value(options.MOD, 0))]),
        db_parts=nonzero([Part("gm", command.value(options.DB_MOD, 0))]),
        aim=command.value(options.AIM, 0),
        ambush=tuple(shift or 0 for shift in command.value(options.AMBUSH, ())),
        subdue=command.value(options.SUBDUE, False),
        push="" if (push := command.value(options.PUSH, "no")) == "no" else push,
    )
    check_range(draft, attack.weapon, position)
    if attack.aim and attack.aim > (available := ob_to_aim_with(draft.fight, attack)):
        draft.forbid(_("This attack has only {ob} OB to give up for aiming.", ob=available))
    if max(map(abs, attack.ambush), default=0) > (ranks := attack.attacker.sheet.ambush):
        draft.forbid(_("{who} can shift the roll by at most {ranks}.", who=attack.attacker.name, ranks=ranks))
    return attack


def with_listed_totals(draft: Draft, attack: AttackSetup) -> AttackSetup:
    """Return the next of a volley's or a spell's attacks with the OB and DB that the GM lists for it."""
    if options.OBS not in draft.command and options.DBS not in draft.command:
        return attack
    place = draft.place("sums")
    return evolve(attack, ob=draft.given(options.OBS, place), db=draft.given(options.DBS, place))


def given_position(draft: Draft, attack: AttackSetup) -> AttackPosition:
    """Return the position, cover and range that the command gives, and the remembered ones for the rest."""
    command, last = draft.command, remembered_position(attack)
    feet, modifier = command.value(options.RANGE, readers.Distance(last.feet, last.range))
    cover = _read_cover(draft.fight, command[options.COVER]) if options.COVER in command else last.cover
    return AttackPosition(last.target, command.value(options.POSITION, last.position), cover, feet, modifier)


def _read_cover(fight: Fight, text: str) -> int:
    """Return the DB from cover, which is given as a number or by its name in the ruleset."""
    if text[-1:].isdigit():
        return readers.amount(text)
    covers = {"none": 0} | fight.rules.cover
    return covers[one_of(text, list(covers))]


def check_range(draft: Draft, weapon: Weapon, position: AttackPosition) -> None:
    given = options.RANGE in draft.command
    if given and position.feet and not weapon.ranges:
        raise Invalid(
            _(
                "The {weapon} has no range bands. Give the modifier with its sign, as in -20.",
                weapon=weapon.name,
            )
        )
    if (given or weapon.kind != "melee") and out_of_range(weapon, position):
        feet = max(band.feet for band in weapon.ranges)
        draft.forbid(_("The {weapon} reaches only {feet} feet.", weapon=weapon.name, feet=feet))


def _chosen_modifiers(
    draft: Draft, option: Option[str], modifiers: Mapping[str, Modifier], kind: Kind
) -> tuple[str, ...]:
    if not (names := draft.command.get(option)):
        return ()
    chosen = find_all(
        names, choosable_modifiers(modifiers, kind), str, _("These rules have no modifier “{name}”.")
    )
    for name in chosen:
        group = modifiers[name].group
        rivals = [other for other in chosen if modifiers[other].group == group]
        if group and len(rivals) > 1:
            draft.forbid(_("Only one of these can count: {names}.", names=listing(rivals)))
    return tuple(chosen)
