"""What the GM's details of a combatant show beside its sheet."""

from typing import NamedTuple

from attrs import evolve

from tracker.core.fight.state import Combatant, Injury
from tracker.core.rules.sums import Sum
from tracker.core.session.overview import Overview
from tracker.core.text.conditions import Tag, tags


class Details(NamedTuple):
    """The OB and DB are those of the next attack. The injuries are in the order that `heal` uses."""

    hits_left: int
    tags: list[Tag]
    ob: Sum | None
    db: Sum
    injuries: list[Injury]


def details_of(overview: Overview, combatant: Combatant) -> Details:
    injuries = combatant.open_injuries
    if combatant.health == "dead":
        injuries = [evolve(injury, wound=evolve(injury.wound, dies_in=0)) for injury in injuries]
    return Details(
        combatant.hits_left,
        tags(overview.fight, combatant),
        overview.ob(combatant),
        overview.db(combatant),
        injuries,
    )
