"""Declarations, sheets, spells, effects and morale alarms, each in a few words."""

from tracker.base.language import _, ngettext
from tracker.fight.effect_names import preset_label
from tracker.fight.sheet import Sheet, Spell, Weapon
from tracker.fight.state import Declaration, Effect
from tracker.rules.ruleset import Influence
from tracker.tables.weapon_names import weapon_label
from tracker.text.words import signed, term


def means(plan: Declaration, sheet: Sheet) -> str:
    """The spell or the weapons, and how often."""
    weapons = " + ".join(weapon.name for each in plan.weapons if (weapon := sheet.weapon(each)))
    several = "/".join(map(str, plan.split)) or (f"×{plan.attacks}" if plan.attacks > 1 else "")
    stars = "*" * plan.stars if plan.action == "spell" else ""
    return f"{plan.spell or weapons}{stars} {several}".strip()


def declaration(plan: Declaration, sheet: Sheet, target: str) -> str:
    said = term(plan.action) + (f" ({how})" if (how := means(plan, sheet)) else "")
    return (
        _("{action} against {target}", action=said, target=target)
        if target and plan.action != "hold"
        else said
    )


def sheet_in_brief(sheet: Sheet) -> str:
    values = _(
        "level {level}, {hits} hits, AT {at}, DB {db}",
        level=sheet.level,
        hits=sheet.hits,
        at=sheet.at,
        db=sheet.db,
    )
    return " · ".join(filter(None, [values, sheet.notes]))


def weapon_in_brief(weapon: Weapon) -> str:
    return _(
        "OB {ob}, {kind}, table {table}",
        ob=weapon.ob,
        kind=term(weapon.kind),
        table=weapon_label(weapon.table),
    )


def spell_in_brief(spell: Spell) -> str:
    named = [
        (True, _("level {n}", n=spell.level) + "*" * spell.stars),
        (spell.kind != "ordinary", term(spell.kind)),
        (spell.prepare, _("{rounds} to prepare", rounds=rounds(spell.prepare))),
        (spell.weapon, term("elemental")),
        (spell.effect, preset_label(spell.effect)),
        (spell.wound, spell.wound),
        (spell.heal, _("heals {wound}", wound=spell.heal)),
    ]
    return ", ".join(words for present, words in named if present)


def influence(does: Influence) -> str:
    named = [
        (does.ob, f"{_('OB')} {signed(does.ob)}"),
        (does.db, f"{_('DB')} {signed(does.db)}"),
        (does.size, _("size {steps}", steps=signed(does.size))),
        (does.haste > 1, _("haste ×{n}", n=does.haste)),
        (does.hits, _("{hits} hits a round", hits=signed(does.hits))),
        (does.helpless, term("helpless")),
    ]
    return ", ".join(words for present, words in named if present)


def effect_in_full(effect: Effect) -> str:
    until = _("until ended") if effect.until is None else _("until the end of round {n}", n=effect.until)
    return f"{preset_label(effect.label)} ({', '.join(filter(None, [influence(effect.influence), until]))})"


def effect_in_brief(effect: Effect, round_now: int) -> str:
    """With its rounds left, this one included."""
    label = preset_label(effect.label)
    return label if effect.until is None else f"{label} {effect.until - round_now + 1}"


def alarm(key: str) -> str:
    return _("the leader is out") if key == "leader" else _("{n}% are out", n=key)


def rounds(count: int) -> str:
    return ngettext("{n} round", "{n} rounds", count)
