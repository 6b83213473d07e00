import pytest

from tests.support.played import played, random_fight
from tracker.core.base.language import set_language
from tracker.core.experience.points import experience_lines
from tracker.core.fight.seats import GAME_MASTER, TABLE
from tracker.core.library.library import Library
from tracker.core.store.save import Save
from tracker.core.text.player_log import PlayerLog
from tracker.core.text.story import whole_story
from tracker.core.text.story.sentences import listed
from tracker.features.review.reports.formats import written_report


def text_of(paragraphs):
    return " ".join(phrase.text for paragraph in paragraphs for phrase in paragraph)


def told(history, seat=GAME_MASTER):
    """Return the summary under 0, and each round under its number."""
    summary, chapters = whole_story(history, seat)
    return {0: text_of(summary)} | {number: text_of(paragraphs) for number, paragraphs in chapters}


def ambush():
    return Save(Library().find_save("example-ambush-at-the-ford")).history


def test_it_opens_with_the_outcome_the_fallen_and_the_turning_point():
    outcome, party, orcs, turn = ([paragraph] for paragraph in whole_story(ambush(), GAME_MASTER).summary)
    assert text_of(outcome).endswith("defeat Chief, Orc 1 to 6, Archer 1, Archer 2 and Troll in 6 rounds.")
    assert text_of(party).startswith("party: Mirel is unconscious.")
    assert "Orc 3 is dead. Archer 2 is dying, and without help will be dead in 2 rounds." in text_of(orcs)
    assert text_of(turn).startswith("The turning point comes in round 4: Odo fells Orc 6; Bera fells Chief;")


def test_a_busy_round_takes_a_few_sentences_and_has_no_misses():
    first = told(ambush())[1]
    assert "Bera kills Orc 3 with a cut to the neck (E)." in first
    assert first.endswith("Other blows land on Bera (B), Odo, Ylva and Chief (D).")
    assert first.count(".") == 4
    assert "Tam" not in first  # who only missed


def test_german_has_its_cases():
    set_language("de")
    rounds = told(ambush())
    assert "Schütze 2 liegt im Sterben und ist ohne Hilfe in 2 Runden tot." in rounds[0]
    assert "Bera tötet Ork 3 mit einem Hieb gegen den Hals (E)." in rounds[1]
    assert "Ork 1 geht zu Boden." in rounds[2]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["attack Bera Orc result=0", "attack Orc Bera result=0"], "Bera and Orc attack in vain."),
        (["attack Bera Orc result=0", "attack Orc Bera result=4"], "Orc hits Bera (4 hits)."),
        (['attack Bera Orc result=14CS crit=50 effect="+3h 2st"'], "Bera sends Orc reeling (C)."),
        (["wound Orc 3die by=Bera"], "Bera mortally wounds Orc."),
        (["wound Orc out 3die by=Bera", "next"], "Bera fells Orc. The wound is mortal."),
        (["wound Orc,Mage dead by=Ylva", "next"], "Ylva kills Orc and Mage."),
        (["hazard Bera hits=3 cause=rockfall"], "Bera is hurt: rockfall (3 hits)."),
        (["morale Orc,Mage roll=50 outcome=surrenders"], "Orc and Mage surrender."),
        (["cast Mage Hex level=1 targets=Bera force=yes"], "Mage casts Hex on Bera."),
        (["note The bridge burns"], "Note: The bridge burns."),
    ],
)
def test_a_round(lines, expected):
    assert told(played(*lines))[1] == expected


def test_a_late_death_names_who_dealt_the_wound():
    rounds = told(played("wound Orc 2die by=Bera", *["next round"] * 3))
    assert rounds[max(rounds)] == "Orc dies of the wounds that Bera dealt."


@pytest.mark.parametrize(
    ("lines", "outcome"),
    [
        ([], "No blow has been struck yet."),
        (["wound Orc 1h"], "After one round, the fight is still open."),
        (["wound Orc 1h", "next round", "end"], "The fight ends after one round, with no winner."),
        (["wound Orc,Mage dead"], "After one round, Bera and Ylva have the upper hand."),
        (["next round", "wound Bera,Ylva dead", "end"], "Orc and Mage defeat Bera and Ylva in 2 rounds."),
        (["wound Orc,Mage,Bera,Ylva out", "end"], "After one round, nobody is left fighting."),
    ],
)
def test_the_outcome(lines, outcome):
    assert told(played(*lines))[0].startswith(outcome)


def test_the_turning_point_is_the_fall_of_whoever_did_the_harm():
    def turn(first, second):
        lines = [f"wound {first} dead by=Bera", "next round", f"wound {second} dead by=Ylva", "end"]
        return told(played("attack Orc Bera result=9", "next round", *lines))[0]

    assert turn("Orc", "Mage").endswith("The turning point comes in round 2: Bera kills Orc.")
    assert turn("Mage", "Orc").endswith("It is not decided until round 3: Ylva kills Orc.")


def test_a_crippling_blow_turns_a_fight_whose_losers_fall_at_once():
    history = played("wound Orc 3dn by=Bera", "next round", "wound Orc,Mage dead by=Ylva", "end")
    assert told(history)[0].endswith("The turning point comes in round 1: Bera knocks Orc down.")


def test_players_learn_who_of_the_party_is_dying_but_not_which_foe():
    history = played("wound Ylva 3die", "wound Orc 4die 2bl")
    assert "Orc is dying" in told(history)[0]
    assert "Ylva is dying, and without help will be dead in 3 rounds." in told(history, TABLE)[0]
    assert told(history, TABLE) == told(played("wound Ylva 3die", "wound Orc 1h"), TABLE)


def test_what_a_blow_does_to_a_foe_does_not_choose_what_players_are_told():
    def fight(*effects):
        pairs = ["Bera Orc", "Ylva Mage", "Bera Mage", "Ylva Orc", "Orc Mage", "Mage Orc"]
        attacks = zip(pairs, effects, strict=True)
        return played(*(f"attack {pair} result=1CS crit=50 effect={to} force=yes" for pair, to in attacks))

    first, second = fight("2st", "1h", "1h", "1h", "1h", "1h"), fight("1h", "1h", "1h", "1h", "1h", "5die")
    assert told(first) != told(second)
    assert told(first, TABLE) == told(second, TABLE)


def test_rounds_that_read_alike_share_a_heading():
    history = played(*["attack Bera Orc result=0", "next round"] * 3)
    assert b"## Rounds 1 to 3\n\nBera attacks in vain.\n" in written_report(history, GAME_MASTER, "md")


@pytest.mark.parametrize("seed", range(12))
def test_any_story_is_whole_sentences(seed):
    history = random_fight(seed)
    for seat in (GAME_MASTER, TABLE):
        for text in told(history, seat).values():
            assert text.endswith((".", "!", "?"))
            assert not any(gap in text for gap in ("  ", " .", "()"))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Orc 1,Orc 2", "Orc 1 and Orc 2"),
        ("Chief,Orc 1,Orc 2,Orc 3,Orc 5", "Chief, Orc 1 to 3 and Orc 5"),
        ("Orc 1,Orc 2,Wolf 3", "Orc 1, Orc 2 and Wolf 3"),
        ("A,B,C,D,E,F,G,H,Orc 1,Orc 2,Orc 3", "A, B, C, D, E, F, G and 4 more"),
    ],
)
def test_numbered_names_in_a_row_become_a_range(names, expected):
    assert listed(names.split(",")) == expected


MOVES_AND_THINGS = (
    *("set Orc away=140", "item Bera Herb heal=10h count=2", "wound Bera 20h", "next round"),
    *("attack Orc Bera move_roll=40", "use Bera Herb", "next round"),
    *("move Orc to=Bera pace=3 manoeuvre=fall", "attack Bera Mage roll=1 effect=drop"),
    *('attack Ylva Mage roll=70 wound="3h break"', "next round"),
    *("pickup Bera", "move Orc", "move Mage to=40", "next round"),
)


@pytest.mark.parametrize(("seat", "weapon"), [(GAME_MASTER, "staff"), (TABLE, "weapon")])
def test_it_tells_moves_items_and_lost_weapons(seat, weapon):
    story = told(played(*MOVES_AND_THINGS), seat)
    assert story[2] == "Orc closes in. Bera uses Herb, which heals 10 hits."
    assert story[3].startswith("Orc stumbles and falls.")
    assert story[3].endswith(f"Mage's {weapon} breaks. Bera fumbles. Bera drops the sword.")
    assert story[4] == "Bera picks up the sword. Mage changes position."


def test_an_item_is_no_spell_and_a_run_no_attack_and_getting_up_no_healing():
    history = played(*MOVES_AND_THINGS)
    rows = written_report(history, GAME_MASTER, "csv").decode().splitlines()[1:]
    assert [row.split(",")[1:3] for row in rows] == [
        ["wound", ""],
        ["heal", "Bera"],
        ["attack", "Bera"],
        ["attack", "Ylva"],
    ]
    assert [line.kind for line in experience_lines(history)["bera"]] == ["hits_taken"]


def test_the_players_see_a_foe_lose_a_weapon_but_not_its_claws():
    def log(*lines):
        return [line for entry in PlayerLog(played(*lines), TABLE).told.values() for line in entry.sentences]

    assert "Orc drops a weapon." in log("wound Orc drop")
    assert log("weapon Orc sword grip=natural", "wound Orc drop") == ["Orc is hurt."]
    assert log("wound Bera prone", "move Bera")[-1] == "Bera gets up."
