"""`odds`: an attack's chances, with nothing written."""

import json
from argparse import Namespace

from tracker.analysis.odds import attack_odds
from tracker.base.errors import Illegal, Invalid
from tracker.base.language import _
from tracker.fight.verbs import ATTACK, parse_command
from tracker.store.library import Library
from tracker.store.session import Session
from tracker.text.odds import odds_sentence


def odds(arguments: Namespace, library: Library) -> None:
    session = Session(library.find_save(arguments.fight), library)
    command = parse_command(arguments.command)
    if command.verb is not ATTACK:
        raise Invalid(_("Only an attack has odds. Write: {usage}", usage=ATTACK.usage))
    try:
        chances = attack_odds(session.draft(command))
    except Illegal as refusal:
        raise Illegal(f"{refusal} {_('The GM can overrule that with force=yes.')}") from None
    if chances is None:
        advice = _("They need an attack table and critical tables that the tracker has in full.")
        raise Invalid(f"{odds_sentence(None)} {advice}")
    print(json.dumps(chances._asdict()) if arguments.json else odds_sentence(chances))
