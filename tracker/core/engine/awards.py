"""The command `award`. Its record changes no state: the experience is read from the log."""

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine.draft import Draft, handles
from tracker.core.fight.events import Awarded


@handles(verbs.AWARD)
def award(draft: Draft) -> Awarded:
    command = draft.command
    named = draft.find_side_or_combatants(command[options.SIDE_OR_NAME])
    if not (who := tuple(combatant.id for combatant in named if combatant.sheet.player)):
        raise Invalid(_("Only player characters earn experience, and {who} is not one.", who=named[0].name))
    reason, line = command.value(options.REASON, ""), command.value(options.EXPERIENCE_LINE, "")
    return Awarded(who, command[options.AWARD], reason, line)
