"""Reviews and tallies as JSON and CSV. Scripts rely on these keys: add to them, and never change one."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence

from tracker.analysis.statistics.dice import DiceStatistics
from tracker.analysis.statistics.ledger import LedgerLine
from tracker.analysis.statistics.tally import Score, Tally
from tracker.base.conversion import Raw
from tracker.reports.review import Review
from tracker.rules.terms import SEVERITIES

EVENT_COLUMNS = ("round", "kind", "actor", "target", "means", "outcome", "hits", "criticals", "level")
_COUNTS = (
    *("name", "side", "player", "fights", "hits_given", "hits_taken", "bled_given", "bled_taken"),
    *("healing_given", "healing_taken", "fumbles"),
)
TALLY_COLUMNS = (
    *_COUNTS,
    *(f"criticals_{way}_{severity.lower()}" for way in ("given", "taken") for severity in SEVERITIES),
    *("kills", "kill_levels", "knockouts", "knockout_levels", "spells", "spell_levels"),
)
# A spreadsheet would run such a text. One that splits at semicolons begins a cell after each of them.
_FORMULA = re.compile(r"(^|;)(?=\s*[-+=@])")


def review_json(review: Review) -> str:
    course = review.progress
    return _json(
        {
            "title": review.title,
            "date": review.day and review.day.isoformat(),
            "ended": review.ended,
            "rounds": list(course.rounds),
            "combatants": [
                {"name": each.name, "side": each.side, "status": each.status} for each in review.cast
            ],
            "story": [
                {"round": round_, "text": [" ".join(phrase.text for phrase in each) for each in paragraphs]}
                for round_, paragraphs in review.story
            ],
            "events": [_event(each) for each in review.postings],
            "hits": [{"name": each.name, "hits": each.hits, "left": each.left} for each in course.lives],
            "sides": [
                {
                    "side": each.side,
                    "fighting": each.fighting,
                    "strength": each.strength,
                    "morale": each.morale,
                }
                for each in course.fortunes
            ],
            "dice": [_dice(each) for each in review.dice],
            "tally": _scores(review.tally),
        }
    )


def tally_json(tally: Tally, titles: list[str]) -> str:
    return _json({"fights": titles, "tally": _scores(tally)})


def review_csv(review: Review) -> str:
    return _csv(EVENT_COLUMNS, map(_event, review.postings))


def tally_csv(tally: Tally) -> str:
    return _csv(TALLY_COLUMNS, map(_flat, _scores(tally)))


def _event(posting: LedgerLine) -> Raw:
    return {key: None if (value := getattr(posting, key)) == "" else value for key in EVENT_COLUMNS}


def _dice(luck: DiceStatistics) -> Raw:
    return {
        "name": luck.name or None,
        "rolled_by": luck.roller,
        "count": len(luck.faces),
        "mean": round(luck.mean, 2),
        "bands": luck.bands,
        "verdict": luck.verdict,
    }


def _scores(tally: Tally) -> list[Raw]:
    secret: Raw = {} if tally.complete else {"hits_given": None, "bled_given": None}
    return [_score(each) | secret for each in tally.scores]


def _score(score: Score) -> Raw:
    data: Raw = {"name": score.name, "side": score.side, "player": score.player, "fights": score.fights}
    for way, exchange in (("given", score.given), ("taken", score.taken)):
        data |= {
            f"hits_{way}": exchange.hits,
            f"bled_{way}": exchange.bled,
            f"healing_{way}": exchange.healing,
            f"criticals_{way}": {severity: exchange.criticals[severity] for severity in SEVERITIES},
        }
    return data | {
        "kills": [{"name": each.name, "level": each.level} for each in score.kills],
        "knockouts": [{"name": each.name, "level": each.level} for each in score.knockouts],
        "spells": [{"level": level, "count": count} for level, count in sorted(score.spells.items())],
        "fumbles": score.fumbles,
    }


def _flat(score: Raw) -> Raw:
    row = {key: score[key] for key in _COUNTS}
    for key in ("criticals_given", "criticals_taken"):
        row |= {f"{key}_{severity.lower()}": count for severity, count in score[key].items()}
    for what in ("kill", "knockout", "spell"):
        levels = [each["level"] for each in score[f"{what}s"] for _once in range(each.get("count", 1))]
        row |= {f"{what}s": len(levels), f"{what}_levels": tuple(each for each in levels if each is not None)}
    return row


def _json(data: Raw) -> str:
    return json.dumps(data, ensure_ascii=False) + "\n"


def _csv(columns: Sequence[str], rows: Iterable[Raw]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([columns, *([_cell(row[key]) for key in columns] for row in rows)])
    return text.getvalue()


def _cell(value: object) -> object:
    match value:
        case bool():
            return json.dumps(value)
        case tuple():
            return " ".join(map(str, value))
        case str():
            return _FORMULA.sub(r"\1'", value)
    return value
