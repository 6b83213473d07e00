"""Each rule in a sentence or two, with the numbers of the ruleset in play."""

from tracker.core.base.language import _
from tracker.core.rules.ruleset import Ruleset
from tracker.core.text.words import signed


def explanations(rules: Ruleset) -> dict[str, str]:
    """Return the explanations, keyed by the key of a sum's part or by the name of a rule."""
    return _of_sums(rules) | _of_dice(rules) | _of_manoeuvres(rules)


def _of_sums(rules: Ruleset) -> dict[str, str]:
    position = _("Position: only one bonus counts. From the rear the foe has neither shield nor parry.")
    state = _("A foe who is stunned, down or prone is easier to hit. Only the best of these bonuses counts.")
    several = _("Several attacks share the whole OB. A negative OB is not divided.")
    if not rules.several_attacks.all_open_ended:
        several += " " + _("Only the first one's roll is open-ended.")
    if rules.several_attacks.cap_criticals:
        several += " " + _(
            "Each extra attack lowers the worst possible critical, or an unarmed cap, by a step."
        )
    parry = rules.parry
    return {
        "weapon": _("The OB is the weapon's OB, minus all parries, plus the modifiers."),
        "own": _("The DB is the target's own, plus its shield, its cover and its parry against this blow."),
        "parry": _(
            "A parry moves OB to DB, for each foe on its own. A point is worth less with a two-handed "
            "weapon or against a larger foe. Against thrown weapons it is worth {thrown}%, against arrows "
            "{missile}% and against elements {elemental}%, and only with a shield or cover.",
            thrown=parry.thrown,
            missile=parry.missile,
            elemental=parry.elemental,
        ),
        "hits-lost": _(
            "The larger the share of its hits that the attacker has lost, the larger the penalty."
        ),
        "wounds": _("The penalties of all wounds that have taken hold add up."),
        "effect": _("A timed effect counts until the end of its last round."),
        "bonus": _("An earlier critical gave this bonus, for one attack."),
        "change": _("Changing the action, weapon or parry after the declaration costs a penalty this round."),
        "surprise": _("Surprise gives a bonus, and the target loses its actions this round."),
        "shield": _("A shield's DB depends on the kind of attack."),
        "cover": _("Cover adds to the DB. It is remembered for this attacker and target."),
        "range": _(
            "The range is in feet for a weapon with bands, or else a modifier with its sign. "
            "It is remembered for this attacker and target."
        ),
        "listed": _("A modifier from your ruleset. Only one modifier of each group counts."),
        "centre": _("A ball spell gets a bonus against the target at its centre."),
        "gm": _("The GM's own modifier."),
        "overruled": _("The GM has overruled this number; the log marks it."),
        **dict.fromkeys(("flank", "rear"), position),
        **dict.fromkeys(("stunned", "down", "prone"), state),
        **dict.fromkeys(("attacks", "split"), several),
    }


def _of_dice(rules: Ruleset) -> dict[str, str]:
    overrolls = {
        "open-ended": _(
            "Overroll: after an open-ended roll, {top} comes off the total and what is left is read again, "
            "for as long as it hits. All hits add up."
        ),
        "over-top": _("Overroll: {top} comes off a total above that, and what is left is read again."),
        "never": _("These rules have no overrolls: a total counts as {top} at most."),
    }
    overroll = overrolls[rules.overrolls.when].format(top=rules.attack.top)
    if rules.overrolls.when != "never" and rules.overrolls.step_down:
        overroll += " " + _("Each further critical is capped one step lower.")
    return {
        "roll": _(
            "Total = roll + OB − DB. From {high} up the roll is open-ended: roll again and add.",
            high=rules.dice.high,
        ),
        "table": _("The total, up to the weapon's cap, is looked up on its table against the target's AT."),
        "overroll": overroll,
        "fumble": _(
            "A natural roll within the weapon's fumble range misses, and leads to a roll on a fumble table."
        ),
        "critical": _(
            "A critical is read at its roll {modifier}. Only a natural {naturals} reaches line {grave}.",
            modifier=signed(rules.criticals.modifier),
            naturals=" / ".join(map(str, rules.criticals.naturals)),
            grave=rules.criticals.grave_line,
        ),
        "over-top": _("A total over the table's top adds to the critical."),
        "size": _(
            "Against a larger foe only the graver criticals count. They have a table of their own, "
            "an open-ended roll, and the weapon's quality as their column."
        ),
        "wound": _("A step is simultaneous: a wound shows at once, and takes hold when the step ends."),
        "deferred": _(
            "In these rules most spells take effect at the round's end, even if the caster has fallen."
        ),
        "morale": _(
            "Morale holds if a d100 plus the modifiers does not exceed the score. Up to {withdraws} over it "
            "means withdrawal, up to {flees} over means flight, and more means surrender.",
            withdraws=rules.morale.withdraws,
            flees=rules.morale.flees,
        ),
        "resist": _(
            "A resistance roll is open-ended. It needs {needs} between equal levels, and more against "
            "a caster of a higher level.",
            needs=rules.spells.resist_on,
        ),
        "cast": _("A spell costs its power points. A ball is one roll against each target's own AT and DB."),
        "conflict": _(
            "Conflicting actions are settled first: the higher skill roll wins, or the GM decides."
        ),
        "move": _(
            "Moving comes before combat, and goes as far as pace × move × the manoeuvre's result. A walk "
            "needs no roll. Otherwise an open-ended roll, the skill and the difficulty give the result in "
            "percent, and below 0 one falls."
        ),
        "amount": _(
            "Dice in a wound or a healing are rolled once for all targets, and come to at least 1. "
            "Type their sum, or each die, as in 4,7,6."
        ),
        "hazard": _("A hazard has no attacker, and its wound takes hold at once."),
    }


def _of_manoeuvres(rules: Ruleset) -> dict[str, str]:
    shooting = rules.shooting_into_melee
    methods = {
        "by-stray": _(
            "A target in melee gets DB for its position, and the shot's fumble range widens by {least} or "
            "more. A natural roll in the added part becomes an attack on a partner.",
            least=shooting.least_stray,
        ),
        "by-percent": _(
            "For a shot into melee by percent, the GM sets a penalty. "
            "A d100 of up to {share}% of that penalty sends the shot at a partner.",
            share=shooting.divert_share,
        ),
        "by-position": _(
            "For a shot into melee by position, the penalty is one of {values}. "
            "A miss is then read against a partner, without the penalty.",
            values=" / ".join(map(str, shooting.positions)),
        ),
    }
    return methods | {
        "closing": _(
            "Closing in costs the distance as a share of the reach (pace × move × manoeuvre), plus the "
            "pace's cost. Where the rules allow a walk, that costs by the foot."
        ),
        "aim": _("Every {n} OB given up for aiming add 1 to the critical.", n=rules.criticals.aim),
        "ambush": _("In an ambush the attacker shifts the critical's roll by up to its ranks."),
        "subdue": _(
            "An attack to subdue gets {penalty}. The attacker may choose a lesser critical, and a death "
            "becomes unconsciousness, except on a natural {accident}.",
            penalty=signed(rules.subduing.penalty),
            accident=rules.subduing.accident,
        ),
        "push": _(
            "Pushing lowers the highest critical by a step, to drive the foe back {feet}'. "
            "One who resists must reach this attack's OB − DB.",
            feet=rules.push.feet,
        ),
        "tumult": " ".join(methods[f"by-{method}"] for method in shooting.methods),
        "flight": _(
            "Whoever leaves a melee gives the foe a free strike, and has no parry. It comes from the rear, "
            "unless a skill roll over {needs} gets them away.",
            needs=rules.flight.needs_over,
        ),
    }
