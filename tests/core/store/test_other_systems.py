"""The ways of Windows, macOS and SMB with files, simulated."""

import errno
import fcntl
import os
import sys
from io import FileIO
from itertools import count
from pathlib import Path

import pytest

from tests.support.saves import new_save, notes, play, seat_at
from tracker.core.base import files, system
from tracker.core.base.errors import FileFault
from tracker.core.store import access


def test_windows_gives_an_open_file_another_time_of_change(tmp_path, monkeypatch):
    session, fstat = seat_at(new_save(tmp_path)), os.fstat

    def other_times(descriptor):
        return os.stat_result((*fstat(descriptor)[:9], 0))

    monkeypatch.setattr(os, "fstat", other_times)
    play(session, "note one", "note two")
    assert notes(session) == ["one", "two"]


def test_a_file_that_never_stops_changing_ends_in_a_message(tmp_path, monkeypatch):
    session, stamps = seat_at(new_save(tmp_path)), count()
    monkeypatch.setattr(files, "stamp", lambda _path: (next(stamps),))
    with pytest.raises(FileFault, match="keeps changing"):
        play(session, "note one")


def test_windows_cannot_replace_an_open_file(tmp_path, monkeypatch):
    session = seat_at(path := new_save(tmp_path, "note ä"))
    path.write_bytes(path.read_text(encoding="utf-8").encode("utf-16"))
    opened, replace = [], Path.replace

    def replace_if_closed(self, target):
        if not all(file.closed for file in opened):
            raise PermissionError(errno.EACCES, "The file is in use")
        return replace(self, target)

    monkeypatch.setattr(access, "FileIO", lambda *how: opened.append(FileIO(*how)) or opened[-1])
    monkeypatch.setattr(Path, "replace", replace_if_closed)
    monkeypatch.setattr(system, "can_replace_open_files", lambda: False)
    play(session, "note two")
    assert notes(seat_at(path)) == ["ä", "two"]


def test_macos_flushes_the_drives_cache(tmp_path, monkeypatch):
    session, calls = seat_at(new_save(tmp_path)), []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _descriptor, command: calls.append(command))
    play(session, "note one")
    assert calls == [51]


class OnSmb(FileIO):
    """Cannot be read while another descriptor has the lock."""

    def read(self):
        try:
            fcntl.flock(self, (fcntl.LOCK_EX if self.writable() else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            raise PermissionError(errno.EACCES, "Permission denied") from None
        return super().read()


def test_on_smb_a_writer_reads_through_its_own_lock(tmp_path, monkeypatch):
    monkeypatch.setattr(access, "FileIO", OnSmb)
    session = seat_at(path := new_save(tmp_path))
    play(seat_at(path), "note one")
    path.write_bytes(path.read_bytes() + b"\n[[event]]\nn = 2")
    play(session, "note two")
    assert notes(seat_at(path)) == ["one", "two"]


def test_on_smb_a_reader_waits_for_the_writer(tmp_path, monkeypatch):
    path = new_save(tmp_path, "note one")
    monkeypatch.setattr(access, "FileIO", OnSmb)
    with access.locked(path) as held:
        monkeypatch.setattr(system.time, "sleep", lambda _seconds: held.close())
        assert notes(seat_at(path)) == ["one"]
