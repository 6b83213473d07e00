"""Short descriptions of declarations, sheets, spells, effects and reasons for a morale check."""

from collections.abc import Callable

from attrs import evolve

from tracker.core.base.language import _, ngettext
from tracker.core.fight.effect_names import effect_label
from tracker.core.fight.sheet import Sheet, Spell, Weapon
from tracker.core.fight.state import Declaration, Effect, Intent
from tracker.core.rules.ruleset import Influence
from tracker.core.tables.weapon_names import weapon_label
from tracker.core.text.words import hits, names, signed, term


def weapons_or_spell(plan: Declaration, sheet: Sheet) -> str:
    """Name the declared spell or weapons with the number of attacks, as in `axe ×2`."""
    weapons = " + ".join(weapon.name for weapon_id in plan.weapons if (weapon := sheet.weapon(weapon_id)))
    several = "/".join(map(str, plan.split)) or (f"×{plan.attacks}" if plan.attacks > 1 else "")
    stars = "*" * plan.stars if plan.action == "spell" else ""
    return f"{plan.spell or weapons}{stars} {several}".strip()


def declaration(plan: Declaration, sheet: Sheet, target: str) -> str:
    action = term(plan.action)
    if weapons := weapons_or_spell(plan, sheet):
        action += f" ({weapons})"
    if target and plan.action != "hold":
        return _("{action} against {target}", action=action, target=target)
    return action


def with_intent(plan: str, intent: Intent, name: Callable[[str], str]) -> str:
    """Add to a declaration in words how it is to be carried out. `name` gives the name for an id."""
    details = [
        (intent.targets, _("also against {who}", who=names([name(who) for who in intent.targets[1:]]))),
        (intent.aim, _("aiming with {ob}", ob=intent.aim)),
        (intent.subdue, _("to subdue")),
        (intent.push, _("to push back")),
        (intent.flee, _("to leave the melee")),
    ]
    return ", ".join([plan, *(words for applies, words in details if applies)])


def sheet_in_brief(sheet: Sheet) -> str:
    values = _(
        "level {level}, {hits}, AT {at}, DB {db}",
        level=sheet.level,
        hits=hits(sheet.hits),
        at=sheet.at,
        db=sheet.db,
    )
    return f"{values} · {sheet.notes}" if sheet.notes else values


def sheet_in_a_line(sheet: Sheet) -> str:
    """Return what an import has made of a combatant, without the name."""
    return f"{sheet_in_brief(evolve(sheet, notes=''))} · {arms_in_brief(sheet)}"


def arms_in_brief(sheet: Sheet) -> str:
    """Return the weapons with their OBs, the shield and an unusual size."""
    parts = [f"{weapon.name} {weapon.ob}" for weapon in sheet.weapons] or [_("no weapon")]
    if sheet.shield != "none":
        parts.append(f"{_('Shield')}: {term(sheet.shield)}")
    if sheet.size != "normal":
        parts.append(term(sheet.size))
    return ", ".join(parts)


def weapon_in_brief(weapon: Weapon) -> str:
    return _(
        "OB {ob}, {kind}, table {table}",
        ob=weapon.ob,
        kind=term(weapon.kind),
        table=weapon_label(weapon.table),
    )


def spell_in_brief(spell: Spell) -> str:
    labels = [
        (True, _("level {n}", n=spell.level) + "*" * spell.stars),
        (spell.kind != "ordinary", term(spell.kind)),
        (spell.prepare, _("{rounds} to prepare", rounds=rounds(spell.prepare))),
        (spell.weapon, term("elemental")),
        (spell.effect, effect_label(spell.effect)),
        (spell.wound, spell.wound),
        (spell.heal, _("heals {wound}", wound=spell.heal)),
    ]
    return ", ".join(label for present, label in labels if present)


def _influence(influence: Influence) -> str:
    """List what an effect does, as in `OB +5, DB +5`."""
    regained = ngettext(
        "{hits} hit a round", "{hits} hits a round", abs(influence.hits), hits=signed(influence.hits)
    )
    labels = [
        (influence.ob, f"{_('OB')} {signed(influence.ob)}"),
        (influence.db, f"{_('DB')} {signed(influence.db)}"),
        (influence.size, _("size {steps}", steps=signed(influence.size))),
        (influence.haste > 1, _("haste ×{n}", n=influence.haste)),
        (influence.hits, regained),
        (influence.helpless, term("helpless")),
    ]
    return ", ".join(label for present, label in labels if present)


def effect_in_full(effect: Effect, name: Callable[[str], str] | None = None) -> str:
    """With `name`, which gives the name for an id, it also says whose action or fall ends the effect."""
    ends = [] if effect.until is None else [_("until the end of round {n}", n=effect.until)]
    if name and effect.until_action:
        ends.append(_("until {who} has acted", who=name(effect.until_action)))
    if name and effect.caster:
        ends.append(_("until {who} falls", who=name(effect.caster)))
    until = ", ".join(ends) or _("until ended")
    influence = _influence(effect.influence)
    details = f"{influence}, {until}" if influence else until
    return f"{effect_label(effect.label)} ({details})"


def effect_in_brief(effect: Effect, round_now: int) -> str:
    """Name the effect with the rounds that it has left, counting the current one."""
    label = effect_label(effect.label)
    return label if effect.until is None else f"{label} {effect.until - round_now + 1}"


def morale_reason(key: str) -> str:
    """Say why a morale check is due. The key is "leader", or the percentage of the side that is out."""
    return _("the leader is out") if key == "leader" else _("{n}% are out", n=key)


def rounds(count: int) -> str:
    return ngettext("{n} round", "{n} rounds", count)
