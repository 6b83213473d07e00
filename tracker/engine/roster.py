"""Adding combatants to a fight, and removing them."""

from collections.abc import Iterable

from attrs import evolve

from tracker.base.errors import Invalid, excerpt
from tracker.base.language import _
from tracker.base.limits import LONGEST_NAME, MOST_COMBATANTS
from tracker.commands import options
from tracker.commands.naming import copy_names, fresh_id, singular
from tracker.engine import wounds
from tracker.engine.draft import Draft
from tracker.engine.round.declarations import first_declaration
from tracker.engine.sheet_editing import FOES, PARTY, on_known_side, with_command_values
from tracker.engine.sources import Template
from tracker.engine.templates import template_for
from tracker.fight.changes import Join, Set
from tracker.fight.events import Joined, Removed
from tracker.fight.sheet import Sheet
from tracker.fight.sheet_data import read_sheet_data, sheet_data
from tracker.fight.state import Combatant, Fight, Injury, Turn, health_with
from tracker.rules.steps import DECLARATION
from tracker.rules.wounds import Wound


def new_combatants(sheet: Sheet, count: int, others: Iterable[Combatant], record: int = 0) -> list[Combatant]:
    """Return `count` combatants with this sheet, under names and ids that none of the others has."""
    everyone = list(others)
    present = [other for other in everyone if not other.removed]
    if len(present) + count > MOST_COMBATANTS:
        raise Invalid(_("A fight has at most {limit} combatants.", limit=MOST_COMBATANTS))
    sheet = on_known_side(sheet, present)
    taken_ids = {other.id for other in everyone}
    copies = []
    for name in copy_names(sheet.name, count, (other.name for other in present)):
        if len(name) > LONGEST_NAME:
            sentence = _("With its number, “{name}” has more than {limit} characters. Shorten it.")
            raise Invalid(sentence.format(name=excerpt(name), limit=LONGEST_NAME))
        who = fresh_id(name, record, taken_ids)
        taken_ids.add(who)
        copies.append(Combatant(who, evolve(sheet, name=name), first_declaration(sheet)))
    return copies


def with_carried_wounds(combatant: Combatant, carried: Wound, power_spent: int, record: int = 0) -> Combatant:
    """Return a new combatant with the wounds and spent power points that it brings to the fight."""
    injuries = (Injury(f"{record}.1", carried),) if carried else ()
    return evolve(
        combatant, injuries=injuries, health=health_with(combatant, carried), power_spent=power_spent
    )


def add(draft: Draft) -> Joined:
    """Add combatants from a template or from the given values. The name may have a count, as in "3 orcs"."""
    command, fight = draft.command, draft.fight
    name, count = command[options.NEW_NAME], command.get(options.COUNT)
    number, _space, rest = name.partition(" ")
    counted = count is None and number.isascii() and number.isdigit() and bool(rest.strip())
    if counted:
        name, count = rest.strip(), options.COUNT.read(number)
    template = template_for(draft, name, counted=counted)
    if template and options.LIKE not in command and (counted or template.sheet.player):
        name = template.sheet.name
    elif counted:
        name = singular(name, count or 1)
    data = (sheet_data(template.sheet) if template else {}) | {"name": name, "side": FOES}
    tables = draft.sources.tables(fight.setup) if "weapons" in command.texts else None
    sheet = read_sheet_data(with_command_values(data, command, options.SHEET), tables)
    if not command.texts.get("side", "").strip():
        sheet = evolve(sheet, side=_default_side(fight, sheet.player, template))
    copies = new_combatants(sheet, count or 1, fight.roster.values(), draft.n)
    if template:
        copies = [
            with_carried_wounds(combatant, template.wounds, template.power_spent, draft.n)
            for combatant in copies
        ]
    if fight.step != DECLARATION:
        copies = [evolve(combatant, turn=Turn(newcomer=True)) for combatant in copies]
    draft.apply(*(Join(combatant) for combatant in copies))
    for combatant in copies:
        wounds.update_health(draft, combatant.id)
    return Joined(tuple(combatant.id for combatant in copies))


def _default_side(fight: Fight, player: bool, template: Template | None) -> str:
    """Return the template's side if it fits, or else that of the first player character or non-player."""
    if template and template.sheet.player == player and (player or template.sheet.side in fight.sides):
        return template.sheet.side
    alike = (combatant.sheet.side for combatant in fight.combatants if combatant.sheet.player == player)
    return next(alike, _(PARTY if player else FOES))


def remove(draft: Draft) -> Removed:
    leaving = draft.find_all(draft.command[options.NAME])
    draft.apply(*(Set(combatant.id, removed=True) for combatant in leaving))
    return Removed(tuple(combatant.id for combatant in leaving))
