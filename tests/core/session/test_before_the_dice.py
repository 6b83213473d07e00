"""What the resolver settles before it asks for any die."""

import pytest

from tests.support.fights import CASES
from tracker import Resolver, start_fight
from tracker.core.commands.verbs import parse_command
from tracker.core.session.resolver.resolution import Answers, Resolution

READY = (
    "item Bera Herb heal=1d10h count=1",
    "spell Bera Mend heal=1d10h failure=20 kind=power-word",
    "spell Bera Doze effect=Sleep failure=20",
    "set Orc away=140",
    "wound Mage 3h",
)


def fight_after(*lines):
    session = start_fight(CASES / "skirmish.toml", seed=1)
    for earlier in (*READY, *lines):
        session.apply(earlier)
    return session


def resolver_for(line, *lines):
    return Resolver(fight_after(*lines), parse_command(line))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("heal Bera 1d10h", "nothing of that kind"),
        ("heal Mage 1d3bl", "nothing of that kind"),
        ("heal Mage 1d10h wound=2", "no wound number 2"),
        ("use Bera Herb", "nothing of that kind"),
        ("use Bera Herb target=Orc", "same place"),
        ("cast Bera Mend targets=Ylva", "nothing of that kind"),
        ("cast Bera Doze", "Name the spell's targets"),
        ("attack Bera Orc unseen=yes", "for a shot"),
        ("attack Bera Orc ambush=3", "no ranks in ambush"),
        ("attack Bera Orc pace=1", "gets only 50 feet"),
        ("attack Bera Orc manoeuvre=fall", "gets only 0 feet"),
        ("move Bera to=Orc pace=7", "The paces are"),
        ("move Bera to=Orc skill=flying", "flying"),
        ("conflict Bera Mage on=Mage", "severity"),
    ],
)
def test_what_cannot_be_done_is_refused(line, reason):
    resolution = Resolution(fight_after(), parse_command(line), Answers({}))
    assert reason in str(resolution.refusal)


@pytest.mark.parametrize("line", ["heal * 1d10h", "use Bera Herb force=yes", "attack Bera Orc"])
def test_what_can_be_done_or_is_overruled_asks_for_its_die(line):
    assert resolver_for(line).question


@pytest.mark.parametrize(("ranks", "shift"), [(0, None), (8, "0")])
def test_a_hidden_attacker_strikes_from_ambush_and_is_then_seen(ranks, shift):
    resolver = resolver_for("attack Mage Bera", f"set Mage hidden=yes ambush={ranks}")
    texts = resolver.command.texts
    assert (texts["surprise"], texts["position"], texts.get("ambush")) == ("yes", "rear", shift)
    while resolver.question:
        resolver.answer("")
    assert "revealed" in resolver.apply().remarks
    assert not resolver.session.fight["mage"].sheet.hidden


def test_a_dash_for_a_manoeuvre_from_the_book_means_getting_nowhere():
    resolver = resolver_for("move Bera to=Orc roll=50", "fight book=yes")
    resolver.answer("-")
    event = resolver.apply().event
    assert (event.percent, event.feet, event.fell) == (0, 0, False)
