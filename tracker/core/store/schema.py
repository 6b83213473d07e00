"""The names of the save format: every key, and the tag of every kind of event and change.

Released saves use these names, so they never change. A field whose name is not its key is listed as
`renamed`. A new key needs a default. A value that equals its field's default is not written, so the defaults
are part of the format too.
"""

from collections.abc import Mapping

import attrs

from tracker.core.fight import changes, events, sheet, state
from tracker.core.rules import dice, ruleset, sums, tactics, wound_dice
from tracker.core.store.opening import Opening
from tracker.core.tables import model

FORMAT = 1


class Table:
    """The keys under which a class is saved. Each holds the field of its name, unless it is `renamed`.

    The keys in `ids` hold one or more combatants' ids, and those in `records` the number of a record.
    An optional id may also be empty, and an optional record number 0.
    """

    def __init__(
        self,
        cls: type,
        keys: str,
        *,
        renamed: Mapping[str, str] = {},
        ids: str = "",
        optional_ids: str = "",
        records: str = "",
        optional_records: str = "",
    ) -> None:
        self.cls = cls
        self.fields = {key: renamed.get(key, key) for key in keys.split()}
        self.ids, self.optional_ids = ids.split(), optional_ids.split()
        self.records, self.optional_records = records.split(), optional_records.split()
        saved = {field.name for field in attrs.fields(cls) if field.init}
        if unmatched := saved.symmetric_difference(self.fields.values()):
            raise TypeError(f"{cls.__name__} and the save format disagree about {sorted(unmatched)}.")


EVENT_TAG = "kind"
EVENTS = {
    "add": Table(events.Joined, "who", ids="who"),
    "party": Table(events.CaughtUp, "who", ids="who"),
    "remove": Table(events.Removed, "who", ids="who"),
    "set": Table(events.Edited, "who values", ids="who"),
    "declare": Table(events.Declared, "who auto", ids="who"),
    "surprise": Table(events.Surprised, "who", ids="who"),
    "parry": Table(
        events.Parried, "who points against weapon slid continues", ids="who", optional_ids="against"
    ),
    "initiative": Table(events.InitiativeSet, "who has", ids="who"),
    "delay": Table(events.Delayed, "who group", ids="who"),
    "pass": Table(events.Passed, "who", ids="who"),
    "move": Table(
        events.Moved,
        "who attempt cures toward pace difficulty percent fell source feet short_by away foes",
        ids="who foes",
        optional_ids="toward",
    ),
    "conflict": Table(events.Clashed, "who winner attempts stress stopped", ids="who", optional_ids="winner"),
    "attack": Table(events.Attacked, "blows moves"),
    "cast": Table(
        events.Cast,
        "who spell level points targets roll failure blows resistances affected effect harms cures deferred"
        " amounts",
        renamed={"harms": "wounds"},
        ids="who targets affected",
    ),
    "use": Table(
        events.Used,
        "who item level points targets roll failure blows resistances affected effect wounds cures deferred"
        " amounts",
        renamed={"item": "spell"},
        ids="who targets affected",
    ),
    "pickup": Table(events.PickedUp, "who weapon", ids="who"),
    "resist": Table(events.Resisted, "resistances"),
    "flee": Table(events.Fled, "who foes attempt escaped feet", ids="who foes"),
    "wound": Table(events.Wounded, "harms by hazard amounts", renamed={"harms": "wounds"}, optional_ids="by"),
    "heal": Table(events.Healed, "who cures by surplus amounts", ids="who surplus", optional_ids="by"),
    "effect": Table(events.Affected, "who label ended", ids="who"),
    "morale": Table(events.Checked, "checks"),
    "next": Table(events.Advanced, "round step ticks cures", renamed={"ticks": "upkeep"}),
    "dice": Table(events.Offered, "who dice", ids="who"),
    "note": Table(events.Noted, "text"),
    "award": Table(events.Awarded, "who points reason line", ids="who"),
    "fight": Table(events.Configured, "values"),
    "end": Table(events.Ended, "cures"),
    "void": Table(events.Voided, "record only", optional_ids="only", records="record"),
    "undo": Table(events.Undone, "records"),
    "redo": Table(events.Redone, "records"),
}

CHANGE_TAG = "do"
CHANGES = {
    "join": Table(changes.Join, "combatant"),
    "set": Table(
        changes.Set,
        "who sheet declaration parries initiative health nerve bearings loaded_in bonus power_spent"
        " prepared removed turn opponent reason auto_parry struck",
        renamed={"nerve": "morale", "bearings": "positions"},
        ids="who struck",
        optional_ids="opponent",
    ),
    "put": Table(changes.Put, "who injury effect delivery", ids="who"),
    "drop": Table(changes.Drop, "who injury effect delivery", ids="who"),
    "clock": Table(changes.Clock, "round step ended"),
    "configure": Table(changes.Configure, "setup rules"),
}

_RECORD_PARTS = (
    Table(
        events.Record,
        "n time seat event changes command remarks forced corrects",
        optional_records="corrects",
    ),
    Table(events.Attempt, "who total roll parts", ids="who"),
    Table(dice.Roll, "dice low auto"),
    Table(wound_dice.AmountRoll, "dice shown auto"),
    Table(wound_dice.Dice, "count sides added"),
    Table(sums.Part, "key value label basis"),
    Table(events.WoundTaken, "who wound criticals", ids="who"),
    Table(
        events.Critical,
        "severity table roll line column parts entry source shared softened rolled unconfirmed case assumed",
    ),
    Table(model.Entry, "wound text harm location cases"),
    Table(model.Case, "label wound"),
    Table(
        events.AttackResult,
        "attacker target weapon table kind at ob db roll total outcome readings hits criticals fumble wound"
        " larger_by stray push free_strike deferred overruled",
        ids="attacker target",
    ),
    Table(events.Reading, "total cell source"),
    Table(model.Cell, "hits severity table several fumble"),
    Table(events.Stray, "method aimed_at strayed roll pick", ids="aimed_at"),
    Table(events.Push, "pushed feet roll insight needs"),
    Table(events.Resistance, "who caster roll parts needs resisted", ids="who", optional_ids="caster"),
    Table(events.Cure, "who injury wound by record", ids="who", optional_ids="by", optional_records="record"),
    Table(events.Check, "who score parts roll outcome overruled", ids="who"),
    Table(events.UpkeepResult, "who what hits label", ids="who"),
)

_FIGHT_PARTS = (
    Table(Opening, "began curtain demo setup rules combatants"),
    Table(state.Setup, "title tables book own_dice seed auto auto_new_sides experience distance width"),
    Table(
        state.Combatant,
        "id sheet declaration parries initiative injuries health effects deliveries nerve bearings"
        " loaded_in bonus power_spent prepared removed turn opponent reason auto_parry struck",
        renamed={"nerve": "morale", "bearings": "positions"},
        ids="struck",
        optional_ids="opponent",
    ),
    Table(
        sheet.Sheet,
        "name side hits at db db_melee db_missile db_elemental shield constitution move size level ambush"
        " haste resistance power_points immune_stun immune_bleed player leader fearless hidden morale gear"
        " morale_bonus arrives notes weapons spells tactics auto alias experience cornered no_quarter"
        " skills rank away crit_reduction resistances items",
    ),
    Table(
        sheet.Weapon,
        "id name table ob kind grip fumble cap reload ranges quality direction shots dropped broken together",
    ),
    Table(sheet.NamedBonus, "name bonus"),
    Table(sheet.Item, "name count heal wound resistible against effect rounds influence waived"),
    Table(model.Band, "feet modifier"),
    Table(
        sheet.Spell,
        "name level stars kind prepare points failure weapon resistible effect influence rounds wound heal"
        " sustained against waived",
    ),
    Table(
        state.Declaration,
        "action target weapons attacks split spell stars kind item place pace",
        optional_ids="target",
    ),
    Table(state.Parry, "points against weapon forced", optional_ids="against"),
    Table(
        state.Injury,
        "id wound record round spares_round pending healed by location",
        optional_ids="by",
        optional_records="record",
    ),
    Table(
        state.Effect,
        "id label influence until record pending until_action caster summoned",
        optional_ids="until_action caster",
        optional_records="record",
    ),
    Table(state.DelayedSpell, "id record by injury effect heal", optional_ids="by", records="record"),
    Table(state.MoraleState, "standing checks fanatic faced left_after"),
    Table(state.AttackPosition, "target position cover feet range", ids="target"),
    Table(
        state.Turn,
        "deeds passed free_strikes changed_from not_before lost_initiative lost_actions surprised running"
        " newcomer lost_target declared parry_foe closing_in offered keeps_parry unready intent"
        " resumes losing",
        renamed={"deeds": "actions"},
        optional_ids="parry_foe",
    ),
    Table(state.Intent, "targets aim subdue push flee", ids="targets"),
    Table(state.ActionTaken, "slot target weapon", optional_ids="target"),
    Table(state.FreeStrike, "target rear ob db", ids="target"),
)

_RULESET_PARTS = (
    Table(
        ruleset.Ruleset,
        "name dice round change_of_action spells attack ob_modifiers db_modifiers shields cover closing_in"
        " several_attacks overrolls criticals size push subduing parry shooting_into_melee flight wounds"
        " morale effects auto tactics experience rest ranks manoeuvres",
    ),
    Table(ruleset.DiceRules, "high low"),
    Table(
        ruleset.RoundRules,
        "stress_on_preempting default_stress power_word melee quick_spell support_spell missile spell"
        " quick_stars double_haste triple_haste",
    ),
    Table(ruleset.ChangeRules, "attack manoeuvre special"),
    Table(ruleset.SpecialChange, "was now penalty"),
    Table(ruleset.SpellRules, "at_rounds_end resist_on level_band level_values centre_bonus prepare failure"),
    Table(ruleset.AttackRules, "top several hits_lost"),
    Table(ruleset.HitsLost, "over penalty"),
    Table(ruleset.Modifier, "value group kinds"),
    Table(ruleset.ByKind, "melee missile elemental"),
    Table(ruleset.ClosingRules, "walk per_foot round_to paces"),
    Table(ruleset.RankRules, "holds"),
    Table(ruleset.ManoeuvreRules, "modifiers paces usual step most running"),
    Table(ruleset.Pace, "pace cost"),
    Table(ruleset.SeveralRules, "most all_open_ended free_split least_share cap_criticals unarmed_caps"),
    Table(ruleset.OverrollRules, "when step_down one_roll"),
    Table(ruleset.CriticalRules, "modifier naturals grave_line aim over_top over_top_most"),
    Table(ruleset.SizeRules, "tables least_severity aim_skips aim_skips_up reduce_hits hit_shares"),
    Table(ruleset.PushRules, "allowed feet"),
    Table(ruleset.SubduingRules, "penalty tables accident"),
    Table(
        ruleset.ParryRules,
        "melee two_handed two_handed_dagger two_handed_limit larger_foe thrown missile elemental"
        " stunned_limit",
    ),
    Table(ruleset.ShootingRules, "methods least_stray divert_share positions least_tumult"),
    Table(ruleset.FlightRules, "needs_over per_foot least_feet most_feet level db_per_level lowers_ob"),
    Table(ruleset.WoundRules, "constitution dies_after stunned_skill"),
    Table(
        ruleset.MoraleRules,
        "base per_level checks withdraws flees friend_out foe_out own_losses foe_losses outnumbered"
        " badly_outnumbered bad_odds superior leader_out",
    ),
    Table(tactics.AutoRules, "most_attackers hurt heavy_bleeding ob_per_attack ball_targets"),
    Table(tactics.Tactics, "prefers chooses parry parry_pressed"),
    Table(
        ruleset.ExperienceRules,
        "hit_taken critical_taken critical_given least_foe_level stunned_share unconscious_share kill"
        " kill_per_level_higher kill_lower kill_per_level_lower rout_share spell spell_per_level spell_most"
        " levels further_level",
    ),
    Table(ruleset.LevelBand, "up_to points"),
    Table(ruleset.RestRules, "hours_per_hit hours_per_hit_active hours_for_power healing_times"),
    Table(ruleset.HealingTime, "penalty days"),
    Table(ruleset.Losses, "share modifier"),
    Table(ruleset.Influence, "ob db size haste hits helpless"),
)

TABLES = {
    table.cls: table
    for table in (*EVENTS.values(), *CHANGES.values(), *_RECORD_PARTS, *_FIGHT_PARTS, *_RULESET_PARTS)
}
