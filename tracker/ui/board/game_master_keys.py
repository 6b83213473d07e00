"""The GM's keys, in the groups of the help. Each name is that of an action of `GameMasterScreen`."""

from functools import lru_cache, partial

from textual.binding import BindingType

from tracker.core.base.language import N_
from tracker.core.session.overview import Overview
from tracker.ui.bindings import bind
from tracker.ui.board.models.declarations import is_declaring
from tracker.ui.board.models.reminders import has_volley, reminders
from tracker.ui.screen import GENERAL

_round = partial(bind, group=N_("The round"))
_declaring = partial(bind, group=N_("Declaring"))
_acting = partial(bind, group=N_("The chosen one acts"))
_wounds = partial(bind, group=N_("Wounds and morale"))
_mistakes = partial(bind, group=N_("Mistakes"))
_combatants = partial(bind, group=N_("Combatants"))
_fight = partial(bind, group=N_("The fight"))
_general = partial(bind, group=GENERAL)

GAME_MASTER_BINDINGS: list[BindingType] = [
    _round("next-thing", "space", N_("The next action, or on to the next step"), footer=N_("Next")),
    _round("volley", "v", N_("Roll all of the GM's attacks in this step"), footer=N_("Roll all")),
    _round("end-step", "n", N_("End the step")),
    _round("end-round", "N", N_("End the round")),
    _declaring("declare", "d", N_("Declare for everyone"), footer=N_("Declare")),
    _declaring("tactics", "A", N_("Tactics: whom the tracker plays, and how")),
    _declaring("surprise", "U", N_("Take a side by surprise")),
    _declaring("target", "t", N_("Choose a target")),
    _declaring("more-parry", "right", N_("More parry"), footer=N_("Parry")),
    _declaring("less-parry", "left", N_("Less parry")),
    _declaring("parry", "p", N_("Set a parry, also against another foe")),
    _declaring("initiative", "i", N_("Give or take the initiative")),
    _acting("attack", "a", N_("Attack with the chosen one"), footer=N_("Attack")),
    _acting("cast", "c", N_("Cast a spell")),
    _acting("move", "M", N_("Move, with or without a manoeuvre roll")),
    _acting("flee", "f", N_("Leave a melee")),
    _acting("let-pass", "k", N_("Skip an action")),
    _acting("delay", "l", N_("Act later this round")),
    _acting("conflict", "x", N_("Settle a conflict of actions")),
    _acting("resist", "R", N_("Make a resistance roll")),
    _wounds("morale", "m", N_("Check morale"), footer=N_("Morale")),
    _wounds("wound", "w", N_("Wound or heal"), footer=N_("Wound")),
    _wounds("heal", "h", N_("Heal")),
    _wounds("effect", "e", N_("Begin or end a timed effect")),
    _wounds("hazard", "z", N_("Apply a fall, a trap or a fire")),
    _mistakes("undo", "u", N_("Undo"), footer=N_("Undo")),
    _mistakes("redo", "r", N_("Redo")),
    _mistakes("amend", "E", N_("In the log: edit the chosen entry"), footer=N_("Edit")),
    _mistakes("void", "V", N_("In the log: void the chosen record"), footer=N_("Void")),
    _combatants("details", "enter", N_("Wounds, effects, weapons and spells"), footer=N_("Details")),
    _combatants("set-values", "s", N_("Change a combatant's values")),
    _combatants("add", "+", N_("Add combatants"), footer=N_("Add")),
    _combatants("reinforce", "*", N_("Bring in a saved encounter")),
    _combatants("remove", "-", N_("Remove combatants")),
    _fight("forecast", "F", N_("Forecast the fight from here")),
    _fight("curtain", "K", N_("Raise or lower the curtain for the players and the display")),
    _fight("note", "o", N_("Write a private note in the log")),
    _fight("award", "$", N_("Award experience points")),
    _fight("book-mode", "b", N_("Book mode on or off")),
    _fight("fight-settings", "S", N_("Whose dice, who plays itself, ruleset, tables and title")),
    _fight("tables", "T", N_("Tables")),
    _fight("end-fight", "X", N_("End the fight"), footer=N_("End the fight")),
    _fight("review", "H", N_("Replay this fight, with its statistics and reports"), footer=N_("Review")),
    _fight(
        "carry-over",
        "C",
        N_("The aftermath: treat the wounded, and book the fight"),
        footer=N_("Aftermath"),
    ),
    _general("host", "O", N_("Host the players and the display over SSH")),
    _general("command-bar", ":", N_("Type a command"), footer=N_("Command")),
    _general("command-palette", "ctrl+p", N_("Search all that can be done")),
    _general("start-screen", "Q", N_("Go to the start screen"), footer=N_("Start screen")),
]


@lru_cache(maxsize=1)  # the footer asks once for each of its keys
def footer_actions(overview: Overview, *, in_log: bool) -> set[str]:
    """Return the names of the few actions that matter at this moment. The others work all the same."""
    always = {"help", "quit"}
    if in_log:
        return always | {"undo", "amend", "void"}
    if overview.fight.ended:
        return always | {"review", "carry-over", "start-screen"}
    if not any(overview.camps):
        return always | {"add", "command-bar"}
    due = reminders(overview)
    if due.decided:
        return always | {"next-thing", "undo", "add", "end-fight"}
    wanted = always | {"next-thing", "wound", "undo", "details", "add", "command-bar"}
    if is_declaring(overview.fight):
        wanted |= {"declare", "more-parry"}
    else:
        wanted.add("volley" if has_volley(overview) else "attack")
    if due.morale_due:
        wanted.add("morale")
    return wanted
