"""Whole fights to review."""

from contextlib import suppress
from random import Random

from tests.support.commands import PRELUDE, random_line
from tests.support.fights import RULESETS, Game
from tracker.core.base.errors import Refusal


def played(*lines, encounter="skirmish"):
    game = Game(encounter)
    for line in lines:
        game.do(line)
    return game.history


def random_fight(seed, length=150):
    """With many corrections of recent records, which commands drawn blindly would seldom hit."""
    chance, game = Random(seed), Game("skirmish", RULESETS[seed % len(RULESETS)], seed)
    game.do(*PRELUDE)
    for _command in range(length):
        recent = len(game.history) - chance.randrange(4)
        who, whom = chance.sample(["Bera", "Ylva", "Orc", "Mage", "Jö"], 2)
        likely = [
            *[f"attack {who} {whom} force=yes"] * 3,
            f"cast Mage Fire targets={who},{whom} force=yes",
            f"cast Mage Cure targets={who},{whom} force=yes",
            f"wound {who},{whom} 9h by=Bera",
            f"heal {who},{whom} 30h by=Ylva",
            f"move {who} to={chance.choice([whom, -40, 90])} pace={chance.choice([1, 3, 5])} force=yes",
            f"use {chance.choice(['Bera', 'Orc'])} Herb target={whom} force=yes",
            chance.choice([f"wound {who} drop", f"pickup {who}", f"use Ylva Flask target={who} force=yes"]),
            f"attack Jö {who}",  # a run that is forced never falls short
            f"void {recent}",
            *[f"void {recent} only={who}"] * 2,
            f"amend {recent} mod=30",
            *("undo", "redo", "next round"),
        ]
        line = chance.choice(likely) if chance.random() < 0.6 else random_line(chance)
        with suppress(Refusal):
            if (record := game.decide(line)).event.kind != "end":
                game.history.append(record)
    return game.history
