"""What is read from a critical's words. All sentences are invented."""

import re

import pytest

from tracker.core.rules.wounds import parse_wound
from tracker.core.tables.formats.critical_sheet import format_effects, parse_entry
from tracker.core.tables.model import Entry
from tracker.core.tables.prose.amounts import amounts_in
from tracker.core.tables.prose.doubts import as_worded, doubt_about, mentions_fate
from tracker.core.tables.prose.fates import fate_in

PLAIN = {
    "dead": [
        "The foe dies.",
        "He falls dead.",
        "Foe is dead before he lands.",
        "Foe is killed instantly.",
        "Your blow kills him outright.",
        "The point goes through an eye, killing foe.",
        "Instant death.",
        "He's dead.",
        "Foe's neck snaps and he dies.",
        "Foe dies instantly. 30% chance your boot is stuck for 3 rounds.",
        "Foe dies at once. You gain 20 on your swing next round.",
        "Der Gegner ist sofort tot.",
        "Er fällt tot um.",
        "Der Hieb tötet ihn auf der Stelle.",
        "Sofortiger Tod.",
        "The poor fool is stone dead.",
        "It dies without a sound.",
        "A thrust through the heart kills instantly.",
        "Foe gurgles once and dies.",
        "Der Gegner bricht tot zusammen.",
        "Der Tod tritt sofort ein.",
    ],
    "4die": [
        "A bad gash. Foe dies 4 rounds later.",
        "Foe dies in 4 miserable rounds.",
        "Foe dies after four long, loud rounds.",
        "Foe staggers about for 4 rounds, then dies.",
        "Foe gasps for 4 rounds. Then he dies.",
        "Foe reels for 4 rounds before dying.",
        "Quite a hole. He’ll die in 4 rds.",
        "Foe will be dead in 4 rnds.",
        "After 4 rounds he dies.",
        "Foe is stunned for 2 rounds and dies in 4 rounds.",
        "Death in 4 rounds.",
        "The crowd sees him wobble and die in 4 rds.",
        "Nobody mourns his death in 4 rounds.",
        "What became of his hat? He dies of gloom and thirst in 4 rounds.",
        "He bleeds to death in 4 rounds.",
        "Foe will bleed to death in four rounds.",
        "Die Lunge reißt. Er stirbt nach 4 Runden.",
        "Nach vier Runden stirbt der Gegner.",
        "Er verblutet in 4 qualvollen Runden.",
        "Tod nach 4 KR.",
        "Foe has 4 rounds to live.",
        "Foe bleeds out in 4 rounds.",
        "Foe is active for 4 rounds, then gasps and dies.",
        "Er stirbt nach 4 Kampfrunden.",
        "Er wird innerhalb von 4 Runden sterben.",
    ],
    "6die": ["Foe dies of shock and blood loss in 6 rounds.", "After 6 rounds of agony foe expires."],
    "1die": ["Foe dies next round.", "Er stirbt in der nächsten Runde."],
    "15die": ["Foe dies in fifteen rounds.", "Er stirbt nach fünfzehn Runden."],
    "out": [
        "The pommel finds a temple. Foe is knocked out.",
        "Foe sags and is unconscious.",
        "Foe lies in a coma until spring.",
        "Foe passes out from the pain.",
        "You knock him out.",
        "Foe is unconscious for 2 hours.",
        "Der Gegner wird bewußtlos.",
        "Er verliert das Bewusstsein.",
        "Du schlägst ihn k.o.",
        "Foe is KO'd.",
        "Foe drops senseless.",
        "Er liegt 3 Wochen im Koma.",
        "Foe collapses unconscious.",
        "A blow to the head knocks out foe.",
        "Er ist für 2 Stunden bewusstlos.",
        "Der Schlag raubt ihm die Besinnung.",
    ],
    "prone": [
        "Foe trips on a root and is knocked down.",
        "The blast knocks foe off his feet.",
        "Foe is knocked down and stunned for 3 rounds.",
        "Er geht zu Boden.",
        "Der Stoß wirft den Gegner um.",
        "Foe stumbles and falls.",
        "He lands on his back.",
        "Er landet auf dem Hintern.",
        "Foe drops his weapon and falls down.",
        "Foe is swept off his feet.",
        "Der Gegner fällt hin.",
    ],
    "out 4die": [
        "Foe is knocked out and dies in 4 rounds.",
        "He dies after 4 inactive rounds.",
        "Foe is down and dies in 4 rds.",
        "Er ist bewusstlos und stirbt nach 4 Runden.",
    ],
}
UNCLEAR = [
    "If he has no helmet, he dies instantly.",
    "Foe dies. If he wears a helm, he is only dazed.",
    "If foe is bareheaded, it goes badly. He dies in 3 rounds.",
    "With helm: a headache. W/o helm: foe is knocked out.",
    "There is a 20% chance that foe is knocked down.",
    "Foe must resist or be knocked out.",
    "Ohne Helm stirbt er sofort.",
    "He nearly dies.",
    "He is not quite dead.",
    "Foe wishes he were dead.",
    "His arm is dead.",
    "Foe's hand withers and dies.",
    "Dead centre on the breastplate.",
    "The blow kills his horse.",
    "Your blow kills foe's appetite.",
    "He dies in 2 days.",
    "Foe dies in 1-10 rounds.",
    "Foe dies slowly.",
    "Foe is stunned for 3 rounds and dies.",
    "Foe is knocked out for 3 rounds.",
    "Foe's sword is knocked out of his grip.",
    "The wind is knocked out of him.",
    "Foe's shield is knocked down.",
    "You slip and are knocked down.",
    "Seine Waffe fällt zu Boden.",
    "Er ist fast bewusstlos.",
    "El pobre muere en 4 asaltos.",
    "Queda inconsciente.",
    # Conditions without an “if”
    "Untreated, foe dies in 6 rounds.",
    "Foe dies when he removes the arrow.",
    "Should he move, he dies.",
    "On a failed RR foe dies.",
    "Roll again: on 51+ foe is dead.",
    "A bareheaded foe is killed.",
    "A small foe is knocked down.",
    "Helm: stunned. None: dead.",
    "Already stunned? Foe dies.",
    "Foe is killed. A helm reduces this to a stun.",
    "Foe is knocked out (helmet negates).",
    "Trägt er keinen Helm, stirbt er.",
    "Misslingt der Widerstandswurf, stirbt er.",
    "Falls ungeschützt: bewusstlos.",
    "Bei Metallrüstung stirbt er.",
    "Er stirbt nach 6 Runden, es sei denn, er wird geheilt.",
    "No breastplate: the heart is pierced and foe dies.",
    "Der Gegner ist tot. Eine Halsberge rettet ihn.",
    "Noch so ein Hieb und er ist tot.",
    "Foe is knocked down, or stunned 2 rounds, his choice.",
    "Foe usually dies.",
    "In leather, foe dies. In plate, +10 hits.",
    "Foe is knocked down on a roll of 01-50.",
    "Er stirbt in 5 Runden. Ein Verband hilft.",
    # Unclear times
    "Stunned 6 rounds. Foe dies at the end of the sixth.",
    "Foe dies. It takes 3 rounds.",
    "Foe dies in a few rounds.",
    "Foe dies in 3 turns.",
    "Dies in 3.",
    "Foe dies by morning.",
    "Foe dies in twenty-four rounds.",
    "Foe is stunned for 2 rounds, then dies after 3 more rounds.",
    "Foe passes out in 10 minutes.",
    "Er stirbt am nächsten Tag.",
    # What does not happen, or not to the victim
    "Foe probably dies.",
    "You fail to kill him.",
    "It takes more than that to kill him.",
    "Foe is dead on his feet.",
    "Foe is prone to headaches.",
    "Foe is knocked down to one knee.",
    "Two teeth are broken and knocked out.",
    "His helm flies off and falls to the ground.",
    "Foe's mount is hit. It dies.",
    "Du triffst den Schild. Er fällt zu Boden.",
]


@pytest.mark.parametrize(("text", "wound"), [(text, wound) for wound in PLAIN for text in PLAIN[wound]])
def test_what_is_said_plainly_is_read(text, wound):
    assert fate_in(text) == parse_wound(wound)
    assert doubt_about(Entry(text=text)) == "likely"
    assert doubt_about(Entry(parse_wound(wound) + amounts_in(text), text)) != "likely"


@pytest.mark.parametrize("text", UNCLEAR)
def test_anything_else_is_left_to_the_gm(text):
    assert not fate_in(text)
    assert doubt_about(Entry(text=text), deadly_line=True)
    if re.search("die|dead|kill|stirbt|tot|muere|knocked|bewusstlos|inconsc", text):
        assert doubt_about(Entry(text=text)) == "likely"


@pytest.mark.parametrize(
    ("text", "wound", "doubt"),
    [
        ("A nick.", "+1h", "possible"),
        ("He has no further use for hats.", "+9h", "possible"),
        ("Un rasguño.", "+1h", "possible"),
        ("Thigh: a deep cut.", "+9h", ""),
        ("", "+9h", ""),
        ("A ruinous cut.", "7die", ""),
        ("Foe's elbow is crushed. +9 hits, stunned 2 rounds.", "+9h 2st", "possible"),
        ("Rippe geprellt. Der Gegner ist 1 Runde benommen.", "1st", "possible"),
        ("A feint. You have the initiative for 2 rounds.", "+1h", "possible"),
        ("A cut. +5 hits, stunned 2 rounds.", "-", "likely"),
        ("A cut. +2 hits, stunned two rounds.", "+2h", "likely"),
        ("A cut. Foe hears at -50.", "+2h", "likely"),
        ("A cut. +1OH", "1np", "likely"),
        ("You are stunned for a while.", "-", "likely"),
        ("It takes you three rounds to recover.", "1st", "likely"),
        ("A deep cut. ☠", "+9h", "likely"),
        ("Stunned 2 rounds. Unable to parry 2 rounds.", "2np", "possible"),
        ("Foe is knocked down. +6 hits.", "+6h prone", "possible"),
        ("The skull bursts like a gourd. Foe dies instantly. +25 hits.", "dead", ""),
        ("If he has no helm, he dies.", "dead", "likely"),
        ("A bad gash. Foe dies in 3 rounds.", "3die", ""),
        ("A bad gash. Foe dies in 3 rounds.", "dead", "likely"),
        ("He is in a coma of sorts, and dies in 3 rounds.", "3die out", ""),
    ],
)
def test_words_raise_a_doubt_anywhere_and_the_lack_of_a_fate_only_on_a_deadly_line(text, wound, doubt):
    entry = Entry(parse_wound(wound), text)
    assert doubt_about(entry, deadly_line=True) == doubt
    assert doubt_about(entry) == doubt.replace("possible", "")


@pytest.mark.parametrize(
    ("cell", "effects"),
    [
        ("A rap. If foe has no helm, he dies. | +4h", "with helm: +4h | without helm: +4h dead"),
        (
            "Foe is knocked out. Without a helmet he dies in 3 rounds. | -",
            "with helmet: out | without helmet: out 3die",
        ),
        ("Foe dies. If he wears a helm, he is only dazed. | 2st", "with helm: 2st | without helm: 2st dead"),
        ("If he has a shield, +3 hits. If not, +8 hits. | -", "with shield: +3h | without shield: +8h"),
        ("Foe dies unless he wears neck armor. | -", "with neck armor: - | without neck armor: dead"),
        ("Ohne Helm stirbt er sofort. | +1h", "with helm: +1h | without helm: +1h dead"),
        ("If he has a shield, it is dented. | +2h", "+2h"),
        ("If he has no helm, he dies. | with helm: +2h | none: -", "with helm: +2h | none: dead"),
    ],
)
def test_a_condition_on_gear_makes_two_cases(cell, effects):
    assert format_effects(as_worded(parse_entry(cell))) == effects


@pytest.mark.parametrize(
    ("text", "wound"),
    [
        ("+5 hits, stunned 2 rounds", "+5h 2st"),
        ("A gash. +5 hits, 2 per round. Foe must parry next round.", "+5h 2bl 1p"),
        ("Foe bleeds 2 hits/rnd and is at –10.", "2bl (-10)"),
        ("Foe is stunned and unable to parry for two rounds.", "2np"),
        ("Foe is stunned 3 rounds and cannot parry for 1 round.", "3st 1np"),
        ("Foe is at -10 for 3 rounds. Add +10 to your next swing.", "3(-10) (+10)"),
        ("+4 Treffer, 1 Treffer pro Runde. Er muss nächste Runde parieren.", "+4h 1bl 1p"),
        ("2 Runden benommen, keine Parade. Gegner kämpft mit -30.", "2np (-30)"),
        ("Du schlägst ihn k.o. +8 Treffer.", "+8h"),
        ("Foe hears at -50. 3 hits per round.", "3bl"),
        ("His horse takes 5 hits.", "-"),
        ("You sprain your wrist. -10.", "-"),
        ("With a helm, +3 hits. Otherwise +8 hits.", "-"),
        ("+3 hits. Against trolls, +8 hits.", "-"),
        ("1-10 hits, stunned 1d5 rounds.", "-"),
    ],
)
def test_amounts_are_read_where_they_are_all_that_a_clause_says(text, wound):
    assert amounts_in(text) == parse_wound(wound)


def test_the_german_article_is_no_death():
    assert not mentions_fate("Die Klinge streift die Hand.")
    assert not fate_in("Die sofort einsetzende Blutung endet nach 3 Runden.")
    assert fate_in("Die Klinge trifft das Herz, er ist sofort tot.").dead
