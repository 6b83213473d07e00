"""The subcommands for the time between fights: `carry`, `party`, `rest`, `heal`, `award` and `journal`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve

from tracker.cli.fights import read_fight
from tracker.core.base.errors import Illegal
from tracker.core.base.language import _, ngettext
from tracker.core.library.combatants.entries import EntryExtras
from tracker.core.library.library import Library
from tracker.core.shell.output import say, say_lines, warn
from tracker.core.shell.parsing import Parser, Subparsers, add_fight_argument, add_json_option, add_subcommand
from tracker.core.text.words import wound_in_words
from tracker.features.campaign.journal.descriptions import (
    entry_sentence,
    gains,
    journal_line,
    level_sentences,
    member_data,
    party_table,
    wound_lines,
)
from tracker.features.campaign.journal.entries import Entry
from tracker.features.campaign.party import Party, read_hours
from tracker.features.campaign.words import points
from tracker.features.review.reports.plain_text import table_lines


def add_subcommands(subparsers: Subparsers) -> None:
    parser = add_subcommand(
        subparsers, "carry", carry, _("book a fight's experience, wounds and power points")
    )
    add_fight_argument(parser)

    parser = add_subcommand(subparsers, "party", party, _("print the party as it is now"))
    add_json_option(parser)

    parser = add_subcommand(subparsers, "rest", rest, _("let time pass for the party"))
    parser.add_argument("hours", metavar=_("HOURS"), help=_("such as 8, or 3d for days"))
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--active", action="store_true", help=_("they travel or work"))
    _add_force(parser)

    parser = add_subcommand(subparsers, "heal", heal, _("heal members of the party"))
    parser.add_argument("names", metavar="NAME")
    parser.add_argument("cure", metavar=_("SHORTHAND"), help=_("such as 10h, 2bl or all"))
    parser.add_argument("--wound", type=int, default=0, metavar="N", help=_("only the wound of this number"))
    parser.add_argument("--dice", default="", metavar="N", help=_("what fell, for dice such as 3d10"))

    parser = add_subcommand(subparsers, "award", award, _("give experience for what is not combat"))
    parser.add_argument("names", metavar="NAME")
    parser.add_argument("points", type=int, metavar=_("POINTS"))
    parser.add_argument("reason", nargs="?", default="", metavar=_("REASON"))

    parser = add_subcommand(subparsers, "journal", journal, _("print the journal, or undo its last entry"))
    parser.add_argument("step", nargs="?", choices=("undo", "redo"))
    _add_force(parser)


def _add_force(parser: Parser) -> None:
    parser.add_argument("--force", action="store_true", help=_("overrule what forbids it"))


def carry(arguments: Namespace, library: Library) -> None:
    session = read_fight(arguments.fight, library)
    booked = session.booking().book()
    members = {member.who: member for member in Party(session.library).members()}
    changes = [change for change in booked.entry.changes if change.who in members and change.combatant]
    carried = [members[change.who] for change in changes]
    say_lines(*(_describe_carried(member.name, member.entry.extras) for member in carried))
    total = _("Experience for {who}: {points}, and {total} in all.")
    for change in changes:
        say_lines(
            total.format(who=change.name, points=points(change.points), total=points(change.after.experience))
        )
    for member in carried:
        if (wounds := member.combatant.wounds).dies_in and not wounds.dead:
            say_lines(_("{name} is still dying, and needs healing before the next fight.", name=member.name))
    for line in (*level_sentences(booked.entry), *booked.remarks):
        say_lines(line)


def _describe_carried(name: str, extras: EntryExtras) -> str:
    if extras.wounds.dead:
        return _("{name} is dead, and stays so until healed.", name=name)
    wounds = evolve(extras.wounds, dies_in=0)  # dying has a sentence of its own
    return ngettext(
        "{name} goes on with {wounds}, and {n} power point spent.",
        "{name} goes on with {wounds}, and {n} power points spent.",
        extras.power_spent,
        name=name,
        wounds=wound_in_words(wounds) if wounds else _("no wounds"),
    )


def party(arguments: Namespace, library: Library) -> None:
    members = Party(library).members()
    for fault in library.faults():
        warn(fault)
    if arguments.json:
        say(json.dumps({"party": list(map(member_data, members))}))
    elif members:
        say_lines(*table_lines(party_table(members)))
        for member in (member for member in members if member.state.wounds):
            say_lines("", member.name, *(f"  {line}" for line in wound_lines(member)))
    else:
        say(_("The party has no members yet."))


def rest(arguments: Namespace, library: Library) -> None:
    hours, names = read_hours(arguments.hours), ",".join(arguments.names)
    with _offering_force():
        _tell(Party(library).rest(hours, names, active=arguments.active, force=arguments.force))


def heal(arguments: Namespace, library: Library) -> None:
    _tell(Party(library).heal(arguments.names, arguments.cure, arguments.wound, dice=arguments.dice))


def award(arguments: Namespace, library: Library) -> None:
    _tell(Party(library).award(arguments.names, arguments.points, arguments.reason))


def journal(arguments: Namespace, library: Library) -> None:
    with _offering_force():
        if arguments.step == "undo":
            say_lines(_("Undone: {what}", what=entry_sentence(Party(library).undo(force=arguments.force))))
        elif arguments.step == "redo":
            _tell(Party(library).redo(force=arguments.force))
        else:
            entries = Party(library).journal().in_force
            say_lines(*map(journal_line, entries) if entries else [_("The journal is empty.")])


def _tell(entry: Entry) -> None:
    say_lines(entry_sentence(entry), *filter(None, map(gains, entry.changes)), *level_sentences(entry))


@contextmanager
def _offering_force() -> Iterator[None]:
    try:
        yield
    except Illegal as refusal:
        raise Illegal(f"{refusal} {_('--force overrules that.')}") from None
