"""`overroll import`: a party or creatures from a file or a line."""

from argparse import Namespace

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.files import expand_home
from tracker.core.base.language import _
from tracker.core.base.strings import checked_input
from tracker.core.library.library import Library
from tracker.core.shell.output import say
from tracker.core.text.descriptions import sheet_in_a_line
from tracker.features.importing.combatants.answers import Topic, forget_bare_obs
from tracker.features.importing.combatants.importer import CombatantImport, give_answers


def import_combatants(arguments: Namespace, library: Library) -> None:
    forget_bare_obs(library.import_answers)
    give_answers(library, _answers("column", arguments.column) | _answers("weapon", arguments.weapon))
    source = expand_home(arguments.file) if arguments.line is None else arguments.line
    reading = CombatantImport(source, library, party=arguments.party, shield_in_db=arguments.shield_in_db)
    if arguments.preview:
        reading.check()
        done = [f"{entry.sheet.name}: {sheet_in_a_line(entry.sheet)}" for entry in reading.entries]
    else:
        done = reading.store(replace=arguments.replace)
    say("\n".join([*done, *reading.report()]))


def _answers(topic: Topic, texts: list[str]) -> dict[tuple[Topic, str], str]:
    answers = {}
    for text in texts:
        word, _equals, answer = checked_input(text).rpartition("=")
        if not word.strip():
            raise Invalid(_("“{text}” lacks its meaning. Write, for example: Kond=hits", text=excerpt(text)))
        answers[topic, word.strip()] = answer.strip()
    return answers
