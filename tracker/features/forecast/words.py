"""A forecast in words."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from tracker.core.base.language import N_, _, ngettext
from tracker.core.documents.table import NOTHING, Table
from tracker.core.text.odds import assumed_sentence, percent, unconfirmed_sentence
from tracker.core.text.words import hits
from tracker.features.forecast.run import MOST_ROUNDS
from tracker.features.forecast.scenario import characters_and_henchmen
from tracker.features.forecast.totals import Difficulty, Estimate, interval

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
    characters, henchmen = characters_and_henchmen(estimate.fight)
    risks = [_("No character dies.")]
    if totals.with_a_death:
        who = max(characters, key=lambda character: totals.dead[character.id]).name
        share = percent(estimate.mean(totals.with_a_death))
        risks = [_("Someone dies in {chance}, most often {who}.", chance=share, who=who)]
    if henchmen:
        share = percent(estimate.mean(totals.with_a_dead_henchman))
        risks.append(_("A henchman dies in {chance}.", chance=share))
    return " ".join([outcome, *risks, *caveats(estimate)])


def caveats(*estimates: Estimate) -> list[str]:
    said = [unconfirmed_sentence()] if any(estimate.totals.unconfirmed for estimate in estimates) else []
    return [*said, assumed_sentence()] if any(estimate.totals.assumed for estimate in estimates) else said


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
        for member in chain(*characters_and_henchmen(estimate.fight))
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


def chances(estimate: Estimate) -> dict[str, int]:
    """Return the columns of “How many?”, each with the number of runs in which it happened."""
    totals, (_characters, henchmen) = estimate.totals, characters_and_henchmen(estimate.fight)
    columns = {_("The party wins"): totals.party_wins, _("Someone dies"): totals.with_a_death}
    return columns | ({_("A henchman dies"): totals.with_a_dead_henchman} if henchmen else {})


def new_difficulties(estimates: Sequence[Estimate]) -> list[Difficulty | None]:
    """Return the difficulty of each estimate, or None where it is the same as that of the one before."""
    each = [totals.difficulty if totals.runs else None for _fight, totals in estimates]
    return [None if this == before else this for before, this in pairwise([None, *each])]


def counts_table(name: str, counts: Iterable[int], estimates: Sequence[Estimate]) -> Table:
    rows = [
        [
            str(count),
            *(chance(runs, estimate.totals.runs) for runs in chances(estimate).values()),
            _(DIFFICULTIES[difficulty]) if difficulty else "",
        ]
        for count, estimate, difficulty in zip(counts, estimates, new_difficulties(estimates), strict=True)
        if estimate.totals.runs
    ]
    heads = [name, *chances(estimates[0])]
    return Table([*heads, ""], rows, tuple(range(len(heads))))
