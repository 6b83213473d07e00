"""The previews of a fight and of an encounter on the start screen."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from textual.content import Content

from tracker.core.base.language import _
from tracker.core.base.strings import printable
from tracker.core.fight.state import Combatant
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.core.library.encounters import Encounter
from tracker.core.library.library import Library
from tracker.core.library.saved_fights import FightSummary, outcome
from tracker.core.session.session import Session
from tracker.core.text.descriptions import rounds
from tracker.core.text.words import number, term

_LAST_ENTRIES = 4
_MOST_MEMBERS = 8
_NAME_WIDTH = 15
_BAR_WIDTH = 10
_NEW_LINE = Content("\n")


class SidePreview(NamedTuple):
    name: str
    party: bool
    members: list[Combatant]

    @property
    def standing(self) -> int:
        return sum(member.fighting for member in self.members)


class FightPreview(NamedTuple):
    """The sides as they are now, and the first sentence of each of the log's last entries."""

    sides: list[SidePreview]
    last_entries: list[str]


def read_fight_preview(path: Path, library: Library) -> FightPreview:
    session = Session.open(path, library)
    sides: dict[str, SidePreview] = {}
    for camp, party in zip(session.overview().camps, (True, False), strict=True):
        for combatant in camp:
            name = combatant.sheet.side
            sides.setdefault(name, SidePreview(name, party, [])).members.append(combatant)
    log = session.log()
    last = (log[index] for index in range(len(log))[-_LAST_ENTRIES:])
    return FightPreview(list(sides.values()), [entry.sentences[0] for entry in last if entry.sentences])


def fault_text(fault: str, path: Path) -> Content:
    """Say on one line why a file cannot be read, without repeating its path."""
    reason = printable(" ".join(fault.replace(str(path), "").split())).lstrip(": ")
    return Content.styled(f"✗ {reason}", "$text-error")


def outcome_text(summary: FightSummary) -> Content:
    if summary.ended:
        return Content.styled(f"✓ {outcome(summary)}", "$text-muted")
    return Content.styled(f"▸ {outcome(summary)}", "$text-success")


def fight_preview(summary: FightSummary, details: FightPreview | None, *, brief: bool) -> Content:
    """Return a fight's preview, with one line to a side if `brief`. `details` are None until read."""
    facts = f" · {rounds(summary.rounds)} · {summary.rules}"
    lines = [Content.assemble(outcome_text(summary), (facts, "$text-muted"))]
    if details is None:
        return lines[0]
    for side in details.sides:
        lines += [_side_in_brief(side)] if brief else _side_in_full(side)
    entries = [
        Content.assemble(("› ", "$text-primary"), (printable(entry), "$text-muted"))
        for entry in details.last_entries
    ]
    if brief:
        lines += entries[-1:]
    elif entries:
        lines += [Content(), Content.styled(_("Log"), "bold"), *entries]
    return _NEW_LINE.join(lines)


def encounter_preview(encounter: Encounter, *, brief: bool) -> Content:
    sides: dict[str, list[CombatantEntry]] = {}
    for entry in encounter.entries:
        sides.setdefault(entry.sheet.side, []).append(entry)
    lines = [Content.styled(f"{_('Ruleset')}: {encounter.rules.name}", "$text-muted")]
    with_players = [side for side, entries in sides.items() if any(entry.sheet.player for entry in entries)]
    for side, entries in sides.items():
        colour = "$party" if side in (with_players or list(sides)[:1]) else "$foe"
        name = _fitted(side, _NAME_WIDTH).stylize(f"bold {colour}")
        if brief:
            lines.append(name + ", ".join(map(_counted, entries)))
            continue
        labels = f"{_('Level'):>6}{_('Hits'):>8}{_('AT'):>4}{_('DB'):>5}"
        lines += [Content(), Content.assemble(name, (labels, "$text-muted"))]
        for entry in entries:
            sheet = entry.sheet
            values = f"{sheet.level:>6}{sheet.hits:>8}{sheet.at:>4}{number(sheet.db):>5}"
            lines.append(_fitted(_counted(entry), _NAME_WIDTH) + values)
            if weapons := ", ".join(f"{weapon.name} {weapon.ob}" for weapon in sheet.weapons):
                lines.append(_fitted(f"  {weapons}", _NAME_WIDTH + len(values)).stylize("$text-muted"))
    return _NEW_LINE.join(lines)


def _counted(entry: CombatantEntry) -> str:
    return entry.sheet.name if entry.extras.count == 1 else f"{entry.sheet.name} ×{entry.extras.count}"


def _fitted(text: str, width: int) -> Content:
    return Content(text).truncate(width - 1, ellipsis=True, pad=True) + " "


def _side_heading(side: SidePreview) -> Content:
    standing = _("{n} of {all} standing", n=side.standing, all=len(side.members))
    name = _fitted(side.name, _NAME_WIDTH).stylize(f"bold {_colour(side)}")
    return Content.assemble(name, (standing, "$text-muted"))


def _colour(side: SidePreview) -> str:
    return "$party" if side.party else "$foe"


def _side_in_brief(side: SidePreview) -> Content:
    names = ", ".join(member.name for member in side.members[:_MOST_MEMBERS] if member.fighting)
    return Content.assemble(_side_heading(side), "  ", Content(names).truncate(36, ellipsis=True))


def _side_in_full(side: SidePreview) -> Iterator[Content]:
    yield Content()
    yield _side_heading(side)
    for member in side.members[:_MOST_MEMBERS]:
        yield _member(member, _colour(side))
    if rest := side.members[_MOST_MEMBERS:]:
        yield Content.styled(f"+{len(rest)}", "$text-muted")


def _member(combatant: Combatant, colour: str) -> Content:
    name = _fitted(combatant.name, _NAME_WIDTH)
    if not combatant.fighting:
        return (name + f"✗ {term(combatant.status)}").stylize("$text-muted")
    hits = combatant.sheet.hits
    left = hits - combatant.held.hits
    filled = max(1, round(_BAR_WIDTH * left / hits))
    bar = ("━" * filled, colour), ("─" * (_BAR_WIDTH - filled), "$text-disabled")
    return Content.assemble(name, *bar, f" {number(left):>4}", (f"/{hits}", "$text-muted"))
