"""Sentences for the course of a round: declarations, conflicts, flight, morale and upkeep."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tracker.core.base.language import N_, _, ngettext
from tracker.core.fight.changes import Set
from tracker.core.fight.effect_names import effect_label
from tracker.core.fight.events import Advanced, Check, Clashed, Fled, Moved, Parried, UpkeepResult
from tracker.core.fight.state import NO_INTENT
from tracker.core.rules.steps import DECLARATION
from tracker.core.rules.terms import DIFFICULTY_NAMES, Outcome
from tracker.core.text import descriptions, sums, words
from tracker.core.text.descriptions import reason_in_words
from tracker.core.text.records.context import RecordContext
from tracker.core.text.records.spells import deferred_healing
from tracker.core.text.records.wounds import wounds_taken

_UPKEEP = {
    "bled": N_("{who} loses {hits} by bleeding."),
    "lost": N_("{who} loses {hits} to {label}."),
    "regained": N_("{who} regains {hits} by {label}."),
    "expired": N_("{label} ends for {who}."),
    "delivered": N_("A spell takes effect on {who}."),
    "lost-target": N_("{who} has lost the target."),
}


def declared(context: RecordContext) -> Iterator[str]:
    """Give one sentence for all who declare the same."""
    intents = {change.who: change.turn.intent for change in context.changes(Set) if change.turn}
    ids_by_plan: dict[str, list[str]] = {}
    for change in context.changes(Set):
        if declaration := change.declaration:
            sheet, intent = context.sheet(change.who), intents.get(change.who, NO_INTENT)
            plan = descriptions.plan_in_words(declaration, sheet, context.name, intent)
            ids_by_plan.setdefault(plan, []).append(change.who)
    for plan, ids in ids_by_plan.items():
        names = context.names(ids)
        yield ngettext("{who} declares {plan}.", "{who} declare {plan}.", len(ids), who=names, plan=plan)


def planned(context: RecordContext) -> Iterator[str]:
    """Say what tactics have changed, with one sentence for all who do the same for the same reason."""
    changed = [
        change for change in context.changes(Set) if change.reason or change.declaration or change.parries
    ]
    if not changed:
        return
    after, ids_by_plan = context.fight_after, dict[str, list[str]]()
    for who in dict.fromkeys(change.who for change in changed):
        combatant = after[who]
        declaration = combatant.declaration
        if not (combatant.reason and combatant.fighting) or after[who].turn.lost_target:
            continue
        plan = (
            f"→ {context.name(declaration.target)}"
            if declaration.target and declaration.action not in ("hold", "move")
            else ""
        )
        details = [descriptions.weapons_or_spell(declaration, combatant.sheet) if plan else ""]
        details += [
            _("parry {points} against {foe}", points=parry.points, foe=context.name(parry.against))
            if parry.against
            else _("parry {points}", points=parry.points)
            for parry in combatant.parries
        ]
        plan += f" ({listed})" if (listed := ", ".join(filter(None, details))) else ""
        ids_by_plan.setdefault(f"{plan.strip()}: {reason_in_words(combatant.reason)}", []).append(who)
    for plan, ids in ids_by_plan.items():
        yield f"{context.names(ids)} {plan}.".replace(" :", ":")


def surprise_sentence(names: list[str]) -> str:
    return ngettext(
        "{who} is taken by surprise.", "{who} are taken by surprise.", len(names), who=words.names(names)
    )


def parried(context: RecordContext, event: Parried) -> str:
    points = str(event.points)
    if event.against:
        weapon = context.sheet(event.against).weapon(event.weapon)
        foe = context.name(event.against) + (f" ({weapon.name})" if weapon else "")
        points = _("{action} against {target}", action=points, target=foe)
    names, count = context.names(event.who), len(event.who)
    return ngettext(
        "{who} parries with {points}.", "{who} parry with {points}.", count, who=names, points=points
    )


def conflict(context: RecordContext, event: Clashed) -> Iterator[str]:
    result = _("{who} wins", who=context.name(event.winner)) if event.winner else _("a tie")
    yield _("Conflict between {who}: {result}.", who=context.names(event.who), result=result)
    for attempt in event.attempts:
        yield f"{context.name(attempt.who)}: {sums.attempt(attempt)}."
    for who in event.who:
        if event.stopped and who != event.winner:
            yield _("{who} has lost this round's actions.", who=context.name(who))
    yield from wounds_taken(context, event.stress, _("stress"))


def manoeuvre_in_words(event: Moved) -> str:
    """Give a manoeuvre's roll, difficulty and result, as in `62 +25 skill = 87, Hard: 70%`."""
    result = _("a fall") if event.fell else f"{event.percent}%"
    if event.attempt is None:
        return result
    if event.difficulty is None:  # an earlier release kept only the roll
        return sums.attempt(event.attempt)
    difficulty = _(DIFFICULTY_NAMES[event.difficulty])
    return f"{sums.attempt(event.attempt)}, {difficulty}: {result}{sums.source_mark(event.source)}"


def moved(context: RecordContext, event: Moved) -> list[str]:
    name, sentences = context.name(event.who), []
    if event.away is not None:
        sentences.append(_where_to(context, event))
    if event.attempt or event.percent is not None:
        sentences.append(_("{who} manoeuvres: {roll}.", who=name, roll=manoeuvre_in_words(event)))
    if event.cures:
        sentences.append(_("{who} gets up.", who=name))
    if event.foes:
        sentences.append(_("A free strike from the rear for {who}.", who=context.names(event.foes)))
    return sentences or [_("{who} moves.", who=name)]


def _where_to(context: RecordContext, event: Moved) -> str:
    if not event.feet:
        sentence = _("{who} gets nowhere.")
    elif not event.toward:
        sentence = _("{who} moves {feet}' at pace ×{pace:g}, and stands at {away}'.")
    elif event.short_by:
        sentence = _("{who} moves {feet}' at pace ×{pace:g}, and is still {left}' from {target}.")
    else:
        sentence = _("{who} moves {feet}' at pace ×{pace:g}, and reaches {target}.")
    return sentence.format(
        who=context.name(event.who),
        feet=event.feet,
        pace=event.pace or 1,
        away=words.number(event.away or 0),
        left=event.short_by,
        target=context.name(event.toward) if event.toward else "",
    )


def flight_sentence(flight: Fled, name: str) -> str:
    """Say how someone leaves a melee, without giving the roll."""
    if flight.attempt is None:
        return _("{who} turns and runs.", who=name)
    if flight.escaped:
        return _("{who} breaks away.", who=name)
    return _("{who} tries in vain to break away.", who=name)


def fled(context: RecordContext, event: Fled) -> Iterator[str]:
    name = context.name(event.who)
    if event.attempt is None:
        yield flight_sentence(event, name)
    elif event.escaped:
        yield _(
            "{who} gets {feet}' away: {roll}.", who=name, feet=event.feet, roll=sums.attempt(event.attempt)
        )
    else:
        yield _("{who} fails to get away: {roll}.", who=name, roll=sums.attempt(event.attempt))
    if event.foes and event.escaped:
        yield _("A free strike for {who}.", who=context.names(event.foes))
    elif event.foes:
        yield _("A free strike from the rear for {who}.", who=context.names(event.foes))


def morale_checks(context: RecordContext, checks: Sequence[Check]) -> Iterator[str]:
    """Give each roll once, and then one sentence for all who have the same score and outcome."""
    for (roll, parts), same_roll in groupby(checks, lambda check: (check.roll, check.parts)):
        yield _("Morale check: {roll}.", roll=sums.rolled(roll, parts))
        results: dict[tuple[int, Outcome, bool], list[str]] = {}
        for check in same_roll:
            results.setdefault((check.score, check.outcome, check.overruled), []).append(check.who)
        for (score, outcome, overruled), ids in results.items():
            text = words.morale_outcome(outcome, len(ids))
            if overruled:
                text += sums.source_mark("overruled")
            yield _("{who} (score {score}): {outcome}.", who=context.names(ids), score=score, outcome=text)
    routed = {check.who for check in checks if check.outcome == "flees"}
    turns = {change.who: change.turn for change in context.changes(Set) if change.turn}
    strikers = [
        who for who, turn in turns.items() if any(strike.target in routed for strike in turn.free_strikes)
    ]
    if strikers:
        yield _("A free strike from the rear for {who}.", who=context.names(strikers))


def upkeep_sentence(result: UpkeepResult, name: str) -> str:
    """Say what the upkeep did to someone."""
    if result.what == "arrived":
        return ngettext("{who} arrives.", "{who} arrive.", 1, who=name)
    return _(_UPKEEP[result.what], who=name, hits=words.hits(result.hits), label=effect_label(result.label))


def advanced(context: RecordContext, event: Advanced) -> Iterator[str]:
    if event.step == DECLARATION:
        yield _("Round {n} begins.", n=event.round)
    else:
        yield f"{words.step_name(event.step)}."
    for result in event.upkeep:
        yield upkeep_sentence(result, context.name(result.who))
    yield from deferred_healing(context, event.cures)
