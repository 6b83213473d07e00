"""`where`, `check`, `import` and `carry`."""

from argparse import Namespace

from attrs import evolve

from tracker.base.errors import Invalid
from tracker.base.files import expanded
from tracker.base.language import _, ngettext
from tracker.base.strings import printable
from tracker.cli.notices import mention_torn
from tracker.cli.output import say
from tracker.library.combatants.entries import EntryExtras
from tracker.library.library import Library
from tracker.library.spreadsheets import importer
from tracker.rules.wounds import UNHURT
from tracker.store.save import Save
from tracker.text.words import wound_in_words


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
        say(f"{label:{width}}  {printable(str(path))}")


def check(arguments: Namespace, library: Library) -> None:
    from tracker.library.checking import check_all
    from tracker.ui.scenes.every import action_names

    sound, mistakes = check_all(map(expanded, arguments.files), library, action_names())
    for sentence in sound:
        say(sentence)
    if mistakes:
        raise Invalid("\n".join(mistakes))


def import_combatants(arguments: Namespace, library: Library) -> None:
    path = expanded(arguments.file)
    for sentence in importer.import_combatants(
        path, library, party=arguments.party, replace=arguments.replace
    ):
        say(sentence)


def carry(arguments: Namespace, library: Library) -> None:
    save = Save(library.find_save(arguments.fight))
    mention_torn(save)
    names = library.bestiary.carry_over(save.history.fight)
    if not names:
        raise Invalid(_("This fight has no player character. Mark one by: set NAME player=yes"))
    for member in library.bestiary.party():
        if member.name in names:
            say(_carried(member.name, member.entry.extras))
    for one in save.history.fight.combatants:
        if one.sheet.player and one.wounds.dies_in and not one.wounds.dead and one.health != "dead":
            say(_("{name} is still dying, and needs healing before the next fight.", name=one.name))


def _carried(name: str, extras: EntryExtras) -> str:
    if extras.wounds.dead:
        return _("{name} is dead, and stays so until healed.", name=name)
    wounds = evolve(extras.wounds, dies_in=UNHURT.dies_in)  # dying has a sentence of its own
    return ngettext(
        "{name} goes on with {wounds}, and {n} power point spent.",
        "{name} goes on with {wounds}, and {n} power points spent.",
        extras.power_spent,
        name=name,
        wounds=wound_in_words(wounds) if wounds else _("no wounds"),
    )
