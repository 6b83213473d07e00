"""Dice, sums and table results in words."""

from tracker.core.base.language import N_, _, ngettext
from tracker.core.base.strings import printable
from tracker.core.fight.effect_names import effect_label
from tracker.core.fight.events import AttackResult, Attempt, Critical, Reading, Source
from tracker.core.rules.dice import Roll
from tracker.core.rules.sums import Part, Sum, total
from tracker.core.rules.terms import SEVERITIES
from tracker.core.rules.wound_dice import AmountRoll
from tracker.core.tables.critical_text import critical_table_label, describe_entry
from tracker.core.text import words
from tracker.core.text.sentence import Sentence, highlight, joined
from tracker.core.text.words import number, signed, term

_PARTS = {
    "parry": N_("parry"),
    "hits-lost": N_("hits lost"),
    "wounds": N_("wounds"),
    "own-stun": N_("stunned"),
    "bonus": N_("from a critical"),
    "change": N_("change of action"),
    "flank": N_("flank"),
    "rear": N_("rear"),
    "stunned": N_("foe stunned"),
    "down": N_("foe down"),
    "prone": N_("foe prone"),
    "surprise": N_("surprise"),
    "flight": N_("flight"),
    "range": N_("range"),
    "closing": N_("closing in"),
    "gm": N_("by the GM"),
    "tumult": N_("into melee"),
    "centre": N_("centre"),
    "attacks": N_("{n} attacks"),
    "split": N_("split among {n}"),
    "aim": N_("aim"),
    "subdue": N_("subduing"),
    "overruled": N_("overruled"),
    "own": N_("own"),
    "shield": N_("shield"),
    "cover": N_("cover"),
    "ruleset": N_("rules"),
    "over-top": N_("over the top"),
    "ambush": N_("ambush"),
    "skill": N_("skill"),
    "resistance": N_("resistance"),
    "friends-out": N_("friends out"),
    "own-losses": N_("losses of {n}%"),
    "leader-out": N_("leader out"),
    "outnumbered": N_("outnumbered"),
    "badly-outnumbered": N_("outnumbered {n}:1"),
    "foes-out": N_("foes out"),
    "foe-losses": N_("foes' losses of {n}%"),
    "superior": N_("superior numbers"),
}


def part_name(part: Part) -> str:
    label = effect_label(part.label) if part.key == "effect" else part.label
    name = label or (_(_PARTS[part.key], n=part.basis) if part.key in _PARTS else part.key)
    # Some parts also show the number that they were worked out from.
    if part.basis and part.key == "parry":
        return ngettext("{name} ({n} point)", "{name} ({n} points)", part.basis, name=name)
    if part.basis and part.key in ("range", "closing"):
        return f"{name} ({part.basis}')"
    return name


def modifiers(parts: Sum) -> str:
    return ", ".join(f"{signed(part.value)} {part_name(part)}" for part in parts)


def parts_of(parts: Sum) -> str:
    """List a base value and its modifiers, as in `95 axe, −10 parry`."""
    if not parts:
        return ""
    base = f"{number(parts[0].value)} {part_name(parts[0])}"
    return f"{base}, {modifiers(parts[1:])}" if len(parts) > 1 else base


def dice(roll: Roll) -> str:
    """List a roll's dice, marking those that the tracker rolled with “auto”."""
    faces = [
        _("auto {die}", die=die) if index in roll.auto else str(die) for index, die in enumerate(roll.dice)
    ]
    return (" − " if roll.low else " + ").join(faces)


def amount(roll: AmountRoll) -> str:
    """Show how dice came to their amount, as in `2d10+5: 4 + 7 + 5 = 16`."""
    shown, added = " + ".join(map(str, roll.shown)), roll.dice.added
    work = _("auto {die}", die=shown) if roll.auto else shown
    if added:
        work += f" {'+' if added > 0 else '−'} {abs(added)}"
    if roll.amount != sum(roll.shown) + added:
        work = _("{sum}, but at least {least}", sum=work, least=roll.amount)
    elif added or len(roll.shown) > 1:
        work += f" = {roll.amount}"
    return f"{roll.dice}: {work}"


def offered(dice: dict[str, tuple[tuple[int, ...], ...]]) -> str:
    """List the dice that a player has sent to the GM."""
    faces = " / ".join(" + ".join(map(str, roll)) for rolls in dice.values() for roll in rolls)
    return _("{dice} for the critical", dice=faces) if set(dice) == {"crit"} else faces


def rolled(roll: Roll, parts: Sum) -> str:
    """Give a roll with its modifiers and its total."""
    if not parts and not roll.open_ended:
        return dice(roll)
    return f"{dice(roll)} {modifiers(parts)}".strip() + f" = {number(roll.total + total(parts))}"


def attempt(skill_roll: Attempt) -> str:
    return rolled(skill_roll.roll, skill_roll.parts) if skill_roll.roll else number(skill_roll.total)


def attack_sum(result: AttackResult, roll: Roll) -> str:
    text = _(
        "{dice} + OB {ob} − DB {db} = {total}",
        dice=dice(roll),
        ob=number(total(result.ob)),
        db=number(total(result.db)),
        total=number(result.total),
    )
    return text + source_mark("overruled" if "total" in result.overruled else "table")


def source_mark(source: Source) -> str:
    """Return the suffix for a result that came from the book or from the GM."""
    return {"table": "", "book": " " + _("(book)"), "overruled": " " + _("(overruled)")}[source]


def reading(lookup: Reading) -> str:
    """Describe a cell of an attack table, as in `14 hits, C slash`."""
    cell = lookup.cell
    if not cell.hit:
        return (_("fumble") if cell.fumble else _("miss")) + source_mark(lookup.source)
    # What an F to J stands for is told with its criticals.
    listed = (cell.severity in SEVERITIES and cell.several) or [(cell.severity, cell.table)]
    critical = "".join(f", {letter} {critical_table_label(table)}" for letter, table in listed if letter)
    return words.hits(cell.hits) + critical + source_mark(lookup.source)


def readings(result: AttackResult) -> str:
    """Describe the table's result, each overroll, and the hits that are left against a larger foe."""
    shown = [reading(lookup) for lookup in result.readings[:1]]
    shown += [
        _("overroll {total}: {result}", total=lookup.total, result=reading(lookup))
        for lookup in result.readings[1:]
    ]
    if result.hits != sum(lookup.cell.hits for lookup in result.readings):
        shown.append(_("only {hits} because of its size", hits=words.hits(result.hits)))
    return "; ".join(shown)


def critical_name(critical: Critical) -> str:
    if not critical.table:  # it is a secret
        return _("Critical {severity}", severity=critical.severity) if critical.severity else _("Fumble")
    name = f"{critical.severity} {critical_table_label(critical.table)}".strip()
    return f"{name} ({term(critical.column)})" if critical.column not in ("", critical.severity) else name


def critical_line(critical: Critical) -> str:
    """Show how the critical's line was reached, as in `72 −20 rules → line 52`."""
    roll = _("the same roll") if critical.shared else dice(critical.roll)
    line = _("{roll} → line {line}", roll=f"{roll} {modifiers(critical.parts)}".strip(), line=critical.line)
    if critical.rolled:
        how = _("(lowered from {rolled})") if critical.softened else _("(overruled from {rolled})")
        return f"{line} {how.format(rolled=critical.rolled)}"
    return line + (" " + _("(subduing)") if critical.softened else "")


def critical_result(critical: Critical) -> str:
    if critical.entry is None:
        return ""
    effect = words.wound_in_words(critical.entry.wound)
    mark = " " + _("(unconfirmed)") if critical.unconfirmed else source_mark(critical.source)
    lead = f"{describe_entry(critical.entry)} ".lstrip()
    if case := printable(critical.case):
        case = _("{case} (assumed)", case=case) if critical.assumed else case
        lead += f"{case[:1].upper()}{case[1:]}: "
    else:
        effect = effect[:1].upper() + effect[1:]
    return joined(lead, highlight(effect, "critical") if critical.entry.wound else effect, mark, ".")


def critical_in_full(critical: Critical) -> str:
    name = highlight(critical_name(critical), "critical")
    return Sentence(joined(name, f", {critical_line(critical)}: ", critical_result(critical)), critical)
