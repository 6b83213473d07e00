"""The subcommands for the party, its journal and its chronicle, and for choosing the campaign."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from attrs import evolve

from tracker.core.base.errors import Illegal, Invalid, Refusal
from tracker.core.base.language import _, ngettext
from tracker.core.commands.command import Command, Verb
from tracker.core.commands.options import FORCE, NAME
from tracker.core.documents.table import aligned, table_lines
from tracker.core.library.campaigns import Campaign, name_in_environment
from tracker.core.library.combatants.entries import EntryExtras
from tracker.core.library.library import Library
from tracker.core.rules.keys import YES_NO
from tracker.core.shell.arguments import (
    Subparsers,
    add_fight_argument,
    add_json_option,
    add_subcommand,
    present_campaign,
    read_fight,
)
from tracker.core.shell.output import print_document, say, say_lines, warn
from tracker.core.text.words import wound_in_words
from tracker.features.campaign.booking import Booking
from tracker.features.campaign.campaigns import begin_campaign, summarise_campaigns
from tracker.features.campaign.journal.entries import Entry
from tracker.features.campaign.party import Party
from tracker.features.campaign.verbs import NOTES, PARTY_VERBS
from tracker.features.campaign.words import (
    entry_sentence,
    gains,
    journal_line,
    level_sentences,
    member_data,
    party_table,
    points,
    supplies_line,
    wound_lines,
)


def add_subcommands(subparsers: Subparsers) -> None:
    parser = add_subcommand(
        subparsers, "carry", carry, _("book a fight's experience, wounds and power points")
    )
    add_fight_argument(parser)

    parser = add_subcommand(subparsers, "party", party, _("print the party as it is now"))
    add_json_option(parser)

    for verb in PARTY_VERBS:
        _add_verb(subparsers, verb)

    parser = add_subcommand(subparsers, "journal", journal, _("print the journal, or undo its last entry"))
    parser.add_argument("step", nargs="?", choices=("undo", "redo"))
    parser.add_argument("--force", action="store_true", help=_(FORCE.label))

    parser = add_subcommand(
        subparsers, "chronicle", chronicle, _("print the campaign's fights, rests and levels as one document")
    )
    parser.add_argument("--format", choices=("md", "html"), default="md")
    parser.add_argument("--players", action="store_true", help=_("leave out what players must not know"))

    parser = add_subcommand(subparsers, "campaign", campaign, _("list, switch, begin or rename campaigns"))
    parser.set_defaults(needs_campaign=False)
    parser.add_argument("name", nargs="?", metavar="NAME", help=_("the campaign to switch to"))
    parser.add_argument("--new", action="store_true", help=_("begin a campaign of this name"))
    parser.add_argument("--rules", default="", metavar=_("RULESET"), help=_("the new campaign's ruleset"))
    parser.add_argument("--copy-tables", action="store_true", help=_("give it a copy of the present tables"))
    parser.add_argument("--rename", metavar=_("TITLE"), help=_("give the campaign another name"))
    add_json_option(parser)


def _add_verb(subparsers: Subparsers, verb: Verb) -> None:
    """Add a subcommand that takes the verb's arguments in their order, and its options as `--name`."""
    parser = add_subcommand(subparsers, verb.name, partial(_apply, verb), _(verb.help))
    for place, option in enumerate((*verb.arguments, *verb.options)):
        add = partial(parser.add_argument, help=_(NOTES.get(option, option.label)))
        if place < verb.required:
            add(option.name, metavar=option.name.upper())
        elif option in verb.arguments:
            add(option.name, metavar=option.name.upper(), nargs="*" if option is NAME else "?")
        elif option.suggests == YES_NO:
            add(f"--{option.name}", action="store_const", const="yes")
        else:
            add(f"--{option.name}")


def carry(arguments: Namespace, library: Library) -> None:
    session = read_fight(arguments.fight, library)
    booked = Booking(session).enter()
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
        for member in members:
            if lines := list(filter(None, [*wound_lines(member), supplies_line(member)])):
                say_lines("", member.name, *(f"  {line}" for line in lines))
    else:
        say(_("The party has no members yet."))


def _apply(verb: Verb, arguments: Namespace, library: Library) -> None:
    given = {option.name: getattr(arguments, option.name) for option in (*verb.arguments, *verb.options)}
    texts = {name: ",".join(text) if isinstance(text, list) else text for name, text in given.items() if text}
    with _offering_force():
        _tell(Party(library).apply(Command(verb, texts)))


def journal(arguments: Namespace, library: Library) -> None:
    with _offering_force():
        if arguments.step == "undo":
            say_lines(_("Undone: {what}", what=entry_sentence(Party(library).undo(force=arguments.force))))
        elif arguments.step == "redo":
            _tell(Party(library).redo(force=arguments.force))
        else:
            entries = Party(library).journal().in_force
            say_lines(*map(journal_line, entries) if entries else [_("The journal is empty.")])


def chronicle(arguments: Namespace, library: Library) -> None:
    from tracker.features.campaign.chronicle import written_chronicle  # the others start without documents

    print_document(written_chronicle(library, arguments.format, for_players=arguments.players))


def _tell(entry: Entry) -> None:
    say_lines(entry_sentence(entry), *filter(None, map(gains, entry.changes)), *level_sentences(entry))


@contextmanager
def _offering_force() -> Iterator[None]:
    try:
        yield
    except Illegal as refusal:
        raise Illegal(f"{refusal} {_('--force overrules that.')}") from None


def campaign(arguments: Namespace, library: Library) -> None:
    name = arguments.name
    if arguments.new and arguments.rename is not None:
        raise Invalid(_("Give either --new or --rename."))
    if not arguments.new and (arguments.rules or arguments.copy_tables):
        raise Invalid(_("--rules and --copy-tables are for a new campaign. Add --new."))
    if arguments.new:
        sentence = _begin(arguments, library)
    elif arguments.rename is not None:
        renamed = present_campaign(arguments, library) if name is None else library.campaigns.find(name)
        old = renamed.name
        library.campaigns.rename(renamed, arguments.rename)
        sentence = _("“{old}” is now called “{name}”.", old=old, name=renamed.name)
    elif name is not None:
        sentence = _switch(library, library.campaigns.find(name))
    else:
        sentence = ""
    if arguments.json or not sentence:
        _list(arguments, library)
    else:
        say(sentence)


def _begin(arguments: Namespace, library: Library) -> str:
    if arguments.copy_tables or not arguments.rules:
        library = library.of_campaign(present_campaign(arguments, library))
    begun = begin_campaign(library, arguments.name or "", arguments.rules, copy_tables=arguments.copy_tables)
    return f"{_switch(library, begun)} {_('Its files are in {path}', path=begun.folder)}"


def _switch(library: Library, chosen: Campaign) -> str:
    library.campaigns.choose(chosen)
    if name := name_in_environment():
        warn(_("This terminal goes on using “{name}”, because OVERROLL_CAMPAIGN says so.", name=name))
    return _("The campaign is now “{name}”.", name=chosen.name)


def _list(arguments: Namespace, library: Library) -> None:
    try:
        present = present_campaign(arguments, library)
    except Refusal as error:
        warn(error)
        present = None
    summaries = summarise_campaigns(library)
    for summary in summaries:
        if summary.fault:
            warn(summary.fault)
    if arguments.json:
        rows = [
            {
                "name": summary.name,
                "key": summary.campaign.word,
                "folder": str(summary.campaign.folder),
                "chosen": summary.campaign == present,
                "rules": summary.rules,
                "party": summary.party,
                "fights": summary.fights,
                "fault": summary.fault,
            }
            for summary in summaries
        ]
        say(json.dumps(rows))
        return
    marks = {present: "*"}
    say_lines(*aligned([(f"{marks.get(row.campaign, ' ')} {row.name}", row.in_words()) for row in summaries]))
