"""Adding combatants to a fight, and removing them."""

from collections.abc import Iterable, Sequence
from random import Random

from attrs import evolve

from tracker.core.base.errors import Ambiguous, Invalid, excerpt
from tracker.core.base.language import _
from tracker.core.base.limits import LONGEST_NAME, MOST_COMBATANTS
from tracker.core.base.strings import folded
from tracker.core.commands import options, verbs
from tracker.core.commands.command import quoted
from tracker.core.commands.readers import hits_range
from tracker.core.engine import effects, wounds
from tracker.core.engine.dice import hits_chance
from tracker.core.engine.draft import Draft, handles
from tracker.core.engine.round.declarations import first_declaration
from tracker.core.engine.sheets import aliases, on_known_side, with_command_values
from tracker.core.engine.sources import Template
from tracker.core.engine.tactics.kinds import check_tactics
from tracker.core.fight.changes import Configure, Join, Set
from tracker.core.fight.events import Joined, Removed
from tracker.core.fight.names import copy_names, find, fresh_id, singular, singulars, unnumbered
from tracker.core.fight.places import placed, standing_at
from tracker.core.fight.seats import TABLE
from tracker.core.fight.sheet import NEUTRAL, Sheet
from tracker.core.fight.sheet_data import read_sheet_data, sheet_data, under_rules
from tracker.core.fight.sides import FOES, PARTY
from tracker.core.fight.state import FRESH_TURN, SHOCK, Combatant, Effect, Fight, Injury, Turn, health_with
from tracker.core.rules.rest import LastingWound
from tracker.core.rules.steps import DECLARATION
from tracker.core.rules.wounds import UNHURT, Wound


def new_combatants(sheet: Sheet, count: int, others: Iterable[Combatant], record: int = 0) -> list[Combatant]:
    """Return `count` combatants with this sheet, under names and ids that none of the others has."""
    everyone = list(others)
    present = [other for other in everyone if not other.removed]
    if len(present) + count > MOST_COMBATANTS:
        raise Invalid(_("A fight has at most {limit} combatants.", limit=MOST_COMBATANTS))
    sheet = on_known_side(sheet, present)
    taken_ids = {other.id for other in everyone}
    copies = []
    names = copy_names(sheet.name, count, {*(other.name for other in present), *map(TABLE.name_of, present)})
    for name, alias in zip(names, aliases(sheet.alias, count, present), strict=True):
        if max(len(name), len(alias)) > LONGEST_NAME:
            sentence = _("With its number, “{name}” has more than {limit} characters. Shorten it.")
            raise Invalid(sentence.format(name=excerpt(name), limit=LONGEST_NAME))
        who = fresh_id(name, record, taken_ids)
        taken_ids.add(who)
        copies.append(Combatant(who, evolve(sheet, name=name, alias=alias), first_declaration(sheet)))
    return copies


def with_carried_wounds(
    combatant: Combatant,
    carried: Wound,
    power_spent: int,
    record: int = 0,
    parts: Sequence[LastingWound] = (),
    stabilised: bool = False,
) -> Combatant:
    """Return a new combatant with the wounds, perhaps in `parts`, and spent power points that it brings."""
    injuries = tuple(
        Injury(f"{record}.{number}", part.wound, location=part.place)
        for number, part in enumerate(parts or [LastingWound(carried)], 1)
        if part.wound
    )
    injuries += (Injury(SHOCK, UNHURT),) if stabilised else ()  # a death count that has been healed
    return evolve(
        combatant, injuries=injuries, health=health_with(combatant, carried), power_spent=power_spent
    )


def copies_of(
    template: Template, others: Iterable[Combatant], chance: Random, record: int = 0
) -> list[Combatant]:
    """Return the template's combatants, each with its own hits if it has a range of them."""
    copies = []
    for copy in new_combatants(template.sheet, template.copies, others, record):
        if template.most_hits > copy.sheet.hits:
            copy = evolve(
                copy, sheet=evolve(copy.sheet, hits=chance.randint(copy.sheet.hits, template.most_hits))
            )
        copies.append(
            with_carried_wounds(
                copy, template.wounds, template.power_spent, record, template.parts, template.stabilised
            )
        )
    return copies


@handles(verbs.ADD)
def add(draft: Draft) -> Joined:
    """Add combatants from a template or from the given values. The name may have a count, as in "3 orcs"."""
    command, fight = draft.command, draft.fight
    name, count = command[options.NEW_NAME], command.get(options.COUNT)
    number, _space, rest = name.partition(" ")
    counted = count is None and number.isascii() and number.isdigit() and bool(rest.strip())
    if counted:
        name, count = rest.strip(), options.COUNT.read(number)
    template = _template_for(draft, name, counted=counted)
    if template and options.STATS in command:
        count = count or template.copies
    if template and options.LIKE not in command and (counted or template.sheet.player):
        name = template.sheet.name
    elif counted:
        name = singular(name, count or 1)
    data = (sheet_data(template.sheet) if template else {}) | {"name": name, "side": FOES}
    tables = draft.sources.tables(fight.setup) if "weapons" in command.texts else None
    data = with_command_values(data, command, options.SHEET)
    most_hits = template.most_hits if template and "hits" not in command.texts else 0
    if spread := hits_range(data.get("hits")):
        data["hits"], most_hits = spread
    sheet = read_sheet_data(data, tables)
    if not command.texts.get("side", "").strip():
        sheet = evolve(sheet, side=_default_side(fight, sheet.player, template))
    if "tactics" in command.texts:
        check_tactics(fight.rules, sheet)
    template = (template or Template(sheet))._replace(sheet=sheet, most_hits=most_hits, copies=count or 1)
    return _join(draft, [template], effects.summoning(draft))


@handles(verbs.REINFORCE)
def reinforce(draft: Draft) -> Joined:
    """Bring in a saved encounter without its player characters. Its round 1 is this round."""
    name, side = draft.command[options.ENCOUNTER], draft.command.get(options.SIDE)
    templates = []
    for template in draft.sources.reinforcements(name, draft.fight.setup):
        data = sheet_data(template.sheet) | ({"side": side} if side else {})
        if template.sheet.arrives > 1:
            data["arrives"] = template.sheet.arrives + draft.fight.round - 1
        templates.append(template._replace(sheet=read_sheet_data(data, None)))
    if not templates:
        raise Invalid(_("“{name}” has nobody in it but player characters.", name=excerpt(name)))
    return _join(draft, templates)


def _join(draft: Draft, templates: Iterable[Template], summoning: Effect | None = None) -> Joined:
    fight, joined = draft.fight, list[Combatant]()
    chance = hits_chance(fight.setup.seed, draft.n)
    turn = FRESH_TURN if fight.step == DECLARATION else Turn(newcomer=True)
    for template in templates:
        template = template._replace(sheet=under_rules(fight.rules, template.sheet))
        copies = copies_of(template, (*fight.roster.values(), *joined), chance, draft.n)
        if (
            summoning
            and summoning.caster
            and template.sheet.away is None
            and (at := fight[summoning.caster].away)
        ):
            copies = [standing_at(copy, at) for copy in copies]
        lasting = (summoning,) if summoning else ()
        joined += [evolve(placed(fight, copy), turn=turn, effects=lasting) for copy in copies]
    draft.apply(*map(Join, joined))
    for combatant in joined:
        wounds.update_health(draft, combatant.id)
    with_players = {combatant.sheet.side for combatant in joined if combatant.sheet.player}
    new_sides = [side for side in draft.fight.sides if side not in (*fight.sides, *with_players, NEUTRAL)]
    if new_sides and fight.setup.auto_new_sides:
        draft.apply(Configure(evolve(fight.setup, auto=(*fight.setup.auto, *new_sides))))
    return Joined(tuple(combatant.id for combatant in joined))


def _default_side(fight: Fight, player: bool, template: Template | None) -> str:
    """Return the template's side if it fits, or else that of the first player character or non-player."""
    if template and template.sheet.player == player and (player or template.sheet.side in fight.sides):
        return template.sheet.side
    alike = (combatant.sheet.side for combatant in fight.combatants if combatant.sheet.player == player)
    return next(alike, _(PARTY if player else FOES))


@handles(verbs.REMOVE)
def remove(draft: Draft) -> Removed:
    leaving = draft.find_all(draft.command[options.NAME])
    draft.apply(*(Set(combatant.id, removed=True) for combatant in leaving))
    return Removed(tuple(combatant.id for combatant in leaving))


def _template_for(draft: Draft, name: str, *, counted: bool) -> Template | None:
    """Return the template for a new combatant, or None if the command makes one up by giving its hits.

    It is the one in `stats`, or that `like` names, or else the one with the new combatant's name. `counted`
    says that the name followed a number, as in "3 orcs", and so may be a plural.
    """
    like = draft.command.get(options.LIKE)
    if line := draft.command.get(options.STATS):
        if like:
            raise Invalid(_("Give either like or stats."))
        return draft.sources.described(line, draft.fight.setup)
    if not like and "hits" in draft.command.texts:
        return None
    in_fight = {}
    for combatant in draft.fight.combatants:
        stem = unnumbered(combatant.name)
        in_fight[folded(stem)] = Template(
            evolve(
                combatant.sheet, name=stem, alias=unnumbered(combatant.sheet.alias), leader=False, arrives=1
            )
        )
    if like:
        return draft.sources.model(like) or _named_template(draft, like, in_fight)
    for stem in singulars(name) if counted else [folded(name)]:
        if template := in_fight.get(stem) or draft.sources.model(stem):
            return template
    missing = _("The library has no “{name}”.", name=excerpt(name))
    advice = _("To make one up, give its hits, as in: add {name} hits=30", name=quoted(excerpt(name)))
    raise _not_found(draft, f"{missing} {advice}")


def _not_found(draft: Draft, reason: str) -> Invalid:
    """Return a refusal that also lists the library's unreadable files, since the name may be in one."""
    return Invalid("\n".join([reason, *draft.sources.faults()]))


def _named_template(draft: Draft, like: str, in_fight: dict[str, Template]) -> Template:
    """Return the combatant with this name, or else the combatant or creature whose name starts so."""
    for combatant in draft.fight.combatants:
        if folded(combatant.name) == folded(like):
            return Template(evolve(combatant.sheet, arrives=1))
    known = in_fight | {folded(sheet.name): Template(sheet) for sheet in draft.sources.creatures()}
    try:
        found = find(
            like,
            list(known.values()),
            lambda template: template.sheet.name,
            _("The library has no “{name}”."),
        )
    except Ambiguous:
        raise
    except Invalid as missing:
        raise _not_found(draft, str(missing)) from None
    return draft.sources.model(found.sheet.name) or found
