import os

import pytest

from tracker.core.base.errors import FileFault
from tracker.core.base.files import decode, read_bytes, read_text, unused_path, write_atomically


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_text_is_read_in_any_usual_encoding(encoding):
    assert decode("Jörð\r\n“a”\rb".encode(encoding)) == "Jörð\n“a”\nb"


@pytest.mark.parametrize("links", [True, False])
def test_a_whole_file_replaces_another_only_when_told_to(tmp_path, monkeypatch, links):
    def refuse(*_paths):
        raise PermissionError

    if not links:
        monkeypatch.setattr(os, "link", refuse)
    write_atomically(path := tmp_path / "new" / "a.toml", b"one")
    with pytest.raises(FileFault, match="exists already"):
        write_atomically(path, b"two")
    assert path.read_bytes() == b"one"
    write_atomically(path, b"three", replace=True)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"three"]
    assert unused_path(path).name == "a-2.toml"


def test_what_would_hang_or_fill_the_memory_is_not_read(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "large").write_bytes(bytes(2**20 + 1))
    with pytest.raises(FileFault, match="is not a file"):
        read_bytes(tmp_path / "pipe")
    with pytest.raises(FileFault, match="limit of 1 MiB"):
        read_bytes(tmp_path / "large", 2**20)


def test_a_file_that_is_no_text_is_refused_by_name(tmp_path):
    (path := tmp_path / "picture.png").write_bytes(b"\x89PNG\x81\x8d\x90")
    with pytest.raises(FileFault, match=r"picture\.png: This is not text"):
        read_text(path)


def test_a_utf_8_bom_before_windows_1252_is_dropped():
    assert decode(b'\xef\xbb\xbfname = "R\xe4uber"\n') == 'name = "Räuber"\n'
