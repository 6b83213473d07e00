"""A player's seat between fights."""

import pytest

from tests.support.party import Table
from tests.support.screen import showing
from tests.support.terminal import OVERROLL, Pty
from tracker.core.base.errors import FileFault, Invalid
from tracker.core.engine.dice import AutoDice
from tracker.core.session.seating import WholeName, guest_session
from tracker.features.campaign.booking import Booking
from tracker.features.campaign.seat import remedies, seat_by_names
from tracker.features.campaign.ui.character_screen import CharacterScreen
from tracker.features.campaign.ui.party_screen import PartyScreen
from tracker.features.guests.curtain import Curtain
from tracker.features.guests.ui.display.screen import DisplayScreen
from tracker.features.guests.ui.guest_screens import WaitingScreen, follow_the_gm
from tracker.features.guests.ui.player.screen import PlayerScreen

PHONE = (38, 15)


def with_herbs(home):
    table = Table(home)
    table.do("restock Tam herb 2 heal=1d10")
    return table


@pytest.fixture
def table(home):
    return with_herbs(home)


async def test_a_seat_follows_the_party_and_heals_by_taps_alone(table):
    table.tam.write_text('wounds = [{ wound = "+9h (-10)", place = "arm" }]\n' + table.tam.read_text())
    fight = table.fight("wound Bera +40h", book=False)
    seated = guest_session(fight.path, table.library, "Tam")
    async with showing(lambda: PlayerScreen(seated), PHONE, guest=True, library=table.library) as screen:
        assert "Between fights" not in screen.text
        Booking(fight).enter()
        text = await screen.until("Between fights")
        assert all(part in text for part in ("51/60", "10/10", "arm: 9 hits", "2 × herb", "10,000 more")), (
            text
        )
        for tap in ("Spell", "Mend", "Bera"):
            await screen.click(tap)
        assert table.wounds() == ["+30h"]
        for tap in ("Item", "herb  ", "Bera", "  7  ", "↵"):
            await screen.click(tap)
        assert (table.wounds(), table.party.journal().done[-1].by_player) == (["+23h"], True)
        table.do("rest 8")
        await screen.until("59/60")
        for tap in ("Chronicle", "Between the fights"):
            await screen.click(tap)
        assert "Tam casts Mend on Bera. Tam uses herb on Bera." in screen.dialog
        for tap in ("Close", "Last fight", "Character"):
            await screen.click(tap)
        assert "59/60" in screen.text
        fight.apply("undo")  # the fight goes on
        await screen.until(lambda: isinstance(screen.app.screen, PlayerScreen))


async def test_the_display_follows_the_party_without_one_whom_it_has_not_seen(table):
    fight = table.fight("add Spy hits=9 player=yes side=party hidden=yes", "wound Bera +40h")
    seated = guest_session(fight.path, table.library, None)
    async with showing(lambda: DisplayScreen(seated), guest=True, library=table.library) as screen:
        await screen.until("60/100")
        table.do("rest 8")
        assert "Spy" not in await screen.until("68/100")


async def test_a_pause_in_a_fight_is_not_the_time_between_fights(table):
    async with showing(lambda: WaitingScreen(""), PHONE, guest=True, library=table.library) as screen:
        with screen.app._context():
            follow_the_gm(screen.app, "Tam")
        await screen.until("Between fights")
        curtain = Curtain(fight := table.begin())
        curtain.move(down=False)
        table.library.make_current(fight.path)
        await screen.until("Round 1")
        curtain.move(down=True)
        await screen.until("The GM is preparing")
        assert (type(screen.app.screen), screen.app.screen.characters) == (WaitingScreen, None)


@pytest.mark.parametrize("watched", [True, False])
async def test_who_connects_behind_the_curtain_can_heal_only_if_the_fight_was_never_shown(table, watched):
    fight = table.begin()
    fight.apply("next round")
    table.library.make_current(fight.path)
    Curtain(fight).settle(watched=watched)
    Curtain(fight).move(down=True)
    async with showing(lambda: WaitingScreen(""), PHONE, guest=True, library=table.library) as screen:
        with screen.app._context():
            follow_the_gm(screen.app, "Tam")
        if watched:
            await screen.until("The GM is preparing")
            assert (type(screen.app.screen), screen.app.screen.characters) == (WaitingScreen, None)
            table.library.make_current(table.begin().path)
        await screen.until("Between fights")
        await screen.until("The GM is preparing")


async def test_a_seat_learns_of_a_rest_without_waiting_for_its_timer(table, monkeypatch):
    monkeypatch.setattr("tracker.ui.watch._SECONDS_BETWEEN_LOOKS", 3600)
    table.fight("wound Bera +40h")
    seat = seat_by_names(table.library, "Bera")
    async with showing(lambda: CharacterScreen(seat), PHONE, guest=True, library=table.library) as screen:
        for hits in ("68/100", "76/100"):
            table.do("rest 8")
            assert hits in await screen.until(hits)


async def test_the_gm_is_told_and_can_undo_it(table):
    table.fight("wound Bera +40h")
    seat = seat_by_names(table.library, "Tam")
    async with showing(lambda: PartyScreen(table.library), library=table.library) as screen:
        seat.heal("Tam", remedies(seat.characters()[0])[0], "Bera", AutoDice())
        await screen.until("You can undo that")
        await screen.press("u")
    assert (table.wounds(), table.state("Tam").power_spent) == (["+40h"], 0)


def test_a_seat_can_do_nothing_for_anothers_character(table):
    (table.bera.parent / "spy.toml").write_text('name = "Spy"\nhits = 9\nwounds = "+5h"\nhidden = true')
    table.fight("wound Bera +40h")
    bera, tam = (seat_by_names(table.library, WholeName(name)) for name in ("Bera", "Tam"))
    usable, files = remedies(tam.characters()[0]), table.files()
    assert [remedy.name for remedy in usable] == ["Mend", "herb"]
    for remedy in usable:
        for seat, healer, patient in ((bera, "Tam", "Bera"), (bera, "Bera", "Bera"), (tam, "Tam", "Spy")):
            with pytest.raises(Invalid, match=r"only for your own|cannot do that"):
                seat.heal(healer, remedy, patient, AutoDice())
    assert table.files() == files
    for name in (WholeName("Ta"), WholeName("Bera,Tam"), WholeName("*"), "Sp"):
        assert seat_by_names(table.library, name) is None
    assert seat_by_names(table.library, "Be, Spy").own == ["Bera", "Spy"]


def test_the_unconscious_heal_nobody_and_a_broken_file_keeps_its_secrets(table):
    table.fight("wound Bera +40h")
    seat = seat_by_names(table.library, "Tam")
    (mend, _herb), traitor = remedies(seat.characters()[0]), table.bera.parent / "traitor.toml"
    traitor.write_text("hits = poison")
    with pytest.raises(FileFault, match=r"^Something is wrong with the party's files\. Tell your GM\.$"):
        seat.heal("Tam", mend, "Bera", AutoDice())
    traitor.unlink()
    table.fight("wound Tam +61h")
    assert remedies(seat.characters()[0]) == []


async def test_two_campaigns_that_differ_only_in_secrets_look_the_same(tmp_path):
    pictures = []
    for has_secrets in (False, True):
        table = with_herbs(tmp_path / str(has_secrets))
        if has_secrets:
            for name, secret in (("Spy", "hidden = true"), ("Prince", 'alias = "A beggar"')):
                text = f'name = "{name}"\nhits = 9\nwounds = "+9h"\n{secret}'
                (table.bera.parent / f"{name}.toml").write_text(text)
            table.tam.write_text('notes = "cursed"\n' + table.tam.read_text())
        table.fight("wound Bera +40h", "wound Tam +3h")
        table.do("rest 2")
        table.do(f"award everyone 50 {'bribe' if has_secrets else 'riddle'}")
        if has_secrets:
            table.do("heal Spy 1h")
            table.fight("wound Bera dead", book=False)  # a rehearsal
        seat = seat_by_names(table.library, "Tam")
        async with showing(
            lambda seat=seat: CharacterScreen(seat), PHONE, guest=True, library=table.library
        ) as screen:
            seen = []
            for keys in (
                "",
                "c enter",
                "escape x",
                "enter",
                "escape x down enter",
                "escape i enter down enter",
            ):
                await screen.press(keys)
                seen.append(screen.app.export_screenshot())
            assert "Healing" in screen.dialog
            pictures.append(seen)
    assert pictures[0] == pictures[1]


def test_a_waiting_player_sees_the_character_and_gets_no_byte_from_a_secret(table):
    (table.bera.parent / "spy.toml").write_text('name = "Spy"\nhits = 9\nhidden = true')
    with Pty([*OVERROLL, "join", "--as", "Tam"], *PHONE) as player:
        player.wait_for("2 × herb")
        player.wait_for("Waiting for the GM")
        assert any(player.idle(0.6).bytes_per_s == 0 for _attempt in range(20))  # once the last frame is out
        table.do("award Spy 500")
        table.tam.write_text('notes = "cursed"\n' + table.tam.read_text())
        assert player.idle(1.2).bytes_per_s == 0
        table.do("restock Tam herb 1")
        player.wait_for("3 × herb")
