import asyncio
import json
import math
import re
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.hosting import LOCAL
from tests.support.screen import do, new_save
from tracker.cli.main import main
from tracker.core.base.errors import FileFault
from tracker.core.library.library import Library
from tracker.core.library.settings import Settings
from tracker.features.campaign.campaigns import begin_campaign
from tracker.features.guests.hosting import codes, limits, server
from tracker.features.guests.hosting.codes import Codes, Login, new_code, user_name
from tracker.features.guests.hosting.connections import Failures
from tracker.features.guests.hosting.offered_seats import Seating


@pytest.mark.parametrize(
    ("name", "taken", "user"),
    [
        ("Jörg der Große", [], "joerg"),
        ("Jörg der Große", ["joerg", "joergder"], "joergdergrosse"),
        ("O'Hara", [], "ohara"),
        ("Éowyn", ["eowyn"], "eowyn2"),
        ("-oProxy $HOME", [], "oproxy"),
        ("Display", [], "display2"),
        ("龍", [], "player"),
    ],
)
def test_a_user_name_is_short_and_plain(name, taken, user):
    assert user_name(name, taken) == user


@given(st.lists(st.text(min_size=1, max_size=80), max_size=8))
def test_any_names_give_different_user_names(names):
    users = ["display"]
    for name in names * 2:
        users.append(user_name(name, users))
    assert len(set(users)) == len(users)
    assert all(re.fullmatch("[a-z0-9]{1,18}", user) for user in users)


def test_a_code_has_at_least_40_bits():
    made = {new_code() for _code in range(500)}
    assert len(made) == 500
    assert min(map(len, made)) * math.log2(len(set("".join(made)))) >= 40


def test_a_code_forgives_case_and_spaces_but_nothing_else():
    login = Login("bera", "abcdefghjk")
    assert all(map(login.accepts, ["abcdefghjk", "Abcde fghjk ", "ABCDE-FGHJK"]))
    assert not any(map(login.accepts, ["", "abcde", "abcdefghjka", "äbcdefghjk"]))
    assert "abcde" not in repr(login)


@pytest.mark.parametrize(
    "text",
    ['[[seat]]\nuser = "bera"\ncode = secretword', '[[seat]]\nuser = "bera"\ncode = ""', "secretword = 1"],
)
def test_a_damaged_file_of_codes_opens_nothing_and_is_not_quoted(home, text):
    Codes(home).path.write_text(text)
    with pytest.raises(FileFault, match="Delete it") as fault:
        Codes(home).logins()
    assert "secretword" not in str(fault.value)


def users(seating):
    return {seat.login.user: seat.name for seat in seating.seats()}


def test_seats_come_with_the_characters_and_keep_their_codes():
    seating, save = Seating(Library()), new_save(encounter="skirmish")
    assert users(seating) == {"display": ""}
    Library().make_current(save)
    before = {seat.login for seat in seating.seats()}
    do(save, "add Tam side=party hits=9 player=yes hidden=yes", "set Bera rename=Berta")
    assert users(seating).items() >= {"bera": "Berta", "tam": "Tam"}.items()
    assert "orc" not in users(seating)
    assert before < {seat.login for seat in Seating(Library()).seats()}


def test_a_namesake_in_another_campaign_has_another_code():
    seating = Seating(Library())
    Library().make_current(new_save(encounter="skirmish"))
    first = seating.seats()[0].login
    Library().campaigns.choose(begin_campaign(Library(), "Krynn", "", copy_tables=False))
    Library().make_current(new_save(encounter="skirmish"))
    second = seating.seats()[0].login
    assert (first.character, second.character) == ("Bera", "Bera")
    assert first.code != second.code
    assert first not in [seat.login for seat in seating.seats()]
    assert "--campaign=first" in seating.arguments(first)
    assert "--campaign=krynn" in seating.arguments(second)


def test_wrong_codes_slow_down_their_address_for_a_while():
    failures, waits = Failures(), []
    for second in range(8):
        waits.append(failures.seconds_to_wait("guesser", second))
        failures.add("guesser", second)
    assert waits == [0, 0.5, 1, 1.5, 2, 2.5, 3, 3]
    assert failures.seconds_to_wait("player", 8) == 0
    assert failures.seconds_to_wait("guesser", 68) == 0


def test_a_dead_link_is_noticed_within_a_minute():
    assert limits.KEEPALIVE_SECONDS * (limits.MOST_MISSED_KEEPALIVES + 1) < 60


def test_by_default_all_addresses_are_listed_with_the_home_network_first(monkeypatch):
    own = [("lo", LOCAL), ("lo", ("::1", 0, 0)), ("virbr0", "192.168.122.1"), ("docker0", "172.17.0.1")]
    own += [("eth1", "169.254.3.4"), ("eth0", "10.0.0.7"), ("wlan0", "192.168.1.20")]
    adapters = [SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in own]
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: adapters)
    listed = server.reachable_at(Settings().host_address)
    assert listed == ["192.168.1.20", "10.0.0.7", "169.254.3.4", "192.168.122.1", "172.17.0.1", LOCAL]


async def test_the_listing_follows_the_network(home, monkeypatch):
    networks, announced, stop = iter([["192.168.1.20"], ["fd00::7"]]), [], asyncio.Event()
    monkeypatch.setattr(server, "reachable_at", lambda _bound: next(networks))  # it listens on LOCAL alone

    def announce(listing):
        announced.append(json.loads(listing.as_json())["seats"][0]["url"].removesuffix(f":{listing.port}"))
        if len(announced) == 2:
            stop.set()

    await server.serve(Seating(Library()), LOCAL, 0, stop=stop, announce=announce, warn=pytest.fail)
    assert announced == ["ssh://display@192.168.1.20", "ssh://display@[fd00::7]"]


def test_what_keeps_it_from_starting_is_named(capsys, home):
    def refusal(*words):
        assert main(["host", "--listen", LOCAL, *map(str, words)]) == 2
        return capsys.readouterr().err

    with socket.create_server((LOCAL, 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is in use" in refusal("--port", port)
    assert "from 0 to 65535" in refusal("--port", 65536)
    assert "There is no save" in refusal("nothing")
    assert "Did you mean “display”?" in refusal("--renew", "displya")
    (home / "hosting" / "host_key").write_text("torn")
    assert "host_key is damaged" in refusal()


def test_it_lists_the_seats_in_words_and_then_each_change(capsys):
    Library().make_current(new_save(encounter="skirmish"))
    argv = [sys.executable, "-m", "tracker", "host", "--listen", LOCAL, "--port", "0"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) as host:
        try:
            text = ""
            while "The display" not in text:
                line = host.stdout.readline()
                assert line
                text += line
            assert re.search(r"Listening on port \d+ of 127.0.0.1\..*\nFingerprint: SHA256:", text)
            assert re.search(r"\nBera +ssh -p \d+ bera@127.0.0.1 +[a-z]{5} [a-z]{5}\n", text)
            assert main(["host", "--renew", "bera", "--json"]) == 0
            assert codes.in_groups(json.loads(capsys.readouterr().out)["code"]) in host.stdout.readline()
        finally:
            host.terminate()


def test_only_hosting_loads_asyncssh():
    imports = "import sys, tracker.cli.main, tracker.app, tracker.features.guests.ui.hosting_dialog"
    subprocess.run([sys.executable, "-c", f"{imports}; assert 'asyncssh' not in sys.modules"], check=True)
