"""The commands that there are. The command bar, the dialogs and `overroll do` all build these."""

from typing import Any

from tracker.base.language import N_
from tracker.fight import keys as k
from tracker.fight.commands import Command, Key, Tail, Verb, parse

VERBS: dict[str, Verb] = {}


def _verb(
    name: str,
    help: str,
    *places: Key[Any],
    needs: int = 1,
    keys: tuple[Key[Any], ...] = (),
    tail: Tail = "",
) -> Verb:
    VERBS[name] = Verb(name, help, places, needs, (*keys, k.FORCE), tail)
    return VERBS[name]


def parse_command(line: str) -> Command:
    return parse(line, VERBS)


Keys = tuple[Key[Any], ...]
_BOOK: Keys = (k.CRIT, k.RESULT, k.EFFECT)
_SITUATION = (k.MOD, k.POSITION, k.SURPRISE, k.COVER, k.RANGE, k.WITH, k.DESPITE, k.DB_MOD, k.SHARE, k.UNSEEN)
_TACTICS = (k.DISTANCE, k.PACE, k.MANOEUVRE, k.AIM, k.AMBUSH, k.PUSH, k.RESIST, k.INSIGHT, k.SUBDUE)
_TUMULT = (k.TUMULT, k.STRAY, k.PARTNERS, k.PARTNER_DB, k.PICK, k.SECOND, k.DIVERT, k.METHOD)
_OVERRULING = (k.OB, k.DB, k.TOTAL, k.FUMBLE, k.SEVERITY, k.LINE, k.LOCATION, k.WOUND)
_EACH: Keys = (k.OBS, k.DBS)
_AIMED: Keys = (k.TARGETS, k.WEAPON, k.CENTRE, k.MOD, k.COVER, k.RANGE)
_DOES: Keys = (k.RESISTIBLE, k.CAUSES, k.ROUNDS, *k.INFLUENCE, k.WOUND, k.HEALS)

ATTACK = _verb(
    "attack",
    N_("Resolve an attack"),
    k.NAME,
    k.TARGET,
    keys=(k.WEAPON, k.ROLL, *_BOOK, *_SITUATION, *_TACTICS, *_TUMULT, *_OVERRULING),
)
VOLLEY = _verb(
    "volley", N_("Roll all of the GM's attacks in this step"), k.NAME, needs=0, keys=(k.ROLL, *_BOOK, *_EACH)
)
DECLARE = _verb(
    "declare",
    N_("Declare an action"),
    k.NAME,
    k.ACTION,
    keys=(k.TARGET, k.SPREAD, k.WEAPON, k.ATTACKS, k.SPLIT, k.SPELL, k.STARS, k.SPELL_KIND, k.FREE),
)
PARRY = _verb(
    "parry", N_("Move OB to DB"), k.NAME, k.POINTS, needs=2, keys=(k.AGAINST, k.FOES_WEAPON, k.FREE, k.SLIDE)
)
INITIATIVE = _verb("initiative", N_("Give or take the initiative"), k.NAME, k.HAS, needs=2)
DELAY = _verb(
    "delay", N_("Lose the initiative, or act in a later group, this round"), k.NAME, keys=(k.GROUP,)
)
PASS = _verb("pass", N_("Let an action go"), k.NAME)
MOVE = _verb("move", N_("Move, with or without a manoeuvre roll"), k.NAME, keys=(k.SKILL, k.MOD, k.ROLL))
CONFLICT = _verb(
    "conflict",
    N_("Settle a conflict between two"),
    k.NAME,
    k.OTHER,
    needs=2,
    keys=(k.SKILLS, k.WINNER, k.STOPS, k.PREEMPT, k.STRESS, k.STRESSED, k.ROLL, k.CRIT, k.EFFECT),
)
CAST = _verb(
    "cast",
    N_("Cast a spell"),
    k.NAME,
    k.SPELL,
    keys=(*_AIMED, k.LEVEL, k.POWER, k.SPELL_KIND, k.FAILS, *_DOES, k.ROLL, k.RESIST, *_BOOK, *_EACH),
)
RESIST = _verb("resist", N_("Make a resistance roll"), k.NAME, keys=(k.CASTER, k.LEVEL, k.MOD, k.ROLL))
FLEE = _verb("flee", N_("Leave a melee"), k.NAME, keys=(k.FROM, k.SKILL, k.TOTAL, k.RUN, k.ROLL))
WOUND = _verb("wound", N_("Wound by hand"), k.NAME, k.SHORTHAND, needs=2, keys=(k.BY,), tail="words")
HEAL = _verb("heal", N_("Heal"), k.NAME, k.CURE, needs=2, keys=(k.BY, k.INJURY), tail="words")
HAZARD = _verb(
    "hazard", N_("A fall, a trap or a fire"), k.NAME, k.CAUSE, keys=(k.HITS, k.CRITICAL, k.CRIT, k.EFFECT)
)
EFFECT = _verb(
    "effect",
    N_("Begin or end a timed effect"),
    k.NAME,
    k.LABEL,
    needs=2,
    keys=(k.ROUNDS, *k.INFLUENCE, k.END),
)
MORALE = _verb(
    "morale",
    N_("Check the morale of a side or a creature"),
    k.CHECKER,
    keys=(k.MOD, k.CORNERED, k.OUTPACED, k.QUARTER, k.OUTCOME, k.ROLL),
)
ADD = _verb("add", N_("Add combatants"), k.NEW_NAME, keys=(k.COUNT, k.LIKE, *k.SHEET), tail="words")
REMOVE = _verb("remove", N_("Remove combatants"), k.NAME)
SET = _verb("set", N_("Change a combatant's values"), k.NAME, keys=(k.RENAME, *k.SHEET))
WEAPON = _verb(
    "weapon",
    N_("Add, change or remove a weapon"),
    k.NAME,
    k.ITEM,
    needs=2,
    keys=(k.RENAME, *k.WEAPON_FIELDS, k.REMOVE),
)
SPELL = _verb(
    "spell",
    N_("Add, change or remove a caster's spell"),
    k.NAME,
    k.ITEM,
    needs=2,
    keys=(k.RENAME, *k.SPELL_FIELDS, k.REMOVE),
)
NEXT = _verb("next", N_("End the step, or the whole round"), k.UNTIL, needs=0)
DICE = _verb("dice", N_("Hand a player's dice to the GM"), k.NAME, keys=(k.ROLL, k.CRIT))
NOTE = _verb("note", N_("Write a private note in the log"), k.TEXT, tail="verbatim")
FIGHT = _verb(
    "fight",
    N_("Change the fight's settings"),
    needs=0,
    keys=(k.BOOK, k.OWN_DICE, k.RULES, k.TABLES, k.TITLE),
)
VOID = _verb("void", N_("Take back what an earlier record did"), k.RECORD, keys=(k.ONLY,))
AMEND = _verb("amend", N_("Enter an earlier record anew"), k.RECORD, k.ANEW, needs=2, tail="verbatim")
UNDO = _verb("undo", N_("Take back the last command"), needs=0)
REDO = _verb("redo", N_("Bring back what was undone"), needs=0)
END = _verb("end", N_("End the fight"), needs=0)
