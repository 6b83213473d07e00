"""A forecast for the command line: as JSON data, and as plain text."""

from tracker.core.documents.table import table_lines
from tracker.core.fight.conversion import Raw
from tracker.features.forecast import words as forecast
from tracker.features.forecast.estimate import Estimate
from tracker.features.forecast.totals import interval


def forecast_data(estimate: Estimate) -> Raw:
    totals, mean = estimate.totals, estimate.mean
    sides = []
    for side in estimate.sides:
        low, high = interval(totals.wins[side], totals.runs)
        sides.append({"side": side, "wins": mean(totals.wins[side]), "low": low, "high": high})
    combatants = [
        {
            "name": one.name,
            "side": one.sheet.side,
            "dead": mean(totals.dead[one.id]),
            "out": mean(totals.out[one.id]),
            "mean_hits_taken": mean(totals.hits_taken[one.id]),
            "mean_hits_to_party": mean(totals.hits_dealt[one.id]),
            "mean_power_spent": mean(totals.power_spent[one.id]),
        }
        for one in estimate.fight.combatants
    ]
    return {
        "runs": totals.runs,
        "attacks": totals.attacks,
        "unconfirmed_criticals": totals.unconfirmed,
        "rounds": totals.mean_rounds,
        "round_shares": {str(rounds): mean(count) for rounds, count in sorted(totals.rounds.items())},
        "undecided": mean(totals.wins[""]),
        "party_wins": mean(totals.party_wins),
        "party_death": mean(totals.with_a_death),
        "difficulty": estimate.difficulty,
        "typical_run": totals.typical_run,
        "worst_run": totals.worst_run,
        "sides": sides,
        "combatants": combatants,
    }


def forecast_lines(estimate: Estimate) -> list[str]:
    return [
        forecast.headline(estimate),
        "",
        *table_lines(forecast.sides_table(estimate)),
        "",
        *table_lines(forecast.party_table(estimate)),
        "",
        *forecast.findings(estimate),
    ]
