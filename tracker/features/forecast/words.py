"""A forecast in words."""

from collections.abc import Mapping

from tracker.core.base.language import N_, _, ngettext
from tracker.core.documents.table import NOTHING, Table
from tracker.core.fight.state import Fight
from tracker.core.tables.model import CRITICAL_TABLES
from tracker.core.tables.table_set import TableSet
from tracker.core.text.odds import percent, unconfirmed_sentence
from tracker.core.text.words import hits, names
from tracker.features.forecast.estimate import Difficulty, Estimate
from tracker.features.forecast.run import MOST_ROUNDS
from tracker.features.forecast.totals import interval

DIFFICULTIES: dict[Difficulty, str] = {
    "easy": N_("easy"),
    "fair": N_("fair"),
    "hard": N_("hard"),
    "deadly": N_("deadly"),
}


def chance(count: int, runs: int) -> str:
    """Give a share with the half width of its 95% interval, as in “62% (±3)”."""
    low, high = interval(count, runs)
    return f"{percent(count / runs)} (±{max(1, round(50 * (high - low)))})"


def headline(estimate: Estimate) -> str:
    totals = estimate.totals
    outcome = ngettext(
        "The party wins {chance} in about {n} round.",
        "The party wins {chance} in about {n} rounds.",
        max(1, totals.rounds_at(0.5)),
        chance=chance(totals.party_wins, totals.runs),
    )
    risk = _("No character dies.")
    if totals.with_a_death:
        share, who = percent(estimate.mean(totals.with_a_death)), estimate.most_at_risk.name
        risk = _("Someone dies in {chance}, most often {who}.", chance=share, who=who)
    return " ".join([outcome, risk, *caveats(estimate)])


def caveats(*estimates: Estimate) -> list[str]:
    return [unconfirmed_sentence()] if any(estimate.totals.unconfirmed for estimate in estimates) else []


def progress(*estimates: Estimate) -> str:
    done, wanted = (
        sum(estimate.totals.runs for estimate in estimates),
        sum(estimate.wanted for estimate in estimates),
    )
    if done < wanted:
        return _("{done} of {wanted} runs", done=done, wanted=wanted)
    return ngettext("{n} run", "{n} runs", done)


def sides_table(estimate: Estimate) -> Table:
    runs, wins = estimate.totals.runs, estimate.totals.wins
    labels = {side: side for side in estimate.sides} | ({"": _("undecided")} if wins[""] else {})
    rows = [
        [label, percent(wins[side] / runs), "–".join(map(percent, interval(wins[side], runs)))]
        for side, label in labels.items()
    ]
    return Table([_("Side"), _("Wins"), _("95% interval")], rows, (1, 2))


def party_table(estimate: Estimate) -> Table:
    totals, mean = estimate.totals, estimate.mean
    rows = [
        [
            member.name,
            percent(mean(totals.out[member.id])),
            percent(mean(totals.dead[member.id])),
            str(round(mean(totals.hits_taken[member.id]))),
            str(round(mean(totals.power_spent[member.id]))) if member.sheet.spells else NOTHING,
        ]
        for member in estimate.party
        if member.health != "dead"
    ]
    return Table([_("Name"), _("Falls"), _("Dies"), _("Hits taken"), _("Power points")], rows, (1, 2, 3, 4))


def findings(estimate: Estimate) -> list[str]:
    """Return sentences on how long the fight takes, and who does the harm."""
    totals = estimate.totals
    least, most = (max(1, totals.rounds_at(share)) for share in (0.1, 0.9))
    sentences = [
        ngettext(
            "Eight of ten fights take {span} round; the longest took {longest}.",
            "Eight of ten fights take {span} rounds; the longest took {longest}.",
            most,
            span=most if least == most else f"{least}–{most}",
            longest=max(1, *totals.rounds),
        )
    ]
    if (foes := estimate.foes) and totals.hits_dealt[foes[0].id] > 0:
        dealt = hits(round(estimate.mean(totals.hits_dealt[foes[0].id])))
        sentences.append(_("{who} does the most harm: {hits} a fight.", who=foes[0].name, hits=dealt))
    if totals.wins[""]:
        sentences.append(
            _("Undecided means that no side is left, or several after {limit} rounds.", limit=MOST_ROUNDS)
        )
    return sentences


def basis(fight: Fight, tables: TableSet) -> list[str]:
    """Return sentences on what a forecast of this fight rests on."""
    how = _(
        "All play by tactics under the ruleset “{rules}”. There is no map, so no ground and no cover.",
        rules=fight.rules.name,
    )
    return [_whose_tables(fight, tables), how]


def _whose_tables(fight: Fight, tables: TableSet) -> str:
    used = sorted({weapon.table for combatant in fight.combatants for weapon in combatant.sheet.weapons})
    built_in = [name for name in used if not tables.path("attack", name)]
    own_criticals = any(tables.path("critical", name) for name in tables.critical_names())
    if built_in == used and not own_criticals:
        return _("It rests on Overroll's invented tables, not the published ones.")
    if not own_criticals and not built_in:
        return _("It rests on your attack tables, and on Overroll's invented criticals.")
    if not all(tables.path("critical", name) for name in CRITICAL_TABLES):
        built_in.append(_("any critical or fumble table that you lack"))
    if built_in:
        return _(
            "It rests on your tables, and on Overroll's invented ones for {tables}.", tables=names(built_in)
        )
    return _("It rests on your own tables.")


def counts_table(name: str, by_count: Mapping[int, Estimate]) -> Table:
    rows = [
        [
            str(count),
            chance(estimate.totals.party_wins, estimate.totals.runs),
            chance(estimate.totals.with_a_death, estimate.totals.runs),
            _(DIFFICULTIES[estimate.difficulty]),
        ]
        for count, estimate in by_count.items()
        if estimate.totals.runs
    ]
    return Table([name, _("The party wins"), _("Someone dies"), ""], rows, (0, 1, 2))
