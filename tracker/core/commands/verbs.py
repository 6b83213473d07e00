"""The table of verbs. The command bar, the dialogs and `overroll do` all build their commands from it."""

from collections.abc import Collection
from typing import Any

from tracker.core.base.language import N_
from tracker.core.commands import options
from tracker.core.commands.command import Command, Option, Tail, Verb
from tracker.core.commands.parser import parse

VERBS: dict[str, Verb] = {}


def _verb(
    name: str,
    help: str,
    *arguments: Option[Any],
    needs: int = 1,
    keys: tuple[Option[Any], ...] = (),
    tail: Tail = "",
) -> Verb:
    """Define a verb and add it to VERBS. Every verb takes the option `force`."""
    VERBS[name] = Verb(name, help, arguments, needs, (*keys, options.FORCE), tail)
    return VERBS[name]


def parse_command(line: str, names: Collection[str] = ()) -> Command:
    return parse(line, VERBS, names)


# Groups of options
Options = tuple[Option[Any], ...]
_BOOK: Options = (options.CRIT, options.RESULT, options.EFFECT)
_SITUATION = (
    options.MOD,
    options.POSITION,
    options.SURPRISE,
    options.COVER,
    options.RANGE,
    options.WITH,
    options.DESPITE,
    options.DB_MOD,
    options.SHARE,
    options.UNSEEN,
)
_TACTICS = (
    options.DISTANCE,
    options.PACE,
    options.MANOEUVRE,
    options.AIM,
    options.AMBUSH,
    options.PUSH,
    options.RESIST,
    options.INSIGHT,
    options.SUBDUE,
)
_INTO_MELEE = (
    options.TUMULT,
    options.STRAY,
    options.PARTNERS,
    options.PARTNER_DB,
    options.PICK,
    options.SECOND,
    options.DIVERT,
    options.METHOD,
)
_OVERRULING = (
    options.OB,
    options.DB,
    options.TOTAL,
    options.FUMBLE,
    options.SEVERITY,
    options.LINE,
    options.LOCATION,
    options.WOUND,
)
ENDINGS: Options = (options.ROUNDS, options.UNTIL_ACTION, options.CASTER)
_PER_ATTACK: Options = (options.OBS, options.DBS)
_SPELL_TARGETING: Options = (
    options.TARGETS,
    options.WEAPON,
    options.CENTRE,
    options.MOD,
    options.COVER,
    options.RANGE,
)
_SPELL_EFFECTS: Options = (
    options.RESISTIBLE,
    options.CAUSES,
    options.ROUNDS,
    options.UNTIL_ACTION,
    options.SUSTAINED,
    *options.INFLUENCE,
    options.INFLICTS,
    options.HEALS,
)

ATTACK = _verb(
    "attack",
    N_("Resolve an attack"),
    options.NAME,
    options.TARGET,
    keys=(
        options.WEAPON,
        options.ROLL,
        *_BOOK,
        *_SITUATION,
        *_TACTICS,
        *_INTO_MELEE,
        *_OVERRULING,
        options.AS_DECLARED,
        options.DICE,
    ),
)
VOLLEY = _verb(
    "volley",
    N_("Roll all of the GM's attacks in this step"),
    options.NAME,
    needs=0,
    keys=(options.ROLL, *_BOOK, *_PER_ATTACK, options.RESIST, options.PICK, options.SECOND, options.DIVERT),
)
DECLARE = _verb(
    "declare",
    N_("Declare an action"),
    options.NAME,
    options.ACTION,
    keys=(
        options.TARGET,
        options.SPREAD,
        options.WEAPON,
        options.ATTACKS,
        options.SPLIT,
        options.SPELL,
        options.STARS,
        options.SPELL_KIND,
        *options.INTENT,
        options.FREE,
    ),
)
AUTO = _verb("auto", N_("Declare by tactics"), options.SIDE_OR_NAME, needs=0, keys=(options.ANEW,))
SURPRISE = _verb("surprise", N_("Take a side by surprise"), options.SIDE_OR_NAME)
PARRY = _verb(
    "parry",
    N_("Parry: move OB to DB"),
    options.NAME,
    options.POINTS,
    needs=2,
    keys=(options.AGAINST, options.FOES_WEAPON, options.FREE, options.SLIDE),
)
INITIATIVE = _verb("initiative", N_("Give or take the initiative"), options.NAME, options.HAS, needs=2)
DELAY = _verb(
    "delay",
    N_("Lose the initiative, or act in a later group, this round"),
    options.NAME,
    keys=(options.GROUP,),
)
PASS = _verb("pass", N_("Skip an action"), options.NAME)
MOVE = _verb(
    "move",
    N_("Move, with or without a manoeuvre roll"),
    options.NAME,
    keys=(options.SKILL, options.MOD, options.ROLL),
)
CONFLICT = _verb(
    "conflict",
    N_("Settle a conflict of actions"),
    options.NAME,
    options.OTHER,
    needs=2,
    keys=(
        options.SKILLS,
        options.WINNER,
        options.STOPS,
        options.PREEMPT,
        options.STRESS,
        options.STRESSED,
        options.ROLL,
        options.CRIT,
        options.EFFECT,
    ),
)
CAST = _verb(
    "cast",
    N_("Cast a spell"),
    options.NAME,
    options.SPELL,
    keys=(
        *_SPELL_TARGETING,
        options.LEVEL,
        options.POWER,
        options.SPELL_KIND,
        options.FAILS,
        *_SPELL_EFFECTS,
        options.ROLL,
        options.RESIST,
        options.DICE,
        *_BOOK,
        *_PER_ATTACK,
    ),
)
RESIST = _verb(
    "resist",
    N_("Make a resistance roll"),
    options.NAME,
    keys=(options.CASTER, options.LEVEL, options.MOD, options.ROLL),
)
FLEE = _verb(
    "flee",
    N_("Leave a melee"),
    options.NAME,
    keys=(options.FROM, options.SKILL, options.TOTAL, options.RUN, options.ROLL),
)
WOUND = _verb(
    "wound",
    N_("Enter a wound"),
    options.NAME,
    options.SHORTHAND,
    needs=2,
    keys=(options.BY, options.DICE),
    tail="words",
)
HEAL = _verb(
    "heal",
    N_("Heal"),
    options.NAME,
    options.CURE,
    needs=2,
    keys=(options.BY, options.INJURY, options.DICE),
    tail="words",
)
HAZARD = _verb(
    "hazard",
    N_("Apply a fall, a trap or a fire"),
    options.NAME,
    options.CAUSE,
    keys=(options.HITS, options.CRITICAL, options.CRIT, options.EFFECT),
)
EFFECT = _verb(
    "effect",
    N_("Begin or end a timed effect"),
    options.NAME,
    options.LABEL,
    needs=2,
    keys=(*ENDINGS, *options.INFLUENCE, options.END),
)
MORALE = _verb(
    "morale",
    N_("Check the morale of a side or a creature"),
    options.CHECKER,
    keys=(options.MOD, options.CORNERED, options.OUTPACED, options.QUARTER, options.OUTCOME, options.ROLL),
)
ADD = _verb(
    "add",
    N_("Add combatants"),
    options.NEW_NAME,
    keys=(options.COUNT, options.LIKE, options.STATS, *options.SHEET, *ENDINGS),
    tail="words",
)
REINFORCE = _verb(
    "reinforce", N_("Bring in a saved encounter"), options.ENCOUNTER, keys=(options.SIDE,), tail="words"
)
REMOVE = _verb("remove", N_("Remove combatants"), options.NAME)
SET = _verb("set", N_("Change a combatant's values"), options.NAME, keys=(options.RENAME, *options.SHEET))
WEAPON = _verb(
    "weapon",
    N_("Add, change or remove a weapon"),
    options.NAME,
    options.ITEM,
    needs=2,
    keys=(options.RENAME, *options.WEAPON_FIELDS, options.REMOVE),
)
SPELL = _verb(
    "spell",
    N_("Add, change or remove a caster's spell"),
    options.NAME,
    options.ITEM,
    needs=2,
    keys=(options.RENAME, *options.SPELL_KEYS, options.CASTERS_POWER, options.REMOVE),
)
NEXT = _verb("next", N_("End the step, or the whole round"), options.UNTIL, needs=0)
DICE = _verb("dice", N_("Send a player's dice to the GM"), options.NAME, keys=(options.ROLL, options.CRIT))
NOTE = _verb("note", N_("Write a private note in the log"), options.TEXT, tail="verbatim")
AWARD = _verb(
    "award",
    N_("Award experience points"),
    options.SIDE_OR_NAME,
    options.AWARD,
    options.REASON,
    needs=2,
    keys=(options.EXPERIENCE_LINE,),
    tail="words",
)
FIGHT = _verb(
    "fight",
    N_("Change the fight's settings"),
    needs=0,
    keys=(
        options.BOOK,
        options.OWN_DICE,
        options.AUTO,
        options.RULES,
        options.TABLES,
        options.TITLE,
        options.SEED,
        options.SCALE,
    ),
)
VOID = _verb("void", N_("Cancel an earlier entry"), options.RECORD, keys=(options.ONLY,))
AMEND = _verb(
    "amend", N_("Edit an earlier entry"), options.RECORD, options.NEW_COMMAND, needs=2, tail="verbatim"
)
UNDO = _verb("undo", N_("Take back the last command"), needs=0)
REDO = _verb("redo", N_("Bring back what was undone"), needs=0)
END = _verb("end", N_("End the fight"), needs=0)
