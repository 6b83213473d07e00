"""Reviews and tallies as JSON and CSV. Scripts rely on these keys: add to them, and never change one."""

import json

from tracker.core.experience.points import KINDS, ExperienceLine, points_of
from tracker.core.fight.conversion import Raw
from tracker.core.rules.terms import SEVERITIES
from tracker.core.text.experience import describe, line_sum
from tracker.core.text.story import Phrase
from tracker.features.review.dice_statistics import DiceStatistics
from tracker.features.review.ledger import LedgerLine
from tracker.features.review.reports.contents import Review
from tracker.features.review.reports.spreadsheet import Spreadsheet
from tracker.features.review.tally import Score, Tally

EVENT_COLUMNS = ("round", "kind", "actor", "target", "means", "outcome", "hits", "criticals", "level")
_PLAIN_COLUMNS = (
    "name", "side", "player", "fights", "hits_given", "hits_taken", "bled_given", "bled_taken",
    "healing_given", "healing_taken", "fumbles",
)  # fmt: skip
_SECRET_KEYS = ("hits_given", "bled_given", "experience", "experience_parts", "experience_lines")
TALLY_COLUMNS = (
    *_PLAIN_COLUMNS,
    *(
        f"criticals_{direction}_{severity.lower()}"
        for direction in ("given", "taken")
        for severity in SEVERITIES
    ),
    *("kills", "kill_levels", "knockouts", "knockout_levels", "spells", "spell_levels"),
    "experience",
    *(f"experience_{kind}" for kind in KINDS),
)


def review_json(review: Review) -> str:
    progress = review.progress
    return _json(
        {
            "title": review.title,
            "date": review.day and review.day.isoformat(),
            "ended": review.ended,
            "rounds": list(progress.rounds),
            "combatants": [
                {"name": combatant.name, "side": combatant.side, "status": combatant.status}
                for combatant in review.combatants
            ],
            "summary": _texts(review.story.summary),
            "story": [
                {"round": round_, "text": _texts(paragraphs)} for round_, paragraphs in review.story.chapters
            ],
            "events": [_event(line) for line in review.ledger],
            "hits": [
                {"name": combatant.name, "hits": combatant.hits, "left": combatant.left}
                for combatant in progress.combatants
            ],
            "sides": [
                {
                    "side": side.side,
                    "fighting": side.fighting,
                    "strength": side.strength,
                    "morale": side.morale,
                }
                for side in progress.sides
            ],
            "dice": [_dice(dice) for dice in review.dice],
            "tally": _scores(review.tally),
        }
    )


def tally_json(tally: Tally, titles: list[str]) -> str:
    return _json({"fights": titles, "tally": _scores(tally)})


def review_sheet(review: Review) -> Spreadsheet:
    return Spreadsheet(EVENT_COLUMNS, map(_event, review.ledger))


def tally_sheet(tally: Tally) -> Spreadsheet:
    return Spreadsheet(TALLY_COLUMNS, map(_csv_row, _scores(tally)))


def _texts(paragraphs: list[list[Phrase]]) -> list[str]:
    return [" ".join(phrase.text for phrase in phrases) for phrases in paragraphs]


def _event(line: LedgerLine) -> Raw:
    return {key: None if (value := getattr(line, key)) == "" else value for key in EVENT_COLUMNS}


def _dice(dice: DiceStatistics) -> Raw:
    return {
        "name": dice.name or None,
        "rolled_by": dice.roller,
        "count": len(dice.faces),
        "mean": round(dice.mean, 2),
        "bands": dice.bands,
        "verdict": dice.verdict,
    }


def _scores(tally: Tally) -> list[Raw]:
    secret: Raw = {} if tally.complete else dict.fromkeys(_SECRET_KEYS)
    return [_score(score) | secret for score in tally.scores]


def _score(score: Score) -> Raw:
    data: Raw = {"name": score.name, "side": score.side, "player": score.player, "fights": score.fights}
    for direction, exchange in (("given", score.given), ("taken", score.taken)):
        data |= {
            f"hits_{direction}": exchange.hits,
            f"bled_{direction}": exchange.bled,
            f"healing_{direction}": exchange.healing,
            f"criticals_{direction}": {severity: exchange.criticals[severity] for severity in SEVERITIES},
        }
    return data | {
        "kills": [{"name": victim.name, "level": victim.level} for victim in score.kills],
        "knockouts": [{"name": victim.name, "level": victim.level} for victim in score.knockouts],
        "spells": [{"level": level, "count": count} for level, count in sorted(score.spells.items())],
        "fumbles": score.fumbles,
        "experience": points_of(score.experience),
        "experience_parts": score.experience_parts,
        "experience_lines": list(map(_experience_line, score.experience)),
    }


def _experience_line(line: ExperienceLine) -> Raw:
    data: Raw = {"key": line.key, "kind": line.kind, "points": line.points, "worked_out": line.worked_out}
    return data | {"text": describe(line), "sum": line_sum(line)}


def _csv_row(score: Raw) -> Raw:
    """Turn a score as JSON has it into a row of the CSV."""
    row = {key: score[key] for key in (*_PLAIN_COLUMNS, "experience")}
    row |= {f"experience_{kind}": (score["experience_parts"] or {}).get(kind) for kind in KINDS}
    for key in ("criticals_given", "criticals_taken"):
        row |= {f"{key}_{severity.lower()}": count for severity, count in score[key].items()}
    for kind in ("kill", "knockout"):
        victims = score[f"{kind}s"]
        levels = tuple(victim["level"] for victim in victims if victim["level"] is not None)
        row |= {f"{kind}s": len(victims), f"{kind}_levels": levels}
    levels = tuple(spell["level"] for spell in score["spells"] for _cast in range(spell["count"]))
    return row | {"spells": len(levels), "spell_levels": levels}


def _json(data: Raw) -> str:
    return json.dumps(data, ensure_ascii=False) + "\n"
