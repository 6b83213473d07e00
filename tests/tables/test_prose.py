"""What is read from a critical's words. All sentences are invented."""

import pytest

from tracker.rules.wounds import parse_wound
from tracker.tables.model import Entry
from tracker.tables.prose.doubts import doubt_about, mentions_death
from tracker.tables.prose.fates import fate_in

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
        "He bleeds to death in 4 rounds.",
        "Die Lunge reißt. Er stirbt nach 4 Runden.",
        "Nach vier Runden stirbt der Gegner.",
        "Er verblutet in 4 qualvollen Runden.",
        "Tod nach 4 KR.",
    ],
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
    ],
    "prone": [
        "Foe trips on a root and is knocked down.",
        "The blast knocks foe off his feet.",
        "Foe is knocked down and stunned for 3 rounds.",
        "Er geht zu Boden.",
        "Der Stoß wirft den Gegner um.",
    ],
    "out 4die": ["Foe is knocked out and dies in 4 rounds.", "Er ist bewusstlos und stirbt nach 4 Runden."],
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
]


@pytest.mark.parametrize(("text", "wound"), [(text, wound) for wound in PLAIN for text in PLAIN[wound]])
def test_what_is_said_plainly_is_read(text, wound):
    assert fate_in(text) == parse_wound(wound)
    assert doubt_about(Entry(text=text)) == "likely"
    assert doubt_about(Entry(parse_wound(wound), text)) != "likely"


@pytest.mark.parametrize("text", UNCLEAR)
def test_anything_else_is_left_to_the_gm(text):
    assert not fate_in(text)
    assert doubt_about(Entry(text=text)) == "likely"


@pytest.mark.parametrize(
    ("text", "wound", "doubt"),
    [
        ("A nick.", "+1h", ""),
        ("Ein leichter Kratzer am Arm.", "+1h", ""),
        ("Thigh: a deep cut.", "+9h", ""),
        ("A ruinous cut.", "7die", ""),
        ("He will need no more hats.", "+9h", "possible"),
        ("Un rasguño.", "+1h", "possible"),
        ("If he has no helm, he dies.", "dead", "likely"),
    ],
)
def test_only_harmless_words_and_deadly_wounds_are_beyond_doubt(text, wound, doubt):
    assert doubt_about(Entry(parse_wound(wound), text)) == doubt


def test_the_german_article_is_no_death():
    assert not mentions_death("Die Klinge streift die Hand.")
