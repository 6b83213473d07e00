"""The subcommand `curtain`."""

import json
from argparse import Namespace

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.core.shell.output import say
from tracker.core.shell.parsing import Subparsers, add_json_option, add_subcommand
from tracker.core.text.status import curtain_sentence
from tracker.features.campaign.campaign_subcommands import named_campaign
from tracker.features.guests.curtain import Curtain


def add_subcommands(subparsers: Subparsers) -> None:
    parser = add_subcommand(
        subparsers, "curtain", curtain, _("raise or lower the curtain, or say where it is")
    )
    parser.add_argument("way", nargs="?", choices=("up", "down"))
    add_json_option(parser)


def curtain(arguments: Namespace, library: Library) -> None:
    """Work on the fight that the seats follow: the last that was opened, in any campaign unless named."""
    if named_campaign(arguments) is None:
        library = library.of_campaign(library.campaigns.played())
    if not (path := library.current_fight()):
        raise Invalid(_("No fight has been opened on the screen yet."))
    its_curtain = Curtain(Session.open(path, library))
    if arguments.way:
        its_curtain.move(down=arguments.way == "down")
    down = its_curtain.is_down
    say(json.dumps({"curtain": "down" if down else "up"}) if arguments.json else curtain_sentence(down=down))
