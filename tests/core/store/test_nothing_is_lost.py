"""Torn writes, killed writers, full disks and locks, on real files and processes."""

import fcntl
import os
import random
import resource
import signal
import time
from collections import Counter
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from tests.support.saves import new_save, notes, play, seat_at
from tracker.core.base.errors import FileFault, Refusal
from tracker.core.session.session import Stale
from tracker.core.store import access

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")

NOBODY = 65534


def forked(work):
    """Forking is quick, since the child has imported everything."""
    if pid := os.fork():
        return pid
    status = 1
    try:
        work()
        status = 0
    finally:
        os._exit(status)


def succeeded(pid):
    return os.waitpid(pid, 0)[1] == 0


@contextmanager
def disk_full_at(size):
    """Only within a child, as the limit would hit the test runner's own files too."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    yield
    resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_save_cut_at_any_byte_opens_at_its_last_whole_command_and_plays_on(tmp_path):
    path = new_save(tmp_path)
    session, ends = seat_at(path), [path.stat().st_size]
    for command in ("wound Jörð 12h", "note ä [[event]] [event.end] " + "long " * 20 + "[[event]]", "undo"):
        play(session, command)
        ends.append(path.stat().st_size)
    data = path.read_bytes()
    for cut in range(ends[0] - 1, len(data) + 1):
        path.write_bytes(data[:cut])
        whole = sum(cut >= end - 1 for end in ends[1:])  # a record is whole without its last line end
        torn = data[ends[whole] : cut].strip()
        opened = seat_at(path)
        assert opened.history.records == session.history.records[:whole], cut
        assert opened.save.torn == bool(torn)
        assert path.read_bytes() == data[:cut]

        play(opened, "note on")
        aside = list(tmp_path.glob("*.torn"))
        assert [backup.read_bytes().strip() for backup in aside] == ([torn] if torn else [])
        assert [str(aside[0]) in notice for notice in opened.notices()] == [True] * len(aside)
        assert seat_at(path).history.records == opened.history.records
        for backup in aside:
            backup.unlink()


def test_a_save_cut_within_its_opening_is_refused(tmp_path):
    path = new_save(tmp_path)
    data = path.read_bytes()
    for cut in [*range(40), *range(40, len(data) - 15, 29), *range(len(data) - 15, len(data) - 1)]:
        path.write_bytes(data[:cut])
        with pytest.raises(FileFault, match=r"fight\.toml"):
            seat_at(path)


@pytest.mark.parametrize("tail", [b"", b"\n[[ev", b"\n[[event]]\nn = 2\n"])
def test_the_zeros_that_a_power_cut_leaves_are_a_torn_record(tmp_path, tail):
    path = new_save(tmp_path, "note one")
    path.write_bytes(path.read_bytes() + tail + bytes(300))
    play(seat_at(path), "note two")
    assert notes(seat_at(path)) == ["one", "two"]
    assert b"\0" not in path.read_bytes()


def test_a_reader_takes_a_record_only_once_it_is_whole(tmp_path):
    path = new_save(tmp_path, "note one")
    start = path.stat().st_size
    play(seat_at(path), "wound Orc1 125h")
    data = path.read_bytes()
    path.write_bytes(data[:start])
    reader, seen = seat_at(path), []
    with path.open("ab", buffering=0) as file:
        for at in range(start, len(data)):
            file.write(data[at : at + 1])
            reader.save.refresh()
            seen.append(len(reader.history))
    assert seen == [1] * (len(seen) - 2) + [2, 2]
    assert reader.fight == seat_at(path).fight


def test_writers_killed_at_random_moments_lose_no_confirmed_command(tmp_path):
    path = new_save(tmp_path, "note warm")
    session, moments, confirmed = seat_at(path), random.Random(1), ["warm"]
    for writer in range(200):
        answers, answer = os.pipe()

        def write(writer=writer, answer=answer):
            for n in count():
                play(session, f"note {writer}.{n}")
                os.write(answer, f"{writer}.{n}\n".encode())

        pid = forked(write)
        os.close(answer)
        with os.fdopen(answers) as lines:
            first = lines.readline()
            time.sleep(moments.uniform(0, 0.004))
            os.kill(pid, signal.SIGKILL)
            assert os.waitpid(pid, 0)[1] == signal.SIGKILL
            confirmed += (first + lines.read()).split()
        session.save.refresh()
    kept, wanted = notes(seat_at(path)), set(confirmed)
    assert len(confirmed) > 200
    assert [note for note in kept if note in wanted] == confirmed
    assert len(set(kept)) == len(kept) <= len(confirmed) + 200


def test_eight_writers_at_once_lose_and_double_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(access, "LOCK_TIMEOUT", 60)  # a busy machine is not what this tests
    path = new_save(tmp_path, "wound Bera 1h", "undo")

    def write(writer):
        session = seat_at(path)
        for n in range(12):
            play(session, f"note {writer}.{n}", "wound Bera 1h")

    pids = [forked(lambda writer=writer: write(writer)) for writer in range(8)]
    assert [succeeded(pid) for pid in pids] == [True] * 8
    session = seat_at(path)
    assert Counter(notes(session)) == Counter(f"{writer}.{n}" for writer in range(8) for n in range(12))
    assert session.fight["bera"].wounds.hits == 96


@pytest.mark.parametrize("room", [0, 1, 40, 90])
def test_a_full_disk_saves_nothing_and_play_goes_on(tmp_path, room):
    path = new_save(tmp_path, "note one")
    session, before = seat_at(path), path.read_bytes()

    def write():
        with disk_full_at(len(before) + room), pytest.raises(FileFault, match=r"Not saved: .*too large"):
            play(session, "wound Bera 5h")
        assert (len(session.history), path.read_bytes()) == (1, before)
        play(session, "note two")

    assert succeeded(forked(write))
    assert [record.event.kind for record in seat_at(path).history.records] == ["note", "note"]


def test_a_torn_part_stays_while_there_is_no_room_to_keep_it(tmp_path):
    path = new_save(tmp_path, "note one", "note two")
    path.write_bytes(torn := path.read_bytes()[:-20])

    def write():
        with disk_full_at(5), pytest.raises(FileFault, match="Not saved"):
            play(seat_at(path), "note three")

    assert succeeded(forked(write))
    assert path.read_bytes() == torn
    assert sorted(file.name for file in tmp_path.iterdir()) == ["fight.toml", "mill.toml"]


def test_a_record_that_cannot_be_synced_is_taken_back(tmp_path, monkeypatch):
    session = seat_at(path := new_save(tmp_path))

    def fail(_descriptor):
        raise OSError(5, "Input/output error")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(FileFault, match=r"Not saved: .*Input/output error"):
        play(session, "note lost")
    assert notes(session) == notes(seat_at(path)) == []


def test_a_read_only_save_is_read_and_play_goes_on_once_it_is_fixed(tmp_path):
    path = new_save(tmp_path, "note one")
    tmp_path.chmod(0o755)
    path.chmod(0o400)

    def write():
        os.chdir(tmp_path)
        session = seat_at(Path(path.name))
        if os.getuid() == 0:  # root may write anything
            os.chown(path, NOBODY, -1)
            os.setuid(NOBODY)
        with pytest.raises(FileFault, match=r"Not saved: .*Permission denied"):
            play(session, "note refused")
        assert notes(session) == ["one"]
        Path(path.name).chmod(0o600)
        play(session, "note two")

    assert succeeded(forked(write))
    assert notes(seat_at(path)) == ["one", "two"]


def test_a_held_lock_stops_writers_visibly_and_readers_not_at_all(tmp_path, monkeypatch):
    monkeypatch.setattr(access, "LOCK_TIMEOUT", 0.05)
    path = new_save(tmp_path, "note one")
    with path.open() as holder:
        fcntl.flock(holder, fcntl.LOCK_EX)
        session = seat_at(path)
        with pytest.raises(FileFault, match=r"locked\. Nothing was saved"):
            play(session, "note refused")
    play(session, "note two")
    assert notes(seat_at(path)) == ["one", "two"]


def test_a_job_that_is_suspended_while_it_writes_first_lets_go_of_the_lock(tmp_path):
    path = new_save(tmp_path)

    def write():
        os.setpgid(0, 0)  # an orphaned group would ignore the signal
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        seat_at(path).apply("note one", expected=lambda _: not signal.raise_signal(signal.SIGTSTP))

    pid = forked(write)
    try:
        assert os.WIFSTOPPED(os.waitpid(pid, os.WUNTRACED)[1])
        play(seat_at(path), "note two")
    finally:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
    assert notes(seat_at(path)) == ["one", "two"]


def test_a_refused_or_stale_command_writes_nothing(tmp_path):
    session = seat_at(path := new_save(tmp_path))
    before = path.read_bytes()
    with pytest.raises(Refusal):
        play(session, "wound Nobody 5h")
    with pytest.raises(Stale):
        session.apply("wound Bera 5h", expected=lambda _record: False)
    assert (path.read_bytes(), len(session.history)) == (before, 0)


def test_a_deleted_save_is_not_made_anew(tmp_path):
    session = seat_at(path := new_save(tmp_path))
    path.unlink()
    with pytest.raises(FileFault, match="has been deleted"):
        play(session, "next")
    assert not path.exists()
