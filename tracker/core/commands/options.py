"""Every argument and option that a command takes, with its label on the screen."""

from typing import get_args

from tracker.core.base.language import N_
from tracker.core.base.limits import MOST_COPIES, MOST_EXPERIENCE
from tracker.core.base.values import Word, decimal, yes_or_no
from tracker.core.commands import readers as read
from tracker.core.commands.command import Option, Options
from tracker.core.fight.sheet import Item, Sheet, Spell, Weapon
from tracker.core.rules import terms, wound_dice
from tracker.core.rules.keys import YES_NO, keys_of
from tracker.core.rules.ruleset import Influence, Severity
from tracker.core.rules.wound_dice import average_wound
from tracker.core.rules.wound_words import BETWEEN_WOUNDS
from tracker.core.rules.wounds import parse_typed_wound
from tracker.core.tables.cells import parse_cell, parse_critical


def flag(name: str, label: str) -> Option[bool]:
    return Option(name, yes_or_no, label, YES_NO)


def choice(name: str, choices: tuple[Word, ...], label: str) -> Option[Word]:
    return Option(name, read.choice(choices), label, choices)


def named(name: str, label: str, suggests: str = "combatant") -> Option[str]:
    """Return an option that takes a name, which is looked up when the command is applied."""
    return Option(name, str.strip, label, suggests)


def rolls(name: str, label: str) -> Option[tuple[tuple[int, ...], ...]]:
    """Return an option for d100 rolls, which the tracker rolls or asks for unless they are given."""
    return Option(name, read.rolls, label, answers="dice")


FORCE = flag("force", N_("Overrule the rules"))
NAME = named("name", N_("Who"))
TARGET = named("target", N_("Target"))
TARGETS = named("targets", N_("Targets"))
BY = named("by", N_("By"))
WEAPON = named("weapon", N_("Weapon"), "weapon")
ROLL = rolls("roll", N_("Roll"))
MOD = Option("mod", read.bonus, N_("Modifier"))
TOTAL = Option("total", read.bonus, N_("Total"))
SKILL = Option("skill", read.number_or_name, N_("Skill or bonus"), "skill")
FREE = flag("free", N_("A correction"))

# The roster
NEW_NAME = Option("name", read.label, N_("Name"))
RENAME = Option("rename", read.label, N_("Name"))
COUNT = Option("count", read.number(1, MOST_COPIES), N_("How many"))
LIKE = named("like", N_("From the library"), "creature")
STATS = Option("stats", read.long_text, N_("Values in one line"))
ITEM = Option("item", read.label, N_("Name"))
REMOVE = flag("remove", N_("Remove it"))

ENCOUNTER = Option("encounter", read.long_text, N_("Encounter"), "encounter")
SIDE = named("side", N_("Side"), "side")

# Declaring
SIDE_OR_NAME = named("name", N_("Who"), "side-or-combatant")
ANEW = flag("anew", N_("Replace what was declared"))
ACTION = choice("action", terms.ACTIONS, N_("Action"))
ATTACKS = Option("attacks", read.number(1, 20), N_("Attacks"))
SPLIT = Option("split", read.several(read.number(1, 9999), ","), N_("Split of the OB"))
SPELL = Option("spell", read.label, N_("Spell"), "spell")
USED_ITEM = Option("item", read.label, N_("Item"), "item")
STARS = Option("stars", read.number(0, 3), N_("Stars"), ("0", "1", "2", "3"))
SPELL_KIND = choice("kind", terms.SPELL_KINDS, N_("Kind of spell"))
SPREAD = flag("spread", N_("Spread over the foes"))
WILL_PUSH = flag("push", N_("Push back"))
WILL_FLEE = flag("flee", N_("Leave a melee"))
POINTS = Option("points", read.amount, N_("Points"))
AGAINST = named("against", N_("Against"))
FOES_WEAPON = named("weapon", N_("The foe's weapon"), "foes-weapon")
SLIDE = flag("slide", N_("Step of the slider"))
HAS = flag("has", N_("Initiative"))
GROUP = Option("group", read.number(1, 4), N_("To group"), ("1", "2", "3", "4"))

# A player's dice, which are only kept for the attack
SENT_ROLL = Option("roll", read.rolls, N_("Roll"))
SENT_CRIT = Option("crit", read.rolls, N_("Critical roll"))
SENT_MOVE_ROLL = Option("move_roll", read.rolls, N_("Manoeuvre roll"))
SENT_DICE = Option("dice", read.several(read.dice_shown, "/"), N_("What the dice show"))
SENT: Options = (SENT_ROLL, SENT_CRIT, SENT_MOVE_ROLL, SENT_DICE)
BY_TRACKER = flag("auto", N_("The tracker has rolled them"))

# Attacking
CRIT = rolls("crit", N_("Critical roll"))
POSITION = choice("position", terms.POSITIONS, N_("Position"))
SURPRISE = Option("surprise", read.yes_or_number, N_("Surprise"), YES_NO)
COVER = Option("cover", read.label, N_("Cover"), "cover")
RANGE = Option("range", read.distance, N_("Range"))
WITH = named("with", N_("OB modifiers"), "ob-modifier")
DESPITE = named("despite", N_("DB modifiers"), "db-modifier")
DB_MOD = Option("db_mod", read.bonus, N_("DB modifier"))
SHARE = Option("share", read.number(0, 100), N_("Parry counts for (%)"))
UNSEEN = flag("unseen", N_("Not seen coming"))
RESULT = Option("result", read.several(parse_cell, "/"), N_("Table result"), answers="lookup")
EFFECT = Option(
    "effect", read.several(parse_typed_wound, BETWEEN_WOUNDS), N_("Critical's effect"), answers="lookup"
)
CASE = Option("case", read.several(read.if_given(read.label), "/"), N_("Critical's case"), answers="lookup")
DISTANCE = Option("distance", read.amount, N_("Closing in (feet)"))
PACE = Option("pace", decimal, N_("Pace"), "pace")
MANOEUVRE = Option("manoeuvre", read.manoeuvre, N_("Manoeuvre result in %"))
MOVE_ROLL = rolls("move_roll", N_("Manoeuvre roll"))
DIFFICULTY = choice("difficulty", tuple(terms.DIFFICULTY_NAMES), N_("Difficulty"))
TO = Option("to", read.number_or_name, N_("To whom, or to how many feet"), "combatant")
REVEAL = flag("reveal", N_("Comes out of hiding"))
FROM_HIDING = flag("surprise", N_("The hidden strike by surprise"))
AIM = Option("aim", read.amount, N_("Aim: OB given up"))
AMBUSH = Option("ambush", read.several(read.if_given(read.bonus), "/"), N_("Ambush shift"))
PUSH = choice("push", ("free", "resisted", "no"), N_("Push back"))
RESIST = rolls("resist", N_("Resistance roll"))
INSIGHT = Option("insight", read.bonus, N_("Foe's insight"))
AS_DECLARED = flag("declared", N_("As declared"))
SUBDUE = flag("subdue", N_("Subdue"))
LINE = Option("line", read.several(read.if_given(read.number(1, 9999)), "/"), N_("Critical's line"))
SEVERITY = Option(
    "severity",
    read.several(read.if_given(read.choice(terms.SEVERITIES)), "/"),
    N_("Severity"),
    terms.SEVERITIES,
)
LOCATION = Option("location", read.label, N_("Location"))
TUMULT = Option("tumult", read.amount, N_("Into melee: DB or penalty"))
STRAY = Option("stray", read.number(0, 90), N_("Fumble range wider by"))
PARTNERS = Option(
    "partners", read.several(read.weighted, ","), N_("Partners in the line of fire"), "combatant"
)
PARTNER_DB = Option("partner_db", read.bonus, N_("Partner's DB modifier"))
PICK = rolls("pick", N_("Roll for which partner"))
SECOND = rolls("second", N_("Stray shot's roll"))
DIVERT = rolls("divert", N_("Roll for going astray"))
METHOD = choice("method", terms.METHODS, N_("Method"))
CLOSING_IN: Options = (DISTANCE, PACE, DIFFICULTY, MANOEUVRE)
# Any of these makes a shot one into melee, unless `tumult=0` waives that.
INTO_MELEE: Options = (TUMULT, STRAY, PARTNERS, PARTNER_DB, METHOD)
OB = Option("ob", read.bonus, N_("OB"))
DB = Option("db", read.bonus, N_("DB"))
OBS = Option("obs", read.several(read.if_given(read.bonus), "/"), N_("OB, for each attack"))
DBS = Option("dbs", read.several(read.if_given(read.bonus), "/"), N_("DB, for each attack"))
WOUND = Option("wound", parse_typed_wound, N_("Wound"))
FUMBLE = flag("fumble", N_("Fumble"))
INTENT: Options = (TARGETS, AIM, SUBDUE, WILL_PUSH, WILL_FLEE)

# Spells and effects
LEVEL = Option("level", read.number(0, 999), N_("Level"))
POWER = Option("points", read.amount, N_("Power points"))
CENTRE = named("centre", N_("At the centre"))
FAILS = flag("fails", N_("The spell fails"))
RESISTIBLE = flag("resistible", N_("Can be resisted"))
CAUSES = Option("causes", read.label, N_("Effect on the targets"), "effect")
INFLICTS = Option("wound", average_wound, N_("Wound"))
HEALS = Option("heal", wound_dice.wound_or_all, N_("Heals"))
RESISTANCE = named("against", N_("Resistance against"), "resistance")
CASTER = named("caster", N_("Caster"))
LABEL = Option("label", read.label, N_("Effect"), "effect")
ROUNDS = Option("rounds", read.number(1, 9999), N_("Rounds"))
UNTIL_ACTION = named("until", N_("Until this one has acted"))
SUSTAINED = flag("sustained", N_("Ends when the caster falls"))
END = flag("end", N_("End it"))
INFLUENCE: Options = tuple(
    Option(key.name, read.number(*key.bounds) if key.bounds else yes_or_no, key.label, key.suggests)
    for key in keys_of(Influence)
)
ENDINGS: Options = (ROUNDS, UNTIL_ACTION, CASTER)

# Wounds
SHORTHAND = Option("shorthand", average_wound, N_("Wound"))
CURE = Option("shorthand", wound_dice.wound_or_all, N_("Heal"))
DICE = Option("dice", read.several(read.dice_shown, "/"), N_("What the dice show"), answers="dice")
INJURY = Option("wound", read.number(1, 9999), N_("Only this wound (number)"))
CAUSE = Option("cause", read.label, N_("Cause of the harm"))
HITS = Option("hits", read.amount, N_("Hits"))
CRITICAL = Option("critical", read.several(parse_critical, "/"), N_("Critical, such as CK"))

# Conflicts, flight and morale
OTHER = named("other", N_("Against"))
SKILLS = Option("skill", read.several(read.number_or_name, "/"), N_("Skills or bonuses, e.g. 40/25"))
WINNER = named("winner", N_("Winner (you decide)"))
PREEMPT = flag("preempt", N_("Pre-empting"))
STRESS = choice("stress", get_args(Severity), N_("Stress critical"))
STRESSED = named("on", N_("Who takes the stress"))
STOPS = flag("stops", N_("The loser loses its action"))
FROM = named("from", N_("From"))
RUN = flag("run", N_("Just turns and runs"))
CHECKER = named("name", N_("Who"), "checker")
CORNERED = flag("cornered", N_("Cornered"))
OUTPACED = flag("outpaced", N_("Outpaced"))
QUARTER = flag("quarter", N_("Expects mercy"))
OUTCOME = choice("outcome", terms.OUTCOMES, N_("Outcome"))

# Experience
AWARD = Option("points", read.number(-MOST_EXPERIENCE, MOST_EXPERIENCE), N_("Experience points"))
REASON = Option("reason", read.long_text, N_("What for"))
EXPERIENCE_LINE = Option("line", read.long_text, N_("In place of the line"))
SCALE = Option("experience", read.percent, N_("Experience in %"))

# The fight and its log
UNTIL = choice("round", ("round",), N_("The whole round"))
TEXT = Option("text", read.long_text, N_("Note"))
RECORD = Option("n", read.number(1, 10**9), N_("Record"))
ONLY = named("only", N_("Only for"))
NEW_COMMAND = Option("command", str, N_("Command"))
TITLE = Option("title", read.long_text, N_("Title"))
RULES = Option("rules", read.long_text, N_("Ruleset"), "ruleset")
TABLES = Option("tables", read.long_text, N_("Folder of tables"))
BOOK = flag("book", N_("Book mode"))
OWN_DICE = named("own_dice", N_("Sides that roll their own dice"), "side")
WIDTH = Option("width", read.amount, N_("Fighting abreast"))
SEED = Option("seed", read.number(0, 2**62), N_("Seed of the dice"))
AUTO = named("auto", N_("Sides that play themselves"), "side")


def _options_for(cls: type) -> tuple[Option[str], ...]:
    """Return an option for each key. Its value stays text, for the sheet to check as it does a file's."""
    return tuple(Option(key.name, str.strip, key.label, key.suggests) for key in keys_of(cls))


# The values of a combatant, a weapon, a spell and an item
SHEET, WEAPON_FIELDS, SPELL_FIELDS, ITEM_FIELDS = map(_options_for, (Sheet, Weapon, Spell, Item))
SPELL_LIKE = named("like", N_("Kind to start from"), "spell-template")
SPELL_TABLE = named("table", N_("Table"), "table")
# For a spell that attacks, `ob` is the attack's.
EFFECT_OB = Option("effect_ob", str.strip, N_("The effect's OB"))
SPELL_RANGES = next(option for option in WEAPON_FIELDS if option.name == "ranges")
CASTERS_POWER = Option("power_points", str.strip, N_("Caster's power points"))
