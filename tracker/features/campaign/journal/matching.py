"""Finding a fight's characters in the party, whatever has been renamed since."""

from collections.abc import Mapping

from tracker.core.experience.effective_log import as_they_joined
from tracker.core.fight.history import History
from tracker.core.fight.sheet import Sheet
from tracker.core.library.combatants.bestiary import Bestiary
from tracker.features.campaign.journal.members import Member


def members_in(
    history: History, party: list[Member], bestiary: Bestiary, booked_as: Mapping[str, str]
) -> dict[str, Member]:
    """Return the member for each character's id. One who is not in the party is left out.

    `booked_as` gives the `who` for the ids that an earlier booking has matched.
    """
    by_who, by_name = {one.who: one for one in party}, {one.name: one for one in party}
    characters = [one for one in history.fight.combatants if one.sheet.player]
    found = {one.id: by_who[who] for one in characters if (who := booked_as.get(one.id, "")) in by_who}
    joined, guesses = as_they_joined(history), []
    for character in characters:
        first = joined[character.id].sheet
        for rank, stored in enumerate(
            [*bestiary.ever_called(first.name), *bestiary.ever_called(character.name)]
        ):
            # Where a name has passed from one member to another, their values tell them apart.
            guesses.append((_values(stored.entry.sheet) != _values(first), rank, character.id, stored.name))
    for *_order, combatant, name in sorted(guesses):
        if combatant not in found and by_name[name] not in found.values():
            found[combatant] = by_name[name]
    return found


def _values(sheet: Sheet) -> object:
    return sheet.hits, sheet.at, sheet.db, sheet.level, [weapon.name for weapon in sheet.weapons]
