"""`odds`: an attack's chances, with nothing written."""

import json
from argparse import Namespace

from tracker.analysis.odds.attack import attack_odds
from tracker.base.errors import Illegal, Invalid
from tracker.base.language import _
from tracker.cli.notices import mention_torn, with_force_advice
from tracker.cli.output import say
from tracker.commands.verbs import ATTACK, parse_command
from tracker.library.library import Library
from tracker.session.session import Session
from tracker.text.odds import odds_sentence


def odds(arguments: Namespace, library: Library) -> None:
    session = Session(library.find_save(arguments.fight), library)
    mention_torn(session.save)
    command = parse_command(arguments.command)
    if command.verb is not ATTACK:
        raise Invalid(_("Only an attack has odds. Write: {usage}", usage=ATTACK.usage))
    try:
        chances = attack_odds(session.draft(command))
    except Illegal as refusal:
        raise Illegal(with_force_advice(refusal)) from None
    if chances is None:
        advice = _("They need an attack table and critical tables that the tracker has in full.")
        raise Invalid(f"{odds_sentence(None)} {advice}")
    say(json.dumps(chances._asdict()) if arguments.json else odds_sentence(chances))
