"""How a story opens: with the outcome, the fallen and the turning point."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from tracker.core.base.language import _, ngettext
from tracker.core.fight.seats import Seat
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.fight.state import Fight
from tracker.core.fight.visibility.review import SeenCombatant, seen_cast
from tracker.core.text import words
from tracker.core.text.story import sentences
from tracker.core.text.story.happenings import Change, Round
from tracker.core.text.story.rounds import Phrase
from tracker.core.text.story.sentences import Consequence, group_sentence, groups_of, listed

_Cast = dict[str, SeenCombatant]

_IN_THE_FIGHT = ("active", "withdrawing")
_MOST_NAMES = 20
_MOST_CLAUSES = 3
_WORST_FIRST = ("dead", "unconscious", "surrendered", "fled", "fleeing", "withdrawing", "active")


def summary_of(fight: Fight, seat: Seat, rounds: list[Round], length: int) -> list[list[Phrase]]:
    """Return the opening paragraphs. `length` is the last round in which anything happened."""
    cast = seen_cast(fight, seat)
    sides: dict[str, _Cast] = {}
    for who, member in cast.items():
        sides.setdefault(member.side, {})[who] = member
    rivals = {who: member for who, member in cast.items() if member.side != NEUTRAL}
    standing = {member.camp for member in rivals.values() if member.fighting}
    winners = {who: member for who, member in cast.items() if {member.camp} == standing}
    losers = {who: member for who, member in rivals.items() if who not in winners} if winners else {}
    outcome = _outcome(winners, losers, length, ended=fight.ended, anyone_stands=bool(standing or not rivals))
    summary = [[Phrase(outcome, grave=True)]]
    summary += [[Phrase(f"{side}:", grave=True), *_fates(members)] for side, members in sides.items()]
    if losers and length > 1 and (turn := _turning_point(rounds, winners, losers)):
        summary.append([Phrase(turn)])
    return summary


def _outcome(winners: _Cast, losers: _Cast, length: int, *, ended: bool, anyone_stands: bool) -> str:
    if not length:
        return _("The fight ends before a blow is struck.") if ended else _("No blow has been struck yet.")
    rounds = ngettext("one round", "{n} rounds", length)
    if losers:
        n, who = len(winners), listed(member.name for member in winners.values())
        foes = listed(member.name for member in losers.values())
        if ended:
            return ngettext(
                "{who} defeats {foes} in {rounds}.",
                "{who} defeat {foes} in {rounds}.",
                n,
                who=who,
                foes=foes,
                rounds=rounds,
            )
        return ngettext(
            "After {rounds}, {who} has the upper hand.",
            "After {rounds}, {who} have the upper hand.",
            n,
            who=who,
            rounds=rounds,
        )
    if not anyone_stands:
        return _("After {rounds}, nobody is left fighting.", rounds=rounds)
    if ended:
        return _("The fight ends after {rounds}, with no winner.", rounds=rounds)
    return _("After {rounds}, the fight is still open.", rounds=rounds)


def _fates(members: _Cast) -> Iterator[Phrase]:
    """Say what has become of a side, the worst first, and who of it still needs help."""
    living = [member for member in members.values() if member.status not in ("dead", "fled")]
    dying = [member for member in living if member.dies_in]
    for status in _WORST_FIRST:
        if status == "unconscious":
            yield from _dying(dying)
        if names := [one.name for one in members.values() if one.status == status and one not in dying]:
            yield Phrase(_fate(status, len(names), listed(names, _MOST_NAMES)))
    if names := [member.name for member in living if member.bleeds and member not in dying]:
        who = listed(names, _MOST_NAMES)
        yield Phrase(ngettext("{who} is still bleeding.", "{who} are still bleeding.", len(names), who=who))


def _dying(dying: list[SeenCombatant]) -> Iterator[Phrase]:
    for left in sorted({member.dies_in for member in dying}):
        names = [member.name for member in dying if member.dies_in == left]
        sentence = ngettext(
            "{who} is dying, and without help will be dead in {rounds}.",
            "{who} are dying, and without help will be dead in {rounds}.",
            len(names),
            who=listed(names, _MOST_NAMES),
            rounds=ngettext("one round", "{n} rounds", left),
        )
        yield Phrase(sentence, grave=True)


def _fate(status: str, n: int, who: str) -> str:
    return {
        "active": ngettext("{who} is still standing.", "{who} are still standing.", n, who=who),
        "fled": ngettext("{who} has got away.", "{who} have got away.", n, who=who),
        "surrendered": ngettext("{who} has surrendered.", "{who} have surrendered.", n, who=who),
    }.get(status) or ngettext(
        "{who} is {status}.", "{who} are {status}.", n, who=who, status=words.term(status)
    )


def _turning_point(rounds: list[Round], winners: _Cast, losers: _Cast) -> str:
    """Tell the round that cost the losers the largest share of their strength, less the winners' share.

    Since hits and levels are secrets, each combatant's strength is the force of all the blows that it landed.
    If the losers all fell at once, an earlier blow that crippled one of them is the better story.
    """
    strength = Counter([*winners, *losers])
    for round_ in rounds:
        for blow in round_.blows:
            strength[blow.by] += sentences.force(blow) if blow.outcome == "hit" else 0

    def share_lost(round_: Round, side: _Cast) -> Fraction:
        lost = {change.who for change in _losses(round_, side)}
        return Fraction(sum(strength[who] for who in lost), sum(strength[who] for who in side))

    def swing(round_: Round) -> Fraction:
        return share_lost(round_, losers) - share_lost(round_, winners)

    if not (costly := [round_ for round_ in rounds if _losses(round_, losers)]):
        return ""
    best = max(costly, key=swing)
    groups = groups_of(_losses(best, losers))
    clauses = [group_sentence(group, best, brief=True).removesuffix(".") for group in groups]
    what = "; ".join(clauses[-_MOST_CLAUSES:]) + "."
    if best is not costly[-1]:
        return _("The turning point comes in round {n}: {what}", n=best.number, what=what)
    crippling = [
        (round_, blow)
        for round_ in rounds
        for blow in round_.blows
        if len(costly) == 1 and round_.number < best.number and blow.by in winners and blow.target in losers
        if sentences.consequence_of(blow) >= Consequence.DOWNS
    ]
    if crippling:
        round_, blow = max(crippling, key=lambda pair: sentences.gravity(pair[1]))
        what = sentences.blow_sentence(blow, round_.names)
        return _("The turning point comes in round {n}: {what}", n=round_.number, what=what)
    return _("It is not decided until round {n}: {what}", n=best.number, what=what)


def _losses(round_: Round, side: _Cast) -> list[Change]:
    """Return the changes that took members of a side out of the fight."""
    return [
        change
        for change in round_.changes
        if change.who in side and change.was in _IN_THE_FIGHT and change.now not in _IN_THE_FIGHT
    ]
