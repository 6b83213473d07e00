"""`overroll import`: a party or creatures from a file or a line."""

from argparse import Namespace

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.files import dropped_path
from tracker.core.base.language import _
from tracker.core.base.strings import checked_input
from tracker.core.fight.conversion import refusal
from tracker.core.library.library import Library
from tracker.core.shell.output import say
from tracker.core.text.descriptions import sheet_in_a_line
from tracker.features.importing.combatants.answers import Topic
from tracker.features.importing.combatants.importer import CombatantImport, give_answers


def import_combatants(arguments: Namespace, library: Library) -> None:
    topics: tuple[Topic, ...] = ("column", "weapon", "armour")
    given = dict(_answer(topic, text) for topic in topics for text in getattr(arguments, topic))
    reading = CombatantImport(
        dropped_path(arguments.file) if arguments.line is None else arguments.line,
        library,
        party=arguments.party,
        shield_in_db=arguments.shield_in_db,
        bare_obs=give_answers(library, given),
    )
    if not arguments.preview:
        done = reading.store(replace=arguments.replace)
    elif reading.is_held_up:
        raise refusal(reading.obstacles)
    else:
        done = [f"{entry.sheet.name}: {sheet_in_a_line(entry.sheet)}" for entry in reading.entries]
    say("\n".join([*done, *reading.report(details=arguments.details)]))
    if obstacles := reading.obstacles:
        listed = obstacles if arguments.details else refusal(obstacles).mistakes
        raise Invalid(_("These are left out:"), *listed)


def _answer(topic: Topic, text: str) -> tuple[tuple[Topic, str], str]:
    word, _equals, answer = checked_input(text).rpartition("=")
    if not word.strip():
        raise Invalid(_("“{text}” lacks its meaning. Write, for example: Kond=hits", text=excerpt(text)))
    return (topic, word.strip()), answer.strip()
