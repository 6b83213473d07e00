"""`where`, `check`, `import` and `carry`."""

from argparse import Namespace

from tracker.base.errors import Invalid, Refusal
from tracker.base.files import expanded
from tracker.base.language import _, ngettext
from tracker.base.letters import harmless
from tracker.cli.output import say
from tracker.store import spreadsheets
from tracker.store.library import Library
from tracker.store.save import Save


def where(_arguments: Namespace, library: Library) -> None:
    places = {
        _("Library"): library.home,
        _("Settings"): library.settings_file,
        _("Saves"): library.saves,
        _("Encounters"): library.encounters,
        _("Party"): library.bestiary.party_folder,
        _("Creatures"): library.bestiary.creatures_folder,
        _("Rulesets"): library.rulesets,
        _("Tables"): library.own_tables,
    }
    width = max(map(len, places))
    for label, path in places.items():
        say(f"{label:{width}}  {harmless(str(path))}")


def check(arguments: Namespace, library: Library) -> None:
    """A mistake in one file hides none in the next."""
    from tracker.store.checking import check_file

    mistakes = []
    for path in map(expanded, arguments.files):
        try:
            say(harmless(_("{path} has no mistakes.", path=path)) + " " + check_file(path, library))
        except Refusal as refusal:
            mistakes.append(str(refusal))
    if mistakes:
        raise Invalid("\n".join(mistakes))


def import_combatants(arguments: Namespace, library: Library) -> None:
    path = expanded(arguments.file)
    for sentence in spreadsheets.import_combatants(
        path, library, party=arguments.party, replace=arguments.replace
    ):
        say(sentence)


def carry(arguments: Namespace, library: Library) -> None:
    names = library.bestiary.carry_over(Save(library.find_save(arguments.fight)).history.fight)
    if not names:
        raise Invalid(_("This fight has no player character. Mark one by: set NAME player=yes"))
    for member in library.bestiary.party():
        if member.name in names:
            extras = member.entry.extras
            wounds = str(extras.wounds) or _("no wounds")
            say(
                ngettext(
                    "{name} goes on with {wounds}, and {n} power point spent.",
                    "{name} goes on with {wounds}, and {n} power points spent.",
                    extras.power_spent,
                    name=member.name,
                    wounds=wounds,
                )
            )
