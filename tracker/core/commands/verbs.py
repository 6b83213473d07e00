"""A fight's verbs, from which the command bar, the dialogs and `overroll do` all build their commands."""

from collections.abc import Collection
from typing import Any

from tracker.core.base.language import N_
from tracker.core.commands import options
from tracker.core.commands.command import Command, Offer, Option, Options, Verb
from tracker.core.commands.options import FORCE
from tracker.core.commands.parser import parse

VERBS: dict[str, Verb] = {}


def _verb(
    name: str, help: str, *arguments: Option[Any], required: int = 1, options: Options = (), **traits: Any
) -> Verb:
    """Define a verb and add it to VERBS. `traits` are further fields of Verb. Every verb takes `force`."""
    VERBS[name] = Verb(name, help, arguments, required, (*options, FORCE), **traits)
    return VERBS[name]


def parse_command(line: str, names: Collection[str] = ()) -> Command:
    return parse(line, VERBS, names)


# Groups of options
_BOOK: Options = (options.CRIT, options.RESULT, options.EFFECT, options.CASE)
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
    *options.CLOSING_IN,
    options.MOVE_ROLL,
    options.REVEAL,
    options.AIM,
    options.AMBUSH,
    options.PUSH,
    options.RESIST,
    options.INSIGHT,
    options.SUBDUE,
)
_GOING_ASTRAY = (options.PICK, options.SECOND, options.DIVERT)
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
    options.RESISTANCE,
    options.CAUSES,
    options.ROUNDS,
    options.UNTIL_ACTION,
    options.SUSTAINED,
    *options.INFLUENCE,
    options.INFLICTS,
    options.HEALS,
)

# The resolver's offers that several verbs have, or that it treats specially
_MODIFIER = Offer("m", N_("Modifier"), (options.MOD,))
_COVER = Offer("c", N_("Cover"), (options.COVER,), "cover")
_RANGE = Offer("r", N_("Range"), (options.RANGE,), "range")
_REVEAL = Offer("h", N_("Reveal"), (options.REVEAL,))
LESSER_RESULT = Offer("l", N_("Lesser result"), (options.SEVERITY, options.LINE, options.LOCATION), "subdue")

ATTACK = _verb(
    "attack",
    N_("Resolve an attack"),
    options.NAME,
    options.TARGET,
    options=(
        options.WEAPON,
        options.ROLL,
        *_BOOK,
        *_SITUATION,
        *_TACTICS,
        *options.INTO_MELEE,
        *_GOING_ASTRAY,
        *_OVERRULING,
        options.AS_DECLARED,
        options.DICE,
    ),
    amendable=True,
    topic="roll",
    offers=(
        Offer("t", N_("Target"), (options.TARGET,)),
        Offer("w", N_("Weapon"), (options.WEAPON,)),
        _MODIFIER,
        Offer("p", N_("Position"), (options.POSITION,)),
        Offer("s", N_("Surprise"), (options.SURPRISE,)),
        _COVER,
        _RANGE,
        Offer("d", N_("Close in"), options.CLOSING_IN, "closing"),
        Offer("i", N_("Into melee"), options.INTO_MELEE, "tumult"),
        Offer("a", N_("Aim"), (options.AIM,), "aim"),
        Offer("b", N_("Ambush"), (options.AMBUSH,), "ambush"),
        _REVEAL,
        Offer("u", N_("Subdue"), (options.SUBDUE,)),
        LESSER_RESULT,
        Offer("k", N_("Push back"), (options.PUSH, options.INSIGHT), "push"),
        Offer("o", N_("OB modifiers"), (options.WITH,)),
        Offer("v", N_("DB modifiers"), (options.DESPITE,)),
    ),
)
VOLLEY = _verb(
    "volley",
    N_("Roll all of the GM's attacks in this step"),
    options.NAME,
    required=0,
    options=(
        options.ROLL,
        *_BOOK,
        *_PER_ATTACK,
        options.RESIST,
        *_GOING_ASTRAY,
        options.MOVE_ROLL,
        options.MANOEUVRE,
        options.FROM_HIDING,
        options.REVEAL,
    ),
    amendable=True,
    topic="roll",
    offers=(Offer("s", N_("Surprise"), (options.FROM_HIDING,)), _REVEAL),
)
DECLARE = _verb(
    "declare",
    N_("Declare an action"),
    options.NAME,
    options.ACTION,
    options=(
        options.TARGET,
        options.SPREAD,
        options.WEAPON,
        options.ATTACKS,
        options.SPLIT,
        options.SPELL,
        options.STARS,
        options.SPELL_KIND,
        options.USED_ITEM,
        options.TO,
        options.PACE,
        *options.INTENT,
        options.FREE,
    ),
    player_options=(
        options.TARGET,
        options.WEAPON,
        options.ATTACKS,
        options.SPLIT,
        options.SPELL,
        options.STARS,
        options.USED_ITEM,
        options.TO,
        options.PACE,
        *options.INTENT,
    ),
    replans="never",
)
AUTO = _verb(
    "auto",
    N_("Declare by tactics"),
    options.SIDE_OR_NAME,
    required=0,
    options=(options.ANEW,),
    replans="never",
)
SURPRISE = _verb("surprise", N_("Take a side by surprise"), options.SIDE_OR_NAME)
PARRY = _verb(
    "parry",
    N_("Parry: move OB to DB"),
    options.NAME,
    options.POINTS,
    required=2,
    options=(options.AGAINST, options.FOES_WEAPON, options.FREE, options.SLIDE),
    player_options=(options.AGAINST, options.SLIDE),
    replans="never",
)
INITIATIVE = _verb(
    "initiative", N_("Give or take the initiative"), options.NAME, options.HAS, required=2, replans="never"
)
DELAY = _verb(
    "delay",
    N_("Lose the initiative, or act in a later group, this round"),
    options.NAME,
    options=(options.GROUP,),
    replans="never",
)
PASS = _verb("pass", N_("Skip an action"), options.NAME, player_options=(options.NAME,), replans="never")
MOVE = _verb(
    "move",
    N_("Move, with or without a manoeuvre roll"),
    options.NAME,
    options=(
        options.TO,
        options.PACE,
        options.DIFFICULTY,
        options.SKILL,
        options.MOD,
        options.ROLL,
        options.MANOEUVRE,
    ),
    amendable=True,
    title=N_("{name} moves"),
    offers=(
        Offer("t", N_("Where to"), (options.TO,)),
        Offer("p", N_("Pace"), (options.PACE,)),
        Offer("d", N_("Difficulty"), (options.DIFFICULTY,)),
        Offer("s", N_("Manoeuvre roll"), (options.SKILL, options.MOD)),
    ),
)
CONFLICT = _verb(
    "conflict",
    N_("Settle a conflict of actions"),
    options.NAME,
    options.OTHER,
    required=2,
    options=(
        options.SKILLS,
        options.WINNER,
        options.STOPS,
        options.PREEMPT,
        options.STRESS,
        options.STRESSED,
        options.ROLL,
        options.CRIT,
        options.EFFECT,
        options.CASE,
    ),
    amendable=True,
    title=N_("Conflict between {name} and {other}"),
    offers=(
        Offer("s", N_("Stress critical"), (options.STRESS, options.STRESSED, options.PREEMPT), "conflict"),
        Offer("k", N_("Skills"), (options.SKILLS,)),
    ),
)
CAST = _verb(
    "cast",
    N_("Cast a spell"),
    options.NAME,
    options.SPELL,
    options=(
        *_SPELL_TARGETING,
        options.LEVEL,
        options.POWER,
        options.SPELL_KIND,
        options.FAILS,
        options.REVEAL,
        *_SPELL_EFFECTS,
        options.ROLL,
        options.RESIST,
        options.DICE,
        *_BOOK,
        *_PER_ATTACK,
    ),
    amendable=True,
    title=N_("{name} casts {spell}"),
    offers=(
        Offer("t", N_("Targets"), (options.TARGETS, options.CENTRE)),
        _MODIFIER,
        _COVER,
        _RANGE,
        Offer("f", N_("Fails"), (options.FAILS,)),
        _REVEAL,
    ),
)
USE = _verb(
    "use",
    N_("Use a herb, a potion or another item"),
    options.NAME,
    options.USED_ITEM,
    options=(options.TARGET, options.RESIST, options.DICE),
    amendable=True,
    title=N_("{name} uses {item}"),
    topic="amount",
    offers=(Offer("t", N_("Target"), (options.TARGET,)),),
)
PICK_UP = _verb("pickup", N_("Pick up a dropped weapon"), options.NAME, options.WEAPON, replans="always")
RESIST = _verb(
    "resist",
    N_("Make a resistance roll"),
    options.NAME,
    options=(options.CASTER, options.LEVEL, options.RESISTANCE, options.MOD, options.ROLL),
    amendable=True,
    title=N_("Resistance roll for {name}"),
    offers=(_MODIFIER,),
)
FLEE = _verb(
    "flee",
    N_("Leave a melee"),
    options.NAME,
    options=(options.FROM, options.SKILL, options.TOTAL, options.RUN, options.ROLL),
    amendable=True,
    title=N_("{name} leaves the melee"),
    topic="flight",
    offers=(Offer("s", N_("Skill"), (options.SKILL,)),),
)
WOUND = _verb(
    "wound",
    N_("Enter a wound"),
    options.NAME,
    options.SHORTHAND,
    required=2,
    options=(options.BY, options.DICE),
    tail="words",
    amendable=True,
    title=N_("A wound for {name}"),
    topic="amount",
)
HEAL = _verb(
    "heal",
    N_("Heal"),
    options.NAME,
    options.CURE,
    required=2,
    options=(options.BY, options.INJURY, options.DICE),
    tail="words",
    amendable=True,
    after_the_end=True,
    title=N_("Healing for {name}"),
    topic="amount",
)
HAZARD = _verb(
    "hazard",
    N_("Apply a fall, a trap or a fire"),
    options.NAME,
    options.CAUSE,
    options=(options.HITS, options.CRITICAL, options.CRIT, options.EFFECT, options.CASE),
    amendable=True,
    title=N_("A hazard for {name}"),
)
EFFECT = _verb(
    "effect",
    N_("Begin or end a timed effect"),
    options.NAME,
    options.LABEL,
    required=2,
    options=(*options.ENDINGS, *options.INFLUENCE, options.END),
    amendable=True,
)
MORALE = _verb(
    "morale",
    N_("Check the morale of a side or a creature"),
    options.CHECKER,
    options=(options.MOD, options.CORNERED, options.OUTPACED, options.QUARTER, options.OUTCOME, options.ROLL),
    amendable=True,
    title=N_("Morale of {name}"),
    offers=(
        _MODIFIER,
        Offer("c", N_("Cornered"), (options.CORNERED,)),
        Offer("p", N_("Outpaced"), (options.OUTPACED,)),
        Offer("n", N_("No quarter"), (options.QUARTER,)),
        Offer("o", N_("Outcome"), (options.OUTCOME,)),
    ),
)
ADD = _verb(
    "add",
    N_("Add combatants"),
    options.NEW_NAME,
    options=(options.COUNT, options.LIKE, options.STATS, *options.SHEET, *options.ENDINGS),
    tail="words",
)
REINFORCE = _verb(
    "reinforce", N_("Bring in a saved encounter"), options.ENCOUNTER, options=(options.SIDE,), tail="words"
)
REMOVE = _verb("remove", N_("Remove combatants"), options.NAME)
SET = _verb(
    "set",
    N_("Change a combatant's values"),
    options.NAME,
    options=(options.RENAME, *options.SHEET),
    replans="always",
)
WEAPON = _verb(
    "weapon",
    N_("Add, change or remove a weapon"),
    options.NAME,
    options.ITEM,
    required=2,
    options=(options.RENAME, *options.WEAPON_FIELDS, options.REMOVE),
    edits="weapons",
)
SPELL = _verb(
    "spell",
    N_("Add, change or remove a caster's spell"),
    options.NAME,
    options.ITEM,
    required=2,
    options=(
        options.RENAME,
        *options.SPELL_FIELDS,
        options.SPELL_LIKE,
        options.SPELL_TABLE,
        options.SPELL_RANGES,
        options.EFFECT_OB,
        options.CASTERS_POWER,
        options.REMOVE,
    ),
    edits="spells",
)
ITEM = _verb(
    "item",
    N_("Add, change or remove an item"),
    options.NAME,
    options.ITEM,
    required=2,
    options=(options.RENAME, *options.ITEM_FIELDS, options.REMOVE),
    edits="items",
)
NEXT = _verb("next", N_("End the step, or the whole round"), options.UNTIL, required=0)
DICE = _verb(
    "dice",
    N_("Send a player's dice to the GM"),
    options.NAME,
    options=(*options.SENT, options.BY_TRACKER),
    player_options=(*options.SENT, options.BY_TRACKER),
    replans="never",
)
NOTE = _verb(
    "note",
    N_("Write a private note in the log"),
    options.TEXT,
    tail="verbatim",
    amendable=True,
    after_the_end=True,
    replans="never",
)
AWARD = _verb(
    "award",
    N_("Award experience points"),
    options.SIDE_OR_NAME,
    options.AWARD,
    options.REASON,
    required=2,
    options=(options.EXPERIENCE_LINE,),
    tail="words",
    amendable=True,
    after_the_end=True,
)
FIGHT = _verb(
    "fight",
    N_("Change the fight's settings"),
    required=0,
    options=(
        options.BOOK,
        options.OWN_DICE,
        options.AUTO,
        options.RULES,
        options.TABLES,
        options.TITLE,
        options.SEED,
        options.SCALE,
        options.WIDTH,
    ),
    after_the_end=True,
    replans="always",
)
VOID = _verb(
    "void", N_("Cancel an earlier entry"), options.RECORD, options=(options.ONLY,), after_the_end=True
)
AMEND = _verb(
    "amend",
    N_("Edit an earlier entry"),
    options.RECORD,
    options.NEW_COMMAND,
    required=2,
    tail="verbatim",
    after_the_end=True,
)
UNDO = _verb("undo", N_("Take back the last command"), required=0, after_the_end=True, replans="never")
REDO = _verb("redo", N_("Bring back what was undone"), required=0, after_the_end=True, replans="never")
END = _verb("end", N_("End the fight"), required=0, replans="never")


def follows_declaration(command: Command) -> bool:
    """Tell whether the command carries out a declaration. An `attack` that names its target does not."""
    return command.value(options.AS_DECLARED, options.TARGET not in command)


def edited(command: Command, **texts: str | None) -> Command:
    """Return the command with these values. A declared attack stays one if it is turned on another foe."""
    if command.verb is ATTACK and texts.get(options.TARGET.name) and follows_declaration(command):
        texts = {options.AS_DECLARED.name: "yes"} | texts
    return command.but(**texts)
