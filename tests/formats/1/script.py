"""A group's own program, written against release 1. It plays a duel and prints what came of it as JSON.

Its one argument is an empty folder to work in.
"""

import json
import sys
from pathlib import Path

import attrs
from tracker.analysis.tally import tally
from tracker.fight.decide import decide
from tracker.fight.desk import Die, Unattended, tracker_die
from tracker.fight.draft import Draft
from tracker.fight.verbs import parse_command
from tracker.fight.views import view_of
from tracker.store.bestiary import Bestiary
from tracker.store.branching import branch_off
from tracker.store.carrying_over import after_the_fight
from tracker.store.encounters import load_encounter, opening_of
from tracker.store.library import Library
from tracker.store.rulesets import find_ruleset, load_ruleset, ruleset_files, starting_point
from tracker.store.session import Session, Stale
from tracker.store.settings import Settings, load_settings, save_settings
from tracker.tables.shelf import Shelf
from tracker.text.log import tell

import tracker.rules.morale
from tracker.analysis.odds import attack_odds
from tracker.base.errors import FileFault, Illegal, Invalid, Refusal
from tracker.fight import events, order
from tracker.fight.changes import Clock, Put, Set, evolve
from tracker.fight.events import Advanced, Attacked, Blow, Declared, Undone, Wounded
from tracker.fight.history import History
from tracker.fight.seats import Seat
from tracker.fight.state import Combatant, Declaration, Fight, Injury, Parry
from tracker.reports.data import combatant_data, fight_data, record_data, view_data
from tracker.reports.formats import written_report, written_tally
from tracker.rules import closing_in, criticals, parrying, steps
from tracker.rules.dice import Roll, needs_another
from tracker.rules.flight import flight
from tracker.rules.overrolls import totals_to_read
from tracker.rules.spells import resistance_needs
from tracker.rules.sums import Part, total
from tracker.rules.wounds import Wound, parse_wound, summed
from tracker.store.save import Save, create, recover
from tracker.tables import builtin
from tracker.tables.table import load_table
from tracker.text.story import story

ENCOUNTER = """
title = "Duel"

[[combatant]]
name = "Bera"
side = "party"
hits = 90
at = 13
db = 10
player = true
weapons = [{ name = "sword", table = "broadsword", ob = 90 }]

[[combatant]]
name = "Orc"
side = "foes"
count = 2
hits = 60
at = 5
weapons = [{ name = "spear", table = "spear", ob = 55 }]
"""
GM = Seat("gm")
BERA = Seat(role="player", characters=("bera",))


class LoadedDice:
    """A desk that gives these faces, and then the tracker's own."""

    def __init__(self, *faces):
        self.faces = list(faces)
        self.asked = []

    def die(self, question, n, seed):
        self.asked.append([question.key.name, question.place, question.die, question.may_roll])
        return Die(self.faces.pop(0), auto=False) if self.faces else tracker_die(question, n, seed)

    def text(self, question):
        return question.offer


def show(label, *values):
    print(json.dumps([label, *values]))


def refusal_of(attempt):
    try:
        attempt()
    except Refusal as refusal:
        return [isinstance(refusal, kind) for kind in (Invalid, Illegal, FileFault, Stale)]
    return None


def outline(event):
    match event:
        case Attacked(blows=[Blow(attacker, target, outcome=outcome) as blow, *_]):
            lines = [[critical.severity, critical.table, critical.line] for critical in blow.criticals]
            return [attacker, target, outcome, blow.roll.dice, total(blow.ob), total(blow.db), lines]
        case Advanced(round_number, step):
            return [round_number, step]
        case Declared(who) | events.Parried(who):
            return who
        case Wounded(harms=harms, by=by):
            return [by, [[harm.who, str(harm.wound)] for harm in harms]]
        case Undone(records):
            return records
    return None


def play_in_memory(opening, library):
    history = History(opening.fight)

    def draft(line, desk=None):
        return Draft(history, parse_command(line), desk or Unattended(), sources=library, seat=GM)

    def play(line, desk=None):
        record = decide(draft=draft(line, desk))
        history.append(record)
        show("record", record.n, record.seat, record.event.kind, outline(record.event))
        return record

    play("declare Bera melee target=orc1")
    play("declare orc* melee target=Bera")
    play("parry Bera 20 against=orc1")
    show("order", [[slot.one.id, slot.group, slot.left, slot.open] for slot in order.order(history.fight)])
    while not order.waiting(history.fight):
        play("next")
    odds = attack_odds(draft("attack Bera"))
    show("odds", {name: round(float(value), 6) for name, value in odds._asdict().items()})
    desk = LoadedDice(97, 30, 55)
    attack = play("attack Bera", desk)
    show("asked", desk.asked)
    show("attack", isinstance(attack.event, events.Attacked), isinstance(attack.event, Wounded))
    show("data", {key: record_data(history, attack)[key] for key in ("kind", "ob", "db", "total", "hits")})
    show("told", any("Bera" in line for line in tell(history, attack)))
    play("attack orc2")
    play("wound orc2 +8h 2bl by=Bera")
    play("next round")
    play("note A mistake")
    play("undo")
    show("history", len(history), len(history.in_force), history.undoable, history.redoable)
    show("earlier", history.clock_at(attack.n), history.at(0) == history.opening, history[attack.n] == attack)
    show("refused", refusal_of(lambda: play("attack Nobody")), refusal_of(lambda: parse_command("dance")))
    return history


def try_out_states(fight):
    bera = fight["bera"]
    show(
        "classes",
        isinstance(fight, Fight),
        isinstance(bera, Combatant),
        type(bera.declaration) is Declaration,
    )
    show("state", [[each.name, each.status, str(each.wounds), each.helpless] for each in fight.combatants])
    show("sheet", bera.weapon.name, bera.sheet.own_db("melee"), fight.sides, fight.engaged(one=bera))
    frail = attrs.evolve(bera, sheet=attrs.evolve(bera.sheet, hits=20), initiative=True)
    other = attrs.evolve(fight, roster=fight.roster | {"bera": frail}, round=7)
    show("evolved", other.round, combatant_data(other, one=frail)["hits"], other == fight)
    changes = [Put("bera", injury=Injury("x", Wound(hits=7))), Set("bera", bonus=5), Clock(round=4, step=0)]
    changed = evolve(fight, changes)
    show("changed", changed.round, changed["bera"].wounds.hits, changed["bera"].bonus)
    show("equal", Parry(10) == Parry(points=10), Parry(10) == Parry(20), attrs.asdict(Parry(10, "orc-1")))
    show("hashed", len({parse_wound("2st +5h"), Wound(5, stunned=2), Wound()}), {bera.sheet: 1}[bera.sheet])
    seen = view_data(view_of(fight, BERA))["combatants"]
    show("view", [[each["name"], "hits" in each] for each in seen], fight_data(fight)["phase"])


def play_on_a_file(opening, library, folder):
    path = folder / "fight.toml"
    create(path, opening)
    show("player", Session(path, library, seat=BERA).do(parse_command("parry Bera 10")).seat)
    session, follower = Session(path, library), Save(path)
    for line in ("declare Bera melee target=orc1", "next", "attack Bera roll=80 crit=70 force=yes"):
        session.do(parse_command(line))
    wound = parse_command("wound Bera +12h")
    show("preview", session.preview(wound).n, len(session.history), session.notices())
    show("stale", refusal_of(lambda: session.do(wound, agreed=lambda record: False)))
    session.do(command=wound.but(by="orc1"), desk=Unattended())
    show("followed", follower.refresh(), follower.history.fight == session.fight, follower.torn)
    show("branch", len(Save(branch_off(session.save, 2, library, folder / "branch.toml")).history))
    show("recovered", recover(path, folder / "copy.toml"), refusal_of(lambda: Save(folder / "missing.toml")))
    entry = after_the_fight(one=session.fight["bera"])
    Bestiary(folder / "home").keep(entry)
    show("carried", entry.sheet.name, str(entry.extras.wounds))
    return session.history


def review(histories):
    counted = tally(histories)
    show("tally", counted.fights, counted.complete)
    for score in counted.scores:
        show("score", score.name, score.given.hits, score.taken.hits, [each.name for each in score.kills])
    chapters = story(histories[0], GM)
    phrases = [phrase for chapter in chapters for paragraph in chapter.paragraphs for phrase in paragraph]
    show("story", [chapter.round for chapter in chapters], any("Bera" in phrase.text for phrase in phrases))
    show(
        "reports",
        [b"Bera" in written_report(histories[0], GM, form) for form in ("md", "html", "csv", "json")],
    )
    show("tally report", b"Bera" in written_tally(histories, form="csv"))


def look_up_rules(folder):
    rules = load_ruleset(find_ruleset("house"))
    (path := folder / "ours.toml").write_text(starting_point("ours", "krynn"), encoding="utf-8")
    ours = load_ruleset(path)
    show("rulesets", list(ruleset_files()), ours.name, ours.overrolls.when, ours.criticals.over_top)
    show("dice", Roll((97, 30)).total, Roll((3, 40), low=True).total, needs_another(rules.dice, "open", [97]))
    show("overroll", list(totals_to_read(rules, 230, open_ended=True)))
    show("critical", criticals.lowered("D"), criticals.normal_line(rules.criticals, Roll((80,)), ())[0])
    show("closing in", closing_in.walk_penalty(rules.closing_in, move=50, feet=22))
    show("parry", parrying.parry_limit(rules.parry, ob=80, penalties=-10, stunned=True))
    show("steps", steps.step_of(2, initiative=True), steps.phase_of(0), steps.haste_groups(rules.round, 3))
    show("flight", flight(rules.flight, 145)._asdict())
    show("morale", tracker.rules.morale.score(rules.morale, level=3, adjustment=5, fixed=None))
    show("resistance", resistance_needs(rules.spells, caster_level=7, target_level=2))
    show("sums", total([Part("ob", 50), Part(key="flank", value=15)]))
    show("wounds", str(summed([parse_wound("+5h 2st"), Wound(bleed=1) + parse_wound("(-10)")])))
    save_settings(folder / "settings.toml", Settings(theme="light", keys={"note": "y"}))
    show("settings", load_settings(folder / "settings.toml") == Settings("auto", "light", keys={"note": "y"}))


def look_up_tables():
    cell = builtin.attack_table("broadsword").cell(120, 5)
    show("cell", cell.hits, cell.severity, "broadsword" in builtin.attack_names())
    show("entry", str(builtin.critical_table("slash").entry(70, "C").wound))
    show("defaults", builtin.weapon_defaults("spear").grip, builtin.attack_table("no such table"))
    folder = Path(__file__).parent / "library" / "tables"
    table = load_table("attack", folder / "attack" / "yardstick.csv")
    show("own table", table.name, table.kind, Shelf([folder]).attack("yardstick").cell(100, 1).hits)


def main(folder):
    library = Library(home=folder / "home")
    (path := folder / "duel.toml").write_text(ENCOUNTER, encoding="utf-8")
    opening = opening_of(load_encounter(path, library), seed=7)
    history = play_in_memory(opening, library)
    try_out_states(history.fight)
    review([history, play_on_a_file(opening, library, folder)])
    look_up_rules(folder)
    look_up_tables()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
