"""The subcommand `campaign`, and the choice of the campaign that any subcommand works in."""

import json
from argparse import Namespace

from tracker.core.base.errors import FileFault, Invalid, Refusal
from tracker.core.base.language import _
from tracker.core.library.campaigns import Campaign, CampaignSettings, name_in_environment
from tracker.core.library.library import Library
from tracker.core.shell.output import say, say_lines, warn
from tracker.core.shell.parsing import Subparsers, add_json_option, add_subcommand
from tracker.features.campaign.campaign_list import summarise_campaigns
from tracker.features.campaign.new_campaign import begin_campaign


def add_subcommands(subparsers: Subparsers) -> None:
    parser = add_subcommand(subparsers, "campaign", campaign, _("list, switch, begin or rename campaigns"))
    parser.set_defaults(needs_campaign=False)
    parser.add_argument("name", nargs="?", metavar="NAME", help=_("the campaign to switch to"))
    parser.add_argument("--new", action="store_true", help=_("begin a campaign of this name"))
    parser.add_argument("--rules", default="", metavar=_("RULESET"), help=_("the new campaign's ruleset"))
    parser.add_argument("--copy-tables", action="store_true", help=_("give it a copy of the present tables"))
    parser.add_argument("--rename", metavar=_("TITLE"), help=_("give the campaign another name"))
    add_json_option(parser)


def named_campaign(arguments: Namespace) -> str | None:
    """Return the name that `--campaign` or `OVERROLL_CAMPAIGN` gives, if either does."""
    return (name_in_environment() or None) if arguments.campaign is None else str(arguments.campaign)


def library_for(arguments: Namespace, first: Library, *, is_guest: bool) -> Library:
    """Return the library of the campaign that a subcommand works in. `first` is the first campaign's."""
    follows_the_gm = is_guest and not getattr(arguments, "fight", None) and named_campaign(arguments) is None
    if follows_the_gm or not arguments.needs_campaign:
        return first
    try:
        if arguments.needs_settings:
            return first.of_campaign(_present(arguments, first)).checked()
        return _even_if_damaged(arguments, first)
    except Refusal:
        if is_guest:  # the reason names folders and other campaigns
            raise FileFault(_("The campaign cannot be opened. Tell the GM.")) from None
        raise


def _present(arguments: Namespace, library: Library) -> Campaign:
    if arguments.campaign is None:
        return library.campaigns.usual()
    return library.campaigns.find(arguments.campaign)


def _even_if_damaged(arguments: Namespace, first: Library) -> Library:
    """What helps to mend a campaign runs with a warning. Only a name that is unknown is refused."""
    try:
        library = first.of_campaign(_present(arguments, first))
    except FileFault as error:
        warn(error)
        library = first
    try:
        library.checked()
    except FileFault as error:
        warn(error)
        library.campaign_settings = CampaignSettings()
    return library


def campaign(arguments: Namespace, library: Library) -> None:
    name = arguments.name
    if arguments.new and arguments.rename is not None:
        raise Invalid(_("Give either --new or --rename."))
    if not arguments.new and (arguments.rules or arguments.copy_tables):
        raise Invalid(_("--rules and --copy-tables are for a new campaign. Add --new."))
    if arguments.new:
        sentence = _begin(arguments, library)
    elif arguments.rename is not None:
        renamed = _present(arguments, library) if name is None else library.campaigns.find(name)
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
        library = library.of_campaign(_present(arguments, library))
    begun = begin_campaign(library, arguments.name or "", arguments.rules, copy_tables=arguments.copy_tables)
    return f"{_switch(library, begun)} {_('Its files are in {path}', path=begun.folder)}"


def _switch(library: Library, chosen: Campaign) -> str:
    library.campaigns.choose(chosen)
    if name := name_in_environment():
        warn(_("This terminal goes on using “{name}”, because OVERROLL_CAMPAIGN says so.", name=name))
    return _("The campaign is now “{name}”.", name=chosen.name)


def _list(arguments: Namespace, library: Library) -> None:
    try:
        present = _present(arguments, library)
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
    width = max(len(summary.name) for summary in summaries)
    for summary in summaries:
        mark = "*" if summary.campaign == present else " "
        say_lines(f"{mark} {summary.name:{width}}  {summary.in_words()}")
