"""Short descriptions of declarations, tactics, sheets, weapons, spells and effects."""

from attrs import asdict, evolve

from tracker.core.base.language import N_, _, ngettext
from tracker.core.base.strings import folded
from tracker.core.fight.effect_names import effect_label
from tracker.core.fight.sheet import ESSENTIALS, Item, Power, Sheet, Spell, Weapon
from tracker.core.fight.sheet_data import as_typed
from tracker.core.fight.state import NO_INTENT, Declaration, Effect, Intent, Reason
from tracker.core.fight.targeting import CASTING
from tracker.core.rules.keys import Key, keys_of
from tracker.core.rules.ruleset import Influence
from tracker.core.rules.tactics import Tactics
from tracker.core.rules.wounds import Wound
from tracker.core.tables.weapon_names import weapon_label
from tracker.core.text.words import Namer, hits, names, number, signed, term, wound_in_words

_REASONS: dict[Reason, str] = {
    "engaged": N_("keeps its foe"),
    "attacked": N_("strikes back"),
    "free": N_("the fewest attackers"),
    "weakest": N_("the weakest"),
    "soft": N_("a caster or light armour"),
    "dangerous": N_("the most dangerous"),
    "patient": N_("needs help"),
    "unable": N_("cannot attack"),
    "withdraws": N_("a fighting withdrawal"),
    "no-room": N_("no room to attack"),
    "waits": N_("lets the foe come"),
    "closes": N_("closes in"),
    "strengthens": N_("strengthens a friend"),
    "unarmed": N_("picks up its weapon"),
    "prone": N_("gets up"),
    "idle": N_("nothing to attack"),
}


def weapons_or_spell(plan: Declaration, sheet: Sheet) -> str:
    """Name the declared spell or weapons with the number of attacks, as in `axe ×2`."""
    weapons = " + ".join(weapon.name for weapon_id in plan.weapons if (weapon := sheet.weapon(weapon_id)))
    several = "/".join(map(str, plan.split)) or (f"×{plan.attacks}" if plan.attacks > 1 else "")
    stars = "*" * plan.stars if plan.action == "spell" else ""
    return f"{plan.spell or plan.item or weapons}{stars} {several}".strip()


def plan_in_words(plan: Declaration, sheet: Sheet, name: Namer, intent: Intent = NO_INTENT) -> str:
    """Say what is declared, as in `melee (axe) against Orc`, `Mend on Ylva` or `a move towards Orc`."""
    details = [
        (intent.aim, _("aiming with {ob}", ob=intent.aim)),
        (intent.subdue, _("to subdue")),
        (intent.push, _("to push back")),
        (intent.flee, _("to leave the melee")),
    ]
    targets = [] if intent.flee else [name(who) for who in intent.targets or (plan.target,) if who]
    action = _action_and_target(plan, sheet, names(targets))
    return ", ".join([action, *(words for applies, words in details if applies)])


def _action_and_target(plan: Declaration, sheet: Sheet, target: str) -> str:
    action, means = term(plan.action), weapons_or_spell(plan, sheet)
    if plan.action in CASTING:
        spell = means if plan.spell or plan.weapons else action + means
        return _("{casting} on {targets}", casting=spell, targets=target) if target else spell
    if plan.action == "use":
        return _("{casting} on {targets}", casting=means, targets=target) if target else means
    if plan.action == "pickup":
        return _("picking up the {weapon}", weapon=means)
    if plan.action == "move":
        if plan.place is not None:
            target = f"{plan.place}'"
        move = _("a move towards {target}", target=target) if target else _("a move")
        return f"{move} (×{plan.pace:g})" if plan.pace else move
    if means:
        action += f" ({means})"
    if target and plan.action != "hold":
        return _("{action} against {target}", action=action, target=target)
    return action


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
    """Describe a combatant's main values and weapons in one line, without its name and notes."""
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
    values = _(
        "OB {ob}, {kind}, table {table}",
        ob=weapon.ob,
        kind=term(weapon.kind),
        table=weapon_label(weapon.table),
    )
    return ", ".join([values, *weapon_state(weapon)])


def weapon_state(weapon: Weapon) -> list[str]:
    """List whether a weapon is broken or dropped, and its shots if they are counted."""
    state = [_("broken")] if weapon.broken else [_("dropped")] if weapon.dropped else []
    return state if weapon.shots is None else [*state, shots_left(weapon.shots)]


def shots_left(count: int) -> str:
    return ngettext("{n} shot left", "{n} shots left", count) if count else _("no shots left")


def left(count: int) -> str:
    return _("{n} left", n=count) if count else _("none left")


def spell_in_brief(spell: Spell, sheet: Sheet | None = None) -> str:
    """Describe a spell. With its caster's sheet, one that attacks is described with its OB and table."""
    weapon = sheet.weapon(spell.weapon) if sheet else None
    attack = f"{_('OB')} {weapon.ob}, {weapon_label(weapon.table)}" if weapon else term("elemental")
    labels = [
        (True, _("level {n}", n=spell.level) + "*" * spell.stars),
        (spell.kind != "ordinary", term(spell.kind)),
        (spell.prepare, _("{rounds} to prepare", rounds=rounds(spell.prepare))),
        (spell.failure and not spell.weapon, _("fails up to {n}", n=spell.failure)),
        (spell.weapon, attack),
    ]
    return ", ".join([*(label for present, label in labels if present), *_what_it_does(spell)])


def item_in_brief(item: Item) -> str:
    return ", ".join([left(item.count), *_what_it_does(item)])


def _what_it_does(power: Power) -> list[str]:
    labels = [
        (power.effect, effect_label(power.effect)),
        (power.influence, _influence(power.influence or Influence())),
        (power.wound, power.wound),
        (power.heal, _("heals {wound}", wound=power.heal)),
    ]
    return [label for present, label in labels if present and label]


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


def effect_in_full(effect: Effect, name: Namer | None = None) -> str:
    """Say what an effect does and how long it lasts. With `name`, also say whose action or fall ends it."""
    ends = [] if effect.until is None else [_("until the end of round {n}", n=effect.until)]
    if name and effect.until_action:
        ends.append(_("until {who} has acted", who=name(effect.until_action)))
    if name and effect.caster:
        ends.append(_("until {who} falls", who=name(effect.caster)))
    until = ", ".join(ends) or _("until ended")
    influence = _influence(effect.influence)
    details = f"{influence}, {until}" if influence else until
    return f"{effect_label(effect.label)} ({details})"


def morale_reason(key: str) -> str:
    """Say why a morale check is due. The key is "leader", or the percentage of the side that is out."""
    return _("the leader is out") if key == "leader" else _("{n}% are out", n=key)


def rounds(count: int) -> str:
    return ngettext("{n} round", "{n} rounds", count)


def reason_in_words(reason: Reason) -> str:
    """Say why tactics have chosen a target or an action."""
    return _(_REASONS[reason]) if reason else ""


def tactics_in_brief(tactics: Tactics) -> str:
    """Say how these tactics attack, whom they choose, and how much they mind being hurt."""
    prefers = {"melee": _("melee"), "missiles": _("Missiles"), "spells": _("Spells")}[tactics.prefers]
    chooses = _("its attacker") if tactics.chooses == "attacker" else reason_in_words(tactics.chooses)
    parry = (
        _("caution {points}", points=f"{tactics.parry}–{tactics.parry_pressed}")
        if tactics.parry_pressed
        else ""
    )
    return " · ".join(filter(None, (prefers[:1].upper() + prefers[1:], chooses, parry)))


def carried(wounds: Wound, power_spent: int) -> str:
    """Say what a combatant brings along from an earlier fight."""
    parts = []
    if wounds:
        parts.append(f"{_('Wounds')}: {wound_in_words(wounds)}")
    if power_spent:
        parts.append(_("{n} PP spent", n=power_spent))
    return ", ".join(parts)


def weapon_details(weapon: Weapon) -> str:
    """List a weapon's table, grip and quality, as far as its name does not tell them already."""
    labels = [weapon_label(weapon.table), term(weapon.grip if weapon.kind == "melee" else weapon.kind)]
    if weapon.quality != "normal":
        labels.append(term(weapon.quality))
    labels += weapon_state(weapon)
    distinct = {folded(label): label for label in labels}
    return ", ".join(label for key, label in distinct.items() if key != folded(weapon.name))


def traits(sheet: Sheet) -> list[str]:
    """List a combatant's move and whatever else sets it apart, without its main values and weapons."""
    keys = [key for key in keys_of(Sheet) if key.trait and key.group != ESSENTIALS]
    keys.sort(key=lambda key: (key.type is not bool, key.default is None, key.name == "move"))
    values = ((key, getattr(sheet, key.name)) for key in keys)
    return [_trait(key, value) for key, value in values if value != key.default or key.name == "move"]


def _trait(key: Key, value: object) -> str:
    label = _(key.label)
    match value:
        case bool():
            return label
        case int() if key.name == "haste":
            return f"{label} ×{value}"
        case int():
            is_bonus = key.name in ("resistance", "morale_bonus")
            return f"{label} {signed(value) if is_bonus else number(value)}"
        case tuple():
            return f"{label}: {as_typed([asdict(pair) for pair in value])}"
    return f"{label}: {term(str(value))}"
